"""The models of the book and of a battle's state."""

from pydantic import Field

from rules.battle.play.victory import Scoring
from rules.battle.state import Ship, Table
from rules.model import Frozen
from rules.sea.geometry import Hull


class BoatClass(Frozen):
    points: float = Field(gt=0, le=100)
    hull: Hull
    speed: float = Field(ge=1, le=12)
    planks: int = Field(ge=1, le=6)


class Shooting(Frozen):
    reach: float = Field(ge=1, le=12)
    needs: int = Field(ge=1, le=6)


class Book(Frozen):
    classes: dict[str, BoatClass]
    shooting: Shooting
    scoring: Scoring


class Boat(Ship):
    holes: int = 0


class Pond(Table[Boat]):
    pass
