"""Words in plain text: one a line, several a line, or each before its definition."""

import re
from itertools import islice, pairwise

from host_tools.dictionary.options import BuildOptions, Layout
from host_tools.dictionary.readers.headings import is_other_heading, word_heading
from host_tools.dictionary.readers.limits import MAX_ENTRIES, ListError, check_entries
from host_tools.dictionary.readers.shapes import is_number, is_sorted, is_wordlike, sample, share, unquote
from host_tools.dictionary.readers.tables import find_delimiter, is_glossary, read_table
from host_tools.dictionary.report import Report, quoted

_MAX_TITLE_LINES = 10
_LINE_END = re.compile(r"\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_COMMENT = re.compile(r"\s*(\"?#(?![,;\t]|N/A|[A-Z/0]+[!?]|\d+[.)]?\s+\w+$)|//|;+\s|;;|%|--\s|sep=.$)")
_TRAILING_COMMENT = re.compile(r"\s(#|//).*")
_RULER = re.compile(r"[-=_*~]{3,}")
_RANK = re.compile(
    r"(#?\d[\d,.]*[.):]?\s+(-\s+)?|\d+[.):]|[(\[]\d+[)\]]\s*|[-*+\u2022\u2013]\s+|\u2022)(?=\D)"
)
_SEPARATED = re.compile(r"[^\s,;|]+")
_FIRST_WORD = re.compile(r"""["\u201c][^"\u201d]*["\u201d]|[^\s,;|:=(\[<{\u2014]*""")
_DEFINITION_MARK = re.compile(r"\s*[:=(\[<{\u2014]|\s+([-\u2013/]|\d|(n|v|adj|adv)\.)|\t")
_SENTENCE_END = re.compile(r"[^\W\d][.!?][\"')]?(\s|$)")
_LIST_NAME = re.compile(
    r"sowpods|collins|enable|twl|nwl|csw|ospd|otcwl|ods|dictionary|lexicon", re.IGNORECASE
)
_TITLE_WORD = re.compile(r"\b(words?|(word)?list|dictionary|lexicon)\b|\d", re.IGNORECASE)
_LENGTH_HEADING = re.compile(
    r"(words (of|with) )?(\d+|two|three|four|five|six|seven|eight|nine|ten)[- ]letters?( words?)?\s*:?",
    re.IGNORECASE,
)
_NEXT_NUMBER = re.compile(r"[,;]?[ \t]+(?=\d+[.)] ?[^\W\d_])")
_NUMBERED_WORD = re.compile(r"\d+[.)] ?[^\W\d_]+")
_LITTLE_WORDS = frozenset({"a", "an", "the", "of", "to", "or", "and", "in", "is", "that", "for", "with"})

_DESCRIPTIONS = {
    "line": "one entry a line",
    "first": "the first word of each line (--layout all takes every word)",
    "all": "several words a line (--layout first takes only the first)",
}


def read_lines(text: str, is_spreadsheet: bool, options: BuildOptions, report: Report) -> list[str]:
    """Return the entries of a text, whose layout is worked out unless the options give it."""
    text = _LINE_END.sub("\n", text)
    check_entries(text.count("\n"))
    lines = text.split("\n")
    if options.skip_lines:
        report.tally("skipped", lines[: options.skip_lines], "at the top, as asked")
        del lines[: options.skip_lines]
    report.tally("skipped", list(filter(_COMMENT.match, lines)), "comment lines")
    lines = [line for line in lines if not _COMMENT.match(line)]
    filled = [line for line in lines if line.strip()]
    if not filled:
        return []
    if options.column or options.layout == "auto":
        if delimiter := find_delimiter(filled):
            if not is_spreadsheet:
                filled = [_TRAILING_COMMENT.sub("", line) for line in filled]
            return read_table(filled, delimiter, options, report)
        if options.column:
            return read_table([" ".join(line.split()) for line in filled], " ", options, report)

    if options.layout in ("auto", "first"):
        lines = _without_continuations(lines, report)
    lines = [_TRAILING_COMMENT.sub("", line).strip() for line in lines]
    if options.skip_lines is None:
        lines = _without_titles(_without_headings(lines, report), is_spreadsheet, report)
    if options.layout == "auto":
        lines = [part for line in lines for part in _numbered_words(line)]
    lines = [line for line in lines if line and not _RULER.fullmatch(line)]
    # Elsewhere a number is part of its entry, as in "24 hours".
    if share(lines, _RANK.match) >= 0.5:
        report.tally("ignored", list(filter(_RANK.match, lines)), "numbers or bullets before entries")
        lines = list(map(_unranked, lines))
    layout = _guess_layout(lines) if options.layout == "auto" else options.layout
    report.read_as.append(_DESCRIPTIONS[layout])
    if layout == "first":
        report.tally("cut", list(filter(_has_several, lines)), "lines after their first word")
        return [_first_word(line) or line for line in lines]
    if layout == "all":
        words = islice((word[0] for line in lines for word in _SEPARATED.finditer(line)), MAX_ENTRIES + 1)
        return list(map(unquote, words))
    if options.layout == "line":
        return list(map(unquote, lines))
    return _single_entries(lines, report)


def _without_continuations(lines: list[str], report: Report) -> list[str]:
    """Drop the indented lines onto which definitions run."""

    def continues(line: str) -> bool:
        return line.startswith(("  ", "\t")) and not _has_definition(_unranked(line.strip()))

    filled = [line for line in lines if line.strip()]
    heads = [_unranked(line) for line in filled if not line[0].isspace()]
    if len(heads) < 2 or share(heads, lambda head: _has_definition(head) and head.strip()[-1] != ":") < 0.8:
        return lines
    indented = [line.strip() for line in filled if continues(line)]
    # Words may also be indented under a heading that passes for a definition, such as "Birds (4)".
    if share(indented, lambda line: _is_comma_list(_unranked(line))) > 0.5:
        return lines
    report.tally("skipped", indented, "indented lines of definitions")
    return [line for line in lines if not continues(line)]


def _without_headings(lines: list[str], report: Report) -> list[str]:
    """Drop the headings of a list's sections, such as "3-letter words" or "Birds:"."""
    filled = list(filter(None, lines))
    # Where many lines have a colon, it parts an entry from its definition.
    colons_head = share(filled, lambda line: ":" in line) < 0.4

    def is_heading(line: str) -> bool:
        return not line.isalpha() and bool(
            _LENGTH_HEADING.fullmatch(line) or (colons_head and line.endswith(":"))
        )

    report.tally("skipped", list(filter(is_heading, filled)), "as headings", "--skip-lines 0 keeps them")
    return [line for line in lines if not is_heading(line)]


def _numbered_words(line: str) -> list[str]:
    """Take "1. cat 2. dog" apart, as its numbers would pass for a definition."""
    parts = _NEXT_NUMBER.split(line) if line[:1].isdigit() else []
    return parts if parts and all(map(_NUMBERED_WORD.fullmatch, parts)) else [line]


def _unranked(line: str) -> str:
    rank = _RANK.match(line)
    return line[rank.end() :] if rank else line


def _first_word(line: str) -> str:
    return unquote(_split_first(line)[0])


def _split_first(line: str) -> tuple[str, str]:
    first = _FIRST_WORD.match(line)
    end = first.end() if first else 0
    return line[:end], line[end:]


def _has_several(line: str) -> bool:
    return bool(_split_first(line)[1].strip(",;| \t"))


def _has_definition(line: str) -> bool:
    first, rest = _split_first(line)
    return _has_several(line) and bool(
        _DEFINITION_MARK.match(rest) or (len(first) > 1 and first.isupper() and rest != rest.upper())
    )


def _is_comma_list(line: str) -> bool:
    parts = [unquote(part) for part in re.split("[,;]", line) if part.strip()]
    return bool(parts) and all(map(is_wordlike, parts))


def _single_entries(lines: list[str], report: Report) -> list[str]:
    """Read a list of one entry a line, in which a few lines may hold more."""
    entries: list[str] = []
    defined, split = [], []
    for line in lines:
        if line.isalpha():
            entries.append(line)
        elif _is_comma_list(line):
            words = list(map(unquote, _SEPARATED.findall(line)))
            entries += words
            split += [line] if len(words) > 1 else []
        elif _has_definition(line) and is_wordlike(first := _first_word(line)):
            entries.append(first)
            defined.append(line)
        else:
            entries.append(unquote(line))
    report.tally("split", split, "lines at their commas", "--layout line keeps lines whole")
    report.tally("cut", defined, "lines after their first word", "--layout line keeps lines whole")
    return entries


def _case(word: str) -> str:
    return "upper" if word.isupper() else "lower" if word.islower() else "mixed"


def _without_titles(lines: list[str], is_spreadsheet: bool, report: Report) -> list[str]:
    places = [place for place, line in enumerate(lines) if line]
    titles = 0
    while titles < min(_MAX_TITLE_LINES, len(places) - 1):
        place = places[titles]
        body = [lines[below] for below in places[titles + 1 : titles + 200]]
        # A gap under the line means something only if the list has no others.
        set_apart = not lines[place + 1] and places[titles + len(body)] - places[titles + 1] == len(body) - 1
        if not (
            _RULER.fullmatch(lines[place])
            or _RULER.fullmatch(lines[place + 1])
            or _is_title(lines[place], body, set_apart, is_spreadsheet and not titles)
        ):
            break
        titles += 1
    skipped = [lines[place] for place in places[:titles]]
    report.tally("skipped", skipped, "as titles or headings", "--skip-lines 0 keeps them")
    top = [lines[place] for place in places[titles : titles + 50]]
    if len(top) > 1 and (word_heading(top[:1]) or (len(top) > 10 and _is_out_of_order(top[0], top[1:]))):
        report.notes.append(f"took {quoted(top[0])} for an entry, not a title (--skip-lines drops lines)")
    return lines[places[titles] :] if places else []


def _is_out_of_order(line: str, body: list[str]) -> bool:
    # In a list that goes by length, a late word may rightly come before a longer one.
    leads_by_length = len(line) < len(body[0]) and all(len(a) <= len(b) for a, b in pairwise(body))
    return line.lower() > body[0].lower() and not leads_by_length and is_sorted(body)


def _is_title(line: str, body: list[str], set_apart: bool, heads_spreadsheet: bool) -> bool:
    if share(body, _RANK.match) >= 0.6:
        return not _RANK.match(line)
    if is_number(line):
        return True
    first = _first_word(_unranked(line))
    firsts = [_first_word(other) for other in body]
    if not _has_several(line):
        is_named = bool(word_heading([first]) or _LIST_NAME.fullmatch(first))
        return (
            (heads_spreadsheet and bool(word_heading([first])))
            or (len(body) > 1 and not first.isupper() and all(map(str.isupper, firsts)))
            or ((is_named or (set_apart and len(body) > 2)) and _is_out_of_order(first, firsts))
        )
    words = line.split()
    if word_heading(words) and all(word_heading([word]) or is_other_heading(word) for word in words):
        return True
    says_list = bool(_TITLE_WORD.search(line))
    stands_out = share(firsts, lambda other: _case(other) == _case(first)) < 0.1
    if line.endswith(":") or (stands_out and (says_list or len(body) > 1)):
        return True
    if share(body, _has_several) < 0.1:
        if _has_definition(line) or _is_comma_list(line):
            return bool(re.search(r"\d{4}", line))
        return says_list or (len(body) > len(words) and not is_sorted([*words, body[0]]))
    return set_apart and len(body) > 2 and _is_out_of_order(first, firsts)


def _guess_layout(lines: list[str]) -> Layout:
    tried = sample(lines)
    several = [line for line in tried if _has_several(line)]
    rows = [[unquote(word) for word in _SEPARATED.findall(line[:10000])] for line in several]
    words = [word for row in rows for word in row]
    singles = len(tried) - len(several)
    if len(several) <= singles and len(words) <= 2 * singles:
        return "line"
    firsts = [_first_word(line) for line in tried]
    has_headwords = share(firsts, is_wordlike) >= 0.8 and len(set(firsts)) > len(firsts) / 2
    if has_headwords and share(several, _has_definition) >= 0.6:
        return "first"
    # A list has each little word once. Sentences and definitions are full of them.
    little = [word.lower() for word in words if word.lower() in _LITTLE_WORDS]
    is_wordy = len(little) - len(set(little)) > len(words) / 50 or share(several, _SENTENCE_END.search) > 0.2
    are_glossed = share(rows, lambda row: len(row) > 2 and row[1].lower() in ("a", "an", "the", "to")) > 0.5
    if (
        has_headwords
        and len(rows) > 1
        and (are_glossed or (is_wordy and len(rows) > 4 and is_sorted(firsts)))
    ):
        return "first"
    is_plain = share(words, is_wordlike) >= 0.8 and len(set(words)) > 0.6 * len(words)
    if is_plain and not is_wordy and not is_glossary(rows):
        return "all"
    raise ListError(
        f"it does not look like a word list, with lines such as {quoted(several[len(several) // 2])}. "
        "If it is one, give --layout first (the first word of each line) or --layout all (every word)."
    )
