"""Turn a move that is chosen for a plan into ordinary orders, as far as the rules allow it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import TYPE_CHECKING, Any

from rules.battle.captains.intents import aimed
from rules.battle.captains.seamanship import Reply
from rules.battle.plans.handling import Body, Handling, Plot
from rules.battle.plans.steering import (
    Manoeuvrer,
)
from rules.battle.state import Ship, View
from rules.orders.errors import Illegal
from rules.orders.language import CLEAR_STANDING, MOVE
from rules.orders.order import Clause, Order, Orders
from rules.orders.plans import FACING, Clauses, Plan, lead_of, steers
from rules.sea.geometry import Point, Pose

if TYPE_CHECKING:
    from rules.battle.game_definition import Definition

# From further than this off her range, or a place with a heading, she steers as for any point.
FAR = 10
# How many of her best moves are tried for clear water.
_MOST_SOUNDED = 25
_NONE: Mapping[str, Plot] = {}


@dataclass
class InHand:
    """One ship's plan in one turn."""

    # As it was written.
    order: Order
    # Without any steps that have lost their purpose.
    plan: Plan
    # She and any that move as one with her.
    body: tuple[str, ...]
    # Whether its condition holds, if it has one.
    holds: bool
    # The branch that is in force, with this turn's ship for "that enemy".
    branch: Clauses
    # The same, with one target for each order.
    clauses: Clauses
    # Why she cannot do it now.
    waiting: str = ""
    orders: list[Order] = field(default_factory=list)
    # For `keep`, the range that she expects to end at. For `tack`, the heading.
    expects: float | None = None
    # Where the first of her body is to end, if it is to be exactly there.
    berth: Pose | None = None
    # Of all the moves open to her, none would serve better than to hold.
    at_a_loss: bool = False

    @property
    def lead(self) -> Clause:
        return lead_of(self.clauses)


