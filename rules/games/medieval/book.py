"""The shape of `book.toml`."""

from typing import Literal, get_args

from rules.battle.display.scene import Silhouette
from rules.battle.play.victory import Scoring
from rules.model import Frozen
from rules.sea.geometry import Hull

Sector = Literal["bow", "stern", "port", "starboard", "mast"]
SECTORS: tuple[Sector, ...] = get_args(Sector)
Gait = Literal["straight", "turning", "attack", "astern"]


class Build(Frozen):
    oared: bool
    speeds: dict[Gait, float]
    crew: int
    points: float
    height: int
    size: int


class ShipClass(Frozen):
    build: str
    hull: Hull
    silhouette: Silhouette


class Wind(Frozen):
    shifts: int
    clockwise: int
    step: float
    arc: float
    fair: float
    gain: float
    furl: float
    drift: float


class Helm(Frozen):
    sweep: float
    leg: float
    attacks: int
    rudderless: float
    towing: float
    dismasted: float


class Shoals(Frozen):
    sectors: tuple[Sector, ...]
    passes: int
    long_clears: int
    round_clears: int
    refloat: int
    beach: float


class Ramming(Frozen):
    attack: int
    glancing: int
    glancing_angle: float
    bardi: int
    sticks: int
    collision: int


class Weapon(Frozen):
    range: float
    close: float
    needs_close: int
    needs_far: int


class Bows(Weapon):
    higher: int
    kills: int
    kills_on_six: int


class Artillery(Weapon):
    arc: float


class Fire(Frozen):
    self_ignites: int
    catches: int
    spreads: int
    crew_per_turn: int
    points_per_turn: int


class Damage(Frozen):
    table: tuple[int, ...]
    sector: int
    crippled: int
    slows: float
    castles: int
    rudder: int
    artillery: int
    bardi: int

    def points(self, score: int) -> int:
        return self.table[max(0, min(score, len(self.table) - 1))]


class Grappling(Frozen):
    reach: float
    needs: int
    ram_stuck: int
    cut: int
    cut_prize: int
    lashing_angle: float
    tugs: int
    hold_up: int


class Melee(Frozen):
    flagship: int
    defender_halved: int
    attacker_halved: int
    flanker: int
    siphon: int
    extra_attacker: int
    higher: int
    admiral: int
    prize_crew: int


class Morale(Frozen):
    holds: int
    admiral_dead: int


class Book(Frozen):
    flagship_crew: int
    spare_berths: int
    castle_height: int
    ships_per_siphon: int
    builds: dict[str, Build]
    classes: dict[str, ShipClass]
    fittings: dict[str, float]
    wind: Wind
    helm: Helm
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
