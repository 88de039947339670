"""Carrying out both sides' courses at once, and reporting where they led."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rules.battle.play.courses import Course
from rules.battle.state import Ship, Table
from rules.battle.turn import Turn
from rules.events import Weight
from rules.orders.close_action import ALONGSIDE
from rules.orders.language import MOVE, TO
from rules.sea.geometry import Pose, within
from rules.sea.movement import Glances, Movement, Mover, move_together
from rules.words import number

# A ship making for a point has arrived when her centre is this near it.
_ARRIVED = 0.3
# A point by the shore or under another hull is given up from this near, once she stops gaining.
_BESIDE = 2
_PROGRESS = 0.05


class RuleNumbers(NamedTuple):
    """The numbers of a game's rules for moving, for making for a point, and for withdrawing."""

    move: str
    errand: str
    withdraw: str


def under_way(
    table: Table[Any], ships: Sequence[Ship], courses: Mapping[str, Course], glances: Glances
) -> Movement:
    """Where these ships' courses take them, and what they touch. Nothing is changed."""
    still = Course([])
    movers = [
        Mover(s.code, s.hull, s.pose, course.legs, course.exit, course.adrift, course.party)
        for s in ships
        if (course := courses.get(s.code, still))
    ]
    return move_together(movers, table.chart, glances)


def take_places(
    turn: Turn[Any, Any], movement: Movement, rules: RuleNumbers, delayed: Callable[[Any], object]
) -> None:
    """Put ships where a movement left them. One that was `delayed` keeps her order."""
    table: Table[Ship] = turn.table
    starts = {code: ship.pose for code, ship in table.ships.items()}
    for ship in table.ships.values():
        ship.wake = ()
        if passage := movement.passages.get(ship.code):
            ship.pose, ship.wake, ship.way = passage.pose, passage.wake, passage.way
    for ship in table.in_play():
        if ship.pose != starts[ship.code]:
            x, y, heading = ship.pose
            text = f"{{ship}} moves to {number(x)},{number(y)}, heading {round(heading) % 360:03}°."
            turn.tell("move", rules.move, text, ship, weight=Weight.DETAIL)
        _end_errand(turn, ship, starts[ship.code], rules.errand, bool(delayed(ship)))


def leave_table(turn: Turn[Any, Any], movement: Movement, rules: RuleNumbers) -> None:
    """Withdraw the ships whose moves took them off the table."""
    for code, passage in movement.passages.items():
        ship = turn.table.ships[code]
        if passage.left and ship.in_play:
            turn.table.lose(ship, "withdrawn")
            text = "{ship} withdraws from the battle."
            turn.tell("withdraw", rules.withdraw, text, ship, weight=Weight.HARM)


def _end_errand(turn: Turn[Any, Any], ship: Ship, start: Pose, rule: str, delayed: bool) -> None:
    if not (order := turn.orders.get(ship.code, MOVE)):
        return
    done = False
    if order.verb is ALONGSIDE:
        done = within(ship.range_to(turn.table.ships[order.target or ""]), 0)
    elif order.verb is TO and (point := order.clauses[0].point):
        before, now = math.dist(point, start.point), math.dist(point, ship.pose.point)
        done = within(now, _ARRIVED)
        if before <= _BESIDE and before - now < _PROGRESS and not done and not delayed:
            turn.lapse(order, rule, "she can get no nearer")
    if done:
        turn.finished.add(order)
        text = f"{{ship}} has carried out “{order.wording}”."
        turn.tell("arrive", rule, text, ship, audience=ship.side)
