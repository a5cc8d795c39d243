"""A finished game as `storage.records` keeps it."""

from micropython import const

from firmware.games.up.referee import Referee

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


def record_of(referee: Referee, names: list[str]) -> "dict[str, Any]":
    rounds = referee.log + [referee.round_summary()]
    scores = referee.points() if referee.for_points else referee.heights()
    bests: list[dict[str, Any]] = [{}, {}]
    for side in (0,) if referee.settings.opponent else (0, 1):
        made = [(entry[1][side], entry[2][side]) for entry in rounds if entry[1][side].isupper()]
        if made:
            bests[side]["longest word"] = max([[len(word), word] for word, _ in made])
            bests[side]["best word score"] = max([[points, word] for word, points in made])
        if referee.for_points:
            bests[side]["best game score"] = [scores[side], ""]
    return {
        "game": referee.settings.game,
        "players": names,
        "winners": [referee.winner],
        "reason": referee.reason,
        "scores": scores,
        "rounds": rounds,
        "bests": bests,
    }
