"""Where two shapes that have come together touch, and how hard each presses on the other."""

import math
from collections.abc import Sequence
from functools import reduce
from itertools import compress
from operator import add
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity

from rules.sea.geometry import Point, Shape, nearest_points

# Corners that are all but as near as the nearest are in contact too.
_FLUSH = 1e-3


class Body(NamedTuple):
    shape: Shape
    # Her pose, and its change in this step. An obstacle has neither.
    pose: Sequence[float] | None = None
    motion: Sequence[float] | None = None

    def speed(self, point: Point, normal: Point) -> float:
        """How fast this point of her moves along the normal."""
        if self.pose is None or self.motion is None:
            return 0.0
        spin = math.radians(self.motion[2])
        east = self.motion[0] + spin * (point[1] - self.pose[1])
        north = self.motion[1] - spin * (point[0] - self.pose[0])
        return east * normal[0] + north * normal[1]


class Meeting(NamedTuple):
    at: Point
    # For each body: the direction into the other, and her speed that way.
    normals: tuple[Point, Point]
    speeds: tuple[float, float]


def meeting(one: Body, other: Body) -> Meeting:
    gap, normal = one.shape.distance(other.shape), _normal(one, other)
    east, north = normal
    dx, dy, back = east * gap / 2, north * gap / 2, (-east, -north)
    points = [(x + dx, y + dy) for x, y in _corners_near(one, other, gap)]
    points += [(x - dx, y - dy) for x, y in _corners_near(other, one, gap)]
    # Hulls that lie flush touch along a line. They meet where it closes fastest.
    closing = [one.speed(point, normal) - other.speed(point, normal) for point in points]
    fastest = list(compress(points, [each >= max(closing) - 1e-9 for each in closing]))
    x, y = (reduce(add, axis) / len(fastest) for axis in zip(*fastest, strict=True))
    return Meeting((x, y), (normal, back), (one.speed((x, y), normal), other.speed((x, y), back)))


def _normal(one: Body, other: Body) -> Point:
    here, there = nearest_points(one.shape, other.shape)
    if math.dist(here, there) < 1e-6:
        # Shapes that touch exactly have no line between them to give a direction.
        here, there = nearest_points(_shrunk(one), _shrunk(other))
    apart = math.dist(here, there) or 1.0
    return (there[0] - here[0]) / apart, (there[1] - here[1]) / apart


def _shrunk(body: Body) -> Shape:
    if body.pose is None:
        return body.shape
    return affinity.scale(body.shape, 0.98, 0.98, origin=(body.pose[0], body.pose[1]))


def _corners_near(body: Body, other: Body, gap: float) -> list[Point]:
    corners = shapely.get_coordinates(body.shape)
    gaps = np.asarray(shapely.distance(shapely.points(corners), other.shape)).tolist()
    pairs = zip(corners.tolist(), gaps, strict=True)
    near = list(dict.fromkeys((x, y) for (x, y), apart in pairs if apart <= gap + _FLUSH))
    # Shapes that overlap by a rounding error may have no corner on the other.
    return near if gap or near else [nearest_points(body.shape, other.shape)[0]]
