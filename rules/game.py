"""The interface through which the referee plays any game, a battle, a campaign or a league."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, Literal, Protocol, TypeVar

from pydantic import BaseModel

from rules.dice.dice import Dice
from rules.events import Event
from rules.model import Frozen

Side = str
# How well the computer plays.
Level = Literal["easy", "normal", "hard"]
# The key under which a step's orders hold the result of a battle that the game has waited for.
REPORT = "report"
BookT = TypeVar("BookT", bound=BaseModel)
StateT = TypeVar("StateT", bound=BaseModel)
ViewT = TypeVar("ViewT")


class Problem(Frozen):
    """A line of orders that was refused."""

    line: str
    kind: str
    reason: str
    suggestion: str = ""


class Checked(Frozen):
    """The result of adding typed orders to a draft."""

    # Canonical text: the old draft with every good line added.
    draft: str
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()


class Result(Frozen):
    # None is a draw.
    winner: Side | None


class LobbySummary(Frozen):
    """What the lobby says of a game."""

    title: str
    story: str = ""
    # Each side's name, and a line about its forces.
    sides: dict[Side, str]
    forces: dict[Side, str] = {}
    options: str = ""
    house_rules: bool = False
    # Its first orders are a deployment, which is no turn.
    deploys: bool = False
    # The limit on fleets that players bring, and the sides that have brought none.
    points: float | None = None
    stand_ins: tuple[Side, ...] = ()


@dataclass(frozen=True)
class Opening(Generic[BookT, StateT]):
    """A game that is set up and not yet begun."""

    summary: LobbySummary
    book: BookT
    state: StateT


class Game(Protocol[BookT, StateT, ViewT]):
    """Every method is pure. Only `view` and the steps see the state, which holds secrets."""

    @property
    def name(self) -> str: ...

    @property
    def version(self) -> int:
        """Raised whenever the same step could come out differently."""

    @property
    def book_type(self) -> type[BookT]: ...

    @property
    def state_type(self) -> type[StateT]: ...

    def set_up(self, scenario: str | None, options: str) -> Opening[BookT, StateT]: ...

    def open(self, state: StateT, book: BookT, dice: Dice) -> tuple[StateT, list[Event]]:
        """Make the rolls that players see before they give orders."""

    def owes(self, state: StateT) -> Mapping[Side, Sequence[str]]:
        """The sides that must give orders now, each with its units in play."""

    def units(self, state: StateT, side: Side) -> Sequence[str]:
        """All that a side's players share out between them."""

    def view(self, state: StateT, book: BookT, side: Side | None) -> ViewT:
        """What one side may know, or with None the public."""

    def check(
        self, view: ViewT, units: Sequence[str], draft: str, text: str, last: str = ""
    ) -> Checked:
        """Add typed text to the draft of the seat that commands these units.

        `last` is the side's orders of the turn before, which the text may ask for again.
        """

    def suggest(
        self,
        view: ViewT,
        units: Sequence[str],
        level: Level = "normal",
        stream: Random | None = None,
    ) -> str:
        """The computer admiral's orders. With no stream to vary them, they are always the same."""

    def resolve(
        self, state: StateT, orders: Mapping[Side, str], book: BookT, dice: Dice
    ) -> tuple[StateT, list[Event]]: ...

    def concede(self, state: StateT, side: Side) -> tuple[StateT, list[Event]]: ...

    def turns(self, state: StateT) -> tuple[int, int]:
        """The turn that the latest step belonged to, and the turn that the next one will."""

    def result(self, state: StateT) -> Result | None: ...
