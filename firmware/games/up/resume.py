"""Puts a saved game back into a new referee. Needed only at power-on, so it is loaded only then."""

from micropython import const

from firmware.games.tiles import unpack
from firmware.games.up.ledger import Ledger
from firmware.games.up.position import DEAL, DRAW, MOVE, OVER, REVIEW, THINK
from firmware.games.up.referee import Referee
from firmware.games.up.round import SAVED_FLAGS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def resume(referee: Referee, state: "dict[str, Any]") -> None:
    """Raises ValueError, or a lookup or type error, if the state makes no sense."""
    phases = (DEAL, DRAW, THINK, MOVE, REVIEW, OVER)
    referee.phase = phases[phases.index(state["phase"])]
    referee.is_resuming = True
    referee.number = int(state["number"])
    referee.banked = _pair(int, state["banked"])
    _resume_round(referee, state["round"])
    if (referee.round.ledger.starters[0] is None) != (referee.phase in (DEAL, DRAW)):
        raise ValueError("starting tiles do not fit the phase")
    for opening, banked in state["openings"]:
        if _checked_ledger(referee, opening).starters[0] is None:
            raise ValueError("a round without starting tiles")
        referee.openings.append((opening, _pair(int, banked)))
    for number, words, points, heights, first in state["log"]:
        by_side = (tuple(_pair(str, words)), tuple(_pair(int, points)), tuple(_pair(int, heights)))
        referee.log.append((int(number),) + by_side + (_side(first),))
    if referee.phase == OVER:
        winner, ender, reason = state["result"]
        referee.winner, referee.ender, referee.reason = (0, 1).index(winner), (0, 1).index(ender), str(reason)
    referee.pile_is_empty = bool(state["pile_is_empty"])
    referee.reopened = bool(state["reopened"])
    if state["rewinding"]:
        referee.rewind_to = referee.round.ledger


def _pair(kind: "Callable[[Any], Any]", values: "list[Any]") -> "list[Any]":
    return [kind(values[0]), kind(values[1])]


def _side(value: int | None) -> int | None:
    return None if value is None else (0, 1).index(value)


def _checked_ledger(referee: Referee, opening: "list[Any]") -> Ledger:
    ledger = Ledger.reopen(opening, referee.tile_set)
    starters, tracks = ledger.starters, ledger.opening
    if starters != [None, None] and not all(
        [type(starters[i]) is int and starters[i] in tracks[i] for i in (0, 1)]
    ):
        raise ValueError("starting tile not on its track")
    if len(ledger.last_side) != len(tracks[0]) + len(tracks[1]):
        raise ValueError("tile in two places")
    return ledger


def _resume_round(referee: Referee, state: "dict[str, Any]") -> None:
    round_, saved, tile_set = referee.round, state["ledger"], referee.tile_set
    round_.ledger = ledger = _checked_ledger(referee, saved["opening"])
    for tile in unpack(saved["away"], tile_set):
        ledger.last_side[tile] = 1 - ledger.last_side[tile]
    for side in (0, 1):
        ledger.taken[side] = unpack(saved["taken"][side], tile_set)
        for tile in unpack(saved["promised"][side], tile_set):
            ledger.promised[side] = tile
    ledger.crossed = unpack(saved["crossed"], tile_set)
    ledger.vouched = unpack(saved["vouched"], tile_set)
    for name in SAVED_FLAGS:
        setattr(round_, name, _pair(bool, state[name]))
    round_.calls.called = _pair(bool, state["called"])
    round_.calls.first = _side(state["first"])
    round_.timed = bool(state["timed"])
    round_.accepted = _pair(str, state["accepted"])
    round_.update_words(True)
