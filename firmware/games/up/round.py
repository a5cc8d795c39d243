"""One round's words, calls and challenges."""

from micropython import const

from firmware.games.tiles import TileSet
from firmware.games.up.calls import Calls
from firmware.games.up.ledger import Ledger
from firmware.games.up.word import NO_CALL, NOT_IN_LIST, SECOND_TRY, Word
from firmware.games.vocabulary import Vocabulary

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.storage.settings import Settings

SAVED_FLAGS = ("challenged", "doubted", "rejected", "has_taken")


class Round:
    """Lists of two are by side."""

    def __init__(
        self, ledger: Ledger, tile_set: TileSet, vocabulary: Vocabulary, settings: "Settings"
    ) -> None:
        self.ledger = ledger
        self.calls = Calls()
        self.words = [Word("", "", vocabulary), Word("", "", vocabulary)]
        self.timed = False  # a roll has begun
        self.accepted = ["", ""]  # letters that the table has allowed
        self.challenged = [False, False]
        self.listed: int | None = None  # the side whose spellings the latest challenge asked for
        self.doubted = [False, False]  # flagged or challenged, so that giving the tiles back rejects the word
        self.rejected = [False, False]
        self.has_taken = [False, False]  # at any time, or the table says that it will not
        self._tile_set = tile_set
        self._vocabulary = vocabulary
        self._settings = settings

    def first_letter(self, side: int) -> str:
        """Return the letter that this side's word starts with, which stands on the other track."""
        starter = self.ledger.starters[1 - side]
        return "" if starter is None else self._tile_set.symbols[starter]

    def rack(self, side: int) -> list[int]:
        """Return the tiles that this side may add to its starting letter."""
        starter = self.ledger.starters[1 - side]
        return [tile for tile in self.ledger.opening[1 - side] if tile != starter]

    def update_words(self, again: bool = False) -> bool:
        """Follow the ledger. Return whether a word has changed."""
        changed = False
        for side in (0, 1):
            letters = self._tile_set.sorted_letters(self.ledger.taken[side])
            if self.doubted[side] and not (again or letters or self.ledger.missing):
                self.rejected[side] = True
            forfeit = SECOND_TRY if self.rejected[side] else None
            if self._settings.strict and not self.calls.called[side]:
                forfeit = NO_CALL
            if letters == self.accepted[side]:
                forfeit = None  # so that the word is looked up, and can be shown
            word = self.words[side]
            if again or letters != word.letters or (letters and forfeit != word.forfeit):
                self.words[side] = Word(self.first_letter(side), letters, self._vocabulary, forfeit)
                self.listed = None
                changed = True
            if any([tile in self.ledger.crossed for tile in self.ledger.taken[side]]):
                self.has_taken[side] = True
        return changed

    def is_judged(self) -> bool:
        return self.words[0].is_judged() and self.words[1].is_judged()

    def judge(self) -> None:
        self.words[1 if self.words[0].is_judged() else 0].judge()

    def is_secret(self, side: int) -> bool:
        return self._settings.bluff and not self.challenged[side]

    def is_flagged(self, side: int) -> bool:
        word = self.words[side]
        if not word.fault or word.letters == self.accepted[side]:
            return False
        return not (word.fault == NOT_IN_LIST and self.is_secret(side))

    def stands(self, side: int) -> bool:
        word = self.words[side]
        return bool(word.letters) and word.is_judged() and not self.is_flagged(side)

    def points(self, side: int, final: bool) -> int:
        """An unlisted word that nobody takes back scores once the round is final."""
        word = self.words[side]
        return word.points if self.stands(side) or (final and word.fault == NOT_IN_LIST) else 0

    def is_awaited(self, side: int) -> bool:
        """Return whether this side called and has yet to take anything."""
        return self.calls.called[side] and not (self.has_taken[side] or self.words[side].letters)

    def note_doubts(self) -> None:
        for side in (0, 1):
            word = self.words[side]
            if word.letters and (self.challenged[side] or word.fault == NOT_IN_LIST):
                self.doubted[side] = True

    def state(self) -> "dict[str, Any]":
        state = {name: getattr(self, name) for name in SAVED_FLAGS}
        state["ledger"] = self.ledger.state()
        state["called"] = self.calls.called
        state["first"] = self.calls.first
        state["timed"] = self.timed
        state["accepted"] = self.accepted
        return state
