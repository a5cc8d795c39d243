import json
import random
import re
from itertools import count

import pytest

from host_tools.device import backup_file, changes, link
from host_tools.device.board import Board, is_staged
from host_tools.device.saves import OWNERS_DICTIONARY, REMOVAL_NOTE
from host_tools.dictionary.compiled import open_trie, words_of
from host_tools.dictionary.compiler import compile_trie
from host_tools.trials.owners_journey import mpremote
from host_tools.trials.power_cuts import random_trie
from host_tools.trials.rig import as_installed
from tests.device.conftest import advised
from tests.languages.lists import compiled

OLD, NEW = random_trie(1, 3000), random_trie(2, 3000)


@pytest.fixture
def new(tmp_path):
    path = tmp_path / 'C:\\temp\\Zoë\'s "new" list $HOME.trie'
    path.write_bytes(NEW)
    return path


@pytest.fixture
def before(release):
    return as_installed(release) | {OWNERS_DICTIONARY: OLD}


def test_a_dictionary_replaces_the_old_one_which_is_backed_up(before, plug_in, new, backups):
    pico = plug_in(before | {"/staging/7.staged": bytes(9000)})
    result = pico.do("dict", "flash", new)
    assert "100%  0 s left" in result.stderr
    assert pico.files() == before | {OWNERS_DICTIONARY: NEW}
    assert backup_file.load(*backups.iterdir()).files == {OWNERS_DICTIONARY: OLD}
    assert "already has" in pico.do("dict", "flash", new).stdout


def test_the_default_comes_back_even_if_it_was_removed(release, before, plug_in):
    del before["/default.trie"]
    pico = plug_in(before)
    printed = pico.do("dict", "flash", "--default").stdout
    assert pico.files() == as_installed(release)
    pico.do(*advised(printed))
    assert pico.files()[OWNERS_DICTIONARY] == OLD


def test_a_bad_list_is_refused_before_the_port_is_opened(cli, tmp_path):
    (tmp_path / "empty.txt").touch()
    assert (
        "empty" in cli("dict", "flash", tmp_path / "empty.txt", "--port", tmp_path / "none", status=1).stderr
    )
    cli("dict", "flash", "--port", tmp_path / "none", status=2)


def test_where_two_do_not_fit_the_old_one_is_backed_up_and_goes_first(before, plug_in, new, backups):
    held = before | {OWNERS_DICTIONARY: random_trie(1, 6000), "/data/game.sav": bytes(4088 * 16)}
    pico = plug_in(held, block_count=53)
    assert "Removing first: your old dictionary." in pico.do("dict", "flash", new).stdout
    assert pico.files() == held | {OWNERS_DICTIONARY: NEW}
    pico.do("dict", "flash", *backups.iterdir(), "--in-place")
    assert pico.files()[OWNERS_DICTIONARY] == held[OWNERS_DICTIONARY]


def interrupt_upload(patch):
    call = Board.call

    def interrupted(self, function, *arguments, **named):
        if function == "write" and not arguments[1]:  # past a file's first piece
            raise KeyboardInterrupt
        return call(self, function, *arguments, **named)

    patch.setattr(Board, "call", interrupted)


def test_ctrl_c_says_which_dictionary_is_in_force_and_leaves_no_litter(before, plug_in, new, monkeypatch):
    pico = plug_in(before)
    interrupt_upload(monkeypatch)
    assert "in force: list 1, 3,000 words." in pico.do("dict", "flash", new, status=130).stderr
    assert pico.files() == before


def test_adding_again_after_a_cut_keeps_the_words_that_had_gone_first(
    before, plug_in, tmp_path, monkeypatch, backups
):
    old = random_trie(1, 6000)
    pico = plug_in(before | {OWNERS_DICTIONARY: old, "/data/game.sav": bytes(4088 * 16)}, block_count=53)
    (more := tmp_path / "more.txt").write_text("zork")
    with monkeypatch.context() as patch:
        interrupt_upload(patch)
        assert "in force: none." in pico.do("dict", "flash", "--add", more, status=130).stderr
    [backup] = backups.iterdir()
    assert str(backup) in pico.do("status").stdout
    hidden = backup.rename(tmp_path / "elsewhere.zip")
    assert backup.name in pico.do("dict", "flash", "--add", more, status=1).stderr
    hidden.rename(backup)
    pico.do("dict", "flash", "--add", more)
    files = pico.files()
    assert set(words_of(open_trie(files[OWNERS_DICTIONARY], ""))) == {*words_of(open_trie(old, "")), "ZORK"}
    assert REMOVAL_NOTE not in files


def test_a_short_list_is_warned_of_what_it_replaces_and_the_way_back_works(release, plug_in, new, tmp_path):
    pico = plug_in(as_installed(release))
    (three := tmp_path / "three.txt").write_text("cat\ndog\nemu")
    for replaced in ("list 0, 2,000 words", "list 2, 3,000 words"):
        held = pico.files()
        printed = pico.do("dict", "flash", three).stdout
        assert f"Warning: it replaces {replaced}" in printed
        assert "--add" in printed
        pico.do(*advised(printed))
        assert pico.files() == held
        assert "Warning" not in pico.do("dict", "flash", new).stdout


