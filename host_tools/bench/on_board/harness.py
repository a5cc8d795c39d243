"""Runs the real game, and tells the emulator's probe when each tick and each stage of it begins and ends."""

import gc
import sys

from machine import mem32
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# The probe's channels, as rig.py knows them.
_ENTER = const(0x30000000)
_LEAVE = const(0x30000004)
_SCANS = const(0x30000008)
_REVISION = const(0x3000000C)
_FREE_BYTES = const(0x30000010)
# Between two writes to this, time stands still and it reads as 1. Afterwards all memory is put back.
_ASIDE = const(0x30000FFC)
_TICKS_PER_HEAP_SAMPLE = const(32)


def _timed(call: "Callable[..., object]", stage: int, arguments: int) -> "Callable[..., object]":
    """`*arguments` would allocate, and so bring collections that the game would not have."""

    def call_1(first: object) -> object:
        mem32[_ENTER] = stage
        result = call(first)
        mem32[_LEAVE] = stage
        return result

    def call_2(first: object, second: object) -> object:
        mem32[_ENTER] = stage
        result = call(first, second)
        mem32[_LEAVE] = stage
        return result

    def call_3(first: object, second: object, third: object) -> object:
        mem32[_ENTER] = stage
        result = call(first, second, third)
        mem32[_LEAVE] = stage
        return result

    return (call_1, call_2, call_3)[arguments - 1]


def _watch(app_class: type, watch_heap: bool) -> None:
    tick = app_class.tick
    ticks = 0

    def watched_tick(app: object) -> None:
        nonlocal ticks
        mem32[_ENTER] = 0
        tick(app)
        mem32[_REVISION] = app.senses.tracks.revision
        mem32[_LEAVE] = 0
        mem32[_SCANS] = app.senses.scanner.scans
        ticks += 1
        if watch_heap and ticks % _TICKS_PER_HEAP_SAMPLE == 0:
            mem32[_ASIDE] = 1
            if mem32[_ASIDE]:
                gc.collect()
                mem32[_FREE_BYTES] = gc.mem_free()
                mem32[_ASIDE] = 0

    app_class.tick = watched_tick


def install(stages: "tuple[tuple[str, str, str, int], ...]", watch_heap: bool) -> None:
    """Stages are numbered from 1, and given as module, class, method and number of arguments."""
    import firmware.startup  # noqa: F401 - first, as on a real start
    from firmware import app

    for index, (module, class_name, method, arguments) in enumerate(stages):
        owner = getattr(sys.modules.get(module), class_name, None)
        # A stage that has been renamed drops out of the profile, and its time shows as the tick's own.
        if hasattr(owner, method):
            setattr(owner, method, _timed(getattr(owner, method), index + 1, arguments))
    _watch(app.App, watch_heap)
    for name in ("install", "_watch", "_timed"):
        del globals()[name]  # code that stayed in the heap would lengthen the game's collections
