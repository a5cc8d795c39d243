"""Searches that run in slices short enough for the tick."""

from micropython import const

from firmware.words.trie import PAGE_FUEL
from firmware.words.walk import EXHAUSTED, FOUND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.words.trie import Trie
    from firmware.words.walk import Walk

# Work is counted, not timed, so that a search takes the same steps on every interpreter.
# A unit is about 0.75 us on the emulated RP2040. A load is charged extra, for the real flash's delays.
_STEP_FUEL = const(4800)
_LOAD_FUEL = const(1200)
_PAGE_FUEL = const(400)
_WALK_FUEL = const(300)
_SKIP_FUEL = const(100)
_WORD_FUEL = const(300)
_CHECK_FUEL = const(3300)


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
        # For BestSearch: what the pattern scores, which the walk does not count, and a score that ends it.
        self.base_score = 0
        self.top_score = -1
        self._trie = trie
        self._walk = walk
        self._tag_length = tag_length
        self._allows = allows
        self._page = trie.page_of(prefix) if trie else 0
        self._end_page = trie.page_of(prefix + "~") + 1 if trie else 0
        self._first_letters = walk.first_letters()
        self._page_fuel = 0
        self._previous = ""
        self._unchecked = ""

    def step(self) -> bool:
        """Do a few milliseconds of work. Return True once the search is complete."""
        trie = self._trie
        fuel = _STEP_FUEL
        while trie and self._page < self._end_page:
            if self._unchecked:
                if fuel < _CHECK_FUEL:
                    return False
                fuel -= _CHECK_FUEL
                if self._allows and self._allows(self._unchecked):
                    self._take(self._unchecked)
                self._unchecked = ""
            elif not (self._page_fuel or trie.first_letters(self._page) & self._first_letters):
                fuel -= _SKIP_FUEL
                self._page += 1
            else:
                loaded = trie.holds(self._page)
                fuel -= _WALK_FUEL + (0 if loaded else _LOAD_FUEL) + (0 if self._page_fuel else _PAGE_FUEL)
                if fuel <= 0:
                    return False
                if not loaded:
                    trie.load(self._page)
                fuel = self._walk_page(trie, fuel)
        return True

    def _walk_page(self, trie: "Trie", fuel: int) -> int:
        """Go on to the next word or the end of the page, and return the fuel left."""
        walk = self._walk
        if not self._page_fuel:
            trie.start(walk, self._page)
            self._page_fuel = PAGE_FUEL
        walk.fuel = fuel
        outcome = walk.advance(trie.data)
        self._page_fuel -= fuel - walk.fuel
        if outcome == EXHAUSTED or self._page_fuel <= 0:
            self._page += 1
            self._page_fuel = 0
        elif outcome == FOUND:
            word = walk.word()
            # A forged file must not fill the heap with repeats, or pass signs off as letters.
            if word > self._previous and word.isalpha():
                self._previous = word
                if self._allows:
                    self._unchecked = word[self._tag_length :]
                else:
                    self._take(word)
            return walk.fuel - _WORD_FUEL
        return walk.fuel

    def _take(self, word: str) -> None:
        self.words.append(word)


class BestSearch(Search):
    """Keeps the highest scoring word in `word`; of equals, the first in alphabetical order."""

    def _take(self, word: str) -> None:
        gained = self._walk.score()
        self.word = word
        self.score = self.base_score + gained
        self._walk.wanted = gained + 1
        if self.score == self.top_score:
            self._end_page = 0
