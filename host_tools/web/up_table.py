"""The table in Scrabble Up: a pile, and hands that deal, draw, call and follow the board's lights."""

import random
import re
from typing import Any

from host_tools.errors import UserError
from host_tools.sim import wiring
from host_tools.sim.table import BOTTOM, TOP
from host_tools.web.hands import GLANCE_MS, READING_MS, TILE_MS, Hands, Job, other, spell
from host_tools.web.messages import Message

# The 45 that docs/playing-scrabble-up.md suggests.
_MIX = "E5 A4 I3 N3 O3 R3 S3 T3 D2 L2 U2 B1 C1 F1 G1 H1 K1 M1 P1 V1 W1 Y1 ?1"
TILES = tuple(f"{entry[0]}{copy}" for entry in _MIX.split() for copy in range(1, int(entry[1:]) + 1))

_VOWELS = "AEIOU"
_DEALING_MS = 90
_BOARDS_LONGEST_THOUGHT_MS = 25_000
_REQUEST = re.compile(r"(?P<tiles>.+) to the (?P<where>left track|right track|pile)")
_PLACES = {"left track": "A", "right track": "B", "pile": None}


class UpTable:
    KIND = "up"

    def __init__(self, hands: Hands, chance: random.Random) -> None:
        self.hands = hands
        self.board = hands.board
        self.tracks = hands.tracks
        self.words: dict[str, str] = {}  # typed this round
        self.called: set[str] = set()
        self.starters: dict[str, str] = {}  # by the track that they stand on
        self.hurried = False
        self._chance = chance
        self._waiting: dict[str, list[str]] = {}  # each side's tiles, until the marble stops
        self._opening: dict[str, list[str]] = {side: [] for side in self.tracks}
        self._crossed: set[str] = set()  # the sides that have taken tiles this round
        self._seen: list[str] = []  # every tile that has been on a track, the latest first
        self._round = (0, "")

    @property
    def phase(self) -> str:
        return str(self.board.report.get("phase", ""))

    @property
    def advice(self) -> dict[str, str]:
        return self.board.report.get("advice") or {"kind": "", "text": ""}

    @property
    def is_solo(self) -> bool:
        return bool(self.board.settings["opponent"])

    @property
    def pile(self) -> list[str]:
        return [tile for tile in TILES if not self.hands.side_of(tile)]

    def name(self, side: str) -> str:
        """Return what the display calls a side."""
        if self.is_solo and side == "B":
            return f"Level {self.board.settings['opponent']}"
        return str(self.board.settings["names"][wiring.TRACKS.index(side)])

    def notice(self) -> None:
        """Keep up with what anyone at the table would have seen."""
        on_tracks = self.tracks["A"] + self.tracks["B"]
        self._seen = on_tracks + [tile for tile in self._seen if tile not in on_tracks]
        if not self.phase:
            return
        before, self._round = self._round, (self.board.report["round"], self.phase)
        if before != self._round and self.phase in ("deal", "think"):
            self.words, self.called, self._waiting, self._crossed = {}, set(), {}, set()
            self._opening = {side: list(stack) for side, stack in self.tracks.items()}
            self.starters = {side: stack[-1] for side, stack in self.tracks.items() if stack}
        if self.phase in ("move", "review"):
            self._crossed.update(side for side in self.tracks if self.taken(side))
        if self.phase == "think" and not (self.advice["kind"] or self.called):
            for side in self.tracks:
                if len(lit := self._lit_white(side)) == 1:
                    self.starters[side] = lit[0]

    def act(self) -> None:
        """Do what hands do without being asked."""
        if self.phase in ("move", "review"):
            for side in list(self._waiting):
                self.hands.begin(self._settle(self._waiting.pop(side), side))
        elif self.phase == "think" and self.board.table.marble == BOTTOM:
            self.hands.put_marble_back()
        elif self.phase == "roll" and self.board.report["board_word"] and "B" not in self.called:
            self.called.add("B")
            if self.board.table.marble == TOP and not self.board.settings["lights_timer"]:
                self.hands.roll_marble()  # for the board, which has no hands

    def _lit_white(self, side: str) -> list[str]:
        """Return the tiles beside a white light, from the top."""
        leds, first = self.board.simulation.circuit.leds, wiring.TRACKS.index(side) * wiring.ROWS
        lights = [(leds[first + row], tile) for row, tile in enumerate(self.tracks[side][: wiring.ROWS])]
        return [tile for colour, tile in reversed(lights) if colour and not colour % 0x010101]

    def rack(self, side: str) -> list[str]:
        """Return the tiles that a side spells from, with its starting tile first."""
        stack = self.tracks[other(side)] if self.phase in ("think", "roll") else self._opening[other(side)]
        from_the_top = stack[::-1]
        return sorted(from_the_top, key=lambda tile: tile != self.starters.get(other(side)))

    def taken(self, side: str) -> list[str]:
        return [tile for tile in self.tracks[side] if tile in self._opening[other(side)]]

    def is_taken_back(self, side: str) -> bool:
        return side in self._crossed and not self.taken(side)

    def may_type(self, side: str) -> bool:
        """At a real table a word is spoken, so between people the typing can wait until the marble stops."""
        if self.is_solo and side == "B":
            return False
        if self.phase in ("move", "review"):
            return (
                side not in self.words and not self.taken(side) and (side in self.called or not self.is_solo)
            )
        return self.phase in ("think", "roll")

    # What the page asks for.

    def do_deal(self, _message: Message) -> None:
        if not self.hands.busy:
            self.hands.begin(self._deal())

    def _deal(self) -> Job:
        self.hands.put_marble_back()
        if self.tracks["A"] or self.tracks["B"]:
            yield from self.hands.carry(reversed(self.tracks["A"] + self.tracks["B"]), None, 25)
            yield READING_MS
        vowels = self._chance.sample([tile for tile in TILES if tile[0] in _VOWELS], 4)
        others = self._chance.sample([tile for tile in TILES if tile[0] not in _VOWELS], 8)
        deals = [self._chance.sample(vowels[start::2] + others[start::2], 6) for start in (0, 1)]
        for pair in zip(*deals, strict=True):
            for side, tile in zip(self.tracks, pair, strict=True):
                self.hands.move(tile, side)
                yield _DEALING_MS
        yield READING_MS

    def do_draw(self, _message: Message) -> None:
        if len(self.pile) < 2:
            raise UserError("The pile has run out.")
        if not self.hands.busy:
            self.hands.begin(self._draw())

    def _draw(self) -> Job:
        self.hands.put_marble_back()
        for side, tile in zip(self.tracks, self._chance.sample(self.pile, 2), strict=True):
            stack, starter = self.tracks[side], self.starters.get(side)
            if len(stack) >= wiring.ROWS:
                self.hands.move(starter if starter in stack else stack[-1], None)
                yield READING_MS
            self.hands.move(tile, side)
            yield TILE_MS
        yield READING_MS

    def do_word(self, message: Message) -> None:
        side = message.one_of("side", [side for side in self.tracks if self.may_type(side)])
        word = message.word()
        rack = [tile for tile in self.rack(side) if tile in self.tracks[other(side)]]
        tiles, lacking = self._pick(word, rack, other(side))
        if lacking:
            spare = "spare " * any(tile[0] == lacking[0] for tile in rack)
            raise UserError(f"There is no {spare}{lacking[0]} on {self.name(other(side))}'s track.")
        self.words[side], self._waiting[side] = word, tiles
        if side not in self.called and self.phase in ("think", "roll"):
            self.on_push(side)
            self.hands.begin(self.hands.press(side), moves_tiles=False)

    def _pick(self, word: str, rack: list[str], track: str) -> tuple[list[str], str]:
        # Given a blank to start with, a player reaches for it and not for a lettered tile.
        starts_blank = self.starters.get(track, "").startswith("?") and self.starters[track] in rack
        return spell("?" + word[1:] if starts_blank else word, rack)

    def on_push(self, side: str) -> None:
        """One hand hits the button, and the other pushes the marble."""
        if self.phase in ("think", "roll") and not (self.is_solo and side == "B"):
            self.called.add(side)
            self.hands.push(side)
            if self.phase == "think" and self.board.table.marble == TOP:
                self.hands.roll_marble()

    def do_hurry(self, _message: Message) -> None:
        if not self.hurried:
            self.hands.begin(self._hurry(), moves_tiles=False)

    def _hurry(self) -> Job:
        """Let the clock race until the marble stops or, with no word, until the board has had its chance."""
        self.hurried = True
        until_ms = self.board.now_ms + _BOARDS_LONGEST_THOUGHT_MS
        while self.phase == "think" and self.board.now_ms < until_ms and not self._is_stumped():
            yield GLANCE_MS
        while self.phase == "roll":
            yield GLANCE_MS
        self.hurried = False
        if self.phase == "think" and not self.called and not self.hands.busy and len(self.pile) > 1:
            self.hands.begin(self._draw())

    def _is_stumped(self) -> bool:
        return not self.is_solo or "I have no word" in self.board.report["screen"]

    def do_move(self, message: Message) -> None:
        """Move one tile by hand. The top of the pile has no name."""
        tile = message.one_of("tile", [*self.tracks["A"], *self.tracks["B"], *["pile"][: len(self.pile)]])
        side = message.one_of("to", [*self.tracks, None])
        self.hands.move(self._chance.choice(self.pile) if tile == "pile" else tile, side)

    def do_take_back(self, message: Message) -> None:
        side = message.one_of("side", self.tracks)
        if not self.hands.busy:
            self.hands.begin(self._settle(self.taken(side), other(side)))

    def do_follow(self, _message: Message) -> None:
        if not self.hands.busy:
            self.hands.begin(self._follow())

    def _follow(self) -> Job:
        """An undo asks for one lot of tiles after another."""
        kind = self.advice["kind"]
        for _ in range(8 if kind == "undo" else 1):
            if self.advice["kind"] == kind and (request := self.request()):
                yield from self._settle(*request)
        if kind == "undo":
            self.hands.put_marble_back()

    def _settle(self, tiles: list[str], side: str | None) -> Job:
        yield from self.hands.carry(tiles, side)
        yield READING_MS

    def request(self) -> tuple[list[str], str | None] | None:
        """Return the tiles that the display and the lights ask for, and where they are to go."""
        asked = _REQUEST.fullmatch(self.advice["text"])
        if not asked:
            return None
        side = _PLACES[asked["where"]]
        word = self.board.report.get("board_word")
        if self.advice["kind"] == "board-word" and word:
            moved_first = sorted(self.rack("B"), key=lambda tile: tile in self.tracks["A"])
            tiles = self._pick(word, moved_first, "A")[0]
            return [tile for tile in tiles if tile not in self.tracks["B"]], side
        lit = [tile for track in self.tracks if track != side for tile in self._lit_white(track)]
        lifted = [tile for tile in self._seen if side and not self.hands.side_of(tile)]
        likely = lifted + lit if self.advice["kind"] == "missing-tile" else lit + lifted
        count, _, rest = asked["tiles"].partition(" ")
        if rest == "tiles":
            return likely[: int(count)], side
        return spell(asked["tiles"].replace("Blank", "?").replace(" ", ""), likely)[0], side

    # Saving.

    def state(self) -> dict[str, Any]:
        return {
            "opening": self._opening,
            "starters": self.starters,
            "seen": self._seen,
            "round": self._round,
            "called": sorted(self.called),
        }

    def restore(self, state: dict[str, Any]) -> None:
        self._opening = {side: list(state["opening"][side]) for side in self.tracks}
        self.starters, self._seen = dict(state["starters"]), list(state["seen"])
        self._round, self.called = (state["round"][0], state["round"][1]), set(state["called"])
