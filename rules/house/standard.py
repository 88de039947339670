"""The standard games as plain data, and a server's file divided into its parts."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from rules.battle.ruleset import Ruleset
from rules.battle.scenario import Scenario, scenario_texts
from rules.catalogue import rulesets
from rules.criticals.systems import CRITICALS, Criticals
from rules.house.limits import HouseLimits
from rules.house.overlay import overlaid

# The keys of a file that are no part of a book.
GAME, SCENARIOS = "game", "scenarios"


def games() -> list[str]:
    return [*rulesets(), CRITICALS.name]


def _owner(game: str) -> Ruleset[Any, Any] | Criticals:
    return CRITICALS if game == CRITICALS.name else rulesets()[game]


def book_type(game: str) -> Any:
    return _owner(game).book_type


def house_limits_of(game: str) -> HouseLimits:
    return _owner(game).house_limits


def book_text(game: str) -> str:
    owner = _owner(game)
    return files(owner.package).joinpath(owner.house_limits.file).read_text(encoding="utf-8")


@cache
def standard_data(game: str) -> dict[str, Any]:
    return tomllib.loads(book_text(game))


@cache
def standard_scenarios(game: str) -> dict[str, Any]:
    texts = scenario_texts(rulesets()[game].package) if game in rulesets() else {}
    return {name: tomllib.loads(text) for name, text in texts.items()}


def book_data(game: str, file: dict[str, Any]) -> Any:
    """The standard book's data, with a server's file laid over it."""
    mine = {name: value for name, value in file.items() if name not in (GAME, SCENARIOS)}
    return overlaid(book_type(game), standard_data(game), mine)


def scenario_data(game: str, file: dict[str, Any]) -> dict[str, Any]:
    """The standard scenarios, with a server's laid over them. `name = false` withdraws one."""
    mine = file.get(SCENARIOS, {})
    merged = overlaid(dict[str, Scenario], standard_scenarios(game), mine, SCENARIOS)
    return {name: each for name, each in merged.items() if each is not False}
