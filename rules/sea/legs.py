"""A move as a list of legs, and where they put a ship at each moment of the turn."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rules.sea.geometry import Floats, Point, Pose


class Leg(NamedTuple):
    """A straight run (negative is astern) or a turn on the spot (negative is to port)."""

    distance: float = 0.0
    angle: float = 0.0
    # The share of the turn that it takes.
    time: float = 0.0
    # Movement that is not along the keel, as (east, north).
    slip: Point = (0.0, 0.0)

    def part(self, share: float) -> "Leg":
        slip = (self.slip[0] * share, self.slip[1] * share)
        return Leg(self.distance * share, self.angle * share, self.time * share, slip)


def waypoints(start: Pose, legs: Sequence[Leg]) -> list[Pose]:
    return [Pose(x, y, heading) for _, x, y, heading in _marks(start, legs, 0.0)]


def _marks(start: Pose, legs: Sequence[Leg], now: float) -> list[tuple[float, float, float, float]]:
    """The moment and the pose at the start, and at the end of each leg."""
    x, y, heading = start
    marks = [(now, x, y, heading)]
    for distance, angle, time, (east, north) in legs:
        if distance:
            way = math.radians(heading)
            x, y = x + distance * math.sin(way), y + distance * math.cos(way)
        now, x, y, heading = now + time, x + east, y + north, heading + angle
        marks.append((now, x, y, heading))
    return marks


def track(start: Pose, legs: Sequence[Leg], times: Floats, since: float = 0.0) -> Floats:
    """The pose at each of these moments, for legs begun at `since`."""
    moments, xs, ys, headings = np.array(_marks(start, legs, since), dtype=float).T
    poses = np.empty((len(times), 3))
    poses[:, 0] = np.interp(times, moments, xs)
    poses[:, 1] = np.interp(times, moments, ys)
    poses[:, 2] = np.interp(times, moments, headings)
    return poses


def split(legs: Sequence[Leg], time: float) -> tuple[list[Leg], list[Leg]]:
    """The legs done after this much time, and those still to do."""
    for index, leg in enumerate(legs):
        if time < leg.time - 1e-12:
            share = max(time, 0.0) / leg.time
            return [*legs[:index], leg.part(share)], [leg.part(1 - share), *legs[index + 1 :]]
        time -= leg.time
    return list(legs), []


def run(legs: Sequence[Leg]) -> float:
    """The distance made ahead."""
    return sum(leg.distance for leg in legs if leg.distance > 0)
