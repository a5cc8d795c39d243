"""Small judgements about pieces of text, shared by the readers of lines and of tables."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeVar

_T = TypeVar("_T")

_SAMPLE_SIZE = 2000
_QUOTE_PAIRS = frozenset({'""', "''", "``", "\u201c\u201d", "\u2018\u2019", "\u201e\u201c", "\u00ab\u00bb"})
_NUMBER = re.compile(r"[-+#(]?[.,]?\d[\d.,:/' \u00a0\u202f-]*([eE][-+]?\d+)?\s?[%)]?")
_WORDLIKE = re.compile(r"[^\W\d_]([^\W\d_]|[\u0300-\u036f'\u2019-])*[#+*$%^&]?")


def sample(items: Sequence[_T]) -> Sequence[_T]:
    """Return enough items, from all through a long sequence, to judge its layout."""
    return items[:: len(items) // _SAMPLE_SIZE + 1]


def share(items: Sequence[_T], test: Callable[[_T], object]) -> float:
    """Return the fraction of the items that pass, judged from a sample; 0 if there are none."""
    tried = sample(items)
    return sum(bool(test(item)) for item in tried) / len(tried) if tried else 0.0


def unquote(text: str) -> str:
    """Return the text without spaces or a pair of quotes around it."""
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] + text[-1] in _QUOTE_PAIRS else text


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def is_wordlike(text: str) -> bool:
    """Return whether this could be one entry of a word list, even one that the rules would drop."""
    return bool(_WORDLIKE.fullmatch(text))


def is_sorted(words: Sequence[str]) -> bool:
    """Return whether the words are nearly all in alphabetical order, or by length and then alphabetical."""
    pairs = list(pairwise(word.lower() for word in words[:_SAMPLE_SIZE]))
    return share(pairs, lambda pair: pair[0] <= pair[1]) >= 0.9
