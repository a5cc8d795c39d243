"""The rulebook's "Stack 6 Tiles": two vowels and four others on each track."""

from firmware.games.tiles import TileSet
from firmware.games.tracks import Tracks

TILES = 6
VOWELS = 2
_SLIDE_MS = 600  # a tile that slides off a dead square is read after the rest, so the stack looks short
_VOWEL_CODES = tuple(b"AEIOU")


def misdealt(stack: list[int], tile_set: TileSet) -> list[int]:
    """Return the tiles to take off. The Y and the blank count as consonants."""
    vowels = [tile for tile in stack if tile_set.codes[tile] in _VOWEL_CODES]
    others = [tile for tile in stack if tile not in vowels]
    return vowels[VOWELS:] + others[TILES - VOWELS :]


class Deal:
    def __init__(self, tile_set: TileSet) -> None:
        self._tile_set = tile_set
        self.stacks: list[list[int]] = [[], []]
        self._overdealt = False  # a seventh tile came before the other side had its six
        self._unread: list[list[int]] = [[], []]
        self._observed_ms = 0

    def observe(self, tracks: Tracks, now_ms: int) -> None:
        for side in (0, 1):
            # A tile that was read and has slid onto a dead square is still part of the deal.
            recent = self._unread[side] if now_ms - self._observed_ms <= _SLIDE_MS else []
            recent = [tile for tile in recent if tile not in self.stacks[side]] + self.stacks[side]
            unread = self._unread[side] = [tile for tile in recent if tile not in tracks.square_of]
            hidden = unread[len(unread) - tracks.hidden[side] :] if tracks.hidden[side] else []
            self.stacks[side] = hidden + tracks.stacks[side]
        self._observed_ms = now_ms
        shorter, taller = sorted([len(stack) for stack in self.stacks])
        self._overdealt = taller > TILES and shorter < taller and (shorter < TILES or self._overdealt)

    def hands(self) -> list[list[int]] | None:
        """Return each side's six, once both are down. A quick hand may already have added a starting tile."""
        if not self._overdealt and all([TILES <= len(stack) <= TILES + 1 for stack in self.stacks]):
            return [stack[:TILES] for stack in self.stacks]
        return None

    def is_right(self) -> bool:
        hands = self.hands()
        return hands is not None and not any([misdealt(hand, self._tile_set) for hand in hands])
