"""Look up a game or a dice procedure by its name."""

import copyreg
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any, Protocol

from rules.battle.ruleset import Ruleset
from rules.criticals.systems import CRITICALS
from rules.dice.procedure import Procedure
from rules.games import GAMES
from rules.words import choose


class _Rulesets(Mapping[str, Ruleset[Any, Any]]):
    """A game is imported when it is first looked up, since most terminal commands need only one."""

    def __getitem__(self, name: str) -> Ruleset[Any, Any]:
        ruleset: Ruleset[Any, Any] = import_module(GAMES[name]).RULESET
        return ruleset

    def __contains__(self, name: object) -> bool:
        return name in GAMES

    def __iter__(self) -> Iterator[str]:
        return iter(GAMES)

    def __len__(self) -> int:
        return len(GAMES)


def rulesets() -> Mapping[str, Ruleset[Any, Any]]:
    return _Rulesets()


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


def source_of(name: str) -> ProcedureSource:
    """Where the procedure of this full name, such as `ancient.ram`, comes from."""
    game = name.partition(".")[0]
    return CRITICALS if game == CRITICALS.name else rulesets()[game]


def procedure_named(name: str) -> Procedure[Any, Any, Any]:
    """One of `procedures`, without loading the other games. Raises `KeyError` if there is none."""
    return source_of(name).procedures[name]


def dice_rule(name: str) -> Procedure[Any, Any, Any]:
    """A procedure as its game's own code knows it, without what the table rolls add."""
    return source_of(name).dice_rules[name]
