"""The checks and UID layout of ISO 14443-3 type A."""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.viper_types import ptr8

CASCADE_TAG = const(0x88)  # first in a cascade level that another follows


@micropython.viper
def crc_a(frame: object, start: int, end: int) -> int:
    """Return the CRC of frame[start:end]: 0 if that ends with its own CRC, low byte first."""
    data = ptr8(frame)
    crc = 0x6363
    while start < end:
        mixed = (data[start] ^ crc) & 0xFF
        mixed = (mixed ^ (mixed << 4)) & 0xFF
        crc = (crc >> 8) ^ (mixed << 8) ^ (mixed << 3) ^ (mixed >> 4)
        start += 1
    return crc


def bcc_holds(frame: bytearray, start: int) -> bool:
    """Whether the four bytes from `start` are followed by their check byte."""
    return frame[start] ^ frame[start + 1] ^ frame[start + 2] ^ frame[start + 3] == frame[start + 4]


def first_level(uid: bytes) -> bytes:
    """Return the four bytes that a tag with this UID gives at cascade level 1."""
    return uid if len(uid) == 4 else bytes((CASCADE_TAG,)) + uid[:3]


def is_shifted(copy: bytes, original: bytes) -> bool:
    """Whether `copy` is `original` slipped by a bit or a byte, as a read at the edge of range can be."""
    if len(copy) == len(original):
        for step in (1, -1):
            for bits in (1, 8):
                if _is_halved(copy, original, bits, step) or _is_halved(original, copy, bits, step):
                    return True
    return False


@micropython.viper
def _is_halved(result: object, number: object, bits: int, step: int) -> bool:
    """Whether `result` is `number >> bits`, but for its top bits. `step` leads to the more significant byte.

    Byte by byte, because a UID is too long for a small integer, and big ones would litter the heap.
    """
    halved, whole, length = ptr8(result), ptr8(number), int(len(number))  # type: ignore[arg-type]
    for at in range(length):
        above = at + step
        if above >= 0 and above < length:
            if halved[at] != (whole[above] << 8 | whole[at]) >> bits & 0xFF:
                return False
        elif (halved[at] ^ whole[at] >> bits) & 0xFF >> bits:
            return False
    return True
