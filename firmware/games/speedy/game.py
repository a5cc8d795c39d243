"""Speedy Scrabble at the board: takes moves from reading to the rules, and shows and sounds the result."""

from micropython import const

from firmware.games.question import Move
from firmware.games.speedy.claim import Claim
from firmware.games.speedy.ledger import Ledger
from firmware.games.speedy.lights import draw_lights
from firmware.games.speedy.reading import DISMISS, HOLD_OK, TAP_OK, Reading
from firmware.games.speedy.rules import ALLOW, CLAIM, CONCEDE, END, OVER, OVERRULE, VOTE, Rules
from firmware.games.speedy.screen import SpeedyScreen, player_names
from firmware.games.tiles import BLANK, pack, unpack
from firmware.sensing import events
from firmware.ui import sounds
from firmware.ui.activity import Game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.games.speedy.opponent import Opponent
    from firmware.ui.activity import Item
    from firmware.ui.frame import Frame
    from firmware.ui.shell import Shell

PLAYERS = "ABCDEF"

_DISPUTE_MS = const(90000)  # after which its old words are forgotten


class SpeedyGame(Game):
    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.rules = self._new_rules()
        self.dispute: Rules | None = None  # stands in for the game while the board only judges
        self.opponent: Opponent | None = None
        self.reading = Reading(shell.tracks)
        self.screen = SpeedyScreen()
        self._claims: list[Claim | None] = [None, None]  # by track, begun before anyone asks
        self._awaited: Move | None = None  # a claim that is being judged
        self._revision = 0
        self._follow_settings()

    def _new_rules(self) -> Rules:
        return Rules(self.shell.tile_set, self.shell.vocabulary, self.shell.settings)

    def _follow_settings(self) -> None:
        if self.shell.settings.judge != bool(self.dispute):
            self.dispute = None if self.dispute else self._new_rules()
        if not self.rules.is_duel():
            self.opponent = None
        elif not self.opponent:
            from firmware.games.speedy.opponent import Opponent

            self.opponent = Opponent(self.rules, self.shell.tracks)
        self.reading.has_centre = bool(self.opponent)

    def on_tracks(self) -> None:
        shell = self.shell
        if not shell.senses.tracks.fault:  # or at power-on they would look empty
            self.reading.is_noisy = shell.senses.evidence.is_noisy()
            self.reading.see(shell.tracks, shell.senses.facts.blurred, shell.now_ms)
        if self.opponent:
            owed = self.opponent.owed
            self.opponent.see(shell.tracks, shell.now_ms)
            if owed and not self.opponent.owed:
                shell.changed("game")

    def on_press(self, button: int, at_ms: int) -> None:
        if button == events.OK:
            self.reading.showing = self.question
        elif not (self.opponent and button):
            if self.screen.buzz(button, at_ms, self.rules, self.shell.tracks):
                self.shell.play(sounds.CALLS[button])
            if self.opponent:
                self.opponent.hear_call(at_ms)

    def on_event(self, kind: int, value: int, at_ms: int) -> None:
        if kind in (events.PRESS, events.TAP, events.HOLD) and not (self.opponent and value == 1):
            self.on_tracks()  # a token may have been waiting for a clear look
            self.reading.hear(kind, value, at_ms, self.shell.senses.facts.blurred)

    def answer(self, move: Move) -> None:
        """Like any other press, it waits for its turn, and then takes the choice if that still stands."""
        self.on_event(events.TAP, events.OK, self.shell.now_ms)

    def tick(self) -> None:
        shell, reading, now_ms = self.shell, self.reading, self.shell.now_ms
        self._follow_settings()
        was_busy, trouble = bool(reading.deeds), reading.trouble
        if move := self._awaited or reading.next_move(self.dispute or self.rules, now_ms):
            self.play(move)
        elif self.opponent and not reading.deeds and (move := self.opponent.tick(now_ms)):
            self.play(move, self.opponent.claim)
        if reading.trouble and reading.trouble is not trouble:
            shell.play(sounds.CHIRP)
        if self.dispute and self.dispute.ledger.held and now_ms - self.screen.judged_ms > _DISPUTE_MS:
            self.play(Move(TAP_OK))
        if self.rules.revision + reading.revision != self._revision:
            self._revision = self.rules.revision + reading.revision
            shell.changed("game")
        shell.stale |= (was_busy and not reading.deeds) or reading.trouble is not trouble
        if shell.stale:
            reading.refresh(self.dispute or self.rules, bool(self._awaited))
            self.question = reading.question
        self.wake_ms = now_ms if reading.deeds or reading.trouble or self.opponent or self.dispute else None

    def play(self, move: Move, claim: Claim | None = None) -> None:
        shell, rules, is_boards = self.shell, self.dispute or self.rules, bool(claim)
        if move.verb in (CLAIM, OVERRULE) and not claim:
            claim = self._claim_of(move.tiles, move.number, move.verb == OVERRULE)
            self._awaited = None if claim.is_judged else move
            if self._awaited:
                return
        shell.stale = True
        if move.verb in (TAP_OK, HOLD_OK) or (self.dispute and move.verb == CONCEDE):
            self._use_ok(rules, move.verb == HOLD_OK)
        elif move.verb == DISMISS or (self.dispute and move.verb == VOTE) or rules.play(move, claim):
            pass
        elif claim or move.verb == ALLOW:
            self.screen.show_verdict(shell.now_ms)
            shell.play(sounds.CALLS[1] if is_boards else sounds.DOUBT if rules.outcome else sounds.RISE)
            if not is_boards and shell.holder() is self:
                shell.close_all()  # so that no menu hides the verdict
            if self.dispute and rules.verdict and rules.verdict.claim.sources and not rules.outcome:
                rules.ledger = Ledger()  # it is settled, and the next one must start afresh
        elif move.verb == END:
            shell.play(sounds.FANFARE)
        elif move.verb == VOTE:
            self.screen.show_votes(shell.now_ms)
            shell.play(sounds.TICK)

    def _use_ok(self, rules: Rules, is_held: bool) -> None:
        shell, claim = self.shell, rules.verdict and rules.verdict.claim
        if not is_held:
            if self.dispute:
                self.dispute = self._new_rules()
            elif rules.phase == OVER:
                shell.open("games.speedy.review.MissedPlays", rules)
        elif shell.tracks.unknown:
            shell.open("ui.one_tile.OneTile", None)
        elif rules.phase == OVER:
            shell.start_game("speedy")
        elif claim and claim.is_allowed and BLANK not in claim.text():
            claim.is_allowed = False
            if shell.keep_house_word(claim.text().upper()):
                self.screen.say(shell.now_ms, claim.text().upper(), "is now a house word")

    def _claim_of(self, tiles: "Sequence[int]", side: int, any_order: bool) -> Claim:
        rules, claim = self.dispute or self.rules, self._claims[side]
        if not (claim and claim.is_about(rules.ledger, tiles, any_order)):
            claim = self._claims[side] = rules.examine(list(tiles), any_order)
        return claim

    def work(self) -> bool:
        if (move := self._awaited) and self.shell.holder() is self:
            self._claim_of(move.tiles, move.number, move.verb == OVERRULE).step()
            self.tick()  # the next regular one could be 40 ms away
            return True
        # Reading a blank can take longer than a verdict may, so judging starts as the tiles land.
        for side in (0,) if self.opponent else (0, 1):
            stack = self.shell.tracks.stacks[side]
            if stack and not (claim := self._claim_of(stack, side, False)).is_judged:
                claim.step()
                return True
        return self.screen.work(self.rules) or bool(self.opponent and self.opponent.work())

    def awaits_search(self) -> bool:
        return bool(self._awaited)

    def _is_deciding(self) -> bool:
        return bool(self._awaited) or self.reading.is_busy(self.shell.now_ms)

    def is_judging(self) -> bool:
        # A verdict is not final until a power cut cannot undo it.
        return self._is_deciding() or ("game" in self.shell.unsaved and not self.shell.store.is_failing)

    def draw(self, frame: "Frame") -> None:
        rules, tracks, question = self.dispute or self.rules, self.shell.tracks, self.question
        owed = self.opponent.owed if self.opponent else []
        asked = list(question.tiles) if question and question is self.reading.trouble else []
        draw_lights(frame, rules, tracks, owed or asked, frame.now_ms - self.screen.judged_ms)
        self.screen.draw(frame, rules, tracks, question, owed)

    def menu(self) -> "list[Item]":
        from firmware.games.speedy.menu import items

        return items(self.shell, self.rules, self.reading, self.play)

    def report(self) -> "dict[str, Any]":
        rules, ledger = self.rules, self.rules.ledger
        dispute, verdict = self.dispute, (self.dispute or rules).verdict
        outcome, flipper = (dispute or rules).outcome, rules.flipper()
        return {
            "phase": rules.phase,
            "words": {
                PLAYERS[player]: sorted([ledger.text(word).upper() for word in ledger.held_by(player)])
                for player in range(rules.players())
            },
            "winners": [PLAYERS[player] for player in rules.winners()],
            "claim": None if outcome is None else {"accepted": not outcome, "reason": outcome or None},
            "flip": None if flipper is None else PLAYERS[flipper],
            "votes": [PLAYERS[player] for player in rules.votes],
            "board_claim": self.opponent and self.opponent.report(),
            "question": self.question and self.question.kind,
            "judging": self._is_deciding(),
            "claimed": verdict and pack(verdict.claim.tiles),
            "dispute": dispute and [pack(tiles) for tiles in dispute.ledger.tiles],  # type: ignore[arg-type]
        }

    def record(self) -> "dict[str, Any] | None":
        if self.rules.phase != OVER:
            return None
        from firmware.games.speedy.record import record_of

        return record_of(self.rules, player_names(self.rules), 1 if self.opponent else len(PLAYERS))

    def state(self) -> "dict[str, Any]":
        state = self.rules.state()
        state["spoken"] = self.reading.state()
        state["owed"] = pack(self.opponent.owed if self.opponent else [])
        return state

    def restore(self, state: "dict[str, Any]") -> None:
        self.rules.restore(state)
        self.reading.restore(state, self.shell.tile_set)
        if self.opponent:
            self.opponent.owed = unpack(state["owed"], self.shell.tile_set)
