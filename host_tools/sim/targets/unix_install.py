"""Finds MicroPython's unix port, installing conda-forge's build into the cache on first use."""

import asyncio
import importlib.util
import os
import shutil
import sys
from pathlib import Path

from host_tools.errors import UserError
from host_tools.image.cache import cached, run_tool

_VERSION = "1.29"
_ADVICE = "Install MicroPython 1.25 or later for unix, and set MICROPYTHON to the program's path."


def find_micropython() -> Path:
    if chosen := os.environ.get("MICROPYTHON"):
        if not (found := shutil.which(chosen)):
            raise UserError(f"MICROPYTHON is set to {chosen}, which is not a program. {_ADVICE}")
        return Path(found).absolute()
    if os.name == "nt":
        raise UserError("MicroPython's unix port does not run on Windows. Use WSL, or leave out --on.")
    return cached(f"micropython-unix-{_VERSION}", _install) / "bin" / "micropython"


def _install(prefix: Path) -> None:
    micromamba = shutil.which("micromamba")
    if not micromamba and not importlib.util.find_spec("rattler"):
        raise UserError(f"fetching MicroPython needs micromamba, or `pip install py-rattler`. {_ADVICE}")
    print(f"Installing MicroPython {_VERSION} from conda-forge", file=sys.stderr)
    if micromamba:
        create = [micromamba, "create", "--yes", "--override-channels", "--channel", "conda-forge"]
        run_tool([*create, "--prefix", prefix, f"micropython={_VERSION}"], "install MicroPython")
        return
    try:
        asyncio.run(_install_with_rattler(prefix))
    except Exception as error:  # rattler's errors have no base of their own
        raise UserError(f"cannot install MicroPython: {error}\n{_ADVICE}") from error


async def _install_with_rattler(prefix: Path) -> None:
    import rattler

    system = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], [f"micropython {_VERSION}.*"], virtual_packages=system)
    await rattler.install(records, prefix, show_progress=False)
