"""The rulebook's "How to Win" and "Playing for Points"."""

import pytest

from tests.rules.table import SENSED_MS, both


def test_head_onto_the_top_square_wins_after_a_countdown_that_any_movement_restarts(race):
    race.head_against_meal(15)
    race.roll("A")
    race.stack(a="H1 E2 A2 D2")
    race.wait(3000)
    race.expect(phase="review", winners=[], heights=both(19, 11))
    race.do("take B S2", "wait 800", "put B S2", "wait 4500")
    race.expect(winners=[])
    race.wait(2500)
    race.expect(phase="over", winners=["A"], words=both(["HADE", "HAED", "HEAD"], []))


def test_a_challenge_restarts_the_countdown(race):
    race.head_against_meal(15)
    race.roll("A")
    race.stack(a="H1 E2 A2 D2")
    race.do("wait 2000", "hold B", "wait 3500")
    race.expect(phase="review", winners=[])


def test_clearing_the_tracks_leaves_the_win_until_the_next_deal(race):
    race.head_against_meal(13)
    race.roll("A")
    race.stack(a="H1 A2 L2 T2 E2 D2")
    race.count_down()
    race.do("take A A1 E1 D1 T1 L1 S1 O1 O2 O3 O4 O5 O6 M1 H1 A2 L2 T2 E2 D2")
    race.do("take B S2 I1 I2 I3 I4 I5 I6", "wait 1500")
    race.expect(phase="over", winners=["A"])
    race.welds_against_hop()
    race.expect(phase="think", round=1, winners=[], heights=both(7, 7), points=both(0, 0))


def test_a_starting_tile_on_the_top_square_is_no_win_and_is_swapped_if_no_word_follows(race):
    race.head_against_meal(19)
    race.count_down()
    race.expect(phase="think", round=13, winners=[])
    race.roll("")
    race.stack(a="H1 D2")
    race.stack(b="H1 D2")
    race.count_down()
    race.expect(winners=[], heights=both(19, 19), advice={"kind": "swap-tile"})
    race.do("take A M1", "take B H1")
    race.start("P1", "W1")
    race.wait(SENSED_MS)
    race.expect(phase="think", round=14, heights=both(19, 19), advice=None)
    race.roll("B")
    race.stack(b="P1 A1 L1")
    race.count_down()
    race.expect(winners=["B"], words=both([], ["PAL"]), heights=both(16, 22))


def test_unread_tiles_over_the_top_count_towards_the_word(table):
    table.head_against_meal(18)
    table.roll()
    table.stack(a="H1 A2 L2 T2 E2 D2", b="M1 E1")
    table.count_down()
    assert "HALTED" in table.report()["words"]["A"]
    table.expect(phase="over", winners=["A"], heights=both(22, 14), points=both(13, 4))


def test_the_board_asks_before_it_believes_that_a_sides_own_tiles_lie_over_the_top(race):
    race.head_against_meal(18)
    race.roll("A")
    race.steal("A", "H1 A2 D2")
    race.do("take A S1", "put A S1", "wait 4000")
    race.expect(phase="move")
    race.wait(4000)
    race.expect(phase="move", winners=[], advice={"kind": "over-the-top"})
    race.do("press ok", "wait 1200")
    race.count_down()
    race.expect(winners=["A"], heights=both(21, 15), words=both(["HAD"], []))


def _take_over_the_top_from_a_track_with_a_dead_square(table, square, tiles):
    table.head_against_meal(18)
    table.do(f"fault dead-reader {square}", "wait 3000", "pace 150")
    table.roll("A")
    table.steal("A", tiles)
    table.wait(9000)
    table.expect(winners=[], advice={"kind": "dead-square"})


@pytest.mark.parametrize(
    ("square", "tiles", "bottom", "word"),
    [
        # In these two, the same three tiles are unread.
        ("B1", "H1 A2 D2", "E2", "HAD"),
        ("B1", "H1 A2 E2", "D2", "HAE"),
        # Here the slide itself hides another tile.
        ("B15", "H1 A2 D2", "E2", "HAD"),
    ],
)
def test_one_slide_tells_a_tile_on_a_dead_square_from_those_over_the_top(race, square, tiles, bottom, word):
    _take_over_the_top_from_a_track_with_a_dead_square(race, square, tiles)
    race.do(f"take B {bottom}", "wait 600", f"put B {bottom}", "wait 1500")
    race.count_down()
    race.expect(winners=["A"], heights=both(21, 15), words=both([word], []))


