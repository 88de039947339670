"""Small signs. Each is drawn in units of its own radius, which is given in pixels."""

from PIL import Image

from render import palette
from render.palette import INK, PAPER, WHITE, Colour
from render.pen import Pen, mirrored, oblong, polar, veil
from rules.memory import kept


@kept(1)
def burst(radius: float, colour: Colour, core: Colour) -> Image.Image:
    pen = Pen.sprite(2.1, 2.1, radius)
    star = [polar((1, 0.45, 0.78, 0.45)[n % 4], n * 15 + 8) for n in range(24)]
    pen.shape(star, colour, INK, 1)
    pen.fill([(x * 0.58, y * 0.58) for x, y in star], core)
    return pen.finish()


@kept(1)
def ripples(radius: float, colour: Colour) -> Image.Image:
    pen = Pen.sprite(2, 2, radius)
    pen.ring((0, 0), 1, veil(colour, 0.65), 2.5)
    pen.ring((0, 0), 0.55, colour, 3)
    return pen.finish()


@kept(1)
def splinters(radius: float, colour: Colour) -> Image.Image:
    """Splinters of oars, flying outward."""
    pen = Pen.sprite(2.3, 2.3, radius)
    for paint, width in ((INK, 4 + radius / 12), (colour, 1.6 + radius / 16)):
        for angle, inner, outer in ((10, 0.4, 1), (75, 0.35, 0.8), (130, 0.45, 1.05)):
            for turn in (angle, angle + 185):
                pen.line([polar(inner, turn), polar(outer, turn)], paint, width)
    return pen.finish()


@kept(1)
def swords(radius: float) -> Image.Image:
    pen = Pen.sprite(2.1, 2.1, radius)
    pen.disc((0, 0), 1.05, INK)
    pen.disc((0, 0), 0.97, palette.mix(palette.FLAME, INK, 0.2))
    blade = [(0.62, -0.62), (0.54, -0.36), (-0.26, 0.42), (-0.42, 0.26), (0.36, -0.54)]
    for hand in (1, -1):
        pen.fill([(x * hand, y) for x, y in blade], WHITE)
        pen.line([(-0.52 * hand, 0.14), (-0.14 * hand, 0.52)], palette.EMBER, radius * 0.13)
        pen.line([(-0.36 * hand, 0.36), (-0.54 * hand, 0.54)], palette.EMBER, radius * 0.15)
    return pen.finish()


@kept(1)
def grapnel(radius: float, angle: int) -> Image.Image:
    """A hook, biting along the angle."""
    pen = Pen.sprite(1.6, 2, radius, angle)
    flukes = [polar(0.7, turn, (-0.5, 0)) for turn in range(-90, 91, 30)]
    for paint, width in ((INK, 5.5), (WHITE, 2.6)):
        pen.line(flukes, paint, width)
        pen.line([(-0.5, 0), (0.2, 0)], paint, width)
    return pen.finish()


@kept(1)
def flame(radius: float) -> Image.Image:
    """Its foot is at the sprite's centre."""
    pen = Pen.sprite(1.6, 3.6, radius)
    tongues = [
        *((0.0, 0.25), (-0.4, 0.14), (-0.62, -0.2), (-0.64, -0.6), (-0.5, -1.1), (-0.28, -0.78)),
        *((-0.2, -1.25), (0.12, -1.75), (0.18, -1.25), (0.34, -0.86), (0.54, -1.15)),
        *((0.66, -0.6), (0.62, -0.2), (0.4, 0.14)),
    ]
    pen.shape(tongues, palette.FLAME, INK, 1)
    pen.fill([(x * 0.55, y * 0.58) for x, y in tongues], palette.EMBER)
    return pen.finish()


@kept(1)
def smoke(radius: float, angle: int | None) -> Image.Image:
    """A glow at the sprite's centre, and smoke drifting from it along the angle, if any."""
    pen = Pen.sprite(9, 3.4, radius, angle or 0)
    for x, y, size, opacity in ((3.5, 0.2, 0.95, 0.14), (2.5, -0.2, 0.8, 0.24), (1.6, 0, 0.6, 0.4)):
        if angle is not None:
            pen.disc((x, y), size, veil(palette.ROCK_LIT, opacity))
    pen.disc((0, 0), 1.6, veil(palette.FLAME, 0.3))
    pen.disc((0, 0), 1.2, veil(palette.FLAME, 0.6))
    return pen.finish()


@kept(1)
def white_flag(radius: float) -> Image.Image:
    """The foot of its staff is at the sprite's centre."""
    pen = Pen.sprite(2.8, 3.8, radius)
    top = [(0.0, -1.7), (0.4, -1.8), (0.85, -1.6), (1.3, -1.7)]
    pen.shape([*top, *((x, y + 0.8) for x, y in reversed(top))], WHITE)
    pen.line([(0, 0), (0, -1.75)], INK, 5)
    pen.line([(0, 0), (0, -1.75)], PAPER, 2.2)
    return pen.finish()


@kept(1)
def dash(angle: int, colour: Colour, opacity: float) -> Image.Image:
    """Of a track: bold and edged for an order, or slight for a guess."""
    pen = Pen.sprite(24, 9, 1, angle)
    if opacity == 1:
        pen.line([(-7, 0), (7, 0)], veil(INK, 0.6), 8.5)
        pen.line([(-7, 0), (7, 0)], colour, 5.5)
    else:
        pen.line([(-3, 0), (3, 0)], colour, 3.2)
    return pen.finish(opacity)


