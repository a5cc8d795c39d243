"""What every activity and every game can be asked."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.games.question import Move, Question
    from firmware.ui.frame import Frame

    # A menu line: its label, and what OK does. If that returns more lines, they are a submenu.
    # A third part names it for programs.
    Item = tuple[str, Callable[[], Any]] | tuple[str, Callable[[], Any], str]


class Activity:
    """One job that has the screen. It is built from the shell, which has the time and takes its requests."""

    # An exclusive activity has the tracks and all buttons, and the game waits. Any other has only the knob.
    exclusive = False

    def on_tracks(self) -> None:
        """`shell.tracks` has changed, or this activity has them again."""

    def on_press(self, button: int, at_ms: int) -> None:
        """A button has just gone down. Its PRESS follows, once the tiles that moved before it are known."""

    def on_event(self, kind: int, value: int, at_ms: int) -> None:
        """See `firmware.sensing.events`. These and `on_tracks` come in the order in which they happened."""

    def tick(self) -> None:
        """Time has passed. Called about 25 times a second, and after anything has happened."""

    def is_due(self) -> bool:
        """Return whether a wait has run out, so that the next `tick` has as much to do as after a fact."""
        return False

    def work(self) -> int:
        """Do one slice of a long job, in about 5 ms. Return about how many KB it allocated; 0 if idle."""
        return 0

    def draw(self, frame: "Frame") -> None:
        raise NotImplementedError

    def report(self) -> "dict[str, Any]":
        """Return this activity's part of the console's report."""
        return {}

    def close(self) -> None:
        """This activity is ending."""


class Game(Activity):
    """The activity at the bottom of the stack, whose state survives a power cut."""

    question: "Question | None" = None  # the shell lets the knob choose among its choices

    def answer(self, move: "Move") -> None:
        """The table has taken one of the question's choices."""
        raise NotImplementedError

    def state(self) -> "dict[str, Any]":
        raise NotImplementedError

    def restore(self, state: "dict[str, Any]") -> None:
        """Raises ValueError, or a lookup or type error, if the state makes no sense."""
        raise NotImplementedError

    def record(self) -> "dict[str, Any] | None":
        """Return a finished game's record, without its number (see `storage.records`), or else None."""
        raise NotImplementedError

    def menu(self) -> "list[Item]":
        raise NotImplementedError

    def spare_tiles(self) -> list[int]:
        """Return the tiles on the tracks that are not in play, one of which could replace a lost twin."""
        return []

    def is_timing(self) -> bool:
        """A flash write turns interrupts off, so none happens while this is true."""
        return False

    def is_judging(self) -> bool:
        """Return whether a verdict is on its way, which a report should wait for."""
        return False

    def awaits_search(self) -> bool:
        """Return whether only `work` keeps the table from a verdict. It then gets most of the scan's time."""
        return False
