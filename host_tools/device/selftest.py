"""Starts the firmware's self-test or bench test, and follows it from the computer."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from host_tools.device import console
from host_tools.device.board import Owner, stopped
from host_tools.device.link import PATIENCE_S, Link, LostError
from host_tools.dictionary.report import printable
from host_tools.errors import UserError

_RUNNING_PATIENCE_S = 5.0
_POLL_S = 0.25
_STEPS = ("readers", "pixels", "buttons", "beams", "walk", "done")
_PARTS = {
    "readers": "the readers",
    "pixels": "the lights",
    "buttons": "the buttons and the knob",
    "beams": "the marble's beams",
    "walk": "a tile on every square",
}
_BENCH_FAULTS = {
    "too-weak": "a tile is not read reliably",
    "crosstalk": "a neighbour reads a tile even at the weakest field",
}
_SCANS_A_LINE = 1000

Report = dict[str, Any]


_PARTLY_CLEAR = "No faults found in what was tried."


class Result(NamedTuple):
    lines: list[str]
    faults: list[str]
    all_clear: str = "No faults found."  # the last line, if there are none


def self_test(link: Link, owner: Owner, wait_s: float) -> Result:
    """Follow the test until it ends, or a step that needs a person has stood still for `wait_s`."""
    prompts = _Prompts(owner)

    def follow(report: Report) -> tuple[object, float | None]:
        step = report["selftest"]["step"]
        if step == "done":
            return step, None
        prompts.show(report["screen"])
        return (report["selftest"], report["screen"]), PATIENCE_S if step == "readers" else wait_s

    found = _run(link, owner, "selftest", follow)["selftest"]
    faults = list(found["faults"])
    untried = [*found["skipped"], *_STEPS[_STEPS.index(found["step"]) : -1]]
    lines = [f"Warning: {warning}" for warning in found["warnings"]]
    if "readers" in untried:
        faults.append("the test of the readers did not finish")
    elif not any("reader" in fault for fault in faults):
        lines.insert(0, "All 38 readers work.")
    if untried:
        lines.append(f"Not tried: {'; '.join(_PARTS[step] for step in untried)}.")
        return Result(lines, faults, _PARTLY_CLEAR)
    return Result(lines, faults)


def bench_test(link: Link, owner: Owner, wait_s: float, enough_scans: int | None) -> Result:
    """Follow the test to its verdict, or for `enough_scans` at one strength."""
    prompts = _Prompts(owner)
    screens = []  # the last alone may lack a missing module, as the board looks afresh now and then

    def follow(report: Report) -> tuple[object, float | None]:
        state, run = report["bench"]["state"], report["bench"]["runs"][-1]
        if state == "waiting":
            prompts.show(report["screen"])
            screens.append(" ".join(" ".join(report["screen"]).split()))
            return state, max(wait_s, 1.0)  # it takes a few scans to miss a module
        if state != "running" or (enough_scans and run["scans"] >= enough_scans):
            return state, None
        prompts.show([f"Field {_tuning(run)}: {run['scans'] // _SCANS_A_LINE * _SCANS_A_LINE:,} scans"])
        return run, PATIENCE_S

    report = _run(link, owner, "bench", follow)
    state, strength = report["bench"]["state"], report["bench"]["suggested_strength"]
    if state == "waiting":
        missing = [
            found[0] for screen in screens[-3:] if (found := re.search(r"No module on( A\d)+", screen))
        ]
        return Result(
            ["Not tried: the bench test had not begun. It needs readers on A1 to A3, and a tile on each."],
            missing[-1:],
            "Nothing was tested.",
        )
    lines = [
        f"{_tuning(run).capitalize()}: {run['scans']:,} scans, {run['reads']:,} reads of the weakest tile, "
        f"{run['neighbour_reads']:,} by a neighbour"
        for run in report["bench"]["runs"]
    ]
    if report["bench"].get("tiles", 1) == 1:  # the first release's firmware takes no more
        lines.append("Only one tile was read. A stack of three is the harder test.")
    if strength:
        lines.append(f"Suggested field strength: {strength}. Set it in the board's menu.")
    if gain := report["bench"].get("suggested_gain"):
        lines.append(f"Suggested receiver gain: {gain}. Set it there too.")
    if state == "running":
        lines.append("Stopped before the test's end, so this is not yet a pass.")
        return Result(lines, [], "The test has no verdict yet.")
    return Result(lines, [_BENCH_FAULTS[state]] if state in _BENCH_FAULTS else [])


def _tuning(run: Report) -> str:
    return f"strength {run['strength']}, gain {run.get('gain', 1)}"  # the first release has no other


class _Prompts:
    def __init__(self, owner: Owner) -> None:
        self._owner = owner
        self._shown = ""

    def show(self, screen: list[str]) -> None:
        text = printable(" | ".join(line.strip() for line in screen if line.strip()))
        if not self._shown:
            self._owner.tell(
                "These lines repeat the board's display. Answer at the board: pressing the knob is OK."
            )
        if text != self._shown:
            self._shown = text
            self._owner.tell(text)


def _run(
    link: Link, owner: Owner, name: str, follow: Callable[[Report], tuple[object, float | None]]
) -> Report:
    """Return the test's last report. `follow` gives a mark of progress and how long it may stand, or None."""
    if _running_game(link, owner)["fault"] == "no-power":
        raise UserError("the board has USB power alone, which feeds no readers. Plug in its 5 V supply.")
    last: Report | None = None
    mark, moved_s = None, time.monotonic()
    link.say(name)
    try:
        while True:
            report = console.report(link, PATIENCE_S)
            if report is None:
                raise LostError(
                    "the board stopped answering during the test. `scrabble-up status` shows any crash."
                )
            if name not in report:
                # Either it was closed at the board, or this answers a question from before it began.
                if last or time.monotonic() - moved_s > PATIENCE_S:
                    break
                continue
            last = report
            new_mark, patience_s = follow(report)
            if new_mark != mark:
                mark, moved_s = new_mark, time.monotonic()
            if patience_s is None or time.monotonic() - moved_s >= patience_s:
                break
            time.sleep(_POLL_S)
    except KeyboardInterrupt:
        if last is None:
            raise
    finally:
        with suppress(UserError):
            link.say("stop")
            console.report(link, _RUNNING_PATIENCE_S)  # an answer shows that the line before it has been read
    if last is None:
        raise UserError("the board did not start the test. `scrabble-up status` shows any crash.")
    return last


def _running_game(link: Link, owner: Owner) -> Report:
    link.say("stop")  # here a port that will not open gives its reason
    if report := console.report(link, _RUNNING_PATIENCE_S):
        return report
    with stopped(link, owner) as board:
        if board.firmware_version() is None:
            raise UserError("the board has no firmware. Run `scrabble-up install` first.")
    if report := console.report(link, console.START_PATIENCE_S):
        return report
    raise UserError("the game does not start. Let go of the OK knob; `scrabble-up status` shows any crash.")
