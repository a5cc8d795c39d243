"""The tick: sense, then do one bounded job. A reaction, a redraw or a collection gets a tick to itself."""

import json
import sys
import time

from micropython import const

from firmware.heap import Heap
from firmware.sensing.events import PRESS, TRACKS
from firmware.sensing.senses import Senses
from firmware.storage import store
from firmware.ui import notices
from firmware.ui.frame import Frame
from firmware.ui.lights import Lights
from firmware.ui.screen import Screen
from firmware.ui.shell import Shell, unload_all_but
from firmware.ui.sounds import CHIRP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.board import Board
    from firmware.watcher import Watcher

_JOB_STARTS_BY_MS = const(9)
_LIGHTS_START_BY_MS = const(13)
_ACTIVITY_TICK_MS = const(40)
_SCAN_PAUSE_MS = const(60)  # at most, for a search that holds up a verdict
_SAVE_DELAY_MS = const(45)  # so that a new tile's light does not wait for the flash
_SAVE_PATIENCE_MS = const(400)
_SAVE_GAP_MS = const(100)  # a scan, between one save and the next
_SAVE_RETRY_MS = const(10000)
_REPORT_PATIENCE_MS = const(4000)  # longer than an event can wait for the tracks
_WATCHDOG_DELAY_MS = const(500)  # time for a host to break in before a hang becomes a reset
_RUNNING_WELL_MS = const(30000)
_TESTS = {"selftest": "ui.selftest.SelfTest", "bench": "ui.bench_test.BenchTest"}

# About how much garbage each job leaves, measured on the RP2040 image.
_REACTION_KB = const(4)  # for each of its ticks
_SAVE_KB = const(9)
_FILING_KB = const(25)
_REPORT_KB = const(12)
_DRAWING_KB = const(3)


