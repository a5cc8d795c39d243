"""From power-on to the app, and the one crash boundary."""

import gc
import sys
import time

from firmware.listed_folders import ListedFolders

_folders = ListedFolders()
del ListedFolders, sys.modules["firmware.listed_folders"]  # so that its code goes with `_folders`
delattr(sys.modules["firmware"], "listed_folders")
with _folders:
    from firmware import marking
    from firmware.board import Board
    from firmware.sensing.events import OK

# MicroPython never moves an object. Left to collect only when the heap is full, loading would scatter code
# all through it, and leave no free block of even 2 KB. The game is loaded last, and fills the gaps left here.
gc.threshold(56000)

# The modules whose public classes each make one object, at power-on.
_APP = "app heap ui.shell ui.lights words.lexicon words.trie sensing.senses sensing.evidence sensing.facts"


def start() -> None:
    """Run the board. Returns, to the REPL, only in safe mode; Ctrl-C gets out too."""
    board = Board()
    _drop_methods(["firmware.board"] + [name for name in sys.modules if name.startswith("firmware.drivers.")])
    libraries = [name for name in sys.modules if name.startswith("adafruit_")]
    _drop_methods(libraries, "__init__ parse_byteorder __repr__ __getitem__ _getitem fill deinit __exit__")
    del libraries
    try:
        _run(board)
    except Exception as error:
        board.stop()
        marking.forget()
        gc.collect()  # the app is gone, which makes room even after a MemoryError
        try:
            from firmware.crash import recover

            recover(board, error)
        except MemoryError:
            # The next boot has a clear heap in which to log this, and counts it against a crash loop.
            board.watchdog.start(100)
            time.sleep_ms(1000)
    finally:
        board.stop()  # the watchdog would survive Ctrl-C, and kill an upload


def _drop_methods(modules: list[str], methods: str = "__init__") -> None:
    """Free code that will not run again, which takes 7 KB of the heap."""
    dropped = methods.split()
    for name in modules:
        for key, value in sys.modules[name].__dict__.items():
            is_own = type(value) is type and getattr(value, "__module__", "") == name
            for method in dropped if is_own and not key.startswith("_") else ():
                if method in value.__dict__:
                    setattr(value, method, None)  # MicroPython's `del` would leave a pointer


def _run(board: Board) -> None:
    if not board.buttons[OK].pin():
        from firmware.crash import show_safe_mode

        show_safe_mode(board)
        return
    if board.reset_by_watchdog:
        from firmware.crash import may_go_on

        if not may_go_on(board, "The watchdog restarted the board after a hang, or for lack of memory."):
            return
    with globals().pop("_folders"):
        from firmware.app import App

        app = App(board)
    _drop_methods(["firmware." + name for name in _APP.split()])
    app.run()
