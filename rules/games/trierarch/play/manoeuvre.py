"""Make one group's move: as far as the rules let it go, and lined up on any enemy it meets."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from rules.games.trierarch.book import Book
from rules.games.trierarch.play.bases import (
    FACES,
    SIDE,
    Face,
    berth,
    face_struck,
    lane,
    may_strike,
    offset,
    parallel,
    square,
    touching,
)
from rules.games.trierarch.play.formation import Formation, Leg, Legs, tidied, widest_wheel
from rules.games.trierarch.play.groups import Group, column, in_wake, pace
from rules.games.trierarch.play.obstacles import Passage, Waters
from rules.games.trierarch.play.zones import ZONE, Zones, inside
from rules.games.trierarch.ship import Sea, Unit
from rules.sea.geometry import Point, Pose, nearest_points, relative, stored, turn_between, within

# How far short of a flank a unit stops when it may not strike it.
_SHORT = 0.5
# In degrees: how often the swing of a wide front is checked for obstacles.
_SWING = 5
# After a glancing blow, the point of contact is known only to within this.
_GLANCING = 0.25


@dataclass(frozen=True)
class Move:
    legs: Legs = ()
    # What stopped it short, if it did not line up on that.
    met: str = ""
    ends: dict[str, Pose] = field(default_factory=dict)
    tracks: dict[str, tuple[Point, ...]] = field(default_factory=dict)

    @property
    def astern(self) -> bool:
        return len(self.legs) == 1 and self.legs[0].kind == "ahead" and self.legs[0].amount < 0


class _Lining(NamedTuple):
    """A wheel on the point of contact and a slide, which set one base on an enemy's edge."""

    code: str
    enemy: Unit
    face: Face
    pivot: Point
    goal: Formation
    # The whole move.
    legs: Legs
    # How far the wheel alone leaves it from the goal: ahead or astern, and to one side.
    gap: float
    aside: float
    # What it would take from a steered move.
    cost: float


