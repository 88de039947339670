"""List the moves that might bring a ship into contact with another, the likeliest first."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence

import numpy as np

from rules.battle.play.courses import Course
from rules.games.medieval.play.speed import SWING, Move, Pace, Stretch, effort
from rules.games.medieval.ship import Vessel
from rules.sea.clearance import PoseLike, gap
from rules.sea.geometry import Point, Pose, turn_between
from rules.sea.legs import track

MOMENTS = np.linspace(0, 1, 21)
_TIMES: list[float] = MOMENTS.tolist()
# He tries to meet her at one in this many of those moments.
_AIM_EVERY = 4
# Hulls this close are as good as met.
_NEAR = 0.12
# In inches wide of her centre: what a glancing blow costs, and a whole turn's delay.
_GLANCING = 0.3
_DELAY = 0.1
# Within this angle of her keel a ram strikes her bow or stern, and cannot glance.
_END_ON = 15


def pursuit(pace: Pace, aim: Point, first: float | None = None) -> Move:
    """Sweep round toward a point as tightly as she can, after a given first turn if any.

    The last stretch runs on for ever.
    """
    sweep, leg = pace.book.helm.sweep, pace.book.helm.leg
    x, y, heading = pace.ship.pose
    path: list[Stretch] = []
    for step in range(pace.most_legs):
        east, north = aim[0] - x, aim[1] - y
        direct = math.degrees(math.atan2(east, north))
        wanted, told = pace.closest_heading(direct), first is not None and not step
        angle = first or 0.0 if told else turn_between(heading, wanted)
        angle = 0.0 if abs(angle) < 1 else round(max(-sweep, min(sweep, angle)), 3)
        if path and not angle:
            path[-1] = Stretch(path[-1].angle, path[-1].distance + leg)
        else:
            path.append(Stretch(angle, leg))
        pointed, passing = wanted == direct and not told, math.hypot(east, north) <= leg * 1.5
        if abs(angle) < sweep and (pointed or passing):
            break
        heading += angle
        way = math.radians(heading)
        x, y = x + leg * math.sin(way), y + leg * math.cos(way)
    return (*path[:-1], Stretch(path[-1].angle if path else 0.0, math.inf))


def expected_track(ship: Vessel, course: Course) -> list[PoseLike]:
    """Her pose at each of `MOMENTS`."""
    if not course.legs:
        return [ship.pose] * len(_TIMES)
    poses: list[PoseLike] = track(
        ship.pose, course.legs, np.minimum(MOMENTS, course.impact)
    ).tolist()
    return poses


class Intercept:
    """`expected` is the target's `expected_track`. A ram wants to strike `square`."""

    def __init__(
        self, pace: Pace, target: Vessel, expected: Sequence[PoseLike], attack: bool, square: bool
    ) -> None:
        self.pace, self.ship, self.target, self.expected = pace, pace.ship, target, expected
        self.attack, self.square, self.top = attack, square, pace.top(attack)
        self._centres = [place[:2] for place in expected]

    def moves(self) -> Iterator[Move]:
        """Most targets are met by the first or second move drawn, so each is drawn only at need."""
        seen: set[Move] = {()}
        poorer = []
        for path, distance in self._approaches():
            if (cut := tuple(self.pace.cut(path, distance))) in seen:
                continue
            move = tuple(self.pace.fit(cut, self.attack))
            miss = math.inf if move in seen else self._miss(move)
            seen |= {cut, move}
            if miss <= self.ship.hull.beam / 2 + _DELAY:
                yield move
            elif miss < math.inf:
                poorer.append((miss, move))
        yield from (move for _, move in sorted(poorer))

    def _approaches(self) -> Iterator[tuple[Move, float]]:
        """Paths, and how far to go along each: straight for her first."""
        pace, aims, sweep = self.pace, self._aims(), self.pace.book.helm.sweep
        for aim, distance in aims:
            yield pursuit(pace, aim.point), distance
        # A ram may come in more squarely by standing out first. A boarder makes do with her ends.
        for aim, distance in aims:
            if self.square:
                paths = (pursuit(pace, aim.point, first) for first in (0.0, -sweep, sweep))
            else:
                ends = (self.target.hull.radius, -self.target.hull.radius)
                paths = (pursuit(pace, aim.ahead(end).point) for end in ends)
            yield from ((path, distance) for path in paths)

    def _aims(self) -> list[tuple[Pose, float]]:
        """Where she will be, each with the length of the move that is there at the same time."""
        ship, last, aims = self.ship, self.expected[-1], []
        # She may be met at one of her ends, or between two of these moments.
        spare = self.target.hull.radius + _NEAR + abs(self.target.way) * _TIMES[_AIM_EVERY] / 2
        for time, place in zip(_TIMES[::_AIM_EVERY], self.expected[::_AIM_EVERY], strict=True):
            to_go = math.dist(ship.pose.point, place[:2]) - ship.hull.radius
            # Once she has stopped, she will wait for him.
            late = max(0.0, to_go - self.top * (1 if place == last else time))
            if late <= spare:
                aims.append((late, time, Pose(*place), self.top))
            if place == last:
                break
            if time and (slower := max(1, math.ceil(to_go / time))) < self.top:
                aims.append((spare, time, Pose(*place), slower))
        return [(pose, distance) for _, _, pose, distance in sorted(aims)]

    def _miss(self, move: Move) -> float:
        """How wide of her centre the bow passes, and for a ram how far from square."""
        hull, mine = self.ship.hull, _track(self.ship.pose, move, self.ship.hull.radius)
        gaps = [*map(math.dist, [bow for _, bow in mine], self._centres)]
        least = min(gaps)
        close = max(least, hull.beam)
        moment = next(index for index, each in enumerate(gaps) if each <= close)
        here, there = mine[moment][0], self.expected[moment]
        if least > hull.beam and gap(hull, here, self.target.hull, there, _NEAR) >= _NEAR:
            return math.inf
        off_keel = 90 - abs(abs(turn_between(here[2], there[2])) - 90)
        end_on = off_keel < _END_ON and "bardi" not in self.target.fittings
        glancing = self.square and off_keel < self.pace.book.ram.glancing_angle and not end_on
        return round(max(least, hull.beam / 2) + _GLANCING * glancing + _DELAY * _TIMES[moment], 6)


def _track(start: Pose, move: Move, radius: float) -> list[tuple[PoseLike, Point]]:
    """Her pose at each of `MOMENTS`, with the place of her bow. Swings are abrupt."""
    whole = effort(move)
    (x, y, heading), gone = start, 0.0
    poses: list[tuple[PoseLike, Point]] = []
    for angle, distance in move:
        heading += angle
        sin, cos = math.sin(math.radians(heading)), math.cos(math.radians(heading))
        swung = gone + abs(angle) * SWING
        gone = swung + distance
        for time in _TIMES[len(poses) : bisect(_TIMES, gone / whole + 1e-9)]:
            run = time * whole - swung if time * whole > swung else 0.0
            east, north = x + run * sin, y + run * cos
            poses.append(((east, north, heading), (east + radius * sin, north + radius * cos)))
        x, y = x + distance * sin, y + distance * cos
    return poses
