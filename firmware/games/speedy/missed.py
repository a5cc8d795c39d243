"""After the game: the plays that were left on the table."""

from micropython import const

from firmware.games.speedy.claim import without
from firmware.games.speedy.ledger import Ledger
from firmware.games.speedy.plays import Play, pairs, plays
from firmware.games.tiles import LETTERS
from firmware.words.letters import STANDARD_SET
from firmware.words.lexicon import NO_SLURS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.games.vocabulary import Vocabulary

_FAMILIAR_LEVEL = const(2)


def leftovers(ledger: Ledger, symbols: str) -> str:
    """Return the centre's letters. A replaced tile stays enrolled, so the standard set caps each count."""
    letters = "".join([letter * min(symbols.count(letter), STANDARD_SET.count(letter)) for letter in LETTERS])
    return without(letters, "".join([ledger.patterns[word] for word in ledger.held]))


def missed_plays(ledger: Ledger, vocabulary: "Vocabulary", centre: str) -> "Iterator[Play | None]":
    """Yield a play, if any, for each held word, the centre and each pair of words; None between slices."""
    held = sorted(ledger.held)
    singles: list[list[int]] = [[word] for word in held]
    for group in (singles + [[]], pairs(held, [])):
        for sources in group:
            best = None
            for level in (NO_SLURS, _FAMILIAR_LEVEL):
                for play in plays(ledger, vocabulary, sources, centre, level):
                    yield None
                    if play:
                        best = play
                        break
                if not best:
                    break
            yield best
