"""A ship's orders, turned into this turn's move."""

import math

from rules.manowar.batteries import batteries
from rules.manowar.boarders import matched, sealed, tempted
from rules.manowar.helm import Step, helms
from rules.manowar.pilot import Pilot
from rules.manowar.plotting import best_course, spelt_out
from rules.manowar.ship import Warship, WarView
from rules.manowar.tactics import Tactician, rough_gap
from rules.manowar.verbs import BOARD, BOARDING, RECREW, RESCUE
from rules.manowar.voyage import Voyage, make_way, no_ram
from rules.orders.close_action import RAM
from rules.orders.language import ATTACK, MOVE, TO, WITHDRAW
from rules.orders.order import Order, Orders
from rules.sea.geometry import Point, Pose, within

# A ship making for a point has arrived when her centre is this near it.
ARRIVED = 1.0
# From this near, a point that no move brings closer is given up.
BESIDE = 3.0
# In moves: far from his goal, a captain takes almost any move before lying still.
_IMPATIENCE = 4.0
_APPROACHES = 12


def errand(ship: Warship, orders: Orders) -> Order | None:
    """The order that steers her."""
    return orders.get(ship.code, MOVE) or orders.get(ship.code, BOARDING)


def set_course(view: WarView, ship: Warship, orders: Orders) -> Voyage | None:
    """For a ship that is able to move. None if she lies still. Nothing is changed."""
    order = errand(ship, orders)
    if ship.aground or ship.works.slews:
        return _forced(view, ship)
    if order and order.verb.leg:
        course = best_course(ship.pose, spelt_out(order.clauses), helms(view, ship))
        return make_way(view, ship, course) if course else None
    if ship.straggling and (not order or order.verb in (ATTACK, RAM, BOARD)):
        return _rejoin(Pilot(view, ship))
    return _follow(Pilot(view, ship), order, orders) if order and order.verb.lasts else None


def _forced(view: WarView, ship: Warship) -> Voyage:
    moving, helm = view.book.moving, helms(view, ship)[0]
    step = Step("run", -moving.back_off)
    if not ship.aground:
        step = Step("curve", moving.turn * (-1 if ship.works.slews == "port" else 1))
    return make_way(view, ship, helm.fit(ship.pose, [step]))


def _follow(pilot: Pilot, order: Order, orders: Orders) -> Voyage | None:
    table, ship = pilot.view.table, pilot.ship
    target = table.ships.get(order.target or "")
    if order.verb is TO and (point := order.clauses[0].point):
        return _make_for(pilot, point)
    if order.verb is WITHDRAW:
        return _withdraw(pilot)
    if order.verb is RESCUE:
        wreck = table.adrift(ship.side)
        return _come_alongside(pilot, wreck) if wreck else None
    if order.verb is RECREW:
        return _come_alongside(pilot, target) if target and target.on_table else None
    if target and not target.in_play:
        target = min(table.foes(ship), key=ship.range_to, default=None)
        return _engage(pilot, target, order, orders) if target and order.verb is ATTACK else None
    return _engage(pilot, target, order, orders) if target else None


def _make_for(pilot: Pilot, goal: Point) -> Voyage | None:
    mark, moves = pilot.passage_to(goal)

    def cost(end: Pose) -> float:
        off = math.dist(end.point, goal)
        return off / 100 - 1 if off <= ARRIVED else moves(end)

    here = pilot.ship.pose
    far = math.dist(here.point, goal) > BESIDE
    # Near the goal, a ship that cannot spin has to set up her last move a turn ahead.
    clumsy = not any(helm.spins for helm in pilot.helms)
    careful = clumsy and math.dist(here.point, goal) < 2 * pilot.reckoner.pace

    def closer_look(end: Pose) -> float:
        return pilot.second_thoughts(end, mark, cost) if careful and cost(end) > 0 else 0

    lying_still = cost(here) + _IMPATIENCE * far + closer_look(here)
    return pilot.best(mark, cost, lying_still, closer_look, shortlist=_APPROACHES)


def _withdraw(pilot: Pilot) -> Voyage | None:
    chart, (x, y) = pilot.chart, pilot.ship.pose.point
    edge = pilot.view.table.fleets[pilot.ship.side].edge
    line = 0 if edge == "west" else chart.width
    # Slanting out may save a beat to windward.
    gates = [(line, min(max(y + n * abs(line - x), 2), chart.height - 2)) for n in (0, 1, -1)]
    passages = [pilot.passage_to(gate) for gate in gates]

    def cost(end: Pose) -> float:
        gone = pilot.ship.hull.at(end).intersects(chart.beyond(edge))
        return -1 if gone else min(moves(end) for _, moves in passages)

    return pilot.best(passages[0][0], cost, math.inf, exit=edge)


def _come_alongside(pilot: Pilot, other: Warship) -> Voyage | None:
    if pilot.ship.touches(other):
        return None
    return next(pilot.contacts(other), None) or _close(pilot, other)


def _close(pilot: Pilot, other: Warship) -> Voyage | None:
    mark, moves = pilot.passage_to(other.pose.point)
    return pilot.best(mark, moves, moves(pilot.ship.pose) + _IMPATIENCE)


def _rejoin(pilot: Pilot) -> Voyage | None:
    ship, flagship = pilot.ship, pilot.view.table.flagship(pilot.ship)
    mark, moves = pilot.passage_to(flagship.pose.point)

    def cost(end: Pose) -> float:
        off = rough_gap(ship, end, flagship) - pilot.view.book.formation / 2
        return max(0.0, off) / 10 - 1 + pilot.becalmed(end) if off < 2.5 else moves(end)

    here = cost(ship.pose)
    return pilot.best(mark, cost, here + _IMPATIENCE * (here > 0))


def _engage(pilot: Pilot, target: Warship, order: Order, orders: Orders) -> Voyage | None:
    view, ship, book = pilot.view, pilot.ship, pilot.view.book

    def after(voyage: Voyage) -> Warship:
        return ship.model_copy(update={"pose": voyage.passage.pose})

    def keeps_station(there: Warship) -> bool:
        flagship = view.table.flagship(ship)
        return flagship is ship or within(there.range_to(flagship), book.formation)

    def boards(there: Warship) -> bool:
        keen = order.verb is BOARD or tempted(view, there, target, orders)
        return order.verb is not RAM and keen and keeps_station(there)

    if ship.touches(target) and boards(ship):
        return None
    rams = order.verb is not BOARD and ship.has_ram(book)
    if rams and not within(ship.range_to(target), book.ram.run):
        for voyage in pilot.contacts(target, ramming=True):
            if not no_ram(view, ship, voyage) and keeps_station(after(voyage)):
                return voyage
    stronger = ship.crew + ship.admiral > target.crew and not sealed(book, ship, target)
    closes = order.verb is BOARD or (order.verb is ATTACK and stronger)
    if closes and (ways := [each for each in pilot.contacts(target) if boards(after(each))]):
        return max(ways, key=lambda voyage: matched(view, after(voyage), target).edge)
    armed = order.verb is ATTACK and batteries(ship, book)
    tactician = Tactician(pilot, target, "guns" if armed else "ram" if rams else "board")
    return pilot.best(
        tactician.mark, tactician.cost, tactician.lying_still(), tactician.closer_look
    )
