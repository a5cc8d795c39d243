"""Writes a user's file whole, or leaves it as it was."""

import os
from itertools import count
from pathlib import Path

from host_tools.errors import UserError


def write_whole(path: Path, data: bytes, keep_old: bool = False) -> Path | None:
    """With `keep_old`, a file in the way is renamed, and its new name is returned."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # a pipe or a device, such as /dev/null, must not be renamed over
        return None
    target = Path(os.path.realpath(path))
    unfinished = target.with_name(f".{os.getpid()}.scrabble-up.part")
    displaced = None
    try:
        with unfinished.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # the only other copy may be about to go
        if keep_old and target.exists() and target.stat().st_size:
            names = (target.with_name(f"{target.stem}.old-{number}{target.suffix}") for number in count(1))
            displaced = target.rename(next(name for name in names if not name.exists()))
        unfinished.replace(target)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}.") from None
    finally:
        if unfinished.exists():
            unfinished.unlink()
    return displaced
