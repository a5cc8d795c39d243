"""`python -m host_tools.bench.watched`: what a watching computer costs a game on the emulated RP2040."""

import sys
from pathlib import Path

import click

from host_tools.bench import games
from host_tools.bench.figure import TARGETS
from host_tools.bench.rig import Rig, describe
from host_tools.bench.same_reports import Report, differences
from host_tools.errors import UserError
from host_tools.sim.script_file import decode_script
from host_tools.watch.answers import Answers, sight_in

_STALL_US = 5_000_000  # the computer reads for this long, then does not, in turn
_PATIENCE_US = 2_000_000


class WatchedRig(Rig):
    """Asks as `watch` does. A computer that `stalls` stops reading, and yet goes on asking."""

    def __init__(self, stalls: bool, profile: bool = False) -> None:
        super().__init__(profile=profile, in_play=True)
        self.sights = 0
        self._stalls = stalls
        self._answers = Answers()
        self._ask_us = 0
        self._ticks_at_power_on: int | None = 0  # until the first answer after it
        self.observer = self._follow

    def power_on(self, supply: bool = True, wait: bool = True) -> None:
        self._ticks_at_power_on = len(self.ticks)
        super().power_on(supply, wait)

    def _follow(self) -> None:
        if self.is_asking or not self.scan_ends_us:
            return
        self.target.set_console_unread(self._stalls and self.now_us // _STALL_US % 2 == 1)
        *lines, self.target.output[:] = self.target.output.split(b"\n")
        for line in lines:
            if (answer := self._answers.hear(bytes(line))) is not None:
                if self._ticks_at_power_on is not None:
                    del self.ticks[self._ticks_at_power_on :]  # one loaded the watcher's code, as for a menu
                    self._ticks_at_power_on = None
                self.sights += bool(sight_in(answer))
                self._ask_us = self.now_us + 50_000
        if self.now_us >= self._ask_us:
            self._ask_us = self.now_us + _PATIENCE_US
            self.target.send(b"\nwatch\n")


def measure(rig: Rig, script: Path) -> tuple[list[Report], float]:
    """Play the script, print its figures, and return its reports and its longest tick."""
    with rig:
        reports = [*rig.run(decode_script(script.read_bytes())), rig.report()]
    ticks = [tick for tick in rig.ticks if not (tick.answered_host or tick.wrote_flash)]
    longest = max(ticks, key=lambda tick: tick.length_ms)
    scan_ms = (rig.scan_ends_us[-1] - rig.scan_ends_us[0]) / 1000 / (len(rig.scan_ends_us) - 1)
    click.echo(
        f"longest tick {longest.length_ms:.1f} ms ({describe(longest.stages_us)}), scan {scan_ms:.1f} ms, "
        f"free heap {min(rig.free_bytes)[0] / 1024:.1f} KB"
    )
    return reports, longest.length_ms


def count_hints(reports: list[Report]) -> int:
    return sum(bool(word) for report in reports for word in report.get("best", {}).values())


def fill_in_late_hints(expected: list[Report], found: list[Report]) -> int:
    """Return how many were missing. A better word is sought in spare ticks, which watching takes from."""
    late = 0
    for ours, theirs in zip(expected, found, strict=True):
        for side, word in ours.get("best", {}).items():
            if word and theirs["best"][side] is None:
                theirs["best"][side] = word
                late += 1
    return late


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("scripts", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(scripts: tuple[Path, ...]) -> None:
    """Play these table scripts, or each whole game, unwatched and watched, and compare the reports."""
    failed = False
    try:
        for script in scripts or games.whole_games():
            click.echo(f"{script.name}, unwatched: ", nl=False)
            expected, _ = measure(Rig(in_play=True), script)
            for stalls in (False, True):
                click.echo(f"{script.name}, {'stalling' if stalls else 'watched'}: ", nl=False)
                found, longest_ms = measure(rig := WatchedRig(stalls), script)
                hints, late = count_hints(found), fill_in_late_hints(expected, found)
                lines = differences(expected, found)
                summary = f"    {rig.sights} answers, {len(lines)} differences, {late} hints not yet found"
                click.echo("\n    ".join([summary, *lines]))
                failed |= bool(lines) or not rig.sights or longest_ms > TARGETS["longest_tick_ms"].stock
                failed |= late > hints  # they are not late, but lost
    except UserError as error:
        sys.exit(f"error: {error}")
    sys.exit(failed)


if __name__ == "__main__":
    main()
