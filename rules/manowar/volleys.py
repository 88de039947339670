"""A volley at a ship on a damage sheet, which may have lost boxes already."""

from dataclasses import replace

from rules.dice.dice import Dice
from rules.errors import Refusal
from rules.manowar import salvos
from rules.manowar.entries import Marking
from rules.manowar.hits import Toll, Volley
from rules.manowar.salvos import Broadside, Fall, Salvo, Throw
from rules.manowar.ship import Warship
from rules.manowar.template import Weapon
from rules.sheets.keeper import Aim


def laid(play: Marking, aim: Aim[Warship], shot: Broadside | Throw) -> tuple[Volley, Toll]:
    """The volley, and the toll that it starts from."""
    ship, actor, book = aim.target, aim.actor, play.book
    template = ship.template(book)
    if isinstance(shot, Throw):
        weapon: Weapon = "bigchukka" if shot.bigchukka else "catapult"
        volley = salvos.aimed(book, template, weapon, shot.stones, shot.range, "high")
    else:
        volley = salvos.aimed(book, template, "cannon", shot.batteries, shot.range, shot.aim)
    if not volley.shots:
        raise Refusal("Say how many batteries fire, such as batteries=3.")
    rerolls = actor.bonus(book, "rerolls") - play.noted.count(rerolled(actor)) if actor else 0
    keel = ship.perks(book, "waterline_save")
    return replace(volley, keel=keel), Toll(ship.damage, max(0, rerolls))


def rerolled(ship: Warship) -> str:
    return f"{ship.code} reroll"


def is_ironclad(play: Marking, ship: Warship) -> bool:
    steam = "steam" in ship.template(play.book).drives
    return steam and play.table.variants.criticals == "ironclad"


def weighed(play: Marking, ship: Warship, volley: Volley, start: Toll, dice: Dice) -> Salvo:
    left, tabled = ship.waterline(play.book) - ship.holes, not is_ironclad(play, ship)
    toll, holes, sunk = salvos.weighed(volley, start, left, dice, tabled)
    return outcome(volley, sum(toll.damage), toll.criticals, holes, sunk)


def outcome(volley: Volley, damage: int, criticals: int, holes: int, sunk: bool) -> Salvo:
    salvo = Salvo(damage=damage, criticals=criticals, sunk=sunk)
    return Fall(**salvo.model_dump(), waterline=holes) if volley.stone else salvo
