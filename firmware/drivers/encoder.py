"""A rotary encoder whose detents leave both contacts open. Clockwise, A closes first."""

from machine import Pin
from micropython import const

# Quarter steps plus one, by old state * 4 + new state, where a state is A * 2 + B. Bounce cancels itself.
_QUARTERS = b"\x01\x00\x02\x01\x02\x01\x01\x00\x00\x01\x01\x02\x01\x02\x00\x01"
_AT_DETENT = const(3)

_STATE = const(0)
_TRAVEL = const(1)  # quarter steps since the last detent, modulo 256
_POSITION = const(2)  # detents, modulo 256


class Encoder:
    def __init__(self, a: Pin, b: Pin, stirred: bytearray) -> None:
        """Each detent sets `stirred[0]`."""
        self._stirred = stirred
        self._a = a
        self._b = b
        self._counts = bytearray((a() << 1 | b(), 0, 0))
        self._reported = 0
        for pin in (a, b):
            pin.irq(self._on_edge, Pin.IRQ_RISING | Pin.IRQ_FALLING, hard=True)

    def take_turns(self) -> int:
        """Return the detents turned since the last call. Clockwise is positive."""
        position = self._counts[_POSITION]
        turns = ((position - self._reported + 128) & 0xFF) - 128
        self._reported = position
        return turns

    def _on_edge(self, _pin: Pin) -> None:
        counts = self._counts
        state = self._a() << 1 | self._b()
        travel = (counts[_TRAVEL] + _QUARTERS[counts[_STATE] << 2 | state] - 1) & 0xFF
        if state == _AT_DETENT:
            # Two quarters are enough, which forgives an edge missed while the lights masked interrupts.
            if 2 <= travel <= 254:
                counts[_POSITION] = (counts[_POSITION] + (1 if travel < 128 else -1)) & 0xFF
                self._stirred[0] = 1
            travel = 0
        counts[_STATE] = state
        counts[_TRAVEL] = travel
