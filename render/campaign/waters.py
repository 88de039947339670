"""A theatre's coasts and lanes: the part of its chart that no season changes."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image, ImageDraw

from render import palette
from render.map.chart import paint
from render.pen import FINE, Path, dashes, polar
from render.text import Text
from rules.campaign.theatre import Theatre
from rules.memory import kept
from rules.sea.geometry import Point
from rules.sea.terrain import Chart, Feature

WIDTH = 1400
# The table units across the chart, which set how broad its shallows and hills are drawn.
_UNITS = 84
_SCALE = WIDTH / _UNITS


@dataclass(frozen=True)
class Projection:
    """Degrees to pixels, true to scale along the middle parallel."""

    bounds: tuple[float, float, float, float]

    @property
    def height(self) -> int:
        return round(self.pixel(self.bounds[:2])[1])

    def pixel(self, point: Point) -> Point:
        west, south, east, north = self.bounds
        across = WIDTH / (east - west)
        down = across / math.cos(math.radians((south + north) / 2))
        return (point[0] - west) * across, (north - point[1]) * down


def lane(theatre: Theatre, start: str, end: str) -> list[Point]:
    """The path of a lane in pixels, with its corners rounded."""
    path = list(map(Projection(theatre.bounds).pixel, theatre.track(start, end)))
    for _ in range(3 if len(path) > 2 else 0):
        cuts = [_between(a, b, share) for a, b in pairwise(path) for share in (0.25, 0.75)]
        path = [path[0], *cuts[1:-1], path[-1]]
    return path


def draw_waters(theatre: Theatre) -> Image.Image:
    return _waters(theatre.model_dump_json()).copy()


@kept(16)
def _waters(text: str) -> Image.Image:
    theatre = Theatre.model_validate_json(text)
    projection = Projection(theatre.bounds)
    size = WIDTH, projection.height
    picture = paint(_coasts(theatre), _SCALE, 0, 0, size)
    _draw_graticule(picture, projection)
    for name, at in theatre.regions.items():
        lettering = Text(" ".join(name), 28, "RobotoMedium")
        lettering.draw(picture, projection.pixel(at), palette.HILLS[0], 0.5)
    lanes = [lane(theatre, *each.ends) for each in theatre.lanes]
    picture.paste(palette.INK, mask=lines(size, lanes, 9, 110))
    dashed = [dash for path in lanes for dash in dashes(path, 12, 7)]
    picture.paste(palette.FOAM, mask=lines(size, dashed, 4, 235))
    return picture


def lines(
    size: tuple[int, int], paths: Iterable[Path], width: float, opacity: int = 255
) -> Image.Image:
    """A smooth mask of some paths."""
    mask = Image.new("L", (size[0] * FINE, size[1] * FINE))
    draw = ImageDraw.Draw(mask)
    for path in paths:
        draw.line([(x * FINE, y * FINE) for x, y in path], opacity, round(width * FINE), "curve")
    return mask.reduce(FINE)


def _coasts(theatre: Theatre) -> Chart:
    projection, chance = Projection(theatre.bounds), random.Random(0)
    outlines = [list(map(projection.pixel, coast)) for coast in theatre.coasts]
    for east, north, radius in theatre.islets:
        centre = projection.pixel((east, north))
        reach = centre[1] - projection.pixel((east, north + radius))[1]
        outlines.append([polar(reach * chance.uniform(0.6, 1.3), 60 * n, centre) for n in range(6)])
    features = (
        Feature(outline=tuple((x / _SCALE, -y / _SCALE) for x, y in _ragged(outline, chance)))
        for outline in outlines
    )
    return Chart(width=_UNITS, height=projection.height / _SCALE, features=tuple(features))


def _ragged(outline: list[Point], chance: random.Random) -> list[Point]:
    """Coves and capes between the points that were given."""
    for _ in range(3):
        finer = []
        for a, b in pairwise([*outline, outline[0]]):
            finer.append(a)
            if (run := math.dist(a, b)) > 9:
                off = chance.uniform(-0.17, 0.17) * min(1, 40 / run)
                x, y = _between(a, b, 0.5)
                finer.append((x + (b[1] - a[1]) * off, y - (b[0] - a[0]) * off))
        outline = finer
    return outline


def _draw_graticule(picture: Image.Image, projection: Projection) -> None:
    west, south, east, north = projection.bounds
    step = max(1, round((east - west) / 6))
    meridians = [[(x, south), (x, north)] for x in range(math.ceil(west), math.ceil(east), step)]
    parallels = [[(west, y), (east, y)] for y in range(math.ceil(south), math.ceil(north), 2)]
    draw = ImageDraw.Draw(picture, "RGBA")
    for line in meridians + parallels:
        draw.line([projection.pixel(point) for point in line], (*palette.GRID, 30), 2)


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
