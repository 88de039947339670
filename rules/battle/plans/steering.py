"""What `face`, `keep` and `evade` make of each move, and where `facing` steers for."""

import math
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import Any

import numpy as np
import shapely

from rules.battle.captains.intents import Intent
from rules.battle.captains.seamanship import Captain, Sounding, Spread, Weighing
from rules.battle.plans.handling import Body, Handling, Plot, Way
from rules.battle.state import Ship
from rules.orders.order import Clause
from rules.orders.plans import EVADE, KEEP, TACK
from rules.sea.clearance import gap
from rules.sea.geometry import Floats, Point, Pose, bearing, toward, turn_between
from rules.sea.terrain import Chart, is_land

# In degrees: she has her bow to a ship, and she is on a heading.
BOW_ON = 5
ON_HEADING = 2
# In hull lengths: so near her place, she is there.
ON_STATION = 0.3
# In degrees: the most that she turns at the end of her way to a point.
_LONGEST_TURN = 260
# A turn that carries her forward must go a little further, or less far, to point at a ship.
_ALLOWANCES = (0, 4, -4, 8, -8, 15, -15, 25, -25)
# Costs are in units of distance. These are for ending with no way on, and close to a lee shore.
_STALLING = 2.0
_EMBAYED = 1.5
# To be this much too near is as bad as to be one too far.
_TOO_NEAR = 0.6
# For each unit that she moves, so that she does no more than she needs to.
_EFFORT = 0.02
# For a blow that is sure to fall, and for ending in each enemy's reach.
_STRUCK = 30.0
_IN_REACH = 1.0
# In hull lengths beyond every enemy's reach, where she has run far enough.
_SAFE = 2


class Manoeuvrer(Captain[Plot]):
    """A captain whose rows are plotted moves, so that a game need know nothing of his order."""

    soundings = 80
    shortlist = 1

    def __init__(
        self, handling: Handling[Any, Any], body: Body, aim: Clause, allowed: Callable[[Plot], bool]
    ) -> None:
        ship, self.target = body[0], handling.table.ships.get(aim.target or "")
        super().__init__(Intent(ship, aim.verb))
        self.handling, self.body, self.aim, self.allowed = handling, body, aim, allowed
        self.plots = handling.plots(body, self._turns(ship))

    def weigh(self, spread: Spread[Plot]) -> Weighing:
        verb = self.aim.verb
        costs = _EFFORT * np.array([self._travel(plot) for plot in self.plots])
        if verb in (KEEP, EVADE):
            costs += self._dangers() if verb is EVADE else list(map(self._off_range, self.plots))
            costs += [self._hazard(plot) for plot in self.plots]
        else:
            costs += [abs(self._off_heading(plot)) for plot in self.plots]
        costs[1:] += _EFFORT
        return Weighing(np.repeat(-costs[:, None], len(spread), axis=1), {})

    def sound(self, row: int, friends: Mapping[str, Plot]) -> Sounding[Plot]:
        plot = self.plots[row]
        if row and not self.allowed(plot):
            return Sounding(plot, cost=math.inf)
        return Sounding(plot, self.handling.obstacle(self.body, plot, friends) if row else "")

    def range_after(self, plot: Plot, later: float = 0) -> float:
        """To her target, when this move is over or so many moves later if both keep on."""
        assert self.target
        target, travel = self.target, self._travel(plot)
        there = self.handling.expected(target).ahead(later * target.way)
        ends = ((ship.hull, plot.ends.get(ship.code)) for ship in self.body)
        return min(
            gap(hull, end.ahead(later * travel), target.hull, there) for hull, end in ends if end
        )

    def _turns(self, ship: Ship) -> list[float]:
        if self.aim.verb is TACK:
            return [self.handling.tacking(ship)]
        if not (other := self.target or min(self._enemies, key=ship.range_to, default=None)):
            return [0] if self.aim.verb is EVADE else [self._to_heading(ship.pose)]
        at_her = turn_between(ship.pose.heading, bearing(ship.pose.point, other.pose.point))
        if self.aim.verb in (KEEP, EVADE):
            return [at_her, turn_between(0, at_her + 180)]
        return [at_her + each for each in _ALLOWANCES]

    @property
    def _enemies(self) -> list[Ship]:
        return self.handling.table.enemies(self.body[0]) if self.aim.verb is EVADE else []

    def _end(self, plot: Plot) -> Pose:
        return plot.ends[self.code]

    def _travel(self, plot: Plot) -> float:
        return math.dist(self.intent.ship.pose.point, self._end(plot).point)

    def _to_heading(self, pose: Pose) -> float:
        return turn_between(pose.heading, float(self.aim.amount or 0))

    def _off_heading(self, plot: Plot) -> float:
        ship, end = self.intent.ship, self._end(plot)
        if self.aim.verb is TACK:
            # Wearing round would reach the same heading, but is not what she was told.
            return self.handling.tacking(ship) - sum(map(turn_of, plot.clauses))
        if not self.target:
            return self._to_heading(end)
        off = turn_between(end.heading, bearing(end.point, self.target.pose.point))
        return max(abs(off) / 20, abs(off) - BOW_ON / 2)

    def _off_range(self, plot: Plot) -> float:
        wanted = float(self.aim.amount or 0)
        now, soon = (self.range_after(plot, later) - wanted for later in (0, 0.5))
        # Half of next turn's trouble counts, or she would wait until too late to turn.
        return max(0 if self.aim.least else now, -now / _TOO_NEAR) + max(0, -soon) / 2

    def _dangers(self) -> Floats:
        handling, ship = self.handling, self.intent.ship
        if not (reaches := handling.reaches(self.aim.target)):
            return np.zeros(len(self.plots))
        ends = shapely.points([self._end(plot).point for plot in self.plots])[:, None]
        inside = shapely.intersects(ends, reaches)
        room = shapely.distance(ends, shapely.boundary(reaches)) * np.where(inside, -1, 1)
        safety = np.minimum(room.min(axis=1), _SAFE * ship.hull.length)
        struck = handling.exposure(ship, self.plots, self.target)
        return np.asarray(_STRUCK * struck + _IN_REACH * inside.sum(axis=1) - safety)

    def _hazard(self, plot: Plot) -> float:
        ahead = self._end(plot).ahead(1.5 * self.intent.ship.hull.length).point
        return _STALLING * plot.stalls + _EMBAYED * (not is_water(self.handling.table.chart, ahead))


