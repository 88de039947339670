"""From rough positions to a chart that can be read: room for names, islands, and clear lanes."""

import math
from collections.abc import Iterable
from itertools import product
from random import Random

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules.campaign.theatre import Lane, Place, Theatre
from rules.house.theatres.reading import Sketch
from rules.sea.geometry import Point

# In the degrees of a standard chart, at the equator, where they are square.
_WIDTH, _HEIGHTS = 8.0, (4.8, 9.0)
_MARGIN, _APART = 0.85, 0.85
# How far a lane keeps from a place that it does not call at, and how far a port may be from land.
_BERTH, _OFFSHORE = 0.32, 0.3


def lay_out(sketch: Sketch, homes: dict[int, tuple[str, ...]]) -> tuple[Theatre, list[str]]:
    """The chart, and notes on whatever could not be drawn well."""
    spots, outlines, height = _framed(sketch)
    frame = shapely.box(-1, -height / 2 - 1, _WIDTH + 1, height / 2 + 1)
    shores = [shapely.make_valid(shapely.Polygon(each)).buffer(0) & frame for each in outlines]
    notes = [
        f"Line {line}: that coast encloses no land on the chart."
        for line, shore in zip(sketch.coasts, shores, strict=True)
        if shore.is_empty
    ]
    land = shapely.union_all(shores)
    inland = land.buffer(-0.12)
    lanes = [_lane(ends, spots, inland) for ends in sketch.lanes]
    tracks = [_track(each.ends, each.bends, spots) for each in lanes]
    notes += (
        f"Line {line}: the lane from {ends[0]} to {ends[1]} crosses land."
        for (ends, line), track in zip(sketch.lanes.items(), tracks, strict=True)
        if (track & inland).length > 0.4
    )
    notes += (
        f"Line {site.line}: {name} is a sea area, but lies on land."
        for name, site in sketch.places.items()
        if not site.worth and inland.contains(shapely.Point(spots[name]))
    )
    channels = shapely.union_all(shapely.buffer(tracks, 0.1))
    for name, site in sketch.places.items():
        if site.worth and not land.dwithin(shapely.Point(spots[name]), _OFFSHORE):
            size = 0.62 if site.faction else 0.24 + 0.06 * site.worth
            land |= _island(name, size, spots, channels)
    theatre = Theatre(
        title=sketch.title,
        story=sketch.story,
        bounds=(0, -height / 2, _WIDTH, height / 2),
        places={
            name: Place(at=spots[name], worth=site.worth, faction=site.faction)
            for name, site in sketch.places.items()
        },
        lanes=tuple(lanes),
        homes=homes,
        coasts=tuple(map(_outline, _unholed(land))),
    )
    return theatre, notes


def _framed(sketch: Sketch) -> tuple[dict[str, Point], list[list[Point]], float]:
    """The places and coasts at the chart's scale, and its height."""
    at = np.array([site.at for site in sketch.places.values()], float)
    low, high = at.min(0), at.max(0)
    span = np.maximum(high - low, (high - low).max() / 100)
    room = np.array([_WIDTH, _HEIGHTS[1]]) - 2 * _MARGIN
    scale = (room / span).min()
    height = round(float(np.clip(span[1] * scale + 2 * _MARGIN, *_HEIGHTS)), 2)
    middle, reach = np.array([_WIDTH / 2, 0]), np.array([_WIDTH, height]) / 2

    def scaled(points: Iterable[Point]) -> np.ndarray:
        return (np.array(points, float) - (low + high) / 2) * scale  # type: ignore[no-any-return]

    coasts = [scaled(each) for each in sketch.coasts.values()]
    whole = np.vstack([scaled(list(at)), *coasts])
    for axis, way in product((0, 1), (-1, 1)):
        edge = way * (way * whole[:, axis]).max()
        beyond = way * max(way * edge, reach[axis] + 0.5)
        coasts = [_mainland(each, axis, edge, beyond) for each in coasts]
    spots = _spread(scaled(list(at)), reach - _MARGIN / 2) + middle
    named = dict(zip(sketch.places, _rounded(spots), strict=True))
    return named, [list(_rounded(each + middle)) for each in coasts], height


