"""CRC_A of ISO/IEC 14443-3."""

import functools

CRC_A_PRESET = 0x6363


@functools.lru_cache(maxsize=4096)
def crc16(data: bytes, preset: int = CRC_A_PRESET) -> int:
    """Return the CRC with the polynomial x^16 + x^12 + x^5 + 1, least significant bit first."""
    crc = preset
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0x8408 if crc & 1 else crc >> 1
    return crc


def with_crc(data: bytes) -> bytes:
    return data + crc16(data).to_bytes(2, "little")
