"""Bugs and hangs cost a few seconds, and never lock the owner out."""

import pytest

from host_tools.sim.errors import BoardError
from tests.rules.table import both


def crash_log(family):
    return family.simulation.flash.read_file("/data/crash.log").decode()


def reach_review(family):
    family.welds_against_hop()
    family.roll()
    family.stack("W1 E1 L1 D1 S1", "H1 O1 P1")


@pytest.mark.parametrize(
    ("fault", "logged"), [("exception", "RuntimeError"), ("memory-error", "MemoryError")]
)
def test_a_bug_shows_the_crash_screen_is_logged_and_the_game_resumes(family, fault, logged):
    reach_review(family)
    family.do(f"fault {fault}", "wait 1500")
    family.compare_screen(f"crash-{fault}")
    family.wait(3000)
    family.expect(phase="review", words=both(["WELDS"], ["HOP"]), points=both(9, 8))
    assert logged in crash_log(family)


def test_the_watchdog_ends_a_hang(family):
    reach_review(family)
    family.do("fault hang", "wait 10000")
    family.expect(phase="review", points=both(9, 8))
    assert "watchdog" in crash_log(family)


def test_running_out_of_memory_in_a_save_damages_nothing(family):
    family.welds_against_hop()
    family.roll()
    saved = family.simulation.flash.read_file("/data/game.sav")
    family.do("fault memory-error saving", "wait 400")
    assert family.simulation.flash.read_file("/data/game.sav") == saved
    assert "CANNOT SAVE" in family.screen
    family.stack("W1 E1")
    family.wait(10000)
    family.power_cycle()
    family.expect(phase="review", first_caller="A", kept_aside=[])


def test_a_board_that_keeps_crashing_drops_its_game_and_then_stops(family):
    reach_review(family)
    for _ in range(3):
        family.do("fault exception", "wait 4500")
    family.expect(phase="deal")
    assert "/data/game.1.kept" in family.simulation.flash.files()
    family.do("fault exception", "wait 4500", "fault exception", "wait 15000")
    assert family.simulation.target.resets == 4
    family.compare_screen("keeps-crashing")


def test_holding_ok_at_power_on_starts_safe_mode_without_the_watchdog(family):
    family.do("power off", "push ok", "power on", "release ok", "wait 10000")
    family.compare_screen("safe-mode")
    assert family.simulation.target.resets == 0
    with pytest.raises(BoardError, match="safe mode"):
        family.report()


def test_ctrl_c_stops_the_watchdog_so_that_a_long_upload_survives(family):
    family.wait(2000)
    family.simulation.target.send(b"\x03")
    family.wait(30000)
    assert family.simulation.target.resets == 0
