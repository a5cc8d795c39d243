"""One round: the stacks that it opened with, the calls, and each side's word."""

from micropython import const

from firmware.games.tiles import TileSet, apart_from, pack
from firmware.games.up.word import NO_CALL, NOT_IN_LIST, SECOND_TRY, Word

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.games.vocabulary import Vocabulary
    from firmware.storage.settings import Settings

FLAGS = ("called", "passed", "challenged", "doubted", "rejected", "excused", "short")


class Round:
    """Lists of two are by side. A side's word is the set of tiles that left the other stack for its own."""

    def __init__(
        self,
        opening: list[list[int]],
        starters: "list[int | None]",
        tile_set: TileSet,
        vocabulary: "Vocabulary",
        settings: "Settings",
    ) -> None:
        self.opening = opening  # the stacks, with their starting tiles
        self.starters = starters  # by the stack that each is on; None until it is known
        self.taken: list[list[int]] = [[], []]
        self.words = [Word("", "", vocabulary)] * 2
        self.timed = False  # a roll has begun
        self.first: int | None = None  # who called first
        self.called = [False, False]
        self.passed = [False, False]  # the table says that it has no word
        self.challenged = [False, False]
        self.doubted = [False, False]  # flagged or challenged, so that giving the tiles back rejects the word
        self.rejected = [False, False]
        self.excused = [False, False]  # the power failed in the roll, so a call may have been lost
        self.short = [False, False]  # a dead square hid a tile of the deal, or of the stack played on from
        self.accepted = ["", ""]  # letters that the table has allowed
        self._tile_set = tile_set
        self._vocabulary = vocabulary
        self._settings = settings

    def first_letter(self, side: int) -> str:
        """Return the letter that this side's word starts with, which stands on the other stack."""
        starter = self.starters[1 - side]
        return "" if starter is None else self._tile_set.symbols[starter]

    def rack(self, side: int) -> list[int]:
        """Return the tiles that this side may add to its starting letter."""
        return apart_from(self.opening[1 - side], [self.starters[1 - side]])

    def stack(self, side: int) -> list[int]:
        return apart_from(self.opening[side], self.taken[1 - side]) + self.taken[side]

    def height(self, side: int) -> int:
        return len(self.opening[side]) + len(self.taken[side]) - len(self.taken[1 - side])

    def unseen(self) -> list[int]:
        """Return the sides whose stack opened with a tile that is not known."""
        return [side for side in (0, 1) if self.starters[side] is None or self.short[side]]

    def packed_opening(self) -> "tuple[str, str, int | None, int | None]":
        return pack(self.opening[0]), pack(self.opening[1]), self.starters[0], self.starters[1]

    def is_called(self) -> bool:
        """Return whether a button or the marble has shown that this round is being played."""
        return self.timed or True in self.called

    def is_untouched(self) -> bool:
        return not (self.taken[0] or self.taken[1] or True in self.rejected)

    def carry(self, tile: int, side: int, earlier: bool) -> None:
        """Put a tile on a side's stack: in this round or, if `earlier`, before it opened."""
        if earlier and tile in self.opening[1 - side]:
            self.opening[1 - side].remove(tile)
            self.opening[side].append(tile)
        for taken in self.taken:
            if tile in taken:
                taken.remove(tile)
        if tile in self.opening[1 - side]:
            self.taken[side].append(tile)
            self.passed[side] = False

    def spell(
        self, side: int, tiles: list[int], forfeit: str | None = None, starter: int | None = None
    ) -> Word:
        """`starter` stands in for a starting tile that is not known."""
        first = self.first_letter(side) or ("" if starter is None else self._tile_set.symbols[starter])
        return Word(first, self._tile_set.sorted_letters(tiles), self._vocabulary, forfeit)

    def update_words(self, again: bool = False) -> None:
        for side in (0, 1):
            letters, word = self._tile_set.sorted_letters(self.taken[side]), self.words[side]
            self.rejected[side] |= self.doubted[side] and not letters
            forfeit = SECOND_TRY if self.rejected[side] else None
            if self._settings.strict and not (self.called[side] or self.excused[side]):
                forfeit = NO_CALL
            if letters == self.accepted[side]:
                forfeit = None  # so that the word is looked up, and can be shown
            if again or letters != word.letters or (letters and forfeit != word.forfeit):
                self.words[side] = self.spell(side, self.taken[side], forfeit)

    def is_secret(self, side: int) -> bool:
        return self._settings.bluff and not self.challenged[side]

    def is_flagged(self, side: int) -> bool:
        word = self.words[side]
        if not word.fault or word.letters == self.accepted[side] or self.passed[side]:
            return False
        return not (word.fault == NOT_IN_LIST and self.is_secret(side))

    def has_fault(self) -> bool:
        return bool(self.words[0].fault or self.words[1].fault)

    def is_in_doubt(self, is_latest: bool) -> bool:
        """A challenged word may have been taken back, unless the table was seen to play on."""
        is_open = [
            self.challenged[side] and self.words[side].letters != self.accepted[side] for side in (0, 1)
        ]
        return bool(self.is_flagged(0) or self.is_flagged(1) or self.unseen() or (is_latest and any(is_open)))

    def has_word(self, side: int) -> bool:
        return bool(self.taken[side]) and not self.passed[side]

    def stands(self, side: int) -> bool:
        return self.has_word(side) and self.words[side].is_judged() and not self.is_flagged(side)

    def points(self, side: int, final: bool) -> int:
        """An unlisted word that nobody takes back scores once the table has played on."""
        played_on = final and self.has_word(side) and self.words[side].fault == NOT_IN_LIST
        return self.words[side].points if played_on or self.stands(side) else 0

    def is_awaited(self, side: int) -> bool:
        """Return whether this side called and has yet to take its word."""
        return self.called[side] and not (self.taken[side] or self.passed[side] or self.rejected[side])
