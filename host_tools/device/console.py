"""Talks to the running game."""

import json
import time
from typing import Any

from host_tools.device.link import Link
from host_tools.errors import UserError

# A board checks its dictionary and scans its tracks before it answers, and an emulated one is slow.
START_PATIENCE_S = 45.0
_ASK_AGAIN_S = 1.0


def report(link: Link, patience_s: float) -> dict[str, Any] | None:
    """Return what the game believes, or None if it is not running. The port may vanish and return."""
    give_up_s = time.monotonic() + patience_s
    while time.monotonic() < give_up_s:
        try:
            link.say("report")
            ask_again_s = time.monotonic() + _ASK_AGAIN_S
            while time.monotonic() < ask_again_s and (line := link.hear(_ASK_AGAIN_S)):
                if answer := _parsed(line):
                    return answer
        except UserError:
            time.sleep(0.2)
    return None


def _parsed(line: bytes) -> dict[str, Any] | None:
    try:
        answer = json.loads(line)
    except ValueError:
        return None
    return answer if isinstance(answer, dict) and "screen" in answer else None
