"""Tiles that moved before a round's marble stopped may have been the end of the round before."""

from firmware.games.question import Move, Question
from firmware.games.tiles import among, apart_from
from firmware.games.up.account import Account
from firmware.games.up.rules import REVIEW, ROLL, THINK, Rules
from firmware.games.up.waits import GROWING_MS, QUIET_MS, Waits

_HANDFUL_MS = 600
_MOST_LATE = 4  # of several strays


class LateTiles:
    def __init__(self, rules: Rules, account: Account, waits: Waits) -> None:
        self._rules, self._account, self._waits = rules, account, waits
        self.closed_ms = -GROWING_MS  # when the last round's tiles last moved
        self._began_ms = -_HANDFUL_MS  # when the first stray was lifted
        self._is_soon = False  # straight after the last round's tiles
        self._is_uncalled = False  # and before any call or marble
        self._is_doubted = True  # only the table can place them: they were asked about, or in a saved game
        self._presumed: Move | None = None  # late, unless the next round turns out to need no call

    def see(self, now_ms: int, had_strays: bool, was_off: bool) -> None:
        account, round_ = self._account, self._rules.round
        if not had_strays:
            self._is_soon, self._began_ms = not was_off and now_ms - self.closed_ms < GROWING_MS, now_ms
            self._is_uncalled, self._is_doubted = not round_.is_called(), False
        # A starting tile lifted in the same handful can be seen to go last. With no call, it may be a swap.
        for side, starter in enumerate(() if self._is_uncalled else round_.starters):
            if now_ms - self._began_ms < _HANDFUL_MS and (
                starter in account.lifted or starter in round_.taken[1 - side]
            ):
                account.strays = [
                    t for t in account.strays if t in account.in_gap or t not in round_.opening[side]
                ]

    def follow(self, move: Move, is_answer: bool) -> None:
        account, presumed = self._account, self._presumed
        if presumed and move is presumed:
            self._presumed, self._is_doubted, self._began_ms = None, True, -_HANDFUL_MS  # nor of a handful
            account.strays, account.stray_round = list(move.tiles) + account.strays, move.number + 1
            return
        if move.verb == "late" and not is_answer and move.tiles[0] in account.strays:
            earlier = list(presumed.tiles) if presumed and presumed.side != move.side else []
            self._presumed = Move("late", 1 - (move.side or 0), earlier + list(move.tiles), move.number)
        account.strays = apart_from(account.strays, move.tiles)
        self._is_doubted = False

    def read(self) -> Move | Question | None:
        rules, account, waits, presumed = self._rules, self._account, self._waits, self._presumed
        if presumed and rules.number < presumed.number:  # its round was undone, or its game is over
            self._presumed = None
        elif presumed and rules.number > presumed.number:
            after, is_closed = rules.round_of(presumed.number + 1), rules.number > presumed.number + 1
            word = [] if after.is_called() else after.taken[0] + after.taken[1]
            if apart_from(word, account.strays) or (word and (is_closed or rules.words_are_taken())):
                return presumed
            if after.is_called() or is_closed:
                self._presumed = None
        if account.next_strays and not account.strays:
            account.stray_round += 1
            taken = rules.round_of(account.stray_round).taken
            account.strays = among(account.next_strays, taken[0] + taken[1] + account.loose)
            account.next_strays, self._is_doubted = [], bool(account.strays)
        number = account.stray_round
        if not account.strays or number <= rules.oldest():
            account.strays = []
            return None
        round_, last = rules.round_of(number), rules.round_of(number - 1)
        is_idle = rules.phase == THINK and not any(round_.called) and waits.is_still(QUIET_MS)
        is_idle = is_idle or (self._is_uncalled and round_.is_called() and rules.phase in (THINK, ROLL))
        is_at_rest = number < rules.number or rules.phase == REVIEW or is_idle
        if (account.is_loose_in(number) or not is_at_rest) and not self._is_doubted:
            return None
        side, spoils = int(account.strays[0] in round_.opening[0]), round_.has_fault()
        tiles = [tile for tile in account.strays if (tile in round_.opening[0]) == side]
        late, early = Move("late", side, tiles, number - 1), Move("early", side, tiles, number)
        has_own_word = len(round_.taken[side]) > len(tiles) and waits.fit(round_, tiles)
        is_sound = (not spoils or has_own_word) and (round_.is_called() or not self._is_soon)
        is_whole = number < rules.number or is_sound or waits.is_still(GROWING_MS)
        fits = waits.fit(last, tiles)
        is_alone = not apart_from(round_.taken[1 - side], account.strays)  # or play has gone on
        if fits and spoils and is_alone and self._is_soon and self._is_uncalled and not self._is_doubted:
            return late
        # Any that were late were lifted first.
        firsts = [tiles[:count] for count in range(min(len(tiles) - 1, _MOST_LATE), 0, -1)]
        fits = fits or (spoils and any([waits.fit(last, some) for some in firsts]))
        signs = fits + spoils + (self._is_soon or last.is_flagged(side))
        signs += tiles[0] in account.in_gap or (self._is_uncalled and round_.is_called())
        self._is_doubted |= signs > 1 and not waits.pending
        if self._is_doubted:
            partly = [Move("late", side, some, number - 1) for some in firsts]
            return Question("move-back", tiles, 1 - side, [late, early] + partly)
        return early if is_whole and not is_idle else None
