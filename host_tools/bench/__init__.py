"""Measures the firmware on the emulated RP2040: `python -m host_tools.bench`."""
