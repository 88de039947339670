"""Soldiers hidden in merchantmen. Until they come on deck they are in `Kept`, not on the table."""

from pydantic import Field

from rules.ancient.book import Book
from rules.ancient.galley import AncientTurn, AncientView, Galley
from rules.ancient.verbs import SOLDIERS
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.events import Weight
from rules.game import Side
from rules.orders.errors import Unable


class Holds(Inputs):
    # Merchantmen with no soldiers in them yet.
    ships: int = Field(6, ge=1, le=100)


class Hiding(Outcome):
    ship: int

    def tell(self) -> str:
        return f"The soldiers hide in merchantman number {self.ship}."


@procedure("ancient.stow", "14.13")
def stow(holds: Holds, book: Book, dice: Dice) -> Hiding:
    """Which merchantman a party of soldiers hides in."""
    return Hiding(ship=dice.roll("hold", sides=holds.ships))


def stow_soldiers(turn: AncientTurn) -> None:
    """Anyone can read a scenario, so the dice decide which holds the soldiers are in."""
    for side, kept in turn.kept.items():
        holds = [s for s in turn.table.in_play(side) if turn.book.classes[s.kind].hides]
        hidden = {}
        for soldiers in kept.hidden_crew.values():
            dice = turn.dice.about(f"{side} stows")
            hiding = stow(Holds(ships=len(holds)), turn.book, dice)
            ship = holds.pop(hiding.ship - 1)
            hidden[ship.code] = soldiers
            text = f"{soldiers} soldiers hide aboard {{ship}}: {{dice}}."
            turn.tell("stow", "14.13", text, ship, dice=dice, outcome=hiding, audience=side)
        _hide(turn, side, hidden)


def berths_on_deck(view: AncientView, ship: Galley) -> int:
    return view.book.classes[ship.kind].berths - view.kept.hidden_crew.get(ship.code, 0)


def vet_reveal(view: AncientView, ship: Galley) -> None:
    view.table.options.require("soldiers")
    if not view.kept.hidden_crew.get(ship.code):
        raise Unable(f"{ship.code} has no soldiers in hiding.")


def call_up_soldiers(turn: AncientTurn) -> None:
    for ship in turn.table.in_play():
        if turn.orders.get(ship.code, SOLDIERS):
            reveal(turn, ship)


def reveal(turn: AncientTurn, ship: Galley) -> None:
    hidden = dict(turn.kept[ship.side].hidden_crew)
    if soldiers := hidden.pop(ship.code, 0):
        ship.crew += soldiers
        _hide(turn, ship.side, hidden)
        text = f"{soldiers} soldiers burst from hiding aboard {{ship}}!"
        turn.tell("soldiers", "14.8", text, ship, weight=Weight.HARM)


def _hide(turn: AncientTurn, side: Side, hidden: dict[str, int]) -> None:
    turn.kept[side] = turn.kept[side].model_copy(update={"hidden_crew": hidden})
