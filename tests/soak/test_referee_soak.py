"""A sample of the soak. `make referee-soak` plays games by the thousand."""

import json

import pytest
from click.testing import CliRunner

from host_tools.cli.main import main as scrabble_up
from host_tools.soak import games
from host_tools.soak.__main__ import main as soak

pytestmark = pytest.mark.slow


def run_soak(folder, *arguments):
    result = CliRunner().invoke(soak, ["--seed=0", "--jobs=1", f"--out={folder}", *arguments])
    return result, json.loads(result.stdout.splitlines()[-1])


def test_untidy_games_of_every_kind_are_refereed_rightly(tmp_path):
    result, totals = run_soak(tmp_path, "--games=150")
    assert result.exit_code == 0, result.stdout
    assert totals.pop("slips") >= 150
    assert 0 < totals.pop("questions_per_slip") <= 1
    assert totals == {"games": 150, "distinct": 150, "wrong": 0, "stuck": 0, "questions_per_tidy_game": 0}


def points_seeds():
    return [seed for seed in range(60) if games.kind_of(seed) == "points" and not games.is_tidy(seed)]


def test_a_failure_comes_out_as_a_shorter_script_that_fails_on_the_whole_firmware(tmp_path, monkeypatch):
    monkeypatch.setattr("host_tools.soak.up.truth.ENDING_BONUS", 4)
    outcome = min(map(games.play, points_seeds()), key=lambda outcome: len(outcome.lines))
    assert outcome.failure == "wrong: final points"
    script = games.write_script(outcome, tmp_path, whole=False)
    assert len(script.read_text().splitlines()) < len(outcome.lines)
    replay = CliRunner().invoke(scrabble_up, ["sim", "run", str(script)])
    assert replay.exit_code == 1
    assert "points." in replay.stderr


def test_the_judge_sees_the_whole_firmware_as_it_sees_the_fast_board(monkeypatch):
    monkeypatch.setattr("host_tools.soak.up.truth.ENDING_BONUS", 4)
    fast = min(map(games.play, points_seeds()), key=lambda outcome: len(outcome.lines))
    whole = games.play(fast.seed, whole=True)
    assert (whole.failure, whole.story) == ("wrong: final points", fast.story)


@pytest.mark.parametrize("seed", [2070678, 3532669, 3144129])
def test_starting_tiles_on_a_dead_aerial_are_counted_rightly(seed):
    outcome = games.play(seed)
    assert outcome.tally["slip: dead aerial"]
    assert not outcome.failure, outcome.story
