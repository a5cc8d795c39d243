"""The rig itself: its shortcuts, its wires, its resets and its serial port."""

import subprocess
import sys

import pytest

from host_tools.sim.circuit import Circuit
from host_tools.sim.errors import BoardError
from host_tools.sim.flash import Flash
from host_tools.sim.targets.rp2040 import Rp2040Target, usb
from host_tools.sim.targets.rp2040.emulator import FLASH_MISS_CYCLES

pytestmark = pytest.mark.external

WORKOUT = """
import gc, hashlib, time
from machine import I2C, Pin
reset = Pin(21, Pin.OUT, value=0)
for level in (0, 1):
    reset(level)
    time.sleep_us(10)
I2C(0, sda=Pin(0), scl=Pin(1), freq=400000).writeto(0x3C, b"\\x40" + bytes(64))
for span_us in (1, 7, 376, 999, 1000, 2500):
    time.sleep_us(span_us)
    print(time.ticks_us())
gc.collect()
numbers = [7 ** n // -13 for n in range(40)] + [2.5 ** 0.3]
print(hashlib.sha256(str(numbers).encode()).digest(), time.ticks_us())
"""


@pytest.fixture(scope="module")
def board():
    with usb.plugged_in(Flash(), install=False) as board:
        yield board


def test_the_shortcuts_change_no_result_and_no_time():
    printed = []
    for plain in (False, True):
        target = Rp2040Target(Circuit(), Flash(), frozen=False, install=False)
        target.plain = plain
        target.power_on(0)
        printed.append(usb.run_snippet(target, WORKOUT))
        target.close()
    assert printed[0] == printed[1]
    assert len(printed[0].splitlines()) == 7


# Runs from RAM, and returns the processor's cycles for a second pass over some words of flash.
CACHE_PROBE = """
import machine, micropython, rp2
@micropython.viper
def cycles(first: int, count: int, stride: int, then: int, flush: int) -> int:
    systick, control = ptr32(uint(0xE000E010)), ptr32(0x14000000)
    systick[1] = 0xFFFFFF
    systick[0] = 5
    control[1] = 1
    for is_second in range(2):
        control[1] = flush
        address = first + then * is_second
        started = systick[2]
        for _ in range(count):
            word = ptr32(address)[0]
            address += stride
        ended = systick[2]
    return (started - ended) & 0xFFFFFF
def stall(first, count, stride, then=0, flush=0):
    state = machine.disable_irq()
    extra = cycles(first, count, stride, then, flush) - cycles(0x20000000, count, 0, 0, 0)
    machine.enable_irq(state)
    print(extra)
"""


def test_the_flash_cache_is_as_the_data_sheet_describes(board):
    # Section 2.6.3: 16 kB, two ways, 8 bytes a line, and a hit as quick as RAM. Four mirrors; a flush.
    misses = {
        "0x10100000, 4096, 4": (0, 0),  # all 16 kB stay
        "0x10100000, 8192, 4": (4096, 8192),  # and no more
        "0x10100000, 2, 8192": (0, 0),  # two lines of one set
        "0x10100000, 3, 8192": (1, 3),  # but not three
        "0x10100000, 4, 4096": (0, 0),  # a way is 8 kB
        "0x10100000, 64, 8, 1 << 20": (64, 64),
        "0x10100000, 64, 8, 4": (64, 64),  # a miss fetches one word
        "0x10100000, 64, 4, 0, 1": (64, 64),  # flushed
        "0x11100000, 64, 4": (64, 64),  # this mirror does not allocate
        "0x10100000, 64, 4, 1 << 24": (0, 0),  # though it can hit
        "0x12100000, 64, 4": (64, 64),  # this one does not look
        "0x12100000, 64, 4, -2 << 24": (0, 0),  # though it allocates
        "0x10100000, 64, 4, 3 << 24": (64, 64),  # and this does neither
    }
    printed = usb.run_snippet(board, CACHE_PROBE + "".join(f"stall({case})\n" for case in misses))
    assert FLASH_MISS_CYCLES >= 50
    for (case, (least, most)), cycles in zip(misses.items(), printed.split(), strict=True):
        assert least * FLASH_MISS_CYCLES <= int(cycles) <= most * FLASH_MISS_CYCLES, case


