"""Ships as small pictures, kept from one map to the next."""

from functools import lru_cache

from PIL import Image

from render.hulls import bases, losses
from render.hulls.builds import draw_ship, lines
from render.hulls.deck import draw_oars
from render.hulls.look import Look
from render.pen import Pen, mirrored, veil


def reach(look: Look) -> tuple[float, float]:
    """How much longer and wider than her hull a ship may be, with her sails and fittings."""
    length, beam = look.hull
    if look.silhouette.build == "base":
        return 0, 0
    sails = look.silhouette.masts and look.rig == "set" and look.silhouette.lateen
    return length * 0.16, max(beam * 0.7 + 0.3, length * 0.85 - beam if sails else 0)


def rows(look: Look) -> bool:
    """Has she oars outside her hull? Those of a base's models are part of the base."""
    return look.silhouette.oars > 0 and look.silhouette.build != "base"


@lru_cache(maxsize=256)
def afloat(look: Look) -> Image.Image:
    pen = look.pen(*reach(look))
    draw_ship(pen, look)
    return _trimmed(pen)


@lru_cache(maxsize=256)
def oars(look: Look) -> Image.Image:
    pen = look.pen(0.1, 0.85)
    draw_oars(pen, look)
    return _trimmed(pen, 0.9)


@lru_cache(maxsize=32)
def settling(look: Look) -> Image.Image:
    pen = look.pen(0.6, 0.85)
    losses.draw_ripples(pen, look)
    return pen.finish()


@lru_cache(maxsize=64)
def sinking(look: Look) -> Image.Image:
    pen = look.pen(0.6, look.hull.beam * 0.8 + 0.85)
    losses.draw_sinking(pen, look)
    return _trimmed(pen)


@lru_cache(maxsize=64)
def wreck(look: Look) -> Image.Image:
    pen = look.pen()
    losses.draw_wreck(pen, look)
    return pen.finish(0.36)


@lru_cache(maxsize=32)
def wreckage(look: Look) -> Image.Image:
    pen = look.pen(0.3, 0.4)
    losses.draw_wreckage(pen, look)
    return pen.finish()


@lru_cache(maxsize=128)
def ghost(look: Look, opacity: float) -> Image.Image:
    pen = look.pen(0.1, 0.1)
    colour, square = look.livery.line, look.silhouette.build == "base"
    if square:
        # A little small, so that the ghosts of a line of bases do not run together.
        pen = pen.inset((0, 0), 0.93)
    pen.shape(lines(look), veil(colour, 0.16 if square else 0.24), colour, max(look.edge * 1.3, 2))
    bow = bases.FRONT if square else mirrored([(1.03, 0), (0.58, 0.8), (0.68, 0)])
    pen.fill(look.at(bow), colour)
    return pen.finish(opacity)


def _trimmed(pen: Pen, opacity: float = 1) -> Image.Image:
    """Without the margin that nothing reached, and still centred."""
    sprite = pen.finish(opacity)
    left, top, right, bottom = sprite.getbbox() or (0, 0, *sprite.size)
    x, y = min(left, sprite.width - right), min(top, sprite.height - bottom)
    return sprite.crop((x, y, sprite.width - x, sprite.height - y))
