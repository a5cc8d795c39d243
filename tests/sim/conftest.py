import textwrap

import pytest

from host_tools import board_files
from host_tools.sim import wiring
from host_tools.sim.circuit import Circuit
from host_tools.sim.simulation import Simulation


class Bench:
    """A powered circuit, worked by hand through its pins, with the data sheet's numbers written out."""

    def __init__(self):
        self.circuit = Circuit()
        self.air = self.circuit.air
        self.circuit.set_power(True, True, 0)
        self.circuit.set_pin(17, 1, 0)
        self.circuit.set_pin(20, 1, 0)
        self.now_us = 50_000

    def address(self, square):
        carrier, slot = wiring.SOCKET_OF_SQUARE[square]
        self.circuit.set_pins(0xFC, slot << 2 | carrier << 5, self.now_us)

    def frame(self, *pieces):
        self.circuit.set_pin(17, 0, self.now_us)
        reply = b"".join(self.circuit.spi_transfer(bytes(piece), self.now_us) for piece in pieces)
        self.circuit.set_pin(17, 1, self.now_us)
        return reply

    def write(self, register, *values):
        self.frame([register * 2, *values])

    def read(self, register):
        return self.frame([0x80 + register * 2, 0])[1]

    def fifo(self):
        return self.frame([0x92] * self.read(0x0A) + [0])[1:]

    def field_on(self, square=0, wait_us=5100):
        self.address(square)
        for register, value in (
            (0x2A, 0x80),
            (0x2B, 0xA9),
            (0x2D, 11),
            (0x15, 0x40),
            (0x11, 0x3D),
            (0x14, 0x83),
        ):
            self.write(register, value)
        self.now_us += wait_us

    def send(self, frame_hex, framing=0):
        self.write(0x01, 0x00)
        self.write(0x04, 0x7F)
        self.write(0x0A, 0x80)
        self.write(0x09, *bytes.fromhex(frame_hex))
        self.write(0x01, 0x0C)
        self.write(0x0D, 0x80 + framing)

    def exchange(self, frame_hex, framing=0):
        self.send(frame_hex, framing)
        self.now_us += 10_000
        return self.fifo().hex(" ")

    def time_to(self, flag):
        began_us = self.now_us
        while not self.read(0x04) & flag:
            self.now_us += 1
            assert self.now_us - began_us < 30_000, "the flag never rose"
        return self.now_us - began_us


@pytest.fixture
def bench():
    return Bench()


# Answers `report` with its `state`, and calls `tick()` in between.
_MAIN = """
import json, machine, os, select, sys, time
from machine import Pin
state = {{}}
def tick():
    pass
{body}
poll = select.poll()
poll.register(sys.stdin, select.POLLIN)
while True:
    time.sleep_ms(1)
    tick()
    while poll.poll(0):
        if sys.stdin.buffer.read(1) == b"\\n":
            print(json.dumps(state))
"""


@pytest.fixture
def install(tmp_path_factory, monkeypatch):
    """Put a small program in place of main.py."""

    def install(body=""):
        root = tmp_path_factory.mktemp("board")
        (root / "firmware").symlink_to(board_files.ROOT / "firmware")
        (root / "boot.py").write_text("")
        (root / "main.py").write_text(_MAIN.format(body=textwrap.dedent(body)))
        monkeypatch.setattr(board_files, "ROOT", root)

    return install


@pytest.fixture
def board(install):
    """Return a simulation of a small program."""
    simulations = []

    def board(body="", **options):
        install(body)
        simulations.append(Simulation(**options))
        return simulations[-1]

    yield board
    for simulation in simulations:
        simulation.close()
