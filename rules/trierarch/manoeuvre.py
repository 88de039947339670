"""One group's move: as far as the rules let it go, and lined up on any enemy that it meets."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import shapely

from rules.sea.geometry import Point, Pose, nearest_points, relative, stored, turn_between, within
from rules.trierarch.bases import (
    FACES,
    SIDE,
    berth,
    face_struck,
    lane,
    may_strike,
    offset,
    parallel,
    square,
    touching,
)
from rules.trierarch.book import Book
from rules.trierarch.formation import Formation, Leg, Legs, tidied, widest_wheel
from rules.trierarch.groups import Group, column, in_wake, pace
from rules.trierarch.unit import Sea, Unit
from rules.trierarch.waters import Passage, Waters
from rules.trierarch.zones import inside, trespasses, zones_of

# How far short of a flank a unit stops when it may not strike it.
_SHORT = 0.5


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
    def zones(self) -> dict[str, shapely.Polygon]:
        return zones_of(self.enemies, self.waters, self.book.moving.zone)

    def back(self, distance: float) -> Move:
        poses = {unit.code: unit.pose for unit in self.group}
        if not all(parallel(pose, self.group[0].pose) for pose in poses.values()):
            return Move(met="the bend in the column")
        body = Formation.of(poses)
        waters = Waters(self.table.chart, {c: p for c, p in self.others.items() if c not in poses})
        legs = body.fit([Leg("ahead", -distance)], self.pace * self.book.moving.astern)
        return _moved(body, waters.pass_along(body, legs))

    def forward(self, legs: Sequence[Leg], *, line_up: bool = True) -> Move:
        return self.finish(self.attempt(legs, line_up=line_up))

    def attempt(self, legs: Sequence[Leg], *, line_up: bool = True) -> Passage:
        """What the leading bases make of these legs."""
        body, waters = self.body, self.waters
        legs, barred = body.fit(legs, self.pace), {}
        while True:
            passage = waters.pass_along(body, legs)
            if line_up and (lined := self.lined_up(passage.legs)) is not None:
                return Passage(lined)
            if flank := self.barred_flank(passage.legs):
                shorter = body.fit(passage.legs, body.length(*passage.legs) - _SHORT)
                passage = Passage(waters.pass_along(body, shorter).legs, flank)
            if not (owners := self.trespasses(passage.legs)):
                return passage
            for owner in owners:
                name = f"the zone of control of {owner}"
                if name in barred or inside(body, self.zones[owner]):
                    return Passage((), name)
                barred[name] = self.zones[owner]
            waters = Waters(self.table.chart, self.others, barred)

    def trespasses(self, legs: Legs) -> list[str]:
        return trespasses(self.body, legs, self.zones, self.others)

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
        body, free = self.body.after(*legs), self.book.moving.slide
        starts, poses, found = self.body.poses(), body.poses(), []
        for code, enemy in self.strikers(legs):
            touch, _ = nearest_points(square(poses[code]), enemy.shape)
            for face in FACES if on in (None, enemy) else ():
                goal = body.placing(code, berth(enemy.pose, face))
                wheel = Leg("wheel", turn_between(body.front.heading, goal.front.heading))
                forward, across = relative(body.front, touch)
                swung = offset(Pose(*touch, goal.front.heading), -forward, -across)
                gap, aside = relative(swung, goal.front.point)
                arm = body.width / 2 - across * math.copysign(1, wheel.amount)
                arc = math.radians(abs(wheel.amount)) * (body.width - arm)
                used = self.body.length(*legs) + arc + max(abs(aside) - free, 0)
                if (
                    within(abs(gap), 0.01)
                    and within(abs(aside), slide or free)
                    and within(widest_wheel((*legs, wheel)), self.book.moving.wheel)
                    and within(used, self.pace)
                    and may_strike(starts[code], enemy.pose, face)
                    and not self.waters.under(*goal.poses().values())
                ):
                    ahead, sideways = relative(body.after(wheel).front, goal.front.point)
                    more = tidied(wheel, Leg("ahead", ahead), Leg("slide", sideways))
                    found.append((round(arc + abs(aside), 2), (*legs, *more)))
        ranked = (whole for _, whole in sorted(found, key=lambda each: each[0]))
        return next(
            (w for w in ranked if not self.barred_flank(w) and not self.trespasses(w)), None
        )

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


def _moved(body: Formation, passage: Passage) -> Move:
    if not passage.legs:
        return Move(met=passage.met)
    stages = []
    for leg in passage.legs:
        steps = math.ceil(abs(leg.amount) / 20) if leg.kind == "wheel" else 1
        stages += [body.after(leg.part(n / steps)).poses() for n in range(1, steps + 1)]
        body = body.after(leg)
    return Move(
        passage.legs,
        passage.met,
        {code: pose.stored() for code, pose in stages[-1].items()},
        {code: tuple(stored(each[code].point) for each in stages[:-1]) for code in body.places},
    )
