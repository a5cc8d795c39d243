"""A family at the board: the players of the rule tests, who also use the knob and look at the screen."""

import os
from pathlib import Path

from PIL import Image

from host_tools.sim.pictures import display_picture
from tests.rules.table import Table

SCREENS = Path(__file__).parent / "screens"


class Family(Table):
    def choose(self, *labels):
        """Turn the knob to each label in turn, as the screen shows it, and press OK."""
        for label in labels:
            self.turn_to(label)
            self.ok()

    def turn_to(self, label):
        passed = []
        while not (shown := self.report()["menu"] or "").startswith(label):
            assert passed.count(shown) < 2, f"no {label!r} among {passed}"
            passed.append(shown)
            self.do("turn 1", "wait 30")

    def ok(self):
        self.do("press ok", "wait 80")

    def power_cycle(self):
        self.do("wait 400", "power off", "power on", "wait 200")

    @property
    def lights(self):
        """Each square's (red, green, blue)."""
        return [tuple(self.simulation.circuit.leds[square].to_bytes(3)) for square in range(38)]

    def lit_white(self):
        """Return the squares, as A1 to B19, that show white at their brightest within a second."""
        squares = set()
        for _ in range(8):
            self.wait(125)
            for square, (red, green, blue) in enumerate(self.lights):
                if red == green == blue > 60:
                    squares.add(f"{'AB'[square // 19]}{square % 19 + 1}")
        return squares

    def sees(self, name):
        assert not self.report()["clipped"], self.report()["screen"]
        self.wait(150)
        self.compare_screen(name)

    def compare_screen(self, name):
        """Compare the display's own memory with a recorded picture. RECORD_SCREENS=1 records it anew."""
        picture = display_picture(self.simulation.circuit.display, scale=1)
        path = SCREENS / f"{name}.png"
        if os.environ.get("RECORD_SCREENS"):
            picture.save(path, optimize=True)
        recorded = Image.open(path).convert("RGB")
        assert picture.tobytes() == recorded.tobytes(), f"the display differs from {path}"
