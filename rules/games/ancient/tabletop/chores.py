"""What a sheet of galleys leaves to its players: hidden soldiers, and ships left empty."""

from collections.abc import Iterator
from functools import partial

from rules.games.ancient.book import Book
from rules.games.ancient.ship import Galley, Sea
from rules.sheets.sheet_rules import Chore, Play

Marking = Play[Sea, Book]


def chores(play: Marking) -> Iterator[Chore]:
    for ship in play.table.in_play():
        if ship.crew:
            continue
        enemies = [each for each in play.table.grappled_to(ship) if each.side != ship.side]
        if enemies:
            yield from soldiers(play, ship)
        if any(each.crew for each in enemies) or f"{ship.code} emptied" in play.noted:
            yield Chore("take", ship.code, f"Take {ship.code}", partial(_take, play, ship))


def soldiers(play: Marking, ship: Galley) -> Iterator[Chore]:
    """Both players read the sheet, so it is offered for every hold that could hide some (14.8)."""
    if not ship.crew and (room := play.book.classes[ship.kind].hides):
        question = f"How many soldiers come on deck in {ship.code}?"
        counts = {str(count): str(count) for count in range(1, room + 1)}
        label, work = f"Soldiers in {ship.code}", partial(_reveal, play, ship)
        yield Chore("soldiers", ship.code, label, work, question, counts)


def _reveal(play: Marking, ship: Galley, count: str) -> None:
    ship.crew = int(count)
    play.tell(f"Soldiers burst from hiding aboard {{{ship.code}}}!")


def _take(play: Marking, ship: Galley, _: str) -> None:
    play.table.lose(ship, "taken")
    play.tell(f"{{{ship.code}}} has nobody left to defend her, and is taken.")
