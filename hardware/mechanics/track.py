"""A track: four segments, each with a cradle and a carrier behind it and a light bar on its front.

Pulling a tile out of a stack drags its neighbours forward, and leaning the board is not enough to hold them.
So each square has two lips on spring leaves. They clear a sliding tile, hold against that drag, and give way
to a deliberate pull or push. A segment's y starts at the foot of its first square.
"""

from functools import cache

from manifold3d import Manifold

from firmware.layout import CARRIERS_PER_TRACK, PITCH_MM, READER_OF_SQUARE, ROWS, SLOTS_PER_CARRIER
from hardware import dimensions as d
from hardware.electronics import outlines
from hardware.mechanics import electronics, tiles
from hardware.mechanics.lettering import text
from hardware.mechanics.model import (
    CHARCOAL,
    GREY,
    SIDE_COLOURS,
    WHITE,
    Assembly,
    Body,
    Material,
    Part,
    screws,
    shift,
)
from hardware.mechanics.solids import Range, around, box, disc, hull, merged, prism, rods, union

_LIP_REACH_MM = d.TILE_SIDE_PLAY_MM + d.LIP_OVERLAP_MM
_LIP_Z_MM = d.TRACK_FLOOR_MM + tiles.SHOULDER_Z_MM + 0.1
WALL_TOP_MM = _LIP_Z_MM + 2 * _LIP_REACH_MM + 0.6
_LIP_Y_MM = (-7.5, -0.5)  # from the middle of the square
_LEAF_SLOT_MM = 0.7  # wide enough that the first layer does not weld a leaf to the floor
_WALL_OUTSIDE_MM = d.CHANNEL_HALF_MM + d.LEAF_THICKNESS_MM + d.LEAF_TRAVEL_MM + 2
_BOSS_MM = outlines.HOLE_CLEAR_DIAMETER_MM
_BOSS_TOP_MM = 6.0
_BAR_TOP_MM = d.TRACK_FLANGE_MM + 7.4

_CARRIER_Y_MM = outlines.CARRIER_END_GAP_MM / 2
_CARRIER_HOLES = [(d.CARRIER_LEFT_MM + x, _CARRIER_Y_MM + y) for x, y in outlines.CARRIER_HOLES_MM]
_STRIP_X_MM = sum(x for x, _ in _CARRIER_HOLES) / len(_CARRIER_HOLES)
# Between squares, which is as far from the coils as they can be.
_LEFT_HOLES = [(d.TRACK_LEFT_MM + 5, squares * PITCH_MM) for squares in (1, SLOTS_PER_CARRIER - 1)]
_RIGHT_HOLES = [(d.TRACK_RIGHT_MM - 5, y) for _, y in _LEFT_HOLES]
PANEL_HOLES = [
    (x, y + index * d.SEGMENT_LENGTH_MM)
    for index in range(CARRIERS_PER_TRACK)
    for x, y in _LEFT_HOLES + _RIGHT_HOLES
]


def _square_centres(index: int) -> list[float]:
    squares = min(SLOTS_PER_CARRIER, ROWS - index * SLOTS_PER_CARRIER)
    return [(slot + 0.5) * PITCH_MM for slot in range(squares)]


def _extent(index: int) -> Range:
    # The gap takes up a printer's error, so that the panel's holes alone set the pitch.
    return -d.TRACK_FOOT_MM if index == 0 else 0.15, d.SEGMENT_LENGTH_MM - 0.15


def _both_sides(right: Manifold) -> Manifold:
    return right + right.mirror((1, 0, 0))


def _lip() -> Manifold:
    """Slope every face: the underside prints unsupported, and a falling tile finds no edge."""
    wall, tip = d.CHANNEL_HALF_MM, d.CHANNEL_HALF_MM - _LIP_REACH_MM
    low, high = _LIP_Y_MM
    return hull(
        [(x, y, z) for x in (wall, wall + 0.4) for y in (low, high) for z in (_LIP_Z_MM, WALL_TOP_MM)]
        + [(tip, y, _LIP_Z_MM + _LIP_REACH_MM + rise) for y in (low + 1.5, high - 1.5) for rise in (0, 0.3)]
    )


