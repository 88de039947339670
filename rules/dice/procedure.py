"""A dice rule, written once: battles call it, `resolve` rolls it, `odds` walks it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Generic, Literal, TypeVar, get_type_hints

from rules.dice.dice import Dice
from rules.dice.inputs import Dashed
from rules.dice.odds import Odds, odds

Standing = Literal["source", "found", "reading", "house"]


class Inputs(Dashed):
    """What a procedure needs to know. Its usage and its errors come from these fields."""


class Outcome(Dashed):
    def tell(self) -> str:
        """The result in a sentence, with what to do about it on a table."""
        raise NotImplementedError

    def facts(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True)


InputsT = TypeVar("InputsT", bound=Inputs)
BookT = TypeVar("BookT")
OutcomeT = TypeVar("OutcomeT", bound=Outcome)


@dataclass(frozen=True)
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

    @property
    def citation(self) -> str:
        return f"Rule {self.rule} ({self.standing})." + f" House: {self.house}." * bool(self.house)

    def __call__(self, inputs: InputsT, book: BookT, dice: Dice) -> OutcomeT:
        return self.run(inputs, book, dice)

    def odds(self, inputs: InputsT, book: BookT) -> Odds[OutcomeT]:
        return odds(lambda dice: self.run(inputs, book, dice))


def procedure(
    name: str, rule: str, standing: Standing = "house", house: str = ""
) -> Callable[[Callable[[InputsT, BookT, Dice], OutcomeT]], Procedure[InputsT, BookT, OutcomeT]]:
    def declare(
        run: Callable[[InputsT, BookT, Dice], OutcomeT],
    ) -> Procedure[InputsT, BookT, OutcomeT]:
        inputs = next(iter(get_type_hints(run).values()))
        return Procedure(name, rule, standing, inspect.getdoc(run) or "", inputs, run, house)

    return declare


def procedures_in(*modules: ModuleType) -> dict[str, Procedure[Any, Any, Any]]:
    members = (member for module in modules for member in vars(module).values())
    return {each.name: each for each in members if isinstance(each, Procedure)}
