"""Where a label can sit on its own base."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from render.labels.free_space import Ints, boxes_at
from render.map.frame import Frame
from rules.battle.display.scene import Figure
from rules.sea.geometry import TOLERANCE, corners

# Pixels by which the corners of a label may overhang.
OVERHANG = 6
# Shares of the half-length and half-beam.
PLACES = np.array([(x / 10, y / 10) for x in range(-7, 1) for y in range(-6, 7, 2)])


def perches(base: Figure, ships: Sequence[Figure], frame: Frame, size: tuple[int, int]) -> Ints:
    """Boxes that keep to her base, and off any other that has run over it."""
    centres = corners(PLACES * base.hull / 2, np.array(base.pose))
    boxes = boxes_at((centres * (frame.scale, -frame.scale) + (frame.x, frame.y)).T, *size)
    x, y = frame.pixel(base.pose.point)
    sin, cos = math.sin(math.radians(base.pose.heading)), math.cos(math.radians(base.pose.heading))
    east, south = boxes[[0, 2, 2, 0]] - x, boxes[[1, 1, 3, 3]] - y
    # How far each corner of each box lies beyond the base's ends, and beyond its sides.
    ahead = np.abs(east * sin - south * cos) - base.hull.length * frame.scale / 2
    abeam = np.abs(east * cos + south * sin) - base.hull.beam * frame.scale / 2
    fits = np.hypot(np.maximum(ahead, 0), np.maximum(abeam, 0)).max(axis=0) <= OVERHANG
    here, touching = base.pose.point, base.hull.length - TOLERANCE
    for other in ships:
        if math.dist(other.pose[:2], here) < touching and other is not base:
            inner = shapely.Polygon(frame.hull(other)).buffer(-OVERHANG)
            fits &= (other.state == "sinking") | ~shapely.intersects(inner, shapely.box(*boxes))
    # One that overhangs is taken only if none lies wholly on the base.
    snug = fits & (np.maximum(ahead, abeam).max(axis=0) <= -2)
    return boxes.compress(snug if snug.any() else fits, 1)
