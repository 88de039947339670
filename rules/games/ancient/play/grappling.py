"""The grapple phase: each ship throws grapnels or cuts them, and then crew may cross."""

from functools import partial

from rules.battle.play import grapples
from rules.dice.procedure import Inputs
from rules.events import Weight
from rules.games.ancient.book import Book
from rules.games.ancient.play import procedures
from rules.games.ancient.play.attack import means
from rules.games.ancient.play.soldiers import berths_for
from rules.games.ancient.ship import AncientTurn, Galley, Sea
from rules.orders.order import Orders


def grapple_or_cut(turn: AncientTurn) -> set[tuple[str, str]]:
    """Returns the (ship, target) of each corvus that has just dropped."""
    hooked = grapples.throw_or_cut(
        turn,
        lambda ship: to_grapple(turn.table, turn.book, ship, turn.orders),
        partial(_throw, turn),
        partial(_cut, turn),
        lapse_rule="2.4",
    )
    return {(ship.code, target.code) for ship, target in hooked if "corvus" in ship.fittings}


def to_grapple(table: Sea, book: Book, ship: Galley, orders: Orders) -> Galley | None:
    """The enemy that she will throw grapnels at, if any."""
    if not ship.may_attack or (ship.mast_up and book.classes[ship.kind].mast == "lowers"):
        return None
    return grapples.wanted(table, ship, orders, book.grapple.reach, means)


def transfer_crews(turn: AncientTurn) -> None:
    def berths(ship: Galley, friend: Galley) -> int:
        return berths_for(turn.view(ship.side), ship, friend)

    grapples.transfer_crews(turn, berths, "6.9")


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
    if ship.conduct == "immobile":
        return False
    dice = turn.dice.about(f"{ship.code} cuts {enemy.code}")
    cut = procedures.cut(Inputs(), turn.book, dice)
    text = f"{{ship}} {'cuts' if cut.free else 'fails to cut'} loose from {{target}}: {{dice}}."
    weight = Weight.HARM if cut.free else Weight.MINOR
    turn.tell("cut", "6.3", text, ship, enemy, weight=weight, dice=dice, outcome=cut)
    return cut.free
