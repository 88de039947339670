"""The rule sets: every folder here that has a `book.toml`. And every dice procedure."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import Any, Protocol

from rules.battle.ruleset import Ruleset
from rules.criticals.systems import CRITICALS
from rules.dice.procedure import Procedure
from rules.words import choose


@cache
def rulesets() -> dict[str, Ruleset[Any, Any]]:
    folders = files("rules.games").iterdir()
    names = sorted(each.name for each in folders if each.joinpath("book.toml").is_file())
    return {name: import_module(f"rules.games.{name}.ruleset").RULESET for name in names}


def find_ruleset(typed: str) -> Ruleset[Any, Any]:
    return choose("rule set", typed, rulesets())


class Shelf(Protocol):
    """Where some procedures come from: a rule set, or the critical-hit systems."""

    @property
    def name(self) -> str: ...

    @property
    def procedures(self) -> Mapping[str, Procedure[Any, Any, Any]]: ...

    def standard_book(self) -> Any: ...


def procedures() -> dict[str, tuple[Shelf, Procedure[Any, Any, Any]]]:
    shelves: list[Shelf] = [*rulesets().values(), CRITICALS]
    return {name: (shelf, each) for shelf in shelves for name, each in shelf.procedures.items()}
