"""The shape of `book.toml`."""

from typing import Any, Literal

from rules.battle.display.scene import Silhouette
from rules.battle.play.victory import Scoring
from rules.battle.state import Table
from rules.model import Frozen
from rules.sea.geometry import Hull
from rules.words import choose

Harm = Literal["unharmed", "immobile", "sunk"]
Conduct = Literal["free", "move-only", "immobile", "attack-nearest"]
Weapon = Literal["killer-bees", "greek-fire", "cobras", "bees", "snakes", "scorpions"]
Wind = Literal["calm", "north", "west", "east", "south", "choice"]
Change = Literal["none", "shifts", "dies"]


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
    mast: Literal["fixed", "lowers"] | None = None
    # The soldiers that she has room to hide.
    hides: int = 0
    # With one, two or three ships in tow: the share of her speed that she keeps, less inches.
    tows: tuple[tuple[float, float], ...] = ()
    silhouette: Silhouette

    @property
    def berths(self) -> int:
        return self.crew or self.hides


class Fitting(Frozen):
    points: float
    classes: tuple[str, ...]
    # It is left ashore unless this option is played.
    option: str = ""
    # A ship has room for one of these.
    heavy: bool = False
    # By class, the inches that it costs under oars.
    slows: dict[str, float] = {}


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
    greek: int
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


class Command(Frozen):
    radius: dict[str, float]
    ships_per_command: int
    conduct: tuple[tuple[int, Conduct], ...]
    flees: int


class Formations(Frozen):
    gap: float
    column_bonus: float


class Engine(Frozen):
    range: float
    casualties: int
    fire: int
    damage: tuple[tuple[int, Harm], ...] = ()


class Biological(Frozen):
    roll: int
    immobile: int | Literal["always"] = 0
    # The turns in which it costs a die of crew, and what is added to that die.
    bites: int | Literal["always"] = 0
    casualties: int = 0
    fire: int = 0


class Winds(Frozen):
    direction: tuple[tuple[int, Wind], ...]
    change: tuple[tuple[int, Change], ...]


class PointOfSail(Frozen):
    name: str
    up_to: float
    inches: int


class Sail(Frozen):
    points: tuple[PointOfSail, ...]
    load: int
    jettison: int


class ConvoyScoring(Scoring):
    """A cargo brought safely through is no loss, and scores for its own side."""

    def losses(self, table: Table[Any], side: str) -> list[Any]:
        return [ship for ship in super().losses(table, side) if not ship.delivered]

    def score(self, table: Table[Any], side: str) -> float:
        ships = (ship for ship in table.ships.values() if ship.side == side and ship.delivered)
        return super().score(table, side) + float(sum(ship.points for ship in ships))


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
    scoring: ConvoyScoring
    command: Command
    formation: Formations
    artillery: dict[str, Engine]
    dolphin: tuple[tuple[int, Harm], ...]
    weapons: dict[Weapon, Biological]
    wind: Winds
    sail: Sail

    def __hash__(self) -> int:
        # A book is the key of caches of odds, and its tables cannot be hashed.
        return hash(self.ram)

    def class_name(self, typed: str) -> str:
        if typed in self.classes:
            return typed
        spellings = {name: name for name in self.classes}
        spellings |= {also: name for name, each in self.classes.items() for also in each.also}
        return choose("class of ship", typed, spellings)

    def fitting_name(self, typed: str) -> str:
        return choose("fitting", typed, {name: name for name in self.fittings})

    def ship_class(self, typed: str) -> ShipClass:
        return self.classes[self.class_name(typed)]
