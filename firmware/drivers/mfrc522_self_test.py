"""Tests of one reader's digital side. A reader can pass them all and still read no tag."""

from binascii import crc32
from time import sleep_us

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.drivers.reader_bus import ReaderBus

_COMMAND = const(0x01)
_FIFO_DATA = const(0x09)
_FIFO_LEVEL = const(0x0A)
_T_RELOAD_LOW = const(0x2D)
_AUTO_TEST = const(0x36)
_VERSION = const(0x37)

_IDLE = const(0)
_MEM = const(1)
_CALC_CRC = const(3)

# CRC-32 of the 64 bytes that the self-test gives, by version (data sheet 16.1.1; 0x88 is the FM17522).
_SELF_TEST_CRCS = {0x88: 0xF4D32EDB, 0x91: 0x57AB9CA0, 0x92: 0x367110C6}


class ReaderReport:
    """Tests a reader that is fresh from a hard reset, in about 2 ms. It needs another one afterwards."""

    def __init__(self, bus: "ReaderBus", square: int) -> None:
        self._bus = bus
        bus.select(square)
        versions = self._read(_VERSION, 16)
        self.version = versions[0]
        self.present = any(version not in (0x00, 0xFF) for version in versions)
        self.stable = min(versions) == max(versions)
        self.reads_back = all(self._reads_back(pattern) for pattern in (0x55, 0xAA, 0xFF, 0x00))
        # None for a clone whose right answer is not published.
        self.passes_self_test: "bool | None" = None
        if self.works and self.version in _SELF_TEST_CRCS:
            self.passes_self_test = crc32(self._self_test()) == _SELF_TEST_CRCS[self.version]

    @property
    def works(self) -> bool:
        """Whether the board can use it. Clones that fail the self-test often read tags well."""
        return self.present and self.stable and self.reads_back

    def _reads_back(self, pattern: int) -> bool:
        self._write(_T_RELOAD_LOW, pattern)
        return self._read(_T_RELOAD_LOW, 1)[0] == pattern

    def _self_test(self) -> bytearray:
        self._write(_FIFO_LEVEL, 0x80)
        self._write(_FIFO_DATA, *bytes(25))
        self._write(_COMMAND, _MEM)
        sleep_us(100)
        self._write(_AUTO_TEST, 0x09)
        self._write(_FIFO_DATA, 0)
        self._write(_COMMAND, _CALC_CRC)
        for _ in range(50):
            # The CRC flag is unreliable here, so watch the FIFO fill.
            if self._read(_FIFO_LEVEL, 1)[0] >= 64:
                break
            sleep_us(100)
        self._write(_COMMAND, _IDLE)
        result = self._read(_FIFO_DATA, 64)
        self._write(_AUTO_TEST, 0x40)
        return result

    def _write(self, register: int, *values: int) -> None:
        self._bus.write(bytes((register << 1,) + values))

    def _read(self, register: int, count: int) -> bytearray:
        reply = bytearray(count + 1)
        self._bus.read(bytes((0x80 | register << 1,)) * count + b"\x00", reply)
        return reply[1:]
