"""The dice rules for a whole volley of cannon or catapults, as rolled at a real table."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.errors import Refusal
from rules.games.manowar.book import Book
from rules.games.manowar.play import procedures
from rules.games.manowar.play.hits import Toll, Volley, save_modifiers
from rules.games.manowar.template import Aim, Weapon
from rules.words import counted, number

_MOST_BATTERIES = 12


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
    batteries: int = Field(0, ge=0, le=_MOST_BATTERIES)
    range: float = Field(ge=0)
    aim: Literal["high", "low"] = "high"
    heavy_shot: bool = False


@procedure("manowar.cannon", "5.1", "source", "range bands, aim, criticals and our own classes")
def cannon(shot: Broadside, book: Book, dice: Dice) -> Salvo:
    """Fire cannon: all the locations, then their saves, and then any criticals."""
    toll, _, sunk = _fire(aimed(shot, book), dice)
    return Salvo(damage=sum(toll.damage), criticals=toll.criticals, sunk=sunk)


class Throw(Inputs):
    target: str
    range: float = Field(ge=0)
    bigchukka: bool = False
    stones: int = Field(1, ge=1, le=4)
    heavy_shot: bool = False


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


def _fire(volley: Volley, dice: Dice) -> tuple[Toll, int, bool]:
    target = volley.target
    return weighed(volley, Toll((0,) * len(target.locations)), target.waterline.boxes, dice)


def aimed(shot: Broadside | Throw, book: Book) -> Volley:
    weapon: Weapon
    aim: Aim
    if isinstance(shot, Throw):
        weapon, shots, aim = "bigchukka" if shot.bigchukka else "catapult", shot.stones, "high"
    else:
        weapon, shots, aim = "cannon", shot.batteries, shot.aim
    target, stone, firing = book.template(shot.target), weapon != "cannon", book.firing
    if not (band := firing.band(shot.range, stone)):
        least = f"over {number(firing.bands[0].reach)} and " if stone else ""
        raise Refusal(
            f"That is out of range: a {weapon} fires {least}up to {number(firing.reach)} inches."
        )
    if not shots:
        raise Refusal("Say how many batteries fire, such as batteries=3.")
    modifiers = save_modifiers(book, weapon, band)
    if shot.heavy_shot:
        modifiers |= {name: card.heavy_shot for name, card in book.cards.items() if card.heavy_shot}
    return Volley(book, target, shots, stone, aim, modifiers)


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
