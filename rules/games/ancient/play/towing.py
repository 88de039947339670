"""Towing: check the orders, take a ship in tow, and cast her off."""

from dataclasses import replace

from rules.battle.turn import named
from rules.games.ancient.book import Book
from rules.games.ancient.play.plotting import inches_asked
from rules.games.ancient.ship import AncientTurn, AncientView, Galley, Sea, Tow
from rules.games.ancient.verbs import CAST_OFF, TOW
from rules.orders.errors import Illegal, Unable
from rules.orders.language import AHEAD, MOVE, PORT, STARBOARD
from rules.orders.order import Order
from rules.sea.geometry import Pose, nearest_points, relative, within
from rules.words import counted, listed, number


def tow_speed(ship: Galley, towed: int, book: Book) -> float:
    share, less = book.classes[ship.kind].tows[towed - 1]
    return max(0.0, ship.helm(book).ahead * share - less)


def train(table: Sea, ship: Galley) -> list[Galley]:
    """A ship and those that she has in tow."""
    tow = table.tow_of(ship)
    return [table.ships[code] for code in tow.ships] if tow else [ship]


def towable(tower: Galley, ship: Galley) -> bool:
    """A friend still in the battle, or a prize of the tower's side."""
    return ship.in_play if ship.side == tower.side else ship.fate == "taken"


def trailing(ships: list[Galley]) -> Pose:
    """The last of a tow, as if she faced the way it goes: she may be drawn stern first."""
    last = ships[-1].pose
    return last.turned(180) if relative(last, ships[0].pose.point)[0] < 0 else last


def _at_stern(ships: list[Galley], other: Galley) -> bool:
    last = ships[-1]
    return last.hull.part(trailing(ships), nearest_points(last.shape, other.shape)[0]) == "stern"


def chain_to(table: Sea, ship: Galley, last: Galley) -> list[Galley]:
    """The whole tow that she would have, if ships lie stern to hull as far as `last`."""
    ships = train(table, ship)
    if last not in ships and ship.touches(last) and _at_stern([ship], last):
        return [*ships, last] if towable(ship, last) and not table.tow_of(last) else []
    while ships[-1] is not last:
        astern = [
            other
            for _, other in table.near(ships[-1], 0)
            if towable(ship, other) and other not in ships
            if not table.tow_of(other) and _at_stern(ships, other)
        ]
        if not astern:
            return []
        ships.append(last if last in astern else astern[0])
    return ships


def vet_tow(view: AncientView, ship: Galley, order: Order) -> None:
    table, code = view.table, ship.code
    table.options.require("towing")
    target, most = table.ships[order.target or ""], len(view.book.classes[ship.kind].tows)
    if not most or ship.mast_up:
        what = "has her mast up" if most else f"is a {ship.kind}"
        raise Unable(f"{code} {what}: only oared ships can tow.", f"{code} lower mast")
    if held := table.held(ship):
        raise Unable(f"{code} {held}, and cannot tow.")
    if not towable(ship, target):
        raise Illegal(f"{target.code} has been taken, and only her captors can tow her.")
    if table.tow_of(target):
        raise Illegal(f"{target.code} is already in a tow.")
    chain = chain_to(table, ship, target)
    if max(len(chain) - 1, len(train(table, ship))) > most:
        raise Illegal(f"A {ship.kind} can tow {counted(most, 'ship')} at most.")
    if order.clauses[1:] and not chain:
        why = f"{target.code} must be touching the stern before {code} can move off with her."
        raise Illegal(why, f"{code} tow {target.code}")
    if order.clauses[1:]:
        onward = replace(order, clauses=order.clauses[1:])
        vet_tow_plot(view, ship, onward, len(chain) - 1, f"{order.clauses[0]}, ")


def vet_tow_plot(view: AncientView, ship: Galley, order: Order, towed: int, lead: str = "") -> None:
    (first, *more), speed = order.clauses, tow_speed(ship, towed, view.book)
    if more or first.verb not in (AHEAD, PORT, STARBOARD):
        why = "In a turn a tow goes straight ahead or turns 90°, and nothing else."
        raise Illegal(why, f"{ship.code} {lead}ahead full")
    if first.verb is not AHEAD and first.amount != 90:
        raise Illegal("A tow turns only by 90°.", f"{ship.code} {lead}{first.verb.name} 90")
    if first.verb is AHEAD and not within(inches_asked(first, speed), speed):
        has = f"{counted(speed, 'inch', 'inches')} with {counted(towed, 'ship')} in tow"
        raise Illegal(f"{ship.code} has {has}.", f"{ship.code} {lead}ahead {number(speed, 2)}")


def hitch(table: Sea, book: Book, order: Order) -> str:
    """Take up or cast off a tow if this order can do so now. Returns what to report."""
    ship = table.ships[order.ship]
    if order.verb is CAST_OFF and table.tow_of(ship):
        part(table, ship)
        return "{ship} casts off the tow."
    if order.verb is not TOW or table.held(ship):
        return ""
    before, chain = train(table, ship), chain_to(table, ship, table.ships[order.target or ""])
    if not len(before) < len(chain) <= len(book.classes[ship.kind].tows) + 1:
        return ""
    table.tows = [tow for tow in table.tows if ship.code not in tow.ships]
    table.tows.append(Tow(ships=[each.code for each in chain]))
    return f"{{ship}} takes {listed([named(each) for each in chain[len(before) :]])} in tow."


def hitch_all(turn: AncientTurn, moved: bool) -> None:
    """Carry out the orders to tow or cast off. It is run both before and after the move."""
    for ship in turn.table.in_play():
        order = turn.orders.get(ship.code, MOVE)
        if not order or order in turn.finished or (moved and order.verb is not TOW):
            continue
        if text := hitch(turn.table, turn.book, order):
            turn.finished.add(order)
            turn.tell("tow", "15.1" if order.verb is TOW else "15.4", text, ship)


def hopeless(table: Sea, ship: Galley, order: Order) -> str:
    """Why an order to tow can no longer be carried out, or nothing if it can."""
    target = table.ships[order.target or ""]
    if train(table, ship)[0] is not ship:
        return "she is in tow herself"
    if table.tow_of(target):
        return f"{named(target)} is in another tow"
    if target.fate == "taken" and not towable(ship, target):
        return f"{named(target)} has been taken"
    if target.fate == "taken" and table.tow_of(ship):
        return f"{named(target)} is a prize, and cannot row to the tow"
    return ""


def part(table: Sea, ship: Galley) -> None:
    """Those ahead of this ship stay in tow. She, and all astern of her, are loose."""
    if tow := table.tow_of(ship):
        tow.ships = tow.ships[: tow.ships.index(ship.code)]
        if tow.swung >= len(tow.ships):
            tow.swing, tow.swung = 0, 0
    table.tows = [tow for tow in table.tows if len(tow.ships) > 1]
