"""Resolve a boarding action round by round, and pass crew between ships."""

from rules.battle.display.mapping import between
from rules.battle.display.scene import Mark
from rules.events import Weight
from rules.games.manowar.play import procedures
from rules.games.manowar.play.boarders import (
    can_occupy,
    counter_boards,
    fights_on,
    hands,
    matched,
    sealed,
    to_board,
)
from rules.games.manowar.play.damage import lose_crew, send_crew, take_prize
from rules.games.manowar.ship import Warship, WarTurn
from rules.games.manowar.verbs import BOARDING, RECREW
from rules.orders.close_action import CREW
from rules.orders.language import MOVE
from rules.orders.order import Order


def board(turn: WarTurn, ship: Warship) -> None:
    view = turn.view(ship.side)
    if not (target := to_board(view, ship, turn.orders)):
        return
    if sealed(turn.book, ship, target):
        text = "{ship} finds no way into {target}: only Dwarfs can board an undamaged Dwarf ship."
        turn.tell("sealed", "8.5", text, ship, target)
        return
    pair: tuple[Warship, Warship] | None = (ship, target)
    verb = "boards"
    while pair and hands(pair[1]):
        attacker, pair = pair[0], _round(turn, *pair, verb)
        verb = "fights on against" if pair and pair[0] is attacker else "counter-boards"
    if pair and pair[0].side != pair[1].side:
        _occupy(turn, *pair)


def _round(
    turn: WarTurn, attacker: Warship, defender: Warship, verb: str
) -> tuple[Warship, Warship] | None:
    """Returns the attacker and the defender of the next round, unless the action is over."""
    view, orders = turn.view(attacker.side), turn.orders
    dice = turn.dice.about(f"{attacker.code} boards {defender.code}")
    result = procedures.boarding(matched(view, attacker, defender), turn.book, dice)
    left = hands(attacker) - result.attacker_lost, hands(defender) - result.defender_lost
    mark = Mark(kind="melee", at=between(attacker, defender)["at"]) if verb == "boards" else None
    verdict = {"attacker": "She wins", "defender": "She is beaten back", "draw": "A draw"}
    turn.tell(
        "board",
        "8.1",
        f"{{ship}} {verb} {{target}}: {{dice}}. {verdict[result.winner]}, "
        f"leaving {left[0]} crew against {left[1]}.",
        attacker,
        defender,
        weight=Weight.HARM,
        dice=dice,
        outcome=result,
        mark=mark,
    )
    lose_crew(turn, attacker, result.attacker_lost)
    lose_crew(turn, defender, result.defender_lost)
    if not hands(defender):
        return (attacker, defender) if attacker.crew else None
    if (result.winner == "defender" or not attacker.crew) and counter_boards(
        view, defender, attacker, orders
    ):
        return defender, attacker
    if not attacker.crew:
        return None
    edge = matched(view, attacker, defender).edge
    chooser, edge = (attacker, edge) if result.winner == "attacker" else (defender, -edge)
    if result.winner != "defender" and fights_on(chooser, edge, orders):
        return attacker, defender
    turn.tell("break-off", "8.3", "{ship} breaks off the fight.", chooser, weight=Weight.DETAIL)
    return None


def _occupy(turn: WarTurn, ship: Warship, prize: Warship) -> None:
    if not can_occupy(ship, turn.orders):
        why = "she takes no prizes" if ship.crew > 1 else "she has no crew to spare"
        turn.tell("no-prize", "8.7", f"{{ship}} leaves {{target}} empty: {why}.", ship, prize)
        if (order := turn.orders.get(ship.code, BOARDING)) and order.target == prize.code:
            turn.finished.add(order)
        return
    text = "{ship} puts 1 crew aboard {target}, and takes her as a prize."
    turn.tell("capture", "8.7", text, ship, prize, weight=Weight.LOSS)
    take_prize(turn, ship, prize)


def pass_crew(turn: WarTurn, ship: Warship) -> None:
    ships = turn.table.ships
    if order := turn.orders.get(ship.code, CREW):
        friend, amount = ships[order.target or ""], order.clauses[0].amount
        if not friend.in_play or not ship.touches(friend):
            turn.lapse(order, "8.8", f"she is not touching {friend.code}, or {friend.code} is lost")
        else:
            _send(turn, order, friend, int(amount or 0))
    order = turn.orders.get(ship.code, MOVE)
    if order and order.verb is RECREW and ship.crewed:
        friend = ships[order.target or ""]
        if friend.in_play and ship.touches(friend):
            turn.finished.add(order)
            _send(turn, order, friend, 1)


def _send(turn: WarTurn, order: Order, friend: Warship, wanted: int) -> None:
    ship = turn.table.ships[order.ship]
    spare = ship.crew - 1 if order.verb is RECREW else ship.crew
    sent = min(wanted, spare, friend.complement(turn.book) - friend.crew)
    if sent <= 0:
        why = "she has no crew to spare" if not spare else f"{friend.code} has no room"
        turn.lapse(order, "8.8", why)
        return
    text = f"{{ship}} sends {sent} crew to {{target}}"
    text += "." if friend.crew else ", which is back in the fight."
    turn.tell(
        "transfer", "8.8", text, ship, friend, weight=Weight.MINOR if friend.crew else Weight.HARM
    )
    send_crew(turn, ship, friend, sent)
