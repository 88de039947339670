"""The types of the figures in `book.toml`, which house rules can change."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from rules.criticals.tables import Tables, standard_tables
from rules.dice.procedure import Standing
from rules.games.manowar.template import Aim, Chart, Template
from rules.model import DieModifier, Frozen, Span, TargetNumber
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
    # Whether a location that was wrecked already adds that to a stone that falls through it.
    wrecks_slow: bool = True

    @property
    def reach(self) -> float:
        return self.bands[-1].reach


class Weapon(Frozen):
    """A kind of gun. With nothing said, it is a cannon that gives no grapeshot."""

    standing: Standing = "house"
    # If not the length of the range ruler.
    range: Annotated[float | None, Span(1, 18)] = None
    # It cannot fire at a ship as near as this. "close" is the ruler's first band.
    least: Annotated[float | Literal["close"], Span(0, 15)] = 0.0
    # For each gun.
    dice: Annotated[int, Span(1, 3)] = 1
    # Added to the target's saves, and so is the range band's modifier unless `bands` is false.
    save: DieModifier = 0
    bands: bool = True
    aim: Aim | Literal["either"] = "either"
    grapeshot: bool = False
    # A shot that is not saved goes on to the level beneath.
    falls: bool = False
    # A location that fails its save catches fire.
    ignites: bool = False


_CATAPULT = Weapon(standing="source", least="close", bands=False, aim="high", falls=True)
# Those of a stored book that lists none.
_FIRST_WEAPONS = {
    "cannon": Weapon(standing="source", grapeshot=True),
    "catapult": _CATAPULT,
    "bigchukka": _CATAPULT.model_copy(update={"save": -1}),
}


class Ramming(Frozen):
    run: Annotated[float, Span(0, 9)]
    charts: dict[Chart, tuple[tuple[Annotated[int, Span(1, 12)], Annotated[int, Span(0, 6)]], ...]]


class Charts(Frozen):
    critical: Annotated[tuple[tuple[int, CriticalKind], ...], Span(1, 20)]
    stove_in: Annotated[int, Span(1, 6)]
    blaze: Annotated[tuple[tuple[int, BlazeKind], ...], Span(1, 20)]


class EndPhase(Frozen):
    rescue_reach: Annotated[float, Span(0, 9)]
    # With 0 it is cleared in every end phase, with no roll.
    debris: Annotated[int, Span(0, 7)]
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
    weapons: dict[str, Weapon] = _FIRST_WEAPONS
    ram: Ramming
    tables: Charts
    end: EndPhase
    # Wizards, with their points. They are paid for, and do nothing.
    fittings: dict[str, Annotated[float, Span(0, 500)]] = {}
    cards: dict[str, Card]
    classes: dict[str, Template]
    # Copied in, so that a battle keeps these figures too.
    criticals: Tables = Field(default_factory=standard_tables)

    @model_validator(mode="before")
    @classmethod
    def _with_bigchukka_as_a_weapon(cls, data: Any) -> Any:
        """Stored books and house files may give its save as `firing.bigchukka`."""
        if not isinstance(data, dict) or not isinstance(data.get("firing"), dict):
            return data
        firing, weapons = dict(data["firing"]), data.get("weapons", _FIRST_WEAPONS)
        save, usual = firing.pop("bigchukka", None), _FIRST_WEAPONS["bigchukka"]
        if save not in (None, usual.save) and isinstance(weapons, dict):
            weapons = weapons | {"bigchukka": usual.model_dump() | {"save": save}}
        return data | {"firing": firing, "weapons": weapons}

    def __hash__(self) -> int:
        # A book is the key of many caches, and comparing two is slower than what they save.
        return id(self)

    def class_name(self, typed: str) -> str:
        return choose("class of ship", typed, {name: name for name in self.classes})

    def weapon_name(self, typed: str) -> str:
        return choose("weapon", typed, {name: name for name in self.weapons})

    def moving_of(self, kind: str) -> Moving:
        turn = self.classes[kind].turn
        return self.moving.model_copy(update={"turn": turn}) if turn else self.moving

    def ram_run(self, kind: str) -> float:
        run = self.classes[kind].ram_run
        return self.ram.run if run is None else run

    def template(self, typed: str) -> Template:
        return self.classes.get(typed) or self.classes[self.class_name(typed)]
