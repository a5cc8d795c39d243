"""Scans the chip models with mfrc522-python. It is GPL, so it is fetched for this alone and never shipped."""

import importlib.util
import sys
from types import SimpleNamespace
from typing import Any
from unittest import mock

from host_tools.errors import UserError
from host_tools.image.cache import python_package
from host_tools.sim import tiles, wiring
from host_tools.sim.circuit import Circuit

PACKAGE = "mfrc522-python==0.0.9"
_TAG_POWER_UP_S = 0.005


class _Bus:
    """Stands in for `spidev`, and keeps the time."""

    def __init__(self, circuit: Circuit, frame_us: float, byte_us: float) -> None:
        self.now_us = 0.0
        self.square = 0
        self._circuit = circuit
        self._frame_us, self._byte_us = frame_us, byte_us

    def open(self, *_device: int) -> None:
        pass

    def sleep(self, span_s: float) -> None:
        self.now_us += 1e6 * span_s

    def xfer2(self, frame: list[int]) -> list[int]:
        self.now_us += self._frame_us + self._byte_us * len(frame)
        reader = self._circuit.readers[self.square]
        reader.frame_address = -1
        return list(reader.transfer(bytes(frame), int(self.now_us)))


def _load(bus: _Bus) -> Any:
    spec = importlib.util.spec_from_file_location(
        "mfrc522", python_package(PACKAGE) / "mfrc522" / "MFRC522.py"
    )
    assert spec and spec.loader
    module: Any = importlib.util.module_from_spec(spec)
    pins = mock.MagicMock()
    stand_ins = {"spidev": SimpleNamespace(SpiDev=lambda: bus), "RPi": pins, "RPi.GPIO": pins.GPIO}
    with mock.patch.dict(sys.modules, stand_ins):
        spec.loader.exec_module(module)
    module.sleep = bus.sleep
    return module.MFRC522


def scan_ms(frame_us: float, byte_us: float) -> float:
    """Return how long it takes to read cascade level 1 of 38 tiles, with each field on only for its turn."""
    circuit = Circuit()
    bus = _Bus(circuit, frame_us, byte_us)
    driver_class = _load(bus)
    drivers = []
    for square in range(wiring.SQUARES):
        bus.square = square
        drivers.append(driver_class())
        drivers[-1].AntennaOff()
    bus.sleep(_TAG_POWER_UP_S)

    started_us = bus.now_us
    for square, (driver, name) in enumerate(zip(drivers, tiles.TILE_NAMES, strict=False)):
        tag = tiles.make_tag(name)
        circuit.air.place(square, tag)
        bus.square = square
        driver.AntennaOn()
        bus.sleep(_TAG_POWER_UP_S)
        driver.Request(driver.PICC_REQIDL)
        _, level = driver.Anticoll()
        driver.AntennaOff()
        if bytes(level[1:4]) != tag.uid[:3]:
            raise UserError(f"{PACKAGE} misread square {wiring.square_name(square)}.")
    return (bus.now_us - started_us) / 1000
