"""Decide which orders stay in force from one turn, or half turn, to the next."""

from rules.games.manowar.play.drives import can_drive_ram, drives
from rules.games.manowar.ship import Warship, WarTurn
from rules.games.manowar.verbs import BOARDING, RESCUE
from rules.orders.close_action import RAM
from rules.orders.language import MOVE, TO, WITHDRAW
from rules.orders.order import Order, Orders


def superseded(orders: Orders) -> Orders:
    """`board` steers a ship too, so it and a move each replace the other's carried order."""
    rivals = {MOVE: BOARDING, BOARDING: MOVE}

    def stands(order: Order) -> bool:
        rival = orders.get(order.ship, rivals.get(order.verb.kind, ""))
        return not order.carried or rival is None or rival.carried

    return Orders(filter(stands, orders.written()))


def carry_over(turn: WarTurn) -> None:
    if not turn.over:
        # Stragglers, flags and prizes wait for the end phase, which comes with the next step.
        for side in turn.table.acting:
            waiting = (o for o in turn.orders_of(side).written() if o not in turn.finished)
            _keep(turn, side, Orders(waiting))
        return
    for order in turn.orders.written():
        ship = turn.table.ships[order.ship]
        lasting = order.verb.lasts and order not in turn.finished and not ship.fate
        if lasting and (why := _hopeless(turn, ship, order)):
            turn.lapse(order, "2.8", why)
    turn.carry_over("2.8")


def _keep(turn: WarTurn, side: str, orders: Orders) -> None:
    turn.kept[side] = turn.kept[side].model_copy(update={"orders": str(orders)})


def _hopeless(turn: WarTurn, ship: Warship, order: Order) -> str:
    book = turn.book
    if order.verb.kind in (MOVE, BOARDING) and not ship.crew:
        return "she has no crew left"
    if order.verb is RESCUE and not turn.table.adrift(ship.side):
        return "no admiral is in the water now"
    if order.verb is RAM and not ship.has_ram(book):
        return "she has lost her ram"
    for_good = not ship.template(book).dwarf
    if order.verb is RAM and for_good and not can_drive_ram(ship, book):
        return "she has nothing to drive her ram"
    if order.verb in (TO, WITHDRAW) and for_good and not drives(ship, book):
        return "she is immobile"
    return ""
