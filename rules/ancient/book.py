"""The shape of `book.toml`."""

from rules.battle.scene import Silhouette
from rules.battle.victory import Scoring
from rules.model import Frozen
from rules.sea.geometry import Hull
from rules.words import choose


class ShipClass(Frozen):
    # Other spellings of its name.
    also: tuple[str, ...] = ()
    crew: int
    ahead: float
    astern: float
    pivot: float
    size: int
    points: float
    hull: Hull
    ram: bool = True
    silhouette: Silhouette


class Fitting(Frozen):
    points: float
    classes: tuple[str, ...]


class Ramming(Frozen):
    run: float
    off_square: float
    sinks: int
    disables: int
    larger: int
    smaller: int
    immobile: int
    bow_to_bow: int


class Swiping(Frozen):
    needs: int


class Missiles(Frozen):
    range: float
    needs: int
    crew_per_casualty: int


class Fire(Frozen):
    catches: int
    put_out: int
    failures_to_sink: int


class Grappling(Frozen):
    reach: float
    needs: int
    with_corvus: int
    cut: int


class Melee(Frozen):
    rounds: int
    crew_per_bonus: int
    corvus: int


class Book(Frozen):
    veer: float
    classes: dict[str, ShipClass]
    fittings: dict[str, Fitting]
    ram: Ramming
    swipe: Swiping
    missiles: Missiles
    fire: Fire
    grapple: Grappling
    melee: Melee
    scoring: Scoring

    def class_name(self, typed: str) -> str:
        if typed in self.classes:
            return typed
        spellings = {name: name for name in self.classes}
        spellings |= {also: name for name, each in self.classes.items() for also in each.also}
        return choose("class of ship", typed, spellings)

    def ship_class(self, typed: str) -> ShipClass:
        return self.classes[self.class_name(typed)]
