"""The dice rules for the wind, hidden obstacles and sandbars."""

from typing import Literal

from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.games.medieval.book import Book, Sector
from rules.games.medieval.play.procedures.hull import damage_table
from rules.games.medieval.ship import SECTOR_NAMES
from rules.words import counted


class Shift(Outcome):
    wind: Literal["steady", "clockwise", "anticlockwise"]

    def tell(self) -> str:
        steady = self.wind == "steady"
        return "The wind holds." if steady else f"The wind shifts one step {self.wind}."


@procedure("medieval.wind", "2.5")
def wind(_: Inputs, book: Book, dice: Dice) -> Shift:
    """Whether the wind shifts as a turn opens, and which way."""
    if not dice.check(book.wind.shifts, "wind"):
        return Shift(wind="steady")
    return Shift(wind="clockwise" if dice.check(book.wind.clockwise, "shift") else "anticlockwise")


class Struck(Outcome):
    sector: Sector
    damage: int
    passes: bool

    def tell(self) -> str:
        loss = f"Her {SECTOR_NAMES[self.sector]} loses {counted(self.damage, 'point')}"
        then = "passes over" if self.passes else "is stopped"
        return f"{loss} by the house damage table, and she {then}."


@procedure("medieval.obstacle", "4.1", "found")
def obstacle(_: Inputs, book: Book, dice: Dice) -> Struck:
    """Strike a hidden obstacle, or rocks: the sector, the damage, and whether she passes."""
    return Struck(
        sector=dice.table(list(enumerate(book.shoals.sectors, 1)), "sector"),
        damage=damage_table(book, dice, "damage"),
        passes=dice.check(book.shoals.passes, "to pass"),
    )


class Draught(Inputs):
    round_ship: bool = False


class Grounding(Outcome):
    aground: bool

    def tell(self) -> str:
        return "She is aground." if self.aground else "She is afloat."


@procedure("medieval.sandbar", "4.3")
def sandbar(ship: Draught, book: Book, dice: Dice) -> Grounding:
    """Run onto a sandbar."""
    needs = book.shoals.round_clears if ship.round_ship else book.shoals.long_clears
    return Grounding(aground=not dice.check(needs, "sandbar"))


@procedure("medieval.refloat", "4.3")
def refloat(_: Inputs, book: Book, dice: Dice) -> Grounding:
    """Try to get off a sandbar."""
    return Grounding(aground=not dice.check(book.shoals.refloat, "refloat"))