def test_the_way_back_to_a_default_that_no_longer_fits_is_a_part_of_it(release, plug_in, tmp_path):
    chance = random.Random(3)
    words = ["".join(chance.choices("ABCDEFGHIJ", k=chance.randint(2, 19))) for _ in range(6000)]
    release["/default.trie"] = compile_trie(words, "default")
    (tmp_path / "default.trie").write_bytes(release["/default.trie"])
    (three := tmp_path / "three.txt").write_text("cat\ndog\nemu")
    pico = plug_in(as_installed(release), block_count=40)
    printed = pico.do("dict", "flash", three).stdout
    pico.do("dict", "flash", "--default", status=1)
    pico.do(*advised(printed))
    assert open_trie(pico.files()[OWNERS_DICTIONARY], "").count > 1000
    mpremote(pico.port.name, "rm", f":{OWNERS_DICTIONARY}")
    assert advised(pico.do("status").stdout)[:4] == ["dict", "flash", "--default", "--max-length"]


def test_a_restore_that_is_cut_and_run_again_can_still_be_undone(before, plug_in, tmp_path, monkeypatch):
    saves = {"/data/game.sav": bytes(4088 * 16)}
    held = before | saves | {OWNERS_DICTIONARY: random_trie(1, 6000)}
    backup = backup_file.Backup(saves | {OWNERS_DICTIONARY: random_trie(2, 6000)}, "", "0.1.0")
    backup_file.save(backup, path := tmp_path / "b.zip")
    pico = plug_in(held, block_count=53)
    with monkeypatch.context() as patch:
        interrupt_upload(patch)
        assert "in force: none." in pico.do("restore", path, status=130).stderr
    printed = pico.do("restore", path).stdout
    assert "has lost the dictionary list 1." in printed
    pico.do(*advised(printed))
    assert pico.files()[OWNERS_DICTIONARY] == held[OWNERS_DICTIONARY]


def test_a_blank_pico_takes_no_dictionary_that_would_keep_the_firmware_out(release, plug_in, new):
    release["/firmware/large.py"] = bytes(80_000)
    assert "does not fit" in plug_in({}, block_count=50).do("dict", "flash", new, status=1).stderr


def test_the_hidden_default_makes_room_for_a_safe_swap_and_comes_back(before, plug_in, new, monkeypatch):
    held = before | {"/data/game.sav": bytes(4088 * 16)}
    pico, apply, lacked = plug_in(held, block_count=56), changes.apply, []
    monkeypatch.setattr(
        changes, "apply", lambda *given: lacked.append(held.keys() - pico.files()) or apply(*given)
    )
    pico.do("dict", "flash", new)
    assert lacked == [{"/default.trie"}] * 2
    assert pico.files() == held | {OWNERS_DICTIONARY: NEW}


def test_a_dictionary_that_can_never_fit_removes_nothing(before, plug_in, new):
    new.write_bytes(random_trie(3, 12_000))
    pico = plug_in(before, block_count=30)
    assert "does not fit" in pico.do("dict", "flash", new, status=1).stderr
    assert pico.files() == before


