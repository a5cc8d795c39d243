"""`python -m host_tools.sim.targets.rp2040`: an emulated board to try code or mpremote on."""

import sys
import threading
from pathlib import Path
from typing import TextIO

import click

from host_tools import board_files
from host_tools.errors import UserError
from host_tools.sim import tiles, wiring
from host_tools.sim.circuit import Circuit
from host_tools.sim.flash import Flash
from host_tools.sim.targets.rp2040 import usb

_frozen = click.option("--frozen", is_flag=True, help="Use the frozen image.")


def _flash_with_words() -> Flash:
    flash = Flash()
    for path, source in board_files.word_files().items():
        flash.write_file(path, source.read_bytes())
    return flash


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
def main() -> None:
    """An emulated Pico, wired to the simulator's circuit."""


@main.command()
@click.argument("script", type=click.File(encoding="utf-8-sig"), default="-")
@_frozen
@click.option(
    "--tiles", "tile_count", type=click.IntRange(0, wiring.SQUARES), default=0, help="Squares to fill."
)
@click.option(
    "--copy",
    type=(click.Path(exists=True, dir_okay=False, path_type=Path), str),
    multiple=True,
    metavar="FILE BOARD-PATH",
    help="Put a file on the board first.",
)
def run(script: TextIO, frozen: bool, tile_count: int, copy: list[tuple[Path, str]]) -> None:
    """Run a MicroPython script, or standard input, beside the shipped files and with the game stopped."""
    circuit = Circuit()
    for square, name in enumerate(list(tiles.TILE_NAMES)[:tile_count]):
        circuit.air.place(square, tiles.make_tag(name))
    flash = _flash_with_words()
    flash.write_file("/main.py", b"")
    for source, path in copy:
        flash.write_file(path, source.read_bytes())
    with usb.plugged_in(flash, frozen, circuit=circuit) as board:
        click.echo(usb.run_snippet(board, script.read()), nl=False)


@main.command()
@_frozen
@click.option("--blank", is_flag=True, help="Start with no files.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, help="The TCP port; any free one by default."
)
def serve(frozen: bool, blank: bool, port: int) -> None:
    """Print the name of the board's serial port, for `mpremote connect`, and run until Ctrl-C."""
    flash = Flash() if blank else _flash_with_words()
    with usb.plugged_in(flash, frozen, install=not blank) as board, usb.served(board, port) as name:
        click.echo(name)
        threading.Event().wait()


if __name__ == "__main__":
    try:
        main()
    except (UserError, OSError) as error:
        sys.exit(f"error: {error}")
