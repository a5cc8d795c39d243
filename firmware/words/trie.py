"""A compiled word list, checked once and then read a page at a time.

The file is a header, the tails that many words share, pages that each hold an alphabetical range of words,
and a directory of the pages. Only the directory stays in memory.
"""

import binascii
import struct

from micropython import const

from firmware.words.walk import FOUND, MAX_LETTERS, MAX_PAGE_BYTES, Walk

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import BinaryIO

MAGIC = b"\x89SUTRIE\n"
VERSION = const(1)
# Magic, version, the CRC-32 of all that follows; file bytes, words, bytes of tails, pages, key bytes, name.
HEADER = "<8sHIIIHHB48s"
_CHECKED_FROM = const(14)
_HEADER_BYTES = const(75)
# After its key, a page's entry in the directory says where the page ends.
_OFFSET_BYTES = const(3)

_POPULAR_TABLE_BYTES = const(128)
_MAX_TAILS_BYTES = const(0x6000)
MAX_PAGES = const(600)

NOT_A_TRIE = "not a trie"
NEWER = "newer"
DAMAGED = "damaged"


class TrieError(Exception):
    """The data cannot be trusted. Its one argument is NOT_A_TRIE, NEWER or DAMAGED."""


class Workspace:
    """The memory that tries take turns with: a buffer for the tails and one page, and a walk for lookups."""

    def __init__(self) -> None:
        self.buffer = bytearray()
        self.trie: Trie | None = None
        self.page = -1
        self.page_end = 0
        self.walk = Walk()


