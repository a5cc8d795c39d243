"""`python -m tests.device.on_rp2040`: the owner's journey on the emulated RP2040. It takes minutes."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from host_tools.sim.flash import Flash
from host_tools.sim.simulation import Simulation
from host_tools.sim.targets.rp2040 import usb
from tests.device import owners_journey


def main():
    flash = Flash()
    with (
        tempfile.TemporaryDirectory() as folder,
        usb.plugged_in(flash, install=False) as board,
        usb.served(board) as port,
    ):

        def scrabble_up(*words):
            started_us = board.now_us
            command = [Path(sys.executable).with_name("scrabble-up"), *words, "--port", port]
            env = os.environ | {"XDG_DATA_HOME": folder}
            printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, env=env).stdout
            print(f"{printed}-- {words[0]}: {(board.now_us - started_us) / 1e6:.1f} emulated s", flush=True)
            return printed

        owners_journey.travel(port, Path(folder), scrabble_up)
        assert "38 readers" in scrabble_up("selftest", "--wait", "1")
    with Simulation(on="rp2040", flash=flash) as simulation:
        simulation.run(owners_journey.ROUND)
        words = simulation.report()["words"]
    print(f"In play, the board accepts {words}")
    assert words == owners_journey.VERDICT


if __name__ == "__main__":
    main()
