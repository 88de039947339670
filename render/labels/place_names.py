"""Place the names of the chart's features, where there is room."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from render.labels.draw import Label
from render.labels.free_space import Ints, Obstacles, astray, boxes_at
from render.map.chart import area
from render.map.crossings import overlap
from render.map.frame import Box, Frame
from render.text import Text
from rules.memory import kept, weight
from rules.sea.terrain import Chart, chart_weight

LONGEST = 420
# Pixels between the places tried, and the furthest a name at sea lies from its feature.
SPACING = 16
OFFSHORE = 34


class Name(NamedTuple):
    text: Text
    box: Box
    ashore: bool


class Sites(NamedTuple):
    """Where a name could go, best first, in pixels from the table's south-west corner."""

    text: Text
    boxes: Ints
    # This many of them, the first, lie on land.
    ashore: int


def place_names(
    chart: Chart, frame: Frame, obstacles: Obstacles, labels: Sequence[Label]
) -> list[Name]:
    names: list[Name] = []
    named = _sites(chart, frame.scale)
    for label in labels if named else ():
        obstacles.solid.take_box(label.box)
        obstacles.solid.take_path(label.leader)
    for text, sites, ashore in named:
        boxes = sites + np.c_[[frame.x, frame.y] * 2]
        taken = astray(boxes, frame.view)
        for room in obstacles:
            taken |= room.covered(boxes) > 0
        for name in names:
            taken |= overlap(boxes, name.box)
        if not taken.all():
            best = int(taken.argmin())
            names.append(Name(text, Box(*boxes[:, best].tolist()), best < ashore))
    return names


@kept(4, lambda entry: chart_weight(entry[0][0]) + weight(entry[1]))
def _sites(chart: Chart, scale: float) -> list[Sites]:
    """On land or a shoal if it has room, or else in the open water beside it."""
    if not any(feature.name for feature in chart.features):
        return []
    shapes = [
        shapely.transform(area(feature), lambda points: np.multiply(points, (scale, -scale)))
        for feature in chart.features
    ]
    table = shapely.box(0, -chart.height * scale, chart.width * scale, 0)
    water = table.difference(shapely.union_all(shapes).buffer(6))
    kinds = (feature.kind for feature in chart.features)
    dry = shapely.union_all([s for s, kind in zip(shapes, kinds, strict=True) if kind != "shoal"])
    found = []
    for feature, whole in zip(chart.features, shapes, strict=True):
        text = Text(feature.name, face="RobotoMediumItalic").fitted(LONGEST)
        shape = whole.intersection(table)
        if shape.is_empty or not text.words:
            continue
        boxes = _boxes_near(shape, text.width + 8, text.size + 6)
        plates = shapely.box(*boxes)
        bare = shape.difference(dry) if feature.kind == "shoal" else shape
        inland, shore = bare.buffer(-0.2 * scale), shape.buffer(OFFSHORE)
        shapely.prepare([inland, shore, water])
        within = shapely.contains(inland, plates) & (feature.kind != "rocks")
        afloat = shapely.intersects(shore, plates) & shapely.contains(water, plates)
        ashore = int(within.sum()) if feature.kind == "land" else 0
        found.append(Sites(text, np.hstack([boxes[:, within], boxes[:, afloat]]), ashore))
    return found


def _boxes_near(shape: BaseGeometry, width: int, height: int) -> Ints:
    """Boxes on and round a shape, from its middle outward."""
    left, top, right, bottom = shape.bounds
    # A long coast is searched more coarsely, so that it costs no more than an island.
    spacing = max(SPACING, ((right - left) * (bottom - top) / 1500) ** 0.5)
    xs = np.arange(left - width, right + width, spacing)
    ys = np.arange(top - 2 * height, bottom + 2 * height, spacing)
    centres = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    off_centre = np.hypot(*(centres - shape.centroid.coords[0]).T)
    return boxes_at(centres[off_centre.argsort(kind="stable")].T, width, height)
