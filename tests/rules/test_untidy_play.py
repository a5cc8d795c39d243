"""Rounds, questions and wins when hands slip. tests/scenes/untidy/ has more, as table scripts."""

from tests.table import SENSED_MS, both


def weld_and_then_the_next_tiles(table):
    table.welds_against_hop()
    table.roll("A")
    table.stack(a="W1 E1 L1 D1")
    table.start("C2", "T2")
    table.expect(round=2, points=both(8, 0))


def test_a_tile_that_follows_hard_on_the_next_starting_tiles_joins_the_last_word(table):
    weld_and_then_the_next_tiles(table)
    table.stack(a="S1")
    table.wait(1200)
    table.expect(phase="think", round=2, points=both(9, 0), heights=both(13, 3), advice=None)


def test_after_a_pause_the_board_asks_which_word_such_a_tile_is_in(table):
    weld_and_then_the_next_tiles(table)
    table.wait(5000)
    table.stack(a="S1")
    table.expect(points=both(8, 0), advice={"choices": ["Round 1's word", "Not in round 1"]})
    table.do("turn 1", "press ok", f"wait {SENSED_MS}")
    table.roll("A")
    table.stack(a="T2 E2 T1")
    table.expect(round=2, words=both(["TEST", "TETS"], []), points=both(12, 0))


def test_a_dropped_tile_scores_in_its_own_round_when_it_is_found_a_round_later(table):
    table.welds_against_hop()
    table.roll("A")
    table.do("take B S1")
    table.stack(a="W1 E1 L1 D1")
    table.start("C2", "T2")
    table.roll("B")
    table.stack(b="C2 U1 P1")
    table.expect(round=2, banked=0)
    table.do("put A S1", "wait 1600")
    table.expect(banked=1, words=both([], ["CUP"]), points=both(9, 7), advice=None)


def test_a_word_with_no_call_and_no_marble_wins_only_once_the_table_says_so(new_table):
    table = new_table(finish=[9, 19])
    table.welds_against_hop()
    table.stack(a="W1 E1")
    table.count_down()
    table.expect(winners=[], advice={"kind": "no-marble"})
    table.do("press ok")
    table.count_down()
    table.expect(winners=["A"])


def test_a_starting_tile_on_a_dead_square_is_known_once_it_is_taken(table):
    table.do("fault dead-reader B7", "wait 1500")
    table.welds_against_hop()
    table.roll("A")
    table.stack(a="W1 E1 D1")
    table.expect(round=1, words=both(["WED"], []), heights=both(10, 4))


def test_clearing_the_losers_track_first_does_not_lengthen_a_word_over_the_top(table):
    table.head_against_meal(17)
    table.roll("A")
    table.stack(a="H1 E2 A2 D2")
    for side in "BA":
        table.do(f"take {side} {' '.join(table.simulation.table.tracks[side])}", "wait 1500")
    table.expect(phase="over", winners=["A"], points=both(8 + 3, 0), heights=both(21, 13))


def test_a_win_that_is_cleared_with_the_power_off_is_filed_before_the_next_game(new_table):
    table = new_table(finish=[9, 19])
    table.welds_against_hop()
    table.roll("A")
    table.stack(a="W1 E1")
    table.do("wait 600", "power off", "take A O1 U1 R1 P1 C1 V1 H1 W1 E1", "take B E2 L1 D1 S1 T1")
    table.deal("A1 I1 N1 G1 M1 B1", "A2 I2 N2 G2 M2 B2")
    table.power_on()
    table.expect(phase="draw", winners=[], advice=None)
    assert "/data/record-1.sav" in table.simulation.flash.files()


def test_the_table_may_play_on_from_rounds_that_the_board_did_not_see(table):
    table.welds_against_hop()
    table.roll("A")
    table.stack(a="W1 E1")
    table.do("wait 600", "power off", "put A C2 M1", "put B T2 N1")
    table.power_on()
    table.expect(round=1, advice={"kind": "lost-track"})
    table.do("press ok", f"wait {SENSED_MS}")
    table.expect(phase="think", round=3, points=both(5, 0), heights=both(11, 7))


def test_turning_past_a_questions_last_choice_opens_the_menu(table):
    table.welds_against_hop()
    table.do("take A V1", "wait 3800", "turn 1", "wait 200")
    table.expect(menu=None, advice={"kind": "missing-tile", "chosen": 1})
    table.do("turn 1", "wait 300")
    table.expect(menu="Close")


