"""What a board holds."""

from typing import Any

from host_tools.device import installation
from host_tools.device.board import BLOCK_BYTES, DATA, Board, is_within
from host_tools.device.saves import DEFAULT_DICTIONARY, OWNERS_DICTIONARY, Saves
from host_tools.dictionary.compiled import open_trie
from host_tools.dictionary.report import counted, printable
from host_tools.errors import UserError

_CRASH_LOG = f"{DATA}/crash.log"


def read_status(board: Board) -> dict[str, Any]:
    files = board.read([f"{DATA}/tiles.sav", _CRASH_LOG])
    saves, firmware = Saves(files), board.firmware_version()
    tiles = saves.tile_count()
    name, words, distrusted = (firmware and board.call("lexicon")) or _lexicon_without_firmware(board)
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
        "dictionary": {"name": name, "words": words},
        "damaged": sorted([*distrusted, *saves.unreadable]),
        "kept_aside": sorted(
            path for path in board.sizes if is_within(path, DATA) and path.endswith(".kept")
        ),
        "crash_log": files.get(_CRASH_LOG, b"").decode(errors="replace"),
    }


def _lexicon_without_firmware(board: Board) -> tuple[str | None, int, list[str]]:
    distrusted: list[str] = []
    for path in (OWNERS_DICTIONARY, DEFAULT_DICTIONARY):
        if path in board.sizes:
            try:
                trie = open_trie(board.read([path]).get(path, b""), path)
                return trie.name, trie.count, distrusted
            except UserError:
                distrusted.append(path)
    return None, 0, distrusted


def describe(status: dict[str, Any]) -> str:
    firmware, dictionary = status["firmware"], status["dictionary"]
    if firmware is None:
        firmware = "not installed; run `scrabble-up install`"
    elif status["frozen"]:
        firmware += ", frozen into the image"
    elif firmware != status["host_tools"]:
        firmware += f"; `scrabble-up install` would put {status['host_tools']} there"
    words = f"{dictionary['name']}, {counted(dictionary['words'], 'word')}"
    rows = {
        "Board": f"{status['machine']}, on {status['port']}",
        "MicroPython": status["micropython"],
        "Firmware": firmware,
        "Free space": f"{status['free_bytes'] // 1024:,} of {status['total_bytes'] // 1024:,} KiB",
        "Tiles": f"{status['tiles']} enrolled",
        "Dictionary": "none" if dictionary["name"] is None else words,
        "Damaged": ", ".join(status["damaged"]),
        "Kept aside": ", ".join(status["kept_aside"]),
        "Crashes": "the latest last" if status["crash_log"] else "none",
    }
    lines = [f"{label + ':':<13}{text}" for label, text in rows.items() if text]
    return "\n".join(map(printable, lines + [f"  {line}" for line in status["crash_log"].splitlines()]))
