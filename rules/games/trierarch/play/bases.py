"""The geometry of square bases: overlapping, touching, and lining up edge to edge."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

import shapely

from rules.sea.geometry import (
    TOLERANCE,
    Point,
    Pose,
    relative,
    set_down,
    toward,
    turn_between,
    within,
)

SIDE = 4.0
HALF = SIDE / 2
# From the centre of a base.
CORNER = HALF * math.sqrt(2)
_CORNERS = ((HALF, HALF), (-HALF, HALF), (-HALF, -HALF), (HALF, -HALF))
# Rounding lets neighbours overlap by a hair, so a moving edge is taken as this much shorter.
GRAZE = 0.004
# Headings are the same if they part a base's corners by no more than the tolerance.
_PARALLEL = math.degrees(TOLERANCE / SIDE)

Face = Literal["front", "starboard", "rear", "port"]
# Each edge, by its bearing from the bow.
FACES: dict[Face, float] = {"front": 0, "starboard": 90, "rear": 180, "port": 270}
_ROUND = list(FACES)
HANDS: dict[Face, int] = {"port": -1, "starboard": 1}


class Box(NamedTuple):
    """A base or a zone of control: as wide as a base, and this long about its centre."""

    centre: Pose
    length: float = SIDE

    @property
    def shape(self) -> shapely.Polygon:
        return _box(self.centre, -self.length / 2, self.length / 2, HALF)


def offset(pose: Pose, forward: float, starboard: float) -> Pose:
    x, y, heading = pose
    angle = math.radians(heading)
    sin, cos = math.sin(angle), math.cos(angle)
    return Pose(x + forward * sin + starboard * cos, y + forward * cos - starboard * sin, heading)


def _box(pose: Pose, rear: float, front: float, half: float) -> shapely.Polygon:
    corners = ((front, half), (rear, half), (rear, -half), (front, -half))
    return shapely.polygons(set_down(corners, pose))


def overlapping(one: Pose, other: Pose, inset: float, length: float = SIDE) -> bool:
    """Whether one base, made smaller by an inset, lies on another or on a `Box` of some length."""
    turn = math.radians(other.heading - one.heading)
    sin, cos, own, half = abs(math.sin(turn)), abs(math.cos(turn)), HALF - inset, length / 2
    (ahead, abeam), (along, across) = relative(one, other.point), relative(other, one.point)
    return (
        abs(ahead) <= own + half * cos + HALF * sin
        and abs(abeam) <= own + half * sin + HALF * cos
        and abs(along) <= half + own * (sin + cos)
        and abs(across) <= HALF + own * (sin + cos)
    )


def run_to(pose: Pose, other: Pose, depth: float) -> float | None:
    """How far a base goes straight ahead before it meets another, if that is within a depth."""
    forward, abeam = relative(pose, other.point)
    turn = math.radians(other.heading - pose.heading)
    spread = HALF * (abs(math.sin(turn)) + abs(math.cos(turn)))
    if abs(abeam) > HALF - GRAZE + spread or not HALF - spread < forward <= HALF + depth + spread:
        return None
    # Her corners as (to starboard, forward), which is how `set_down` lays them off north.
    rim = set_down(_CORNERS, Pose(abeam, forward, other.heading - pose.heading))
    half, found = HALF - GRAZE, []
    for (s1, f1), (s2, f2) in zip(rim, [*rim[1:], rim[0]], strict=True):
        if abs(s1) <= half:
            found.append(f1)
        found += [
            f1 + (f2 - f1) * (s - s1) / (s2 - s1) for s in (half, -half) if (s1 < s) != (s2 < s)
        ]
    if not found or max(found) < HALF + GRAZE or min(found) > HALF + depth:
        return None
    return max(min(found) - HALF, GRAZE)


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


@lru_cache(maxsize=4096)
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
    face = _ROUND[round((striker.heading - target.heading) / 90 + 2) % 4]
    return face if coincide(striker, berth(target, face)) else None


def may_strike(start: Pose, target: Pose, face: Face) -> bool:
    """A flank is struck only by a unit that starts partly level with or behind its front."""
    return face not in HANDS or any(
        within(relative(target, corner)[0], HALF) for corner in set_down(_CORNERS, start)
    )


def side_by_side(pose: Pose, other: Pose, hand: int) -> bool:
    forward, starboard = relative(pose, other.point)
    flush = within(abs(starboard - hand * SIDE), 0) and abs(forward) < SIDE - TOLERANCE
    return flush and (parallel(pose, other) or parallel(pose, other, 180))
