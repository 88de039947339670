"""The working state of a campaign step: a private copy of the war, and its events so far."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pydantic import JsonValue

from rules.campaign.book import Book
from rules.campaign.state import Board, Vessel, War
from rules.dice.dice import Dice
from rules.events import Event, Weight
from rules.game import Side
from rules.words import listed


@dataclass
class Log:
    war: War
    events: list[Event] = field(default_factory=list, kw_only=True)

    @property
    def board(self) -> Board:
        return self.war.board

    def tell(
        self,
        kind: str,
        rule: str,
        text: str,
        *audience: Side,
        weight: Weight = Weight.MINOR,
        dice: Dice | None = None,
        **outcome: JsonValue,
    ) -> None:
        """Log an event for some factions, or with none for everybody."""
        rolls = tuple(dice.rolls) if dice else ()
        facts = {"season": self.board.season, **outcome}
        event = Event(kind=kind, text=text, weight=weight, rule=rule, rolls=rolls, outcome=facts)
        self.events += [event.model_copy(update={"audience": s}) for s in audience] or [event]

    def hand_over(self, port: str, side: Side, cause: str, rule: str, text: str) -> None:
        was, self.board.owners[port] = self.board.owners.get(port), side
        self.tell("port", rule, text, weight=Weight.HARM, port=port, by=side, was=was, cause=cause)

    def record(self, ship: Vessel, text: str) -> None:
        ship.history.append(f"Season {self.board.season}: {text}")


@dataclass
class Season(Log):
    book: Book


def named(side: Side) -> str:
    """How an event's text refers to a faction."""
    return f"{{{side}}}"


def all_named(sides: Iterable[Side]) -> str:
    return listed([named(side) for side in sides])
