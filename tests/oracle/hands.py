"""Writes a table script while keeping track of where the tiles physically are."""

import json

from tests.oracle.scorer import SIDES, TOP_SQUARE

PRESS_MS = 100


class Hands:
    def __init__(self):
        self.lines = []
        self.stacks = {side: [] for side in SIDES}
        self.now_ms = 0
        self._pace_ms = 300
        self._last_seen_move_ms = 0
        self._last_action_ms = 0

    @property
    def quiet_ms(self):
        """How long the readers have seen nothing move. Above the top square they are blind."""
        return self.now_ms - self._last_seen_move_ms

    def above_the_top(self, side):
        return self.stacks[side][TOP_SQUARE:]

    def write(self, line):
        self.lines.append(line)

    def expect(self, **fields):
        self.write(f"expect {json.dumps(fields)}")

    def pace(self, pace_ms):
        if pace_ms != self._pace_ms:
            self._pace_ms = pace_ms
            self.write(f"pace {pace_ms}")

    def wait(self, duration_ms):
        if duration_ms > 0:
            self.now_ms += duration_ms
            self.write(f"wait {duration_ms}")

    def rest(self, duration_ms):
        """Wait until this long after the last action."""
        self.wait(self._last_action_ms + duration_ms - self.now_ms)

    def put(self, side, tile):
        self.stacks[side].append(tile)
        self._move("put", side, tile, seen=len(self.stacks[side]) <= TOP_SQUARE)

    def take(self, side, tile):
        seen = tile not in self.above_the_top(side)
        self.stacks[side].remove(tile)
        self._move("take", side, tile, seen)

    def press(self, button):
        self.write(f"press {button}")
        self.now_ms += PRESS_MS
        self._acted()

    def marble(self, event):
        self.write(f"marble {event}")
        self._acted()

    def _move(self, verb, side, tile, seen):
        if self.lines[-1].startswith(f"{verb} {side} "):
            self.lines[-1] += f" {tile}"
        else:
            self.write(f"{verb} {side} {tile}")
        if seen:
            self._last_seen_move_ms = self.now_ms
        self._acted()

    def _acted(self):
        self._last_action_ms = self.now_ms
        self.now_ms += self._pace_ms
