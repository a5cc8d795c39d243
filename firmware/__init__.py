"""The board's MicroPython firmware."""

VERSION = "0.1.0"
