"""The modules that a rule set may bring or do without, found by name."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar

from rules.battle.ruleset import Ruleset

T = TypeVar("T")


def part_of(ruleset: Ruleset[Any, Any], module: str, name: str, otherwise: T) -> T:
    path = f"rules.games.{ruleset.name}.display.{module}"
    part: T = getattr(import_module(path), name) if find_spec(path) else otherwise
    return part
