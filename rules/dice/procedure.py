"""A dice rule, written once: battles call it, `resolve` rolls it, `odds` walks it."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any, Generic, Literal, TypeVar, get_type_hints

from rules.dice.dice import Dice, Roll
from rules.dice.inputs import Dashed
from rules.dice.odds import Odds, odds
from rules.words import capital

Standing = Literal["source", "found", "reading", "house"]


class Inputs(Dashed):
    """What a procedure needs to know. Its usage and its errors come from these fields."""


class Outcome(Dashed):
    def tell(self) -> str:
        """The result in a sentence, with what to do about it on a table."""
        raise NotImplementedError

    def advice(self) -> str:
        """What to do with the models, where `tell` leaves that unsaid."""
        return ""

    def facts(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True)


InputsT = TypeVar("InputsT", bound=Inputs)
BookT = TypeVar("BookT")
OutcomeT = TypeVar("OutcomeT", bound=Outcome)
NextT = TypeVar("NextT", bound=Callable[..., Inputs | None])
EndT = TypeVar("EndT", bound=Callable[..., str | None])


@dataclass(frozen=True)
class FollowOn:
    """What a player may do next, offered as a button."""

    label: str
    # From (inputs, outcome): the next roll's inputs, or closing words, or None if not allowed.
    step: Callable[[Any, Any], Inputs | str | None]
    # The name of the procedure that is rolled next.
    procedure: str
    # The ship that acted is now the target, and the target acts.
    swaps: bool = False
    # Inputs of the next roll that only the player knows.
    asks: tuple[str, ...] = ()
    # A damage sheet makes this roll unasked, so it is offered only without one.
    by_hand: bool = False


@dataclass(eq=False)
class Procedure(Generic[InputsT, BookT, OutcomeT]):
    name: str
    # Its number on the game's page of rules.
    rule: str
    standing: Standing
    summary: str
    inputs: type[InputsT]
    run: Callable[[InputsT, BookT, Dice], OutcomeT]
    # The house numbers that a rule of another standing leans on.
    house: str = ""
    # What players call it. The first is its title. One that is an input's value also sets it,
    # and so do the inputs after a colon, as in "fire arrows: fire". A bare colon sets none.
    names: tuple[str, ...] = ()
    follow_ons: list[FollowOn] = field(default_factory=list)
    # Inputs whose defaults a player is unlikely to mean, and so is asked for.
    asks: tuple[str, ...] = ()
    # An input that a table draws from a deck, where we would roll a die with a side for each card.
    dealt: str = ""
    offers: Callable[[BookT], Mapping[str, Sequence[str | float]]] | None = None
    advises: Callable[[OutcomeT], str] | None = None
    # For inputs that take a class: its name in the book, or a refusal.
    class_name: Callable[[BookT, str], str] | None = None
    # Whether these rolls struck nothing at all, where the outcome says only that no harm was done.
    misses: Callable[[Sequence[Roll]], bool] | None = None

    @property
    def title(self) -> str:
        name = self.names[0] if self.names else self.name.partition(".")[2].replace("-", " ")
        return capital(name)

    @property
    def citation(self) -> str:
        house = f" House: {self.house}." if self.house else ""
        return f"Rule {self.rule} ({self.standing}).{house}"

    def __call__(self, inputs: InputsT, book: BookT, dice: Dice) -> OutcomeT:
        return self.run(inputs, book, dice)

    def odds(self, inputs: InputsT, book: BookT) -> Odds[OutcomeT]:
        return odds(lambda dice: self.run(inputs, book, dice))

    def at_table(
        self,
        *names: str,
        asks: tuple[str, ...] = (),
        offers: Callable[[BookT], Mapping[str, Sequence[str | float]]] | None = None,
        advice: Callable[[OutcomeT], str] | None = None,
        class_name: Callable[[BookT, str], str] | None = None,
        misses: Callable[[Sequence[Roll]], bool] | None = None,
    ) -> None:
        """Declare what a player at a table needs, and a battle does not."""
        self.names, self.asks, self.offers, self.advises = names, asks, offers, advice
        self.class_name, self.misses = class_name, misses

    def headline(self, outcome: OutcomeT, rolls: Sequence[Roll]) -> str:
        missed = self.misses and self.misses(rolls)
        return f"A miss. {outcome.tell()}" if missed else outcome.tell()

    def offered(self, book: BookT) -> Mapping[str, Sequence[str | float]]:
        """Values for the menus of inputs whose types do not list them."""
        return self.offers(book) if self.offers else {}

    def advice(self, outcome: OutcomeT) -> str:
        return self.advises(outcome) if self.advises else outcome.advice()

    def then(
        self,
        label: str,
        other: "Procedure[Any, Any, Any] | None" = None,
        swaps: bool = False,
        asks: tuple[str, ...] = (),
        by_hand: bool = False,
    ) -> Callable[[NextT], NextT]:
        """Declare a roll that may follow this one: of `other`, or else of this again."""

        def declare(step: NextT) -> NextT:
            name = (other or self).name
            self.follow_ons.append(FollowOn(label, step, name, swaps, asks, by_hand))
            return step

        return declare

    def ends(self, label: str) -> Callable[[EndT], EndT]:
        """Declare a way to stop, which rolls nothing and says what happens."""

        def declare(step: EndT) -> EndT:
            self.follow_ons.append(FollowOn(label, step, self.name))
            return step

        return declare


class TableRolls:
    """One game's procedures as a real table uses them. The originals are left as they are."""

    def __init__(self) -> None:
        self.procedures: dict[str, Procedure[Any, Any, Any]] = {}

    def of(self, rule: Procedure[InputsT, BookT, OutcomeT]) -> Procedure[InputsT, BookT, OutcomeT]:
        """The table's copy of a procedure, to add names, advice and follow-on rolls to."""
        return self.procedures.setdefault(rule.name, replace(rule, follow_ons=[*rule.follow_ons]))


def procedure(
    name: str,
    rule: str,
    standing: Standing = "house",
    house: str = "",
    names: tuple[str, ...] = (),
) -> Callable[[Callable[[InputsT, BookT, Dice], OutcomeT]], Procedure[InputsT, BookT, OutcomeT]]:
    """Declare a function as a dice rule. Players see its docstring as the summary."""

    def declare(
        run: Callable[[InputsT, BookT, Dice], OutcomeT],
    ) -> Procedure[InputsT, BookT, OutcomeT]:
        inputs = next(iter(get_type_hints(run).values()))
        summary = inspect.getdoc(run) or ""
        return Procedure(name, rule, standing, summary, inputs, run, house, names)

    return declare


def procedures_in(*modules: ModuleType) -> dict[str, Procedure[Any, Any, Any]]:
    members = (member for module in modules for member in vars(module).values())
    return {each.name: each for each in members if isinstance(each, Procedure)}
