"""Turns the edges of buttons and beams into events, each timed at its first valid edge."""

from time import ticks_diff

from micropython import const

from firmware.sensing.events import HOLD, MARBLE_FINISH, MARBLE_RESET, MARBLE_START, PRESS, TAP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from _mpy_shed.time_mp import _TicksMs

    from firmware.drivers.edge_log import EdgeLog

    Events = list[tuple[int, int, int]]

_SPIKE_MS = const(2)  # a pulse shorter than this...
_SPIKE_MEMORY_MS = const(25)  # ...times an event only if more edges follow this soon
_CHATTER_MS = const(110)  # a beam may chatter for 100 ms
_FLICKER_MS = const(300)  # edges for longer than this come from a lamp or the sun, not a marble

_HOLD_MS = const(1000)
_STALL_MS = const(40)  # between polls: a flash erase, with interrupts off
_FINISH_REARM_MS = const(2000)


class _Contact:
    """An active-low input, whose `active` follows its level once that has been steady for long enough."""

    def __init__(
        self, log: "EdgeLog", events: "Events", activate_ms: int, release_ms: int, memory_ms: int
    ) -> None:
        self.log = log
        self.active = self._low = log.low
        self._busy = False
        self.flickering = False
        self._events = events
        self._steady_ms = (release_ms, activate_ms)
        self._longest_memory_ms = self._memory_ms = memory_ms
        self._edge_ms = -_FLICKER_MS
        self._restless_ms = 0  # when the present run of edges began
        self._first_ms: "int | None" = None  # the edge that would time a change of `active`

    def poll(self, now_ms: int, now_ticks: "_TicksMs", previous_poll_ms: int) -> bool:
        """Take the new edges, and return whether another poll is needed even if no more come."""
        log = self.log
        if not (self._busy or log.has_edges()):
            return False
        first = True  # later edges are past the stall
        while (ticks := log.take()) >= 0:
            at_ms = now_ms - ticks_diff(now_ticks, ticks)
            if first and at_ms - previous_poll_ms >= _STALL_MS:
                first = False
                self._after_stall(at_ms, previous_poll_ms)
            self._settle(at_ms)
            self._edge(log.low, at_ms)
        self._settle(now_ms)
        self._busy = self._is_waiting(now_ms)
        return self._busy

    def _is_waiting(self, now_ms: int) -> bool:
        if now_ms - self._edge_ms <= _FLICKER_MS:
            return True
        was_flickering, self.flickering = self.flickering, False
        return was_flickering

    def _edge(self, low: bool, at_ms: int) -> None:
        if low == self._low:
            return
        width_ms = at_ms - self._edge_ms
        if width_ms > self._longest_memory_ms:
            self._restless_ms = at_ms
        elif at_ms - self._restless_ms > _FLICKER_MS:
            self.flickering = True
            self._first_ms = None  # of endless edges, only the last can be the marble's
        if low == self.active:
            if width_ms >= _SPIKE_MS:
                self._memory_ms = self._longest_memory_ms
        elif self._first_ms is None:
            self._first_ms = at_ms
            self._memory_ms = min(_SPIKE_MEMORY_MS, self._longest_memory_ms)
        self._low = low
        self._edge_ms = at_ms

    def _settle(self, now_ms: int) -> None:
        # A flash write hides edges, and would make a flickering beam look steady.
        if self._first_ms is None or (self.flickering and self._longest_memory_ms == _CHATTER_MS):
            return
        steady_ms = now_ms - self._edge_ms
        if self._low == self.active:
            if steady_ms >= self._memory_ms:
                self._first_ms = None
        elif steady_ms >= self._steady_ms[self._low]:
            self._flip(self._first_ms)

    def _flip(self, at_ms: int) -> None:
        self.active = self._low = not self.active
        self._first_ms = None
        self._changed(at_ms)

    def _changed(self, at_ms: int) -> None:
        raise NotImplementedError

    def _after_stall(self, at_ms: int, stalled_ms: int) -> None:
        """An edge came so long after the last poll that its interrupt may have been held back."""


class Button(_Contact):
    def __init__(self, log: "EdgeLog", events: "Events", button: int) -> None:
        super().__init__(log, events, 4, 30, 30)
        self._button = button
        self._pressed_ms: "int | None" = None  # None once HOLD has fired, and for a button held at power-on

    def _is_waiting(self, now_ms: int) -> bool:
        if self._low:
            self._check_hold(now_ms)
        return super()._is_waiting(now_ms) or self._pressed_ms is not None

    def _check_hold(self, now_ms: int) -> None:
        if self._pressed_ms is not None and now_ms - self._pressed_ms >= _HOLD_MS:
            self._events.append((HOLD, self._button, self._pressed_ms + _HOLD_MS))
            self._pressed_ms = None

    def _changed(self, at_ms: int) -> None:
        if self.active:
            self._pressed_ms = at_ms
            self._events.append((PRESS, self._button, at_ms))
            return
        self._check_hold(at_ms)
        if self._pressed_ms is not None:
            self._events.append((TAP, self._button, at_ms))
            self._pressed_ms = None

    def _after_stall(self, at_ms: int, stalled_ms: int) -> None:
        if self._edge_ms > stalled_ms - _SPIKE_MEMORY_MS:
            # The stall cut a bounce short. If that was the start of a press, the press is real.
            if self._first_ms is not None and not self.active:
                self._flip(self._first_ms)
            return
        # Edges are latched while interrupts are off, so a whole press shows as one that changes nothing.
        self._settle(at_ms)
        unchanged = self.log.low == self.active
        self._edge_ms = at_ms
        self._flip(at_ms)
        if unchanged:
            self._flip(at_ms)


class StartBeam(_Contact):
    """Blocked while the marble waits in the top pocket."""

    def __init__(self, log: "EdgeLog", events: "Events", finish: "FinishBeam") -> None:
        super().__init__(log, events, 150, 30, _CHATTER_MS)
        self._finish = finish

    def _changed(self, at_ms: int) -> None:
        self._finish.expects_marble = True
        self._events.append((MARBLE_RESET if self.active else MARBLE_START, 0, at_ms))


class FinishBeam(_Contact):
    def __init__(self, log: "EdgeLog", events: "Events") -> None:
        # Longer than a lamp's flicker, and shorter than a marble passing at 1 m/s.
        super().__init__(log, events, 12, 150, _CHATTER_MS)
        self.expects_marble = not self.active
        self._cleared_ms = 0

    def _changed(self, at_ms: int) -> None:
        if not self.active:
            self._cleared_ms = at_ms
        # A marble that bounces out of the pocket and rolls back has finished once.
        elif self.expects_marble or at_ms - self._cleared_ms >= _FINISH_REARM_MS:
            self.expects_marble = False
            self._events.append((MARBLE_FINISH, 0, at_ms))
