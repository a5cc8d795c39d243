"""The piezo sounder, as a listener hears it."""

from collections import deque
from typing import NamedTuple

_NOTES_KEPT = 1000


class Note(NamedTuple):
    start_us: int
    length_us: int
    hz: int
    duty_u16: int


class Piezo:
    def __init__(self) -> None:
        self.hz = 0  # what sounds now; 0 is silence
        self.duty_u16 = 0
        self.notes: deque[Note] = deque(maxlen=_NOTES_KEPT)  # those that have ended
        self._since_us = 0

    def drive(self, hz: int, duty_u16: int, now_us: int) -> None:
        if not (hz and 0 < duty_u16 < 0xFFFF):
            hz = duty_u16 = 0
        if (hz, duty_u16) == (self.hz, self.duty_u16):
            return
        # Frequency and duty are set one after the other, and nobody hears the state between.
        if self.hz and now_us - self._since_us >= 1000:
            self.notes.append(Note(self._since_us, now_us - self._since_us, self.hz, self.duty_u16))
        self.hz, self.duty_u16, self._since_us = hz, duty_u16, now_us
