import json
from contextlib import ExitStack

import pytest

from host_tools.sim.simulation import Simulation
from tests.rules.table import Table


@pytest.fixture
def new_table():
    """Return a function that switches on a board with the given game and settings."""
    with ExitStack() as boards:

        def switch_on(game="points", **settings):
            simulation = boards.enter_context(Simulation(game=game))
            for key, value in settings.items():
                simulation.run(f"setting {key} {json.dumps(value)}")
            return Table(simulation)

        yield switch_on


@pytest.fixture
def table(new_table):
    return new_table("points")


@pytest.fixture
def race(new_table):
    return new_table("up")
