"""Soldiers hidden in merchantmen. Until they come on deck, they are among their side's secrets."""

from pydantic import Field

from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.events import Weight
from rules.game import Side
from rules.games.ancient.book import Book
from rules.games.ancient.play.procedures import MOST_CREW
from rules.games.ancient.ship import AncientTurn, AncientView, Galley, Sea
from rules.games.ancient.verbs import SOLDIERS
from rules.orders.close_action import CREW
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
            chosen = stow(Holds(ships=len(holds)), turn.book, dice)
            ship = holds.pop(chosen.ship - 1)
            hidden[ship.code] = soldiers
            text = f"{soldiers} soldiers hide aboard {{ship}}: {{dice}}."
            turn.tell("stow", "14.13", text, ship, dice=dice, outcome=chosen, audience=side)
        _hide(turn, side, hidden)


def may_hide(table: Sea, book: Book, ship: Galley) -> bool:
    """Whether soldiers could be below her empty deck, for all that the enemy knows."""
    return table.options.soldiers and book.classes[ship.kind].hides > 0 and not ship.crew


def hiding(turn: AncientTurn, ship: Galley) -> int:
    """How many soldiers are hidden aboard her."""
    return turn.kept[ship.side].hidden_crew.get(ship.code, 0)


def kill(turn: AncientTurn, ship: Galley, casualties: int) -> None:
    """Those on deck fall first. Only her own side hears of any who die in hiding."""
    hidden = hiding(turn, ship)
    if lost := min(hidden, casualties - ship.lose_crew(casualties)):
        # An empty hold stays on the list, so that the captains go on sailing as if it were full.
        _hide(turn, ship.side, turn.kept[ship.side].hidden_crew | {ship.code: hidden - lost})
        text = f"{{ship}} loses {lost} of her hidden soldiers ({hidden - lost} left)."
        turn.tell("hidden losses", "14.8", text, ship, weight=Weight.HARM, audience=ship.side)


def berths_for(view: AncientView, ship: Galley, friend: Galley) -> int:
    """The most crew that this ship can leave on a friend's deck. All may flee killer bees."""
    berths = MOST_CREW if ship.swarming else view.book.classes[friend.kind].berths
    return berths - view.kept.hidden_crew.get(friend.code, 0)


def vet_reveal(view: AncientView, ship: Galley) -> None:
    view.table.options.require("soldiers")
    if not view.kept.hidden_crew.get(ship.code):
        raise Unable(f"{ship.code} has no soldiers in hiding.")


def call_up_soldiers(turn: AncientTurn) -> None:
    for ship in turn.table.in_play():
        if turn.orders.verb(ship.code, SOLDIERS, CREW):
            reveal(turn, ship)


def reveal(turn: AncientTurn, ship: Galley) -> None:
    """Bring her hidden soldiers on deck, where they count as crew."""
    hidden = dict(turn.kept[ship.side].hidden_crew)
    soldiers = hidden.pop(ship.code, 0)
    _hide(turn, ship.side, hidden)
    if soldiers:
        ship.crew += soldiers
        text = f"{soldiers} soldiers burst from hiding aboard {{ship}}!"
        turn.tell("soldiers", "14.8", text, ship, weight=Weight.HARM)


def _hide(turn: AncientTurn, side: Side, hidden: dict[str, int]) -> None:
    turn.kept[side] = turn.kept[side].model_copy(update={"hidden_crew": hidden})
