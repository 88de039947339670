"""Range, bearing and the turn needed: what a tape and protractor give on a table."""

import math
import re
from typing import Any

import shapely

from rules.battle.ruleset import Ruleset
from rules.battle.state import Ship, Table, View
from rules.battle.turn import FATES
from rules.errors import Refusal
from rules.orders.names import Names
from rules.sea.geometry import Point, Shape, bearing, turn_between, within
from rules.sea.terrain import land
from rules.words import fold, number

_POINT = re.compile(r"\(?\s*(-?\d{1,4}(?:\.\d+)?)\s*[, ]\s*(-?\d{1,4}(?:\.\d+)?)\s*\)?")


def measure(ruleset: Ruleset[Any, Any], view: View[Any, Any], start: str, end: str) -> str:
    """Each end is a ship's code or name, or a point such as 20,14."""
    one, other = _place(view.table, start), _place(view.table, end)
    if one == other:
        raise Refusal("Those are the same. Name two different ships or points.")
    line = shapely.LineString([_point(one), _point(other)])
    blocked = " Land lies between." if land(view.table.chart).intersects(line) else ""
    return f"{_name(one)} to {_name(other)}: {sighting(ruleset, one, other)}.{blocked}"


def sighting(ruleset: Ruleset[Any, Any], one: Ship | Point, other: Ship | Point) -> str:
    """The range and bearing from one to the other, and the turn needed, in words."""
    gap = _shape(one).distance(_shape(other))
    parts = ["touching" if within(gap, 0) else ruleset.distance(gap)]
    if math.dist(_point(one), _point(other)) > 0:
        heading = bearing(_point(one), _point(other))
        parts.append(f"bearing {round(heading) % 360:03}°")
        if isinstance(one, Ship):
            turn = round(turn_between(one.pose.heading, heading))
            way = "starboard" if turn > 0 else "port"
            parts.append(f"{abs(turn)}° to {way}" if turn else "dead ahead")
    return ", ".join(parts)


def _place(table: Table[Ship], typed: str) -> Ship | Point:
    if match := _POINT.fullmatch(fold(typed).strip()):
        point = float(match[1]), float(match[2])
        if not table.chart.holds(point):
            size = f"{number(table.chart.width)},{number(table.chart.height)}"
            raise Refusal(f"{_name(point)} is off the table, which runs from 0,0 to {size}.")
        return point
    ship = table.ships[Names(table.names()).find(typed)]
    if ship.fate and not ship.on_table:
        raise Refusal(f"{_name(ship)} {FATES[ship.fate]}.")
    return ship


def _point(place: Ship | Point) -> Point:
    return place.pose.point if isinstance(place, Ship) else place


def _shape(place: Ship | Point) -> Shape:
    return place.shape if isinstance(place, Ship) else shapely.Point(place)


def _name(place: Ship | Point) -> str:
    if isinstance(place, Ship):
        return f"{place.code} {place.name}"
    return ",".join(number(each, 3) for each in place)
