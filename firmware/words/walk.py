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
FIRST_POPULAR = const(48)
WIDE_POINTER = const(128)
# A two-byte pointer below this is a distance forward; the rest count back from the end of the tails.
MAX_PAGE_BYTES = const(8192)

# What the walk spends: 1 on each edge that it reads, and this much more on each that it follows.
FOLLOW_FUEL = const(4)

FOUND = const(0)
OUT_OF_FUEL = const(1)
EXHAUSTED = const(2)

# Walk.state
_POSITION = const(0)
_DEPTH = const(1)
_SCORE = const(2)
_HELD = const(3)  # bit 0: a blank is left; bits 1-26: a tile of that letter is left
_PLAYABLE = const(4)
_FUEL = const(5)
_LIMIT = const(6)
_TAILS_START = const(7)
_TAILS_END = const(8)
_WANTED = const(9)
_MIN_LENGTH = const(10)
_PATTERN_LENGTH = const(11)
_BY_POINTS = const(12)
_ALLOWED = const(13)  # the letters allowed at each depth; none at the last, which bounds the stack
_RESUME = const(33)  # this and the next three: what to go back to at each depth
_OLD_SCORE = const(52)
_OLD_HELD = const(71)
_OLD_PLAYABLE = const(90)
_STATE_WORDS = const(109)

# Walk.tiles starts with the number left of each tile: the blank, A to Z, and a stand-in for the pattern.
_PATTERN_TILE = const(27)
_GAIN = const(28)
_SPARE = const(56)  # how many of a tile gain nothing; they are used last
_TAKEN = const(84)
_WORD = const(103)
_TILES_BYTES = const(122)

_ANY_LETTER = const(0x7FFFFFE)


# One function, because a call from viper costs more than the rest of an edge.
# Viper checks no bounds: every position is held to 0 <= position < limit before it is read, and the caller
# leaves two readable bytes past the limit.
@micropython.viper
def _advance(data: ptr8, state: ptr32, tiles: ptr8) -> int:
    position = state[_POSITION]
    depth = state[_DEPTH]
    score = state[_SCORE]
    held = state[_HELD]
    playable = state[_PLAYABLE]
    fuel = state[_FUEL]
    limit = state[_LIMIT]
    wanted = state[_WANTED]
    pattern_length = state[_PATTERN_LENGTH]
    by_points = state[_BY_POINTS]
    wanted_bound = wanted if by_points else wanted + BOUNDS
    popular = state[_TAILS_START] - 2 * FIRST_POPULAR
    outcome = OUT_OF_FUEL
    while fuel > 0:
        if position >= limit:
            while depth:
                depth -= 1
                tile = tiles[_TAKEN + depth]
                tiles[tile] = tiles[tile] + 1
                position = state[_RESUME + depth]
                if position < limit:
                    break
            else:
                outcome = EXHAUSTED
                break
            score = state[_OLD_SCORE + depth]
            held = state[_OLD_HELD + depth]
            playable = state[_OLD_PLAYABLE + depth]

        edge = data[position]
        letter = edge & 31
        if not (playable >> letter) & 1:
            fuel -= 1
            if edge & LAST_EDGE:
                position = limit
            else:
                position += 2 + (data[position + 1] >> 7)
            continue
        fuel -= 1 + FOLLOW_FUEL

        if edge & TARGET_FOLLOWS:
            target = position + 1
        else:
            pointer = data[position + 1]
            position += 2
            if pointer & WIDE_POINTER:
                pointer = (pointer - WIDE_POINTER) << 8 | data[position]
                position += 1
                if pointer < MAX_PAGE_BYTES:
                    target = position + pointer
                else:
                    target = state[_TAILS_END] + MAX_PAGE_BYTES - pointer
            elif pointer >= FIRST_POPULAR:
                pointer += popular + pointer
                target = state[_TAILS_END] - (data[pointer] | data[pointer + 1] << 8)
            elif pointer:
                target = position + pointer - 1
            else:
                target = limit
            if target < 0:
                target = limit
        if edge & (LAST_EDGE | TARGET_FOLLOWS):
            position = limit

        if depth < pattern_length:
            tile = _PATTERN_TILE
        elif tiles[letter]:
            tile = letter
        else:
            tile = 0
        left = tiles[tile]
        reached = score
        if left > tiles[_SPARE + tile]:
            reached += tiles[_GAIN + tile]

        if target >= limit:
            if reached < wanted:
                continue
        elif data[target] & (LAST_EDGE | TARGET_FOLLOWS) == BOUNDS:
            if reached + data[target + by_points] < wanted_bound:
                continue
            target += 2

        state[_RESUME + depth] = position
        if position < limit:
            state[_OLD_SCORE + depth] = score
            state[_OLD_HELD + depth] = held
            state[_OLD_PLAYABLE + depth] = playable
        tiles[_TAKEN + depth] = tile
        tiles[_WORD + depth] = letter + 64
        left -= 1
        tiles[tile] = left
        if not left:
            held ^= 1 << tile
        depth += 1
        position = target
        score = reached
        playable = state[_ALLOWED + depth]
        if not held & 1 and depth >= pattern_length:
            playable &= held
        if score >= wanted and edge & ENDS_WORD and depth >= state[_MIN_LENGTH]:
            outcome = FOUND
            break

    state[_POSITION] = position
    state[_DEPTH] = depth
    state[_SCORE] = score
    state[_HELD] = held
    state[_PLAYABLE] = playable
    state[_FUEL] = fuel
    return outcome


