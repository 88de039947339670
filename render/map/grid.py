"""The grid that players read coordinates from, and the edge of the table."""

import math
from typing import NamedTuple

from PIL import Image, ImageDraw

from render.map.frame import Box, Frame
from render.palette import GRID, INK, MUTED
from render.text import Text
from rules.sea.terrain import Chart

# The least pixels between numbered lines.
SPACING = 72


class GridLine(NamedTuple):
    """A line of the grid."""

    value: int
    pixel: int


def step(frame: Frame) -> int:
    """The units between numbered lines: 1, 2, 5, 10 and so on."""
    least = SPACING / frame.scale
    power: int = 10 ** max(math.floor(math.log10(least)), 0)
    return next(each * power for each in (1, 2, 5, 10) if each * power >= least)


def grid_lines(chart: Chart, frame: Frame, every: int) -> tuple[list[GridLine], list[GridLine]]:
    """The lines in view: those that mark x, and those that mark y."""
    xs = [
        GridLine(n, round(frame.x + n * frame.scale)) for n in range(0, int(chart.width) + 1, every)
    ]
    ys = [
        GridLine(n, round(frame.y - n * frame.scale))
        for n in range(0, int(chart.height) + 1, every)
    ]
    view = frame.view
    return (
        [rule for rule in xs if view.left <= rule.pixel < view.right],
        [rule for rule in ys if view.top <= rule.pixel < view.bottom],
    )


def draw_grid(picture: Image.Image, chart: Chart, frame: Frame) -> None:
    draw = ImageDraw.Draw(picture, "RGBA")
    table = frame.table(chart)
    numbered = step(frame)
    for every, opacity, width in ((max(numbered // 5, 1), 18, 1), (numbered, 36, 2)):
        xs, ys = grid_lines(chart, frame, every)
        for _, x in xs:
            draw.rectangle((x - width + 1, table.top, x, table.bottom), (*GRID, opacity))
        for _, y in ys:
            draw.rectangle((table.left, y - width + 1, table.right, y), (*GRID, opacity))
    for strip in _outside(table, frame.view):
        draw.rectangle(strip, (*INK, 175))
    draw.rectangle(table.grown(2), outline=MUTED, width=3)


def draw_border(picture: Image.Image, chart: Chart, frame: Frame) -> None:
    """Trim whatever strayed out of the view, and number the grid round it."""
    view = frame.view
    for strip in _outside(view, frame.picture):
        picture.paste(INK, strip)
    xs, ys = grid_lines(chart, frame, step(frame))
    for value, x in xs:
        picture.paste(MUTED, (x - 1, view.bottom - 8, x + 2, view.bottom + 4))
        number = Text(str(value))
        middle = min(x, frame.picture.right - number.width / 2 - 2)
        number.draw(picture, (middle, view.bottom + 23), MUTED, 0.5)
    for value, y in ys:
        picture.paste(MUTED, (view.left - 3, y - 1, view.left + 8, y + 2))
        middle = min(max(y, view.top + 12), view.bottom - 10)
        Text(str(value)).draw(picture, (view.left / 2 - 1, middle), MUTED, 0.5)


def _outside(inner: Box, outer: Box) -> list[Box]:
    top, bottom = max(inner.top, outer.top), min(inner.bottom, outer.bottom)
    strips = (
        outer._replace(bottom=top),
        outer._replace(top=bottom),
        Box(outer.left, top, inner.left, bottom),
        Box(inner.right, top, outer.right, bottom),
    )
    return [strip for strip in strips if strip.width > 0 and strip.height > 0]
