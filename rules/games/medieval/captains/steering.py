"""Turn orders such as `ram B2` into moves, using only what the ship's side can see."""

from dataclasses import replace

from rules.battle.play.courses import Course, goal_of, lay_courses, steady_courses
from rules.games.medieval.captains.collision_check import CollisionCheck
from rules.games.medieval.captains.intercept import expected_track
from rules.games.medieval.captains.pilot import Pilot
from rules.games.medieval.play.attack import means
from rules.games.medieval.play.plotting import Charge, needs_attack_speed, plot
from rules.games.medieval.play.speed import Move, Pace, Stretch, timed
from rules.games.medieval.play.towing import in_tow, keeping_station
from rules.games.medieval.play.weather import drifting, drifts
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalView
from rules.games.medieval.verbs import EMBARK, LAND
from rules.orders.close_action import RAM
from rules.orders.language import HOLD, MOVE, TO, WITHDRAW
from rules.orders.order import Clause, Order, Orders
from rules.sea.geometry import Point, bearing, toward, turn_between
from rules.sea.terrain import OUTWARD, Edge
from rules.sea.traffic import Traffic
from rules.sea.wind import off_downwind


def move_order(ship: Vessel, orders: Orders) -> Order:
    """What she does, whatever she was told."""
    if ship.fleeing:
        return Order(ship.code, (Clause(WITHDRAW),))
    order = orders.get(ship.code, MOVE)
    return (
        order if order and order.verb not in (LAND, EMBARK) else Order(ship.code, (Clause(HOLD),))
    )


def set_courses(view: MedievalView, orders: Orders) -> dict[str, Course]:
    """For the ships that this side steers or tows. The rest drift, or lie still."""
    table, book = view.table, view.book
    fleet = _Fleet(view, orders)
    moves, towed = [], set()
    for ship in table.in_play(view.side):
        order, party = move_order(ship, orders), in_tow(table, book, ship, orders)
        if ship.code in towed or (table.held(ship) and not party):
            continue
        if ship.adrift(book) and not ship.steers_adrift(book):
            continue
        if order.verb is not HOLD:
            moves.append(order)
            towed |= {each.code for each in party}
        elif (run := Pace(table, book, ship).headway) and not ship.adrift(book) and not party:
            fleet.courses[ship.code] = Course(timed([Stretch(0, run)]))
    # The captains' traffic has only true land in it. They weigh rocks and sandbars for themselves.
    open_water = table.model_copy(update={"chart": table.coast})
    lay_courses(open_water, view.side, moves, fleet.steer, fleet.adrift | fleet.courses)
    return fleet.courses


class _Fleet:
    """What the captains of one side have settled so far."""

    def __init__(self, view: MedievalView, orders: Orders) -> None:
        self.table, self.book, self.orders = view.table, view.book, orders
        self.adrift = drifts(self.table, self.book)
        self.expected = steady_courses(self.table, view.side) | self.adrift
        self.courses: dict[str, Course] = {}
        self.under_way = {s.code for s in self.table.in_play() if s.way and s.side != view.side}

    def course_of(self, code: str) -> Course:
        return self.courses.get(code) or self.expected.get(code) or Course([])

    def steer(self, order: Order, traffic: Traffic, _: dict[str, Course]) -> Course:
        ship = self.table.ships[order.ship]
        party = in_tow(self.table, self.book, ship, self.orders)
        pace = Pace(self.table, self.book, ship, towing=bool(party))
        collision_check = CollisionCheck(
            self.table, ship, traffic, self.course_of, [each.code for each in party]
        )
        course = _Captain(self, order, Pilot(pace, collision_check)).course()
        if party and any(leg.distance for leg in course.legs):
            for each in (ship, *party):
                legs = keeping_station(ship.pose, course.legs, each.pose)
                self.courses[each.code] = replace(course, legs=legs, party=ship.code)
                traffic.expect(each.code, legs)
        elif not party:
            self.courses[ship.code] = course
        return self.courses.get(ship.code) or self.adrift[ship.code]


