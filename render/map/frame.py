"""Which part of the table is in view, and the shape of the picture that shows it."""

import math
import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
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


# From the widest to the tallest. A phone shows each at the same width, so a narrower one is
# magnified more, and none has more pixels to draw than the second.
SHAPES = tuple(Box(0, 0, *size) for size in ((1600, 880), (1600, 1100), (1320, 1320), (1200, 1464)))
WIDEST = SHAPES[0].width
# A taller picture takes more of the screen, so it must show the ships this much larger.
WORTH_HEIGHT = 1.08

# Units across the view at the closest, for ships up to the usual length.
CLOSEST = 12
CLOSE_UP = 8
USUAL = 1.8
# Zooming by steps lets one turn reuse the coast and ships drawn for the last.
ZOOM_STEP = 0.95
# Room round the ships for their labels, as a share of the picture's width.
MARGIN = 0.055
# The most units that are shown beyond the table.
VERGE = 0.5
# Ships far from every fight may be left out of view: at most this many, and this share of all.
MOST_STRAYS, STRAY_SHARE = 6, 1 / 3
# Leaving any out must show the rest this much larger, and each one this much more.
WORTH_STRAYS, WORTH_A_STRAY = 1.2, 1.04


def view_of(picture: Box) -> Box:
    """The heading lies above the view, and the grid's numbers to its left and below it."""
    return Box(60, 108, picture.right - 8, picture.bottom - 44)


class Frame(NamedTuple):
    # Pixels to a unit.
    scale: float
    # The pixel of the table's south-west corner.
    x: int
    y: int
    # How many times the usual length the figures are, and at least 1.
    size: float = 1
    picture: Box = SHAPES[1]

    @property
    def view(self) -> Box:
        return view_of(self.picture)

    @property
    def magnified(self) -> float:
        """How large the ships look on a screen that the picture spans."""
        return self.scale / self.picture.width

    def pixel(self, point: Point) -> Point:
        return (self.x + point[0] * self.scale, self.y - point[1] * self.scale)

    def pixels(self, points: Iterable[Point]) -> list[Point]:
        scale, left, bottom = self[:3]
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
        return not (self.view.holds(table[:2]) and self.view.holds(table[2:]))

    @property
    def symbol(self) -> int:
        """The radius of a mark: it grows with the ships, but always shows on a phone."""
        return round(min(max(self.scale * self.size * 0.3, 13), 28))


class Extent(NamedTuple):
    """A rectangle of the table, in its units."""

    west: float
    south: float
    east: float
    north: float

    @classmethod
    def of(cls, points: Iterable[Point]) -> "Extent":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def corners(self) -> tuple[Point, Point]:
        return (self.west, self.south), (self.east, self.north)


def frame_for(scene: Scene, shapes: Sequence[Box] = SHAPES, also: Sequence[Point] = ()) -> Frame:
    """Choose the picture's shape, the scale and the part of the table, with `also` in view."""
    chart = scene.chart
    lengths = [figure.hull.length for figure in scene.figures] or [USUAL]
    size = max(statistics.median(lengths) / USUAL, 1)

    def fitted(points: Iterable[Point], closest: float = CLOSEST) -> Frame:
        extent = Extent.of(points)
        return _shortest([_fitted(chart, extent, each, closest, size) for each in shapes])

    for figure in scene.figures:
        if figure.code == scene.focus:
            (x, y), reach = figure.pose.point, 3 * size
            return fitted([(x - reach, y - reach), (x + reach, y + reach)])
    if clash := scene.close_up:
        ships = (p for each in scene.figures if each.code in clash.ships for p in _round(each))
        # Where the sides act in turn, a ship may have sailed on from where she was hit.
        hits = (mark.to or mark.at for mark in clash.marks if mark.told)
        return fitted([clash.at, *ships, *hits], CLOSE_UP)
    if scene.clashes and not scene.whole:
        return _on_the_fights(scene, also, fitted)
    points = [*_what_matters(scene), *also]
    if scene.whole or not points:
        points += [(0, 0), (chart.width, chart.height)]
    return fitted(points)


