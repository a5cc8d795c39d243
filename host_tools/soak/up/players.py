"""The two sides at the table: their hands, their pile, and their habits."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from host_tools.sim.tiles import TILE_NAMES
from host_tools.soak.board import Board, Hand
from host_tools.soak.up.judge import Judge
from host_tools.soak.up.truth import OTHER, SIDES, TOP_SQUARE, Round, Truth, spellings
from host_tools.soak.words import default_words

QUICKEST_MS, SLOWEST_MS = 80, 2500

_HUNDRED = [name for name in TILE_NAMES if name[0] not in "@*"]
_COPIES_IN_45 = {"E": 5, "A": 4} | dict.fromkeys("INORST", 3) | dict.fromkeys("DLU", 2)
_COPIES_IN_45 |= dict.fromkeys("BCFGHKMPVWY?", 1)
_FORTY_FIVE = [name for name in _HUNDRED if int(name[1:]) <= _COPIES_IN_45.get(name[0], 0)]


@dataclass
class Options:
    """What the table has set in the menu."""

    for_points: bool
    finish: dict[str, int]
    bluff: bool
    strict: bool
    lights_timer: bool
    opponent: int


class Players:
    def __init__(
        self, board: Board, chance: random.Random, tally: Counter[str], options: Options, tidy: bool
    ) -> None:
        self.board = board
        self.chance = chance
        self.tally = tally
        self.options = options
        self.tidy = tidy
        self.tracks = board.table.tracks
        self.judge = Judge(board, self._no_game(), tally, tidy, options.bluff)
        self.roll_ms = chance.randint(1500, 12_000)
        self.longest = {side: chance.choice((3, 4, 5, 7, 19)) for side in SIDES}  # word that a side can find
        self._tempo = {side: sorted(self._any_speed() for _ in range(2)) for side in SIDES}
        self._box = chance.choice((_FORTY_FIVE, _HUNDRED))
        self.dead: set[tuple[str, int]] = set()  # (side, row from 0)
        self.slid_in: Round | None = None  # the last in which they slid a tile off one
        self.last_read_on: dict[str, str] = {}
        self.new_game()

    def new_game(self) -> None:
        self.judge.truth = self._no_game()
        self.pile = self.chance.sample(self._box, len(self._box))
        self.floor: list[str] = []
        self.judge.may_be_over_the_top, self.judge.lookalikes = False, []
        self.early: dict[str, str] = {}  # next starting tiles that are down, by the side that drew them
        self.vouched_for: set[str] = set()  # unread tiles, whose place the table has told the board
        self.to_take_back: set[str] = set()  # sides whose doubted word will not be allowed
        self.meant: set[str] = set()  # verbs of the choices that a slip has made true, such as "twins"
        self.meanwhile: list[Hand] = []  # what else goes on while the words are stacked
        self.later: dict[str, list[Callable[[], None]]] = defaultdict(list)  # by the step that it follows

    def _no_game(self) -> Truth:
        return Truth(self.options.for_points, self.options.finish, [Round(0, {"A": set(), "B": set()})])

    def _any_speed(self) -> int:
        spread = math.exp(self.chance.uniform(math.log(QUICKEST_MS / 2), math.log(SLOWEST_MS * 2)))
        return min(SLOWEST_MS, max(QUICKEST_MS, int(spread)))

    @property
    def truth(self) -> Truth:
        return self.judge.truth

    @property
    def round(self) -> Round:
        return self.judge.truth.rounds[-1]

    def odds(self, share: float) -> bool:
        return self.chance.random() < share

    def between(self, least: int, most: int) -> int:
        return least + int(self.chance.random() * (most - least + 1))

    def either_side(self) -> str:
        return self.chance.choice(SIDES)

    def pause_ms(self, side: str) -> int:
        return self.between(*self._tempo[side])

    def pause(self, side: str | None = None) -> None:
        self.board.wait(self.pause_ms(side or self.either_side()))

    def do(self, line: str, blind_ms: int = 0) -> None:
        self.judge.stir(blind_ms)
        self.board.do(line)

    def count(self, what: str, name: str) -> None:
        self.tally[f"{what}: {name}"] += 1
        self.board.note(f"# {what}: {name}")

    def shows(self, key: str) -> Any:
        return self.board.report.get(key) if self.board.report else None

    # Tiles.

    def is_readable(self, side: str, row: int) -> bool:
        return row < TOP_SQUARE and (side, row) not in self.dead

    def unread(self) -> list[str]:
        """Return the tiles in play that no reader can see."""
        read = {
            tile
            for side in SIDES
            for row, tile in enumerate(self.tracks[side])
            if self.is_readable(side, row)
        }
        in_play = self.round.tracks["A"].union(self.round.tracks["B"], self.early.values())
        return sorted(in_play - read)

    def at_hand(self, side: str) -> list[str]:
        """Return the tiles that stand on a track, and belong there."""
        own = self.round.track_after(side)
        return [tile for tile in self.tracks[side] if tile in own and tile not in self.judge.unlanded]

    def put(self, side: str, tile: str) -> None:
        self.do(f"put {side} {tile}")
        self.vouched_for.discard(tile)
        if tile not in self.judge.unlifted:
            self.judge.unlanded.discard(tile)
        if self.is_readable(side, len(self.tracks[side]) - 1):
            self.last_read_on[tile] = side

    def take(self, side: str, tile: str) -> None:
        self.do(f"take {side} {tile}")
        if self.dead or len(self.tracks[side]) >= TOP_SQUARE:
            rows = enumerate(self.tracks[side])
            self.last_read_on.update({name: side for row, name in rows if self.is_readable(side, row)})

    def lifting(self, side: str, tiles: Iterable[str], hand: str | None = None) -> Hand:
        for tile in list(tiles):
            yield self.pause_ms(hand or side)
            self.take(side, tile)

    def laying(self, side: str, tiles: Iterable[str]) -> Hand:
        for tile in list(tiles):
            yield self.pause_ms(side)
            self.put(side, tile)

    def carrying(self, side: str, tiles: list[str]) -> Hand:
        """Bring tiles to a side's track from the other: one at a time, a few at a time, or in one handful."""
        size = self.chance.choice((1, 1, 2, 3, TOP_SQUARE))
        for at in range(0, len(tiles), size):
            handful = tiles[at : at + size]
            for tile in handful:
                yield from self.lifting(OTHER[side], [tile], side)
                self.judge.unlifted.discard(tile)
            is_on_ledge = False  # where the rest of a handful goes in one move
            for tile in self.shuffled(handful) if self.odds(0.5) else handful:
                yield 0 if is_on_ledge else self.pause_ms(side)
                self.put(side, tile)
                is_on_ledge = len(self.tracks[side]) > TOP_SQUARE

    def shuffled(self, tiles: Iterable[str]) -> list[str]:
        mixed = sorted(tiles)
        self.chance.shuffle(mixed)
        return mixed

    def call(self, side: str, tiles: list[str]) -> None:
        """Settle on the tiles that a side means to take."""
        judge, now = self.judge, self.round
        judge.stir()
        judge.unlifted = judge.unlifted.difference(now.words[side]).union(tiles)
        judge.unlanded = judge.unlanded.difference(now.words[side]).union(tiles)
        now.words[side] = tiles

    def pick_up(self) -> None:
        while self.floor:
            tile = self.floor.pop()
            if side := self.truth.home_of(tile):
                self.board.together(self.laying(side, [tile]))
        self.judge.may_be_over_the_top = False

    def clear(self, sides: str = SIDES) -> None:
        """Empty tracks from the top, from the bottom or anyhow, often in one sweep."""
        ender = self.truth.ender()
        word = list(self.round.words[ender]) if ender and len(self.tracks[ender]) >= TOP_SQUARE else []

        def spells(tiles: Iterable[str]) -> bool:
            return bool(spellings(default_words(), self.round.starts[ender or ""], tiles))

        if word and not spells(word) and self.options.bluff:  # its last tiles look like the first to go
            sizes = range(2, len(word))
            self.judge.lookalikes += [list(some) for size in sizes for some in combinations(word, size)]

        def sweeping(side: str) -> Hand:
            stack = self.tracks[side]
            tiles = self.chance.choice((stack[:], stack[::-1], self.shuffled(stack)))
            pause_ms = self.chance.choice((0, QUICKEST_MS, None))
            for tile in tiles:
                yield self.pause_ms(side) if pause_ms is None else pause_ms
                self.take(side, tile)
                if word and side != ender:
                    word.append(tile)
                    self.judge.lookalikes += filter(spells, [word[:]])

        self.work(*map(sweeping, sides))

    def work(self, *hands: Hand) -> None:
        """Use these hands at once, or one after another."""
        for group in [hands] if self.odds(0.7) else [(hand,) for hand in hands]:
            self.board.together(*group)

    # The rest of the board.

    def pressing(self, side: str, after_ms: int = 0) -> Hand:
        yield after_ms
        self.do(f"push {side}")
        self.round.pressed.add(side)
        yield self.between(60, 250)
        self.do(f"release {side}")

    def pushing(self, event: str, after_ms: int = 0) -> Hand:
        yield after_ms
        self.do(f"marble {event}")

    def power_off(self) -> None:
        self.do("power off")
        self.judge.is_win_open = True  # it may not have been saved yet

    def power_on(self) -> None:
        self.do("power on", blind_ms=3000)
