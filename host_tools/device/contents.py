"""Says what a backup holds, and what a restore has cost."""

import os
import shlex
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path

from host_tools import board_files
from host_tools.device import inventory, room, words
from host_tools.device.backup_file import Backup
from host_tools.device.board import Board
from host_tools.device.games import read_records
from host_tools.device.owners_data import Restored
from host_tools.device.saves import OWNERS_DICTIONARY, Saves, storage
from host_tools.dictionary.compiled import open_trie
from host_tools.dictionary.report import counted, printable
from host_tools.errors import UserError


def typed_path(path: Path) -> str:
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))


def summary(files: Mapping[str, bytes]) -> str:
    dictionary = "your dictionary" if OWNERS_DICTIONARY in files else "no dictionary of your own"
    return f"{counted(len(files), 'file')} ({counted(Saves(files).tile_count(), 'tile')}, {dictionary})"


def altered(backup: Backup) -> list[str]:
    """Return the game's own files that are in the backup, which they are only if they were not as shipped."""
    is_ours = inventory.is_installed_name if backup.firmware else board_files.word_files().__contains__
    return sorted(filter(is_ours, backup.files))


def damaged(backup: Backup) -> list[str]:
    """Return those of the owner's files that were already damaged when the backup was taken."""
    saves = Saves(backup.data)
    saves.check_all()
    paths = [path for path, why in saves.unreadable.items() if why == storage("envelope").DAMAGED]
    if OWNERS_DICTIONARY in backup.files and not dictionary_name(backup.files):
        paths.append(OWNERS_DICTIONARY)
    return paths


def dictionary_name(files: Mapping[str, bytes]) -> str | None:
    """Return None unless there is an owner's dictionary that can be used."""
    try:
        return printable(open_trie(files[OWNERS_DICTIONARY], "").name) or "unnamed"
    except (KeyError, UserError):
        return None


def _lost(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> list[str]:
    """Name what an owner would miss, of all that the first files have and the second lack."""
    old, new = Saves(before), Saves(after)
    kept_games = read_records(new)
    counts = {
        "tile": len(old.tags() - new.tags()),
        "finished game": sum(record not in kept_games for record in read_records(old)),
        "house word": len(_house_words(old) - _house_words(new)),
    }
    found = [counted(count, noun) for noun, count in counts.items() if count]
    if before.get(OWNERS_DICTIONARY) != after.get(OWNERS_DICTIONARY) and (name := dictionary_name(before)):
        found.append(f"the dictionary {name}")
    replaceable = {"game": "its game in progress", "settings": "its own settings"}
    if old.load("game", lambda saved: saved.get("filed")):  # it is among the finished games
        del replaceable["game"]
    for kind, what in replaceable.items():
        path = storage("store").path_of(kind)
        if path in before and before[path] != after.get(path):
            found.append(what)
    return found


def _house_words(saves: Saves) -> set[str]:
    return set(saves.load("house", storage("checks").checked_house_words) or ())


def account_of_restore(board: Board, file: Path, loaded: Backup, restored: Restored) -> Iterator[str]:
    yield f"Restored {summary(restored.data)}, as of {printable(loaded.taken)}."
    yield from _left_out(board, file, loaded, restored)
    yield from _losses(board, restored)
    yield from _remarks(loaded)


def _left_out(board: Board, file: Path, loaded: Backup, restored: Restored) -> Iterator[str]:
    paths = loaded.data.keys() - restored.data.keys()
    if games := len(paths - {OWNERS_DICTIONARY}):
        yield (
            f"Not restored, for lack of room: the oldest {counted(games, 'game')}. "
            f"`scrabble-up archive add {typed_path(file)}` files them."
        )
    if OWNERS_DICTIONARY in paths:
        trie, offered = loaded.data[OWNERS_DICTIONARY], room.spares(board, [OWNERS_DICTIONARY])
        is_whole = dictionary_name(loaded.data)
        length = is_whole and words.length_that_fits(board, {OWNERS_DICTIONARY: trie}, offered, trie)
        shorter = (
            f" `scrabble-up dict flash {typed_path(file)} --max-length {length}` sends a part that fits."
        )
        yield (
            "Not restored, for lack of room: the backup's dictionary. "
            f"The dictionary in force: {words.in_force(board)}.{shorter if length else ''}"
        )


def _losses(board: Board, restored: Restored) -> Iterator[str]:
    before, path = restored.before.backup.data, restored.before.path
    after = {name: data for name, data in before.items() if name in board.sizes} | dict(restored.data)
    if path and (missed := _lost(before, after)):
        yield (
            f"Warning: by this restore the board has lost {', '.join(missed)}. "
            f"`scrabble-up restore {typed_path(path)}` goes back."
        )


def _remarks(loaded: Backup) -> Iterator[str]:
    if paths := damaged(loaded):
        yield f"Already damaged when it was backed up: {inventory.listed(paths)}. Try an earlier backup."
    if ours := altered(loaded):
        yield (
            f"Not restored: a damaged or edited copy of the game's own {inventory.listed(ours)}. "
            "`scrabble-up install` puts a good one on a board that needs it."
        )
    if others := len(loaded.files) - len(loaded.data) - len(ours):
        yield f"The backup also holds {counted(others, 'file')} of other programs. Unzip it for those."
