"""Frees what only start-up needs. On a stock image code lives in the heap, and lengthens each collection."""

import sys

from micropython import const

import firmware
from firmware import board, layout
from firmware.activities import shell
from firmware.drivers import circuitpython
from firmware.sensing import contacts
from firmware.words import lexicon, trie

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.app import App


def discard(app: "App") -> None:
    """Replace each such function with None, and then drop this module too."""
    parts, senses = app.board, app.senses
    outputs = (parts.display, parts.pixels, parts.piezo, parts.console)
    inputs = (parts.readers, parts.readers.bus, parts.encoder, parts.beams[0], senses.evidence, senses.tracks)
    for built in (app, app.shell, parts, senses) + outputs + inputs:
        type(built).__init__ = None  # type: ignore[assignment, method-assign]
    for owner, names in (
        (board, "_pulled_up _low"),
        (layout, "READER_OF_SQUARE"),
        (circuitpython, "install"),
        (contacts.Button, "__init__"),
        (contacts.StartBeam, "__init__"),
        (contacts.FinishBeam, "__init__"),
        (shell, "open_lexicon"),
        (shell.Shell, "_load"),
        (lexicon, "open_lexicon _open_shipped _open_file"),
        (lexicon.Lexicon, "__init__"),
        (trie.Trie, "__init__ _read _size_and_checksum"),
    ):
        for name in names.split():
            setattr(owner, name, None)
    del sys.modules[__name__]
    delattr(firmware, "run_once")
