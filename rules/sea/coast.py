"""Quick tests of what is near land or the table's edge, and coasts widened to steer round."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from rules.sea.geometry import Point, Shape, within
from rules.sea.terrain import OUTWARD, Chart, Feature, land


class Barrier(NamedTuple):
    """A fixed shape that stops ships. Its bounding box spares most tests of the shape itself."""

    name: str
    shape: Shape
    # West, south, east and north.
    bounds: tuple[float, float, float, float]

    @classmethod
    def of(cls, name: str, shape: Shape) -> "Barrier":
        return cls(name, shape, shape.bounds)


def barriers_near(barriers: Iterable[Barrier], point: Point, margin: float) -> list[Barrier]:
    """Those that may be within a margin of a point. The others certainly are not."""
    x, y = point
    return _in_box(barriers, x - margin, y - margin, x + margin, y + margin)


def _in_box(
    barriers: Iterable[Barrier], west: float, south: float, east: float, north: float
) -> list[Barrier]:
    found = []
    for barrier in barriers:
        w, s, e, n = barrier.bounds
        if w <= east and e >= west and s <= north and n >= south:
            found.append(barrier)
    return found


class Coast(NamedTuple):
    """Everything on a chart that stops a ship. It is slow to make, so keep it `by_chart`."""

    chart: Chart
    land: Shape
    # Each piece of land, and what lies beyond each edge of the table.
    islands: list[Barrier]
    edges: list[Barrier]

    @classmethod
    def of(cls, chart: Chart) -> "Coast":
        pieces = shapely.get_parts(land(chart))
        shapely.prepare(pieces)
        islands = [Barrier.of("land", piece) for piece in pieces]
        edges = [Barrier.of(edge, chart.beyond(edge)) for edge in OUTWARD]
        return cls(chart, land(chart), islands, edges)

    def near_land(self, points: Sequence[Point], margin: float = 0) -> bool:
        """False only if no land is within the margin of the box round these points."""
        xs, ys = zip(*points, strict=True)
        box = min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
        return bool(_in_box(self.islands, *box))

    def near_edge(self, points: Sequence[Point], margin: float) -> bool:
        """Whether any of these points is within the margin of the table's edge."""
        east, north = self.chart.width - margin, self.chart.height - margin
        return not all(margin < x < east and margin < y < north for x, y in points)

    def near(self, point: Point, margin: float) -> bool:
        """False only if neither land nor an edge is within the margin of a point."""
        return self.near_edge([point], margin) or bool(barriers_near(self.islands, point, margin))

    def is_within(self, shape: Shape, reach: float) -> bool:
        """The exact test: whether a shape is this close to land or to an edge."""
        shores = [self.land, *(edge.shape for edge in self.edges)]
        return within(float(np.nanmin(shapely.distance(shape, shores))), reach)


def shallows(chart: Chart, margin: float) -> Shape:
    """The land, and all the water within a margin of it."""
    shape = land(chart).buffer(margin, quad_segs=2)
    shapely.prepare(shape)
    return shape


def fattened(chart: Chart, margin: float, tolerance: float) -> Chart:
    """A chart whose coasts stand further out, so that routes on it suit ships wider than galleys.

    Details smaller than `tolerance` are dropped.
    """
    pieces = shapely.get_parts(shallows(chart, margin).simplify(tolerance))
    features = (Feature(outline=piece.exterior.coords[:-1]) for piece in pieces if piece.area)
    return chart.model_copy(update={"features": tuple(features)})
