"""Players that choose tiles for a word, a phoney or nothing."""

from dataclasses import dataclass

from tests.oracle.scorer import BLANK, VALUES


def tiles_for(word, starting_tile, track, rng, blank_stands_in=False):
    """Pick tiles of `track` that spell `word`, taking any copy where a letter has twins."""
    left = sorted(track)
    rng.shuffle(left)
    chosen = []
    for position, letter in enumerate(word):
        blank_first = position == 0 and (starting_tile[0] == BLANK or blank_stands_in)
        wanted = BLANK if blank_first else letter
        matches = [tile for tile in left if tile[0] == wanted] or [tile for tile in left if tile[0] == BLANK]
        if not matches:
            return None
        chosen.append(matches[0])
        left.remove(matches[0])
    return chosen


def phoney(words, starting_tile, track, rng):
    """Return tiles that include the starting tile and spell nothing, or none if they are hard to find."""
    others = sorted(track - {starting_tile})
    for _ in range(5 if others else 0):
        tiles = [starting_tile, *rng.sample(others, rng.randint(1, min(4, len(others))))]
        if not words.spelled_by(starting_tile, tiles):
            return tiles
    return []


@dataclass(frozen=True)
class Bot:
    longest_word: int
    words_noticed: int
    for_points: bool

    def choose(self, playable, rng):
        """Return the best of the few words that this player notices, or None."""
        within_reach = [word for word in playable if len(word) <= self.longest_word]
        noticed = rng.sample(within_reach, min(self.words_noticed, len(within_reach)))
        return max(noticed, key=self._worth, default=None)

    def _worth(self, word):
        return sum(VALUES[letter] for letter in word) if self.for_points else len(word)