class Walk:
    """Finds, in alphabetical order, words that match a pattern and go on with tiles from a rack.

    A word counts once the gains of its rack tiles reach `wanted`. "?" is wild in the pattern and a blank in
    the rack; any other character that is not a capital matches nothing.
    """

    def __init__(self) -> None:
        self._state = array("i", bytes(4 * _STATE_WORDS))
        self._tiles = bytearray(_TILES_BYTES)
        self._rack = bytearray(_PATTERN_TILE + 1)
        self._rack[_PATTERN_TILE] = MAX_LETTERS + 1
        self._held = 0
        self.wanted = 0
        self.fuel = 0

    def set_pattern(self, pattern: str, min_length: int, max_length: int) -> None:
        """Fix the first letters, which need no tiles, and the range of lengths."""
        state = self._state
        state[_PATTERN_LENGTH] = len(pattern)
        state[_MIN_LENGTH] = min(max(min_length, len(pattern)), MAX_LETTERS + 1)
        max_length = max(0, min(max_length, MAX_LETTERS))
        place = _ALLOWED
        for code in pattern[:max_length].encode()[:max_length]:
            state[place] = 1 << (code - 64) if 65 <= code <= 90 else _ANY_LETTER if code == 63 else 0
            place += 1
        while place < _ALLOWED + max_length:
            state[place] = _ANY_LETTER
            place += 1
        state[place] = 0

    def add_tiles(self, symbols: str, spare: bool = False) -> None:
        """Put tiles on the rack. Spare tiles gain nothing."""
        rack = self._rack
        for code in symbols.encode():
            if code == 63 or 65 <= code <= 90:
                tile = 0 if code == 63 else code - 64
                if rack[tile] < 255:
                    rack[tile] += 1
                    self._tiles[_SPARE + tile] += spare
                    self._held |= 1 << tile

    def score_by(self, points: bool) -> None:
        """Make each rack tile gain its points, or else 1."""
        self._state[_BY_POINTS] = int(points)
        self._tiles[_GAIN : _GAIN + _PATTERN_TILE] = b"\0" + VALUES if points else b"\1" * _PATTERN_TILE

    def enter(self, tails_start: int, tails_end: int, page_start: int, page_end: int) -> None:
        """Start on a page, given where it and the shared tails lie in the data."""
        state = self._state
        state[_TAILS_START] = tails_start
        state[_TAILS_END] = tails_end
        state[_POSITION] = page_start
        state[_LIMIT] = page_end
        state[_DEPTH] = state[_SCORE] = 0
        held = state[_HELD] = self._held
        state[_PLAYABLE] = state[_ALLOWED] if held & 1 or state[_PATTERN_LENGTH] else state[_ALLOWED] & held
        self._tiles[: _PATTERN_TILE + 1] = self._rack

    def advance(self, data: "bytes | bytearray") -> int:
        """Spend `fuel` on the page, and return FOUND, OUT_OF_FUEL or EXHAUSTED."""
        state = self._state
        state[_FUEL] = self.fuel
        state[_WANTED] = self.wanted
        outcome = _advance(data, state, self._tiles)  # type: ignore[arg-type]
        self.fuel = state[_FUEL]
        return outcome

    def word(self) -> str:
        """Return the word just found."""
        return self._tiles[_WORD : _WORD + self._state[_DEPTH]].decode()

    def score(self) -> int:
        """Return what the rack tiles of that word gained."""
        return self._state[_SCORE]
