"""Courses that bring a bow against a ship which keeps her course and speed."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from rules.ancient.book import Book
from rules.ancient.galley import Galley
from rules.sea.geometry import END, Point, Pose, bearing, relative, toward, turn_between
from rules.sea.legs import Leg, run
from rules.sea.steering import legs_through

# Angles between the two keels: best first, and well inside what the rules ask.
RAMMING = (90, 65, 115, 0)
SWIPING = (25, 155)
_BACKINGS = (0.0, 0.6, 1.2)
_LAST_LEGS = (0.5, 1.4)


@dataclass(frozen=True)
class Charge:
    # Up to the moment of impact, and how far into the turn that is.
    legs: list[Leg]
    time: float
    # Sooner and squarer is likelier to land.
    risk: float


class Hunt:
    def __init__(self, ship: Galley, prey: Galley, book: Book, angles: tuple[int, ...]) -> None:
        self.ship, self.prey, self.angles = ship, prey, angles
        self.helm = ship.helm(book)
        self.least_run = book.ram.run + 0.05 if angles is RAMMING else 0.2

    def charges(self) -> list[Charge]:
        """Every charge that can strike home this turn, best first."""
        reach = self.helm.ahead + abs(self.prey.way) + self.ship.hull.length + 1
        if math.dist(self.ship.pose.point, self.prey.pose.point) > reach:
            return []
        return sorted((each for each in self._all() if each), key=lambda each: each.risk)

    def _all(self) -> Iterator[Charge | None]:
        for backing in _BACKINGS:
            start = self.ship.pose.ahead(-backing)
            yield self._solve(backing, partial(self._straight, start))
            for angle in self.angles:
                for last in _LAST_LEGS if backing < 1 else _LAST_LEGS[:1]:
                    yield self._solve(backing, self._dogleg(start, angle, last))

    def _solve(
        self, backing: float, course: Callable[[Pose], tuple[list[Leg], float]]
    ) -> Charge | None:
        """Find the moment at which the course to where she will be takes just that long."""

        tried: dict[float, tuple[list[Leg], float, float]] = {}

        def attempt(time: float) -> tuple[list[Leg], float, float]:
            # For a prey that lies still, every moment gives the same course.
            if (gone := self.prey.way * time) not in tried:
                legs, off_best = course(self.prey.pose.ahead(gone))
                legs = [Leg(-backing), *legs]
                tried[gone] = legs, off_best, self.helm.duration(legs)
            return tried[gone]

        early = 0.0
        for late in (0.33, 0.66, 0.98):
            if attempt(late)[2] <= late:
                break
            early = late
        else:
            return None
        for _ in range(5):
            middle = (early + late) / 2
            early, late = (early, middle) if attempt(middle)[2] <= middle else (middle, late)
        legs, off_best, time = attempt(late)
        if run(legs) < self.least_run or math.isinf(off_best):
            return None
        return Charge(legs, time, time + off_best / 200 + len(legs) / 100)

    def _straight(self, start: Pose, prey: Pose) -> tuple[list[Leg], float]:
        heading = bearing(start.point, prey.point)
        angle = abs(turn_between(prey.heading, heading))
        distance = math.dist(start.point, prey.point) - self._standoff(angle)
        if self.angles is SWIPING:
            impact = self._impact(prey, SWIPING[angle > 90], self._side(start))
            heading, distance = bearing(start.point, impact), math.dist(start.point, impact)
            angle = self._side(start) * turn_between(prey.heading, heading)
        off = min(abs(angle - each) for each in self.angles)
        legs = [Leg(angle=turn_between(start.heading, heading)), Leg(max(distance, 0.01))]
        return legs, self._off_best(angle) if off <= 12 else math.inf

    def _dogleg(
        self, start: Pose, angle: float, last: float
    ) -> Callable[[Pose], tuple[list[Leg], float]]:
        side = self._side(start)

        def course(prey: Pose) -> tuple[list[Leg], float]:
            heading = prey.heading + side * angle
            impact = self._impact(prey, angle, side)
            mark = toward(impact, heading, -last)
            return legs_through(start, [mark, impact]), self._off_best(angle)

        return course

    def _side(self, start: Pose) -> int:
        """She comes in from the side of the prey's track that she is on."""
        return -1 if relative(self.prey.pose, start.point)[1] > 0 else 1

    def _impact(self, prey: Pose, angle: float, side: int) -> Point:
        """Where her centre is as she strikes the middle of the prey's side, or her stern."""
        hull, heading = self.ship.hull, prey.heading + side * angle
        if angle == 0:
            return prey.ahead(-self.prey.hull.radius - hull.radius).point
        aim = toward(prey.point, prey.heading - side * 90, self.prey.hull.beam / 2)
        if self.angles is RAMMING:
            return toward(aim, heading, -hull.radius)
        # At a shallow angle it is her shoulder that touches, not her stem.
        inboard = heading - math.copysign(90, side * (90 - angle))
        return toward(toward(aim, inboard, hull.beam / 2), heading, -hull.length * (0.5 - END))

    def _standoff(self, angle: float) -> float:
        """Centre to centre, when a bow aimed at her centre touches."""
        across = self.prey.hull.beam / 2 / max(math.sin(math.radians(angle)), 0.01)
        return self.ship.hull.radius + min(across, self.prey.hull.radius)

    def _off_best(self, angle: float) -> float:
        return min(abs(angle - self.angles[0]), 30)
