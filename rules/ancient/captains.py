"""Captains turn intents into moves, from what their side can see."""

from dataclasses import replace

from rules.ancient.charges import RAMMING, SWIPING, Hunt
from rules.ancient.galley import AncientView, Galley
from rules.ancient.plotting import plot
from rules.ancient.verbs import SWIPE
from rules.battle.courses import Course, goal_of, lay_courses, way_out
from rules.orders.close_action import ALONGSIDE, BOARD, RAM
from rules.orders.language import ATTACK, HOLD, MOVE, TO, WITHDRAW
from rules.orders.order import Order, Orders, Verb
from rules.sea.geometry import Point, Pose, bearing, relative, toward, turn_between, within
from rules.sea.legs import Leg, waypoints
from rules.sea.steering import Steersman, legs_through
from rules.sea.terrain import is_land
from rules.sea.traffic import Traffic

# `attack` boards with this many more crew, or with as many when this close.
BOARDING_EDGE = 10
BOARDING_RANGE = 2
# A rammer who cannot strike yet makes for a point this far off his target's beam.
_OFFING = 3
_CHASING = 1.5
_CHARGES_TRIED = 8
_SOUNDINGS = 8
_JUST_TOUCHING = 0.006


def means(ship: Galley, order: Order, target: Galley) -> Verb:
    """What an `attack` comes to. Any other order is itself."""
    if order.verb is not ATTACK:
        return order.verb
    lead = ship.crew - target.crew
    close = lead >= 0 and within(ship.range_to(target), BOARDING_RANGE)
    return BOARD if ship.crew and (lead >= BOARDING_EDGE or close) else RAM


def set_courses(view: AncientView, orders: Orders) -> dict[str, Course]:
    table = view.table
    moves = [
        order
        for ship in table.in_play(view.side)
        if (order := orders.get(ship.code, MOVE)) and order.verb is not HOLD
        if not table.held(ship)
    ]
    return lay_courses(table, view.side, moves, lambda *task: _Captain(view, *task).course())


class _Captain:
    def __init__(
        self, view: AncientView, order: Order, traffic: Traffic, courses: dict[str, Course]
    ) -> None:
        self.view, self.order, self.courses = view, order, courses
        self.ship = view.table.ships[order.ship]
        self.helm = self.ship.helm(view.book)
        self.steersman = Steersman(self.ship.code, self.ship.pose, self.helm, traffic)

    def course(self) -> Course:
        order, table = self.order, self.view.table
        if order.verb.leg:
            return Course(self.helm.timed(self.helm.fit(plot(order.clauses, self.helm))))
        if order.verb is TO:
            return Course(self.steersman.make_for(goal_of(table, self.ship, order)))
        if order.verb is WITHDRAW:
            edge = table.fleets[self.ship.side].edge
            steersman = replace(self.steersman, exit=edge)
            return Course(steersman.make_for(way_out(table, self.ship)), exit=edge)
        target = table.ships[order.target or ""]
        # Going into a fight, he does not swerve for enemies that may not be there.
        others = [e.code for e in table.enemies(self.ship) if e.way and e is not target]
        self.steersman = replace(self.steersman, ignoring=others)
        verb = means(self.ship, order, target)
        if verb in (BOARD, ALONGSIDE):
            return self.close_with(target)
        angles = SWIPING if verb is SWIPE else RAMMING
        return self.charge(target, angles) or self.stalk(target, verb)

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

    def close_with(self, target: Galley) -> Course:
        """End the turn against her, since grapnels are thrown only after the move."""
        if course := self.courses.get(target.code):
            expected = waypoints(target.pose, course.legs)[-1]
        else:
            expected = target.pose.ahead(target.way * (target.side != self.ship.side))
        if expected == target.pose and within(self.ship.range_to(target), 0):
            return Course([], target.code)
        for forward in (0.0, -0.4, 0.4):
            aim = expected.ahead(forward * target.hull.length).point
            legs = self.helm.timed(self.helm.fit(self.approach(target, expected, aim)))
            foul = self.steersman.first_foul(legs)
            end = self.ship.hull.at(waypoints(self.ship.pose, legs)[-1])
            if not foul and within(end.distance(target.hull.at(expected)), 0):
                return Course(legs, target.code)
            if foul and foul[1] == target.code:
                return Course(legs, target.code, impact=min(1.0, foul[0] + 0.05))
        steersman = replace(self.steersman, ignoring=[*self.steersman.ignoring, target.code])
        return Course(steersman.make_for(expected.point), target.code)

    def approach(self, target: Galley, expected: Pose, aim: Point) -> list[Leg]:
        ship = self.ship
        *turn, straight = legs_through(ship.pose, [aim]) or [Leg()]
        start = waypoints(ship.pose, turn)[-1]
        distance = max(0.0, straight.distance - ship.hull.radius)
        overtaking = (
            abs(turn_between(start.heading, bearing(target.pose.point, expected.point))) < 75
        )
        if expected != target.pose and (overtaking or target.side == ship.side):
            # A bow that touched her early would stop there, and be left behind.
            berth, reached = target.hull.at(expected), 0.0
            for _ in range(_SOUNDINGS):
                reached += ship.hull.at(start.ahead(reached)).distance(berth) - _JUST_TOUCHING
            distance = max(0.0, min(distance, reached))
        return [*turn, Leg(distance)]
