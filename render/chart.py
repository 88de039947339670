"""The sea and what lies in it, drawn in tiles that later turns reuse."""

import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from render import palette
from render.frame import PICTURE, VIEW, Frame
from render.palette import Colour
from render.pen import FINE, polar
from rules.sea.geometry import Floats, Point
from rules.sea.terrain import Chart, Feature

TILE = 160
# How far each band of shallows lies off the shore, and each contour inland.
SOUNDINGS = (1.15, 0.62, 0.24)
CONTOURS = (0.22, 0.75, 1.5, 2.6)
# Stipple and crags grow coarser on a large feature, to stay about this many.
MOST_SPECKS = 900


class Layer(NamedTuple):
    shape: BaseGeometry
    colour: Colour


class Relief(NamedTuple):
    """A chart as polygons without holes, in the order they are painted."""

    rings: list[Floats]
    colours: list[Colour]
    tree: shapely.STRtree


def draw_sea(chart: Chart, frame: Frame) -> Image.Image:
    picture = Image.new("RGB", PICTURE[2:], palette.SEA)
    columns = range((VIEW.left - frame.x) // TILE, (VIEW.right - frame.x) // TILE + 1)
    rows = range((VIEW.top - frame.y) // TILE, (VIEW.bottom - frame.y) // TILE + 1)
    for column, row in _charted(chart, frame.scale, list(product(columns, rows))):
        corner = frame.x + column * TILE, frame.y + row * TILE
        picture.paste(_tile(chart, frame.scale, column, row), corner)
    return picture


def area(feature: Feature) -> BaseGeometry:
    """A feature's shape, even if its outline crosses itself."""
    return shapely.make_valid(shapely.Polygon(feature.outline)).buffer(0)


def paint(chart: Chart, scale: float, left: int, top: int, size: tuple[int, int]) -> Image.Image:
    """A patch of the chart. Its corner is in pixels from the table's south-west corner."""
    relief = _relief(chart)
    patch = Image.new("RGB", (size[0] * FINE, size[1] * FINE), palette.SEA)
    draw = ImageDraw.Draw(patch)
    for each in _within(relief, scale, left, top, size):
        # Whole numbers, since Pillow rounds toward zero, which would show at a tile's edge.
        ring = np.rint(relief.rings[each] * (scale * FINE, -scale * FINE))
        draw.polygon((ring - (left * FINE, top * FINE)).ravel().tolist(), relief.colours[each])
    return patch.reduce(FINE)


@lru_cache(maxsize=160)
def _tile(chart: Chart, scale: float, column: int, row: int) -> Image.Image:
    return paint(chart, scale, column * TILE, row * TILE, (TILE, TILE))


def _charted(chart: Chart, scale: float, tiles: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Those of the tiles that are not just open sea."""
    left, top = np.array(tiles).T * TILE
    windows = shapely.box(*np.divide((left, -top - TILE, left + TILE, -top), scale))
    return [tiles[n] for n in set(_relief(chart).tree.query(windows, "intersects")[0].tolist())]


def _within(relief: Relief, scale: float, left: int, top: int, size: tuple[int, int]) -> list[int]:
    window = shapely.box(*np.divide((left, -top - size[1], left + size[0], -top), scale))
    return sorted(relief.tree.query(window, "intersects").tolist())


@lru_cache(maxsize=16)
def _relief(chart: Chart) -> Relief:
    pieces = [(piece, colour) for shape, colour in _layers(chart) for piece in _solid(shape)]
    return Relief(
        [shapely.get_coordinates(piece) for piece, _ in pieces],
        [colour for _, colour in pieces],
        shapely.STRtree([piece for piece, _ in pieces]),
    )


def _solid(shape: BaseGeometry) -> Iterator[BaseGeometry]:
    """Pillow's polygons cannot have holes, so a shape round a lagoon is cut into triangles."""
    for part in shapely.get_parts(shape):
        if shapely.get_num_interior_rings(part):
            yield from shapely.get_parts(shapely.constrained_delaunay_triangles(part))
        elif not part.is_empty:
            yield part


def _layers(chart: Chart) -> Iterator[Layer]:
    land, rocks, shoals = (
        shapely.union_all([area(each) for each in chart.features if each.kind == kind])
        for kind in ("land", "rocks", "shoal")
    )
    for reach, colour in zip(SOUNDINGS, palette.SHALLOWS, strict=True):
        near = [land.buffer(reach), rocks.buffer(reach / 2)]
        # A shoal is darker than the water off a beach, so that ships show well on it.
        if reach == SOUNDINGS[-1]:
            for shoal in shapely.get_parts(shoals):
                yield from _shoal(shoal)
        else:
            near.append(shoals.buffer(reach / 2 - 0.12))
        yield Layer(_rounded(shapely.union_all(near), -reach), colour)
    for reef in shapely.get_parts(rocks):
        yield from _reef(reef)
    yield Layer(land.buffer(0.07), palette.mix(palette.SHALLOWS[-1], palette.FOAM, 0.55))
    yield Layer(land.buffer(0.015), palette.COAST)
    yield Layer(land.buffer(-0.02), palette.SAND)
    for inland, colour in zip(CONTOURS, palette.HILLS, strict=True):
        hill = _rounded(land.buffer(-inland), min(inland, 0.3))
        if inland > CONTOURS[0]:
            # Lit from the north-west, as on a chart.
            shadow = shapely.transform(hill, lambda points: np.add(points, (0.06, -0.08)))
            yield Layer(shadow, palette.mix(colour, palette.INK, 0.25))
        yield Layer(hill, colour)


def _rounded(shape: BaseGeometry, radius: float) -> BaseGeometry:
    """Without sharp capes or, for a negative radius, without sharp inlets."""
    return shape.buffer(-radius).buffer(radius).simplify(0.004)


def _shoal(shoal: BaseGeometry) -> Iterator[Layer]:
    """Stippled sand inside a dotted line."""
    yield Layer(shoal, palette.SHOAL)
    for x, y in _scattered(shoal.buffer(-0.15), 0.33):
        grain = shapely.Point(x, y).buffer(0.032, quad_segs=2)
        yield Layer(grain, palette.mix(palette.SHOAL, palette.SAND, 0.55))
    yield from _dotted(shoal, palette.SAND)


def _reef(reef: BaseGeometry) -> Iterator[Layer]:
    """Crags inside a dotted line of surf."""
    yield Layer(reef, palette.mix(palette.SHALLOWS[-1], palette.ROCK, 0.5))
    yield from _dotted(reef, palette.FOAM)
    chance = random.Random(0)
    middle = reef.representative_point()
    for x, y in _scattered(reef.buffer(-0.12), 0.46) or [(middle.x, middle.y)]:
        size = chance.uniform(0.2, 0.34)
        rim = [polar(size * chance.uniform(0.7, 1.1), 60 * n + 40, (x, y)) for n in range(6)]
        crag = shapely.Polygon(rim)
        yield Layer(crag.buffer(0.03, quad_segs=1), palette.mix(palette.ROCK, palette.INK, 0.7))
        yield Layer(crag, palette.ROCK)
        yield Layer(shapely.Polygon([(x, y), *rim[:4]]), palette.ROCK_LIT)


def _dotted(shape: BaseGeometry, colour: Colour) -> Iterator[Layer]:
    count = min(max(round(shape.length / 0.22), 3), MOST_SPECKS)
    edge = shape.boundary
    for n in range(count):
        yield Layer(edge.interpolate(n / count, normalized=True).buffer(0.045, quad_segs=2), colour)


def _scattered(shape: BaseGeometry, spacing: float) -> list[Point]:
    """Points spread unevenly over a shape, from north to south, the same every time."""
    if shape.is_empty:
        return []
    west, south, east, north = shape.bounds
    spacing = max(spacing, ((east - west) * (north - south) / MOST_SPECKS) ** 0.5)
    chance = random.Random(0)
    points = [
        (x + spacing * (chance.uniform(-0.2, 0.2) + row % 2 / 2), y + spacing * chance.random() / 3)
        for row, y in enumerate(np.arange(north, south - spacing, -spacing * 0.85).tolist())
        for x in np.arange(west, east, spacing).tolist()
    ]
    return [point for point in points if shapely.contains_xy(shape, *point)]
