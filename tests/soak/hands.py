"""Clumsy and mischievous hands, in every phase and menu. Afterwards the board must still referee."""

import random

from host_tools.sim.table import ROLLING, TOP
from tests.oracle.scorer import ALL_TILES, OTHER, SIDES
from tests.soak.players import Players

_ODDMENTS = ["*1", "*2", "*8", "*9", "@1", "@2", "@3"]
_ACTIONS = 90
# Teaching the board wrong letters is within the table's rights, but nobody could then play on it.
_RELABELS = "enrolling"


def _fumble(session, chance):
    tracks, marble = session.tracks, session.simulation.table.marble
    side = chance.choice(SIDES)
    stack = tracks[side]
    free = [tile for tile in ALL_TILES + _ODDMENTS if tile not in tracks["A"] + tracks["B"]]
    some = " ".join(chance.sample(stack, min(len(stack), chance.randint(1, 4))))
    button = chance.choice(["A", "B", "ok", "ok"])
    choices = [
        [f"put {side} {' '.join(chance.sample(free, chance.randint(1, 3)))}"],
        [f"put A {free[0]}", f"put B {chance.choice(free[1:])}", "wait 300"],
        [f"press {button}"],
        ["press ok"],
        ["press ok"],
        [f"turn {chance.choice([1, 1, 2, 3, 5, -1, -2, -4])}"],
        [f"turn {chance.randint(1, 9)}", "press ok"],
        ["push A", "push B", "wait 20", "release A", "release B"],
        [{TOP: "marble start", ROLLING: "marble finish"}.get(marble, "marble reset")],
        [f"pace {chance.choice([0, 20, 60, 150])}"],
    ]
    if some:
        choices += [
            [f"take {side} {some}"],
            [f"take {side} {some}", f"put {side} {some}"],
            [f"take {side} {some}", f"put {OTHER[side]} {some}", "wait 600"],
        ]
    rare = [[f"hold {button}"], ["wait 3500"], ["marble reset"], ["power off", "power on"], ["wait 1500"]]
    return chance.choice(rare if chance.random() < 0.12 else choices)


def mash(session, seed):
    chance = random.Random(f"hands {seed}")
    game = chance.choice(["up", "points", "speedy"])
    session.do(f"game {game}", f"setting opponent {chance.choice([0, 0, 4])}", "pace 20")
    if game != "speedy":
        players = Players(session, seed)
        players.deal(for_points=False)
    for _ in range(_ACTIONS):
        lines = _fumble(session, chance)
        if lines[-1] == "press ok":
            lines = [*lines[:-1], "wait 60"]
            session.do(*lines)
            lines = [] if _RELABELS in session.report() else ["press ok"]
        session.do(*lines, "wait 30")
        session.report()
        session.counts["actions"] += 1
    _start_afresh(session)
    players = Players(session, seed)
    players.play_round(players.deal(for_points=False))
    session.counts["sessions"] += 1


def _start_afresh(session):
    """Abandon whatever is going on, by the knob alone, and undo any setting that changes a round."""
    session.do("pace 20", "marble reset")
    for side in SIDES:
        if session.tracks[side]:
            session.do(f"take {side} {' '.join(session.tracks[side])}")
    session.do("wait 800")
    for _ in range(4):
        report = session.report()
        if (
            report["menu"]
            or {"enrolling", "selftest", "bench"} & set(report)
            or "OK" in report["screen"][-1:]
        ):
            session.do("hold ok")
        elif any("OK: close" in line for line in report["screen"]):
            session.do("press ok")
    session.choose("New game", "Scrabble Up")
    session.choose("Opponent", "Off")
    session.choose("Handicap", "", "19")
    session.do("turn 1")
    session.choose("", "19", "Back", "Rules")
    for switch in ("Strict calls", "Lights as timer"):
        if any(line.startswith(switch) and line.endswith("On") for line in session.report()["screen"]):
            session.choose(switch)
    session.choose("Back", "Settings", "Live fields", "6", "Back", "Close")
    session.do("pace 150")
