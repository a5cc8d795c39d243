"""Messages that OK steps through. They go by themselves, so that a game can resume untouched."""

from micropython import const

from firmware.activities.activity import Activity
from firmware.sensing import events

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.activities.shell import Shell
    from firmware.views.frame import Frame


class Notice(Activity):
    def __init__(self, shell: "Shell", messages: list[tuple[str, str]], each_ms: int = 8000) -> None:
        super().__init__(shell)
        self._messages = messages
        self._each_ms = each_ms
        self._shown_ms = shell.now_ms

    def on_event(self, kind: int, value: int, at_ms: int) -> None:
        if kind in (events.TAP, events.TURN):
            self._next()

    def tick(self) -> None:
        if self.shell.now_ms - self._shown_ms >= self._each_ms:
            self._next()

    def _next(self) -> None:
        self._messages = self._messages[1:]
        self._shown_ms = self.shell.now_ms
        self.shell.stale = True
        if not self._messages:
            self.shell.close()

    def draw(self, frame: "Frame") -> None:
        self.shell.holder().draw(frame)
        frame.clear_screen()
        frame.message(*self._messages[0])
        frame.foot = "OK"
