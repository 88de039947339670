"""The headings of a table of ships, and what each column holds."""

import re
from collections.abc import Sequence
from typing import Any

from rules.errors import Refusal
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists.reading import LABELS
from rules.fleets.spelling import Spellings
from rules.words import clipped, key

_HEADINGS = {
    "class": "class classes shipclass classname",
    "type": "type shiptype unittype kind classtype",
    "ship": "ship unit vessel",
    "ships": "ships units vessels",
    "name": "name names shipname unitname",
    "count": "count qty quantity amount howmany numberofships noofships shipcount",
    "number": "number no nr num",
    "fittings": "fittings fitting equipment upgrades options extras gear",
    "rank": "rank",
    "flagship": "flagship flag admiral",
    "points": "points pts cost pointseach",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()} | LABELS
# Any of these can hold the class. The first that a table has is the one that does.
_OF_CLASS = ("class", "type", "ship", "ships")
# With a fitting's name after it, the role of a column of yes or no.
FITTED = "fitting "
_ASIDE = re.compile(r"\([^()]*\)|\d+\s*$")
_LONGEST_HEADING = 40


def _bare(heading: str) -> str:
    return _ASIDE.sub("", heading) if len(heading) <= _LONGEST_HEADING else ""


def _role(heading: str) -> str:
    return "number" if heading.strip() == "#" else _ROLES.get(key(_bare(heading)), "")


def headings_in(cells: Sequence[str]) -> int:
    """How many headings a row has, if one of them is the class's."""
    cells = [cell[: 2 * _LONGEST_HEADING] for cell in cells]
    # A pasted list can have such a word between commas, in a name.
    if any(
        '"' in cell or (key(cell.partition(": ")[0]) in LABELS and ": " in cell) for cell in cells
    ):
        return 0
    roles = [_role(cell) for cell in cells]
    return sum(map(bool, roles)) if set(roles) & set(_OF_CLASS) else 0


def _fitted(fleet_rules: FleetRules[Any], heading: str) -> str:
    fitting = fleet_rules.fitting_words.get(_bare(heading))
    return FITTED + fitting if fitting else ""


def may_hold_class(heading: str) -> bool:
    return _role(heading) in _OF_CLASS


def roles_of(fleet_rules: FleetRules[Any], header: Sequence[str]) -> list[str]:
    """For each column: a role, one of the game's traits, or nothing if it has no use."""
    traits = Spellings("trait", {name: each.also for name, each in fleet_rules.traits.items()})
    roles = [
        _role(each) or traits.get(_bare(each)) or _fitted(fleet_rules, each) for each in header
    ]
    holds_class = next((role for role in _OF_CLASS if role in roles), None)
    if not holds_class:
        raise Refusal("It gives no class.")
    for heading in header:
        if fleet_rules.traits.get("squadron") and re.search(r"(?i)\bsq(uadro)?ns\b", heading):
            raise Refusal(
                f"“{clipped(heading)}” could count ships or squadrons. Give ships under Count, "
                "and a squadron's name under Squadron."
            )
    meant = {
        "type": "",
        "ship": "" if "name" in roles else "name",
        "ships": "" if "count" in roles else "count",
        "number": "" if "count" in roles else "number",
        holds_class: "class",
    }
    roles = [meant.get(role, role) for role in roles]
    for role in sorted(set(roles) - {"", "fittings", "points"}):
        if roles.count(role) > 1:
            raise Refusal(f"Two columns give the {role}. Remove one, or change its heading.")
    return roles
