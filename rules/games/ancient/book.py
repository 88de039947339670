"""The figures in `book.toml`, and the span within which house rules may set each."""

from typing import Annotated, Any, Literal

from rules.battle.display.scene import Silhouette
from rules.battle.play.victory import Scoring
from rules.battle.state import Table
from rules.model import DieModifier, Frozen, Span, Spans, TargetNumber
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
    crew: Annotated[int, Span(0, 100)]
    ahead: Annotated[float, Span(1, 15)]
    astern: Annotated[float, Span(0.5, 15)]
    pivot: Annotated[float, Span(30, 360)]
    size: Annotated[int, Span(1, 10)]
    points: Annotated[float, Span(0.5, 200)]
    hull: Annotated[Hull, Spans(length=Span(0.8, 4), beam=Span(0.2, 1.5))]
    ram: bool = True
    mast: Literal["fixed", "lowers"] | None = None
    # The soldiers that she has room to hide.
    hides: Annotated[int, Span(0, 100)] = 0
    # With one, two or three ships in tow: the share of her speed that she keeps, less inches.
    tows: tuple[tuple[Annotated[float, Span(0.1, 1)], Annotated[float, Span(0, 10)]], ...] = ()
    silhouette: Silhouette

    @property
    def berths(self) -> int:
        return self.crew or self.hides


class Fitting(Frozen):
    points: Annotated[float, Span(0, 200)]
    classes: tuple[str, ...]
    # It is left ashore unless this option is played.
    option: str = ""
    # A ship has room for one of these.
    heavy: bool = False
    # By class, the inches that it costs under oars.
    slows: Annotated[dict[str, float], Span(0, 10)] = {}


class Ramming(Frozen):
    run: Annotated[float, Span(0, 4)]
    off_square: Annotated[float, Span(5, 90)]
    sinks: Annotated[int, Span(1, 12)]
    disables: Annotated[int, Span(1, 12)]
    larger: DieModifier
    smaller: DieModifier
    immobile: DieModifier
    bow_to_bow: DieModifier


class Swiping(Frozen):
    needs: TargetNumber


class Missiles(Frozen):
    range: Annotated[float, Span(0.1, 10)]
    needs: TargetNumber
    crew_per_casualty: Annotated[int, Span(1, 100)]


class Fire(Frozen):
    catches: TargetNumber
    put_out: TargetNumber
    greek: DieModifier
    failures_to_sink: Annotated[int, Span(1, 9)]


class Grappling(Frozen):
    reach: Annotated[float, Span(0.2, 2)]
    needs: TargetNumber
    with_corvus: TargetNumber
    cut: TargetNumber


class Melee(Frozen):
    rounds: Annotated[int, Span(1, 4)]
    crew_per_bonus: Annotated[int, Span(5, 100)]
    corvus: DieModifier


class Command(Frozen):
    radius: Annotated[dict[str, float], Span(1, 40)]
    ships_per_command: Annotated[int, Span(3, 200)]
    conduct: Annotated[tuple[tuple[int, Conduct], ...], Span(1, 12)]
    flees: TargetNumber


class Formations(Frozen):
    gap: Annotated[float, Span(0.5, 3)]
    column_bonus: Annotated[float, Span(0, 5)]


class Engine(Frozen):
    range: Annotated[float, Span(0.5, 15)]
    casualties: Annotated[int, Span(0, 20)]
    fire: DieModifier
    damage: Annotated[tuple[tuple[int, Harm], ...], Span(1, 12)] = ()


class Biological(Frozen):
    roll: Annotated[int, Span(1, 6)]
    immobile: Annotated[int | Literal["always"], Span(0, 20)] = 0
    # The turns in which it costs a die of crew, and what is added to that die.
    bites: Annotated[int | Literal["always"], Span(0, 20)] = 0
    casualties: DieModifier = 0
    fire: DieModifier = 0


class Winds(Frozen):
    direction: Annotated[tuple[tuple[int, Wind], ...], Span(1, 12)]
    change: Annotated[tuple[tuple[int, Change], ...], Span(1, 12)]


class PointOfSail(Frozen):
    name: str
    up_to: Annotated[float, Span(1, 180)]
    inches: Annotated[int, Span(1, 20)]


class Sail(Frozen):
    points: tuple[PointOfSail, ...]
    load: Annotated[int, Span(0, 5)]
    jettison: Annotated[int, Span(1, 9)]


class ConvoyScoring(Scoring):
    """A cargo brought safely through is no loss, and scores for its own side."""

    def losses(self, table: Table[Any], side: str) -> list[Any]:
        return [ship for ship in super().losses(table, side) if not ship.delivered]

    def score(self, table: Table[Any], side: str) -> float:
        ships = (ship for ship in table.ships.values() if ship.side == side and ship.delivered)
        return super().score(table, side) + float(sum(ship.points for ship in ships))


class Book(Frozen):
    veer: Annotated[float, Span(5, 90)]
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
    dolphin: Annotated[tuple[tuple[int, Harm], ...], Span(1, 12)]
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
