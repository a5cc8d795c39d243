"""`python -m host_tools.image stock|frozen`: build an image if need be, and print its path."""

import shutil
import sys
from pathlib import Path

import click

from host_tools.errors import UserError
from host_tools.image import build, uf2


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("kind", type=click.Choice(["stock", "frozen"]))
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Copy the image to this file or folder."
)
def main(kind: str, output: Path | None) -> None:
    """Build a UF2 image for the Pico: MicroPython alone (stock) or with the whole game in it (frozen)."""
    try:
        image = build.stock_image() if kind == "stock" else build.frozen_image()
        used = len(uf2.read_binary(image))
        if output:
            image = Path(
                shutil.copyfile(image, output / f"scrabble-up-{kind}.uf2" if output.is_dir() else output)
            )
    except (UserError, OSError) as error:
        sys.exit(f"error: {error}")
    click.echo(f"The image takes {used:,} of {uf2.FILESYSTEM_OFFSET:,} bytes of flash.", err=True)
    click.echo(image)


if __name__ == "__main__":
    main()
