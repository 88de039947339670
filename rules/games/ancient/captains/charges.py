"""Find courses that ram or swipe a ship, if she keeps her course and speed."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from rules.games.ancient.book import Book
from rules.games.ancient.ship import Galley
from rules.sea.geometry import END, Point, Pose, bearing, relative, toward, turn_between
from rules.sea.legs import Leg

# Angles between the two keels: best first, and well inside what the rules ask.
RAMMING = (90, 65, 115, 0)
SWIPING = (25, 155)
_BACKINGS = (0.0, 0.6, 1.2)
_LAST_LEGS = (0.5, 1.4)
# The moments tried in turn, until she can be there by one of them.
_MOMENTS = (0.33, 0.66, 0.98)
# In turns: how closely the moment of impact is found.
_PUNCTUAL = 0.011
# In inches: a mark this near is not worth turning for.
_ON_THE_MARK = 0.05

# Given how far the prey has gone: a turn and a run, a second turn and a last run.
_Way = Callable[[float], tuple[float, float, float, float]]


@dataclass(frozen=True)
class Charge:
    # Up to the moment of impact, and how far into the turn that is.
    legs: list[Leg]
    time: float
    # Sooner and squarer is likelier to land.
    risk: float


class Hunt:
    """All is reckoned as if the prey started from the origin, heading north."""

    def __init__(self, ship: Galley, prey: Galley, book: Book, angles: tuple[int, ...]) -> None:
        self.ship, self.prey, self.angles = ship, prey, angles
        self.helm = ship.helm(book)
        self.least_run = book.ram.run + 0.05 if angles is RAMMING else 0.2
        forward, starboard = relative(prey.pose, ship.pose.point)
        self.start = Pose(starboard, forward, ship.pose.heading - prey.pose.heading)

    def charges(self) -> list[Charge]:
        """Every charge that can strike home this turn, best first."""
        reach = self.helm.ahead + abs(self.prey.way) + self.ship.hull.length + 1
        if math.hypot(*self.start.point) > reach:
            return []
        return sorted((each for each in self._all() if each), key=lambda each: each.risk)

    def _all(self) -> Iterator[Charge | None]:
        for backing in _BACKINGS:
            start = self.start.ahead(-backing)
            # She comes in from the side of the prey's track that she is on.
            side = -1 if start.x > 0 else 1
            yield self._solve(backing, start, partial(self._straight, start, side))
            for angle in self.angles:
                impact, heading = self._impact(angle, side), side * angle
                for last in _LAST_LEGS if backing < 1 else _LAST_LEGS[:1]:
                    mark = Pose(*impact, heading).ahead(-last)
                    if self._within_reach(backing, start, mark, last):
                        yield self._solve(backing, start, partial(_dogleg, start, mark, last))

    def _within_reach(self, backing: float, start: Pose, mark: Pose, last: float) -> bool:
        """Whether she could do it by the shortest run and the least turning that there can be."""
        least, most = sorted((mark.y, mark.y + self.prey.way))
        inches = math.hypot(mark.x - start.x, max(least - start.y, start.y - most, 0)) + last
        turning = abs(turn_between(start.heading, mark.heading))
        return self.helm.cost_of(inches, backing, turning) < 1

    def _solve(self, backing: float, start: Pose, way: _Way) -> Charge | None:
        if (moment := self._moment(backing, way)) is None:
            return None
        turn, run, second, last = way(self.prey.way * moment)
        angle = turn_between(0, start.heading + turn + second) * (-1 if start.x > 0 else 1)
        angle = abs(angle) if self.angles is RAMMING else angle
        if run + last < self.least_run or min(abs(angle - each) for each in self.angles) > 12:
            return None
        time = self.helm.duration(run + last, backing, abs(turn) + abs(second))
        legs = [Leg(-backing), Leg(angle=turn), Leg(run), Leg(angle=second), Leg(last)]
        legs = legs if last else legs[:3]
        off_best = min(abs(angle - self.angles[0]), 30)
        return Charge(legs, time, time + off_best / 200 + len(legs) / 100)

    def _moment(self, backing: float, way: _Way) -> float | None:
        """When the way to where the prey will be takes just that long."""

        def overdue(moment: float) -> float:
            turn, run, second, last = way(self.prey.way * moment)
            return self.helm.duration(run + last, backing, abs(turn) + abs(second)) - moment

        if not self.prey.way:
            return _MOMENTS[-1] if overdue(_MOMENTS[-1]) <= 0 else None
        early = 0.0
        for late in _MOMENTS:
            if overdue(late) <= 0:
                break
            early = late
        else:
            return None
        while late - early > _PUNCTUAL:
            middle = (early + late) / 2
            early, late = (early, middle) if overdue(middle) <= 0 else (middle, late)
        return late

    def _straight(self, start: Pose, side: int, gone: float) -> tuple[float, float, float, float]:
        here = (start.x, start.y - gone)
        heading = bearing(here, (0, 0))
        angle = abs(turn_between(0, heading))
        distance = math.hypot(*here) - self._standoff(angle)
        if self.angles is SWIPING:
            impact = self._impact(SWIPING[angle > 90], side)
            heading, distance = bearing(here, impact), math.dist(here, impact)
        return turn_between(start.heading, heading), max(distance, 0.01), 0.0, 0.0

    def _impact(self, angle: float, side: int) -> Point:
        """Where her centre is as she strikes the middle of the prey's side, or her stern."""
        hull, heading = self.ship.hull, side * angle
        if angle == 0:
            return (0, -self.prey.hull.radius - hull.radius)
        aim = (-side * self.prey.hull.beam / 2, 0)
        if self.angles is RAMMING:
            return toward(aim, heading, -hull.radius)
        # At a shallow angle it is her shoulder that touches, not her stem.
        inboard = heading - math.copysign(90, side * (90 - angle))
        return toward(toward(aim, inboard, hull.beam / 2), heading, -hull.length * (0.5 - END))

    def _standoff(self, angle: float) -> float:
        """Centre to centre, when a bow aimed at her centre touches."""
        across = self.prey.hull.beam / 2 / max(math.sin(math.radians(angle)), 0.01)
        return self.ship.hull.radius + min(across, self.prey.hull.radius)


def _dogleg(start: Pose, mark: Pose, last: float, gone: float) -> tuple[float, float, float, float]:
    east, north = mark.x - start.x, mark.y + gone - start.y
    run = math.hypot(east, north)
    if run <= _ON_THE_MARK:
        return 0.0, 0.0, turn_between(start.heading, mark.heading), last
    heading = math.degrees(math.atan2(east, north))
    return turn_between(start.heading, heading), run, turn_between(heading, mark.heading), last
