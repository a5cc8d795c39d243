"""A virtual Pico in a thread of this process, where a test can reach its flash, its port and its table."""

import threading
from contextlib import contextmanager, nullcontext

from host_tools.device import inventory
from host_tools.firmware_loader import firmware_module
from host_tools.sim.board.chip import Chip
from host_tools.sim.board.virtual_pico import VirtualPico
from host_tools.sim.flash import BLOCK_COUNT

seal = firmware_module("firmware.storage.envelope").seal


class QuietOwner:
    def tell(self, message):
        pass

    def progress(self, label, total_bytes):
        return nullcontext(lambda count: None)


def chip_with(files, block_count=BLOCK_COUNT, kind=Chip):
    chip = kind(block_count)
    for path, data in files.items():
        chip.write_file(path, data)
    return chip


def as_installed(files):
    return files | {inventory.PATH: inventory.encode(files)}


def contents(flash):
    """Return every file, by its path."""
    littlefs = flash._mounted()
    files = {}
    for folder, _, names in littlefs.walk("/"):
        for path in (f"{folder.rstrip('/')}/{name}" for name in names):
            with littlefs.open(path, "rb") as file:
                files[path] = file.read()
    return files


@contextmanager
def plugged_in(chip):
    with VirtualPico(chip) as pico:
        pico.errors = []
        pico.start()
        thread = threading.Thread(target=pico.serve, args=(print, pico.errors.append), daemon=True)
        thread.start()
        try:
            yield pico
        finally:
            pico.unplugged.set()
            thread.join(30)
