"""Which step of each plan is in hand, and the ordinary orders that it comes to in this turn."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rules.battle.captains.planner import plan as settle
from rules.battle.captains.seamanship import Reply
from rules.battle.plans.conditions import Judge
from rules.battle.plans.following import Following
from rules.battle.plans.handling import Body, Plot
from rules.battle.plans.helm import FAR, InHand
from rules.battle.plans.steering import (
    Manoeuvrer,
    is_water,
    last_turn,
    way_to,
)
from rules.battle.plans.stored import still_to_do
from rules.battle.state import Ship, View, nearest_to
from rules.orders.language import MOVE
from rules.orders.order import Clause, Orders
from rules.orders.plans import FACING, FOLLOW, KEEP, WORKED_OUT
from rules.sea.geometry import Point, Pose, bearing, toward
from rules.sea.route import route

if TYPE_CHECKING:
    from rules.battle.game_definition import Definition


class Plans(Following):
    """One side's plans. The same orders in the same position always come to the same."""

    def __init__(self, game: Definition[Any, Any], view: View[Any, Any], written: Orders) -> None:
        super().__init__(game, view, written)
        if game.handling and any(order.plan for order in written.written()):
            self.handling = game.handling(view)
            self._work_out()

    def _work_out(self) -> None:
        judge, bodies = Judge(self.handling), self._bodies()
        for body in bodies:
            for ship in body:
                order = self.written.get(ship.code, MOVE)
                assert order and order.plan
                if plan := still_to_do(judge, body, order.plan):
                    step = plan.steps[0]
                    holds = judge.holds(body, step)
                    branch = judge.named(body, step, step.branch(holds))
                    clauses = judge.targeted(body, branch)
                    self.in_hand[ship.code] = InHand(
                        order, plan, tuple(s.code for s in body), holds, branch, clauses
                    )
        bodies = [body for body in bodies if body[0].code in self.in_hand]
        captains = {each.code: each for body in bodies if (each := self._begin(body))}
        intents = [each.intent for each in captains.values()]
        if intents:
            sea = self.handling.seamanship
            chosen = settle(sea, intents, lambda each: captains[each.ship.code], [Reply({})])
            for code, choice in chosen.items():
                self._take(captains[code], choice.move, choice.hindered)
        self._fall_in([body for body in bodies if self._hers(body).lead.verb is FOLLOW])

    def _bodies(self) -> list[Body]:
        alone = [order for order in self.written.written() if order.plan and not order.company]
        bodies: list[Body] = []
        for order in (*alone, *self.written.companies()):
            named = (self.table.ships[code] for code in order.company or [order.ship])
            if order.plan and (ships := [ship for ship in named if ship.in_play]):
                bodies += self.handling.bodies(ships)
        return bodies

    def _begin(self, body: Body) -> Manoeuvrer | None:
        """Gives the orders that need no choosing among moves."""
        ship, lead = body[0], self._hers(body).lead
        if lead.heading is not None and lead.point:
            goal = Pose(*lead.point, lead.heading)
            if self._follow_way(body, self.handling.exactly_to(body, goal)):
                return None
            if (heading := self._steer_for(body, goal)) != lead.heading:
                return None if heading is None else self._manoeuvrer(body, Clause(FACING, heading))
            lead = self._change_lead(body, Clause(FACING, lead.heading))
        self._give(body, *(() if lead.verb not in WORKED_OUT else (Clause(self._verbs["hold"]),)))
        if lead.verb not in WORKED_OUT or lead.verb is FOLLOW:
            return None
        if lead.nearest:
            if not (enemies := self.table.enemies(ship)):
                return None
            at_her = replace(lead, target=nearest_to(ship, enemies).code, nearest=False)
            lead = self._change_lead(body, at_her)
        if lead.verb is KEEP and (point := self._far_station(ship, lead)):
            self._make_for(body, point)
            return None
        return self._manoeuvrer(body, lead)

    def _steer_for(self, body: Body, goal: Pose) -> float | None:
        """Gives her move toward a place. If only a turn is left, it returns the heading instead."""
        if (turn := last_turn(self.handling, body, goal)) is None:
            self._approach(body, goal)
            return None
        # A quarter of the way round, the rest is the shorter turn.
        return body[0].pose.heading + math.copysign(90, turn) if abs(turn) > 180 else goal.heading

    def _approach(self, body: Body, goal: Pose) -> None:
        """Steers for where she will begin her last turn."""
        start, radius, lead, *_ = self.handling.turning_circle(body)
        end, chart = goal.ahead(lead), self.table.chart
        way, turn_at = way_to(start, end, radius)
        in_open = way.run < FAR + 2 * radius and not route(chart, start.point, turn_at)[1:]
        plot = self.handling.along(body, way) if in_open else None
        if plot and not radius and math.dist(plot.ends[body[0].code].point, goal.point) > 1:
            # One who turns on the spot has only to get there, which `to` does best.
            plot = None
        if plot and self._is_open(body, plot):
            self._give(body, *plot.clauses)
        else:
            self._make_for(body, turn_at if is_water(chart, turn_at) else goal.point)

    def _far_station(self, ship: Ship, keep: Clause) -> Point | None:
        target, wanted = self.table.ships[keep.target], float(keep.amount or 0)
        if keep.least or ship.range_to(target) <= wanted + FAR + abs(target.way):
            return None
        way = bearing(target.pose.point, ship.pose.point)
        point = toward(target.pose.point, way, wanted + ship.hull.length)
        return point if is_water(self.table.chart, point) else target.pose.point

    def _take(self, captain: Manoeuvrer, plot: Plot, hindered: bool) -> None:
        self._give(captain.body, *plot.clauses)
        for ship in captain.body:
            hers = self.in_hand[ship.code]
            hers.at_a_loss = plot is captain.plots[0] and bool(captain.plots[1:]) and not hindered
            if captain.aim.verb is KEEP:
                hers.expects = captain.range_after(plot)
            elif captain.aim.verb.name == "tack":
                hers.expects = round(ship.pose.heading + self.handling.tacking(ship)) % 360
