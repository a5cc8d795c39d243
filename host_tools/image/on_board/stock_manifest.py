# ruff: noqa: F821
# What MicroPython freezes for a Pico, less four drivers from micropython-lib, which Debian does not carry.
freeze("$(PORT_DIR)/modules")
include("$(MPY_DIR)/extmod/asyncio")
