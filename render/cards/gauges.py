"""How much is left of a ship's crew and the like."""

from PIL import Image

from render.palette import INK, MUTED, PAPER, SLATE, health, mix
from render.text import Text
from rules.battle.display.card import Gauge

HEIGHT = 74
BAR = 24
# A longer gauge is one unbroken bar.
MOST_NOTCHES = 40


def gauge_strip(gauge: Gauge, width: int) -> Image.Image:
    strip = Image.new("RGB", (width, HEIGHT), INK)
    full = Text(f"/{gauge.full}", face="RobotoMedium").fitted(width / 4)
    left = Text(str(gauge.left), 42).fitted(width / 4)
    full.draw(strip, (width, 25), MUTED, 1)
    left.draw(strip, (width - full.width - 2, 22), PAPER, 1)
    name = Text(gauge.name, 36, "RobotoMedium").fitted(width - full.width - left.width - 20)
    name.draw(strip, (0, 24), PAPER)

    share = min(max(gauge.left / max(gauge.full, 1), 0), 1)
    top = HEIGHT - BAR
    strip.paste(mix(INK, SLATE, 0.5), (0, top, width, HEIGHT))
    strip.paste(health(share), (0, top, round(width * share), HEIGHT))
    if gauge.full <= MOST_NOTCHES:
        for notch in range(1, gauge.full):
            x = round(width * notch / gauge.full)
            strip.paste(INK, (x - 2, top, x + 2, HEIGHT))
    return strip
