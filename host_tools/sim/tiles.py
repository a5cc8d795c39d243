"""The tiles in the box, and the tag inside each."""

import hashlib

from host_tools.sim.chips.tag import Tag

_COUNTS = (
    "A9 B2 C2 D4 E12 F2 G3 H2 I9 J1 K1 L4 M2 N6 O8 P2 Q1 R6 S4 T6 U4 V2 W2 X1 Y2 Z1 ?2"  # the English hundred
    " @6"  # name tokens
    " *9"  # tags that the board has never been shown
)
COPIES = {entry[0]: int(entry[1:]) for entry in _COUNTS.split()}
TILE_NAMES = tuple(f"{symbol}{copy}" for symbol, count in COPIES.items() for copy in range(1, count + 1))

# NXP's first cascade level has 16 bits that vary, so one real set in 14 has a pair like this.
LEVEL_1_TWINS = ("E1", "S1")
_FOREIGN_UID_BYTES = {"*8": 4, "*9": 10}


def symbol_of(tile: str) -> str | None:
    """Return what a tile is enrolled as, or None for a foreign tag."""
    return {"@": tile[1:], "*": None}.get(tile[0], tile[0])


def make_tag(tile: str, uid_bytes: int | None = None, clone: bool = False) -> Tag:
    """Return a tile's tag. Its UID is the same in every run."""
    length = uid_bytes or _FOREIGN_UID_BYTES.get(tile, 7)
    level_1_of = LEVEL_1_TWINS[0] if tile in LEVEL_1_TWINS else tile
    start = b"\x04" + hashlib.sha256(level_1_of.encode()).digest()[:2]
    # The top bit is kept clear, as 0x88 at the start of a level would be the cascade tag.
    rest = bytes(byte & 0x7F for byte in hashlib.sha256(tile.encode()).digest()[2:9])
    uid = start + rest[:3] + b"\x80" if length == 7 else (start + rest)[:length]
    return Tag(uid, clone)
