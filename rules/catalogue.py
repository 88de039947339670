"""The rule sets: every folder here that has a `book.toml`."""

from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import Any

from rules.battle.ruleset import Ruleset
from rules.dice.procedure import Procedure
from rules.words import choose


@cache
def rulesets() -> dict[str, Ruleset[Any, Any]]:
    folders = files("rules").iterdir()
    names = sorted(each.name for each in folders if each.joinpath("book.toml").is_file())
    return {name: import_module(f"rules.{name}.ruleset").RULESET for name in names}


def find_ruleset(typed: str) -> Ruleset[Any, Any]:
    return choose("rule set", typed, rulesets())


def procedures() -> dict[str, tuple[Ruleset[Any, Any], Procedure[Any, Any, Any]]]:
    return {
        name: (ruleset, procedure)
        for ruleset in rulesets().values()
        for name, procedure in ruleset.procedures.items()
    }
