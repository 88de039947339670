"""Which step of each plan is in hand, and the ordinary orders that it comes to in this turn."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile
from typing import TYPE_CHECKING, Any

from rules.battle.captains.intents import aimed
from rules.battle.captains.planner import plan as settle
from rules.battle.captains.seamanship import Reply
from rules.battle.plans.conditions import Judge
from rules.battle.plans.handling import Body, Plot
from rules.battle.plans.stations import (
    BEFORE_HER,
    NEAREST,
    Follower,
    alongside,
    backing,
    behind_head,
    in_screen,
    in_wake,
    is_crossed,
    leads,
    middle,
    on_station,
    side_of,
)
from rules.battle.plans.steering import (
    BOW_ON,
    ON_STATION,
    Manoeuvrer,
    is_water,
    last_turn,
    way_to,
)
from rules.battle.plans.stored import still_to_do
from rules.battle.state import Ship, View, nearest_to
from rules.orders.errors import Illegal
from rules.orders.language import CLEAR_STANDING, MOVE
from rules.orders.order import ABEAM, AS_A_SCREEN, IN_THE_VAN, Clause, Order, Orders
from rules.orders.plans import FACING, FOLLOW, KEEP, WORKED_OUT, Clauses, Plan, lead_of, steers
from rules.sea.geometry import Point, Pose, bearing, relative, toward, turn_between
from rules.sea.route import route

if TYPE_CHECKING:
    from rules.battle.game_definition import Definition

# From further than this off her range, or a point with a heading, she steers as for any point.
_FAR = 10
# By leader and station, the nearest to her first.
_Ranks = dict[tuple[str, str], list[Follower]]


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
    # Of all the moves open to her, none would serve better than to hold.
    at_a_loss: bool = False

    @property
    def lead(self) -> Clause:
        return lead_of(self.clauses)


class Plans:
    """One side's plans. The same orders in the same position always come to the same."""

    def __init__(self, game: Definition[Any, Any], view: View[Any, Any], written: Orders) -> None:
        self.game, self.view, self.table, self.written = game, view, view.table, written
        self.in_hand: dict[str, InHand] = {}
        self._verbs = {verb.name: verb for verb in game.language.verbs}
        if game.handling and any(order.plan for order in written.written()):
            self.handling = game.handling(view)
            self._work_out()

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

    def _hers(self, body: Body) -> InHand:
        return self.in_hand[body[0].code]

    def _begin(self, body: Body) -> Manoeuvrer | None:
        """Gives the orders that need no choosing among moves."""
        ship, lead = body[0], self._hers(body).lead
        if lead.heading is not None and lead.point:
            goal = Pose(*lead.point, lead.heading)
            if (turn := last_turn(self.handling, body, goal)) is None:
                self._approach(body, goal)
                return None
            if abs(turn) > 180:
                # A quarter of the way round, the rest is the shorter turn.
                return self._manoeuvrer(
                    body, Clause(FACING, ship.pose.heading + math.copysign(90, turn))
                )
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

    def _manoeuvrer(self, body: Body, lead: Clause) -> Manoeuvrer:
        return Manoeuvrer(
            self.handling, body, lead, lambda plot: not self._fault(body, plot.clauses)
        )

    def _approach(self, body: Body, goal: Pose) -> None:
        """Steers for where she will begin her last turn."""
        start, radius, lead, _ = self.handling.turning_circle(body)
        end, chart = goal.ahead(lead), self.table.chart
        way, turn_at = way_to(start, end, radius)
        in_open = way.run < _FAR + 2 * radius and not route(chart, start.point, turn_at)[1:]
        plot = self.handling.along(body, way) if in_open else None
        if plot and not radius and math.dist(plot.ends[body[0].code].point, goal.point) > 1:
            # One who turns on the spot has only to get there, which `to` does best.
            plot = None
        if plot and self._is_open(body, plot):
            self._give(body, *plot.clauses)
        else:
            self._make_for(body, turn_at if is_water(chart, turn_at) else goal.point)

    def _change_lead(self, body: Body, new: Clause) -> Clause:
        for hers in (self.in_hand[ship.code] for ship in body):
            lead = hers.lead
            hers.clauses = tuple(new if each is lead else each for each in hers.clauses)
        return new

    def _far_station(self, ship: Ship, keep: Clause) -> Point | None:
        target, wanted = self.table.ships[keep.target], float(keep.amount or 0)
        if ship.range_to(target) <= wanted + _FAR + abs(target.way):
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

    def _fall_in(self, followers: list[Body]) -> None:
        """Each makes for her place by the move that her leader is expected to make."""
        if not followers:
            return
        ranks = self._ranks(followers)
        van = [body for body in followers if self._leads_the_way(body)]
        for body in van:
            self._clear_the_way(body)
            self._sequence(body, -1 - len(self._inside(body, ranks)))
        foreseen = self.game.foresee(self.view, self.orders()).plans
        tracks = {each.code: [*each.track, each.end.point] for each in foreseen}
        ends = {each.code: each.end for each in foreseen}
        free = tracks.keys() - {ship.code for body in followers for ship in body}
        for body in sorted(followers, key=lambda b: self._place(b) + len(self._inside(b, ranks))):
            ship, leader, inside = body[0], self._leader(body), self._inside(body, ranks)
            if leader.is_enemy_of(ship):
                end = self._enemy_end(body)
                onward = [] if end == leader.pose else [end.point]
            else:
                end, onward = ends.get(leader.code, leader.pose), tracks.get(leader.code, [])
            goal = Pose(*self._berth(body, ranks, end, onward), end.heading)
            tracks[ship.code], ends[ship.code] = [goal.point], goal
            others = [tracks[code] for code in free if code != leader.code]
            self._take_up(body, end, goal, others)
            place = self._place(body) + len(inside)
            self._sequence(body, -1 - len(inside) if body in van else place)

    def _enemy_end(self, body: Body) -> Pose:
        """To keep a given gap she counts on an enemy going on, but leaves room for her to stop."""
        enemy, gap = self._leader(body), self._follower(body).gap
        if gap is None:
            return enemy.pose
        end = self.handling.expected(enemy)
        if self._hers(body).lead.station:
            return end
        spare = gap - NEAREST * body[0].hull.length
        return enemy.pose.ahead(max(0, min(relative(enemy.pose, end.point)[0], spare)))

    def _berth(self, body: Body, ranks: _Ranks, end: Pose, onward: list[Point]) -> Point:
        """If her station is on land, it is her leader's wake."""
        leader, station = self._leader(body), self._hers(body).lead.station
        inside, she = self._inside(body, ranks), self._follower(body)
        points = [in_wake([she] if station else [*inside, she], leader, onward), leader.pose.point]
        if station == AS_A_SCREEN:
            points.insert(0, in_screen(leader, end, body, ranks[leader.code, station], inside))
        elif station:
            points.insert(0, on_station(leader, end, station, [*inside, she]))
        return next((p for p in points if is_water(self.table.chart, p)), points[-1])

    def _take_up(self, body: Body, end: Pose, goal: Pose, others: list[list[Point]]) -> None:
        """Gives her move toward her place by a leader that ends at `end`."""
        ship, leader, lead = body[0], self._leader(body), self._hers(body).lead
        here = middle(body) if lead.station else ship.pose.point
        steady = abs(turn_between(leader.pose.heading, end.heading)) <= BOW_ON
        there = math.dist(here, goal.point) <= ON_STATION * ship.hull.length
        if lead.gap is not None and steady:
            centre = goal if lead.station else goal.ahead(-behind_head(body))
            if end.point != leader.pose.point or (leader.is_enemy_of(ship) and leader.way > 0):
                # Too near astern, she lets her leader draw away.
                ahead, aside = relative(goal, here)
                in_file = not lead.station and abs(aside) <= ship.hull.length
                there |= in_file and ahead > 0 and not leads(body, leader)
            elif not there and self._plot_one(body, backing(self.handling, body, centre)):
                return
        if there:
            self._give(body, Clause(self._verbs["hold"]))
        # A plotted move cannot give way, so it will do only on a clear and steady course.
        elif lead.station and steady and not is_crossed(body, goal.point, others):
            self._keep_station(body, goal)
        else:
            self._make_for(body, goal.point)

    def _ranks(self, followers: list[Body]) -> _Ranks:
        ranks: _Ranks = {}
        for body in sorted(followers, key=lambda b: math.dist(middle(b), self._leader(b).pose[:2])):
            lead, leader = self._hers(body).lead, self._leader(body)
            if lead.station == ABEAM:
                lead = self._change_lead(body, replace(lead, station=side_of(leader, body[0])))
            ranks.setdefault((leader.code, lead.station), []).append(self._follower(body))
        return ranks

    def _inside(self, body: Body, ranks: _Ranks) -> list[Follower]:
        """Those whose places are between her leader and her own."""
        lead, leader = self._hers(body).lead, self._leader(body).code
        if lead.station == AS_A_SCREEN:
            return ranks.get((leader, IN_THE_VAN), [])
        rank = ranks[leader, lead.station]
        in_rank = lead.station or lead.gap is not None
        return list(takewhile(lambda each: each.body is not body, rank)) if in_rank else []

    def _follower(self, body: Body) -> Follower:
        if (gap := self._hers(body).lead.gap) is None:
            return Follower(body)
        ship = body[0]
        may_touch = self.game.language.moves_as_one and not self._leader(body).is_enemy_of(ship)
        return Follower(body, gap if may_touch else max(gap, NEAREST * ship.hull.length))

    def _leader(self, body: Body) -> Ship:
        leader: Ship = self.table.ships[self._hers(body).lead.target]
        return leader

    def _leads_the_way(self, body: Body) -> bool:
        """She is in the van and already ahead, so her leader cannot move until she has."""
        return self._hers(body).lead.station in BEFORE_HER and leads(body, self._leader(body))

    def _keep_station(self, body: Body, goal: Pose) -> None:
        """Making for a point, one who cannot turn on the spot would zigzag and slow down."""
        plots = (
            alongside(self.handling, body, goal)
            if self.handling.turning_circle(body).radius
            else []
        )
        if not self._plot_one(body, plots):
            self._make_for(body, goal.point)

    def _plot_one(self, body: Body, plots: list[Plot]) -> bool:
        """Gives the first of these moves that is open to her, if any is."""
        if plot := next((each for each in plots if self._is_open(body, each)), None):
            self._give(body, *plot.clauses)
        return plot is not None

    def _is_open(self, body: Body, plot: Plot) -> bool:
        return not (
            plot.stalls or self._fault(body, plot.clauses) or self.handling.obstacle(body, plot, {})
        )

    def _clear_the_way(self, body: Body) -> None:
        """For the forecast alone: she runs on, or her leader would be expected to stop."""
        heading = self._leader(body).pose.heading
        points = (toward(middle(body), heading, run) for run in (2 * _FAR, _FAR, _FAR / 2))
        if point := next((each for each in points if is_water(self.table.chart, each)), None):
            self._make_for(body, point)

    def _sequence(self, body: Body, place: int) -> None:
        """Where a side's ships act one by one, new orders go first and carried ones last."""
        first = place < 0
        for ship in body:
            hers, lot = self.in_hand[ship.code], (ship.code,) if first else ()
            hers.orders = [
                replace(
                    order,
                    file_place=place,
                    carried=not first,
                    lot=lot if order.verb.kind in self.game.language.sequenced else (),
                )
                for order in hers.orders
            ]

    def _place(self, body: Body) -> int:
        file = [body[0].code]
        while (hers := self.in_hand.get(file[-1])) and hers.lead.verb is FOLLOW:
            if hers.lead.target in file:
                break
            file.append(hers.lead.target or "")
        return len(file) - 1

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