class Trie:
    """Reads bytes in place, or an open file through a workspace."""

    def __init__(self, source: "bytes | BinaryIO", workspace: "Workspace | None" = None) -> None:
        self._source = source
        self._workspace = workspace = workspace or Workspace()
        header = self._read(0, _HEADER_BYTES)
        if header[: len(MAGIC)] != MAGIC:
            raise TrieError(NOT_A_TRIE)
        if len(header) < _HEADER_BYTES:
            raise TrieError(DAMAGED)
        _, version, checksum, size, count, tails_bytes, pages, key_bytes, name = struct.unpack(HEADER, header)
        if version != VERSION:
            raise TrieError(NEWER if version > VERSION else DAMAGED)
        self.count: int = count
        self.pages: int = pages
        self._tails_bytes: int = tails_bytes
        self._entry_bytes: int = key_bytes + _OFFSET_BYTES
        directory_start = size - pages * self._entry_bytes
        if not (
            0 < pages <= MAX_PAGES
            and 0 < key_bytes <= MAX_LETTERS
            and _POPULAR_TABLE_BYTES <= tails_bytes <= _MAX_TAILS_BYTES
            and 0 < directory_start - _HEADER_BYTES - tails_bytes <= pages * MAX_PAGE_BYTES
        ):
            raise TrieError(DAMAGED)
        if self._size_and_checksum(size) != (size, checksum):
            raise TrieError(DAMAGED)
        self._directory = self._read(directory_start, size - directory_start)
        sizes = [self._start(page + 1) - self._start(page) for page in range(pages)]
        if min(sizes) <= 0 or max(sizes) > MAX_PAGE_BYTES or self._start(pages) != directory_start:
            raise TrieError(DAMAGED)
        try:
            self.name: str = name.rstrip(b"\0").decode()
        except UnicodeError:
            raise TrieError(DAMAGED)
        # The walk may read two bytes past a page. In place, the directory provides them.
        self.buffer_bytes = tails_bytes + max(sizes) + 2
        if not isinstance(source, bytes) and len(workspace.buffer) < self.buffer_bytes:
            workspace.buffer = bytearray(self.buffer_bytes)
            workspace.trie = None

    def _read(self, start: int, length: int) -> bytes:
        if isinstance(self._source, bytes):
            return self._source[start : start + length]
        self._source.seek(start)
        return self._source.read(length)

    def _size_and_checksum(self, expected_size: int) -> "tuple[int, int]":
        if isinstance(self._source, bytes):
            return len(self._source), binascii.crc32(memoryview(self._source)[_CHECKED_FROM:])
        view = memoryview(bytearray(4096))
        size = _CHECKED_FROM
        checksum = 0
        self._source.seek(size)
        while size <= expected_size:
            length = self._source.readinto(view)
            if not length:
                break
            size += length
            checksum = binascii.crc32(view[:length], checksum)
        return size, checksum

    def _start(self, page: int) -> int:
        if not page:
            return _HEADER_BYTES + self._tails_bytes
        directory = self._directory
        page *= self._entry_bytes
        return directory[page - 3] | directory[page - 2] << 8 | directory[page - 1] << 16

    def page_of(self, word: bytes) -> int:
        """Return the only page that could hold this word."""
        low = 0
        high = self.pages
        while high - low > 1:
            middle = (low + high) >> 1
            if self._is_before(word, middle * self._entry_bytes):
                high = middle
            else:
                low = middle
        return low

    def next_page(self, page: int, run: bytes) -> int:
        """Return the first page after this that could hold a word with `run` after its first letter."""
        page += 1
        key = self._directory[page * self._entry_bytes : (page + 1) * self._entry_bytes - _OFFSET_BYTES]
        if not key:
            return page
        first = (key[0] & 127) + (key[1 : 1 + len(run)] > run)
        return max(page, self.page_of(bytes((first,)) + run))

    def _is_before(self, word: bytes, key: int) -> bool:
        # Byte by byte, since a slice of the directory would be an allocation.
        place = 0
        while place < self._entry_bytes - _OFFSET_BYTES:
            ahead = self._directory[key + place] - (word[place] if place < len(word) else 0)
            if ahead:
                return ahead > 0
            place += 1
        return False

    def first_letters(self, page: int) -> int:
        """Return the letters that this page's words could start with, as bits 1 to 26."""
        last = self._directory[(page + 1) * self._entry_bytes] & 31 if page + 1 < self.pages else 26
        return (2 << last) - (1 << (self._directory[page * self._entry_bytes] & 31))

    def reads_needed(self, page: int) -> int:
        """Return how many of this page and the tails `load` would have to read."""
        if isinstance(self._source, bytes):
            return 0
        return 2 if self._workspace.trie is not self else int(self._workspace.page != page)

    def load(self, page: int) -> "bytes | bytearray":
        """Return data that holds this page and the tails, until the workspace is next used."""
        if isinstance(self._source, bytes):
            return self._source
        workspace = self._workspace
        if workspace.trie is not self:
            workspace.trie = None
            self._fill(0, self._tails_bytes, _HEADER_BYTES)
        elif workspace.page == page:
            return workspace.buffer
        workspace.trie = None
        start = self._start(page)
        workspace.page_end = self._tails_bytes + self._start(page + 1) - start
        self._fill(self._tails_bytes, workspace.page_end, start)
        workspace.trie = self
        workspace.page = page
        return workspace.buffer

    def _fill(self, start: int, end: int, file_offset: int) -> None:
        self._source.seek(file_offset)  # type: ignore[union-attr]
        self._source.readinto(memoryview(self._workspace.buffer)[start:end])  # type: ignore[union-attr]

    def enter(self, walk: Walk, page: int) -> "bytes | bytearray":
        """Load a page as `load` does, and put a walk at its root."""
        data = self.load(page)
        tails_bytes = self._tails_bytes
        if data is self._source:
            walk.enter(_HEADER_BYTES, _HEADER_BYTES + tails_bytes, self._start(page), self._start(page + 1))
        else:
            walk.enter(0, tails_bytes, tails_bytes, self._workspace.page_end)
        return data

    def contains(self, word: str) -> bool:
        """Return whether the list has this word, given in capitals."""
        if not 0 < len(word) <= MAX_LETTERS or "?" in word:
            return False
        letters = word.encode()
        walk = self._workspace.walk
        walk.set_pattern(letters, 0, len(word))
        # Enough to pass every other letter at each depth.
        return walk.advance(self.enter(walk, self.page_of(letters)), MAX_LETTERS * 32) == FOUND
