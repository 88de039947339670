"""Tows: taking one, what it costs, turning it, and how it parts."""

import math
from dataclasses import replace
from itertools import pairwise

from rules.ancient.book import Book
from rules.ancient.galley import AncientTurn, AncientView, Galley, Sea, Tow
from rules.ancient.verbs import CAST_OFF, TOW
from rules.battle.courses import Course
from rules.battle.turn import named
from rules.orders.errors import Illegal, Unable
from rules.orders.language import AHEAD, MOVE, PORT, STARBOARD
from rules.orders.order import Order
from rules.sea.geometry import bearing, nearest_points, toward, within
from rules.sea.legs import Leg
from rules.words import counted, listed, number

# The slack in a hawser that lets each hull swing clear of the next.
_SLACK = 0.1
_ARC_STEPS = 9


def tow_speed(ship: Galley, towed: int, book: Book) -> float:
    share, less = book.classes[ship.kind].tows[towed - 1]
    return max(0.0, ship.helm(book).ahead * share - less)


def train(table: Sea, ship: Galley) -> list[Galley]:
    """A ship and those that she has in tow."""
    tow = table.tow_of(ship)
    return [table.ships[code] for code in tow.ships] if tow else [ship]


def at_stern(ship: Galley, other: Galley) -> bool:
    touching = within(ship.range_to(other), 0)
    return (
        touching
        and ship.hull.part(ship.pose, nearest_points(ship.shape, other.shape)[0]) == "stern"
    )


def chain_to(table: Sea, ship: Galley, last: Galley) -> list[Galley]:
    """The whole tow that she would have, if ships lie stern to hull as far as `last`."""
    ships = train(table, ship)
    while ships[-1] is not last:
        astern = [
            other
            for _, other in table.near(ships[-1], 0)
            if other.in_play and other.side == ship.side and other not in ships
            if not table.tow_of(other) and at_stern(ships[-1], other)
        ]
        if not astern:
            return []
        ships.append(last if last in astern else astern[0])
    return ships


def vet_tow(view: AncientView, ship: Galley, order: Order) -> None:
    table, code = view.table, ship.code
    table.options.require("towing")
    target, most = table.ships[order.target or ""], len(view.book.classes[ship.kind].tows)
    if not most or ship.mast_up:
        raise Unable(f"{code} is a sailing ship as she stands, and only oared ships can tow.")
    if held := table.held(ship):
        raise Unable(f"{code} {held}, and cannot tow.")
    if table.tow_of(target):
        raise Illegal(f"{target.code} is already in a tow.")
    chain = chain_to(table, ship, target)
    if max(len(chain) - 1, len(train(table, ship))) > most:
        raise Illegal(f"A {ship.kind} can tow {counted(most, 'ship')} at most.")
    if order.clauses[1:] and not chain:
        why = f"{target.code} must be touching the stern before {code} can move off with her."
        raise Illegal(why, f"{code} tow {target.code}")
    if order.clauses[1:]:
        vet_tow_plot(
            view,
            ship,
            replace(order, clauses=order.clauses[1:]),
            len(chain) - 1,
            f"{order.clauses[0]}, ",
        )


def vet_tow_plot(view: AncientView, ship: Galley, order: Order, towed: int, lead: str = "") -> None:
    (first, *more), speed = order.clauses, tow_speed(ship, towed, view.book)
    if more or first.verb not in (AHEAD, PORT, STARBOARD):
        why = "A tow goes straight ahead or turns 90°, never both in one turn."
        raise Illegal(why, f"{ship.code} {lead}ahead full")
    if first.verb is not AHEAD and first.amount != 90:
        raise Illegal("A tow turns only by 90°.", f"{ship.code} {lead}{first.verb.name} 90")
    if (
        first.verb is AHEAD
        and not isinstance(first.amount, str)
        and not within(first.amount or 0, speed)
    ):
        has = f"{counted(speed, 'inch', 'inches')} with {counted(towed, 'ship')} in tow"
        raise Illegal(f"{ship.code} has {has}.", f"{ship.code} {lead}ahead {number(speed, 2)}")


