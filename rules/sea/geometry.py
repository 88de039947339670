"""Points, headings and hulls. x runs east, y north; headings are compass degrees."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

# Bases set edge to edge at an odd angle overlap or gape by rounding alone, so every
# contact, range and arc test allows this much.
TOLERANCE = 0.01
# The bow and the stern are each this share of a hull's length.
END = 0.2

Point = tuple[float, float]
Part = Literal["bow", "side", "stern"]
Shape = BaseGeometry
Floats = NDArray[np.float64]
Shapes = NDArray[np.object_]


class Pose(NamedTuple):
    """Where a ship's centre is, and which way her bow points."""

    x: float
    y: float
    heading: float

    @property
    def point(self) -> Point:
        return self[:2]

    def ahead(self, distance: float) -> "Pose":
        x, y, heading = self
        angle = math.radians(heading)
        return Pose(x + distance * math.sin(angle), y + distance * math.cos(angle), heading)

    def turned(self, angle: float) -> "Pose":
        return Pose(self.x, self.y, self.heading + angle)

    def stored(self) -> "Pose":
        return Pose(*stored(self.point), round(self.heading % 360, 3) % 360)


class Hull(NamedTuple):
    length: float
    beam: float

    @property
    def radius(self) -> float:
        return self.length / 2

    def at(self, pose: Pose) -> shapely.Polygon:
        return _placed(self, pose)

    def along(self, poses: Floats) -> Shapes:
        """This hull at each of many poses."""
        return polygons(outline(self), poses)

    def part(self, pose: Pose, point: Point) -> Part:
        """The part of this hull that a point on it belongs to."""
        forward, _ = relative(pose, point)
        waist = self.length * (0.5 - END)
        if forward >= waist - TOLERANCE:
            return "bow"
        return "stern" if forward <= -waist + TOLERANCE else "side"


@lru_cache(maxsize=2048)
def _placed(hull: Hull, pose: Pose) -> shapely.Polygon:
    return shapely.polygons(set_down(outline(hull).tolist(), pose))


@lru_cache(maxsize=256)
def outline(hull: Hull) -> Floats:
    """A hull's corners as (forward, to starboard) from its centre: convex, with flat sides."""
    end, waist, side = hull.length / 2, hull.length * (0.5 - END), hull.beam / 2
    starboard = [(waist, side), (-waist, side), (-end, side / 3)]
    return np.array([(end, 0.0), *starboard, *((f, -s) for f, s in reversed(starboard))])


def corners(outlines: Floats, poses: Floats) -> Floats:
    """Outlines (..., corner, 2) set down at poses (..., 3)."""
    angle = np.radians(poses[..., 2:3])
    sin, cos = np.sin(angle), np.cos(angle)
    forward, starboard = outlines[..., 0], outlines[..., 1]
    x = poses[..., 0:1] + forward * sin + starboard * cos
    y = poses[..., 1:2] + forward * cos - starboard * sin
    return np.stack([x, y], axis=-1)


def set_down(points: Iterable[Sequence[float]], pose: Pose) -> list[Point]:
    """As `corners`, for one outline at one pose."""
    x, y, angle = pose.x, pose.y, math.radians(pose.heading)
    sin, cos = math.sin(angle), math.cos(angle)
    return [(x + f * sin + s * cos, y + f * cos - s * sin) for f, s in points]


def polygons(outlines: Floats, poses: Floats) -> Shapes:
    return np.asarray(shapely.polygons(corners(outlines, poses)), dtype=object)


def stored(point: Point) -> Point:
    # Adding 0.0 turns -0.0 into 0.0, so equal positions print alike.
    return (round(float(point[0]), 3) + 0.0, round(float(point[1]), 3) + 0.0)


def toward(point: Point, heading: float, distance: float) -> Point:
    angle = math.radians(heading)
    return (point[0] + distance * math.sin(angle), point[1] + distance * math.cos(angle))


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1])) % 360


def turn_between(heading: float, wanted: float) -> float:
    """The shorter turn from one heading to another: positive is to starboard."""
    return (wanted - heading + 180) % 360 - 180


def relative(pose: Pose, point: Point) -> Point:
    """A point as (forward, to starboard) of a pose."""
    angle = math.radians(pose.heading)
    dx, dy = point[0] - pose.x, point[1] - pose.y
    sin, cos = math.sin(angle), math.cos(angle)
    return (dx * sin + dy * cos, dx * cos - dy * sin)


def within(measured: float, limit: float) -> bool:
    """Whether a distance is inside a rule's limit, allowing for rounding."""
    return measured <= limit + TOLERANCE


def as_told(measured: float) -> float:
    """A range to show a player: on the same side of a rule's limit as `within` puts it."""
    tenth = round(measured, 1)
    return tenth if tenth <= measured and within(measured, tenth) else round(measured, 2)


def nearest_points(one: Shape, other: Shape) -> tuple[Point, Point]:
    (x1, y1), (x2, y2) = shapely.get_coordinates(shapely.shortest_line(one, other)).tolist()
    return (x1, y1), (x2, y2)


def shortest_lines(one: Shape, other: Shape) -> list[Shape]:
    """Between hulls that lie parallel there are many: these are the ones from their corners."""
    ours, theirs = shapely.get_coordinates(one), shapely.get_coordinates(other)
    ends = np.array([other, one], dtype=object).repeat([len(ours), len(theirs)])
    lines = shapely.shortest_line(shapely.points(np.concatenate([ours, theirs])), ends)
    lengths = shapely.length(lines)
    return list(lines[lengths <= lengths.min() + TOLERANCE])
