"""Downloads and build products, which are kept between runs and shared by processes that run at once."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import platformdirs
from filelock import FileLock

from host_tools.errors import UserError


def cache_path(name: str) -> Path:
    return platformdirs.user_cache_path("scrabble-up") / name


def digest(*parts: bytes | str) -> str:
    """Return a short name that changes whenever one of `parts` does."""
    combined = hashlib.sha256()
    for part in parts:
        combined.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return combined.hexdigest()[:16]


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """Return the cache's file or folder `name`. If it is missing, `make` creates it at the path it is given.

    The product gets its name only once it is whole, so an interrupted run leaves nothing that is trusted.
    """
    path = cache_path(name)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.parent / ".lock"):
            if not path.exists():
                partial = path.with_name(f"{path.name}.partial")
                shutil.rmtree(partial, ignore_errors=True)
                make(partial)
                partial.replace(path)
    return path


def run_tool(
    command: Sequence[str | Path], purpose: str, cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> str:
    """Run a program quietly and return its output. If it fails, say what it was for and how it ended."""
    result = subprocess.run(
        command,
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if result.returncode:
        ending = "\n".join((result.stdout + result.stderr).splitlines()[-30:])
        raise UserError(f"cannot {purpose}. {Path(command[0]).name} said:\n{ending}")
    return result.stdout


def python_package(requirement: str) -> Path:
    """Return a folder that holds this one package, without its dependencies and outside the environment."""
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", requirement]
    return cached(
        f"packages/{requirement.replace('==', '-')}",
        lambda folder: run_tool([*install, "--target", folder], f"download {requirement}"),
    )
