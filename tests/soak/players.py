"""Two players who do what the board asks of them, for games that a fixed script could not get through."""

import random

from tests.default_words import default_word_list
from tests.oracle import bots
from tests.oracle.scorer import ALL_TILES, OTHER, SIDES, Score, is_vowel


class Players:
    def __init__(self, session, seed):
        self._session = session
        self._chance = random.Random(f"players {seed}")
        self._pile = self._chance.sample(ALL_TILES, len(ALL_TILES))

    def _help_out(self, report):
        """Slide a stack past its dead square, and answer for tiles that the board cannot read."""
        session = self._session
        advice = report["advice"] or {"kind": None}
        if advice["kind"] == "over-the-top":
            session.do("press ok")
            return True
        if advice["kind"] in ("dead-square", "missing-tile") and not advice["text"].startswith("No reader"):
            side = (report["dead"] or ["A"])[0][0]
            for bottom in session.tracks[side][:1]:
                session.do(f"take {side} {bottom}", f"put {side} {bottom}", "wait 1500")
                return True
        return False

    def _expect(self, **fields):
        return self._session.settle_on(fields, self._help_out)

    def deal(self, for_points):
        hands = {}
        for side in SIDES:
            vowels = [tile for tile in self._pile if is_vowel(tile)]
            hands[side] = vowels[:2] + [tile for tile in self._pile if tile not in vowels][:4]
            self._pile = [tile for tile in self._pile if tile not in hands[side]]
            self._session.do(f"put {side} {' '.join(hands[side])}")
        self._session.do("wait 400")
        self._expect(phase="draw", heights={"A": 6, "B": 6})
        return Score(for_points, {side: frozenset(hands[side]) for side in SIDES})

    def play_round(self, score):
        session, chance, words = self._session, self._chance, default_word_list()
        starters = {side: self._pile.pop() for side in SIDES}
        for side in SIDES:
            if score.is_full(side):
                session.do(f"take {side} {score.starting_tile_on[side]}")
                self._pile.insert(0, score.starting_tile_on[side])
            session.do(f"put {side} {starters[side]}")
        score = score.after_starting_tiles(starters)
        session.do("marble reset", "wait 400")
        self._expect(phase="think", round=score.round, heights=score.heights)
        kept = {}
        for side in SIDES:
            track, starter = score.tracks[OTHER[side]], starters[OTHER[side]]
            word = bots.Bot(8 if side == "A" else 4, 20, False).choose(words.playable(starter, track), chance)
            kept[side] = (word and bots.tiles_for(word, starter, track, chance)) or []
        callers = [side for side in SIDES if kept[side]]
        if not callers:
            return score
        session.do(f"press {callers[0]}", "marble start", "wait 1200", "marble finish")
        session.do(*(f"take {OTHER[side]} {' '.join(kept[side])}" for side in callers))
        session.do(*(f"put {side} {' '.join(kept[side])}" for side in callers), "wait 1400")
        score = score.after_words(kept, callers[0])
        spelled = {side: words.spelled_by(starters[OTHER[side]], kept[side]) for side in SIDES}
        if score.winner:
            session.do("wait 5000")
        self._expect(
            phase="over" if score.winner else "review",
            words=spelled,
            heights=score.heights,
            points=score.points,
            winners=[score.winner] if score.winner else [],
        )
        return score


def with_a_dead_square(session, seed):
    """A reader dies in the first round. It is named within 5 s, and the game is finished without it."""
    chance = random.Random(f"dead {seed}")
    square = f"{chance.choice(SIDES)}{chance.randint(1, 19)}"
    session.do("game points", "pace 150")
    players = Players(session, seed)
    if before_the_deal := chance.random() < 0.3:
        session.do(f"fault dead-reader {square}", "wait 4900", f'expect {{"dead": ["{square}"]}}')
    score = players.deal(for_points=True)
    if not before_the_deal:
        session.do(f"fault dead-reader {square} high", "wait 4900", f'expect {{"dead": ["{square}"]}}')
    while not score.winner:
        score = players.play_round(score)
    session.counts["games"] += 1
