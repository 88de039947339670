"""Work out which of a ship's batteries can still fire, and in which arcs."""

from functools import lru_cache
from typing import Literal, NamedTuple

import shapely

from rules.games.manowar.book import Book
from rules.games.manowar.play.weapons import Arm, arm
from rules.games.manowar.ship import Warship
from rules.games.manowar.template import Template
from rules.memory import by_book
from rules.sea.clearance import gap
from rules.sea.geometry import TOLERANCE, Hull, Pose, relative, toward
from rules.sea.plane import touching_point

Arc = Literal["fore", "starboard", "aft", "port"]
ARCS: dict[Arc, float] = {"fore": 0, "starboard": 90, "aft": 180, "port": 270}
_BEAMS: tuple[Arc, ...] = ("port", "starboard")
# Beyond any gun's reach from any hull.
_FAR = 40


class Battery(NamedTuple):
    name: str
    arm: Arm
    guns: int
    shots: int
    arcs: tuple[Arc, ...]


def guns_left(ship: Warship, book: Book) -> dict[str, int]:
    return _guns_left(ship.template(book), ship.damage, ship.works.burst)


def _guns_left(
    template: Template, damage: tuple[int, ...], burst: tuple[str, ...]
) -> dict[str, int]:
    left = {name: each.guns - burst.count(name) for name, each in template.batteries.items()}
    for location, lost in zip(template.locations, damage, strict=True):
        if location.battery:
            left[location.battery] -= location.guns_lost(lost)
    return {name: guns for name, guns in left.items() if guns > 0}


def batteries(ship: Warship, book: Book) -> tuple[Battery, ...]:
    """Those that can still fire, the heaviest first."""
    return _batteries(book, ship.kind, ship.damage, ship.works.burst, ship.works.masked)


@by_book(1024)
def _batteries(
    book: Book, kind: str, damage: tuple[int, ...], burst: tuple[str, ...], masked: tuple[Arc, ...]
) -> tuple[Battery, ...]:
    template, found = book.classes[kind], []
    for name, guns in _guns_left(template, damage, burst).items():
        mounting = template.batteries[name]
        fired = arm(book, mounting.weapon)
        shots = guns * mounting.dice * fired.weapon.dice
        groups: dict[str, tuple[Arc, ...]]
        if mounting.mount == "broadside":
            groups = {f"{beam} {name}": (beam,) for beam in _BEAMS}
        else:
            groups = {name: (mounting.mount, *_BEAMS) if mounting.turret else (mounting.mount,)}
        for title, arcs in groups.items():
            if clear := tuple(arc for arc in arcs if arc not in masked):
                found.append(Battery(title, fired, guns, shots, clear))
    return tuple(sorted(found, key=lambda battery: -battery.shots))


@lru_cache(maxsize=256)
def sector(pose: Pose, arc: Arc, width: float) -> shapely.Polygon:
    rim = (toward(pose.point, pose.heading + ARCS[arc] + n * width / 2, _FAR) for n in (-1, 0, 1))
    return shapely.Polygon([pose.point, *rim]).buffer(TOLERANCE, join_style="mitre")


def facing(ship: Warship, other: Warship) -> Arc:
    """The arc of the part of her hull that another ship touches."""
    return _facing(ship.hull, ship.pose, other.hull, other.pose)


# A boarding action asks at every round, and so does each captain who thinks of one.
@lru_cache(maxsize=64)
def _facing(hull: Hull, pose: Pose, other: Hull, there: Pose) -> Arc:
    point = touching_point(hull, pose, other, there, gap(hull, pose, other, there) + 2 * TOLERANCE)
    part = hull.part(pose, point)
    if part == "side":
        return "starboard" if relative(pose, point)[1] > 0 else "port"
    return "fore" if part == "bow" else "aft"