def hitch(table: Sea, book: Book, order: Order) -> str:
    """Take up or cast off a tow if this order can do so now. Returns what to report."""
    ship = table.ships[order.ship]
    if order.verb is CAST_OFF and table.tow_of(ship):
        part(table, ship)
        return "{ship} casts off the tow."
    if order.verb is not TOW or table.held(ship) or not table.ships[order.target or ""].in_play:
        return ""
    before, chain = train(table, ship), chain_to(table, ship, table.ships[order.target or ""])
    if not len(before) < len(chain) <= len(book.classes[ship.kind].tows) + 1:
        return ""
    table.tows = [tow for tow in table.tows if ship.code not in tow.ships]
    table.tows.append(Tow(ships=[each.code for each in chain]))
    return f"{{ship}} takes {listed([named(each) for each in chain[len(before) :]])} in tow."


def hitch_all(turn: AncientTurn, moved: bool) -> None:
    for ship in turn.table.in_play():
        order = turn.orders.get(ship.code, MOVE)
        if not order or order in turn.finished or (moved and order.verb is not TOW):
            continue
        if text := hitch(turn.table, turn.book, order):
            turn.finished.add(order)
            turn.tell("tow", "15.1" if order.verb is TOW else "15.4", text, ship)


def part(table: Sea, ship: Galley) -> None:
    """Those ahead of this ship stay in tow. She, and all astern of her, are loose."""
    if tow := table.tow_of(ship):
        tow.ships = tow.ships[: tow.ships.index(ship.code)]
        if tow.swung >= len(tow.ships):
            tow.swing, tow.swung = 0, 0
    table.tows = [tow for tow in table.tows if len(tow.ships) > 1]


def tow_courses(table: Sea, tow: Tow, course: Course) -> dict[str, Course]:
    """The whole tow's move, given its tower's. A turn under way goes on by itself."""
    ships = [table.ships[code] for code in tow.ships]
    tower, leg = ships[0], next(iter(course.legs), Leg())
    if angle := tow.swing or leg.angle:
        return _swing(ships, angle, tow.swung)
    if not leg.distance:
        return {}
    dragged = Leg(time=1, slip=toward((0.0, 0.0), tower.pose.heading, leg.distance))
    return {
        ship.code: replace(
            course,
            legs=[leg if ship.pose.heading == tower.pose.heading else dragged],
            party=tower.code,
        )
        for ship in ships
    }


def _swing(ships: list[Galley], angle: float, done: int) -> dict[str, Course]:
    """The tower pivots; then each turn one more ship swings round to lie astern of her."""
    centre = ships[0].pose.point
    if not done:
        courses, reach = {ships[0].code: Course([Leg(time=0.3), Leg(angle=angle, time=0.7)])}, 0.0
        for ahead, ship in pairwise(ships):
            now = math.dist(centre, ship.pose.point)
            reach = max(now, reach + ahead.hull.radius + ship.hull.radius + _SLACK)
            slip = toward((0.0, 0.0), bearing(centre, ship.pose.point), reach - now)
            courses[ship.code] = Course([Leg(time=0.3, slip=slip)])
        return courses
    ship = ships[done]
    start, radius = bearing(centre, ship.pose.point), math.dist(centre, ship.pose.point)
    arc = [toward(centre, start + angle * n / _ARC_STEPS, radius) for n in range(_ARC_STEPS + 1)]
    legs = [
        Leg(angle=angle / _ARC_STEPS, time=1 / _ARC_STEPS, slip=(b[0] - a[0], b[1] - a[1]))
        for a, b in pairwise(arc)
    ]
    return {ship.code: Course(legs, party=ships[0].code)}


def count_swings(turn: AncientTurn, courses: dict[str, Course], stopped: set[str]) -> None:
    table = turn.table
    for tow in list(table.tows):
        ship = table.ships[tow.ships[tow.swung]]
        angle = round(sum(leg.angle for leg in courses.get(ship.code, Course([])).legs))
        if not angle:
            continue
        if ship.code in stopped:
            part(table, ship)
            turn.tell("tow", "15.4", "{ship} fouls as she swings round, and the tow parts.", ship)
            continue
        tow.swing, tow.swung = angle, tow.swung + 1
        left = len(tow.ships) - tow.swung
        text = f"{{ship}} is turning her tow: {counted(left, 'more turn')}."
        if not left:
            tow.swing, tow.swung, text = 0, 0, "{ship} has brought her tow round."
        turn.tell("tow", "15.3", text, table.ships[tow.ships[0]])
