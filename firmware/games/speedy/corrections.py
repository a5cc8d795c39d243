"""Puts mistakes right. Only the menu needs this, so it takes no heap during play."""

from firmware.games.speedy.ledger import NONE
from firmware.games.speedy.referee import Referee


def undo(referee: Referee) -> None:
    """Reopen a finished game, or else take back the latest claim or release."""
    ledger = referee.ledger
    if ledger.tiles and not referee.is_over:
        last = len(ledger.tiles) - 1
        ledger.hold(last, False)
        for source in range(last):
            if ledger.successors[source] == last:
                ledger.successors[source] = NONE
                ledger.hold(source, True)
        for column in ledger.columns():
            column.pop()
        referee.outcome = None
    _play_on(referee)


def reassign(referee: Referee, word: int, player: int) -> None:
    ledger = referee.ledger
    if word in ledger.held:  # it can be stolen while the menu is open
        ledger.owners[word] = player
        ledger.revision += 1
        _play_on(referee)


def release(referee: Referee, word: int) -> None:
    """Make a word's tiles centre tiles again, so that it can be entered afresh."""
    ledger = referee.ledger
    if word in ledger.held:
        ledger.add(ledger.owners[word], [], "", "", "", [word])
        _play_on(referee)


def _play_on(referee: Referee) -> None:
    referee.is_over, referee.votes, referee.verdict = False, [], None
    referee.revision += 1