class _Captain:
    def __init__(self, fleet: _Fleet, order: Order, pilot: Pilot) -> None:
        self.fleet, self.order, self.pilot = fleet, order, pilot
        self.table, self.book, self.pace, self.ship = (
            fleet.table,
            fleet.book,
            pilot.pace,
            pilot.ship,
        )

    def course(self) -> Course:
        order = self.order
        if order.verb.leg:
            return self.plotted()
        if order.verb is WITHDRAW:
            return self.withdraw()
        if order.verb is TO:
            return self.make_for(goal_of(self.table, self.ship, order), stopping=True)
        return self.close_with(self.table.ships[order.target or ""])

    def plotted(self) -> Course:
        pace, wind = self.pace, self.table.wind
        move = plot(self.order.clauses, pace)
        swing = move[0].angle if len(move) == 1 and not move[0].distance else 0
        if self.ship.adrift(self.book):
            return drifting(self.book, wind + swing)
        if swing and pace.off_the_wind:
            return drifting(self.book, wind, swing)
        if needs_attack_speed(pace, move) and not pace.no_attack:
            return Charge(timed(pace.fit(move, attack=True)))
        return self.sail(pace.fit(move) or pace.fit([]))

    def sail(self, move: Move) -> Course:
        if not move and self.pace.off_the_wind:
            return drifting(self.book, self.table.wind)
        return Course(timed(move))

    def make_for(self, goal: Point, stopping: bool = False) -> Course:
        book, wind, pose = self.book, self.table.wind, self.ship.pose
        wanted = bearing(pose.point, goal)
        if self.ship.adrift(book):
            return drifting(book, wind + _clamped(turn_between(wind, wanted), book.helm.dismasted))
        move = self.pilot.make_for(goal, stopping)
        if not move and self.pace.off_the_wind:
            swing = turn_between(pose.heading, self.pace.closest_heading(wanted))
            return drifting(book, wind, _clamped(swing, book.helm.sweep))
        return Course(timed(move))

    def withdraw(self) -> Course:
        edge: Edge = self.table.fleets[self.ship.side].edge
        if not self.pace.sails_on(OUTWARD[edge]):
            edge = min(OUTWARD, key=lambda each: off_downwind(OUTWARD[each], self.table.wind))
        home = self.table.fleets[self.ship.side].model_copy(update={"edge": edge})
        bound = self.table.model_copy(update={"fleets": {self.ship.side: home}})
        self.pilot.collision_check.exit = edge
        goal = toward(goal_of(bound, self.ship, self.order), OUTWARD[edge], 1)
        return replace(self.make_for(goal), exit=edge)

    def close_with(self, target: Vessel) -> Course:
        table, ship, collision_check = self.table, self.ship, self.pilot.collision_check
        ramming = means(table, self.book, ship, self.order, target) is RAM
        alongside = None if ramming else target.code
        course = self.fleet.course_of(target.code)
        expected = expected_track(target, course)
        if table.touches(ship, target) and not ship.adrift(self.book):
            backing = self.pace.fit([Stretch(0, -self.pace.most("astern"))]) if ramming else []
            if backing and not collision_check.foul(backing):
                return Course(timed(backing))
            if target.side != ship.side or not course.legs:
                return replace(self.sail(self.pace.fit([])), closing_with=alongside)
        # Going into a fight, he does not swerve for enemies that may not be there.
        collision_check.ignore(self.fleet.under_way - {target.code})
        for attack in self.efforts(target, ramming):
            if move := self.pilot.strike(target, expected, attack, square=ramming):
                impact = min(1.0, (collision_check.foul(move) or (1.0,))[0] + 0.05)
                if target.side != ship.side and impact < course.impact:
                    # Contact will stop her, and the captains who follow can count on that.
                    self.fleet.expected[target.code] = replace(course, impact=impact)
                    collision_check.traffic.expect(target.code, course.legs, impact)
                return (Charge if attack else Course)(timed(move), alongside, impact)
        x, y, _ = expected[-1]
        return replace(self.make_for((x, y)), closing_with=alongside)

    def efforts(self, target: Vessel, ramming: bool) -> tuple[bool, ...]:
        """Whether to use attack speed, in the order that he tries: to board, only if he must."""
        if self.ship.adrift(self.book) or self.pace.towing:
            return ()
        if self.pace.no_attack or target.side == self.ship.side:
            return (False,)
        return (True,) if ramming else (False, True)


def _clamped(angle: float, most: float) -> float:
    return max(-most, min(most, angle))
