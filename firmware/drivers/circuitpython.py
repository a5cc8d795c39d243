"""As much of CircuitPython as Adafruit's NeoPixel library needs, so that it runs unmodified."""

import sys

from machine import Pin, bitstream

# High and low of a 0, then of a 1. MicroPython's default is just outside the WS2812B-V5's limits.
_TIMING_NS = (320, 900, 700, 590)


class _Digitalio:
    class Direction:
        OUTPUT = 1

    class DigitalInOut:
        def __init__(self, pin: Pin) -> None:
            self.output = pin


class _NeopixelWrite:
    @staticmethod
    def neopixel_write(pin: _Digitalio.DigitalInOut, colours: bytearray) -> None:
        bitstream(pin.output, 0, _TIMING_NS, colours)


def install() -> None:
    """Register the stand-ins. The library reads nothing from `board` here, so any object will do."""
    for name, stand_in in (("board", object), ("digitalio", _Digitalio), ("neopixel_write", _NeopixelWrite)):
        sys.modules[name] = stand_in  # type: ignore[assignment]
