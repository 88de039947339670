"""A game's book and scenarios as one server plays them, with its house rules applied."""

import tomllib
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from rules.battle.scenario import Scenario, smallest_first
from rules.catalogue import rulesets
from rules.criticals.systems import CRITICALS
from rules.errors import Refusal
from rules.house.overlay import M, opened
from rules.house.standard import book_data, book_type, scenario_data
from rules.memory import kept, weight
from rules.sea.terrain import chart_weight


@dataclass(frozen=True)
class Edition:
    # A rule set's name, or "criticals".
    game: str
    # The server's house rules as TOML, checked when they were stored. None is the standard game.
    text: str = ""
    # Its house rules for the critical-hit systems, if this game's book borrows those tables.
    criticals: str = ""

    @property
    def is_standard(self) -> bool:
        return not (self.text or self.criticals)

    def book(self) -> Any:
        return _book(self)

    def scenarios(self) -> dict[str, Scenario]:
        if self.game not in rulesets():
            return {}
        return _scenarios(self.game, self.text) if self.text else rulesets()[self.game].scenarios


def borrows_criticals(game: str) -> bool:
    """Whether a game's book includes the critical-hit tables."""
    return game in rulesets() and CRITICALS.name in book_type(game).model_fields


@kept(4)
def _book(edition: Edition) -> Any:
    data = book_data(edition.game, tomllib.loads(edition.text))
    if edition.criticals:
        data |= {CRITICALS.name: Edition(CRITICALS.name, edition.criticals).book()}
    return _opened(edition.game, book_type(edition.game), data)


def _weight(scenario: Scenario) -> int:
    hidden = scenario.chart.model_copy(update={"features": scenario.uncharted})
    return chart_weight(scenario.chart) + chart_weight(hidden) + weight(scenario.fleets)


@kept(12, lambda entry: weight(entry[0]) + sum(map(_weight, entry[1].values())))
def _scenarios(game: str, text: str) -> dict[str, Scenario]:
    found = scenario_data(game, tomllib.loads(text)).items()
    return smallest_first({name: _opened(game, Scenario, each).charted() for name, each in found})


def _opened(game: str, model: type[M], data: Any) -> M:
    try:
        return opened(model, data)
    except ValidationError:
        raise Refusal(
            f"This server's house rules for {game} no longer fit the game. A manager can "
            "get them with /house download and upload them again to see why, or use /house reset."
        ) from None
