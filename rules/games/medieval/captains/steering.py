"""Turn orders such as `ram B2` into moves, using only what the ship's side can see."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rules.battle.captains.at_once import Errand, Steered
from rules.battle.captains.intents import Intent
from rules.battle.captains.planner import Choice, plan
from rules.battle.captains.seamanship import Captain, Spread
from rules.battle.play.courses import Course, goal_of, precedence
from rules.games.medieval.captains.close_shaves import shave
from rules.games.medieval.captains.intercept import expected_track
from rules.games.medieval.captains.pilot import AT_ONCE, Pilot
from rules.games.medieval.captains.seamanship import VesselSeamanship
from rules.games.medieval.play.attack import means
from rules.games.medieval.play.plotting import Charge, needs_attack_speed, plot
from rules.games.medieval.play.speed import Move, Pace, timed
from rules.games.medieval.play.towing import in_tow, keeping_station
from rules.games.medieval.play.weather import drifting
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalView
from rules.games.medieval.verbs import EMBARK, LAND
from rules.orders.close_action import RAM
from rules.orders.language import ATTACK, HOLD, MOVE, TO, WITHDRAW
from rules.orders.order import Clause, Order, Orders
from rules.sea.geometry import Point, Pose, bearing, toward, turn_between
from rules.sea.legs import run, waypoints
from rules.sea.traffic import Traffic


def move_order(ship: Vessel, orders: Orders) -> Order:
    """What she does, whatever she was told."""
    if ship.fleeing:
        return Order(ship.code, (Clause(WITHDRAW),))
    order = orders.get(ship.code, MOVE)
    return (
        order if order and order.verb not in (LAND, EMBARK) else Order(ship.code, (Clause(HOLD),))
    )


def set_courses(
    view: MedievalView,
    orders: Orders,
    seamanship: VesselSeamanship,
    spread: Spread[Course],
    any_chance: bool = False,
) -> Steered:
    """For the ships that this side steers or tows. With `any_chance`, one that is told to ram a
    ship that can dodge may take whatever serves her better."""
    table, book = view.table, view.book
    # Until her captain has chosen, each ship is expected to do what she cannot help.
    ours = {ship.code for ship in table.in_play(view.side)}
    courses = seamanship.adrift | {c: each for c, each in seamanship.unsteered.items() if c in ours}
    moves = (move_order(ship, orders) for ship in table.in_play(view.side))
    intents, towed = [], set[str]()
    for order in sorted((o for o in moves if o.verb is not HOLD), key=partial(precedence, table)):
        intent, ship = Intent.of(table, order), table.ships[order.ship]
        if ship.code in towed or (ship.adrift(book) and not ship.steers_adrift(book)):
            continue
        if party := in_tow(table, book, ship, orders):
            towed |= {each.code for each in party}
            traffic = seamanship.traffic(ship.side, courses)
            course = _Helmsman(view, intent, traffic, courses, party).course()
            for each in (ship, *party) if any(leg.distance for leg in course.legs) else ():
                legs = keeping_station(ship.pose, course.legs, each.pose)
                courses[each.code] = replace(course, legs=legs, party=ship.code)
        elif not table.held(ship):
            target = table.ships.get(order.target or "")
            verb = means(table, book, ship, order, target) if target else order.verb
            if any_chance and verb is RAM and order.target in seamanship.free:
                verb = ATTACK
            intents.append(replace(intent, verb=verb))
    chosen = plan(seamanship, intents, partial(_captain, view, seamanship), spread, courses)
    courses |= {code: choice.move for code, choice in chosen.items()}
    chosen |= shave(seamanship, chosen, courses, partial(_steer, view))
    courses |= {code: choice.move for code, choice in chosen.items()}
    steered = {c: each for c, each in courses.items() if each is not seamanship.adrift.get(c)}
    return Steered(steered, {c: _blame_wind(seamanship, each) for c, each in chosen.items()})


def _blame_wind(seamanship: VesselSeamanship, choice: Choice[Course]) -> Choice[Course]:
    ship, target = choice.intent.ship, choice.intent.target
    if not (choice.idle and target):
        return choice
    if seamanship.pace(ship.code).sails_on(bearing(ship.pose.point, target.pose.point)):
        return choice
    return replace(choice, idle=f"she cannot sail up the wind to {target.code}")


def _steer(
    view: MedievalView, intent: Intent, traffic: Traffic, courses: Mapping[str, Course]
) -> Course:
    return _Helmsman(view, intent, traffic, courses).course()


def _captain(view: MedievalView, seamanship: VesselSeamanship, intent: Intent) -> Captain[Course]:
    steer = partial(_steer, view)
    return (intent.hostile and seamanship.fighter(intent)) or Errand(seamanship, intent, steer)


class _Helmsman:
    """Steers a ship that has no enemy to out-guess. `party` is her tow."""

    def __init__(
        self,
        view: MedievalView,
        intent: Intent,
        traffic: Traffic,
        courses: Mapping[str, Course],
        party: Sequence[Vessel] = (),
    ) -> None:
        assert intent.order
        self.table, self.book, self.courses = view.table, view.book, courses
        self.intent, self.order, self.ship = (
            intent,
            intent.order,
            view.table.ships[intent.ship.code],
        )
        self.pace = Pace(self.table, self.book, self.ship, towing=bool(party))
        self.pilot = Pilot(self.pace, traffic, [each.code for each in party])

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
        self.pilot.consorts = list(self._consorts())
        move = self.pilot.make_for(goal, stopping)
        if not move and self.pace.off_the_wind:
            swing = turn_between(pose.heading, self.pace.closest_heading(wanted))
            swinging = drifting(book, wind, _clamped(swing, book.helm.sweep))
            pinned = self.pilot.traffic.first_foul(self.ship.code, swinging.legs)
            return drifting(book, wind) if pinned and pinned[0] < AT_ONCE else swinging
        return Course(timed(move))

    def _consorts(self) -> Iterator[tuple[Pose, float]]:
        for other in self.table.about(self.ship, 3 * self.pace.top()):
            course = self.courses.get(other.code)
            if course and other.side == self.ship.side and other.code not in self.pilot.ignoring:
                headway = Pace(self.table, self.book, other).headway_after(run(course.legs))
                yield waypoints(other.pose, course.legs)[-1], headway

    def withdraw(self) -> Course:
        return replace(self.make_for(self.pilot.way_out()), exit=self.pilot.exit)

    def close_with(self, target: Vessel) -> Course:
        ship, pilot = self.ship, self.pilot
        if self.intent.hostile:
            # Going into a fight, he does not swerve for enemies that may not be there.
            pilot.ignoring = [*pilot.ignoring, *(e.code for e in self.table.enemies(ship) if e.way)]
            x, y = self.intent.point or target.pose.point
            east, north = toward((0, 0), target.pose.heading, target.way)
            goal = (
                (x + east, y + north) if self.table.chart.holds((x + east, y + north)) else (x, y)
            )
            alongside = None if self.intent.verb is RAM else target.code
            return replace(self.make_for(goal), closing_with=alongside)
        course = self.courses.get(target.code, Course([]))
        expected = expected_track(target, course)
        if not ship.adrift(self.book):
            if self.table.touches(ship, target) and not course.legs:
                return replace(self.sail(self.pace.fit([])), closing_with=target.code)
            if not self.pace.towing and (move := pilot.meet(target, expected)):
                impact = min(1.0, (pilot.foul(move) or (1.0,))[0] + 0.05)
                return Course(timed(move), target.code, impact)
        x, y, _ = expected[-1]
        return replace(self.make_for((x, y)), closing_with=target.code)


def _clamped(angle: float, most: float) -> float:
    return max(-most, min(most, angle))
