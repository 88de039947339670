"""The checks on an order that are the same in every game."""

from collections.abc import Sequence

from rules.battle.state import BookT, TableT, View, nearest_to
from rules.battle.turn import FATES
from rules.orders.errors import Illegal, Unable
from rules.orders.order import Order
from rules.orders.plans import FOLLOW
from rules.sea.terrain import is_land
from rules.words import number


def vet_command(view: View[TableT, BookT], units: Sequence[str], order: Order) -> None:
    """Refuse an order for a ship that is the enemy's, lost, or a team-mate's."""
    ship = view.table.ships[order.ship]
    if ship.side != view.side:
        raise Illegal(f"{ship.code} is an enemy ship. Yours are on side {view.side}.")
    if ship.fate:
        raise Unable(f"{ship.code} {FATES[ship.fate]}.")
    if ship.code not in units:
        raise Unable(f"{ship.code} is commanded by a team-mate.")


def vet_for_any_game(view: View[TableT, BookT], units: Sequence[str], order: Order) -> None:
    """Check who commands the ship, and that the order's targets and points make sense."""
    vet_command(view, units, order)
    table = view.table
    for clause in order.clauses:
        if clause.target:
            _vet_target(table, order, clause.target, "friend" in clause.verb.takes)
        if clause.point and not table.chart.holds(clause.point):
            size = f"{number(table.chart.width)},{number(table.chart.height)}"
            raise Illegal(f"That point is off the table, which runs from 0,0 to {size}.")
        if clause.point and is_land(table.chart, clause.point):
            raise Illegal("That point is on land.")


def _vet_target(table: TableT, order: Order, code: str, friend: bool) -> None:
    ship, target = table.ships[order.ship], table.ships[code]
    if order.verb.prizes and target.fate == "taken":
        return
    if target is ship:
        raise Unable(f"{code} cannot be her own target.")
    if order.verb is FOLLOW:
        friend = target.side == ship.side
    if (target.side == ship.side) != friend:
        why = f"{code} is an enemy ship" if friend else f"{code} is on your own side"
    elif target.fate:
        why = f"{code} {FATES[target.fate]}"
    else:
        return
    fitting = [s for s in table.in_play() if s is not ship and (s.side == ship.side) == friend]
    nearest = nearest_to(ship, fitting) if fitting else None
    raise Illegal(f"{why}.", nearest.code.join(str(order).rsplit(code, 1)) if nearest else "")
