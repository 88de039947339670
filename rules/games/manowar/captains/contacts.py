"""The moves in which a ship could ram, board or come alongside another."""

import math
from collections.abc import Callable, Iterable

from rules.games.manowar.captains.helmsman import Contact
from rules.games.manowar.captains.moves import Move
from rules.games.manowar.captains.pilot import Pilot, at
from rules.games.manowar.play.batteries import ARCS
from rules.games.manowar.play.boarders import cannon_facing, grapeshot
from rules.games.manowar.play.passage import no_ram
from rules.games.manowar.ship import Warship, WarView

# More than any place to fire from is worth, so a captain who can strike does.
_RAM = 60.0
_ALONGSIDE = 40.0
_PER_GRAPESHOT = 1.0


def keeps_station(view: WarView, there: Warship) -> bool:
    flagship = view.table.flagship(there)
    return flagship.code == there.code or there.is_within(flagship, view.book.formation)


def runs_at(pilot: Pilot, target: Warship, anywhere: bool = False) -> list[Contact]:
    """Only those that end in formation, unless `anywhere` will do."""
    ship, book = pilot.ship, pilot.view.book

    def shortfall(pilot: Pilot, move: Move) -> float:
        if not anywhere and not keeps_station(pilot.view, at(ship, move.end)):
            return math.inf
        voyage = move.voyage
        true = voyage and voyage.struck == target.code and not no_ram(pilot.view, ship, voyage)
        return 0 if true else math.inf

    if not ship.has_ram(book) or ship.is_within(target, book.ram_run(ship.kind)):
        return []
    return [Contact(each, target, _RAM, shortfall) for each in pilot.approaches(target, True)]


def ways_alongside(
    pilot: Pilot, other: Warship, serves: Callable[[WarView, Warship], bool] = lambda *_: True
) -> list[Contact]:
    """`serves` is asked about the ship where she would end. The less grapeshot, the better."""
    book, ship = pilot.view.book, pilot.ship

    def shortfall(pilot: Pilot, move: Move) -> float:
        if not (voyage := move.voyage) or voyage.struck != other.code:
            return math.inf
        if not serves(pilot.view, there := at(ship, voyage.passage.pose)):
            return math.inf
        fewest = min(cannon_facing(book, other, arc) for arc in ARCS)
        return _PER_GRAPESHOT * max(0, grapeshot(book, other, there) - fewest)

    return [Contact(each, other, _ALONGSIDE, shortfall) for each in pilot.approaches(other)]


def open_to(pilot: Pilot, contacts: Iterable[Contact]) -> Move | None:
    """The first of these that she could bring off as the ships now lie."""
    for contact in contacts:
        move = pilot.meeting(contact.course, contact.other)
        if isinstance(move, Move) and contact.shortfall(pilot, move) < math.inf:
            return move
    return None