def _shortest(frames: Sequence[Frame]) -> Frame:
    """The first that shows the ships nearly as large as any does."""
    most = max(frame.magnified for frame in frames)
    return next(frame for frame in frames if frame.magnified * WORTH_HEIGHT >= most)


def _on_the_fights(
    scene: Scene, also: Sequence[Point], fitted: Callable[[Iterable[Point]], Frame]
) -> Frame:
    """Every fight, and the other ships in play but for a few that would shrink it too much."""
    fighting = {code for clash in scene.clashes for code in clash.ships}
    ships = [each for each in scene.figures if each.state == "afloat"]
    hulls = (p for each in scene.figures if each.code in fighting for p in _round(each))
    fights = Extent.of([*(clash.at for clash in scene.clashes), *hulls, *also])

    def away(ship: Figure) -> float:
        x, y = ship.pose.point
        return max(fights.west - x, x - fights.east, fights.south - y, y - fights.north)

    others = sorted((each for each in ships if each.code not in fighting), key=away, reverse=True)
    rounds = [p for each in others for p in _round(each)]
    whole = best = fitted([*fights.corners, *rounds])
    gain = WORTH_STRAYS
    for strays in range(1, min(MOST_STRAYS, int(len(ships) * STRAY_SHARE), len(others)) + 1):
        frame = fitted([*fights.corners, *rounds[2 * strays :]])
        worth = frame.magnified / whole.magnified / WORTH_A_STRAY**strays
        if worth > gain and not any(_cut_off(ship, frame) for ship in others[:strays]):
            best, gain = frame, worth
    return best


def _cut_off(ship: Figure, frame: Frame) -> bool:
    """Does the edge of the view pass through her?"""
    return len(set(map(frame.view.holds, frame.pixels(rim(ship))))) > 1


def _what_matters(scene: Scene) -> Iterator[Point]:
    for figure in scene.figures:
        if is_ship(figure):
            yield from (*_round(figure), *figure.wake)
    figures = {figure.code: figure for figure in scene.figures}
    for plan in scene.plans + scene.forecasts:
        yield from (*plan.track, plan.end.point)
        if plan.code in figures:
            yield from rim(figures[plan.code], plan.end)
        if plan.goal:
            yield plan.goal
    for stage in scene.later:
        yield from (*stage.track, *rim(figures[stage.code], stage.end))


def _round(figure: Figure) -> tuple[Point, Point]:
    """The corners of a square that holds her, with her oars and sails."""
    (x, y, _), reach = figure.pose, math.hypot(*figure.hull) / 2
    return (x - reach, y - reach), (x + reach, y + reach)


def _fitted(chart: Chart, extent: Extent, picture: Box, across: float, size: float) -> Frame:
    view, margin = view_of(picture), MARGIN * picture.width
    closest = view.width / across / size
    axes = (
        (extent.west, extent.east, chart.width, view.width),
        (extent.south, extent.north, chart.height, view.height),
    )
    fits = min(closest, *(_most_scale(*axis, margin) for axis in axes))
    scale = closest * ZOOM_STEP ** math.ceil(math.log(fits / closest, ZOOM_STEP))
    x, y = (_middle((low, high), pixels / scale, table) for low, high, table, pixels in axes)
    corner = round(view.centre[0] - x * scale), round(view.centre[1] + y * scale)
    return Frame(scale, *corner, size, picture)


def _most_scale(low: float, high: float, table: float, pixels: int, margin: float) -> float:
    """For one axis. No margin is wasted far beyond the table."""
    with_margins = (pixels - 2 * margin) / max(high - low, VERGE)
    return max(with_margins, pixels / (max(high, table) - min(low, 0) + 2 * VERGE))


def _middle(span: tuple[float, float], seen: float, table: float) -> float:
    """Centre on a span, then slide to show the table rather than what lies off it."""
    low, high = min(span[0], 0) - VERGE, max(span[1], table) + VERGE
    if seen >= high - low:
        return (low + high) / 2
    return min(max(sum(span) / 2, low + seen / 2), high - seen / 2)
