"""The two ways a ship in contact carries on: glancing along a hull, and fending off."""

import math
from collections.abc import Sequence

import numpy as np

from rules.sea.geometry import Hull, Point, Pose, corners, outline, relative, toward, turn_between
from rules.sea.legs import Leg, split

_CLEARANCE = 0.1
_SHEER = 0.8
_FEND_STEP = 10.0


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
