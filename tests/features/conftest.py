import json
from contextlib import ExitStack

import pytest

from host_tools.sim.simulation import Simulation
from tests.features.family import Family


@pytest.fixture
def new_family():
    with ExitStack() as boards:

        def sit_down(game="up", *set_up, **settings):
            simulation = boards.enter_context(Simulation(game=game))
            for line in [*set_up, *(f"setting {key} {json.dumps(value)}" for key, value in settings.items())]:
                simulation.run(line)
            return Family(simulation)

        yield sit_down


@pytest.fixture
def family(new_family):
    return new_family()
