"""The state of a game: claims, votes and the result."""

from micropython import const

from firmware.games.speedy.claim import NOT_A_WORD, Claim
from firmware.games.speedy.ledger import MOST_PLAYERS, Ledger
from firmware.games.tiles import TileSet, pack, unpack

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.games.vocabulary import Vocabulary
    from firmware.storage.settings import Settings


class Verdict:
    """The latest claim, whose it was, and the track that it stood on."""

    def __init__(self, claim: Claim, player: int, side: int) -> None:
        self.claim = claim
        self.player = player
        self.side = side


class Referee:
    def __init__(self, tile_set: TileSet, vocabulary: "Vocabulary", settings: "Settings") -> None:
        self.tile_set = tile_set
        self.vocabulary = vocabulary
        self.settings = settings
        self.ledger = Ledger()
        self.votes: list[int] = []
        self.is_over = False
        self.verdict: Verdict | None = None
        self.outcome: str | None = None  # of the latest claim: its reason, or "" if it was accepted
        self.revision = 0

    def players(self) -> int:
        """A name token beyond the setting joins the game with its first word."""
        return max(self.settings.players, max(self.ledger.owners or [0]) + 1)

    def counts(self) -> list[int]:
        counts, owners = [0] * self.players(), self.ledger.owners
        for word in self.ledger.held:
            counts[owners[word]] += 1
        return counts

    def winners(self) -> list[int]:
        counts = self.counts()
        return [player for player in range(len(counts)) if self.is_over and counts[player] == max(counts)]

    def flipper(self) -> int | None:
        ledger = self.ledger
        for word in range(len(ledger.tiles) - 1, -1, -1):
            if ledger.tiles[word]:
                return ledger.owners[word]
        return None

    def examine(self, tiles: list[int], any_order: bool = False) -> Claim:
        return Claim(self.ledger, self.vocabulary, tiles, self.tile_set.spell(tiles), any_order)

    def enter(self, claim: Claim, player: int, side: int) -> None:
        """Apply all of a judged claim, or none of it."""
        self.verdict = Verdict(claim, player, side)
        self.outcome = claim.reason or ""
        self.revision += 1
        if not claim.reason:
            self.ledger.add(player, claim.tiles, claim.pattern, claim.fills, claim.recipe(), claim.sources)
            self.votes = []

    def allow(self) -> bool:
        """Overrule the dictionary, if that is what refused the latest claim."""
        verdict = self.verdict
        if not verdict or verdict.claim.reason != NOT_A_WORD:
            return False
        verdict.claim.reason, verdict.claim.is_allowed = None, True
        self.enter(verdict.claim, verdict.player, verdict.side)
        return True

    def vote(self, player: int) -> None:
        if player < self.players():
            self.votes = sorted(set(self.votes + [player]))
            self.verdict = None
            self.revision += 1

    def all_agree(self) -> bool:
        return all([player in self.votes for player in range(self.players())])

    def end(self) -> bool:
        """The table confirms that every tile is face up. Return whether that ends the game."""
        if self.all_agree():
            self.is_over, self.verdict = True, None
            self.revision += 1
        return self.is_over

    def state(self) -> "dict[str, Any]":
        verdict = self.verdict
        refused = (
            verdict and verdict.claim.reason and [pack(verdict.claim.tiles), verdict.player, verdict.side]
        )
        return {
            "words": self.ledger.state(),
            "votes": self.votes,
            "over": self.is_over,
            "outcome": self.outcome,
            "refused": refused or None,
        }

    def restore(self, state: "dict[str, Any]") -> None:
        """A refusal comes back unjudged: step its claim before use."""
        self.ledger.restore(state["words"], self.tile_set)
        self.votes = [player for player in range(MOST_PLAYERS) if player in state["votes"]]
        self.is_over = bool(state["over"])
        self.outcome = None if state["outcome"] is None else str(state["outcome"])
        if state["refused"]:
            packed, player, side = state["refused"]
            claim = self.examine(unpack(packed, self.tile_set)[:19])
            self.verdict = Verdict(claim, list(range(MOST_PLAYERS)).index(player), (0, 1).index(side))
