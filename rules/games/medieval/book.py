"""The figures in `book.toml`, and the span within which house rules may set each."""

from typing import Annotated, Literal, get_args

from rules.battle.display.scene import Silhouette
from rules.battle.play.victory import Scoring
from rules.model import DieModifier, Frozen, Span, Spans, TargetNumber
from rules.sea.geometry import Hull

Sector = Literal["bow", "stern", "port", "starboard", "mast"]
SECTORS: tuple[Sector, ...] = get_args(Sector)
Gait = Literal["straight", "turning", "attack", "astern"]


class Build(Frozen):
    oared: bool
    speeds: Annotated[
        dict[Gait, float],
        Spans(straight=Span(1, 12), turning=Span(1, 12), attack=Span(0, 15), astern=Span(0, 15)),
    ]
    crew: Annotated[int, Span(5, 100)]
    points: Annotated[float, Span(0.5, 200)]
    height: Annotated[int, Span(0, 5)]
    size: Annotated[int, Span(1, 10)]


class ShipClass(Frozen):
    build: str
    hull: Annotated[Hull, Spans(length=Span(0.8, 4), beam=Span(0.2, 1.5))]
    silhouette: Silhouette


class Wind(Frozen):
    shifts: TargetNumber
    clockwise: TargetNumber
    step: Annotated[float, Span(0, 90)]
    arc: Annotated[float, Span(30, 150)]
    fair: Annotated[float, Span(0, 150)]
    gain: Annotated[float, Span(0, 5)]
    furl: Annotated[float, Span(0, 20)]
    drift: Annotated[float, Span(0, 5)]


class Handling(Frozen):
    sweep: Annotated[float, Span(20, 90)]
    leg: Annotated[float, Span(0.5, 3)]
    attacks: Annotated[int, Span(0, 20)]
    rudderless: Annotated[float, Span(1, 6)]
    towing: Annotated[float, Span(1, 6)]
    dismasted: Annotated[float, Span(0, 150)]


class Shoals(Frozen):
    sectors: tuple[Sector, ...]
    passes: TargetNumber
    long_clears: TargetNumber
    round_clears: TargetNumber
    refloat: TargetNumber
    beach: Annotated[float, Span(0.5, 10)]


class Ramming(Frozen):
    attack: DieModifier
    glancing: DieModifier
    glancing_angle: Annotated[float, Span(0, 90)]
    bardi: DieModifier
    sticks: TargetNumber
    collision: DieModifier


class Weapon(Frozen):
    range: Annotated[float, Span(0.5, 15)]
    close: Annotated[float, Span(0, 15)]
    needs_close: TargetNumber
    needs_far: TargetNumber


class Bows(Weapon):
    higher: DieModifier
    kills: Annotated[int, Span(0, 20)]
    kills_on_six: Annotated[int, Span(0, 20)]


class Artillery(Weapon):
    arc: Annotated[float, Span(5, 180)]


class Fire(Frozen):
    self_ignites: TargetNumber
    catches: TargetNumber
    spreads: TargetNumber
    crew_per_turn: Annotated[int, Span(2, 100)]
    points_per_turn: Annotated[int, Span(1, 10)]


class Damage(Frozen):
    table: Annotated[tuple[int, ...], Span(0, 10)]
    sector: Annotated[int, Span(1, 10)]
    crippled: Annotated[int, Span(1, 10)]
    slows: Annotated[float, Span(0, 3)]
    castles: Annotated[int, Span(1, 10)]
    rudder: Annotated[int, Span(1, 10)]
    artillery: Annotated[int, Span(1, 10)]
    bardi: DieModifier

    def points(self, score: int) -> int:
        return self.table[max(0, min(score, len(self.table) - 1))]


class Grappling(Frozen):
    reach: Annotated[float, Span(0.2, 2)]
    needs: TargetNumber
    ram_stuck: TargetNumber
    cut: TargetNumber
    cut_prize: TargetNumber
    lashing_angle: Annotated[float, Span(5, 90)]
    tugs: Annotated[int, Span(1, 6)]
    hold_up: Annotated[int, Span(1, 6)]


class Melee(Frozen):
    flagship: DieModifier
    defender_halved: DieModifier
    attacker_halved: DieModifier
    flanker: DieModifier
    siphon: DieModifier
    extra_attacker: DieModifier
    higher: DieModifier
    admiral: TargetNumber
    prize_crew: Annotated[int, Span(1, 20)]


class Morale(Frozen):
    holds: TargetNumber
    admiral_dead: DieModifier


class Book(Frozen):
    flagship_crew: Annotated[int, Span(0, 30)]
    spare_berths: Annotated[int, Span(0, 50)]
    castle_height: Annotated[int, Span(0, 5)]
    ships_per_siphon: Annotated[int, Span(1, 200)]
    builds: dict[str, Build]
    classes: dict[str, ShipClass]
    fittings: Annotated[dict[str, float], Span(0, 200)]
    wind: Wind
    helm: Handling
    shoals: Shoals
    ram: Ramming
    bows: Bows
    artillery: Artillery
    fire: Fire
    damage: Damage
    grapple: Grappling
    melee: Melee
    morale: Morale
    scoring: Scoring

    def __hash__(self) -> int:
        # A book is the key of caches of odds, and its tables cannot be hashed.
        return hash(self.ram)

    def build(self, kind: str) -> Build:
        return self.builds[self.classes[kind].build]
