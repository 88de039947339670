"""Draw the strips that a card is made of (words, facts, alarms and gauges), and stack them."""

from collections.abc import Sequence

from PIL import Image

from render import symbols
from render.palette import BLOOD, INK, MUTED, PAPER, SLATE, WHITE, Colour, health, mix
from render.pen import stamp
from render.text import Text
from rules.battle.display.card import Fact, Gauge

FACT_NAME = 200


def leading(text: Text) -> int:
    return round(text.size * 1.24)


def draw_lines(
    picture: Image.Image, lines: Sequence[Text], left: int, top: int, colour: Colour
) -> int:
    """Returns the height at which they end."""
    for line in lines:
        line.draw(picture, (left, top + leading(line) / 2 - 2), colour)
        top += leading(line)
    return top


def paragraph(text: Text, width: int, most: int, colour: Colour = PAPER) -> Image.Image:
    lines = text.wrapped(width, most)
    strip = Image.new("RGB", (width, sum(map(leading, lines))), INK)
    draw_lines(strip, lines, 0, 0, colour)
    return strip


def fact_strip(fact: Fact, width: int) -> Image.Image:
    value = paragraph(Text(fact.value, 36, "RobotoMedium"), width - FACT_NAME, 3)
    strip = Image.new("RGB", (width, value.height), INK)
    draw_lines(strip, Text(fact.name, 36).wrapped(FACT_NAME - 12, 1), 0, 0, MUTED)
    strip.paste(value, (FACT_NAME, 0))
    return strip


def alarm(words: str, width: int) -> Image.Image:
    lines = Text(words, 38).wrapped(width - 96, 3)
    strip = Image.new("RGB", (width, sum(map(leading, lines)) + 20 if lines else 0), BLOOD)
    stamp(strip, symbols.warning(21), (42, 34))
    draw_lines(strip, lines, 82, 12, WHITE)
    return strip


def stacked(strips: Sequence[Image.Image], gap: int) -> Image.Image:
    """One above another. Empty strips take no room."""
    strips = [strip for strip in strips if strip.height]
    width = max((strip.width for strip in strips), default=0)
    pile = Image.new("RGB", (width, max(sum(s.height + gap for s in strips) - gap, 0)), INK)
    top = 0
    for strip in strips:
        pile.paste(strip, (0, top))
        top += strip.height + gap
    return pile


GAUGE_HEIGHT = 74
GAUGE_BAR = 24
# A longer gauge is one unbroken bar.
MOST_NOTCHES = 40


def gauge_strip(gauge: Gauge, width: int) -> Image.Image:
    """A bar that shows how much is left of a ship's crew or the like."""
    strip = Image.new("RGB", (width, GAUGE_HEIGHT), INK)
    full = Text(f"/{gauge.full}", face="RobotoMedium").fitted(width / 4)
    left = Text(str(gauge.left), 42).fitted(width / 4)
    full.draw(strip, (width, 25), MUTED, 1)
    left.draw(strip, (width - full.width - 2, 22), PAPER, 1)
    name = Text(gauge.name, 36, "RobotoMedium").fitted(width - full.width - left.width - 20)
    name.draw(strip, (0, 24), PAPER)

    share = min(max(gauge.left / max(gauge.full, 1), 0), 1)
    top = GAUGE_HEIGHT - GAUGE_BAR
    strip.paste(mix(INK, SLATE, 0.5), (0, top, width, GAUGE_HEIGHT))
    strip.paste(health(share), (0, top, round(width * share), GAUGE_HEIGHT))
    if gauge.full <= MOST_NOTCHES:
        for notch in range(1, gauge.full):
            x = round(width * notch / gauge.full)
            strip.paste(INK, (x - 2, top, x + 2, GAUGE_HEIGHT))
    return strip
