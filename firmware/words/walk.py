"""The walk through one page of a trie, on which every search is built.

A state is its edges in alphabetical order. An edge is a byte of letter (A = 1) and flags, then a pointer
unless the target follows. docs/dictionaries.md describes the whole format.
"""

from array import array

import micropython
from micropython import const

from firmware.words.letters import VALUES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.viper_types import ptr8, ptr32

MAX_LETTERS = const(19)

ENDS_WORD = const(0x20)
LAST_EDGE = const(0x40)
TARGET_FOLLOWS = const(0x80)
# Only a last edge can have its target follow, so that flag alone is free to open a state with its bounds:
# the most letters, then the most points, that any word adds from there.
BOUNDS = const(0x80)

# A pointer's first byte: 0 for no target, then a distance forward, then a place in the table of popular
# tails, then the high bits of a two-byte pointer.
POPULAR_POINTER = const(0x40)
WIDE_POINTER = const(0x80)
# A two-byte pointer below this is a distance forward; the rest count back from the end of the tails.
MAX_PAGE_BYTES = const(0x2000)

# The walk spends 1 unit of fuel on an edge that it has no tile for, and this on one that it has.
EDGE_FUEL = const(5)

FOUND = const(0)
OUT_OF_FUEL = const(1)
EXHAUSTED = const(2)

# Walk's state is one array, since viper has only two registers for variables. It starts with the number
# left of each tile: the blank, the 31 letters that an edge could name, and a stand-in for the pattern.
_PATTERN_TILE = const(32)
_TILES = const(33)
_GAIN = const(33)
_SPARE = const(66)  # how many of a tile gain nothing; they are used last
_PATTERN = const(99)  # for each depth: a letter, or one of the three values below
_TAKEN = const(119)  # this and the next two: how to go back from each depth
_RESUME = const(138)
_OLD_SCORE = const(157)
_POSITION = const(176)  # 0 when the state at this depth has no more edges
_DEPTH = const(177)
_SCORE = const(178)
_FUEL = const(179)
_LIMIT = const(180)
_TAILS_START = const(181)
_TAILS_END = const(182)
_WANTED = const(183)
_MIN_LENGTH = const(184)
_BY_POINTS = const(185)
_STATE_WORDS = const(186)

_FROM_RACK = const(0)
_ANY_LETTER = const(32)
_NO_LETTER = const(64)  # always at the greatest length, which bounds the stack


# One function, because a call from viper costs more than the rest of an edge; and tests of bits, because a
# comparison costs three times as much. Viper checks no bounds: each position is held between 0 and the limit
# before it is read, and the caller leaves two readable bytes past the limit.
@micropython.viper
def _advance(state: ptr32, data: ptr8, word: ptr8) -> int:
    position = state[_POSITION]
    depth = state[_DEPTH]
    score = state[_SCORE]
    fuel = state[_FUEL]
    limit = state[_LIMIT]
    tails_end = state[_TAILS_END]
    popular = state[_TAILS_START] - 2 * POPULAR_POINTER
    wanted = state[_WANTED]
    by_points = state[_BY_POINTS]
    wanted_bound = wanted if by_points else wanted + BOUNDS
    pattern = state[_PATTERN + depth]
    while True:
        if not position:
            while depth:
                depth -= 1
                tile = state[_TAKEN + depth]
                state[tile] = state[tile] + 1
                position = state[_RESUME + depth]
                if position:
                    break
            else:
                outcome = EXHAUSTED
                break
            score = state[_OLD_SCORE + depth]
            pattern = state[_PATTERN + depth]
        if position >= limit:
            position = 0
            continue

        edge = data[position]
        tile = edge & 31
        if pattern:
            left = state[_PATTERN_TILE] if pattern & _ANY_LETTER or pattern == tile else 0
            tile = _PATTERN_TILE
        else:
            left = state[tile]
            if not left:
                tile = 0
                left = state[0]
        if not left:
            fuel -= 1
            position = 0 if edge & LAST_EDGE else position + 2 + (data[position + 1] >> 7)
            continue
        if fuel <= 0:
            outcome = OUT_OF_FUEL
            break
        fuel -= EDGE_FUEL

        if edge & TARGET_FOLLOWS:
            target = position + 1
            position = 0
        else:
            pointer = data[position + 1]
            position += 2
            if pointer & WIDE_POINTER:
                distance = (pointer << 8 | data[position]) - (WIDE_POINTER << 8)
                position += 1
                if pointer & (WIDE_POINTER - (MAX_PAGE_BYTES >> 8)):
                    target = tails_end - distance + MAX_PAGE_BYTES
                else:
                    target = position + distance
            elif pointer & POPULAR_POINTER:
                pointer = pointer + pointer + popular
                target = tails_end - (data[pointer + 1] << 8 | data[pointer])
            elif pointer:
                target = position + pointer - 1
            else:
                target = 0
            # The sign of either term shows a target outside the data.
            if (limit - target | target) >> 31:
                target = 0
            if edge & LAST_EDGE:
                position = 0

        reached = score
        if (state[_SPARE + tile] - left) >> 31:
            reached = state[_GAIN + tile] + score
        if not target:
            if reached < wanted:
                continue
        elif not (data[target] ^ BOUNDS) & (LAST_EDGE | TARGET_FOLLOWS):
            if (data[target + by_points] + reached - wanted_bound) >> 31:
                continue
            target += 2

        state[_RESUME + depth] = position
        state[_OLD_SCORE + depth] = score
        state[_TAKEN + depth] = tile
        state[tile] = left - 1
        word[depth] = edge & 31 | 64
        depth += 1
        position = target
        score = reached
        pattern = state[_PATTERN + depth]
        if edge & ENDS_WORD and score >= wanted and depth >= state[_MIN_LENGTH]:
            outcome = FOUND
            break

    state[_POSITION] = position
    state[_DEPTH] = depth
    state[_SCORE] = score
    state[_FUEL] = fuel
    return outcome


