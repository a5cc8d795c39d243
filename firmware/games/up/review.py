"""Reads a round whose words are stacked: whether it is closed, banked or won, or what must be asked first."""

from micropython import const

from firmware.games.question import Move, Question
from firmware.games.tiles import apart_from
from firmware.games.up.account import Account
from firmware.games.up.race import Race
from firmware.games.up.rules import Rules
from firmware.games.up.waits import GROWING_MS, SLOWEST_MS, STILL_MS, WAITING_MS, Waits
from firmware.games.up.word import NO_STARTING_LETTER, NOT_IN_LIST, ONE_TILE

_COUNTDOWN_MS = const(5000)
_MOST_OPEN_ROUNDS = const(8)  # each takes heap


class Review:
    def __init__(self, rules: Rules, account: Account, race: Race, waits: Waits) -> None:
        self._rules, self._account, self._race, self._waits = rules, account, race, waits
        self.listed: int | None = None  # the side whose word is under challenge
        self.unfinished: int | None = None  # a side whose word is known, and is only partly stacked
        self.vouched_round = 0  # the table has said where its tiles went, so it was played
        self.tangled_round = 0  # its tiles crossed after one had come from the pile
        self.stood_in = [0, 0]  # by side, the last round in which its word stood as one came from the pile
        self.declares_ms: int | None = None  # while a countdown runs
        # A win that clearing the tracks would accept: each side's word, and the side that ends the game.
        self.standing: tuple[list[int], list[int], int] | None = None

    def oldest_round(self) -> Move | Question | None:
        """A closed round is banked once the next is stacked or passed, and none of its tiles is in doubt."""
        rules, account = self._rules, self._account
        number, round_ = rules.oldest(), rules.rounds[0]
        if len(rules.rounds) < 2:
            return None
        has_strays = account.strays and account.stray_round == number + 1
        if has_strays or account.is_loose_in(number) or round_.unseen():
            return Move("bank") if len(rules.rounds) > _MOST_OPEN_ROUNDS else None
        # Playing on does not settle a flag that may come of a misreading, or of two rounds run together.
        is_broken = False
        for word, stood_in in zip(round_.words, self.stood_in):
            is_broken |= word.fault in (ONE_TILE, NO_STARTING_LETTER) or bool(
                word.fault and stood_in == number
            )
        is_unsure = account.tracks.dead or (is_broken and number == self.tangled_round)
        if is_unsure and (question := self._flagged(number)):
            return Move("bank") if len(rules.rounds) > _MOST_OPEN_ROUNDS else question
        if len(rules.rounds) == 2 and not rules.words_are_taken():
            return None
        if ending := rules.ending(round_):
            return self._flagged(number) or self._unproven(number, ending[0]) or Move("declare")
        return Move("bank")

    def latest_round(self, draw: Move | None) -> Move | Question | None:
        """`draw` opens the next round, if its starting tiles are down."""
        rules, account, waits, round_ = self._rules, self._account, self._waits, self._rules.round
        ending, question = rules.ending(round_), self._flagged(rules.number)
        awaited = [side for side in (0, 1) if round_.is_awaited(side) or side == self.unfinished]
        awaited = [] if rules.pile_is_empty else awaited
        is_early = awaited or (question and not self._race.drew_last())
        if draw and not ending and (not is_early or min(map(len, account.fresh)) > 1):
            return draw
        if self.listed is not None and round_.stands(self.listed):
            tiles = list(round_.taken[self.listed])
            return Question("challenge", tiles, self.listed, [Move("allow", self.listed, tiles)])
        # Laying tiles over the top takes time and gives no sign, and more may follow them.
        laying_ms = len(account.lifted) * waits.pace_ms
        if awaited and (ending or draw) and not question:
            question = Question("waiting-for-tiles", (), awaited[0], [Move("pass", awaited[0])])
            question.is_asked = waits.is_still(laying_ms + WAITING_MS if ending else STILL_MS)
        if question or not ending:
            return question
        self._race.is_decided = True
        question = self._unproven(rules.number, ending[0])
        is_unsure = account.loose or account.tracks.unknown or round_.unseen()
        if question or is_unsure or len(rules.rounds) > 1:
            return question
        # In bluff mode a word stands even when clearing the other track has added to it.
        if not (self.standing and round_.has_fault()):
            self.standing = (list(round_.taken[0]), list(round_.taken[1]), ending[0] or 0)
        self.declares_ms = max(waits.played_ms, waits.moved_ms + laying_ms) + _COUNTDOWN_MS
        return Move("declare") if waits.has_come(self.declares_ms) else None

    def is_as_won(self, tiles: list[int], side: int) -> bool:
        """Return whether the standing win has these tiles on this side."""
        standing, own = self.standing, self._rules.round.opening[side]
        words = standing[0] + standing[1] if standing else []
        return all([(tile in words) != (tile in own) for tile in tiles])

    def accept(self, words: "tuple[list[int], list[int]]") -> Move:
        """Tiles lifted to clear a track can look like tiles over the top, so go back to the words as won."""
        for side, taken in enumerate(self._rules.round.taken):
            if tiles := apart_from(words[side], taken):
                return Move("late", side, tiles)
            if tiles := apart_from(taken, words[side]):
                return Move("late", 1 - side, tiles)
        return Move("declare")

    def _flagged(self, number: int) -> Question | None:
        rules, waits, round_ = self._rules, self._waits, self._rules.round_of(number)
        unasked = None
        for side in filter(round_.is_flagged, (0, 1)):
            word, tiles = round_.words[side], list(round_.taken[side])
            choices = [Move("allow", side, tiles, number), Move("pass", side, (), number)]
            # Until the table has played on, it says no by taking the tiles back.
            question = Question(word.fault or "", tiles, side, choices[: 1 + (number < rules.number)])
            spare = rules.tile_set.spell(apart_from(round_.opening[1 - side], tiles))
            may_grow = word.fault in (ONE_TILE, NO_STARTING_LETTER)
            may_grow |= word.fault == NOT_IN_LIST and bool(spare) and waits.spells(word, spare)
            is_still = waits.is_still(GROWING_MS + len(self._account.lifted) * SLOWEST_MS)
            if is_still or not may_grow or round_.challenged[side] or number < rules.number:
                return question
            question.is_asked, unasked = False, unasked or question
        return unasked

    def _unproven(self, number: int, ender: int | None) -> Question | None:
        """Return what must be asked before a round can end the game."""
        round_ = self._rules.round_of(number)
        if ender is None:
            return Question("who-was-first", (), None, [Move("first", side, (), number) for side in (0, 1)])
        if round_.is_called() or round_.accepted[ender] or self.vouched_round == number:
            return None
        tiles = list(round_.taken[ender])
        return Question("no-marble", tiles, ender, [Move("allow", ender, tiles, number)])
