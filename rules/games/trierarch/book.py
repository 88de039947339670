"""The types of the figures in `book.toml`, which house rules can change."""

from decimal import Decimal

from rules.battle.display.scene import Silhouette
from rules.games.trierarch.play.victory import Victory
from rules.model import Frozen
from rules.words import choose

# The name of a type in the book. House rules may add to the four.
Kind = str
RAMMERS: Kind = "rammers"


class UnitType(Frozen):
    points: Decimal
    speed: float
    factor: int
    supported_by: tuple[Kind, ...]
    # When beaten but not doubled: by these types always, and by a ram if it fears one.
    destroyed_by: tuple[Kind, ...] = ()
    fears_rams: bool = False
    silhouette: Silhouette


class Quality(Frozen):
    # The share of the basic cost that each grade adds.
    cost: Decimal
    bonus: int


class Command(Frozen):
    initiative: int
    # In PIPs.
    move: int
    far: int
    backing: int
    # In SL from the flagship.
    reach: float
    behind_land: float


class Moving(Frozen):
    astern: float
    wheel: float
    slide: float
    zone: float


class Combat(Frozen):
    flagship: int
    support: int
    flank: int
    doubled: int
    recoil: float
    pursuit: int


class Book(Frozen):
    types: dict[Kind, UnitType]
    quality: Quality
    command: Command
    moving: Moving
    combat: Combat
    scoring: Victory

    def type_name(self, typed: str) -> Kind:
        return choose("type", typed, {name: name for name in self.types})

    def cost(self, kind: Kind, quality: int) -> Decimal:
        return self.types[kind].points * (1 + quality * self.quality.cost)

    def __hash__(self) -> int:
        """So that the odds of a combat can be remembered."""
        return hash(self.combat)