class Manoeuvre:
    """What a group can do from where it stands. Nothing on the table is changed."""

    def __init__(self, table: Sea, book: Book, group: Group) -> None:
        self.table, self.book, self.group = table, book, group
        self.pace = pace(book, group)
        # The head of a column steers alone, and the rest follow.
        self.file = column(group)
        self.body = Formation.of({unit.code: unit.pose for unit in self.file[:1] or group})
        self.others = {u.code: u.pose for u in table.in_play() if u.code not in self.body.places}

    @cached_property
    def waters(self) -> Waters:
        return Waters(self.table.chart, self.others)

    @cached_property
    def enemies(self) -> dict[str, Unit]:
        """Those near enough to matter."""
        reach = self.pace + self.book.moving.zone + 2 * SIDE
        near = (other for unit in self.group for other in self.table.around(unit, reach))
        return {other.code: other for other in near if other.side != self.group[0].side}

    @cached_property
    def zones(self) -> Zones:
        poses = {code: enemy.pose for code, enemy in self.enemies.items()}
        return Zones(poses, self.waters, self.book.moving.zone)

    def back(self, distance: float) -> Move:
        poses = {unit.code: unit.pose for unit in self.group}
        if not all(parallel(pose, self.group[0].pose) for pose in poses.values()):
            return self._back_singly(distance)
        body = Formation.of(poses)
        waters = Waters(self.table.chart, {c: p for c, p in self.others.items() if c not in poses})
        legs = body.fit([Leg("ahead", -distance)], self.pace * self.book.moving.astern)
        return _moved(body, waters.pass_along(body, legs))

    def _back_singly(self, distance: float) -> Move:
        """A bent column has no one way astern, so each unit takes its own, the last first."""
        move = Move()
        for unit in reversed(self.file or self.group):
            alone = Manoeuvre(self.table, self.book, [unit])
            alone.pace, alone.others = self.pace, alone.others | move.ends
            own = alone.back(distance)
            ends, tracks = move.ends | own.ends, move.tracks | own.tracks
            move = Move(move.legs or own.legs, move.met or own.met, ends, tracks)
        return move

    def forward(self, legs: Sequence[Leg]) -> Move:
        return self.finish(self.attempt(legs))

    def attempt(
        self, legs: Sequence[Leg], line_up: Callable[[Legs], Legs | None] | None = None
    ) -> Passage:
        """What the leading bases make of these legs. `line_up` stands in for `lined_up`."""
        body, waters = self.body, self.waters
        legs, barred = body.fit(legs, self.pace), {}
        while True:
            passage = waters.pass_along(body, legs)
            if (lined := (line_up or self.lined_up)(passage.legs)) is not None:
                return Passage(lined)
            if flank := self.barred_flank(passage.legs):
                shorter = body.fit(passage.legs, body.length(*passage.legs) - _SHORT)
                passage = Passage(waters.pass_along(body, shorter).legs, flank)
            if not (owners := self.trespasses(passage.legs)):
                return passage
            for owner in owners:
                name, zone = f"{ZONE} {owner}", self.zones.of(owner)
                if (
                    not zone
                    or name in barred
                    or any(inside(p, zone) for p in body.poses().values())
                ):
                    return Passage((), name)
                barred[name] = zone.shape
            waters = Waters(self.table.chart, self.others, barred)

    def trespasses(self, legs: Legs) -> list[str]:
        return self.zones.trespasses(self.body, legs)

    def barred_flank(self, legs: Legs) -> str:
        """An enemy whose flank these legs would strike from in front of it."""
        starts = self.body.poses()
        for code, end in self.body.after(*legs).poses().items():
            for enemy in self.enemies.values():
                face = face_struck(end, enemy.pose)
                if face and not may_strike(starts[code], enemy.pose, face):
                    return enemy.code
        return ""

    def strikers(self, legs: Legs) -> Iterator[tuple[str, Unit]]:
        """Each base whose front ends these legs against an enemy, and that enemy."""
        for code, pose in self.body.after(*legs).poses().items():
            for enemy in self.enemies.values():
                if touching(pose, enemy.pose) and lane(pose, SIDE / 2).intersects(enemy.shape):
                    yield code, enemy

    def lined_up(
        self, legs: Legs, slide: float | None = None, on: Unit | None = None
    ) -> Legs | None:
        """These legs and then a wheel on the point of contact and a slide, if that is legal."""
        starts = self.body.poses()
        for way in self._linings(legs, on):
            if (
                within(way.gap, 0.01)
                and within(way.aside, slide or self.book.moving.slide)
                and within(widest_wheel(way.legs), self.book.moving.wheel)
                and within(self.body.length(*legs) + way.cost, self.pace)
                and may_strike(starts[way.code], way.enemy.pose, way.face)
                and not self.waters.under(*way.goal.poses().values())
                and not self.barred_flank(way.legs)
                and not self.trespasses(way.legs)
            ):
                return way.legs
        return None

    def wheeled_to_contact(self, legs: Legs) -> Legs | None:
        """As `lined_up`, for units that have run on: their wheel needs only room."""
        for way in self._linings(legs):
            if (
                within(way.gap, _GLANCING)
                and within(way.aside, SIDE)
                and within(widest_wheel(way.legs), 90)
                and not self.waters.under(*way.goal.poses().values())
                and self._swings_clear(self.body.after(*legs), way)
                # A zone of control may stop the run, but not the wheel that ends it.
                and not set(self.trespasses(legs)) & set(self.trespasses(way.legs))
            ):
                return way.legs
        return None

    def _linings(self, legs: Legs, on: Unit | None = None) -> list[_Lining]:
        """Each way onto an edge of an enemy that these legs strike, the shortest first."""
        body, found = self.body.after(*legs), []
        for code, enemy in self.strikers(legs):
            if on and enemy is not on:
                continue
            touch, _ = nearest_points(square(body.poses()[code]), enemy.shape)
            for face in FACES:
                goal = body.placing(code, berth(enemy.pose, face))
                wheel = Leg("wheel", turn_between(body.front.heading, goal.front.heading))
                swung = _swung(body, touch, wheel.amount)
                gap, aside = map(abs, relative(swung.front, goal.front.point))
                arm = body.width / 2 - relative(body.front, touch)[1] * math.copysign(
                    1, wheel.amount
                )
                arc = math.radians(abs(wheel.amount)) * (body.width - arm)
                cost = arc + max(aside - self.book.moving.slide, 0)
                ahead, sideways = relative(body.after(wheel).front, goal.front.point)
                whole = (*legs, *tidied(wheel, Leg("ahead", ahead), Leg("slide", sideways)))
                way = _Lining(code, enemy, face, touch, goal, whole, gap, aside, cost)
                found.append((round(arc + aside, 2), way))
        return [way for _, way in sorted(found, key=lambda each: each[0])]

    def _swings_clear(self, body: Formation, way: _Lining) -> bool:
        """A group's free wheel can be long enough to pass right over something."""
        angle = turn_between(body.front.heading, way.goal.front.heading)
        steps = math.ceil(abs(angle) / _SWING) if len(body.places) > 1 else 0
        swung = (_swung(body, way.pivot, angle * n / steps) for n in range(1, steps))
        fouled = (self.waters.under(*each.poses().values()) for each in swung)
        return all(each in ("", way.enemy.code) for each in fouled)

    def finish(self, passage: Passage) -> Move:
        """Bring up the rest of a column."""
        move = _moved(self.body, passage)
        if not self.file or not move.legs:
            return move
        head = move.ends[self.file[0].code]
        closing = any(face_struck(head, enemy.pose) for enemy in self.enemies.values())
        wake = tuple(
            leg
            for leg in move.legs
            if leg.kind == "wheel" or (leg.kind == "ahead" and leg.amount > 0)
        )
        for leader, unit in pairwise(self.file):
            others = {c: p for c, p in (self.others | move.ends).items() if c != unit.code}
            waters, body = Waters(self.table.chart, others), Formation.of({unit.code: unit.pose})
            wake = (*in_wake(unit.pose, leader.pose), *wake)
            followed = _moved(body, waters.pass_along(body, wake))
            end, rank = followed.ends.get(unit.code, unit.pose), others[leader.code].ahead(-SIDE)
            closing = closing and math.dist(end.point, rank.point) < SIDE and not waters.under(rank)
            if closing or followed.legs:
                move.ends[unit.code] = (rank if closing else end).stored()
                move.tracks[unit.code] = followed.tracks.get(unit.code, ())
        return move


def _swung(body: Formation, pivot: Point, angle: float) -> Formation:
    forward, across = relative(body.front, pivot)
    return body._replace(front=offset(Pose(*pivot, body.front.heading + angle), -forward, -across))


def _moved(body: Formation, passage: Passage) -> Move:
    if not passage.legs:
        return Move(met=passage.met)
    stages = []
    for leg, following in pairwise((*passage.legs, Leg("ahead", 0))):
        steps = math.ceil(abs(leg.amount) / 20) if leg.kind == "wheel" else 1
        # A wheel on the point of contact is held as one on a corner and a step astern. Nothing
        # passes over the water between the two.
        if leg.kind != "wheel" or following.kind != "ahead" or following.amount >= 0:
            stages += [body.after(leg.part(n / steps)).poses() for n in range(1, steps + 1)]
        body = body.after(leg)
    return Move(
        passage.legs,
        passage.met,
        {code: pose.stored() for code, pose in stages[-1].items()},
        {code: tuple(stored(each[code].point) for each in stages[:-1]) for code in body.places},
    )
