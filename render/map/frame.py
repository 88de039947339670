"""Which part of the table is in view, and where it falls in the picture."""

import math
import statistics
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from render.map.figures import is_ship, rim
from rules.battle.display.scene import Figure, Scene
from rules.sea.geometry import Floats, Point, Pose
from rules.sea.terrain import Chart


class Box(NamedTuple):
    """A rectangle of the picture, in pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, centre: Point, width: int, height: int) -> "Box":
        left, top = round(centre[0] - width / 2), round(centre[1] - height / 2)
        return cls(left, top, left + width, top + height)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return ((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom


PICTURE = Box(0, 0, 1600, 1100)
# The heading lies above the view, and the grid's numbers to its left and below it.
VIEW = Box(60, 108, 1592, 1056)

# Units across the view at the closest, for ships up to the usual length.
CLOSEST = 16
FOCUSED = 12
USUAL = 1.8
# Zooming by steps lets one turn reuse the coast and ships drawn for the last.
ZOOM_STEP = 0.95
# Units of sea round the ships, and the most that is shown beyond the table.
MARGIN = 2.2
VERGE = 0.5


class Frame(NamedTuple):
    # Pixels to a unit.
    scale: float
    # The pixel of the table's south-west corner.
    x: int
    y: int
    # How many times the usual length the figures are, and at least 1.
    size: float = 1

    def pixel(self, point: Point) -> Point:
        return (self.x + point[0] * self.scale, self.y - point[1] * self.scale)

    def pixels(self, points: Iterable[Point]) -> list[Point]:
        scale, left, bottom, _ = self
        return [(left + x * scale, bottom - y * scale) for x, y in points]

    def point(self, pixel: Point) -> Point:
        return ((pixel[0] - self.x) / self.scale, (self.y - pixel[1]) / self.scale)

    def hull(self, figure: Figure, pose: Pose | None = None) -> Floats:
        """The pixels of a figure's corners, where she is or at some other pose."""
        return np.array(self.pixels(rim(figure, pose)))

    def table(self, chart: Chart) -> Box:
        right, top = self.pixel((chart.width, chart.height))
        return Box(self.x, round(top), round(right), self.y)

    def crops(self, chart: Chart) -> bool:
        table = self.table(chart)
        return not (VIEW.holds(table[:2]) and VIEW.holds(table[2:]))

    @property
    def symbol(self) -> int:
        """The radius of a mark: it grows with the ships, but always shows on a phone."""
        return round(min(max(self.scale * self.size * 0.3, 13), 28))


def frame_for(scene: Scene) -> Frame:
    """Choose the scale and the part of the table to show."""
    chart = scene.chart
    lengths = [figure.hull.length for figure in scene.figures] or [USUAL]
    size = max(statistics.median(lengths) / USUAL, 1)
    for figure in scene.figures:
        if figure.code == scene.focus:
            x, y = figure.pose.point
            return _framed(chart, VIEW.width / FOCUSED / size, size, (x - 1, x + 1), (y - 1, y + 1))
    points = list(_what_matters(scene))
    if scene.whole or not points:
        points += [(0, 0), (chart.width, chart.height)]
    margin = MARGIN * math.sqrt(size)
    west, east = _span([x for x, _ in points], chart.width, margin)
    south, north = _span([y for _, y in points], chart.height, margin)
    closest = VIEW.width / CLOSEST / size
    fits = min(closest, VIEW.width / (east - west), VIEW.height / (north - south))
    steps = math.ceil(math.log(fits / closest, ZOOM_STEP))
    return _framed(chart, closest * ZOOM_STEP**steps, size, (west, east), (south, north))


def _what_matters(scene: Scene) -> Iterator[Point]:
    for figure in scene.figures:
        if is_ship(figure):
            yield from (*rim(figure), *_round(figure), *figure.wake)
    figures = {figure.code: figure for figure in scene.figures}
    for plan in scene.plans + scene.forecasts:
        yield from (*plan.track, plan.end.point)
        if plan.code in figures:
            yield from rim(figures[plan.code], plan.end)
        if plan.goal:
            yield plan.goal


def _round(figure: Figure) -> tuple[Point, Point]:
    (x, y, _), reach = figure.pose, figure.hull.radius
    return (x - reach, y - reach), (x + reach, y + reach)


def _span(values: list[float], table: float, margin: float) -> tuple[float, float]:
    """The stretch of one axis to show. No margin is wasted far beyond the table."""
    low, high = min(values), max(values)
    return max(low - margin, min(low, 0) - VERGE), min(high + margin, max(high, table) + VERGE)


def _framed(chart: Chart, scale: float, size: float, across: Point, up: Point) -> Frame:
    x = _middle(across, VIEW.width / scale, chart.width)
    y = _middle(up, VIEW.height / scale, chart.height)
    corner = round(VIEW.centre[0] - x * scale), round(VIEW.centre[1] + y * scale)
    return Frame(scale, *corner, size)


def _middle(span: tuple[float, float], seen: float, table: float) -> float:
    """Centre on a span, then slide to show the table rather than what lies off it."""
    low, high = min(span[0], -VERGE), max(span[1], table + VERGE)
    if seen >= high - low:
        return (low + high) / 2
    return min(max(sum(span) / 2, low + seen / 2), high - seen / 2)
