"""Checking that a fleet list can name each class and fitting, and mean nothing else by it."""

from collections.abc import Iterator
from typing import Any

from rapidfuzz import fuzz

from rules.fleets.fleet_rules import FleetRules, fleet_rules_of
from rules.fleets.lists.files.rows import NOTHING
from rules.fleets.lists.tokens import RANKS, tokens
from rules.fleets.lists.totals import TOTAL
from rules.fleets.spelling import RANK_NAMES, Spellings
from rules.house.limits import Fault, HouseLimits
from rules.words import key

_ALIKE = 80


def clashes(fleet_rules: FleetRules[Any], house_limits: HouseLimits) -> Iterator[Fault]:
    """The names of classes and fittings that a fleet list would misread."""
    kept_in = {"class": house_limits.classes, "fitting": "fittings"}
    reserved = {*map(key, (*RANKS.names, *RANK_NAMES.values(), *fleet_rules.traits)), *NOTHING}
    usual = fleet_rules_of(fleet_rules.game)
    standard = {"class": list(usual.classes), "fitting": list(usual.fittings)}
    for what, words in (("class", fleet_rules.class_words), ("fitting", fleet_rules.fitting_words)):
        for name in words.names:
            if taken := sorted(w for w in reserved if words.known.get(w) == name):
                why = f"“{taken[0]}” has another meaning in a fleet list"
            elif twin := _twin(name, standard[what], what):
                why = f"it would be a new {what}, and change nothing in “{twin}”"
            elif TOTAL.match(name):
                why = "a fleet list would take it for a total"
            elif (read := [each[:2] for each in tokens(fleet_rules, name)]) == [(what, name)]:
                continue
            elif len(read) == 1:
                why = f"a fleet list would take it for the {read[0][0]} “{read[0][1]}”"
            else:
                why = "a fleet list would not read it as one name"
            yield Fault((kept_in[what], name), f"{why}. Choose another name.")
        for name in words.names:
            for also in fleet_rules.spellings(name) if what == "class" else ():
                if (other := _plural_of(also, words.names)) not in (None, name):
                    yield Fault(
                        (kept_in[what], name, "also"), f"“{also}” already means the {other}."
                    )


def _plural_of(word: str, names: list[str]) -> str | None:
    return Spellings("", dict.fromkeys(names, ())).get(word)


def _twin(name: str, standard: list[str], what: str) -> str | None:
    """The standard one that a new name was most likely meant for."""
    if name in standard:
        return None
    # A slip in a class's name shows in its missing keys, but a fitting may be one figure.
    slips = (each for each in standard if fuzz.ratio(key(each), key(name)) > _ALIKE)
    return _plural_of(name, standard) or (next(slips, None) if what == "fitting" else None)
