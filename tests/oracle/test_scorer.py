"""The scorer against the rulebook's own examples, so that it is fit to judge the firmware."""

from tests.oracle.scorer import ALL_TILES, Score, WordList, value_of

WORDS = WordList(["WE", "WEE", "WED", "WEDS", "WELDS", "WEEDS", "WELL", "SEW", "DEW", "EWE"])


def two_stacks(for_points, height_a, height_b, points=(0, 0)):
    tracks = {
        "A": frozenset(f"A{number}" for number in range(height_a)),
        "B": frozenset(f"D{number}" for number in range(height_b)),
    }
    return Score(for_points, tracks, points=dict(zip("AB", points, strict=True)))


def test_the_set_has_100_tiles_worth_187_points():
    assert (len(set(ALL_TILES)), value_of(ALL_TILES)) == (100, 187)
    assert (value_of("HOUR"), value_of("HOP")) == (7, 8)


def test_words_begin_with_the_starting_tile_and_use_each_tile_once():
    track = ["E1", "E2", "D1", "L1", "S1", "W1"]
    assert WORDS.playable("W1", track) == ["WE", "WED", "WEDS", "WEE", "WEEDS", "WELDS"]
    assert WORDS.spelled_by("W1", ["S1", "E1", "W1"]) == []


def test_a_blank_is_any_letter():
    assert WORDS.spelled_by("?1", ["?1", "E1", "W1"]) == ["DEW", "EWE", "SEW"]
    assert WORDS.spelled_by("W1", ["W1", "E1", "?1"]) == ["WED", "WEE"]
    assert WORDS.spelled_by("W1", ["?1", "E1", "D1"]) == ["WED"]


def test_a_full_track_wins_only_with_a_word_and_a_tie_goes_to_the_first_caller():
    assert two_stacks(False, 19, 19).after_words({"A": [], "B": []}, "A").winner is None
    assert two_stacks(False, 19, 19).after_words({"A": ["D0", "D1"], "B": ["A0", "A1"]}, "B").winner == "B"


def test_the_ender_gains_three_and_the_higher_total_wins():
    kept = {"A": ["D0", "D1"], "B": []}
    assert two_stacks(True, 17, 9, (0, 7)).after_words(kept, "A").winner == "A"
    lost = two_stacks(True, 17, 9, (0, 8)).after_words(kept, "A")
    assert (lost.ender, lost.winner, lost.points) == ("A", "B", {"A": 7, "B": 8})
