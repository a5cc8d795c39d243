import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from host_tools.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pets.txt").write_text("dog\ncat\nquiz\nquails\n")
    return lambda line: CliRunner().invoke(main, ["dict", *line.split()], catch_exceptions=False)


def test_lists_merge_and_exclusions_go_however_they_are_typed(run):
    Path("more.json").write_text('["EMU", "CAT"]')
    Path("banned.txt").write_text("Dog\nquiz\ngnu\n")
    built = run("build pets.txt more.json --exclude banned.txt --name Zoo -o zoo.trie")
    assert built.exit_code == 0
    assert 'excluded 2 from the dictionary: "DOG", "QUIZ"' in built.stdout
    assert run("words zoo.trie").stdout == run("words --dict zoo.trie").stdout == "CAT\nEMU\nQUAILS\n"
    size = Path("zoo.trie").stat().st_size
    assert json.loads(run("info zoo.trie --json").stdout) == {"name": "Zoo", "words": 3, "bytes": size}


def test_a_compiled_dictionary_can_be_copied_trimmed_and_extended(run):
    run("build pets.txt -o pets.trie")
    run("build pets.trie -o copy.trie")
    assert Path("copy.trie").read_bytes() == Path("pets.trie").read_bytes()
    assert "pets: 2 words" in run("build copy.trie --max-length 3 -o short.trie").stdout
    assert "short+pets: 4 words" in run("build short.trie pets.txt -o all.trie").stdout


def test_a_list_serves_as_a_dictionary_with_its_account_on_standard_error(run):
    result = run("words --dict pets.txt")
    assert result.stdout == "CAT\nDOG\nQUAILS\nQUIZ\n"
    assert "4 words from 4 entries" in result.stderr


def test_check_gives_a_verdict_for_each_word_and_fails_unless_all_are_valid(run):
    valid = run("check qi Café")
    assert (valid.exit_code, valid.stdout) == (0, "QI: valid\nCAFE: valid\n")
    mixed = run("check cat emu --dict pets.txt")
    assert (mixed.exit_code, mixed.stdout) == (1, "CAT: valid\nEMU: not in the dictionary\n")


def test_info_describes_the_default(run):
    assert "ENABLE+" in run("info").stdout


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("q uailsz", "QUAILS 6 letters"),
        ("q uailsz --points", "QUIZ 22 points"),
        ("? UI? --points", "QUIZ 2 points"),
    ],
)
def test_best_prints_the_word_first(run, arguments, line):
    assert run(f"best {arguments} --dict pets.txt").stdout == line + "\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("best QU IZ", "one letter"),
        ("best Q U1Z", "must be letters"),
        ("best Q XX", "no word"),
        ("info missing.trie", "cannot read missing.trie"),
        ("build missing.txt -o out.trie", "cannot read missing.txt"),
        ("build . -o out.trie", "cannot read"),
        ("build pets.txt --exclude pets.txt -o out.trie", "leaves no words"),
        ("build pets.txt -o pets.txt", "would be lost"),
        ("build pets.txt -o nowhere/out.trie", "cannot write"),
        ("build pets.txt -o .", "is a folder"),
        ("build pets.txt --encoding rot13 -o out.trie", "not an encoding"),
        ("build pets.txt --spell AE -o out.trie", "such as"),
    ],
)
def test_a_failure_names_its_cause_and_writes_nothing(run, line, cause):
    result = run(line)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert not result.stdout
    assert [path.name for path in Path().iterdir()] == ["pets.txt"]
    assert Path("pets.txt").read_text().startswith("dog")


def test_a_failed_build_keeps_the_old_output(run):
    Path("out.trie").write_text("old")
    Path("empty.txt").touch()
    assert run("build pets.txt empty.txt -o out.trie").exit_code == 1
    assert Path("out.trie").read_text() == "old"
