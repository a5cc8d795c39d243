"""Scores Scrabble Up and Playing for Points from the rulebook, sharing no code with the firmware.

The firmware has to infer a round from sightings. This scorer is simply told what each side took.
A tile is its name in a table script, such as "E3" or "?1".
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

SIDES = "AB"
OTHER = {"A": "B", "B": "A"}
TOP_SQUARE = 19
BLANK = "?"
ENDING_BONUS = 3

_LETTERS_BY_VALUE = {0: "?", 1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ"}
_LETTERS_BY_COPIES = {1: "JKQXZ", 2: "BCFHMPVWY?", 3: "G", 4: "DLSU", 6: "NRT", 8: "O", 9: "AI", 12: "E"}
VALUES = {letter: value for value, letters in _LETTERS_BY_VALUE.items() for letter in letters}
ALL_TILES = sorted(
    f"{letter}{copy + 1}"
    for copies, letters in _LETTERS_BY_COPIES.items()
    for letter in letters
    for copy in range(copies)
)


def is_vowel(tile):
    return tile[0] in "AEIOU"


def value_of(tiles):
    return sum(VALUES[tile[0]] for tile in tiles)


class WordList:
    """A plain set of words, searched by brute force."""

    def __init__(self, words):
        self._by_first_letter = defaultdict(list)
        for word in sorted(words):
            self._by_first_letter[word[0]].append(word)

    def playable(self, starting_tile, tiles):
        """Return, sorted, the words that begin with the starting tile and use any of `tiles`."""
        letters = Counter(tile[0] for tile in tiles)
        first = starting_tile[0]
        if letters[first]:
            letters[first] -= 1
        elif letters[BLANK]:
            letters[BLANK] -= 1
        else:
            return []
        blanks = letters.pop(BLANK, 0)
        strike_present = dict.fromkeys(map(ord, +letters))
        initials = sorted(self._by_first_letter) if first == BLANK else [first]
        return [
            word
            for initial in initials
            for word in self._by_first_letter[initial]
            if 2 <= len(word) <= len(tiles)
            and len(word[1:].translate(strike_present)) <= blanks  # only a quick way to say no
            and (Counter(word[1:]) - letters).total() <= blanks
        ]

    def spelled_by(self, starting_tile, tiles):
        """Return, sorted, the words that begin with the starting tile and use all of `tiles`."""
        return [word for word in self.playable(starting_tile, tiles) if len(word) == len(tiles)]


@dataclass
class Score:
    """A game between rounds, or once a round's starting tiles are down."""

    for_points: bool
    tracks: dict[str, frozenset[str]]
    round: int = 0
    points: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SIDES, 0))
    starting_tile_on: dict[str, str] = field(default_factory=dict)
    ender: str | None = None
    winner: str | None = None

    @property
    def heights(self):
        return {side: len(self.tracks[side]) for side in SIDES}

    def is_full(self, side):
        return len(self.tracks[side]) >= TOP_SQUARE

    def after_starting_tiles(self, tile_on):
        """Begin a round. On a full track the new tile replaces the starting tile that failed."""
        tracks = {}
        for side in SIDES:
            swapped_out = {self.starting_tile_on[side]} if self.is_full(side) else set()
            tracks[side] = self.tracks[side] - swapped_out | {tile_on[side]}
        return Score(self.for_points, tracks, self.round + 1, self.points, tile_on)

    def after_words(self, kept, first_caller):
        """End a round in which each side kept these tiles of its opponent's, after any challenges."""
        tracks = {side: self.tracks[side] - set(kept[OTHER[side]]) | set(kept[side]) for side in SIDES}
        points = {side: self.points[side] + value_of(kept[side]) for side in SIDES}
        after = Score(self.for_points, tracks, self.round, points, self.starting_tile_on)
        at_the_top = [side for side in SIDES if kept[side] and after.is_full(side)]
        if at_the_top:
            ender = max(at_the_top, key=lambda side: (len(tracks[side]), side == first_caller))
            after.ender = after.winner = ender
            if self.for_points:
                points[ender] += ENDING_BONUS
                after.winner = max(SIDES, key=lambda side: (points[side], side == ender))
        return after
