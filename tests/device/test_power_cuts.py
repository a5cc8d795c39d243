"""A sample of `python -m tests.device.power_cuts`, with a small firmware."""

import pytest

from tests.device import power_cuts

# With over ten files, one that is not the last to move lies just before the plan in its folder.
MORE_MODULES = {f"/firmware/module{number}.py": b"%d" % number for number in range(6)}


@pytest.mark.parametrize("name", ["dictionary swap", "restore", "upgrade", "first installation"])
def test_a_cut_at_any_operation_leaves_the_old_files_and_from_one_on_the_new(release, name):
    release.update(MORE_MODULES)
    recording = power_cuts.record(*power_cuts.scenarios(release, 500)[name])
    states = [state for _, state in power_cuts.outcomes(recording)]
    assert set(states) == {"old", "new"}
    assert states[::2] == sorted(states[::2], reverse=True)


def test_without_the_idle_write_in_main_py_littlefs_hides_the_plan(release):
    release.update(MORE_MODULES)
    release["/main.py"] = release["/main.py"].replace(b'os.remove("/staging/no such file")', b"pass")
    recording = power_cuts.record(*power_cuts.scenarios(release, 50)["upgrade"])
    assert "mixed" in dict(power_cuts.outcomes(recording, tears=0)).values()


def test_without_the_recovery_in_main_py_an_upgrade_is_left_mixed(release):
    recording = power_cuts.record(*power_cuts.scenarios(release, 50)["upgrade"])
    assert "mixed" in dict(power_cuts.outcomes(recording, tears=0, boot=lambda flash: None)).values()
