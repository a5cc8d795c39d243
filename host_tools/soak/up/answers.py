"""How the table heeds the board: it answers truthfully, after a moment's thought, or plays on first."""

from collections import Counter
from itertools import chain

from host_tools.soak.board import Report
from host_tools.soak.failures import Stuck
from host_tools.soak.up.judge import advice_of
from host_tools.soak.up.players import Players
from host_tools.soak.up.truth import OTHER, SIDES, letters_of

_PLAYS_ON_FIRST = 0.2
_MOST_IN_A_ROW = 12
_PATIENCE_MS = 12_000
_SECOND_THOUGHTS_MS = 3000
_OPEN_ROUNDS = 9  # that a question may be about


class LostTrack(Exception):
    """The table has told the board to go on from the tiles as they stand."""

    def __init__(self, banked: int) -> None:
        self.banked = banked  # rounds, before it did


def rest(players: Players, span_ms: int) -> None:
    """Leave the tiles alone for a while, and perhaps heed what the board asks meanwhile."""
    board = players.board
    end_ms = board.now_ms + span_ms
    if board.wait(span_ms, lambda: advice_of(board.report)) and not players.odds(_PLAYS_ON_FIRST):
        heed(players)
    board.wait(end_ms - board.now_ms)


def await_question(players: Players) -> bool:
    def is_asked() -> bool:
        advice = advice_of(players.board.report)
        return bool(advice and (advice["choices"] or advice["kind"] == "dead-square"))

    return players.board.wait(_PATIENCE_MS, is_asked)


def heed(players: Players) -> bool:
    """Meet what the board asks, for as long as the table can. Return whether it did anything."""
    for done in range(_MOST_IN_A_ROW):
        if advice_of(players.board.report):
            players.board.wait(players.between(400, 4000))
        advice = advice_of(players.board.report)
        if not advice or not (_slide(players, advice) or _answer(players, advice)):
            return done > 0
        players.board.wait(players.judge.sensing_ms)
    assert advice
    raise Stuck(f"asks for ever: {advice['kind']}", f"{advice['text']!r} keeps coming back", {"advice": None})


def _slide(players: Players, advice: Report) -> bool:
    if advice["kind"] != "dead-square" or advice["side"] is None or not players.tracks[SIDES[advice["side"]]]:
        return False
    if advice["choices"] and players.slid_in is players.round:  # once should have been enough
        return False
    side, players.slid_in = SIDES[advice["side"]], players.round
    bottom = players.tracks[side][:1]
    players.board.together(players.lifting(side, bottom))
    players.board.together(players.laying(side, bottom))
    return True


def _answer(players: Players, advice: Report) -> bool:
    true = [at for at, move in enumerate(advice.get("moves", ())) if _is_true(players, advice, *move)]
    if not true:
        return False
    # What the table set out to do comes first. Going on loses what the board has not seen, so it comes last.
    verbs = [move[0] for move in advice["moves"]]
    choice = min(true, key=lambda at: (verbs[at] not in players.meant, verbs[at] == "go-on"))
    if verbs[choice] == "go-on":  # it loses rounds, so they think twice
        players.board.wait(_SECOND_THOUGHTS_MS + players.judge.sensing_ms)
    if choice != advice["chosen"]:
        players.do(f"turn {choice - advice['chosen']}")
        players.board.wait(players.between(300, 900))
    if players.shows("menu"):  # the question went away under the hand
        players.do("hold ok")
    elif advice_of(players.board.report) == {**advice, "chosen": choice}:
        _press_ok(players, advice["letters"], *advice["moves"][choice])
    return True


def _press_ok(players: Players, asked: str, verb: str, index: int | None, letters: str) -> None:
    players.board.note(f"# answer: {verb} {'' if index is None else SIDES[index]} {letters}")
    if verb == "go-on":
        players.count("went on unscored", advice_of(players.board.report)["kind"])  # type: ignore[index]
        banked = players.shows("banked")
        with players.judge.muddle():
            players.judge.truth.rounds[0].number += 1000  # the rounds that are lost are no longer judged
            players.do("press ok")
            players.board.wait(players.judge.sensing_ms)
        raise LostTrack(banked)
    players.judge.stir()
    if verb == "allow" and index is not None:
        players.round.doubted.discard(SIDES[index])
    if verb == "carry" and index is not None:
        for tile in _unread_as(players, asked):
            players.vouched_for.add(tile)
            if tile[0] in letters and players.truth.home_of(tile) == SIDES[index]:
                players.last_read_on[tile] = SIDES[index]
    players.meant.discard(verb)
    players.do("press ok")


