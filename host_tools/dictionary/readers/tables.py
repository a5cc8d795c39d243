"""Words in delimited text: one column of a table, or every cell."""

import csv
import re

from host_tools.dictionary.options import BuildOptions
from host_tools.dictionary.readers.headings import is_other_heading, word_heading
from host_tools.dictionary.readers.limits import MAX_FILE_BYTES, ListError, check_entries
from host_tools.dictionary.readers.shapes import is_number, is_sorted, is_wordlike, sample, share, unquote
from host_tools.dictionary.report import Report, examples, quoted

Row = list[str]

_DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
_MAX_LINES_ABOVE_HEADINGS = 10
_MAX_COLUMNS_JUDGED = 30
_NO_NUMBER = re.compile(r"|-+|\?|n/?a|nan|-?inf(inity)?|null|none|#\w.*|[\w.~<>]* ?\d{3,}", re.IGNORECASE)
_PART_OF_SPEECH = re.compile(
    r"(n|v|a|r|vb|adj|adv|noun|verb|adjective|adverb|prep|pron|conj|interj|true|false|yes|no)\.?",
    re.IGNORECASE,
)


def find_delimiter(lines: list[str]) -> str | None:
    """Return what separates the cells of these lines, or None if they are not rows of cells."""

    def starts_with_cell(line: str, delimiter: str) -> bool:
        # In "CAT a pet, or a lion" the comma belongs to a definition.
        cell, found, _ = line.strip(" ").removeprefix("|").partition(delimiter)
        return bool(found) and (len(unquote(cell).split()) <= 1 or cell.startswith('"') or is_number(cell))

    def evenly_divides(delimiter: str) -> bool:
        count = lines[-1].count(delimiter)
        return count > 0 and any(
            word_heading(line.split(delimiter)) and line.count(delimiter) == count
            for line in lines[:_MAX_LINES_ABOVE_HEADINGS]
        )

    shares = {mark: share(lines, lambda line: starts_with_cell(line, mark)) for mark in _DELIMITERS}  # noqa: B023
    best = max(shares, key=lambda mark: shares[mark])
    return best if shares[best] >= 0.5 else next(filter(evenly_divides, _DELIMITERS), None)


