"""How a game draws up a fleet for battle. Each game has its own `Deployer`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import shapely
from pydantic import JsonValue

from rules.battle.display.outlook import Outlook
from rules.battle.state import BookT, TableT
from rules.fleets.fleet import Listed
from rules.game import Side
from rules.orders.order import Order, Verb
from rules.sea.geometry import Floats, Hull, Shape, Shapes, outline, polygons
from rules.sea.terrain import Chart, Edge, land

T = TypeVar("T")
# Ships that stand together, by their places in a list: rank behind rank, each from the left.
Body = list[list[int]]


class Ground(NamedTuple):
    """A table for a pitched battle, with a deployment zone at its west and east edges."""

    depth: float
    frontage: float
    # From each zone to the north and south edges, and to the other zone.
    flank: float
    between: float

    @property
    def width(self) -> float:
        return 2 * self.depth + self.between

    @property
    def height(self) -> float:
        return self.frontage + 2 * self.flank

    def zone(self, edge: Edge) -> tuple[float, float, float, float]:
        west = 0 if edge == "west" else self.width - self.depth
        return west, self.flank, west + self.depth, self.flank + self.frontage


@dataclass(frozen=True)
class Spacing:
    # Between hulls abreast, between ranks, and between bodies.
    abreast: float
    astern: float
    apart: float
    # The least between any two hulls, and the step in looking for free water.
    clear: float = 0.05
    step: float = 0.5


class Lot(NamedTuple):
    """Ships that are bought together, and their share of a balanced fleet's points."""

    share: float
    ships: tuple[Listed, ...]
    # It is bought once for each so many points. 0 is no limit.
    one_per: float = 0

    @classmethod
    def of(cls, share: float, kind: str, *fittings: str, count: int = 1) -> "Lot":
        return cls(share, (Listed(name="", kind=kind, fittings=fittings),) * count)


class Deployer(ABC, Generic[TableT, BookT]):
    # The number of the game's rule for `deploy=players`.
    rule: str
    spacing: Spacing
    # The points a side, if a battle's maker names neither points nor a fleet.
    points: float
    # The narrowest channel on a generated chart.
    lane: float = 3
    # What lies on a chart of shoals. Not every game has a rule for sandbars.
    shoal: Literal["shoal", "rocks"] = "rocks"
    # The options of a pitched battle, unless its maker says otherwise.
    defaults: dict[str, JsonValue] = {}
    # Deployment orders that only this game has.
    verbs: tuple[Verb, ...] = ()

    @abstractmethod
    def ground(self, book: BookT) -> Ground:
        """The usual table. Fleets too large for it get a larger one."""

    @abstractmethod
    def navies(self, book: BookT) -> dict[str, list[Lot]]:
        """The fleets that can be raised for a side that brings none, by name."""

    def refits(self, ship: Listed, book: BookT) -> list[Listed]:
        """What a raised fleet's last few points might make of a ship, the best first."""
        return []

    def needs(self, ships: Sequence[Listed], book: BookT) -> dict[str, str]:
        """The options that a fleet cannot do without, each with what needs it."""
        return {}

    @abstractmethod
    def draw_up(
        self, ships: Sequence[Listed], options: Any, book: BookT
    ) -> tuple[list[Listed], list[Body]]:
        """The ships as they will fight, and the bodies that they stand in, the centre's first."""

    def heading(self, ship: Listed, facing: float, options: Any, book: BookT) -> float:
        return facing

    def strip(self, chart: Chart, edge: Edge, book: BookT) -> shapely.Polygon | None:
        """A side's deployment zone in a scenario, where the game has a rule for one."""
        return None

    def outline(self, hull: Hull) -> Floats:
        return outline(hull)

    def shapes(self, hull: Hull, poses: Floats) -> Shapes:
        return polygons(self.outline(hull), poses)

    def shore(self, chart: Chart) -> Shape:
        """What no ship may be deployed on."""
        shoals = (shapely.Polygon(each.outline) for each in chart.features if each.kind == "shoal")
        return shapely.union_all([land(chart), *shoals])

    def gap(self, verb: Verb) -> float:
        return self.spacing.abreast

    def settle(self, table: TableT, book: BookT, companies: Sequence[Order]) -> None:
        """Bring all that depends on where ships stand up to date, once they are deployed."""

    def foresee(self, table: TableT, book: BookT, side: Side, sight: Outlook) -> None:
        """Warn of what a deployment will cost under this game's rules."""


def centred(items: Sequence[T]) -> list[T]:
    """The first in the middle, and the rest to its left and right by turns."""
    return [*items[1::2][::-1], *items[::2]]


def in_ranks(places: Sequence[int], files: int) -> Body:
    """The first leads, from the middle of the front rank. The rest keep their codes in order."""
    leader, *rest = places
    rest.sort()
    rest.insert(min(files, len(places)) // 2, leader)
    return [rest[first : first + files] for first in range(0, len(rest), files)]


def shared_out(places: Sequence[T], most: int) -> list[Sequence[T]]:
    """The fewest groups of up to `most`, as even as they can be."""
    groups = -(-len(places) // most)
    cuts = [-(-len(places) * n // groups) for n in range(groups + 1)] if groups else [0]
    return [places[cuts[n] : cuts[n + 1]] for n in range(groups)]
