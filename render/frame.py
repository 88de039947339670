"""Which part of the table is in view, and where it falls in the picture."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from rules.battle.scene import Scene
from rules.sea.geometry import Floats, Hull, Point, Pose, corners, outline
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

# Units across the view, at the closest.
CLOSEST = 16
FOCUSED = 12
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

    def pixel(self, point: Point) -> Point:
        return (self.x + point[0] * self.scale, self.y - point[1] * self.scale)

    def pixels(self, points: Iterable[Point]) -> list[Point]:
        return [self.pixel(point) for point in points]

    def point(self, pixel: Point) -> Point:
        return ((pixel[0] - self.x) / self.scale, (self.y - pixel[1]) / self.scale)

    def hull(self, hull: Hull, pose: Pose) -> Floats:
        """The pixels of a hull's corners."""
        turned = corners(outline(hull), np.array(pose))
        return np.asarray(turned * (self.scale, -self.scale) + (self.x, self.y))

    def table(self, chart: Chart) -> Box:
        right, top = self.pixel((chart.width, chart.height))
        return Box(self.x, round(top), round(right), self.y)

    def crops(self, chart: Chart) -> bool:
        table = self.table(chart)
        return not (VIEW.holds(table[:2]) and VIEW.holds(table[2:]))

    @property
    def symbol(self) -> int:
        """The radius of a mark: it grows with the ships, but always shows on a phone."""
        return round(min(max(self.scale * 0.3, 13), 28))


def frame_for(scene: Scene) -> Frame:
    chart = scene.chart
    for figure in scene.figures:
        if figure.code == scene.focus:
            x, y = figure.pose.point
            return _framed(chart, VIEW.width / FOCUSED, (x - 1, x + 1), (y - 1, y + 1))
    points = list(_what_matters(scene)) or [(0, 0), (chart.width, chart.height)]
    west, east = _span([x for x, _ in points], chart.width)
    south, north = _span([y for _, y in points], chart.height)
    closest = VIEW.width / CLOSEST
    fits = min(closest, VIEW.width / (east - west), VIEW.height / (north - south))
    steps = math.ceil(math.log(fits / closest, ZOOM_STEP))
    return _framed(chart, closest * ZOOM_STEP**steps, (west, east), (south, north))


def _what_matters(scene: Scene) -> Iterator[Point]:
    for figure in scene.figures:
        if figure.state != "wreck":
            x, y, _ = figure.pose
            reach = figure.hull.radius
            yield from ((x - reach, y - reach), (x + reach, y + reach), *figure.wake)
    for plan in scene.plans + scene.forecasts:
        yield from (*plan.track, plan.end.point)
        if plan.goal:
            yield plan.goal


def _span(values: list[float], table: float) -> tuple[float, float]:
    """The stretch of one axis to show. No margin is wasted far beyond the table."""
    low, high = min(values), max(values)
    return max(low - MARGIN, min(low, 0) - VERGE), min(high + MARGIN, max(high, table) + VERGE)


def _framed(chart: Chart, scale: float, across: Point, up: Point) -> Frame:
    x = _middle(across, VIEW.width / scale, chart.width)
    y = _middle(up, VIEW.height / scale, chart.height)
    return Frame(scale, round(VIEW.centre[0] - x * scale), round(VIEW.centre[1] + y * scale))


def _middle(span: tuple[float, float], seen: float, table: float) -> float:
    """Centre on a span, then slide to show the table rather than what lies off it."""
    low, high = min(span[0], -VERGE), max(span[1], table + VERGE)
    if seen >= high - low:
        return (low + high) / 2
    return min(max(sum(span) / 2, low + seen / 2), high - seen / 2)
