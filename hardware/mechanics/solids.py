"""Shorthand for the shapes that the parts are made of. Ranges are (from, to) in either order."""

from collections.abc import Iterable, Sequence

import numpy as np
import trimesh
from manifold3d import CircularQuality, CrossSection, Manifold, OpType

Range = tuple[float, float]
Point = tuple[float, float]
Vector = tuple[float, float, float]


def around(centre: float, size: float) -> Range:
    return centre - size / 2, centre + size / 2


def rectangle(x: Range, y: Range, corner_radius: float = 0) -> CrossSection:
    if corner_radius:
        xs = (min(x) + corner_radius, max(x) - corner_radius)
        ys = (min(y) + corner_radius, max(y) - corner_radius)
        return CrossSection.batch_hull([disc((cx, cy), 2 * corner_radius) for cx in xs for cy in ys])
    return CrossSection.square((abs(x[1] - x[0]), abs(y[1] - y[0]))).translate((min(x), min(y)))


def disc(centre: Point, diameter: float) -> CrossSection:
    return CrossSection.circle(diameter / 2, CircularQuality(20 if diameter < 10 else 48)).translate(centre)


def polygon(points: Sequence[Point]) -> CrossSection:
    return CrossSection.even_odd([np.array(points, dtype=float)])


def merged(shapes: Iterable[CrossSection]) -> CrossSection:
    return CrossSection.batch_boolean(list(shapes), OpType.Add)


def prism(shape: CrossSection, z: Range) -> Manifold:
    if shape.is_empty():
        # Its extrusion is an invalid solid, which silently spoils later cuts.
        raise ValueError("cannot extrude an empty shape")
    return shape.extrude(abs(z[1] - z[0])).translate((0, 0, min(z)))


def box(x: Range, y: Range, z: Range) -> Manifold:
    return prism(rectangle(x, y), z)


def rods(centres: Iterable[Point], diameter: float, z: Range) -> Manifold:
    return prism(merged(disc(centre, diameter) for centre in centres), z)


def ball(centre: Vector, diameter: float) -> Manifold:
    return Manifold.sphere(diameter / 2, CircularQuality(40)).translate(centre)


def hull(points: Iterable[Vector]) -> Manifold:
    return Manifold.hull_points(np.array(list(points), dtype=float))


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def bounds(solid: Manifold) -> np.ndarray:
    """Return the lowest and the highest corner, as two rows."""
    return np.array(solid.bounding_box()).reshape(2, 3)


def swept(solid: Manifold, travel: Vector) -> Manifold:
    """Return all the space that the convex hull of `solid` passes through on a straight move."""
    return Manifold.batch_hull([solid, solid.translate(travel)])


def as_mesh(solid: Manifold) -> trimesh.Trimesh:
    mesh = solid.to_mesh64()
    return trimesh.Trimesh(np.array(mesh.vert_properties)[:, :3], np.array(mesh.tri_verts), process=False)
