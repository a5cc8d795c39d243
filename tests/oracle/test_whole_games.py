"""A sample of the seeded games. `python -m tests.oracle.run_games` plays any number."""

import pytest

from tests.oracle.generator import Options
from tests.oracle.run_games import play


@pytest.mark.parametrize(
    ("seed", "options"),
    [
        pytest.param(0, Options(game="up"), id="race"),
        pytest.param(1, Options(game="points"), id="points"),
        pytest.param(2, Options(game="up", noise_percent=5), id="race with noise"),
        pytest.param(3, Options(game="points", power_cut_chance=0.3), id="points with power cuts"),
    ],
)
def test_the_board_agrees_with_the_independent_scorer(seed, options):
    _, disagreement = play(seed, options)
    assert disagreement is None, disagreement
