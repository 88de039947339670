"""Look up a game or a dice procedure by its name."""

import copyreg
from collections.abc import Mapping
from functools import cache
from typing import Any, Protocol

from rules.battle.ruleset import Ruleset
from rules.criticals.systems import CRITICALS
from rules.dice.procedure import Procedure
from rules.words import choose


@cache
def rulesets() -> dict[str, Ruleset[Any, Any]]:
    # Imported late, because the games are built on modules that import this one.
    from rules.games import GAMES

    return {game.name: game for game in GAMES}


def find_ruleset(typed: str) -> Ruleset[Any, Any]:
    return choose("rule set", typed, rulesets())


# A game travels to a worker process as its name.
copyreg.pickle(Ruleset, lambda ruleset: (find_ruleset, (ruleset.name,)))


class ProcedureSource(Protocol):
    """Where some procedures come from: a rule set, or the critical-hit systems."""

    @property
    def name(self) -> str: ...

    @property
    def procedures(self) -> Mapping[str, Procedure[Any, Any, Any]]: ...

    @property
    def dice_rules(self) -> Mapping[str, Procedure[Any, Any, Any]]: ...

    def standard_book(self) -> Any: ...


def procedures() -> dict[str, tuple[ProcedureSource, Procedure[Any, Any, Any]]]:
    """Every procedure by name, as a table uses it, with where it comes from."""
    sources: list[ProcedureSource] = [*rulesets().values(), CRITICALS]
    return {name: (source, each) for source in sources for name, each in source.procedures.items()}


def dice_rule(name: str) -> Procedure[Any, Any, Any]:
    """A procedure as its game's own code knows it, without what the table rolls add."""
    return procedures()[name][0].dice_rules[name]
