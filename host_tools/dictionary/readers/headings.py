"""The names that people give to columns and fields."""

import re
from collections.abc import Sequence

# The likeliest first: a table with both "lemma" and "word" lists its words under "word".
_WORD_HEADINGS = [
    "word",
    "words",
    "wordlist",
    "wordform",
    "headword",
    "spelling",
    "ngram",
    "term",
    "entry",
    "token",
    "mot",
    "mots",
    "ortho",
    "wort",
    "palabra",
    "parola",
    "woord",
    "lemma",
]
_OTHER_HEADINGS = frozenset(
    [
        "alphagram",
        "category",
        "class",
        "comment",
        "comments",
        "count",
        "def",
        "definition",
        "definitions",
        "description",
        "freq",
        "frequency",
        "id",
        "index",
        "length",
        "level",
        "meaning",
        "note",
        "notes",
        "number",
        "partofspeech",
        "points",
        "pos",
        "rank",
        "score",
        "source",
        "tag",
        "tags",
        "translation",
        "type",
        "valid",
        "value",
    ]
)


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).lower()


def word_heading(headings: Sequence[str]) -> str | None:
    """Return the heading that says "the words are here", if there is one."""
    by_plain = {_plain(heading): heading for heading in reversed(headings)}
    return next((by_plain[known] for known in _WORD_HEADINGS if known in by_plain), None)


def is_other_heading(heading: str) -> bool:
    """Return whether this names a column that often stands beside the words."""
    return _plain(heading) in _OTHER_HEADINGS