def _is_true(players: Players, advice: Report, verb: str, index: int | None, letters: str) -> bool:
    now, side = players.round, None if index is None else SIDES[index]
    if verb == "carry":
        return _is_carried(players, advice, side or "", letters)
    if verb == "go-on":
        is_busy = players.meant or players.judge.unlanded or players.to_take_back
        return not (is_busy or (players.floor and advice["kind"] != "lost-track"))
    if verb == "swap" and advice["kind"] == "dead-square":
        word = now.words[OTHER[side or ""]]
        is_named = "it is not there" not in advice["choices"]
        return is_named and any(tile[0] == letters and tile == now.starts[OTHER[side or ""]] for tile in word)
    if verb == "swap":
        return letters in letters_of(now.starts.values()) and "swap" in players.meant
    if side is None or verb in ("deal", "twins", "new-game"):
        return verb in players.meant
    if verb == "allow":
        is_old = any(move[0] == "pass" for move in advice["moves"])
        rounds = players.truth.rounds[-(_OPEN_ROUNDS if is_old else 2) :]
        words = [letters_of(played.words[side]) for played in rounds]
        is_whole = not players.judge.unlanded.intersection(now.words[side]) - players.vouched_for
        return letters_of(letters) in words and is_whole and side not in players.to_take_back
    if verb in ("late", "early"):
        lit = list(chain(*[players.tracks[name[0]][int(name[1:]) - 1 :][:1] for name in advice["squares"]]))
        unlit = "".join((Counter[str](advice["letters"]) - Counter(letters_of(lit))).elements())
        number = int(advice["choices"][0].split()[1].removesuffix("'s"))
        taken = chain(*[played.words[side] for played in players.truth.rounds if played.number == number])
        late = letters_of(set(taken).intersection(lit + _unread_as(players, unlit)))
        return late == (letters_of(letters) if verb == "late" else "")
    if verb == "pass":
        return not (now.words[side] or advice["moves"][0][0] == "allow")
    return verb == "first" and side == now.first


def _unread_as(players: Players, letters: str) -> list[str]:
    """Return the unread tiles that the board must mean: of twins, the one that it has most cause to miss."""
    advice = advice_of(players.board.report)
    whose = SIDES[advice["side"] or 0] if advice else None

    def cause(tile: str) -> int:
        is_hidden = any(players.tracks[side][row : row + 1] == [tile] for side, row in players.dead)
        is_lit = advice and advice["kind"] != "move-back" and advice["squares"]
        if is_hidden and is_lit and not (tile in players.vouched_for and players.judge.unlanded):
            return 4
        if whose not in (players.last_read_on.get(tile), players.truth.home_of(tile)):
            return -1
        if _has_moved(players, tile):
            has_left = players.last_read_on[tile] == whose
            return 5 if advice and "Taken back" in advice["choices"] else 1 + has_left
        return 0 if is_hidden or tile in players.vouched_for else 3

    wanted, tiles = Counter(letters), []
    for tile in sorted(players.unread(), key=cause, reverse=True):
        if wanted[tile[0]]:
            wanted[tile[0]] -= 1
            tiles.append(tile)
    return tiles


def _has_moved(players: Players, tile: str) -> bool:
    home = players.truth.home_of(tile)
    return home is not None and players.last_read_on.get(tile) == OTHER[home]


def _is_carried(players: Players, advice: Report, side: str, letters: str) -> bool:
    """Return whether, of the unread tiles asked about, just `letters` have gone to a side or are meant to."""
    asked: Counter[str] = Counter(advice["letters"])
    now = players.round
    has_twins = any(
        tile[0] in asked for tile in set(players.unread()) - set(_unread_as(players, advice["letters"]))
    )
    is_plain = not (players.judge.unlanded or players.floor) and players.shows("round") == now.number
    if has_twins and is_plain:  # so go by the words so far
        whose = OTHER[side] if "Taken back" in advice["choices"] else side
        true, counted = Counter(letters_of(now.words[whose])), Counter(players.shows("taken")[whose])
        moving = asked & (true - counted if whose == side else counted - true)
        if moving or whose != side or players.shows("banked") == now.number - 1:
            return Counter(letters) == moving
    tiles = _unread_as(players, advice["letters"])
    if len(tiles) < asked.total():
        return False  # it asks after a tile that is not in play
    theirs = {tile for tile in tiles if players.truth.home_of(tile) == side}
    moved = theirs - players.judge.unlifted
    return Counter(letters_of(moved)) <= Counter(letters) <= Counter(letters_of(theirs))