def split_rows(lines: list[str], delimiter: str) -> list[Row]:
    """Return the rows that are not empty. A quoted cell may run over several lines."""
    delimiters = [line.count(delimiter) for line in lines]
    # In a table each entry comes with a few more cells.
    check_entries(max(*delimiters, sum(delimiters) // 3))
    csv.field_size_limit(MAX_FILE_BYTES)
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        rows = list(reader)
    except csv.Error:
        if delimiter != "\t" and "".join(lines).count('"') % 2 and f'{delimiter}"' in delimiter + lines[-1]:
            raise ListError(f"it is truncated inside a quoted cell: {quoted(lines[-1])}") from None
        # Quotes that follow no rule belong to the text, and must not swallow the rows after them.
        rows = [line.split(delimiter) for line in lines]
    cleaned = ([unquote(cell) for cell in row] for row in rows)
    return [row for row in cleaned if any(cell.strip("-: ") for cell in row)]


def read_table(lines: list[str], delimiter: str, options: BuildOptions, report: Report) -> list[str]:
    """Return the entries of the column that holds the words, or of all cells if they all do."""
    rows = split_rows(lines, delimiter)
    report.read_as.append(f"separated by {_DELIMITERS.get(delimiter, 'spaces')}")
    start, headings = _find_headings(rows, options)
    skipped = [delimiter.join(row) for row in rows[:start]]
    report.tally("skipped", skipped, "as titles or headings", "--skip-lines 0 keeps them")
    rows = rows[start:]
    column = _named_column(options.column, headings) if options.column else _word_column(rows, headings)
    if column is None:
        report.read_as.append("every cell (--column picks one)")
        return [cell for row in rows for cell in row if cell]
    name = f" {quoted(headings[column])}" if column < len(headings) else ""
    report.read_as.append(f"column {column + 1}{name} (--column picks another; --layout all takes all)")
    empty = [delimiter.join(row) for row in rows if not _cell(row, column)]
    report.tally("skipped", empty, "rows with nothing in that column")
    return [cell for row in rows if (cell := _cell(row, column))]


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def _columns(rows: list[Row]) -> dict[int, list[str]]:
    tried = sample(rows)
    width = min(max(map(len, tried), default=0), _MAX_COLUMNS_JUDGED)
    columns = {place: [cell for row in tried if (cell := _cell(row, place))] for place in range(width)}
    return {place: cells for place, cells in columns.items() if cells}


def _find_headings(rows: list[Row], options: BuildOptions) -> tuple[int, Row]:
    """Return where the data starts, and the headings if there are any."""
    if options.skip_lines is not None and (options.column is None or options.column.isdecimal()):
        return 0, []
    top = list(enumerate(rows[:_MAX_LINES_ABOVE_HEADINGS]))
    # Unmistakable headings may have anything above them: notes, or a row of group names.
    for place, row in top:
        below = rows[place + 1 : place + 200]
        is_named = word_heading(row) and any(map(is_other_heading, row)) and not any(map(is_number, row))
        if is_named and not all(map(_holds_words, _columns(below).values())):
            return place + 1, row
    for place, row in top:
        if _are_headings(row, rows[place + 1 :], options.column):
            return place + 1, row
        if sum(map(bool, row)) > 1 and any(map(is_wordlike, row)) and not row[0].endswith(":"):
            return place, []
    return 0, []


def _are_headings(row: Row, below: list[Row], chosen: str | None) -> bool:
    cells = [cell for cell in row if cell]
    if chosen and not chosen.isdecimal():
        return chosen.lower() in map(str.lower, cells)
    if any(map(is_number, cells)):
        return False
    if not below:
        return bool(word_heading(cells)) and any(map(is_other_heading, cells))
    columns = _columns(below)
    if len(cells) < min(2, len(columns)):
        return False
    above_numbers = [
        _cell(row, place) for place, column in columns.items() if share(column, is_number) >= 0.9
    ]
    if not all(map(_NO_NUMBER.fullmatch, above_numbers)):
        return True
    if not word_heading(cells):
        return len(cells) > 1 and all(map(is_other_heading, cells[1:]))
    # "word" may also be just the first of several words on a line.
    return (
        len(cells) == 1 or any(map(is_other_heading, cells)) or not all(map(_holds_words, columns.values()))
    )


def _named_column(chosen: str, headings: Row) -> int:
    names = [heading.lower() for heading in headings]
    if chosen.isdecimal() and int(chosen):
        return int(chosen) - 1
    if chosen.lower() in names:
        return names.index(chosen.lower())
    raise ListError(f"it has no column called {quoted(chosen)}. Give a heading, or a number from 1.")


def _holds_words(cells: list[str]) -> bool:
    labels = len(cells) >= 2 and (
        share(cells, _PART_OF_SPEECH.fullmatch) >= 0.8 or len(set(cells)) <= len(cells) / 2
    )
    return share(cells, is_wordlike) > 0.6 and not labels


def _word_column(rows: list[Row], headings: Row) -> int | None:
    """Return the one column of words, or None if every cell is a word."""
    if heading := word_heading(headings):
        return headings.index(heading)
    columns = _columns(rows)
    candidates = [place for place, cells in columns.items() if _holds_words(cells)]
    if len(candidates) > 1:
        candidates = [place for place in candidates if not is_other_heading(_cell(headings, place))]
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        worded = [place for place, cells in columns.items() if share(cells, is_wordlike) >= 0.5]
        if worded:
            return worded[0]
        raise ListError("no column of it holds single words. If one does, name it with --column.")
    first, second = (columns[place] for place in candidates[:2])
    if share(first, str.isupper) >= 0.9 and share(second, str.isupper) <= 0.1:
        return candidates[0]
    others = [cells for place, cells in columns.items() if place not in candidates]
    if not headings and not any(len(cells) >= len(first) / 2 for cells in others) and not is_glossary(rows):
        return None
    choices = "; ".join(f"{place + 1} has {examples(columns[place][:2])}" for place in candidates[:4])
    raise ListError(
        f"more than one column could hold the words: {choices}. Give --column, or --layout all for every one."
    )


def is_glossary(rows: list[Row]) -> bool:
    """Return whether the first words are in order and the rest are not, as with translations or synonyms."""
    rows = [row for row in rows[:1000] if len(row) > 1]
    return (
        len(rows) >= 8
        and is_sorted([row[0] for row in rows])
        and not is_sorted([row[1] for row in rows])
        and not is_sorted([cell for row in rows for cell in row])
    )
