"""Steer a ship toward a point, by the best move that collides with nothing."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import pairwise

from rules.sea.geometry import Point, Pose, bearing, turn_between
from rules.sea.legs import Leg, split, waypoints
from rules.sea.move_limits import MoveLimits
from rules.sea.route import IN_SIGHT, route
from rules.sea.terrain import Edge
from rules.sea.traffic import SHORE, Traffic

_DETOURS = (15, -15, 30, -30, 50, -50, 75, -75, 105, -105)
_CLOSE_ENOUGH = 0.05
# In moves: a detour must gain more than this on stopping short.
_NO_BETTER = 0.05
_MOST_CUTS = 2
_WEDGED = 0.15


def legs_through(start: Pose, points: Sequence[Point]) -> list[Leg]:
    """Turn toward each point in order, and run to it."""
    legs: list[Leg] = []
    here, heading = start[:2], start.heading
    for point in points:
        if (distance := math.dist(here, point)) > _CLOSE_ENOUGH:
            wanted = bearing(here, point)
            legs += Leg(0.0, turn_between(heading, wanted)), Leg(distance)
            here, heading = point, wanted
    return legs


def _begins_with(legs: Sequence[Leg], start: Sequence[Leg]) -> bool:
    """Whether a move follows the whole track of another, at whatever pace."""
    if not 0 < len(start) <= len(legs):
        return False
    last = len(start) - 1
    for index in range(last):
        if legs[index][:2] != start[index][:2]:
            return False
    (distance, angle, _, _), (far, wide, _, _) = legs[last], start[last]
    return distance / far >= 1 if far else wide != 0 and angle / wide >= 1


@dataclass(frozen=True)
class Steersman:
    """Chooses one ship's move, given what the other ships are expected to do."""

    code: str
    pose: Pose
    helm: MoveLimits
    traffic: Traffic
    # Ships that he makes no effort to miss.
    ignoring: Collection[str] = ()
    exit: Edge | None = None

    def first_foul(self, legs: Sequence[Leg]) -> tuple[float, str] | None:
        return self.traffic.first_foul(self.code, legs, self.ignoring, self.exit)

    def make_for(self, goal: Point, then_face: Point | None = None) -> list[Leg]:
        """Timed legs toward a point: straight if the way is clear, else the best detour."""
        points = route(self.traffic.chart, self.pose.point, goal)[:IN_SIGHT]
        direct = legs_through(self.pose, points)
        if then_face:
            end = waypoints(self.pose, direct)[-1]
            direct.append(Leg(angle=turn_between(end.heading, bearing(end.point, then_face))))
        legs = self.helm.timed(self.helm.fit(direct))
        if not (foul := self.first_foul(legs)):
            return legs
        best = self._best_detour(legs, foul[0], points)
        # Boxed in, any move that frees her beats lying still. At the goal's door, it does not.
        gain = self._still_to_go([], points) - best[0]
        if math.dist(self.pose.point, goal) < 2:
            return best[1] if gain > 0 else []
        if gain < _WEDGED and (swing := self._swing_off_shore(direct[0])):
            return swing
        return best[1] if gain > -1 else []

    def _best_detour(
        self, direct: list[Leg], fouls_at: float, points: Sequence[Point]
    ) -> tuple[float, list[Leg]]:
        """What is left to go after the best clear move, and that move.

        The most hopeful is checked next. One that collides is cut short, and queued again.
        """
        helm = self.helm
        # With each, how often it has been cut short.
        hopes = [
            (self._still_to_go(d, points), 0, d) for d in map(helm.fit, self._detours(points[0]))
        ]
        heapify(hopes)
        dead_ends: list[list[Leg]] = []

        def cut_short(legs: list[Leg], time: float, cuts: int) -> None:
            if not cuts:
                dead_ends.append(split(legs, time)[0])
            shorter = helm.fit(split(legs, time - 0.05)[0])
            if shorter and cuts < _MOST_CUTS:
                bias = _NO_BETTER if legs is direct else 0.0
                heappush(hopes, (self._still_to_go(shorter, points) - bias, cuts + 1, shorter))

        cut_short(direct, fouls_at, 0)
        while hopes:
            _, cuts, detour = heappop(hopes)
            legs = helm.timed(detour)
            if not legs or (not cuts and any(_begins_with(legs, each) for each in dead_ends)):
                continue
            if not (foul := self.first_foul(legs)):
                return self._still_to_go(legs, points), legs
            cut_short(legs, foul[0], cuts)
        return math.inf, []

    def _swing_off_shore(self, turn: Leg) -> list[Leg]:
        """With no room to turn, he lets her stern bear on the shore and edge her out."""
        legs = self.helm.timed(self.helm.fit([turn]))
        foul = self.first_foul(legs)
        return (
            legs if foul and foul[1] == SHORE and self.traffic.swings_clear(self.code, legs) else []
        )

    def _detours(self, point: Point) -> Iterator[list[Leg]]:
        distance = math.dist(self.pose.point, point)
        turn = turn_between(self.pose.heading, bearing(self.pose.point, point))
        for offset in _DETOURS:
            first = [Leg(angle=turn_between(0, turn + offset)), Leg(min(distance, 2.0))]
            yield first + legs_through(waypoints(self.pose, first)[-1], [point])
            yield [first[0], Leg(max(distance * math.cos(math.radians(offset)), 1.0))]
        yield [Leg(-self.helm.astern)]
        for clear_first in (Leg(1.0), Leg(-0.5), Leg(2.0), Leg(-1.2)):
            onward = legs_through(self.pose.ahead(clear_first.distance), [point])
            yield [clear_first, *onward]
            for offset in (45, -45, 90, -90):
                yield [clear_first, Leg(angle=turn_between(0, turn + offset)), Leg(2.0)]

    def _still_to_go(self, legs: Sequence[Leg], points: Sequence[Point]) -> float:
        """In moves, counting the turn that she would need."""
        end = waypoints(self.pose, legs)[-1]
        if len(points) == 1:
            distance = math.dist(end[:2], points[0])
            turn = turn_between(end.heading, bearing(end[:2], points[0]))
            return self.helm.cost_of(distance, 0, abs(turn)) if distance > _CLOSE_ENOUGH else 0.0
        # She may aim past a mark only once she is on the stretch that follows it.
        onward = [
            index
            for index, (mark, following) in enumerate(pairwise(points), 1)
            if max(math.dist(end.point, mark), math.dist(end.point, following))
            <= math.dist(mark, following) + _CLOSE_ENOUGH
        ]
        return min(self.helm.cost(legs_through(end, points[first:])) for first in (0, *onward))
