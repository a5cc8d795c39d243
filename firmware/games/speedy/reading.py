"""Reads tracks, buttons and name tokens as moves, in the order in which they were made, or asks."""

from micropython import const

from firmware.games.question import Move, Question
from firmware.games.speedy.claim import NOT_A_WORD, SHORTEST_WORD
from firmware.games.speedy.rules import ALLOW, CLAIM, CONCEDE, END, OVER, OVERRULE, VOTE, Rules, Verdict
from firmware.games.tiles import TileSet, among, pack, unpack
from firmware.games.tracks import Tracks
from firmware.layout import ROWS
from firmware.sensing.events import HOLD, OK, PRESS, TAP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# Kinds of question, beside the two refusals that the table may overrule.
FACE_UP = "face-up"
CANNOT_READ = "cannot-read"
ENTER_AGAIN = "enter-again"
TOKEN = "token"  # it is back lower down, so soon that it may only have been falling
TROUBLES = (CANNOT_READ, ENTER_AGAIN, TOKEN)  # over a deed that could not be read

# Moves that are not for the rules.
DISMISS = "dismiss"
TAP_OK = "tap-ok"  # with nothing to answer
HOLD_OK = "hold-ok"

_DEAD_HEAT_MS = const(150)
_RIVAL_HEARD_MS = const(350)  # by when sensing has told of a claim that came in a dead heat
_TOKEN_HEARD_MS = const(120)  # after it landed
_FALL_MS = const(250)  # for each square: tiles pulled out this fast can keep a token out of every field
_NOISE_MS = const(700)  # by which noise can delay the sight of its landing
_DOUBLE_TAP_MS = const(250)
_LOST_PRESS_MS = const(4500)  # its release went to another activity
_TROUBLE_MS = const(10000)


def first_unread(tracks: Tracks, side: int) -> int:
    """Return the lowest row of a track on which no letter or token is read."""
    read = list(tracks.square_of.values()) + [square for square, _ in tracks.tokens]
    return min([row for row in range(ROWS) if side * ROWS + row not in read] + [ROWS])


def _is_within(tiles: list[int], before: list[int]) -> bool:
    """Return whether pulling tiles out of `before` can leave `tiles`."""
    return among(before, tiles) == tiles


