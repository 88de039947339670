"""The computer admiral. It sees only what a player on its side would."""

import math
from collections import Counter
from collections.abc import Sequence

from rules.ancient.captains import BOARDING_EDGE
from rules.ancient.galley import AncientView, Galley
from rules.orders.close_action import RAM
from rules.orders.language import ATTACK, HOLD, WITHDRAW
from rules.orders.order import Clause, Order, Orders, Verb
from rules.sea.geometry import bearing, turn_between


def command(view: AncientView, units: Sequence[str]) -> Orders:
    table, orders = view.table, Orders()
    hunters: Counter[str] = Counter()
    ships = [table.ships[code] for code in units]
    for ship in sorted(ships, key=lambda ship: _nearest(view, ship)):
        enemies = table.grappled_to(ship) or table.enemies(ship)
        if ship.oarless and not ship.crew:
            orders.give(Order(ship.code, (Clause(HOLD),)))
        elif not view.book.classes[ship.kind].ram:
            orders.give(Order(ship.code, (Clause(HOLD if ship.oarless else WITHDRAW),)))
        else:
            target = min(enemies, key=lambda enemy: _cost(view, ship, enemy, hunters[enemy.code]))
            hunters[target.code] += 1
            verb = _means(view, ship, target)
            orders.give(Order(ship.code, (Clause(verb, target=target.code),)))
    return orders


def _nearest(view: AncientView, ship: Galley) -> float:
    return min(math.dist(ship.pose.point, each.pose.point) for each in view.table.enemies(ship))


def _cost(view: AncientView, ship: Galley, enemy: Galley, hunters: int) -> float:
    """Roughly the turns needed to strike her, less what makes her worth striking."""
    helm = ship.helm(view.book)
    expected = enemy.pose.ahead(enemy.way / 2).point
    turn = abs(turn_between(ship.pose.heading, bearing(ship.pose.point, expected)))
    turns = math.dist(ship.pose.point, expected) / helm.ahead + turn / helm.pivot / 2
    sitting = bool(view.table.held(enemy))
    outmatched = enemy.crew >= ship.crew + BOARDING_EDGE
    return turns + 0.5 * hunters - 0.7 * sitting + 0.3 * outmatched


def _means(view: AncientView, ship: Galley, target: Galley) -> Verb:
    """A ship that cannot dodge is rammed. Against the rest, the captain knows best."""
    if view.table.held(ship) or not view.table.held(target):
        return ATTACK
    return RAM if ship.crew < target.crew + BOARDING_EDGE else ATTACK
