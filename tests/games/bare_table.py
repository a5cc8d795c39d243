"""The referee alone, with perfect senses: thousands of times quicker than a simulated board."""

import functools

from firmware.games.tiles import TileSet
from firmware.games.tracks import Tracks
from firmware.games.up.referee import Referee
from firmware.games.vocabulary import Vocabulary
from firmware.storage.settings import Settings
from firmware.words.letters import STANDARD_SET
from firmware.words.lexicon import Lexicon
from firmware.words.trie import Trie
from host_tools import board_files


@functools.cache
def shipped_lexicon():
    files = board_files.word_files()
    return Lexicon(*(Trie(files[path].read_bytes()) for path in ("/default.trie", "/suggestions.trie")))


def standard_tiles():
    tiles = TileSet()
    for number, letter in enumerate(STANDARD_SET):
        tiles.enrol(number.to_bytes(4), letter)
    return tiles


class BareTable:
    def __init__(self, for_points=False):
        self.tiles = standard_tiles()
        self.stacks = [[], []]
        self.dead = [False] * 38
        self.now_ms = 0
        self.settings = Settings()
        self.for_points = for_points
        self.referee = self.new_referee()

    def new_referee(self):
        vocabulary = Vocabulary(shipped_lexicon(), [])
        return Referee(self.tiles, vocabulary, self.settings, self._tracks(), self.for_points)

    def _tracks(self):
        uids = [None] * 38
        for side, stack in enumerate(self.stacks):
            for row, tile in enumerate(stack[:19]):
                uids[19 * side + row] = self.tiles.uids[tile]
        return Tracks(self.tiles, uids, self.dead)

    def look(self):
        self.referee.see(self._tracks(), self.now_ms)
        self.wait(50)

    def wait(self, duration_ms):
        for step_ms in [500] * (duration_ms // 500) + [duration_ms % 500]:
            while not self.referee.round.is_judged():
                self.referee.round.judge()
            self.now_ms += step_ms
            self.referee.tick(self.now_ms)

    def put(self, side, *tiles):
        self.stacks[side] += tiles
        self.look()

    def take(self, side, *tiles):
        self.stacks[side] = [tile for tile in self.stacks[side] if tile not in tiles]
        self.look()

    def deal(self, random):
        """Deal by the rulebook, and return the pile."""
        pile = list(range(len(STANDARD_SET)))
        random.shuffle(pile)
        for side in (0, 1):
            vowels = [tile for tile in pile if STANDARD_SET[tile] in "AEIOU"]
            hand = vowels[:2] + [tile for tile in pile if tile not in vowels][:4]
            pile = [tile for tile in pile if tile not in hand]
            self.put(side, *hand)
        return pile
