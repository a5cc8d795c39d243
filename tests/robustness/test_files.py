"""Files that are damaged, foreign, from the future, or cut short."""

import json
import random
from pathlib import Path

import pytest

from firmware.storage import envelope
from host_tools.dictionary.compiler import compile_trie
from host_tools.sim.faults import DAMAGES
from tests.features.test_enrolment import tiles_for
from tests.rules.table import both

# What this release writes. Never regenerate these: add files for a new version beside them.
FORMATS = Path(__file__).parent / "formats"


@pytest.mark.parametrize("how", DAMAGES)
def test_a_bad_saved_game_is_reported_and_kept_and_never_trusted(family, how):
    family.welds_against_hop()
    family.do("power off", f"fault damage /data/game.sav {how}")
    flash = family.simulation.flash
    damaged = flash.read_file("/data/game.sav")
    family.do("power on")
    assert "SAVED GAME" in family.screen
    family.expect(kept_aside=["game"], points=both(0, 0))
    family.wait(1000)
    assert flash.read_file("/data/game.1.kept") == damaged


def test_a_damaged_tile_list_asks_for_enrolment_and_keeps_the_game_aside(family):
    family.welds_against_hop()
    family.do("power off", "fault damage /data/tiles.sav", "power on")
    family.expect(kept_aside=["game", "tiles"], tiles=0)
    family.sees("damaged-file")


def test_a_damaged_dictionary_gives_way_to_the_default(family):
    family.simulation.flash.write_file("/data/dictionary.trie", compile_trie(["WL"], "tiny"))
    family.welds_against_hop()
    family.do("power off", "fault damage /data/dictionary.trie", "power on")
    assert "DICTIONARY" in family.screen
    family.roll()
    family.stack("W1 E1")
    family.expect(words=both(["WE"], []))


def test_with_no_dictionary_words_stand_on_trust(family):
    family.do("power off", "fault delete /default.trie", "power on")
    family.welds_against_hop()
    family.roll()
    family.stack("W1 L1 T1")
    family.expect(flagged=[], points=both(6, 0))
    assert "NO DICTIONARY" in family.screen


@pytest.mark.parametrize("cut_at", range(1, 9))
def test_an_enrolment_load_is_acknowledged_only_once_it_is_safe(new_family, cut_at):
    family = new_family("up", "enrolled none")
    first = family.report()["enrolling"]
    family.do(f"put A {' '.join(tiles_for(first))}", "wait 700")
    notes = len(family.simulation.circuit.piezo.notes)
    family.do(f"fault cut {cut_at} torn", "press ok", "wait 600")
    acknowledged = len(family.simulation.circuit.piezo.notes) > notes
    family.do("power off", "power on")
    report = family.report()
    assert report["kept_aside"] == []
    assert report["enrolling"] in (["EEEEEEEEEEEEFFGGG"] if acknowledged else [first, "EEEEEEEEEEEEFFGGG"])


def load_release(family, release):
    family.simulation.start()
    family.do("power off")
    for path in (FORMATS / release).iterdir():
        family.simulation.flash.write_file(f"/data/{path.name}", path.read_bytes())


def test_the_files_of_a_scrabble_up_game_in_format_1_open_whole(family):
    load_release(family, "up-1")
    family.do("put A U1 R1 C1 V1 W1 E1 L1 D1 S1 Z1 T2 T1", "put B E2 H1 O1 P1", "power on", "wait 1500")
    family.expect(game="points", phase="review", round=2, points=both(11, 8), kept_aside=[], tiles=106)
    family.expect(words=both(["TT"], []))
    family.choose("Records")
    assert "WE" in family.screen and "BESTS: ANN" in family.screen
    family.do("turn 2", "wait 100")
    assert "ANN WON" in family.screen
    family.ok()
    family.choose("Undo round", "Undo round")
    family.expect(round=1, points=both(0, 0))


def test_a_half_done_enrolment_in_format_1_resumes(family):
    load_release(family, "enrolment-1")
    family.do("power on")
    family.expect(enrolling="EEEEEEEEEEEEFFGGG", kept_aside=[])


def mutated(value, chance):
    """Return JSON with one part replaced or removed."""
    if isinstance(value, list | dict) and value and chance.random() < 0.9:
        value = value.copy()
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if chance.random() < 0.1:
            del value[key]
        else:
            value[key] = mutated(value[key], chance)
        return value
    return chance.choice(
        [None, True, -1, 0, 1, 2, 200, 10**12, 1.5, "", "zz", "00", "ff", "\u00e9" * 30, [], {}, [[]]]
    )


def open_mutants(family, seed, count):
    """Saves with a good checksum and nonsense inside must be refused or played, and never crash the board."""
    chance = random.Random(seed)
    family.do("put A U1 R1 C1 V1 W1 E1 L1 D1 S1 Z1 T2 T1", "put B E2 H1 O1 P1")
    for _ in range(count):
        load_release(family, "up-1")
        path = chance.choice([*sorted((FORMATS / "up-1").iterdir()), *[FORMATS / "up-1" / "game.sav"] * 6])
        header, body = path.read_bytes().split(b"\n", 1)
        mutant = envelope.seal(header.split()[1].decode(), 1, mutated(json.loads(body), chance))
        family.simulation.flash.write_file(f"/data/{path.name}", mutant)
        try:
            family.do("power on", "wait 100")
            family.simulation.run("turn 1\nwait 60\nturn 1\npress ok\nwait 100")
            if path.name.startswith(("record", "bests")):
                family.choose("Records")
                family.do("turn 2", "wait 100")
            assert family.report()["phase"]
        except Exception as error:
            raise AssertionError(f"{path.name} holding {mutant!r}") from error
        family.do("power off")
        for kept in [name for name in family.simulation.flash.files() if name.endswith(".kept")]:
            family.simulation.flash.remove_file(kept)
        family.do("power on")


def test_nonsense_inside_a_sound_envelope_never_crashes_the_board(family):
    open_mutants(family, seed=1, count=25)
