"""A ship's panels on their grid, beside the names of its rows."""

import math
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Protocol, TypeVar

from PIL import Image

from render.cards.panels import Plate
from render.map.frame import Box
from render.palette import INK, MUTED
from render.text import Text
from rules.battle.display.card import Panel

GAP = 8
GUTTER = 46


class Laid(Protocol):
    """A panel laid out to a width."""

    panel: Panel
    width: int

    @property
    def height(self) -> int: ...


LaidT = TypeVar("LaidT", bound=Laid)


def panel_table(panels: Sequence[Panel], row_names: Sequence[str], width: int) -> Image.Image:
    gutter = GUTTER if any(row_names) else 0
    placed = lay_out(panels, gutter, width)
    table = Image.new("RGB", (width, max((box.bottom for _, box in placed), default=0)), INK)
    for plate, box in placed:
        table.paste(plate.draw(box.height), box[:2])
    for row, name in enumerate(row_names):
        boxes = [box for plate, box in placed if (plate.panel.row, plate.panel.rows) == (row, 1)]
        if boxes and gutter:
            table.paste(_upright(name, boxes[0].height), (0, boxes[0].top))
    return table


def lay_out(panels: Sequence[Panel], left: int, right: int) -> list[tuple[Plate, Box]]:
    return arranged(panels, left, right, Plate)


def arranged(
    panels: Sequence[Panel], left: int, right: int, lay: Callable[[Panel, int], LaidT]
) -> list[tuple[LaidT, Box]]:
    """Columns are equal, and each row is as tall as its panels need."""
    columns = max((_columns(panel).stop for panel in panels), default=1)
    pitch = (right - left + GAP) / columns
    lefts = [left + round(pitch * _columns(panel).start) for panel in panels]
    plates = [
        lay(panel, max(left + round(pitch * _columns(panel).stop) - GAP - x, 1))
        for panel, x in zip(panels, lefts, strict=True)
    ]
    heights = [0] * max((_rows(panel).stop for panel in panels), default=0)
    for plate in sorted(plates, key=lambda plate: plate.panel.rows):
        rows = _rows(plate.panel)
        lacking = max(plate.height + GAP - sum(heights[row] for row in rows), 0)
        for row in rows:
            heights[row] += math.ceil(lacking / len(rows))
    tops = [0, *accumulate(heights)]
    spans = (_rows(panel) for panel in panels)
    return [
        (plate, Box(x, tops[rows.start], x + plate.width, tops[rows.stop] - GAP))
        for plate, x, rows in zip(plates, lefts, spans, strict=True)
    ]


def _columns(panel: Panel) -> range:
    return range(panel.column, panel.column + max(panel.columns, 1))


def _rows(panel: Panel) -> range:
    return range(panel.row, panel.row + max(panel.rows, 1))


def _upright(name: str, height: int) -> Image.Image:
    strip = Image.new("RGB", (height, GUTTER - 4), INK)
    Text(name).fitted(height).draw(strip, (height / 2, 16), MUTED, 0.5)
    return strip.transpose(Image.Transpose.ROTATE_90)
