"""A player's private look at their own orders, before posting them."""

from collections.abc import Sequence
from typing import Any

from rules.battle.deployment import step
from rules.battle.display.mapping import scene_of
from rules.battle.display.scene import Later, Plan, Scene
from rules.battle.plans.in_hand import Plans
from rules.battle.plans.preview import foresee_plans
from rules.battle.ruleset import Ruleset
from rules.battle.state import Ship, Table, View
from rules.model import Frozen
from rules.orders.language import MOVE
from rules.orders.order import Order, Orders


class Briefing(Frozen):
    """One ship's part of a preview."""

    ship: str
    # Each order in words. Empty for a ship that has none.
    orders: tuple[str, ...]
    outlook: tuple[str, ...]
    warnings: tuple[str, ...]
    # The ships that move as one with her.
    company: tuple[str, ...]


class Preview(Frozen):
    scene: Scene
    notes: tuple[str, ...]
    briefings: tuple[Briefing, ...]


def preview(
    ruleset: Ruleset[Any, Any], view: View[Any, Any], units: Sequence[str], draft: str
) -> Preview:
    """The map and the notes that show a player what a draft would do."""
    table: Table[Ship] = view.table
    orders, later = ruleset.written(view, draft), list[Later]()
    if table.deploying:
        view, outlook = step.foresee(view, orders, ruleset.deployer)
    else:
        plans = Plans(ruleset, view, orders)
        outlook = ruleset.foresee(view, plans.orders())
        later = foresee_plans(plans, outlook)
    parties = _parties(ruleset, view, orders)
    briefings = tuple(
        Briefing(
            ship=code,
            orders=tuple(map(_read_back, orders.of(code))),
            outlook=tuple(outlook.outlook.get(code, ())),
            warnings=tuple(outlook.warnings.get(code, ())),
            company=parties.get(code, ()),
        )
        for code in units
    )
    scene = as_it_stands(ruleset, view)
    shown = {
        "moment": "your deployment" if table.deploying else f"orders for turn {table.turn}",
        "zones": (*scene.zones, *outlook.zones),
        "marks": (*scene.marks, *outlook.marks),
        "plans": tuple(outlook.plans),
        "later": tuple(later),
        "forecasts": tuple(_forecast(s) for s in table.in_play() if s.way and s.side != view.side),
    }
    return Preview(
        scene=scene.model_copy(update=shown), notes=tuple(outlook.notes), briefings=briefings
    )


def _parties(
    ruleset: Ruleset[Any, Any], view: View[Any, Any], orders: Orders
) -> dict[str, tuple[str, ...]]:
    """By ship. Where touching makes a group, one order may name several groups."""
    parties = [order.company for order in orders.companies() if order.verb.kind == MOVE]
    if ruleset.handling and ruleset.language.moves_as_one and not view.table.deploying:
        handling, ships = ruleset.handling(view), view.table.ships
        named = ([ships[code] for code in each if ships[code].in_play] for each in parties)
        bodies = (body for each in named for body in handling.bodies(each) if body[1:])
        parties = [tuple(ship.code for ship in body) for body in bodies]
    return {code: party for party in parties for code in party}


def as_it_stands(ruleset: Ruleset[Any, Any], view: View[Any, Any]) -> Scene:
    """The scene that planned moves are drawn on."""
    scene = scene_of(ruleset, view)
    # Last turn's wakes would be mistaken for this turn's tracks.
    figures = tuple(
        each.model_copy(
            update={"wake": (), "state": "wreck" if each.state == "sinking" else each.state}
        )
        for each in scene.figures
    )
    return scene.model_copy(update={"preview": True, "figures": figures})


def _read_back(order: Order) -> str:
    if order.verb.kind == MOVE and order.carried:
        return f"{order.read_back()} (carried over)"
    return order.read_back()


def _forecast(ship: Ship) -> Plan:
    end = ship.pose.ahead(ship.way).stored()
    return Plan(code=ship.code, track=(ship.pose.point, end.point), end=end)
