"""Draw one ship's card: her picture, gauges and panels."""

from collections.abc import Callable

from PIL import Image, ImageOps

from render.cards.panel_grid import panel_table
from render.cards.portrait import portrait
from render.cards.strips import alarm, fact_strip, gauge_strip, paragraph, stacked
from render.palette import INK, MUTED, livery
from render.png import png
from render.text import Text
from rules.battle.display.card import Card

WIDTH = 1200
EDGE = 26
INNER = WIDTH - 2 * EDGE
GAP = 20
# The portrait's size, when it has gauges beside it.
PORTRAIT = (640, 320)
# The most height for each. More would make a picture too tall to read, and too large to send.
ALARMS_ROOM = 420
LINES_ROOM = 900


def draw_card(card: Card) -> bytes:
    """A PNG of a card. The same card always gives the same bytes."""
    return png(paint_card(card))


def paint_card(card: Card) -> Image.Image:
    title = paragraph(Text(card.title, Text(card.title, 58).fitted(INNER, 40).size), INNER, 1)
    subtitle = paragraph(Text(card.subtitle, 36, "RobotoMedium"), INNER, 2, MUTED)
    alarms = _within(ALARMS_ROOM, card.alarms, lambda words: alarm(words, INNER))
    lines = _within(LINES_ROOM, card.lines, _line)
    strips = (
        stacked([title, subtitle], 0),
        _ship_and_gauges(card),
        stacked(alarms, 8),
        stacked([fact_strip(fact, INNER) for fact in card.facts], 8),
        panel_table(card.panels, card.row_names, INNER),
        stacked(lines, 14),
    )
    picture = ImageOps.expand(stacked(strips, GAP), EDGE, INK)
    picture.paste(livery(card.figure.side).colour, (0, 0, WIDTH, 10))
    return picture


def _ship_and_gauges(card: Card) -> Image.Image:
    width, height = PORTRAIT
    gauges = stacked([gauge_strip(gauge, INNER - width - EDGE) for gauge in card.gauges], 14)
    strip = Image.new("RGB", (INNER, max(height, gauges.height)), INK)
    strip.paste(portrait(card.figure, width if card.gauges else INNER, strip.height))
    strip.paste(gauges, (width + EDGE, (strip.height - gauges.height) // 2))
    return strip


def _line(words: str) -> Image.Image:
    return paragraph(Text(words, 35, "RobotoMedium"), INNER, 4)


def _within(
    room: int, entries: tuple[str, ...], draw: Callable[[str], Image.Image]
) -> list[Image.Image]:
    """A strip for each entry until a height is used up, and then one that counts the rest."""
    strips: list[Image.Image] = []
    for words in entries:
        if sum(strip.height for strip in strips) >= room:
            return [*strips, draw(f"and {len(entries) - len(strips)} more")]
        strips.append(draw(words))
    return strips
