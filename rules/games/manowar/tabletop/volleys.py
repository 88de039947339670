"""Set up a volley at a ship on a damage sheet, who may have lost boxes already."""

from dataclasses import replace
from itertools import product

from rules.dice.dice import Dice
from rules.errors import Refusal
from rules.games.manowar.book import Book
from rules.games.manowar.play import salvos
from rules.games.manowar.play.batteries import ARCS, batteries
from rules.games.manowar.play.damage import as_ironclad
from rules.games.manowar.play.hits import Toll, Volley
from rules.games.manowar.play.salvos import Blast, Broadside, Fall, Salvo, Shot, Throw
from rules.games.manowar.play.weapons import arm
from rules.games.manowar.ship import Warship
from rules.games.manowar.tabletop.corrections import Marking
from rules.sheets.sheet_rules import Aim, Facts
from rules.words import listed

# Each procedure that fires, and its input for how many do.
COUNTS = {"cannon": "batteries", "catapult": "stones", "weapon": "guns"}
_FIRED_BY = {"cannon": {"cannon"}, "catapult": {"catapult", "bigchukka"}}


def laid(play: Marking, aim: Aim[Warship], shot: Shot) -> tuple[Volley, Toll]:
    """The volley, and the toll that it starts from."""
    ship, actor, book = aim.target, aim.actor, play.book
    if book.class_name(shot.target) != ship.kind:
        raise Refusal(f"{ship.code} is a {ship.kind}, not a {shot.target}. Leave the class out.")
    volley = salvos.aimed(shot, book)
    rerolls = actor.bonus(book, "rerolls") - play.noted.count(rerolled(actor)) if actor else 0
    keel = ship.perks(book, "waterline_save")
    return replace(volley, keel=keel), Toll(ship.damage, max(0, rerolls))


def rolled_by(weapon: str) -> str:
    """The short name of the procedure that fires a weapon."""
    return next((name for name, kinds in _FIRED_BY.items() if weapon in kinds), "weapon")


def weapons_of(ship: Warship, book: Book, procedure: str, named: str = "") -> set[str]:
    """Those of her weapons that can still fire, and that a procedure rolls for."""
    hers = {each.arm.name for each in batteries(ship, book)}
    if procedure != "weapon":
        return hers & _FIRED_BY[procedure]
    if named:
        return hers & {book.weapon_name(named)}
    return hers.difference(*_FIRED_BY.values()) or hers


def guns(ship: Warship, book: Book, procedure: str, said: Facts) -> Facts:
    """Only what is the same whichever way she fires."""
    named = str(said.get("weapon", ""))
    if not (kinds := weapons_of(ship, book, procedure, named)):
        others = sorted(weapons_of(ship, book, "weapon").difference(*_FIRED_BY.values()))
        hint = f" For her {listed(others)}, resolve “weapon”." if others and not named else ""
        what = book.weapon_name(named) if named else procedure
        raise Refusal(f"{ship.code} has no {what} that can fire.{hint}")
    facts: Facts = {}
    if len(counts := {bearing(ship, book, kinds, arc) for arc in ARCS} - {0}) == 1:
        facts[COUNTS[procedure]] = counts.pop()
    if len(kinds) > 1 and procedure == "weapon":
        return {}
    fired = arm(book, min(kinds))
    if procedure == "weapon":
        facts["weapon"] = fired.name
        if fired.weapon.aim != "either":
            facts["aim"] = fired.weapon.aim
    if procedure == "catapult" and len(kinds) == 1:
        facts["bigchukka"] = "bigchukka" in kinds
    if ship.bonus(book, "heavy_shot") and "range" in said:
        distance = float(said["range"])
        nearest = fired.reaches(distance) and fired.band(distance) is fired.bands[0]
        facts["heavy_shot"] = nearest and not ship.shot_spent
    return facts


def bearing(ship: Warship, book: Book, kinds: set[str], *arcs: str) -> int:
    """Her guns of these kinds that bear on a target that lies in all these arcs."""
    hers = (each for each in batteries(ship, book) if each.arm.name in kinds)
    return sum(each.shots // each.arm.weapon.dice for each in hers if set(arcs) & set(each.arcs))


def most_guns(ship: Warship, book: Book, kinds: set[str]) -> int:
    """A target may lie across the line between two arcs."""
    corners = product(("fore", "aft"), ("port", "starboard"))
    return max(bearing(ship, book, kinds, *arcs) for arcs in corners)


def rerolled(ship: Warship) -> str:
    return f"{ship.code} reroll"


def weighed(
    play: Marking, ship: Warship, shot: Shot, volley: Volley, start: Toll, dice: Dice
) -> Salvo:
    left, tabled = (
        ship.waterline(play.book) - ship.holes,
        not as_ironclad(play.table, play.book, ship),
    )
    toll, holes, sunk = salvos.weighed(volley, start, left, dice, tabled)
    return outcome(shot, salvos.blast(volley, sum(toll.damage), toll.criticals, holes, sunk))


def outcome(shot: Shot, blast: Blast) -> Salvo:
    """As much of it as the procedure that was rolled reports."""
    kind = {Broadside: Salvo, Throw: Fall}.get(type(shot), Blast)
    return kind(**blast.model_dump(include=set(kind.model_fields)))