def test_a_late_tile_that_the_other_side_then_takes_counts_in_both_words(table):
    weld_and_then_the_next_tiles(table)
    table.wait(5000)
    table.stack(a="S1")
    table.roll("B")
    table.stack(b="C2 U1 P1 S1")
    table.start("N1", "M1")
    table.do("press ok", f"wait {SENSED_MS}")
    table.expect(round=3, points=both(9, 8), advice=None)


def test_a_late_tile_joins_its_word_at_the_next_call(table):
    weld_and_then_the_next_tiles(table)
    table.do("take B S1", "put A S1", "wait 300", "press B", "marble start", "wait 500")
    table.expect(phase="roll", round=2, points=both(9, 0))


def test_a_tile_knocked_off_before_the_call_and_vouched_for_is_not_asked_about_again(table):
    weld_and_then_the_next_tiles(table)
    table.do("take B S1", "wait 3800", "press ok", "wait 400", "put B S1", "wait 400")
    table.roll("A")
    table.stack(a="T2 S1")
    table.expect(round=2, banked=1, points=both(8, 0), flagged=["A"])


def test_an_early_tile_is_no_swap_for_a_starting_tile_that_is_on_its_way_to_a_word(table):
    table.welds_against_hop()
    table.do("put B T2", "wait 300", "take B W1")
    table.stack(a="E1")
    table.do("put A W1", "wait 1600")
    table.expect(round=1, words=both(["WE"], []))


def test_a_game_is_followed_although_a_dealt_tile_lies_on_a_dead_square(table):
    table.do("fault dead-reader B2", "wait 1500")
    table.welds_against_hop()
    table.expect(phase="think", round=1)
    table.roll("A")
    table.stack(a="W1 E1 L1 D1")
    table.expect(words=both(["WELD"], []), heights=both(11, 3), advice={"kind": "dead-square", "choices": []})


def test_a_pass_is_found_although_one_of_the_next_tiles_lies_on_a_dead_aerial(table):
    table.welds_against_hop()
    table.do("fault dead-radio A8")
    table.start("C2", "T2")
    table.roll("A")
    table.stack(a="T2 E1 E2")
    table.do("take A O1", "put A O1", "wait 2500")
    table.expect(round=2, words=both(["TEE"], []), heights=both(11, 5))


def test_a_whole_round_played_with_the_power_off_is_not_added_to_the_last_words(table):
    table.welds_against_hop()
    table.roll("A")
    table.stack(a="W1 E1")
    table.do("wait 600", "power off", "put B T2", "take B D1", "put A D1 C2")
    table.power_on()
    table.expect(round=1, banked=0, advice={"kind": "lost-track"})


def test_a_tile_taken_for_late_is_asked_about_if_it_began_a_word_with_no_call(table):
    weld_and_then_the_next_tiles(table)
    table.stack(a="S1")
    table.expect(points=both(9, 0))
    table.stack(a="T2 E2 T1")
    table.expect(banked=0, advice={"letters": "S"})
    table.do("turn 1", "press ok", "wait 1600")
    table.expect(banked=1, words=both(["TEST", "TETS"], []), points=both(12, 0))


def test_of_two_new_tiles_in_a_word_the_hidden_starting_tile_is_the_one_that_spells_it(table):
    table.do("fault dead-reader B7", "wait 1500")
    table.welds_against_hop()
    table.roll("A")
    table.do("put A Q1", "wait 300")
    table.stack(a="W1 E1 D1")
    table.expect(round=1, words=both(["WED"], []), points=both(7, 0))


def test_beside_a_dead_square_a_flagged_word_is_not_banked_unasked(table):
    table.do("fault dead-reader A19", "wait 1500")
    table.welds_against_hop()
    table.roll("A")
    table.stack(a="W1 T1 D1")
    table.start("C2", "T2")
    table.roll("B")
    table.stack(b="C2 U1 P1")
    table.expect(banked=0, advice={"choices": ["allow it", "Blue has no word", "Skip this round"]})
    table.do("turn 2", "press ok", f"wait {SENSED_MS}")
    table.expect(phase="draw", points=both(0, 0), heights=both(8, 8), advice={"choices": []})


