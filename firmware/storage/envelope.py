"""The wrapper of every saved file: a header line, then JSON.

SCRABBLE-UP <kind> <format version> <CRC-32 of the JSON, in hex>
"""

import binascii
import json

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_MAGIC = b"SCRABBLE-UP"

DAMAGED = "damaged"
UNKNOWN = "unknown"
NEWER = "newer"


class UnreadableError(Exception):
    """The file cannot be trusted. Its one argument is DAMAGED, UNKNOWN or NEWER."""


def _checksum(body: bytes) -> bytes:
    return ("%08x" % binascii.crc32(body)).encode()


def seal(kind: str, version: int, value: object) -> bytes:
    """Return the bytes of a file that holds `value`."""
    body = json.dumps(value, separators=(",", ":")).encode()
    return b" ".join((_MAGIC, kind.encode(), str(version).encode(), _checksum(body))) + b"\n" + body


def unseal(kind: str, version: int, data: bytes) -> "Any":
    """Return the value in a file of this kind, or raise UnreadableError."""
    end = data.find(b"\n")
    fields = data[:end].split(b" ")
    if end < 0 or len(fields) < 3 or not fields[2].isdigit() or len(fields[2]) > 6:
        raise UnreadableError(DAMAGED)
    if fields[0] != _MAGIC or fields[1] != kind.encode():
        raise UnreadableError(UNKNOWN)
    written_as = int(fields[2].decode())
    if written_as != version:
        raise UnreadableError(NEWER if written_as > version else UNKNOWN)
    body = data[end + 1 :]
    if fields[3:] != [_checksum(body)]:
        raise UnreadableError(DAMAGED)
    try:
        return json.loads(body)
    except ValueError:
        raise UnreadableError(DAMAGED)
