"""The files that ship to a board."""

import functools
import tempfile
from importlib import metadata
from pathlib import Path

import mpy_cross

from host_tools import board_files
from host_tools.image.cache import cached, digest, run_tool

# For the Cortex-M0+. Each mpy-cross from 1.25 to 1.29 writes format 6.3, which each of those versions loads.
# -O3 drops line numbers, which take 6 KB of heap and so lengthen each collection. Tracebacks name functions.
_OPTIONS = ("-march=armv6m", "-O3")


def shipped_files() -> dict[str, bytes]:
    """Return every file of an installation, by its path on the board."""
    files = {}
    for source in board_files.firmware_sources():
        name = source.relative_to(board_files.ROOT).as_posix()
        files[f"/{name.removesuffix('.py')}.mpy"] = compile_module(name, source.read_bytes())
    for module, source in board_files.library_sources().items():
        files[f"/lib/{module}.mpy"] = compile_module(f"{module}.py", source.read_bytes())
    for path, source in board_files.word_files().items():
        files[path] = source.read_bytes()
    # MicroPython looks for these two only as source.
    for script in ("boot.py", "main.py"):
        files[f"/{script}"] = (board_files.ROOT / script).read_bytes()
    return files


def compile_module(name: str, source: bytes) -> bytes:
    """Return `source` as an .mpy file. Tracebacks, and an image that freezes it, call it `name`."""

    def compile_to(output: Path) -> None:
        mpy_cross.fix_perms()
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(source)
            command = [
                mpy_cross.mpy_cross,
                *_OPTIONS,
                "-X",
                "heapsize=16M",
                "-o",
                output,
                "-s",
                name,
                name,
            ]
            run_tool(command, f"compile {name}", cwd=Path(folder))

    return cached(f"mpy/{digest(_compiler_version(), *_OPTIONS, name, source)}.mpy", compile_to).read_bytes()


@functools.cache
def _compiler_version() -> str:
    return metadata.version("mpy-cross")