def turn_of(leg: Clause) -> float:
    """In degrees, and negative to port."""
    if leg.verb.takes != ("angle",):
        return 0
    return float(leg.amount or 0) * (-1 if leg.verb.name.endswith("port") else 1)


def last_turn(handling: Handling[Any, Any], body: Body, goal: Pose) -> float | None:
    """The turn that would end near enough to a point, on its heading. None if she is not there."""
    start, radius, lead, slack, _ = handling.turning_circle(body)
    short = turn_between(start.heading, goal.heading)
    for turn in (short, short - math.copysign(360, short)):
        chord = 2 * radius * math.sin(math.radians(abs(turn)) / 2)
        off = math.dist(
            toward(start.point, start.heading + turn / 2, chord), goal.ahead(lead).point
        )
        if abs(turn) <= _LONGEST_TURN and off <= (slack or ON_STATION * body[0].hull.length):
            return turn
    return None


def is_water(chart: Chart, point: Point) -> bool:
    return chart.holds(point) and not is_land(chart, point)


def way_to(start: Pose, end: Pose, radius: float) -> tuple[Way, Point]:
    """The shortest of the `ways_to` a place."""

    def length(found: tuple[Way, Point]) -> tuple[float, float, Way]:
        turning = math.radians(abs(found[0].turn) + abs(found[0].last_turn))
        return round(found[0].run + radius * turning, 4), turning, found[0]

    return min(ways_to(start, end, radius), key=length, default=(Way(0, 0, 0), end.point))


def ways_to(start: Pose, end: Pose, radius: float) -> Iterator[tuple[Way, Point]]:
    """Each way that is a turn, a run and a turn; and where its last turn begins."""
    for first, last in product((1, -1), repeat=2):
        leaves = toward(start.point, start.heading + 90 * first, radius)
        joins = toward(end.point, end.heading + 90 * last, radius)
        apart, across = math.dist(leaves, joins), (first - last) * radius
        if apart > abs(across):
            course = bearing(leaves, joins) + math.degrees(math.asin(across / apart))
            run = math.sqrt(apart**2 - across**2)
            way = Way(_swing(start.heading, course, first), run, _swing(course, end.heading, last))
            if abs(way.last_turn) <= _LONGEST_TURN:
                yield way, toward(joins, course - 90 * last, radius)


def _swing(heading: float, wanted: float, hand: int) -> float:
    """A hair the wrong way is not worth a whole circle."""
    return hand * ((hand * (wanted - heading) + BOW_ON) % 360 - BOW_ON)
