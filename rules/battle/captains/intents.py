"""What each ship is after this turn, read from her orders."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.battle.state import Ship, Table, nearest_to
from rules.orders.order import Order, Verb
from rules.sea.geometry import Point


@dataclass(frozen=True, eq=False)
class Intent:
    """Captains read this and not the order, so a new kind of order need only be turned into one."""

    ship: Ship
    # What she is to do. A game may make it more exact than her order: `ram` for `attack`.
    verb: Verb
    target: Ship | None = None
    # Where she is bound: the point ordered, or the place that she is given near her target.
    point: Point | None = None
    # None for what an enemy is only supposed to be after, or an admiral is only thinking of.
    order: Order | None = None

    @classmethod
    def of(cls, table: Table[Any], order: Order) -> "Intent":
        target = table.ships.get(order.target or "")
        return cls(table.ships[order.ship], order.verb, target, order.clauses[0].point, order)

    @property
    def hostile(self) -> bool:
        return self.target is not None and self.target.is_enemy_of(self.ship)


def aimed(table: Table[Any], order: Order) -> Order:
    """An order against the nearest enemy, with this turn's filled in. It is still written,
    and so carried over, as "nearest". Ships that move as one are left to choose as they move."""
    ship = table.ships[order.ship]
    if not order.clauses[0].nearest or order.company or not (quarry := table.quarry(ship)):
        return order
    return _with_target(order, nearest_to(ship, quarry).code)


def as_written(order: Order) -> Order:
    """Undoes `aimed`."""
    return _with_target(order, None) if order.clauses[0].nearest else order


def _with_target(order: Order, code: str | None) -> Order:
    return replace(order, clauses=(replace(order.clauses[0], target=code), *order.clauses[1:]))


def share_places(
    intents: Sequence[Intent], places: Callable[[Intent], Sequence[tuple[float, Point]]]
) -> list[Intent]:
    """Gives each attacker a place of her own near her target, while there are any left.

    `places` lists the open ones, each with how far a captain would go to have the best instead.
    """
    bids = sorted(
        (round(math.dist(intent.ship.pose.point, point) + drawback, 3), index, point)
        for index, intent in enumerate(intents)
        if intent.hostile and not intent.point
        for drawback, point in places(intent)
    )
    given: dict[int, Point] = {}
    for _, index, point in bids:
        room = intents[index].ship.hull.length
        if index not in given and all(math.dist(point, each) >= room for each in given.values()):
            given[index] = point
    return [replace(each, point=given.get(i, each.point)) for i, each in enumerate(intents)]
