"""What meets what, for many boxes and lines at once. A line is a row of x1, y1, x2, y2."""

import numpy as np
from numpy.typing import NDArray

from render.room import Ints, grown
from rules.sea.geometry import Floats


def overlap(boxes: Ints, others: Ints) -> NDArray[np.bool_]:
    """For each box and each other box, whether they overlap."""
    left, top, right, bottom = boxes.T[:, :, None]
    across = (left < others[:, 2]) & (right > others[:, 0])
    return np.asarray(across & (top < others[:, 3]) & (bottom > others[:, 1]))


def pierce(lines: Floats, boxes: Ints) -> NDArray[np.bool_]:
    """For each line and each box, whether the line passes through the box or grazes it."""
    x1, y1, x2, y2 = lines.T[:, :, None]
    left, top, right, bottom = grown(boxes, 2).T
    dx, dy, width, height = x2 - x1, y2 - y1, right - left, bottom - top
    # Twice the distance between their middles.
    x, y = x1 + x2 - left - right, y1 + y2 - top - bottom
    near = (abs(x) < width + abs(dx)) & (abs(y) < height + abs(dy))
    return np.asarray(near & (abs(x * dy - y * dx) < width * abs(dy) + height * abs(dx)))


def cross(lines: Floats, others: Floats) -> NDArray[np.bool_]:
    """For each line and each other line, whether they cross. Each may have its own others."""
    x1, y1, x2, y2 = lines.T[:, :, None]
    x3, y3, x4, y4 = others.T if others.ndim == 2 else others.transpose(2, 0, 1)
    dx, dy, ex, ey, x, y = x2 - x1, y2 - y1, x4 - x3, y4 - y3, x3 - x1, y3 - y1
    skew, one, other = dx * ey - dy * ex, x * ey - y * ex, x * dy - y * dx
    return np.asarray((one * (one - skew) < 0) & (other * (other - skew) < 0))
