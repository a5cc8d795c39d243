"""Which tiles from the pile are starting tiles: the next pair, a swap, or one on a dead square."""

from firmware.games.question import Move
from firmware.games.tiles import BLANK, among, apart_from
from firmware.games.up.account import Account
from firmware.games.up.rules import DRAW, HAND, THINK, Rules
from firmware.games.up.waits import QUIET_MS, Waits
from firmware.layout import ROWS


class Starters:
    """Lists of two are by side."""

    def __init__(self, rules: Rules, account: Account) -> None:
        self._rules, self._account = rules, account
        self.promised: list[int | None] = [None, None]  # the first to come, remembered even if it is lifted
        self.extra: tuple[int, int] | None = None  # a side, and its lone new tile as the roll began
        self._stand_ins: list[int | None] = [None, None]  # one that came while the starting tile was away
        self._cleared: list[int] = []  # those that were read while the one never read was still buried
        self._slid: list[int] = []  # those that came off a dead square as its stack sank
        self._stacks = list(account.tracks.stacks)

    def see(self) -> None:
        rules, account, promised = self._rules, self._account, self.promised
        round_, square_of = rules.round, account.tracks.square_of
        for tiles in (self._cleared, self._slid):
            tiles[:] = apart_from(tiles, account.side_of) if rules.number else []
        for side in (0, 1):
            promised[side] = None if promised[side] in account.side_of else promised[side]
        for side, fresh in enumerate(account.fresh):
            stack, before = account.tracks.stacks[side], self._stacks[side]
            if fresh and rules.phase != THINK and fresh[0] != promised[1 - side]:
                is_replaced = fresh[0] not in before and promised[side] not in fresh + account.fresh[1 - side]
                is_replaced = is_replaced and rules.phase != DRAW and not account.loose
                is_replaced = is_replaced and (None in promised or round_.height(side) < ROWS - 1)
                promised[side] = fresh[0] if is_replaced or promised[side] is None else promised[side]
            for tile in apart_from(among(fresh, stack), before):
                if square_of[tile] % ROWS > stack.index(tile):
                    if self._is_still_buried(side) and tile != promised[1 - side]:
                        self._cleared.append(tile)
                elif len(stack) <= len(before) or set(stack[stack.index(tile) :]) & set(before):
                    self._slid.append(tile)
            self._stacks[side] = stack
            if round_.starters[side] not in account.loose and not account.spent[side]:
                self._stand_ins[side] = None
            elif rules.phase == THINK and fresh and fresh[0] != self._stand_ins[1 - side]:
                self._stand_ins[side] = fresh[0]

    def is_alone(self, side: int) -> bool:
        """Return whether the side has one new tile, and no other that came first is away in a hand."""
        fresh = self._account.fresh[side]
        return len(fresh) == 1 and self.promised[side] in (None, fresh[0])

    def may_have_pair(self) -> bool:
        """Where the next square is dead, its starting tile lands unseen."""
        fresh, gaps = self._account.fresh, self._account.gaps
        side = int(bool(fresh[0]))  # the one that may lack its tile
        is_blind = gaps.spare[side] and (gaps.buried[side] or not gaps.has_slid[side])
        return bool(fresh[1 - side] and (fresh[side] or (is_blind and side not in self._rules.unseen())))

    def roll_began(self) -> None:
        extra = [(side, tile) for side in (0, 1) for tile in self._account.fresh[side]]
        self.extra = extra[0] if len(extra) == 1 and not self._account.spent[extra[0][0]] else None

    def next_on(self, side: int) -> int | None:
        rules, account, promised = self._rules, self._account, self.promised[side]
        fresh = account.fresh
        is_older = rules.round.short[side] if rules.phase == DRAW else side in rules.unseen()
        if account.gaps.buried[side] and not is_older:
            return None  # it is on a dead square, under the tiles that came after it
        if promised is not None and fresh[side] and promised not in fresh[1 - side]:
            if fresh[side][0] in self._slid:
                return fresh[side][0]  # it lay under the one that was read first
            return promised
        return fresh[side][0] if fresh[side] else None

    def has_begun_next(self) -> bool:
        """Return whether one of the next starting tiles has been taken for a word."""
        promised, fresh = self.promised, self._account.fresh
        is_lone = self._account.since_draw and not self._rules.unseen() and self._stand_ins == [None, None]
        is_pair = None not in promised or is_lone
        return bool(is_pair) and (promised[0] in fresh[1] or promised[1] in fresh[0])

    def has_passed(self) -> bool:
        """A pass adds no tile to a full track: its next starting tile goes as the other track gains one."""
        fresh, promised, round_ = self._account.fresh, self.promised, self._rules.round
        for side in (0, 1) if None not in promised else ():
            is_out = promised[side] not in fresh[0] + fresh[1] and round_.height(side) >= ROWS - 1
            if is_out and len(fresh[1 - side]) > 1:
                return True
        return False

    def draw(self, starters: "list[int | None] | None" = None) -> Move:
        """Return the move that opens the next round. A starting tile that has not been read is left out."""
        left, right = starters or (self.next_on(0), self.next_on(1))
        spent = [self._rules.round.starters[side] for side in (0, 1) if self._account.spent[side]]
        return Move("draw", int(left is None), [tile for tile in [left, right] + spent if tile is not None])

    def swap(self, even_if_full: bool = False) -> Move | None:
        """Return the move that plays with a new tile in place of a starting tile that has gone."""
        account = self._account
        for side, starter in enumerate(self._rules.round.starters if self._rules.phase == THINK else ()):
            has_gone = starter in account.loose and not (account.has_pair() and starter in account.in_gap)
            if account.fresh[side] and (has_gone or (even_if_full and account.spent[side])):
                return Move("swap", side, account.fresh[side][:1])
        return None

    def unseen_pass(self) -> Move | None:
        """A tile that seemed one too many at the call was half of a new pair, if the other half shows."""
        if not self.extra:
            return None
        (side, tile), account, number = self.extra, self._account, self._rules.number
        fresh, has_fault = account.fresh, self._rules.round.has_fault()
        is_shown = account.gaps.spare[1 - side] or (has_fault and len(fresh[0] + fresh[1]) > 1)
        is_taken = tile in fresh[1 - side] or (tile == self.promised[side] and self.has_begun_next())
        if not (is_taken or (is_shown and tile in fresh[side])):
            return None
        self.extra = None
        old = self._rules.round.starters[side]
        if old in account.vouched + list(account.lost) and old not in self._rules.round.taken[1 - side]:
            return Move("swap", side, [tile])  # or it took the place of a starting tile that has gone
        account.lifted = {t: (home, at + (at == number)) for t, (home, at) in account.lifted.items()}
        account.stray_round += account.stray_round == number
        return Move("drawn", side, [tile])

    def suspects(self, side: int) -> list[int]:
        """Return the new tiles in the other side's word, any of which may be the one unseen on this side."""
        may_be_taken = self._rules.round.taken[1 - side] or self._rules.words_are_taken()
        may_be_taken = may_be_taken and not self._is_still_buried(side)
        return apart_from(self._account.fresh[1 - side], self._cleared) if may_be_taken else []

    def _is_still_buried(self, side: int) -> bool:
        account = self._account
        return account.gaps.buried[side] and not (
            account.gaps.was_bared[side] and (account.loose or account.vouched)
        )

    def _unseen_tile(self, side: int, waits: Waits) -> list[int]:
        if self._is_still_buried(side) and waits.is_still(QUIET_MS):  # a sliding stack has gaps too
            self._cleared += apart_from(self._account.fresh[1 - side], self._cleared)
        round_, suspects = self._rules.round, self.suspects(side)
        own = apart_from(self._account.fresh[side], self._cleared)
        # The next pair puts one new tile on each track, so the track with more has the one unseen.
        slid = among(own, self._slid) if len(own) >= len(suspects) else []
        if slid or not suspects:
            return slid or ([] if self._account.is_loose_in(self._rules.number) else own)
        if not (own and len(suspects) > 1) and not waits.is_still(QUIET_MS):
            return []
        taken = round_.taken[1 - side]
        words = [t for t in suspects if waits.spells(round_.spell(1 - side, taken + [t], None, t))]
        is_last = words == self._account.tracks.stacks[1 - side][-1:]
        if len(suspects) > 1 and words and (is_last or self._rules.tile_set.spell(words) == BLANK):
            return []  # the next starting tile may make a word by chance
        gaps = self._account.gaps
        likely = words or (suspects if gaps.has_slid[side] or not gaps.spare[side] else [])
        return [] if waits.pending or len(likely) > 1 else likely

    def found(self, waits: Waits) -> Move | None:
        """A hidden tile shows itself by sliding off its square, or in a word. So does a swap with no call."""
        rules, fresh = self._rules, self._account.fresh
        for side, stack in enumerate(rules.round.opening if rules.phase == DRAW else ()):
            is_unknown = self._account.gaps.buried[side] and (rules.number or len(stack) < HAND)
            is_sure = fresh[side] or (rules.number and self._account.tracks.dead)  # no stack is still sliding
            if is_unknown and is_sure and not (rules.round.short[side] or self._account.loose):
                return Move("hide", side)
        for index, round_ in enumerate(rules.rounds if rules.phase != DRAW else ()):
            for side in round_.unseen():
                if tiles := self._unseen_tile(side, waits):
                    return Move("swap", side, tiles[:1], rules.oldest() + index)
        for side, stand_in in enumerate(self._stand_ins):
            is_played_on = rules.round.starters[side] in self._account.lost and any(rules.round.taken)
            if stand_in is not None and (stand_in in fresh[1 - side] or is_played_on):
                return Move("swap", side, [stand_in])
        return None