def test_a_call_counts_if_a_marble_that_seemed_stuck_was_only_slow(new_table):
    table = new_table(strict=True, marble_ms=1200)
    table.welds_against_hop()
    table.do("press B", "marble start", "wait 2200", "press A", "wait 200", "marble finish", "wait 300")
    table.stack(a="W1 E1")
    table.expect(flagged=[], points=both(5, 0))


def test_a_word_can_be_challenged_while_a_stuck_marble_still_seems_to_roll(table):
    table.welds_against_hop()
    table.do("press A", "marble start", "wait 500")
    table.stack(a="W1 E1")
    table.do("hold B", "wait 1600")
    table.expect(advice={"kind": "challenge"})


def test_a_tile_that_was_vouched_for_and_came_back_is_missed_again_after_a_power_cut(table):
    table.welds_against_hop()
    table.do("take B S1", "wait 3800", "press ok", "wait 600", "put B S1", "wait 900")
    table.do("power off", "take B S1", "power on", "wait 3800")
    table.expect(advice={"kind": "missing-tile", "letters": "S"})


def test_a_call_over_a_new_pair_after_the_win_changes_nothing(new_table):
    table = new_table(finish=[9, 19])
    table.welds_against_hop()
    table.roll("A")
    table.stack(a="W1 E1")
    table.count_down()
    table.start("C2", "T2")
    table.do("press B", "marble start", "wait 600")
    table.expect(phase="over", round=1, winners=["A"])


def test_the_next_starting_tiles_go_back_with_the_rest_after_a_spill(table):
    table.welds_against_hop()
    table.roll("AB")
    table.stack(a="W1 E1")
    table.start("G1", "N1")
    stacks = {side: " ".join(stack) for side, stack in table.simulation.table.tracks.items()}
    for verb in ("take", "put"):
        table.do(*(f"{verb} {side} {tiles}" for side, tiles in stacks.items()), "wait 1500")
    table.expect(phase="think", round=2, points=both(5, 0), heights=both(10, 6), advice=None)


def test_the_rest_of_a_slow_word_is_not_taken_for_a_word_of_the_next_round(table):
    table.deal("O1 U1 R1 P1 C1 V1", "E1 E2 L1 D1 S1 T1")
    table.start("H1", "W1")
    table.roll("A")
    table.stack(a="W1 E1 D1")
    table.start("C2", "E3")
    table.do("pace 600", "take B T1 E2", "put A T1 E2", "wait 1500")  # ET, which the new E could start
    table.do("take B L1", "put A L1", "wait 1600")
    table.expect(round=2, points=both(4 + 1 + 1 + 1 + 1 + 2, 0), words=both([], []), advice=None)  # WELTED


def test_a_tile_on_the_floor_is_not_taken_to_fill_the_other_tracks_dead_square(table):
    table.do("fault dead-reader A8", "wait 1500")
    table.welds_against_hop()
    table.do("take B S1", "wait 3800", "press ok", "wait 600")
    table.roll("A")
    table.do("take B W1 E1", "put A W1 E1", "wait 3800")
    table.expect(words=both(["WE"], []), heights=both(9, 5), advice={"choices": []})


def test_of_two_new_tiles_that_fit_a_word_from_a_dead_square_the_later_starts_the_next_round(table):
    table.do("fault dead-reader B7", "wait 1500")
    table.welds_against_hop()
    table.roll("A")
    table.steal("A", "W1 E1 D1")
    table.start("T2", "C2")  # TED is a word too
    table.roll("B")
    table.stack(b="T2 O1 P1")
    table.expect(round=2, words={"A": [], "B": ["TOP"]}, points=both(7, 5))


def test_tiles_known_to_be_on_the_floor_are_no_sign_of_a_new_deal_after_a_power_cut(new_table):
    table = new_table(finish=[9, 19])
    table.welds_against_hop()
    table.do("take A V1 C1", "wait 3800", "press ok", "wait 600")
    table.roll("A")
    table.stack(a="W1 E1")
    table.power_cycle()
    table.count_down()
    table.expect(phase="over", winners=["A"])


def test_a_tile_is_not_presumed_late_once_the_other_side_plays_the_next_round(table):
    weld_and_then_the_next_tiles(table)
    table.steal("B", "C2 U1 P1")
    table.stack(a="S1")
    table.expect(points={"A": 8}, advice={"choices": ["Round 1's word", "Not in round 1"]})


