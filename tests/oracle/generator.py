"""Generates whole games as table scripts, with the scorer's verdicts as `expect` lines."""

import copy
import random
from collections import Counter
from dataclasses import dataclass

from tests.oracle import bots
from tests.oracle.hands import Hands
from tests.oracle.scorer import ALL_TILES, BLANK, ENDING_BONUS, OTHER, SIDES, TOP_SQUARE, Score, is_vowel

SENSED_MS = 800  # a tile has been read, with room to spare
REVIEWED_MS = 1900  # and a second of quiet has passed
COUNTED_DOWN_MS = 7500  # and so have five more
BOOTED_MS = 3000
LONGEST_LULL_MS = 3000  # any longer, and a half-finished round might rightly be declared a win
NO_WORDS = {"A": [], "B": []}


@dataclass(frozen=True)
class Options:
    game: str | None = None  # "up" or "points"; by default even seeds race and odd ones play for points
    noise_percent: int = 0
    power_cut_chance: float = 0.0  # for each round
    mischief: float = 1.0  # scales the chance of phoneys, passes, early tiles, scrambling and the like
    neck_and_neck_chance: float = 0.15  # such a game is steered towards two full tracks
    paces_ms: tuple[int, ...] = (20, 50, 100, 100, 150, 300)
    marble_ms: tuple[int, int] = (1500, 2000)
    reports: bool = False  # a `report` line after every round


@dataclass(frozen=True)
class Game:
    seed: int
    script: str
    score: Score
    duration_ms: int
    situations: Counter  # how often each notable thing happened


def generate(seed, words, options=None, vocabulary=None):
    """Return the game of this seed. `words` judges; the players know `vocabulary`, by default all of it."""
    return _Director(seed, words, options or Options(), vocabulary or words).play()


class _UnsettledError(Exception):
    """The rulings do not say how this round ends, so it is played again differently."""


@dataclass
class _Round:
    taken: dict[str, list[str]]
    spelled: dict[str, list[str]]
    kept: dict[str, list[str]]
    first_caller: str
    pressed: str = ""  # the sides whose call the board knows of
    first_is_known: bool = True
    cut: str | None = None  # the phase in which the power fails

    def is_phoney(self, side):
        return bool(self.taken[side]) and not self.spelled[side]


