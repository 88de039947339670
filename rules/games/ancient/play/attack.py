"""Whether the order `attack` is a ram or a boarding."""

from rules.games.ancient.ship import Galley
from rules.orders.close_action import BOARD, RAM
from rules.orders.language import ATTACK
from rules.orders.order import Order, Verb
from rules.sea.geometry import within

# `attack` boards with this many more crew, or with as many when this close.
BOARDING_EDGE = 10
BOARDING_RANGE = 2


def means(ship: Galley, order: Order, target: Galley) -> Verb:
    """What an `attack` comes to. Any other order is itself."""
    if order.verb is not ATTACK:
        return order.verb
    lead = ship.crew - target.crew
    close = lead >= 0 and within(ship.range_to(target), BOARDING_RANGE)
    return BOARD if ship.crew and (lead >= BOARDING_EDGE or close) else RAM
