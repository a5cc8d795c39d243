"""Prints what an SPI transfer costs as the firmware's driver makes it: microseconds a frame, then a byte."""

from time import sleep_ms, ticks_diff, ticks_us

from firmware.board import Board


def _frame_us(board: Board, length: int) -> float:
    """Time the driver's quickest way: bound methods in a loop, with no call of its own."""
    strobe, write, _ = board.readers.bus.lines
    frame = bytes(length)
    started_us = ticks_us()
    for _ in range(200):
        strobe(0)
        write(frame)
        strobe(1)
    return ticks_diff(ticks_us(), started_us) / 200


def _main() -> None:
    board = Board()
    board.readers.hard_reset()
    sleep_ms(100)
    short_us, long_us = _frame_us(board, 2), _frame_us(board, 12)
    byte_us = (long_us - short_us) / 10
    print(short_us - 2 * byte_us, byte_us)


_main()
