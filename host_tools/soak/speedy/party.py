"""The players round the board: they enter words and votes, wait for its answer, and do as it asks."""

import random
from collections import Counter
from collections.abc import Callable
from functools import partial

from host_tools.sim.wiring import TRACKS
from host_tools.soak.board import Board, Hand, Report
from host_tools.soak.failures import Needless, Stuck, Wrong
from host_tools.soak.speedy.hands import PLAYERS, RIDE_MS, Hands, claiming, other, token_of, voting
from host_tools.soak.speedy.judge import Deed, Judge
from host_tools.soak.speedy.minds import HUNDRED, Minds
from host_tools.soak.speedy.rules import Claim, Position, Tiles, faces
from host_tools.soak.speedy.troubles import Troubles
from host_tools.soak.words import default_words

_NAMES = dict(zip(PLAYERS, ("Blue", "Amber", "Three", "Four", "Five", "Six"), strict=True))
_TRIES = 5
_PATIENCE_MS = 8000
_MENU_ITEMS = 20


class Party:
    def __init__(self, board: Board, dice: random.Random, tally: Counter[str], is_tidy: bool) -> None:
        self.board, self.dice, self.tally, self.is_tidy = board, dice, tally, is_tidy
        self.players = PLAYERS[: dice.choice((2, 2, 2, 3, 4, 4, 5, 6))]
        self.minds = Minds(dice, len(HUNDRED) if dice.random() < 0.01 else dice.randint(6, 15))
        self.judge = Judge(board, Position(default_words().all, self.players))
        board.watcher, board.shows_everything = self._watch, is_tidy
        self.troubles = Troubles(board, self.judge, dice, is_tidy)
        self.hands = Hands(board, self.judge, self.troubles, dice, tally)

    @property
    def position(self) -> Position:
        return self.judge.position

    @property
    def report(self) -> Report:
        if not self.board.wait(_PATIENCE_MS, until=lambda: self.board.report):
            raise Stuck("no report", "the board does not answer")
        assert self.board.report
        return self.board.report

    def _watch(self, report: Report) -> None:
        self.judge.look(report)
        self.troubles.notice(report["dead"])
        self.tally["questions"] = self.judge.questions
        if self.is_tidy and report["advice"]:
            raise Needless(report["advice"]["kind"], report["advice"]["text"], {"advice": None})

    def do(self, *gestures: Hand) -> None:
        for gesture in gestures:
            self.board.together(gesture)

    def pause(self, least_ms: int, most_ms: int) -> None:
        self.board.wait(self.dice.randint(least_ms, most_ms))

    def slip(self, name: str, is_unseen: bool = False) -> None:
        self.board.note(f"# {name}")
        self.tally[f"{'unseen slip' if is_unseen else 'slip'}: {name}"] += 1

    # Entering things.

    def side_for(self, player: str) -> str:
        """Choose a track, keeping off one with a square that the board has named."""
        named = {square[0] for square in self.report["dead"]}
        if len(named) == 1 and self.dice.random() < 0.8:
            return other(named.pop())
        return player if player in TRACKS and self.dice.random() < 0.8 else self.dice.choice(TRACKS)

    def lay(self, claim: Claim, side: str, by_token: bool) -> Hand:
        yield from self.hands.fetch([*claim.tiles, *[token_of(claim.player)] * by_token], side)
        yield from self.hands.put(side, claim.tiles)

    def speak(self, player: str, side: str, by_token: bool) -> Hand:
        return self.hands.put_token(side, player) if by_token else self.hands.tap(side)

    def needs_token(self, player: str, side: str) -> bool:
        return player != side or self.dice.random() < 0.1

    def enter(self, claim: Claim, side: str, by_token: bool | None = None) -> Deed:
        by_token = self.needs_token(claim.player, side) if by_token is None else by_token
        self.do(self.lay(claim, side, by_token), self.speak(claim.player, side, by_token))
        return self.hands.latest[side]

    def enter_vote(self, player: str, side: str, by_token: bool) -> Deed:
        if not by_token:
            self.do(self.hands.hold_to_vote(player))
            return self.hands.latest[player]
        self.do(self.hands.fetch([token_of(player)], side))
        if self.hands.could_have_slid(token_of(player), side):
            if self.is_tidy or self.dice.random() < 0.5:
                self.pause(RIDE_MS, 3000)  # to lay its word out in front of the owner
            else:
                self.slip("a token put straight back, to vote")
        self.do(self.hands.put_token(side, player))
        return self.hands.latest[side]

    # Seeing them through.

    def is_answered(self, *deeds: Deed) -> bool:
        """Wait for the board to hear one of these. Return False if it is worth trying again."""
        judge, deed = self.judge, deeds[-1]

        def is_asked() -> bool:
            return judge.questions > deed.questions_before

        leaves_no_sign = judge.may_be_heard(*deeds)
        patience_ms = _PATIENCE_MS
        if leaves_no_sign or deed.may_go_unheard:
            patience_ms = self.troubles.blur_ms() + self.dice.randint(1000, 3000)
        self.board.wait(patience_ms, until=lambda: judge.is_heard(*deeds) or is_asked())
        self.pause(150, 1200)  # to take it in
        if judge.is_heard(*deeds):
            return True
        advice = self.report["advice"]
        if advice and advice["kind"] == "token" and self.settle_token(deed):
            return judge.is_heard(*deeds, self.hands.latest["ok"]) or judge.may_be_heard(*deeds)
        if advice and advice["kind"] == "cannot-read" and advice["choices"] and deed.moves:
            self.answer("claim", answered := Deed(f"yes, {deed.name}", deed.moves[:1]))
            return self.is_answered(*deeds, answered)
        if judge.may_be_heard(*deeds):
            return not advice or advice["kind"] in ("not-a-word", "not-rearranged")
        if not (is_asked() or advice or deed.may_go_unheard or (self.report["dead"] and not deed.moves)):
            raise Wrong("ignored", f"{deed.name}, and the board neither answers nor asks")
        return False

    def insist(self, deed: Deed, is_done: Callable[[], object], again: Callable[[int], Deed]) -> None:
        deeds = [deed]
        for tries in range(_TRIES):
            if self.is_answered(*deeds):
                if is_done():
                    return
                deeds = []
            if self.position.is_over:
                return
            self.tally["entered again"] += 1
            deeds.append(again(tries))
        raise Stuck("never heard", f"{deed.name}, {_TRIES} times over")

    def see_claim_through(self, claim: Claim, side: str, deed: Deed) -> None:
        """Have the claim judged. If part of it was taken for the whole, undo that."""

        def is_done() -> bool:
            position, latest = self.position, self.position.latest
            if position.is_over or latest == claim or position.holds(claim):
                return True
            if latest and latest.player == claim.player and set(latest.tiles) < set(claim.tiles):
                if not position.reason:
                    self.undo()
                return False
            return bool(position.rule(claim.tiles).reason)

        def again(tries: int) -> Deed:
            nonlocal side
            named = any(square[0] == side for square in self.report["dead"])
            if named or (tries >= 1 and side == self.troubles.dead_side) or tries >= 2:
                side = other(side)
            return self.correct(claim, side)

        self.insist(deed, is_done, again)

    def correct(self, claim: Claim, side: str) -> Deed:
        """Enter a word, keeping as much of what stands on the track as is right."""
        hands, stack, token = self.hands, self.hands.stack_on(side), token_of(claim.player)
        kept = 0
        while kept < min(len(stack), len(claim.tiles)) and stack[kept] == claim.tiles[kept]:
            kept += 1
        if not kept or not {token, *claim.tiles}.isdisjoint(hands.stack_on(other(side))):
            return self.enter(claim, side)
        self.do(hands.take(side, stack[kept:][::-1]), hands.put(side, claim.tiles[kept:]))
        self.do(self.speak(claim.player, side, self.needs_token(claim.player, side)))
        return hands.latest[side]

    def claim(self, claim: Claim) -> None:
        side = self.side_for(claim.player)
        self.see_claim_through(claim, side, self.enter(claim, side))

    def see_vote_through(self, player: str, deed: Deed) -> None:
        def again(tries: int) -> Deed:
            self.do(self.hands.clear_both())
            self.pause(300, 2000)
            side = other(self.troubles.dead_side) if tries and self.troubles.dead_side else TRACKS[tries % 2]
            return self.enter_vote(player, side, by_token=player not in TRACKS)

        self.insist(deed, lambda: player in self.position.votes, again)

    def vote(self, player: str) -> None:
        if player not in TRACKS and self.dice.random() < 0.05:
            deed = self.choose(
                Deed(f"{player} votes by menu", [voting(player)]), "Vote to end", _NAMES[player]
            )
        else:
            by_token = player not in TRACKS or self.dice.random() < 0.1
            deed = self.enter_vote(player, self.side_for(player), by_token)
        self.see_vote_through(player, deed)

    # OK and the menu.

    def allowing(self, claim: Claim) -> Deed:
        return Deed(f"OK allows {faces(claim.tiles)}", [partial(Position.allow, claim=claim)])

    def can_allow(self, claim: Claim) -> bool:
        position = self.position
        return position.latest == claim and position.reason == "not-a-word" and "?" not in faces(claim.tiles)

    def answer(self, verb: str, deed: Deed | None = None) -> None:
        """Turn the knob to a choice of the open question, and press it."""
        advice = self.report["advice"]
        wanted = [move[0] for move in advice["moves"]].index(verb)
        for _ in range(abs(wanted - advice["chosen"])):
            self.board.do(f"turn {1 if wanted > advice['chosen'] else -1}")
            self.pause(150, 600)
        self.do(self.hands.press_ok(deed) if deed else self.hands.press("ok"))

    def settle_token(self, awaited: Deed | None = None) -> bool:
        """Say whether a token was put on or only slid down. Return whether that repeated the awaited deed."""
        advice = self.report["advice"]
        if not advice or advice["kind"] != "token":
            return False
        is_meant = awaited is self.hands.by_token.get(TRACKS[advice["side"]], False) and awaited.moves
        if awaited and is_meant:
            self.answer(advice["moves"][0][0], Deed(f"yes, {awaited.name}", awaited.moves[:1]))
        else:
            self.answer("dismiss")
        self.board.wait(
            _PATIENCE_MS, until=lambda: self.report["advice"] != advice and not self.report["judging"]
        )
        return bool(is_meant)

    def overrule(self, claim: Claim) -> None:
        """The table says that a steal in between was never entered."""
        deed = self.allowing(claim)
        if self.dice.random() < 0.5:
            self.answer("overrule", deed)
        else:
            self.do(self.hands.press_ok(deed, 1500))
        self.is_answered(deed)

    def press_ok(self, deed: Deed) -> Deed:
        self.do(self.hands.press_ok(deed))
        return deed

    def see_allowed(self, claim: Claim, ok: Deed) -> None:
        """If the board will not take OK for an unlisted word, enter the word again first."""

        def again(_tries: int) -> Deed:
            if self.troubles.dead_side:
                self.do(self.hands.clear_both())
            self.claim(claim)
            return self.press_ok(self.allowing(claim))

        self.insist(ok, lambda: self.position.holds(claim), again)

    def ending(self) -> Deed:
        return Deed("OK ends the game", [Position.end])

    def end(self) -> None:
        self.settle_token()
        self.insist(
            self.press_ok(self.ending()),
            lambda: self.position.is_over,
            lambda _: self.press_ok(self.ending()),
        )

    def undo(self) -> None:
        if not self.is_answered(self.choose(Deed("undo", [Position.undo]), "Undo claim")):
            raise Stuck("no undo", "the menu's Undo claim did nothing")

    def claim_by_menu(self, claim: Claim) -> None:
        side = other(self.troubles.dead_side) if self.troubles.dead_side else self.dice.choice(TRACKS)
        self.do(self.hands.clear_both(), self.hands.put(side, claim.tiles))
        self.pause(500, 1500)
        deed = Deed(f"{claim.player} claims {faces(claim.tiles)} by menu", [claiming(claim)])
        self.see_claim_through(claim, side, self.choose(deed, "Claim", _NAMES[claim.player]))

    def choose(self, deed: Deed, *path: str) -> Deed:
        for label in path:
            for _ in range(_MENU_ITEMS):
                if (self.report["menu"] or "").startswith(label):
                    break
                self._work_menu(partial(self.board.do, "turn 1"))
            else:
                raise Stuck("not in the menu", f"the menu has no {label}")
            self._work_menu(
                partial(self.press_ok, deed) if label == path[-1] else lambda: self.do(self.hands.press("ok"))
            )
        return deed

    def _work_menu(self, act: Callable[[], object]) -> None:
        shown = self.report["menu"]
        act()
        self.board.wait(self.troubles.blur_ms() + 1000, until=lambda: self.report["menu"] != shown)
        self.pause(50, 400)

    def another_play(self, in_use: Tiles, not_by: str) -> Claim | None:
        """Find a second player a legal play that needs none of these tiles."""
        player = self.dice.choice(self.players.replace(not_by, ""))
        for _ in range(4):
            if tiles := self.minds.find_legal(self.position, in_use):
                return Claim(player, tiles)
            if self.minds.face_down:
                self.minds.flip()
        return None