def test_a_false_start_is_one_although_a_tile_is_on_the_floor(table):
    table.welds_against_hop()
    table.do("take B S1", "wait 1000", "marble start", "wait 1000", "marble reset", "wait 2000", "press ok")
    table.do("wait 600", "press A", "marble start", "wait 100", "press B", "wait 300")
    table.expect(first_caller="A")


def test_a_track_that_was_empty_before_the_win_is_no_sign_of_the_next_deal(new_table):
    table = new_table(finish=[11, 19])
    table.welds_against_hop()
    table.roll("A")
    table.steal("A", "W1 E1 L1 D1 S1")
    table.do("take B E2 T1", "wait 4500", "press ok", "wait 600")
    table.count_down()
    table.do("put B E2 T1", "wait 600", f"take A {' '.join(table.simulation.table.tracks['A'])}", "wait 1500")
    table.expect(phase="over", winners=["A"])


def test_a_full_tracks_swapped_starting_tile_counts_in_a_round_with_no_call(table):
    table.head_against_meal(15)
    table.roll("A")
    table.stack(a="H1 A2 D2")
    table.start("C1", "C2")
    table.do("take A C1", "wait 600", "put A B2", "wait 1500")
    table.stack(b="A1 D1 B2")
    table.expect(words=both([], ["BAD"]))


def test_tiles_in_a_hand_that_seemed_a_bad_word_over_the_top_cost_no_try(table):
    table.head_against_meal(19)
    table.roll("AB")
    table.do("take A M1 T1", "wait 1600", "take B H1 E2 A2", "wait 900", "put B M1 T1")
    table.stack(b="A1")
    table.expect(words={"B": ["MAT"]}, rejected=[])


def test_a_hidden_starting_tile_that_is_taken_alone_is_flagged_once_a_slide_shows_no_other(table):
    table.do("fault dead-reader B7", "wait 1500")
    table.welds_against_hop()
    table.roll("AB")
    table.stack(a="W1", b="H1 O1 P1")
    table.do("wait 3000", "press ok", "wait 600", "take B E1", "wait 600", "put B E1", "wait 3000")
    table.expect(flagged=["A"], taken={"A": "W"})


def test_the_table_may_play_on_from_a_flagged_word_while_a_tile_is_only_vouched_for(table):
    table.welds_against_hop()
    table.do("take B S1", "wait 3800", "press ok", "wait 600")
    table.roll("A")
    table.stack(a="W1 T1 D1")
    table.wait(4000)
    table.expect(advice={"choices": ["allow it", "Skip this round"]})


def test_any_flagged_word_gains_a_way_on_if_the_table_is_stumped(table):
    table.welds_against_hop()
    table.roll("A")
    table.stack(a="W1 T1 D1")
    table.wait(10000)
    table.expect(advice={"choices": ["allow it"]})
    table.wait(10000)
    table.expect(advice={"choices": ["allow it", "Skip this round"]})


def test_tiles_in_a_hand_at_a_power_cut_do_not_accept_a_win(new_table):
    table = new_table(finish=[19, 10])
    table.welds_against_hop()
    table.roll("")
    table.stack(b="H1 O1 P1")
    table.do("take B W1 E1 L1 D1", "wait 600", "power off")
    table.power_on()
    table.expect(winners=[], round=1, heights=both(4, 10))


def test_a_press_meant_for_a_question_that_has_just_changed_answers_nothing(table):
    table.welds_against_hop()
    table.do(
        "take B S1 T1", "wait 3800", "turn 1", "wait 300", "put B T1", "wait 200", "press ok", "wait 600"
    )
    table.expect(advice={"letters": "S"})


def test_a_late_tile_is_asked_about_although_the_last_rounds_early_ones_are_still_in_question(table):
    weld_and_then_the_next_tiles(table)
    table.stack(a="S1")
    table.stack(a="T2 E2 T1", b="C2 U1 P1")
    table.start("N1", "M1")
    table.wait(1600)
    table.stack(b="D1")
    table.do("turn 1", "press ok", "wait 1600")
    table.expect(advice={"choices": ["Round 2's word", "Not in round 2"]})


