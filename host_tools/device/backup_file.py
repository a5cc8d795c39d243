"""A backup: a zip file of the board's files under board/, and backup.json, which lists their SHA-256s."""

import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from host_tools.device.board import DATA, digest_of, is_within
from host_tools.errors import UserError
from host_tools.whole_file import write_whole

VERSION = 1
_KIND = "scrabble-up backup"
_INDEX = "backup.json"
_FOLDER = "board"
# The largest flash that an RP2040 can address, and more files than a littlefs of a Pico's size can hold.
_LARGEST_BYTES = 16 << 20
_MOST_FILES = 20_000
_LONGEST_NAME_BYTES = 255
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, OverflowError)


@dataclass(frozen=True)
class Backup:
    files: Mapping[str, bytes]  # by their path on the board
    taken: str
    firmware: str | None

    @property
    def data(self) -> dict[str, bytes]:
        """Return the game's own files, without anybody's programs."""
        return {path: content for path, content in self.files.items() if is_within(path, DATA)}


def encode(backup: Backup) -> bytes:
    index = {"kind": _KIND, "version": VERSION, "taken": backup.taken, "firmware": backup.firmware}
    digests = {path: digest_of(content) for path, content in sorted(backup.files.items())}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_INDEX, json.dumps(index | {"files": digests}, indent=1))
        for path in digests:
            archive.writestr(_FOLDER + path, backup.files[path])
    return packed.getvalue()


def decode(data: bytes, label: str) -> Backup:
    """Return the backup, every byte of it checked, or raise UserError."""
    not_one = UserError(f"{label} is not a backup. `scrabble-up backup` makes one.")
    if not data:
        raise UserError(f"{label} is empty, so it is not a backup.")
    if not data.startswith(b"PK") or len(data) > _LARGEST_BYTES:
        raise not_one
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # A backup that was unzipped and zipped again may lie in a folder.
            names = [name for name in archive.namelist() if PurePosixPath(name).name == _INDEX]
            if not names:
                raise not_one
            return _unpack(archive, min(names, key=len).removesuffix(_INDEX), label, not_one)
    except (*_ZIP_ERRORS, ValueError, LookupError, TypeError, AttributeError):
        raise UserError(f"{label} is a truncated or damaged backup, and was not used.") from None


def _unpack(archive: zipfile.ZipFile, root: str, label: str, not_one: UserError) -> Backup:
    entries = archive.infolist()
    if len(entries) > _MOST_FILES or sum(entry.file_size for entry in entries) > _LARGEST_BYTES:
        raise UserError(f"{label} holds more than any board can, so it is not a backup.")

    def unpacked(name: str) -> bytes:
        with archive.open(root + name) as file:
            return file.read(_LARGEST_BYTES)

    index = json.loads(unpacked(_INDEX))
    if index["kind"] != _KIND:
        raise not_one
    if index["version"] > VERSION:
        raise UserError(f"{label} was made by a newer scrabble-up. Upgrade to read it.")
    files = {path: unpacked(_FOLDER + path) for path in index["files"]}
    if index["version"] != VERSION or index["files"] != {path: digest_of(files[path]) for path in files}:
        raise ValueError
    for path in files:
        root_name, *names = path.split("/")
        if root_name or not all(map(_is_name, names)) or files.keys() & map(str, PurePosixPath(path).parents):
            raise ValueError
    return Backup(files, str(index["taken"]), index["firmware"] and str(index["firmware"]))


def _is_name(name: str) -> bool:
    return name not in ("", ".", "..") and "\0" not in name and len(name.encode()) <= _LONGEST_NAME_BYTES


def load(path: Path) -> Backup:
    with path.open("rb") as file:
        return decode(file.read(_LARGEST_BYTES + 1), str(path))


def save(backup: Backup, path: Path) -> Path | None:
    """Write the file whole. If that displaces another, return the name under which that one is kept."""
    return write_whole(path, encode(backup), keep_old=True)
