"""From power-on to the app, and the one crash boundary. It imports little, to work when the rest does not."""

import gc
import io
import sys
import time

from micropython import const

from firmware.board import Board
from firmware.sensing.events import OK
from firmware.storage import crash_log
from firmware.storage.store import Store
from firmware.views.frame import Frame
from firmware.views.screen import Screen

_CRASH_SCREEN_MS = const(3000)
_CRASHES_TO_DROP_GAME = const(2)
_CRASHES_TO_STOP = const(4)

# MicroPython never moves an object. Left to collect only when the heap is full, loading would scatter code
# all through it, and leave no free block of even 2 KB.
gc.threshold(10000)


def start() -> None:
    """Run the board. Returns, to the REPL, only in safe mode; Ctrl-C gets out too."""
    board = Board()
    if not board.buttons[OK].pin():
        _show(board, "SAFE MODE", "Ready for the computer", "Restart to play")
        return
    try:
        hung = board.reset_by_watchdog
        if hung and _note_crash("The watchdog restarted the board after a hang.") >= _CRASHES_TO_STOP:
            _give_up(board)
        else:
            _run_app(board)
    except Exception as error:
        board.stop()
        _recover(board, error)
    finally:
        board.stop()  # the watchdog would survive Ctrl-C, and kill an upload


def _run_app(board: Board) -> None:
    from firmware.app import App

    App(board).run()


def _recover(board: Board, error: Exception) -> None:
    gc.collect()  # the app is gone, which makes room even after a MemoryError
    text = io.StringIO()
    sys.print_exception(error, text)
    crashes = _note_crash(text.getvalue())
    if crashes >= _CRASHES_TO_STOP:
        _give_up(board)
        return
    _show(board, "SORRY", "The board crashed", "Restarting...\n" + type(error).__name__[:21])
    time.sleep_ms(_CRASH_SCREEN_MS)
    board.reset()


def _give_up(board: Board) -> None:
    _show(board, "SAFE MODE", "The board keeps crashing", "On a computer, run\nscrabble-up status")


def _note_crash(text: str) -> int:
    """Log it, and return how many there have been in a row."""
    try:
        crash_log.append(text)
        crashes = crash_log.count_false_start()
        store = Store()
        if crashes > _CRASHES_TO_DROP_GAME and store.has("game"):
            store.keep_aside("game", "crashes")  # resuming it may be the cause
    except OSError:
        return 1  # the flash is full; the crash screen is all that is left
    return crashes


def _show(board: Board, title: str, text: str, hint: str) -> None:
    frame, screen = Frame(), Screen()
    frame.title(title)
    frame.message(text, hint)
    while (page := screen.render_next(frame)) is not None:
        board.display.write_page(page, screen.columns)
