"""Adds a tile, corrects one's letter, or lets a new tag stand for a tile that is lost."""

from micropython import const

from firmware.games.tiles import BLANK, TOKENS, among
from firmware.layout import SQUARES
from firmware.sensing import events
from firmware.ui.activity import Activity
from firmware.ui.advice import name_tiles
from firmware.ui.frame import HUGE, PULSE, WHITE, square_name

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.ui.frame import Frame
    from firmware.ui.shell import Shell

_BRIEF_MS = const(1500)


def change_tiles(shell: "Shell", change: "Callable[[], None]", done: str) -> None:
    """Change the tile set, close the activity that asked and say how it went."""
    message = (done, "")
    try:
        change()
        shell.changed("tiles")  # saved once this activity's code has left the heap
    except ValueError:
        message = ("Too many tiles", "Enrol them all afresh")
    shell.tiles_changed()
    shell.close()
    shell.open("ui.notice.Notice", [message], _BRIEF_MS)


class OneTile(Activity):
    exclusive = True

    def __init__(self, shell: "Shell", lost: int | None) -> None:
        """`lost` is the tile in play that needs replacing, if there is one."""
        self.shell = shell
        self._lost = lost
        self._symbols = shell.tile_set.alphabet.letters + BLANK + TOKENS
        self._there_before = [uid for uid in shell.senses.tracks.uids if uid]
        self._uid: bytes | None = None
        self._square = 0
        self._choice = 0

    def on_tracks(self) -> None:
        """The subject is an unknown tile or else one that has just been put down."""
        tile_set = self.shell.tile_set
        uids = self.shell.senses.tracks.uids
        self._there_before = [uid for uid in self._there_before if uid in uids]
        arrived = [
            square for square in range(SQUARES) if uids[square] and uids[square] not in self._there_before
        ]
        if self._lost is not None:
            # A twin from the pile does as well as a new tag; it may have been put down already.
            twins = among(self.shell.game.spare_tiles(), self.shell.tracks.square_of)
            arrived = [self.shell.tracks.square_of[tile] for tile in twins] + arrived
            symbol = tile_set.symbols[self._lost]
            arrived = [square for square in arrived if self._symbol_of(uids[square]) == symbol]
        squares = self.shell.tracks.unknown or arrived
        uid = uids[squares[0]] if squares else None
        if uid != self._uid:
            self._choice = max(0, self._symbols.find(self._symbol_of(uid) or "A"))
        self._uid = uid
        self._square = squares[0] if squares else 0

    def _symbol_of(self, uid: bytes | None) -> str | None:
        tile = self.shell.tile_set.find(uid or b"")
        return None if tile is None else self.shell.tile_set.symbols[tile]

    def on_event(self, kind: int, value: int, at_ms: int) -> None:
        shell, uid, lost = self.shell, self._uid, self._lost
        if kind == events.TURN:
            self._choice = (self._choice + value) % len(self._symbols)
        elif value != events.OK:
            return
        elif kind == events.HOLD:
            shell.close()
        elif kind == events.TAP and uid and lost is not None:
            change_tiles(shell, lambda: shell.tile_set.replace(lost, uid), "Tile replaced")
        elif kind == events.TAP and uid:
            symbol = self._symbols[self._choice]
            change_tiles(shell, lambda: shell.tile_set.enrol(uid, symbol), "Tile enrolled")

    def draw(self, frame: "Frame") -> None:
        frame.foot = "Hold OK: cancel"
        if self._uid:
            frame.light(self._square, WHITE, PULSE)
        if self._lost is not None:
            name = name_tiles(self.shell.tile_set.symbols[self._lost])
            frame.title("REPLACE A TILE")
            if self._uid:
                frame.message("Is the lit tile the new %s?" % name, "OK: yes")
            else:
                frame.message("Put another %s on its track" % name, "A new tag, or one from the pile")
        elif self._uid:
            symbol = self._symbols[self._choice]
            frame.title("WHICH TILE IS ON %s?" % square_name(self._square))
            frame.line(symbol, HUGE)
            frame.line("A blank" if symbol == BLANK else "A name token" if symbol in TOKENS else "")
            frame.line("Turn, then press OK")
        else:
            frame.title("ADD OR FIX A TILE")
            frame.message("Put the tile on a track")

    def report(self) -> "dict[str, Any]":
        symbols, lost = self.shell.tile_set.symbols, self._lost
        return {"enrolling": self._symbols[self._choice] if lost is None else symbols[lost]}