class Walk:
    """Finds, in alphabetical order, words that match a pattern and go on with tiles from a rack.

    A word counts once the gains of its rack tiles reach `wanted`. "?" is wild in the pattern and a blank in
    the rack; any other character that is not a capital matches nothing.
    """

    def __init__(self) -> None:
        self._state = array("i", bytes(4 * _STATE_WORDS))
        self._rack = array("i", bytes(4 * _TILES))
        self._rack[_PATTERN_TILE] = MAX_LETTERS
        self._word = bytearray(MAX_LETTERS)
        self._rack_letters = 0
        self.wanted = 0
        self.fuel = 0

    def set_pattern(self, pattern: str, min_length: int, max_length: int) -> None:
        """Fix the first letters, which need no tiles, and the range of lengths."""
        state = self._state
        state[_MIN_LENGTH] = min(max(min_length, len(pattern)), MAX_LETTERS + 1)
        max_length = max(0, min(max_length, MAX_LETTERS))
        place = _PATTERN
        for code in pattern.encode()[:max_length]:
            state[place] = code - 64 if 65 <= code <= 90 else _ANY_LETTER if code == 63 else _NO_LETTER
            place += 1
        while place < _PATTERN + max_length:
            state[place] = _FROM_RACK
            place += 1
        state[place] = _NO_LETTER

    def add_tiles(self, symbols: str, spare: bool = False) -> None:
        """Put tiles on the rack. Spare tiles gain nothing."""
        rack = self._rack
        for code in symbols.encode():
            if code == 63 or 65 <= code <= 90:
                tile = 0 if code == 63 else code - 64
                rack[tile] += 1
                self._rack_letters |= 1 << tile if tile else -1
                if spare:
                    self._state[_SPARE + tile] += 1

    def score_by(self, points: bool) -> None:
        """Make each rack tile gain its points, or else 1."""
        self._state[_BY_POINTS] = int(points)
        gains = b"\0" + VALUES if points else b"\1" * (1 + len(VALUES))
        # Given bytes, array() would copy their memory and not their values.
        self._state[_GAIN : _GAIN + len(gains)] = array("i", list(gains))

    def first_letters(self) -> int:
        """Return bits 1 to 26, clear for letters that the rack cannot start a word with."""
        return -1 if self._state[_PATTERN] else self._rack_letters

    def enter(self, tails_start: int, tails_end: int, page_start: int, page_end: int) -> None:
        """Start on a page, given where it and the shared tails lie in the data."""
        state = self._state
        state[:_TILES] = self._rack
        state[_TAILS_START] = tails_start
        state[_TAILS_END] = tails_end
        state[_POSITION] = page_start
        state[_LIMIT] = page_end
        state[_DEPTH] = state[_SCORE] = 0

    def advance(self, data: "bytes | bytearray") -> int:
        """Spend `fuel` on the page, and return FOUND, OUT_OF_FUEL or EXHAUSTED."""
        state = self._state
        state[_FUEL] = self.fuel
        state[_WANTED] = self.wanted
        outcome = _advance(state, data, self._word)  # type: ignore[arg-type]
        self.fuel = state[_FUEL]
        return outcome

    def word(self) -> str:
        """Return the word just found. A forged trie can put signs in it."""
        return self._word[: self._state[_DEPTH]].decode()

    def score(self) -> int:
        """Return what the rack tiles of that word gained."""
        return self._state[_SCORE]