class App:
    def __init__(self, board: "Board") -> None:
        self.board = board
        self.senses = Senses(board)
        self.senses.restart_readers()  # they start up while the rest loads
        self.shell = Shell(board, self.senses)
        self.frame = Frame()
        self._watcher: Watcher | None = None
        self._screen = Screen(self.shell.tile_set.alphabet)
        self._lights = Lights(board.pixels.set)
        self._ticks_ms = time.ticks_ms()
        self._revision = -1  # of the tracks, as last passed on
        self._quiet_until_ms = 0
        self._next_tick_ms = 0
        self._next_save_ms = 0
        self._scan_by_ms = 0
        self._has_scanned = False  # in this tick
        self._job_waits = False  # for the next tick, which then does not scan
        self._is_mid_reaction = False  # the game has seen new tracks, and is yet to act on them
        self._pages_pending = True
        self._report_by_ms: int | None = None
        self._advice: tuple[str, str] | None = None
        self._chirp_ms: int | None = None
        tiles = self.shell.tile_set
        if not tiles.uids or self.shell.store.has("enrolment") or (tiles.is_changed and tiles.missing()):
            self.shell.open("ui.enrolment.Enrolment", tiles.is_changed)
        if tiles.is_changed:
            self.shell.open("ui.enrolment.NewSet")
        if self.shell.store.set_aside or self.shell.vocabulary.lexicon.problems:
            self.shell.open("ui.notice.FileProblems")
        self._heap = Heap()

    def run(self) -> None:
        self._run_until(_WATCHDOG_DELAY_MS)
        self.board.watchdog.start()
        self._run_until(_RUNNING_WELL_MS)
        store.remove(store.FALSE_STARTS_PATH)
        self._run_until(None)

    def _run_until(self, end_ms: int | None) -> None:
        feed = self.board.watchdog.feed
        while end_ms is None or self.shell.now_ms < end_ms or self.shell.game.is_timing():
            self.tick()
            feed()

    def tick(self) -> None:
        began_ms = self._read_clock()
        if began_ms >= self._quiet_until_ms:
            if self._sense(began_ms):
                self._act(began_ms)
        elif not self.senses.poll_quietly(began_ms):
            self._has_scanned = True
            self._act(began_ms)

    def _sense(self, now_ms: int) -> bool:
        """Return whether the tick has time for more."""
        shell, heap, senses = self.shell, self._heap, self.senses
        # A collection may wait for a lull, but a watcher takes the heap that it would wait in.
        if heap.is_due(now_ms) and (
            self._watcher or heap.is_overdue(now_ms) or (self._is_settled() and not senses.is_settling())
        ):
            heap.collect(now_ms)
            return False
        self._has_scanned, self._job_waits = not self._job_waits, False
        if self._has_scanned and not shell.borrowed_scan:
            senses.poll(now_ms)
        else:
            senses.poll_controls(now_ms)
            if self._has_scanned and shell.borrowed_scan:
                shell.borrowed_scan()
        return True

    def _act(self, began_ms: int) -> None:
        shell, board, heap, senses = self.shell, self.board, self._heap, self.senses
        now_ms, facts, is_idle = self._read_clock(), senses.facts, False
        if senses.tracks.revision != self._revision or senses.events or not facts.is_idle:
            self._pass_on(now_ms)
        board.piezo.poll(now_ms)
        if senses.evidence.changed:
            heap.garbage_kb += now_ms & 1  # following a move in progress takes about half a KB a tick
        is_scanning = not (senses.tracks.fault or shell.borrowed_scan)
        has_fact = self._is_mid_reaction or (
            not facts.is_idle and facts.is_ready(now_ms, is_scanning, bool(shell.overlays))
        )
        if senses.evidence.arrivals:
            while senses.evidence.arrivals:  # and no job, so that nothing comes before their light
                self._lights.greet(*senses.evidence.arrivals.popitem())
        elif facts.moments and facts.is_looking(now_ms) and not has_fact:
            pass  # an event waits for a look at every square, and a tick without a scan would hold that up
        elif now_ms - began_ms > _JOB_STARTS_BY_MS and self._has_scanned:
            self._job_waits = True
        elif garbage_kb := self._react(now_ms, has_fact) or self._do_one_job(now_ms):
            heap.garbage_kb += garbage_kb
        else:
            is_idle = not (self._job_waits or self._pages_pending or shell.unsaved or shell.borrowed_scan)
        now_ms = self._read_clock()
        if now_ms - began_ms <= _LIGHTS_START_BY_MS:
            self._lights.animate(self.frame, now_ms)
            board.pixels.flush(now_ms)
        # Asking each part for work takes a quarter as long as a poll, so a quiet spell goes without.
        is_quiet = is_idle and senses.is_quiet() and board.pixels.is_idle() and board.piezo.is_idle()
        self._quiet_until_ms = self._next_tick_ms if is_quiet and not self._is_watcher_busy() else 0

    def _is_watcher_busy(self) -> bool:
        return self._watcher is not None and self._watcher.is_busy()

    def _read_clock(self) -> int:
        """Activities see a time that never wraps."""
        ticks_ms = time.ticks_ms()
        self.shell.now_ms += time.ticks_diff(ticks_ms, self._ticks_ms)
        self._ticks_ms = ticks_ms
        return self.shell.now_ms

    def _pass_on(self, now_ms: int) -> None:
        for kind, value, at_ms in self.senses.events:
            self._heap.garbage_kb += 1
            if kind == PRESS:
                self.shell.holder().on_press(value, at_ms)
        self._revision = self.senses.tracks.revision
        self.senses.pass_on(now_ms)

    def _react(self, now_ms: int, busy: bool) -> int:
        """Pass on what the senses have found. If that was work enough for one tick, return its garbage."""
        shell, senses, facts = self.shell, self.senses, self.senses.facts
        if not senses.tracks.ready:
            return 0
        if not (busy or now_ms >= self._next_tick_ms):
            return 0
        is_long = busy or shell.holder().is_due()
        if is_long and self._has_scanned:
            self._job_waits = True
            return 0
        if busy and not self._is_mid_reaction:
            kind, value, at_ms = facts.take()
            if kind == TRACKS:
                shell.read_tracks()
                shell.holder().on_tracks()
                self._is_mid_reaction = self._job_waits = True
                return _REACTION_KB
            shell.dispatch(kind, value, at_ms)
        self._is_mid_reaction = False
        self._next_tick_ms = now_ms + _ACTIVITY_TICK_MS
        if busy or not facts.moments:  # no wait may run out ahead of an event that is being held
            if shell.top() is not shell.holder():
                shell.top().tick()
            shell.holder().tick()
        if not (self._watcher and shell.stale and self._has_scanned):  # a scan and a move fill a tick
            self._serve_console(now_ms)
        return _REACTION_KB if is_long else 0

    def _is_settled(self) -> bool:
        """Whether the game has heard of all that has happened, and judged it."""
        facts = self.senses.facts
        return not (facts.moments or facts.changes or self._is_mid_reaction or self.shell.game.is_judging())

    def _serve_console(self, now_ms: int) -> None:
        """The board prints only when asked: a port that is open and unread blocks every write."""
        shell, console = self.shell, self.board.console
        if self._report_by_ms is None:
            line = console.read_line()
            if line == "report":
                self._report_by_ms = now_ms + _REPORT_PATIENCE_MS
            elif line and (line == "watch" or line.startswith("send ")):
                self._ask_watcher(line[5:] or line)
            elif line in _TESTS:
                shell.close_all()
                shell.open(_TESTS[line])
            elif line == "stop":
                shell.close_all()
        if self._report_by_ms is not None and (now_ms >= self._report_by_ms or self._is_settled()):
            self._report_by_ms = None
            self._draw(now_ms)
            self._heap.garbage_kb += _REPORT_KB
            loaded = list(sys.modules)
            from firmware.report import report

            console.write_line(json.dumps(report(shell, self.frame)))
            unload_all_but(loaded)

    def _ask_watcher(self, asked: str) -> None:
        if not self._watcher:
            self._heap.collect(self.shell.now_ms)
            from firmware.watcher import Watcher  # only now, so that a board on its own keeps that heap

            self._watcher = Watcher(self.shell, self.frame)
        self._watcher.asked = asked
        self._job_waits = self._has_scanned  # reading the line was this tick's job

    def _do_one_job(self, now_ms: int) -> int:
        """Return the kilobytes of garbage that it may have left."""
        shell, display = self.shell, self.board.display
        if self._job_waits:
            return 0
        if shell.stale or now_ms >= self.frame.redraw_ms:
            if self._has_scanned:
                self._job_waits = True
                return 0
            self._draw(now_ms)
            return _DRAWING_KB
        if not shell.unsaved:
            self._next_save_ms = now_ms + _SAVE_DELAY_MS
        elif now_ms >= self._next_save_ms and self._may_save(now_ms):
            self._save(now_ms)
            return _FILING_KB if shell.record_number else _SAVE_KB
        if display.needs_redraw:
            display.needs_redraw = False
            self._screen.forget()
            self._pages_pending = True
        if self._pages_pending and not shell.game.is_judging():
            page = self._screen.render_next(self.frame)
            self._pages_pending = page is not None
            if page is not None:
                display.write_page(page, self._screen.columns)
                return 0
        watcher = self._watcher
        if watcher and watcher.asked and watcher.has_step(now_ms, self._is_settled()):
            self._job_waits = self._has_scanned
            return 0 if self._job_waits else watcher.step(now_ms)
        if watcher and watcher.unsent is not None and (garbage_kb := watcher.send()):
            return garbage_kb
        return self._work(now_ms)

    def _work(self, now_ms: int) -> int:
        shell = self.shell
        if garbage_kb := shell.game.work():
            if self._has_scanned:
                self._scan_by_ms = now_ms + _SCAN_PAUSE_MS
            self._job_waits = now_ms < self._scan_by_ms and shell.game.awaits_search()
        return garbage_kb or (shell.top().work() if shell.overlays else 0)

    def _may_save(self, now_ms: int) -> bool:
        patient = now_ms < self._next_save_ms + _SAVE_PATIENCE_MS
        if self.senses.facts.moments and now_ms < self._next_save_ms + _REPORT_PATIENCE_MS:
            return False  # a write would blur the event, which may also be the marble's start
        return not (self.shell.game.is_timing() or (patient and self.senses.is_settling()))

    def _save(self, now_ms: int) -> None:
        shell = self.shell
        shell.save_next()
        if self._watcher:
            self._watcher.has_news = True  # a game may have been filed
        shell.stalled = (now_ms, self._read_clock() + 2)
        self._next_save_ms = shell.now_ms + (_SAVE_RETRY_MS if shell.store.is_failing else _SAVE_GAP_MS)

    def _draw(self, now_ms: int) -> None:
        shell, frame = self.shell, self.frame
        if self._watcher and shell.stale:
            self._watcher.has_news = True
        shell.stale = False
        frame.clear(now_ms)
        shell.top().draw(frame)
        notices.draw(frame, shell)
        self._lights.show(frame, self.senses.facts.uids, self.senses.evidence.may_hold)
        self._pages_pending = True
        if frame.advice != self._advice:
            self._advice = frame.advice
            self._chirp_ms = notices.chirp_time_ms(frame)
        if self._chirp_ms is not None and now_ms >= self._chirp_ms:
            self._chirp_ms = None
            shell.play(CHIRP)
