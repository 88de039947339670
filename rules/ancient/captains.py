"""Captains turn intents into moves, from what their side can see."""

import math
from dataclasses import replace
from functools import partial

from rules.ancient import docking, towing
from rules.ancient.book import Book
from rules.ancient.broadside import side_by_side
from rules.ancient.charges import RAMMING, SWIPING, Hunt
from rules.ancient.formations import helm_of
from rules.ancient.galley import AncientView, Galley, Sea
from rules.ancient.manoeuvres import Manoeuvre
from rules.ancient.plotting import plot
from rules.ancient.sailing import run_or_turn, speed_on
from rules.ancient.tacking import Sailor
from rules.ancient.verbs import CAST_OFF, CHORES, CLOSE, SWIPE, TOW
from rules.battle.courses import Course, goal_of, lay_courses
from rules.orders.close_action import ALONGSIDE, BOARD, RAM
from rules.orders.language import ATTACK, HOLD, MOVE, TO, WITHDRAW
from rules.orders.order import Clause, Order, Orders, Verb
from rules.sea.geometry import Point, Pose, bearing, relative, toward, within
from rules.sea.legs import Leg, waypoints
from rules.sea.route import route
from rules.sea.steering import Steersman
from rules.sea.terrain import Edge, is_land
from rules.sea.traffic import Traffic
from rules.sea.wind import off_downwind

# `attack` boards with this many more crew, or with as many when this close.
BOARDING_EDGE = 10
BOARDING_RANGE = 2
# A rammer who cannot strike yet makes for a point this far off his target's beam.
_OFFING = 3
_CHASING = 1.5
_CHARGES_TRIED = 8
# A pirate attacking under sail takes down his mast this near his prey.
_STRIKING_RANGE = 7
# A tow does not turn for less than this.
_SQUARE_OFF = 0.2
_JOIN_TOW = replace(ALONGSIDE, name="join tow")


def means(ship: Galley, order: Order, target: Galley) -> Verb:
    """What an `attack` comes to. Any other order is itself."""
    if order.verb is not ATTACK:
        return order.verb
    lead = ship.crew - target.crew
    close = lead >= 0 and within(ship.range_to(target), BOARDING_RANGE)
    return BOARD if ship.crew and (lead >= BOARDING_EDGE or close) else RAM


def lowers_mast(table: Sea, book: Book, ship: Galley, orders: Orders) -> bool:
    """Whether `attack` has this captain spend the turn taking his mast down."""
    order = orders.get(ship.code, MOVE)
    if not (order and order.verb is ATTACK and ship.mast_up and book.classes[ship.kind].ram):
        return False
    target = table.ships[order.target or ""]
    closing = math.dist(ship.pose.point, target.pose.ahead(target.way).point)
    if min(ship.range_to(target), closing) <= _STRIKING_RANGE or table.wind is None:
        return True
    return off_downwind(bearing(ship.pose.point, target.pose.point), table.wind) > 90


def set_courses(view: AncientView, orders: Orders, plans: list[Manoeuvre]) -> dict[str, Course]:
    table = view.table
    settled = {code: course for plan in plans for code, course in plan.courses.items()}
    stations = {
        c: pose for plan in plans if plan.kind == "form" for c, pose in plan.stations.items()
    }
    moves = [Order(code, (Clause(TO, point=pose.point),)) for code, pose in stations.items()]
    for ship in table.in_play(view.side):
        order = orders.get(ship.code, MOVE) or _called_to_tow(table, ship, orders)
        idle = not order or order.company or order.verb in (HOLD, *CHORES)
        if order and not (idle or table.held(ship) or lowers_mast(table, view.book, ship, orders)):
            moves.append(order)
    captain = partial(_Captain, view, stations)
    courses = lay_courses(table, view.side, moves, lambda *task: captain(*task).course(), settled)
    for tow in table.tows:
        tower = table.ships[tow.ships[0]]
        if tower.side == view.side and not table.tow_stuck(tow):
            courses |= towing.tow_courses(table, tow, courses.get(tower.code, Course([])))
    return courses


def _called_to_tow(table: Sea, ship: Galley, orders: Orders) -> Order | None:
    """A tow cannot go back for another ship, so one with no orders of her own comes to it."""
    for tow in table.tows if not table.tow_of(ship) else ():
        order = orders.get(tow.ships[0], MOVE)
        if order and order.verb is TOW and order.target == ship.code and not ship.mast_up:
            return Order(ship.code, (Clause(_JOIN_TOW, target=tow.ships[-1]),))
    return None


