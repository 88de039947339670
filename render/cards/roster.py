"""A fleet's roster: each ship to one scale, with her name and her points."""

from PIL import Image, ImageOps

from render.cards.portrait import scale_to_fit, sprite
from render.cards.ship_card import EDGE, GAP, INNER, WIDTH
from render.cards.strips import alarm, draw_lines, leading, paragraph, stacked
from render.labels.emblems import insignia
from render.palette import INK, MUTED, PAPER, SEA, livery, mix
from render.pen import stamp
from render.png import png
from render.text import Text
from rules.battle.display.card import Berth, Roster
from rules.battle.display.scene import Figure

GUTTER = 12
TILE = (INNER - GUTTER) // 2
WATER = (200, 140)
PAD = 12
MOST_BERTHS = 30
MOST_ALARMS = 3


def draw_roster(roster: Roster) -> bytes:
    berths = roster.berths[:MOST_BERTHS]
    figures = {berth.figure for berth in berths if berth.figure}
    scale = min((scale_to_fit(f, WATER[0] - 16, WATER[1] - 16) for f in figures), default=1)
    ships = {figure: sprite(figure, scale) for figure in figures}
    title = Text(roster.title, Text(roster.title, 58).fitted(INNER, 40).size)
    subtitle = paragraph(Text(roster.subtitle, 36, "RobotoMedium"), INNER, 2, MUTED)
    rows = [_row(berths[first : first + 2], ships) for first in range(0, len(berths), 2)]
    alarms = [alarm(words, INNER) for words in roster.alarms[:MOST_ALARMS]]
    remarks = [
        paragraph(Text(each, 32, "RobotoMedium"), INNER, 3, MUTED) for each in roster.remarks
    ]
    strips = (
        stacked([paragraph(title, INNER, 1), subtitle, *remarks], 0),
        stacked([*alarms, _more(len(roster.alarms) - MOST_ALARMS)], 8),
        stacked([*rows, _more(len(roster.berths) - MOST_BERTHS)], GUTTER),
    )
    picture = ImageOps.expand(stacked(strips, GAP), EDGE, INK)
    picture.paste(livery("A").colour, (0, 0, WIDTH, 10))
    return png(picture)


def _more(left_out: int) -> Image.Image:
    words = f"and {left_out} more, in the text" if left_out > 0 else ""
    return paragraph(Text(words, 35, "RobotoMedium"), INNER, 1, MUTED)


def _row(berths: tuple[Berth, ...], ships: dict[Figure, Image.Image]) -> Image.Image:
    room = TILE - WATER[0] - 2 * PAD
    words = [
        (
            Text(each.name, 36).wrapped(room, 2),
            Text(each.what, face="RobotoMedium").wrapped(room, 4),
        )
        for each in berths
    ]
    height = max(WATER[1], *(sum(map(leading, name + what)) + 2 * PAD for name, what in words))
    row = Image.new("RGB", (INNER, height), INK)
    for column, (berth, (name, what)) in enumerate(zip(berths, words, strict=True)):
        left = column * (TILE + GUTTER)
        row.paste(mix(INK, SEA, 0.4), (left, 0, left + TILE, height))
        row.paste(_water(berth, ships, height), (left, 0))
        top = draw_lines(row, name, left + WATER[0] + PAD, PAD, PAPER)
        draw_lines(row, what, left + WATER[0] + PAD, top, MUTED)
    return row


def _water(berth: Berth, ships: dict[Figure, Image.Image], height: int) -> Image.Image:
    water = Image.new("RGB", (WATER[0], height), SEA)
    if berth.figure:
        stamp(water, ships[berth.figure], (WATER[0] / 2, height / 2))
        if berth.figure.rank:
            stamp(water, insignia(berth.figure.rank, PAPER), (22, 22))
    points = Text(berth.points).fitted(WATER[0] - 20)
    water.paste(INK, (WATER[0] - points.width - 16, height - 38, WATER[0], height))
    points.draw(water, (WATER[0] - 8, height - 19), livery("A").colour, 1)
    return water