def _leaf_slot() -> Manifold:
    """The free end points down the track, so that a falling tile cannot hit it."""
    inside, outside = d.CHANNEL_HALF_MM, d.CHANNEL_HALF_MM + d.LEAF_THICKNESS_MM
    end, root = _LIP_Y_MM[0] - 0.2, _LIP_Y_MM[1] - 1.5 + d.LEAF_LENGTH_MM
    z = (-1, WALL_TOP_MM + 1)
    slot = box((inside - _LEAF_SLOT_MM, outside + d.LEAF_TRAVEL_MM), (end - 0.8, root), z)
    return slot - box((inside, outside), (end, root + 1), z)


@cache
def segment(index: int) -> Part:
    y, centres = _extent(index), _square_centres(index)
    walls_end = min(y[1], len(centres) * PITCH_MM)
    solid = box((d.TRACK_LEFT_MM, d.TRACK_RIGHT_MM), y, (0, d.TRACK_FLANGE_MM))
    solid += box(around(0, 2 * _WALL_OUTSIDE_MM), (y[0], walls_end), (0, WALL_TOP_MM))
    solid += rods(_CARRIER_HOLES, _BOSS_MM, (0, _BOSS_TOP_MM))
    channel = around(0, 2 * d.CHANNEL_HALF_MM)
    solid -= box(channel, (0, y[1] + 1), (d.TRACK_FLOOR_MM, WALL_TOP_MM + 1))
    # A flared mouth, so that a small step between segments does not stop a tile.
    solid -= hull(
        (side * (d.CHANNEL_HALF_MM + flare), y[1] - 2 + 4 * flare, z)
        for flare in (0, 0.6)
        for side in (-1, 1)
        for z in (d.TRACK_FLOOR_MM - flare, WALL_TOP_MM + 1)
    )
    tails = box(around(d.SOCKET_X_MM, 3.6), around(0, 23), (-1, outlines.MODULE_PIN_TAIL_MM - 0.1))
    solid -= union((_both_sides(_leaf_slot()) + tails).translate((0, centre, 0)) for centre in centres)
    solid += union(_both_sides(_lip()).translate((0, centre, 0)) for centre in centres)
    solid -= rods(_CARRIER_HOLES, d.PILOT_HOLE_MM, (-1, _BOSS_TOP_MM + 1))
    solid -= rods(_LEFT_HOLES + _RIGHT_HOLES, d.SCREW_HOLE_MM, (-1, _BOSS_TOP_MM))
    name = {0: "bottom", CARRIERS_PER_TRACK - 1: "top"}.get(index, "middle")
    if name != "middle":
        wires_y = -4 if index == 0 else walls_end + 8
        solid -= box(around(_STRIP_X_MM, 9), around(wires_y, 4), (-1, _BOSS_TOP_MM))
    return Part(f"track-{name}", solid, Material.PETG, GREY)


@cache
def cradle() -> Part:
    """Space the carrier from the track, and carry a rail behind the readers' free ends."""
    back = d.CARRIER_FACE_Z_MM
    module_back = -d.MODULE_GAP_MM - outlines.MODULE_THICKNESS_MM
    rail_right = d.MODULE_LEFT_MM + outlines.MODULE_LENGTH_MM - 1.5
    ends = (_CARRIER_Y_MM, _CARRIER_Y_MM + outlines.CARRIER_LENGTH_MM)
    bar_z = (back, module_back - outlines.MODULE_PARTS_HEIGHT_MM - 0.3)
    solid = box((rail_right - 3, rail_right), ends, (back, module_back - 0.2))
    for end, inwards in zip(ends, (1, -1), strict=True):
        bar_y = (end, end + inwards * electronics.CARRIER_BARE_END_MM)
        solid += box((d.CARRIER_LEFT_MM + 2, rail_right), bar_y, bar_z)
    solid += rods(_CARRIER_HOLES, _BOSS_MM, (back, 0))
    solid -= rods(_CARRIER_HOLES, d.SCREW_HOLE_MM, (back - 1, 1))
    return Part("reader-cradle", solid, Material.PLA, GREY)


