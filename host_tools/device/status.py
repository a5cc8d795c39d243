"""What a board holds."""

from collections.abc import Iterator
from typing import Any

from host_tools import board_files
from host_tools.device import backups, installation, inventory, words
from host_tools.device.board import BLOCK_BYTES, DATA, Board, is_within
from host_tools.device.saves import OWNERS_DICTIONARY, REMOVAL_NOTE, Saves
from host_tools.dictionary.report import printable

_CRASH_LOG = f"{DATA}/crash.log"


def read_status(board: Board) -> dict[str, Any]:
    files = board.read([f"{DATA}/tiles.sav", _CRASH_LOG])
    saves, firmware, dictionary = Saves(files), board.firmware_version(), words.in_force(board)
    tiles = saves.tile_count()
    damaged = sorted([*dictionary.distrusted, *saves.unreadable])
    kept_aside = sorted(path for path in board.sizes if is_within(path, DATA) and path.endswith(".kept"))
    return {
        "port": board.link.port.name,
        "machine": board.interpreter.machine,
        "micropython": board.interpreter.release,
        "firmware": firmware,
        "frozen": board.is_frozen,
        "host_tools": installation.VERSION,
        "free_bytes": board.free_blocks * BLOCK_BYTES,
        "total_bytes": board.total_blocks * BLOCK_BYTES,
        "tiles": tiles,
        "dictionary": {"name": dictionary.name, "words": dictionary.words},
        "damaged": damaged,
        "kept_aside": kept_aside,
        "crash_log": files.get(_CRASH_LOG, b"").decode(errors="replace"),
        "advice": list(_advice(board, damaged, kept_aside, bool(firmware) and dictionary.name is None)),
    }


def _advice(board: Board, damaged: list[str], kept_aside: list[str], lacks_words: bool) -> Iterator[str]:
    marks = inventory.installed(board)
    used = marks.keys() & (board_files.word_files() if board.is_frozen else marks) & board.sizes.keys()
    altered = used - inventory.unchanged(board, {path: marks[path] for path in used})
    altered -= inventory.unchanged(board, inventory.marks_of(words.shipped()))
    if shipped := sorted(altered | {path for path in damaged if not is_within(path, DATA)}):
        yield inventory.remedy(shipped)
    if OWNERS_DICTIONARY in damaged:
        yield (
            "Your dictionary is not in use. Give `scrabble-up dict flash` its list or a backup"
            f"{_or_default(board)}."
        )
    elif REMOVAL_NOTE in board.sizes and OWNERS_DICTIONARY not in board.sizes:
        yield (
            "A command that was cut short removed your dictionary. Repeat that command, or give "
            f"`scrabble-up dict flash` its backup, {backups.of_removed_dictionary(board)}"
        )
    elif lacks_words and not shipped:
        yield f"To give the board a dictionary, give `scrabble-up dict flash` a list{_or_default(board)}."
    if any(path.endswith(".sav") for path in damaged) or kept_aside:
        yield "`scrabble-up restore` brings back a damaged or set-aside save, if a backup has it whole."
    if board.interpreter.is_pico_w:
        yield installation.PICO_W_ADVICE


def _or_default(board: Board) -> str:
    option = words.option_to_fit(board)
    return "" if option is None else f", or run `scrabble-up dict flash --default{option}`"


def describe(status: dict[str, Any]) -> str:
    firmware, dictionary = status["firmware"], status["dictionary"]
    if firmware is None:
        firmware = "not installed; run `scrabble-up install`"
    elif status["frozen"]:
        firmware += ", frozen into the image"
    elif firmware != status["host_tools"]:
        firmware += f"; `scrabble-up install` would put {status['host_tools']} there"
    rows = {
        "Board": f"{status['machine']}, on {status['port']}",
        "MicroPython": status["micropython"],
        "Firmware": firmware,
        "Free space": f"{status['free_bytes'] // 1024:,} of {status['total_bytes'] // 1024:,} KiB",
        "Tiles": f"{status['tiles']} enrolled",
        "Dictionary": str(words.InForce(dictionary["name"], dictionary["words"], [])),
        "Damaged": ", ".join(status["damaged"]),
        "Kept aside": ", ".join(status["kept_aside"]),
        "Crashes": "the latest last" if status["crash_log"] else "none",
    }
    lines = [f"{label + ':':<13}{text}" for label, text in rows.items() if text]
    lines += [f"  {line}" for line in status["crash_log"].splitlines()]
    return "\n".join(map(printable, lines + status["advice"]))
