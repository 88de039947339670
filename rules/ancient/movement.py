"""The move phase: both fleets row at once, and then rams and swipes take effect."""

from collections.abc import Mapping, Sequence

from rules.ancient.book import Book
from rules.ancient.captains import set_courses
from rules.ancient.galley import AncientTurn, Galley, Sea
from rules.ancient.ramming import blow, strike_home
from rules.battle.courses import Course
from rules.battle.moving import Cited, leave_table, take_places, under_way
from rules.sea.contact import Touch
from rules.sea.movement import Movement

_RULES = Cited(move="3.1", errand="8.3", withdraw="3.8")


def move_fleets(turn: AncientTurn) -> None:
    table = turn.table
    courses: dict[str, Course] = {}
    for side in table.fleets:
        courses |= set_courses(turn.view(side), turn.orders_of(side))
    movement = row(table, turn.book, table.on_table(), courses)
    take_places(turn, movement, _RULES, table.held)
    strike_home(turn, movement.contacts, courses)
    leave_table(turn, movement, _RULES)


def row(table: Sea, book: Book, ships: Sequence[Galley], courses: Mapping[str, Course]) -> Movement:
    def glances(striker: Touch, struck: Touch) -> bool:
        return blow(table, book, courses, striker, struck) == "swipe"

    return under_way(table, ships, courses, glances)
