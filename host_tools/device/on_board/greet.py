"""The first code sent to a board, which may run any MicroPython or CircuitPython."""

import os
import sys

about = sys.implementation
try:
    model = about._machine
except AttributeError:
    model = os.uname().machine
if about.name == "micropython" and "RP2040" in model:
    import machine

    # A watchdog outlives the program that started it, and would reset the board during an upload.
    machine.mem32[0x40058000] &= ~(1 << 30)
print(repr((about.name, tuple(about.version[:3]), model, getattr(about, "_mpy", 0))))
