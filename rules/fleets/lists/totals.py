"""The totals that a list states, which are checked and are no ships."""

import re
from typing import Any

from rules.errors import Refusal
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists import lexicon
from rules.fleets.lists.entries import entries
from rules.fleets.lists.reading import Sum, Tally
from rules.fleets.lists.tokens import points_of, tokens

TOTAL = re.compile(
    r"[*_=+(\[ ]*(grand |sub-? ?|fleet |army |list |points? )?(totals?|sum)\b", re.IGNORECASE
)
_FIGURE = re.compile(r"\d{1,9}(?:[.,]\d{1,2}(?!\d))?")
_THOUSANDS = re.compile(r"(?<=\d)[,. ](?=\d{3}\b)")
_POINTS_ALONE = re.compile(
    r"[*_=( ]*((points|pts|cost)( spent| used)?[*_:= ]+[\d.,/ ]+(points|pts)?"
    r"|(\d+ (ships|hulls|units)\W+)?\d[\d.,/ ]*(points|pts)( in all| total| exactly)?"
    r"(\W+\d+ (ships|hulls|units))?"
    r"|\d+ (ships|hulls|elements|units|bases)( in all| in total| total)?|= ?\d+)[*_).! ]*",
    re.IGNORECASE,
)
# The limit in "16/40" or "16 of 40", and what is left of it.
_NO_SUM = re.compile(
    r"(/|\bof\b|\blimit\b\W*)\s*[\d.,]+|[\d.,]+ ?(points|pts)? ?(left|spare|unspent)", re.IGNORECASE
)
_SUM = re.compile(
    r"(\d[\d.,]*)\s*(ships?|units?|models?|elements|bases|points?|pts?)?", re.IGNORECASE
)
_LONGEST = 300


def is_total(line: str) -> bool:
    return bool(TOTAL.match(line) or (len(line) < 40 and _POINTS_ALONE.fullmatch(line)))


def figures_in(text: str) -> list[float]:
    """Only for checking stated points and totals, so a guess at "1.000" does no harm."""
    return [float(each.replace(",", ".")) for each in _FIGURE.findall(_THOUSANDS.sub("", text))]


def points_in(fleet_rules: FleetRules[Any], heading: str) -> list[Sum]:
    return [Sum(points_of(each)) for each in tokens(fleet_rules, heading) if each.kind == "points"][
        :1
    ]


def read_total(tally: Tally, place: str, line: str) -> None:
    text = TOTAL.sub("", line, count=1)
    if len(text) > _LONGEST:
        raise Refusal("It is too long to be a total.")
    if lexicon.has_vessel(tally.fleet_rules, re.sub(r"(?i)\bships?\b", "", text)):
        return _require_summary(tally, text)
    sums = []
    for digits, unit in _SUM.findall(_THOUSANDS.sub("", _NO_SUM.sub("", text))):
        figure = figures_in(digits)[0]
        if unit.casefold().startswith("p") or (not unit and re.search("(?i)p(oin)?ts|cost", text)):
            sums.append(Sum(figure))
        else:
            sums.append(Sum(figure, "ships" if unit else "either"))
    return tally.total(place, sums)


def _require_summary(tally: Tally, text: str) -> None:
    """As in "Total: 4 triremes", under the lines that list them."""
    try:
        agrees = tally.holds(entries(tally.fleet_rules, text))
    except Refusal:
        agrees = False
    if not agrees:
        raise Refusal(
            "It is a total, but has ships that are not those above it. "
            "Put them on a line of their own, and a ship's name in double quotes."
        )
