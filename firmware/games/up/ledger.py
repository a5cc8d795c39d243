"""Which side each tile in play belongs to.

The ledger compares sets of tiles, never positions, so sliding, scrambling and four hands at once mean
nothing to it. A side's word is the set of tiles that left the other track for its own.
"""

from micropython import const

from firmware.games.tiles import TileSet, pack, unpack
from firmware.games.tracks import Tracks
from firmware.layout import ROWS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


class Ledger:
    """One round's account. Lists of two are by track."""

    def __init__(self, opening: list[list[int]], starters: "list[int | None]") -> None:
        self.opening = opening  # the tracks once both starting tiles were down
        self.starters = starters
        self.taken: list[list[int]] = [[], []]  # tiles that this track has gained from the other
        self.missing: list[int] = []
        self.fresh: list[list[int]] = [[], []]  # tiles from the pile, in the order of arrival
        self.promised: list[int | None] = [None, None]  # the first of them, remembered even if it is lifted
        self.crossed: list[int] = []  # tiles that were read on the far track at some time
        # The track on which each tile in play was last read.
        self.last_side = {tile: side for side in (0, 1) for tile in opening[side]}
        self.vouched: list[int] = []  # unread, but the table says that they are there
        self._hidden: list[int] = []  # tiles that may be on dead squares
        self._squares: dict[int, int] = {}  # where tiles were at the last look
        self._starter_unread = [False, False]
        self._spent = [False, False]  # a failed starting tile is out of a full track, to be swapped
        # With a dead square on one track and the other full, an unread tile could be on either. Sliding the
        # first track settles it: whatever stays unread through that is over the top of the other.
        self.to_slide: int | None = None
        self._has_slid = False
        self._before_slide: tuple[int, list[int], list[int]] | None = None  # track, unread tiles, lowest read

    def observe(self, tracks: Tracks, promising: bool) -> None:
        """Bring the account up to date. While `promising`, a first new tile is the next starting tile."""
        square_of = tracks.square_of
        last_side = self.last_side
        self.taken = [[], []]
        taken = self.taken
        unread: list[list[int]] = [[], []]
        if self._before_slide:
            side, were_unread, lowest = self._before_slide
            if tracks.stacks[side][:1] != lowest:
                # The one that slides off the dead square is read, which overrules this.
                self._put_over_the_top(1 - side, were_unread)
        for home in (0, 1):
            for tile in self.opening[home]:
                if tile in square_of:
                    last_side[tile] = square_of[tile] // ROWS
                    if tile in self.vouched:
                        self.vouched.remove(tile)
                elif tile not in self.vouched:
                    unread[home].append(tile)
                    continue
                if last_side[tile] != home:
                    taken[1 - home].append(tile)
                    if tile not in self.crossed:
                        self.crossed.append(tile)
        self._place_unread(tracks, unread)
        self._ask_for_slide(tracks, unread[0] + unread[1])
        self._note_fresh(tracks, promising and (self.starters[0] is not None or not self.missing))

    def _place_unread(self, tracks: Tracks, unread: list[list[int]]) -> None:
        self.missing = []
        for side in (0, 1):
            starter = self.starters[side]
            self._starter_unread[side] = starter in unread[side]
            untouched = not (self.taken[side] or self.taken[1 - side])
            self._spent[side] = len(self.opening[side]) >= ROWS and untouched and unread[side] == [starter]
            if self._spent[side]:
                unread[side] = []
        everything = unread[0] + unread[1]
        # A dead square in a stack hides one tile: the one that it hid before, or the one from just above it.
        room = [tracks.hidden[side] - self._count_on(side, everything) for side in (0, 1)]
        self._hidden = hidden = [
            tile
            for tile in everything
            if room[self.last_side[tile]] >= 0
            or (tile in self._hidden and tracks.hidden[self.last_side[tile]])
            or self._squares.get(tile, 0) - 1 in tracks.dead
        ]
        self._squares = tracks.square_of
        for home in (0, 1):
            for tile in unread[home]:
                side = self.last_side[tile]
                is_clear = self._count_on(side, hidden) == tracks.hidden[side]
                if room[side] < 0 and not (is_clear and tile in hidden):
                    in_play = self.starters[home] is not None
                    # Nothing reads the ledge: while the far track is full, its owner has them over the top.
                    if in_play and tracks.is_full(1 - home) and (side != home or is_clear):
                        side = 1 - home
                    elif in_play and room[1 - side] >= -room[side]:
                        side = 1 - side
                    else:
                        self.missing.append(tile)
                if side != home:
                    self.taken[side].append(tile)

    def _ask_for_slide(self, tracks: Tracks, unread: list[int]) -> None:
        self.to_slide = None
        if not (tracks.is_full(0) or tracks.is_full(1)):
            self._has_slid, self._before_slide = False, None
        for side in (0, 1):
            if tracks.hidden[side] and tracks.is_full(1 - side) and not tracks.hidden[1 - side]:
                # A dead square at the top of a stack may be bare, unless a tile has just been put there.
                covered = tracks.tops[side] - len(tracks.stacks[side])
                explained = tracks.hidden[side] if self._has_slid else covered
                is_played = self.crossed or self.missing or self.taken[1 - side]
                if is_played and tracks.stacks[side] and len(unread) > explained:
                    self.to_slide, self.missing = side, unread
                else:
                    self._before_slide = None

    def await_slide(self, tracks: Tracks) -> None:
        """Hands have been still for long enough that no tile can be on its way."""
        if self.to_slide is not None:
            self._before_slide = (self.to_slide, self.missing, tracks.stacks[self.to_slide][:1])

    def _put_over_the_top(self, side: int, tiles: list[int]) -> None:
        self._has_slid, self._before_slide = True, None
        for tile in tiles:
            self.last_side[tile] = side
        self.vouched += [tile for tile in tiles if tile not in self.vouched]

    def _count_on(self, side: int, tiles: list[int]) -> int:
        return len([tile for tile in tiles if self.last_side[tile] == side])

    def _note_fresh(self, tracks: Tracks, promising: bool) -> None:
        for side in (0, 1):
            new = [tile for tile in tracks.stacks[side] if tile not in self.last_side]
            before = self.fresh[side]
            self.fresh[side] = [tile for tile in before if tile in new] + [t for t in new if t not in before]
            if self.promised[1 - side] in new:
                self.promised[1 - side] = None  # it was on the wrong track
            if promising and new and not before and self.promised[side] is None:
                self.promised[side] = new[0]

    def height(self, side: int) -> int:
        """Return the height that counts towards winning: the next round's tiles are no part of it."""
        return len(self.opening[side]) + len(self.taken[side]) - len(self.taken[1 - side])

    def stack_height(self, side: int, moving: bool) -> int:
        """Return the height with new tiles. Unless words are `moving`, an unread tile is not over the top."""
        on_right = sum(self.last_side.values())
        last_read = on_right if side else len(self.last_side) - on_right
        height = self.height(side) if moving else last_read
        swapped = self._spent[side] or (self._starter_unread[side] and not moving)
        return height + len(self.fresh[side]) - (1 if swapped and self.fresh[side] else 0)

    def has_next_starters(self) -> bool:
        return bool(self.fresh[0] and self.fresh[1])

    def vouch(self, tracks: Tracks) -> None:
        """Take the table's word that the missing tiles are there: above the top, if their track is full."""
        if self.to_slide is not None:
            guess = (self._hidden or self.missing)[-1]  # the table would rather have that than slide
            self.last_side[guess] = self.to_slide
            self._put_over_the_top(1 - self.to_slide, [tile for tile in self.missing if tile != guess])
            return
        for tile in self.missing:
            home = 0 if tile in self.opening[0] else 1
            if tracks.is_full(home):
                self.last_side[tile] = home
        self.vouched += self.missing

    def adopt_swapped_starters(self) -> bool:
        """Where a starting tile has gone and another stands on its track, play with that one."""
        adopted = False
        for side in (0, 1):
            old = self.starters[side]
            if (
                old is not None
                and self._starter_unread[side]
                and self.fresh[side]
                and old not in self.crossed
            ):
                new = self.fresh[side].pop(0)
                self.opening[side][self.opening[side].index(old)] = self.starters[side] = new
                del self.last_side[old]
                self.last_side[new] = side
                self._starter_unread[side] = False
                adopted = True
        return adopted

    def next_round(self) -> "Ledger":
        """Return the account of the round that the next starting tiles open."""
        opening = []
        starters: list[int | None] = []
        for side in (0, 1):
            gone = self.taken[1 - side] + ([self.starters[side]] if self._spent[side] else [])
            stack = [tile for tile in self.opening[side] if tile not in gone] + self.taken[side]
            starter = self.promised[side]
            if starter is None:
                starter = self.fresh[side][0]
            opening.append(stack + [starter])
            starters.append(starter)
        ledger = Ledger(opening, starters)
        ledger.vouched = [tile for tile in self.vouched if tile in ledger.last_side]
        ledger.fresh, ledger._hidden = self.fresh, self._hidden
        return ledger

    def opening_state(self) -> "tuple[Any, ...]":
        return pack(self.opening[0]), pack(self.opening[1]), self.starters[0], self.starters[1]

    @staticmethod
    def reopen(state: "Sequence[Any]", tile_set: TileSet) -> "Ledger":
        return Ledger([unpack(state[0], tile_set), unpack(state[1], tile_set)], [state[2], state[3]])

    def state(self) -> "dict[str, Any]":
        away = [tile for home in (0, 1) for tile in self.opening[home] if self.last_side[tile] != home]
        return {
            "opening": self.opening_state(),
            "away": pack(away),
            "taken": [pack(tiles) for tiles in self.taken],
            "promised": [pack([] if tile is None else [tile]) for tile in self.promised],
            "crossed": pack(self.crossed),
            "vouched": pack(self.vouched),
        }
