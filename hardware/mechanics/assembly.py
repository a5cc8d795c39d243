"""The whole board, in the panel frame."""

from collections import Counter
from functools import cache

from hardware import dimensions as d
from hardware.mechanics import controls, groove, stand, tiles, track
from hardware.mechanics.model import Assembly, Part, shift


@cache
def _fixed_parts() -> Assembly:
    on_table = stand.base() + stand.main_board_mount()
    for side, sign in enumerate((-1, 1)):
        on_table += controls.call_button(side).moved(
            shift(sign * (d.PANEL_HALF_MM + 70), -90, stand.TABLE_Z_MM)
        )
    upright = stand.panel() + track.track(0) + track.track(1) + groove.groove() + controls.console()
    return upright + on_table.moved(stand.from_table)


def board(stacks: tuple[str, str] = ("", ""), ledges: tuple[str, str] = ("", "")) -> Assembly:
    whole = _fixed_parts()
    for side in range(2):
        whole += track.stack(side, stacks[side]) + stand.ledge(side, ledges[side])
    return whole


def full_board() -> Assembly:
    """Return the board with a tile in every place that can hold one."""
    return board(("ABCDEFGHIJKLMNOPQRS", "TUVWXYZ?123456AEIOU"), ("WORDS", "CLIMB"))


def parts_to_make(whole: Assembly) -> list[tuple[Part, int]]:
    """Return each printed or cut part, and how many a builder needs, with a whole set of tiles."""
    made = [body.part for body in whole.bodies if body.part and not body.name.startswith("tile")]
    made += map(tiles.tile, tiles.ALL_SYMBOLS)
    counts = Counter(part.name for part in made)
    return [(part, counts[name]) for name, part in sorted({part.name: part for part in made}.items())]
