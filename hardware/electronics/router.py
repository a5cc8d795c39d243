"""A two-layer grid router for through-hole boards.

Power trunks go first and stay put. Signals then negotiate for the remaining room, as in the PathFinder
algorithm: sharing a place is allowed at first, and costs more in each round until no two nets do.
KiCad's own check, not this file, decides whether the result is legal.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from hardware.electronics.circuit import DesignError

GRID_MM = 0.635  # a quarter of the pin pitch, so one track fits between two pins
SIGNAL_WIDTH_MM = 0.25
VIA_DIAMETER_MM = 0.8
VIA_DRILL_MM = 0.4
FRONT, BACK = 0, 1
_CLEARANCE_MM = 0.27  # above the rule, because copper is sampled only at every half step
_EDGE_CLEARANCE_MM = 0.8
_VIA_COST = 14.0
_MAX_ROUNDS = 80

Point = tuple[float, float]
Indices = NDArray[np.intp]
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Obstacle:
    """A rectangle grown by a radius: a pad of any usual shape, or a place to keep out of."""

    net: str  # empty if no track may touch it
    centre: Point
    half_size: Point
    radius: float
    layers: tuple[int, ...] = (FRONT, BACK)


@dataclass(frozen=True)
class Trunk:
    net: str
    width_mm: float
    pads: list[Point]


@dataclass(frozen=True)
class Track:
    net: str
    layer: int
    start: Point
    end: Point
    width_mm: float


@dataclass
class Routes:
    tracks: list[Track] = field(default_factory=list)
    vias: list[tuple[str, Point]] = field(default_factory=list)


class Router:
    def __init__(self, size: Point, obstacles: list[Obstacle]) -> None:
        self._columns, self._rows = (int(side / GRID_MM) + 1 for side in size)
        self._plane = self._columns * self._rows
        # Clearances are kept on a grid twice as fine, which holds the middle of every step too.
        self._y, self._x = np.mgrid[: 2 * self._rows, : 2 * self._columns] * GRID_MM / 2
        to_edge = np.minimum(np.minimum(self._x, size[0] - self._x), np.minimum(self._y, size[1] - self._y))
        self._gaps: dict[str, Floats] = {"": np.stack([to_edge - _EDGE_CLEARANCE_MM + _CLEARANCE_MM] * 2)}
        self._pad_gap = np.full(self._x.shape, np.inf)
        self._pads: dict[str, list[Point]] = {}
        for obstacle in obstacles:
            across = np.maximum(abs(self._x - obstacle.centre[0]) - obstacle.half_size[0], 0)
            along = np.maximum(abs(self._y - obstacle.centre[1]) - obstacle.half_size[1], 0)
            gap = np.hypot(across, along) - obstacle.radius
            self._add_copper(obstacle.net, obstacle.layers, gap)
            self._pad_gap = np.minimum(self._pad_gap, gap)
            if obstacle.net:
                self._pads.setdefault(obstacle.net, []).append(obstacle.centre)
        self._build_steps()
        self._routes = Routes()

    def _add_copper(self, net: str, layers: Iterable[int], gap: Floats) -> None:
        gaps = self._gaps.setdefault(net, np.full((2, *gap.shape), np.inf))
        for layer in layers:
            gaps[layer] = np.minimum(gaps[layer], gap)

    def _build_steps(self) -> None:
        """List every step between grid nodes, with its cost and the fine-grid points that it takes up."""
        layer, row, column = (
            axis.ravel() for axis in np.mgrid[:2, 1 : self._rows - 1, 1 : self._columns - 1]
        )
        node = layer * self._plane + row * self._columns + column
        fine_row, fine_plane = 2 * self._columns, 4 * self._plane
        fine = layer * fine_plane + 2 * row * fine_row + 2 * column
        ends, costs, middles = [], [], []
        for right, up in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)):
            ends.append(node + up * self._columns + right)
            middles.append(fine + up * fine_row + right)
            # The front runs across and the back runs up, so that nets can pass each other.
            with_grain = layer == (BACK if up else FRONT)
            costs.append(np.full(node.shape, 2.4) if right and up else np.where(with_grain, 1.0, 2.0))
        ends.append((node + self._plane) % (2 * self._plane))
        middles.append(fine)
        costs.append(np.full(node.shape, _VIA_COST))
        self._starts: Indices = np.repeat(node, len(ends))
        self._ends: Indices = np.stack(ends, 1).ravel()
        self._middles: Indices = np.stack(middles, 1).ravel()
        self._costs: Floats = np.stack(costs, 1).ravel()
        self._is_via = abs(self._starts - self._ends) == self._plane
        self._fine_ends = self._fine(self._ends)

    def _fine(self, nodes: Indices) -> Indices:
        return nodes // self._columns * 4 * self._columns + nodes % self._columns * 2

    def _point(self, node: int) -> Point:
        row, column = divmod(node % self._plane, self._columns)
        return column * GRID_MM, row * GRID_MM

    def _nodes_of(self, pad: Point) -> list[int]:
        node = round(pad[1] / GRID_MM) * self._columns + round(pad[0] / GRID_MM)
        return [node, node + self._plane]

    def _via_room(self, net: str) -> tuple[Floats, NDArray[np.bool_]]:
        """The distance to other nets' fixed copper, and where a via of this net would fit."""
        gap = np.minimum.reduce([gaps for other, gaps in self._gaps.items() if other != net])
        return gap, np.minimum(gap.min(axis=0), self._pad_gap) >= VIA_DIAMETER_MM / 2 + _CLEARANCE_MM

    def _open_steps(self, net: str, width_mm: float) -> NDArray[np.bool_]:
        gap, via_fits = self._via_room(net)
        clear = (gap >= width_mm / 2 + _CLEARANCE_MM).ravel()
        # A trunk changes layer only at a pad: one small via is no match for a wide track.
        via_open = np.tile(via_fits.ravel(), 2)[self._middles] & (width_mm == SIGNAL_WIDTH_MM)
        result: NDArray[np.bool_] = clear[self._fine_ends] & np.where(
            self._is_via, via_open, clear[self._middles]
        )
        return result

    def _connect(
        self, net: str, joined: set[int], pads: list[Point], steps: NDArray[np.bool_], costs: Floats
    ) -> list[list[int]]:
        """Grow a tree from `joined` to each pad, nearest first, and return its branches."""
        size = 2 * self._plane
        offsets = np.searchsorted(self._starts[steps], np.arange(size + 1))
        graph = csr_matrix((costs[steps], self._ends[steps], offsets), shape=(size, size))
        joined = set(joined)
        branches = []
        while waiting := [node for pad in pads for node in self._nodes_of(pad) if node not in joined]:
            distance, previous, _ = dijkstra(
                graph, indices=sorted(joined), min_only=True, return_predecessors=True
            )
            branch = [min(waiting, key=distance.__getitem__)]
            if np.isinf(distance[branch[0]]):
                raise DesignError(f"no room to route {net} to {self._point(branch[0])}: move some parts")
            while branch[-1] not in joined:
                node = branch[-1]
                # Of equally cheap ways keep to the straight one, or tracks would climb in staircases.
                ahead = 2 * node - branch[-2] if len(branch) > 1 else -1
                cost = graph[ahead, node] if 0 <= ahead < size else 0
                straight = cost and distance[ahead] + cost < distance[node] + 1e-6
                branch.append(ahead if straight else int(previous[node]))
            joined.update(branch, self._nodes_of(self._point(branch[0])))
            branches.append(branch)
        return branches

    def _claims(self, branches: list[list[int]]) -> Indices:
        """The fine-grid points that no other signal may use."""
        claims = [np.empty(0, np.intp)]
        for branch in branches:
            nodes = np.array(branch)
            fine = self._fine(nodes)
            via = abs(np.diff(nodes)) == self._plane
            claims += [fine, ((fine[1:] + fine[:-1]) // 2)[~via]]
            for offset in (1, -1, self._columns, -self._columns):
                claims += [self._fine(nodes[1:][via] + offset), self._fine(nodes[:-1][via] + offset)]
        return np.unique(np.concatenate(claims))

    def _lay(self, net: str, width_mm: float, branches: list[list[int]]) -> None:
        forks = {branch[-1] for branch in branches}
        for branch in branches:
            bends = [
                node
                for before, node, after in zip(branch, branch[1:], branch[2:], strict=False)
                if node - before != after - node or node in forks
            ]
            for first, last in pairwise([branch[0], *bends, branch[-1]]):
                start, end = self._point(first), self._point(last)
                if start == end:
                    self._lay_via(net, start)
                    continue
                layer = first // self._plane
                self._routes.tracks.append(Track(net, layer, start, end, width_mm))
                run_x, run_y = end[0] - start[0], end[1] - start[1]
                x, y = self._x - start[0], self._y - start[1]
                share = np.clip((x * run_x + y * run_y) / (run_x**2 + run_y**2), 0, 1)
                self._add_copper(net, [layer], np.hypot(x - share * run_x, y - share * run_y) - width_mm / 2)

    def _lay_via(self, net: str, at: Point) -> None:
        self._routes.vias.append((net, at))
        gap = np.hypot(self._x - at[0], self._y - at[1]) - VIA_DIAMETER_MM / 2
        self._add_copper(net, (FRONT, BACK), gap)
        self._pad_gap = np.minimum(self._pad_gap, gap)

    def _step_costs(self, price: Floats) -> Floats:
        costs: Floats = self._costs + price[self._fine_ends] + price[self._middles]
        both = price.reshape(2, -1).sum(axis=0)
        around = sum(np.roll(both, offset) for offset in (2, -2, 4 * self._columns, -4 * self._columns))
        costs[self._is_via] += np.tile(around, 2)[self._middles[self._is_via]]
        return costs

    def route(self, trunks: list[Trunk]) -> Routes:
        joined: dict[str, set[int]] = {}
        for trunk in trunks:
            tree = joined.setdefault(trunk.net, set(self._nodes_of(trunk.pads[0])))
            branches = self._connect(
                trunk.net, tree, trunk.pads, self._open_steps(trunk.net, trunk.width_mm), self._costs
            )
            self._lay(trunk.net, trunk.width_mm, branches)
            tree.update(*branches, *map(self._nodes_of, trunk.pads))

        steps = {net: self._open_steps(net, SIGNAL_WIDTH_MM) for net in sorted(self._pads)}
        users = np.zeros(8 * self._plane)
        history = np.zeros_like(users)
        trees: dict[str, list[list[int]]] = {net: [] for net in steps}

        def reroute(net: str, price_of_sharing: float) -> None:
            users[self._claims(trees[net])] -= 1
            costs = self._step_costs(history + users * (1 + history) * price_of_sharing)
            start = joined.get(net) or set(self._nodes_of(self._pads[net][0]))
            trees[net] = self._connect(net, start, self._pads[net], steps[net], costs)
            users[self._claims(trees[net])] += 1

        crossed = list(trees)
        for attempt in range(_MAX_ROUNDS):
            for net in crossed:
                reroute(net, 2 * 1.25**attempt)
            history += users > 1
            if not (crossed := [net for net, tree in trees.items() if (users[self._claims(tree)] > 1).any()]):
                break
        else:
            raise DesignError(f"cannot untangle {', '.join(crossed)}: move some parts")

        # Once more with the old quarrels forgotten, which takes out the detours that they caused.
        history.fill(0)
        for net in trees:
            reroute(net, 1e5)
        for net, branches in trees.items():
            self._lay(net, SIGNAL_WIDTH_MM, branches)
        return self._routes

    def stitch(self, net: str, every_steps: int) -> None:
        """Add vias, where they fit, to tie the two pours of `net` together."""
        _, fits = self._via_room(net)
        for row in range(every_steps // 2, self._rows, every_steps):
            for column in range(every_steps // 2, self._columns, every_steps):
                if fits[2 * row, 2 * column]:
                    self._routes.vias.append((net, (column * GRID_MM, row * GRID_MM)))
