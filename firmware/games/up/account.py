"""Where each tile in play is, as against where the rules have it.

It compares sets of tiles, so sliding, scrambling and four hands at once mean nothing to it. A tile's move
belongs to the round in which it was lifted, however late it lands.
"""

from micropython import const

from firmware.games.question import Move, Question
from firmware.games.tiles import among, apart_from
from firmware.games.tracks import Tracks
from firmware.games.up.gaps import Gaps
from firmware.games.up.rules import DRAW, HAND, ROLL, THINK, Rules
from firmware.layout import ROWS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence


class Account:
    """Lists of two are by side."""

    def __init__(self, rules: Rules, tracks: Tracks) -> None:
        self._rules = rules
        self.tracks = tracks
        self.gaps = Gaps()
        self.side_of: dict[int, int] = {}  # as the rules have it
        self.lifted: dict[int, tuple[int, int]] = {}  # tile: the side that it left, and in which round
        self.astray: dict[int, int] = {}  # tile: its side, where the rules have the other
        self.loose: list[int] = []  # unread, and more than one place would fit them
        self.lost: dict[int, bool] = {}  # loose tiles to ask about: whether each cannot be over the top
        self.in_gap: set[int] = set()  # a dead square on their own track has been one of those places
        self._across: list[int] = []  # or one on the other track
        self.vouched: list[int] = []  # unread, but the table has said where they are
        self.asked: list[int] = []  # lately in question, so that nothing is presumed of them
        self.spent = [False, False]  # the starting tile is out of a full track, to be swapped
        self.fresh: list[list[int]] = [[], []]  # tiles from the pile
        self.since_draw: dict[int, int] = {}  # tile: the side that it left since one last came from the pile
        self.were_fresh: list[int] = []  # when the game was saved
        self.strays: list[int] = []  # lifted too soon for this round, so perhaps too late for the last
        self.stray_round = 0
        self.next_strays: list[int] = []  # those of the round after, which wait their turn
        self._have_crossed: list[int] = []  # of the strays
        self.recount()

    def recount(self) -> None:
        """Take in which tiles the rules have in play."""
        round_, before = self._rules.round, self.side_of
        self.side_of = {tile: side for side in (0, 1) for tile in round_.stack(side)}
        for side, order in enumerate(self.gaps.orders):
            self.gaps.orders[side] = [t for t in order if t not in before or self._may_lie_on(side, t)]
        self.lifted = {
            tile: (side, min(max(number, self._rules.oldest()), self._rules.number))
            for tile, (side, number) in self.lifted.items()
            if tile in self.side_of
        }
        self.strays = among(self.strays, self.side_of)

    def _may_lie_on(self, side: int, tile: int) -> bool:
        cannot_cross = tile in self.vouched or self._rules.phase == DRAW
        return self.side_of.get(tile) == side if cannot_cross else tile in self.side_of

    def forget(self, wholly: bool) -> None:
        """What was known of tiles on the move no longer holds."""
        self.strays, self.next_strays, self.stray_round = [], [], 0
        if wholly:
            self.all_are_back()

    def all_are_back(self) -> None:
        self._rest(list(self.lifted))
        self.lost, self.vouched = {}, []

    def see(self, tracks: Tracks) -> None:
        before, self.tracks = self.tracks, tracks
        square_of, side_of, rules = tracks.square_of, self.side_of, self._rules
        self.astray, self.loose, self.spent = {}, [], [False, False]
        self.vouched = apart_from(self.vouched, square_of)
        unread = []
        for tile in side_of:
            if tile not in square_of:
                unread.append(tile)
            elif square_of[tile] // ROWS != side_of[tile]:
                self.astray[tile] = 1 - side_of[tile]
        fillers: list[list[int]] = [[], []]
        for side in (0, 1) if unread else ():
            if not (rules.round.short[side] or side in rules.unseen()):  # or a tile never read fills the gap
                fillers[side] = [tile for tile in unread if self._may_lie_on(side, tile)]
        self.gaps.see(tracks, fillers, side_of)
        for tile in among(self.vouched, side_of):
            # If it lay on a dead square, it has gone: the stack has sunk below that, or slid onto it.
            order = self.gaps.orders[side_of[tile]]
            has_sunk = before.hidden[side_of[tile]] > tracks.hidden[side_of[tile]]
            if has_sunk or (tile in order and among(among(order, unread), before.square_of)):
                self.vouched.remove(tile)
                self.asked.append(tile)
        back = apart_from(among(self.lifted, square_of), self.astray)
        for tile in among(self._across, back) if self._across and rules.round.timed else ():
            if tile in self.strays or self.lifted[tile][1] == rules.number - 1:  # it may have crossed twice
                self._stray(tile)
                self.in_gap.add(tile)
                self._have_crossed.append(tile)
        self._rest(back)
        for tile in self.astray:
            side, number = self.lifted.get(tile, (0, rules.number))
            if number < rules.number and rules.round.is_called() and tile in self.in_gap:
                self.lifted[tile] = (side, rules.number)  # it may have lain on the dead square until now
                self._stray(tile)
            self._lift(tile)
        for tile in unread:
            if tile not in self.vouched:
                self._place(tile, unread)
        for tile in self.loose:
            if tracks.hidden[side_of[tile]] and tile in self.gaps.orders[side_of[tile]]:
                self.in_gap.add(tile)
            other = 1 - side_of[tile]
            if tile not in self._across and (self.gaps.spare[other] or tile in self.gaps.orders[other]):
                self._across += [tile] if tracks.hidden[other] else []
        self._across = among(self._across, self.loose)
        self.in_gap = {tile for tile in self.in_gap if tile in self.lifted or tile in self.strays}
        self.lost = {tile: fell for tile, fell in self.lost.items() if tile in self.loose}
        self.fresh = [apart_from(self.gaps.stack(tracks, side), side_of) for side in (0, 1)]

    def _rest(self, tiles: "Sequence[int]") -> None:
        """These are where the rules have them. A stray that never crossed was in no word."""
        opening = self._rules.round_of(self.stray_round).opening
        for tile in tiles:
            side = self.lifted.pop(tile, (None,))[0]
            is_home = side == self.side_of.get(tile) and tile in opening[side or 0]
            if is_home and tile in self.strays and tile not in self._have_crossed:
                self.strays.remove(tile)

    def _lift(self, tile: int) -> None:
        if tile in self.lifted:
            return
        rules, side = self._rules, self.side_of[tile]
        self.lifted[tile] = (side, rules.number)
        self.since_draw.setdefault(tile, side)
        starters = rules.round.starters
        is_racing = rules.phase in (THINK, ROLL) or not rules.round.timed
        if not is_racing or len(rules.rounds) < 2 or tile in starters:
            return
        is_begun = starters[side] is not None and starters[side] not in self.gaps.stack(self.tracks, side)
        if not is_begun:
            self._stray(tile)

    def _stray(self, tile: int) -> None:
        if self.strays and self.stray_round != self._rules.number:
            self.next_strays.append(tile)
        elif tile not in self.strays:
            self.strays.append(tile)
            self.stray_round = self._rules.number

    def _place(self, tile: int, unread: list[int]) -> None:
        rules, gaps, home = self._rules, self.gaps, self.side_of[tile]
        side, is_timed = gaps.hidden.get(tile), rules.round.timed
        is_played = is_timed or any(rules.round.taken)
        if side is not None and tile in gaps.topmost and is_played and self.may_hide(1 - side):
            side = None
        if side != home and self.lost.get(tile) and tile in self.strays and not self._have_crossed:
            side = None  # it fell before any word was taken
        if side == home and tile not in self.lifted:
            return
        self._lift(tile)
        home, number = self.lifted[tile]
        if side is None:
            side = home
            if self._is_spent(tile, home, unread):
                self.spent[home] = True
            elif is_timed and number == rules.number and self._is_over_the_top(tile, 1 - home):
                side = 1 - home
            else:
                self.loose.append(tile)
        if side != self.side_of[tile]:
            self.astray[tile] = side

    def _is_spent(self, tile: int, side: int, unread: list[int]) -> bool:
        round_ = self._rules.round
        height = len(round_.opening[side]) + (round_.short[side] or side in self._rules.unseen())
        if tile != round_.starters[side] or height < ROWS or any(round_.taken):
            return False
        placed = self.vouched + list(self.gaps.hidden)
        return apart_from(among(unread, round_.opening[side]), placed) == [tile]

    def may_hide(self, side: int) -> bool:
        return self.tracks.is_full(side) or self.gaps.spare[side] > 0

    def _is_over_the_top(self, tile: int, side: int) -> bool:
        """Nothing reads the ledge, so a word's tiles are taken to be there if no other place fits."""
        gaps = self.gaps
        stack = among(gaps.stack(self.tracks, side), self.side_of)
        elsewhere = self.lost.get(tile) or tile in self.asked + gaps.orders[1 - side] or gaps.spare[1 - side]
        is_word = tile in self._rules.round.opening[1 - side]
        return is_word and len(stack) == self.tracks.tops[side] == ROWS and not elsewhere

    def next_carry(self) -> Move | None:
        """Return the move that brings the rules up to date with some of the tiles."""
        codes = self._rules.tile_set.codes
        for tile, side in self.astray.items():
            for twin in self.asked if tile in self.asked else ():  # an answer cannot tell twins apart
                is_unread = twin not in self.tracks.square_of
                if is_unread and codes[twin] == codes[tile] and self.side_of.get(twin) == side:
                    return Move("twins", None, [tile, twin])
            number = self.lifted[tile][1]
            tiles = [t for t in self.astray if self.astray[t] == side and self.lifted[t][1] == number]
            word = self._rules.round_of(number).taken[1 - side]
            was_presumed = word and not apart_from(word, among(tiles, self.loose))
            return Move("retract" if was_presumed else "carry", side, tiles, number)
        return None

    def carried(self, tiles: "Sequence[int]", side: int) -> None:
        self._have_crossed = among(self.strays, list(tiles) + self._have_crossed)
        for tile in tiles:
            self.side_of[tile] = side
            self.astray.pop(tile, None)
            if tile in self.tracks.square_of:
                self.lifted.pop(tile, None)

    def settle(self) -> None:
        """Hands are still, so a tile that must be in a gap has come to rest there."""
        self._rest(apart_from(apart_from(self.gaps.hidden, self.loose), self.astray))

    def lose(self, tiles: list[int], before_the_call: bool) -> None:
        for tile in tiles:
            fell = before_the_call or not self.tracks.is_full(1 - self.side_of[tile])
            self.lost[tile] = self.lost.get(tile) or fell

    def vouch(self, tiles: "Sequence[int]") -> None:
        self.vouched += tiles
        self.asked += tiles
        self._rest(tiles)

    def is_loose_in(self, number: int) -> bool:
        return bool(self.loose) and number in [self.lifted[tile][1] for tile in self.loose]

    def gone(self) -> int:
        """Return how many of the game's tiles are off the tracks unexplained, at the least."""
        tracks, round_ = self.tracks, self._rules.round
        unread = len(apart_from(self.side_of, tracks.square_of))
        room = sum([tracks.hidden[side] + max(0, round_.height(side) - ROWS) for side in (0, 1)])
        return unread - max(room, len(self.vouched))

    def has_pair(self) -> bool:
        return bool(self.fresh[0] and self.fresh[1])

    def twins(self) -> list[int]:
        """Return each loose tile that a new one of its letter on its track could replace, then that one."""
        codes, pairs = self._rules.tile_set.codes, []
        for tile in self.loose:
            for new in self.fresh[self.side_of[tile]]:
                if codes[new] == codes[tile] and new not in pairs and tile not in pairs:
                    pairs += [tile, new]
        return pairs

    def slide_request(self, side: int, choices: "Sequence[Move]" = ()) -> Question:
        """With the bottom tile moved to the top, a tile on a dead square slides down and is read."""
        return Question("dead-square", self.tracks.stacks[side][:1], side, choices)

    def where_question(self) -> Question:
        """Ask about the lost tiles that left one track in one round."""
        side, number = entry = min([self.lifted[tile] for tile in self.lost])
        tiles, word = (
            sorted([t for t in self.lost if self.lifted[t] == entry]),
            self._rules.round_of(number).taken[side],
        )
        tiles = apart_from(tiles, word) or tiles  # the others may have been taken back
        groups = [[], tiles]
        if len(tiles) > 1 and (self.may_hide(1 - side) or self._rules.round_of(number).taken[1 - side]):
            but_one = [apart_from(tiles, [tile]) for tile in tiles]
            groups += but_one + ([[tile] for tile in tiles] if len(tiles) > 2 else [])
        choices = [Move("carry", 1 - side, group, number) for group in groups]
        if twins := self.twins():
            choices.insert(0, Move("twins", None, twins))
        if len(self.loose) >= HAND:
            choices.append(Move("new-game"))
        question = Question(
            "over-the-top" if self.tracks.is_full(side) else "missing-tile", tiles, side, choices
        )
        if set(tiles) & set(self.gaps.orders[side]):  # which tells a tile from its twin over the top
            question.squares = [square for square in self.tracks.dead if square // ROWS == side]
        return question

    def go_on(self) -> Move:
        """Return the move that plays on from the tiles as they stand, less a new pair on top."""
        guessed = apart_from(self.lifted, self.tracks.square_of)
        stacks = [apart_from(self.gaps.stack(self.tracks, side), guessed) for side in (0, 1)]
        has_pair = all([stack and stack[-1] not in self.side_of for stack in stacks])
        left, right = [stack[:-1] if has_pair else stack for stack in stacks]
        return Move("go-on", None, left + right, len(left))
