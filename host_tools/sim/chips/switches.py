"""Buttons, encoder contacts and break-beams: everything that pulls an input to ground."""

import random
from collections import deque
from dataclasses import dataclass, field

from host_tools.sim import wiring

_MOST_BOUNCES = 10  # each is two extra edges


@dataclass
class _Switch:
    closed: bool = False  # pressed, or for a beam, blocked
    bounce_us: int = 0
    stuck_closed: bool | None = None
    # Flickering light reaches the receiver past the marble, and drowns the emitter when there is none.
    flicker_half_period_us: int = 0
    next_flicker_us: int = 0
    flickered: bool = False
    # The level is inverted from each even entry to the next; an odd length means that it is now.
    glitches_us: deque[int] = field(default_factory=deque)

    @property
    def level(self) -> bool:
        if self.stuck_closed is not None:
            return not self.stuck_closed
        return not self.closed ^ self.flickered ^ bool(len(self.glitches_us) % 2)


class Switches:
    """Faults put edges in the future: call `advance` when `next_edge_us` comes."""

    def __init__(self, chance: random.Random) -> None:
        self._random = chance
        self._switches = {gpio: _Switch() for gpio in wiring.SWITCH_PINS}

    @property
    def levels(self) -> int:
        return sum(switch.level << gpio for gpio, switch in self._switches.items())

    @property
    def next_edge_us(self) -> int | None:
        switches = self._switches.values()
        times_us = [switch.glitches_us[0] for switch in switches if switch.glitches_us]
        times_us += [switch.next_flicker_us for switch in switches if switch.flicker_half_period_us]
        return min(times_us, default=None)

    def advance(self, now_us: int) -> None:
        for switch in self._switches.values():
            while switch.glitches_us and switch.glitches_us[0] <= now_us:
                switch.glitches_us.popleft()
            while switch.flicker_half_period_us and switch.next_flicker_us <= now_us:
                switch.flickered = not switch.flickered
                switch.next_flicker_us += switch.flicker_half_period_us

    def is_closed(self, gpio: int) -> bool:
        return self._switches[gpio].closed

    def set_closed(self, gpio: int, closed: bool, now_us: int) -> None:
        switch = self._switches[gpio]
        if closed == switch.closed:
            return
        switch.closed = closed
        switch.glitches_us.clear()
        if switch.bounce_us:
            edges = 2 * self._random.randint(1, _MOST_BOUNCES)
            switch.glitches_us.extend(
                sorted(self._random.sample(range(now_us + 1, now_us + switch.bounce_us), edges))
            )

    def set_bounce(self, gpio: int, span_ms: int) -> None:
        """Follow each change with up to 20 extra edges within this time."""
        self._switches[gpio].bounce_us = span_ms * 1000

    def set_stuck(self, gpio: int, closed: bool | None) -> None:
        self._switches[gpio].stuck_closed = closed

    def set_flicker(self, gpio: int, hz: int, now_us: int) -> None:
        switch = self._switches[gpio]
        switch.flicker_half_period_us = 500_000 // hz if hz else 0
        switch.next_flicker_us = now_us + switch.flicker_half_period_us
        switch.flickered = False

    def spike(self, gpio: int, width_us: int, now_us: int) -> None:
        """Invert the level from now, once."""
        self._switches[gpio].glitches_us = deque([now_us + width_us])

    def mend(self) -> None:
        self._switches = {gpio: _Switch(closed=switch.closed) for gpio, switch in self._switches.items()}
