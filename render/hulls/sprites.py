"""Cached pictures of ships, reused from one map to the next."""

from collections.abc import Callable

from PIL import Image

from render.hulls import bases, losses
from render.hulls.builds import draw_ship, lines
from render.hulls.deck import draw_oars
from render.hulls.look import Look
from render.palette import livery
from render.pen import Pen, faded, mirrored, turned, veil
from rules.memory import kept, weight

Drawing = Callable[[Pen, Look], object]
# How much longer and wider than her hull a drawing may be.
Room = tuple[float, float]


# A ship seen close is twenty times the size of one in a fleet action.
_sprites = kept(3, lambda entry: weight(entry[1]))


def reach(look: Look) -> Room:
    """The room beyond her hull that a sprite needs for her sails and fittings."""
    length, beam = look.hull
    if look.silhouette.build == "base":
        return 0, 0
    sails = look.silhouette.masts and look.rig == "set" and look.silhouette.lateen
    return length * 0.16, max(beam * 0.7 + 0.3, length * 0.85 - beam if sails else 0)


def rows(look: Look) -> bool:
    """Has she oars outside her hull? Those of a base's models are part of the base."""
    return look.silhouette.oars > 0 and look.silhouette.build != "base"


@_sprites
def afloat(look: Look) -> Image.Image:
    return _headed(draw_ship, look, reach(look))


@_sprites
def oars(look: Look) -> Image.Image:
    return _headed(draw_oars, _bare(look), (0.1, 0.85), 0.9)


@_sprites
def settling(look: Look) -> Image.Image:
    return _headed(losses.draw_ripples, _bare(look), (0.6, 0.85))


@_sprites
def sinking(look: Look) -> Image.Image:
    return _headed(losses.draw_sinking, look, (0.6, look.hull.beam * 0.8 + 0.85))


@_sprites
def wreck(look: Look) -> Image.Image:
    return _headed(losses.draw_wreck, _bare(look), (0, 0), 0.36)


@_sprites
def wreckage(look: Look) -> Image.Image:
    return _headed(losses.draw_wreckage, _bare(look), (0.3, 0.4))


@_sprites
def ghost(look: Look, opacity: float) -> Image.Image:
    return _headed(_draw_ghost, look._replace(fittings=(), rig="furled"), (0.1, 0.1), opacity)


def _draw_ghost(pen: Pen, look: Look) -> None:
    colour, square = look.livery.line, look.silhouette.build == "base"
    if square:
        # A little small, so that the ghosts of a line of bases do not run together.
        pen = pen.inset((0, 0), 0.93)
    pen.shape(lines(look), veil(colour, 0.16 if square else 0.24), colour, max(look.edge * 1.3, 2))
    bow = bases.FRONT if square else mirrored([(1.03, 0), (0.58, 0.8), (0.68, 0)])
    pen.fill(look.at(bow), colour)


def _bare(look: Look) -> Look:
    """For drawings that show no side and no fittings, so that more ships can share them."""
    return look._replace(livery=livery("A"), fittings=(), rig="furled", lee=1)


def _headed(draw: Drawing, look: Look, room: Room, opacity: float = 1) -> Image.Image:
    """Sister ships are drawn once, and turned to each one's heading."""
    return turned(_eastbound(draw, look._replace(heading=90), room, opacity), look.heading - 90)


@kept(6, lambda entry: weight(entry[1]))
def _eastbound(draw: Drawing, look: Look, room: Room, opacity: float) -> Image.Image:
    """Not yet shrunk. It is without the margin that nothing reached, and still centred."""
    pen = look.pen(*room)
    draw(pen, look)
    patch = pen.patch
    left, top, right, bottom = patch.getbbox() or (0, 0, *patch.size)
    x, y = min(left, patch.width - right), min(top, patch.height - bottom)
    return faded(patch.crop((x, y, patch.width - x, patch.height - y)), opacity)
