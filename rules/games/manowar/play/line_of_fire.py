"""Find the line of fire from a battery to a target, and the first thing on it."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import shapely

from rules.battle.display.scene import Mark
from rules.games.manowar.book import Band
from rules.games.manowar.play.batteries import ARCS, Arc, Battery, sector
from rules.games.manowar.play.weapons import gun_reach
from rules.games.manowar.ship import Warship, WarView
from rules.sea.clearance import gap
from rules.sea.geometry import TOLERANCE, Point, Pose, nearest_points, stored
from rules.sea.plane import HalfPlane, direction, edges_of, nearest, place, point_at


class LineOfFire(NamedTuple):
    """A line of fire that is in arc and in range."""

    battery: Battery
    arc: Arc
    target: Warship
    # The first hull on it, which may be the target's or wreckage. None is terrain.
    first: Warship | None
    # To that first thing.
    range: float
    band: Band
    start: Point
    end: Point

    @property
    def clear(self) -> bool:
        return self.first is self.target

    def mark(self, told: bool) -> Mark:
        kind: Literal["stone", "shot"] = "stone" if self.battery.arm.lobbed else "shot"
        return Mark(kind=kind, at=stored(self.start), to=stored(self.end), told=told)

    @property
    def obstacle(self) -> str:
        if self.first is None:
            return "land"
        return "wreckage" if self.first.wreckage else self.first.code


class _Ray(NamedTuple):
    """A line of fire in one arc, whatever is fired down it."""

    # To the part of the target that is in the arc, and to the first thing on the line.
    gap: float
    range: float
    first: Warship | None
    start: Point
    end: Point


@lru_cache(maxsize=64)
def _wedge(arc: Arc, width: float) -> tuple[HalfPlane, ...]:
    return tuple(
        HalfPlane(direction(ARCS[arc] + way * (width / 2 + 90)), TOLERANCE) for way in (1, -1)
    )


class Sights:
    """The lines of fire from one ship, while nothing moves. Batteries in one arc share them.

    Its complex numbers are forward + starboard * 1j from her centre.
    """

    def __init__(
        self,
        view: WarView,
        ship: Warship,
        pose: Pose | None = None,
        others: Sequence[Warship] | None = None,
    ) -> None:
        """A captain may ask from another `pose`, among all the `others` in reach of it."""
        self.view, self.ship, self.firing = view, ship, view.book.firing
        self.pose = pose or ship.pose
        reach = gun_reach(view.book, ship.kind)
        self.others = view.table.in_the_way(ship, reach) if others is None else others
        self._here, self._bow = place(self.pose), direction(self.pose.heading)
        self._lines, self._coast = edges_of(ship.hull), view.table.coast
        self._reach = reach + TOLERANCE
        self._hulls = [
            (each, complex(each.pose[1], each.pose[0]), each.hull[0]) for each in self.others
        ]
        self._rays: dict[tuple[Arc, str], _Ray | None] = {}

    def line(self, battery: Battery, target: Warship) -> LineOfFire | None:
        fired, lines, rays = battery.arm, [], self._rays
        for arc in battery.arcs:
            if (key := (arc, target.code)) not in rays:
                rays[key] = self._ray(arc, target)
            if (ray := rays[key]) and fired.reaches(ray.gap):
                band = fired.band(ray.range)
                lines.append(LineOfFire(battery, arc, target, ray.first, ray.range, band, *ray[3:]))
        # A target that is too close is not made fair game by its far end lying in another arc.
        if not lines or self._barred(battery, target):
            return None
        return min(lines, key=lambda line: (not line.clear, line.range))

    def may_bear(self, battery: Battery) -> list[Warship]:
        """The crewed enemies, less those that are plainly out of a battery's arcs."""
        here, bow, side = self._here, self._bow, self.ship.side
        wedges = [_wedge(arc, self.firing.arc) for arc in battery.arcs]
        found = []
        for other, there, length in self._hulls:
            if other.side != side:
                seen = (there - here) / bow
                for (left, _), (right, _) in wedges:
                    if (seen / left).real < length > (seen / right).real and other.crewed:
                        found.append(other)
                        break
        return found

    def bears_clear(self, battery: Battery, target: Warship) -> bool:
        """Whether there is a clear line, at a range that is known to be about right."""
        for arc in battery.arcs:
            part, _ = self._exposed(arc, target)
            if part and self._first(nearest(part), target)[0] is target:
                return not self._barred(battery, target)
        return False

    def _barred(self, battery: Battery, target: Warship) -> bool:
        """Whether she is within the weapon's least range, or lies too low to hit from here."""
        least, awash = battery.arm.least, target.template(self.view.book).awash
        if least and self._is_within(target, least):
            return True
        return awash is not None and not self._is_within(target, awash)

    def _is_within(self, target: Warship, inches: float) -> bool:
        near = inches + TOLERANCE
        return gap(self.ship.hull, self.pose, target.hull, target.pose, near + TOLERANCE) <= near

    def _charted(self, spot: complex) -> Point:
        return point_at(self._here + spot * self._bow)

    def _ray(self, arc: Arc, target: Warship) -> _Ray | None:
        part, whole = self._exposed(arc, target)
        if not part or (to_target := self._range(target, part, whole)) > self._reach:
            return None
        end, to_first = nearest(part), to_target
        first, share = self._first(end, target)
        if first is None:
            seen = self._coast.land & sector(self.pose, arc, self.firing.arc)
            to_first = float(self.ship.hull.at(self.pose).distance(seen))
        elif first is not target:
            to_first = self._range(first, *self._exposed(arc, first))
        end *= share
        _, rail = self._lines.crossing(0, end) or (0, 0)
        return _Ray(to_target, to_first, first, self._charted(end * rail), self._charted(end))

    def _exposed(self, arc: Arc, other: Warship) -> tuple[list[complex], bool]:
        """The part of a hull that is in an arc and may be in reach, and whether that is all."""
        centre, hers = (place(other.pose) - self._here) / self._bow, edges_of(other.hull)
        if abs(centre) - hers.girth - self._lines.girth > self._reach:
            return [], False
        cuts = []
        for edge in _wedge(arc, self.firing.arc):
            if (beyond := (centre / edge.normal).real - edge.out) > hers.girth:
                return [], False
            if beyond > -hers.girth:
                cuts.append(edge)
        part = whole = hers.at(centre, direction(other.pose.heading - self.pose.heading))
        for edge in cuts:
            part = edge.clip(part)
        return part, part == whole

    def _range(self, other: Warship, part: list[complex], whole: bool) -> float:
        if whole or not part:
            return gap(self.ship.hull, self.pose, other.hull, other.pose)
        rim = shapely.linestrings([(z.imag, z.real) for z in (*part, part[0])])
        return float(shapely.distance(self.ship.hull.at(Pose(0, 0, 0)), rim))

    def _first(self, end: complex, target: Warship) -> tuple[Warship | None, float]:
        """The first thing on a line from her centre, and the share of the line that reaches it."""
        first: Warship | None = target
        share, run, here = 1.0, abs(end), self._here
        along = end * self._bow / run
        for other, there, length in self._hulls:
            seen = (there - here) / along
            if -length < seen.imag < length and -length < seen.real < run + length:
                if other is target:
                    continue
                bow = direction(other.pose.heading) / along
                crossed = edges_of(other.hull).crossing(-seen / bow, (run - seen) / bow)
                if crossed and crossed[0] < share:
                    first, share = other, crossed[0]
        ends = self.pose.point, self._charted(end)
        if self._coast.near_land(ends) and self._coast.land.intersects(
            ruler := shapely.linestrings(ends)
        ):
            beach = nearest_points(shapely.points(ends[0]), self._coast.land & ruler)[1]
            if (ashore := math.dist(self.pose.point, beach) / run) < share:
                return None, ashore
        return first, share
