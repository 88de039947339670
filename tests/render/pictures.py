"""Looking at pictures."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageChops

from render.map.draw import paint_map
from render.map.frame import Box, frame_for
from tests.render.scenes import scene, ship

OURS, THEIRS = ship("A1", 15, 12), ship("B1", 21, 12, 270)
# These two fix the frame, whatever happens between them.
POSTS = ship("A9", 11, 8), ship("B9", 25, 16)

painted = lru_cache(maxsize=8)(paint_map)


def duel(ours=OURS, **rest):
    return scene(ours, THEIRS, *POSTS, **rest)


def near(shown, point, reach=0.5):
    """The picture round a point of the table."""
    frame = frame_for(shown)
    side = round(2 * reach * frame.scale)
    return painted(shown).crop(Box.around(frame.pixel(point), side, side))


def change(one, other):
    """The share of pixels that plainly differ."""
    red, green, blue = ImageChops.difference(one, other).split()
    return (np.asarray(ImageChops.lighter(ImageChops.lighter(red, green), blue)) > 24).mean()


def grey(colour):
    return Image.new("RGB", (1, 1), colour).convert("L").getpixel((0, 0))


def lightness(picture):
    return np.asarray(picture.convert("L")).mean()


def count(picture, colour):
    return int((np.asarray(picture.convert("RGB")) == colour).all(axis=-1).sum())
