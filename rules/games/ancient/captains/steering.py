"""Turn orders such as `ram B2` into moves, using only what the ship's side can see."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from rules.battle.captains.at_once import Errand, Steered
from rules.battle.captains.intents import Intent
from rules.battle.captains.planner import plan
from rules.battle.captains.seamanship import Captain, Spread
from rules.battle.play.courses import Course, goal_of, precedence
from rules.battle.play.moving import under_way
from rules.games.ancient.book import Book
from rules.games.ancient.captains import docking
from rules.games.ancient.captains.seamanship import GalleySeamanship
from rules.games.ancient.captains.tacking import Sailor
from rules.games.ancient.play import tow_moves, towing
from rules.games.ancient.play.alongside import side_by_side
from rules.games.ancient.play.attack import means
from rules.games.ancient.play.columns import Column, InColumn, columns
from rules.games.ancient.play.formations import helm_of
from rules.games.ancient.play.group_moves import Manoeuvre
from rules.games.ancient.play.plotting import plot, run_or_turn, square_turn
from rules.games.ancient.play.sailing import speed_on
from rules.games.ancient.ship import AncientView, Galley, Sea
from rules.games.ancient.verbs import CAST_OFF, CHORES, CLOSE, SWIPE, TOW
from rules.orders.close_action import ALONGSIDE, BOARD, RAM
from rules.orders.language import ATTACK, HOLD, MOVE, TO, WITHDRAW
from rules.orders.order import Clause, Order, Orders
from rules.sea.geometry import Pose, bearing
from rules.sea.legs import Leg, waypoints
from rules.sea.steering import Steersman
from rules.sea.terrain import Edge, is_land
from rules.sea.traffic import Traffic
from rules.sea.wind import off_downwind

# A pirate attacking under sail takes down his mast this near his prey.
_STRIKING_RANGE = 7
_JOIN_TOW = replace(ALONGSIDE, name="join tow")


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


def set_courses(
    view: AncientView,
    orders: Orders,
    plans: list[Manoeuvre],
    seamanship: GalleySeamanship,
    spread: Spread[Course],
    any_chance: bool = False,
) -> Steered:
    """With `any_chance`, a ship on `attack` is not held to ramming or to boarding her target."""
    settled = {code: course for each in plans for code, course in each.courses.items()}
    stations = {code: pose for each in plans for code, pose in each.rowed_to.items()}
    table = view.table
    moves = [Order(code, (Clause(TO, point=pose.point),)) for code, pose in stations.items()]
    for ship in table.in_play(view.side):
        order = orders.get(ship.code, MOVE) or _called_to_tow(table, ship, orders)
        idle = not order or order.company or order.verb in (HOLD, *CHORES)
        idle = idle or ship.code in settled
        if order and not (idle or table.held(ship) or lowers_mast(table, view.book, ship, orders)):
            moves.append(order)
    willing = [_as_meant(table, order) for order in moves if order.ship not in stations]
    intents = [
        replace(
            Intent.of(table, order), verb=order.verb if any_chance else _as_meant(table, order).verb
        )
        for order in sorted(moves, key=partial(precedence, table))
    ]
    while True:
        files = columns(view, willing, settled)
        captain = partial(_captain, view, seamanship, stations, files)
        chosen = plan(seamanship, intents, captain, spread, settled, partial(_run_foul, view))
        courses = settled | {code: choice.move for code, choice in chosen.items()}
        # A captain who finds the way blocked leaves the column, which may leave another alone.
        keeping = [o for o in willing if o.ship not in files or type(courses[o.ship]) is InColumn]
        if len(keeping) == len(willing):
            break
        willing = keeping
    for tow in table.tows:
        tower = table.ships[tow.ships[0]]
        if tower.side == view.side and not table.tow_stuck(tow):
            courses |= tow_moves.tow_courses(table, tow, courses.get(tower.code, Course([])))
    return Steered(courses, chosen)


def _run_foul(view: AncientView, courses: Mapping[str, Course]) -> dict[str, str]:
    """Captains check their moves only at intervals, and not for a ship that edges off another."""
    table = view.table
    friends = {ship.code for ship in table.on_table() if ship.side == view.side or ship.fate}
    # An enemy who cannot move is sure to stop those that run into her.
    ships = [ship for ship in table.on_table() if ship.code in friends or table.stuck(ship)]
    return {
        one.code: other.code
        for contact in under_way(table, ships, courses, lambda *_: False).contacts
        for one, other in contact.each_way()
        if one.code in contact.stopped and other.code in friends
        if other.code != courses[one.code].closing_with
    }


def _as_meant(table: Sea, order: Order) -> Order:
    if order.verb is not ATTACK:
        return order
    verb = means(table.ships[order.ship], order, table.ships[order.target or ""])
    return replace(order, clauses=(Clause(verb, target=order.target),))


def _captain(
    view: AncientView,
    seamanship: GalleySeamanship,
    stations: dict[str, Pose],
    files: dict[str, Column],
    intent: Intent,
) -> Captain[Course]:
    def steer(intent: Intent, traffic: Traffic, courses: Mapping[str, Course]) -> Course:
        helmsman = _Helmsman(view, stations, intent, traffic, courses)
        return helmsman.in_column(files.get(intent.ship.code)) or helmsman.course()

    ship = view.table.ships[intent.ship.code]
    free = not (ship.mast_up or view.table.tow_of(ship) or ship.code in files)
    fights = free and intent.verb in (ATTACK, RAM, SWIPE, BOARD)
    return (fights and seamanship.fighter(intent)) or Errand(seamanship, intent, steer)


def _called_to_tow(table: Sea, ship: Galley, orders: Orders) -> Order | None:
    """A tow cannot go back for another ship, so one with no orders of her own comes to it."""
    for tow in table.tows if not table.tow_of(ship) else ():
        order = orders.get(tow.ships[0], MOVE)
        if order and order.verb is TOW and order.target == ship.code and not ship.mast_up:
            return Order(ship.code, (Clause(_JOIN_TOW, target=tow.ships[-1]),))
    return None


class _Helmsman:
    """Steers a ship that has no enemy to out-guess."""

    def __init__(
        self,
        view: AncientView,
        stations: dict[str, Pose],
        intent: Intent,
        traffic: Traffic,
        courses: Mapping[str, Course],
    ) -> None:
        table, order = view.table, intent.order
        assert order
        self.place = intent.point
        self.view, self.order, self.courses = view, order, courses
        self.ship, self.station = table.ships[order.ship], stations.get(order.ship)
        # A group that is forming up has left its old formation, and a leader turns her column.
        free = self.station or square_turn(order)
        self.helm = self.ship.helm(view.book) if free else helm_of(table, self.ship, view.book)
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

    def in_column(self, column: Column | None) -> Course | None:
        """Straight on with the others, unless he is steering and sees something in the way."""
        if not column:
            return None
        legs = [Leg(column.pace, time=1)]
        steersman = replace(self.steersman, ignoring=[*self.steersman.ignoring, *column.ships])
        if not self.order.verb.leg and steersman.first_foul(legs):
            return None
        return InColumn(legs, None if self.order.verb.leg else self.order.target, exit=self.exit)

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
        if verb is ALONGSIDE:
            return docking.lie_against(steersman, ship, target, self.expected(target))
        if verb is TOW:
            return docking.dock(steersman, target, docking.stern_to(ship, target))
        if verb is _JOIN_TOW:
            berths = docking.bow_to_stern(ship, towing.train(self.view.table, target))
            return docking.dock(steersman, target, berths)
        if verb is CLOSE:
            if not target.way and side_by_side(ship, target):
                return Course([], target.code)
            berths = docking.side_to_side(ship, target, self.expected(target))
            return docking.dock(steersman, target, berths)
        # Her place moves with her target.
        (x, y), (east, north) = self.place or target.pose.point, self.expected(target).point
        goal = x + east - target.pose.x, y + north - target.pose.y
        if not self.view.table.chart.holds(goal) or is_land(self.view.table.chart, goal):
            goal = x, y
        return Course(steersman.make_for(goal, then_face=(east, north)))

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
        table, ship, order = self.view.table, self.ship, self.order
        ships = len(towing.train(table, ship))
        speed = towing.tow_speed(ship, ships - 1, self.view.book)
        if order.verb in (TO, WITHDRAW):
            return tow_moves.haul_toward(self.steersman, goal_of(table, ship, order), speed, ships)
        return run_or_turn(order, speed)
