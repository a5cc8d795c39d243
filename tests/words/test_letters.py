from firmware.words.letters import STANDARD_SET, value_of
from tests.words.brute_force import POINTS


def test_tile_values_are_the_standard_ones():
    assert {tile: value_of(tile) for tile in POINTS} == POINTS


def test_the_standard_set_has_100_tiles_worth_187_points():
    assert len(STANDARD_SET) == 100
    assert sum(map(value_of, STANDARD_SET)) == 187
    assert "".join(sorted(STANDARD_SET.replace("?", ""))) + "??" == STANDARD_SET
