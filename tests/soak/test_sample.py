"""One case of each campaign. `make soak` runs them by the hundred."""

import random
import subprocess
import sys

import pytest

from tests.soak import campaigns, radio
from tests.soak.session import Session


@pytest.mark.parametrize("name", ["up-20", "up-power-cuts", "dead-square", "hands", "saves"])
def test_a_case_passes(name):
    assert campaigns.run_case(name, seed=1).total() > 0


def test_a_failure_comes_out_as_a_script_that_fails_alike(tmp_path, monkeypatch):
    def expect_too_much(session, _seed):
        session.do("game up", "noise 20", "put A E1")
        session.settle_on({"heights": {"A": 2}})

    monkeypatch.setattr(campaigns, "FAILURES", tmp_path)
    monkeypatch.setattr("tests.soak.session._PATIENCE_MS", 500)
    with pytest.raises(AssertionError, match=r"heights\.A: expected 2, got 1") as failure:
        campaigns.at_the_board(expect_too_much)("demo", 7)
    arguments = str(failure.value).split("scrabble-up ")[1].split()
    command = [sys.executable, "-c", "from host_tools.cli.main import main; main()", *arguments]
    replay = subprocess.run(command, capture_output=True, text=True, check=False)
    assert replay.returncode == 1
    assert "heights.A: expected 2, got 1" in replay.stderr


def test_players_tap_again_when_asked_and_it_is_counted():
    session = Session(seed=1)
    hands = radio.PatientHands(session, random.Random(1), noise_percent=20)
    with session.simulation:
        hands.run("game speedy\nfault dead-radio A2\nput A C1 A1 T1\nwait 3000")
        hands.run('press A\nwait 600\nmend\nwait 600\nexpect {"words": {"A": ["CAT"]}}')
    assert session.counts["asked"] == 1