def _mainland(coast: np.ndarray, axis: int, edge: float, beyond: float) -> np.ndarray:
    """Land that is drawn along an edge of the sketch runs off the chart there."""
    on, points = coast[:, axis] == edge, []
    for point, along, after in zip(coast, on & np.roll(on, -1), np.roll(coast, -1, 0), strict=True):
        points.append(point)
        if along:
            outer = np.array([point, after])
            outer[:, axis] = beyond
            points += list(outer)
    return np.array(points)


def _spread(spots: np.ndarray, reach: np.ndarray) -> np.ndarray:
    """Push apart the places that are too close for their names and squadrons."""
    # A little sideways first, or places in a row could never leave it.
    nudges = np.array([(0.001 * (n % 3), 0.001 * (n % 2)) for n in range(len(spots))])
    for _ in range(500):
        ways = (spots + nudges)[:, None] - (spots + nudges)
        gaps = np.hypot(ways[..., 0], ways[..., 1]) + np.eye(len(spots))
        if gaps.min() >= _APART:
            break
        # In short steps, so that a crowd keeps its shape.
        steps = (_APART + 0.01 - gaps).clip(0, 0.04) / 2
        spots = (spots + (ways * (steps / (gaps + 1e-9))[..., None]).sum(1)).clip(-reach, reach)
    return spots


def _track(ends: tuple[str, str], bends: Iterable[Point], spots: dict[str, Point]) -> BaseGeometry:
    return shapely.LineString([spots[ends[0]], *bends, spots[ends[1]]])


def _lane(ends: tuple[str, str], spots: dict[str, Point], land: BaseGeometry) -> Lane:
    """Straight, or else bowed round the land and the places that it would seem to call at."""
    start, end = (np.array(spots[each]) for each in ends)
    others = shapely.points([at for name, at in spots.items() if name not in ends])
    across = (end - start)[::-1] * (1, -1) / math.dist(start, end)

    def bends(bow: float) -> tuple[Point, ...]:
        points = [start + (end - start) * share + across * bow for share in (0.2, 0.8)]
        return _rounded(np.array(points)) if bow else ()

    def cost(bow: float) -> float:
        track = _track(ends, bends(bow), spots)
        near = (_BERTH - shapely.distance(track, others)).clip(0).sum()
        return float(12 * near + 4 * (track & land).length + abs(bow))

    bows = [0.0] + [way * bow for bow in (0.25, 0.45, 0.7, 1.1) for way in (1, -1) if cost(0)]
    return Lane(ends=ends, bends=bends(min(bows, key=cost)))


def _island(name: str, size: float, spots: dict[str, Point], lanes: BaseGeometry) -> BaseGeometry:
    """It lies on the side of its port that has the most open water."""
    chance, (x, y) = Random(name), spots[name]
    others = shapely.MultiPoint([at for each, at in spots.items() if each != name]).buffer(0.35)
    turns = np.linspace(0, 2 * math.pi, 20, endpoint=False)
    waves = [0.3 / n**0.7 * np.sin(n * turns + chance.uniform(0, 7)) for n in (2, 3, 5)]
    radii = size * (1 + np.sum(waves, axis=0))
    ring = np.column_stack([np.cos(turns), np.sin(turns)])
    shapes = [shapely.Polygon((x, y) + 0.8 * size * way + ring * radii[:, None]) for way in ring]
    taken = (lanes | others) & shapely.Point(x, y).buffer(3 * size)
    shape = min(shapes, key=lambda each: round((each & taken).area, 3))
    return (shape - taken).buffer(-0.05).buffer(0.05, 2)


def _unholed(land: BaseGeometry) -> list[BaseGeometry]:
    """A coast is one outline, so land that surrounds a sea is cut in two across it."""
    found = []
    for each in shapely.get_parts(land):
        if each.area < 0.01:
            continue
        if lakes := [ring for ring in each.interiors if shapely.Polygon(ring).area > 0.3]:
            west = shapely.box(-9, -9, lakes[0].centroid.x, 9)
            found += _unholed(each & west) + _unholed(each - west)
        else:
            found.append(each)
    return found


def _outline(land: BaseGeometry) -> tuple[Point, ...]:
    return _rounded(shapely.get_coordinates(shapely.get_exterior_ring(land.simplify(0.02)))[:-1])


def _rounded(points: np.ndarray) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in points.round(2).tolist())
