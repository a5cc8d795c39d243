"""Searches that run in slices short enough for the tick."""

from micropython import const

from firmware.words.trie import PAGE_FUEL
from firmware.words.walk import FOUND, OUT_OF_FUEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.words.trie import Trie
    from firmware.words.walk import Walk

# Work is counted, not timed, so that a search takes the same steps on every interpreter.
_STEP_FUEL = const(4000)
_LOAD_FUEL = const(2000)
_PAGE_FUEL = const(500)
_WORD_FUEL = const(300)
_CHECK_FUEL = const(3000)


class Search:
    """Collects the words that a walk finds in `words`, in alphabetical order."""

    def __init__(
        self,
        trie: "Trie | None",
        walk: "Walk",
        prefix: str,
        tag_length: int = 0,
        allows: "Callable[[str], bool] | None" = None,
    ) -> None:
        """Search the pages that hold `prefix`; drop `tag_length` letters from each word; ask `allows`."""
        self.words: list[str] = []
        self.word: str | None = None
        self.score = 0
        # What the pattern's letters score, which the walk does not count.
        self.base_score = 0
        self._trie = trie
        self._walk = walk
        self._tag_length = tag_length
        self._allows = allows
        self._page = trie.page_of(prefix) if trie else 0
        self._end_page = trie.page_of(prefix + "~") + 1 if trie else 0
        self._page_fuel = 0
        self._previous = ""
        self._unchecked: str | None = None

    def step(self) -> bool:
        """Do a few milliseconds of work. Return True once the search is complete."""
        trie = self._trie
        walk = self._walk
        fuel = _STEP_FUEL
        while trie and self._page < self._end_page:
            if self._unchecked is not None:
                if self._allows:
                    if fuel < _CHECK_FUEL:
                        return False
                    fuel -= _CHECK_FUEL
                if not self._allows or self._allows(self._unchecked):
                    self._take(self._unchecked)
                self._unchecked = None
                continue
            if fuel <= 0 or (fuel < _LOAD_FUEL and not trie.holds(self._page)):
                return False
            if not trie.holds(self._page):
                trie.load(self._page)
                fuel -= _LOAD_FUEL
            if not self._page_fuel:
                trie.start(walk, self._page)
                self._page_fuel = PAGE_FUEL
                fuel -= _PAGE_FUEL
            walk.fuel = fuel
            outcome = walk.advance(trie.data)
            self._page_fuel -= fuel - walk.fuel
            fuel = walk.fuel
            if self._page_fuel <= 0 or outcome not in (FOUND, OUT_OF_FUEL):
                self._page += 1
                self._page_fuel = 0
            elif outcome == FOUND:
                fuel -= _WORD_FUEL
                word = walk.word()
                # Only a forged file repeats itself, and it must not fill the heap by doing so.
                if word > self._previous:
                    self._previous = word
                    self._unchecked = word[self._tag_length :]
        return True

    def _take(self, word: str) -> None:
        self.words.append(word)


class BestSearch(Search):
    """Keeps the highest scoring word in `word`; of equals, the first in alphabetical order."""

    def _take(self, word: str) -> None:
        gained = self._walk.score()
        self.word = word
        self.score = self.base_score + gained
        self._walk.wanted = gained + 1
