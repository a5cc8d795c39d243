"""Other timings, noise and seeds for the kinds of slip and fault in tests/scenes/untidy."""

import pytest

from firmware.ui import sounds


@pytest.mark.parametrize("wait_ms", [0, 25, 50, 700])
@pytest.mark.parametrize("square", ["A4", "all"])
def test_a_silently_deaf_reader_above_a_word_does_not_cut_it_short(party, square, wait_ms):
    party.do("pace 0", "put A C1 A1 R1", f"wait {400 + wait_ms}", f"fault silent {square}", f"wait {wait_ms}")
    party.do("put A T1", "press A", "wait 300")
    piezo = party.simulation.circuit.piezo
    assert square == "all" or sounds.RISE[0][0] in [piezo.hz, *(note.hz for note in piezo.notes)]
    party.holds(A="CART", B="")
    party.expect(dead=[], advice=None)


def test_a_silent_reader_keeps_sound_registers_and_only_a_reset_cures_it(party):
    party.do("wait 300", "fault silent A7", "wait 1000")
    reader = party.simulation.circuit.readers[6]
    assert reader.is_silent
    party.expect(dead=[])
    party.do("pace 300", "put A R1 E1 A1 D1 I1 N1 G1", "press A")
    party.holds(A="READING", B="")


@pytest.mark.parametrize("covered_ms", [250, 400, 2500])
def test_a_gap_gives_a_dead_aerial_away_however_briefly_it_shows(party, covered_ms):
    party.do("fault dead-radio A4", "put A C1 A1 R1 T1 S1", f"wait {covered_ms}", "take A S1", "wait 900")
    party.do("press A")
    party.expect(claim=None, dead=["A4"], advice={"kind": "cannot-read"})
    party.clear()
    party.choose("New game", "Speedy")
    party.power_cycle()
    party.expect(dead=["A4"])


@pytest.mark.parametrize("noise", [0, 20])
@pytest.mark.parametrize("pull_ms", [0, 100, 160, 250, 700])
def test_a_token_that_rides_down_says_nothing(new_table, pull_ms, noise):
    party = new_table("speedy", players=3, seed=pull_ms)
    party.do(f"noise {noise}", "fault slide 150", "put A S1 C1 A1 R1 E1 D1 @3", "wait 1500")
    party.do(f"pace {pull_ms}", "take A S1 C1 A1 R1 E1 D1", "wait 1500")
    party.expect(votes=[], claim={"accepted": True}, words={"C": ["SCARED"]})


def test_a_token_that_may_have_ridden_down_can_still_vote(new_table):
    party = new_table("speedy", players=3)
    party.claim_by_token("A", "S1 C1 A1 R1 E1 D1 @3")
    party.do("pace 0", "take A @3 D1 E1 R1 A1 C1 S1", "wait 900", "put A @3", "wait 300")
    party.sees("token")
    party.ok()
    party.expect(votes=["C"], advice=None)


@pytest.mark.parametrize("seed", range(4))
def test_a_token_lifted_for_a_moment_speaks_again(new_table, seed):
    party = new_table("speedy", players=3, seed=seed)
    party.do("noise 20", "put A @3", "put B C1 A1 T1", "wait 1500", "press B", f"wait {900 + 20 * seed}")
    party.expect(votes=[])
    party.do("pace 0", "take A @3", "wait 300", "put A @3", "wait 1000")
    party.expect(votes=["C"])


@pytest.mark.parametrize("cover", ["@2", "E1"])
@pytest.mark.parametrize("away_ms", [300, 380, 420, 460])
def test_a_token_lifted_with_what_lay_on_it_speaks_again(new_table, cover, away_ms):
    party = new_table("speedy", players=3)
    party.do("put A @3", "put B C1 A1 T1", "wait 600", "press B", f"put A {cover}", "wait 1000")
    assert "C" not in party.simulation.report()["votes"]
    party.do("pace 0", f"take A {cover} @3", f"wait {away_ms}", "put A @3", "wait 1000")
    assert "C" in party.simulation.report()["votes"]


def test_a_token_is_not_heard_again_after_a_start_on_usb_power(new_table):
    party = new_table("speedy", players=3)
    party.do("put A @3", "wait 400")
    party.claim("B", "C1 A1 T1")
    party.do("power off", "power usb", "wait 500", "power on", "wait 1000")
    party.expect(votes=[], fault=None)


@pytest.mark.parametrize("seed", range(4))
def test_of_two_tokens_that_land_together_the_claim_came_first(new_table, seed):
    party = new_table("speedy", players=4, seed=seed)
    party.do("put B C1 A1 T1", f"wait {400 + 17 * seed}", "put B @3", "put A @4", "wait 600")
    party.expect(votes=["D"], words={"C": ["CAT"]})


@pytest.fixture
def agreed(party):
    party.claim("A", "D1 O1 G1")
    party.do("take A D1 O1 G1", "push A", "push B", "wait 1100", "release A", "release B", "wait 50")
    party.do("pace 0")
    party.expect(question="face-up", advice=None)
    return party


@pytest.mark.parametrize("trouble", ["noise 0", "noise 20", "fault burst 800"])
@pytest.mark.parametrize(("tiles", "held"), [("C1 A1 T1", "CAT"), ("V1 Z1 K1", "")])
def test_ok_for_the_end_neither_overtakes_a_claim_nor_allows_it(agreed, trouble, tiles, held):
    agreed.do(f"put B {tiles}", "wait 500", trouble, "put B @2", "press ok", "wait 1500")
    agreed.expect(phase="play")
    agreed.holds(A="DOG", B=held)


def test_ok_that_comes_well_before_a_token_ends_the_game(agreed):
    agreed.do("put B C1 A1 T1", "wait 500", "press ok", "wait 100", "put B @2", "wait 500")
    agreed.expect(winners=["A"])


def test_ok_that_the_board_could_not_place_is_asked_for_again(agreed):
    agreed.do("put B C1", "wait 400", "fault burst 1800", "press ok", "wait 2000")
    agreed.expect(phase="play", advice={"kind": "enter-again", "moves": [["end", None, ""]]})
    agreed.sees("ok-again")
    agreed.ok()
    agreed.expect(winners=["A"])


def test_ok_does_not_end_the_game_while_part_of_a_refused_word_is_seen(agreed):
    agreed.claim("B", "V1 Z1 K1")
    agreed.do("fault dead-radio B3", "wait 1000", "press ok", "wait 300")
    agreed.expect(phase="play")
    agreed.clear()
    agreed.ok()
    agreed.expect(winners=["A"])


def test_the_knob_answers_a_steal_that_was_not_rearranged(party):
    party.claim("A", "G1 A1 P1")
    party.claim("B", "G1 A1 P1 E1 S1")
    party.expect(advice={"moves": [["concede", 1, "GAPES"], ["overrule", 1, "GAPES"]]})
    party.do("turn 1", "press ok")
    party.holds(A="", B="GAPES")


def test_a_token_left_on_the_other_track_does_not_silence_a_tap_for_the_same_tiles(party):
    party.do("pace 300", "put B C1 A1 T1 @2", "wait 700", "take B C1 A1 T1", "wait 2000")
    assert party.claim("A", "C1 A1 T1") == "nothing-added"


def test_the_table_is_asked_where_a_word_ends_if_neither_track_can_show_it(party):
    party.do("fault dead-reader A5", "fault dead-reader B3", "wait 800", "put A C1 A1 R1 T1", "press A")
    party.expect(claim=None, advice={"kind": "cannot-read", "choices": ["yes"]})
    party.sees("no-other-track")
    party.ok()
    party.holds(A="CART", B="")