class _Director:
    def __init__(self, seed, words, options, vocabulary):
        self.seed, self.words, self.options, self.vocabulary = seed, words, options, vocabulary
        self.rng = rng = random.Random(seed)
        self.game = options.game or ("up", "points")[seed % 2]
        self.bots = {
            side: bots.Bot(rng.randint(4, 9), rng.choice((2, 5, 30)), self.game == "points") for side in SIDES
        }
        self.neck_and_neck = rng.random() < options.neck_and_neck_chance
        self.marble_ms = rng.randint(*options.marble_ms)
        self.slack_ms = 60 * options.noise_percent
        self.hands = Hands()
        self.situations = Counter()
        self.early_tile_on = {}
        self.marble_is_down = False
        self.in_a_hurry = False  # the last round's second of quiet is still to come
        # A box of 45 with one blank, as sold, or the whole set with two.
        lettered = [tile for tile in ALL_TILES if tile[0] != BLANK]
        vowels = [tile for tile in lettered if is_vowel(tile)]
        consonants = [tile for tile in lettered if not is_vowel(tile)]
        box = [*rng.sample(vowels, 17), *rng.sample(consonants, 27), "?1"]
        self.pile = box if rng.random() < 0.7 else list(ALL_TILES)
        rng.shuffle(self.pile)

    def play(self):
        self.hands.write(f"game {self.game}")
        if self.options.noise_percent:
            self.hands.write(f"noise {self.options.noise_percent}")
        self._deal()
        while not self.score.winner:
            self._place_starting_tiles()
            self._play_settled_round()
        script = "\n".join(self.hands.lines) + "\n"
        return Game(self.seed, script, self.score, self.hands.now_ms, self.situations)

    def _happens(self, chance):
        return self.rng.random() < chance * self.options.mischief

    def _note(self, situation, happened=True):
        if happened:
            self.situations[situation] += 1

    def _rest(self, duration_ms):
        self.hands.rest(duration_ms + self.slack_ms)

    def _change_pace(self):
        self.hands.pace(self.rng.choice(self.options.paces_ms))

    def _interleave(self, sequences):
        """Yield every item, keeping only the order within each sequence."""
        waiting = [list(sequence) for sequence in sequences if sequence]
        while waiting:
            yield self.rng.choice(waiting).pop(0)
            waiting = [sequence for sequence in waiting if sequence]

    def _deal(self):
        dealt = {}
        for side in SIDES:
            dealt[side] = [tile for tile in self.pile if is_vowel(tile)][:2]
            dealt[side] += [tile for tile in self.pile if not is_vowel(tile)][:4]
            self.rng.shuffle(dealt[side])
            self.pile = [tile for tile in self.pile if tile not in dealt[side]]
        self.rng.shuffle(self.pile)
        self._change_pace()
        for side, tile in self._interleave([(side, tile) for tile in dealt[side]] for side in SIDES):
            self.hands.put(side, tile)
        self.score = Score(self.game == "points", {side: frozenset(dealt[side]) for side in SIDES})
        self._rest(SENSED_MS)
        self.hands.expect(phase="draw", heights=self.score.heights)

    def _place_starting_tiles(self):
        hands, before = self.hands, self.score
        hands.write(f"# Round {before.round + 1}")
        self._change_pace()
        tile_on = {side: self.early_tile_on.get(side) or self.pile.pop() for side in SIDES}
        steps = [[(hands.put, side, tile_on[side])] for side in SIDES if side not in self.early_tile_on]
        for side in filter(before.is_full, SIDES):
            self._note("swap on a full track")
            steps.append([(hands.take, side, before.starting_tile_on[side])])
            self.pile.insert(self.rng.randint(0, len(self.pile)), before.starting_tile_on[side])
        if self.marble_is_down:
            steps.append([(hands.marble, "reset")])
        for action, *arguments in self._interleave(steps):
            action(*arguments)
        self.early_tile_on, self.marble_is_down = {}, False
        self.score = before.after_starting_tiles(tile_on)
        self._note("starting tile on the top square", any(map(self.score.is_full, SIDES)))
        self._rest(REVIEWED_MS if self.in_a_hurry else SENSED_MS)
        self.in_a_hurry = False
        self._expect_thinking()

    def _expect_thinking(self):
        score = self.score
        self.hands.expect(
            phase="think",
            round=score.round,
            heights=score.heights,
            points=score.points,
            words=NO_WORDS,
            winners=[],
        )

    def _play_settled_round(self):
        state = ("hands", "situations", "pile", "early_tile_on", "marble_is_down", "score")
        while True:
            saved = {name: copy.deepcopy(getattr(self, name)) for name in state}
            try:
                return self._play_round()
            except _UnsettledError:
                vars(self).update(saved)

    def _play_round(self):
        plan = self._plan_round()
        if plan.cut == "think":
            self._cut_power()
            self._expect_thinking()
        if not any(plan.taken.values()):
            self._note("pass")
            return
        self._call_and_roll(plan)
        stacked = self.score.after_words(plan.taken, plan.first_caller)
        final = self.score.after_words(plan.kept, plan.first_caller)
        if plan.cut in ("move", "review") and (stacked.ender or final.ender):
            plan.cut = "over" if plan.cut == "review" else plan.cut
            plan.first_is_known &= plan.cut == "over"
        self._stack_words(plan, stacked, final)
        if plan.kept != plan.taken:
            self._take_back_phoneys(plan, stacked)
        if final.ender:
            self._finish(plan, final)
        elif self._happens(0.15):
            self._note("next tiles with no pause")
            self.in_a_hurry = True
        else:
            self._rest(REVIEWED_MS)
            self._expect_review(plan, plan.kept, final)
            if plan.cut == "review":
                self._cut_power()
                self._expect_review(plan, plan.kept, final)
        if self.options.reports:
            self.hands.write("report")
        self.score = final

    def _plan_round(self):
        rng, score = self.rng, self.score
        starts = {side: score.starting_tile_on[OTHER[side]] for side in SIDES}
        playable = {side: self.vocabulary.playable(starts[side], score.tracks[OTHER[side]]) for side in SIDES}
        chosen = {side: self.bots[side].choose(playable[side], rng) for side in SIDES}
        if self.neck_and_neck:
            chosen = self._words_of_one_length(playable)
        if self._happens(0.05):
            chosen = dict.fromkeys(SIDES)
        taken = {side: self._tiles_taken(side, chosen[side]) for side in SIDES}
        spelled = {side: self.words.spelled_by(starts[side], taken[side]) for side in SIDES}
        kept = {side: taken[side] if spelled[side] or rng.random() < 0.4 else [] for side in SIDES}
        plan = _Round(taken, spelled, kept, rng.choice([side for side in SIDES if taken[side]] or SIDES))
        if rng.random() < self.options.power_cut_chance:
            plan.cut = rng.choice(("think", "roll", "move", "review"))
        for side in filter(taken.get, SIDES):
            letters = [tile[0] for tile in taken[side]]
            self._note("phoney played on", plan.is_phoney(side) and kept[side])
            self._note("blank starts", starts[side][0] == BLANK)
            self._note("blank inside a word", BLANK in letters[1:])
            self._note("blank stands in", letters[0] == BLANK != starts[side][0])
            self._note("twin of the starting tile", starts[side] not in taken[side] and letters[0] != BLANK)
            self._note("anagrams", len(spelled[side]) > 1)
        return plan

    def _words_of_one_length(self, playable):
        lengths = set.intersection(*({len(word) for word in playable[side]} for side in SIDES))
        if not lengths:
            return dict.fromkeys(SIDES)
        length = self.rng.choice(sorted(lengths)[:3])
        return {side: self.rng.choice([w for w in playable[side] if len(w) == length]) for side in SIDES}

    def _tiles_taken(self, side, word):
        track, start = self.score.tracks[OTHER[side]], self.score.starting_tile_on[OTHER[side]]
        if not self.neck_and_neck:
            if self._happens(0.08):
                return bots.phoney(self.words, start, track, self.rng)
            if self._happens(0.35 if self.score.is_full(OTHER[side]) or self.score.is_full(side) else 0.08):
                return []
        if word is None:
            return []
        with_stand_in = self._happens(0.2) and bots.tiles_for(word, start, track, self.rng, True)
        return with_stand_in or bots.tiles_for(word, start, track, self.rng)

    def _cut_power(self, meanwhile=None):
        self._note("power cut")
        self.hands.write("power off")
        if meanwhile:
            meanwhile()
        self.hands.write("power on")
        self.hands.wait(BOOTED_MS)

    def _call_and_roll(self, plan):
        hands, first, second = self.hands, plan.first_caller, OTHER[plan.first_caller]
        hands.pace(min(300, self.rng.choice(self.options.paces_ms)))
        if plan.cut == "roll":
            hands.press(first)
            hands.marble("start")
            self._cut_power(lambda: hands.marble("finish"))
            self._expect_thinking()
            hands.marble("reset")
            self._rest(SENSED_MS)
        plan.first_is_known = not self._happens(0.12)
        presses_late = plan.first_is_known and self._happens(0.2)
        self._note("marble with no button", not plan.first_is_known)
        if plan.first_is_known and not presses_late:
            hands.press(first)
        started_ms = hands.now_ms
        hands.marble("start")
        if presses_late:
            hands.press(first)
        plan.pressed = first if plan.first_is_known else ""
        if not self._happens(0.15) if plan.taken[second] else self._happens(0.15):
            hands.wait(started_ms + max(900, self.marble_ms // 2) - hands.now_ms)
            hands.press(second)
            plan.pressed += second
        hands.wait(started_ms + self.marble_ms + self.rng.randint(-50, 50) - hands.now_ms)
        hands.marble("finish")
        self.marble_is_down = True

    def _carry(self, tiles, source, target):
        """Return the steps of one hand that moves these tiles a few at a time."""
        steps = []
        while tiles:
            count = self.rng.randint(1, 4)
            handful, tiles = tiles[:count], tiles[count:]
            steps += [("take", source, tile) for tile in handful]
            steps += [("put", target, tile) for tile in handful]
        return steps

    def _stack_words(self, plan, stacked, final):
        rng, hands_at_work = self.rng, []
        for side in SIDES:
            tiles = list(plan.taken[side])
            if self._happens(0.5):
                rng.shuffle(tiles)
            split = rng.randint(0, len(tiles)) if self._happens(0.6) else 0
            hands_at_work += [self._carry(part, OTHER[side], side) for part in (tiles[:split], tiles[split:])]
            staying = sorted(self.score.tracks[side] - set(plan.taken[OTHER[side]]))
            if staying and self._happens(0.2):
                self._note("scramble")
                scrambled = rng.sample(staying, rng.randint(1, min(4, len(staying))))
                hands_at_work.append(self._carry(scrambled, side, side))
        side = rng.choice(SIDES)
        has_room = not any(score.is_full(side) for score in (self.score, stacked, final))
        if has_room and not final.ender and self._happens(0.12):
            self._note("early starting tile")
            self.early_tile_on = {side: self.pile.pop()}
            hands_at_work.append([("put", side, self.early_tile_on[side])])
        steps = list(self._interleave(hands_at_work))
        if plan.cut == "move":
            off, on = sorted(rng.randint(0, len(steps)) for _ in range(2))
            self._move(steps[:off])
            self._cut_power(lambda: self._move(steps[off:on]))
            steps = steps[on:]
        self._move(steps)

    def _move(self, steps):
        hands = self.hands
        self._change_pace()
        for index, (verb, side, tile) in enumerate(steps):
            if hands.quiet_ms > LONGEST_LULL_MS and index:
                hands.pace(min(self.options.paces_ms))
            elif index and hands.quiet_ms < 500 and self._happens(0.03):
                self._note("pause with a word half moved")
                hands.wait(self.rng.randint(1200, 1800))
            getattr(hands, verb)(side, tile)

    def _take_back_phoneys(self, plan, stacked):
        self._note("phoney taken back")
        self._rest(REVIEWED_MS)
        if self._own_tiles_above_the_top() or (stacked.ender and self.hands.quiet_ms > LONGEST_LULL_MS):
            raise _UnsettledError
        self._expect_review(plan, plan.taken, stacked)
        losers = [side for side in SIDES if not plan.kept[side]]
        self._move(self._interleave([self._carry(plan.taken[side], side, OTHER[side]) for side in losers]))

    def _own_tiles_above_the_top(self):
        return any(set(self.hands.above_the_top(side)) & self.score.tracks[side] for side in SIDES)

    def _expect_review(self, plan, held, score):
        """Expect only what is settled: not the points of a word in doubt, nor the height of an early tile."""
        fields = {"phase": "review", "round": score.round, "words": plan.spelled, "winners": []}
        if not self.early_tile_on:
            fields["heights"] = score.heights
        if not any(plan.is_phoney(side) and held[side] for side in SIDES):
            bonus_to = score.ender if score.for_points else None
            fields["points"] = {
                side: score.points[side] - ENDING_BONUS * (side == bonus_to) for side in SIDES
            }
        self.hands.expect(**fields)

    def _questions_before_the_win(self, plan, final):
        """Return what the board must ask before it declares the win, each with the button that answers."""
        ender, loser = final.ender, OTHER[final.ender]
        questions = {}
        if self._own_tiles_above_the_top():
            questions["own tiles above the top"] = "ok"
        if plan.is_phoney(ender):
            questions["phoney wins"] = "ok"
        if loser in plan.pressed and not plan.taken[loser]:
            questions["called but took nothing"] = "ok"
        if plan.kept[loser] and final.is_full(loser):
            self._note("both reach the top")
            if plan.is_phoney(loser):
                raise _UnsettledError
            if not plan.first_is_known:
                questions["who was first"] = plan.first_caller
        if len(questions) > 1 or (plan.cut == "move" and (questions or plan.kept != plan.taken)):
            raise _UnsettledError
        return questions

    def _finish(self, plan, final):
        hands = self.hands
        self._note("over the top", final.heights[final.ender] > TOP_SQUARE)
        self._note("the ender loses on points", final.winner != final.ender)
        questions = self._questions_before_the_win(plan, final)
        self._rest(REVIEWED_MS)
        if not self._own_tiles_above_the_top() and hands.quiet_ms < LONGEST_LULL_MS:
            self._expect_review(plan, plan.kept, final)
        for question, button in questions.items():
            self._note(question)
            self._rest(COUNTED_DOWN_MS)
            hands.expect(winners=[])
            hands.press(button)
        self._rest(COUNTED_DOWN_MS)
        result = {"round": final.round, "heights": final.heights, "points": final.points}
        hands.expect(phase="over", winners=[final.winner], words=plan.spelled, **result)
        if plan.cut == "over":
            self._cut_power()
            hands.expect(phase="over", winners=[final.winner], **result)
