"""Apply the result of a roll to a galley, and fight her fires.

Battles and damage sheets both use this.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules.events import Weight
from rules.games.ancient.book import Book, Harm, Weapon
from rules.games.ancient.play import artillery, procedures
from rules.games.ancient.play.alongside import Infestation
from rules.games.ancient.play.soldiers import kill
from rules.games.ancient.ship import AncientTurn, Blaze, Galley, Sea, Vermin

Attack = procedures.Damage | procedures.Shot | Infestation


class Effect(NamedTuple):
    """What one ram, shot, dolphin or biological weapon does to its target."""

    target: Galley
    casualties: int = 0
    harm: Harm = "unharmed"
    alight: bool = False
    weapon: Weapon | None = None


def effect_of(target: Galley, result: Attack, weapon: Weapon | None = None) -> Effect:
    """`weapon` is the biological weapon that was thrown, if any."""
    if isinstance(result, procedures.Damage):
        return Effect(target, harm=result.ship)
    harm = result.ship if isinstance(result, artillery.Strike) else "unharmed"
    return Effect(target, result.casualties, harm, result.alight, weapon)


def suffer(turn: AncientTurn, effects: Sequence[Effect]) -> None:
    """A battle calls this at the end of the phase, so two ships can sink each other."""
    table = turn.table
    for ship, casualties, harm, alight, weapon in effects:
        kill(turn, ship, casualties)
        if alight:
            ship.fire = ship.fire or Blaze(caught=table.turn)
            ship.fire.greek |= weapon is not None
        if weapon:
            ship.vermin.append(Vermin(weapon=weapon, thrown=table.turn))
        if harm == "sunk" and ship.on_table:
            table.lose(ship, "sunk")
        elif harm == "immobile":
            ship.disable(1)


def apply_swipe(book: Book, ship: Galley, swipe: procedures.Swipe) -> None:
    """Break her oars, and slow her to what is left of them."""
    ship.swiped = max(ship.swiped, ("whole", "halved", "gone").index(swipe.oars))
    helm = ship.helm(book)
    slowed = ship.way / 2 if ship.mast_up else max(-helm.astern, min(helm.ahead, ship.way))
    ship.way = 0 if ship.oarless else slowed


def apply_firefight(turn: AncientTurn, ship: Galley, fight: procedures.Firefight) -> None:
    if fight.fire == "out":
        ship.fire = None
    elif ship.fire:
        ship.fire.failures += 1
    if fight.fire == "sinks":
        turn.table.lose(ship, "sunk")
    kill(turn, ship, fight.casualties)


def flee(table: Sea, ship: Galley) -> None:
    """She runs for home, so whatever she carries is not delivered."""
    ship.unship("cargo")
    table.lose(ship, "withdrawn")


def fight_fires(turn: AncientTurn) -> None:
    for ship in turn.table.on_table():
        if not ship.fire or ship.fire.caught == turn.table.turn:
            continue
        dice = turn.dice.about(f"{ship.code} burns")
        burning = procedures.Burning(failures=ship.fire.failures, greek_fire=ship.fire.greek)
        fight = procedures.fight_fire(burning, turn.book, dice)
        text, weight = "{ship} burns on: {dice}.", Weight.HARM
        if fight.fire == "out":
            text, weight = "{ship} puts out her fire: {dice}.", Weight.MINOR
        elif fight.fire == "sinks":
            text, weight = "{ship} burns to the waterline: {dice}. She is sinking.", Weight.LOSS
        elif lost := min(ship.crew, fight.casualties):
            text += f" She loses {lost} crew."
        turn.tell("fire", "5.4", text, ship, weight=weight, dice=dice, outcome=fight)
        apply_firefight(turn, ship, fight)
