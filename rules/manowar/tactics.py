"""How a captain weighs a place to end his move: his guns, the enemy's, and his station."""

import math
from bisect import bisect_left
from itertools import compress

from rules.manowar.batteries import ARCS, Battery, Sights, batteries
from rules.manowar.book import Book
from rules.manowar.gunners import worth
from rules.manowar.helm import drives
from rules.manowar.pilot import Pilot
from rules.manowar.ship import Warship
from rules.sea.geometry import TOLERANCE, Hull, Pose, bearing, turn_between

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


def rough_gap(ship: Warship, pose: Pose, other: Warship) -> float:
    return _sight(ship.hull, pose, other.hull, other.pose)[0]


def _sight(hull: Hull, pose: Pose, other: Hull, there: Pose) -> tuple[float, float]:
    """Roughly the gap between two hulls, and the bearing of the second."""
    east, north = there.x - pose.x, there.y - pose.y
    line = math.atan2(east, north)
    ours, theirs = line - math.radians(pose.heading), line - math.radians(there.heading)
    hulls = math.hypot(hull.length * math.cos(ours), hull.beam * math.sin(ours))
    hulls += math.hypot(other.length * math.cos(theirs), other.beam * math.sin(theirs))
    return max(0.0, math.hypot(east, north) - hulls / 2), math.degrees(line)


class _Gunnery:
    """What each of a ship's batteries is worth against one foe, by range and by bearing."""

    def __init__(self, book: Book, guns: list[Battery], foe: Warship, keenness: float = 1) -> None:
        self.book, self.guns, self.foe, self.keenness = book, guns, foe, keenness
        self._reaches = [band.reach + TOLERANCE for band in book.firing.bands]
        self._half_arc = book.firing.arc / 2
        self._worths: dict[str, dict[str, float]] = {}
        self._known: dict[tuple[int, tuple[bool, ...]], list[float]] = {}

    def worths(self, battery: Battery) -> dict[str, float]:
        """By range band."""
        if battery.name not in self._worths:
            self._worths[battery.name] = {
                band.name: worth(self.book, battery, self.foe, band) * self.keenness
                for band in self.book.firing.bands
            }
        return self._worths[battery.name]

    def harms(self, gap: float, off_bow: float) -> list[float]:
        """For each battery; or nothing, out of range."""
        if (band := bisect_left(self._reaches, gap)) == len(self._reaches):
            return []
        off, half = (off_bow + 180) % 360 - 180, self._half_arc
        arcs = (
            abs(off) <= half,
            abs(off - 90) <= half,
            abs(off) >= 180 - half,
            abs(off + 90) <= half,
        )
        if (found := self._known.get((band, arcs))) is None:
            bearing_on = set(compress(ARCS, arcs))
            found = self._known[band, arcs] = [
                self.worths(each)[self.book.firing.bands[band].name]
                if bearing_on.intersection(each.arcs) and (band or not each.stone)
                else 0.0
                for each in self.guns
            ]
        return found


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
            (
                foe,
                _Gunnery(self.book, self._batteries, foe, self._keenness(foe)),
                _Gunnery(self.book, batteries(foe, self.book) if foe.crew else [], self.ship),
            )
            for foe in (target, *near[:3])
            if rough_gap(self.ship, self.ship.pose, foe) < reach
        ]
        self._rams = self.ship.has_ram(self.book) and means != "board"
        self._flagship, *followers = self.view.table.unit(self.ship)
        # Each follower, and how far off her flagship may end.
        self._leashes = [
            (each, self.book.formation + _KEEPING_UP * max(d.speed for d in hers.values()))
            for each in followers
            if self._flagship is self.ship and not each.straggling
            if (hers := drives(each, self.book))
        ]

    def cost(self, end: Pose) -> float:
        closing = self._moves(end) * (_PER_MOVE if self.means == "guns" else 1)
        gap = rough_gap(self.ship, end, self.target)
        stuck = _IN_IRONS * (gap < self.book.firing.reach and self.pilot.becalmed(end))
        fire, danger = self._exchange(end)
        return closing + stuck + self._station(end) + (danger - fire) - self._run_up(end, gap)

    def lying_still(self) -> float:
        pose = self.ship.pose
        unseen = self.closer_look(pose)
        busy = self.means == "guns" and self._exchange(pose)[0] - unseen > 0
        return self.cost(pose) + unseen + (0 if busy else _IDLE + _IN_IRONS)

    def closer_look(self, end: Pose) -> float:
        """How much of the fire that he counted on proves to be masked."""
        if not (hoped := self._exchange(end)[0]):
            return 0
        sights, true = Sights(self.view, self.ship.model_copy(update={"pose": end})), 0.0
        for battery in self._batteries:
            best = 0.0
            for foe, ours, _ in self._foes:
                # Sighting is slow, so he looks only where a clear line would be worth more.
                if max(ours.worths(battery).values()) > best:
                    line = sights.line(battery, foe)
                    if line and line.clear:
                        best = max(best, ours.worths(battery)[line.band.name])
            if (true := true + best) >= hoped:
                return 0
        return hoped - true

    def _keenness(self, foe: Warship) -> float:
        return (1 if foe is self.target else _OTHER_TARGET) * (1 if self.means == "guns" else 0.3)

    def _exchange(self, end: Pose) -> tuple[float, float]:
        """What his own fire is worth from there, and what he makes of the enemy's."""
        best: list[float] = []
        hull, danger = self.ship.hull, 0.0
        for foe, ours, theirs in self._foes:
            gap, line = _sight(hull, end, foe.hull, foe.pose)
            if harms := ours.harms(gap, line - end.heading):
                best = list(map(max, best, harms)) if best else harms
            danger += sum(theirs.harms(gap, line + 180 - foe.pose.heading))
        # Facing a crowd, he would otherwise never close.
        return sum(best), _CAUTION * danger / max(1, len(self._foes))

    def _run_up(self, end: Pose, gap: float) -> float:
        """A rammer likes to lie bow on, and far enough off."""
        if not self._rams:
            return 0
        run = self.book.ram.run
        off = abs(turn_between(end.heading, bearing(end.point, self.target.pose.point)))
        if gap > run:
            return _LINED_UP * (gap < 2 * run and off < 20) * (2 if self.means == "ram" else 1)
        return (gap - run) * _LINED_UP * (self.means == "ram")

    def _station(self, end: Pose) -> float:
        ship, limit, flagship = self.ship, self.book.formation, self._flagship
        if flagship is not ship:
            if rough_gap(ship, end, flagship) <= limit - 0.3:
                return 0
            return _STRAGGLING + self.pilot.reckoner.moves_to(end, flagship.pose.point)
        excess = [max(0, rough_gap(ship, end, each) - leash) for each, leash in self._leashes]
        return _OUTRUNNING * sum(excess)
