"""The courses that nobody steers."""

from rules.battle.play.courses import Course
from rules.games.medieval.book import Book
from rules.games.medieval.play.speed import Pace
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import Sea
from rules.sea.geometry import toward
from rules.sea.legs import Leg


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
