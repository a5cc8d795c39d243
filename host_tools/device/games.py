"""A board's recent games and personal bests, as data, text and CSV."""

import csv
import io
import re
from collections.abc import Mapping
from typing import Any

from host_tools.device.saves import Saves, storage
from host_tools.dictionary.report import printable

_TITLES = {"up": "Scrabble Up", "points": "Scrabble Up for points", "speedy": "Speedy Scrabble"}
_MOST_PLAYERS = 6
_PLAY_COLUMNS = ("round", "player", "word", "listed", "points", "height", "called_first", "made_from")

Game = dict[str, Any]


def is_record(path: str) -> bool:
    return re.fullmatch(r"/data/(bests|record-\d+)\.sav", path) is not None


def read_games(files: Mapping[str, bytes]) -> tuple[dict[str, Any], dict[str, str]]:
    """Return {"games": oldest first, "bests": by player}, and why each unreadable file is so."""
    records, saves = storage("records"), Saves(files)
    games = [
        saves.load(f"record-{slot}", lambda state: _game(records.checked_record(state)))
        for slot in range(records.KEPT_GAMES)
    ]
    bests = {
        name: {
            title: {"value": value, "word": word or None} for title, (value, word) in sorted(titles.items())
        }
        for name, titles in records.Records(saves).bests()
    }
    return {
        "games": sorted(filter(None, games), key=lambda game: game["number"]),
        "bests": bests,
    }, saves.unreadable


def _game(record: dict[str, Any]) -> Game:
    players = record["players"]
    plays = _speedy_plays if record["game"] == "speedy" else _up_plays
    return {
        **{key: record[key] for key in ("number", "game", "players", "scores", "reason")},
        "winners": [players[winner] for winner in record["winners"]],
        "rounds": [
            {"round": int(entry[0]), "plays": plays(players, *entry[1:])} for entry in record["rounds"]
        ],
    }


def _up_plays(
    players: list[str], words: list[str], points: list[int], heights: list[int], caller: int | None
) -> list[dict[str, Any]]:
    return [
        {
            "player": players[side],
            "word": words[side].upper() or None,
            "listed": words[side].isupper(),
            "points": int(points[side]),
            "height": int(heights[side]),
            "called_first": caller == side,
        }
        for side in (0, 1)
    ]


def _speedy_plays(players: list[str], player: int, word: str, recipe: str) -> list[dict[str, Any]]:
    return [{"player": players[player], "word": word.upper(), "made_from": str(recipe) or None}]


def as_text(found: dict[str, Any], by_round: bool) -> str:
    lines = []
    for game in found["games"]:
        scores = ", ".join(
            f"{name} {score}" for name, score in zip(game["players"], game["scores"], strict=True)
        )
        winners = " and ".join(game["winners"]) or "Nobody"
        lines.append(
            f"Game {game['number']}, {_TITLES.get(game['game'], game['game'])}: {scores}. {winners} won."
        )
        for entry in game["rounds"] if by_round else []:
            lines.append(f"  {entry['round']:>3}  {';  '.join(map(_play_text, entry['plays']))}")
    lines = lines or ["No finished games yet."]
    for name, titles in found["bests"].items():
        lines += ["", f"Bests of {name}"]
        lines += [
            f"  {title}: {best['value']} {best['word'] or ''}".rstrip() for title, best in titles.items()
        ]
    return "\n".join(map(printable, lines))


def _play_text(play: dict[str, Any]) -> str:
    if not play["word"]:
        return f"{play['player']} -"
    if "made_from" in play:
        note = play["made_from"]
    else:
        note = f"{play['points']}" + ("" if play["listed"] else ", unlisted")
    return f"{play['player']} {play['word']}" + (f" ({note})" if note else "")


def as_csv(found: dict[str, Any], by_round: bool) -> str:
    """Return a row for each game or, by round, for each player's word."""
    games = found["games"]
    rows: list[list[object]]
    if by_round:
        rows = [["number", "game", *_PLAY_COLUMNS]]
        for game in games:
            plays = [play | entry for entry in game["rounds"] for play in entry["plays"]]
            rows += [[game["number"], game["game"], *map(play.get, _PLAY_COLUMNS)] for play in plays]
    else:
        seats = [f"{column}_{seat + 1}" for seat in range(_MOST_PLAYERS) for column in ("player", "score")]
        rows = [["number", "game", "winners", "reason", "rounds", *seats]]
        for game in games:
            row = [
                game["number"],
                game["game"],
                " & ".join(game["winners"]),
                game["reason"],
                len(game["rounds"]),
            ]
            cells = [cell for pair in zip(game["players"], game["scores"], strict=True) for cell in pair]
            rows.append(row + cells + [None] * (len(seats) - len(cells)))
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([rows[0], *(map(_cell, row) for row in rows[1:])])
    return text.getvalue()


def _cell(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would take for a formula, number, date or truth."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, str) or not value:
        return value
    is_plain = value[0].isalpha() and not re.search(r"[\d;=]|^(true|false)\s*$", value, re.IGNORECASE)
    return printable(value if is_plain else f"'{value}")
