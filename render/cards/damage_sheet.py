"""Draw both sides of a damage sheet: a tile for each record, with bars for what she has left."""

from collections.abc import Sequence
from itertools import zip_longest

from PIL import Image, ImageOps

from render import symbols
from render.cards.portrait import scale_to_fit, sprite
from render.cards.ship_card import EDGE, GAP, INNER
from render.cards.strips import draw_lines, leading, paragraph, stacked
from render.labels.draw import badge
from render.palette import ALARM, INK, MUTED, PAPER, SEA, SLATE, Colour, health, livery, mix
from render.pen import stamp
from render.png import png
from render.text import Text
from rules.battle.display.card import Gauge
from rules.battle.display.scene import Figure
from rules.memory import kept
from rules.sea.geometry import Pose
from rules.sheets.reading import Column, RecordLine, Summary
from rules.words import capital

COLUMN = (INNER - EDGE) // 2
GUTTER = 8
PAD = 10
HEADING = 56
BAR = 42
WATER = (140, 96)
# With more on a side, whole tiles would make a picture too tall to read.
MOST_TILES = 10
CHIP = ((COLUMN - GUTTER) // 2, 56)
TILE = mix(INK, SEA, 0.6)
EMPTY = mix(INK, SLATE, 0.45)
# Without these, sister ships share one picture.
_ALIKE = {"code": "", "pose": Pose(0, 0, 0), "strength": None, "note": "", "countdown": None}


def draw_sheet(summary: Summary) -> bytes:
    crowded = any(len(column.lines) > MOST_TILES for column in summary.columns)
    columns = [_column(column, crowded) for column in summary.columns]
    both = Image.new("RGB", (INNER, max(each.height for each in columns)), INK)
    for place, column in enumerate(columns):
        both.paste(column, (place * (COLUMN + EDGE), 0))
    title = paragraph(Text(f"Turn {summary.turn}", 46), INNER, 1)
    return png(ImageOps.expand(stacked([title, both], GAP // 2), EDGE, INK))


def _column(column: Column, crowded: bool) -> Image.Image:
    colours, lines = livery(column.side), column.lines
    heading = Image.new("RGB", (COLUMN, HEADING), colours.colour)
    left = Text(f"{sum(not each.lost for each in lines)} of {len(lines)} left", 36)
    left.draw(heading, (COLUMN - PAD, HEADING / 2), colours.trim, 1)
    name = Text(column.name, 38).fitted(COLUMN - left.width - 4 * PAD)
    name.draw(heading, (PAD, HEADING / 2), colours.trim)
    if not crowded:
        return stacked([heading, *(_tile(each, column.side) for each in lines)], GUTTER)
    chips = [_chip(each, column.side) for each in lines]
    return stacked([heading, *map(_pair, zip_longest(chips[::2], chips[1::2]))], GUTTER)


def _tile(line: RecordLine, side: str) -> Image.Image:
    room, tally = COLUMN - 2 * PAD, line.tally
    left = PAD + WATER[0] + PAD if tally.figure else PAD
    width = COLUMN - PAD - left
    facts = Text(tally.facts, face="RobotoMedium").wrapped(width, 2)
    troubles = Text(_sentence(tally.troubles)).wrapped(room, 3)
    bars = -(-len(tally.gauges) // 2) * (BAR + GUTTER)
    middle = max(bars + sum(map(leading, facts)), WATER[1] + GUTTER if left > PAD else 0)
    height = HEADING + middle + sum(map(leading, troubles)) + (PAD // 2 if middle else 0)
    tile = Image.new("RGB", (COLUMN, height), _ground(line))
    start, end = _code(tile, line, side), COLUMN - PAD
    if line.lost:
        (fate := Text(line.fate)).draw(tile, (end, HEADING / 2), ALARM, 1)
        end -= fate.width + PAD
    elif line.burning:
        stamp(tile, symbols.flame(21), (end - 20, HEADING / 2 + 7))
        end -= 50
    Text(line.name, 36).fitted(end - start).draw(
        tile, (start, HEADING / 2), MUTED if line.lost else PAPER
    )
    if tally.figure:
        tile.paste(_afloat(tally.figure.model_copy(update=_ALIKE)), (PAD, HEADING))
    for place, gauge in enumerate(tally.gauges):
        alone = place == len(tally.gauges) - 1 and place % 2 == 0
        row, across = divmod(place, 2)
        corner = left + across * (width + GUTTER) // 2, HEADING + row * (BAR + GUTTER)
        tile.paste(_named_bar(gauge, width if alone else (width - GUTTER) // 2), corner)
    draw_lines(tile, facts, left, HEADING + bars, MUTED)
    draw_lines(tile, troubles, PAD, HEADING + middle, ALARM)
    return tile


def _chip(line: RecordLine, side: str) -> Image.Image:
    """A code and bars with no names. The message's text has the figures."""
    chip, gauges = Image.new("RGB", CHIP, _ground(line)), line.tally.gauges
    start, end = max(_code(chip, line, side), 100), CHIP[0] - PAD
    if line.lost:
        Text(line.fate).fitted(end - start).draw(chip, (start, CHIP[1] / 2), ALARM)
        return chip
    end -= 40
    if line.burning or line.tally.troubles:
        sign = symbols.flame(17) if line.burning else symbols.warning(17)
        stamp(chip, sign, (end + 25, CHIP[1] / 2 + 3))
    if not gauges:
        Text(line.name, face="RobotoMedium").fitted(end - start).draw(
            chip, (start, CHIP[1] / 2), MUTED
        )
    for place, gauge in enumerate(gauges):
        step = (CHIP[1] - PAD) // len(gauges)
        bar = _bar(gauge, (end - start, step - 2), health(_share(gauge)))
        chip.paste(bar, (start, PAD // 2 + 1 + place * step))
    return chip


def _pair(chips: Sequence[Image.Image | None]) -> Image.Image:
    row = Image.new("RGB", (COLUMN, CHIP[1]), INK)
    for place, chip in enumerate(filter(None, chips)):
        row.paste(chip, (place * (CHIP[0] + GUTTER), 0))
    return row


def _code(tile: Image.Image, line: RecordLine, side: str) -> int:
    """Draw her code, and return where the room after it starts."""
    rank = line.tally.figure.rank if line.tally.figure else None
    code = badge(Text(line.code), livery(side), line.lost, rank=rank)
    stamp(tile, code, (PAD / 2 + code.width / 2, HEADING / 2))
    return code.width + PAD + 2


def _ground(line: RecordLine) -> Colour:
    return mix(INK, SLATE, 0.15) if line.lost else TILE


def _sentence(phrases: Sequence[str]) -> str:
    text = " · ".join(phrases)
    return capital(text)


@kept(2)
def _afloat(figure: Figure) -> Image.Image:
    water = Image.new("RGB", WATER, SEA)
    ship = sprite(figure, scale_to_fit(figure, WATER[0] - PAD, WATER[1] - PAD))
    stamp(water, ship, (WATER[0] / 2, WATER[1] / 2))
    return water


def _share(gauge: Gauge) -> float:
    return min(max(gauge.left / max(gauge.full, 1), 0), 1)


def _bar(gauge: Gauge, size: tuple[int, int], colour: Colour) -> Image.Image:
    bar = Image.new("RGB", size, EMPTY if gauge.left > 0 else mix(INK, ALARM, 0.3))
    bar.paste(colour, (0, 0, round(size[0] * _share(gauge)), size[1]))
    return bar


def _named_bar(gauge: Gauge, width: int) -> Image.Image:
    colour = health(_share(gauge))
    bar = _bar(gauge, (width, BAR), mix(INK, colour, 0.4))
    bar.paste(colour, (0, BAR - 5, round(width * _share(gauge)), BAR))
    left = Text(str(gauge.left)).fitted(width / 2)
    left.draw(bar, (width - 6, BAR / 2 - 2), PAPER, 1)
    name = Text(gauge.name, face="RobotoMedium").fitted(width - left.width - 16, 30)
    name.draw(bar, (6, BAR / 2 - 2), PAPER)
    return bar
