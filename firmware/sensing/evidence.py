"""Weighs noisy sightings, and decides which tile each square holds and which squares cannot be read."""

from micropython import const

from firmware.drivers.iso14443 import first_level, is_shifted
from firmware.drivers.mfrc522 import FAILED, SILENT, expectation
from firmware.layout import ROWS, SQUARES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

# A newcomer gains a point a sighting and loses two a miss. See `_score_needed`.
_FAMILIAR_SCORE = const(2)
_STRANGER_SCORE = const(3)
_SUSPECT_SCORE = const(10)
_TOP_SCORE = const(14)

# Visits in a row without the tile before it counts as gone.
_MISSES = const(3)
_MORE_IN_NOISE = const(4)  # but not for a name token, which is lifted only for a moment
_MORE_IN_COMPANY = const(4)  # tiles that vanish together may be sliding, and out of every field for a while

# A reader gains two points a failure and loses one a sound visit, so one that half works fails too.
BROKEN_TROUBLE = const(16)
_TOP_TROUBLE = const(18)

_LONGEST_DOUBT_MS = const(2000)
_DOUBTS_BEFORE_RESET = const(4)
_MUTE_VISITS = const(2)  # silent ones while the square above hears a tile

# A tile is removed only if it is still missed after a hard reset, because a deaf reader looks empty too.
_UNTESTED = const(0)
_RESET_SINCE = const(1)
_STILL_MISSING = const(2)

# Counts of recent noise and of recent false sightings. Each falls by one a second.
_FREQUENT = const(3)
_TOP_COUNT = const(10)


def _is_above(upper: int, lower: int) -> bool:
    return upper == lower + 1 and upper % ROWS != 0


