"""Simulated boards for fixtures."""

import json
from contextlib import ExitStack, contextmanager

from host_tools.sim.simulation import Simulation


@contextmanager
def boards(players_class, default_game):
    """Give a function that sets up a board and seats `players_class` at it. All are closed afterwards."""
    with ExitStack() as simulations:

        def sit_down(game=default_game, *set_up, seed=0, **settings):
            simulation = simulations.enter_context(Simulation(game=game, seed=seed))
            for line in [*set_up, *(f"setting {key} {json.dumps(value)}" for key, value in settings.items())]:
                simulation.run(line)
            return players_class(simulation)

        yield sit_down
