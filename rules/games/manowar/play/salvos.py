"""The dice rules for a whole volley of cannon or catapults, as rolled at a real table."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.errors import Refusal
from rules.games.manowar.book import Book
from rules.games.manowar.play import procedures
from rules.games.manowar.play.hits import Toll, Volley
from rules.games.manowar.play.weapons import arm
from rules.games.manowar.template import Aim
from rules.words import counted

MOST_BATTERIES = 12
# The odds of more shots than this that fall through a ship take too long to work out.
MOST_STONES = 4


class Salvo(Outcome):
    damage: int
    criticals: int
    sunk: bool

    def harms(self) -> list[str]:
        boxes = [f"{counted(self.damage, 'box', 'boxes')} filled"] if self.damage else []
        return [*boxes, counted(self.criticals, "critical hit")] if self.criticals else boxes

    def tell(self) -> str:
        return f"{', '.join(self.harms()) or 'No damage'}." + (" She sinks." if self.sunk else "")


class Broadside(Inputs):
    synonyms: ClassVar = {
        **dict.fromkeys(("gun", "guns", "shots", "battery"), "batteries"),
        **dict.fromkeys(("lo", "hull"), "low"),
        **dict.fromkeys(("hi", "masts", "rigging", "sails"), "high"),
    }

    target: str
    batteries: int = Field(0, ge=0, le=MOST_BATTERIES)
    range: float = Field(ge=0)
    aim: Literal["high", "low"] = "high"
    heavy_shot: bool = False

    def load(self, book: Book) -> tuple[str, int, Aim]:
        """The weapon, its dice, and its aim if it may choose."""
        return "cannon", self.batteries * book.weapons["cannon"].dice, self.aim


@procedure("manowar.cannon", "5.1", "source", "range bands, aim, criticals and our own classes")
def cannon(shot: Broadside, book: Book, dice: Dice) -> Salvo:
    """Fire cannon: all the locations, then their saves, and then any criticals."""
    toll, _, sunk = _fire(aimed(shot, book), dice)
    return Salvo(damage=sum(toll.damage), criticals=toll.criticals, sunk=sunk)


class Throw(Inputs):
    target: str
    range: float = Field(ge=0)
    bigchukka: bool = False
    stones: int = Field(1, ge=1, le=MOST_STONES)
    heavy_shot: bool = False

    def load(self, book: Book) -> tuple[str, int, Aim]:
        name = "bigchukka" if self.bigchukka else "catapult"
        return name, self.stones * book.weapons[name].dice, "high"


class Fall(Salvo):
    waterline: int

    def harms(self) -> list[str]:
        harms = super().harms()
        if self.waterline:
            harms.append(f"{self.waterline} below the waterline")
        return harms


@procedure("manowar.catapult", "5.7", "source", "range bands, criticals and our own classes")
def catapult(throw: Throw, book: Book, dice: Dice) -> Fall:
    """Throw stones: all the locations, then their saves, and so on down through the ship."""
    toll, holes, sunk = _fire(aimed(throw, book), dice)
    return Fall(damage=sum(toll.damage), criticals=toll.criticals, waterline=holes, sunk=sunk)


class Discharge(Inputs):
    synonyms: ClassVar = dict.fromkeys(("gun", "battery", "batteries"), "guns")

    target: str
    weapon: str
    guns: int = Field(0, ge=0, le=MOST_BATTERIES)
    range: float = Field(ge=0)
    aim: Literal["high", "low"] = "high"
    heavy_shot: bool = False

    def load(self, book: Book) -> tuple[str, int, Aim]:
        name = book.weapon_name(self.weapon)
        return name, self.guns * book.weapons[name].dice, self.aim


class Blast(Fall):
    # Each location that failed its save, other than a mast that was down, has caught fire.
    alight: bool

    def tell(self) -> str:
        return super().tell() + (" She is on fire." if self.alight else "")


@procedure("manowar.weapon", "5.11")
def weapon(shot: Discharge, book: Book, dice: Dice) -> Blast:
    """Fire any weapon in the book, such as a bolt thrower, a mortar or one of your own."""
    volley = aimed(shot, book)
    toll, holes, sunk = _fire(volley, dice)
    return blast(volley, sum(toll.damage), toll.criticals, holes, sunk)


def blast(volley: Volley, damage: int, criticals: int, holes: int, sunk: bool) -> Blast:
    alight = volley.weapon.ignites and damage + criticals > 0 and not sunk
    return Blast(damage=damage, criticals=criticals, waterline=holes, sunk=sunk, alight=alight)


Shot = Broadside | Throw | Discharge


def _fire(volley: Volley, dice: Dice) -> tuple[Toll, int, bool]:
    target = volley.target
    return weighed(volley, Toll((0,) * len(target.locations)), target.waterline.boxes, dice)


def aimed(shot: Shot, book: Book) -> Volley:
    name, shots, aim = shot.load(book)
    target, fired = book.template(shot.target), arm(book, name)
    if not fired.reaches(shot.range):
        raise Refusal(f"That is out of range: a {name} fires {fired.span}.")
    if not shots:
        what = "guns" if isinstance(shot, Discharge) else "batteries"
        raise Refusal(f"Say how many {what} fire, such as {what}=3.")
    if shots > (most := MOST_STONES if fired.weapon.falls else MOST_BATTERIES):
        raise Refusal(f"That is {shots} dice. Fire a {name} {most} dice at a time, at most.")
    modifiers = fired.modifiers(fired.band(shot.range))
    if shot.heavy_shot:
        modifiers |= {name: card.heavy_shot for name, card in book.cards.items() if card.heavy_shot}
    aim = aim if fired.weapon.aim == "either" else fired.weapon.aim
    return Volley(book, target, shots, fired.weapon, aim, modifiers)


def weighed(
    volley: Volley, start: Toll, whole: int, dice: Dice, tabled: bool = True
) -> tuple[Toll, int, bool]:
    """The toll, the boxes lost below the waterline with those from criticals, and if she sinks.

    She has `whole` boxes left there. Her criticals are `tabled` unless they are an ironclad's.
    """

    def tally(toll: Toll, dice: Dice) -> Toll:
        toll = volley.throw(toll, dice)
        return toll._replace(damage=(sum(toll.damage) - sum(start.damage),), rerolls=0)

    def critical(holes: int, dice: Dice) -> int:
        if holes >= whole:
            return holes
        hit = procedures.critical(Inputs(), volley.book, dice)
        return whole if hit.effect == "magazine" else min(whole, holes + hit.waterline)

    # Once it no longer matters which boxes were filled, far fewer tolls differ.
    toll = dice.repeat(1, start, tally)
    holes = dice.repeat(toll.criticals if tabled else 0, min(whole, toll.holes), critical)
    return toll, holes, holes >= whole
