import io
import json
import random
import zipfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_tools.device import backup_file
from host_tools.device.backup_file import Backup
from host_tools.device.saves import OWNERS_DICTIONARY, Saves
from host_tools.dictionary.compiled import open_trie
from host_tools.dictionary.compiler import compile_trie
from host_tools.errors import UserError
from host_tools.trials.owners_journey import standard_tiles
from host_tools.trials.power_cuts import owners_files, random_trie
from host_tools.trials.rig import as_installed, seal
from tests.device.conftest import advised
from tests.device.records import history, numbers_in

FIXTURE = Path(__file__).with_name("backup-version-1.zip")
SAMPLE = Backup({"/data/tiles.sav": b"tiles" * 9, "/main.py": b""}, "today", None)


def zipped(entries):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return packed.getvalue()


def backup_of(files, **changes):
    digests = {path: sha256(data).hexdigest() for path, data in files.items()}
    index = {"kind": "scrabble-up backup", "version": 1, "taken": "", "firmware": None, "files": digests}
    return {"backup.json": json.dumps(index | changes)} | {
        f"board{path}": data for path, data in files.items()
    }


def test_a_backup_of_the_first_format_opens():
    backup = backup_file.load(FIXTURE)
    assert backup.firmware == "0.1.0"
    assert Saves(backup.data).tile_count() == 106
    assert "/data/dictionary.trie" in backup.data


def test_a_restore_makes_the_data_that_of_the_backup_and_keeps_what_was_there(
    release, plug_in, tmp_path, backups
):
    first, second = owners_files(1, 50) | {"/data/game.1.kept": b"?"}, owners_files(2, 50)
    passing = {"/data/~.new": b"half", "/data/false-starts": b"x"}
    plug_in(as_installed(release) | first | passing).do("backup", tmp_path / "b.zip")
    other = plug_in(as_installed(release) | second)
    other.do("restore", tmp_path / "b.zip")
    assert other.files() == as_installed(release) | first
    other.do("restore", *backups.iterdir())
    assert other.files() == as_installed(release) | second


def test_a_restore_that_leaves_no_dictionary_says_so(release, plug_in, tmp_path):
    backup_file.save(SAMPLE, tmp_path / "b.zip")
    files = as_installed(release) | SAMPLE.data | {"/filler": bytes(90_000)}
    del files["/default.trie"]
    pico = plug_in(files, 50)
    assert "has no dictionary until" in pico.do("restore", tmp_path / "b.zip").stdout
    assert "To give the board a dictionary" in pico.do("status").stdout


@pytest.mark.parametrize("has_firmware", [False, True])
def test_a_dictionary_that_does_not_fit_is_all_that_is_left_out_and_the_advice_works(
    release, plug_in, tmp_path, has_firmware
):
    chance = random.Random(3)
    words = ["".join(chance.choices("ABCDEFGHIJ", k=chance.randint(2, 19))) for _ in range(9000)]
    saves = history(3) | {"/data/tiles.sav": standard_tiles()}
    backup = Backup(saves | {OWNERS_DICTIONARY: compile_trie(words, "large")}, "", "0.1.0")
    backup_file.save(backup, path := tmp_path / "my backup.zip")
    own = {OWNERS_DICTIONARY: random_trie(1, 50)} if has_firmware else {}
    pico = plug_in(as_installed(release) | own if has_firmware else {}, block_count=46)
    printed = pico.do("restore", path).stdout
    assert "Not restored, for lack of room: the backup's dictionary." in printed
    assert f"in force: {'list 1' if own else 'list 0'}" in printed
    assert "has lost" not in printed
    assert pico.files() == as_installed(release) | saves | own
    pico.do(*advised(printed))
    assert pico.files().items() >= saves.items()
    assert open_trie(pico.files()[OWNERS_DICTIONARY], "").name == "large"


def test_a_restore_leaves_out_the_oldest_games_or_else_changes_nothing(release, plug_in, tmp_path):
    backup_file.save(Backup(history(40), "", "0.1.0"), tmp_path / "b.zip")
    pico = plug_in({}, block_count=50)
    printed = pico.do("restore", tmp_path / "b.zip").stdout
    kept = numbers_in(pico.files())
    assert kept == list(range(kept[0], 41))
    assert f"the oldest {kept[0] - 1} games" in printed
    small = plug_in({}, block_count=25)
    assert "Nothing was changed" in small.do("restore", tmp_path / "b.zip", status=1).stderr
    assert small.chip.operations == 0


def test_a_restore_says_what_it_costs_and_the_way_back_works(release, plug_in, tmp_path):
    backup_file.save(Backup(history(1), "", "0.1.0"), tmp_path / "b.zip")
    held = as_installed(release) | history(3) | {"/data/tiles.sav": standard_tiles()}
    held |= {OWNERS_DICTIONARY: random_trie(1, 50), "/data/house.sav": seal("house", 1, {"words": ["QI"]})}
    pico = plug_in(held)
    printed = pico.do("restore", tmp_path / "b.zip").stdout
    assert "106 tiles, 2 finished games, 1 house word, the dictionary list 1." in printed
    assert "has lost" not in pico.do(*advised(printed)).stdout
    assert pico.files() == held


