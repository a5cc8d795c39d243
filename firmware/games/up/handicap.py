"""A lower finish line for the side that lost heavily."""

from firmware.layout import ROWS

_LOPSIDED_ROWS = 10


def suggest(finish: list[int], heights: list[int], loser: int, lowest: int) -> list[int] | None:
    """Return finish lines that halve the gap, or None if the game was close or no line can move."""
    gap = finish[loser] - heights[loser]
    if gap < _LOPSIDED_ROWS:
        return None
    lines = list(finish)
    # A winner who had a handicap gives that back first.
    given_back = min(gap // 2, ROWS - finish[1 - loser])
    lines[1 - loser] += given_back
    lines[loser] = max(lowest, finish[loser] - gap // 2 + given_back)
    return None if lines == finish else lines
