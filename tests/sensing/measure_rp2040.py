"""Times the sensing on the emulated RP2040: `python -m tests.sensing.measure_rp2040 [ROUNDS]`.

The tracks are full, which is the slowest case. In place of the app, 12% of the time passes between polls.
"""

import random
import statistics
import sys

from host_tools.sim.circuit import Circuit
from host_tools.sim.flash import Flash
from host_tools.sim.targets.rp2040 import usb
from tests.drivers.rig import ROWS, tiles

MAIN = """
import gc
from time import sleep_us, ticks_diff, ticks_ms, ticks_us

def used():
    gc.collect()
    return gc.mem_alloc()

def main(known):
    before = used()
    from firmware.board import Board
    from firmware.sensing.senses import Senses
    senses = Senses(Board())
    senses.set_known(known)
    tracks, scanner, zero = senses.tracks, senses.scanner, ticks_ms()

    def poll(app_percent):
        started = ticks_us()
        senses.poll(ticks_diff(ticks_ms(), zero))
        spent = ticks_diff(ticks_us(), started)
        sleep_us(spent * app_percent // (100 - app_percent))
        return spent

    while not tracks.ready:
        poll(0)
    print("Heap, with Adafruit's library:", used() - before, "bytes")
    for app_percent in (0, 12):
        first = scanner.scans + 1
        while scanner.scans < first:
            poll(app_percent)
        allocated, started = gc.mem_alloc(), ticks_us()
        while scanner.scans < first + 19:
            poll(app_percent)
        spent, allocated = ticks_diff(ticks_us(), started), gc.mem_alloc() - allocated
        print("Scan beside", app_percent, "% other work:", spent // 19, "us,", allocated, "bytes allocated")
    revision = longest = 0
    while True:
        longest = max(longest, poll(12))
        if tracks.revision != revision:
            revision = tracks.revision
            print("=", tracks.uids[:19].count(None), tracks.uids[19:].count(None), longest)
            if gc.mem_free() < 50000:
                gc.collect()


"""


class Table:
    def __init__(self, board, stacks):
        self.board, self.stacks = board, stacks
        self.longest_poll_us = 0
        self._awaited = {}
        self.place()

    def place(self):
        for side, stack in enumerate(self.stacks):
            for row in range(ROWS):
                self.board.circuit.air.place(side * ROWS + row, *stack[row : row + 1])

    def moved(self, side, times_ms):
        self.place()
        self._awaited[side] = self.board.now_us, times_ms

    def wait(self, span_ms, until_seen=False):
        board = self.board
        end_us = board.now_us + 1000 * span_ms
        while board.now_us < end_us or (until_seen and self._awaited):
            assert board.now_us < end_us + 5_000_000, "a move was never seen"
            board.run_until(board.now_us + 1000)
            *lines, board.output[:] = board.output.split(b"\n")
            for line in lines:
                self._read(line.decode().strip())

    def _read(self, line):
        if not line.startswith("="):
            print(line)
            return
        *gaps, self.longest_poll_us = map(int, line.split()[1:])
        for side, (since_us, times_ms) in list(self._awaited.items()):
            if ROWS - gaps[side] == len(self.stacks[side]):
                times_ms.append((self.board.now_us - since_us) / 1000)
                del self._awaited[side]


def main(rounds=50):
    tags, chance = tiles(2 * ROWS), random.Random(0)
    flash = Flash()
    flash.write_file("/main.py", f"{MAIN}main({[tag.uid for tag in tags]})".encode())
    names = (
        "A stack of 18 slides",
        "A tile lands 100 ms later",
        "A top tile is lifted",
        "A tile lands meanwhile",
    )
    slides, landings, lifts, landings_in_reset = times = [], [], [], []
    left, right = tags[:ROWS], tags[ROWS:]
    with usb.plugged_in(flash, circuit=Circuit()) as board:
        table = Table(board, (left, right))
        while not table.longest_poll_us:
            assert board.now_us < 20_000_000, "the board did not start"
            table.wait(100)
        spare = right.pop()
        table.moved(1, [])
        for _ in range(rounds):
            table.wait(chance.uniform(0, 70), until_seen=True)
            table.wait(chance.uniform(0, 70))
            pulled = left.pop(0)
            table.moved(0, slides)
            table.wait(100)
            right.append(spare)
            table.moved(1, landings)
            table.wait(0, until_seen=True)
            table.wait(chance.uniform(0, 70))
            spare = right.pop()
            table.moved(1, lifts)
            table.wait(chance.uniform(0, 200))
            left.append(pulled)
            table.moved(0, landings_in_reset)
        table.wait(0, until_seen=True)
    for name, times_ms in zip(names, times, strict=True):
        print(f"{name}: mean {statistics.mean(times_ms):.0f} ms, worst of {rounds} {max(times_ms):.0f} ms")
    print(f"Longest poll: {table.longest_poll_us} us")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