@pytest.mark.parametrize("is_filed", [False, True])
def test_a_restore_warns_of_a_game_only_if_it_was_in_progress(release, plug_in, tmp_path, is_filed):
    backup_file.save(Backup(history(1), "", "0.1.0"), tmp_path / "b.zip")
    game = {"/data/game.sav": seal("game", 2, {"game": "up", "filed": is_filed, "state": {}})}
    printed = plug_in(as_installed(release) | history(1) | game).do("restore", tmp_path / "b.zip").stdout
    assert ("has lost its game in progress" in printed) != is_filed


@pytest.mark.parametrize("path", ["/default.trie", "/firmware/ui/font.mpy"])
def test_each_command_names_the_remedy_for_a_damaged_file_of_the_game(release, plug_in, tmp_path, path):
    pico = plug_in(as_installed(release) | {path: release[path][:-1]})
    for words in (("backup", tmp_path / "b.zip"), ("restore", tmp_path / "b.zip"), ("status",)):
        printed = pico.do(*words).stdout
        assert (path in printed, "other programs" in printed, advised(printed)) == (True, False, ["install"])
    pico.do("install")
    assert pico.files() == as_installed(release)
    assert path not in pico.do("status").stdout


def test_a_backup_says_which_of_the_owners_files_are_damaged(plug_in, tmp_path):
    damaged = {"/data/tiles.sav": standard_tiles()[:-1], OWNERS_DICTIONARY: random_trie(1, 50)[:-1]}
    printed = plug_in(damaged | history(1)).do("backup", tmp_path / "b.zip").stdout
    assert "Damaged on the board: /data/tiles.sav, /data/dictionary.trie. " in printed


def test_a_backup_is_named_by_date_and_never_destroys_another_file(plug_in, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pico = plug_in({"/data/house.sav": b"words"})
    pico.do("backup")
    [path] = tmp_path.glob("scrabble-up-backup-20*.zip")
    path.write_bytes(b"precious")
    pico.do("backup", path)
    assert backup_file.load(path).files == {"/data/house.sav": b"words"}
    assert path.with_suffix(".old-1.zip").read_bytes() == b"precious"
    assert "folder is missing" in pico.do("backup", "no/such.zip", status=1).stderr
    pico.do("backup", "new folder/")
    assert len(list(tmp_path.glob("new folder/scrabble-up-backup-20*.zip"))) == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"cat\ndog\n", "not a backup"),
        (zipped({"words.txt": "cat"}), "not a backup"),
        (backup_file.encode(SAMPLE)[:-30], "truncated"),
        (zipped(backup_of(SAMPLE.files, version=2)), "newer"),
        (zipped(backup_of(SAMPLE.files) | {"board/main.py": "edited"}), "damaged"),
        (zipped({"backup.json": backup_of(SAMPLE.files)["backup.json"]}), "damaged"),
        (zipped({"backup.json": "[" * 100_000}), "damaged"),
        (zipped(backup_of({"/data/../main.py": b""})), "damaged"),
        (zipped(backup_of({"/data/a": b"", "/data/a/b": b""})), "damaged"),
        (zipped(backup_of({"/data/a": bytes(17 << 20)})), "more than any board"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_backup_is_refused_before_the_port_is_opened(cli, tmp_path, data, cause):
    (tmp_path / "b.zip").write_bytes(data)
    assert cause in cli("restore", tmp_path / "b.zip", "--port", tmp_path / "none", status=1).stderr


def test_a_backup_that_was_zipped_again_in_a_folder_opens():
    entries = {f"my backup/{name}": data for name, data in backup_of(SAMPLE.files).items()}
    assert backup_file.decode(zipped(entries), "b").files == SAMPLE.files


def test_any_one_changed_byte_is_refused_or_harmless():
    data = backup_file.encode(SAMPLE)
    for index in range(len(data)):
        for bits in (0x01, 0x0C, 0xFF):
            with suppress(UserError):
                changed = data[:index] + bytes([data[index] ^ bits]) + data[index + 1 :]
                assert backup_file.decode(changed, "b") == SAMPLE


_PATHS = st.text("/.a\0\\\ud800", max_size=5) | st.sampled_from(list(SAMPLE.files))
_JSON = st.recursive(
    st.none() | st.integers() | st.floats() | _PATHS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_PATHS, inner, max_size=2),
    max_leaves=3,
)


@pytest.mark.slow
@settings(max_examples=150)
@given(st.sampled_from(["kind", "version", "taken", "firmware", "files"]), _JSON)
def test_any_index_is_refused_or_gives_only_files_that_were_backed_up(key, value):
    entries = backup_of(SAMPLE.files)
    entries["backup.json"] = json.dumps(json.loads(entries["backup.json"]) | {key: value})
    with suppress(UserError):
        assert backup_file.decode(zipped(entries), "b").files.items() <= SAMPLE.files.items()
