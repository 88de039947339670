"""Where two shapes that have come together touch, and how hard each presses on the other."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity

from rules.sea.geometry import Floats, Point, Shape, nearest_points

# Corners that are all but as near as the nearest are in contact too.
_FLUSH = 1e-3


class Body(NamedTuple):
    shape: Shape
    # Her pose, and its change in this step. An obstacle has neither.
    pose: Floats | None = None
    motion: Floats | None = None

    def speeds(self, points: Floats, normal: Floats) -> Floats:
        """How fast these points of her move along the normal."""
        if self.pose is None or self.motion is None:
            return np.zeros(len(points))
        spin = math.radians(self.motion[2])
        east = self.motion[0] + spin * (points[:, 1] - self.pose[1])
        north = self.motion[1] - spin * (points[:, 0] - self.pose[0])
        return np.asarray(east * normal[0] + north * normal[1])


class Meeting(NamedTuple):
    at: Point
    # For each body: the direction into the other, and her speed that way.
    normals: tuple[Point, Point]
    speeds: tuple[float, float]


def meeting(one: Body, other: Body) -> Meeting:
    gap, normal = one.shape.distance(other.shape), _normal(one, other)
    points = np.vstack(
        [
            _corners_near(one, other, gap) + normal * gap / 2,
            _corners_near(other, one, gap) - normal * gap / 2,
        ]
    )
    # Hulls that lie flush touch along a line. They meet where it closes fastest.
    closing = one.speeds(points, normal) - other.speeds(points, normal)
    at = points[closing >= closing.max() - 1e-9].mean(axis=0, keepdims=True)
    (x, y), (east, north) = at[0].tolist(), normal.tolist()
    speeds = float(one.speeds(at, normal)[0]), float(other.speeds(at, -normal)[0])
    return Meeting((x, y), ((east, north), (-east, -north)), speeds)


def _normal(one: Body, other: Body) -> Floats:
    here, there = nearest_points(one.shape, other.shape)
    if math.dist(here, there) < 1e-6:
        # Shapes that touch exactly have no line between them to give a direction.
        here, there = nearest_points(_shrunk(one), _shrunk(other))
    return np.asarray(np.subtract(there, here) / (math.dist(here, there) or 1.0))


def _shrunk(body: Body) -> Shape:
    if body.pose is None:
        return body.shape
    return affinity.scale(body.shape, 0.98, 0.98, origin=(body.pose[0], body.pose[1]))


def _corners_near(body: Body, other: Body, gap: float) -> Floats:
    corners = shapely.get_coordinates(shapely.extract_unique_points(body.shape))
    gaps = shapely.distance(shapely.points(corners), other.shape)
    # Shapes that overlap by a rounding error may have no corner on the other.
    near = corners[gaps <= gap + _FLUSH]
    return near if gap or len(near) else np.array(nearest_points(body.shape, other.shape)[:1])
