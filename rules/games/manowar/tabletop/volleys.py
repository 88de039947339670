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
from rules.games.manowar.play.salvos import Broadside, Fall, Salvo, Throw
from rules.games.manowar.ship import Warship
from rules.games.manowar.tabletop.corrections import Marking
from rules.sheets.sheet_rules import Aim, Facts


def laid(play: Marking, aim: Aim[Warship], shot: Broadside | Throw) -> tuple[Volley, Toll]:
    """The volley, and the toll that it starts from."""
    ship, actor, book = aim.target, aim.actor, play.book
    if book.class_name(shot.target) != ship.kind:
        raise Refusal(f"{ship.code} is a {ship.kind}, not a {shot.target}. Leave the class out.")
    volley = salvos.aimed(shot, book)
    rerolls = actor.bonus(book, "rerolls") - play.noted.count(rerolled(actor)) if actor else 0
    keel = ship.perks(book, "waterline_save")
    return replace(volley, keel=keel), Toll(ship.damage, max(0, rerolls))


def guns(ship: Warship, book: Book, stone: bool, said: Facts) -> Facts:
    """Only what is the same whichever way she fires."""
    kinds = {each.weapon for each in batteries(ship, book) if each.stone == stone}
    if not kinds:
        raise Refusal(f"{ship.code} has no {'catapult' if stone else 'cannon'} that can fire.")
    facts: Facts = {}
    if len(shots := {bearing(ship, book, stone, arc) for arc in ARCS} - {0}) == 1:
        facts["stones" if stone else "batteries"] = shots.pop()
    if stone and len(kinds) == 1:
        facts["bigchukka"] = "bigchukka" in kinds
    if ship.bonus(book, "heavy_shot") and "range" in said:
        nearest = book.firing.band(float(said["range"]), stone) == book.firing.bands[stone]
        facts["heavy_shot"] = nearest and not ship.shot_spent
    return facts


def bearing(ship: Warship, book: Book, stone: bool, *arcs: str) -> int:
    """Her shots at a target that lies in all these arcs."""
    hers = (each for each in batteries(ship, book) if each.stone == stone)
    return sum(each.shots for each in hers if set(arcs) & set(each.arcs))


def most_shots(ship: Warship, book: Book, stone: bool) -> int:
    """A target may lie across the line between two arcs."""
    corners = product(("fore", "aft"), ("port", "starboard"))
    return max(bearing(ship, book, stone, *arcs) for arcs in corners)


def rerolled(ship: Warship) -> str:
    return f"{ship.code} reroll"


def weighed(play: Marking, ship: Warship, volley: Volley, start: Toll, dice: Dice) -> Salvo:
    left, tabled = (
        ship.waterline(play.book) - ship.holes,
        not as_ironclad(play.table, play.book, ship),
    )
    toll, holes, sunk = salvos.weighed(volley, start, left, dice, tabled)
    return outcome(volley, sum(toll.damage), toll.criticals, holes, sunk)


def outcome(volley: Volley, damage: int, criticals: int, holes: int, sunk: bool) -> Salvo:
    salvo = Salvo(damage=damage, criticals=criticals, sunk=sunk)
    return Fall(**salvo.model_dump(), waterline=holes) if volley.stone else salvo
