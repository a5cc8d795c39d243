"""Runs the firmware under CPython, in a thread that takes strict turns with its caller."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NoReturn

from host_tools.firmware_loader import FirmwareLoader
from host_tools.sim.circuit import Circuit
from host_tools.sim.errors import BoardError, PowerCut, RuleViolation
from host_tools.sim.flash import Flash
from host_tools.sim.pico.cpu import Cpu
from host_tools.sim.pico.runtime import BOOT_US, BrokenApp, Stdio, built_in_modules
from host_tools.sim.targets.base import FROZEN_CLOCK, PATIENCE_S, Target
from host_tools.sim.targets.cpython_files import Files


class _Unwind(BaseException):
    """Ends a boot's thread."""


class _Reset(Exception):
    def __init__(self, by_watchdog: bool) -> None:
        self.by_watchdog = by_watchdog


def _firmware_traceback(error: BaseException) -> str:
    """Format an exception without the simulator's own frames."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if "host_tools" not in frame.filename.split("board_root")[-1]]
    lines = [f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}\n' for frame in own]
    return "".join(["Traceback (most recent call last):\n", *lines, *traceback.format_exception_only(error)])


class _Boot:
    """The firmware from one reset to the next."""

    def __init__(self, target: "CPythonTarget", cause: str) -> None:
        self.cpu = Cpu(target.circuit, self, target.now_us, target.wrap_after_ms, cause)
        self.ended_by: BaseException | None = None
        self._target = target
        self._firmware_turn = threading.Lock()
        self._table_turn = threading.Lock()
        self._firmware_turn.acquire()
        self._table_turn.acquire()
        self._running = False
        self._thread = threading.Thread(target=self._main, name="firmware", daemon=True)
        self._thread.start()

    # The table's side.

    def take_turn(self) -> None:
        """Let the firmware run until it hands over or ends."""
        self._running = True
        self._firmware_turn.release()
        seen_us = self.cpu.now_us
        while not self._table_turn.acquire(timeout=PATIENCE_S):
            if self.cpu.now_us == seen_us:
                stack = traceback.format_stack(sys._current_frames()[self._thread.ident or 0], limit=3)
                self.ended_by = BoardError(f"{FROZEN_CLOCK}:\n{''.join(stack).rstrip()}")
                return
            seen_us = self.cpu.now_us
        self._running = False

    def end(self) -> None:
        self.ended_by = self.ended_by or _Unwind()
        self.cpu.halt()
        if self._running:
            # It is in a loop of its own, or the user pressed Ctrl-C in its turn.
            ident = ctypes.c_ulong(self._thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_Unwind))
        if self._firmware_turn.locked():
            self._firmware_turn.release()
        self._thread.join(PATIENCE_S)

    # The firmware's side.

    def hand_over(self) -> None:
        if not self.ended_by:
            self._table_turn.release()
            self._firmware_turn.acquire()
        if self.ended_by:
            raise _Unwind

    def reset(self, by_watchdog: bool) -> NoReturn:
        self._stop(_Reset(by_watchdog))

    def fail(self, rule: str) -> NoReturn:
        self._target.circuit.rules.fail(rule)

    def emit(self, data: bytes) -> None:
        self._target.output += data

    def call_handler(self, handler: Callable[[Any], object], pin: object, hard: bool) -> None:
        try:
            handler(pin)
        except Exception as error:
            self._stop(BoardError(f"an interrupt handler failed:\n{_firmware_traceback(error)}"))

    def _stop(self, reason: BaseException) -> NoReturn:
        self.ended_by = self.ended_by or reason
        self.cpu.halt()
        raise _Unwind

    def _main(self) -> None:
        self._firmware_turn.acquire()
        try:
            self._run_firmware()
        except (RuleViolation, _Unwind) as error:
            self.ended_by = self.ended_by or error
        except BaseException as error:
            self.ended_by = self.ended_by or BoardError(
                f"the firmware stopped:\n{_firmware_traceback(error)}"
            )
        if self._table_turn.locked():
            self._table_turn.release()

    def _run_firmware(self) -> None:
        cpu = self.cpu
        cpu.spend(BOOT_US)
        files = Files(self._target.flash, cpu, self._stop)
        files.mount()
        stdio = Stdio(cpu)
        loader = FirmwareLoader(
            built_in_modules(cpu) | {"os": files}, {"open": files.open, "print": stdio.print}
        )
        loader.built_in["sys"] = SimpleNamespace(
            modules=loader.modules,
            path=["", ".frozen", "/lib"],
            stdin=stdio,
            stdout=stdio,
            implementation=SimpleNamespace(name="micropython", version=(1, 29, 0, "")),
            print_exception=lambda error, file=stdio: file.write(_firmware_traceback(error)),
        )
        if self._target.start_up_fault:
            loader.modules["firmware.app"] = BrokenApp(cpu, self._target.start_up_fault)
        try:
            loader.run("boot.py")
            loader.run("main.py")
        except (KeyboardInterrupt, SystemExit):
            pass  # a real board would now be at its prompt
        cpu.idle()


class CPythonTarget(Target):
    def __init__(self, circuit: Circuit, flash: Flash) -> None:
        super().__init__(circuit, flash)
        self._boot: _Boot | None = None
        self._console_unread = False

    @property
    def _running_boot(self) -> _Boot:
        assert self._boot, "the board is off"
        return self._boot

    def power_on(self, now_us: int) -> None:
        self.now_us = max(self.now_us, now_us)
        self._boot = _Boot(self, "power")

    def power_off(self) -> None:
        if self._boot:
            self._boot.end()
            self._boot = None

    def run_until(self, time_us: int) -> None:
        while True:
            boot = self._running_boot
            boot.cpu.console_unread = self._console_unread
            boot.cpu.resume(time_us, self.circuit.input_levels)
            boot.take_turn()
            self.now_us = boot.cpu.now_us
            if not boot.ended_by:
                return
            self.power_off()
            if not isinstance(boot.ended_by, _Reset):
                assert isinstance(boot.ended_by, BoardError | PowerCut | RuleViolation), boot.ended_by
                raise boot.ended_by
            self.note_reset(boot.ended_by.by_watchdog)
            self._boot = _Boot(self, "watchdog" if boot.ended_by.by_watchdog else "reset")

    def send(self, data: bytes) -> None:
        self._running_boot.cpu.type(data)

    def inject(self, fault: str) -> None:
        self._running_boot.cpu.injected = fault

    def jump_clock(self, span_ms: int) -> None:
        self._running_boot.cpu.ticks_offset_us += 1000 * span_ms

    def set_console_unread(self, unread: bool) -> None:
        self._console_unread = unread
