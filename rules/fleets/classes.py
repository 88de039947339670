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


def game_named(game_rules: Sequence[FleetRules[Any]], typed: str) -> FleetRules[Any] | None:
    return next(
        (each for each in game_rules if key(typed) in (key(each.game), key(each.title))), None
    )


def classes_like(
    game_rules: Sequence[FleetRules[Any]], typed: str, here: str | None = None
) -> list[Found]:
    """The classes that the text could mean, likeliest first. It may begin with a game's name.

    Those of the game that is played `here` come before any other game's but its very name.
    """
    typed = typed[:_LONGEST_QUERY].strip()
    first, _, rest = typed.partition(" ")
    if fleet_rules := game_named(game_rules, typed):
        game_rules, typed = [fleet_rules], ""
    elif (fleet_rules := game_named(game_rules, first)) and not any(
        each.class_words.get(typed) for each in game_rules
    ):
        game_rules, typed = [fleet_rules], rest
    letters, scored = key(typed), []
    for each in game_rules:
        best = dict.fromkeys(each.classes, 0.0)
        for spelling, kind in {**each.numbers, **each.class_words.known}.items():
            best[kind] = max(best[kind], _likeness(letters, spelling))
        scored += [(score, each, kind) for kind, score in best.items() if score >= _LEAST]
    scored.sort(key=lambda each: (each[0] != _EXACT, each[1].game != here, -each[0]))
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


def find_classes(
    game_rules: Sequence[FleetRules[Any]], typed: str, here: str | None = None
) -> list[Found]:
    found = classes_like(game_rules, typed, here) if key(typed) else []
    if not found:
        where = f" in {game_rules[0].title}" if len(game_rules) == 1 else ""
        raise Refusal(
            f"No class of ship{where} is like “{clipped(typed)}”. Leave the name out to list them."
        )
    return found
