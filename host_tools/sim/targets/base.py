"""What the simulation asks of anything that runs the firmware."""

from abc import ABC, abstractmethod
from typing import NoReturn

from host_tools.sim.circuit import Circuit
from host_tools.sim.errors import ImpossibleError
from host_tools.sim.flash import Flash

# Real seconds for which a firmware may compute without calling anything that takes virtual time.
PATIENCE_S = 30.0
FROZEN_CLOCK = "the firmware is in a loop that never lets time pass"


class Target(ABC):
    """A processor that runs boot.py and main.py against a circuit and a flash image, in virtual time."""

    def __init__(self, circuit: Circuit, flash: Flash) -> None:
        self.circuit = circuit
        self.flash = flash
        self.now_us = 0
        # What the firmware has printed. The reader removes what it has taken.
        self.output = bytearray()
        self.resets = 0
        self.watchdog_resets = 0
        # The size in bytes of each allocation that a fault has refused.
        self.refused_allocations: list[int] = []
        # What the next boots meet when they load the app: "error", "loop", "reset" or None.
        self.start_up_fault: str | None = None
        # How long after each boot ticks_ms and ticks_us wrap, on a target that can choose.
        self.wrap_after_ms = 9000

    @abstractmethod
    def power_on(self, now_us: int) -> None:
        """Boot at this time. Nothing runs until `run_until`."""

    @abstractmethod
    def power_off(self) -> None:
        """Stop dead, leaving the flash as it is at this instant."""

    @abstractmethod
    def run_until(self, time_us: int) -> None:
        """Take in `circuit.input_levels`, which change only between calls, and run to this time or just past.

        Raises RuleViolation, PowerCut, or BoardError if an exception gets out of the firmware.
        """

    @abstractmethod
    def send(self, data: bytes) -> None:
        """Type at the USB console."""

    @abstractmethod
    def jump_clock(self, span_ms: int) -> None:
        """Move the tick counters on at once."""

    def close(self) -> None:
        """Release threads and processes."""
        self.power_off()

    def note_reset(self, by_watchdog: bool) -> None:
        """Record that the processor has reset itself, which lets go of its pins."""
        self.resets += 1
        self.watchdog_resets += by_watchdog
        self.circuit.release_pins(self.now_us)

    def inject(self, fault: str) -> None:
        """Make it meet an "exception", "memory-error", "save-memory-error", "hang" or "stall MS"."""
        self._refuse(f"inject a fault ({fault}) into the firmware")

    def break_start_up(self, how: str) -> None:
        """From the next power-on, make loading the app end in an "error", a "loop" or a "reset"."""
        self.start_up_fault = how

    def shrink_heap(self, by_bytes: int) -> None:
        """From the next power-on, occupy this much of the heap before the firmware starts."""
        self._refuse("shrink its heap", "rp2040")

    def limit_blocks(self, largest_bytes: int) -> None:
        """Refuse every larger allocation, until a restart clears the heap."""
        self._refuse("fragment its heap", "rp2040")

    def fail_allocation(self, number: int) -> None:
        """Refuse one allocation: 1 is the next."""
        self._refuse("fail an allocation", "rp2040")

    def mend(self) -> None:
        """Undo the faults of the heap and of start-up."""
        self.start_up_fault = None

    def set_console_unread(self, unread: bool) -> None:
        """Hold the USB port open without reading it, so that writes block once its buffer is full."""
        if unread:
            self._refuse("leave its console unread")

    def _refuse(self, action: str, able_target: str = "cpython") -> NoReturn:
        raise ImpossibleError(f"this target cannot {action}; use --on {able_target}")
