"""Steer a ship under sail. Each change of course costs a whole turn, so she makes few."""

import math
from collections.abc import Iterator

from rules.games.ancient.play.sailing import feigning, speed_on
from rules.games.ancient.ship import AncientView, Galley
from rules.sea.geometry import Point, bearing, relative, toward, turn_between
from rules.sea.legs import Leg
from rules.sea.route import route
from rules.sea.steering import Steersman
from rules.sea.terrain import Edge, landfall

# A course that passes this near the goal is good enough.
_NEAR = 0.25
_TRIED = 12
_FICKLE = 3


class Sailor:
    def __init__(self, view: AncientView, ship: Galley, steersman: Steersman) -> None:
        self.view, self.ship, self.steersman = feigning(view, ship), ship, steersman
        wind = view.table.wind
        # In a fickle wind, one who trimmed to every shift would never get under way.
        self.turn_costs = _FICKLE if view.table.options.wind_changes else 1
        # The closest that he can lie on each point of sail.
        edges = [] if wind is None else [point.up_to for point in view.book.sail.points]
        self.tacks = [(wind or 0) + side * angle for angle in edges for side in (1, -1)]

    def make_for(self, goal: Point, exit: Edge | None = None) -> list[Leg]:
        """The first leg of the quickest way there that starts in clear water."""
        pose, chart = self.ship.pose, self.view.table.chart
        ways = []
        for end in (goal, *(self._exits(exit) if exit else ())):
            mark, *onward = route(chart, pose.point, end)
            later = sum(map(math.dist, [mark, *onward], onward)) / 6 + len(onward)
            overshoot = 2.0 * bool(exit and not onward)
            ways += [(t + later, heading, run + overshoot) for t, heading, run in self._ways(mark)]
        for _, heading, run in sorted(ways)[:_TRIED]:
            if legs := self._start(heading, run):
                return legs
        return next(filter(None, (self._start(heading, 3) for heading in self.tacks)), [])

    def _exits(self, edge: Edge) -> Iterator[Point]:
        """Any point of the edge will do, so these are where his best courses meet it."""
        pose, chart = self.ship.pose, self.view.table.chart
        courses = (pose._replace(heading=heading) for heading in (pose.heading, *self.tacks))
        return filter(None, (landfall(chart, course, edge) for course in courses))

    def _ways(self, goal: Point) -> Iterator[tuple[float, float, float]]:
        """(turns, first heading, distance on it) for each way of one or two legs."""
        pose = self.ship.pose
        for first in (pose.heading, bearing(pose.point, goal), *self.tacks):
            speed = self._speed(first)
            turning = self.turn_costs * (abs(turn_between(pose.heading, first)) > 0.01)
            forward, aside = relative(pose._replace(heading=first), goal)
            if not speed:
                continue
            if forward > 0 and abs(aside) <= _NEAR:
                yield turning + forward / speed, first, forward
            after = toward(pose.point, first, speed)
            for second in (*self.tacks, bearing(after, goal)):
                angle = math.radians(second - first)
                if self._speed(second) and abs(math.sin(angle)) > 0.02:
                    last = aside / math.sin(angle)
                    run = forward - last * math.cos(angle)
                    if run > 0.5 and last > 0:
                        first_leg = turning + math.ceil(run / speed - 1e-6)
                        yield first_leg + 1 + last / self._speed(second), first, run

    def _speed(self, heading: float) -> float:
        return speed_on(self.view, self.ship, heading)

    def _start(self, heading: float, run: float) -> list[Leg]:
        turn, run = turn_between(self.ship.pose.heading, heading), min(run, self._speed(heading))
        if abs(turn) > 0.01:
            ahead = [Leg(angle=turn, time=0.3), Leg(min(run, 2), time=0.7)]
            return [Leg(angle=turn, time=1)] if run and not self.steersman.first_foul(ahead) else []
        for share in (1, 0.66, 0.33):
            legs = [Leg(run * share, time=1)]
            if run and not self.steersman.first_foul(legs):
                return legs
        return []
