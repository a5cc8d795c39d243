"""The RP2040's watchdog (data sheet 4.7), with the stop that `machine.WDT` lacks."""

import machine
from micropython import const

_CTRL = const(0x40058000)
_ENABLE = const(1 << 30)
_SCRATCH4 = const(0x4005801C)
_ARMED_MARK = const(0x6AB73121)  # the Pico SDK writes it on arming, and wipes it for a deliberate reset


def caused_reset() -> bool:
    """Whether the last reset was a timeout. `machine.reset()` goes through the watchdog too."""
    return machine.reset_cause() == machine.WDT_RESET and machine.mem32[_SCRATCH4] == _ARMED_MARK


class Watchdog:
    def __init__(self) -> None:
        self._timer: "machine.WDT | None" = None

    def start(self, timeout_ms: int = 8000) -> None:
        """Reset the board unless it is fed this often. The hardware allows at most 8,388 ms."""
        self._timer = machine.WDT(timeout=timeout_ms)

    def feed(self) -> None:
        if self._timer:
            self._timer.feed()

    def stop(self) -> None:
        """Call before leaving the app: a running watchdog survives Ctrl-C, and would kill an upload."""
        machine.mem32[_CTRL] &= ~_ENABLE
        machine.mem32[_SCRATCH4] = 0  # or the next soft reset would look like a timeout
        self._timer = None