def test_a_deal_that_a_power_cut_kept_from_being_saved_has_a_way_on(table):
    table.do("wait 200", "power off", "put A O1 U1 R1 P1 C1", "put B E1 E2 L1 D1 S1 T1 W1 H1 V1")
    table.power_on()
    table.do("wait 20000", "press ok", "wait 600")
    table.expect(phase="think", heights=both(5, 9))


def test_a_side_is_not_first_if_the_other_pressed_while_a_false_start_still_ran(table):
    weld_and_then_the_next_tiles(table)
    table.do(
        "wait 5000",
        "take B S1",
        "put A S1",
        "wait 400",
        "marble start",
        "wait 400",
        "marble reset",
        "wait 400",
    )
    table.do("press B", "marble start", "wait 100", "press A", "wait 300")
    assert table.report()["first_caller"] != "A"


def test_a_pass_on_a_full_track_is_counted_while_the_last_round_waits_for_a_word(table):
    table.head_against_meal(16)
    table.roll("AB")
    table.stack(a="H1 A2")
    table.start("C1", "C2")
    table.do("take A C1", "wait 600", "put A B1", "wait 600", "put B B2", "wait 1600")
    table.expect(round=12, heights=both(19, 16))


def test_a_late_tile_stays_late_if_a_starting_tile_is_knocked_just_after_it(table):
    weld_and_then_the_next_tiles(table)
    table.do("take B S1", "put A S1", "take B T2", "wait 900", "put B T2", "wait 1600")
    table.expect(round=2, points=both(9, 0), advice=None)


def test_a_tile_that_fell_before_a_power_cut_in_the_roll_is_not_presumed_over_the_top(table):
    table.head_against_meal(17)
    table.do("take B S2", "wait 900", "press A", "marble start", "wait 500", "power off", "marble finish")
    table.power_on()
    table.stack(a="H1 A2")
    table.expect(heights=both(19, 15), advice={"letters": "S"})


def test_a_side_is_not_first_if_the_other_pressed_just_before_a_tile_was_seen(new_table):
    table = new_table(lights_timer=True, marble_ms=2000)
    table.welds_against_hop()
    table.do("press A", "wait 2200")
    table.stack(a="W1 E1")
    table.do(
        "fault dead-radio A10",
        "wait 2000",
        "put A C2",
        "press B",
        "put B T2",
        "wait 600",
        "press A",
        "wait 600",
    )
    table.expect(round=2, first_caller=None)


def test_a_tile_that_fell_before_the_roll_is_not_put_over_the_top_by_a_power_cut(table):
    table.head_against_meal(16)
    table.roll("A")
    table.stack(a="H1 E2")
    table.start("C1", "P1")
    table.do(
        "take B P1 S2", "wait 5000", "put B P1", "wait 600", "power off", "marble start", "marble finish"
    )
    table.do("power on", "wait 500", "take B P1 A2 D2", "put A P1 A2 D2", "wait 1600")
    table.expect(taken=both("ADP", ""))


def test_a_tile_is_asked_about_if_its_side_plays_on_with_no_call_and_no_word(table):
    weld_and_then_the_next_tiles(table)
    table.stack(a="S1")
    table.stack(a="T2")
    table.do("put A N1", "put B N2", "wait 300", "press B", "wait 1500")
    table.expect(banked=0, advice={"kind": "move-back"})


def test_a_swapped_starting_tile_is_played_with_in_a_round_with_no_call(table):
    table.welds_against_hop()
    table.do("take A H1", "put A C2", "wait 1500")
    table.stack(a="W1 E1")
    table.stack(a="D1")
    table.stack(b="C2 U1 P1")
    table.expect(round=1, words=both(["WED"], ["CUP"]), advice=None)


def test_a_word_that_stood_and_is_spoilt_after_the_next_starting_tiles_needs_an_answer(table):
    table.do("fault dead-radio A11")
    table.welds_against_hop()
    table.roll("A")
    table.stack(a="W1 E1 D1")
    table.start("C2", "T2")  # C2 lands unseen
    table.stack(b="C2 E1")
    table.start("N1", "N2")
    table.roll("A")
    table.wait(2000)
    table.expect(banked=0)
    assert table.report()["advice"]["choices"]


