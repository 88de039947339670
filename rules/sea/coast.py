"""The land and the table's edges, with a quick test of whether either is near at all."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from rules.sea.geometry import Point, Shape, within
from rules.sea.terrain import OUTWARD, Chart, by_chart, land


class Coast(NamedTuple):
    chart: Chart
    land: Shape
    # West, south, east and north of each piece of land.
    boxes: list[list[float]]

    def near_land(self, points: Sequence[Point], margin: float = 0) -> bool:
        """False only if no land is within the margin of the box round these points."""
        xs, ys = zip(*points, strict=True)
        return self._meets(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    def _meets(self, west: float, south: float, east: float, north: float) -> bool:
        boxes = self.boxes
        return any(w <= east and e >= west and s <= north and n >= south for w, s, e, n in boxes)

    def near_edge(self, points: Sequence[Point], margin: float) -> bool:
        east, north = self.chart.width - margin, self.chart.height - margin
        return not all(margin < x < east and margin < y < north for x, y in points)

    def near(self, point: Point, margin: float) -> bool:
        x, y = point
        inside = margin < x < self.chart.width - margin and margin < y < self.chart.height - margin
        return not inside or self._meets(x - margin, y - margin, x + margin, y + margin)

    def is_within(self, shape: Shape, reach: float) -> bool:
        shores = [self.land, *(self.chart.beyond(edge) for edge in OUTWARD)]
        return within(float(np.nanmin(shapely.distance(shape, shores))), reach)


@by_chart
def coast_of(chart: Chart) -> Coast:
    """In this game a sandbar is as solid as an island."""
    features = tuple(each.model_copy(update={"kind": "land"}) for each in chart.features)
    solid = chart.model_copy(update={"features": features})
    return Coast(solid, land(solid), shapely.bounds(shapely.get_parts(land(solid))).tolist())