@cache
def light_bar(index: int) -> Part:
    """Cover the strip, with one cell for each pixel and the square's number beside it."""
    y, centres = _extent(index), _square_centres(index)
    flange, top = d.TRACK_FLANGE_MM, _BAR_TOP_MM
    cell_x = around(_STRIP_X_MM, d.STRIP_WIDTH_MM + 3.4)
    left, right = d.TRACK_LEFT_MM, cell_x[1] + 1.2
    solid = box((left, right), y, (flange, top))
    hollow = box((left + 1.2, cell_x[0] - 1.2), (y[0] + 1.2, y[1] - 1.2), (0, top - 1.6))
    solid -= hollow - rods(_LEFT_HOLES, 9, (0, top))
    solid -= union(box(cell_x, around(centre, PITCH_MM - 2.7), (0, top - 1.6)) for centre in centres)
    solid -= rods([(_STRIP_X_MM, centre) for centre in centres], 12, (0, top - 0.8))
    is_top = index == CARRIERS_PER_TRACK - 1
    strip_y = (y[0] + 1.2 if index == 0 else y[0] - 1, y[1] - 1.2 if is_top else y[1] + 1)
    solid -= box(cell_x, strip_y, (0, flange + d.STRIP_HEIGHT_MM + 1.3))
    solid -= rods(_CARRIER_HOLES, _BOSS_MM + 0.6, (0, _BOSS_TOP_MM + 0.4))
    solid -= rods(_LEFT_HOLES, d.SCREW_HOLE_MM, (0, top + 1))
    first = index * SLOTS_PER_CARRIER + 1
    marks = merged(
        text(str(first + slot), 8.5, ((left + cell_x[0]) / 2, centre))
        + (disc((_STRIP_X_MM, centre), 14.2) - disc((_STRIP_X_MM, centre), 12.6))
        for slot, centre in enumerate(centres)
    )
    solid -= prism(marks, (top - 0.4, top + 1))
    name = f"light-bar-{first:02}-{first + len(centres) - 1:02}"
    return Part(name, solid, Material.PLA, WHITE, (0, 180, 0), prism(marks, (top - 0.4, top - 0.05)))


def reader_unit(side: int, index: int) -> Assembly:
    """Return a segment with its readers, cradle and carrier, as it is put together on the bench."""
    carrier = electronics.carrier().moved(shift(d.CARRIER_LEFT_MM, _CARRIER_Y_MM, d.CARRIER_FACE_Z_MM))
    for number, slot in READER_OF_SQUARE:
        if number == side * CARRIERS_PER_TRACK + index:
            socket_y = _CARRIER_Y_MM + outlines.SOCKET_CENTRES_Y_MM[slot]
            carrier += electronics.reader().moved(shift(d.SOCKET_X_MM, socket_y, d.CARRIER_FACE_Z_MM))
    part = segment(index)
    channel = Body(part.name, part.solid, SIDE_COLOURS[side], part.grams(), part)
    head_z = d.CARRIER_FACE_Z_MM - outlines.BOARD_THICKNESS_MM
    return carrier + Assembly([channel, cradle().body()], screws(_CARRIER_HOLES, head_z, 0, nut=False))


def track(side: int) -> Assembly:
    strip_z = (d.TRACK_FLANGE_MM, d.TRACK_FLANGE_MM + d.STRIP_HEIGHT_MM)
    strip = box(around(_STRIP_X_MM, d.STRIP_WIDTH_MM), (0, ROWS * PITCH_MM), strip_z)
    whole = Assembly([Body("LED strip", strip, CHARCOAL, grams=12)])
    for index in range(CARRIERS_PER_TRACK):
        fixings = screws(_LEFT_HOLES, _BAR_TOP_MM, -d.PLYWOOD_MM)
        fixings += screws(_RIGHT_HOLES, d.TRACK_FLANGE_MM, -d.PLYWOOD_MM)
        unit = reader_unit(side, index) + Assembly([light_bar(index).body()], fixings)
        whole += unit.moved(shift(y=index * d.SEGMENT_LENGTH_MM))
    return whole.moved(shift(d.TRACK_X_MM[side]))


def stack(side: int, symbols: str) -> Assembly:
    """Return tiles resting on the stop and on each other, the first at the bottom."""
    whole, top = Assembly(), 0.0
    for symbol in symbols:
        _, low, _, _, high, _ = tiles.tile(symbol).solid.bounding_box()
        whole += tiles.tagged_tile(symbol).moved(shift(d.TRACK_X_MM[side], top - low, d.TRACK_FLOOR_MM))
        top += high - low
    return whole
