"""Takes backups: those that the owner asks for, and those that come before a change."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import platformdirs

from host_tools import board_files
from host_tools.device import backup_file, inventory
from host_tools.device.backup_file import Backup
from host_tools.device.board import DATA, Board, digest_of, is_staged, is_within
from host_tools.device.saves import OWNERS_DICTIONARY, REMOVAL_NOTE
from host_tools.dictionary.report import printable
from host_tools.errors import UserError


class Kept(NamedTuple):
    backup: Backup
    path: Path | None  # None if there was nothing to keep


NOTHING = Kept(Backup({}, "", None), None)


def _is_passing(path: str) -> bool:
    """Return whether this is a half-written file, a note of an unfinished change, or the count of crashes."""
    is_note = path in (f"{DATA}/false-starts", REMOVAL_NOTE)
    return is_note or is_staged(path) or (is_within(path, DATA) and path.endswith(".new"))


def take(board: Board, shipped: Mapping[str, bytes] | None = None) -> Backup:
    """Read every file that an installation could not put back."""
    ours = inventory.unchanged(board, inventory.installed(board))
    shipped = shipped or {path: source.read_bytes() for path, source in board_files.word_files().items()}
    ours |= inventory.unchanged(board, inventory.marks_of(shipped))
    paths = [path for path in sorted(board.sizes) if path not in ours and not _is_passing(path)]
    files = board.read(paths, "Backing up")
    for path in paths:
        if path not in files:
            board.owner.tell(f"{printable(path)} cannot be read from the flash, and is not in the backup.")
    return Backup(files, datetime.now().astimezone().isoformat(timespec="seconds"), board.firmware_version())


def dated_name(suffix: str = "") -> str:
    return f"scrabble-up-backup-{datetime.now():%Y-%m-%d-%H%M%S}{suffix}.zip"


def _folder() -> Path:
    return platformdirs.user_data_path("scrabble-up") / "backups"


def of_removed_dictionary(board: Board) -> Path:
    """Return the backup that the board's REMOVAL_NOTE names. Another computer may have taken it."""
    note = board.read([REMOVAL_NOTE]).get(REMOVAL_NOTE, b"")
    return _folder() / Path(printable(note.decode(errors="replace"))).name


def removed_dictionary(board: Board) -> bytes | None:
    """Return the dictionary that an unfinished command removed, if this computer has its backup."""
    if REMOVAL_NOTE in board.sizes and OWNERS_DICTIONARY not in board.sizes:
        with suppress(OSError, UserError):
            return backup_file.load(of_removed_dictionary(board)).files.get(OWNERS_DICTIONARY)
    return None


def safeguard(board: Board, shipped: Mapping[str, bytes] | None = None) -> Kept:
    """Make sure that the computer holds a backup that undoes the coming change, and say where."""
    backup = take(board, shipped)
    if removed := removed_dictionary(board):
        backup = replace(backup, files={**backup.files, OWNERS_DICTIONARY: removed})
    if not backup.files:
        board.owner.tell("The board holds nothing to back up.")
        return NOTHING
    folder = _folder()
    folder.mkdir(parents=True, exist_ok=True)
    suffix = f"-{digest_of(inventory.encode(backup.files))[:8]}"
    for path in folder.glob(f"*{suffix}.zip"):
        with suppress(UserError):
            if backup_file.load(path).files == backup.files:
                break
    else:
        path = folder / dated_name(suffix)
        backup_file.save(backup, path)
    board.owner.tell(f"Backed up the board to {path}")
    return Kept(backup, path)
