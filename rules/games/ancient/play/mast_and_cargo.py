"""What takes a sailing ship a whole turn lying still: her mast, and her cargo."""

from collections.abc import Collection

from rules.games.ancient.ship import AncientTurn, AncientView, Galley
from rules.games.ancient.verbs import JETTISON, LOWER_MAST, RAISE_MAST
from rules.orders.errors import Unable
from rules.orders.language import MOVE
from rules.orders.order import Order, Verb


def vet_chore(view: AncientView, ship: Galley, verb: Verb) -> None:
    view.table.options.require("sailing")
    code, mast = ship.code, view.book.classes[ship.kind].mast
    if verb is JETTISON:
        if "cargo" not in ship.fittings:
            raise Unable(f"{code} has no cargo.")
    elif mast != "lowers":
        has = "'s mast is fixed" if mast else " left her sails ashore"
        raise Unable(f"{code}{has}: only pirates and pirate catchers raise and lower masts.")
    elif ship.mast_up == (verb is RAISE_MAST):
        raise Unable(f"{code}'s mast is already {'up' if ship.mast_up else 'down'}.")
    elif (tow := view.table.tow_of(ship)) and tow.ships[0] == code:
        raise Unable(f"{code} has a tow, and only oared ships can tow.", f"{code} cast off")


def do_chores(turn: AncientTurn, lowering: Collection[str]) -> None:
    """`lowering` are the ships whose captains chose to take their masts down."""
    for ship in turn.table.in_play():
        order = turn.orders.get(ship.code, MOVE)
        verb = LOWER_MAST if ship.code in lowering else order and order.verb
        if order and verb in (RAISE_MAST, LOWER_MAST) and ship.wake:
            turn.lapse(order, "14.7", "she was under tow")
        elif verb in (RAISE_MAST, LOWER_MAST):
            ship.mast_up = verb is RAISE_MAST
            text = f"{{ship}} {'raises' if ship.mast_up else 'lowers'} her mast."
            turn.tell("mast", "14.7", text, ship)
        if order and verb is JETTISON and not ship.wake:
            _jettison(turn, ship, order)
        else:
            ship.jettisoning = 0


def _jettison(turn: AncientTurn, ship: Galley, order: Order) -> None:
    ship.jettisoning += 1
    text = "{ship} is throwing her cargo overboard."
    if ship.jettisoning >= turn.book.sail.jettison:
        ship.unship("cargo")
        ship.jettisoning, text = 0, "{ship} has thrown all her cargo overboard."
        turn.finished.add(order)
    turn.tell("jettison", "14.6", text, ship)
