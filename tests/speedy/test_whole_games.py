"""A sample of the seeded games. `python -m tests.soak speedy-0` plays them by the hundred."""

import pytest

from host_tools.sim.simulation import Simulation
from tests.speedy.match import Match, Options


@pytest.mark.parametrize(
    ("seed", "players", "options"),
    [(0, 2, Options(noise_percent=20)), (1, 4, Options(power_cut_chance=0.05))],
    ids=["two players in noise", "four players with power cuts"],
)
def test_a_whole_game_agrees_with_the_judge(seed, players, options):
    with Simulation(game="speedy", seed=seed) as simulation:
        match = Match(seed, players, options, simulation)
        match.play()
    assert match.situations["accepted, from 1 words"] > 5
