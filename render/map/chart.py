"""The sea and what lies in it, drawn in tiles that later turns reuse."""

import random
from collections.abc import Iterator
from hashlib import sha256
from itertools import product
from threading import Lock
from typing import NamedTuple

import numpy as np
import shapely
from cachetools import LRUCache, cached
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from render import palette
from render.map.frame import Frame
from render.palette import Colour
from render.pen import FINE, polar
from rules.memory import MEGABYTE, kept, weight
from rules.sea.geometry import Floats, Point
from rules.sea.terrain import Chart, Feature, by_chart, chart_weight

TILE = 160
# How far each band of shallows lies off the shore, and each contour inland.
SOUNDINGS = (1.15, 0.62, 0.24)
CONTOURS = (0.22, 0.75, 1.5, 2.6)
# Stipple and crags grow coarser on a large feature, to stay about this many.
MOST_SPECKS = 900
# Features that cross can make a coast of more points than this, which is then drawn plain.
MOST_POINTS = 4000


class Layer(NamedTuple):
    shape: BaseGeometry
    colour: Colour


class Relief(NamedTuple):
    """A chart as polygons, in the order they are painted."""

    rings: list[Floats]
    colours: list[Colour]
    tree: shapely.STRtree
    # The lagoons in those that have any.
    holes: dict[int, shapely.STRtree]


def draw_sea(chart: Chart, frame: Frame) -> Image.Image:
    picture = Image.new("RGB", frame.picture[2:], palette.SEA)
    view = frame.view
    columns = range((view.left - frame.x) // TILE, (view.right - frame.x) // TILE + 1)
    rows = range((view.top - frame.y) // TILE, (view.bottom - frame.y) // TILE + 1)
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
    window = shapely.box(*np.divide((left, -top - size[1], left + size[0], -top), scale))

    def pixels(ring: Floats) -> list[float]:
        # Whole numbers, since Pillow rounds toward zero, which would show at a tile's edge.
        whole = np.rint(ring * (scale * FINE, -scale * FINE)) - (left * FINE, top * FINE)
        return list(whole.ravel().tolist())

    for each in sorted(relief.tree.query(window, "intersects").tolist()):
        if (holes := relief.holes.get(each)) is None:
            draw.polygon(pixels(relief.rings[each]), relief.colours[each])
            continue
        # Pillow's polygons cannot have holes.
        stencil = ImageDraw.Draw(mask := Image.new("1", patch.size))
        stencil.polygon(pixels(relief.rings[each]), 1)
        for hole in holes.geometries[holes.query(window)]:
            stencil.polygon(pixels(shapely.get_coordinates(hole)), 0)
        patch.paste(relief.colours[each], mask=mask)
    return patch.reduce(FINE)


@by_chart
def _digest(chart: Chart) -> bytes:
    """A tile is filed under this, since a chart can be several times its size."""
    return sha256(chart.model_dump_json().encode()).digest()


@cached(LRUCache(8 * MEGABYTE, weight), lambda chart, *at: (_digest(chart), *at), Lock())
def _tile(chart: Chart, scale: float, column: int, row: int) -> Image.Image:
    return paint(chart, scale, column * TILE, row * TILE, (TILE, TILE))


def _charted(chart: Chart, scale: float, tiles: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Those of the tiles that are not just open sea."""
    left, top = np.array(tiles).T * TILE
    windows = shapely.box(*np.divide((left, -top - TILE, left + TILE, -top), scale))
    return [tiles[n] for n in set(_relief(chart).tree.query(windows, "intersects")[0].tolist())]


@kept(24, lambda entry: chart_weight(*entry[0]) + weight(entry[1].tree))
def _relief(chart: Chart) -> Relief:
    layers = list(_layers(chart))
    parts, owners = shapely.get_parts([each.shape for each in layers], return_index=True)
    drawn = ~shapely.is_empty(parts)
    parts, owners = parts[drawn], owners[drawn]
    holed = np.flatnonzero(shapely.get_num_interior_rings(parts)).tolist()
    return Relief(
        [shapely.get_coordinates(ring) for ring in shapely.get_exterior_ring(parts)],
        [layers[each].colour for each in owners],
        shapely.STRtree(parts),
        {each: shapely.STRtree(shapely.get_rings(parts[each])[1:]) for each in holed},
    )


def _layers(chart: Chart) -> Iterator[Layer]:
    land, rocks, shoals = (
        shapely.union_all([area(each) for each in chart.features if each.kind == kind])
        for kind in ("land", "rocks", "shoal")
    )
    if shapely.get_num_coordinates([land, rocks, shoals]).sum() > MOST_POINTS:
        yield from map(Layer, (shoals, rocks, land), (palette.SHOAL, palette.ROCK, palette.SAND))
        return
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
