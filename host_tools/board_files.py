"""Where the files that run on the board are, in a checkout and in an installed wheel."""

from importlib import metadata
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = _PACKAGE.parent

# The folder that holds boot.py, main.py and firmware/.
ROOT = _PACKAGE / "board_root" if (_PACKAGE / "board_root").is_dir() else _CHECKOUT

# Module name on the board -> (distribution, file). A stock image has a `neopixel` of its own, which would
# hide Adafruit's, so the unmodified file goes under another name.
_LIBRARIES = {
    "adafruit_neopixel": ("adafruit-circuitpython-neopixel", "neopixel.py"),
    "adafruit_pixelbuf": ("adafruit-circuitpython-pixelbuf", "adafruit_pixelbuf.py"),
}


def library_sources() -> dict[str, Path]:
    """Return the source of each third-party module, by its name on the board."""
    return {
        module: Path(str(metadata.distribution(distribution).locate_file(file)))
        for module, (distribution, file) in _LIBRARIES.items()
    }


def firmware_sources() -> list[Path]:
    """Return every module of the `firmware` package."""
    return sorted((ROOT / "firmware").rglob("*.py"))


def word_files() -> dict[str, Path]:
    """Return the word files that ship with the firmware, by their path on the board."""
    return {f"/{path.name}": path for path in sorted((ROOT / "firmware" / "words").glob("*.trie"))}
