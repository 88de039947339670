"""Whether the order `attack` is a ram or a boarding."""

from rules.games.medieval.book import Book
from rules.games.medieval.play.melee import assault
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import Sea
from rules.orders.close_action import BOARD, RAM
from rules.orders.language import ATTACK
from rules.orders.order import Order, Verb

# `attack` rams a ship with more than this many more crew.
OUTNUMBERED = 5


def means(table: Sea, book: Book, ship: Vessel, order: Order, target: Vessel) -> Verb:
    """What an `attack` comes to. Any other order is itself."""
    if order.verb is not ATTACK:
        return order.verb
    if not ship.oared or "siphon" in ship.fittings or table.grappled_to(target):
        return BOARD
    if not target.crew or table.held(ship):
        return BOARD
    if ship.crew + OUTNUMBERED < target.crew:
        return RAM
    ours, theirs = (
        sum(assault(table, book, *pair).modifiers(book).values())
        for pair in ((ship, target), (target, ship))
    )
    return BOARD if ours >= theirs - 1 else RAM