def _tiles_under(tracks: Tracks, square: int) -> list[int]:
    return [tile for tile in tracks.stacks[square // ROWS] if tracks.square_of[tile] < square]


def is_standing(verdict: Verdict, tracks: Tracks) -> bool:
    """Return whether a refused word is still on a track, as far as can be seen."""
    tiles, stack = verdict.claim.tiles, tracks.stacks[verdict.side]
    is_hidden = _is_within(stack, tiles) and len(tiles) - len(stack) <= tracks.hidden[verdict.side]
    return bool(verdict.claim.reason) and (is_hidden or tiles in tracks.stacks)


class _Token:
    def __init__(self, square: int, tiles: list[int], has_spoken: bool) -> None:
        self.square = square
        self.tiles = tiles  # that it was put on
        self.has_spoken = has_spoken
        self.gone_ms: int | None = None


class _Deed:
    """Something that hands did, which waits for its turn."""

    def __init__(self, move: Move, at_ms: int, button: int | None = None) -> None:
        self.move = move
        self.at_ms = at_ms
        self.button = button  # while it is down
        self.is_repeat = False  # if these tiles have just had their verdict
        self.is_blind = False  # OK, pressed while a claim could have gone unseen
        self.meant: Question | None = None  # what OK was pressed for


def _read_ok(deed: _Deed, question: Question | None) -> Move | None:
    """OK answers what was showing or, if nothing was, what the deeds just before it have raised."""
    meant, is_held = deed.meant, deed.move.verb == HOLD_OK
    if not (question and question.choices):
        if is_held or not meant:
            return deed.move
        # The hand that takes a word back can be seen ahead of the OK that said so.
        chosen = meant.choices[meant.chosen] if meant.choices else None
        return chosen if chosen and chosen.verb == CONCEDE else None
    if is_held and question.choices[-1].verb != END:
        return question.choices[-1] if question.choices[-1].verb == OVERRULE else deed.move
    is_meant = meant.is_like(question) if meant else question.kind != TOKEN
    return question.choices[meant.chosen if meant else 0] if is_meant else None


class Reading:
    def __init__(self, tracks: Tracks) -> None:
        self.tracks = tracks
        self.deeds: list[_Deed] = []
        self.question: Question | None = None
        self.showing: Question | None = None  # as OK last went down
        self.trouble: Question | None = None
        self.has_centre = False  # in a duel, where the right track holds the centre's tiles
        self.is_noisy = False
        self.revision = 0  # of the state
        self._troubled = self._trouble_ms = self._trouble_revision = 0  # whose, when, and the rules' then
        self._pressed_ms = [-_DOUBLE_TAP_MS] * 3
        self._is_resumed = False
        # Any that lie there now are left from the last game.
        self._tokens = {player: _Token(at, _tiles_under(tracks, at), True) for at, player in tracks.tokens}

    def see(self, tracks: Tracks, blurred: list[bool], now_ms: int) -> None:
        if self.trouble and self.trouble.kind == TOKEN and tracks.tokens != self.tracks.tokens:
            self.trouble = None
        self.tracks = tracks
        # Of tokens that come together, those on a word speak before those that vote.
        for square, player in sorted(tracks.tokens, key=lambda token: not _tiles_under(tracks, token[0])):
            self._see_token(player, square, blurred, now_ms)
        for player in set(self._tokens) - {player for _, player in tracks.tokens}:
            self._miss_token(player, blurred, now_ms)
        self._is_resumed = False

    def _see_token(self, player: int, square: int, blurred: list[bool], now_ms: int) -> None:
        """A token speaks once each time that it is put on."""
        side, row = divmod(square, ROWS)
        token, tiles, verb = self._tokens.get(player), _tiles_under(self.tracks, square), None
        fell = token.square - square if token and token.square // ROWS == side else -1
        falling_ms = _FALL_MS * (fell - 1) + _NOISE_MS * (self.is_noisy and fell > 1)
        if not token or fell < 0 or (token.has_spoken and not _is_within(tiles, token.tiles)):
            is_buried = row + 1 < self.tracks.tops[side]
            token = self._tokens[player] = _Token(square, tiles, self._is_resumed and is_buried)
        elif token.gone_ms is not None and now_ms - token.gone_ms >= falling_ms:
            token.has_spoken = False
        elif token.gone_ms is not None or (fell and not token.has_spoken):
            verb, token.has_spoken = TOKEN if token.has_spoken else ENTER_AGAIN, True
        token.square, token.gone_ms = square, None
        if not (token.has_spoken or (blurred[side] if tiles else True in blurred)):
            token.tiles, token.has_spoken = tiles, True
            verb = CANNOT_READ if first_unread(self.tracks, side) < row else CLAIM if tiles else VOTE
        if verb and not (side and self.has_centre):
            self.add(Move(verb, 0 if self.has_centre else player, tiles, side), now_ms - _TOKEN_HEARD_MS)

    def _miss_token(self, player: int, blurred: list[bool], now_ms: int) -> None:
        token, tracks = self._tokens[player], self.tracks
        side, row = divmod(token.square, ROWS)
        resting = side * ROWS + min(row, tracks.tops[side])
        if token.gone_ms is None and resting not in tracks.dead:
            token.gone_ms = now_ms
            if not token.has_spoken:
                self.add(Move(ENTER_AGAIN, player, (), side), now_ms)
            # Unless the tiles under it have stayed, it may be falling.
            if (tracks.tops[side] >= row and not blurred[side]) or self._is_resumed or not token.has_spoken:
                del self._tokens[player]
                self.revision += 1

    def hear(self, kind: int, button: int, at_ms: int, blurred: list[bool]) -> None:
        """Take a PRESS, TAP or HOLD. The tracks are as they were at that moment."""
        for deed in [deed for deed in self.deeds if deed.button == button]:
            deed.button, tiles = None, deed.move.tiles
            if kind != TAP:
                self.deeds.remove(deed)
            if kind == HOLD:
                deed.move = Move(HOLD_OK) if button == OK else Move(VOTE, button)
                self.deeds.append(deed)
            elif tiles and deed.move.verb == CLAIM and not blurred[button]:
                # The last tile may still have been falling as the button went down.
                later = self.claim_on(button, deed.move.side)
                deed.move = later if later.tiles != tiles == later.tiles[: len(tiles)] else deed.move
        if kind == PRESS:
            deed = _Deed(Move(TAP_OK) if button == OK else self.claim_on(button), at_ms, button)
            deed.meant, deed.is_blind = self.showing, True in blurred
            if button != OK and blurred[button]:
                deed.move = Move(ENTER_AGAIN, deed.move.side, (), button)
            tokens = [token for token in self._tokens.values() if token.square // ROWS == button]
            spoken = [token.tiles for token in tokens if token.gone_ms is None]
            deed.is_repeat = at_ms - self._pressed_ms[button] < _DOUBLE_TAP_MS or deed.move.tiles in spoken
            self._pressed_ms[button] = at_ms
            self.deeds.append(deed)

    def claim_on(self, side: int, player: int | None = None) -> Move:
        """Read a track as a claim: by `player`, or else by a token on top, or else by the track's owner."""
        tracks, top, unread = self.tracks, self.tracks.tops[side], first_unread(self.tracks, side)
        token = dict(tracks.tokens).get(side * ROWS + top - 1) if top else None
        if player is None:
            player = side if token is None or self.has_centre else token
        # Only a token shows that a dead square just above the word holds no more of it.
        may_go_on = token is None and 0 < top < ROWS and side * ROWS + top in tracks.dead
        return Move(CANNOT_READ if unread < top or may_go_on else CLAIM, player, tracks.stacks[side], side)

    def add(self, move: Move, now_ms: int) -> None:
        self.deeds.append(_Deed(move, now_ms))

    def is_busy(self, now_ms: int) -> bool:
        """Whether a move is on its way. A button that has been down for longer than a tap promises none."""
        last = self.deeds[-1] if self.deeds else None
        return bool(last and (last.button is None or now_ms - last.at_ms < _RIVAL_HEARD_MS))

    def next_move(self, rules: Rules, now_ms: int) -> Move | None:
        if self.trouble and now_ms - self._trouble_ms >= _TROUBLE_MS:
            self.trouble = None
        while self.deeds and (deed := self._next_deed(rules, now_ms)):
            self.deeds.remove(deed)
            if deed.button is None and (move := self._read(deed, rules, now_ms)):
                trouble = self.trouble
                is_vote = trouble and trouble.kind == TOKEN and not trouble.tiles  # a claim cancels votes
                is_moot = (trouble and trouble.side is None) or (is_vote and move.verb == CLAIM)
                if is_moot or move.verb == DISMISS or move.side == self._troubled:
                    self.trouble = None
                return move
        return None

    def _next_deed(self, rules: Rules, now_ms: int) -> _Deed | None:
        # A button that is down over an empty track can only be a buzzer, or a vote to come.
        deeds = [deed for deed in self.deeds if deed.button in (None, OK) or deed.move.tiles] or self.deeds
        first = deeds[0]
        if first.button is not None:
            return first if now_ms - first.at_ms > _LOST_PRESS_MS else None
        if first.move.verb != CLAIM:
            return first
        # In a dead heat for the same old word, the longer new one has it.
        second = deeds[1] if len(deeds) > 1 else None
        rival = second.move.tiles if second else self.tracks.stacks[1 - first.move.number]
        sources_of = rules.ledger.words_with
        if len(rival) <= len(first.move.tiles) or not sources_of(rival) & sources_of(first.move.tiles):
            return first
        if not second:
            return first if self.has_centre or now_ms - first.at_ms >= _RIVAL_HEARD_MS else None
        if second.at_ms - first.at_ms > _DEAD_HEAT_MS or second.move.number == first.move.number:
            return first
        return second if second.button is None or now_ms - second.at_ms > _LOST_PRESS_MS else None

    def _read(self, deed: _Deed, rules: Rules, now_ms: int) -> Move | None:
        move, verdict = deed.move, rules.verdict
        if move.verb == CLAIM:
            is_judged = deed.is_repeat and verdict and verdict.claim.tiles == move.tiles
            return move if move.tiles and not is_judged else None
        if move.verb in (TAP_OK, HOLD_OK):
            answer = _read_ok(deed, self._ask(rules))
            if not (answer and answer.verb == END and deed.is_blind):
                return answer
            self.trouble = Question(ENTER_AGAIN, choices=[answer])
        elif move.verb == TOKEN and (len(move.tiles) >= SHORTEST_WORD or not move.tiles):
            meant = Move(CLAIM if move.tiles else VOTE, move.side, move.tiles, move.number)
            self.trouble = Question(TOKEN, move.tiles, move.number, [meant, Move(DISMISS)])
        elif move.verb in (CANNOT_READ, ENTER_AGAIN):
            is_asked = move.verb == CANNOT_READ and self._has_no_other_way(move.number, len(move.tiles))
            choices = [Move(CLAIM, move.side, move.tiles, move.number)] if is_asked else []
            self.trouble = Question(move.verb, move.tiles, move.number, choices)
            self.revision += 1  # a token may have spoken, though the rules hear nothing
        else:
            return move if move.verb == VOTE else None
        self._troubled, self._trouble_ms, self._trouble_revision = move.side or 0, now_ms, rules.revision
        return None

    def _has_no_other_way(self, side: int, length: int) -> bool:
        """A word ends at a dead square, and the other track could not read it either."""
        tracks = self.tracks
        is_barred = [square for square in tracks.dead if 0 <= square - (1 - side) * ROWS <= length]
        return bool(self.has_centre or is_barred) and tracks.tops[side] == len(tracks.stacks[side]) == length

    def refresh(self, rules: Rules, is_judging: bool) -> None:
        """Bring the question up to date. It does not change under a finger."""
        if not [deed for deed in self.deeds if deed.button == OK]:
            question = self._ask(rules)
            is_awaited = is_judging or [deed for deed in self.deeds if deed.move.tiles]
            if not (question and question.is_like(self.question)):
                self.question = None if is_awaited else question

    def _ask(self, rules: Rules) -> Question | None:
        if rules.phase == OVER or self.tracks.unknown:
            return None
        verdict = rules.verdict
        if self.trouble and self._trouble_revision == rules.revision:
            return self.trouble
        if verdict and verdict.is_open and is_standing(verdict, self.tracks):
            reason, tiles = verdict.claim.reason or "", verdict.claim.tiles
            verbs = (ALLOW,) if reason == NOT_A_WORD else (CONCEDE, OVERRULE)
            choices = [Move(verb, verdict.player, tiles, verdict.side) for verb in verbs]
            return Question(reason, tiles, verdict.side, choices)
        if self.trouble or not rules.all_agree():
            return self.trouble
        # While part of a refused word is there, OK might still be meant for it.
        if verdict and verdict.is_open and set(verdict.claim.tiles) & set(self.tracks.stacks[verdict.side]):
            return None
        return Question(FACE_UP, choices=[Move(END)])

    def state(self) -> "list[Any]":
        tokens = self._tokens.items()
        return [[player, at.square // ROWS, pack(at.tiles)] for player, at in tokens if at.has_spoken]

    def restore(self, state: "dict[str, Any]", tile_set: TileSet) -> None:
        # The first format has the top token of each track, or null.
        tops = [[top[0], side, top[1]] for side, top in enumerate(state.get("tokens", ())) if top]
        for player, side, packed in state.get("spoken", tops):
            highest = (ROWS - 1, 2 * ROWS - 1)[side]
            self._tokens[int(player)] = _Token(highest, unpack(packed, tile_set), True)
        self._is_resumed = True
