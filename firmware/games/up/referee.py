"""The phases of a game of Scrabble Up, from the deal to the winner.

deal -> draw -> think -> roll -> move <-> review -> think ... or over
"""

from micropython import const

from firmware.games.up import deal, outcome
from firmware.games.up.ledger import Ledger
from firmware.games.up.position import DEAL, DRAW, MOVE, OVER, REVIEW, ROLL, THINK, Position
from firmware.games.up.roll import Roll
from firmware.games.up.round import Round

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.games.tiles import TileSet
    from firmware.games.tracks import Tracks
    from firmware.games.up.rewind import Rewind
    from firmware.games.vocabulary import Vocabulary
    from firmware.storage.settings import Settings

_QUIET_MS = const(1000)
_STILL_MS = const(2500)  # just before the board asks about a missing tile
_READING_LAG_MS = const(250)  # a call can reach the board before the starting tile that came ahead of it
_UNDO_ROUNDS = const(15)
_LOGGED_ROUNDS = const(30)
_STRANGERS_IN_A_DEAL = const(3)  # more tiles from the pile than a pair of starting tiles explains


class Referee(Position):
    """Is told what the board senses, with the time.

    `revision` rises when there is something new to show, and `checkpoints` when there is something that
    could not be read back from the tracks after a power cut. A save can stall the board for a sixth of a
    second, so there is none while tiles are simply moving.
    """

    def __init__(
        self,
        tile_set: "TileSet",
        vocabulary: "Vocabulary",
        settings: "Settings",
        tracks: "Tracks",
        for_points: bool,
    ) -> None:
        self.tile_set = tile_set
        self.vocabulary = vocabulary
        self.settings = settings
        self.tracks = tracks
        self.for_points = for_points
        self.roll = Roll(settings.marble_ms)
        self.phase = DEAL
        self.revision = self.checkpoints = 0
        self.is_resuming = False
        self.games = 0  # begun since power-on
        self.now_ms = self.moved_ms = 0
        self.missing_ms = 0  # since when a tile has been missing
        self._early: list[tuple[int | None, int]] = []  # (side, or None for the marble; time)
        self.new_game()

    def new_game(self) -> None:
        self.games += 1
        self.number = 0
        self.banked = [0, 0]
        self.log, self.openings = [], []
        self.winner, self.ender, self.reason = None, None, ""
        self.rewind = self.rewind_to = None
        self.pile_is_empty = self.reopened = False
        self.deal = deal.Deal(self.tile_set)
        self._cleared = [False, False]
        self._open(Ledger([[], []], [None, None]), DEAL)

    def _open(self, ledger: Ledger, phase: str) -> None:
        self.round = Round(ledger, self.tile_set, self.vocabulary, self.settings)
        self.roll.trouble = None
        self._enter(phase)
        self._observe()

    def _enter(self, phase: str) -> None:
        if phase != DRAW and not (phase in (MOVE, REVIEW) and self.phase in (MOVE, REVIEW)):
            self.checkpoints += 1
        self.phase = phase
        self.entered_ms = self.now_ms
        self.revision += 1

    # What the board senses.

    def see(self, tracks: "Tracks", now_ms: int) -> None:
        self.now_ms = now_ms
        if self.is_resuming:
            self.is_resuming = False
            self.entered_ms, self.moved_ms = now_ms, now_ms - _QUIET_MS
        elif tracks.stacks != self.tracks.stacks:
            self.moved_ms = now_ms
        self.tracks = tracks
        self._observe()

    def _observe(self) -> None:
        tracks = self.tracks
        if self.rewind_to:
            from firmware.games.up.rewind import Rewind  # few games need it, and code takes heap

            self.rewind = Rewind(self.rewind_to, self.tile_set, tracks)
            return
        self.deal.observe(tracks, self.now_ms)
        if self.phase == OVER:
            self._cleared = [self._cleared[side] or tracks.is_empty(side) for side in (0, 1)]
        elif self.phase != DEAL:
            ledger = self.round.ledger
            if not ledger.missing:
                self.missing_ms = self.now_ms
            ledger.observe(tracks, self.phase != THINK)
            rejected = sum(self.round.rejected)
            if self.phase != DRAW and self.round.update_words() and self.phase == REVIEW:
                self._enter(MOVE)
            self.checkpoints += sum(self.round.rejected) - rejected

    def press(self, side: int, at_ms: int, marble_is_ready: bool) -> None:
        """A call button has gone down."""
        self._hurry()
        if self.phase == THINK:
            self.round.calls.press(side, at_ms, None)
            if self.settings.lights_timer or not marble_is_ready:
                self._start_roll(at_ms, False)
        elif self.phase == ROLL:
            if at_ms <= self.roll.ends_ms:
                self.round.calls.press(side, at_ms, self.roll.started_ms)
        else:
            self._early = self._early[-2:] + [(side, at_ms)]
            return
        self.round.update_words()

    def tap(self, side: int) -> None:
        """A call button was pressed briefly, which answers "who was first?"."""
        ending = self.ending()
        if ending and ending[0] is None:
            self.round.calls.first = side
            self._restart_countdown()

    def challenge(self, side: int) -> None:
        if self.phase == OVER:
            self.winner, self.ender, self.reason = None, None, ""
            self.reopened = True
            self._enter(REVIEW)
            self._observe()
        elif self.phase != REVIEW:
            return
        self.round.challenged[1 - side] = True
        self.round.listed = 1 - side
        self.round.note_doubts()
        self._restart_countdown()

    def marble_started(self, at_ms: int) -> None:
        if self.settings.lights_timer:
            return
        self._hurry()
        fresh = self.round.ledger.fresh
        forgotten = self.phase in (MOVE, REVIEW) and not (self.round.timed or fresh[0] or fresh[1])
        on_lights = self.phase == ROLL and not (self.roll.by_marble or self.roll.trouble)
        if self.phase == THINK or on_lights or (forgotten and not self.rewind):
            self._start_roll(at_ms, True)
        else:
            self.roll.void()
            self._early = self._early[-2:] + [(None, at_ms)]

    def marble_finished(self, at_ms: int) -> None:
        self.roll.finish(at_ms)

    def marble_reset(self) -> None:
        self.roll.void()
        round_ = self.round
        untouched = not (round_.ledger.crossed or round_.words[0].letters or round_.words[1].letters)
        false_start = untouched and not (any(round_.calls.called) or self.rewind or self.pile_is_empty)
        if self.phase in (ROLL, MOVE, REVIEW) and false_start:
            self.roll.trouble = None
            self._enter(THINK)

    def confirm(self) -> bool:
        """OK was pressed: the table has the last word on whatever the board is asking. Return if it was."""
        round_ = self.round
        flagged = self.flagged()
        round_.listed = None
        if self.rewind:
            self._finish_rewind(self.rewind)
        elif self.phase == DEAL:
            if not self._finish_deal():
                return False
        elif self.phase == OVER:
            return False
        elif self.phase == THINK and round_.ledger.adopt_swapped_starters():
            self._observe()
        elif self.looks_abandoned():
            self.new_game()
        elif round_.ledger.missing:
            round_.ledger.vouch(self.tracks)
            self._observe()
        elif flagged:
            round_.accepted[flagged[0]] = round_.words[flagged[0]].letters
            round_.update_words()
        elif self.awaited() is not None:
            round_.has_taken = [True, True]
        elif self.phase in (THINK, REVIEW) and self.has_no_pile():
            self.end_early()
        else:
            return False
        self._restart_countdown()
        return True

    def end_early(self) -> None:
        """No starting tiles are left to draw: the taller stack ends the game."""
        if self.number and self.phase != OVER and not self.rewind:
            self.pile_is_empty = self.round.timed = True
            self._enter(MOVE)
            self._restart_countdown()

    def undo(self) -> None:
        """Go back to the opening of this round or, if that is where the game stands, of the one before."""
        if not self.can_undo():
            return
        opening = self.round.ledger.opening_state()
        if self.phase == THINK or self.rewind:
            opening, self.banked = self.openings.pop()
            self.number -= 1
            self.log = [entry for entry in self.log if entry[0] < self.number]
        self.winner, self.ender, self.reason = None, None, ""
        self.pile_is_empty = self.reopened = False
        self.rewind_to = Ledger.reopen(opening, self.tile_set)
        self._open(self.rewind_to, MOVE)
        self.checkpoints += 1

    # What time does.

    def tick(self, now_ms: int) -> None:
        self.now_ms = now_ms
        phase = self.phase
        ledger = self.round.ledger
        quiet = now_ms - self.moved_ms >= _QUIET_MS
        if self.rewind:
            if self.rewind.is_done and quiet:
                self._finish_rewind(self.rewind)
        elif phase == DEAL:
            if self.deal.is_right():
                self._finish_deal()
        elif phase == OVER:
            if self._is_dealing_again():
                self.new_game()
        elif phase == ROLL:
            if self.roll.has_ended(now_ms):
                self.moved_ms = max(self.moved_ms, self.roll.ends_ms)
                self._enter(MOVE)
        elif phase == DRAW:
            self._tick_draw(quiet)
        elif ledger.missing:
            if now_ms - self.moved_ms >= _STILL_MS:
                ledger.await_slide(self.tracks)
            if (
                quiet
                and self.deal.is_right()
                and len(ledger.fresh[0] + ledger.fresh[1]) >= _STRANGERS_IN_A_DEAL
            ):
                self.new_game()
        elif self.round.is_judged():
            if phase == THINK:
                self._tick_think(quiet)
            elif phase == REVIEW:
                self._tick_review()
            elif quiet:
                self._finish_move()

    def _tick_draw(self, quiet: bool) -> None:
        ledger = self.round.ledger
        disturbed = ledger.missing or ledger.taken[0] or ledger.taken[1]
        if ledger.has_next_starters() and not ledger.missing:
            self._next_round()
        elif disturbed and quiet and (ledger.promised == [None, None] or len(ledger.missing) >= deal.TILES):
            self.new_game()  # the table is changing the deal

    def _tick_think(self, quiet: bool) -> None:
        round_ = self.round
        left, right = round_.words
        if not (left.letters or right.letters):
            if round_.ledger.has_next_starters():
                self._next_round()  # a pass
        elif (round_.timed and round_.ledger.crossed) or (quiet and round_.ledger.has_next_starters()):
            round_.timed = True
            self._enter(MOVE)
        elif quiet and (self._is_whole_word(0) or self._is_whole_word(1)):
            self._enter(MOVE)  # the marble was forgotten

    def _is_whole_word(self, side: int) -> bool:
        return self.round.stands(side) or self.round.words[side].forfeit is not None

    def _finish_move(self) -> None:
        round_ = self.round
        if round_.timed or round_.words[0].letters or round_.words[1].letters:
            doubted = sum(round_.doubted)
            round_.note_doubts()
            self.checkpoints += sum(round_.doubted) - doubted
            self._enter(REVIEW)
        else:
            self._open(Ledger(round_.ledger.opening, round_.ledger.starters), THINK)

    def _tick_review(self) -> None:
        ending = self.ending()
        if not ending:
            if self.round.ledger.has_next_starters():
                self._next_round()
        elif ending[0] is not None and self.awaited() is None and self.countdown_ms() <= 0:
            self._declare(ending[0], ending[1])

    def _hurry(self) -> None:
        """A call with both next starting tiles down closes the old round without waiting for quiet."""
        round_ = self.round
        ledger = round_.ledger
        ready = self.phase in (MOVE, REVIEW) and ledger.has_next_starters() and round_.is_judged()
        if ready and not (ledger.missing or self.rewind or self._ending()):
            self._next_round()

    def _restart_countdown(self) -> None:
        self.entered_ms = self.now_ms
        self.revision += 1
        self.checkpoints += 1

    def _start_roll(self, at_ms: int, by_marble: bool) -> None:
        if self.phase == THINK and self.round.ledger.adopt_swapped_starters():
            self._observe()  # the table plays on with it
        self.roll.start(at_ms, by_marble)
        self.round.timed = True
        self._enter(ROLL)

    def _finish_deal(self) -> bool:
        hands = self.deal.hands()
        if hands:
            self._open(Ledger(hands, [None, None]), DRAW)
        return hands is not None

    def _finish_rewind(self, rewind: "Rewind") -> None:
        self.rewind = self.rewind_to = None
        self._open(rewind.ledger, THINK)

    def _next_round(self) -> None:
        if self.number:
            self.openings = self.openings[1 - _UNDO_ROUNDS :]
            self.openings.append((self.round.ledger.opening_state(), self.banked))
            self.log = self.log[1 - _LOGGED_ROUNDS :] + [self.round_summary()]
            self.banked = [self.banked[side] + self.round.points(side, True) for side in (0, 1)]
        self.number += 1
        self.reopened = False
        self._open(self.round.ledger.next_round(), THINK)
        early, self._early = self._early, []
        for side, at_ms in early:
            if self.now_ms - at_ms <= _READING_LAG_MS:
                if side is None:
                    self.marble_started(at_ms)
                else:
                    self.press(side, at_ms, True)

    def _declare(self, ender: int, reason: str) -> None:
        self.ender = self.winner = ender
        self.reason = reason
        self._cleared = [False, False]
        self._enter(OVER)
        if self.for_points:
            self.winner, self.reason = outcome.points_winner(self.points(), ender)

    def _is_dealing_again(self) -> bool:
        if all(self._cleared):
            return bool(self.tracks.square_of)
        # The tracks may have been cleared and dealt while the power was off.
        ledger = self.round.ledger
        dealt = self.deal.stacks[0] + self.deal.stacks[1]
        return self.deal.is_right() and any(
            [tile not in ledger.opening[0] + ledger.opening[1] for tile in dealt]
        )
