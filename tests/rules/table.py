"""Two players at a simulated board, in as little virtual time as the board allows."""

import json

from tests.oracle.scorer import OTHER, SIDES, TOP_SQUARE

SENSED_MS = 400
REVIEWED_MS = 1600  # read, and then quiet for a second
COUNTDOWN_MS = 5000
MARBLE_MS = 1200

# Starting tiles for rounds that nobody plays, which is the quickest way to two tall stacks.
_PASSED_ON_A = ("O1", "O2", "O3", "O4", "O5", "O6", "R3", "R4", "T3", "T4", "G1", "G2")
_PASSED_ON_B = ("I1", "I2", "I3", "I4", "I5", "I6", "N1", "N2", "N3", "N4", "R1", "R2")


def both(a, b):
    return {"A": a, "B": b}


class Table:
    def __init__(self, simulation):
        self.simulation = simulation
        self.wait = simulation.wait
        self.report = simulation.report
        self._marble_is_down = False
        simulation.pace_ms = 10

    def enrol_only(self, tiles):
        self.simulation.tags = {name: self.simulation.tags[name] for name in tiles.split()}

    def do(self, *lines):
        self.simulation.run("\n".join(lines))

    def expect(self, **fields):
        self.do(f"expect {json.dumps(fields)}")

    @property
    def advice(self):
        return (self.report()["advice"] or {}).get("kind")

    @property
    def screen(self):
        return " ".join(self.report()["screen"]).upper()

    def white_squares(self, side):
        """Return the squares of a track, counted from 1, whose lights call for attention."""
        first = SIDES.index(side) * TOP_SQUARE
        colours = list(self.simulation.circuit.leds)[first : first + TOP_SQUARE]
        return [row + 1 for row, colour in enumerate(colours) if colour and len(set(colour.to_bytes(3))) == 1]

    def deal(self, on_a, on_b):
        self.do(f"put A {on_a}", f"put B {on_b}")
        self.wait(SENSED_MS)

    def start(self, on_a, on_b):
        """Put the marble back if it has run, and place a pair of starting tiles."""
        if self._marble_is_down:
            self.reset_marble()
        self.deal(on_a, on_b)

    def reset_marble(self):
        self.do("marble reset")
        self._marble_is_down = False
        self.wait(SENSED_MS)

    def welds_against_hop(self):
        """The rulebook's figures: A has W with E E L D S T to spell from, and B has H with O U R P C V."""
        self.deal("O1 U1 R1 P1 C1 V1", "E1 E2 L1 D1 S1 T1")
        self.start("H1", "W1")

    def head_against_meal(self, height):
        """Both stacks stand at `height`, and both hold A E D T L S. A starts with H, and B with M."""
        self.deal("A1 E1 D1 T1 L1 S1", "A2 E2 D2 T2 L2 S2")
        for passed in range(height - 7):
            self.start(_PASSED_ON_A[passed], _PASSED_ON_B[passed])
        self.start("M1", "H1")
        self.expect(phase="think", heights=both(height, height))

    def roll(self, callers="AB", run_ms=MARBLE_MS):
        """The first caller presses and starts the marble. Any second one presses just before it stops."""
        self.do(*(f"press {side}" for side in callers[:1]), "marble start")
        self.wait(run_ms - 200)
        self.do(f"press {callers[1]}" if callers[1:] else "wait 110", "wait 80", "marble finish")
        self._marble_is_down = True

    def steal(self, side, tiles):
        self.do(f"take {OTHER[side]} {tiles}", f"put {side} {tiles}")

    def stack(self, a="", b=""):
        """Each side takes these tiles from the other, and the board is left to judge."""
        for side, tiles in both(a, b).items():
            if tiles:
                self.steal(side, tiles)
        self.wait(REVIEWED_MS)

    def count_down(self):
        self.wait(COUNTDOWN_MS + SENSED_MS)

    def power_on(self):
        self.do("power on")
        self.wait(REVIEWED_MS)
