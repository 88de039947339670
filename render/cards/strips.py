"""Strips of words, and how strips are put together."""

from collections.abc import Sequence

from PIL import Image

from render import symbols
from render.palette import BLOOD, INK, MUTED, PAPER, WHITE, Colour
from render.pen import stamp
from render.text import Text
from rules.battle.display.card import Fact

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
