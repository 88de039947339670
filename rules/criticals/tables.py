"""The figures in `tables.toml`, and what house rules may set each to."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import Field, field_validator

from rules.model import Frozen, Span, TargetNumber

T = TypeVar("T")
Face = Annotated[int, Field(ge=1, le=6)]
# 7 is never.
Least = Annotated[int, Field(ge=1, le=7)]
Amount = Annotated[int, Field(ge=0, le=99)]
Figure = Annotated[int, Field(ge=0, le=999)]
Sides = Annotated[tuple[T, ...], Field(min_length=1, max_length=100)]

Severity = Literal["scratch", "deep-wound", "slow-kill"]
BodyPart = Literal["head", "torso", "limb"]
Special = Literal[
    "fuel-leak",
    "tank",
    "explodes",
    "engine",
    "rudder",
    "fabric",
    "struts",
    "weapon",
    "observer",
    "pilot",
]
# The mildest first.
Effect = Literal["stunned", "weapon", "immobilised", "destroyed"]
Rank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
CardHit = Literal["radar", "gunnery", "speed", "hull", "bridge", "magazine"]
Struck = Literal[
    "turret",
    "barbette",
    "casemate",
    "gun",
    "bow",
    "funnel",
    "uptakes",
    "mast",
    "engines",
    "conning-tower",
    "aft-deck",
    "nothing",
]


class Ironclad(Frozen):
    frees_steering: TargetNumber
    boiler_fire: TargetNumber
    boiler_explodes: TargetNumber
    gun_crew: Annotated[Amount, Span(0, 9)]
    gun_fire: TargetNumber
    mast_to_starboard: TargetNumber


class VikingStart(Frozen):
    melee: Face
    armor: Annotated[int, Field(ge=0, le=6)]


class Viking(Frozen):
    hit: Face
    armor: Face
    morale_reach: Amount
    start: VikingStart


class GladiatorStart(Frozen):
    action_dice: Amount


class Gladiator(Frozen):
    fatigue: Amount
    limb_dice: Amount
    severity: Sides[Severity]
    place: Sides[BodyPart]
    bleed: Amount
    start: GladiatorStart


class AircraftStart(Frozen):
    fuel: Figure
    weapons: Amount
    airframe_boxes: Amount
    airframe_triangles: Annotated[int, Field(ge=1, le=99)]
    engine_boxes: Amount
    engine_triangles: Annotated[int, Field(ge=1, le=99)]


class Aircraft(Frozen):
    leak: Amount
    jam: Amount
    lost_speeds: Annotated[tuple[Amount, ...], Field(min_length=1, max_length=9)]
    strain: Least
    results: Sides[Special]
    explodes: Least
    start: AircraftStart


class VehicleStart(Frozen):
    weapons: Amount


class Vehicle(Frozen):
    effects: Sides[Effect]
    stunned: Amount
    start: VehicleStart


class Card(Frozen):
    hit: CardHit
    shooting: Amount = 0
    speed: Amount = 0
    hull: Amount = 0
    captain: Amount = 0


class WarshipStart(Frozen):
    hull: Annotated[int, Field(ge=1, le=999)]
    captain: Amount
    shooting: Amount
    speed: Amount


class Warship(Frozen):
    suits: Annotated[int, Field(ge=1, le=8)]
    magazine: Annotated[int, Field(ge=2, le=13)]
    cards: dict[Rank, Card]
    start: WarshipStart

    @field_validator("cards")
    @classmethod
    def _whole(cls, cards: dict[Rank, Card]) -> dict[Rank, Card]:
        if missing := [rank for rank in get_args(Rank) if rank not in cards]:
            raise ValueError(f"the card {missing[0]} is missing")
        return cards


class PredreadnoughtStart(Frozen):
    speed: Amount
    turrets: Amount
    casemates: Amount
    guns: Amount


class Predreadnought(Frozen):
    knots: Amount
    silenced: Amount
    steering: Amount
    results: Sides[Struck]
    start: PredreadnoughtStart


def _standard(system: str) -> Any:
    """Man O' War battles have stored books that hold the ironclad table alone."""
    return Field(default_factory=lambda: getattr(standard_tables(), system))


class Tables(Frozen):
    ironclad: Ironclad
    viking: Viking = _standard("viking")
    gladiator: Gladiator = _standard("gladiator")
    aircraft: Aircraft = _standard("aircraft")
    vehicle: Vehicle = _standard("vehicle")
    warship: Warship = _standard("warship")
    predreadnought: Predreadnought = _standard("predreadnought")


@cache
def standard_tables() -> Tables:
    text = files("rules.criticals").joinpath("tables.toml").read_text(encoding="utf-8")
    return Tables.model_validate(tomllib.loads(text))
