"""A seeded game of Speedy Scrabble on a simulated board, checked by the independent judge."""

import json
import random
from collections import Counter
from dataclasses import dataclass

from tests.default_words import default_words
from tests.speedy.judge import Judge, faces
from tests.speedy.players import Players


@dataclass(frozen=True)
class Options:
    noise_percent: int = 0
    power_cut_chance: float = 0.0  # after each claim


def holds_the_same(shown, held):
    """Return whether the words shown are one reading of each held word."""
    if not held:
        return not shown
    return any(
        word in held[0].readings and holds_the_same(shown[:at] + shown[at + 1 :], held[1:])
        for at, word in enumerate(shown)
    )


class Match:
    def __init__(self, seed, players, options, simulation):
        self.situations = Counter()
        self.judge = Judge(default_words(), "ABCDEF"[:players])
        self._dice = random.Random(seed)
        self._options = options
        self._simulation = simulation
        self._standing = {"A": [], "B": []}
        self._lifted = []  # to make room for the latest stack

    def play(self):
        judge, dice = self.judge, self._dice
        self._do("game speedy", f"setting players {len(judge.players)}", f"pace {dice.choice((0, 5, 20))}")
        self._do(f"noise {self._options.noise_percent}")
        for tiles in Players(judge, dice).claims():
            if dice.random() < 0.03:
                self._vote(dice.choice(judge.players))
            self._claim(dice.choice(judge.players), tiles)
            if dice.random() < self._options.power_cut_chance:
                self.situations["power cut"] += 1
                self._do("power off")
                self._clear(dice.choice("AB"))
                self._do("power on")
                self._check()
        for player in judge.players:
            self._vote(player)
        self._do("press ok")
        judge.confirm()
        self._check()

    def _do(self, *lines):
        self._simulation.run("\n".join(lines))

    def _clear(self, side):
        if self._standing[side]:
            self._do(f"take {side} {' '.join(self._standing[side])}")
        self._standing[side] = []

    def _stack(self, side, tiles):
        """The other track's last word stays where it is, unless it is needed."""
        in_the_way = [track for track in "AB" if track == side or set(self._standing[track]) & set(tiles)]
        # A token that returns alone at once looks as if its word had been pulled from under it.
        returns_alone = len(tiles) == 1 and tiles[0] in self._lifted
        self._lifted = [tile for track in in_the_way for tile in self._standing[track]]
        had_token = returns_alone or any(tile[0] == "@" for tile in self._lifted)
        for track in in_the_way:
            self._clear(track)
        if had_token and tiles[-1][0] == "@":
            self._do(f"wait {1500 if self._options.noise_percent else 700}")
        self._do(f"put {side} {' '.join(tiles)}")
        self._standing[side] = tiles

    def _by_token(self, player, tiles):
        self._stack(self._dice.choice("AB"), [*tiles, f"@{self.judge.players.index(player) + 1}"])
        self._do(f"wait {1500 if self._options.noise_percent else 800}")

    def _vote(self, player):
        if player in "AB":
            self._do(f"hold {player}", "wait 50")
        else:
            self._by_token(player, [])
        self.judge.vote(player)
        self._check()

    def _claim(self, player, tiles):
        if player in "AB":
            self._stack(player, tiles)
            self._do(f"press {player}")
        else:
            self._by_token(player, tiles[:18])
            tiles = tiles[:18]
        sources = self.judge.sources(tiles)
        reason = self.judge.claim(player, tiles)
        self.situations[reason or f"accepted, from {len(sources)} words"] += 1
        self.situations["with a blank"] += "?" in faces(tiles)
        self.situations["with a swapped twin"] += not reason and any(
            tile not in tiles for word in sources for tile in word.tiles
        )
        self._check()
        if reason == "not-a-word" and "?" not in faces(tiles) and self._dice.random() < 0.3:
            self.situations["allowed by the table"] += 1
            self._do("press ok")
            self.judge.allow(player, tiles)
            self._check()

    def _check(self):
        judge = self.judge
        shown = self._simulation.report()["words"]
        words = {}
        for player in judge.players:
            held = [word for word in judge.held if word.owner == player]
            agrees = holds_the_same(shown.get(player, []), held)
            words[player] = sorted(shown[player] if agrees else [min(word.readings) for word in held])
        expected = {
            "phase": "over" if judge.is_over else "play",
            "claim": judge.last_claim,
            "flip": judge.flip,
            "votes": sorted(judge.votes),
            "winners": judge.winners(),
            "words": words,
            "clipped": False,
        }
        self._do(f"expect {json.dumps(expected)}")
