"""Words in JSON, in JSON Lines, or in an array copied out of a program."""

import json
import re
from typing import Any

from host_tools.dictionary.readers.headings import word_heading
from host_tools.dictionary.readers.limits import MAX_ENTRIES, ListError, check_entries
from host_tools.dictionary.report import Report, examples, quoted

_START = re.compile(r"""\s*(\{\s*(["'}]|$)|\[\s*(["'\[\]{]|$|-?\d+\s*[,\]]\s*(?![^\W\d])))""")
_ASSIGNMENT = re.compile(r"""[\w .:\[\]]{1,80}=\s*(?=[\[{]\s*["'])|export default\s*(?=\[)""")
_STRING = re.compile(r""""([^"\\\n]*)"|'([^'\\\n]*)'""")
_COMMENT_LINE = re.compile(r"^[ \t]*(//|#).*$", re.MULTILINE)
_MAX_DEPTH = 6


def read_structured(text: str, column: str | None, report: Report) -> list[str] | None:
    """Return the entries, or None if the text is not of this kind."""
    text = _COMMENT_LINE.sub("", text).strip()
    if assignment := _ASSIGNMENT.match(text):
        text = text[assignment.end() :].rstrip(";")
    if not _START.match(text):
        return None
    # Each entry may come with a few more values.
    check_entries(text.count(",") // 3)
    report.read_as.append("JSON")
    entries = _entries(_parse(text), column, report, 0)
    check_entries(len(entries))
    return [entry.strip() for entry in entries if entry.strip()]


def _parse(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        fault = f"line {error.lineno}: {error.msg}"
    except (RecursionError, ValueError):
        raise ListError(
            "this JSON is not a word list: it has a huge number or is nested too deeply."
        ) from None
    try:
        return [json.loads(line) for line in text.split("\n", MAX_ENTRIES) if line.strip()]
    except (RecursionError, ValueError):
        # Python and JavaScript also allow single quotes and a comma at the end, and Python has sets.
        if re.fullmatch(r"\[[\s,]*\]|\{[\s,]*\}", _STRING.sub("", text)):
            return [double or single for double, single in _STRING.findall(text)]
    raise ListError(f"this JSON is truncated or malformed ({fault}).")


def _entries(value: Any, column: str | None, report: Report, depth: int) -> list[str]:
    if depth > _MAX_DEPTH or not isinstance(value, list | dict):
        raise ListError("this JSON holds no list of words.")
    if isinstance(value, dict):
        return _from_object(value, column, report, depth)
    if value and all(isinstance(item, dict) for item in value):
        return _from_records(value, column, report)
    if value and all(isinstance(item, list) for item in value):
        return _from_rows(value, column, report)
    return _strings(value, report)


def _strings(values: list[Any], report: Report) -> list[str]:
    others = [value for value in values if not isinstance(value, str)]
    names = [
        type(value).__name__ if isinstance(value, list | dict) else json.dumps(value) for value in others
    ]
    report.tally("skipped", names, "values that are not text")
    return [value for value in values if isinstance(value, str)]


def _from_object(value: dict[str, Any], column: str | None, report: Report, depth: int) -> list[str]:
    containers = [key for key, item in value.items() if isinstance(item, list | dict) and item]
    # {"name": ..., "words": [...]} wraps a list, whereas a dictionary of definitions may define "words".
    if len(value) <= 20 and containers:
        key = column if column in containers else word_heading(containers)
        if key is None and len(containers) == 1:
            key = containers[0]
        if key is not None:
            report.read_as.append(f"under {quoted(key)}")
            report.tally("ignored", [other for other in value if other != key], "other keys")
            return _entries(value[key], None if key == column else column, report, depth + 1)
    if value and all(isinstance(item, list) for item in value.values()):
        texts = [(key, text) for key, item in value.items() for text in item if isinstance(text, str)]
        if texts and all(key.isdigit() or text.lower().startswith(key.lower()) for key, text in texts):
            report.read_as.append("grouped by length or by letter")
            return _strings([text for item in value.values() for text in item], report)
        if texts and not any(" " in text for _, text in texts):
            raise ListError(
                f"the words could be its keys ({examples(list(value))}) or the lists under them. "
                "Name one list with --column, or save the words as a plain array."
            )
    if all(key.isdigit() for key in value):
        return _entries(list(value.values()), column, report, depth + 1)
    if value and all(isinstance(item, dict) and word_heading(list(item)) for item in value.values()):
        return _from_records(list(value.values()), column, report)
    if len(value) <= 20 and (column in value or word_heading(list(value)) == next(iter(value))):
        record = value[column] if column in value else next(iter(value.values()))
        if isinstance(record, str) and " " not in record:
            return _from_records([value], column, report)
    report.read_as.append("words as keys")
    return list(value)


def _from_records(records: list[dict[str, Any]], column: str | None, report: Report) -> list[str]:
    keys = list(dict.fromkeys(key for record in records for key in record))
    text_keys = list(
        dict.fromkeys(key for record in records for key, item in record.items() if isinstance(item, str))
    )
    key = column or word_heading(text_keys) or (text_keys[0] if len(text_keys) == 1 else None)
    if key is None or key not in keys:
        raise ListError(f"say which field holds the words with --column. It has {examples(keys) or 'none'}.")
    report.read_as.append(f"field {quoted(key)}")
    return _strings([record.get(key) for record in records], report)


def _from_rows(rows: list[list[Any]], column: str | None, report: Report) -> list[str]:
    cells = [cell for row in rows for cell in row]
    if column is None and all(isinstance(cell, str) and " " not in cell for cell in cells):
        report.read_as.append("every word of each row (--column picks one)")
        return cells
    if column is None:
        place = next((place for place, cell in enumerate(rows[-1]) if isinstance(cell, str)), 0)
    elif column.isdecimal() and int(column):
        place = int(column) - 1
    else:
        raise ListError("its rows have no names, so --column must be a number from 1.")
    report.read_as.append(f"item {place + 1} of each row")
    if rows[0][place:] and word_heading([str(rows[0][place])]) and all(isinstance(c, str) for c in rows[0]):
        report.tally("skipped", [str(rows[0][place])], "as a heading")
        rows = rows[1:]
    return _strings([row[place] if place < len(row) else None for row in rows], report)
