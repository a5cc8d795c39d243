"""The last few games, a file each, and each player's bests.

A record is {"number", "game", "players", "winners", "reason", "scores", "rounds", "bests"}. Its "bests"
holds, for each player, {title: [value, text]}. The newest game can still be reopened, so its bests join
the lasting ones only when the next game is filed.
"""

from micropython import const

from firmware.storage.store import Store

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    Bests = list[list[Any]]  # [name, {title: [value, text]}], the latest to play last

KEPT_GAMES = 12
_KEPT_PLAYERS = 10


def _checked_titles(titles: "dict[str, Any]") -> "dict[str, Any]":
    return {title: [int(best[0]), str(best[1])] for title, best in titles.items()}


def checked_record(record: "dict[str, Any]") -> "dict[str, Any]":
    players = record["players"] = [str(name) for name in record["players"]]
    record["number"] = int(record["number"])
    record["game"], record["reason"] = str(record["game"]), str(record["reason"])
    record["winners"] = [list(range(len(players))).index(winner) for winner in record["winners"]]
    record["scores"] = [int(record["scores"][player]) for player in range(len(players))]
    record["bests"] = [_checked_titles(record["bests"][player]) for player in range(len(players))]
    record["rounds"] = [list(entry) for entry in record["rounds"]]
    for entry in record["rounds"]:
        if record["game"] == "speedy":
            entry[1], entry[2] = list(range(len(players))).index(entry[1]), str(entry[2])
        else:
            entry[1] = [str(entry[1][side] or "") for side in (0, 1)]
    return record


def checked_bests(state: "dict[str, Any]") -> "tuple[int, Bests]":
    return int(state["newest"]), [[str(name), _checked_titles(titles)] for name, titles in state["bests"]]


def with_record(bests: "Bests", record: "dict[str, Any] | None") -> "Bests":
    """Return the bests once this game is counted."""
    for player, name in enumerate(record["players"] if record else []):
        known = [entry[1] for entry in bests if entry[0] == name]
        titles = known[0] if known else {}
        for title, best in record["bests"][player].items() if record else []:
            if title not in titles or best[0] > titles[title][0]:
                titles[title] = best
        if titles:
            bests = [entry for entry in bests if entry[0] != name] + [[name, titles]]
    return bests[-_KEPT_PLAYERS:]


def _name_of(number: int) -> str:
    return "record-%d" % (number % KEPT_GAMES)


class Records:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.newest, self._bests = store.load("bests", checked_bests) or (0, [])

    def game(self, number: int) -> "dict[str, Any] | None":
        record = self._store.load(_name_of(number), checked_record)
        return record if record and record["number"] == number else None

    def bests(self) -> "Bests":
        return with_record(self._bests, self.game(self.newest))

    def update(self, number: int, record: "dict[str, Any] | None") -> tuple[int, bool]:
        """Take one step towards filing a game. Return its number, and whether it is now filed.

        A game with no number yet is given one. One that has no record has been reopened, and is withdrawn.
        A step whose save fails is to be taken again.
        """
        if not record:
            self._store.discard(_name_of(number))
            return number, False
        if number:
            record["number"] = number
            return number, self._store.save(_name_of(number), record)
        self._bests = self.bests()
        self.newest += 1
        saved = self._store.save("bests", {"newest": self.newest, "bests": self._bests})
        return self.newest if saved else 0, False
