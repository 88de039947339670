"""The dice rule for bows and artillery."""

from typing import Literal

from pydantic import Field

from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.errors import Refusal
from rules.games.medieval.book import Book, Weapon
from rules.games.medieval.play.procedures.fire import Fuel, ignite
from rules.games.medieval.play.procedures.hull import damage_table
from rules.sea.geometry import within
from rules.words import counted

Arm = Literal["bows", "artillery"]


class Volley(Inputs):
    weapon: Arm = "bows"
    range: float = Field(0, ge=0)
    # The shooter is the higher ship.
    higher: bool = False
    fire: bool = False


class Shot(Outcome):
    hit: bool
    casualties: int = 0
    damage: int = 0
    # The damage is to the mast, and not to the sector facing the shooter.
    mast: bool = False
    alight: bool = False

    def tell(self) -> str:
        if not self.hit:
            return "A miss."
        loss = f"she loses {self.casualties} crew"
        if not self.casualties:
            sector = "her mast" if self.mast else "the facing sector"
            loss = f"{sector} loses {counted(self.damage, 'point')}"
        return f"A hit: {loss}. She is alight." if self.alight else f"A hit: {loss}."


def figures(book: Book, weapon: Arm) -> Weapon:
    return book.bows if weapon == "bows" else book.artillery


def needs(volley: Volley, book: Book) -> int:
    arm = figures(book, volley.weapon)
    if not within(volley.range, arm.range):
        reach = counted(arm.range, "inch", "inches")
        raise Refusal(f"Out of range: the reach of {volley.weapon} is {reach}.")
    return arm.needs_close if within(volley.range, arm.close) else arm.needs_far


@procedure("medieval.shoot", "5.1")
def shoot(volley: Volley, book: Book, dice: Dice) -> Shot:
    """Shoot with bows or artillery: to hit, then artillery's damage, then any fire."""
    bows, least = volley.weapon == "bows", needs(volley, book)
    if dice.roll("to hit", {"higher": book.bows.higher * (bows and volley.higher)}) < least:
        return Shot(hit=False)
    six = dice.rolls[-1].face == 6
    return Shot(
        hit=True,
        casualties=bows * (book.bows.kills_on_six if six else book.bows.kills),
        damage=0 if bows else damage_table(book, dice, "damage"),
        mast=six and not bows,
        alight=volley.fire and ignite(Fuel(), book, dice).alight,
    )
