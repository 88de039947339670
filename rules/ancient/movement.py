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
from rules.sea.geometry import Pose, within
from rules.sea.movement import Movement, Mover, move_together
from rules.words import number

# A ship making for a point has arrived when her centre is this near it.
_ARRIVED = 0.3
# A point by the shore or under another hull is given up from this near, once she stops gaining.
_BESIDE = 2
_PROGRESS = 0.05


def move_fleets(turn: AncientTurn) -> None:
    table = turn.table
    courses: dict[str, Course] = {}
    for side in table.fleets:
        courses |= set_courses(turn.view(side), turn.orders_of(side))
    movement = row(table, turn.book, table.on_table(), courses)
    starts = {code: ship.pose for code, ship in table.ships.items()}
    for ship in table.ships.values():
        ship.wake = ()
        if passage := movement.passages.get(ship.code):
            ship.pose, ship.wake, ship.way = passage.pose, passage.wake, passage.way
    for ship in table.in_play():
        if ship.pose != starts[ship.code]:
            _report_move(turn, ship)
        _end_errand(turn, ship, starts[ship.code])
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


def _report_move(turn: AncientTurn, ship: Galley) -> None:
    x, y, heading = ship.pose
    text = f"{{ship}} moves to {number(x)},{number(y)}, heading {round(heading) % 360:03}°."
    turn.tell("move", "3.1", text, ship, weight=Weight.DETAIL)


def _end_errand(turn: AncientTurn, ship: Galley, start: Pose) -> None:
    if not (order := turn.orders.get(ship.code, MOVE)):
        return
    done = False
    if order.verb is ALONGSIDE:
        done = within(ship.range_to(turn.table.ships[order.target or ""]), 0)
    elif order.verb is TO and (point := order.clauses[0].point):
        before, now = math.dist(point, start.point), math.dist(point, ship.pose.point)
        done = within(now, _ARRIVED)
        no_nearer = before <= _BESIDE and before - now < _PROGRESS
        if no_nearer and not done and not turn.table.held(ship):
            turn.lapse(order, "8.3", "she can get no nearer")
    if done:
        turn.finished.add(order)
        text = f"{{ship}} has carried out “{order.wording}”."
        turn.tell("arrive", "2.3", text, ship, audience=ship.side)
