"""Check a ship's candidate moves for collisions, with every other ship lying still."""

import cmath
import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import shapely

from rules.games.manowar.book import Moving
from rules.games.manowar.play.drives import Course, Segment, turning_radius
from rules.games.manowar.play.passage import legs_of, wake_of
from rules.games.manowar.ship import Warship
from rules.sea.clearance import gap
from rules.sea.coast import Coast
from rules.sea.gaps import SKIN
from rules.sea.geometry import Pose
from rules.sea.plane import direction, edges_of, place
from rules.sea.terrain import Edge
from rules.sea.traffic import SHORE, Traffic, allowed_gap

# The room that a captain likes to leave, and how much of it he may lose between two looks.
_BERTH = 0.12
_GLIMPSE = 0.1
# From a contact, the first looks are close together: a wrong turn is stopped at once.
_FIRST_GLIMPSE = 0.008


class Report(NamedTuple):
    # A ship's code, SHORE, or nothing.
    foul: str
    # Her steps as far as that, and where they leave her.
    steps: Sequence[Segment]
    end: Pose
    # False after a close shave, when only making the move will show what comes of it.
    sure: bool


class CollisionCheck:
    def __init__(
        self, ship: Warship, others: Sequence[Warship], coast: Coast, moving: Moving, scope: float
    ) -> None:
        """For courses no longer than `scope`."""
        self.ship, self.coast, self.moving = ship, coast, moving
        self._lines, here = edges_of(ship.hull), place(ship.pose)
        margin = self._lines.girth + _BERTH
        self._coastal = coast.near(ship.pose.point, scope + margin)
        self._near: list[tuple[Warship, complex, float]] = []
        self.alongside: list[Warship] = []
        for other in others:
            (x, y, _), hull = other.pose, other.hull
            if abs((there := complex(y, x)) - here) > scope + margin + hull[0]:
                continue
            girth = edges_of(hull).girth
            if (apart := abs(there - here) - girth - margin) < scope:
                self._near.append((other, there, girth))
                if apart < 0:
                    self.alongside.append(other)
        # Many courses open alike. By pose and kind of step: how much of it fouls, and what.
        self._fouls: dict[tuple[Pose, str, bool, str], tuple[float, str]] = {}
        self._rooms: dict[str, float] = {}
        self._sure = True

    def opening_foul(self, course: Course) -> str:
        """What its first step is known already to foul, which is quicker than a report."""
        kind, amount = course.steps[0]
        found = self._fouls.get((self.ship.pose, kind, amount > 0, ""))
        return found[1] if found and found[0] <= abs(amount) else ""

    def report(self, course: Course, exit: Edge | None = None, meeting: str = "") -> Report:
        """She is taken to give every ship a berth, but to run right up to `meeting`."""
        pose, done, foul, self._sure = self.ship.pose, [], "", True
        for step in course.steps:
            kind, amount = step
            key = pose, kind, amount > 0, meeting
            found = self._fouls.get(key)
            if not found or found[0] > abs(amount):
                found = (
                    self._run(pose, amount, meeting) if kind == "run" else self._turn(pose, step)
                )
            if found:
                size, foul = self._fouls[key] = found
                self._sure &= kind == "run"
                step = Segment(kind, math.copysign(size, amount))
            done.append(step)
            pose = step.after(pose, self.moving)
            if found:
                break
        if foul in ("", meeting) and self._nears_shore(done):
            self._sure = False
            legs = [leg for leg, _ in legs_of(self.ship.pose, course._replace(steps=tuple(done)))]
            if self._inshore.first_foul(self.ship.code, legs, exit=exit):
                foul = SHORE
        return Report(foul, done, pose, self._sure)

    def _run(self, start: Pose, distance: float, meeting: str) -> tuple[float, str] | None:
        here, bow, way = place(start), direction(start.heading), math.copysign(1, distance)
        ahead, abeam = self._lines.girth + _BERTH, self.ship.hull.beam / 2 + _BERTH
        length, found = abs(distance), None
        for other, there, girth in self._near:
            seen = (there - here) / bow
            passing = abs(seen.imag) < abeam + girth
            if passing and -ahead - girth < seen.real * way < length + ahead + girth:
                room = SKIN if other.code == meeting else self._room(other)
                if (free := self._free_run(start, way, other, seen, room)) < length:
                    length, found = free, (free, other.code)
        return found

    def _free_run(
        self, start: Pose, way: float, other: Warship, seen: complex, room: float
    ) -> float:
        """Two hulls are clear while a side of either has the other wholly beyond it."""
        her_bow, ours = direction(other.pose.heading - start.heading), self._lines
        hers, partings = edges_of(other.hull), []
        for normal, out in ours.edges:
            parting = (seen / normal).real - out - hers.reach(-normal / her_bow)
            if parting > room and normal.real * way <= 0.0:
                return math.inf
            partings.append((parting, normal.real * way))
        for side, out in hers.edges:
            normal = -side * her_bow
            parting = (seen / normal).real - out - ours.reach(normal)
            partings.append((parting, normal.real * way))
        room = min(room, max(partings)[0] - 1e-7)
        meets, parts = 0.0, math.inf
        for parting, closing in partings:
            if closing > 1e-9:
                meets = max(meets, (parting - room) / closing)
            elif parting > room:
                return math.inf
            elif closing < -1e-9:
                parts = min(parts, (parting - room) / closing)
        return meets if meets < parts else math.inf

    def _turn(self, start: Pose, step: Segment) -> tuple[float, str] | None:
        hull, ours, way = self.ship.hull, self._lines.girth, math.copysign(1, step.amount)
        radius = turning_radius(self.moving) if step.kind == "curve" else 0.0
        arm = -1j * way * radius * direction(start.heading)
        pivot, widest = place(start) - arm, math.hypot(radius + hull.beam / 2, ours)
        # The furthest that any part of her goes in a degree.
        pace, angle, found = math.radians(widest), abs(step.amount), None
        for other, there, girth in self._near:
            if (out := abs(there - pivot)) - girth > widest + _BERTH:
                continue
            # She is clear of a ship that is more than this far round the turn from her.
            span = (ours + girth + _BERTH) / (math.sqrt(out * radius) + 1e-9) / 2
            span = 2 * math.degrees(math.asin(span)) if span < 1 else 360
            due = math.degrees(cmath.phase((there - pivot) / (arm or 1))) * way
            turned = max(0.0, (due + span) % 360 - 2 * span)
            if turned > angle:
                continue
            while True:
                centre = pivot + arm * direction(way * turned)
                apart, room, glimpse = abs(there - centre) - ours - girth, _BERTH, _GLIMPSE
                if apart < _BERTH:
                    pose = (centre.imag, centre.real, start.heading + way * turned)
                    room = self._room(other)
                    if (apart := gap(hull, pose, other.hull, other.pose, room)) < room and turned:
                        angle, found = turned, (turned, other.code)
                    if apart < _BERTH:
                        self._sure, glimpse = False, min(glimpse, _FIRST_GLIMPSE + turned * pace)
                if turned >= angle:
                    break
                turned = min(angle, turned + (max(0, apart - _BERTH) + glimpse) / pace)
        return found

    def _room(self, other: Warship) -> float:
        if other.code not in self._rooms:
            start = gap(self.ship.hull, self.ship.pose, other.hull, other.pose, 2 * _BERTH)
            self._rooms[other.code] = allowed_gap(start)
        return self._rooms[other.code]

    def _nears_shore(self, steps: Sequence[Segment]) -> bool:
        coast, margin = self.coast, self._lines.girth + _BERTH
        if not self._coastal:
            return False
        track = wake_of(self.ship.pose, steps, self.moving)
        # `dwithin` can miss a track of no length, which is what a spin leaves.
        return coast.near_edge(track, margin) or (
            coast.near_land(track, margin)
            and bool(shapely.distance(coast.land, shapely.linestrings(track)) <= margin)
        )

    @cached_property
    def _inshore(self) -> Traffic:
        return Traffic(self.coast.chart, [(self.ship.code, self.ship.hull, self.ship.pose)])
