"""What calls back a player who is ready until contact. It reads only that side's views."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

import shapely

from rules.battle.display.outlook import Outlook
from rules.battle.display.scene import Zone
from rules.battle.ruleset import Ruleset
from rules.battle.state import Ship, Table, View
from rules.battle.story.fights import ships_in
from rules.battle.story.telling import alone
from rules.events import Event, Weight
from rules.orders.language import HOLD
from rules.orders.order import Orders
from rules.orders.plans import steers
from rules.sea.geometry import Shape
from rules.words import clipped, listed

_MOST_NAMED = 4
_LONGEST_NEWS = 140
# Kinds of event that are only a ship going about her orders. Their end is told as that.
_ROUTINE = ("idle", "unpaid", "mast", "share", "arrive", "plan")


def why_called(
    ruleset: Ruleset[Any, Any],
    before: View[Any, Any],
    given: str,
    after: View[Any, Any],
    events: Sequence[Event],
    units: Collection[str],
) -> str:
    """Why the player of these units is needed after a step, or nothing if they are not.

    `given` is what their side ordered for that step.
    """
    table: Table[Ship] = after.table
    ships = [ship for ship in table.in_play(after.side) if ship.code in units]
    lasting = ruleset.written(after)
    if befallen := [event for event in events if _befell(table, event, units)]:
        worst = alone([max(befallen, key=lambda event: event.weight)])
        return clipped(re.sub(r"[{}*]", "", worst).removesuffix("."), _LONGEST_NEWS)
    if after.side in table.acting and (why := _ahead(ruleset, after, ships)):
        return why
    ordered = ruleset.written(before, given)
    if done := [s.code for s in ships if _steered(ordered, s) and not _steered(lasting, s)]:
        return f"the orders of {_named(done)} have run out"
    if any(ruleset.score(before, side) != ruleset.score(after, side) for side in table.fleets):
        return "the score has changed"
    return "this is the last turn" if table.turn == table.limit and not table.part else ""


def at_a_standstill(table: Table[Any]) -> bool:
    """Whether a whole turn has just passed in which no ship moved."""
    return not table.part and not any(len(set(ship.wake)) > 1 for ship in table.in_play())


def _befell(table: Table[Any], event: Event, units: Collection[str]) -> bool:
    if event.weight == Weight.HEADLINE or event.kind in _ROUTINE:
        return False
    # A shot that misses is only a detail, but it is contact.
    return bool(event.weight or event.mark) and not set(units).isdisjoint(ships_in(table, event))


def _steered(orders: Orders, ship: Ship) -> bool:
    verbs = (order.verb for order in orders.of(ship.code))
    return any(v.name != HOLD.name and steers(v) for v in verbs)


def _ahead(ruleset: Ruleset[Any, Any], view: View[Any, Any], ships: Sequence[Ship]) -> str:
    """What the coming step may bring, if the orders that last are left to run."""
    table: Table[Ship] = view.table
    outlook, theirs = ruleset.foresee(view, ruleset.orders(view)), _water(ruleset.reach(view))
    exposed = [
        ship.code
        for ship in ships
        if theirs.intersects(_passage(ship, outlook)) or any(map(ship.touches, table.enemies(ship)))
    ]
    if exposed:
        return f"the enemy could reach {_named(exposed)}"
    if striking := [ship.code for ship in ships if outlook.prospects.get(ship.code)]:
        return f"{_named(striking)} could reach the enemy"
    enemy = next(side for side in table.fleets if side != view.side)
    ours = _water(ruleset.reach(replace(view, side=enemy)))
    if targets := [ship.code for ship in table.in_play(enemy) if ours.intersects(ship.shape)]:
        return f"your fleet could reach {_named(targets)}"
    adrift = {plan.code for plan in outlook.plans if plan.unordered} & outlook.warnings.keys()
    if helpless := [ship.code for ship in ships if ship.code in adrift]:
        return f"{_named(helpless)} would run into trouble with no orders"
    return ""


def _water(zones: Iterable[Zone]) -> Shape:
    return shapely.union_all([shapely.make_valid(shapely.Polygon(z.outline)) for z in zones])


def _passage(ship: Ship, outlook: Outlook) -> Shape:
    """All the water that she will have been in by the end of her move."""
    for plan in outlook.plans:
        if plan.code == ship.code:
            track = shapely.LineString([ship.pose.point, *plan.track, plan.end.point])
            return track.buffer(ship.hull.radius)
    return ship.shape


def _named(codes: Sequence[str]) -> str:
    if len(codes) <= _MOST_NAMED:
        return listed(codes)
    return listed([*codes[: _MOST_NAMED - 1], f"{len(codes) - _MOST_NAMED + 1} others"])
