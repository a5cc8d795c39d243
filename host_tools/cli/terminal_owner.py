"""Messages and progress bars for a command that works on a board."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

_WORTH_A_BAR_BYTES = 16384
_BAR_CHARACTERS = 20
_LOGGED_STEPS = 4


class TerminalOwner:
    """With `err`, standard output is left to the command's data."""

    def __init__(self, err: bool = False) -> None:
        self._err = err

    def tell(self, message: str) -> None:
        click.echo(message, err=self._err)

    @contextmanager
    def progress(self, label: str, total_bytes: int) -> Iterator[Callable[[int], None]]:
        if total_bytes < _WORTH_A_BAR_BYTES:
            yield lambda _: None
        elif not sys.stderr.isatty():
            yield _logged_progress(label, total_bytes)
        else:
            from rich import progress
            from rich.console import Console

            columns = (label, progress.BarColumn(), progress.DownloadColumn(), progress.TimeRemainingColumn())
            with progress.Progress(*columns, "left", console=Console(stderr=True)) as bar:
                task = bar.add_task(label, total=total_bytes)
                yield lambda count: bar.advance(task, count)


def _logged_progress(label: str, total_bytes: int) -> Callable[[int], None]:
    """Return a bar for a log, where a line cannot be redrawn."""
    started_s, done_bytes = time.monotonic(), 0

    def advance(count: int) -> None:
        nonlocal done_bytes
        step_before = _LOGGED_STEPS * done_bytes // total_bytes
        done_bytes += count
        if _LOGGED_STEPS * done_bytes // total_bytes > step_before:
            share = done_bytes / total_bytes
            bar = ("#" * int(share * _BAR_CHARACTERS)).ljust(_BAR_CHARACTERS, "-")
            left_s = (time.monotonic() - started_s) * (1 - share) / share
            click.echo(f"{label} [{bar}] {share:4.0%}  {left_s:.0f} s left", err=True)

    return advance
