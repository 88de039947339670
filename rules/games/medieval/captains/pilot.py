"""Find a legal, clear move to a place or alongside a friend, without pivoting."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import shapely

from rules.battle.play.courses import way_out
from rules.games.medieval.captains.intercept import MOMENTS, Intercept, pursuit
from rules.games.medieval.play.hazards import charted_hazards
from rules.games.medieval.play.speed import Move, Pace, Stretch, length, timed
from rules.games.medieval.play.weather import drifting
from rules.games.medieval.ship import Vessel
from rules.sea.clearance import PoseLike, gap
from rules.sea.geometry import Point, Pose, Shape, bearing, toward, turn_between
from rules.sea.legs import track, waypoints
from rules.sea.route import route
from rules.sea.terrain import OUTWARD, Edge
from rules.sea.traffic import SHORE, Traffic
from rules.sea.wind import off_downwind

# In inches of progress: what he would give up to miss a hazard, and to be 45° better pointed.
_HAZARD = 4.0
_POINTING = 0.8
# The same for a hazard, if she would otherwise wait in front of it for ever.
_ONLY_WAY = 1.5
# Lying still solves nothing, so away from the goal any move that loses less than this is better.
_IDLING = 1.5
# In inches of progress: what he gives up so as not to be carried into a friend next turn.
_CROWDING = 3.0
# A move that fouls something within this share of the turn would only grind against it.
AT_ONCE = 0.05
_MARK_PASSED = 2.0
_MEETINGS_TRIED = 10
# The moments of next turn at which he looks for this many inches of room.
_RUNNING_ON, _ROOM = (0.25, 0.5, 0.75, 1), 0.1


@dataclass
class Pilot:
    pace: Pace
    traffic: Traffic
    # Ships that she makes no effort to miss.
    ignoring: Collection[str] = ()
    exit: Edge | None = None
    # Where each friend near her will end, and how far that friend must then run on.
    consorts: Sequence[tuple[Pose, float]] = ()

    @property
    def ship(self) -> Vessel:
        return self.pace.ship

    def make_for(self, goal: Point, stopping: bool = False) -> Move:
        """The move that gains most and fouls nothing; failing that, the gentlest."""
        here = self.ship.pose.point
        marks = route(self.pace.table.chart, here, goal)
        while len(marks) > 1 and math.dist(here, marks[0]) < _MARK_PASSED:
            marks = marks[1:]
        best: tuple[float, Move] | None = None
        ranked, hazard = [], _ONLY_WAY if self.pace.stalled else _HAZARD
        for cost, move in self._choices(marks, stopping):
            if best and cost >= best[0]:
                break
            ranked.append(move)
            if self._allowed(move) and not self.foul(move):
                cost += hazard * self.crosses_hazard(move) + _CROWDING * self._crowds(move)
                best = min(best or (cost, move), (cost, move))
        if best:
            return best[1]
        gentlest = max(filter(self._allowed, ranked), key=self._gentleness, default=())
        pinned = self._gentleness(gentlest)[1] < AT_ONCE and not self.pace.headway
        return () if pinned else gentlest

    def way_out(self) -> Point:
        """Chooses her `exit`, and gives a point just beyond it."""
        table, side = self.pace.table, self.ship.side
        edge: Edge = table.fleets[side].edge
        # A runner gains nothing by any other edge, so she beats toward hers.
        if not (self.pace.sails_on(OUTWARD[edge]) or table.runs(side)):
            edge = min(OUTWARD, key=lambda each: off_downwind(OUTWARD[each], table.wind))
        home = table.fleets[side].model_copy(update={"edge": edge})
        bound = table.model_copy(update={"fleets": {side: home}})
        self.exit = edge
        return toward(way_out(bound, self.ship), OUTWARD[edge], 1)

    def meet(self, friend: Vessel, expected: Sequence[PoseLike]) -> Move:
        """A move that touches a ship on the track expected of her, or nothing."""
        moves = Intercept(self.pace, friend, expected, attack=False, square=False).moves()
        for move in islice(moves, _MEETINGS_TRIED):
            foul = self.foul(move)
            if foul and foul[1] == friend.code and not self.crosses_hazard(move, foul[0]):
                return move
        return ()

    def foul(self, move: Move) -> tuple[float, str] | None:
        """When the move would first bring her too close to something, and to what."""
        pace = self.pace
        adrift = not move and pace.off_the_wind
        if legs := drifting(pace.book, pace.table.wind).legs if adrift else timed(move):
            return self.traffic.first_foul(self.ship.code, legs, self.ignoring, self.exit)
        # Lying still, she may be in the way of a friend adrift.
        ignoring = [*self.ignoring, *(each.code for each in pace.table.enemies(self.ship))]
        return self.traffic.first_foul(self.ship.code, [], ignoring)

    def _crowds(self, move: Move) -> bool:
        """Whether she and a friend would then run on into each other."""
        hull, end = self.ship.hull, waypoints(self.ship.pose, timed(move))[-1]
        headway = self.pace.headway_after(length(move))
        return any(
            gap(hull, end.ahead(headway * time), hull, pose.ahead(run * time), _ROOM) < _ROOM
            for pose, run in self.consorts
            if (headway or run) and math.dist(end.point, pose.point) < headway + run + hull.length
            for time in _RUNNING_ON
        )

    def crosses_hazard(self, move: Move, until: float = 1) -> bool:
        ship, reach = self.ship, abs(length(move)) + 0.1
        if not (near := [hazard for hazard, distance in self._hazards if 0 < distance < reach]):
            return False
        hulls = ship.hull.along(track(ship.pose, timed(move), MOMENTS * until))
        return any(shapely.dwithin(hazard, hulls, 0.05).any() for hazard in near)

    @cached_property
    def _hazards(self) -> list[tuple[Shape, float]]:
        return [(h, h.distance(self.ship.shape)) for h in charted_hazards(self.pace.table.chart)]

    def _choices(self, marks: Sequence[Point], stopping: bool) -> Iterator[tuple[float, Move]]:
        """Moves and their costs, the best first. Not all are allowed."""
        aim = marks[0]
        pace, sweep, leg = self.pace, self.pace.book.helm.sweep, self.pace.book.helm.leg
        top, to_go = pace.top(), math.dist(self.ship.pose.point, aim)
        paths = {pursuit(pace, aim, first) for first in (None, 0.0, -sweep, sweep)}
        paths |= {(Stretch(sweep * share, math.inf),) for share in (0, -0.4, 0.4, -1, 1)}
        paths |= {(Stretch(angle, leg), Stretch(angle, math.inf)) for angle in (-sweep, sweep)}
        distances = {1, *range(2, math.ceil(top) + 1), round(min(to_go, top), 3), pace.headway}
        backs = {min(back, pace.most("astern")) for back in (1, top)} - {0}
        moves: set[Move] = set() if pace.headway else {(), *((Stretch(0, -b),) for b in backs)}
        waiting: list[tuple[float, Move]] = []
        for distance in sorted((d for d in distances if d), reverse=True):
            # No move gains more than its length, so short ones are drawn only if long ones fail.
            while waiting and waiting[0][0] < to_go - distance:
                yield waiting.pop(0)
            moves |= {tuple(pace.cut(path, distance)) for path in paths}
            waiting = sorted(waiting + [(self._cost(m, marks, stopping), m) for m in moves])
            moves = set()
        yield from waiting

    def _allowed(self, move: Move) -> bool:
        return not move or self.pace.allows(move)

    def _cost(self, move: Move, marks: Sequence[Point], stopping: bool) -> float:
        x, y, heading = self.ship.pose
        for angle, distance in move:
            heading += angle
            way = math.radians(heading)
            x, y = x + distance * math.sin(way), y + distance * math.cos(way)
        to_go = math.dist((x, y), marks[0])
        off = abs(turn_between(heading, self.pace.closest_heading(bearing((x, y), marks[0]))))
        cost = to_go + _POINTING * off / 45 * min(1.0, to_go)
        if stopping and len(marks) == 1:
            cost += 2 * max(0.0, self.pace.headway_after(length(move)) - to_go)
        # A round ship can never win back ground lost to leeward, so she may do better to wait.
        # So may a ship with no rudder, since rowing on will never bring her round.
        idle = not move and self.ship.oared and self.ship.rudder and (to_go > 2 or not stopping)
        return round(cost + _IDLING * idle, 6)

    def _gentleness(self, move: Move) -> tuple[bool, float]:
        time, what = self.foul(move) or (1, SHORE)
        return what == SHORE, time
