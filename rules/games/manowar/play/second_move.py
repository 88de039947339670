"""Decide whether a ship with two moves keeps the second until she has fired, and where it goes."""

from rules.games.manowar.play.drives import held, helms
from rules.games.manowar.play.plotting import asked_for, plot, spelt_out
from rules.games.manowar.ship import Warship, WarView
from rules.games.manowar.verbs import SECOND_MOVE
from rules.orders.language import MOVE, TO
from rules.orders.order import Clause, Order, Orders
from rules.sea.geometry import bearing, toward

# In inches: how far from the nearest enemy she makes for, and how far inside the table's edges.
_CLEAR_AWAY = 12
_INSIDE = 3


def keeps_a_move(view: WarView, ship: Warship, orders: Orders) -> bool:
    """Whether she is told to sheer off, and her plot, if she has one, fits in a single move."""
    if not orders.get(ship.code, SECOND_MOVE):
        return False
    if ship.straggling or ship.aground or held(ship, view.book):
        return False
    order = orders.get(ship.code, MOVE)
    if not order or not order.verb.leg:
        return True
    clauses, split = spelt_out(order.clauses), ship.model_copy(update={"split": True})
    return any(
        not helm.fit(ship.pose, plot(clauses, helm), heed_wind=False).short
        for helm in asked_for(clauses, helms(view, split))
    )


def sheering_off(view: WarView, ship: Warship, orders: Orders) -> Orders | None:
    """Her second move as a `to` order. None if she has no such move to make now."""
    table, order = view.table, orders.get(ship.code, SECOND_MOVE)
    if not (order and ship.split and ship.crewed) or ship.aback or ship.aground:
        return None
    if not (point := order.clauses[0].point):
        if not (foe := min(table.foes(ship), key=ship.range_to, default=None)):
            return None
        x, y = toward(ship.pose.point, bearing(foe.pose.point, ship.pose.point), _CLEAR_AWAY)
        width, height = table.chart.width, table.chart.height
        point = min(max(x, _INSIDE), width - _INSIDE), min(max(y, _INSIDE), height - _INSIDE)
    return Orders([Order(ship.code, (Clause(TO, point=point),))])
