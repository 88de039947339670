"""The types of the figures in `book.toml`, which house rules can change."""

from decimal import Decimal
from typing import Annotated

from rules.battle.display.scene import Silhouette
from rules.games.trierarch.play.victory import Victory
from rules.model import DieModifier, Frozen, Span
from rules.words import choose

# The name of a type in the book. House rules may add to the four.
Kind = str
RAMMERS: Kind = "rammers"


class UnitType(Frozen):
    points: Annotated[Decimal, Span(0.5, 50)]
    speed: Annotated[float, Span(2, 20)]
    factor: Annotated[int, Span(0, 9)]
    supported_by: tuple[Kind, ...]
    # When beaten but not doubled: by these types always, and by a ram if it fears one.
    destroyed_by: tuple[Kind, ...] = ()
    fears_rams: bool = False
    silhouette: Silhouette


class Quality(Frozen):
    # The share of the basic cost that each grade adds.
    # The worst grade must still cost something.
    cost: Annotated[Decimal, Span(0, 0.19)]
    bonus: Annotated[int, Span(0, 3)]


class Command(Frozen):
    initiative: Annotated[int, Span(2, 6)]
    # In PIPs.
    move: Annotated[int, Span(1, 3)]
    far: Annotated[int, Span(0, 3)]
    backing: Annotated[int, Span(0, 3)]
    # In SL from the flagship.
    reach: Annotated[float, Span(4, 200)]
    behind_land: Annotated[float, Span(4, 200)]


class Moving(Frozen):
    astern: Annotated[float, Span(0.1, 1)]
    wheel: Annotated[float, Span(30, 90)]
    slide: Annotated[float, Span(0.5, 4)]
    zone: Annotated[float, Span(1, 8)]


class Combat(Frozen):
    flagship: DieModifier
    support: DieModifier
    flank: DieModifier
    doubled: Annotated[int, Span(2, 5)]
    recoil: Annotated[float, Span(1, 8)]
    pursuit: Annotated[int, Span(0, 16)]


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
