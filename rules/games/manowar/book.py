"""The types of the figures in `book.toml`, which house rules can change."""

from typing import Literal

from pydantic import Field

from rules.criticals.tables import Tables, standard_tables
from rules.games.manowar.template import Chart, Template
from rules.model import Frozen
from rules.sea.geometry import within
from rules.words import choose

Shock = Literal["panic", "no-move", "no-fire"]
CriticalKind = Literal[Shock, "crew", "holed", "fire", "stove-in", "magazine"]
BlazeKind = Literal["spreads", "burns", "out"]


class Deployment(Frozen):
    depth: float
    flank: float


class Moving(Frozen):
    turn: float
    turn_cost: float
    wind_behind: float
    head_to_wind: float
    spin: float
    back_off: float
    warp_reach: float
    aground_damage: int

    @property
    def per_degree(self) -> float:
        return self.turn_cost / self.turn


class Band(Frozen):
    name: str
    reach: float
    save: int


class Firing(Frozen):
    arc: float
    bands: tuple[Band, ...]
    always_fails: int
    per_level: int
    bigchukka: int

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
    run: float
    charts: dict[Chart, tuple[tuple[int, int], ...]]


class Charts(Frozen):
    critical: tuple[tuple[int, CriticalKind], ...]
    stove_in: int
    blaze: tuple[tuple[int, BlazeKind], ...]


class EndPhase(Frozen):
    rescue_reach: float
    debris: int
    repair: int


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
    boarding: int = 0
    crew: int = 0
    rerolls: int = 0
    heavy_shot: int = 0
    waterline: int = 0
    waterline_save: int = 0
    move: int = 0
    blaze: int = 0

    @property
    def does(self) -> str:
        told = (text.format(n) for perk, text in _PERKS.items() if (n := getattr(self, perk)))
        return ", ".join(told).replace("-", "−")


class Book(Frozen):
    formation: float
    squadron: int
    deployment: Deployment
    extra_card: float
    withdrawn_honours: float
    winning_honours: float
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
