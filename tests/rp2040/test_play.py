"""The shipped files play on the real image, and fit its memory."""

import pytest

from host_tools.bench.large_list import large_trie
from host_tools.bench.rig import Rig
from host_tools.bench.verdict import WORDS, verdict_ms
from host_tools.sim.simulation import Simulation

pytestmark = pytest.mark.external

# WELDS scores 4 + 1 + 1 + 2 + 1, and HOP 4 + 1 + 3.
ROUND = """
game points
pace 100
put A O1 U1 R1 P1 C1 V1
put B E1 E2 L1 D1 S1 T1
wait 600
put B W1
put A H1
wait 600
expect {"phase": "think", "round": 1}
press A
marble start
press B
wait 1000
marble finish
take B W1 E1 L1 D1 S1
take A H1 O1 P1
put A W1 E1 L1 D1 S1
put B H1 O1 P1
wait 2000
"""
OUTCOME = """expect {"phase": "review", "words": {"A": ["WELDS"], "B": ["HOP"]}, "points": {"A": 9, "B": 8}}
expect {"heights": {"A": 9, "B": 5}, "fault": null, "dead": []}
"""


def play_a_round_and_cut_the_power(simulation):
    simulation.run(ROUND + OUTCOME)
    assert any(simulation.circuit.leds.colours)
    assert any(simulation.circuit.display.memory)
    assert simulation.circuit.piezo.notes
    simulation.run("power off\npower on\nwait 300\n" + OUTCOME)


def test_a_stock_image_plays_with_a_tournament_sized_dictionary_and_keeps_45_kb_free():
    with Rig(large_trie(), in_play=True) as rig:
        play_a_round_and_cut_the_power(rig)
    assert len(rig.free_bytes) > 20
    assert min(rig.free_bytes)[0] >= 45 * 1024


def test_the_frozen_image_plays_with_no_code_or_words_in_its_filesystem():
    with Simulation(on="rp2040-frozen") as simulation:
        play_a_round_and_cut_the_power(simulation)
        assert all(path.startswith("/data/") for path in simulation.flash.files())


@pytest.mark.parametrize("tiles", WORDS["both-blanks-one-first"])
def test_the_frozen_image_judges_two_blanks_within_300_ms(tiles):
    with Simulation(game="speedy", on="rp2040-frozen") as simulation:
        assert verdict_ms(simulation, tiles, is_hasty=False) <= 300
