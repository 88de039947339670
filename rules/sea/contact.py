"""Two hulls touching: where they meet, what each was doing, and how a ship slides past."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import compress
from operator import add
from typing import Literal, NamedTuple

import numpy as np
import shapely
from shapely import affinity

from rules.sea.geometry import (
    Hull,
    Part,
    Point,
    Pose,
    Shape,
    corners,
    nearest_points,
    outline,
    relative,
    toward,
    turn_between,
)
from rules.sea.legs import Leg, split
from rules.sea.terrain import Edge

Obstacle = Literal["land"] | Edge
Motion = Literal["ahead", "astern", "turning", "drifting", "still"]

# Corners that are all but as near as the nearest are in contact too.
_FLUSH = 1e-3
_CLEARANCE = 0.1
_SHEER = 0.8
_FEND_STEP = 10.0


def shore_name(obstacle: str) -> str:
    return "the shore" if obstacle == "land" else "the edge of the table"


@dataclass(frozen=True)
class Touch:
    """One ship's part in a contact."""

    code: str
    pose: Pose
    part: Part
    # Her own movement was carrying her into the other.
    closing: bool
    motion: Motion
    # How far she had gone ahead this turn.
    run: float

    @property
    def bow_on(self) -> bool:
        return self.part == "bow" and self.closing and self.motion == "ahead"

    def angle_to(self, other: "Touch") -> float:
        """0 on the same course, 90 square, 180 head on."""
        return abs(turn_between(self.pose.heading, other.pose.heading))


@dataclass(frozen=True)
class Contact:
    """A ship meeting another ship, the land or the table's edge during a move."""

    time: float
    at: Point
    one: Touch
    other: Touch | Obstacle
    # Those that it halted, and those that slid along the other's side and carried on.
    stopped: frozenset[str] = frozenset()
    glanced: frozenset[str] = frozenset()

    def each_way(self) -> list[tuple[Touch, Touch]]:
        if isinstance(self.other, str):
            return []
        return [(self.one, self.other), (self.other, self.one)]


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
    """Find where two shapes touch, and how fast each is moving into the other."""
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


def glance(
    pose: Pose, hull: Hull, legs: Sequence[Leg], struck: Pose, struck_hull: Hull, keel: float
) -> list[Leg]:
    """Swing parallel to `keel`, just clear of the struck ship, then finish the move."""
    angle = (turn_between(pose.heading, keel) + 90) % 180 - 90
    _, offset = relative(Pose(struck.x, struck.y, keel), pose.point)
    clear = math.copysign((hull.beam + struck_hull.beam) / 2 + _CLEARANCE, offset)
    first, *rest = legs
    # One run may be written as several legs, and the swing must not stop at the first.
    while rest and rest[0].distance > 0:
        onward = rest.pop(0)
        first = Leg(first.distance + onward.distance, time=first.time + onward.time)
    time = first.time * _SHEER / first.distance
    along = toward((0.0, 0.0), pose.heading + angle, _SHEER / 2)
    # She closes in only once half the swing is made, or her shoulder would catch again.
    inward = clear - offset if abs(clear) < abs(offset) else 0.0
    sheer = [
        Leg(angle=angle / 2, time=time / 2, slip=toward(along, keel + 90, sideways))
        for sideways in (clear - offset - inward, inward)
    ]
    if first.distance <= _SHEER:
        return [*split(sheer, first.time)[0], *rest]
    return [*sheer, first.part(1 - _SHEER / first.distance), *rest]


def fend_off(pose: Pose, hull: Hull, legs: Sequence[Leg], normal: Point) -> list[Leg]:
    """Make room to turn: edge away from what lies along `normal` as the hull swings at it."""
    turn, *rest = legs
    steps = max(1, math.ceil(abs(turn.angle) / _FEND_STEP))
    poses = np.zeros((steps * 4 + 1, 3))
    poses[:, 2] = pose.heading + np.linspace(0, turn.angle, len(poses))
    reach = (corners(outline(hull), poses) @ np.array(normal)).max(axis=1)
    needed = np.maximum.accumulate(reach - reach[0])[::4]
    # A hull's reach bulges between two steps, so each gives a little more than it must.
    shifts = np.diff(needed) * 1.1 + 0.005
    step = turn.part(1 / steps)
    return [*(step._replace(slip=(-normal[0] * s, -normal[1] * s)) for s in shifts), *rest]
