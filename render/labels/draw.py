"""A ship's label: her code and rank on her side's badge, a strength bar, a countdown and a note."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from render import palette
from render.labels.emblems import hourglass, insignia
from render.map.frame import Box
from render.palette import INK, PAPER, Badge, Livery, livery
from render.pen import Pen, mirrored, rounded, stamp, stencil
from render.text import Text
from rules.battle.display.scene import Figure
from rules.sea.geometry import Point

BADGE = 36
BAR = 8
LONGEST_CODE = 120
LONGEST_NOTE = 230

# By their codes.
Figures = Mapping[str, Figure]


class Cut(NamedTuple):
    """How much of a label there is room for."""

    # Its share of the usual size.
    size: float = 1
    note: bool = True
    # Without her side's letter, her badge still tells whose she is.
    letter: bool = True


IN_FULL = Cut()


class Label(NamedTuple):
    """A label in its place, with the line that ties it to its ship."""

    code: str
    box: Box
    # From the label to the ship's keel. It has no length for a label on its own base.
    leader: tuple[Point, Point]
    # Other ships are in the way or close by, so the leader is drawn over the hulls.
    crowded: bool
    cut: Cut = IN_FULL


class Wording(NamedTuple):
    code: str
    rank: str | None
    countdown: int | None
    note: str


def label_sprite(figure: Figure, note_first: bool = False, cut: Cut = IN_FULL) -> Image.Image:
    lost = figure.state != "afloat"
    strength = None if lost or figure.strength is None else min(max(figure.strength, 0), 1)
    note = (figure.note or (figure.state if lost else "")) if cut.note else ""
    countdown = None if figure.state == "sinking" else figure.countdown
    code = figure.code if cut.letter else figure.code.removeprefix(figure.side)
    words = Wording(code, figure.rank, countdown, note)
    note_first &= bool(note) or countdown is not None
    return _sized(words, livery(figure.side), lost, strength, note_first, cut.size)


@lru_cache(maxsize=512)
def _sized(
    wording: Wording,
    colours: Livery,
    lost: bool,
    strength: float | None,
    note_first: bool,
    size: float,
) -> Image.Image:
    sprite = _sprite(wording, colours, lost, strength, note_first)
    width, height = (round(side * size) for side in sprite.size)
    return sprite.resize((width, height), Image.Resampling.HAMMING)


@lru_cache(maxsize=256)
def badge(
    text: Text, colours: Livery, lost: bool = False, padding: int = 0, rank: str | None = None
) -> Image.Image:
    """Words on a side's shape. It is hollow for a ship that is out of the fight."""
    ink = colours.line if lost else colours.trim
    sign = insignia(rank, ink) if rank else None
    lead = sign.width if sign else 0
    width = lead + text.width + padding + {"square": 12, "pill": 20}.get(colours.badge, 26)
    pen = Pen.sprite(width, BADGE)
    shape = _shape(colours.badge, width / 2 - 2, BADGE / 2 - 2)
    if lost:
        pen.shape(shape, INK, colours.line, 2)
    else:
        pen.shape(shape, colours.colour, colours.rim, 2)
    sprite = pen.finish()
    sprite = sprite.crop(Box(0, 0, *sprite.size).grown(-3))
    text.draw(sprite, ((sprite.width + lead) / 2, BADGE / 2), ink, 0.5)
    if sign:
        corner = (sprite.width - text.width - lead) // 2 - 1, (BADGE - sign.height) // 2
        sprite.alpha_composite(sign, corner)
    return sprite


