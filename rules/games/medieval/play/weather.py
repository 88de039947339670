"""The wind: its shifts, setting and furling sails, and ships that drift with it."""

from rules.battle.play.courses import Course
from rules.dice.procedure import Inputs
from rules.events import Weight
from rules.games.medieval.book import Book
from rules.games.medieval.play.procedures import water
from rules.games.medieval.play.speed import Pace
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalTurn, Sea
from rules.games.medieval.verbs import SAIL
from rules.sea.geometry import toward
from rules.sea.legs import Leg
from rules.sea.wind import compass_point


def roll_wind(turn: MedievalTurn) -> None:
    table, dice = turn.table, turn.dice.about("wind")
    shift = water.wind(Inputs(), turn.book, dice)
    steps = {"steady": 0, "clockwise": 1, "anticlockwise": -1}[shift.wind]
    table.wind = (table.wind + steps * turn.book.wind.step) % 360
    how = "shifts, and now blows" if steps else "holds, blowing"
    text = f"The wind {how} to the {compass_point(table.wind)}: {{dice}}."
    turn.tell("wind", "2.5", text, weight=Weight.HEADLINE, dice=dice, outcome=shift)


def must_furl(table: Sea, book: Book, ship: Vessel) -> bool:
    near = table.near(ship, book.wind.furl) if ship.oared else []
    return any(other.in_play and other.side != ship.side for _, other in near)


def trim_sails(turn: MedievalTurn) -> None:
    """Set sail where ordered, and furl it where an enemy is near."""
    for ship in turn.table.in_play():
        order = turn.orders.get(ship.code, SAIL)
        furls = (order or ship.sail) and must_furl(turn.table, turn.book, ship)
        if order and (why := ship.adrift(turn.book)):
            turn.lapse(order, "3.4", f"she {why}")
        elif order and ship.dismasted(turn.book):
            turn.lapse(order, "3.4", "she has no mast")
        elif order and furls:
            turn.lapse(order, "3.4", "an enemy is too near")
        elif order:
            ship.sail = True
            turn.tell("sail", "3.4", "{ship} sets sail.", ship)
        elif furls and ship.sail:
            ship.sail = False
            text = "{ship} furls her sail as the enemy nears."
            turn.tell("furl", "3.4", text, ship, weight=Weight.DETAIL)


def drifting(book: Book, heading: float, swing: float = 0, party: str | None = None) -> Course:
    leg = Leg(angle=swing, time=1, slip=toward((0, 0), heading, book.wind.drift))
    return Course([leg], adrift=True, party=party)


def drifts(table: Sea, book: Book) -> dict[str, Course]:
    """What each ship that is left to the wind will do. Both sides can work this out."""
    courses: dict[str, Course] = {}
    knots = table.knots()
    tied = {ship.code for knot in knots for ship in knot}
    loose = [[s] for s in table.on_table() if s.code not in tied and _loose(table, book, s)]
    helpless = [k for k in knots if any(table.grappled_to(s) or s.adrift(book) for s in k)]
    for knot in helpless + loose:
        if not any(_anchors(table, ship) for ship in knot):
            upwind = table.fire_drifts_upwind and any(ship.burning for ship in knot)
            party = knot[0].code if len(knot) > 1 else None
            course = drifting(book, table.wind + 180 * upwind, party=party)
            courses |= {ship.code: course for ship in knot}
    return courses


def _anchors(table: Sea, ship: Vessel) -> bool:
    return ship.aground is not None or bool(table.lashed_to(ship) and not ship.doomed)


def _loose(table: Sea, book: Book, ship: Vessel) -> bool:
    if ship.fate:
        return bool(ship.adrift(book))
    return bool(ship.adrift(book)) or (not ship.oared and Pace(table, book, ship).off_the_wind)
