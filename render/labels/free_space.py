"""A coarse plan of the picture, for finding where something can go.

Many points or boxes are one array, with a column each: with rows, numpy is several times slower.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from render.map.frame import Box
from render.pen import Path

# Pixels to a cell.
CELL = 4
OUTWARD = np.c_[[0, 0, CELL - 1, CELL - 1]]
_GROWTH = np.c_[[-1, -1, 1, 1]]

Ints = NDArray[np.int64]


class Room:
    """Cells that are taken. It errs toward taken: a box that covers none is truly clear."""

    def __init__(self, picture: Box) -> None:
        self._cells = Image.new("L", (picture.width // CELL, picture.height // CELL))
        self._last = np.c_[[*self._cells.size * 2]]
        self._draw = ImageDraw.Draw(self._cells)
        self._sums: NDArray[np.int32] | None = None

    def take_box(self, box: Box) -> None:
        left, top, right, bottom = box
        self._draw.rectangle((left // CELL, top // CELL, right // CELL, bottom // CELL), 1)
        self._sums = None

    def take_path(self, path: Path) -> None:
        self._draw.line([(x // CELL, y // CELL) for x, y in path], 1, 3)
        self._sums = None

    def take_shape(self, corners: Path) -> None:
        cells = [(x // CELL, y // CELL) for x, y in corners]
        self._draw.polygon(cells, 1)
        self._draw.line(cells + cells[:2], 1, 3)
        self._sums = None

    def covered(self, boxes: Ints) -> Ints:
        """How many taken cells lie under each of some boxes."""
        if self._sums is None:
            self._sums = _summed(self._cells)
        return _under(self._sums, _cells_of(boxes, self._last))

    def covered_nearby(self, boxes: Ints) -> Ints:
        """The same, for boxes that lie close together in a room that keeps changing."""
        cells = _cells_of(boxes, self._last)
        (left, top), (right, bottom) = cells[:2].min(axis=1), cells[2:].max(axis=1)
        sums = _summed(self._cells.crop((left, top, right, bottom)))
        return _under(sums, cells - [[left], [top], [left], [top]])


def _summed(cells: Image.Image) -> NDArray[np.int32]:
    """For the x and y of each corner between cells, those taken above it and to its left."""
    sums = np.zeros((cells.height + 1, cells.width + 1), np.int32)
    sums[1:, 1:] = np.asarray(cells)
    sums = sums.cumsum(1, out=sums).T.copy()
    return sums.cumsum(1, out=sums)


def _cells_of(boxes: Ints, last: Ints) -> Ints:
    return np.asarray(np.minimum(np.maximum(boxes + OUTWARD, 0) // CELL, last))


def _under(sums: NDArray[np.int32], cells: Ints) -> Ints:
    left, top, right, bottom = cells
    inside = sums[right, bottom] - sums[right, top] - sums[left, bottom] + sums[left, top]
    return np.asarray(inside, np.int64)


class Obstacles(NamedTuple):
    # Never covered: ships, insets and signs.
    solid: Room
    # Covered only as a last resort: a preview's ghosts, rocks, flames, flags and blows.
    ghosts: Room
    # Better left in sight: oars, wakes, tracks, shots and wrecks.
    marks: Room


def boxes_at(centres: NDArray[np.float64], width: int | Ints, height: int | Ints) -> Ints:
    sizes = np.array((width, height)).reshape(2, -1)
    corners = np.rint(centres - sizes / 2).astype(np.int64)
    return np.concatenate([corners, corners + sizes])


def grown(boxes: Ints, by: int) -> Ints:
    return np.asarray(boxes + by * _GROWTH)


def astray(boxes: Ints, view: Box) -> NDArray[np.bool_]:
    """Which boxes are not wholly in the view."""
    left, top, right, bottom = view.grown(-2)
    return np.asarray(
        (boxes[0] < left) | (boxes[1] < top) | (boxes[2] > right) | (boxes[3] > bottom)
    )


def lattice(spacing: int, view: Box) -> NDArray[np.float64]:
    """Evenly spaced pixels all over the view."""
    pixels = np.mgrid[view.left : view.right : spacing, view.top : view.bottom : spacing]
    return pixels.reshape(2, -1).astype(np.float64)
