"""The page that lists what to print and cut, with the figures computed from the design."""

from collections import Counter

from firmware.layout import PITCH_MM, ROWS
from hardware import dimensions as d
from hardware.mechanics import assembly, checks, forces, groove, marble_run, tiles
from hardware.mechanics.model import Assembly, Part
from hardware.mechanics.solids import bounds, union

_NOTES = {
    "groove": "keep the seam off the tops of the ramps",
    "light-bar": "white: the light shines through it",
    "track": "no brim, which would weld the spring leaves",
}


def _size(part: Part) -> str:
    return " x ".join(f"{edge:.0f}" for edge in bounds(part.on_bed())[1])


def _part_rows(board: Assembly, tile_plates: int) -> tuple[list[str], list[str]]:
    printed, cut = [], []
    for part, count in assembly.parts_to_make(board):
        name, start = part.name, f"{count} | {part.material.value} | {_size(part)}"
        note = next((note for prefix, note in _NOTES.items() if name.startswith(prefix)), "")
        if part.outline is not None:
            cut.append(f"| {name}: [DXF](../laser/{name}.dxf), [SVG](../laser/{name}.svg) | {start} |")
        elif not name.startswith("tile"):
            printed.append(f"| [{name}]({name}.3mf) | {start} | {count * part.grams():.0f} | {note} |")
    plates = ", ".join(f"[{number}](tiles-{number}.3mf)" for number in range(1, tile_plates + 1))
    grams, tile = sum(tiles.tile(symbol).grams() for symbol in tiles.ALL_SYMBOLS), tiles.tile("E")
    printed += [
        f"| tile plates {plates} | 1 each | PLA | {_size(tile)} | {grams:.0f} | 100 tiles, 6 tokens |",
        f"| [test-tile](test-tile.3mf) | 3 | PLA | {_size(tile)} | {3 * tile.grams():.0f} | an E |",
    ]
    return printed, cut


def _figure_rows(board: Assembly) -> list[str]:
    path = marble_run.downhill_path(board, -groove.NUDGE_MM)
    fastest, expected, slowest = (
        marble_run.roll_time_s(path, rolling)
        for rolling in (marble_run.FASTEST, marble_run.EXPECTED, marble_run.SLOWEST)
    )
    gaps = list(checks.tag_gaps(board))
    low, high = bounds(
        union(body.solid for body in forces.on_the_stand(board) if body.part or "foot" in body.name)
    )
    balance = forces.balance(assembly.board())
    screws = Counter(screw.length_mm for screw in board.screws)
    rows = (
        ("Size", "{:.0f} wide, {:.0f} deep, {:.0f} mm high".format(*high - low), "without the call buttons"),
        ("Mass without tiles", f"{balance.kilograms:.1f} kg", "poplar plywood; 0.9 mm shells and 15% infill"),
        (
            "Pitch",
            f"{PITCH_MM} mm; {ROWS} tiles stand {ROWS * PITCH_MM:.1f} mm",
            f"the tracks are {d.TRACK_X_MM[1] - d.TRACK_X_MM[0]:.0f} mm apart",
        ),
        (
            "Tag to coil",
            f"{min(gap[2] for gap in gaps):.1f} to {max(gap[3] for gap in gaps):.1f} mm",
            "to the near and far face of the reader's board, on every square",
        ),
        (
            "Force to pull a tile out",
            f"{forces.pull_n():.1f} N",
            f"two PETG cantilevers and 45 degree lips, friction {forces.FRICTION}",
        ),
        ("Drag on its neighbour's lips", f"{forces.drag_n():.1f} N", "the lowest tile of a full stack"),
        (
            "Force at square 19 that tips the board",
            f"{balance.forward_n:.0f} N forward, {balance.backward_n:.0f} back, "
            f"{balance.sideways_n:.0f} sideways",
            f"moments about the feet, without tiles; a slope of {balance.slope_deg:.0f} degrees also does",
        ),
        (
            "Marble's roll",
            f"{expected:.1f} s; {fastest:.1f} to {slowest:.1f} s at the extremes",
            "energy along the path through the solids, with a near stop at each turn and a rolling "
            f"resistance of {marble_run.EXPECTED.resistance} "
            f"({marble_run.FASTEST.resistance} to {marble_run.SLOWEST.resistance})",
        ),
        (
            "M3 screws",
            ", ".join(f"{count} of {length} mm" for length, count in sorted(screws.items())),
            f"with {sum(screw.has_nut for screw in board.screws)} nuts",
        ),
    )
    return ["| " + " | ".join(row) + " |" for row in rows]


def page(board: Assembly, tile_plates: int) -> str:
    printed, cut = _part_rows(board, tile_plates)
    lines = [
        "# Parts to print and cut",
        "",
        "Written by `python -m hardware.mechanics`. No part has been made: every figure here is computed.",
        "The [build guide](../../README.md) gives the settings and the order.",
        "",
        "## Print",
        "",
        "| File | Copies | Material | Size, mm | Grams in all | Notes |",
        "|---|---|---|---|---|---|",
        *printed,
        "",
        "## Laser-cut",
        "",
        "| File | Copies | Material | Size, mm |",
        "|---|---|---|---|",
        *cut,
        "",
        "## Computed figures",
        "",
        "| What | Figure | Method |",
        "|---|---|---|",
        *_figure_rows(board),
    ]
    return "\n".join(lines) + "\n"
