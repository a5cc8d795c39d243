"""Speedy Scrabble by the rulebook and the project's rulings. It shares nothing with the firmware.

A tile is its script name, such as "E7" or "?1".
"""

import itertools
from collections import Counter
from dataclasses import dataclass
from string import ascii_uppercase


def faces(tiles):
    return "".join(tile[0] for tile in tiles)


@dataclass(frozen=True)
class Held:
    owner: str
    tiles: tuple
    readings: frozenset

    def blanks_in(self, reading):
        return Counter(letter for letter, tile in zip(reading, self.tiles, strict=True) if tile[0] == "?")


class Judge:
    def __init__(self, words, players="AB"):
        self.words = words
        self.players = players
        self.held = []
        self.votes = set()
        self.flip = None
        self.last_claim = None
        self.is_over = False
        self._before = []

    def sources(self, tiles):
        return [word for word in self.held if set(word.tiles) & set(tiles)]

    def rule(self, tiles):
        """Return why the claim fails, or None, and the readings that make it legal."""
        if len(tiles) < 3:
            return "too-short", set()
        sources = self.sources(tiles)
        centre = [tile for tile in tiles if not any(tile in word.tiles for word in sources)]
        for missing in [tile for word in sources for tile in word.tiles if tile not in tiles]:
            twins = [tile for tile in centre if tile[0] == missing[0]]
            if not twins:
                return "partial-steal", set()
            centre.remove(twins[0])
        if len(sources) == 1 and not centre:
            return "nothing-added", set()

        choices = [ascii_uppercase if tile[0] == "?" else tile[0] for tile in tiles]
        new = Held("", tuple(tiles), frozenset())
        legal, words_that_fit, rearranged = set(), set(), False
        for text in map("".join, itertools.product(*choices)):
            if text not in self.words and len(faces(tiles).split("?")) > 2:
                continue
            for olds in itertools.product(*(word.readings for word in sources)):
                fixed = sum((word.blanks_in(old) for word, old in zip(sources, olds, strict=True)), Counter())
                if fixed <= new.blanks_in(text):
                    is_new = not any(old in text for old in olds)
                    rearranged |= is_new
                    if text in self.words:
                        (legal if is_new else words_that_fit).add(text)
        if legal:
            return None, legal
        laid_out_alike = any(faces(word.tiles) in faces(tiles) for word in sources)
        has_no_way = not rearranged and faces(tiles).count("?") < 2
        return "not-rearranged" if words_that_fit or laid_out_alike or has_no_way else "not-a-word", set()

    def claim(self, player, tiles):
        reason, readings = self.rule(tiles)
        self.last_claim = {"accepted": reason is None, "reason": reason}
        if reason is None:
            self._give(player, tiles, readings)
        return reason

    def allow(self, player, tiles):
        """The table accepts a word, without blanks, that the dictionary lacks."""
        self.last_claim = {"accepted": True, "reason": None}
        self._give(player, tiles, {faces(tiles)})

    def _give(self, player, tiles, readings):
        self._before.append((self.held, self.flip))
        stolen = self.sources(tiles)
        self.held = [word for word in self.held if word not in stolen]
        self.held.append(Held(player, tuple(tiles), frozenset(readings)))
        self.flip = player
        self.votes = set()

    def undo(self):
        if self._before:
            self.held, self.flip = self._before.pop()
            self.last_claim, self.votes = None, set()

    def vote(self, player):
        self.votes.add(player)

    def confirm(self):
        self.is_over = self.votes == set(self.players)

    def winners(self):
        counts = Counter(word.owner for word in self.held)
        most = max(counts[player] for player in self.players)
        return [player for player in self.players if counts[player] == most and self.is_over]

    def plays(self, sources, centre):
        """Return every word that these held words and any centre letters make, by trying them all."""
        found = set()
        spare = Counter(centre.replace("?", ""))
        least = max(3, sum(len(word.tiles) for word in sources) + (len(sources) == 1))
        for olds in itertools.product(*(word.readings for word in sources)):
            needed = Counter("".join(olds))
            for text in self.words:
                if least <= len(text) <= needed.total() + len(centre) and set(needed) <= set(text):
                    letters = Counter(text)
                    can_spell = needed <= letters and (letters - needed - spare).total() <= centre.count("?")
                    if can_spell and not any(old in text for old in olds):
                        found.add(text)
        return found
