"""How a captain weighs a place to end his move: his guns, the enemy's, and his station."""

import math

from rules.manowar.batteries import ARCS, Battery, batteries, line_of_fire
from rules.manowar.gunners import worth
from rules.manowar.helm import drives
from rules.manowar.pilot import Pilot
from rules.manowar.ship import Warship
from rules.sea.geometry import Pose, bearing, turn_between

# All in boxes of damage, as gunners reckon them.
_OTHER_TARGET = 0.55
_CAUTION = 0.25
_PER_MOVE = 0.4
_IN_IRONS = 0.7
_LINED_UP = 0.45
_IDLE = 0.6
_STRAGGLING = 3.0
_OUTRUNNING = 0.25
# The share of a follower's speed that her flagship counts on.
_KEEPING_UP = 0.7


def _half_width(ship: Warship, pose: Pose, direction: float) -> float:
    """Roughly how far her hull reaches from its centre, one way."""
    angle = math.radians(direction - pose.heading)
    return math.hypot(ship.hull.radius * math.cos(angle), ship.hull.beam / 2 * math.sin(angle))


def rough_gap(ship: Warship, pose: Pose, other: Warship) -> float:
    line = bearing(pose.point, other.pose.point)
    hulls = _half_width(ship, pose, line) + _half_width(other, other.pose, line)
    return max(0.0, math.dist(pose.point, other.pose.point) - hulls)


class Tactician:
    def __init__(self, pilot: Pilot, target: Warship, means: str) -> None:
        """`means` is "guns", "ram" or "board": what he most wants to bring to bear."""
        self.pilot, self.target, self.means = pilot, target, means
        self.view, self.ship, self.book = pilot.view, pilot.ship, pilot.view.book
        self.mark, self._moves = pilot.passage_to(target.pose.point, self.book.firing.reach)
        self._batteries = batteries(self.ship, self.book)
        reach = self.book.firing.reach + max(helm.straight for helm in pilot.helms)
        others = (foe for foe in self.view.table.foes(self.ship) if foe is not target)
        near = sorted(others, key=lambda foe: math.dist(foe.pose.point, self.ship.pose.point))
        self._foes = [
            (foe, batteries(foe, self.book) if foe.crew else [])
            for foe in (target, *near[:3])
            if rough_gap(self.ship, self.ship.pose, foe) < reach
        ]
        self._worths: dict[tuple[str, str, str, str], float] = {}

    def cost(self, end: Pose) -> float:
        closing = self._moves(end) * (_PER_MOVE if self.means == "guns" else 1)
        engaged = rough_gap(self.ship, end, self.target) < self.book.firing.reach
        stuck = _IN_IRONS * (engaged and self.pilot.becalmed(end))
        return closing + stuck + self._station(end) + self._exchange(end) - self._run_up(end)

    def lying_still(self) -> float:
        pose = self.ship.pose
        unseen = self.closer_look(pose)
        busy = self.means == "guns" and self._fire(pose) - unseen > 0
        return self.cost(pose) + unseen + (0 if busy else _IDLE + _IN_IRONS)

    def closer_look(self, end: Pose) -> float:
        """How much of the fire that he counted on proves to be masked."""
        there = self.ship.model_copy(update={"pose": end})

        def harm(battery: Battery, foe: Warship) -> float:
            line = line_of_fire(self.view, there, battery, foe)
            clear = line and line.clear and worth(self.book, battery, foe, line.band)
            return (clear or 0) * self._keenness(foe)

        true = sum(max((harm(b, f) for f, _ in self._foes), default=0) for b in self._batteries)
        return max(0.0, self._fire(end) - true)

    def _keenness(self, foe: Warship) -> float:
        return (1 if foe is self.target else _OTHER_TARGET) * (1 if self.means == "guns" else 0.3)

    def _fire(self, end: Pose) -> float:
        best = dict.fromkeys(self._batteries, 0.0)
        for foe, _ in self._foes:
            gap, line = rough_gap(self.ship, end, foe), bearing(end.point, foe.pose.point)
            for battery in self._batteries:
                harm = self._harm(self.ship, battery, foe, gap, line - end.heading)
                best[battery] = max(best[battery], harm * self._keenness(foe))
        return sum(best.values())

    def _exchange(self, end: Pose) -> float:
        danger = 0.0
        for foe, guns in self._foes:
            gap, line = rough_gap(self.ship, end, foe), bearing(foe.pose.point, end.point)
            danger += sum(self._harm(foe, b, self.ship, gap, line - foe.pose.heading) for b in guns)
        # Facing a crowd, he would otherwise never close.
        return _CAUTION * danger / max(1, len(self._foes)) - self._fire(end)

    def _harm(self, ship: Warship, battery: Battery, foe: Warship, gap: float, off: float) -> float:
        firing = self.book.firing
        if not any(abs(turn_between(ARCS[arc], off)) <= firing.arc / 2 for arc in battery.arcs):
            return 0
        if not (band := firing.band(gap, battery.stone)):
            return 0
        key = (ship.code, battery.name, foe.code, band.name)
        if key not in self._worths:
            self._worths[key] = worth(self.book, battery, foe, band)
        return self._worths[key]

    def _run_up(self, end: Pose) -> float:
        """A rammer likes to lie bow on, and far enough off."""
        if not self.ship.has_ram(self.book) or self.means == "board":
            return 0
        gap, run = rough_gap(self.ship, end, self.target), self.book.ram.run
        off = abs(turn_between(end.heading, bearing(end.point, self.target.pose.point)))
        if gap > run:
            return _LINED_UP * (gap < 2 * run and off < 20) * (2 if self.means == "ram" else 1)
        return (gap - run) * _LINED_UP * (self.means == "ram")

    def _station(self, end: Pose) -> float:
        ship, limit = self.ship, self.book.formation
        flagship, *followers = self.view.table.unit(ship)
        if flagship is not ship:
            if rough_gap(ship, end, flagship) <= limit - 0.3:
                return 0
            return _STRAGGLING + self.pilot.reckoner.moves_to(end, flagship.pose.point)
        excess = 0.0
        for follower in followers:
            speeds = [drive.speed for drive in drives(follower, self.book).values()]
            if speeds and not follower.straggling:
                excess += max(0, rough_gap(ship, end, follower) - limit - _KEEPING_UP * max(speeds))
        return _OUTRUNNING * excess
