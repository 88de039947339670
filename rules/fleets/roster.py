"""A fleet as it is shown: its totals, its roster and its damage sheets."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rules.battle.display.card import Berth, Card, Roster
from rules.errors import Refusal
from rules.fleets.fleet import FleetList, Listed
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.spelling import described, figure_text, points_text
from rules.words import counted, listed

# In a larger fleet, ships that are alike share a place in the picture.
_MOST_ALONE = 20


def totals(fleet_rules: FleetRules[Any], fleet: FleetList) -> str:
    points, limit = fleet_rules.points(fleet), fleet_rules.limit(fleet)
    cost = f"{figure_text(points)} of {points_text(limit)}" if limit else points_text(points)
    return f"{counted(len(fleet.ships), 'ship')}, {cost}"


def composition(fleet: FleetList) -> str:
    return listed([f"{n}× {kind}" for kind, n in Counter(s.kind for s in fleet.ships).items()])


def roster_of(fleet_rules: FleetRules[Any], fleet: FleetList) -> Roster:
    groups: dict[object, list[Listed]] = {}
    for place, ship in enumerate(fleet.ships):
        alike = described(ship, fleet_rules.traits) if len(fleet.ships) > _MOST_ALONE else place
        groups.setdefault(alike, []).append(ship)
    return Roster(
        title=fleet.name,
        subtitle=f"{fleet_rules.title} · {totals(fleet_rules, fleet)}",
        berths=tuple(_berth(fleet_rules, ships) for ships in groups.values()),
        remarks=tuple(fleet_rules.remarks(fleet.ships)),
        alarms=tuple(fleet_rules.problems(fleet)),
    )


def _berth(fleet_rules: FleetRules[Any], ships: Sequence[Listed]) -> Berth:
    first, *others = ships
    what = described(first, fleet_rules.traits).replace('"', "")
    return Berth(
        name=f"{len(ships)} ships" if others else first.name,
        what=what,
        points=figure_text(fleet_rules.cost(first) * len(ships)),
        figure=fleet_rules.figure(first) if first.kind in fleet_rules.classes else None,
    )


def card_of(fleet_rules: FleetRules[Any], ship: Listed) -> Card:
    if ship.kind not in fleet_rules.classes:
        raise Refusal(fleet_rules.fault(ship))
    return fleet_rules.card(ship)


def sheets_of(fleet_rules: FleetRules[Any], fleet: FleetList) -> list[Card]:
    """Each ship's card as she would enter battle, since a flagship may have more crew."""
    if not fleet.ships:
        raise Refusal(f"{fleet.name} has no ships to print sheets for.")
    return [card_of(fleet_rules, ship) for ship in fleet_rules.completed(fleet).ships]
