"""Ships that a line or a row asks for, gathered a detail at a time."""

import math
from dataclasses import dataclass, field
from typing import Any

from rules.battle.state import Rank
from rules.errors import Refusal
from rules.fleets.fleet import MOST_SHIPS, Listed, a_name, require_room
from rules.fleets.yard import Yard
from rules.words import clipped, counted

MOST_FITTINGS = 20
_MOST_OF_A_TRAIT = 999


@dataclass
class Wanted:
    """Some ships that are all alike but for their names."""

    kind: str = ""
    count: int | None = None
    names: list[str] = field(default_factory=list)
    fittings: list[str] = field(default_factory=list)
    rank: Rank | None = None
    traits: dict[str, int | str] = field(default_factory=dict)
    # What the list says that they cost, each or together.
    points: float | None = None
    # If it is so many squadrons, the count is the size of each.
    squadrons: int | None = None
    # A fitting that the list gives a number of, which may be for each ship or among them all.
    numbered: str = ""

    def counts(self, count: int) -> None:
        if self.count not in (None, count):
            raise Refusal(f"It gives two counts, {self.count} and {count}.")
        self.count = count

    def carries(self, fitting: str) -> None:
        self.fittings.append(fitting)
        if len(self.fittings) > MOST_FITTINGS:
            raise Refusal(f"A ship may have {MOST_FITTINGS} fittings at most.")

    def has(self, trait: str, value: int | str) -> None:
        if self.traits.setdefault(trait, value) != value:
            raise Refusal(f"It gives {trait} twice, as {self.traits[trait]} and {value}.")

    def ships(self) -> list[Listed]:
        """The first has the rank of flagship, and those past the names given have none yet."""
        count = max(len(self.names), 1) if self.count is None else self.count
        count *= 1 if self.squadrons is None else self.squadrons
        if self.numbered and count > 1:
            raise Refusal(
                f"It is not clear how many of the {count} have the {self.numbered}. "
                "Leave out its number if all do, and list unlike ships apart."
            )
        if len(self.names) > count:
            raise Refusal(
                f"It has {counted(len(self.names), 'name')} for {counted(count, 'ship')}."
            )
        require_room(count)
        traits = {name: value for name, value in sorted(self.traits.items()) if value}
        return [
            Listed(
                name=name,
                kind=self.kind,
                fittings=tuple(self.fittings),
                rank=None if place and self.rank == "flagship" else self.rank,
                traits=traits,
            )
            for place, name in enumerate(self.names + [""] * (count - len(self.names)))
        ]


def whole(text: str, what: str, least: int, most: int) -> int:
    try:
        value = float(text.replace("−", "-").replace("–", "-"))
    except ValueError:
        value = math.nan
    if not value.is_integer():
        raise Refusal(f"The {what} must be a whole number, not “{clipped(text, 20)}”.")
    if not least <= value <= most:
        raise Refusal(f"The {what} cannot be {clipped(text, 20)}.")
    return int(value)


def a_count(text: str) -> int:
    if text.isdecimal() and len(text) < 10:
        require_room(int(text))
    return whole(text, "count", 0, MOST_SHIPS)


def trait_value(yard: Yard[Any], trait: str, text: str) -> int | str:
    if not yard.traits[trait].numeric:
        return a_name(text)
    return whole(text, trait, -_MOST_OF_A_TRAIT * yard.traits[trait].signed, _MOST_OF_A_TRAIT)
