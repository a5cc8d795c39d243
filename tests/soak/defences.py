"""Takes each main defence out of a copy of the firmware, and checks that a test then fails."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from host_tools.board_files import ROOT

# Defence -> file, the code that is the defence, what replaces it, and the tests that must notice.
DEFENCES = {
    "the CRC of a tag's reply": (
        "firmware/drivers/mfrc522.py",
        "crc_a(page, _DATA, len(page)) or ",
        "",
        "tests/drivers/test_mfrc522.py",
    ),
    "settling before a tile counts": (
        "firmware/sensing/evidence.py",
        "_FAMILIAR_SCORE = const(2)",
        "_FAMILIAR_SCORE = const(1)",
        "tests/sensing/test_tracks.py::test_a_tile_that_only_passes_a_square_is_not_placed",
    ),
    "the atomic rename": (
        "firmware/storage/store.py",
        "    os.rename(unfinished",
        "    remove(path)\n    os.rename(unfinished",
        "tests/soak/test_sample.py::test_a_case_passes[saves]",
    ),
    "the checksum of a save": (
        "firmware/storage/envelope.py",
        "fields[3:] != [_checksum([body])]",
        "False",
        "tests/storage",
    ),
    "the checksum of a trie": (
        "firmware/words/trie.py",
        "self._size_and_checksum(size) != (size, checksum)",
        "self._size_and_checksum(size)[0] != size",
        "tests/words/test_trie.py::test_any_changed_byte_and_any_other_length_is_refused",
    ),
}


def is_tested(path, defence, replacement, tests):
    with tempfile.TemporaryDirectory() as folder:
        for part in ("firmware", "host_tools", "tests"):
            shutil.copytree(ROOT / part, Path(folder, part), ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("pyproject.toml", "boot.py", "main.py"):
            shutil.copy(ROOT / name, folder)
        source = Path(folder, path)
        text = source.read_text()
        assert text.count(defence) == 1, f"{path} no longer holds {defence!r} once"

        def status():
            command = [sys.executable, "-m", "pytest", "-x", "-q", tests]
            return subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode

        assert status() == 0, f"{tests} fails even with the defence in"
        source.write_text(text.replace(defence, replacement))
        return status() == 1


if __name__ == "__main__":
    results = {name: is_tested(*change) for name, change in DEFENCES.items()}
    for name, noticed in results.items():
        print(f"Without {name}: {'a test fails' if noticed else 'NO TEST FAILS'}")
    sys.exit(not all(results.values()))
