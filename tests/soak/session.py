"""A simulated board whose every action is written down, so that a failure replays as a table script."""

import json
from collections import Counter

from host_tools.sim.expectation import differences
from host_tools.sim.simulation import Simulation

_PATIENCE_MS = 12_000
_GLANCE_MS = 250
# Advice that a fault, rather than the play, has caused.
_QUESTIONS = {"missing-tile", "over-the-top", "unknown-tile", "dead-square", "bus-fault", "new-game"}


class Session:
    def __init__(self, seed):
        self.simulation = Simulation(seed=seed)
        self.lines = []
        self.counts = Counter()

    def do(self, *lines):
        """Play lines, and return the last report among them."""
        reports = []
        for line in lines:
            self.lines.append(line)
            reports += self.simulation.run(line)
        return reports[-1] if reports else None

    def report(self):
        report = self.do("report")
        if report["clipped"]:
            self.do('expect {"clipped": false}')
        return report

    def settle_on(self, expected, help_out=None):
        """Wait, as players would, until the board agrees, and count its waits and questions."""
        self.counts["checks"] += 1
        asked = False
        for glance in range(_PATIENCE_MS // _GLANCE_MS):
            report = self.report()
            if not list(differences(expected, report)):
                self.counts["waited"] += glance > 0
                self.counts["asked"] += asked
                return report
            asked |= (report["advice"] or {}).get("kind") in _QUESTIONS
            if help_out and help_out(report):
                asked = True
            else:
                self.do(f"wait {_GLANCE_MS}")
        self.do(f"expect {json.dumps(expected)}")
        return self.report()

    def choose(self, *labels):
        """Pick items from the menu."""
        for label in labels:
            for _ in range(40):
                if (self.report()["menu"] or "").startswith(label):
                    break
                self.do("turn 1")
            else:
                self.do(f"expect {json.dumps({'menu': label})}")
            self.do("press ok")

    @property
    def tracks(self):
        return self.simulation.table.tracks

    @property
    def script(self):
        return "\n".join(self.lines) + "\n"
