"""The orders of the deployment step, and where they put a side's ships."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import shapely

from rules.battle.deployment.battle_array import block_of
from rules.battle.deployment.deployer import Deployer
from rules.battle.deployment.zones import FreeWater, facing_of, zone_of
from rules.battle.state import Ship, Table
from rules.game import Side
from rules.orders.errors import Illegal
from rules.orders.language import CLEAR, HOLD, MOVE, Language
from rules.orders.order import Order, Orders, Verb
from rules.sea.geometry import TOLERANCE, Pose, nearest_points, toward
from rules.sea.terrain import OUTWARD
from rules.words import number

FACING = "facing"


def placing(name: str, says: str, *synonyms: str) -> Verb:
    return Verb(name, MOVE, says, synonyms, ("point",), together=True)


def _station(name: str, says: str, *synonyms: str) -> Verb:
    return Verb(name, MOVE, f"deploys {says}", synonyms, together=True)


AT = placing("at", "deploys at {point}", "to", "deploy", "deploy at", "place", "place at")
LINE = placing("line at", "deploys in line abreast at {point}", "line", "in line at")
COLUMN = placing("column at", "deploys in column at {point}", "column", "in column at")
# Each with how far to the right it lies, and how far back, as shares of the zone.
STATIONS = {
    _station("left wing", "on the left wing", "left", "on the left"): (-1 / 3, 0),
    _station("centre", "in the centre", "center", "middle", "in the centre"): (0, 0),
    _station("right wing", "on the right wing", "right", "on the right"): (1 / 3, 0),
    _station("reserve", "in reserve", "rear", "in reserve"): (0, 1),
}
FACE = Verb("facing", FACING, "faces {amount}°", ("face", "heading"), ("angle",))
QUARTERS = {
    Verb(f"facing {name}", FACING, f"faces {name}", (f"face {name}", f"heading {name}")): heading
    for name, heading in OUTWARD.items()
}


@cache
def language_of(extra: tuple[Verb, ...]) -> Language:
    return Language([*STATIONS, AT, LINE, COLUMN, *extra, FACE, *QUARTERS, HOLD, CLEAR])


def vet(table: Table[Any], order: Order) -> None:
    clause = order.clauses[0]
    if clause.verb is FACE and isinstance(clause.amount, float) and clause.amount > 360:
        raise Illegal("A heading runs from 0 (north) through 90 (east) to 360.")
    if clause.point:
        zone, point = zone_of(table, table.ships[order.ship].side), shapely.Point(clause.point)
        if zone.distance(point) > TOLERANCE:
            inside = zone.buffer(-0.2)
            x, y = nearest_points(zone if inside.is_empty else inside, point)[0]
            ships = ", ".join(order.company)
            raise Illegal(
                f"That point is outside your deployment zone, {told(zone)}.",
                f"{ships} {clause.verb.name} {number(x)},{number(y)}",
            )


def told(zone: Any) -> str:
    """A zone's extent, in words."""
    west, south, east, north = map(number, zone.bounds)
    square = math.isclose(zone.area, zone.envelope.area, rel_tol=0.001)
    what = "which runs" if square else "which is the shaded water"
    return f"{what} from {west},{south} to {east},{north}"


@dataclass
class Deployment:
    poses: dict[str, Pose] = field(default_factory=dict)
    # The ships that could not have the very place that they were given.
    shifted: set[str] = field(default_factory=set)
    # False if the orders left some ship with no water at all, and so were all set aside.
    possible: bool = True


def arrange(
    table: Table[Any], side: Side, orders: Orders, deployer: Deployer[Any, Any]
) -> Deployment:
    """Where orders put a side's ships. Those that stay come first, then the order written."""
    fleet: list[Ship] = table.in_play(side)
    standing = {ship.code: ship.pose for ship in fleet}
    if not orders.all():
        return Deployment(standing)
    water, done = FreeWater(table, side, deployer), Deployment()

    def berth(ships: Sequence[Ship], wanted: Sequence[Pose], exact: bool = True) -> bool:
        found = water.berth(ships, wanted)
        for ship, pose, meant in zip(ships, found or (), wanted, strict=False):
            done.poses[ship.code] = pose
            if exact and math.dist(pose.point, meant.point) > TOLERANCE:
                done.shifted.add(ship.code)
        return found is not None

    def in_place(ship: Ship) -> Pose:
        return Pose(*ship.pose.point, _heading(orders, [ship], ship.pose.heading))

    staying = [ship for ship in fleet if orders.verb(ship.code, MOVE) in (None, HOLD)]
    held = [ship for ship in staying if in_place(ship) == ship.pose]
    water.take(held, [ship.pose for ship in held])
    done.poses |= {ship.code: ship.pose for ship in held}
    if not all(berth([s], [in_place(s)]) for s in staying if s.code not in done.poses):
        return Deployment(standing, possible=False)
    for order in orders.companies():
        ships = [table.ships[code] for code in order.company]
        for tries, wanted in enumerate(_shapes(table, order, ships, orders, deployer)):
            if berth(ships, wanted, exact=order.verb not in STATIONS):
                done.shifted.update(order.company if tries else ())
                break
        else:
            if not all(berth([ship], [pose]) for ship, pose in zip(ships, wanted, strict=True)):
                return Deployment(standing, possible=False)
            done.shifted.update(order.company)
    return done


def _heading(orders: Orders, ships: Sequence[Ship], otherwise: float) -> float:
    for ship in ships:
        if order := orders.get(ship.code, FACING):
            amount = order.clauses[0].amount
            return amount % 360 if isinstance(amount, float) else QUARTERS[order.verb]
    return otherwise


def _shapes(
    table: Table[Any], order: Order, ships: list[Ship], orders: Orders, deployer: Deployer[Any, Any]
) -> Iterator[list[Pose]]:
    """A company as ordered, and then closed up into more and more ranks or files."""
    side, count = ships[0].side, len(ships)
    facing = facing_of(table, side)
    alike = len({ship.pose.heading for ship in ships}) == 1
    heading = _heading(orders, ships, ships[0].pose.heading if alike else facing)
    hulls, spacing = [ship.hull for ship in ships], deployer.spacing
    for folds in range(1, math.isqrt(2 * count) + 1):
        files = folds if order.verb is COLUMN else -(-count // folds)
        body = [list(range(first, min(first + files, count))) for first in range(0, count, files)]
        block = block_of(body, hulls, deployer.gap(order.verb), spacing.astern)
        if point := order.clauses[0].point:
            centre = Pose(*point, heading)
        else:
            aside, back = STATIONS[order.verb]
            west, south, east, north = zone_of(table, side).bounds
            deep, wide = (east - west, north - south)[:: 1 if facing % 180 else -1]
            middle = toward(((west + east) / 2, (south + north) / 2), facing + 90, aside * wide)
            forward = max(0, deep - block.depth) * (0.5 - back)
            centre = Pose(*toward(middle, facing, forward), heading)
        poses = block.poses(centre.ahead(block.depth / 2))
        yield [poses[place] for place in range(count)]
