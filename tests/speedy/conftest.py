from pathlib import Path

import pytest

from tests.boards import boards
from tests.features import family


class Party(family.Family):
    """Players of Speedy Scrabble at a simulated board."""

    def lay(self, side, tiles):
        """Clear a track and stack these tiles on it. A tile that stands on the other track is fetched."""
        for track, stack in self.simulation.table.tracks.items():
            lifted = [tile for tile in stack if track == side or tile in tiles.split()]
            if lifted:
                self.do(f"take {track} {' '.join(lifted)}")
        if tiles:
            self.do(f"put {side} {tiles}")

    def clear(self):
        self.lay("A", "")
        self.lay("B", "")
        self.wait(600)

    def claim(self, side, tiles):
        """Return the reason for refusing it, or None."""
        self.lay(side, tiles)
        self.do(f"press {side}")
        return self.report()["claim"]["reason"]

    def claim_by_token(self, side, tiles):
        self.lay(side, tiles)
        self.wait(700)
        return self.report()["claim"]["reason"]

    def end(self):
        self.do("push A", "push B", "wait 1100", "release A", "release B", "press ok")

    def holds(self, **words):
        assert self.report()["words"] == {player: sorted(held.split()) for player, held in words.items()}


@pytest.fixture
def new_party(monkeypatch):
    monkeypatch.setattr(family, "SCREENS", Path(__file__).parent / "screens")
    with boards(Party, "speedy") as sit_down:
        yield sit_down


@pytest.fixture
def party(new_party):
    return new_party()
