"""Smooth shapes. Pillow draws hard edges, so each small patch is drawn large and shrunk."""

import copy
import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise

from PIL import Image, ImageDraw

from render.frame import VIEW
from render.palette import INK, Colour
from rules.sea.geometry import Point

# Samples to a pixel, each way.
FINE = 3
# In pixels: a patch this large takes as long to shrink as a new one does to set up.
PATCH = 9000

Paint = int | tuple[int, ...]
Path = Sequence[Point]
CLEAR = (0, 0, 0, 0)


class Pen:
    """Draws on a patch. Points are in the caller's units, and line widths in pixels."""

    def __init__(self, patch: Image.Image, origin: Point, unit: float = 1, angle: float = 0):
        self.patch = patch
        self._draw = ImageDraw.Draw(patch)
        self._x, self._y = origin[0] * FINE, origin[1] * FINE
        self._unit = unit * FINE
        self._cos = math.cos(math.radians(angle)) * self._unit
        self._sin = math.sin(math.radians(angle)) * self._unit

    @classmethod
    def sprite(cls, width: float, height: float, unit: float = 1, angle: float = 0) -> "Pen":
        """A clear patch with 0,0 at its centre, its axes turned clockwise by an angle."""
        cos, sin = abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))
        x = math.ceil((width * cos + height * sin) * unit / 2) + 3
        y = math.ceil((width * sin + height * cos) * unit / 2) + 3
        # Premultiplied alpha shrinks without dark fringes.
        return cls(Image.new("RGBa", (2 * x * FINE, 2 * y * FINE)), (x, y), unit, angle)

    def inset(self, origin: Point, unit: float = 1, angle: float = 0) -> "Pen":
        """A pen on the same patch, moved to a point, scaled, and turned clockwise."""
        pen = copy.copy(self)
        ((pen._x, pen._y),) = self._placed([origin])
        cos, sin = polar(unit, angle)
        pen._cos, pen._sin = self._cos * cos - self._sin * sin, self._sin * cos + self._cos * sin
        pen._unit = self._unit * unit
        return pen

    def fill(self, points: Path, paint: Paint) -> None:
        self._draw.polygon(self._placed(points), paint)

    def line(self, points: Path, paint: Paint, width: float) -> None:
        placed, thick = self._placed(points), max(1, round(width * FINE))
        self._draw.line(placed, paint, thick)
        if width >= 2:
            radius = (thick - 1) / 2
            for x, y in placed:
                self._draw.ellipse((x - radius, y - radius, x + radius, y + radius), paint)

    def shape(self, points: Path, paint: Paint, edge: Paint = INK, width: float = 1.5) -> None:
        """A polygon with an edge outside it."""
        self.line([*points, points[0]], edge, 2 * width)
        self.fill(points, paint)

    def disc(self, centre: Point, radius: float, paint: Paint) -> None:
        self._draw.circle(self._placed([centre])[0], radius * self._unit, paint)

    def ring(self, centre: Point, radius: float, paint: Paint, width: float) -> None:
        thick = max(1, round(width * FINE))
        outer = radius * self._unit + thick / 2
        self._draw.circle(self._placed([centre])[0], outer, outline=paint, width=thick)

    def finish(self, opacity: float = 1) -> Image.Image:
        sprite = self.patch.reduce(FINE).convert("RGBA")
        if opacity < 1:
            sprite.putalpha(sprite.getchannel("A").point(lambda alpha: round(alpha * opacity)))
        return sprite

    def _placed(self, points: Path) -> list[Point]:
        x0, y0, cos, sin = self._x, self._y, self._cos, self._sin
        return [(x0 + x * cos - y * sin, y0 + x * sin + y * cos) for x, y in points]


def stamp(picture: Image.Image, sprite: Image.Image, centre: Point) -> None:
    corner = round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)
    picture.paste(sprite, corner, sprite)


@contextmanager
def stencil(picture: Image.Image, colour: Colour, over: Path, reach: float) -> Iterator[Pen]:
    """A pen for the view near some pixels. Its paint is the colour's opacity, 0 to 255."""
    xs, ys = zip(*over, strict=True)
    left, top = max(int(min(xs) - reach), VIEW.left), max(int(min(ys) - reach), VIEW.top)
    right, bottom = min(int(max(xs) + reach), VIEW.right), min(int(max(ys) + reach), VIEW.bottom)
    size = max(right - left, 1) * FINE, max(bottom - top, 1) * FINE
    pen = Pen(Image.new("L", size), (-left, -top))
    yield pen
    picture.paste(colour, (left, top), pen.patch.reduce(FINE))


def stroke(
    picture: Image.Image, paths: Sequence[Path], colour: Colour, width: float, opacity: int = 255
) -> None:
    for batch, corners in _batches(paths, width + 2):
        with stencil(picture, colour, corners, width + 2) as pen:
            for path in batch:
                pen.line(path, opacity, width)


def _batches(paths: Sequence[Path], margin: float) -> Iterator[tuple[list[Path], Path]]:
    """Runs of paths, with their corners. One patch round a long diagonal would be mostly empty."""
    batch: list[Path] = []
    left = top = right = bottom = 0.0
    for path in paths:
        xs, ys = zip(*path, strict=True)
        wider = min(left, *xs), min(top, *ys), max(right, *xs), max(bottom, *ys)
        area = (wider[2] - wider[0] + 2 * margin) * (wider[3] - wider[1] + 2 * margin)
        if batch and area > PATCH:
            yield batch, ((left, top), (right, bottom))
            batch = []
        left, top, right, bottom = wider if batch else (min(xs), min(ys), max(xs), max(ys))
        batch.append(path)
    if batch:
        yield batch, ((left, top), (right, bottom))


def veil(colour: Colour, opacity: float) -> Paint:
    """A see-through paint for a sprite."""
    return tuple(round(channel * opacity) for channel in (*colour, 255))


def length(path: Path) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(path))


def along(path: Path, distances: Sequence[float]) -> list[Point]:
    """The points at some distances from the start of a path."""
    run = [0.0, *accumulate(map(math.dist, path, path[1:]))]
    points = []
    for distance in distances:
        if 0 < (after := bisect(run, distance)) < len(run):
            (x1, y1), (x2, y2) = path[after - 1], path[after]
            share = (distance - run[after - 1]) / (run[after] - run[after - 1])
            points.append((x1 + (x2 - x1) * share, y1 + (y2 - y1) * share))
        else:
            points.append(path[-1 if after else 0])
    return points


def dashes(path: Path, dash: int, gap: int) -> list[Path]:
    starts = range(0, math.ceil(length(path)), dash + gap)
    ends = along(path, [start + dash for start in starts])
    return list(zip(along(path, starts), ends, strict=True))


def direction(start: Point, end: Point) -> int:
    """The angle, clockwise from east, that points a sprite from one pixel to another."""
    return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))) % 360


def polar(radius: float, angle: float, centre: Point = (0, 0)) -> Point:
    turn = math.radians(angle)
    return (centre[0] + radius * math.cos(turn), centre[1] + radius * math.sin(turn))


def mirrored(half: Path) -> list[Point]:
    """A whole shape from its half on one side of the x axis."""
    return [*half, *((x, -y) for x, y in reversed(half))]


def rounded(x: float, y: float, radius: float) -> list[Point]:
    """An oblong with round corners, from its half-width and half-height."""
    quarters = ((0, (x - radius, y - radius)), (90, (radius - x, y - radius)))
    return mirrored(
        [polar(radius, start + turn, hub) for start, hub in quarters for turn in range(0, 91, 15)]
    )


def oblong(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
