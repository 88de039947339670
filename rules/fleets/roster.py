"""A fleet as it is shown: its totals, its roster and its damage sheets."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rules.battle.display.card import Berth, Card, Roster
from rules.errors import Refusal
from rules.fleets.fleet import FleetList, Listed
from rules.fleets.fleet_rules import Yard
from rules.fleets.spelling import described, figure_text, points_text
from rules.words import counted, listed

# In a larger fleet, ships that are alike share a place in the picture.
_MOST_ALONE = 20


def totals(yard: Yard[Any], fleet: FleetList) -> str:
    points, limit = yard.points(fleet), yard.limit(fleet)
    cost = f"{figure_text(points)} of {points_text(limit)}" if limit else points_text(points)
    return f"{counted(len(fleet.ships), 'ship')}, {cost}"


def composition(fleet: FleetList) -> str:
    return listed([f"{n}× {kind}" for kind, n in Counter(s.kind for s in fleet.ships).items()])


def roster_of(yard: Yard[Any], fleet: FleetList) -> Roster:
    groups: dict[object, list[Listed]] = {}
    for place, ship in enumerate(fleet.ships):
        alike = described(ship, yard.traits) if len(fleet.ships) > _MOST_ALONE else place
        groups.setdefault(alike, []).append(ship)
    return Roster(
        title=fleet.name,
        subtitle=f"{yard.title} · {totals(yard, fleet)}",
        berths=tuple(_berth(yard, ships) for ships in groups.values()),
        alarms=tuple(yard.problems(fleet)),
    )


def _berth(yard: Yard[Any], ships: Sequence[Listed]) -> Berth:
    first, *others = ships
    what = described(first, yard.traits).replace('"', "")
    return Berth(
        name=f"{len(ships)} ships" if others else first.name,
        what=what,
        points=figure_text(yard.cost(first) * len(ships)),
        figure=yard.figure(first) if first.kind in yard.classes else None,
    )


def card_of(yard: Yard[Any], ship: Listed) -> Card:
    if ship.kind not in yard.classes:
        raise Refusal(yard.fault(ship))
    return yard.card(ship)


def sheets_of(yard: Yard[Any], fleet: FleetList) -> list[Card]:
    """As it would go into battle, since a flagship may have more crew."""
    if not fleet.ships:
        raise Refusal(f"{fleet.name} has no ships to print sheets for.")
    return [card_of(yard, ship) for ship in yard.completed(fleet).ships]
