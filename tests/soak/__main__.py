"""Runs the long, seeded fault campaigns on the simulated board, and prints their figures."""

import math
import os
import random
import signal
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor

import click

from tests.soak.campaigns import CAMPAIGNS, run_case


def _attempt(case):
    try:
        return run_case(*case), None
    except AssertionError as error:
        return Counter(), str(error)


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(CAMPAIGNS)))
@click.option("--seed", type=int, help="Of each campaign's first case. Random by default.")
@click.option(
    "--share", type=click.FloatRange(0, min_open=True), default=1.0, help="Of the full number of cases."
)
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count())
def main(names, seed, share, jobs):
    first = random.randrange(1_000_000) if seed is None else seed
    sizes = {name: math.ceil(share * CAMPAIGNS[name][1]) for name in names or CAMPAIGNS}
    for name, size in sizes.items():
        click.echo(f"{name}: seeds {first} to {first + size - 1}")
    # Interleaved, so that a fault in any campaign shows early.
    order = sorted((index / size, name, index) for name, size in sizes.items() for index in range(size))
    cases = [(name, first + index) for _, name, index in order]
    totals = defaultdict(Counter)
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    done = 0
    try:
        for (name, case_seed), (counts, failure) in zip(cases, pool.map(_attempt, cases), strict=True):
            done += 1
            totals[name].update(counts, cases=1, failed=int(bool(failure)))
            if failure:
                click.echo(f"FAILED {name}, seed {case_seed}: {failure}")
            if done % 50 == 0:
                click.echo(f"{done} of {len(cases)} cases")
    except KeyboardInterrupt:
        click.echo(f"Stopped after {done} of {len(cases)} cases")
    pool.shutdown(cancel_futures=True)
    for name, counts in totals.items():
        click.echo(f"{name}: " + ", ".join(f"{key} {int(count)}" for key, count in sorted(counts.items())))
    overall = sum(totals.values(), Counter())
    click.echo(f"{overall['games']} whole games, all simulated")
    click.echo(f"{done - overall['failed']} passed, {overall['failed']} failed")
    sys.exit(bool(overall["failed"]) or done < len(cases))


if __name__ == "__main__":
    main()
