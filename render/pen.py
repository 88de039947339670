"""Smooth shapes. Pillow draws hard edges, so each small patch is drawn large and shrunk."""

import copy
import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise

from PIL import Image, ImageDraw

from render.palette import INK, Colour
from rules.sea.geometry import Point

# Samples to a pixel, each way. Plain lines, and what is only turned, do as well with fewer.
FINE, COARSE = 3, 2
# In pixels: a patch this large takes as long to shrink as a new one does to set up.
PATCH = 9000

Paint = int | tuple[int, ...]
Path = Sequence[Point]
CLEAR = (0, 0, 0, 0)


class Pen:
    """Draws on a patch. Points are in the caller's units, and line widths in pixels."""

    def __init__(
        self, patch: Image.Image, origin: Point, unit: float = 1, angle: float = 0, fine: int = FINE
    ) -> None:
        self.patch, self._fine = patch, fine
        self._draw = ImageDraw.Draw(patch)
        self._x, self._y = origin[0] * fine, origin[1] * fine
        self._unit = unit * fine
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
        placed, thick = self._placed(points), max(1, round(width * self._fine))
        self._draw.line(placed, paint, thick)
        if width >= 2:
            radius = (thick - 1) / 2
            for x, y in _joints(placed, radius):
                self._draw.ellipse((x - radius, y - radius, x + radius, y + radius), paint)

    def rule(self, points: Path, paint: Paint, width: float) -> None:
        """A line with square ends and bare joints, which takes a third of the time."""
        self._draw.line(self._placed(points), paint, round(width * self._fine) or 1)

    def shape(self, points: Path, paint: Paint, edge: Paint = INK, width: float = 1.5) -> None:
        """A polygon with an edge outside it."""
        self.line([*points, points[0]], edge, 2 * width)
        self.fill(points, paint)

    def disc(self, centre: Point, radius: float, paint: Paint) -> None:
        self._draw.circle(self._placed([centre])[0], radius * self._unit, paint)

    def ring(self, centre: Point, radius: float, paint: Paint, width: float) -> None:
        thick = max(1, round(width * self._fine))
        outer = radius * self._unit + thick / 2
        self._draw.circle(self._placed([centre])[0], outer, outline=paint, width=thick)

    def finish(self, opacity: float = 1) -> Image.Image:
        return faded(self.patch.reduce(FINE), opacity).convert("RGBA")

    def _placed(self, points: Path) -> list[Point]:
        x0, y0, cos, sin = self._x, self._y, self._cos, self._sin
        return [(x0 + x * cos - y * sin, y0 + x * sin + y * cos) for x, y in points]


def _joints(path: Path, radius: float) -> Iterator[Point]:
    """The ends of a thick line, and those bends that are sharp enough to leave a notch."""
    yield path[0]
    for (x0, y0), (x1, y1), (x2, y2) in zip(path, path[1:], path[2:], strict=False):
        ahead = (x1 - x0) * (x2 - x1) + (y1 - y0) * (y2 - y1)
        if abs((x1 - x0) * (y2 - y1) - (y1 - y0) * (x2 - x1)) * radius >= ahead:
            yield x1, y1
    yield path[-1]


def faded(sprite: Image.Image, opacity: float) -> Image.Image:
    """A sprite whose alpha is premultiplied, made fainter."""
    return sprite if opacity == 1 else Image.blend(Image.new("RGBa", sprite.size), sprite, opacity)


def turned(patch: Image.Image, angle: float) -> Image.Image:
    """A patch turned clockwise about its centre, and shrunk. This is quicker than drawing anew."""
    cos, sin = polar(1, angle)
    x, y = patch.width / 2, patch.height / 2
    across = math.ceil((abs(cos * x) + abs(sin * y)) / FINE - 1e-9) * FINE
    down = math.ceil((abs(sin * x) + abs(cos * y)) / FINE - 1e-9) * FINE
    left, top = x - across * cos - down * sin, y + across * sin - down * cos
    # Lines that run along the rows of pixels would come out uneven with fewer samples.
    fine = COARSE if angle % 90 else FINE
    cos, sin = cos * FINE / fine, sin * FINE / fine
    size = 2 * across * fine // FINE, 2 * down * fine // FINE
    back = cos, sin, left, -sin, cos, top
    return patch.transform(size, Image.Transform.AFFINE, back).reduce(fine)


def stamp(picture: Image.Image, sprite: Image.Image, centre: Point) -> None:
    corner = round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)
    picture.paste(sprite, corner, sprite)


def tint(picture: Image.Image, colour: Colour, corner: tuple[int, int], mask: Image.Image) -> None:
    # Pillow pastes a patch of one colour twice as fast as it pastes the colour, once it is made.
    large = mask.width * mask.height > PATCH / 3
    picture.paste(Image.new(picture.mode, mask.size, colour) if large else colour, corner, mask)


@contextmanager
def stencil(picture: Image.Image, colour: Colour, over: Path, reach: float) -> Iterator[Pen]:
    """A pen for the picture near some pixels. Its paint is the colour's opacity, 0 to 255."""
    xs, ys = zip(*over, strict=True)
    left, top = max(int(min(xs) - reach), 0), max(int(min(ys) - reach), 0)
    right = min(int(max(xs) + reach), picture.width)
    bottom = min(int(max(ys) + reach), picture.height)
    size = max(right - left, 1) * COARSE, max(bottom - top, 1) * COARSE
    pen = Pen(Image.new("L", size), (-left, -top), fine=COARSE)
    yield pen
    tint(picture, colour, (left, top), pen.patch.reduce(COARSE))


def stroke(
    picture: Image.Image,
    paths: Sequence[Path],
    colour: Colour,
    width: float,
    opacity: int = 255,
    capped: bool = True,
) -> None:
    draw, margin = Pen.line if capped else Pen.rule, width / 2 + 2
    for batch, corners in _batches(paths, margin):
        with stencil(picture, colour, corners, margin) as pen:
            for path in batch:
                draw(pen, path, opacity, width)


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


def dashes(path: Path, dash: int, gap: int, until: float = math.inf) -> list[Path]:
    run = min(length(path), until)
    starts = range(0, math.ceil(run), dash + gap)
    ends = along(path, [end for start in starts for end in (start, min(start + dash, run))])
    return list(zip(ends[::2], ends[1::2], strict=True))


def lengths(start: Point, end: Point) -> list[Path]:
    """A solid line, in pieces that each fit a patch."""
    return dashes([start, end], round(math.sqrt(PATCH)), 0)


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
