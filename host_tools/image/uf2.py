"""Reads UF2 files, which a Pico accepts by drag and drop, and makes them from binaries."""

import struct
from pathlib import Path

from host_tools.errors import UserError

FLASH_ADDRESS = 0x1000_0000
FLASH_BYTES = 2048 * 1024
# An image ends before this offset, and the filesystem takes the rest.
FILESYSTEM_OFFSET = 640 * 1024

_BLOCK = struct.Struct("<8I476sI")
_PAGE_BYTES = 256
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_RP2040_FAMILY = 0xE48BFF56


def from_binary(binary: bytes) -> bytes:
    """Return a UF2 file that writes `binary` at the start of the flash."""
    offsets = range(0, len(binary), _PAGE_BYTES)
    return b"".join(
        _BLOCK.pack(
            *_MAGIC[:2],
            _HAS_FAMILY,
            FLASH_ADDRESS + offset,
            _PAGE_BYTES,
            number,
            len(offsets),
            _RP2040_FAMILY,
            binary[offset : offset + _PAGE_BYTES],
            _MAGIC[2],
        )
        for number, offset in enumerate(offsets)
    )


def read_binary(path: Path) -> bytes:
    """Return what a UF2 file writes, from the start of the flash, provided that it spares the filesystem."""
    content = path.read_bytes()
    if not content or len(content) % _BLOCK.size:
        raise UserError(f"{path} is not a UF2 file, or is cut short. Download it again.")
    binary = bytearray()
    for first, second, _, address, size, _, count, family, data, last in _BLOCK.iter_unpack(content):
        offset = address - FLASH_ADDRESS
        if (first, second, last) != _MAGIC:
            raise UserError(f"{path} is not a UF2 file. Download it again.")
        if family != _RP2040_FAMILY or not 0 <= offset <= FILESYSTEM_OFFSET - size:
            raise UserError(f"{path} is for another board. Use MicroPython's image for RPI_PICO.")
        if count * _BLOCK.size > len(content):
            raise UserError(f"{path} is cut short. Download it again.")
        binary.extend(b"\xff" * (offset + size - len(binary)))
        binary[offset : offset + size] = data[:size]
    return bytes(binary)
