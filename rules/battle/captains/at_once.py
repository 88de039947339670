"""The seamanship that is common to games in which all ships move at once."""

import math
import threading
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import shapely

from rules.battle.captains.intents import Intent
from rules.battle.captains.planner import Plan
from rules.battle.captains.seamanship import (
    Captain,
    Flags,
    Reply,
    Seamanship,
    Sounding,
    Spread,
    Weighing,
)
from rules.battle.captains.spread import Spreads
from rules.battle.captains.tracks import STEPS, Hulls, Tracks
from rules.battle.play.courses import Course, steady_courses
from rules.battle.state import Ship, Table
from rules.game import Side
from rules.orders.order import Clause
from rules.sea.geometry import Point, Shape, toward, turn_between
from rules.sea.legs import Leg, waypoints
from rules.sea.terrain import land
from rules.sea.traffic import Traffic

# Beside keeping her course and speed, which has a weight of 1.
_LYING_STILL = 0.5
# Places to attack from: degrees off the target's bow, and how many inches worse than her beam.
_BEARINGS = ((90, 0), (-90, 0), (135, 1), (-135, 1), (180, 1), (45, 2), (-45, 2))
OFFING = 2.5
# In degrees: less than this is no turn to speak of.
_VEERING = 20
# In inches: a ship that ends this near where her way would take her has kept on.
_KEEPING_ON = 0.3
# By thread, since a seamanship changes as it is used.
_latest = threading.local()


class Steered(NamedTuple):
    courses: dict[str, Course]
    # Of the ships whose captains chose for themselves: not those in a group's manoeuvre or a tow.
    chosen: Plan[Course]


class SeamanshipAtOnce(Seamanship[Course]):
    rounds = 3
    # See `Hulls.pointed`.
    pointed = False
    # The most enemies that a captain with a target keeps an eye on.
    watches = 5

    def __init__(self, table: Table[Any]) -> None:
        super().__init__(table)
        self.ships = table.on_table()
        self.rows = {ship.code: row for row, ship in enumerate(self.ships)}
        self.hulls = Hulls.of([ship.hull for ship in self.ships])._replace(pointed=self.pointed)
        self.centres = np.array([complex(*ship.pose.point) for ship in self.ships])
        self._tracks: dict[tuple[str, tuple[Leg, ...], float], Tracks] = {}
        self._near: dict[tuple[str, bool], list[Ship]] = {}
        self._traffic: dict[Side, tuple[Traffic, dict[str, Course]]] = {}
        self.spreads: Spreads[Course] = Spreads(self)
        self.second_guess = cache(self.spreads.second_guess)

    @classmethod
    def at(cls, table: Table[Any], book: Any) -> Self:
        """The one in use, if the position is the same: a player previews it many times, and then
        it is played. It holds nobody's orders."""
        key = cls, id(book), table.model_dump_json()
        if getattr(_latest, "key", None) != key:
            _latest.seamanship, _latest.key = cls(table, book), key  # type: ignore[call-arg]
        seamanship: Self = _latest.seamanship
        return seamanship

    @abstractmethod
    def speed(self, ship: Ship) -> float:
        """The furthest that she can go this turn. Nothing, if she is sure to stay where she is."""

    @abstractmethod
    def arms_reach(self, ship: Ship) -> float:
        """How far from her hull she can grapple or shoot."""

    @cached_property
    def speeds(self) -> Any:
        return np.array([self.speed(ship) if ship.in_play else 0.0 for ship in self.ships])

    @cached_property
    def bound(self) -> Flags:
        """The ships that have no choice of move."""
        return np.asarray(self.speeds == 0)

    @cached_property
    def _arms(self) -> Any:
        return np.array([self.arms_reach(ship) + ship.hull.length for ship in self.ships])

    def within_reach(self, ship: Ship, hostile: bool) -> list[Ship]:
        """The enemies, or else the other hulls, that she could meet this turn. Nearest first."""
        if (key := (ship.code, hostile)) not in self._near:
            self._near[key] = self._look_round(ship, hostile)
        return self._near[key]

    def _look_round(self, ship: Ship, hostile: bool) -> list[Ship]:
        row = self.rows[ship.code]
        apart = np.abs(self.centres - self.centres[row]).round(6)
        arms = np.maximum(self._arms, self._arms[row]) if hostile else 2 * ship.hull.length
        near = np.flatnonzero(apart < self.speeds + self.speeds[row] + arms)
        others = (self.ships[each] for each in near[apart[near].argsort(kind="stable")].tolist())
        return [s for s in others if s.code != ship.code and s.is_enemy_of(ship) == hostile]

    def watched(self, intent: Intent) -> list[Ship]:
        """The enemies that her captain allows for. Her target is the first."""
        first = [intent.target] if intent.target else []
        near = self.within_reach(intent.ship, hostile=True)
        if not first:
            return near
        return [*first, *(s for s in near if s.code != first[0].code)][: self.watches]

    def track(self, ship: Ship, course: Course | None, until: float = 1.0) -> Tracks:
        """Halted at `until`, or at her impact if that is sooner."""
        legs, until = (course.legs, min(until, course.impact)) if course else ([], 1.0)
        if (key := (ship.code, tuple(legs), until)) not in self._tracks:
            self._tracks[key] = (
                self.track(ship, Course(legs)).halted(np.array([until * STEPS]))
                if until < 1
                else Tracks.of([(ship.pose, legs)])
            )
        return self._tracks[key]

    def traffic(self, side: Side, friends: Mapping[str, Course]) -> Traffic:
        """With these courses expected of friends, and enemies keeping their course and speed."""
        if side not in self._traffic:
            traffic = Traffic(self.table.chart, [(s.code, s.hull, s.pose) for s in self.ships])
            for code, course in steady_courses(self.table, side).items():
                traffic.expect(code, course.legs)
            self._traffic[side] = traffic, {}
        traffic, known = self._traffic[side]
        for code in known.keys() - friends.keys():
            traffic.expect(code, [])
            del known[code]
        for code, course in friends.items():
            if known.get(code) is not course:
                traffic.expect(code, course.legs, course.impact)
                known[code] = course
        return traffic

    def guesses(self, side: Side) -> list[Reply[Course]]:
        enemy = next(each for each in self.table.fleets if each != side)
        steady = steady_courses(self.table, enemy)
        unstopped = {c: each for c, each in steady.items() if self.predictable(self.table.ships[c])}
        return [Reply(steady), Reply(unstopped, _LYING_STILL)]

    def kept_on(self, ship: Ship) -> bool:
        """Whether this ship, now that she has moved, was free and in reach of the enemy, and yet
        held her course and speed. A game records it, to know next turn who is `predictable`."""
        was = self.table.ships[ship.code]
        return (
            math.dist(was.pose.ahead(was.way).point, ship.pose.point) < _KEEPING_ON
            and abs(turn_between(was.pose.heading, ship.pose.heading)) < 1
            and bool(self.speed(was) and self.within_reach(was, hostile=True))
        )

    def bearings(self, intent: Intent) -> Sequence[tuple[float, float]]:
        """Where to attack from, in degrees off the target's bow, each with its drawback."""
        return _BEARINGS

    def places(self, intent: Intent) -> Sequence[tuple[float, Point]]:
        if not (target := intent.target):
            return ()
        chart, pose = self.table.chart, target.pose
        places = [
            (far, toward(pose.point, pose.heading + off, OFFING))
            for off, far in self.bearings(intent)
        ]
        x, y = np.array([point for _, point in places]).T
        # A place is shut if land, or a hull that cannot move, lies on it or on the way in from it.
        rows = [self.rows[target.code], self.rows[intent.ship.code]]
        fixed = np.delete(self.centres, rows)[np.delete(self.bound, rows)]
        way_in = (x + 1j * y + 2 * self.centres[rows[0]]) / 3
        shut = (np.abs(fixed - way_in[:, None]) < target.hull.radius).any(axis=1)
        shut |= shapely.intersects_xy(land(chart), x, y)
        return [p for p, no in zip(places, shut, strict=True) if not no and chart.holds(p[1])]

    def manner(self, ship: Ship, move: Course | None) -> str:
        legs = move.legs if move else []
        turn = sum(leg.angle for leg in legs)
        if any(leg.distance < 0 for leg in legs):
            return "backing"
        if abs(turn) >= _VEERING:
            return "turning to port" if turn < 0 else "turning to starboard"
        run = sum(leg.distance for leg in legs)
        if not run:
            return "stopping" if ship.way else "lying still"
        if not ship.way:
            return "going ahead"
        return "keeping on" if math.isclose(run, ship.way, abs_tol=1) else "changing speed"

    def reach(self, ship: Ship) -> Shape:
        """A circle, unless the game knows better."""
        return ship.shape.buffer(self.speed(ship) + self.arms_reach(ship))

    def plotted(self, move: Course) -> Sequence[Clause]:
        return move.plot


