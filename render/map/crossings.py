"""What meets what, for many boxes and lines at once.

A line is x1, y1, x2, y2 and a box is its four sides. Each of those is a number or an array.
"""

from collections.abc import Iterable
from typing import Any

Four = Iterable[Any]
# In pixels, on both sides of a box together.
_GRAZE = 4


def overlap(box: Four, other: Four, margin: int = 0) -> Any:
    """Whether two boxes overlap, or come within `margin` of it."""
    (left, top, right, bottom), (west, north, east, south) = box, other
    across = (left < east + margin) & (right > west - margin)
    return across & (top < south + margin) & (bottom > north - margin)


def pierce(line: Four, box: Four) -> Any:
    """Whether the line passes through the box or grazes it."""
    (x1, y1, x2, y2), (left, top, right, bottom) = line, box
    dx, dy, width, height = x2 - x1, y2 - y1, right - left + _GRAZE, bottom - top + _GRAZE
    # Twice the distance between their middles.
    x, y, across, down = (x1 + x2) - (left + right), (y1 + y2) - (top + bottom), abs(dx), abs(dy)
    near = (abs(x) < width + across) & (abs(y) < height + down)
    return near & (abs(x * dy - y * dx) < width * down + height * across)


def cross(line: Four, other: Four) -> Any:
    """Whether two lines cross."""
    (x1, y1, x2, y2), (x3, y3, x4, y4) = line, other
    dx, dy, ex, ey, x, y = x2 - x1, y2 - y1, x4 - x3, y4 - y3, x3 - x1, y3 - y1
    skew, one, two = dx * ey - dy * ex, x * ey - y * ex, x * dy - y * dx
    return (one * (one - skew) < 0) & (two * (two - skew) < 0)
