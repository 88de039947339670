"""The scale bar and the locator, which sit in corners of the view."""

from PIL import Image, ImageDraw

from render.map import grid
from render.map.chart import paint
from render.map.figures import is_ship
from render.map.frame import Box, Frame
from render.palette import INK, MUTED, PAPER, livery
from render.text import Text
from rules.battle.display.scene import Scene
from rules.sea.terrain import Chart, by_chart

# The locator's greatest width and height, and the width of its border.
LOCATOR = (210, 160)
BORDER = 4


def scale_size(scene: Scene, frame: Frame) -> tuple[int, int]:
    bar, words = _scale(scene, frame)
    return bar + words.width + 36, 44


def draw_scale(picture: Image.Image, scene: Scene, frame: Frame, box: Box) -> None:
    bar, words = _scale(scene, frame)
    draw = ImageDraw.Draw(picture, "RGBA")
    draw.rectangle(box, (*INK, 190))
    left, middle = box.left + 12, round(box.centre[1])
    draw.rectangle((left, middle - 6, left + bar, middle + 6), PAPER)
    parts = 5 if grid.step(frame) == 5 else 2
    for part in range(1, parts, 2):
        start, end = (left + bar * edge // parts for edge in (part, part + 1))
        draw.rectangle((start, middle - 4, min(end, left + bar - 2), middle + 4), INK)
    words.draw(picture, (left + bar + 12, middle), PAPER)


def locator_size(chart: Chart) -> tuple[int, int]:
    width, height = _miniature(chart).size
    return width + 2 * BORDER, height + 2 * BORDER


def draw_locator(picture: Image.Image, scene: Scene, frame: Frame, box: Box) -> None:
    """The whole table, with a dot for each ship and a rectangle round the part in view."""
    table = _miniature(scene.chart).copy()
    small = Frame(_shrunk(scene.chart), 0, table.height)
    draw = ImageDraw.Draw(table, "RGBA")
    view = frame.view
    left, top, right, bottom = (
        round(value) for end in (view[:2], view[2:]) for value in small.pixel(frame.point(end))
    )
    seen = max(left, 0), max(top, 0), min(right, table.width - 1), min(bottom, table.height - 1)
    if seen[0] <= seen[2] and seen[1] <= seen[3]:
        draw.rectangle(seen, (*PAPER, 36), PAPER, 3)
    for figure in scene.figures:
        if is_ship(figure):
            draw.circle(small.pixel(figure.pose.point), 3, livery(figure.side).line)
    picture.paste(INK, box)
    picture.paste(MUTED, box.grown(2 - BORDER))
    picture.paste(table, box.grown(-BORDER))


def _scale(scene: Scene, frame: Frame) -> tuple[int, Text]:
    units = grid.step(frame)
    return round(units * frame.scale), Text(f"{units} {scene.unit}").fitted(200)


def _shrunk(chart: Chart) -> float:
    return min(LOCATOR[0] / chart.width, LOCATOR[1] / chart.height)


@by_chart
def _miniature(chart: Chart) -> Image.Image:
    scale = _shrunk(chart)
    width, height = max(round(chart.width * scale), 1), max(round(chart.height * scale), 1)
    return paint(chart, scale, 0, -height, (width, height))
