"""Square bases, and how two of them can stand to each other."""

import math
from functools import lru_cache
from typing import Literal

import shapely

from rules.sea.geometry import TOLERANCE, Point, Pose, relative, toward, turn_between, within

SIDE = 4.0
HALF = SIDE / 2
# Rounding lets neighbours overlap by a hair, so a moving edge is taken as this much shorter.
GRAZE = 0.004
# Headings are the same if they part a base's corners by no more than the tolerance.
_PARALLEL = math.degrees(TOLERANCE / SIDE)

Face = Literal["front", "starboard", "rear", "port"]
# Each edge, by its bearing from the bow.
FACES: dict[Face, float] = {"front": 0, "starboard": 90, "rear": 180, "port": 270}
HANDS: dict[Face, int] = {"port": -1, "starboard": 1}


def offset(pose: Pose, forward: float, starboard: float) -> Pose:
    angle = math.radians(pose.heading)
    sin, cos = math.sin(angle), math.cos(angle)
    x, y = pose.x + forward * sin + starboard * cos, pose.y + forward * cos - starboard * sin
    return Pose(x, y, pose.heading)


def _box(pose: Pose, rear: float, front: float, half: float) -> shapely.Polygon:
    corners = ((front, half), (rear, half), (rear, -half), (front, -half))
    return shapely.polygons([offset(pose, *corner).point for corner in corners])


@lru_cache(maxsize=4096)
def square(pose: Pose, inset: float = 0) -> shapely.Polygon:
    return _box(pose, inset - HALF, HALF - inset, HALF - inset)


def lane(pose: Pose, depth: float, inset: float = GRAZE) -> shapely.Polygon:
    """The water straight before a base."""
    return _box(pose, HALF + inset, HALF + depth, HALF - inset)


def front_corner(pose: Pose, hand: int) -> Point:
    return offset(pose, HALF, hand * HALF).point


def angle_off(one: Pose, other: Pose, turn: float = 0) -> float:
    return abs(turn_between(one.heading + turn, other.heading))


def parallel(one: Pose, other: Pose, turn: float = 0) -> bool:
    return angle_off(one, other, turn) <= _PARALLEL


def coincide(one: Pose, other: Pose) -> bool:
    return within(math.dist(one.point, other.point), 0) and parallel(one, other)


def touching(one: Pose, other: Pose) -> bool:
    near = within(math.dist(one.point, other.point), SIDE * math.sqrt(2))
    return near and within(square(one).distance(square(other)), 0)


def berth(target: Pose, face: Face) -> Pose:
    """Where a base stands when its front is lined up on this edge of another."""
    outward = target.heading + FACES[face]
    return Pose(*toward(target.point, outward, SIDE), (outward + 180) % 360)


def face_struck(striker: Pose, target: Pose) -> Face | None:
    """The edge of the target that the striker's front is lined up on."""
    if not within(abs(math.dist(striker.point, target.point) - SIDE), 0):
        return None
    return next((face for face in FACES if coincide(striker, berth(target, face))), None)


def may_strike(start: Pose, target: Pose, face: Face) -> bool:
    """A flank is struck only by a unit that starts partly level with or behind its front."""
    corners = (offset(start, f, s).point for f in (-HALF, HALF) for s in (-HALF, HALF))
    return face not in HANDS or any(within(relative(target, c)[0], HALF) for c in corners)


def side_by_side(pose: Pose, other: Pose, hand: int) -> bool:
    forward, starboard = relative(pose, other.point)
    flush = within(abs(starboard - hand * SIDE), 0) and abs(forward) < SIDE - TOLERANCE
    return flush and (parallel(pose, other) or parallel(pose, other, 180))