def swept(tracks: Tracks, reach: float) -> Shape:
    """The water within reach of where these moves end."""
    ends = tracks.places[:, -1]
    water = shapely.MultiPoint(np.column_stack([ends.real, ends.imag])).convex_hull
    return water.buffer(reach, quad_segs=4)


class Errand(Captain[Course]):
    """A captain with no enemy to out-guess, whose one move is steered round his friends'."""

    def __init__(
        self,
        seamanship: SeamanshipAtOnce,
        intent: Intent,
        steer: Callable[[Intent, Traffic, Mapping[str, Course]], Course],
    ) -> None:
        super().__init__(intent)
        self.seamanship, self.steer = seamanship, steer
        self.waiting = False

    def weigh(self, spread: Spread[Course]) -> Weighing:
        return Weighing(np.zeros((1, len(spread))), {})

    def wait_for(self, move: Course | None) -> bool:
        # For a friend who lies still she might wait for ever.
        self.waiting = bool(self.intent.hostile and move and move.legs)
        return self.waiting

    def sound(self, row: int, friends: Mapping[str, Course]) -> Sounding[Course]:
        if self.waiting:
            return Sounding(Course([]))
        traffic = self.seamanship.traffic(self.intent.ship.side, friends)
        return Sounding(self.steer(self.intent, traffic, friends))

    def why_idle(self, sounding: Sounding[Course], row: int) -> str:
        ship, target = self.intent.ship, self.intent.target
        there = target and ship.is_within(target, ship.hull.beam)
        end = waypoints(ship.pose, sounding.move.legs)[-1]
        moves = math.dist(end.point, ship.pose.point) > ship.hull.beam
        turns = abs(end.heading - ship.pose.heading) > _VEERING
        return "" if moves or turns or there else "she finds no clear way"
