"""Give a ship the captain that her orders call for."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from rules.battle.captains.intents import Intent
from rules.battle.captains.planner import Choice, choose
from rules.battle.captains.seamanship import Captain, Reply, Spread
from rules.games.manowar.captains.contacts import keeps_station, runs_at, ways_alongside
from rules.games.manowar.captains.helmsman import Company, Helmsman, Unswerving
from rules.games.manowar.captains.moves import Move
from rules.games.manowar.captains.pilot import Pilot
from rules.games.manowar.captains.tactics import Tactician, sight
from rules.games.manowar.play.batteries import batteries
from rules.games.manowar.play.boarders import sealed, tempted
from rules.games.manowar.play.drives import Segment, helms
from rules.games.manowar.play.passage import Voyage, make_way
from rules.games.manowar.play.plotting import best_course, spelt_out
from rules.games.manowar.ship import Warship, WarView
from rules.games.manowar.verbs import BOARD, BOARDING, RECREW, RESCUE
from rules.orders.close_action import RAM
from rules.orders.language import ATTACK, HOLD, MOVE, TO, WITHDRAW
from rules.orders.order import Order, Orders
from rules.sea.clearance import reach
from rules.sea.geometry import Floats, Point
from rules.sea.plane import Poses, place
from rules.sea.terrain import OUTWARD

# The sides act in turn, so a captain has no reply to allow for.
AS_THEY_LIE: Spread[Move] = [Reply({})]
# A ship making for a point has arrived when her centre is this near it.
ARRIVED = 1.0
# From this near, a point that no move brings closer is given up.
BESIDE = 3.0
# In moves: far from his goal, a captain takes almost any move before lying still.
_IMPATIENCE = 4.0


def errand(ship: Warship, orders: Orders) -> Order | None:
    """The order that steers her."""
    return orders.get(ship.code, MOVE) or orders.get(ship.code, BOARDING)


def alone(view: WarView, ship: Warship, orders: Orders) -> Choice[Move]:
    """Her move when no friend has one still to make."""
    return choose(captain_of(view, ship, orders, Company()), AS_THEY_LIE)


def captain_of(view: WarView, ship: Warship, orders: Orders, company: Company) -> Captain[Move]:
    """For a ship that is able to move."""
    table, order, pilot = view.table, errand(ship, orders), Pilot(view, ship)
    intent = Intent.of(table, order) if order else Intent(ship, HOLD)
    verb, target = intent.verb, table.ships.get(order.target or "") if order else None
    if ship.aground or ship.works.slews:
        return Unswerving(intent, pilot, _forced)
    if order and verb.leg:
        return Unswerving(intent, pilot, partial(_plotted, order))
    if ship.straggling and (not order or verb in (ATTACK, RAM, BOARD)):
        return _rejoining(intent, pilot, company)
    if verb is TO and intent.point:
        return _Passagemaker(intent, pilot, company, intent.point)
    if verb is WITHDRAW:
        return _withdrawing(intent, pilot, company)
    if verb in (RESCUE, RECREW):
        other = table.adrift(ship.side) if verb is RESCUE else target
        if other and (other.on_table or verb is RESCUE) and not ship.touches(other):
            return _coming_alongside(intent, pilot, company, other)
    elif target and target.in_play:
        return _engaging(intent, pilot, company, target, orders)
    elif verb is ATTACK and (foe := min(table.foes(ship), key=ship.range_to, default=None)):
        return _engaging(replace(intent, target=foe), pilot, company, foe, orders)
    return Unswerving(intent, pilot)


def _forced(pilot: Pilot) -> Voyage:
    view, ship = pilot.view, pilot.ship
    moving, helm = view.book.moving, helms(view, ship)[0]
    step = Segment("run", -moving.back_off)
    if not ship.aground:
        step = Segment("curve", moving.turn * (-1 if ship.works.slews == "port" else 1))
    return make_way(view, ship, helm.fit(ship.pose, [step]))


def _plotted(order: Order, pilot: Pilot) -> Voyage | None:
    view, ship = pilot.view, pilot.ship
    course = best_course(ship.pose, spelt_out(order.clauses), helms(view, ship))
    return make_way(view, ship, course) if course else None


class _Passagemaker(Helmsman):
    shortlist = 12

    def __init__(self, intent: Intent, pilot: Pilot, company: Company, goal: Point) -> None:
        self._goal, (self._mark, self._moves) = goal, pilot.passage_to(goal)
        options, distance = pilot.choices(self._mark), math.dist(pilot.ship.pose.point, goal)
        self._costs = self._cost(options.ends)
        if distance > BESIDE:
            self._costs[0] += _IMPATIENCE
        # Near the goal, a ship that cannot spin has to set up her last move a turn ahead.
        self._careful = not pilot.spins and distance < 2 * pilot.reckoner.pace
        arriving = distance <= BESIDE
        # So near, lying still gives the order up, which she must not do for a friend's sake.
        company = Company() if arriving else company
        super().__init__(intent, pilot, company, options, self._costs, arriving=arriving)

    def closer_look(self, row: int, pilot: Pilot, move: Move) -> float:
        if not self._careful or self._costs[row] <= 0:
            return 0
        return pilot.second_thoughts(self.options.ends.pose(row), self._mark, self._cost)

    def _cost(self, ends: Poses) -> Floats:
        off = np.abs(ends.places - place(self._goal))
        return np.where(off <= ARRIVED, off / 100 - 1, self._moves(ends))


def _withdrawing(intent: Intent, pilot: Pilot, company: Company) -> Helmsman:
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
    costs[0] = costs.max() + 10 * _IMPATIENCE
    return Helmsman(intent, pilot, company, options, costs, exit=edge)


def _coming_alongside(intent: Intent, pilot: Pilot, company: Company, other: Warship) -> Helmsman:
    mark, moves = pilot.passage_to(other.pose.point)
    options = pilot.choices(mark)
    costs = moves(options.ends)
    costs[0] += _IMPATIENCE
    return Helmsman(intent, pilot, company, options, costs, contacts=ways_alongside(pilot, other))


def _rejoining(intent: Intent, pilot: Pilot, company: Company) -> Helmsman:
    ship, flagship = pilot.ship, pilot.view.table.flagship(pilot.ship)
    mark, moves = pilot.passage_to(flagship.pose.point)
    options = pilot.choices(mark)
    ends = options.ends
    off = sight(ship.hull, ends, [flagship]).gaps[0] - pilot.view.book.formation / 2
    costs = np.where(off < 2.5, np.maximum(0, off) / 10 - 1 + pilot.becalmed(ends), moves(ends))
    if costs[0] > 0:
        costs[0] += _IMPATIENCE
    return Helmsman(intent, pilot, company, options, costs)


def _engaging(
    intent: Intent, pilot: Pilot, company: Company, target: Warship, orders: Orders
) -> Captain[Move]:
    ship, book, verb = pilot.ship, pilot.view.book, intent.verb

    told = verb is not RAM and orders.target(ship.code, BOARDING) == target.code

    def boards(view: WarView, there: Warship) -> bool:
        keen = told or tempted(view, there, target, orders)
        return verb is not RAM and keen and keeps_station(view, there)

    if ship.touches(target) and boards(pilot.view, ship):
        return Unswerving(intent, pilot)
    rams = verb is not BOARD and ship.has_ram(book)
    contacts = runs_at(pilot, target) if rams else []
    stronger = ship.crew + ship.admiral > target.crew and not sealed(book, ship, target)
    if told or (verb is ATTACK and stronger):
        contacts += ways_alongside(pilot, target, boards)
    armed = verb is ATTACK and batteries(ship, book)
    means = "guns" if armed else "ram" if rams else "board"
    return Tactician(intent, pilot, company, target, means, contacts)
