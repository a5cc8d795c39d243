"""Runs the shipped files on MicroPython's real RP2040 image, in the rp2040js emulator."""

from host_tools.sim.targets.rp2040.target import Rp2040Target

__all__ = ["Rp2040Target"]
