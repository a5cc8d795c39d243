"""Shaded line drawings, by casting one ray a pixel: no display or graphics driver is needed."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, radians, sin

import numpy as np
from embreex import mesh_construction, rtcore_scene
from PIL import Image, ImageDraw, ImageFont

from hardware.mechanics.lettering import font_path
from hardware.mechanics.model import Body, Colour, Material
from hardware.mechanics.solids import Vector, as_mesh

_OVERSAMPLE = 2
_INK = (30, 30, 36)
_LABEL_ROOM = 215


@dataclass(frozen=True)
class Label:
    text: str
    at: Vector


def _triangles(bodies: Sequence[Body]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the corners, colour and body number of every triangle. Clear sheet is left out."""
    meshes: list[tuple[np.ndarray, Colour]] = []
    for body in bodies:
        if body.part is None or body.part.material is not Material.ACRYLIC:
            meshes.append((as_mesh(body.solid).triangles, body.colour))
        if body.paint is not None:
            meshes.append((as_mesh(body.paint).triangles, _INK))
    owners = np.repeat(np.arange(len(meshes)), [len(corners) for corners, _ in meshes])
    return (
        np.concatenate([corners for corners, _ in meshes]),
        np.array([c for _, c in meshes])[owners],
        owners,
    )


def _shade(bodies: Sequence[Body], axes: np.ndarray, size: int) -> tuple[Image.Image, np.ndarray, float]:
    """Return the picture, the view coordinates of its top left corner, and its pixels per millimetre."""
    corners, colours, owners = _triangles(bodies)
    corners = corners @ axes.T
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    scale = size * _OVERSAMPLE / max(high[:2] - low[:2])
    margin = 12 * _OVERSAMPLE / scale
    origin = np.array([low[0] - margin, high[1] + margin, high[2] + 1])
    width, height = (((high - low)[:2] + 2 * margin) * scale).astype(int)
    columns, rows = np.meshgrid(np.arange(width), np.arange(height))
    starts = (origin + np.stack([columns, -rows, 0 * rows], axis=-1).reshape(-1, 3) / scale).astype(
        np.float32
    )
    scene = rtcore_scene.EmbreeScene()
    mesh_construction.TriangleMesh(scene, corners.astype(np.float32))
    hits = scene.run(starts, np.tile(np.array([0, 0, -1], np.float32), (len(starts), 1))).reshape(
        height, width
    )

    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-12)
    light = 0.58 + 0.46 * np.clip(normals @ np.array([-0.35, 0.5, 0.79]), 0, 1)
    # A miss is -1, so the last row of each table is the background.
    pixels = np.vstack([np.clip(colours * light[:, None], 0, 255), [255, 255, 255]]).astype(np.uint8)[hits]
    planes = np.column_stack([normals, (normals * corners[:, 0]).sum(axis=1), owners])
    planes = np.vstack([planes, [0, 0, 0, 0, -1]])
    for axis in (0, 1):
        neighbours = np.roll(hits, 1, axis)
        changed = np.nonzero(hits != neighbours)
        here, there = planes[hits[changed]], planes[neighbours[changed]]
        alike = (here[:, :3] * there[:, :3]).sum(axis=1)
        step = (alike > 0.99999) & (abs(here[:, 3] - there[:, 3]) > 0.25)
        edge = (alike < 0.85) | step | (here[:, 4] != there[:, 4])
        pixels[changed[0][edge], changed[1][edge]] //= 3
    return Image.fromarray(pixels).reduce(_OVERSAMPLE), origin, scale / _OVERSAMPLE


def render(
    bodies: Sequence[Body], turn_deg: float, rise_deg: float, size: int, labels: Sequence[Label] = ()
) -> Image.Image:
    """Draw with z up. The viewer starts at -y, walks `turn_deg` to the right and climbs `rise_deg`."""
    turn, rise = radians(turn_deg), radians(rise_deg)
    right = np.array([cos(turn), sin(turn), 0])
    towards = np.array([sin(turn) * cos(rise), -cos(turn) * cos(rise), sin(rise)])
    axes = np.array([right, np.cross(towards, right), towards])
    drawing, origin, scale = _shade(bodies, axes, size)
    if not labels:
        return drawing

    picture = Image.new("RGB", (drawing.width + 2 * _LABEL_ROOM, drawing.height), "white")
    picture.paste(drawing, (_LABEL_ROOM, 0))
    pen, font = ImageDraw.Draw(picture), ImageFont.truetype(font_path(), 16)
    spots = [((axes @ label.at - origin)[:2] * (scale, -scale) + (_LABEL_ROOM, 0), label) for label in labels]
    next_free = {True: 12.0, False: 12.0}
    for (x, y), label in sorted(spots, key=lambda spot: spot[0][1]):
        on_left = bool(x < picture.width / 2)
        row = max(y, next_free[on_left])
        next_free[on_left] = row + 26
        edge, outwards = (_LABEL_ROOM, -6) if on_left else (picture.width - _LABEL_ROOM, 6)
        pen.line([(x, y), (edge, row)], (200, 30, 60), 1)
        pen.circle((x, y), 3, (200, 30, 60))
        pen.text((edge + outwards, row), label.text, _INK, font, "rm" if on_left else "lm")
    return picture
