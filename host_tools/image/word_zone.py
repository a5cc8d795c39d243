"""The part of the flash where a frozen image keeps its word files. `_word_zone.py` reads it on the board."""

import json
from collections.abc import Mapping

from host_tools.errors import UserError
from host_tools.image.uf2 import FILESYSTEM_OFFSET, PAGE_BYTES, SECTOR_BYTES

# Of the filesystem, after its two superblocks. To widen this would overwrite files on boards in use.
BLOCKS = range(2, 114)
OFFSET = FILESYSTEM_OFFSET + BLOCKS.start * SECTOR_BYTES
# A page that lists the files, and one that the board marks on its first boot.
HEADER_BYTES = 2 * PAGE_BYTES
_MAGIC = b"SUWORDS1"


def pack(files: Mapping[str, bytes]) -> bytes:
    places, end = {}, HEADER_BYTES
    for name, content in files.items():
        places[name] = (end, len(content))
        end += len(content)
    listing = _MAGIC + json.dumps(places).encode()
    if end > len(BLOCKS) * SECTOR_BYTES or len(listing) > PAGE_BYTES:
        raise UserError(
            f"the word files take {end:,} bytes, and an image holds {len(BLOCKS) * SECTOR_BYTES:,}."
        )
    return listing.ljust(PAGE_BYTES).ljust(HEADER_BYTES, b"\xff") + b"".join(files.values())
