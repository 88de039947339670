"""A player's private look at their own orders, before posting them."""

from collections.abc import Sequence
from typing import Any

from rules.battle.deployment import step
from rules.battle.display.mapping import scene_of
from rules.battle.display.scene import Plan, Scene
from rules.battle.ruleset import Ruleset
from rules.battle.state import Ship, Table, View
from rules.model import Frozen
from rules.orders.language import MOVE


class Briefing(Frozen):
    ship: str
    # Each order in words. Empty for a ship that has none.
    orders: tuple[str, ...]
    outlook: tuple[str, ...]
    warnings: tuple[str, ...]
    # The ships that she was ordered together with.
    company: tuple[str, ...]


class Preview(Frozen):
    scene: Scene
    notes: tuple[str, ...]
    briefings: tuple[Briefing, ...]


def preview(
    ruleset: Ruleset[Any, Any], view: View[Any, Any], units: Sequence[str], draft: str
) -> Preview:
    table: Table[Ship] = view.table
    orders = ruleset.orders(view, draft)
    if table.deploying:
        view, foresight = step.foresee(view, orders, ruleset.deployer)
    else:
        foresight = ruleset.foresee(view, orders)
    briefings = tuple(
        Briefing(
            ship=code,
            orders=tuple(
                order.read_back() + " (carried over)" * (order.verb.kind == MOVE and order.carried)
                for order in orders.of(code)
            ),
            outlook=tuple(foresight.outlook.get(code, ())),
            warnings=tuple(foresight.warnings.get(code, ())),
            company=move.company if (move := orders.get(code, MOVE)) else (),
        )
        for code in units
    )
    scene = scene_of(ruleset, view)
    # Last turn's wakes would be mistaken for this turn's tracks.
    figures = tuple(
        each.model_copy(
            update={"wake": (), "state": "wreck" if each.state == "sinking" else each.state}
        )
        for each in scene.figures
    )
    shown = {
        "moment": "your deployment" if table.deploying else f"orders for turn {table.turn}",
        "preview": True,
        "figures": figures,
        "zones": (*scene.zones, *foresight.zones),
        "marks": (*scene.marks, *foresight.marks),
        "plans": tuple(foresight.plans),
        "forecasts": tuple(_forecast(s) for s in table.in_play() if s.way and s.side != view.side),
    }
    return Preview(
        scene=scene.model_copy(update=shown), notes=tuple(foresight.notes), briefings=briefings
    )


def _forecast(ship: Ship) -> Plan:
    end = ship.pose.ahead(ship.way).stored()
    return Plan(code=ship.code, track=(ship.pose.point, end.point), end=end)
