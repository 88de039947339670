"""Odds as a bar chart. The bars lie on their sides, so that every label can be read on a phone."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from render.palette import INK, LIVERIES, MUTED, PAPER, SEA, WHITE
from render.png import png
from render.text import Text
from rules.dice.spread import Part, Row, average, precisely

WIDTH = 1080
MOST_ROWS = 30
_MARGIN = 40
_HEAD = 150
_ROW = 52
_HEADING = 76
_SIZE = 36
_FIGURES = 150
_WIDEST_LABEL = 420
_BARS = (LIVERIES["A"].colour, (110, 190, 230))


def draw_odds(title: str, note: str, parts: Sequence[Part]) -> bytes:
    """Every bar is to one scale, on which the longest fills the width."""
    rows = [row for part in parts for row in part.rows]
    height = _HEAD + _HEADING * len(parts) + _ROW * len(rows) + _MARGIN
    picture = Image.new("RGB", (WIDTH, height), INK)
    room = WIDTH - 2 * _MARGIN
    ImageDraw.Draw(picture).rectangle((0, 0, WIDTH, _HEAD - 10), SEA)
    Text(title, 50).fitted(room).draw(picture, (_MARGIN, 48), WHITE)
    Text(note, 34, "RobotoMedium").fitted(room).draw(picture, (_MARGIN, 104), MUTED)
    left = _MARGIN + max(_label(row).width for row in rows) + 20
    scale = (WIDTH - _MARGIN - _FIGURES - left) / float(max(row.chance for row in rows))
    top = _HEAD
    for place, part in enumerate(parts):
        _heading(picture, part, top + _HEADING - 32)
        top += _HEADING
        for row in part.rows:
            _bar(picture, row, left, top, round(scale * row.chance), place)
            top += _ROW
    return png(picture)


def _label(row: Row) -> Text:
    return Text(row.label, _SIZE, "RobotoMedium").fitted(_WIDEST_LABEL)


def _heading(picture: Image.Image, part: Part, y: int) -> None:
    Text(part.name.upper(), 34).fitted(WIDTH / 2).draw(picture, (_MARGIN, y), MUTED)
    if part.mean is not None:
        mean = Text(f"average {average(part.mean)}", 34, "RobotoMedium")
        mean.draw(picture, (WIDTH - _MARGIN, y), MUTED, align=1)


def _bar(picture: Image.Image, row: Row, left: int, top: int, length: int, place: int) -> None:
    pen, middle = ImageDraw.Draw(picture), top + _ROW / 2
    pen.line((left, middle, WIDTH - _MARGIN - _FIGURES, middle), SEA, 2)
    # What can happen at all is never drawn as nothing.
    pen.rectangle((left, top + 6, left + max(length, 2), top + _ROW - 7), _BARS[place % 2])
    _label(row).draw(picture, (left - 20, middle), PAPER, align=1)
    Text(precisely(row.chance), _SIZE).draw(picture, (WIDTH - _MARGIN, middle), WHITE, align=1)
