"""The board as a player, for one round."""

from firmware.games.up.position import ROLL, THINK
from firmware.games.up.rack_search import RackSearch
from firmware.games.up.referee import Referee

SIDE = 1

# By level, from 1: the longest word that it sees, and its least and greatest thinking time in seconds.
# Its vocabulary is the dictionary's level of the same number.
_LEVELS = ((4, 12, 24), (5, 9, 18), (7, 6, 13), (19, 4, 8))


class Opponent:
    def __init__(self, referee: Referee, level: int, side: int = SIDE) -> None:
        self._referee = referee
        self._side = side
        round_ = referee.round
        max_length, least_s, greatest_s = _LEVELS[level - 1]
        lexicon = referee.vocabulary.lexicon
        self.search = RackSearch(
            round_, side, referee.tile_set, lexicon, level, referee.for_points, max_length
        )
        # The tiles are random already, so they stand in for dice, and a game replays exactly.
        dice = sum(round_.ledger.opening[1 - side]) * 7919 + referee.number * 104729
        self._due_ms = referee.now_ms + 1000 * least_s + dice % (1000 * (greatest_s - least_s))

    def tick(self, now_ms: int) -> bool:
        """Call once the thinking time is up, which starts the lights. Return whether it called just now."""
        referee = self._referee
        if now_ms < self._due_ms or self.has_called() or not self.search.word:
            return False
        if referee.phase in (THINK, ROLL):
            referee.press(self._side, now_ms, False)
        return self.has_called()

    def has_called(self) -> bool:
        return self._referee.round.calls.called[self._side]

    def is_stumped(self, now_ms: int) -> bool:
        return now_ms >= self._due_ms and self.search.is_done() and not self.search.word

    def tiles_owed(self) -> list[int]:
        """Return the tiles of its word that are still to be moved for it. A twin will do as well."""
        round_ = self._referee.round
        if not self.has_called() or round_.rejected[self._side]:
            return []
        taken = round_.ledger.taken[self._side]
        symbols = self._referee.tile_set.symbols
        twins = [symbols[tile] for tile in taken if tile not in self.search.tiles]
        owed = []
        for tile in self.search.tiles:
            if tile not in taken:
                if symbols[tile] in twins:
                    twins.remove(symbols[tile])
                else:
                    owed.append(tile)
        return owed
