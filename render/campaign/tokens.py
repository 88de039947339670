"""Draw the ports, names and squadrons on a campaign's chart."""

from functools import lru_cache

from PIL import Image, ImageFilter

from render import symbols
from render.labels.draw import badge
from render.labels.emblems import insignia
from render.palette import EMBER, FOAM, INK, PAPER, SEA, Colour, livery
from render.pen import Pen, polar, rounded, stamp
from render.text import Text

PIP = 17


@lru_cache(maxsize=32)
def marker(port: bool, owner: str | None) -> Image.Image:
    """An owner's letter, an anchor for a free port, or a ring for a sea area."""
    pen = Pen.sprite(48, 48)
    if not port:
        pen.disc((0, 0), 13, INK)
        pen.disc((0, 0), 11, FOAM)
        pen.disc((0, 0), 7, SEA)
        return pen.finish()
    colours = livery(owner or "")
    pen.disc((0, 0), 24 if owner else 20, INK)
    pen.disc((0, 0), 22 if owner else 18, PAPER)
    pen.disc((0, 0), 20 if owner else 16, colours.colour)
    if owner is None:
        pen.line([(0, -10), (0, 10)], PAPER, 3)
        pen.line([(-5, -5), (5, -5)], PAPER, 2.5)
        pen.line([polar(10, angle, (0, 1)) for angle in range(10, 171, 20)], PAPER, 3)
    sprite = pen.finish()
    if owner:
        Text(owner).draw(sprite, (sprite.width / 2, sprite.height / 2), colours.trim, 0.5)
    return sprite


@lru_cache(maxsize=8)
def cordon(side: str) -> Image.Image:
    """A blockade: a broken ring in the blockader's colour."""
    pen = Pen.sprite(80, 80)
    for paint, width in ((INK, 12), (livery(side).line, 7)):
        for start in range(8, 360, 45):
            pen.line([polar(33, start + turn) for turn in (0, 12, 24)], paint, width)
    return pen.finish()


@lru_cache(maxsize=8)
def victory(winner: str | None) -> Image.Image:
    """A battle that is over: its swords, with the winner's letter."""
    swords = symbols.swords(22)
    if winner is None:
        return swords
    plate = badge(Text(winner, 28), livery(winner), False, padding=4)
    sprite = Image.new("RGBA", (swords.width + plate.width - 10, swords.height))
    sprite.alpha_composite(plate, (swords.width - 10, (swords.height - plate.height) // 2))
    sprite.alpha_composite(swords)
    return sprite


@lru_cache(maxsize=128)
def name_plate(name: str, port: bool, worth: int, home: bool) -> Image.Image:
    """A contested port has a pip for each point of its worth, and a home has a star."""
    text = Text(name) if port else Text(name, 31, "RobotoMediumItalic")
    tail = 30 if home else PIP * worth + 4 * bool(worth)
    sprite = Image.new("RGBA", (text.width + tail + 10, 42))
    words = Image.new("L", sprite.size)
    text.draw(words, (5, 19), 255)  # type: ignore[arg-type]
    if home:
        star = insignia("flagship", EMBER)
        stamp(sprite, star, (text.width + 22, 18))
    for n in range(0 if home else worth):
        stamp(sprite, _pip(), (text.width + 17 + PIP * n, 20))
    sprite.paste((*(PAPER if port else FOAM), 255), mask=words)
    halo = Image.new("RGBA", sprite.size, INK)
    halo.putalpha(
        sprite.getchannel("A").filter(ImageFilter.MaxFilter(7)).filter(ImageFilter.SMOOTH)
    )
    return Image.alpha_composite(halo, sprite)


@lru_cache(maxsize=256)
def chip(side: str, words: str, ships: int, sighted: bool = False) -> Image.Image:
    """A squadron's code and its number of ships. What is only sighted has a hollow badge."""
    colours = livery(side)
    plate, count = badge(Text(words), colours, sighted, padding=4), Text(str(ships), 36)
    width = plate.width + count.width + 54
    pen = Pen.sprite(width, 48)
    pen.shape(rounded(width / 2 - 2, 22, 9), INK, colours.line, 2)
    _draw_ship(pen.inset((width / 2 - 23, 0)), colours.line)
    sprite = pen.finish()
    middle = sprite.height / 2
    sprite.alpha_composite(plate, (9, round(middle - plate.height / 2)))
    count.draw(sprite, (plate.width + 14, middle), PAPER)
    return sprite


@lru_cache(maxsize=1)
def _pip() -> Image.Image:
    pen = Pen.sprite(14, 14)
    pen.disc((0, 0), 7, EMBER)
    return pen.finish()


def _draw_ship(pen: Pen, colour: Colour) -> None:
    pen.fill([(-16, 3), (-10, 6), (11, 6), (17, 1), (12, 13), (-11, 13)], colour)
    pen.fill([(-9, -14), (8, -14), (11, -5), (9, 3), (-8, 3), (-6, -5)], colour)
