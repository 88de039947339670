"""A pitched battle while its lobby is open: its terms, and the fleets brought so far."""

import math
from dataclasses import replace
from typing import Any

from rules.battle.pitched.computer_fleet import buy_fleet
from rules.battle.pitched.setup import EDGES, pitch
from rules.battle.ruleset import Ruleset
from rules.errors import Refusal
from rules.fleets.fleet import HIGHEST_LIMIT, FleetList
from rules.fleets.fleet_rules import fleet_rules_of
from rules.game import Opening, Side
from rules.model import Frozen
from rules.words import number

_MOST_TOLD = 6


class Challenge(Frozen):
    points: float
    chart: str = ""
    seed: int = 0
    options: str = ""
    # Copies, so that a later edit to a saved fleet changes nothing here.
    brought: dict[Side, FleetList] = {}

    def bringing(self, side: Side, fleet: FleetList | None) -> "Challenge":
        others = {each: theirs for each, theirs in self.brought.items() if each != side}
        return self.model_copy(update={"brought": others | ({side: fleet} if fleet else {})})


def usual_points(ruleset: Ruleset[Any, Any], book: Any, fleet: FleetList | None) -> float:
    """The points a side if the maker names none: their fleet's limit, or else its cost."""
    if fleet is None or fleet.game != ruleset.name:
        return ruleset.deployer.points
    fleet_rules = fleet_rules_of(ruleset.name, book)
    return (
        fleet_rules.limit(fleet) or math.ceil(fleet_rules.points(fleet)) or ruleset.deployer.points
    )


def answered(ruleset: Ruleset[Any, Any], book: Any, challenge: Challenge) -> Opening[Any, Any]:
    """The battle as it would begin now. A side that has brought no fleet is given one."""
    points, fleets = challenge.points, dict(challenge.brought)
    if not 0 < points <= HIGHEST_LIMIT:
        raise Refusal(f"The points a side must be above 0, and {HIGHEST_LIMIT:,} at most.")
    fleet_rules = fleet_rules_of(ruleset.name, book)
    for fleet in fleets.values():
        if problems := fleet_rules.problems(fleet, points):
            told = "\n".join(problems[:_MOST_TOLD])
            if len(problems) > _MOST_TOLD:
                told += f"\nAnd {len(problems) - _MOST_TOLD} more."
            raise Refusal(f"“{fleet.name}” cannot fight in this battle.\n{told}")
    for side in EDGES:
        if side not in fleets:
            enemy = next(iter(fleets.values()), None)
            fleets[side] = buy_fleet(ruleset, book, points, f"{challenge.seed} {side}", enemy)
    opening = pitch(ruleset, book, fleets, challenge.options, challenge.chart, challenge.seed)
    summary = opening.summary.model_copy(
        update={
            "options": f"{number(points, 3)} points a side, {opening.summary.options}",
            "points": points,
            "stand_ins": tuple(side for side in EDGES if side not in challenge.brought),
        }
    )
    state = opening.state.model_copy(update={"challenge": challenge.model_dump_json()})
    return replace(opening, summary=summary, state=state)
