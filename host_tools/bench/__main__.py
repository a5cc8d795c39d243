"""`python -m host_tools.bench [KEY...]`: print the figures, and then one line of JSON."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import click

from host_tools.bench import games, scan, words
from host_tools.bench.figure import TARGETS, Figure, is_met
from host_tools.errors import UserError


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("keys", nargs=-1, type=click.Choice(list(TARGETS)), metavar="[KEY]...")
@click.option(
    "--game",
    "scripts",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help=f"A table script to play, in place of tests/scenes/{games.WHOLE_GAMES}.",
)
@click.option("--profile", is_flag=True, help="Time each stage of the games' ticks, which lengthens them.")
def main(keys: tuple[str, ...], scripts: tuple[Path, ...], profile: bool) -> None:
    """Measure every figure, or those named, in emulated time. docs/performance.md lists the keys."""

    def over_games(measure: Callable[[games.Games], Figure]) -> Callable[[], Figure]:
        return lambda: measure(games.played(scripts or games.whole_games(), profile))

    measures = {
        "scan_full_ms": scan.scan_full,
        "scan_speedup": scan.scan_speedup,
        "tile_to_light_ms": over_games(games.tile_to_light),
        "word_check_ms": words.word_check,
        "best_word_worst_ms": words.best_word,
        "longest_tick_ms": over_games(games.longest_tick),
        "marble_error_ms": over_games(games.marble_error),
        "boot_ms": scan.boot,
        "free_heap_kb": over_games(games.free_heap),
    }
    values = {}
    click.echo("Emulated RP2040 at 125 MHz; no real board was measured.")
    for key in keys or TARGETS:
        try:
            figure = measures[key]()
        except (UserError, OSError) as error:
            sys.exit(f"error: {key}: {error}")
        values[key] = round(figure.value, 2)
        limit, is_ceiling = TARGETS[key]
        target = f"target {limit} or {'less' if is_ceiling else 'more'}"
        click.echo(
            f"{key:<20}{values[key]:>9}   {target:<21}{'met' if is_met(key, figure.value) else 'MISSED'}"
        )
        for note in figure.notes:
            click.echo(f"    {note}")
    click.echo(json.dumps(values))


if __name__ == "__main__":
    main()
