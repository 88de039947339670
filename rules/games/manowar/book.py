"""The types of the figures in `book.toml`, which house rules can change."""

from typing import Annotated, Literal

from pydantic import Field

from rules.criticals.tables import Tables, standard_tables
from rules.games.manowar.template import Chart, Template
from rules.model import DieModifier, Frozen, Span, TargetNumber
from rules.sea.geometry import within
from rules.words import choose

Shock = Literal["panic", "no-move", "no-fire"]
CriticalKind = Literal[Shock, "crew", "holed", "fire", "stove-in", "magazine"]
BlazeKind = Literal["spreads", "burns", "out"]


class Deployment(Frozen):
    depth: Annotated[float, Span(5, 20)]
    flank: Annotated[float, Span(0, 14)]


class Moving(Frozen):
    turn: Annotated[float, Span(20, 90)]
    turn_cost: Annotated[float, Span(0.5, 4)]
    wind_behind: Annotated[float, Span(0, 90)]
    head_to_wind: Annotated[float, Span(10, 80)]
    spin: Annotated[float, Span(30, 180)]
    back_off: Annotated[float, Span(0.5, 6)]
    warp_reach: Annotated[float, Span(0, 6)]
    aground_damage: Annotated[int, Span(1, 6)]

    @property
    def per_degree(self) -> float:
        return self.turn_cost / self.turn


class Band(Frozen):
    name: str
    reach: Annotated[float, Span(1, 18)]
    save: DieModifier


class Firing(Frozen):
    arc: Annotated[float, Span(20, 170)]
    bands: tuple[Band, ...]
    always_fails: Annotated[int, Span(0, 5)]
    per_level: DieModifier
    bigchukka: DieModifier

    @property
    def reach(self) -> float:
        return self.bands[-1].reach

    def band(self, distance: float, stone: bool = False) -> Band | None:
        """None if the weapon cannot fire at that range."""
        for band in self.bands:
            if within(distance, band.reach):
                return None if stone and band is self.bands[0] else band
        return None


class Ramming(Frozen):
    run: Annotated[float, Span(0, 9)]
    charts: dict[Chart, tuple[tuple[Annotated[int, Span(1, 12)], Annotated[int, Span(0, 6)]], ...]]


class Charts(Frozen):
    critical: Annotated[tuple[tuple[int, CriticalKind], ...], Span(1, 20)]
    stove_in: Annotated[int, Span(1, 6)]
    blaze: Annotated[tuple[tuple[int, BlazeKind], ...], Span(1, 20)]


class EndPhase(Frozen):
    rescue_reach: Annotated[float, Span(0, 9)]
    debris: TargetNumber
    repair: TargetNumber


Perk = Literal[
    "boarding", "crew", "rerolls", "heavy_shot", "waterline", "waterline_save", "move", "blaze"
]
_PERKS = {
    "boarding": "{:+} in boarding",
    "crew": "{:+} crew",
    "rerolls": "rerolls {} miss a turn",
    "heavy_shot": "{:+} to saves, once",
    "waterline": "{:+} waterline box",
    "waterline_save": "{:+} to waterline saves",
    "move": "{:+} move",
    "blaze": "{:+} on blaze rolls",
}


class Card(Frozen):
    kind: Literal["crew", "guns", "hull", "special"]
    boarding: Annotated[int, Span(0, 2)] = 0
    crew: Annotated[int, Span(0, 2)] = 0
    rerolls: Annotated[int, Span(0, 2)] = 0
    heavy_shot: Annotated[int, Span(-3, 0)] = 0
    waterline: Annotated[int, Span(0, 2)] = 0
    waterline_save: Annotated[int, Span(0, 2)] = 0
    move: Annotated[int, Span(0, 3)] = 0
    blaze: Annotated[int, Span(0, 2)] = 0

    @property
    def does(self) -> str:
        told = (text.format(n) for perk, text in _PERKS.items() if (n := getattr(self, perk)))
        return ", ".join(told).replace("-", "−")


class Book(Frozen):
    formation: Annotated[float, Span(2, 30)]
    squadron: Annotated[int, Span(1, 6)]
    deployment: Deployment
    extra_card: Annotated[float, Span(0, 500)]
    withdrawn_honours: Annotated[float, Span(0, 1)]
    winning_honours: Annotated[float, Span(0.1, 1)]
    moving: Moving
    firing: Firing
    ram: Ramming
    tables: Charts
    end: EndPhase
    cards: dict[str, Card]
    classes: dict[str, Template]
    # Copied in, so that a battle keeps these figures too.
    criticals: Tables = Field(default_factory=standard_tables)

    def __hash__(self) -> int:
        # A book is the key of many caches, and comparing two is slower than what they save.
        return id(self)

    def class_name(self, typed: str) -> str:
        return choose("class of ship", typed, {name: name for name in self.classes})

    def template(self, typed: str) -> Template:
        return self.classes.get(typed) or self.classes[self.class_name(typed)]
