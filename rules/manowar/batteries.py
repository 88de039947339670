"""A ship's surviving batteries, their arcs, and the line from one of them to a target."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import shapely

from rules.battle.scene import Mark
from rules.manowar.book import Band, Book
from rules.manowar.ship import Warship, WarView
from rules.manowar.template import Weapon
from rules.sea.geometry import (
    TOLERANCE,
    Point,
    Pose,
    Shape,
    bearing,
    nearest_points,
    relative,
    stored,
    toward,
    turn_between,
)
from rules.sea.terrain import land

Arc = Literal["fore", "starboard", "aft", "port"]
ARCS: dict[Arc, float] = {"fore": 0, "starboard": 90, "aft": 180, "port": 270}
_BEAMS: tuple[Arc, ...] = ("port", "starboard")
# Beyond any gun's reach from any hull.
_FAR = 40
# Quick tests rule out only what misses by this much.
_MARGIN = 0.1


@dataclass(frozen=True)
class Battery:
    name: str
    weapon: Weapon
    guns: int
    shots: int
    arcs: tuple[Arc, ...]

    @property
    def stone(self) -> bool:
        return self.weapon != "cannon"


def guns_left(ship: Warship, book: Book) -> dict[str, int]:
    template = ship.template(book)
    left = {
        name: each.guns - ship.works.burst.count(name) for name, each in template.batteries.items()
    }
    for location, lost in zip(template.locations, ship.damage, strict=True):
        if location.battery:
            left[location.battery] -= lost
    return {name: guns for name, guns in left.items() if guns > 0}


def batteries(ship: Warship, book: Book) -> list[Battery]:
    """The heaviest first."""
    found = []
    for name, guns in guns_left(ship, book).items():
        mounting = ship.template(book).batteries[name]
        groups: dict[str, tuple[Arc, ...]]
        if mounting.mount == "broadside":
            groups = {f"{beam} {name}": (beam,) for beam in _BEAMS}
        else:
            groups = {name: (mounting.mount, *_BEAMS * mounting.turret)}
        for title, arcs in groups.items():
            if clear := tuple(arc for arc in arcs if arc not in ship.works.masked):
                found.append(Battery(title, mounting.weapon, guns, guns * mounting.dice, clear))
    return sorted(found, key=lambda battery: -battery.shots)


@lru_cache(maxsize=256)
def sector(pose: Pose, arc: Arc, width: float) -> shapely.Polygon:
    rim = (toward(pose.point, pose.heading + ARCS[arc] + n * width / 2, _FAR) for n in (-1, 0, 1))
    return shapely.Polygon([pose.point, *rim]).buffer(TOLERANCE, join_style="mitre")


def facing(ship: Warship, other: Warship) -> Arc:
    """The arc of the part of her hull that another ship touches."""
    contact = ship.shape.intersection(other.shape.buffer(ship.range_to(other) + 2 * TOLERANCE))
    point = (contact.centroid.x, contact.centroid.y)
    part = ship.hull.part(ship.pose, point)
    if part == "side":
        return "starboard" if relative(ship.pose, point)[1] > 0 else "port"
    return "fore" if part == "bow" else "aft"


@dataclass(frozen=True)
class Line:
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
        stone = self.battery.stone
        return Mark(kind="stone" if stone else "shot", at=self.start, to=self.end, told=told)

    @property
    def obstacle(self) -> str:
        if self.first is None:
            return "land"
        return "wreckage" if self.first.wreckage else self.first.code


def line_of_fire(view: WarView, ship: Warship, battery: Battery, target: Warship) -> Line | None:
    return Sights(view, ship).line(battery, target)


class _Ray(NamedTuple):
    """A line of fire in one arc, whatever is fired down it."""

    # To the part of the target that is in the arc, and to the first thing on the line.
    gap: float
    range: float
    first: Warship | None
    start: Point
    end: Point


class Sights:
    """The lines of fire from one ship, while nothing moves. Batteries in one arc share them."""

    def __init__(self, view: WarView, ship: Warship) -> None:
        self.view, self.ship, self.firing = view, ship, view.book.firing
        self._rays: dict[tuple[Arc, str], _Ray | None] = {}

    def line(self, battery: Battery, target: Warship) -> Line | None:
        ship, firing = self.ship, self.firing
        apart = math.dist(ship.pose.point, target.pose.point)
        if apart - ship.hull.radius - target.hull.radius > firing.reach + TOLERANCE:
            return None
        # A target that is too close is not made fair game by its far end lying in another arc.
        if battery.stone and not firing.band(ship.range_to(target), stone=True):
            return None
        lines = []
        for arc in battery.arcs:
            if (arc, target.code) not in self._rays:
                self._rays[arc, target.code] = self._ray(arc, target)
            if (ray := self._rays[arc, target.code]) and firing.band(ray.gap, battery.stone):
                band = firing.band(ray.range) or firing.bands[-1]
                lines.append(Line(battery, arc, target, ray.first, ray.range, band, *ray[3:]))
        return min(lines, key=lambda line: (not line.clear, line.range), default=None)

    def _ray(self, arc: Arc, target: Warship) -> _Ray | None:
        ship, here = self.ship, self.ship.pose.point
        apart, girth = math.dist(here, target.pose.point), target.hull.radius + _MARGIN
        off = abs(turn_between(ship.pose.heading + ARCS[arc], bearing(here, target.pose.point)))
        spread = math.degrees(math.asin(girth / apart)) if apart > girth else 180
        if off > self.firing.arc / 2 + spread:
            return None
        exposed: Shape = target.shape
        if off + spread > self.firing.arc / 2:
            exposed = exposed.intersection(sector(ship.pose, arc, self.firing.arc))
        if exposed.is_empty or not self.firing.band(gap := float(ship.shape.distance(exposed))):
            return None
        centre = shapely.points(here)
        end = nearest_points(centre, exposed)[1]
        ruler, distance = shapely.linestrings([here, end]), gap
        first: Warship | None = target
        for thing, shape in self._beside(end, target):
            if shape.intersects(ruler):
                point = nearest_points(centre, shape.intersection(ruler))[1]
                if math.dist(here, point) < math.dist(here, end):
                    seen = shape.intersection(sector(ship.pose, arc, self.firing.arc))
                    first, end, distance = thing, point, float(ship.shape.distance(seen))
        start = nearest_points(shapely.points(end), ruler.intersection(ship.shape))[1]
        return _Ray(gap, distance, first, stored(start), stored(end))

    def _beside(self, end: Point, target: Warship) -> Iterator[tuple[Warship | None, Shape]]:
        """The land, and the hulls that are near enough to the line to lie across it."""
        yield None, land(self.view.table.terrain)
        here = self.ship.pose.point
        run = math.dist(here, end)
        for other in self.others:
            there = other.pose.point
            near = (
                math.dist(here, there) + math.dist(there, end) <= run + other.hull.length + _MARGIN
            )
            if near and other is not target:
                yield other, other.shape

    @cached_property
    def others(self) -> list[Warship]:
        """Every hull that a shot could reach."""
        return self.view.table.in_the_way(self.ship, self.firing.reach + _MARGIN)
