"""Where a game of Scrabble Up stands, and what follows from that. The referee moves it on."""

from micropython import const

from firmware.games.up import deal, outcome

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.games.tiles import TileSet
    from firmware.games.tracks import Tracks
    from firmware.games.up.ledger import Ledger
    from firmware.games.up.rewind import Rewind
    from firmware.games.up.round import Round
    from firmware.storage.settings import Settings

DEAL = "deal"
DRAW = "draw"
THINK = "think"
ROLL = "roll"
MOVE = "move"
REVIEW = "review"
OVER = "over"

_COUNTDOWN_MS = const(5000)


class Position:
    """Lists of two are by side."""

    tile_set: "TileSet"
    settings: "Settings"
    tracks: "Tracks"
    for_points: bool

    now_ms: int
    entered_ms: int  # when this phase began
    moved_ms: int  # when a tile last moved, or anything else that restarts the waits

    phase: str
    deal: deal.Deal
    number: int  # of the round
    round: "Round"
    banked: list[int]  # points from rounds that are final
    log: "list[Sequence[Any]]"  # the `round_summary` of each past round
    openings: "list[Sequence[Any]]"  # of past rounds, each with the points before it
    pile_is_empty: bool

    winner: int | None
    ender: int | None
    reason: str
    reopened: bool  # by a challenge after the end

    rewind_to: "Ledger | None"  # during an undo
    rewind: "Rewind | None"

    def can_undo(self) -> bool:
        return bool(self.openings) or (self.number > 0 and self.phase != THINK and not self.rewind)

    def ending(self) -> "tuple[int | None, str] | None":
        """Return who ends the game and why, if the round under review ends it."""
        return self._ending() if self.phase == REVIEW and not self.round.ledger.missing else None

    def _ending(self) -> "tuple[int | None, str] | None":
        round_ = self.round
        heights = [round_.ledger.height(side) for side in (0, 1)]
        first = round_.calls.first
        if self.pile_is_empty:
            for entry in self.log:
                first = entry[4] if round_.calls.first is None and entry[4] is not None else first
            level = heights[0] == heights[1]
            return (first, outcome.CALLED_FIRST) if level else (heights.index(max(heights)), outcome.TALLER)
        above: list[int | None] = [None, None]
        for side in (0, 1):
            if round_.stands(side) and heights[side] >= self.settings.finish[side]:
                above[side] = heights[side] - self.settings.finish[side]
        return outcome.find_ender(above, first)

    def awaited(self) -> int | None:
        """Return the side whose tiles could still change the result: it called, and has taken nothing."""
        if self.ending() and not self.pile_is_empty:
            for side in (0, 1):
                if self.round.is_awaited(side):
                    return side
        return None

    def countdown_ms(self) -> int:
        return max(self.entered_ms, self.moved_ms) + _COUNTDOWN_MS - self.now_ms

    def flagged(self) -> list[int]:
        return [side for side in (0, 1) if self.phase == REVIEW and self.round.is_flagged(side)]

    def has_no_pile(self) -> bool:
        opening = self.round.ledger.opening
        return not self.pile_is_empty and self.tile_set.letter_count - len(opening[0]) - len(opening[1]) < 2

    def looks_abandoned(self) -> bool:
        """Return whether the tracks hold a fresh deal, or nothing, in place of this game's tiles."""
        gone = len(self.round.ledger.missing) >= deal.TILES and not self.reopened
        return gone and (self.deal.is_right() or not self.tracks.square_of)

    def words_are_taken(self) -> bool:
        return self.phase in (MOVE, REVIEW, OVER)

    def heights(self) -> list[int]:
        if self.phase == DEAL:
            return [len(stack) for stack in self.deal.stacks]
        ledger = self.round.ledger
        if self.phase == OVER:
            return [ledger.height(side) for side in (0, 1)]
        return [ledger.stack_height(side, self.words_are_taken()) for side in (0, 1)]

    def points(self) -> list[int]:
        totals = list(self.banked)
        if self.words_are_taken():
            for side in (0, 1):
                totals[side] += self.round.points(side, self.phase == OVER)
        if self.for_points and self.ender is not None:
            totals[self.ender] += outcome.ENDING_BONUS
        return totals

    def round_summary(self) -> "tuple[Any, ...]":
        """Return number, words, points, heights and first caller. Unlisted words are tiles in lower case."""
        round_ = self.round
        return (  # tuples take half the heap of lists, and a game keeps many
            self.number,
            tuple([word.spellings[0] if word.spellings else word.letters.lower() for word in round_.words]),
            (round_.points(0, True), round_.points(1, True)),
            (round_.ledger.height(0), round_.ledger.height(1)),
            round_.calls.first,
        )

    def state(self) -> "dict[str, Any]":
        """Return what `resume` needs."""
        return {
            "phase": self.phase,
            "number": self.number,
            "banked": self.banked,
            "round": self.round.state(),
            "openings": self.openings,
            "log": self.log,
            "result": [self.winner, self.ender, self.reason],
            "rewinding": self.rewind_to is not None,
            "pile_is_empty": self.pile_is_empty,
            "reopened": self.reopened,
        }
