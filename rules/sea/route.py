"""Find the shortest way round the land."""

import math
from dataclasses import dataclass
from heapq import heapify, heappop, heappush

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.sea import coast
from rules.sea.geometry import Floats, Point, Shape, nearest_points
from rules.sea.terrain import Chart, by_chart, land

Indices = NDArray[np.intp]

# A course keeps a ship's centre this far from the shore, and turns at marks further out.
_OFFING = 0.6
_MARK_OFFING = 1.3
# Up to this many marks, each is sighted from every other, and the way found is the shortest.
# Past it only neighbours are, and the way is then pulled straight.
_FEW = 160
# No move gets past this many marks, so those beyond count only toward the length of the way.
IN_SIGHT = 12


@dataclass(frozen=True)
class _Pilot:
    shallows: Shape
    marks: Floats
    # The marks that each mark can see are those from its start to the next one's, in `seen`.
    starts: Indices
    seen: Indices

    def offshore(self, point: Point) -> Floats:
        """The point itself, or the nearest one that a course may start from."""
        here = shapely.Point(point)
        if not self.shallows.intersects(here):
            return np.array(point)
        edge = np.array(nearest_points(here, self.shallows.boundary)[1])
        outward = edge - point
        return np.asarray(edge + outward / (np.linalg.norm(outward) or 1) * 0.01)

    def reach(self, point: Floats) -> dict[int, float]:
        """The distance from a point to each of the nearest marks that it can see."""
        distances = np.linalg.norm(self.marks - point, axis=1)
        for near in np.split(distances.argsort(kind="stable"), [_FEW, 8 * _FEW])[:2]:
            if len(seen := near[_sees(self.shallows, point, self.marks[near])]):
                return dict(zip(seen.tolist(), distances[seen].tolist(), strict=True))
        return {}

    def way(self, here: Floats, there: Floats) -> list[int]:
        """The marks between two points, by A*: none if there is no way."""
        first, last, end = self.reach(here), self.reach(there), len(self.marks)
        if not last:
            return []
        xs, ys = self.marks.T.tolist()
        left = np.linalg.norm(self.marks - there, axis=1).tolist()
        starts, best = self.starts.tolist(), dict(first)
        queue = [(far + left[mark], mark, end) for mark, far in first.items()]
        heapify(queue)
        before: dict[int, int] = {}
        while queue and end not in before:
            _, mark, previous = heappop(queue)
            if before.setdefault(mark, previous) != previous or mark == end:
                continue
            if mark in last:
                heappush(queue, (best[mark] + last[mark], end, mark))
            for other in self.seen[starts[mark] : starts[mark + 1]].tolist():
                far = best[mark] + math.hypot(xs[other] - xs[mark], ys[other] - ys[mark])
                if other not in before and far < best.get(other, math.inf) - 1e-9:
                    best[other] = far
                    heappush(queue, (far + left[other], other, mark))
        way = [end]
        while (mark := before.get(way[-1], end)) != end:
            way.append(mark)
        return way[:0:-1]

    def straightened(self, points: Floats) -> Floats:
        """Without the turns that are not needed, as far as is in sight. The ends are left out."""
        kept = [0]
        while (at := kept[-1]) < len(points) - 1 and len(kept) <= IN_SIGHT:
            seen = _sees(self.shallows, points[at], points[at + 2 : at + _FEW // 4])
            kept.append(at + 2 + int(max(np.flatnonzero(seen), default=-1)))
        return points[[*kept, *range(at + 1, len(points))][1:-1]]


def _sees(shallows: Shape, starts: Floats, ends: Floats) -> NDArray[np.bool_]:
    lines = shapely.linestrings(np.stack(np.broadcast_arrays(starts, ends), axis=-2))
    return np.asarray(~shapely.intersects(shallows, lines))


@by_chart
def _pilot(chart: Chart) -> _Pilot | None:
    if land(chart).is_empty:
        return None
    shallows = coast.shallows(chart, _OFFING)
    rings = (each.buffer(_MARK_OFFING, quad_segs=2) for each in shapely.get_parts(land(chart)))
    points = shapely.get_coordinates([ring.simplify(0.3) for ring in rings])
    on_table = (points > _OFFING) & (points < np.array([chart.width, chart.height]) - _OFFING)
    points = points[on_table.all(axis=1) & ~shapely.intersects_xy(shallows, points)]
    marks = np.array(list(dict.fromkeys(map(tuple, points.tolist())))).reshape(-1, 2)
    pairs = _pairs(marks)
    pairs = pairs[_sees(shallows, marks[pairs[:, 0]], marks[pairs[:, 1]])]
    ones, others = np.unique(np.vstack([pairs, pairs[:, ::-1]]), axis=0).T
    return _Pilot(shallows, marks, np.searchsorted(ones, np.arange(len(marks) + 1)), others.copy())


def _pairs(marks: Floats) -> Indices:
    """The marks that are worth sighting from each other."""
    count = len(marks)
    if count <= _FEW:
        return np.column_stack(np.triu_indices(count, 1))
    # Marks are listed along their shores, and a triangulation joins each shore to those opposite.
    along = [np.arange(count - step)[:, None] + (0, step) for step in (1, 2, 3)]
    edges = shapely.delaunay_triangles(shapely.multipoints(marks), only_edges=True)
    index = {(x, y): n for n, (x, y) in enumerate(marks.tolist())}
    across = np.array([index[x, y] for x, y in shapely.get_coordinates(edges).tolist()])
    return np.unique(np.sort(np.vstack([*along, across.reshape(-1, 2)])), axis=0)


def route(chart: Chart, start: Point, goal: Point) -> list[Point]:
    """The points to steer for, ending with the goal. Straight there if no way is known."""
    pilot = _pilot(chart)
    if not pilot or not pilot.shallows.intersects(shapely.linestrings([start, goal])):
        return [goal]
    here, there = pilot.offshore(start), pilot.offshore(goal)
    if not len(pilot.marks) or _sees(pilot.shallows, here, there):
        return [goal]
    marks = pilot.marks[pilot.way(here, there)]
    if len(pilot.marks) > _FEW:
        marks = pilot.straightened(np.vstack([here, marks, there]))
    return [*((x, y) for x, y in marks.tolist()), goal]
