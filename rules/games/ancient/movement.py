"""The move phase: both fleets move at once, and then rams and swipes take effect."""

from collections.abc import Mapping, Sequence

from rules.battle.captains.at_once import Steered
from rules.battle.captains.planner import tell_idle
from rules.battle.play.courses import Course
from rules.battle.play.moving import RuleNumbers, leave_table, take_places, under_way
from rules.events import Weight
from rules.game import Side
from rules.games.ancient.book import Book
from rules.games.ancient.captains.seamanship import GalleySeamanship
from rules.games.ancient.captains.steering import set_courses
from rules.games.ancient.play import group_moves, group_orders, tow_moves, towing
from rules.games.ancient.play.columns import InColumn, needs_column
from rules.games.ancient.play.ramming import blow, strike_home
from rules.games.ancient.ship import AncientTurn, Galley, Sea
from rules.orders.language import MOVE
from rules.orders.order import Orders
from rules.sea.contact import Touch
from rules.sea.legs import run
from rules.sea.movement import Movement
from rules.words import counted

_RULES = RuleNumbers(move="3.1", errand="8.3", withdraw="3.8")


def move_fleets(turn: AncientTurn, given: Orders, seamanship: GalleySeamanship) -> None:
    """A group plans by the orders `given`, though some of its ships may not obey them."""
    table = turn.table
    towing.hitch_all(turn, moved=False)
    plans = {side: group_moves.plan_all(turn.view(side), given) for side in table.fleets}
    courses: dict[str, Course] = {}

    def steer(side: Side) -> Steered:
        view, spread = turn.view(side), seamanship.spreads.facing(side)
        return set_courses(view, turn.orders_of(side), plans[side], seamanship, spread)

    for side in table.fleets:
        steered = turn.steer_once(side, steer)
        courses |= steered.courses
        tell_idle(turn, steered.chosen, "8.2")
        group_orders.fall_in(table, turn.book, plans[side])
    _tell_columns(turn, courses)
    start, before = table.copied(), {ship.code: ship.pose for ship in table.in_play()}

    def delayed(ship: Galley) -> bool:
        unwieldy = ship.mast_up or table.tow_of(ship)
        return bool(table.held(ship) or (unwieldy and ship.pose != before[ship.code]))

    # No die falls during the move, so trials that steer alike share it too.
    movement = turn.steer_once("both", lambda _: row(table, turn.book, table.on_table(), courses))
    take_places(turn, movement, _RULES, delayed)
    for ship in table.in_play():
        ship.lively = not seamanship.kept_on(ship)
        ship.in_ring &= ship.pose == before[ship.code]
    strike_home(turn, start, movement.contacts, courses)
    tow_moves.count_swings(turn, courses, {c for each in movement.contacts for c in each.stopped})
    _deliver(turn, movement)
    leave_table(turn, movement, _RULES)
    towing.hitch_all(turn, moved=True)
    for side in table.fleets:
        group_orders.take_stock(turn, side, given, plans[side], before)


def _tell_columns(turn: AncientTurn, courses: Mapping[str, Course]) -> None:
    for ship in turn.table.in_play():
        course, order = courses.get(ship.code), turn.orders.get(ship.code, MOVE)
        if isinstance(course, InColumn):
            text = f"{{ship}} keeps in column, at {counted(run(course.legs), 'inch', 'inches')}."
            turn.tell("column", "10.3", text, ship, weight=Weight.DETAIL)
        elif course and order and needs_column(turn.view(ship.side), order):
            inches = counted(run(course.legs), "inch", "inches")
            text = f"{{ship}} has only {inches}: no ship in file keeps in column with her."
            turn.tell("column", "10.3", text, ship)


def row(table: Sea, book: Book, ships: Sequence[Galley], courses: Mapping[str, Course]) -> Movement:
    """Where these ships' courses take them, and what they touch."""

    def glances(striker: Touch, struck: Touch) -> bool:
        return blow(table, book, courses, striker, struck) == "swipe"

    return under_way(table, ships, courses, glances)


def _deliver(turn: AncientTurn, movement: Movement) -> None:
    """Cargoes that leave the table, and ships that are towed off it."""
    table = turn.table
    for code in (code for code, passage in movement.passages.items() if passage.left):
        for ship in towing.train(table, table.ships[code]):
            if ship.in_play and ("cargo" in ship.fittings or not movement.passages[ship.code].left):
                table.lose(ship, "withdrawn")
                rule, text = "15.5", "{ship} is towed out of the battle."
                if ship.delivered:
                    rule, text = "14.9", "{ship} brings her cargo safely through."
                turn.tell("withdraw", rule, text, ship, weight=Weight.HARM)
