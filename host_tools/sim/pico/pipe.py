"""The messages from a MicroPython process to the target that holds its circuit and flash.

Each is HEADER (kind, time, two numbers, payload length) and a payload. Only the kinds from SPI_READ on get an
answer, so the rest travel in batches.
"""

HEADER = "<BqqqH"

SELECT = 0
DESELECT = 1
SPI_WRITE = 2  # payload
SET_PINS = 3  # mask, levels
RELEASE_PIN = 4  # gpio
CONFIGURE_SPI = 5  # baud rate, mode
BITSTREAM = 6  # gpio; payload: TIMING, then the data
SET_PWM = 7  # gpio, hertz << 16 | duty
EMIT = 8  # payload

SPI_READ = 9  # payload -> as many bytes
I2C_WRITE = 10  # address; payload -> one byte, 1 if acknowledged
FLASH_READ = 11  # offset, size -> the bytes
FLASH_PROGRAM = 12  # offset; payload -> COUNT, the stall in microseconds
FLASH_ERASE = 13  # block -> COUNT, likewise
HAND_OVER = 14  # -> COUNT, then that many bytes of JSON: the orders for the next turn

# After these the process is killed.
RESET = 15  # by the watchdog
BROKEN_RULE = 16  # payload
STOPPED = 17  # payload: a traceback

COUNT = "<I"
TIMING = "<4H"