def test_running_out_of_space_at_any_block_leaves_the_old_files_and_no_litter(
    before, plug_in, new, monkeypatch
):
    monkeypatch.setattr(changes, "fits", lambda *_: True)
    pico = plug_in(before | {"/data/filler": b""}, block_count=40)
    free_blocks = json.loads(pico.do("status", "--json").stdout)["free_bytes"] // 4096
    for spare_blocks in range(len(NEW) // 4096 + 3):
        pico = plug_in(before, block_count=40 - free_blocks + spare_blocks)
        assert "ran out of space" in pico.do("dict", "flash", new, status=1).stderr
        assert pico.files() == before
        pico.unplugged.set()


def test_a_piece_that_is_damaged_on_the_wire_is_caught(before, plug_in, new, monkeypatch):
    pico = plug_in(before)
    run = link.Link.run

    def garbled(self, code, *patience):
        return run(
            self, code[:-20] + code[-20:-8].swapcase() + code[-8:] if "write('" in code else code, *patience
        )

    monkeypatch.setattr(link.Link, "run", garbled)
    assert "damaged on its way" in pico.do("dict", "flash", new, status=1).stderr
    assert pico.files() == before


class Killed(BaseException):
    pass


def test_a_command_killed_at_each_stage_leaves_a_whole_dictionary_and_a_rerun_finishes(
    before, plug_in, new, monkeypatch
):
    pico, call, seen = plug_in(before), Board.call, []
    old = new.with_name("old.trie")
    old.write_bytes(OLD)
    for stage in count():
        # A kill sends nothing more: no tidying, and no restart.
        start, goal, path = (NEW, OLD, old) if stage % 2 else (OLD, NEW, new)
        calls = count()

        def dying(self, function, *arguments, stage=stage, calls=calls, **named):
            if function in ("write", "perform", "follow_plan") and next(calls) == stage:
                raise Killed
            return call(self, function, *arguments, **named)

        with monkeypatch.context() as patch:
            patch.setattr(Board, "call", dying)
            patch.setattr(link.Link, "reset", lambda self: None)
            try:
                pico.do("dict", "flash", path)
                break
            except Killed:
                files = {name: data for name, data in pico.files().items() if not is_staged(name)}
        assert files in (before | {OWNERS_DICTIONARY: start}, before | {OWNERS_DICTIONARY: goal})
        seen.append(files[OWNERS_DICTIONARY] == goal)
        pico.do("dict", "flash", path)
        assert pico.files() == before | {OWNERS_DICTIONARY: goal}
    assert set(seen) == {False, True}


def test_a_board_that_goes_silent_mid_upload_is_given_up_on(before, plug_in, new, monkeypatch):
    pico = plug_in(before)
    receive, write = pico.port.receive, Board.write

    def going_silent(*arguments):
        patch.setattr(link, "PATIENCE_S", 0.3)
        patch.setattr(link, "GREETING_PATIENCES_S", (0.1, 0.1))
        patch.setattr(pico.port, "receive", lambda patience_s: receive(patience_s)[:0])
        write(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Board, "write", going_silent)
        assert "stopped answering" in pico.do("dict", "flash", new, status=1).stderr
    assert pico.files()[OWNERS_DICTIONARY] == OLD
    pico.do("dict", "flash", new)
    assert pico.files() == before | {OWNERS_DICTIONARY: NEW}


def test_an_upload_outlives_a_stall_in_the_middle_of_a_piece(before, plug_in, new, monkeypatch):
    pico = plug_in(before)
    receive, received = pico.port.receive, bytearray()

    def losing_some(patience_s):
        data = receive(patience_s)
        is_deaf = len(received) > 25_000 and b"\x03" not in received[25_000:] + data
        received.extend(data)
        return b"" if is_deaf else data

    monkeypatch.setattr(link, "PATIENCE_S", 1.5)
    monkeypatch.setattr(pico.port, "receive", losing_some)
    assert "stalled" in pico.do("dict", "flash", new).stdout
    assert pico.files() == before | {OWNERS_DICTIONARY: NEW}


def test_a_watchdog_left_running_does_not_kill_an_upload(before, plug_in, new):
    pico = plug_in(before)
    pico.chip.erase_us = 400_000  # the data sheet's worst, so that the upload outlasts the watchdog
    mpremote(pico.port.name, "exec", "import machine; machine.WDT(timeout=2000)")
    pico.do("dict", "flash", new)
    assert pico.files()[OWNERS_DICTIONARY] == NEW
    assert pico.target.watchdog_resets == 0


def test_added_words_join_the_boards_dictionary_which_keeps_its_name_set_and_filter(
    before, plug_in, tmp_path
):
    reads_sets = {"/firmware/words/opening.py": b"VERSION = 2"}
    pico = plug_in(before | reads_sets | {OWNERS_DICTIONARY: compiled("spanish", "churro año", never="año")})
    (tmp_path / "family.txt").write_text("yaya\nñoño\nchurro\n", encoding="utf-8")
    assert "added 2 that" in pico.do("dict", "flash", "--add", tmp_path / "family.txt").stdout
    trie = open_trie(pico.files()[OWNERS_DICTIONARY], "flashed")
    assert (trie.name, trie.alphabet.name, trie.suggestions.count) == ("words", "spanish", 1)
    assert words_of(trie) == ["AÑO", "CHURRO", "YAYA", "ÑOÑO"]


def test_a_tile_set_is_not_flashed_to_firmware_that_would_pass_over_it(before, plug_in, tmp_path):
    (path := tmp_path / "spanish.trie").write_bytes(compiled("spanish", "churro año"))
    assert "too old for tile sets" in plug_in(before).do("dict", "flash", path, status=1).output


@pytest.mark.slow
def test_a_dictionary_too_large_for_the_flash_is_told_a_length_that_fits(before, plug_in, tmp_path):
    chance = random.Random(3)
    words = ["".join(chance.choices("ABCDEFGHIJ", k=chance.randint(2, 19))) for _ in range(12_000)]
    (path := tmp_path / "large.trie").write_bytes(compile_trie(words, "large"))
    pico = plug_in(before)
    free = json.loads(pico.do("status", "--json").stdout)["free_bytes"] + len(before["/default.trie"])
    pico = plug_in(
        {name: data for name, data in before.items() if name != "/default.trie"}
        | {"/other": bytes(free - 80 * 1024 - path.stat().st_size // 2)}
    )
    refusal = pico.do("dict", "flash", path, status=1).stderr
    pico.do("dict", "flash", path, *re.search(r"--max-length \d+", refusal)[0].split())
