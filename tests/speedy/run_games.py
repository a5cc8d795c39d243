"""Plays seeded games of Speedy Scrabble on the simulated board, and compares it with the independent judge.

Run as `python -m tests.speedy.run_games --games 100`.
"""

import functools
import json
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import click

from host_tools import board_files
from host_tools.dictionary.compiled import open_trie, words_of
from host_tools.errors import UserError
from host_tools.sim.simulation import Simulation
from tests.speedy.judge import Judge, faces
from tests.speedy.players import Players

FAILURES = Path(__file__).resolve().parents[2] / "build" / "speedy"


@dataclass(frozen=True)
class Options:
    noise_percent: int = 0
    power_cut_chance: float = 0.0  # after each claim
    on: str = "cpython"


@functools.cache
def default_words():
    return frozenset(words_of(open_trie(board_files.word_files()["/default.trie"].read_bytes(), "default")))


def holds_the_same(shown, held):
    """Return whether the words shown are one reading of each held word."""
    if not held:
        return not shown
    return any(
        word in held[0].readings and holds_the_same(shown[:at] + shown[at + 1 :], held[1:])
        for at, word in enumerate(shown)
    )


class Match:
    """One game. `script` is what the hands did and what the judge expected."""

    def __init__(self, seed, players, options, simulation):
        self.script = []
        self.situations = Counter()
        self.judge = Judge(default_words(), "ABCDEF"[:players])
        self._dice = random.Random(seed)
        self._options = options
        self._simulation = simulation
        self._standing = {"A": [], "B": []}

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
        self.script += lines
        self._simulation.run("\n".join(lines))

    def _clear(self, side):
        if self._standing[side]:
            self._do(f"take {side} {' '.join(self._standing[side])}")
        self._standing[side] = []

    def _stack(self, side, tiles):
        """The other track's last word stays where it is, unless it is needed."""
        in_the_way = [track for track in "AB" if track == side or set(self._standing[track]) & set(tiles)]
        had_token = any(tile[0] == "@" for track in in_the_way for tile in self._standing[track])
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
        self.script.append("report")
        self._do(f"expect {json.dumps(expected)}")


def play(seed, options):
    """Even seeds have two players and odd ones four. Return what came up, and any disagreement."""
    with Simulation(game="speedy", on=options.on, seed=seed) as simulation:
        match = Match(seed, 4 if seed % 2 else 2, options, simulation)
        try:
            match.play()
        except UserError as error:
            FAILURES.mkdir(parents=True, exist_ok=True)
            path = FAILURES / f"seed-{seed}-noise-{options.noise_percent}-{options.on}.table"
            path.write_text("\n".join(match.script) + "\n")
            return (
                match.situations,
                f"{error}\nReplay it: scrabble-up sim run {path} --seed {seed} --on {options.on}",
            )
    return match.situations, None


@click.command(help=__doc__.splitlines()[0])
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, help="Of the first game; the others count up from it. Random by default.")
@click.option("--jobs", type=click.IntRange(1), default=1, show_default=True)
@click.option("--noise", type=click.IntRange(0, 100), default=0, help="Percentage of tag replies spoiled.")
@click.option(
    "--power-cuts", type=click.FloatRange(0, 1), default=0.0, help="Chance of a cut after each claim."
)
@click.option("--on", default="cpython", show_default=True, help="As for `scrabble-up sim run`.")
def main(games, seed, jobs, noise, power_cuts, on):
    first_seed = random.randrange(1_000_000) if seed is None else seed
    seeds = range(first_seed, first_seed + games)
    totals, agreed = Counter(), 0
    with ProcessPoolExecutor(jobs) as pool:
        results = pool.map(functools.partial(play, options=Options(noise, power_cuts, on)), seeds)
        for game_seed, (situations, disagreement) in zip(seeds, results, strict=True):
            click.echo(f"seed {game_seed}: " + (f"DISAGREES\n{disagreement}" if disagreement else "agrees"))
            totals += situations
            agreed += not disagreement
    for situation, count in totals.most_common():
        click.echo(f"{count:6} {situation}")
    click.echo(f"{agreed} of {games} simulated games agree with the judge.")
    sys.exit(agreed != games)


if __name__ == "__main__":
    main()
