"""A simulation on the emulated RP2040, with a harness round the app that the firmware knows nothing of."""

import math
import random
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from host_tools import board_files, deployment
from host_tools.bench.on_board.stages import REPORTING, STAGES
from host_tools.sim import wiring
from host_tools.sim.simulation import Simulation
from host_tools.sim.targets.rp2040 import Rp2040Target

ON_BOARD = Path(__file__).with_name("on_board")

_ENTER, _LEAVE, _SCANS, _LIGHTS_SENT, _FREE_BYTES, _LIT_FOR = range(6)
# Each wrapper takes time and heap from the game, so only the first two are there unless a profile is wanted.
_USUAL_STAGES = 2
_LATCH_US = 100  # the lights show a frame only after a pause
_STAGE_NAMES = ("other", *STAGES)


@dataclass
class Tick:
    start_us: float
    stages_us: Counter[str] = field(default_factory=Counter)
    wrote_flash: bool = False

    @property
    def length_ms(self) -> float:
        return self.stages_us.total() / 1000

    @property
    def answered_host(self) -> bool:
        return REPORTING in self.stages_us


@dataclass
class Landing:
    at_us: float
    uid_end: int
    colour: int  # the pixel's, when last looked at
    was_lit: bool  # for the tile before, and has not changed since
    is_known: bool  # the firmware has chosen a colour for this tile
    delay_ms: float = math.inf
    met_save: bool = False
    met_reset: bool = False  # of all the readers


def target_name(frozen: bool) -> str:
    return "rp2040-frozen" if frozen else "rp2040"


def describe(stages_us: Counter[str], divisor: float = 1) -> str:
    """Return a profile in milliseconds, the largest part first."""
    parts = [(name, time_us / divisor / 1000) for name, time_us in stages_us.most_common()]
    return ", ".join(f"{name} {time_ms:.1f}" for name, time_ms in parts if time_ms >= 0.05)


class Rig(Simulation):
    """Records ticks, scans, free heap, the delay of lights and the error of the marble's time."""

    def __init__(
        self,
        dictionary: bytes | None = None,
        profile: bool = False,
        in_play: bool = False,
        frozen: bool = False,
    ) -> None:
        super().__init__(on=target_name(frozen), dictionary=dictionary)
        self.ticks: list[Tick] = []
        self.scan_ends_us: list[float] = []
        self.free_bytes: list[tuple[int, float]] = []  # and when
        self.landings: list[Landing] = []
        self.marble_errors_ms: list[float] = []
        self.rolls = 0

        self._chance = random.Random(0)
        self._stack: list[str] = []
        self._marked_us = 0.0
        self._tick = Tick(0)
        self._scans = self._flash_operations = self._reported_roll_ms = 0
        self._unlit: dict[int, Landing] = {}
        self._lit_for: dict[int, int] = {}
        self._flush: tuple[float, bool] | None = None
        self._roll_start_us = 0
        self._roll_ms: float | None = None

        stages = tuple(STAGES.values())[: None if profile else _USUAL_STAGES]
        harness = deployment.compile_module("harness.py", (ON_BOARD / "harness.py").read_bytes())
        self.flash.write_file("/harness.mpy", harness)
        prologue = f"import harness\nharness.install({stages!r}, {in_play})\n".encode()
        if frozen:
            # That image ignores /main.py. Its own starts by importing `json`, which a file may extend.
            self.flash.write_file("/json.py", b"from ujson import *\n" + prologue)
        else:
            self.flash.write_file("/main.py", prologue + (board_files.ROOT / "main.py").read_bytes())

    def power_on(self, supply: bool = True, wait: bool = True) -> None:
        assert isinstance(self.target, Rp2040Target)
        self.target.on_mark = self._note_mark
        super().power_on(supply, wait)

    def put(self, side: str, tile: str) -> None:
        super().put(side, tile)
        row = len(self.table.tracks[side]) - 1
        if row < wiring.ROWS:
            square = wiring.TRACKS.index(side) * wiring.ROWS + row
            uid_end = int.from_bytes(self.tags[tile].uid[-3:])
            lit_for, colour = self._lit_for.get(square), self.circuit.leds[square]
            self._unlit[square] = Landing(self.now_us, uid_end, colour, bool(lit_for), lit_for == uid_end)
            self.landings.append(self._unlit[square])

    def marble(self, event: str) -> None:
        # A script's whole milliseconds would fall in step with the board's clock, and hide its rounding.
        self.wait(self._chance.uniform(0, 20))
        super().marble(event)
        if event == "start":
            self._roll_start_us = self.now_us
        elif event == "finish":
            self.rolls += 1
            self._roll_ms = (self.now_us - self._roll_start_us) / 1000

    def report(self) -> dict[str, Any]:
        report = super().report()
        timed_ms = report.get("marble_ms", 0)
        if self._roll_ms is not None and timed_ms != self._reported_roll_ms:
            self.marble_errors_ms.append(abs(timed_ms - self._roll_ms))
            self._roll_ms = None
        self._reported_roll_ms = timed_ms
        return report

    def _note_mark(self, time_us: float, channel: int, value: int) -> None:
        if self._flush and time_us > self._flush[0] + _LATCH_US:
            self._look_at_lights(*self._flush)
            self._flush = None
        if channel == _ENTER and value == 0:
            self._tick, self._stack = Tick(time_us), [_STAGE_NAMES[0]]
            self._flash_operations, self._marked_us = self.flash.operations, time_us
        elif channel in (_ENTER, _LEAVE) and self._stack:
            self._tick.stages_us[self._stack[-1]] += round(time_us - self._marked_us)
            self._marked_us = time_us
            if channel == _ENTER:
                self._stack.append(_STAGE_NAMES[value])
            elif self._stack.pop() == _STAGE_NAMES[0]:
                self._tick.wrote_flash = self.flash.operations != self._flash_operations
                self.ticks.append(self._tick)
                for waiting in self._unlit.values():
                    waiting.met_save |= self._tick.wrote_flash
                    waiting.met_reset |= self.circuit.bus.is_starting_up(int(waiting.at_us))
        elif channel == _SCANS and value != self._scans:
            self._scans = value
            self.scan_ends_us.append(time_us)
        elif channel == _FREE_BYTES:
            self.free_bytes.append((value, time_us))
        elif channel == _LIT_FOR:
            square, uid_end = divmod(value, 1 << 24)
            self._lit_for[square] = uid_end
            if (landing := self._unlit.get(square)) and landing.uid_end == uid_end:
                landing.is_known = True
        elif channel == _LIGHTS_SENT:
            self._flush = (time_us, bool(value))

    def _look_at_lights(self, time_us: float, is_all_sent: bool) -> None:
        for square, landing in list(self._unlit.items()):
            has_changed = landing.colour != self.circuit.leds[square]
            landing.was_lit &= not has_changed
            if landing.is_known and (is_all_sent or has_changed):
                landing.delay_ms = 0 if landing.was_lit else (time_us - landing.at_us) / 1000
                del self._unlit[square]
            landing.colour = self.circuit.leds[square]
