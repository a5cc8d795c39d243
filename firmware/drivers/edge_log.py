"""Timestamps a pin's edges in a hard interrupt, so that a busy tick cannot shift them."""

from array import array
from time import ticks_ms

from machine import Pin
from micropython import const

_SLOTS = const(16)
_WRITTEN = const(0)
_TAKEN = const(1)


class EdgeLog:
    """A ring of edges. The interrupt moves one cursor and `take` the other, so neither needs a lock."""

    def __init__(self, pin: Pin, stirred: bytearray) -> None:
        """Each edge sets `stirred[0]`."""
        self.pin = pin
        self._stirred = stirred
        self.low = False  # the level after the edge last taken
        self._cursors = bytearray(2)
        self._ticks = array("i", [0] * _SLOTS)
        self._levels = bytearray(_SLOTS)
        pin.irq(self._on_edge, Pin.IRQ_RISING | Pin.IRQ_FALLING, hard=True)
        self.low = not pin()

    def has_edges(self) -> bool:
        return self._cursors[_TAKEN] != self._cursors[_WRITTEN]

    def take(self) -> int:
        """Return the oldest edge's `ticks_ms` and set `low`, or return -1 if there is none."""
        slot = self._cursors[_TAKEN]
        if slot == self._cursors[_WRITTEN]:
            return -1
        self.low = not self._levels[slot]
        ticks = self._ticks[slot]
        self._cursors[_TAKEN] = (slot + 1) % _SLOTS
        return ticks

    def _on_edge(self, pin: Pin) -> None:
        ticks = ticks_ms()
        cursors = self._cursors
        slot = cursors[_WRITTEN]
        following = (slot + 1) % _SLOTS
        if following == cursors[_TAKEN]:
            # Full. The first edges give the time and the last gives the level, so overwrite the newest.
            slot, following = (slot - 1) % _SLOTS, slot
        self._ticks[slot] = ticks  # type: ignore[call-overload]
        self._levels[slot] = pin()
        cursors[_WRITTEN] = following
        self._stirred[0] = 1
