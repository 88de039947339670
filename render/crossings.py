"""What meets what, for many boxes and lines at once.

A line is x1, y1, x2, y2 and a box is its four sides, along the first axis. The rest broadcast.
"""

import numpy as np
from numpy.typing import NDArray

from render.room import Ints
from rules.sea.geometry import Floats

# In pixels.
_GRAZE = 2


def overlap(boxes: Ints, others: Ints) -> NDArray[np.bool_]:
    left, top, right, bottom = boxes
    across = (left < others[2]) & (right > others[0])
    return np.asarray(across & (top < others[3]) & (bottom > others[1]))


def pierce(lines: Floats, boxes: Ints) -> NDArray[np.bool_]:
    """Whether the line passes through the box or grazes it."""
    (x1, y1, x2, y2), (left, top, right, bottom) = lines, boxes.astype(np.float64)
    dx, dy, width, height = x2 - x1, y2 - y1, right - left + 2 * _GRAZE, bottom - top + 2 * _GRAZE
    # Twice the distance between their middles.
    x, y, across, down = (x1 + x2) - (left + right), (y1 + y2) - (top + bottom), abs(dx), abs(dy)
    near = (abs(x) < width + across) & (abs(y) < height + down)
    return np.asarray(near & (abs(x * dy - y * dx) < width * down + height * across))


def cross(lines: Floats, others: Floats) -> NDArray[np.bool_]:
    (x1, y1, x2, y2), (x3, y3, x4, y4) = lines, others
    dx, dy, ex, ey, x, y = x2 - x1, y2 - y1, x4 - x3, y4 - y3, x3 - x1, y3 - y1
    skew, one, other = dx * ey - dy * ex, x * ey - y * ex, x * dy - y * dx
    return np.asarray((one * (one - skew) < 0) & (other * (other - skew) < 0))
