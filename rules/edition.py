"""A game as one server plays it."""

from dataclasses import dataclass
from typing import Any

from rules.battle.scenario import Scenario
from rules.catalogue import rulesets
from rules.criticals.systems import CRITICALS


@dataclass(frozen=True)
class Edition:
    # A rule set's name, or "criticals".
    game: str
    # The server's house rules as TOML. None at all is the standard game.
    text: str = ""

    def book(self) -> Any:
        return (CRITICALS if self.game == CRITICALS.name else rulesets()[self.game]).standard_book()

    def scenarios(self) -> dict[str, Scenario]:
        return rulesets()[self.game].scenarios
