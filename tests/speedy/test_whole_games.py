"""A sample of what `python -m tests.speedy.run_games` plays."""

import pytest

from tests.speedy.run_games import Options, play


@pytest.mark.parametrize(
    ("seed", "options"),
    [(0, Options(noise_percent=20)), (1, Options(power_cut_chance=0.05))],
    ids=["two players in noise", "four players with power cuts"],
)
def test_a_whole_game_agrees_with_the_judge(seed, options):
    situations, disagreement = play(seed, options)
    assert disagreement is None
    assert situations["accepted, from 1 words"] > 5
