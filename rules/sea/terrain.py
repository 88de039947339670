"""The chart: the table's size and what lies on it."""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Literal, TypeVar

import shapely
from pydantic import Field

from rules.memory import kept, weight
from rules.model import Frozen
from rules.sea.geometry import TOLERANCE, Point, Pose, Shape, stored

T = TypeVar("T")
Edge = Literal["north", "east", "south", "west"]
OUTWARD: dict[Edge, float] = {"north": 0, "east": 90, "south": 180, "west": 270}


class Feature(Frozen):
    """Land and rocks stop a ship. What a shoal does is up to the rule set."""

    kind: Literal["land", "rocks", "shoal"] = "land"
    name: str = ""
    outline: tuple[Point, ...] = Field(min_length=3)

    def smoothed(self) -> "Feature":
        """Cut the corners twice, so a few points make a coast. Ships meet what is drawn."""
        points = list(self.outline)
        for _ in range(2):
            points = [
                (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
                for a, b in pairwise([*points, points[0]])
                for share in (0.25, 0.75)
            ]
        return self.model_copy(update={"outline": tuple(map(stored, points))})


class Chart(Frozen):
    """The table runs from 0,0 in the south-west. Features may reach past its edges."""

    width: float = Field(gt=0)
    height: float = Field(gt=0)
    features: tuple[Feature, ...] = ()

    def __hash__(self) -> int:
        # A chart is the key of many caches, and hashing every point of its coasts is slow.
        return hash((self.width, self.height, *[each.outline[0] for each in self.features]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chart) and self._drawn() == other._drawn()

    def _drawn(self) -> tuple[object, ...]:
        return self.width, self.height, *[each.__dict__ for each in self.features]

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def beyond(self, edge: Edge) -> shapely.Polygon:
        """All that lies off the table on one edge."""
        return _beyond(self.width, self.height, edge)


def chart_weight(chart: Chart) -> int:
    """In bytes, without visiting every point."""
    return 1000 + sum(500 + 120 * len(each.outline) for each in chart.features)


def by_chart(work: Callable[[Chart], T]) -> Callable[[Chart], T]:
    """Keeps what is worked out from a chart."""
    return kept(4, lambda entry: chart_weight(*entry[0]) + weight(entry[1]))(work)


@kept(4, lambda entry: chart_weight(entry[1]))
def shared(chart: Chart) -> Chart:
    """One object for equal charts, which every other cache then finds without comparing coasts."""
    return chart


@lru_cache(maxsize=256)
def _beyond(width: float, height: float, edge: Edge) -> shapely.Polygon:
    far = width + height
    return shapely.box(
        width if edge == "east" else -far,
        height if edge == "north" else -far,
        0 if edge == "west" else 2 * far,
        0 if edge == "south" else 2 * far,
    )


@by_chart
def land(chart: Chart) -> Shape:
    """Everything on a chart that stops a ship, as one shape."""
    solid = [shapely.Polygon(each.outline) for each in chart.features if each.kind != "shoal"]
    shape = shapely.union_all(solid)
    shapely.prepare(shape)
    return shape


def is_land(chart: Chart, point: Point) -> bool:
    return bool(shapely.intersects_xy(land(chart), *point))


def landfall(chart: Chart, pose: Pose, edge: Edge) -> Point | None:
    """Where a straight run reaches this edge, unless it meets another first."""
    room = {"west": pose.x, "south": pose.y}
    room |= {"east": chart.width - pose.x, "north": chart.height - pose.y}
    outward = math.cos(math.radians(pose.heading - OUTWARD[edge]))
    if outward <= 0.1:
        return None
    point = pose.ahead((room[edge] - TOLERANCE) / outward).point
    return point if chart.holds(point) else None
