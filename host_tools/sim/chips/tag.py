"""An ISO/IEC 14443-3 type A tag, with the NTAG213's memory commands."""

import functools
import operator
from typing import NamedTuple

from host_tools.sim.chips.crc import crc16, with_crc

IDLE, READY, ACTIVE, HALT = "idle", "ready", "active", "halt"

_REQA, _WUPA = b"\x26", b"\x52"
_HLTA = with_crc(b"\x50\x00")
_READ_PAGE_0 = with_crc(b"\x30\x00")
_READ, _FAST_READ, _WRITE, _GET_VERSION = 0x30, 0x3A, 0xA2, 0x60
_SELECT_CODES = (0x93, 0x95, 0x97)
_WHOLE_LEVEL_KNOWN = 0x70
_CASCADE_TAG = b"\x88"
_PAGES = 45
_LOCK_PAGES = (2, 3, 0x28)
_PASSWORD_PAGE = 0x2B
_WRITE_US = 4000


class Reply(NamedTuple):
    """A frame from a tag, packed from the least significant bit of its first byte."""

    data: bytes
    bits: int
    extra_delay_us: int = 0


def _whole(data: bytes) -> Reply:
    return Reply(data, 8 * len(data))


_SAK_MORE = _whole(with_crc(b"\x04"))
_SAK_DONE = _whole(with_crc(b"\x00"))
_ACK = Reply(b"\x0a", 4, _WRITE_US)
_NAK_ARGUMENT = Reply(b"\x00", 4)
_NAK_CRC = Reply(b"\x01", 4)


def _cascade_levels(uid: bytes) -> list[bytes]:
    """Return the four bytes and the check byte of each cascade level."""
    levels = [_CASCADE_TAG + uid[start : start + 3] for start in range(0, len(uid) - 4, 3)] + [uid[-4:]]
    return [level + bytes([functools.reduce(operator.xor, level)]) for level in levels]


class Tag:
    """A tag with a 7-byte UID is an NTAG213. Other sizes, and clones, answer only the selection commands."""

    def __init__(self, uid: bytes, clone: bool = False) -> None:
        if len(uid) not in (4, 7, 10):
            raise ValueError(f"a UID has 4, 7 or 10 bytes, not {len(uid)}")
        self.uid = uid
        self.has_memory = len(uid) == 7 and not clone
        self.state = IDLE
        self._resting_state = IDLE
        self._level = 0
        self._levels = _cascade_levels(uid)
        self._atqa = _whole(bytes([(len(self._levels) - 1) << 6 | 0x04, 0x00]))
        self._memory = bytearray(4 * _PAGES)
        if self.has_memory:
            self._memory[:24] = (
                self._levels[0][1:] + self._levels[1] + bytes.fromhex("480000 e1101200 0103a00c 340300fe")
            )
            self._memory[4 * 0x28 : 4 * 0x2A] = bytes.fromhex("000000bd 040000ff")
        self._first_pages = self._pages(0, 4)

    def lose_power(self) -> None:
        self.state = self._resting_state = IDLE

    def respond(self, frame: bytes, last_bits: int) -> Reply | None:
        """Take a frame whose last byte has `last_bits` bits (0 for all eight), and return any reply."""
        state = self.state
        if state is READY:
            if frame == _READ_PAGE_0 and self.has_memory and not last_bits:
                self.state = ACTIVE
                return self._first_pages
            if len(frame) >= 2 and frame[0] == _SELECT_CODES[self._level]:
                return self._select(frame, last_bits)
        elif state is ACTIVE:
            if frame == _HLTA and not last_bits:
                self.state = self._resting_state = HALT
                return None
            if self.has_memory and len(frame) >= 3 and not last_bits:
                return self._memory_command(frame)
        elif last_bits == 7 and len(frame) == 1:
            command = bytes([frame[0] & 0x7F]) if frame[0] & 0x80 else frame
            if command == _WUPA or (command == _REQA and state is IDLE):
                self.state = READY
                self._level = 0
                return self._atqa
        self.state = self._resting_state
        return None

    def _select(self, frame: bytes, last_bits: int) -> Reply | None:
        level = self._levels[self._level]
        if frame[1] == _WHOLE_LEVEL_KNOWN:
            if frame[2:7] != level or len(frame) != 9 or last_bits or crc16(frame):
                return self._give_up(None)
            self._level += 1
            if self._level < len(self._levels):
                return _SAK_MORE
            self.state = ACTIVE
            return _SAK_DONE
        whole_bytes = len(frame) - bool(last_bits)
        known_bits = 8 * (whole_bytes - 2) + last_bits
        if frame[1] != whole_bytes << 4 | last_bits or not 0 <= known_bits < 40:
            return self._give_up(None)
        mine = int.from_bytes(level, "little")
        if (mine ^ int.from_bytes(frame[2:], "little")) & ((1 << known_bits) - 1):
            return None
        bits = 40 - known_bits
        return Reply((mine >> known_bits).to_bytes((bits + 7) // 8, "little"), bits)

    def _memory_command(self, frame: bytes) -> Reply | None:
        if crc16(frame):
            return self._give_up(_NAK_CRC)
        command, arguments = frame[0], frame[1:-2]
        if command == _GET_VERSION and not arguments:
            return _whole(with_crc(bytes.fromhex("0004040201000f03")))
        if command == _READ and len(arguments) == 1:
            return self._pages(arguments[0], 4) if arguments[0] < _PAGES else self._give_up(_NAK_ARGUMENT)
        if command == _FAST_READ and len(arguments) == 2:
            first, last = arguments
            return (
                self._pages(first, last + 1 - first)
                if first <= last < _PAGES
                else self._give_up(_NAK_ARGUMENT)
            )
        if command == _WRITE and len(arguments) == 5:
            return self._write(arguments[0], arguments[1:])
        return self._give_up(None)

    def _pages(self, first: int, count: int) -> Reply:
        readable = bytes(self._memory[: 4 * _PASSWORD_PAGE]).ljust(4 * _PAGES, b"\0")
        return _whole(with_crc((readable * 2)[4 * first : 4 * (first + count)]))

    def _write(self, page: int, data: bytes) -> Reply | None:
        if not 2 <= page < _PAGES:
            return self._give_up(_NAK_ARGUMENT)
        for index in range(2 if page == 2 else 0, 4):
            kept = self._memory[4 * page + index] if page in _LOCK_PAGES else 0
            self._memory[4 * page + index] = kept | data[index]
        self._first_pages = self._pages(0, 4)
        return _ACK

    def _give_up(self, reply: Reply | None) -> Reply | None:
        self.state = self._resting_state
        return reply
