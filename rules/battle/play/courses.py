"""Setting one side's courses, in games where all ships move at once."""

import math
from dataclasses import dataclass
from typing import Any

from rules.battle.state import Ship, Table
from rules.game import Side
from rules.orders.close_action import ALONGSIDE
from rules.orders.order import Clause, Order
from rules.sea.geometry import Point, toward
from rules.sea.legs import Leg
from rules.sea.terrain import OUTWARD, Edge, is_land


@dataclass(frozen=True)
class Course:
    """A ship's move for this turn."""

    legs: list[Leg]
    # The ship that she means to lie against, and when she expects to strike her.
    closing_with: str | None = None
    impact: float = 1.0
    exit: Edge | None = None
    adrift: bool = False
    party: str | None = None
    # The moments at which an enemy may stop her short, each with its chance.
    halts: tuple[tuple[float, float], ...] = ()
    # The order that would plot it by hand, for a move that a captain chose among many.
    plot: tuple[Clause, ...] = ()


def steady_courses(table: Table[Any], side: Side | None) -> dict[str, Course]:
    """What a side expects of its enemies: that each keeps her heading and speed."""
    moving = (ship for ship in table.in_play() if ship.side != side and ship.way)
    return {ship.code: Course([Leg(ship.way, time=1)]) for ship in moving}


def precedence(table: Table[Any], order: Order) -> tuple[int, float]:
    """Plotted moves cannot give way. Of the rest, those in front go first."""
    if order.file_place < 0:
        return 1, order.file_place
    if order.file_place:
        return 2 + order.file_place, 0
    if order.verb.leg:
        return 0, 0
    ship = table.ships[order.ship]
    to_go = math.dist(ship.pose.point, goal_of(table, ship, order))
    return 2 if order.verb is ALONGSIDE else 1, round(to_go, 2)


def goal_of(table: Table[Any], ship: Ship, order: Order) -> Point:
    if order.target:
        target: Ship = table.ships[order.target]
        return target.pose.point
    return order.clauses[0].point or way_out(table, ship)


def way_out(table: Table[Any], ship: Ship) -> Point:
    """The nearest open water on her own edge."""
    chart, edge = table.chart, table.fleets[ship.side].edge
    x, y = ship.pose.point
    beyond = {"west": (0, y), "east": (chart.width, y), "south": (x, 0), "north": (x, chart.height)}
    along = OUTWARD[edge] + 90
    longest = int(max(chart.width, chart.height))
    shifts = sorted(range(-longest, longest), key=abs)
    for point in (toward(beyond[edge], along, shift) for shift in shifts):
        shore = (toward(point, along, side) for side in (-1, 0, 1))
        inside = toward(point, OUTWARD[edge], -0.5)
        if chart.holds(inside) and not any(is_land(chart, each) for each in shore):
            return point
    return beyond[edge]