def test_a_flash_write_empties_the_cache(board):
    code = """
@micropython.viper
def reread(erase, block) -> int:
    systick, words = ptr32(uint(0xE000E010)), ptr32(0x10101000)
    for is_second in range(2):
        if is_second and erase:
            erase(6, block)
        started = systick[2]
        for at in range(100):
            word = words[at]
        ended = systick[2]
    return (started - ended) & 0xFFFFFF
cycles(0, 0, 0, 0, 0)
print(reread(rp2.Flash().ioctl, 300) - reread(None, 0))
"""
    assert int(usb.run_snippet(board, CACHE_PROBE + code)) == 100 * FLASH_MISS_CYCLES


def test_a_reader_answers_and_its_bytes_take_their_wire_time(board):
    code = """
import time
from machine import SPI, Pin
strobe = Pin(17, Pin.OUT, value=1)
Pin(20, Pin.OUT, value=1)
time.sleep_ms(60)
spi, reply = SPI(0, 100000, sck=Pin(18), mosi=Pin(19), miso=Pin(16)), bytearray(3)
for _ in range(2):  # the first time fills the flash cache
    strobe(0)
    started_us = time.ticks_us()
    spi.write_readinto(b"\\xa8\\xcc\\x00", reply)
    taken_us = time.ticks_diff(time.ticks_us(), started_us)
    strobe(1)
print(reply[1], reply[2], taken_us // 80)
"""
    # TxControl and RFCfg are 0x80 and 0x48 after a reset, and at 100 kHz a byte takes 80 us.
    assert usb.run_snippet(board, code) == "128 72 3\n"


def test_the_led_wire_and_the_piezo_are_decoded(board):
    code = """
import time
from machine import PWM, Pin, bitstream
bitstream(Pin(22, Pin.OUT), 0, (320, 900, 700, 590), b"\\x12\\x34\\x56")
PWM(Pin(13), freq=440, duty_u16=30000)
time.sleep_ms(1)
"""
    usb.run_snippet(board, code)
    assert (board.circuit.leds[0], board.circuit.piezo.hz) == (0x341256, 440)


def test_the_watchdog_resets_the_chip(board):
    usb.run_snippet(board, "import machine\nmachine.WDT(timeout=200)")
    board.run_until(board.now_us + 400_000)
    assert board.watchdog_resets == 1
    assert (
        usb.run_snippet(board, "import machine\nprint(machine.reset_cause() == machine.WDT_RESET)")
        == "True\n"
    )


def test_an_exception_in_a_snippet_is_raised(board):
    with pytest.raises(BoardError, match="ZeroDivisionError"):
        usb.run_snippet(board, "1 / 0")


def test_no_output_is_held_back_late_in_a_usb_frame():
    # With no frames, the board would take 800 to 998 us on its timer's low word for the end of one.
    code = """
import time
while not 0 <= time.ticks_us() - 700 < 1000:
    pass
for _ in range(500):
    print(end="x")
"""
    with usb.plugged_in(Flash(), install=False) as board:
        board.wrap_after_ms = 1000
        board.power_on(board.now_us)
        assert usb.run_snippet(board, code, patience_s=2) == "x" * 500


def test_what_a_harness_does_with_time_stopped_never_reaches_the_usb_bus(board):
    code = """
import time
from machine import mem32
time.sleep_ms(5)
mem32[0x30000FFC] = 1
if mem32[0x30000FFC]:
    print(end="forgotten")
    mem32[0x30000FFC] = 0
print("kept")
"""
    assert usb.run_snippet(board, code, patience_s=2) == "kept\n"


def test_mpremote_copies_a_file(board, tmp_path):
    source = tmp_path / "bytes"
    source.write_bytes(bytes(range(256)) * 2)
    with usb.served(board) as port:
        command = [sys.executable, "-m", "mpremote", "connect", port, "cp", source, ":copy"]
        subprocess.run(command, check=True, timeout=120)
    assert board.flash.read_file("/copy") == source.read_bytes()
