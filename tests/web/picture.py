"""Regenerates docs/pictures/virtual-board.png: `python -m tests.web.picture`."""

import contextlib
import io
import re
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from host_tools.web.shelf import Shelf
from tests.web.browser import DESKTOP, Visitor, chromium, serving
from tests.web.sitting import Sitting

PICTURE = Path(__file__).parents[2] / "docs" / "pictures" / "virtual-board.png"

# For each round: the starting tiles of tracks A and B, then Blue's word and Amber's.
_DEAL = ("O1 U1 R1 P1 C1 M1", "E1 A1 L1 D1 S1 T1")
_ROUNDS = (
    ("H1", "W1", "WELDS", "HOUR"),
    ("B1", "G1", "GOAT", "BLED"),
    ("I1", "N1", "NUDE", "ITS"),
    ("A2", "K1", "KIT", "AGE"),
)


def _play_some_rounds(folder):
    with Sitting(marble_ms=10_000) as table, contextlib.closing(Shelf(folder)) as shelf:
        table.put("A", _DEAL[0])
        table.put("B", _DEAL[1])
        for left, right, *words in _ROUNDS:
            table.put("A", left)
            table.put("B", right)
            table.await_phase("think")
            for side, word in zip("AB", words, strict=True):
                table.send("word", side=side, word=word)
            table.await_phase("review")
        table.put("A", "F1")
        table.put("B", "R2")
        table.await_phase("think")
        table.wait(1000)
        shelf.save(table.board.snapshot(), table.scene.state())


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        _play_some_rounds(Path(folder))
        with serving(folder, "--speed", 0.5) as server:
            us = Visitor(browser.new_page(**DESKTOP))
            us.page.goto(server.url)
            us.await_phase("think")
            us.say("B", "FOUND")
            us.page.locator(".A input").fill("RAGES")
            expect(us.display).to_have_accessible_name(re.compile(r"R 7 F"))
            shot = Image.open(io.BytesIO(us.page.screenshot())).convert("RGB")
    shot.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3).save(PICTURE, optimize=True)
    print(f"{PICTURE}: {PICTURE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
