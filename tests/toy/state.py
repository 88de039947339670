"""The models of the book and of a battle's state."""

from typing import Annotated

from rules.battle.play.victory import Scoring
from rules.battle.state import Ship, Table
from rules.model import Frozen, Span, Spans, TargetNumber
from rules.sea.geometry import Hull


class BoatClass(Frozen):
    points: Annotated[float, Span(0.5, 100)]
    hull: Annotated[Hull, Spans(length=Span(1.5, 4), beam=Span(0.3, 1))]
    speed: Annotated[float, Span(1, 12)]
    planks: Annotated[int, Span(1, 6)]


class Shooting(Frozen):
    reach: Annotated[float, Span(1, 12)]
    needs: TargetNumber


class Book(Frozen):
    classes: dict[str, BoatClass]
    shooting: Shooting
    scoring: Scoring


class Boat(Ship):
    holes: int = 0


class Pond(Table[Boat]):
    pass
