"""Checks what was loaded at power-on. Each function raises ValueError for what no menu could have stored."""

from micropython import const

from firmware.layout import ROWS
from firmware.storage.settings import LONGEST_NAME, LOWEST_FINISH, Settings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_GAMES = ("up", "points", "speedy")
_SWITCHES = ("bluff", "strict", "lights_timer", "best_word", "judge")
# Name -> the least and the greatest value.
_RANGES = {
    "opponent": (0, 4),
    "players": (2, 6),
    "reaction_s": (1, 60),
    "volume": (0, 3),
    "brightness": (10, 100),
    "live_fields": (1, 6),
    "field_strength": (1, 4),
    "marble_ms": (0, 30000),
}


def checked_settings(state: "dict[str, Any]") -> Settings:
    """Missing keys take their defaults."""
    settings = Settings()
    for name, value in state.items():
        if name in _RANGES:
            valid = _is_within(value, *_RANGES[name])
        elif name == "finish":
            valid = len(value) == 2 and all([_is_within(row, LOWEST_FINISH, ROWS) for row in value])
        elif name == "names":
            names = value if isinstance(value, list) else []
            valid = len(names) == 6 and all([_is_text(text, 1, LONGEST_NAME, b" ~") for text in names])
        else:
            valid = value in _GAMES if name == "game" else name in _SWITCHES and isinstance(value, bool)
        if not valid:
            raise ValueError(name)
        setattr(settings, name, value)
    return settings


def checked_house_words(state: "dict[str, Any]") -> list[str]:
    words = list(state["words"])
    if not all([_is_text(word, 2, ROWS, b"AZ") for word in words]):
        raise ValueError("not a word")
    return words


def _is_within(value: object, least: int, greatest: int) -> bool:
    return isinstance(value, int) and least <= value <= greatest


def _is_text(text: object, shortest: int, longest: int, ends: bytes) -> bool:
    """`ends` are the lowest and the highest character allowed."""
    codes = text.encode() if isinstance(text, str) else b""
    return shortest <= len(codes) <= longest and ends[0] <= min(codes) and max(codes) <= ends[1]
