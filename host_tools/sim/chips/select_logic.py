"""The decoders and multiplexers that put one reader at a time on the SPI bus, and the faults of that bus."""

import math
import random
from collections.abc import Callable, Sequence

from host_tools.sim import wiring
from host_tools.sim.chips.mfrc522 import Mfrc522
from host_tools.sim.errors import Rules

# The crystal's start-up time is unspecified; this is what drivers that work allow.
_START_UP_US = 50_000

_Transfer = Callable[[bytes | bytearray, int], bytes]


class ReaderBus:
    """`transfer(data, now_us)` is the selected reader's own method, unless something is amiss."""

    def __init__(self, readers: Sequence[Mfrc522], rules: Rules, chance: random.Random) -> None:
        self.selected = False
        self.transfer: _Transfer = self._transfer_with_care
        # Called for a transfer while the readers have no supply.
        self.on_unsupplied: Callable[[int], None] = lambda now_us: None
        self._readers = readers
        self._rules = rules
        self._random = chance
        self._sockets: list[Mfrc522 | None] = [None] * 64
        for reader, (carrier, slot) in zip(readers, wiring.SOCKET_OF_SQUARE, strict=True):
            self._sockets[carrier << 3 | slot] = reader
        self._address = 0
        self._supplied = False
        self._in_reset = True
        self._supply_ready_us = self._reset_ready_us = 0
        self._running = False
        self._dead: dict[int, int] = {}  # square -> the byte that its MISO reads as
        self._deaf: set[int] = set()
        self._miso_stuck: int | None = None
        self._flip_chance = 0.0
        self._bits_to_next_flip = 0
        self._careful_route = self._transfer_with_care
        self._reroute()

    def is_starting_up(self, now_us: int) -> bool:
        return now_us < self._reset_ready_us

    def select(self) -> None:
        """The strobe falls."""
        if not self.selected:
            self.selected = True
            self._addressed.frame_address = -1
            self.transfer = self._route

    def deselect(self) -> None:
        """The strobe rises."""
        self.selected = False
        self.transfer = self._careful_route

    def set_address(self, address: int) -> None:
        """Take the carrier in bits 5-3 and the slot in bits 2-0."""
        if self.selected and self._supplied and not self._in_reset:
            self._rules.fail("the reader address changed while the select strobe was low")
        self._address = address
        self._addressed, self._route = self._routes[address]
        if self.selected:
            self.transfer = self._route

    def set_reset(self, in_reset: bool, now_us: int) -> None:
        self._in_reset = in_reset
        self._reset_ready_us = now_us + _START_UP_US
        self._restart(now_us)

    def set_supplied(self, supplied: bool, now_us: int) -> None:
        self._supplied = supplied
        self._supply_ready_us = now_us + _START_UP_US
        self._restart(now_us)

    def set_dead(self, square: int, reads_as: int | None, now_us: int) -> None:
        """Make a reader answer only one byte, as when it is unplugged, or (None) plug it in again."""
        if reads_as is not None:
            self._dead[square] = reads_as
        elif self._dead.pop(square, None) is None and square not in self._deaf:
            return
        self._deaf.discard(square)
        self._readers[square].reset(now_us)
        self._reroute()

    def make_deaf(self, square: int, now_us: int) -> None:
        """Make a reader answer 0xFF until the reset line is pulsed."""
        self._deaf.add(square)
        self._readers[square].reset(now_us)
        self._reroute()

    def set_miso_stuck(self, level: int | None) -> None:
        self._miso_stuck = level
        self._reroute()

    def set_bit_flips(self, percent: float) -> None:
        """Flip this share of the bits in both directions."""
        self._flip_chance = percent / 100
        if percent:
            self._bits_to_next_flip = self._gap_between_flips()
        self._reroute()

    def _restart(self, now_us: int) -> None:
        self._running = False
        self._deaf.clear()
        for reader in self._readers:
            reader.reset(now_us)
        self._reroute()

    def _reroute(self) -> None:
        ordinary = self._running and not self._flip_chance and self._miso_stuck is None
        # An empty socket has no frame to start, and it is harmless to restart another reader's.
        self._routes: list[tuple[Mfrc522, _Transfer]] = [
            (reader, reader.transfer)
            if ordinary and reader and reader.square not in self._dead and reader.square not in self._deaf
            else (reader or self._readers[0], self._careful_route)
            for reader in self._sockets
        ]
        self._addressed, self._route = self._routes[self._address]
        if self.selected:
            self.transfer = self._route

    def _transfer_with_care(self, data: bytes | bytearray, now_us: int) -> bytes:
        if not self._supplied:
            self.on_unsupplied(now_us)
            return bytes(len(data))
        if self._flip_chance:
            reply = self._flip(self._reach_reader(self._flip(data), now_us))
        else:
            reply = self._reach_reader(data, now_us)
        return reply if self._miso_stuck is None else bytes([0xFF * self._miso_stuck]) * len(data)

    def _reach_reader(self, data: bytes | bytearray, now_us: int) -> bytes:
        reader = self._sockets[self._address]
        if not self.selected or not reader or self._in_reset:
            return bytes(len(data))  # MISO is pulled down
        if not self._running:
            if now_us < self._reset_ready_us:
                waited_us = now_us + _START_UP_US - self._reset_ready_us
                self._rules.fail(
                    f"a reader was addressed {waited_us} us after reset; its crystal needs 50 ms"
                )
            if now_us < self._supply_ready_us:
                return bytes(len(data))
            self._running = True
            self._reroute()
        if reader.square in self._dead or reader.square in self._deaf:
            return bytes([self._dead.get(reader.square, 0xFF)]) * len(data)
        return reader.transfer(data, now_us)

    def _gap_between_flips(self) -> int:
        if self._flip_chance >= 1:
            return 0
        return int(math.log(1 - self._random.random()) / math.log1p(-self._flip_chance))

    def _flip(self, data: bytes | bytearray) -> bytes:
        flipped = bytearray(data)
        while self._bits_to_next_flip < 8 * len(data):
            flipped[self._bits_to_next_flip >> 3] ^= 1 << (self._bits_to_next_flip & 7)
            self._bits_to_next_flip += 1 + self._gap_between_flips()
        self._bits_to_next_flip -= 8 * len(data)
        return bytes(flipped)