def draw_leaders(
    picture: Image.Image, labels: Sequence[Label], figures: Figures, scale: float, crowded: bool
) -> None:
    """A leader that could be mistaken is edged in ink, and ends in a dot on its ship's deck."""
    dot = min(scale / 14, 4.2)
    for label in labels:
        if label.crowded != crowded or label.leader[0] == label.leader[1]:
            continue
        colour = livery(figures[label.code].side).line
        if not crowded:
            # Both its ends will be hidden.
            with stencil(picture, colour, label.leader, 3) as pen:
                pen.rule(label.leader, 255, 3.2 * label.cut.size)
            continue
        for paint, width, radius in ((INK, 5, dot + 1.8), (colour, 2.7, dot)):
            with stencil(picture, paint, label.leader, 8) as pen:
                pen.rule(label.leader, 255, width * label.cut.size)
                pen.disc(label.leader[1], radius, 255)


def draw_labels(picture: Image.Image, labels: Sequence[Label], figures: Figures) -> None:
    for label in labels:
        # The code goes at the end nearer its ship.
        note_first = label.leader[1][0] > label.box.centre[0]
        if label.leader[0] == label.leader[1]:
            # A dark margin parts it from the models, which are the same colour.
            stamp(picture, _margin(label.box.width, label.box.height), label.box.centre)
        sprite = label_sprite(figures[label.code], note_first, label.cut)
        stamp(picture, sprite, label.box.centre)


def _sprite(
    wording: Wording, colours: Livery, lost: bool, strength: float | None, note_first: bool
) -> Image.Image:
    plate = badge(Text(wording.code).fitted(LONGEST_CODE), colours, lost, rank=wording.rank)
    timer = None if wording.countdown is None else hourglass(wording.countdown, BADGE)
    plates = plate.width + (timer.width + 1 if timer else 0)
    words = Text(wording.note, face="RobotoMedium").fitted(LONGEST_NOTE)
    width = plates + (words.width + 14 if words.words else 0)
    sprite = Image.new("RGBA", (width, BADGE + (0 if strength is None else BAR - 1)))
    x = width - plate.width if note_first else 0
    if words.words:
        shift = plate.width // 4 * (-1 if note_first else 1)
        sprite.paste(_backing(width, plate.width), (shift - 3, -3))
        words.draw(sprite, (9 if note_first else plates + 5, BADGE / 2 - 1), PAPER)
        sprite.alpha_composite(plate, (x, 0))
    else:
        sprite.paste(plate, (x, 0))
    if timer:
        sprite.alpha_composite(timer, (width - plates if note_first else plate.width + 1, 0))
    if strength is not None:
        left, top, right, bottom = x + 3, BADGE + 1, x + plate.width - 3, sprite.height - 1
        sprite.paste(INK, (left - 2, top - 1, right + 2, bottom + 1))
        sprite.paste(palette.mix(INK, palette.SLATE, 0.6), (left, top, right, bottom))
        full = left + math.ceil((right - left) * strength)
        sprite.paste(palette.health(strength), (left, top, full, bottom))
    return sprite


@lru_cache(maxsize=128)
def _backing(width: int, badge_width: int) -> Image.Image:
    pen = Pen.sprite(width, BADGE)
    pen.fill(rounded(width / 2 - badge_width / 4, BADGE / 2, 8), INK)
    return pen.finish(0.88)


@lru_cache(maxsize=32)
def _margin(width: int, height: int) -> Image.Image:
    pen = Pen.sprite(width + 6, height + 6)
    pen.fill(rounded(width / 2 + 3, height / 2 + 3, 13), INK)
    return pen.finish(0.85)


def _shape(kind: Badge, x: float, y: float) -> list[Point]:
    match kind:
        case "square":
            return rounded(x, y, 2)
        case "pill":
            return rounded(x, y, y)
        case "hexagon":
            return mirrored([(x, 0), (x - 11, y), (11 - x, y), (-x, 0)])
        case "slant":
            return [(10 - x, -y), (x, -y), (x - 10, y), (-x, y)]
        case "keystone":
            return [(-x, -y), (x, -y), (x - 10, y), (10 - x, y)]
        case "ribbon":
            return mirrored([(x - 8, 0), (x, y), (-x, y), (8 - x, 0)])