class _Captain:
    def __init__(
        self,
        view: AncientView,
        stations: dict[str, Pose],
        order: Order,
        traffic: Traffic,
        courses: dict[str, Course],
    ) -> None:
        table = view.table
        self.view, self.order, self.courses = view, order, courses
        self.ship, self.station = table.ships[order.ship], stations.get(order.ship)
        self.helm = helm_of(table, self.ship, view.book)
        self.exit: Edge | None = (
            table.fleets[self.ship.side].edge if order.verb is WITHDRAW else None
        )
        self.target = table.ships.get(order.target or "")
        # Going into a fight, he does not swerve for enemies that may not be there.
        enemies = table.enemies(self.ship) if self.target else []
        ignoring = [each.code for each in enemies if each.way and each is not self.target]
        ignoring += [each.code for each in towing.train(table, self.ship)[1:]]
        self.steersman = Steersman(
            order.ship, self.ship.pose, self.helm, traffic, ignoring, self.exit
        )

    def course(self) -> Course:
        order, ship, table = self.order, self.ship, self.view.table
        if self.station:
            return Course(docking.take_station(self.steersman, self.station))
        if table.tow_of(ship):
            return Course(self.with_tow(), exit=self.exit)
        if ship.mast_up:
            return self.under_sail()
        if order.verb.leg and order.verb is not TOW:
            clauses = [clause for clause in order.clauses if clause.verb is not CAST_OFF]
            return Course(self.helm.timed(self.helm.fit(plot(clauses, self.helm))))
        if self.target:
            return self.go_at(self.target)
        return Course(self.steersman.make_for(goal_of(table, ship, order)), exit=self.exit)

    def go_at(self, target: Galley) -> Course:
        ship, steersman, verb = self.ship, self.steersman, means(self.ship, self.order, target)
        if verb in (BOARD, ALONGSIDE):
            return docking.lie_against(steersman, ship, target, self.expected(target))
        if verb is TOW:
            return docking.dock(steersman, target, docking.stern_to(ship, target))
        if verb is _JOIN_TOW:
            return docking.dock(steersman, target, docking.bow_to_stern(ship, target))
        if verb is CLOSE:
            if not target.way and side_by_side(self.view.table, ship, target):
                return Course([], target.code)
            return docking.dock(
                steersman, target, docking.side_to_side(ship, target, self.expected(target))
            )
        return self.charge(target, SWIPING if verb is SWIPE else RAMMING) or self.stalk(
            target, verb
        )

    def expected(self, target: Galley) -> Pose:
        if course := self.courses.get(target.code):
            return waypoints(target.pose, course.legs)[-1]
        return target.pose.ahead(target.way * (target.side != self.ship.side))

    def under_sail(self) -> Course:
        view, ship, target = self.view, self.ship, self.target
        if self.order.verb.leg:
            return Course(run_or_turn(self.order, speed_on(view, ship, ship.pose.heading)))
        goal = self.expected(target).point if target else goal_of(view.table, ship, self.order)
        ignoring = [*self.steersman.ignoring, target.code] if target else ()
        sailor = Sailor(view, ship, replace(self.steersman, ignoring=ignoring))
        return Course(sailor.make_for(goal, self.exit), self.order.target, exit=self.exit)

    def with_tow(self) -> list[Leg]:
        """A tow keeps its heading or turns square, so it goes as a rook does."""
        table, ship = self.view.table, self.ship
        speed = towing.tow_speed(ship, len(towing.train(table, ship)) - 1, self.view.book)
        if self.order.verb.leg:
            return run_or_turn(self.order, speed)
        if self.order.verb not in (TO, WITHDRAW):
            return []
        mark, *onward = route(table.chart, ship.pose.point, goal_of(table, ship, self.order))
        forward, aside = relative(ship.pose, mark)
        for run in (min(speed, forward + bool(self.exit and not onward)), 1.0):
            legs = [Leg(run, time=1)]
            if forward > _SQUARE_OFF and not self.steersman.first_foul(legs):
                return legs
        if abs(aside) > _SQUARE_OFF or forward < -_SQUARE_OFF:
            return [Leg(angle=math.copysign(90, aside), time=1)]
        return []

    def charge(self, target: Galley, angles: tuple[int, ...]) -> Course | None:
        hunt = Hunt(self.ship, target, self.view.book, angles)
        for charge in hunt.charges()[:_CHARGES_TRIED]:
            # She rows on through the point of impact, in case her prey is late or further off.
            legs = self.helm.timed(self.helm.fit([*charge.legs, Leg(self.helm.ahead)]))
            foul = self.steersman.first_foul(legs)
            if foul and foul[1] == target.code and foul[0] >= charge.time - 0.12:
                return Course(legs, impact=charge.time if angles is RAMMING else 1.0)
        return None

    def stalk(self, target: Galley, verb: Verb) -> Course:
        """Steering straight at an enemy ends bow to bow, so he takes station off her side."""
        expected = target.pose.ahead(target.way)
        off_bow, offing, facing = 90, min(_OFFING, self.helm.ahead / 2 + 1), expected.point
        if verb is SWIPE:
            off_bow = 35 if relative(expected, self.ship.pose.point)[0] > 0 else 145
        if off_bow > 90 and target.way > 0:
            # From astern he gains slowly, so he must start close, and on her course.
            offing, facing = _CHASING, expected.ahead(self.helm.ahead).point
        to_starboard = relative(target.pose, self.ship.pose.point)[1] > -0.01
        sides = (off_bow, -off_bow) if to_starboard else (-off_bow, off_bow)
        stations = [toward(expected.point, expected.heading + side, offing) for side in sides]
        stations.append(expected.ahead(-offing).point)
        station = next((each for each in stations if self.has_sea_room(each)), expected.point)
        return Course(self.steersman.make_for(station, then_face=facing))

    def has_sea_room(self, point: Point) -> bool:
        chart = self.view.table.chart
        around = [point, *(toward(point, heading, 0.9) for heading in range(0, 360, 90))]
        return all(chart.holds(each) and not is_land(chart, each) for each in around)
