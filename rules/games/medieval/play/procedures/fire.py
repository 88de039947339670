"""The dice rules for fire: how it starts and spreads, and how long a ship lasts in it."""

from pydantic import Field

from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.games.medieval.book import Book
from rules.games.medieval.play.procedures.hull import Afloat, Sectors


class Fuel(Inputs):
    greek_fire: bool = False


class Flames(Outcome):
    alight: bool

    def tell(self) -> str:
        return "She is alight." if self.alight else "She does not catch fire."


@procedure("medieval.self-ignite", "6.1", "source")
def self_ignite(fuel: Fuel, book: Book, dice: Dice) -> Flames:
    """Each turn's risk to a ship that carries combustibles."""
    return Flames(alight=not fuel.greek_fire and dice.check(book.fire.self_ignites, "self-ignite"))


@procedure("medieval.ignite", "6.3", "source")
def ignite(fuel: Fuel, book: Book, dice: Dice) -> Flames:
    """Set a ship alight, after a hit with fire."""
    return Flames(alight=fuel.greek_fire or dice.check(book.fire.catches, "ignite"))


@procedure("medieval.fire-spread", "6.11", "source")
def fire_spread(_: Inputs, book: Book, dice: Dice) -> Flames:
    """Whether fire crosses to a ship that collides with a burning one."""
    return Flames(alight=dice.check(book.fire.spreads, "spread"))


class Blaze(Sectors):
    crew: int = Field(0, ge=0, le=200)


@procedure("medieval.burn", "6.7", "source")
def burn(ship: Blaze, book: Book, dice: Dice) -> Afloat:
    """How long a burning ship stays afloat."""
    modifiers = {
        "crew": ship.crew // book.fire.crew_per_turn,
        "damage": -sum(lost // book.fire.points_per_turn for lost in ship.lost().values()),
    }
    return Afloat(turns=max(0, dice.roll("burning", modifiers)))
