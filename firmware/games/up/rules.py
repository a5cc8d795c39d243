"""The rulebook of Scrabble Up: a move is refused with a reason, or gives the next state.

The next starting tiles close a round. It can still be corrected until it is banked.
"""

from micropython import const

from firmware.games.tiles import TileSet, apart_from, unpack
from firmware.games.up import outcome
from firmware.games.up.round import Round
from firmware.layout import ROWS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.games.question import Move
    from firmware.games.vocabulary import Vocabulary
    from firmware.storage.settings import Settings

DEAL, DRAW, THINK, ROLL, MOVE, REVIEW, OVER = "deal", "draw", "think", "roll", "move", "review", "over"
_RACING = (THINK, ROLL)
_STACKING = (MOVE, REVIEW)
_PLAYING = _RACING + _STACKING
_DEALT = (DRAW,) + _PLAYING

# Verb: the phases that allow it, and the phase that follows (None for the same). `number` is a round's.
TRANSITIONS: "dict[str, tuple[tuple[str, ...], str | None]]" = {
    "deal": ((DEAL,), DRAW),  # the first `number` of the tiles are side A's stack, and the rest side B's
    "go-on": ((DEAL,) + _DEALT, DRAW),  # likewise, after play that the board did not see
    "hide": ((DRAW,), None),  # the side's stack has a further tile, which is not known
    "draw": (
        (DRAW, REVIEW, MOVE) + _RACING,
        THINK,
    ),  # the starting tiles, from the side's stack on, and any old ones that go out
    "swap": (_PLAYING, None),  # the tile is the one unseen on the side's stack, or else its starting tile
    "drawn": (_PLAYING, None),  # a pass came before this round, and this was its starting tile on the side
    "twins": (_DEALT, None),  # the tiles are pairs with one letter, which change places
    "call": (_PLAYING, None),
    "first": (_PLAYING, None),  # the side called first; None for a dead heat
    "roll": (_PLAYING, ROLL),
    "false-start": ((ROLL,) + _STACKING, THINK),
    "rethink": (_STACKING, THINK),  # the marble ran with no call: words may yet be taken, or called
    "stop": (_RACING + (REVIEW,), MOVE),  # the time is up, or tiles are moving again
    "carry": (_DEALT, None),  # the tiles are on the side's stack
    "retract": (_DEALT, None),  # likewise, but they leave a word that was only presumed: no try is lost
    "late": (_PLAYING, None),  # they were there when that round closed, wherever they have gone since
    "early": (_PLAYING, None),  # they crossed in that round, although before its marble stopped
    "reopen": ((THINK,), MOVE),  # the last round was not finished, so the starting tiles came early
    "rest": ((MOVE,), REVIEW),
    "challenge": (_STACKING + (OVER,), MOVE),  # the side's word
    "allow": (_PLAYING, None),
    "pass": (_PLAYING, None),
    "bank": (_PLAYING, None),  # the oldest closed round
    "end": (_PLAYING, MOVE),  # no tiles are left to draw
    "declare": ((REVIEW, MOVE) + _RACING, OVER),
    "undo": ((OVER, REVIEW, MOVE) + _RACING, MOVE),  # to the opening of the round
    "new-game": ((OVER, DEAL) + _DEALT, DEAL),
}

HAND = const(6)  # tiles dealt to a side
_UNDO_ROUNDS = const(15)
_LOGGED_ROUNDS = const(30)


