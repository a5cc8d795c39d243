"""Where a command's results go: standard output, and the files that it is told to write."""

import os
import sys
from pathlib import Path


def discard_output() -> None:
    """Let go of a standard output whose reader has left, or Python would complain of it again on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def is_standard_output(path: Path) -> bool:
    """Return whether a message printed now would end up inside this file."""
    try:
        return os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    except (OSError, AttributeError):
        return False


def names_a_folder(typed: str) -> bool:
    """A final slash asks for a folder even if there is none yet. A Path would forget it."""
    return typed.endswith(("/", os.sep)) or Path(typed).is_dir()
