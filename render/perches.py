"""Where a label can sit on its own base."""

from collections.abc import Sequence

import numpy as np
import shapely

from render.frame import Frame
from render.room import Ints, boxes_at
from rules.battle.scene import Figure
from rules.sea.geometry import corners

# Pixels by which the corners of a label may overhang.
OVERHANG = 6
# Shares of the half-length and half-beam.
PLACES = np.array([(x / 10, y / 10) for x in range(-7, 1) for y in range(-6, 7, 2)])


def perches(base: Figure, ships: Sequence[Figure], frame: Frame, size: tuple[int, int]) -> Ints:
    """Boxes that keep to her base, and off any other that has run over it."""
    centres = corners(PLACES * base.hull / 2, np.array(base.pose))
    boxes = boxes_at(np.array(frame.pixels(centres.tolist())), *size)
    plates = shapely.box(*boxes.T)
    square = shapely.Polygon(frame.hull(base))
    fits = shapely.contains(square.buffer(OVERHANG), plates)
    for other in ships:
        near = np.hypot(*np.subtract(other.pose.point, base.pose.point)) < base.hull.length
        if near and other is not base and other.state != "sinking":
            fits &= ~shapely.intersects(
                shapely.Polygon(frame.hull(other)).buffer(-OVERHANG), plates
            )
    # One that overhangs is taken only if none lies wholly on the base.
    snug = fits & shapely.contains(square.buffer(-2), plates)
    return boxes[snug if snug.any() else fits]
