"""Finding a move for a ship that cannot pivot: to a place, or against another ship."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely

from rules.medieval.hazards import charted_hazards
from rules.medieval.pace import Move, Pace, Stretch, length, timed
from rules.medieval.vessel import Vessel
from rules.sea.geometry import TOLERANCE, Floats, Point, bearing, turn_between
from rules.sea.legs import track, waypoints
from rules.sea.route import route
from rules.sea.terrain import Edge
from rules.sea.traffic import SHORE, Traffic

MOMENTS = np.linspace(0, 1, 21)
# In inches of progress: what he would give up to miss a hazard, and to be 45° better pointed.
_HAZARD = 4.0
_POINTING = 0.8
# Lying still solves nothing, so away from the goal any move that loses less than this is better.
_IDLING = 1.5
_MARK_PASSED = 2.0
_STRIKES_TRIED = 8


@dataclass
class Pilot:
    pace: Pace
    traffic: Traffic
    # Ships that he makes no effort to miss.
    ignoring: Collection[str] = ()
    exit: Edge | None = None

    @property
    def ship(self) -> Vessel:
        return self.pace.ship

    def foul(self, move: Move) -> tuple[float, str] | None:
        if not move:
            return None
        return self.traffic.first_foul(self.ship.code, timed(move), self.ignoring, self.exit)

    def make_for(self, goal: Point, stopping: bool = False) -> Move:
        """The move that gains most and fouls nothing; failing that, the gentlest."""
        here = self.ship.pose.point
        marks = route(self.pace.table.chart, here, goal)
        while len(marks) > 1 and math.dist(here, marks[0]) < _MARK_PASSED:
            marks = marks[1:]
        moves = {tuple(move) for move in self._choices(marks[0])}
        best: tuple[float, Move] | None = None
        costs = sorted((self._cost(move, marks, stopping), move) for move in moves)
        ranked = [move for _, move in costs]
        for cost, move in costs:
            if best and cost >= best[0]:
                break
            if not self.foul(move):
                cost += _HAZARD * self.crosses_hazard(move)
                best = min(best or (cost, move), (cost, move))
        return best[1] if best else max(ranked, key=self._gentleness, default=())

    def strike(self, target: Vessel, expected: Floats, attack: bool, square: bool) -> Move:
        """A move that meets a ship on the track expected of her, or nothing."""
        top = self._top(attack)
        if math.dist(self.ship.pose.point, target.pose.point) > top + abs(target.way) + 3:
            return ()
        aims = {(float(x), float(y)) for x, y, _ in expected[[0, 5, 10, 15, 20]]}
        firsts = (None, 0.0, *self._helms(1) * square)
        paths = {tuple(self.pursuit(aim, first)) for aim in aims for first in firsts}
        distances = range(1, math.ceil(top) + 1)
        cuts = {tuple(self.pace.cut(path, distance)) for path in paths for distance in distances}
        # A move too short to bring her bow near the target's track is not worth a look.
        nearest = np.hypot(*(expected[:, :2] - self.ship.pose.point).T).min()
        least = nearest - self.ship.hull.radius - self.ship.hull.length - TOLERANCE
        long_enough = (cut for cut in cuts if max(length(cut), self.pace.headway) >= least)
        moves = [*{tuple(self.pace.fit(cut, attack)) for cut in long_enough} - {()}]
        aimed = sorted(zip(self._misses(moves, expected, square), moves, strict=True))
        for miss, move in aimed[:_STRIKES_TRIED]:
            foul = self.foul(move) if miss < math.inf else None
            if foul and foul[1] == target.code and not self.crosses_hazard(move, foul[0]):
                return move
        return ()

    def pursuit(self, aim: Point, first: float | None = None) -> list[Stretch]:
        """Sweep round toward a point as tightly as she can, after a given first turn if any."""
        pace, helm, pose = self.pace, self.pace.book.helm, self.ship.pose
        path: list[Stretch] = []
        passed = False
        for step in range(math.ceil(self._top(True) / helm.leg)):
            angle = turn_between(pose.heading, self.closest_heading(bearing(pose.point, aim)))
            if first is not None and not step:
                angle = first
            if passed or abs(angle) < 1 or not pace.ship.rudder:
                angle = 0
            angle = round(max(-helm.sweep, min(helm.sweep, angle)), 3)
            passed |= math.dist(pose.point, aim) <= helm.leg * 1.5 and abs(angle) < helm.sweep
            pose = pose.turned(angle).ahead(helm.leg)
            if path and not angle:
                path[-1] = Stretch(path[-1].angle, path[-1].distance + helm.leg)
            else:
                path.append(Stretch(angle, helm.leg))
        return path

    def closest_heading(self, wanted: float) -> float:
        """The nearest to it that she can sail."""
        if self.pace.sails_on(wanted):
            return wanted
        wind = self.pace.table.wind
        return wind + math.copysign(self.pace.book.wind.arc, turn_between(wind, wanted))

    def crosses_hazard(self, move: Move, until: float = 1) -> bool:
        ship = self.ship
        reach = abs(length(move)) + 0.1
        near = [
            h for h in charted_hazards(self.pace.table.chart) if 0 < h.distance(ship.shape) < reach
        ]
        if not near:
            return False
        hulls = ship.hull.along(track(ship.pose, timed(move), MOMENTS * until))
        return any(shapely.dwithin(hazard, hulls, 0.05).any() for hazard in near)

    def _top(self, attack: bool) -> float:
        return max(self.pace.most("straight", True), attack * self.pace.most("attack", True))

    def _helms(self, *shares: float) -> list[float]:
        sweep = self.pace.book.helm.sweep
        return [side * sweep * share for share in shares for side in (-1, 1)]

    def _choices(self, aim: Point) -> Iterator[Move]:
        pace, leg = self.pace, self.pace.book.helm.leg
        top, to_go = self._top(False), math.dist(self.ship.pose.point, aim)
        paths = [self.pursuit(aim, first) for first in (None, 0.0, *self._helms(1))]
        paths += [[Stretch(angle, top)] for angle in (0.0, *self._helms(0.4, 1))]
        paths += [[Stretch(angle, leg), Stretch(angle, top)] for angle in self._helms(1)]
        distances = {*range(1, math.ceil(top) + 1), round(min(to_go, top), 3), pace.headway}
        for path in paths:
            for distance in distances:
                move = pace.cut(path, distance)
                if move and pace.allows(move):
                    yield move
        if not pace.headway:
            yield ()
            yield from filter(None, (pace.fit([Stretch(0, -back)]) for back in (1, top)))

    def _cost(self, move: Move, marks: Sequence[Point], stopping: bool) -> float:
        end = waypoints(self.ship.pose, timed(move))[-1]
        to_go = math.dist(end.point, marks[0])
        off = abs(turn_between(end.heading, self.closest_heading(bearing(end.point, marks[0]))))
        cost = to_go + _POINTING * off / 45 * min(1.0, to_go)
        if stopping and len(marks) == 1:
            cost += 2 * max(0.0, self.pace.headway_after(length(move)) - to_go)
        elif len(marks) > 1:
            cost += sum(math.dist(*pair) for pair in pairwise(marks))
        # A round ship can never win back ground lost to leeward, so she may do better to wait.
        # So may a ship with no rudder, since rowing on will never bring her round.
        idle = not move and self.ship.oared and self.ship.rudder and (to_go > 2 or not stopping)
        return round(cost + _IDLING * idle, 6)

    def _gentleness(self, move: Move) -> tuple[bool, float]:
        time, what = self.foul(move) or (1, SHORE)
        return what == SHORE, time

    def _misses(self, moves: Sequence[Move], expected: Floats, square: bool) -> list[float]:
        """How wide of the target's centre her bow passes, and for a ram how far from square."""
        if not moves:
            return []
        hull, glancing_angle = self.ship.hull, self.pace.book.ram.glancing_angle
        mine = np.array([track(self.ship.pose, timed(move), MOMENTS) for move in moves])
        ways = np.radians(mine[..., 2])
        east = mine[..., 0] + hull.radius * np.sin(ways) - expected[:, 0]
        north = mine[..., 1] + hull.radius * np.cos(ways) - expected[:, 1]
        gaps = np.sqrt(east * east + north * north)
        least = gaps.min(axis=1)
        moments = (gaps <= np.maximum(least, hull.beam)[:, None]).argmax(axis=1)
        turns = expected[moments, 2] - mine[np.arange(len(moves)), moments, 2]
        glancing = square & (np.abs(np.abs((turns + 180) % 360 - 180) - 90) > 90 - glancing_angle)
        misses = np.maximum(least, hull.beam / 2) + 0.3 * glancing + 0.1 * MOMENTS[moments]
        return [round(miss, 6) for miss in np.where(least > hull.length, np.inf, misses).tolist()]