def test_ok_skips_the_slide(race):
    _take_over_the_top_from_a_track_with_a_dead_square(race, "B1", "H1 A2 E2")
    race.do("press ok", "wait 1500")
    race.count_down()
    race.expect(winners=["A"], heights=both(21, 15))


def test_a_square_that_recovers_hides_no_tile(race):
    _take_over_the_top_from_a_track_with_a_dead_square(race, "B3", "H1 A2 D2")
    race.do("mend", "wait 4000")
    race.count_down()
    race.expect(winners=["A"], heights=both(21, 15), words=both(["HAD"], []))


def test_a_win_waits_for_the_tiles_of_an_opponent_who_called_or_for_ok(race):
    race.head_against_meal(15)
    race.roll("AB")
    race.stack(a="H1 E2 A2 D2")
    race.count_down()
    race.expect(winners=[], advice={"kind": "waiting-for-tiles"})
    race.do("press ok")
    race.count_down()
    race.expect(winners=["A"])


def test_when_both_finish_the_side_with_more_tiles_over_its_line_wins(new_table):
    # On two full tracks the heights are always level, so only a lower finish line can show this.
    race = new_table("up", finish=[13, 13])
    race.head_against_meal(14)
    race.roll("AB")
    race.stack(a="H1 E2", b="M1 A1 D1")
    race.count_down()
    race.expect(winners=["B"], heights=both(13, 15))


def test_when_both_reach_the_top_level_the_first_caller_wins_and_alone_gains_the_bonus(table):
    table.head_against_meal(19)
    table.roll("BA")
    table.stack(a="H1 E2", b="M1 E1")
    table.count_down()
    table.expect(phase="over", winners=["B"], heights=both(19, 19), points=both(5, 7))


def test_the_board_asks_who_was_first_when_a_tie_makes_it_matter(race):
    race.head_against_meal(19)
    race.roll("")
    race.stack(a="H1 E2", b="M1 E1")
    race.count_down()
    race.expect(winners=[], advice={"kind": "who-was-first"})
    race.do("press B")
    race.count_down()
    race.expect(winners=["B"])


def test_the_higher_total_wins_on_points_whoever_ended_the_game(table):
    table.head_against_meal(18)
    table.roll()
    table.stack(a="H1 E2", b="M1 E1")
    table.expect(points=both(5, 4))
    table.start("Z1", "S3")
    table.roll("AB")
    table.stack(a="S3 I1 T2", b="Z1 O1 O2")
    table.expect(words=both(["SIT"], ["ZOO"]), heights=both(19, 19))
    table.count_down()
    table.expect(winners=["B"], points=both(5 + 3 + 3, 4 + 12))


def test_level_points_go_to_the_side_that_ended_the_game(table):
    table.head_against_meal(18)
    table.start("P1", "S3")
    table.roll("BA")
    table.stack(a="S3 I1 T2 E2", b="P1 A1 M1")
    table.count_down()
    table.expect(phase="over", winners=["A"], heights=both(20, 18), points=both(4 + 3, 7))


@pytest.mark.parametrize(("word_of_a", "winner"), [("W1 E1 D1", "A"), ("W1 E1", "B")])
def test_with_no_tiles_left_the_taller_stack_wins_and_then_the_last_first_caller(race, word_of_a, winner):
    race.enrol_only("O1 U1 R1 P1 C1 V1 H1 E1 E2 L1 D1 S1 T1 W1")
    race.welds_against_hop()
    race.roll("BA")
    race.stack(a=word_of_a, b="H1 O1")
    race.expect(winners=[], advice={"kind": "empty-pile"})
    race.do("press ok")
    race.count_down()
    race.expect(phase="over", winners=[winner])
