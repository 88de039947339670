"""A fleet written out as text, CSV or JSON. Each can be imported as the same fleet."""

import csv
import io
import json
from typing import Any

from rules.fleets.fleet import FleetList, Listed
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists.files.delimited import guarded
from rules.fleets.spelling import described, figure_text, points_text


def as_text(fleet_rules: FleetRules[Any], fleet: FleetList, costed: bool = True) -> str:
    """The fleet as a list. One that is to be edited leaves out the points, which would go stale."""
    lines = [f"Fleet: {fleet.name}"] if fleet.name else []
    lines.append(f"Game: {fleet.game}")
    lines += [f"Limit: {figure_text(fleet.limit)}"] if fleet.limit else []
    if not costed:
        return "\n".join(
            [*lines, *(described(ship, fleet_rules.traits, True) for ship in fleet.ships), ""]
        )
    lines += [
        f"{n}. {described(ship, fleet_rules.traits, named=True)} "
        f"({figure_text(fleet_rules.cost(ship))} pts)"
        for n, ship in enumerate(fleet.ships, 1)
    ]
    return "\n".join([*lines, f"Total: {points_text(fleet_rules.points(fleet))}", ""])


def as_csv(fleet_rules: FleetRules[Any], fleet: FleetList) -> bytes:
    """The fleet as CSV, with the byte order mark by which Excel knows UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file)
    headings = ["class", "name", "fittings", "rank", *fleet_rules.traits, "points"]
    writer.writerow(each.capitalize() for each in [*headings, "fleet", "game", "limit"])
    about = [fleet.name, fleet.game, plain_number(fleet.limit) if fleet.limit else ""]
    records = [
        record(fleet_rules, ship) | {"fittings": ", ".join(ship.fittings)} for ship in fleet.ships
    ]
    for each in records or [{}]:
        cells = [*(each.get(heading) for heading in headings), *about]
        writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in cells)
    return file.getvalue().encode("utf-8-sig")


def as_json(fleet_rules: FleetRules[Any], fleet: FleetList) -> str:
    document = {
        "name": fleet.name,
        "game": fleet.game,
        "limit": plain_number(fleet.limit) if fleet.limit else None,
        "points": plain_number(fleet_rules.points(fleet)),
        "ships": [record(fleet_rules, ship) for ship in fleet.ships],
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def record(fleet_rules: FleetRules[Any], ship: Listed) -> dict[str, object]:
    traits = {name: 0 if each.numeric else None for name, each in fleet_rules.traits.items()}
    return {
        "name": ship.name,
        "class": ship.kind,
        "fittings": list(ship.fittings),
        "rank": ship.rank,
        **traits,
        **ship.traits,
        "points": plain_number(fleet_rules.cost(ship)),
    }


def plain_number(value: float) -> float:
    return int(value) if value == int(value) else value
