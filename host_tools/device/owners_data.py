"""The commands that change /data: a new dictionary, the default one, and a restore."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from host_tools import deployment
from host_tools.device import backups, changes, installation, room, words
from host_tools.device.backup_file import Backup
from host_tools.device.board import DATA, Board, is_within
from host_tools.device.saves import DEFAULT_DICTIONARY, OWNERS_DICTIONARY, REMOVAL_NOTE, old_records
from host_tools.dictionary.compiled import open_trie
from host_tools.errors import UserError


class NoRoomError(UserError):
    """A dictionary does not fit. `length` is a --max-length with which it would, if there is one."""

    def __init__(self, shortage: str, length: int | None) -> None:
        super().__init__(f"the dictionary does not fit: {shortage}. Nothing was changed.")
        self.length = length


def flash_dictionary(board: Board, trie: bytes) -> backups.Kept | None:
    """Return None if the board already had it, or else the backup of what it had."""
    _check_firmware_reads(board, trie)
    writes = board.lacking({OWNERS_DICTIONARY: trie})
    kept = _replace_dictionary(board, writes, [])
    return kept if writes else None


def use_default_dictionary(board: Board) -> backups.Kept:
    default = {} if board.has_frozen_words else {DEFAULT_DICTIONARY: words.shipped()[DEFAULT_DICTIONARY]}
    return _replace_dictionary(board, board.lacking(default), [OWNERS_DICTIONARY])


def _replace_dictionary(board: Board, writes: Mapping[str, bytes], removals: Collection[str]) -> backups.Kept:
    removals = board.sizes.keys() & {*removals, REMOVAL_NOTE}
    # A blank Pico must still be able to take the firmware.
    planned = (_missing_firmware(board) if writes else {}) | dict(writes)
    offered = room.spares(board, {*writes, *removals}) + room.games(board)
    going = room.choose(board, planned, offered)
    if going is None:
        [trie] = writes.values()
        shortage = changes.shortage(board, planned, room.paths_of(offered))
        raise NoRoomError(shortage, words.length_that_fits(board, planned, offered, trie))
    displaces = board.sizes.keys() & {*writes, *removals} - {REMOVAL_NOTE}
    kept = backups.safeguard(board) if displaces or room.needs_backup(going) else backups.NOTHING
    room.change(board, "Sending the dictionary", writes, removals, going, kept.path)
    _put_words_back(board)
    return kept


def _missing_firmware(board: Board) -> dict[str, bytes]:
    if board.firmware_version():
        return {}
    with suppress(UserError):  # a MicroPython that cannot load it is for `install` to report
        return board.lacking(installation.code_for(board.interpreter))
    return {}


def dictionary_to_add_to(board: Board) -> bytes:
    """Return the owner's dictionary, even one that an unfinished command removed, or else the default."""
    if OWNERS_DICTIONARY in board.sizes:
        if data := board.read([OWNERS_DICTIONARY], "Reading the dictionary").get(OWNERS_DICTIONARY):
            return data
        raise UserError(
            "the board's dictionary cannot be read, so nothing can be added. Flash its lists again."
        )
    if REMOVAL_NOTE not in board.sizes:
        return words.shipped()[DEFAULT_DICTIONARY]
    if removed := backups.removed_dictionary(board):
        return removed
    path = backups.of_removed_dictionary(board)
    raise UserError(
        f"a command that was cut short removed the board's dictionary, and its backup is not at {path}. "
        "Flash that backup or its lists, or --default, before you add to it."
    )


def _check_firmware_reads(board: Board, trie: bytes) -> None:
    """An older firmware would pass over a dictionary with a tile set, and go on in English."""
    version = open_trie(trie, "the dictionary").version
    if version > 1 and board.firmware_version() and (board.call("trie_version") or version) < version:
        raise UserError(
            f"the board's firmware is too old for tile sets. {installation.how_to_upgrade(board)}"
        )


class Restored(NamedTuple):
    data: Mapping[str, bytes]  # as much of the backup's as there was room for
    before: backups.Kept
    got_firmware: bool


def restore(board: Board, backup: Backup) -> Restored:
    """Make /data as it is in the backup, as far as room allows. A blank Pico gets the firmware with it."""
    is_blank = board.firmware_version() is None
    code, stale = installation.code_change(board) if is_blank else ({}, set[str]())
    held = {path for path in board.sizes if is_within(path, DATA)}
    for data, staying in _ever_less(backup.data):
        writes, removals = code | board.lacking(data), stale | held - data.keys() - staying
        changed = {*writes, *removals}
        offered = room.spares(board, changed)
        if (going := room.choose(board, writes, offered)) is not None:
            break
    else:
        raise UserError(
            f"the backup does not fit: {changes.shortage(board, writes, room.paths_of(offered))}. Nothing "
            "was changed. Remove other programs' files with mpremote."
        )
    needs_backup = is_blank or (changed and held) or room.needs_backup(going)
    shipped = deployment.shipped_files() if is_blank else None
    before = backups.safeguard(board, shipped) if needs_backup else backups.NOTHING
    if is_blank:
        board.owner.tell("The board has no firmware, so that is installed too.")
    room.change(board, "Sending the backup", writes, removals, going, before.path)
    _put_words_back(board, may_remove_games=False)
    return Restored(data, before, is_blank)


def _ever_less(data: Mapping[str, bytes]) -> Iterator[tuple[dict[str, bytes], set[str]]]:
    """Yield what to restore, the most first, and which of the board's own files is to stay."""
    games = old_records(data)

    def without(paths: Collection[str]) -> dict[str, bytes]:
        return {path: content for path, content in data.items() if path not in paths}

    yield from ((without(games[:count]), set()) for count in range(len(games) + 1))
    if OWNERS_DICTIONARY in data:
        yield without([OWNERS_DICTIONARY]), {OWNERS_DICTIONARY}
        yield from ((without([OWNERS_DICTIONARY, *games[:count]]), set()) for count in range(len(games) + 1))


def _put_words_back(board: Board, may_remove_games: bool = True) -> None:
    missing = {path: data for path, data in words.shipped().items() if path not in board.sizes}
    if not missing or board.has_frozen_words or not (version := board.firmware_version()):
        return
    if version == installation.VERSION:
        words.supply(board, missing, may_remove_games)
    else:  # that firmware may not read this release's files
        board.owner.tell(f"The board lacks {' and '.join(missing)}. {installation.how_to_upgrade(board)}")
