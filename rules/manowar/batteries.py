"""A ship's surviving batteries, their arcs, and the line from one of them to a target."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import shapely

from rules.battle.scene import Mark
from rules.manowar.book import Band, Book
from rules.manowar.ship import Warship, WarView
from rules.manowar.template import Weapon
from rules.sea.geometry import TOLERANCE, Point, Pose, nearest_points, relative, stored, toward
from rules.sea.terrain import land

Arc = Literal["fore", "starboard", "aft", "port"]
ARCS: dict[Arc, float] = {"fore": 0, "starboard": 90, "aft": 180, "port": 270}
_BEAMS: tuple[Arc, ...] = ("port", "starboard")
# Beyond any gun's reach from any hull.
_FAR = 40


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
    apart = math.dist(ship.pose.point, target.pose.point) - ship.hull.radius - target.hull.radius
    if apart > view.book.firing.reach + TOLERANCE:
        return None
    # A target that is too close is not made fair game by its far end lying in another arc.
    if battery.stone and not view.book.firing.band(ship.range_to(target), stone=True):
        return None
    lines = (line for arc in battery.arcs if (line := _line(view, ship, battery, arc, target)))
    return min(lines, key=lambda line: (not line.clear, line.range), default=None)


def _line(view: WarView, ship: Warship, battery: Battery, arc: Arc, target: Warship) -> Line | None:
    firing, centre = view.book.firing, shapely.Point(ship.pose.point)
    wedge = sector(ship.pose, arc, firing.arc)
    exposed = target.shape.intersection(wedge)
    if exposed.is_empty or not firing.band(ship.shape.distance(exposed), battery.stone):
        return None
    end = nearest_points(centre, exposed)[1]
    ruler = shapely.LineString([ship.pose.point, end])
    first: Warship | None = target
    others = [other for other in view.table.in_the_way(ship) if other is not target]
    shapes = [land(view.table.terrain), *(other.shape for other in others)]
    for thing, shape, crossed in zip(
        [None, *others], shapes, shapely.intersects(shapes, ruler), strict=True
    ):
        if crossed:
            point = nearest_points(centre, shape.intersection(ruler))[1]
            if math.dist(ship.pose.point, point) < math.dist(ship.pose.point, end):
                first, end, exposed = thing, point, shape.intersection(wedge)
    distance = float(ship.shape.distance(exposed))
    band = firing.band(distance) or firing.bands[-1]
    start = nearest_points(shapely.Point(end), ruler.intersection(ship.shape))[1]
    return Line(battery, arc, target, first, distance, band, stored(start), stored(end))
