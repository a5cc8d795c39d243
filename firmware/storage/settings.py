"""What the owner has chosen, and the defaults."""

from micropython import const

from firmware.layout import ROWS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

GAMES = ("up", "points", "speedy")
LONGEST_NAME = 7
LOWEST_FINISH = 9  # a deal and a starting tile stand at 7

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
_SWITCHES = ("bluff", "strict", "lights_timer", "best_word", "judge")


class Settings:
    def __init__(self) -> None:
        self.game = GAMES[0]
        self.opponent = 0  # the board's level when it plays side B; 0 for people on both sides
        self.players = 2  # in Speedy Scrabble
        self.reaction_s = 10  # how long the board waits before it claims, in a Speedy Scrabble duel
        self.names = ["Blue", "Amber", "Three", "Four", "Five", "Six"]  # the first two are sides A and B
        self.judge = False  # Speedy Scrabble: settle disputes only
        self.finish = [ROWS, ROWS]
        self.bluff = False
        self.strict = False
        self.lights_timer = False
        self.best_word = True
        self.volume = 2
        self.brightness = 40
        self.live_fields = 6
        self.field_strength = 4
        self.marble_ms = 0  # learnt from the beams

    def state(self) -> "dict[str, Any]":
        return {
            name: getattr(self, name) for name in tuple(_RANGES) + _SWITCHES + ("game", "finish", "names")
        }

    @staticmethod
    def restore(state: "dict[str, Any]") -> "Settings":
        """Missing keys take their defaults. Raises ValueError for a value that no menu could have set."""
        settings = Settings()
        for name, value in state.items():
            if name in _RANGES:
                valid = _is_within(value, *_RANGES[name])
            elif name == "finish":
                valid = len(value) == 2 and all([_is_within(row, LOWEST_FINISH, ROWS) for row in value])
            elif name == "names":
                valid = (
                    isinstance(value, list) and len(value) == 6 and all([_is_name(text) for text in value])
                )
            else:
                valid = value in GAMES if name == "game" else name in _SWITCHES and isinstance(value, bool)
            if not valid:
                raise ValueError(name)
            setattr(settings, name, value)
        return settings


def _is_within(value: object, least: int, greatest: int) -> bool:
    return isinstance(value, int) and least <= value <= greatest


def _is_name(text: object) -> bool:
    return (
        isinstance(text, str) and 0 < len(text) <= LONGEST_NAME and all([" " <= char <= "~" for char in text])
    )
