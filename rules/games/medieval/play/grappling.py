"""Throwing grapnels, cutting them, and cutting prizes out of their lines."""

from functools import partial

from rules.battle.play import grapples
from rules.events import Weight
from rules.games.medieval.book import Book
from rules.games.medieval.play.attack import means
from rules.games.medieval.play.procedures import boarding
from rules.games.medieval.play.towing import prizes_in_reach, tows
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalTurn, Sea
from rules.orders.close_action import (
    ALWAYS_CUT,
    BOARD,
    CUT,
    GRAPPLE,
    LINES,
    NEVER_CUT,
    STANDING_CUT,
)
from rules.orders.language import MOVE
from rules.orders.order import Orders


def grapple_or_cut(turn: MedievalTurn) -> None:
    table, book, orders = turn.table, turn.book, turn.orders
    for ship in table.in_play():
        order = orders.get(ship.code, LINES)
        if order and order.verb is GRAPPLE and ship.unfit:
            turn.lapse(order, "2.4", f"she {ship.unfit}")
    wishes = {ship.code: to_grapple(table, book, ship, orders) for ship in table.in_play()}
    hooked = grapples.throw_or_cut(
        turn,
        lambda ship: wishes[ship.code],
        lambda ship, target: _throw(turn, ship, target, wishes[target.code] is ship),
        partial(_cut, turn),
        lapse_rule="2.4",
        to_cut=lambda ship: to_cut(table, book, ship, orders),
    )
    for ship, target in hooked:
        ship.headway = target.headway = 0
    _cut_out_prizes(turn)


def to_grapple(table: Sea, book: Book, ship: Vessel, orders: Orders) -> Vessel | None:
    """The enemy that she will throw grapnels at, if any."""
    if ship.unfit or to_cut(table, book, ship, orders):
        return None
    target = grapples.wanted(table, ship, orders, book.grapple.reach, partial(means, table, book))
    # Nobody ties herself unasked to a ship that is going down.
    return target if target and (not target.doomed or orders.get(ship.code, LINES)) else None


def throws_at(table: Sea, book: Book, ship: Vessel, orders: Orders, enemy: Vessel) -> bool:
    """Whether her orders would have her grapple this enemy, if no other were in reach."""
    if ship.unfit or enemy in table.grappled_to(ship) or to_cut(table, book, ship, orders):
        return False
    return bool(grapples.chosen(table, ship, orders, [enemy], partial(means, table, book)))


def to_cut(table: Sea, book: Book, ship: Vessel, orders: Orders) -> list[Vessel]:
    """The enemies that she tries to be rid of."""
    holders, verb = table.holders(ship), orders.verb(ship.code, LINES, STANDING_CUT)
    if not holders or verb in (GRAPPLE, NEVER_CUT):
        return []
    if verb is CUT or ship.fleeing:
        return holders
    if lost := [enemy for enemy in holders if enemy.doomed]:
        return lost
    move = orders.get(ship.code, MOVE)
    boarding_one = move and any(
        move.target == enemy.code and means(table, book, ship, move, enemy) is BOARD
        for enemy in holders
    )
    if tows(ship, orders) or (boarding_one and verb is not ALWAYS_CUT):
        return []
    return holders * grapples.cuts(table, ship, orders)


def throw_inputs(table: Sea, ship: Vessel, target: Vessel, both: bool = False) -> boarding.Throw:
    stuck = any(other.code == target.code for other in table.stuck_to(ship))
    return boarding.Throw(ram_stuck=stuck, both_wish=both)


def _throw(turn: MedievalTurn, ship: Vessel, target: Vessel, both: bool) -> bool:
    dice = turn.dice.about(f"{ship.code} grapples {target.code}")
    hooked = boarding.grapple(throw_inputs(turn.table, ship, target, both), turn.book, dice)
    text = f"{{ship}} {'grapples' if hooked.grappled else 'fails to grapple'} {{target}}: {{dice}}."
    if both:
        text = "{ship} and {target} grapple each other."
    if not both or ship.code < target.code:
        turn.tell("grapple", "8.1", text, ship, target, dice=dice, outcome=hooked)
    return hooked.grappled


def _cut(turn: MedievalTurn, ship: Vessel, other: Vessel, lashings: bool = False) -> bool:
    dice = turn.dice.about(f"{ship.code} cuts {other.code}")
    parted = boarding.cut(boarding.Lines(prize_lashings=lashings), turn.book, dice)
    what = "{target} out of her line" if lashings else "loose from {target}"
    text = f"{{ship}} {'cuts' if parted.free else 'fails to cut'} {what}: {{dice}}."
    weight = Weight.HARM if parted.free else Weight.MINOR
    turn.tell("cut", "8.3", text, ship, other, weight=weight, dice=dice, outcome=parted)
    return parted.free


def _cut_out_prizes(turn: MedievalTurn) -> None:
    table = turn.table
    for ship in table.in_play():
        if ship.fighting and tows(ship, turn.orders):
            for prize in prizes_in_reach(table, turn.book, ship):
                if table.lashed_to(prize) and _cut(turn, ship, prize, lashings=True):
                    table.unlash(prize)
