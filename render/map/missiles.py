"""Draw missiles, and in a preview the lines of fire."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from heapq import nsmallest
from itertools import pairwise

from PIL import Image

from render import symbols
from render.map.figures import is_ship, rim
from render.map.frame import Frame
from render.palette import ALARM, EMBER, FLAME, FOAM, INK, PAPER, ROCK_LIT, VENOM, WHITE, Colour
from render.pen import Path, along, dashes, direction, lengths, polar, stamp, stroke
from rules.battle.display.scene import Figure, Mark, Scene
from rules.sea.geometry import Point

KINDS = ("shot", "fire-shot", "stone", "vermin")
# The pixel where each shot lands.
Falls = dict[Mark, Point]


def draw_flights(picture: Image.Image, falls: Falls, frame: Frame) -> None:
    """A hit is a solid line. A miss is dotted, and ends in a splash."""
    lines: dict[tuple[Colour, float, int, bool], list[Path]] = defaultdict(list)
    signs, size = [], frame.symbol * 0.55
    # Shots that fall together are stroked together, which takes fewer patches.
    for mark, end in sorted(falls.items(), key=lambda fall: (fall[1][0] // 300, fall[1][1])):
        start = frame.pixel(mark.at)
        colour = {"fire-shot": FLAME, "stone": ROCK_LIT, "vermin": VENOM}.get(mark.kind, PAPER)
        lobbed = mark.kind in ("stone", "vermin")
        path = _lob(start, end) if lobbed else [start, end]
        if not mark.told:
            lines[colour, 3.2, 210, False] += dashes(path, 6, 7)
            signs.append((symbols.ripples(size * (1.7 if lobbed else 1), FOAM), end))
        elif lobbed:
            lines[colour, 4.2, 255, True] += [path[n : n + 3] for n in range(0, len(path) - 1, 2)]
        elif math.dist(start, end) > 2 * size:
            tip = polar(-size * 0.6, angle := direction(start, end), end)
            lines[colour, 3.2, 255, False] += lengths(start, polar(-size, angle, tip))
            signs.append((symbols.arrowhead(size * 1.2, angle, colour), tip))
    for style, paths in lines.items():
        stroke(picture, paths, *style)
    for sign, at in signs:
        stamp(picture, sign, at)


def draw_fall(picture: Image.Image, mark: Mark, end: Point, frame: Frame) -> None:
    size = frame.symbol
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
    pieces = lengths(*line) if mark.told else dashes(line, 9, 10)
    stroke(picture, pieces, INK, 6.5)
    stroke(picture, pieces, WHITE if mark.told else ALARM, 3 if mark.told else 4)


def draw_aim(picture: Image.Image, mark: Mark, end: Point, frame: Frame) -> None:
    """Cross-hairs where a clear line of fire ends, or a cross where a foul one would have."""
    sign = symbols.cross_hairs if mark.told else symbols.cross
    stamp(picture, sign(max(frame.symbol * 0.7, 14)), end)


def falls(scene: Scene, frame: Frame) -> Falls:
    ships = {ship.pose.point: ship for ship in scene.figures if is_ship(ship)}
    return {mark: _fall(mark, ships, frame) for mark in scene.marks if mark.kind in KINDS}


def _fall(mark: Mark, ships: dict[Point, Figure], frame: Frame) -> Point:
    """Where a shot lands: on the near side of the ship aimed at, or short if it missed."""
    end = mark.to or mark.at
    if ships:
        end = _landing(mark.at, end, rim(ships[min(ships, key=partial(math.dist, end))]))
    short = 0 if mark.told else frame.symbol * 0.9
    return along(frame.pixels([end, mark.at]), [short])[0]


def _landing(start: Point, end: Point, corners: Path) -> Point:
    """Where a line that ends inside a convex hull first meets it."""
    entry = 0.0
    for (x1, y1), (x2, y2) in pairwise([*corners, corners[0]]):
        # The corners run clockwise, so this is positive outside the edge.
        before, after = ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x, y in (start, end))
        if after > 0:
            return end
        if before > 0:
            entry = max(entry, before / (before - after))
    return start[0] + (end[0] - start[0]) * entry, start[1] + (end[1] - start[1]) * entry


def nearest(point: Point, figures: Sequence[Figure]) -> list[Figure]:
    """The two ships nearest to a point, the nearer first."""
    return nsmallest(2, filter(is_ship, figures), lambda ship: math.dist(ship.pose[:2], point))


def _lob(start: Point, end: Point) -> list[Point]:
    """An arc, bowed toward the top of the picture."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    rise = 0.7 if dx >= 0 else -0.7
    lifts = [(n / 16, rise * n / 16 * (1 - n / 16)) for n in range(17)]
    return [(start[0] + dx * t + dy * lift, start[1] + dy * t - dx * lift) for t, lift in lifts]
