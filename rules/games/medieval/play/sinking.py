"""End-of-turn timers: ships sink, dragging down those tied to them, and rams work free."""

from rules.battle.turn import named
from rules.events import Weight
from rules.games.medieval.book import Book
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalTurn, Sea
from rules.words import listed


def turns_left(table: Sea, ship: Vessel) -> int | None:
    """The turns that she has still to play, counting the one that is open for orders."""
    return None if ship.goes_down is None else max(1, ship.goes_down - table.turn + 1)


def held_up_by(table: Sea, book: Book, ship: Vessel) -> list[Vessel]:
    """The sound ships that keep a holed one afloat. Nothing saves one that has burnt out."""
    if ship.founders is None or (ship.burns_out is not None and ship.burns_out <= table.turn):
        return []
    return bearers(table, book, ship)


def bearers(table: Sea, book: Book, ship: Vessel) -> list[Vessel]:
    """The sound ships that can take her weight. One with two to bear can bear neither."""
    sound = [
        other
        for other in table.tied_to(ship)
        if not other.doomed and sum(each.doomed for each in table.tied_to(other)) == 1
    ]
    return sound if len(sound) >= book.grapple.hold_up else []


def go_down(turn: MedievalTurn) -> None:
    """Sink the ships whose time is up, unless others hold them afloat."""
    table = turn.table
    going: dict[str, Vessel] = {}
    for ship in table.on_table():
        if ship.goes_down is None or ship.goes_down > table.turn:
            continue
        if holders := held_up_by(table, turn.book, ship):
            text = f"{listed([named(each) for each in holders])} hold {{ship}} up."
            turn.tell("held up", "8.10", text, ship)
            continue
        going[ship.code] = ship
        how = "burns to the waterline and sinks" if ship.burns_out == table.turn else "goes down"
        text = f"{{ship}} {how}{_with_her(ship)}."
        turn.tell("sunk", "7.12", text, ship, weight=Weight.LOSS)
    for ship in list(going.values()):
        safe = {other.code for other in bearers(table, turn.book, ship)}
        for other in table.tied_to(ship):
            if other.code not in going and other.code not in safe:
                going[other.code] = other
                text = f"{{ship}} is dragged down by {{target}}{_with_her(other)}."
                found = ship.founders is not None and other in table.grappled_to(ship)
                rule = "8.10" if found else "8.11"
                turn.tell("dragged down", rule, text, other, ship, weight=Weight.LOSS)
    for ship in going.values():
        table.lose(ship, "sunk")


def free_rams(turn: MedievalTurn) -> None:
    table = turn.table
    for ram in table.stuck:
        if ram.until <= table.turn:
            ship, target = table.ships[ram.rammer], table.ships[ram.target]
            turn.tell("unstuck", "4.5", "{ship}'s ram works free of {target}.", ship, target)
    table.stuck = [ram for ram in table.stuck if ram.until > table.turn]


def _with_her(ship: Vessel) -> str:
    return f", with {ship.crew} crew" if ship.crew else ""
