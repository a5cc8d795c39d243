"""Builds MicroPython images for the Raspberry Pi Pico."""
