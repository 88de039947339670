"""A battle between two steps: the table, which everyone sees, and what each side keeps back."""

import copy
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

import shapely
from pydantic import AfterValidator, BaseModel

from rules.battle.objectives.objective import Contest
from rules.game import Result, Side
from rules.model import Frozen, Model
from rules.orders.names import Named
from rules.sea.clearance import furthest_corner, gap
from rules.sea.geometry import TOLERANCE, Hull, Point, Pose, within
from rules.sea.terrain import Chart, Edge, Feature, shared

Fate = Literal["sunk", "taken", "withdrawn"]
Rank = Literal["flagship", "command"]
Outline = tuple[Point, ...]
# A ship's tuples hold only such values themselves.
_UNCHANGING = {str, int, float, bool, type(None), tuple, Pose, Hull}
_CANDIDATES = 4
ModelT = TypeVar("ModelT", bound=Model)


def _twin(model: ModelT) -> ModelT:
    """A deep copy, several times as quick as the usual one."""
    twin = copy.copy(model)
    fields = vars(twin)
    for name in [name for name, value in fields.items() if type(value) not in _UNCHANGING]:
        value = fields[name]
        fields[name] = _twin(value) if isinstance(value, Model) else copy.deepcopy(value)
    return twin


class Ship(Model):
    """A rule set adds its own fields. All of them are public: secrets go in `SideSecrets`."""

    code: str
    name: str
    side: Side
    kind: str
    hull: Hull
    points: float
    fittings: tuple[str, ...] = ()
    rank: Rank | None = None
    pose: Pose
    # Last turn's track and speed. Enemy captains expect her to keep that speed.
    wake: tuple[Point, ...] = ()
    way: float = 0
    fate: Fate | None = None
    fate_turn: int | None = None

    @property
    def in_play(self) -> bool:
        return self.fate is None

    @property
    def doomed(self) -> bool:
        """Still afloat, but scored as lost."""
        return False

    @property
    def flagship(self) -> bool:
        return self.rank == "flagship"

    @property
    def on_table(self) -> bool:
        return self.fate in (None, "taken")

    @property
    def shape(self) -> shapely.Polygon:
        return self.hull.at(self.pose)

    def is_enemy_of(self, other: "Ship") -> bool:
        return self.fate is None and self.side != other.side

    def copied(self) -> Self:
        return _twin(self)

    def range_to(self, other: "Ship") -> float:
        return float(self.shape.distance(other.shape))

    def touches(self, other: "Ship") -> bool:
        return self.is_within(other, 0)

    def is_within(self, other: "Ship", reach: float) -> bool:
        """As her range would say, which is measured only if their centres leave it in doubt."""
        hull, pose, hers, there = self.hull, self.pose, other.hull, other.pose
        apart = math.dist(pose[:2], there[:2])
        if apart > reach + furthest_corner(hull) + furthest_corner(hers) + TOLERANCE:
            return False
        return apart <= reach or within(gap(hull, pose, hers, there, reach + 2 * TOLERANCE), reach)


def nearest_to(other: Ship, ships: Sequence[Ship]) -> Ship:
    """Hulls are slow to measure between, so only those with the nearest centres are."""
    point = other.pose.point
    close = sorted(ships, key=lambda ship: math.dist(ship.pose[:2], point))[:_CANDIDATES]
    return min(close, key=other.range_to)


class Crewed(Ship):
    """A ship whose fighting strength is counted in crew."""

    crew: int

    def lose_crew(self, casualties: int) -> int:
        lost = min(self.crew, casualties)
        self.crew -= lost
        return lost


class Fleet(Frozen):
    name: str
    # The edge that it withdraws by.
    edge: Edge


ShipT = TypeVar("ShipT", bound=Ship)


def _by_range(ship: Ship, others: list[ShipT], reach: float) -> list[tuple[float, ShipT]]:
    ranges = [(ship.range_to(other), other) for other in others]
    return sorted((each for each in ranges if within(each[0], reach)), key=lambda r: r[0])


