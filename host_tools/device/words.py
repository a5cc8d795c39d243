"""The board's word files: which dictionary is in force, and putting the shipped ones there."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from host_tools import board_files
from host_tools.device import backups, changes, room
from host_tools.device.board import BLOCK_BYTES, Board
from host_tools.device.saves import DEFAULT_DICTIONARY, OWNERS_DICTIONARY, SUGGESTIONS, old_records
from host_tools.dictionary.build import fitting_length
from host_tools.dictionary.compiled import open_trie
from host_tools.dictionary.report import counted, printable
from host_tools.errors import UserError


class InForce(NamedTuple):
    name: str | None
    words: int
    distrusted: list[str]

    def __str__(self) -> str:
        return "none" if self.name is None else f"{printable(self.name)}, {counted(self.words, 'word')}"


def in_force(board: Board) -> InForce:
    """Ask the firmware which dictionary it would use or, if there is none, choose as it would."""
    if board.firmware_version() and (answer := board.call("lexicon")):
        return InForce(*answer)
    distrusted: list[str] = []
    for path in (OWNERS_DICTIONARY, DEFAULT_DICTIONARY):
        if path in board.sizes:
            try:
                trie = open_trie(board.read([path]).get(path, b""), path)
                return InForce(trie.name, trie.count, distrusted)
            except UserError:
                distrusted.append(path)
    return InForce(None, 0, distrusted)


def is_in_image(distrusted: str) -> bool:
    return distrusted.startswith("frozen:")


def shipped() -> dict[str, bytes]:
    return {path: source.read_bytes() for path, source in board_files.word_files().items()}


def length_that_fits(
    board: Board, writes: Mapping[str, bytes], offered: Sequence[room.Spare], trie: bytes
) -> int | None:
    """Return a --max-length for `trie`, one of the `writes`, with which they fit. It tries to spare games."""
    everything = room.paths_of(offered)
    for without in (everything - set(old_records(board.sizes)), everything):
        excess = changes.needed_bytes(board, writes, without) - changes.room_bytes(board, without)
        if length := fitting_length(trie, len(trie) - excess - BLOCK_BYTES):
            return length
    return None


def option_to_fit(board: Board, own: bytes | None = None) -> str | None:
    """Return what `dict flash` needs for this dictionary, or the default, to fit. None if nothing will do."""
    path, trie = (OWNERS_DICTIONARY, own) if own else (DEFAULT_DICTIONARY, shipped()[DEFAULT_DICTIONARY])
    writes = {} if board.has_frozen_words and not own else board.lacking({path: trie})
    offered = room.spares(board, [OWNERS_DICTIONARY]) + room.games(board)
    if room.choose(board, writes, offered) is not None:
        return ""
    length = length_that_fits(board, writes, offered, trie)
    return f" --max-length {length}" if length else None


def supply(board: Board, files: Mapping[str, bytes], may_remove_games: bool = True) -> None:
    """Send those of these shipped word files that there is room for, and say what the others cost."""
    has_own = OWNERS_DICTIONARY in board.sizes
    for path in [] if board.has_frozen_words else sorted(files, reverse=has_own):
        if path == SUGGESTIONS and not board.sizes.keys() & {DEFAULT_DICTIONARY, OWNERS_DICTIONARY}:
            continue  # it is of no use yet
        writes, is_idle = {path: files[path]}, has_own and path == DEFAULT_DICTIONARY
        offered = [*room.idle(board), room.Spare(f"the old {path[1:]}", [path])]
        if path == DEFAULT_DICTIONARY and not has_own:
            offered.append(room.Spare("the list of familiar words", [SUGGESTIONS]))
        offered += room.games(board) if may_remove_games and not is_idle else []
        going = room.choose(board, writes, offered)
        if going is not None:
            backup = backups.safeguard(board).path if room.needs_backup(going) else None
            room.change(board, f"Sending {path[1:]}", writes, [], going, backup)
        elif path == SUGGESTIONS:
            board.owner.tell(
                f"There is no room for {path[1:]}. Without it the board judges words, but may not suggest or "
                "play them."
            )
        elif not is_idle:
            length = length_that_fits(board, writes, offered, files[path])
            remedy = f"run `scrabble-up dict flash --default --max-length {length}`"
            board.owner.tell(
                f"There is no room for {path[1:]}. The board has no dictionary until you "
                f"{remedy if length else 'make room with mpremote'}."
            )