class Helm:
    """One side's plans in hand, and the orders that they have come to so far."""

    handling: Handling[Any, Any]

    def __init__(self, game: Definition[Any, Any], view: View[Any, Any], written: Orders) -> None:
        self.game, self.view, self.table, self.written = game, view, view.table, written
        self.in_hand: dict[str, InHand] = {}
        # What is known of each follower's move, since one plot cannot give way to another.
        self._plotted: dict[str, Plot] = {}
        self._verbs = {verb.name: verb for verb in game.language.verbs}

    def orders(self) -> Orders:
        """Each in the place of the plan that it comes from, but that the van moves first and other
        followers last."""
        found: list[Order] = []
        for order in self.written.written():
            if order.verb is CLEAR_STANDING:
                continue
            if not order.plan:
                found.append(aimed(self.table, order))
            elif hers := self.in_hand.get(order.ship):
                found += (o for o in hers.orders if not self._overruled(o))
        return Orders(sorted(found, key=lambda order: order.file_place))

    def _overruled(self, order: Order) -> bool:
        own = self.written.get(order.ship, order.verb.kind)
        return bool(own and not own.plan and not own.carried)

    def _hers(self, body: Body) -> InHand:
        return self.in_hand[body[0].code]

    def _change_lead(self, body: Body, new: Clause) -> Clause:
        for hers in (self.in_hand[ship.code] for ship in body):
            lead = hers.lead
            hers.clauses = tuple(new if each is lead else each for each in hers.clauses)
        return new

    def _manoeuvrer(self, body: Body, lead: Clause) -> Manoeuvrer:
        return Manoeuvrer(
            self.handling, body, lead, lambda plot: not self._fault(body, plot.clauses)
        )

    def _turn_to(self, body: Body, heading: float, reach: float = math.inf) -> bool:
        """Gives a move that turns her nearer and goes no further than `reach`, if one is open."""
        captain, ship = self._manoeuvrer(body, Clause(FACING, heading)), body[0]
        best = (-captain.weigh([Reply({})]).worth[:, 0]).argsort(kind="stable")
        plots = (captain.plots[row] for row in takewhile(bool, best))
        near = [p for p in plots if math.dist(p.ends[ship.code].point, ship.pose.point) <= reach]
        return self._plot_one(body, near)

    def _follow_way(self, body: Body, moves: list[Plot]) -> bool:
        """Gives the first move of an exact way, if there is one and she may make it."""
        clauses = moves[0].clauses if moves else ()
        if not moves or (clauses and self._fault(body, clauses)):
            return False
        self._give(body, *clauses or [Clause(self._verbs["hold"])])
        for hers in (self.in_hand[ship.code] for ship in body):
            hers.berth = moves[-1].ends[body[0].code]
            hers.orders = [each for each in hers.orders if clauses or each.verb.kind != MOVE]
        return True

    def _plot_one(self, body: Body, plots: list[Plot], friends: Mapping[str, Plot] = _NONE) -> bool:
        """Gives the first of these moves that is open to her, if any is."""
        going = {code: each for code, each in self._plotted.items() if code != body[0].code}
        # A follower who has no plot yet may go on, or stop.
        known = {code: each for code, each in going.items() if each.clauses}
        cases = [{**each, **friends} for each in ([going] if known == going else [going, known])]
        for plot in plots[:_MOST_SOUNDED]:
            if all(self._is_open(body, plot, each) for each in cases):
                self._give(body, *plot.clauses)
                self._plotted[body[0].code] = plot
                return True
        return False

    def _is_open(self, body: Body, plot: Plot, friends: Mapping[str, Plot] = _NONE) -> bool:
        if plot.move is None and plot.clauses[0].verb.name == "hold":
            return True
        return not (
            plot.stalls
            or self._fault(body, plot.clauses)
            or self.handling.obstacle(body, plot, friends)
        )

    def _hold(self, body: Body) -> None:
        self._give(body, Clause(self._verbs["hold"]))

    def _make_for(self, body: Body, point: Point) -> None:
        self._give(body, Clause(self._verbs["to"], point=(round(point[0], 2), round(point[1], 2))))

    def _give(self, body: Body, *move: Clause) -> None:
        """Her branch's orders, with this move in place of its own. If the rules forbid her move
        for now, she holds. Any other order that they forbid is left out."""
        for ship in body:
            hers = self.in_hand[ship.code]
            clauses = (*move, *(c for c in hers.clauses if not move or c.verb.kind != MOVE))
            hers.orders, hers.waiting = [], ""
            for _, alike in groupby(sorted(clauses, key=_kind), _kind):
                same = tuple(alike)
                if not (fault := self._fault(body, same, ship)):
                    hers.orders.append(self._order(body, ship, same))
                elif same[0].verb.kind == hers.lead.verb.kind and steers(same[0].verb):
                    hers.waiting = fault
                    hers.orders.append(self._order(body, ship, (Clause(self._verbs["hold"]),)))

    def _order(self, body: Body, ship: Ship, clauses: Clauses) -> Order:
        written, verb = self.in_hand[ship.code].order, clauses[0].verb
        company = written.company
        if self.game.language.moves_as_one:
            company = tuple(code for code in company if any(code == each.code for each in body))
        together = any(each.verb.together for each in clauses)
        lot = written.lot if verb.kind in self.game.language.sequenced else ()
        order = Order(ship.code, clauses, company if together else (), written.carried, lot)
        return aimed(self.table, order)

    def _fault(self, body: Body, clauses: Clauses, ship: Ship | None = None) -> str:
        for each in [ship] if ship else body:
            order = self._order(body, each, clauses)
            target = self.table.ships.get(order.target or "")
            if target and target.fate and not (order.verb.prizes and target.on_table):
                return f"{target.code} is out of the battle."
            try:
                self.game.vet(self.view, order)
            except Illegal as error:
                return error.reason
            # A formation that is already manoeuvring is left to the rules for that.
            checks = order.company and not (order.carried and order.verb.lasts)
            if checks and (fault := self.game.vet_company(self.view, order).get(each.code)):
                return fault.reason
        return ""


def _kind(clause: Clause) -> str:
    return clause.verb.kind