class Table(Model, Generic[ShipT]):
    title: str
    chart: Annotated[Chart, AfterValidator(shared)]
    fleets: dict[Side, Fleet]
    ships: dict[str, ShipT]
    # The turn that is open for orders, or being played.
    turn: int = 1
    # The steps already made in it, where a turn takes several.
    part: int = 0
    limit: int
    # Pairs of codes, in order.
    grapples: list[tuple[str, str]] = []
    result: Result | None = None
    # Where each side may place its ships. Empty once they are placed.
    zones: dict[Side, tuple[Outline, ...]] = {}
    # The scenario's objective, if it has one.
    contest: Contest | None = None

    @property
    def deploying(self) -> bool:
        return bool(self.zones) and not self.result

    @property
    def acting(self) -> tuple[Side, ...]:
        """The sides whose orders the next step plays."""
        return tuple(self.fleets)

    @property
    def last_turn(self) -> int:
        """The turn that the latest step belonged to."""
        return self.turn if self.part else self.turn - 1

    def runs(self, side: Side) -> bool:
        """Whether this side's objective is to escape."""
        return bool(self.contest and self.contest.win == "escape" and self.contest.side == side)

    def has_escaped(self, ship: Ship) -> bool:
        """A runner that has left by the far edge, and not drifted off another."""
        if not (self.contest and ship.fate == "withdrawn" and self.runs(ship.side)):
            return False
        (x, y), chart = ship.pose.point, self.chart
        gaps = {"west": x, "east": chart.width - x, "south": y, "north": chart.height - y}
        return gaps[self.contest.edge] <= max(ship.hull.length, min(gaps.values()))

    def counts_as_lost(self, ship: Ship) -> bool:
        return ship.fate is not None and not self.has_escaped(ship)

    def copied(self) -> Self:
        """A copy to play a turn on. The chart is frozen and large, so it is shared."""
        ships = {code: ship.copied() for code, ship in self.ships.items()}
        return copy.deepcopy(self, {id(self.chart): self.chart, id(self.ships): ships})

    def in_play(self, side: Side | None = None) -> list[ShipT]:
        return [s for s in self.ships.values() if not s.fate and side in (None, s.side)]

    def on_table(self) -> list[ShipT]:
        return [ship for ship in self.ships.values() if ship.on_table]

    def enemies(self, ship: Ship) -> list[ShipT]:
        side = ship.side
        return [other for other in self.ships.values() if other.side != side and not other.fate]

    def quarry(self, ship: Ship) -> list[ShipT]:
        """The enemies among whom `attack nearest` chooses."""
        return [each for each in self.grappled_to(ship) if each.in_play] or self.enemies(ship)

    def near(self, ship: Ship, reach: float) -> list[tuple[float, ShipT]]:
        """Other ships on the table within reach, each with her range, nearest first."""
        return _by_range(ship, self.about(ship, reach), reach)

    def enemies_near(self, ship: Ship, reach: float) -> list[ShipT]:
        """Those in play that are within reach, nearest first."""
        enemies = [other for other in self.about(ship, reach) if other.is_enemy_of(ship)]
        return [other for _, other in _by_range(ship, enemies, reach)]

    def about(self, ship: Ship, reach: float) -> list[ShipT]:
        """Those that may be within reach, going by their centres alone."""
        # No corner of a hull, even a square one, is this share of her length from her centre.
        (x, y, _), corner = ship.pose, 0.72
        furthest = reach + corner * ship.hull.length
        return [
            other
            for other in self.ships.values()
            if math.hypot((there := other.pose)[0] - x, there[1] - y) - furthest
            <= corner * other.hull[0]
            and other.on_table
            and other.code != ship.code
        ]

    def grappled_to(self, ship: Ship) -> list[ShipT]:
        codes = {a if b == ship.code else b for a, b in self.grapples if ship.code in (a, b)}
        return [other for other in self.ships.values() if other.code in codes] if codes else []

    def grappled_groups(self) -> list[list[ShipT]]:
        """Each knot of ships that grapples tie together."""
        knots: list[set[str]] = []
        for pair in self.grapples:
            joined = set(pair).union(*(knot for knot in knots if knot & set(pair)))
            knots = [knot for knot in knots if not knot & joined] + [joined]
        return [[ship for ship in self.ships.values() if ship.code in knot] for knot in knots]

    def grapple(self, one: Ship, other: Ship) -> None:
        pair = (min(one.code, other.code), max(one.code, other.code))
        self.grapples = sorted({*self.grapples, pair})

    def cast_off(self, one: Ship, other: Ship | None = None) -> None:
        """Drop the grapples between two ships, or all of one ship's."""
        codes = {one.code, other.code} if other else {one.code}
        self.grapples = [pair for pair in self.grapples if not codes <= set(pair)]

    def lose(self, ship: Ship, fate: Fate) -> None:
        ship.fate, ship.fate_turn, ship.way = fate, self.turn, 0
        self.cast_off(ship)

    def names(self) -> list[Named]:
        return [Named(ship.code, ship.name, ship.side) for ship in self.ships.values()]


class SideSecrets(Frozen):
    """What one side alone knows."""

    # Intents and standing orders carried over from earlier turns, as canonical text.
    orders: str = ""
    # What is left of each ship's plan, likewise.
    plans: str = ""
    # Crew that the enemy does not know of, by ship.
    hidden_crew: dict[str, int] = {}
    # Where each ship in a manoeuvre of several turns is to take her place.
    stations: dict[str, Pose] = {}


TableT = TypeVar("TableT", bound=Table[Any])
BookT = TypeVar("BookT", bound=BaseModel)


class State(Model, Generic[TableT]):
    table: TableT
    kept: dict[Side, SideSecrets]
    # Obstacles that neither side knows of until a ship finds them.
    uncharted: tuple[Feature, ...] = ()
    # Until a pitched battle starts: its `Challenge`, as JSON.
    challenge: str = ""


@dataclass(frozen=True)
class View(Generic[TableT, BookT]):
    """All that maps, previews, captains and the computer admiral are given."""

    table: TableT
    book: BookT
    side: Side | None = None
    kept: SideSecrets = SideSecrets()  # noqa: RUF009  (frozen)
