"""Whatever is shot or thrown, and in a preview the lines of fire."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

import shapely
from PIL import Image

from render import symbols
from render.figures import is_ship, rim
from render.frame import Frame
from render.palette import ALARM, EMBER, FLAME, FOAM, INK, PAPER, ROCK_LIT, VENOM, WHITE
from render.pen import along, dashes, direction, polar, stamp, stroke
from rules.battle.scene import Figure, Mark
from rules.sea.geometry import Point

KINDS = ("shot", "fire-shot", "stone", "vermin")


def draw_flight(picture: Image.Image, mark: Mark, figures: Sequence[Figure], frame: Frame) -> None:
    """A hit is a solid line. A miss is dotted, and ends in a splash."""
    start, end = frame.pixel(mark.at), fall(mark, figures, frame)
    colour = {"fire-shot": FLAME, "stone": ROCK_LIT, "vermin": VENOM}.get(mark.kind, PAPER)
    angle, size = direction(start, end), frame.symbol * 0.55
    lobbed = mark.kind in ("stone", "vermin")
    path = _lob(start, end) if lobbed else [start, end]
    if not mark.told:
        stroke(picture, dashes(path, 4, 9), colour, 3.2, 210)
        stamp(picture, symbols.ripples(size * (1.7 if lobbed else 1), FOAM), end)
    elif lobbed:
        stroke(picture, dashes(path, 14, 0), colour, 4.2)
    elif math.dist(start, end) > 2 * size:
        tip = polar(-size * 0.6, angle, end)
        stroke(picture, dashes([start, polar(-size, angle, tip)], 30, 0), colour, 3.2)
        stamp(picture, symbols.arrowhead(size * 1.2, angle, colour), tip)


def draw_fall(picture: Image.Image, mark: Mark, figures: Sequence[Figure], frame: Frame) -> None:
    end, size = fall(mark, figures, frame), frame.symbol
    if mark.kind == "vermin":
        stamp(picture, symbols.snake(size * (0.95 if mark.told else 0.6)), end)
    elif mark.kind == "stone":
        if mark.told:
            stamp(picture, symbols.burst(size * 1.05, PAPER, WHITE), end)
        stamp(picture, symbols.boulder(size * (0.5 if mark.told else 0.36)), end)
    elif mark.told:
        colours = (FLAME, EMBER) if mark.kind == "fire-shot" else (PAPER, WHITE)
        stamp(picture, symbols.burst(size * 0.62, *colours), end)


def draw_line_of_fire(picture: Image.Image, mark: Mark, frame: Frame) -> None:
    line = frame.pixels([mark.at, mark.to or mark.at])
    pieces = dashes(line, 30, 0) if mark.told else dashes(line, 9, 10)
    stroke(picture, pieces, INK, 6.5)
    stroke(picture, pieces, WHITE if mark.told else ALARM, 3 if mark.told else 4)


def draw_aim(picture: Image.Image, mark: Mark, figures: Sequence[Figure], frame: Frame) -> None:
    """Cross-hairs where a clear line of fire ends, or a cross where a foul one would have."""
    sign = symbols.cross_hairs if mark.told else symbols.cross
    stamp(picture, sign(max(frame.symbol * 0.7, 14)), fall(mark, figures, frame))


def fall(mark: Mark, figures: Sequence[Figure], frame: Frame) -> Point:
    """Where a shot lands: on the near side of the ship aimed at, or short if it missed."""
    end = mark.to or mark.at
    if ships := nearest(end, figures, 1):
        end = _landing(mark.at, end, tuple(rim(ships[0])))
    short = 0 if mark.told else frame.symbol * 0.9
    return along(frame.pixels([end, mark.at]), [short])[0]


@lru_cache(maxsize=512)
def _landing(start: Point, end: Point, corners: tuple[Point, ...]) -> Point:
    hull = shapely.polygons(corners)
    if start == end or not shapely.intersects_xy(hull, *end):
        return end
    inside = shapely.linestrings([start, end]).intersection(hull).length
    return along([start, end], [math.dist(start, end) - inside])[0]


def nearest(point: Point, figures: Sequence[Figure], count: int = 2) -> list[Figure]:
    """The few ships nearest to a point, the nearest first."""
    ranges = [math.dist(each.pose[:2], point) for each in figures]
    ranked = (figures[n] for n in sorted(range(len(ranges)), key=ranges.__getitem__))
    return list(islice(filter(is_ship, ranked), count))


def _lob(start: Point, end: Point) -> list[Point]:
    """An arc, bowed toward the top of the picture."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    rise = 0.7 if dx >= 0 else -0.7
    lifts = [(n / 16, rise * n / 16 * (1 - n / 16)) for n in range(17)]
    return [(start[0] + dx * t + dy * lift, start[1] + dy * t - dx * lift) for t, lift in lifts]
