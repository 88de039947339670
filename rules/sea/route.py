"""The shortest way round the land."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.sea.geometry import Floats, Point, Shape, nearest_points
from rules.sea.terrain import Chart, land

# A course keeps a ship's centre this far from the shore, and turns at marks further out.
_OFFING = 0.6
_MARK_OFFING = 1.3


@dataclass(frozen=True)
class _Pilot:
    shallows: Shape
    marks: Floats
    # For each two marks: the length of the best way between them, and its next mark.
    lengths: Floats
    onward: NDArray[np.intp]

    def sees(self, starts: Floats, ends: Floats) -> NDArray[np.bool_]:
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(starts, ends), axis=-2))
        return np.asarray(~shapely.intersects(self.shallows, lines))

    def offshore(self, point: Point) -> Floats:
        """The point itself, or the nearest one that a course may start from."""
        here = shapely.Point(point)
        if not self.shallows.intersects(here):
            return np.array(point)
        edge = np.array(nearest_points(here, self.shallows.boundary)[1])
        outward = edge - point
        return np.asarray(edge + outward / (np.linalg.norm(outward) or 1) * 0.01)

    def reach(self, point: Floats) -> Floats:
        """The distance from a point to each mark that it can see."""
        distances = np.linalg.norm(self.marks - point, axis=1)
        return np.where(self.sees(point, self.marks), distances, np.inf)


@lru_cache(maxsize=32)
def _pilot(chart: Chart) -> _Pilot | None:
    if land(chart).is_empty:
        return None
    shallows = land(chart).buffer(_OFFING, quad_segs=2)
    shapely.prepare(shallows)
    rings = (each.buffer(_MARK_OFFING, quad_segs=2) for each in shapely.get_parts(land(chart)))
    points = shapely.get_coordinates([ring.simplify(0.3) for ring in rings])
    on_table = (points > _OFFING) & (points < np.array([chart.width, chart.height]) - _OFFING)
    marks = points[on_table.all(axis=1) & ~shapely.intersects_xy(shallows, points)]
    count = len(marks)
    pilot = _Pilot(shallows, marks, np.empty((count, count)), np.tile(np.arange(count), (count, 1)))
    lengths, onward = pilot.lengths, pilot.onward
    for index in range(count):
        lengths[index] = pilot.reach(marks[index])
    for via in range(count):
        through = lengths[:, via, None] + lengths[via]
        shorter = through < lengths - 1e-9
        onward[:] = np.where(shorter, onward[:, via, None], onward)
        lengths[:] = np.where(shorter, through, lengths)
    return pilot


def route(chart: Chart, start: Point, goal: Point) -> list[Point]:
    """The points to steer for, ending with the goal. Straight there if no way is known."""
    pilot = _pilot(chart)
    if not pilot or not pilot.shallows.intersects(shapely.linestrings([start, goal])):
        return [goal]
    here, there = pilot.offshore(start), pilot.offshore(goal)
    if not len(pilot.marks) or pilot.sees(here, there):
        return [goal]
    totals = pilot.reach(here)[:, None] + pilot.lengths + pilot.reach(there)
    mark, last = np.unravel_index(np.argmin(totals), totals.shape)
    if math.isinf(totals[mark, last]):
        return [goal]
    marks = [mark]
    while marks[-1] != last:
        marks.append(pilot.onward[marks[-1], last])
    return [*((x, y) for x, y in pilot.marks[marks].tolist()), goal]
