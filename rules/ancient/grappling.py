"""The grapple phase: each ship throws grapnels or cuts them, and then crew may cross."""

from rules.ancient import procedures
from rules.ancient.book import Book
from rules.ancient.captains import means
from rules.ancient.galley import AncientTurn, Galley, Sea
from rules.ancient.verbs import (
    ALWAYS_CUT,
    ALWAYS_GRAPPLE,
    BOARD,
    CREW,
    CUT,
    GRAPPLE,
    LINES,
    NEVER_CUT,
    STANDING_CUT,
    STANDING_GRAPPLE,
)
from rules.battle.turn import FATES, named
from rules.dice.procedure import Inputs
from rules.events import Weight
from rules.orders.language import MOVE
from rules.orders.order import Orders
from rules.sea.geometry import within


def grapple_or_cut(turn: AncientTurn) -> set[tuple[str, str]]:
    """Returns the (ship, target) of each corvus that has just dropped."""
    table = turn.table
    hooked: list[tuple[Galley, Galley]] = []
    freed: list[tuple[Galley, Galley]] = []
    for ship in table.in_play():
        order = turn.orders.get(ship.code, LINES)
        if not ship.crew:
            if order:
                turn.lapse(order, "2.4", "she has no crew left")
        elif cuts(table, ship, turn.orders):
            freed += [(ship, e) for e in table.grappled_to(ship) if _cut(turn, ship, e)]
        elif target := to_grapple(table, turn.book, ship, turn.orders):
            hooked += [(ship, target)] * _throw(turn, ship, target)
        elif order and order.verb is CUT:
            turn.lapse(order, "2.4", "she is no longer grappled")
        elif order and not any(order.target in (None, e.code) for e in table.grappled_to(ship)):
            turn.lapse(order, "2.4", _out_of_reach(table, order.target))
    for ship, enemy in freed:
        table.cast_off(ship, enemy)
    for ship, target in hooked:
        table.grapple(ship, target)
        ship.way = target.way = 0
    return {(ship.code, target.code) for ship, target in hooked if "corvus" in ship.fittings}


def cuts(table: Sea, ship: Galley, orders: Orders) -> bool:
    """This turn's order, then an order to board, then her standing order."""
    enemies = table.grappled_to(ship)
    verb = orders.verb(ship.code, LINES, STANDING_CUT)
    if not enemies or verb in (GRAPPLE, NEVER_CUT):
        return False
    move = orders.get(ship.code, MOVE)
    if verb is not CUT and move and move.verb is BOARD and move.target in [e.code for e in enemies]:
        return False
    if verb in (CUT, ALWAYS_CUT):
        return True
    friends = {friend.code: friend for enemy in enemies for friend in table.grappled_to(enemy)}
    return sum(f.crew for f in friends.values()) < sum(enemy.crew for enemy in enemies)


def to_grapple(table: Sea, book: Book, ship: Galley, orders: Orders) -> Galley | None:
    held = [other.code for other in table.grappled_to(ship)]
    in_reach = [
        other
        for _, other in table.near(ship, book.grapple.reach)
        if other.in_play and other.side != ship.side and other.code not in held
    ]
    order, move = orders.get(ship.code, LINES), orders.get(ship.code, MOVE)
    if order:
        wanted = (e for e in in_reach if order.verb is GRAPPLE and order.target in (None, e.code))
        return next(wanted, None)
    for enemy in in_reach:
        if move and move.target == enemy.code and means(ship, move, enemy) is BOARD:
            return enemy
    eager = orders.verb(ship.code, STANDING_GRAPPLE) is ALWAYS_GRAPPLE
    return in_reach[0] if in_reach and eager and not held else None


def _out_of_reach(table: Sea, code: str | None) -> str:
    if code is None:
        return "no enemy is in reach"
    target = table.ships[code]
    return f"{named(target)} {FATES[target.fate] if target.fate else 'is out of reach'}"


def throw_inputs(ship: Galley, target: Galley) -> procedures.Throw:
    return procedures.Throw(corvus="corvus" in ship.fittings, immobile=target.immobile)


def _throw(turn: AncientTurn, ship: Galley, target: Galley) -> bool:
    dice = turn.dice.about(f"{ship.code} grapples {target.code}")
    throw = throw_inputs(ship, target)
    grapple = procedures.grapple(throw, turn.book, dice)
    if grapple.grappled:
        how = "drops her corvus on" if throw.corvus else "grapples"
        text = f"{{ship}} {how} {{target}}" + (
            ", which is immobile." if throw.immobile else ": {dice}."
        )
    else:
        text = "{ship} fails to grapple {target}: {dice}."
    rule = "6.4" if throw.corvus else "6.1"
    turn.tell("grapple", rule, text, ship, target, dice=dice, outcome=grapple)
    return grapple.grappled


def _cut(turn: AncientTurn, ship: Galley, enemy: Galley) -> bool:
    dice = turn.dice.about(f"{ship.code} cuts {enemy.code}")
    cut = procedures.cut(Inputs(), turn.book, dice)
    text = f"{{ship}} {'cuts' if cut.free else 'fails to cut'} loose from {{target}}: {{dice}}."
    weight = Weight.HARM if cut.free else Weight.MINOR
    turn.tell("cut", "6.3", text, ship, enemy, weight=weight, dice=dice, outcome=cut)
    return cut.free


def transfer_crews(turn: AncientTurn) -> None:
    table = turn.table
    # Nobody crosses two decks in a turn.
    aboard = {ship.code: ship.crew for ship in table.in_play()}
    for ship in table.in_play():
        if not (order := turn.orders.get(ship.code, CREW)):
            continue
        friend, amount = table.ships[order.target or ""], order.clauses[0].amount
        room = turn.book.classes[friend.kind].crew - friend.crew
        crossing = min(int(amount or 0), aboard[ship.code], room)
        if friend.fate:
            turn.lapse(order, "6.9", f"{named(friend)} {FATES[friend.fate]}")
        elif not within(ship.range_to(friend), 0):
            turn.lapse(order, "6.9", f"she is not touching {named(friend)}")
        elif crossing <= 0:
            turn.lapse(order, "6.9", "there is no crew to send, or no room for them")
        else:
            friend.crew += ship.lose_crew(crossing)
            text = f"{{ship}} sends {crossing} crew across to {{target}}."
            turn.tell("transfer", "6.9", text, ship, friend)
