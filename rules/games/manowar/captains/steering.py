"""Turn a ship's orders into this turn's move."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from rules.games.manowar.captains.pilot import Approach, Pilot
from rules.games.manowar.captains.tactics import Tactician, sight
from rules.games.manowar.play.batteries import ARCS, batteries
from rules.games.manowar.play.boarders import cannon_facing, grapeshot, sealed, tempted
from rules.games.manowar.play.drives import Segment, helms
from rules.games.manowar.play.passage import Voyage, make_way, no_ram
from rules.games.manowar.play.plotting import best_course, spelt_out
from rules.games.manowar.ship import Warship, WarView
from rules.games.manowar.verbs import BOARD, BOARDING, RECREW, RESCUE
from rules.orders.close_action import RAM
from rules.orders.language import ATTACK, MOVE, TO, WITHDRAW
from rules.orders.order import Order, Orders, Verb
from rules.sea.clearance import reach
from rules.sea.geometry import Floats, Point, Pose
from rules.sea.plane import Poses, place
from rules.sea.terrain import OUTWARD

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
    step = Segment("run", -moving.back_off)
    if not ship.aground:
        step = Segment("curve", moving.turn * (-1 if ship.works.slews == "port" else 1))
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

    def cost(ends: Poses) -> Floats:
        off = np.abs(ends.places - place(goal))
        return np.where(off <= ARRIVED, off / 100 - 1, moves(ends))

    options, distance = pilot.choices(mark), math.dist(pilot.ship.pose.point, goal)
    costs = cost(options.ends)
    if distance > BESIDE:
        costs[0] += _IMPATIENCE
    # Near the goal, a ship that cannot spin has to set up her last move a turn ahead.
    careful = not pilot.spins and distance < 2 * pilot.reckoner.pace

    def closer_look(row: int) -> float:
        end = options.ends.pose(row)
        return pilot.second_thoughts(end, mark, cost) if careful and costs[row] > 0 else 0

    return pilot.best(
        options, costs, closer_look, shortlist=_APPROACHES, arriving=distance <= BESIDE
    )


def _withdraw(pilot: Pilot) -> Voyage | None:
    chart, (x, y) = pilot.coast.chart, pilot.ship.pose.point
    edge = pilot.view.table.fleets[pilot.ship.side].edge
    line = 0 if edge == "west" else chart.width
    # Slanting out may save a beat to windward.
    gates = [(line, min(max(y + n * abs(line - x), 2), chart.height - 2)) for n in (0, 1, -1)]
    passages = [pilot.passage_to(gate) for gate in gates]
    options = pilot.choices(passages[0][0])
    ends, outward = options.ends, OUTWARD[edge]
    extents = [reach(pilot.ship.hull, outward - heading) for heading in ends.headings.tolist()]
    inside = ends.places.imag if edge == "west" else line - ends.places.imag
    costs = np.where(inside <= extents, -1, np.min([moves(ends) for _, moves in passages], axis=0))
    costs[0] = math.inf
    return pilot.best(options, costs, exit=edge)


def _come_alongside(pilot: Pilot, other: Warship) -> Voyage | None:
    if pilot.ship.touches(other):
        return None
    voyages = (approach.voyage() for approach in pilot.contacts(other))
    return next((each for each in voyages if each.struck == other.code), None) or _close(
        pilot, other
    )


def _close(pilot: Pilot, other: Warship) -> Voyage | None:
    mark, moves = pilot.passage_to(other.pose.point)
    options = pilot.choices(mark)
    costs = moves(options.ends)
    costs[0] += _IMPATIENCE
    return pilot.best(options, costs)


def _rejoin(pilot: Pilot) -> Voyage | None:
    ship, flagship = pilot.ship, pilot.view.table.flagship(pilot.ship)
    mark, moves = pilot.passage_to(flagship.pose.point)
    options = pilot.choices(mark)
    ends = options.ends
    off = sight(ship.hull, ends, [flagship]).gaps[0] - pilot.view.book.formation / 2
    costs = np.where(off < 2.5, np.maximum(0, off) / 10 - 1 + pilot.becalmed(ends), moves(ends))
    if costs[0] > 0:
        costs[0] += _IMPATIENCE
    return pilot.best(options, costs)


def _at(ship: Warship, pose: Pose) -> Warship:
    return ship.model_copy(update={"pose": pose})


def _lay_aboard(pilot: Pilot, target: Warship, boards: Callable[[Warship], bool]) -> Voyage | None:
    """The way alongside that faces the least grapeshot."""
    book, ship = pilot.view.book, pilot.ship
    fewest = min(cannon_facing(book, target, arc) for arc in ARCS)

    def best_first() -> Iterator[Approach]:
        others = []
        for approach in pilot.contacts(target):
            guns = grapeshot(book, target, _at(ship, approach.report.end))
            if guns <= fewest and approach.report.sure:
                yield approach
            else:
                others.append(((guns, not approach.report.sure), approach))
        yield from (approach for _, approach in sorted(others, key=lambda each: each[0]))

    for report, make in best_first():
        if not boards(_at(ship, report.end)):
            continue
        voyage = make()
        if report.sure or (voyage.struck == target.code and boards(_at(ship, voyage.passage.pose))):
            return voyage
    return None


def _run_at(pilot: Pilot, target: Warship) -> Voyage | None:
    view, ship = pilot.view, pilot.ship
    if ship.is_within(target, view.book.ram_run(ship.kind)):
        return None
    for voyage in (approach.voyage() for approach in pilot.contacts(target, ramming=True)):
        true = voyage.struck == target.code and not no_ram(view, ship, voyage)
        if true and _keeps_station(view, _at(ship, voyage.passage.pose)):
            return voyage
    return None


def _keeps_station(view: WarView, there: Warship) -> bool:
    flagship = view.table.flagship(there)
    return flagship.code == there.code or there.is_within(flagship, view.book.formation)


def strike(view: WarView, ship: Warship, target: Warship, verb: Verb) -> Voyage | None:
    """The move in which her captain would `ram` or `board` a ship, if he can this turn."""
    pilot = Pilot(view, ship)
    if verb is RAM:
        return _run_at(pilot, target)
    return _lay_aboard(pilot, target, partial(_keeps_station, view))


def _engage(pilot: Pilot, target: Warship, order: Order, orders: Orders) -> Voyage | None:
    view, ship, book = pilot.view, pilot.ship, pilot.view.book

    def boards(there: Warship) -> bool:
        keen = order.verb is BOARD or tempted(view, there, target, orders)
        return order.verb is not RAM and keen and _keeps_station(view, there)

    if ship.touches(target) and boards(ship):
        return None
    rams = order.verb is not BOARD and ship.has_ram(book)
    if rams and (run := _run_at(pilot, target)):
        return run
    stronger = ship.crew + ship.admiral > target.crew and not sealed(book, ship, target)
    closes = order.verb is BOARD or (order.verb is ATTACK and stronger)
    if closes and (way := _lay_aboard(pilot, target, boards)):
        return way
    armed = order.verb is ATTACK and batteries(ship, book)
    return Tactician(pilot, target, "guns" if armed else "ram" if rams else "board").best()
