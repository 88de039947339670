"""Ships that a line or a row asks for, gathered a detail at a time."""

import math
from dataclasses import dataclass, field
from typing import Any

from rules.battle.state import Rank
from rules.errors import Refusal
from rules.fleets.fleet import MOST_SHIPS, Listed, a_name, require_room
from rules.fleets.fleet_rules import FleetRules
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
    points: list[float] = field(default_factory=list)
    # If it is so many squadrons, the count is the size of each.
    squadrons: int | None = None
    # A fitting that the list gives a number of, which may be for each ship or among them all.
    numbered: str = ""
    # The rest is how it was written. Its class or "squadrons" is in the plural.
    plural: bool = field(default=False, compare=False)
    # Its count is a figure alone beside a class in the singular, as a ship's number would be.
    plain: bool = field(default=False, compare=False)
    # A colon follows it, or it follows the colon or bracket of another in its line.
    opens: bool = field(default=False, compare=False)
    nested: bool = field(default=False, compare=False)
    # Figures after its class, which are a count or a cost.
    figures: list[str] = field(default_factory=list)
    # Its count is such a figure, and what is refused if that is her cost too and no other is one.
    trailing: bool = field(default=False, compare=False)
    doubt: str = field(default="", compare=False)
    # A name that had no quotation marks.
    unquoted: str = field(default="", compare=False)

    @property
    def stated(self) -> bool:
        return self.count is not None or bool(self.names)

    @property
    def uncounted(self) -> bool:
        return self.plural and not self.stated

    @property
    def size(self) -> int:
        count = max(len(self.names), 1) if self.count is None else self.count
        return count * (1 if self.squadrons is None else self.squadrons)

    def counts(self, count: int) -> None:
        if self.count is not None:
            raise Refusal(f"It gives two counts, {self.count} and {count}.")
        self.count = count

    def recount(self, count: int) -> None:
        """Take a count that is given apart from the class, in a column or an option."""
        if self.squadrons == 1 and count == self.count:
            raise Refusal(f"{count} could count ships or squadrons. Leave out “squadron”.")
        if self.squadrons == 1:
            self.squadrons = count
        elif count != self.count:
            self.counts(count)

    def ranks(self, rank: Rank) -> None:
        if self.rank not in (None, rank):
            raise Refusal("A ship cannot be both the flagship and a command ship.")
        self.rank = rank

    def inherit(self, heading: "Wanted", first: bool) -> None:
        self.fittings += [each for each in heading.fittings if each not in self.fittings]
        for trait, value in heading.traits.items():
            self.has(trait, value)
        if heading.rank and (first or heading.rank != "flagship"):
            self.ranks(heading.rank)

    def carries(self, fitting: str) -> None:
        self.fittings.append(fitting)
        if len(self.fittings) > MOST_FITTINGS:
            raise Refusal(f"A ship may have {MOST_FITTINGS} fittings at most.")

    def has(self, trait: str, value: int | str) -> None:
        if self.traits.setdefault(trait, value) != value:
            raise Refusal(f"It gives {trait} twice, as {self.traits[trait]} and {value}.")

    def ship(self) -> Listed:
        """Any one of them, with no name or rank."""
        traits = {name: value for name, value in sorted(self.traits.items()) if value}
        return Listed(name="", kind=self.kind, fittings=tuple(self.fittings), traits=traits)

    def ships(self) -> list[Listed]:
        """The first has the rank of flagship, and those past the names given have none yet."""
        count = self.size
        if self.uncounted:
            raise Refusal(f"It does not say how many. Write it like this: 3x {self.kind}")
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
        ship = self.ship()
        return [
            ship.but(name=name, rank=None if place and self.rank == "flagship" else self.rank)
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


def trait_value(fleet_rules: FleetRules[Any], trait: str, text: str) -> int | str:
    if not fleet_rules.traits[trait].numeric:
        return a_name(text)
    return whole(
        text, trait, -_MOST_OF_A_TRAIT if fleet_rules.traits[trait].signed else 0, _MOST_OF_A_TRAIT
    )
