"""Plays seeded games on the simulated board and compares it with the independent scorer.

Run as `python -m tests.oracle.run_games --games 200`.
"""

import functools
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

from tests.oracle.generator import Options, generate
from tests.oracle.scorer import WordList

FAILURES = Path(__file__).resolve().parents[2] / "build" / "oracle"
_SCRABBLE_UP = (sys.executable, "-c", "from host_tools.cli.main import main; main()")


@functools.cache
def default_words():
    listing = subprocess.run([*_SCRABBLE_UP, "dict", "words"], capture_output=True, text=True, check=True)
    return WordList(listing.stdout.upper().split())


def play(seed, options, on="cpython"):
    """Return the game and None, or the game and how the board disagreed and how to see it again."""
    game = generate(seed, default_words(), options)
    FAILURES.mkdir(parents=True, exist_ok=True)
    name = f"seed-{seed}-noise-{options.noise_percent}-cuts-{options.power_cut_chance}-{on}.table"
    script = FAILURES / name
    script.write_text(game.script)
    arguments = ["sim", "run", str(script), "--seed", str(seed), "--on", on]
    run = subprocess.run([*_SCRABBLE_UP, *arguments], capture_output=True, text=True, check=False)
    if run.returncode == 0:
        script.unlink()
        return game, None
    return game, f"{run.stderr.strip()}\nReplay it: scrabble-up {' '.join(arguments)}"


@click.command(help=__doc__.splitlines()[0])
@click.option("--games", type=click.IntRange(1), default=200, show_default=True)
@click.option("--seed", type=int, help="Of the first game; the others count up from it. Random by default.")
@click.option("--jobs", type=click.IntRange(1), default=1, show_default=True)
@click.option("--noise", type=click.IntRange(0, 100), default=0, help="Percentage of tag replies spoiled.")
@click.option("--power-cuts", type=click.FloatRange(0, 1), default=0.0, help="Chance of a cut in each round.")
@click.option("--on", default="cpython", show_default=True, help="As for `scrabble-up sim run`.")
def main(games, seed, jobs, noise, power_cuts, on):
    first_seed = random.randrange(1_000_000) if seed is None else seed
    click.echo(f"Seeds {first_seed} to {first_seed + games - 1}")
    options = Options(noise_percent=noise, power_cut_chance=power_cuts)
    situations, agreed, rounds = Counter(), 0, 0
    with ProcessPoolExecutor(jobs) as pool:
        seeds = range(first_seed, first_seed + games)
        for game, disagreement in pool.map(functools.partial(play, options=options, on=on), seeds):
            verdict = f"DISAGREES\n{disagreement}" if disagreement else "agrees"
            click.echo(f"seed {game.seed}: {game.score.round} rounds, {game.score.winner} wins, {verdict}")
            situations += game.situations
            agreed += not disagreement
            rounds += game.score.round
    for situation, count in situations.most_common():
        click.echo(f"{count:6} {situation}")
    click.echo(f"{agreed} of {games} simulated games ({rounds} rounds) agree with the scorer.")
    sys.exit(agreed != games)


if __name__ == "__main__":
    main()