class Evidence:
    """All lists are by square. `held` and `failed` change square by square: `Tracks` shows whole moves."""

    def __init__(self) -> None:
        self.now_ms = 0
        self.changed = False
        self.wants_reset = False
        self.held: "list[bytes | None]" = [None] * SQUARES
        self.failed = [False] * SQUARES
        self.expected: "list[bytes | None]" = [None] * SQUARES
        self.expectations: "list[bytes | None]" = [None] * SQUARES
        self.calm = bytearray(SQUARES)
        self.edges = bytearray([not square % ROWS for square in range(SQUARES)])
        self.insists = False
        self.heard: "list[bytes | None]" = [None] * SQUARES  # at the latest visit
        self.garbled = bytearray(SQUARES)  # 1 if that visit told nothing
        self._mute = bytearray(SQUARES)  # counts up to _MUTE_VISITS, and only a tag's reply clears it
        self.doubts = bytearray(SQUARES)  # visits in a row that did not bear `held` out
        self.troubles = bytearray(SQUARES)
        self._doubted_ms = [0] * SQUARES
        self._misses = bytearray(SQUARES)
        self._reset_tests = bytearray(SQUARES)
        self.newcomers: "list[bytes | None]" = [None] * SQUARES
        # Tiles that seem to have just landed, by square. That is enough for a light, and for nothing else.
        self.arrivals: dict[int, bytes] = {}
        self._scores = bytearray(SQUARES)
        self._lost: "list[bytes | None]" = [None] * SQUARES  # the tile that has only just moved on
        self._noise = 0
        self._ghosts = 0
        self._known: "dict[bytes, bytes]" = {}
        self._tokens: "list[bytes]" = []
        self._shared_levels: "list[bytes]" = []

    def set_known(self, uids: "Iterable[bytes]", tokens: "Iterable[bytes]") -> None:
        self._tokens = list(tokens)
        self._known = {uid: uid for uid in uids}
        levels = sorted(first_level(uid) for uid in self._known)
        self._shared_levels = [levels[at] for at in range(1, len(levels)) if levels[at] == levels[at - 1]]
        for square in range(SQUARES):
            self._expect(square, None)
            self.calm[square] = 0

    def mute_squares(self) -> list[int]:
        return [square for square in range(SQUARES) if self._mute[square] == _MUTE_VISITS]

    def set_mute(self, squares: "Iterable[int]") -> None:
        for square in squares:
            self._mute[square] = _MUTE_VISITS
            self.calm[square] = 0

    def guesses(self) -> "list[bytes | None]":
        """Return what each square most likely holds, confirmed or not."""
        guesses = list(self.held)
        for square in range(SQUARES if any(self.doubts) else 0):
            if self.doubts[square] and (self.newcomers[square] or self._misses[square]):
                guesses[square] = self.newcomers[square]
        return guesses

    def is_emptying(self, side: int) -> bool:
        return any(self._misses[side * ROWS : (side + 1) * ROWS])

    def has_new_token(self) -> bool:
        return bool([token for token in self._tokens if token in self.newcomers and token not in self.held])

    def has_newcomers(self) -> bool:
        return self.newcomers.count(None) < SQUARES

    def may_hold(self, square: int, uid: bytes) -> bool:
        return uid in (self.held[square], self.newcomers[square])

    def is_noisy(self) -> bool:
        return self._noise >= _FREQUENT

    def each_second(self) -> None:
        self._noise = max(0, self._noise - 1)
        self._ghosts = max(0, self._ghosts - 1)

    def after_reset(self) -> None:
        self.wants_reset = False
        for square in range(SQUARES):
            if self._misses[square]:
                self._reset_tests[square] = _RESET_SINCE

    def note(self, square: int, outcome: int, uid: "bytes | None", retried: bool) -> None:
        """Take in one visit: the driver's last word, any UID, and whether it took more than one call."""
        self.changed = True
        if self._misses[square] >= _MISSES and uid == self.held[square] and self._lift_token(square):
            return
        self.heard[square] = uid
        self.garbled[square] = not uid and outcome != SILENT
        held = self.held[square]
        trouble = self.troubles[square]
        trouble = min(trouble + 2, _TOP_TROUBLE) if outcome == FAILED else max(trouble - 1, 0)
        self.troubles[square] = trouble
        if held and retried and outcome != SILENT and (uid == held or not uid):
            self._noise = min(self._noise + 1, _TOP_COUNT)

        if uid and uid != held:
            settled = self._sight(square, uid) or self._miss(square)
        elif uid or outcome == SILENT:
            self._weaken_newcomer(square)
            self._lost[square] = None
            settled = bool(uid) or self._miss(square)
        else:
            settled = False

        if settled:
            self.doubts[square] = self._misses[square] = self._reset_tests[square] = 0
        else:
            self._doubt(square)
        was_failed, is_mute = self.failed[square], self._is_mute(square, outcome, uid)
        self.failed[square] = (
            trouble >= (1 if was_failed else BROKEN_TROUBLE)
            or (not settled and self.now_ms - self._doubted_ms[square] >= _LONGEST_DOUBT_MS)
            or (is_mute and (settled or was_failed))
        )

        newcomer = self.newcomers[square]
        if (square + 1) % ROWS:
            self.edges[square + 1] = bool(newcomer or self.held[square])
        self.calm[square] = settled and not trouble and not newcomer and uid == self.held[square]
        if settled:
            self._expect(square, self.held[square])
        else:
            # A tile that has been away is read whole again, and so is a stranger, every time.
            familiar = newcomer and self._is_familiar(newcomer)
            self._expect(square, newcomer if familiar else None if self._misses[square] else held)

    def _lift_token(self, square: int) -> bool:
        """A token that is back where it was did not slide. So it was lifted, with all that lay on it."""
        top = square
        while self._is_covered(top):
            top += 1
        if self.held[square] not in self._tokens or any(self.heard[square + 1 : top + 1]):
            return False
        for lifted in range(square, top + 1):
            self._vacate(lifted)
            self._lost[lifted], self.doubts[lifted] = None, 0
        return True

    def _is_mute(self, square: int, outcome: int, uid: "bytes | None") -> bool:
        """A dead aerial shows only under a tile, so it is remembered, and named when that tile has gone."""
        mute, above = self._mute, square + 1
        is_covered = above % ROWS and self.heard[above]
        if uid:
            mute[square] = 0
            if square % ROWS and not self.held[square - 1]:
                self.calm[square - 1] = 0
        elif outcome == SILENT and mute[square] < _MUTE_VISITS:
            mute[square] = mute[square] + 1 if is_covered else 0
        return mute[square] == _MUTE_VISITS and (self.failed[square] or not is_covered)

    def _doubt(self, square: int) -> None:
        doubts = self.doubts[square]
        if not doubts:
            self._doubted_ms[square] = self.now_ms
        self.doubts[square] = min(doubts + 1, 255)
        self.calm[square] = 0
        if doubts + 1 == _DOUBTS_BEFORE_RESET:
            self.wants_reset = True

    def _sight(self, square: int, uid: bytes) -> bool:
        """Count a sighting of a tile that the square does not hold, and return whether it now does."""
        owner = self.held.index(uid) if uid in self.held else -1
        if self._slid_here(square, uid, owner):
            # The squares on either side have yet to be heard, and `Tracks` must wait for them.
            if owner >= 0:
                self._doubt(owner)
            if self.held[square] and square % ROWS:
                self._doubt(square - 1)
        elif not self._is_convincing(square, uid, owner):
            return False
        elif uid not in self._known:
            self._find_twins(uid)
        if owner >= 0:
            self._vacate(owner)
        self.arrivals[square] = uid
        self._lost[square] = self.held[square] or self._lost[square]
        self.held[square] = self._known.get(uid, uid)  # one copy on the heap is enough
        self.newcomers[square] = None
        self._scores[square] = 0
        if square % ROWS and not self.held[square - 1]:
            self._doubt(square - 1)  # tiles do not float
        return True

    def _slid_here(self, square: int, uid: bytes, owner: int) -> bool:
        """Whether the tile from just above has taken the place of this square's, which one read can prove."""
        above = square + 1
        if self._ghosts or not above % ROWS or not (self.held[square] or self._lost[square]):
            return False
        return owner == above or (owner < 0 and uid == self._lost[above])

    def _is_convincing(self, square: int, uid: bytes, owner: int) -> bool:
        if uid != self.newcomers[square]:
            self._forget_newcomer(square)
            # Only an empty square overhears a neighbour.
            is_beside = owner >= 0 and abs(owner - square) == 1 and not self.doubts[owner]
            may_be_overheard = not self.held[square] and (is_beside or uid in self.newcomers)
            if uid in self._known and not may_be_overheard:
                self.arrivals[square] = uid
            self.newcomers[square] = uid
        elif owner >= 0 and not self.doubts[owner] and not _is_above(owner, square):
            self._forget_newcomer(square)  # its own square has seen it in between
            return False
        score = self._scores[square] = min(self._scores[square] + 1, _TOP_SCORE)
        enough = score >= self._score_needed(square, uid, owner)
        if (enough or self._ghosts) and not self._is_familiar(uid) and self._echoes_neighbour(square, uid):
            self._forget_newcomer(square)
            return False
        return enough and not self._has_rival(square, uid)

    def _vacate(self, square: int) -> None:
        self._lost[square] = self.held[square]
        self.held[square] = None
        self._misses[square] = self._reset_tests[square] = 0
        self._expect(square, None)

    def _score_needed(self, square: int, uid: bytes, owner: int) -> int:
        if not self._is_familiar(uid):
            # A neighbour's UID can arrive mangled, with every check intact.
            needed = _SUSPECT_SCORE if self._ghosts else _STRANGER_SCORE
        elif self._ghosts >= _FREQUENT:
            needed = _FAMILIAR_SCORE + 1 + self.is_noisy()
        else:
            needed = _FAMILIAR_SCORE
        if owner >= 0 and self._misses[owner] < (1 if _is_above(owner, square) else needed - 1):
            # Its own square still sees it, or cannot tell whether it has left.
            needed = _SUSPECT_SCORE if self._ghosts or not self.doubts[owner] else needed + 2
        below = square - 1
        if square % ROWS and not (self.held[square] or self.held[below] or self.doubts[below]):
            needed += 2  # tiles do not float
        return needed

    def _has_rival(self, square: int, uid: bytes) -> bool:
        """Whether another square sees this tile about as often. In a stack, gravity picks the lower."""
        if self.newcomers.count(uid) > 1:
            for other in range(SQUARES):
                rival = other != square and self.newcomers[other] == uid and not _is_above(other, square)
                if rival and self._scores[other] > self._scores[square] - 2:
                    return True
        return False

    def _echoes_neighbour(self, square: int, uid: bytes) -> bool:
        for other in (square - 1, square + 1):
            neighbour = 0 <= other < SQUARES and (self.held[other] or self.newcomers[other])
            if neighbour and is_shifted(uid, neighbour):
                return True
        return False

    def _miss(self, square: int) -> bool:
        """Count a visit that did not find the held tile, and return whether the square is surely empty."""
        held = self.held[square]
        if not held:
            # Under a tile, "empty" means a lost reply, a dead aerial or a dead tag.
            return not self.newcomers[square] and not self._is_covered(square)
        self._misses[square] = min(self._misses[square] + 1, 255)
        if self._reset_tests[square]:
            self._reset_tests[square] = _STILL_MISSING
        elif held in self._tokens:
            self._reset_tests[square] = _RESET_SINCE  # its own reader's reset will do, and blinds no other
        elif self._misses[square] >= 2 and held not in self.newcomers:
            self.wants_reset = True
        lowest = square
        while self._is_gone(lowest):
            if self.held[lowest] in self._tokens and not self.newcomers[lowest]:
                self.doubts[lowest] = 0  # it may be back by the next visit, and its lift must show first
            self._vacate(lowest)
            self._lost[lowest] = None
            if not lowest % ROWS:
                break
            lowest -= 1
        return not self.held[square] and not self.newcomers[square]

    def _is_gone(self, square: int) -> bool:
        in_company = square % ROWS != 0 and self.doubts[square - 1] > 0
        in_noise = self.is_noisy() and self.held[square] not in self._tokens
        needed = _MISSES + _MORE_IN_NOISE * in_noise + _MORE_IN_COMPANY * in_company
        return (
            self._reset_tests[square] == _STILL_MISSING
            and self._misses[square] >= needed
            and not self._is_covered(square)
            and self.held[square] not in self.newcomers
        )

    def _is_covered(self, square: int) -> bool:
        above = square + 1
        return above % ROWS != 0 and self.held[above] is not None and not self.failed[above]

    def _is_familiar(self, uid: bytes) -> bool:
        return uid in self._known or uid in self.held

    def _weaken_newcomer(self, square: int) -> None:
        if self._scores[square] > 2:
            self._scores[square] -= 2
        else:
            self._forget_newcomer(square)

    def _forget_newcomer(self, square: int) -> None:
        if self.newcomers[square]:
            if not self.held[square]:  # otherwise it was more likely a stack sliding twice
                self._ghosts = min(self._ghosts + 1, _TOP_COUNT)
            self.newcomers[square] = None
            self._scores[square] = 0

    def _find_twins(self, stranger: bytes) -> None:
        """Notice when a tile that is not enrolled shares its first cascade level with another."""
        level = first_level(stranger)
        if level in self._shared_levels:
            return
        start = stranger[:3]
        for uids in (self._known, self.held):
            for uid in uids:
                if uid and uid.startswith(start) and uid != stranger:
                    self._shared_levels.append(level)
                    for square in range(SQUARES):
                        self._expect(square, None)
                    return

    def _expect(self, square: int, uid: "bytes | None") -> None:
        if uid != self.expected[square]:
            if uid and self._shared_levels and first_level(uid) in self._shared_levels:
                uid = None
            self.expected[square] = uid
            self.expectations[square] = expectation(uid) if uid else None
