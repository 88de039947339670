"""The games. Each one's `__init__.py` names its parts; docs/adding-a-game.md explains them."""

from typing import Any

from rules.battle.ruleset import Ruleset
from rules.games import ancient, manowar, medieval, trierarch

GAMES: list[Ruleset[Any, Any]] = [
    ancient.RULESET,
    manowar.RULESET,
    medieval.RULESET,
    trierarch.RULESET,
]
