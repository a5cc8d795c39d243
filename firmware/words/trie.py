"""A compiled word list, checked once and then read a page at a time.

The file is a header, the tails that many words share, pages that each hold an alphabetical range of words,
and a directory of the pages. Only the tails, the directory and one page are ever in memory.
"""

import binascii
import struct

from micropython import const

from firmware.words.walk import (
    EDGE_FUEL,
    FOUND,
    MAX_LETTERS,
    MAX_PAGE_BYTES,
    POPULAR_POINTER,
    WIDE_POINTER,
    Walk,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

MAGIC = b"\x89SUTRIE\n"
VERSION = const(1)
# Magic, version, and the CRC-32 of all that follows.
PREAMBLE = "<8sHI"
_PREAMBLE_BYTES = const(14)
# File bytes, words, bytes of tails, pages, name.
SUMMARY = "<IIHH48s"
HEADER_BYTES = const(74)
# For each page: a prefix that none of its words sorts before, padded with spaces, and where the page ends.
DIRECTORY_ENTRY = "<20sI"
_KEY_BYTES = const(20)
_ENTRY_BYTES = const(24)

POPULAR_TABLE_BYTES = 2 * (WIDE_POINTER - POPULAR_POINTER)
MAX_TAILS_BYTES = 0x8000 - MAX_PAGE_BYTES
MAX_PAGES = const(400)
# Counted with nothing shared, so this bounds the walk of a page however its pointers are tangled.
MAX_PAGE_EDGES = const(20000)
PAGE_FUEL = MAX_PAGE_EDGES * EDGE_FUEL + 1

NOT_A_TRIE = "not a trie"
NEWER = "newer"
DAMAGED = "damaged"


class TrieError(Exception):
    """The data cannot be trusted. Its one argument is NOT_A_TRIE, NEWER or DAMAGED."""


class Trie:
    """Reads bytes in place, or an open file through one buffer."""

    def __init__(self, source: "bytes | BinaryIO") -> None:
        self._source = source
        header = self._read(0, HEADER_BYTES)
        if header[: len(MAGIC)] != MAGIC:
            raise TrieError(NOT_A_TRIE)
        if len(header) < HEADER_BYTES:
            raise TrieError(DAMAGED)
        _, version, checksum = struct.unpack_from(PREAMBLE, header)
        if version != VERSION:
            raise TrieError(NEWER if version > VERSION else DAMAGED)
        size, count, tails_bytes, pages, name = struct.unpack_from(SUMMARY, header, _PREAMBLE_BYTES)
        self.count: int = count
        self.pages: int = pages
        self._tails_bytes: int = tails_bytes
        directory_start = size - pages * _ENTRY_BYTES
        if not (
            0 < pages <= MAX_PAGES
            and POPULAR_TABLE_BYTES <= tails_bytes <= MAX_TAILS_BYTES
            and 0 < directory_start - HEADER_BYTES - tails_bytes <= pages * MAX_PAGE_BYTES
        ):
            raise TrieError(DAMAGED)
        self._directory = self._read(directory_start, pages * _ENTRY_BYTES)
        if len(self._directory) != pages * _ENTRY_BYTES:
            raise TrieError(DAMAGED)
        self._starts = [HEADER_BYTES + tails_bytes]
        for page in range(pages):
            self._starts.append(struct.unpack_from(DIRECTORY_ENTRY, self._directory, page * _ENTRY_BYTES)[1])
        sizes = [self._starts[page + 1] - self._starts[page] for page in range(pages)]
        if min(sizes) <= 0 or max(sizes) > MAX_PAGE_BYTES or self._starts[-1] != directory_start:
            raise TrieError(DAMAGED)

        # The walk may read two bytes past a page. In place, the directory provides them.
        self.buffer_bytes = tails_bytes + max(sizes) + 2
        self.data = source if isinstance(source, bytes) else bytearray(self.buffer_bytes)
        self._loaded_page = -1
        if self._size_and_checksum(size) != (size, checksum):
            raise TrieError(DAMAGED)
        if not isinstance(source, bytes):
            source.seek(HEADER_BYTES)
            source.readinto(memoryview(self.data)[:tails_bytes])
        try:
            self.name: str = name.rstrip(b"\0").decode()
        except UnicodeError:
            raise TrieError(DAMAGED)
        self._lookup = Walk()

    def _read(self, start: int, length: int) -> bytes:
        if isinstance(self._source, bytes):
            return self._source[start : start + length]
        self._source.seek(start)
        return self._source.read(length)

    def _size_and_checksum(self, expected_size: int) -> "tuple[int, int]":
        view = memoryview(self.data)
        if isinstance(self._source, bytes):
            return len(view), binascii.crc32(view[_PREAMBLE_BYTES:])
        size = _PREAMBLE_BYTES
        checksum = 0
        self._source.seek(size)
        while size <= expected_size:
            length = self._source.readinto(view)
            if not length:
                break
            size += length
            checksum = binascii.crc32(view[:length], checksum)
        return size, checksum

    def page_of(self, text: str) -> int:
        """Return the only page that could hold this word."""
        key = (text.encode() + b" " * _KEY_BYTES)[:_KEY_BYTES]
        directory = self._directory
        low = 0
        high = self.pages
        while high - low > 1:
            middle = (low + high) >> 1
            start = middle * _ENTRY_BYTES
            if directory[start : start + _KEY_BYTES] <= key:
                low = middle
            else:
                high = middle
        return low

    def first_letters(self, page: int) -> int:
        """Return the letters that this page's words could start with, as bits 1 to 26."""
        first = self._directory[page * _ENTRY_BYTES] & 31
        last = self._directory[(page + 1) * _ENTRY_BYTES] & 31 if page + 1 < self.pages else 26
        return (2 << last) - (1 << first)

    def holds(self, page: int) -> bool:
        """Return whether `data` holds this page now."""
        return page == self._loaded_page or self.data is self._source

    def load(self, page: int) -> None:
        """Make sure that `data` holds this page."""
        if page == self._loaded_page or isinstance(self._source, bytes):
            return
        self._loaded_page = -1
        start = self._starts[page]
        end = self._tails_bytes + self._starts[page + 1] - start
        self._source.seek(start)
        self._source.readinto(memoryview(self.data)[self._tails_bytes : end])
        self._loaded_page = page

    def start(self, walk: Walk, page: int) -> None:
        """Put a walk at the root of a page."""
        start = self._starts[page]
        end = self._starts[page + 1]
        tails_bytes = self._tails_bytes
        if isinstance(self._source, bytes):
            walk.enter(HEADER_BYTES, HEADER_BYTES + tails_bytes, start, end)
        else:
            walk.enter(0, tails_bytes, tails_bytes, tails_bytes + end - start)

    def contains(self, word: str) -> bool:
        """Return whether the list has this word, given in capitals."""
        if not 0 < len(word) <= MAX_LETTERS or "?" in word:
            return False
        walk = self._lookup
        walk.set_pattern(word, 0, len(word))
        walk.fuel = MAX_LETTERS * (26 + EDGE_FUEL)
        page = self.page_of(word)
        self.load(page)
        self.start(walk, page)
        return walk.advance(self.data) == FOUND
