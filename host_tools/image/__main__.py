"""`python -m host_tools.image KIND`: build an image if need be, and print its path."""

import shutil
import sys
from pathlib import Path

import click

from host_tools.errors import UserError
from host_tools.image import build, uf2

_IMAGES = {"stock": build.stock_image, "frozen": build.frozen_image, "frozen-code": build.frozen_code_image}


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("kind", type=click.Choice(list(_IMAGES)))
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Copy the image to this file or folder."
)
def main(kind: str, output: Path | None) -> None:
    """Build a UF2 image for the Pico.

    \b
    stock        MicroPython alone
    frozen       the whole game, for a new Pico or one that has had only this image
    frozen-code  the same without the word files, safe for any board's files
    """
    try:
        image = _IMAGES[kind]()
        code_bytes = uf2.SECTOR_BYTES * sum(
            offset < uf2.FILESYSTEM_OFFSET for offset in uf2.read_sectors(image)
        )
        if output:
            image = Path(
                shutil.copyfile(image, output / f"scrabble-up-{kind}.uf2" if output.is_dir() else output)
            )
    except (UserError, OSError) as error:
        sys.exit(f"error: {error}")
    click.echo(f"The code takes {code_bytes // 1024} of {uf2.FILESYSTEM_OFFSET // 1024} KiB.", err=True)
    if kind == "frozen":
        click.echo(
            "This would destroy files on a board installed the stock way. There, use frozen-code.", err=True
        )
    click.echo(image)


if __name__ == "__main__":
    main()
