"""The dice rule for bolt throwers and stone throwers, and which ships may use them."""

from typing import Literal

from pydantic import Field

from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, procedure
from rules.errors import Refusal
from rules.games.ancient.book import Book, Harm
from rules.games.ancient.play.procedures import Damage, Shot, hits
from rules.games.ancient.ship import AncientView, Galley
from rules.orders.errors import Unable
from rules.sea.geometry import within
from rules.words import counted, listed


class Aim(Inputs):
    weapon: Literal["bolt", "stone"]
    range: float = Field(0, ge=0)
    fire: bool = False


class Strike(Shot):
    ship: Harm = "unharmed"

    def tell(self) -> str:
        if not self.hit:
            return "A miss."
        hull = "" if self.ship == "unharmed" else f" {Damage(ship=self.ship).tell()}"
        fire = " She is on fire." if self.alight else ""
        return f"A hit: {self.casualties} crew are lost.{hull}{fire}"


@procedure("ancient.artillery", "11.3", "source")
def artillery(aim: Aim, book: Book, dice: Dice) -> Strike:
    """Shoot a bolt or a stone, plain or burning."""
    engine = book.artillery[aim.weapon]
    if not within(aim.range, engine.range):
        reach = counted(engine.range, "inch", "inches")
        raise Refusal(f"Out of range: a {aim.weapon} thrower reaches {reach}.")
    if not hits(aim.range, book, dice):
        return Strike(hit=False)
    casualties = dice.roll("casualties", {aim.weapon: engine.casualties})
    ship = dice.table(engine.damage, "ship damage") if engine.damage else "unharmed"
    alight = aim.fire and dice.check(book.fire.catches, "to catch fire", {"fire shot": engine.fire})
    return Strike(hit=True, casualties=casualties, ship=ship, alight=alight)


def vet_artillery(view: AncientView, ship: Galley) -> None:
    view.table.options.require("artillery")
    carriers = view.book.fittings["bolt-thrower"].classes
    if ship.kind not in carriers:
        why = f"{ship.code} is a {ship.kind}: only a {listed(carriers, 'or')} carries artillery."
        raise Unable(why, f"{ship.code} fire arrows")
    if not ship.engine:
        raise Unable(f"{ship.code} carries no artillery.", f"{ship.code} fire arrows")
