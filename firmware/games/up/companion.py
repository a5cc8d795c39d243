"""What the board works out beside refereeing: its own word, better words, and whether any word exists."""

from micropython import const

from firmware.games.up.opponent import Opponent
from firmware.games.up.position import OVER, REVIEW, THINK
from firmware.games.up.rack_search import RackSearch
from firmware.games.up.referee import Referee
from firmware.words.lexicon import ANY

_STUMPED_MS = const(20000)
_FAMILIAR = const(3)


class Companion:
    """Serves one round. Its searches run a slice at a time, and only once they are wanted."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self.round = referee.round
        self.starters = list(referee.round.ledger.starters)
        self.level = referee.settings.opponent
        self._playing = (
            self.starters[0] is not None and not referee.rewind and referee.vocabulary.lexicon.available
        )
        self.opponent = Opponent(referee, self.level) if self.level and self._playing else None
        self._any: list[RackSearch] = []
        self._best: list[RackSearch] = []

    def is_current(self) -> bool:
        referee = self._referee
        same_round = referee.round is self.round and self.round.ledger.starters == self.starters
        return same_round and referee.settings.opponent == self.level

    def next_search(self) -> RackSearch | None:
        """Return a search that needs a step."""
        referee = self._referee
        if not self._playing:
            return None
        if (
            referee.phase == THINK
            and not self._any
            and referee.now_ms - referee.entered_ms >= _STUMPED_MS - 2000
        ):
            self._any = self._search_both(ANY, False)
        if referee.phase in (REVIEW, OVER) and not self._best and referee.settings.best_word:
            self._best = self._search_both(_FAMILIAR, referee.for_points)
        for search in ([self.opponent.search] if self.opponent else []) + self._any + self._best:
            if not search.is_done():
                return search
        return None

    def _search_both(self, level: int, for_points: bool) -> list[RackSearch]:
        referee = self._referee
        lexicon = referee.vocabulary.lexicon
        return [RackSearch(self.round, side, referee.tile_set, lexicon, level, for_points) for side in (0, 1)]

    def no_word_exists(self) -> bool:
        referee = self._referee
        if not self._any or referee.now_ms - referee.entered_ms < _STUMPED_MS:
            return False
        for side, search in enumerate(self._any):
            rack = referee.tile_set.spell(self.round.rack(side))
            house_words = referee.vocabulary.house_words_from(self.round.first_letter(side), rack)
            if search.word or house_words or not search.is_done():
                return False
        return True

    def better_word(self, side: int) -> RackSearch | None:
        """Return a familiar word that beats the one taken, once neither side is still to take its own."""
        round_ = self.round
        if not (self._best and self._referee.settings.best_word) or (side and self.opponent):
            return None
        if round_.is_awaited(0) or round_.is_awaited(1):
            return None
        word = round_.words[side]
        made = (word.points if self._referee.for_points else len(word.letters)) if round_.stands(side) else 0
        return self._best[side] if self._best[side].score > made else None
