"""The move phase: both fleets row at once, and then rams and swipes take effect."""

import math
from collections.abc import Mapping, Sequence

from rules.ancient.book import Book
from rules.ancient.captains import Course, set_courses
from rules.ancient.galley import AncientTurn, Galley, Sea
from rules.ancient.ramming import blow, strike_home
from rules.ancient.verbs import ALONGSIDE
from rules.events import Weight
from rules.orders.language import MOVE, TO
from rules.sea.contact import Touch
from rules.sea.geometry import within
from rules.sea.movement import Movement, Mover, move_together
from rules.words import number

# A ship making for a point has arrived when her centre is this near it.
_ARRIVED = 0.3


def move_fleets(turn: AncientTurn) -> None:
    table = turn.table
    courses: dict[str, Course] = {}
    for side in table.fleets:
        courses |= set_courses(turn.view(side), turn.orders_of(side))
    movement = row(table, turn.book, table.on_table(), courses)
    for ship in table.ships.values():
        start, ship.wake = ship.pose, ()
        if passage := movement.passages.get(ship.code):
            ship.pose, ship.wake, ship.way = passage.pose, passage.wake, passage.way
        if ship.in_play:
            _report(turn, ship, moved=ship.pose != start)
    strike_home(turn, movement.contacts, courses)
    for code, passage in movement.passages.items():
        if passage.left and table.ships[code].in_play:
            table.lose(table.ships[code], "withdrawn")
            text = "{ship} withdraws from the battle."
            turn.tell("withdraw", "3.8", text, table.ships[code], weight=Weight.HARM)


def row(table: Sea, book: Book, ships: Sequence[Galley], courses: Mapping[str, Course]) -> Movement:
    """Where these ships' courses take them, and what they touch. Nothing is changed."""

    def glances(striker: Touch, struck: Touch) -> bool:
        return blow(table, book, courses, striker, struck) == "swipe"

    still = Course([])
    movers = [
        Mover(ship.code, ship.hull, ship.pose, course.legs, course.exit)
        for ship in ships
        if (course := courses.get(ship.code, still))
    ]
    return move_together(movers, table.chart, glances)


def _report(turn: AncientTurn, ship: Galley, moved: bool) -> None:
    order = turn.orders.get(ship.code, MOVE)
    if moved:
        x, y, heading = ship.pose
        text = f"{{ship}} moves to {number(x)},{number(y)}, heading {round(heading) % 360:03}°."
        turn.tell("move", "3.1", text, ship, weight=Weight.DETAIL)
    if order is None or not order.verb.lasts:
        return
    point, target = order.clauses[0].point, turn.table.ships.get(order.target or "")
    if (order.verb is TO and point and math.dist(point, ship.pose.point) <= _ARRIVED) or (
        order.verb is ALONGSIDE and target and within(ship.range_to(target), 0)
    ):
        turn.finished.add(order)
        text = f"{{ship}} has carried out “{order.wording}”."
        turn.tell("arrive", "2.3", text, ship, audience=ship.side)
