"""Puts images and code on an emulated board's flash."""

from pathlib import Path

from host_tools import board_files, deployment
from host_tools.image import uf2, word_zone
from host_tools.sim.flash import BLOCK_SIZE, START_OFFSET, Flash, ImageContext, file_system

_WORN_OUT = -84  # LFS_ERR_CORRUPT


def install_code(flash: Flash) -> None:
    """Write whichever of the shipped code files the flash lacks."""
    present = {*flash.files(), *board_files.word_files()}
    for path, content in deployment.shipped_files().items():
        if path not in present:
            flash.write_file(path, content)


def drop_image(image: Path, flash: Flash) -> bytes:
    """Do as the boot ROM does with a UF2 file, and return the flash that lies before the filesystem."""
    whole = bytearray(b"\xff" * START_OFFSET) + flash.image
    for offset, sector in uf2.read_sectors(image).items():
        whole[offset : offset + len(sector)] = sector
    flash.image[:] = whole[START_OFFSET:]
    return bytes(whole[:START_OFFSET])


class _FencedContext(ImageContext):
    def erase(self, cfg: object, block: int) -> int:
        return _WORN_OUT if block in word_zone.BLOCKS else super().erase(cfg, block)


def drop_image_around_files(image: Path, flash: Flash) -> bytes:
    """Give the flash the frozen image, as if that had been there before any of the files.

    The simulation writes files with no regard for the word zone, so they are moved out of it first.
    """
    trial = Flash(flash.image)
    code = drop_image(image, trial)
    words = word_zone.BLOCKS.start * BLOCK_SIZE + word_zone.HEADER_BYTES
    if trial.image[words:] == flash.image[words:]:
        return code
    paths = sorted(flash.files().keys() - board_files.word_files().keys())
    contents = [flash.read_file(path) or b"" for path in paths]
    files = file_system(_FencedContext(buffer=flash.image))
    files.format()
    files.mount()
    for path, content in zip(paths, contents, strict=True):
        files.makedirs(path.rpartition("/")[0], exist_ok=True)
        with files.open(path, "wb") as file:
            file.write(content)
    return drop_image(image, flash)
