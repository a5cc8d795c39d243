"""Works out what a file is from its contents, and hands it to the right reader."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from host_tools.dictionary.compiled import is_compiled, open_trie, words_of
from host_tools.dictionary.options import BuildOptions
from host_tools.dictionary.readers import archives, graphs, hunspell
from host_tools.dictionary.readers.decoding import binary_file_error, decode, unicode_encoding
from host_tools.dictionary.readers.limits import MAX_FILE_BYTES, ListError, check_entries, check_size
from host_tools.dictionary.readers.lines import read_lines
from host_tools.dictionary.readers.structured import read_structured
from host_tools.dictionary.report import Report, printable
from host_tools.errors import UserError

_MAX_WRAPPINGS = 3
_BINARY = re.compile(rb"[\x00-\x08]")
_SAVE_AS_TEXT = "Save the words as plain text or CSV."
_OTHER_FILES = (
    (re.compile(rb"%PDF-"), f"a PDF. {_SAVE_AS_TEXT}"),
    (re.compile(rb"\{\\rtf"), f"a rich text (RTF) document. {_SAVE_AS_TEXT}"),
    (re.compile(rb"\xd0\xcf\x11\xe0"), f"a Word or Excel document. {_SAVE_AS_TEXT}"),
    (re.compile(rb"SQLite format"), f"a database. {_SAVE_AS_TEXT}"),
    (re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a"), "a picture, not a word list."),
    (
        re.compile(rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd"),
        "a kind of archive not read here. Unpack it first.",
    ),
    (re.compile(rb"version https://git-lfs"), "a Git LFS pointer. Download the file that it points to."),
)
_MARKUP = re.compile(r"\s*<(!doctype|html|head|body|\?xml|!--|\w+[^<>]*>.*</\w)", re.IGNORECASE | re.DOTALL)
_USER_DICTIONARY = re.compile(r"OOoUserDict1\s(.{0,500}?)^---", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Source:
    """One list, before the rules of the game are applied to it."""

    entries: list[str]
    report: Report


@dataclass(frozen=True)
class _File:
    label: str
    name: str
    data: bytes
    # Returns the contents of the file beside this one that has another suffix.
    sibling: Callable[[str], bytes | None]
    wrappings: tuple[str, ...] = ()


def read_bytes(path: Path) -> bytes:
    """Return a file's contents, or raise UserError. It may be a pipe, which can be read only once."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        check_size(len(data), "is")
    except OSError as error:
        raise UserError(f"cannot read {printable(str(path))}: {error.strerror}.") from None
    except ListError as error:
        raise UserError(f"{printable(str(path))}: {error}") from None
    return data


def read_sources(path: Path, data: bytes, options: BuildOptions) -> Iterator[Source]:
    """Yield the list in a file, or each list in an archive. Raise UserError for anything else."""

    def sibling(suffix: str) -> bytes | None:
        beside = (path.with_suffix(suffix), path.with_suffix(suffix.upper()))
        return next((read_bytes(other) for other in beside if other.is_file()), None)

    return _read(_File(printable(str(path)), path.name, data, sibling), options)


def _read(file: _File, options: BuildOptions) -> Iterator[Source]:
    try:
        if len(file.wrappings) > _MAX_WRAPPINGS:
            raise ListError("it is packed inside too many archives. Unpack it first.")
        if stream := archives.decompress(file.data):
            name = re.sub(r"(?i)\.(gz|bz2|xz)$", "", file.name)
            inner = _File(file.label, name, stream[1], file.sibling, (*file.wrappings, stream[0]))
            yield from _read(inner, options)
        elif (members := archives.archive_members(file.data)) is not None:
            yield from _read_archive(file, members, options)
        else:
            report = Report(file.label, list(file.wrappings))
            entries = list(filter(None, _entries(file, options, report)))
            check_entries(len(entries))
            if not entries:
                raise ListError("it holds no words.")
            yield Source(entries, report)
    except ListError as error:
        raise UserError(f"{file.label}: {error}") from None


def _read_archive(file: _File, members: dict[str, bytes], options: BuildOptions) -> Iterator[Source]:
    in_any_case = {name.lower(): data for name, data in members.items()}

    def sibling_of(name: str) -> Callable[[str], bytes | None]:
        return lambda suffix: in_any_case.get(name.lower().rpartition(".")[0] + suffix)

    names = [name for name in sorted(members) if not archives.is_paperwork(name)]
    # A spelling extension also carries hyphenation patterns and a thesaurus.
    names = [
        name for name in names if name.lower().endswith(".dic") and sibling_of(name)(".aff") is not None
    ] or names
    if not names:
        raise ListError("this archive holds no word list.")
    unread = [name for name in sorted(members) if name not in names and not name.lower().endswith(".aff")]
    for name in names:
        label = f"{file.label}, {printable(name)}"
        member = _File(label, name, members[name], sibling_of(name), (*file.wrappings, "archived"))
        for source in _read(member, options):
            source.report.tally("ignored", unread, "other files in the archive")
            unread = []
            yield source


def _entries(file: _File, options: BuildOptions, report: Report) -> list[str]:
    data = file.data
    suffix = PurePosixPath(file.name).suffix.lower()
    if not data.strip():
        raise ListError("it is empty.")
    if is_compiled(data):
        report.read_as.append("compiled dictionary")
        return words_of(open_trie(data, file.label), file.label)
    for magic, description in _OTHER_FILES:
        if magic.match(data):
            raise ListError(f"it is {description}")
    if (binary := _BINARY.search(data)) and not unicode_encoding(data):
        kind = graphs.graph_format(data, suffix)
        if kind is None and not options.encoding:
            raise binary_file_error(binary[0][0], data.count(b"\n", 0, binary.start()) + 1)
        if kind and file.name.endswith("-R.dwg"):
            raise ListError("Zyzzyva keeps its words backwards in this file. Use the one without -R.")
        if kind:
            report.read_as.append(f"{kind} word graph")
            return graphs.read_graph(data, kind)
    if suffix == ".aff":
        stems = file.sibling(".dic")
        if stems is None:
            raise ListError("it holds Hunspell's affixes only. Put the .dic file of the same name beside it.")
        return hunspell.read_hunspell(stems, data, options.encoding, report)
    if suffix == ".dic" and (affixes := file.sibling(".aff")) is not None:
        return hunspell.read_hunspell(data, affixes, options.encoding, report)
    return _text_entries(decode(data, options.encoding, report), suffix, options, report)


def _text_entries(text: str, suffix: str, options: BuildOptions, report: Report) -> list[str]:
    if _MARKUP.match(text[:4096]):
        raise ListError("it is a web page or XML. Download the raw list, or save the words as plain text.")
    if header := _USER_DICTIONARY.match(text):
        if "type: negative" in header[1]:
            raise ListError("it is a LibreOffice list of exceptions, which holds misspellings.")
        report.read_as.append("LibreOffice user dictionary")
        return read_lines(text[header.end() :], False, options, report)
    if hunspell.looks_like_stems(text):
        raise ListError(
            "it holds Hunspell's stems, which lack their plurals and tenses. "
            "Keep its name ending in .dic, and put the .aff file of the same name beside it."
        )
    entries = read_structured(text, options.column, report) if options.layout == "auto" else None
    return read_lines(text, suffix in (".csv", ".tsv"), options, report) if entries is None else entries
