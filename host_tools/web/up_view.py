"""What the page shows beside the board in Scrabble Up. Every verdict in it is the firmware's."""

import re

from host_tools.web.hands import other
from host_tools.web.messages import View, action, prompt
from host_tools.web.up_table import UpTable

_DRAW = action("Draw", "draw")
_NEXT = action("Next round", "draw")
_UNDO = action("Undo round", "undo")
_HURRY = action("Skip the wait", "hurry")
_COUNTDOWN = re.compile(r".* (wins|ends it) in \d")


def up_view(table: UpTable) -> View:
    return {
        "kind": table.KIND,
        "pile": len(table.pile),
        "sides": {side: _side(table, side) for side in table.tracks},
    }


def _side(table: UpTable, side: str) -> View:
    report = table.board.report
    is_board = table.is_solo and side == "B"
    made = report["words"][side] if table.phase and not table.board.settings["bluff"] else []
    word = (report.get("board_word") if is_board else None) or table.words.get(side, "")
    for_points = report.get("game", table.board.settings["game"]) == "points"
    return {
        "name": table.name(side),
        "is_board": is_board,
        "score": report["points" if for_points else "heights"][side] if table.phase else None,
        "unit": "points" if for_points else f"of {table.board.settings['finish'][side == 'B']}",
        "rack": table.rack(side) if table.phase not in ("", "deal", "draw") else [],
        "word": word or (made[0] if made and table.phase != "move" else ""),
        "may_type": table.may_type(side),
        "has_called": side in table.called and table.phase != "over",
        "is_taken_back": bool(word) and table.phase in ("review", "over") and table.is_taken_back(side),
        "has_won": side in report.get("winners", []),
    }


def up_prompt(table: UpTable) -> View:
    if table.phase == "deal":
        return _deal(table)
    return _advice(table) or _BY_PHASE[table.phase](table)


def _ok(label: str) -> View:
    return action(label, "press", button="ok")


def _advice(table: UpTable) -> View | None:
    report, kind, text = table.board.report, table.advice["kind"], table.advice["text"]
    if kind == "board-word":
        title = f"{table.name('B')} plays {report['board_word']}"
        return prompt(title, "The board has no hands, so lend it yours.", action("Move its tiles", "follow"))
    if kind == "swap-tile":
        return prompt(text, "A full track wins only with a word.", _NEXT)
    if table.request():
        return prompt(text, "The board lights what it wants moved.", action("Move the tiles", "follow"))
    if kind == "challenge":
        backs = [_take_back(table, side) for side in table.tracks if table.taken(side)]
        return prompt(
            "Is it there?", f"Those tiles spell: {' '.join(text.split())}", _ok("It stands"), *backs
        )
    if report["flagged"]:
        side = report["flagged"][0]
        title = f"{table.words.get(side) or table.name(side)}: {text.partition(':')[0].lower()}"
        return prompt(title, "The table has the last word.", _take_back(table, side), _ok("Allow it"))
    if kind == "who-was-first":
        return prompt(
            text, "", None, *(action(table.name(side), "press", button=side) for side in table.tracks)
        )
    if kind == "waiting-for-tiles":
        return prompt(text, "Type the word, or drag its tiles across.", None, _ok("There are none"))
    if kind in ("new-game", "over-the-top", "empty-pile"):
        return prompt(text, "", _ok("OK"))
    if kind == "no-words":
        return prompt(text, "Each side gets another starting tile.", _DRAW)
    return None


def _take_back(table: UpTable, side: str) -> View:
    return action(f"Take back {table.name(side)}'s tiles", "take_back", side=side)


def _deal(table: UpTable) -> View:
    goal = "Spell words from the other track, and stack them on your own. "
    goal += "Words score their tiles." if table.board.report["game"] == "points" else "First to the top wins."
    title = f"You are {table.name('A')}, against the board" if table.is_solo else "Two sides, one keyboard"
    other_game = action("Two players, or another game" if table.is_solo else "Another game", "choose_game")
    return prompt(title, goal, action("Deal", "deal"), other_game)


def _draw(_table: UpTable) -> View:
    return prompt(
        "Draw the starting tiles", "Each word must begin with the new tile on the other track.", _DRAW
    )


def _start_with(table: UpTable, side: str) -> str:
    letter = table.starters.get(other(side), "?")[0]
    return "any letter" if letter == "?" else letter


def _think(table: UpTable) -> View:
    if table.is_solo:
        title = f"Find a word that starts with {_start_with(table, 'A')}"
        text = "Type or tap its letters. Longer words climb faster."
        return prompt(title, text, None, action("I have no word", "hurry"))
    starts = ", ".join(f"{table.name(side)} with {_start_with(table, side)}" for side in table.tracks)
    text = f"Start: {starts}. Say your word and hit your key, then type it."
    return prompt("Race for a word!", text, None, action("Nobody has a word", "draw"))


def _roll(table: UpTable) -> View:
    silent = [side for side in table.tracks if side not in table.called]
    if not table.is_solo and silent:
        title = f"{' and '.join(map(table.name, silent))}: call before the marble stops"
        return prompt(title, "Hit your key, or type a word.", None, _HURRY)
    if table.is_solo and "A" in silent:
        caller = f"{table.name('B')} has called. " * bool(table.board.report["board_word"])
        text = f"{caller}Find a word that starts with {_start_with(table, 'A')} before the time runs out."
        return prompt("Quick!", text, None, action("I have no word", "hurry"))
    return _untyped(table, _HURRY) or prompt("The clock is running", "The tiles move when it stops.", _HURRY)


def _untyped(table: UpTable, otherwise: View = _NEXT) -> View | None:
    owing = [
        table.name(side) for side in sorted(table.called) if table.may_type(side) and side not in table.words
    ]
    if not owing:
        return None
    return prompt(
        f"{' and '.join(owing)}: type your word", "Or drag its tiles when the marble stops.", None, otherwise
    )


def _move(table: UpTable) -> View:
    return _untyped(table) or prompt("Stacking…", "The board is reading the tiles.")


def _review(table: UpTable) -> View:
    report = table.board.report
    sides = {side: _side(table, side) for side in table.tracks}
    made = [
        f"{side['name']} made {side['word']}"
        for name, side in sides.items()
        if table.taken(name) and side["word"]
    ]
    challenges = [
        action(f"Challenge {table.name(side)}", "hold", button=other(side))
        for side in table.tracks
        if table.taken(side) and not table.is_solo
    ]
    if countdown := next(filter(_COUNTDOWN.fullmatch, report["screen"]), None):
        return prompt(f"{countdown}…", "; ".join(made) + ".", None, *challenges)
    better = [f"{table.name(side)} could have made {word}." for side, word in report["best"].items() if word]
    title = " · ".join(made) or ("Words are in" if challenges else "No words this round")
    return _untyped(table) or prompt(title, " ".join(better), _NEXT, *challenges, _UNDO)


def _over(table: UpTable) -> View:
    report = table.board.report
    winner = report["winners"][0]
    title = "You win!" if table.is_solo and winner == "A" else f"{table.name(winner)} wins!"
    scores = report["points" if report["game"] == "points" else "heights"]
    text = f"{scores[winner]} to {scores[other(winner)]}, in round {report['round']}."
    return prompt(title, text, action("Play again", "again"), action("Another game", "choose_game"))


_BY_PHASE = {"draw": _draw, "think": _think, "roll": _roll, "move": _move, "review": _review, "over": _over}
