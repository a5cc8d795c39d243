"""Where the marble goes and how long it takes, worked out from the groove's solids."""

from dataclasses import dataclass
from itertools import pairwise
from math import cos, hypot, radians, sin, sqrt

import numpy as np
from manifold3d import CircularQuality

from hardware import dimensions as d
from hardware.mechanics import groove
from hardware.mechanics.model import Assembly
from hardware.mechanics.solids import Point, merged

GRAVITY_MM_S2 = 9810.0
_STEP_MM = 0.5
_STEEPEST_ROLL = 0.6  # as a gradient; beyond it the marble has left the ramp


@dataclass(frozen=True)
class Rolling:
    """Assumptions that only a real groove can settle."""

    inertia: float  # 1.4 for a ball on the ramp alone; 1.8 if it also rolls on the back wall
    resistance: float  # as a share of the load on each surface
    speed_kept: float  # from one ramp to the next


EXPECTED = Rolling(inertia=1.8, resistance=0.01, speed_kept=0.05)
FASTEST = Rolling(inertia=1.4, resistance=0.003, speed_kept=0.25)
SLOWEST = Rolling(inertia=1.8, resistance=0.03, speed_kept=0)


def downhill_path(board: Assembly, start_x: float, table_tilt_deg: float = 0) -> list[Point]:
    """Follow the centre of a marble, let go at the start pocket, until nothing beside it is lower.

    It gets no help from its speed. The path's y is true height within the panel, so it includes the tilt.
    """
    walls = merged(body.solid.slice(groove.MARBLE_Z_MM) for body in board.named("groove"))
    blocked = walls.offset(d.MARBLE_DIAMETER_MM / 2, quality=CircularQuality(96)).rotate(table_tilt_deg)
    contours = blocked.to_polygons()
    x0, y0 = np.concatenate(contours).T
    x1, y1 = np.concatenate([np.roll(contour, -1, axis=0) for contour in contours]).T

    def landing(x: float, y: float) -> float | None:
        spans = (x0 <= x) != (x1 <= x)
        heights = y0[spans] + (x - x0[spans]) / (x1 - x0)[spans] * (y1 - y0)[spans]
        below = heights[heights <= y]
        return float(below.max()) if len(below) and len(below) % 2 == 0 else None

    x, y = tilted((start_x, groove.START.beam_y + 3), table_tilt_deg)
    path: list[Point] = []
    choices = [(landing(x, y), x)]
    while lower := [(height, x) for height, x in choices if height is not None]:
        y, x = min(lower)
        path.append((x, y))
        choices = [(landing(x + step, y - 1e-6), x + step) for step in (-_STEP_MM, _STEP_MM)]
    return path


def tilted(point: Point, degrees: float) -> Point:
    angle = radians(degrees)
    return point[0] * cos(angle) - point[1] * sin(angle), point[0] * sin(angle) + point[1] * cos(angle)


def roll_time_s(path: list[Point], rolling: Rolling) -> float:
    """Add up rolls, by conservation of energy, and free falls. A marble that stalls takes for ever."""
    lean = radians(d.LEAN_DEG)
    gravity = GRAVITY_MM_S2 * cos(lean)
    drag = rolling.resistance * GRAVITY_MM_S2 * (cos(lean) + sin(lean))
    seconds = speed = fall = 0.0
    for (x0, y0), (x1, y1) in pairwise(path):
        drop = y0 - y1
        if drop > _STEEPEST_ROLL * _STEP_MM:
            fall += drop
            continue
        if fall:
            seconds += sqrt(2 * fall / gravity)
            speed, fall = speed * rolling.speed_kept, 0
        if y1 < groove.FINISH.beam_y + d.MARBLE_DIAMETER_MM / 2:
            break
        length = hypot(x1 - x0, drop)
        # The player's push carries the marble over the crest.
        pushed = y1 > groove.START.beam_y
        squared = speed**2 + 2 * (gravity * drop - (0 if pushed else drag * length)) / rolling.inertia
        if squared <= 0:
            return float("inf")
        if not pushed:
            seconds += 2 * length / (speed + sqrt(squared))
        speed = sqrt(squared)
    return seconds + sqrt(2 * fall / gravity)