def arrowhead(radius: float, angle: int, colour: Colour, opacity: float = 1) -> Image.Image:
    """Its tip is at the sprite's centre. It is too small to show a few degrees."""
    return _arrowhead(round(radius), 6 * round(angle / 6), colour, opacity)


@kept(1)
def _arrowhead(radius: int, angle: int, colour: Colour, opacity: float) -> Image.Image:
    pen = Pen.sprite(2.9, 1.5, radius, angle)
    pen.shape(mirrored([(0, 0), (-1.4, 0.68), (-1.05, 0)]), colour, INK, 1)
    return pen.finish(opacity)


@kept(1)
def warning(radius: float) -> Image.Image:
    pen = Pen.sprite(2.3, 2.2, radius)
    sign = [(0, -0.95), (1.02, 0.85), (-1.02, 0.85)]
    pen.shape(sign, palette.FLAME, INK, 3)
    pen.shape([(x * 0.66, y * 0.66 + 0.085) for x, y in sign], WHITE, WHITE, 0.5)
    pen.fill(oblong(-0.09, -0.24, 0.09, 0.28), INK)
    pen.disc((0, 0.47), 0.11, INK)
    return pen.finish()


@kept(1)
def sight(radius: float) -> Image.Image:
    """A ring round a target."""
    pen = Pen.sprite(2 * radius + 24, 2 * radius + 24)
    for paint, width in ((INK, 7), (palette.ALARM, 4)):
        pen.ring((0, 0), radius, paint, width)
        for angle in range(45, 360, 90):
            pen.line([polar(radius - 5, angle), polar(radius + 10, angle)], paint, width)
    return pen.finish()


@kept(1)
def pin(radius: float, colour: Colour) -> Image.Image:
    """Its point is at the sprite's centre."""
    pen = Pen.sprite(1.6, 4.6, radius)
    head = (0, -1.5)
    pen.shape([(0, 0), *(polar(0.72, turn, head) for turn in range(150, 391, 15))], colour, INK, 2)
    pen.disc(head, 0.28, INK)
    return pen.finish()


@kept(1)
def brackets(radius: float, angle: int) -> Image.Image:
    """The corners of a square, round a base that is a target."""
    pen = Pen.sprite(2.2, 2.2, radius, angle)
    for paint, width in ((INK, 11), (palette.ALARM, 7)):
        for x, y in oblong(-1, -1, 1, 1):
            pen.line([(x * 0.5, y), (x, y), (x, y * 0.5)], paint, width)
    return pen.finish()


@kept(1)
def chevron(radius: float, angle: int, colour: Colour) -> Image.Image:
    pen = Pen.sprite(1.6, 2.4, radius, angle)
    for paint, width in ((INK, 6.5), (colour, 3.8)):
        pen.line([(-0.45, -0.85), (0.45, 0), (-0.45, 0.85)], paint, width)
    return pen.finish()


@kept(1)
def cross_hairs(radius: float) -> Image.Image:
    pen = Pen.sprite(2.3, 2.3, radius)
    for paint, width in ((INK, 6), (WHITE, 3)):
        pen.ring((0, 0), 0.66, paint, width)
        for angle in range(0, 360, 90):
            pen.line([polar(0.4, angle), polar(1.05, angle)], paint, width)
    return pen.finish()


@kept(1)
def cross(radius: float) -> Image.Image:
    pen = Pen.sprite(2.2, 2.2, radius)
    for paint, width in ((INK, radius * 0.42 + 4), (palette.ALARM, radius * 0.42)):
        for angle in (45, 135):
            pen.line([polar(-1, angle), polar(1, angle)], paint, width)
    return pen.finish()


@kept(1)
def boulder(radius: float) -> Image.Image:
    pen = Pen.sprite(2.2, 2.2, radius)
    rim = [polar((1, 0.86, 1.05)[n % 3], n * 51 + 20) for n in range(7)]
    pen.shape(rim, palette.mix(palette.ROCK, INK, 0.3), INK, 1.5)
    pen.fill([(0.1, 0.1), *rim[3:6]], palette.ROCK_LIT)
    return pen.finish()


@kept(1)
def snake(radius: float) -> Image.Image:
    """With a few bees about it."""
    pen = Pen.sprite(2.5, 2.5, radius)
    coils = [polar(0.34, turn, (0, -0.34)) for turn in range(-50, -271, -20)]
    coils += [polar(0.34, turn, (0, 0.34)) for turn in range(-90, 161, 25)]
    for paint, extra in ((INK, 3), (palette.VENOM, 0)):
        pen.line(coils, paint, radius * 0.24 + extra)
        pen.disc((0.32, -0.62), 0.24 + extra / 2 / radius, paint)
    pen.disc((0.36, -0.66), 0.06, INK)
    for bee in ((-0.85, -0.35), (0.85, 0.0), (-0.75, 0.6), (0.75, 0.75)):
        pen.disc(bee, 0.2, INK)
        pen.disc(bee, 0.13, palette.EMBER)
    return pen.finish()


@kept(1)
def eye(radius: float) -> Image.Image:
    """The loop at the end of a hawser."""
    pen = Pen.sprite(2.4, 2.4, radius)
    for size, paint in ((1.2, INK), (0.92, palette.OAR), (0.36, INK)):
        pen.disc((0, 0), size, paint)
    return pen.finish()
