"""Seeded matches between the opponent's levels: `python -m tests.games.matches [GAMES]`."""

import random
import sys

import tests.conftest  # noqa: F401 - lets the firmware be imported
from firmware.games.up.opponent import Opponent
from tests.games.bare_table import BareTable


def play(seed, levels):
    """Return the winning side of a race with a 10 s marble."""
    table = BareTable()
    referee = table.referee
    pile = table.deal(random.Random(seed))
    while referee.winner is None:
        for side in (0, 1):
            if len(table.stacks[side]) == 19:
                failed = referee.round.ledger.starters[side]
                table.take(side, failed)
                pile.insert(0, failed)
            table.put(side, pile.pop())
        assert referee.phase == "think"
        bots = [Opponent(referee, level, side) for side, level in enumerate(levels)]
        for bot in bots:
            while not bot.search.is_done():
                bot.search.step()
        while referee.phase in ("think", "roll") and any(bot.search.word for bot in bots):
            table.wait(100)
            for bot in bots:
                bot.tick(table.now_ms)
        words = [bot.tiles_owed() for bot in bots]
        for side in (0, 1):
            table.take(1 - side, *words[side])
        for side in (0, 1):
            table.put(side, *words[side])
        table.wait(7000)
        if referee.ending():
            referee.tap(seed % 2)  # a dead heat, and level at the top
            table.wait(6000)
    return referee.winner


def wins(level, games):
    """Return how many games this level wins against the one below, changing sides each game."""
    return sum(play(seed, (level - seed % 2, level - 1 + seed % 2)) == seed % 2 for seed in range(games))


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    for stronger in (2, 3, 4):
        print(f"level {stronger} beats level {stronger - 1} in {wins(stronger, count)} of {count} games")
