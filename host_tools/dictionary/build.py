"""From the files that a user names to a trie, with an account of what was done."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from host_tools.dictionary.compiled import is_compiled, open_trie
from host_tools.dictionary.compiler import compile_trie
from host_tools.dictionary.options import BuildOptions
from host_tools.dictionary.readers.limits import ListError, check_entries
from host_tools.dictionary.readers.sources import read_bytes, read_sources
from host_tools.dictionary.report import Report, counted, printable
from host_tools.dictionary.rules import playable_words
from host_tools.errors import UserError

_DEFAULTS = BuildOptions()
# An unwanted word goes however it was typed, and the options for one list's layout do not fit another's.
_FOR_EXCLUSIONS = BuildOptions(keep_capitalised=True)


@dataclass(frozen=True)
class Dictionary:
    """A trie that a board can use."""

    data: bytes
    name: str
    count: int
    summary: str


def build_dictionary(paths: Sequence[Path], options: BuildOptions = _DEFAULTS) -> Dictionary:
    """Merge word lists and compiled dictionaries into one trie, or raise UserError."""
    if options.min_length > options.max_length:
        raise UserError("--min-length is greater than --max-length, so no word could be kept.")
    reports: list[Report] = []
    words: set[str] = set()
    name = options.name
    for path in paths:
        data = read_bytes(path)
        if len(paths) == 1 and is_compiled(data):
            if options == _DEFAULTS:
                return _described(data, printable(str(path)), [])
            name = name or open_trie(data, printable(str(path))).name
        _add_words(words, path, data, options, reports)

    for path in options.exclude:
        unwanted: set[str] = set()
        reading = replace(_FOR_EXCLUSIONS, spell=options.spell, join_punctuated=options.join_punctuated)
        _add_words(unwanted, path, read_bytes(path), reading, reports)
        reports[-1].tally("excluded", sorted(unwanted & words), "from the dictionary")
        reports[-1].tally("ignored", sorted(unwanted - words), "that the dictionary does not have")
        words -= unwanted
    accounts = [report.text() for report in reports]
    if not words:
        raise UserError("\n".join(["--exclude leaves no words.", *accounts]))
    name = name or "+".join(re.sub(r"(?<=.)(\.[A-Za-z]\w{0,4})+$", "", path.name) for path in paths)
    return _described(compile_trie(words, printable(name)), name, accounts)


def _add_words(
    words: set[str], path: Path, data: bytes, options: BuildOptions, reports: list[Report]
) -> None:
    for source in read_sources(path, data, options):
        try:
            playable = playable_words(source.entries, options, source.report)
            words |= playable
            check_entries(len(words))
        except ListError as error:
            raise UserError(f"{source.report.label}: {error}") from None
        if not playable:
            raise UserError(f"no playable words are left from {source.report.text()}")
        reports.append(source.report)


def _described(data: bytes, label: str, accounts: list[str]) -> Dictionary:
    trie = open_trie(data, label)
    total = f"{printable(trie.name)}: {counted(trie.count, 'word')}, {len(data):,} bytes"
    return Dictionary(data, trie.name, trie.count, "\n".join([*accounts, total]))
