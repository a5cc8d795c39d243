"""A sample of the seeded games. `python -m tests.soak up-0` plays them by the hundred."""

import pytest
from click.testing import CliRunner

from host_tools.cli.main import main
from tests.default_words import default_word_list
from tests.oracle.generator import Options, generate


@pytest.mark.parametrize(
    ("seed", "options"),
    [
        pytest.param(0, Options(game="up"), id="race"),
        pytest.param(1, Options(game="points"), id="points"),
        pytest.param(2, Options(game="up", noise_percent=5), id="race with noise"),
        pytest.param(3, Options(game="points", power_cut_chance=0.3), id="points with power cuts"),
    ],
)
def test_the_board_agrees_with_the_independent_scorer(seed, options, tmp_path):
    script = tmp_path / "game.table"
    script.write_text(generate(seed, default_word_list(), options).script)
    result = CliRunner().invoke(main, ["sim", "run", str(script), "--seed", str(seed)])
    assert result.exit_code == 0, f"{script}: {result.stderr}"