def test_late_tiles_win_the_game_even_if_they_seemed_to_be_the_next_word(new_table):
    table = new_table(finish=[12, 19])
    table.welds_against_hop()
    table.roll("A")
    table.stack(a="W1 E1 D1")
    table.start("C2", "E3")
    table.wait(5000)
    table.stack(a="L1")
    table.steal("A", "E2")
    table.wait(SENSED_MS)
    table.expect(round=2, phase="move", advice={"kind": "move-back"})
    table.ok()
    table.wait(2000)
    table.count_down()
    table.expect(winners=["A"], words=both(["WEDEL"], []))


def test_a_challenged_word_is_not_banked_when_the_board_has_lost_track(table):
    table.welds_against_hop()
    table.roll("A")
    table.stack(a="W1 E1 D1")
    table.do("hold B", "wait 1500", "power off", "take A W1 E1 D1", "put B W1 E1 D1")
    table.do("put A C2 N1", "put B T2 N2")
    table.power_on()
    table.expect(advice={"kind": "lost-track"})
    table.ok()
    table.wait(SENSED_MS)
    table.expect(points=both(0, 0), advice=None)


def test_a_first_round_that_the_board_never_opened_is_not_taken_for_the_deal(table):
    table.do("fault dead-radio A7")
    table.welds_against_hop()
    table.stack(a="W1 E1 D1")
    table.start("C2", "T2")
    table.do("press A", "wait 4000")
    table.expect(round=0, advice={"kind": "lost-track"})


def test_undo_asks_for_a_word_back_even_if_its_twins_lie_over_the_top(table):
    table.head_against_meal(19)
    table.roll("AB")
    table.do("take A M1 E1", "take B H1 A2 D2 E2", "put A H1 A2 D2 E2", "put B M1 E1", "wait 1600")
    table.choose("Undo round")
    table.do("take A H1 A2", "put B H1 A2", "take B M1", "put A M1", "take A D2", "put B D2", "wait 600")
    table.expect(advice={"kind": "undo"})


def test_a_slow_hand_may_lift_a_tile_and_put_it_back_unseen(table):
    table.welds_against_hop()
    table.roll("A")
    table.stack(a="W1 E1 D1")
    table.do("take A O1", "wait 1400", "take A U1", "wait 4500")
    table.expect(advice=None)
    table.wait(2500)
    table.expect(advice={"kind": "missing-tile"})


def test_a_late_tile_is_asked_about_before_a_power_cut_can_hide_the_doubt(table):
    weld_and_then_the_next_tiles(table)
    table.stack(a="S1")
    table.stack(a="T2")
    table.power_cycle()
    table.stack(a="E2 T1")
    table.expect(banked=0, advice={"kind": "move-back"})


def test_a_question_does_not_change_at_the_press_that_answers_it(table):
    table.welds_against_hop()
    table.do("take A H1", "put A C2")
    table.stack(a="W1 E1 D1")
    table.wait(4000)
    shown = table.report()["advice"]
    table.do("push ok", "wait 100")
    assert table.report()["advice"] == shown


def test_a_tile_that_may_have_crossed_onto_a_dead_square_and_back_is_asked_about(table):
    table.do("fault dead-reader A11")
    table.welds_against_hop()
    table.roll("A")
    table.do("take B S1")
    table.stack(a="W1 E1 D1")
    table.start("C2", "T2")
    table.roll("B")
    table.do("put B S1", "wait 1600")
    table.expect(banked=0, advice={"choices": ["Round 1's word", "Not in round 1", "Skip this round"]})


def test_a_late_tile_is_asked_about_if_the_other_side_plays_on_with_no_call(table):
    weld_and_then_the_next_tiles(table)
    table.stack(a="S1")
    table.stack(b="C2 U1 P1")
    table.expect(banked=0, advice={"kind": "move-back", "letters": "S"})


def test_a_late_tile_of_the_last_game_is_not_asked_about_in_the_next(new_table):
    table = new_table(finish=[12, 19])
    weld_and_then_the_next_tiles(table)
    table.stack(a="S1")
    table.wait(2000)
    table.count_down()
    table.expect(winners=["A"])
    table.clear()
    table.welds_against_hop()
    table.roll("A")
    table.stack(a="W1 E1")
    table.start("C2", "T2")
    table.stack(b="C2 U1 P1")
    table.expect(round=2, words=both([], ["CUP"]), advice=None)
