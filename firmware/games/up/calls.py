"""Who called in a round, and who was first. The marble is the clock; the buttons say who was first."""

from micropython import const

_AFTER_MARBLE_MS = const(700)  # one hand often pushes the marble before the other finds the button
_DEAD_HEAT_MS = const(30)


class Calls:
    def __init__(self) -> None:
        self.called = [False, False]
        self.first: int | None = None
        self.first_ms: int | None = None

    def press(self, side: int, at_ms: int, marble_started_ms: int | None) -> None:
        if self.called[side]:
            return
        self.called[side] = True
        if self.first_ms is None:
            if marble_started_ms is None or at_ms - marble_started_ms <= _AFTER_MARBLE_MS:
                self.first, self.first_ms = side, at_ms
        elif abs(at_ms - self.first_ms) <= _DEAD_HEAT_MS:
            self.first = None
        elif at_ms < self.first_ms:
            self.first, self.first_ms = side, at_ms
