"""Seeded players with a hundred face-down tiles. They find real plays, and make every kind of mistake."""

import functools
from collections import defaultdict

from tests.speedy.judge import faces

_COUNTS = "A9 B2 C2 D4 E12 F2 G3 H2 I9 J1 K1 L4 M2 N6 O8 P2 Q1 R6 S4 T6 U4 V2 W2 X1 Y2 Z1 ?2"
HUNDRED = [f"{entry[0]}{copy + 1}" for entry in _COUNTS.split() for copy in range(int(entry[1:]))]


@functools.cache
def _anagrams(words):
    index = defaultdict(list)
    for word in sorted(words):
        index["".join(sorted(word))].append(word)
    return index


class Players:
    def __init__(self, judge, dice, slip_chance=0.25):
        self.judge = judge
        self.dice = dice
        self.slip_chance = slip_chance
        self.face_down = dice.sample(HUNDRED, len(HUNDRED))

    @property
    def centre(self):
        elsewhere = set(self.face_down).union(*(word.tiles for word in self.judge.held))
        return [tile for tile in HUNDRED if tile not in elsewhere]

    def claims(self):
        """Yield tiles to lay out, until all are face up and nobody sees more. The caller tells the judge."""
        while self.face_down:
            self.face_down.pop()
            tiles = self.find()
            if tiles and self.dice.random() < self.slip_chance:
                yield self._slip(tiles)
            elif tiles:
                yield tiles

    def find(self):
        """Find a word that some tiles spell, with no thought for the rules of stealing."""
        dice, held, centre = self.dice, self.judge.held, self.centre
        for _ in range(25):
            sources = dice.sample(held, min(len(held), dice.choice((0, 1, 1, 1, 2, 2, 2, 3))))
            added = dice.randint(len(sources) == 1, 2) if sources else dice.randint(3, 6)
            tiles = [tile for word in sources for tile in word.tiles]
            tiles += dice.sample(centre, min(len(centre), added))
            letters = [dice.choice("AEIOSTRN") if tile[0] == "?" else tile[0] for tile in tiles]
            words = _anagrams(self.judge.words).get("".join(sorted(letters)))
            if words and len(tiles) >= 3:
                pool = list(zip(letters, tiles, strict=True))
                return [
                    pool.pop([entry[0] for entry in pool].index(letter))[1] for letter in dice.choice(words)
                ]
        return None

    def _slip(self, tiles):
        dice, tiles = self.dice, list(tiles)
        at = dice.randrange(len(tiles))
        slip = dice.choice(("drop", "shuffle", "twin", "twin", "twin", "any twin", "old word", "tacked on"))
        if slip == "drop":
            del tiles[at]
        elif slip == "shuffle":
            dice.shuffle(tiles)
        elif slip in ("twin", "any twin"):
            pool = self.centre if slip == "twin" else [tile for tile in HUNDRED if tile not in self.face_down]
            for at in dice.sample(range(len(tiles)), len(tiles) - 1):
                twins = [tile for tile in pool if faces([tile]) == tiles[at][0] and tile not in tiles]
                tiles[at] = dice.choice(twins or [tiles[at]])
        elif self.judge.held:
            tiles = list(dice.choice(self.judge.held).tiles)
            tiles = dice.sample(tiles, len(tiles)) if slip == "old word" else (tiles + self.centre[:1])[:19]
        return tiles
