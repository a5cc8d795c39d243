"""What the buttons and the marble mean: who called, who was first, and where one round ends."""

from micropython import const

from firmware.games.question import Move
from firmware.games.up.account import Account
from firmware.games.up.roll import STUCK, Roll
from firmware.games.up.rules import DRAW, MOVE, REVIEW, ROLL, THINK, Rules
from firmware.games.up.starters import Starters

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

AFTER_MARBLE_MS = const(700)  # one hand often pushes the marble before the other finds the button
_BEFORE_MARBLE_MS = const(2000)
_DEAD_HEAT_MS = const(30)
_LATE_CALL_MS = const(2000)  # a press this soon after the marble stops was meant for that round
_BEFORE_TILE_MS = const(250)  # a side can call as its starting tile drops
_HIDDEN_MS = const(3000)  # a dead aerial holds up the news of a tile that covers it


class Race:
    """Each method yields moves, which must be played one by one as they come."""

    def __init__(self, rules: Rules, account: Account, starters: Starters) -> None:
        self._rules, self._account, self._starters = rules, account, starters
        self.roll = Roll(rules.settings.marble_ms)
        self.called_ms: int | None = None  # of this round's first call
        self.stacked_ms = self.drawn_ms = 0  # when a tile last crossed, and when one came from the pile
        self.is_decided = False  # a button can then only challenge, or answer
        self._unplaced: list[tuple[int | None, int]] = []  # (side, or None for the marble; time) of no round

    def press(self, side: int, at_ms: int, marble_is_ready: bool) -> "Iterator[Move]":
        rules = self._rules
        yield from self._play_on(lambda: self._is_next_call(side, at_ms))
        if rules.phase == THINK or (rules.phase == ROLL and at_ms <= self.roll.ends_ms):
            yield from self._call(side, at_ms)
        elif rules.phase != ROLL:
            self._unplaced = self._unplaced[-2:] + [(side, at_ms)]
        if rules.phase == THINK and (rules.settings.lights_timer or not marble_is_ready):
            yield from self._start(at_ms, False)

    def tap(self, marble_is_ready: bool) -> "Iterator[Move]":
        """That press was no challenge. No marble may follow, and it may call a tile on a dead aerial."""
        rules, account = self._rules, self._account
        is_due = rules.number if rules.phase == DRAW else rules.phase in (MOVE, REVIEW) and self._is_begun()
        is_drawn = is_due and any(account.fresh) and self.drew_last()
        is_on_lights = rules.settings.lights_timer or not marble_is_ready
        since_ms = self.drawn_ms + (0 if is_on_lights else _BEFORE_MARBLE_MS)
        calls = [(side, at_ms) for side, at_ms in self._unplaced if side is not None and at_ms >= since_ms]
        if is_drawn and calls and not (self.is_decided or account.has_pair()):
            self._unplaced = [press for press in self._unplaced if press not in calls]
            yield from self._draw()
            for side, at_ms in calls:
                yield from self.press(side, at_ms, marble_is_ready)

    def marble_started(self, at_ms: int) -> "Iterator[Move]":
        rules, account = self._rules, self._account
        if rules.settings.lights_timer:
            return
        yield from self._play_on(self._is_next_roll)
        round_ = rules.round
        is_rerun = not round_.timed or round_.is_untouched() or rules.phase == ROLL
        has_next = rules.phase in (MOVE, REVIEW) and (account.fresh[0] or account.fresh[1])
        if rules.phase in (THINK, ROLL, MOVE, REVIEW) and is_rerun and not (has_next or rules.pile_is_empty):
            yield from self._start(at_ms, True)
        else:
            self.roll.void()
            self._unplaced = self._unplaced[-2:] + [(None, at_ms)]

    def marble_finished(self, at_ms: int) -> "Iterator[Move]":
        unplaced, self._unplaced = self._unplaced, []
        if (
            self.roll.trouble == STUCK and self._rules.round.is_untouched()
        ):  # only slow, so those were in time
            yield from [Move("call", side) for side, _ in unplaced if side is not None]
        self.roll.finish(at_ms)

    def marble_reset(self) -> "Iterator[Move]":
        rules, round_ = self._rules, self._rules.round
        self._unplaced = []
        self.roll.put_back()
        in_hand = [tile for tile in self._account.loose if not self._account.lost.get(tile)]
        is_idle = round_.is_untouched() and not (any(round_.called) or (in_hand and self._is_begun()))
        if rules.phase in (ROLL, MOVE, REVIEW) and is_idle and not rules.pile_is_empty:
            self.roll.trouble = None
            yield Move("false-start" if rules.phase == ROLL else "rethink")

    def round_opened(self, now_ms: int) -> "Iterator[Move]":
        """Hear again what came just ahead of the second starting tile."""
        unplaced, self._unplaced = self._unplaced, []
        marbles = [at_ms for side, at_ms in unplaced if side is None and now_ms - at_ms < _BEFORE_MARBLE_MS]
        since_ms = marbles[-1] - _BEFORE_MARBLE_MS if marbles else now_ms - _BEFORE_TILE_MS
        for side, at_ms in unplaced:
            if at_ms >= since_ms:
                yield from self.marble_started(at_ms) if side is None else self.press(side, at_ms, True)
            elif side is not None and now_ms - at_ms < _HIDDEN_MS and self._account.tracks.dead:
                self.called_ms = at_ms  # perhaps the first call, so no later one is taken for it

    def drew_last(self) -> bool:
        """Return whether the latest tile from the pile came after the latest that crossed."""
        return self.drawn_ms >= self.stacked_ms

    def _is_next_call(self, side: int, at_ms: int) -> bool:
        rules, round_ = self._rules, self._rules.round
        if self.is_decided or not self._starters.may_have_pair():
            return False
        if rules.phase == THINK:
            return self.called_ms is None or at_ms - self.called_ms > _BEFORE_MARBLE_MS
        has_played = round_.called[side] or round_.taken[side]
        if rules.phase == ROLL:
            return self._is_begun() and bool(has_played or self.drew_last())
        is_late = round_.timed and not has_played and at_ms - self.roll.ends_ms < _LATE_CALL_MS
        return not is_late or self.drawn_ms >= self.roll.ends_ms

    def _is_next_roll(self) -> bool:
        rules, account = self._rules, self._account
        if rules.phase == THINK and self.called_ms is not None:
            return account.has_pair() and self._is_begun()
        if rules.phase == ROLL and any(rules.round.called) and not self._is_begun():
            return False  # the marble was caught, and runs again
        # The other starting tile may be on a dead aerial that nothing has given away yet.
        is_over = rules.words_are_taken() and not self._starters.extra
        is_played = is_over or (rules.round.timed and self._is_begun())
        is_played = is_played or (rules.phase == DRAW and bool(self._unplaced or rules.number))
        return self._starters.may_have_pair() or (is_played and any(account.fresh))

    def _is_begun(self) -> bool:
        return not self._rules.round.is_untouched() or self._account.is_loose_in(self._rules.number)

    def _play_on(self, is_next_round: "Callable[[], bool]") -> "Iterator[Move]":
        while swap := self._starters.swap():
            yield swap
        if is_next_round():
            yield from self._draw()
        while swap := self._starters.swap(True):
            yield swap

    def _draw(self) -> "Iterator[Move]":
        if self._rules.phase == DRAW and not self._rules.round.is_untouched():
            return  # a round was played but never opened, and the table is being asked
        for side in self._rules.round.unseen():
            if tiles := self._starters.suspects(side)[:-1]:  # the last to come is the one being called
                yield Move("swap", side, tiles[:1])
        yield self._starters.draw()
        while self._account.has_pair():  # passes, while the last round was held open
            yield self._starters.draw()

    def _call(self, side: int, at_ms: int) -> "Iterator[Move]":
        rules, roll = self._rules, self.roll
        if rules.round.called[side]:
            return
        yield Move("call", side)
        if self.called_ms is None:
            if rules.phase == THINK or at_ms - roll.started_ms <= AFTER_MARBLE_MS:
                self.called_ms = at_ms
                is_first = len(rules.round.taken[1 - side]) < 2  # or else the other side did without a button
                pressed = [who for who, ms in self._unplaced if at_ms - ms <= _BEFORE_MARBLE_MS]
                is_first = is_first and not (rules.round.called[1 - side] or 1 - side in pressed)
                yield Move("first", side if is_first else None)
        elif abs(at_ms - self.called_ms) <= _DEAD_HEAT_MS:
            yield Move("first", None)

    def _start(self, at_ms: int, by_marble: bool) -> "Iterator[Move]":
        if not self._rules.round.timed:
            self._account.lose(self._account.loose, True)
            self._starters.roll_began()
        self.roll.start(at_ms, by_marble)
        yield Move("roll")
        unplaced, self._unplaced = self._unplaced, []
        for side, pressed_ms in unplaced:
            if side is not None and at_ms - pressed_ms <= _BEFORE_MARBLE_MS:
                yield from self._call(side, pressed_ms)