class Rules:
    """Lists of two are by side."""

    def __init__(self, tile_set: TileSet, vocabulary: "Vocabulary", settings: "Settings") -> None:
        self.tile_set = tile_set
        self.vocabulary = vocabulary
        self.settings = settings
        self.for_points = settings.game == "points"
        self._clear()

    def _clear(self) -> None:
        self.phase = DEAL
        self.number = 0  # of the latest round
        self.banked = [0, 0]  # points
        self.log: list[Sequence[Any]] = []  # the `summary` of each banked round
        self.openings: list[Sequence[Any]] = []  # of banked rounds, each with the points before it
        self.pile_is_empty = False
        self.winner: int | None = None
        self.ender: int | None = None
        self.reason = ""
        self.rounds: list[Round] = []  # those not banked, oldest first
        self.open([[], []], [None, None])

    def open(self, opening: list[list[int]], starters: "list[int | None]") -> None:
        self.round = Round(opening, starters, self.tile_set, self.vocabulary, self.settings)
        self.rounds.append(self.round)

    def oldest(self) -> int:
        """Return the number of the first round that is not banked."""
        return self.number + 1 - len(self.rounds)

    def round_of(self, number: int) -> Round:
        return self.rounds[max(0, min(number, self.number) - self.oldest())]

    def play(self, move: "Move") -> str | None:
        """Return None, or else why the move is refused."""
        verb, side, tiles, number = move.verb, move.side or 0, move.tiles, move.number or self.number
        allowed, then = TRANSITIONS[verb]
        if self.phase not in allowed:
            return "wrong-phase"
        if verb in ("bank", "reopen") and len(self.rounds) < 2:
            return "no-closed-round"
        if verb == "challenge" and not self.round.taken[side]:
            return "no-word"
        if verb == "declare":
            return self._declare()
        if verb == "late":
            self._amend(side, tiles, number)
        elif verb in ("carry", "retract"):
            self.round_of(number).doubted[1 - side] &= verb == "carry"
            self._carry(side, tiles, number)
        elif verb in ("deal", "go-on"):
            self._restack([list(tiles[: move.number]), list(tiles[move.number :])])
        elif verb == "draw":
            self._draw(side, tiles)
        elif verb == "swap":
            self._swap(side, tiles[0], number)
        elif verb == "drawn":
            played = self.rounds.pop()
            self.open(list(map(list, played.opening)), played.starters)
            self.rounds.append(played)
            self.round, self.number = played, self.number + 1
            played.starters = [played.starters[s] if len(played.opening[s]) >= ROWS else None for s in (0, 1)]
            self._swap(side, tiles[0], self.number)
        elif verb == "twins":
            for at in range(0, len(tiles), 2):
                self._exchange(tiles[at], tiles[at + 1])
        elif verb == "bank":
            self._bank()
        elif verb == "reopen":
            self._drop_rounds(len(self.rounds) - 1)
        elif verb == "undo":
            self._undo(number)
        elif verb == "new-game":
            self._clear()
        else:
            self._note(verb, move.side, self.round_of(number))
        if verb in ("challenge", "undo"):
            self.winner, self.ender, self.reason = None, None, ""
        self.phase = then or self.phase
        return None

    def _note(self, verb: str, whose: int | None, round_: Round) -> None:
        side = whose or 0
        if verb == "call":
            round_.called[side] = True
        elif verb == "hide":
            round_.short[side] = True
            round_.starters[side] = round_.opening[side][-1] if round_.height(side) == ROWS - 1 else None
        elif verb == "first":
            round_.first = whose
        elif verb == "roll":
            round_.timed = True
        elif verb == "allow":
            round_.accepted[side] = round_.words[side].letters
        elif verb == "pass":
            round_.passed[side] = True
        elif verb == "challenge":
            round_.challenged[side] = round_.doubted[side] = True
        elif verb == "end":
            self.pile_is_empty = round_.timed = True
        elif verb == "rest":
            for side, word in enumerate(round_.words):
                round_.doubted[side] |= bool(word.fault) and len(word.letters) > 1
        elif verb == "false-start":
            round_.timed = False
            round_.doubted, round_.rejected = [False, False], [False, False]
        round_.update_words()

    def _carry(self, side: int, tiles: "Sequence[int]", number: int) -> None:
        first = max(0, number - self.oldest())
        for index, round_ in enumerate(self.rounds[first:]):
            for tile in tiles:
                round_.carry(tile, side, index > 0)
            round_.update_words()

    def _amend(self, side: int, tiles: "Sequence[int]", number: int) -> None:
        closed, after = self.round_of(number), self.round_of(number + 1)
        closed.doubted[side] = closed.rejected[side] = False
        for tile in tiles:
            ends_on = int(tile in after.stack(1))
            closed.carry(tile, side, False)
            if after is not closed:
                after.carry(tile, side, True)
                after.carry(tile, ends_on, False)
        closed.update_words()
        after.update_words()

    def _restack(self, stacks: list[list[int]]) -> None:
        while self.rounds and self.phase in _PLAYING and not self.rounds[0].is_in_doubt(len(self.rounds) < 2):
            self._bank()
        self.number = max(self.number, len(stacks[0] + stacks[1]) // 2 - HAND)
        self.openings, self.rounds = [], []
        self.open(stacks, [stack[-1] if len(stack) >= ROWS else None for stack in stacks])  # to be swapped

    def _draw(self, first_side: int, tiles: "Sequence[int]") -> None:
        starters: list[int | None] = [None, None]
        stacks = [self.round.stack(0), self.round.stack(1)]
        side = first_side
        for tile in tiles:
            if tile not in self.round.starters:
                stacks[side].append(tile)
                starters[side], side = tile, 1
        for side, old in enumerate(self.round.starters):
            # A full stack has no room, so its starting tile is swapped, even where that cannot be seen.
            if old in tiles or (starters[side] is None and len(stacks[side]) >= ROWS):
                stacks[side] = apart_from(stacks[side], [old])
        short = self.rounds.pop().short if self.phase == DRAW else [False, False]
        self.number += 1
        self.open(stacks, starters)
        self.round.short = short

    def _swap(self, side: int, tile: int, number: int) -> None:
        chosen = self.round_of(number)
        old = None if side in chosen.unseen() else chosen.starters[side]
        if chosen.starters[side] == old:
            chosen.starters[side] = tile
        else:
            chosen.short[side] = False
        for round_ in self.rounds[self.rounds.index(chosen) :]:
            if tile not in round_.opening[side]:
                round_.opening[side] = apart_from(round_.opening[side], [old]) + [tile]
            round_.update_words(True)

    def _exchange(self, one: int, other: int) -> None:
        for round_ in self.rounds:
            lists: list[Any] = round_.opening + round_.taken
            for tiles in lists + [round_.starters]:
                tiles[:] = [other if tile == one else one if tile == other else tile for tile in tiles]

    def _bank(self) -> None:
        round_ = self.rounds[0]
        self.log = self.log[1 - _LOGGED_ROUNDS :] + [self.summary(self.oldest())]
        self.openings = self.openings[1 - _UNDO_ROUNDS :] + [(round_.packed_opening(), self.banked)]
        self.banked = [self.banked[side] + round_.points(side, True) for side in (0, 1)]
        self.rounds.pop(0)

    def _drop_rounds(self, kept: int) -> None:
        self.number -= len(self.rounds) - kept
        self.rounds = self.rounds[:kept]
        self.round = self.rounds[-1]

    def earliest_undo(self) -> int:
        return self.oldest() - len(self.openings)

    def _undo(self, number: int) -> None:
        opening, starters = self.round_of(number).opening, self.round_of(number).starters
        kept = number - self.oldest()
        for _ in range(-kept):
            packed, self.banked = self.openings.pop()
            opening, starters = [unpack(text, self.tile_set) for text in packed[:2]], list(packed[2:])
        self.log = [entry for entry in self.log if entry[0] < number]
        self.number, self.rounds, self.pile_is_empty = number, self.rounds[: max(0, kept)], False
        self.open(opening, starters)

    def _declare(self) -> str | None:
        ending = self.ending(self.rounds[0])
        if not ending or ending[0] is None:
            return "no-winner"
        self._drop_rounds(1)
        self.phase, self.ender, self.winner, self.reason = OVER, ending[0], ending[0], ending[1]
        if self.for_points:
            self.winner, self.reason = outcome.points_winner(self.points(), ending[0])
        return None

    def ending(self, round_: Round) -> "tuple[int | None, str] | None":
        """Return who ends the game and why, if this round does so once its flagged words are allowed."""
        heights = [round_.height(0), round_.height(1)]
        if self.pile_is_empty and round_ is self.round:
            firsts = [entry[4] for entry in self.log] + [each.first for each in self.rounds]
            return outcome.taller(heights, ([None] + [side for side in firsts if side is not None])[-1])
        above: list[int | None] = [None, None]
        for side in (0, 1):
            if round_.has_word(side) and heights[side] >= self.settings.finish[side]:
                above[side] = heights[side] - self.settings.finish[side]
        return outcome.find_ender(above, round_.first)

    def unseen(self) -> list[int]:
        """Return the sides that hold a tile which has never been read."""
        return [side for round_ in self.rounds if self.phase in _PLAYING for side in round_.unseen()]

    def words_are_taken(self) -> bool:
        return self.phase in (MOVE, REVIEW, OVER)

    def flagged(self) -> list[int]:
        return list(filter(self.round.is_flagged, (0, 1))) if self.phase == REVIEW else []

    def has_no_pile(self) -> bool:
        return self.tile_set.letter_count - len(self.round.opening[0]) - len(self.round.opening[1]) < 2

    def points(self) -> list[int]:
        totals = list(self.banked)
        for round_ in self.rounds if self.words_are_taken() else self.rounds[:-1]:
            for side in (0, 1):
                totals[side] += round_.points(side, round_ is not self.round)
        if self.for_points and self.ender is not None:
            totals[self.ender] += outcome.ENDING_BONUS
        return totals

    def summary(self, number: int) -> "tuple[Any, ...]":
        """Return number, words, points, heights and first caller. Unlisted words are tiles in lower case."""
        round_ = self.round_of(number)
        small = self.tile_set.alphabet.small
        return (  # tuples take half the heap of lists, and a game keeps many
            number,
            tuple([word.spellings[0] if word.spellings else small(word.letters) for word in round_.words]),
            (round_.points(0, True), round_.points(1, True)),
            (round_.height(0), round_.height(1)),
            round_.first,
        )
