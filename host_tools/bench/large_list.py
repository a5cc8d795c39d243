"""A stand-in for a tournament list, which may not be copied: the default list, inflected up to its size."""

import functools
import random
from pathlib import Path

from host_tools import board_files
from host_tools.dictionary.compiled import open_trie, words_of
from host_tools.dictionary.compiler import MAX_LETTERS, compile_trie
from host_tools.image.cache import cached, digest

WORDS = 275_000
_PREFIXES = ("BE", "DIS", "EN", "FORE", "INTER", "MIS", "OUT", "OVER", "PRE", "RE", "SUB", "UN", "UNDER")
_ENDINGS = (
    ("", "S"),
    ("", "S", "ED", "ING"),
    ("", "S", "ED", "ING", "ER", "ERS"),
    ("", "LY", "NESS", "NESSES"),
)


def _default_trie() -> bytes:
    return board_files.word_files()["/default.trie"].read_bytes()


@functools.cache
def default_words() -> list[str]:
    def write(path: Path) -> None:
        path.write_text("\n".join(words_of(open_trie(_default_trie(), "the default dictionary"))))

    return cached(f"bench/{digest(_default_trie())}.txt", write).read_text().split()


def large_words() -> list[str]:
    words = set(default_words())
    stems = [word for word in default_words() if 5 <= len(word) <= 8 and word + "S" in words]
    chance = random.Random(0)
    while len(words) < WORDS:
        stem = chance.choice(_PREFIXES) + chance.choice(stems)
        for ending in chance.choice(_ENDINGS):
            if len(stem + ending) <= MAX_LETTERS and len(words) < WORDS:
                words.add(stem + ending)
    return sorted(words)


@functools.cache
def large_trie() -> bytes:
    words = large_words()
    # The default trie changes whenever the format or the compiler does.
    name = f"bench/{digest(_default_trie(), ' '.join(words))}.trie"
    return cached(name, lambda path: path.write_bytes(compile_trie(words, "LARGE"))).read_bytes()
