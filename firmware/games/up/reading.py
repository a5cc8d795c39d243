"""Reads the table: what the tiles' moves mean, given the game so far.

It gives a move only when one ordinary story fits the facts. Otherwise it waits, and then it asks.
"""

from micropython import const

from firmware.games.question import Move, Question
from firmware.games.tiles import among, apart_from
from firmware.games.tracks import Tracks
from firmware.games.up import prompts
from firmware.games.up.account import Account
from firmware.games.up.deal import Deal
from firmware.games.up.late import LateTiles
from firmware.games.up.race import Race
from firmware.games.up.review import Review
from firmware.games.up.rules import DEAL, DRAW, HAND, MOVE, OVER, REVIEW, ROLL, THINK, Rules
from firmware.games.up.starters import Starters
from firmware.games.up.waits import QUIET_MS, SLOWEST_MS, STILL_MS, Waits

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    Check = Callable[..., bool]

UNDO = "undo"
LOST_TRACK = "lost-track"


class Reading:
    """Is told the facts, and `read` says what follows. Each move that the rules take goes to `follow`."""

    def __init__(self, rules: Rules, tracks: Tracks) -> None:
        self._rules = rules
        self.waits = Waits(rules)
        self.account = Account(rules, tracks)
        self.starters = Starters(rules, self.account)
        self.race = Race(rules, self.account, self.starters)
        self.review = Review(rules, self.account, self.race, self.waits)
        self._late = LateTiles(rules, self.account, self.waits)
        self._deal = Deal(rules.tile_set, self.account, self.waits)
        self.was_off: Check | None = None  # until that has compared the tracks with the saved game
        self.putting_back: str | None = None  # UNDO or LOST_TRACK
        self._crossed: list[int] | None = None  # the tiles that were on the wrong track as that began
        self._emptied = [False, False]  # since every tile was last in place
        self._misplaced: dict[int, int] = {}  # tile: the side that it had when the last round closed
        self._amended = 0  # a round whose words have just changed

    def see(self, tracks: Tracks, now_ms: int) -> None:
        account, waits = self.account, self.waits
        if self.was_off:
            waits.played_ms, waits.moved_ms = now_ms, now_ms - QUIET_MS
        elif tracks.stacks != account.tracks.stacks:
            pause_ms = now_ms - waits.moved_ms
            if pause_ms > SLOWEST_MS and not account.loose:
                pause_ms //= 2  # for a tile was laid over the top meanwhile
            if account.lifted and pause_ms <= SLOWEST_MS:
                waits.pace_ms = max(waits.pace_ms, pause_ms)
            waits.moved_ms = now_ms
        were_fresh, were_lifted, had_strays = account.fresh, list(account.lifted), bool(account.strays)
        heights = list(map(len, account.tracks.stacks))
        account.see(tracks)
        self.starters.see()
        is_drawn = len(account.fresh[0] + account.fresh[1]) > len(were_fresh[0] + were_fresh[1])
        if is_drawn and not self.starters.has_begun_next():
            self.race.drawn_ms = now_ms
            for side in filter(self._rules.round.stands, (0, 1)):
                self.review.stood_in[side] = self._rules.number
            has_grown = [self.starters.is_alone(s) and len(tracks.stacks[s]) > heights[s] for s in (0, 1)]
            if self.was_off or any(has_grown):  # or else it has come off a dead square
                account.gaps.has_slid = [False, False] if not self._rules.unseen() else account.gaps.has_slid
                in_hand = apart_from(account.loose, were_lifted) if self.was_off else []
                account.since_draw = {tile: account.side_of[tile] for tile in in_hand}
        if account.strays:
            self._late.see(now_ms, had_strays, bool(self.was_off))
        self._note_emptied()
        waits.trials = {}

    def _note_emptied(self) -> None:
        account, were = self.account, self._emptied
        is_whole = not account.loose and (self._rules.phase != OVER or account.gone() < 1)
        self._emptied = [account.tracks.is_empty(side) or (were[side] and not is_whole) for side in (0, 1)]

    def follow(self, move: Move, question: Question | None = None) -> None:
        """`question` is the one that the move answers, if any."""
        account, race, review, waits = self.account, self.race, self.review, self.waits
        verb = "carry" if move.verb == "retract" else move.verb
        if question or verb not in ("call", "first", "bank"):
            waits.played_ms = waits.now_ms
        if verb in ("carry", "late"):
            account.carried(move.tiles, move.side or 0)
            self._amended = move.number if move.tiles else 0
            if move.number == self._rules.number and not question:
                race.stacked_ms = waits.now_ms
                review.tangled_round = move.number if any(account.fresh) else review.tangled_round
            read = among(move.tiles, account.tracks.square_of)
            if question or not review.is_as_won(read, move.side or 0):
                review.standing = None
        if question and verb == "carry":
            account.vouch(question.tiles)
            review.vouched_round = move.number
        elif verb in ("late", "early"):
            self._late.follow(move, bool(question))
        elif verb == "twins":
            account.lifted = {tile: entry for tile, entry in account.lifted.items() if tile not in move.tiles}
        elif verb == "stop":
            waits.moved_ms = max(waits.moved_ms, race.roll.end(waits.now_ms))
        elif verb == "challenge":
            review.listed, review.standing = move.side, None
        elif verb == "allow":
            review.listed, review.standing = None if move.side == review.listed else review.listed, None
        elif verb in ("draw", "reopen", "undo", "go-on", "deal", "new-game"):
            self._late.closed_ms = max(race.stacked_ms, race.roll.end(waits.now_ms))
            account.gaps.has_slid, account.gaps.was_bared = [False, False], [False, False]
            account.asked = among(account.asked, account.vouched) if verb == "draw" else []
            review.listed = review.standing = race.called_ms = race.roll.trouble = self.starters.extra = None
            self.putting_back, self._amended, waits.pace_ms = UNDO if verb == "undo" else None, 0, 0
            self._crossed = None
            if verb == "draw":
                account.settle()
            else:
                account.forget(verb != "reopen")
            if verb == "go-on":
                account.gaps.orders = [among(order, move.tiles) for order in account.gaps.orders]
            if verb not in ("draw", "reopen"):
                self.starters.promised = [None, None]
        is_undone = verb == "carry" and not any(self._rules.round.taken)  # a starting tile may now be spent
        if question or is_undone or verb not in ("carry", "call", "first", "stop", "rest", "bank"):
            account.recount()
            account.see(account.tracks)
            self.starters.see()
        if question and verb == "carry":
            self._note_emptied()

    def heights(self) -> list[int]:
        """Return the heights with the next starting tiles, where a swapped one takes its old one's place."""
        rules, account = self._rules, self.account
        heights = [rules.round.height(0), rules.round.height(1)]
        for side in (0, 1) if rules.phase != OVER and not self.putting_back else ():
            is_gone = rules.phase == THINK and rules.round.starters[side] in account.loose
            heights[side] += max(0, len(account.fresh[side]) - (is_gone or account.spent[side]))
        return heights

    def may_challenge(self) -> bool:
        """After the win, not once the table has begun to clear the tracks."""
        ender = self._rules.ender
        return ender is None or not (self._emptied[ender] or self.account.gone() > 2)

    def read(self, now_ms: int) -> Move | Question | None:
        self.waits.begin(now_ms)
        self.review.declares_ms, self.race.is_decided = None, False
        if self.was_off:
            self._compare_with_save(self.was_off)
        result = None if self.was_off else self._read()
        if isinstance(result, Move):
            return None if self.waits.pending and result.verb not in ("carry", "retract", "stop") else result
        if self.account.tracks.unknown and self._rules.phase != OVER:
            return Question("unknown-tile")
        return None if self.waits.pending else result

    def _compare_with_save(self, is_beyond_save: "Check") -> None:
        rules, account = self._rules, self.account
        is_beyond = rules.phase != DEAL and is_beyond_save(account, rules.round, self.waits)
        self.was_off = is_beyond_save if self.waits.pending else None
        if rules.phase == THINK and not (self.was_off or account.astray or any(rules.round.taken)):
            account.lose(account.loose, True)  # as the marble's start did, which was not saved
        is_dealt = account.gone() > (1 if any(account.fresh) else HAND)
        is_dealt = is_dealt and (is_beyond or max(account.tracks.tops) <= HAND + 1)
        if is_dealt and (self.review.standing or rules.phase == OVER):
            self._emptied = [True, True]
        elif is_beyond and rules.phase != OVER and not self.was_off:
            self.putting_back = self.putting_back or LOST_TRACK

    def _read(self) -> Move | Question | None:
        rules, account, standing, emptied = self._rules, self.account, self.review.standing, self._emptied
        if rules.phase == DEAL:
            return self._deal.read()
        if rules.phase == OVER:
            return Move("new-game") if self._is_dealing_again() else None
        if standing and emptied[standing[2]]:
            return self.review.accept(standing[:2])
        is_refilled = any([emptied[side] and len(account.fresh[side]) > 1 for side in (0, 1)])
        if account.loose and (all(emptied) or is_refilled) and not self.putting_back:
            if None not in self.starters.promised and rules.words_are_taken():
                return self.starters.draw(self.starters.promised)  # these will be put back with the rest
            self.putting_back = LOST_TRACK
        if self.putting_back:
            from firmware.games.up.recovery import put_back

            if self._crossed is None:  # an undone word may reach over the top
                self._crossed = list(account.astray) + (account.loose if self.putting_back == UNDO else [])
            if result := put_back(self.putting_back, account, rules.tile_set.codes, self._crossed):
                return result if rules.number else Move("new-game")
            self.putting_back, self._crossed, self._emptied = None, None, [False, False]
            account.all_are_back()
            account.see(account.tracks)
            self.starters.promised = [None, None]
            self.starters.see()
        return self._read_round()

    def _is_dealing_again(self) -> bool:
        account = self.account
        if all(self._emptied):
            return bool(account.tracks.square_of)
        fresh = len(account.fresh[0] + account.fresh[1])
        is_meant = fresh > 2 or (fresh > 0 and self.waits.is_still(STILL_MS))
        is_meant = is_meant and self.waits.moved_ms > self.waits.played_ms
        return is_meant and account.gone() > 1 and self._deal.is_right()

    def _read_round(self) -> Move | Question | None:
        rules, account, waits = self._rules, self.account, self.waits
        if waits.is_still(QUIET_MS):
            account.settle()
        move = account.next_carry()
        if not (move or waits.pending):  # these forget what they return, so it must not be held back
            move = self.starters.unseen_pass() or self._unmarked_round()
        # A slow hand that holds several tiles can lift another and put it back unseen.
        unseen_ms = min(3 * waits.pace_ms, 2 * SLOWEST_MS) + QUIET_MS if len(account.loose) > 1 else 0
        if account.loose and not move and waits.is_still(max(STILL_MS, unseen_ms)):
            account.lose(account.loose, not rules.round.timed)
        move = move or self.starters.found(waits) or self._next_phase()
        if move or waits.pending:
            return move
        older, latest = self._late.read() or self.review.oldest_round(), self._latest_round()
        for result in (older, latest):
            if isinstance(result, Move):
                return result
        question = prompts.unplaced_tiles(rules, account, self.starters, waits) or older or latest
        return (
            prompts.with_a_way_on(question, rules, account, waits) if isinstance(question, Question) else None
        )

    def _unmarked_round(self) -> Move | None:
        """If a next starting tile is taken, a round began with no call. What moved since the draw is its."""
        rules, account = self._rules, self.account
        if rules.phase in (MOVE, REVIEW) and self.starters.has_begun_next() and not self.review.standing:
            self._misplaced, account.since_draw = account.since_draw, {}
            return self.starters.draw(self.starters.promised)
        if rules.words_are_taken() and self.starters.has_passed() and not self.review.standing:
            return self.starters.draw(self.starters.promised)
        if self._misplaced:
            tile, side = self._misplaced.popitem()
            if tile in account.lifted:
                account.lifted[tile] = (account.lifted[tile][0], rules.number)
            return Move("late", side, [tile], rules.number - 1)
        return None

    def _next_phase(self) -> Move | None:
        rules, account, waits, roll = self._rules, self.account, self.waits, self.race.roll
        phase, round_, amended = rules.phase, rules.round, self._amended
        has_words = bool(round_.taken[0] or round_.taken[1])
        is_left = has_words and account.has_pair() and self.race.drew_last()  # the table has moved on
        is_settled = waits.is_still(QUIET_MS) and not account.is_loose_in(rules.number)
        is_begun, verb = round_.timed or has_words, None
        if phase == ROLL:
            is_left = is_left and (not roll.by_marble or waits.has_come(roll.due_ms))
            verb = "stop" if is_left or waits.has_come(roll.ends_ms) else None
        elif phase == REVIEW:
            may_have_landed = any([account.may_hide(1 - account.side_of[tile]) for tile in account.loose])
            may_have_landed = may_have_landed or len(account.loose) > 1
            is_moving = amended == rules.number or (may_have_landed and account.is_loose_in(rules.number))
            verb = "stop" if is_moving else None if is_begun else "false-start"
        elif phase == MOVE:
            self._amended = amended if amended < rules.number else 0
            is_left = is_left and not (account.loose or round_.is_flagged(0) or round_.is_flagged(1))
            verb = "false-start" if not is_begun else "rest" if is_settled or is_left else None
        elif phase == DRAW:
            is_changed = self.starters.promised == [None, None] or len(account.loose) >= HAND
            is_changed = is_changed and not rules.number and bool(has_words or account.loose)
            verb = "new-game" if is_changed and waits.is_still(QUIET_MS) else None
        elif round_.timed and waits.moved_ms < waits.played_ms and self.starters.swap():
            return self.starters.swap()  # it was not saved, for the power failed in the roll
        elif has_words:  # the marble was forgotten, or the power failed as it ran
            is_forfeit = bool(round_.words[0].forfeit or round_.words[1].forfeit)
            is_forfeit = is_forfeit and len(round_.taken[0] + round_.taken[1]) > len(account.strays)
            is_played = is_settled and (account.has_pair() or is_forfeit)
            is_played = not waits.pending and (is_played or round_.stands(0) or round_.stands(1))
            verb = "stop" if round_.timed or is_played else None
        elif amended == rules.number - 1 and len(rules.rounds) > 1 and not round_.is_called():
            verb = "reopen"
        return Move(verb) if verb else None

    def _latest_round(self) -> Move | Question | None:
        rules, account, waits, round_ = self._rules, self.account, self.waits, self._rules.round
        starters = self.starters
        has_pair = account.has_pair() and not (account.is_loose_in(rules.number) or account.twins())
        has_pair = has_pair and not any(map(starters.suspects, rules.unseen()))
        may_be_sliding = any(account.gaps.buried) and not account.tracks.dead
        has_pair = has_pair and (not may_be_sliding or waits.is_still(QUIET_MS))
        if rules.phase == REVIEW:
            result = self.review.latest_round(starters.draw() if has_pair else None)
            if result or rules.ending(round_):
                return result
            return prompts.starting_tiles(rules, account, starters, waits)
        if rules.phase not in (DRAW, THINK):
            return None
        if has_pair and round_.is_untouched() and (not any(round_.called) or waits.is_still(STILL_MS)):
            return starters.draw()
        question = rules.phase == THINK and prompts.before_the_roll(rules, self.race.called_ms, waits)
        if question or any(round_.called):
            return question or None
        return prompts.starting_tiles(rules, account, starters, waits)
