"""Finding clear water for each name and squadron, as near its place as can be."""

from collections.abc import Iterable

import numpy as np

from render.map.frame import Box
from render.pen import Path, along, length, polar
from rules.sea.geometry import Point

_GAPS = (0, 14, 32, 56, 90, 130, 180, 240)


class Berths:
    def __init__(self, size: tuple[int, int], lanes: Iterable[Path]) -> None:
        self._view = Box(0, 0, *size).grown(-6)
        self.taken: list[Box] = []
        points = [p for path in lanes for p in along(path, range(0, int(length(path)), 14))]
        self._lanes = np.array(points)

    def find(self, at: Point, size: tuple[int, int], clear: int, others: list[Point]) -> Box:
        """Take the best box: never over another, seldom over a lane or by some other place."""
        tries = [(gap, angle) for gap in _GAPS for angle in range(0, 360, 15)]
        boxes = np.array([_beside(at, size, clear + gap, angle) for gap, angle in tries])
        left, top, right, bottom = (boxes[:, n, None] for n in range(4))
        taken, view = np.array(self.taken).T, self._view
        wide = np.minimum(right, taken[2]) - np.maximum(left, taken[0])
        high = np.minimum(bottom, taken[3]) - np.maximum(top, taken[1])
        covered = (wide.clip(0) * high.clip(0)).sum(1)
        xs, ys = self._lanes.T
        crossed = ((left < xs) & (xs < right) & (top < ys) & (ys < bottom)).sum(1)
        xs, ys = np.array(others).T
        apart = np.hypot(xs - xs.clip(left, right), ys - ys.clip(top, bottom)).min(1)
        gaps = np.array([gap for gap, _ in tries])
        astray = (boxes[:, :2] < view[:2]).any(1) | (boxes[:, 2:] > view[2:]).any(1)
        costs = 1e6 * astray + 1e3 * covered + gaps + 3 * crossed + (clear + 50 - apart).clip(0)
        self.taken.append(Box(*boxes[costs.argmin()].tolist()))
        return self.taken[-1]


def nearest_on(box: Box, point: Point) -> Point:
    return min(max(point[0], box.left), box.right), min(max(point[1], box.top), box.bottom)


def _beside(at: Point, size: tuple[int, int], gap: int, angle: int) -> Box:
    """The box whose edge is this far off, that way."""
    x, y = polar(gap, angle, at)
    east, south = (min(max(share, -0.5), 0.5) for share in polar(1, angle))
    return Box.around((x + east * size[0], y + south * size[1]), *size)
