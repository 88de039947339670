"""Finding a class of ship in any game, from a few letters or a misspelling."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rapidfuzz import fuzz

from rules.errors import Refusal
from rules.fleets.fleet_rules import FleetRules
from rules.words import clipped, key

_EXACT, _BEGINS, _HOLDS, _LEAST = 400, 300, 200, 65
_LONGEST_QUERY = 100


class Found(NamedTuple):
    fleet_rules: FleetRules[Any]
    kind: str
    exact: bool = False

    @property
    def address(self) -> str:
        """Typed back, this finds the same class."""
        return f"{self.fleet_rules.game} {self.kind}"


def game_named(yards: Sequence[FleetRules[Any]], typed: str) -> FleetRules[Any] | None:
    return next((y for y in yards if key(typed) in (key(y.game), key(y.title))), None)


def classes_like(yards: Sequence[FleetRules[Any]], typed: str) -> list[Found]:
    """The likeliest first. A game's name may come before the class's."""
    typed = typed[:_LONGEST_QUERY].strip()
    first, _, rest = typed.partition(" ")
    if fleet_rules := game_named(yards, typed):
        yards, typed = [fleet_rules], ""
    elif (fleet_rules := game_named(yards, first)) and not any(
        y.class_words.get(typed) for y in yards
    ):
        yards, typed = [fleet_rules], rest
    letters, scored = key(typed), []
    for each in yards:
        best = dict.fromkeys(each.classes, 0.0)
        for spelling, kind in each.class_words.known.items():
            best[kind] = max(best[kind], _likeness(letters, spelling))
        scored += [(score, each, kind) for kind, score in best.items() if score >= _LEAST]
    scored.sort(key=lambda each: -each[0])
    return [Found(fleet_rules, kind, score == _EXACT) for score, fleet_rules, kind in scored]


def _likeness(letters: str, spelling: str) -> float:
    if letters == spelling:
        return _EXACT
    if spelling.startswith(letters):
        return _BEGINS
    if letters in spelling:
        return _HOLDS
    # A slip in the first few letters of a long name counts for less than one in all of it.
    begun = fuzz.ratio(letters, spelling[: len(letters)]) - 10 if len(letters) > 3 else 0
    return max(fuzz.ratio(letters, spelling), begun)


def find_classes(yards: Sequence[FleetRules[Any]], typed: str) -> list[Found]:
    found = classes_like(yards, typed) if key(typed) else []
    if not found:
        where = f" in {yards[0].title}" if len(yards) == 1 else ""
        raise Refusal(
            f"No class of ship{where} is like “{clipped(typed)}”. Leave the name out to list them."
        )
    return found
