"""The searches done the slow and obvious way, sharing nothing with the firmware."""

import re
from collections import Counter

POINTS = {
    letter: points
    for letters, points in (
        ("AEILNORSTU", 1),
        ("DG", 2),
        ("BCMP", 3),
        ("FHVWY", 4),
        ("K", 5),
        ("JX", 8),
        ("QZ", 10),
        ("?", 0),
    )
    for letter in letters
}


def tiles_for(letters, rack):
    """Return the tiles that spell these letters, lettered ones first, or None."""
    used = []
    for letter in letters:
        tile = letter if letter in rack else "?"
        if tile not in rack:
            return None
        rack = rack.replace(tile, "", 1)
        used.append(tile)
    return used


def plays(words, first, others):
    for word in words:
        if first in ("?", word[0]) and (used := tiles_for(word[1:], others)) is not None:
            yield word, [first, *used]


def best(words, first, others, points=False, max_length=19):
    scores = {
        word: sum(POINTS[tile] for tile in tiles) if points else len(word)
        for word, tiles in plays(words, first, others)
        if len(word) <= max_length
    }
    word = min(scores, key=lambda word: (-scores[word], word), default=None)
    return word, scores.get(word, 0)


def spellings(words, first, others):
    return sorted(word for word, tiles in plays(words, first, others) if len(tiles) == 1 + len(others))


def readings(words, pattern):
    return sorted(filter(re.compile(pattern.replace("?", ".")).fullmatch, words))


def extensions(words, required, optional, min_length):
    return sorted(
        word
        for word in words
        if len(word) >= max(min_length, len(required))
        and not Counter(required.replace("?", "")) - Counter(word)
        and tiles_for(word, required + optional) is not None
    )


class RackIndex:
    """Narrows the whole list to the words that a rack could make. Sets of words are integers' bits."""

    def __init__(self, words):
        self.words = words
        self.measures = {
            letter: bytes(word.count(letter) for word in words) for letter in POINTS if letter != "?"
        }
        self.measures["letters"] = bytes(map(len, words))
        self.measures["points"] = bytes(sum(map(POINTS.get, word)) for word in words)
        self.sets = {}

    def _below(self, measure, least):
        if (measure, least) not in self.sets:
            digits = self.measures[measure].translate(b"1" * least + b"0" * (256 - least))
            self.sets[measure, least] = int(digits, 2)
        return self.sets[measure, least]

    def candidates(self, rack, measure="letters", least=0):
        """Return the words that the rack could make and that have this many letters, or points, or more."""
        held = Counter(rack)
        short_by = [0, 0, 0]  # words that lack at least one, two and three tiles
        for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ":
            for copies in range(held[letter] + 1, held[letter] + held["?"] + 2):
                lacking = self._below(letter, 255) ^ self._below(letter, copies)
                short_by = [short_by[0] | lacking, *(short_by[n] | short_by[n - 1] & lacking for n in (1, 2))]
        ruled_out = f"{short_by[held['?']] | self._below(measure, least):0{len(self.words)}b}"
        return [self.words[match.start()] for match in re.finditer("0", ruled_out)]
