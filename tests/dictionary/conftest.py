import pytest

from host_tools.dictionary.build import build_dictionary
from host_tools.dictionary.compiled import open_trie, words_of
from host_tools.dictionary.options import BuildOptions


@pytest.fixture
def build(tmp_path):
    """Build a file with these contents, and return its words, joined by spaces, and the summary."""

    def run(contents, file_name="list.txt", **options):
        path = tmp_path / file_name
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        built = build_dictionary([path], BuildOptions(**options))
        return " ".join(words_of(open_trie(built.data, file_name))), built.summary

    return run
