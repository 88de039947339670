"""What the reader of plain words is shown of a battle. All of it is public."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.battle.plans.handling import States
from rules.battle.state import Ship, View, nearest_to
from rules.orders.errors import Illegal
from rules.orders.plain.sight import Seen, Sight
from rules.sea.terrain import OUTWARD


def sight_of(view: View[Any, Any], scales: Mapping[str, float], states: States) -> Sight:
    table = view.table

    def nearest(code: str, among: Sequence[str]) -> str:
        ship = table.ships[code]
        if not (enemies := [table.ships[each] for each in among] or table.quarry(ship)):
            raise Illegal("No enemy is left.")
        return nearest_to(ship, enemies).code

    def touching(code: str) -> list[str]:
        ship = table.ships[code]
        held = [each for each in table.grappled_to(ship) if each.is_enemy_of(ship)]
        return [each.code for each in held or filter(ship.touches, table.enemies(ship))]

    def hurt(ship: Ship) -> bool:
        return "damaged" in states and bool(states["damaged"](table, ship))

    def seen(ship: Ship) -> Seen:
        oared, crew = getattr(ship, "oared", True), getattr(ship, "crew", 0)
        return Seen(
            ship.pose, ship.hull, ship.kind, ship.flagship, ship.way, oared, hurt(ship), crew
        )

    ships = {ship.code: seen(ship) for ship in table.in_play()}
    home = OUTWARD[table.fleets[view.side].edge] if view.side else 0
    # A game that has a wind keeps the heading that it blows to.
    wind = getattr(table, "wind", None)
    size = table.chart.width, table.chart.height
    return Sight(ships, nearest, home, wind, scales, size, touching)
