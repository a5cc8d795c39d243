"""Words Speedy Scrabble's refusals and questions."""

from micropython import const

from firmware.games.question import Question
from firmware.games.speedy import claim as claims
from firmware.games.speedy.reading import ENTER_AGAIN, TOKEN, first_unread
from firmware.games.tracks import Tracks
from firmware.layout import ROWS
from firmware.ui.advice import ask, name_tiles
from firmware.ui.frame import COLUMNS, PAGES, TRACK_NAMES, Frame, square_name, wrap

_PAGE_MS = const(3000)
_CHOICES = {claims.NOT_A_WORD: ["allow it"], claims.NOT_REARRANGED: ["Take it back", "Allow it anyway"]}


def _page(lines: list[str], room: int, shown_ms: int) -> list[str]:
    """Return the lines that fit, turning pages if they need more room."""
    first = shown_ms // _PAGE_MS % max(1, (len(lines) + room - 1) // room) * room
    return lines[first : first + room]


def fill(frame: Frame, lines: list[str], shown_ms: int) -> None:
    for line in _page(lines, PAGES - 1 - len(frame.pages), shown_ms):
        frame.line(line)


def _why(claim: claims.Claim) -> str:
    if claim.reason == claims.TOO_SHORT:
        return "Needs three letters"
    if claim.reason == claims.PARTIAL_STEAL:
        return "%s needs its %s" % (claim.culprit, name_tiles(claim.missing))
    if claim.reason == claims.NOTHING_ADDED:
        return "Add to %s" % claim.culprit
    if claim.reason == claims.NOT_REARRANGED:
        return "Still contains %s" % claim.culprit
    return "A blank stays the same letter" if claim.blank_is_fixed else "Not in my list"


def lines_of(text: str) -> list[str]:
    return [text] if len(text) <= COLUMNS else wrap(text)  # wrapping takes 2 ms


def draw_trouble(frame: Frame, tracks: Tracks, names: list[str], question: Question) -> None:
    side = question.side or 0
    frame.title("END THE GAME?" if question.side is None else "%s TRACK" % TRACK_NAMES[side].upper())
    if question.kind == TOKEN:
        wish = "a new word" if question.tiles else "a vote to end"
        text = "%s, is that %s?" % (names[question.choices[0].side or 0], wish)
        ask(frame, question, text, ["Yes", "No, it slid down"])
    elif question.kind == ENTER_AGAIN:
        ask(frame, question, "I did not see that", ["end it"] * len(question.choices), "Please try again")
    else:
        text = "Cannot read " + square_name(side * ROWS + min(first_unread(tracks, side), ROWS - 1))
        hint = "Is that square empty?" if question.choices else "Restack it, or use\nthe other track"
        ask(frame, question, text, ["yes"] * len(question.choices), hint)


def draw_refusal(
    frame: Frame, claim: claims.Claim, names: list[str] | None, question: Question | None, shown_ms: int
) -> None:
    lines = lines_of(_why(claim))
    if len(claim.tiles) == ROWS:
        lines.append("19 letters at most")
    if names and claim.sources:
        for index, old in enumerate(claim.olds):
            lines += lines_of("%s back to %s" % (old, names[claim.owners[index]]))
        if claim.added:
            lines += lines_of("%s to the centre" % name_tiles(claim.added))
    elif names:
        lines.append("Back to the centre")
    frame.title("NOT ALLOWED")
    if question and question.kind in _CHOICES:
        choices = _CHOICES[question.kind]
        (frame.line if len(choices) > 1 else frame.headline)(claim.pattern)
        ask(frame, question, "\n".join(_page(lines, 3, shown_ms)), choices)
    else:
        frame.headline(claim.pattern)
        fill(frame, lines, shown_ms)
        frame.foot = "OK: end the game" if question else ""
