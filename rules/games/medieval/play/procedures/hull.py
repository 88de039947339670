"""The dice rules for hull damage: rams, collisions and rocks, and what the damage does."""

from typing import ClassVar

from pydantic import Field

from rules.dice.dice import Dice, Modifiers
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.games.medieval.book import SECTORS, Book, Sector
from rules.games.medieval.ship import SECTOR_NAMES
from rules.words import counted


class Sectors(Inputs):
    """The structure points lost in each."""

    named_only: ClassVar = ("bow", "stern", "port", "starboard", "mast")

    bow: int = Field(0, ge=0, le=10)
    stern: int = Field(0, ge=0, le=10)
    port: int = Field(0, ge=0, le=10)
    starboard: int = Field(0, ge=0, le=10)
    mast: int = Field(0, ge=0, le=10)

    def lost(self) -> dict[Sector, int]:
        return {sector: getattr(self, sector) for sector in SECTORS}


class Hit(Outcome):
    damage: int

    def tell(self) -> str:
        points = counted(self.damage, "point")
        return f"The sector struck loses {points}, by the house damage table."


def damage_table(book: Book, dice: Dice, why: str, modifiers: Modifiers | None = None) -> int:
    return book.damage.points(dice.roll(why, modifiers))


class Drop(Inputs):
    # The sector is an end that bardi protect.
    bardi: bool = False


@procedure("medieval.rocks", "5.4", "source")
def rocks(drop: Drop, book: Book, dice: Dice) -> Hit:
    """Drop rocks into a lower ship."""
    return Hit(damage=damage_table(book, dice, "rocks", {"bardi": book.damage.bardi * drop.bardi}))


class Ram(Inputs):
    attack_speed: bool = False
    glancing: bool = False
    bardi: bool = False


class Rammed(Hit):
    stuck: bool

    def tell(self) -> str:
        return f"{super().tell()} The ram sticks fast." if self.stuck else super().tell()


@procedure("medieval.ram", "4.4")
def ram(blow: Ram, book: Book, dice: Dice) -> Rammed:
    """Drive a long ship's bow into a hull."""
    modifiers = {
        "attack speed": book.ram.attack * blow.attack_speed,
        "glancing": book.ram.glancing * blow.glancing,
        "bardi": book.ram.bardi * blow.bardi,
    }
    damage = damage_table(book, dice, "ram", modifiers)
    return Rammed(damage=damage, stuck=dice.rolls[-1].face >= book.ram.sticks)


@procedure("medieval.collision", "4.6")
def collision(_: Inputs, book: Book, dice: Dice) -> Hit:
    """One ship's damage in a collision."""
    return Hit(damage=damage_table(book, dice, "collision", {"collision": book.ram.collision}))


class Hurts(Sectors):
    oared: bool = False
    attacking: bool = False
    backing: bool = False


class Slowed(Outcome):
    inches: int | float

    def tell(self) -> str:
        return f"She loses {counted(self.inches, 'inch', 'inches')} of her move."


def slowed_by(ship: Hurts, book: Book) -> dict[str, float]:
    """Each cause of lost speed, and the inches that it costs."""
    rule, causes = book.damage, {}
    for sector, lost in ship.lost().items():
        if lost >= rule.crippled:
            if ship.oared and sector in ("port", "starboard"):
                causes[f"her {SECTOR_NAMES[sector]} and its oars"] = 2 * rule.slows
            else:
                causes[f"her {SECTOR_NAMES[sector]}"] = rule.slows
    if ship.oared and ship.mast >= rule.sector and not (ship.attacking or ship.backing):
        causes["being dismasted"] = rule.slows
    return causes


@procedure("medieval.speed-loss", "7.4", "source")
def speed_loss(ship: Hurts, book: Book, _: Dice) -> Slowed:
    """The inches that damage takes off a move."""
    inches = float(sum(slowed_by(ship, book).values()))
    return Slowed(inches=int(inches) if inches.is_integer() else inches)


class Check(Outcome):
    destroyed: bool

    def tell(self) -> str:
        return "It is destroyed." if self.destroyed else "It still works."


@procedure("medieval.rudder", "7.5", "source")
def rudder(_: Inputs, book: Book, dice: Dice) -> Check:
    """Test the rudder, when the stern has lost 5 points."""
    return Check(destroyed=dice.check(book.damage.rudder, "rudder"))


@procedure("medieval.bow-artillery", "7.6", "source")
def bow_artillery(_: Inputs, book: Book, dice: Dice) -> Check:
    """Test the artillery, when the bow has lost 5 points."""
    return Check(destroyed=dice.check(book.damage.artillery, "artillery"))


class Afloat(Outcome):
    turns: int

    def tell(self) -> str:
        if not self.turns:
            return "She goes down at the end of this turn."
        return f"She stays afloat for {counted(self.turns, 'more turn')}."


@procedure("medieval.sink", "7.10", "source")
def sink(_: Inputs, __: Book, dice: Dice) -> Afloat:
    """How long a ship floats once a sector of her hull is gone."""
    return Afloat(turns=dice.roll("sinking"))
