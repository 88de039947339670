"""A coarse plan of the picture, for finding where something can go."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from render.frame import PICTURE, VIEW, Box
from render.pen import Path

# Pixels to a cell.
CELL = 4
OUTWARD = np.array((0, 0, CELL - 1, CELL - 1))
LAST = np.array(PICTURE[2:] * 2) // CELL

Ints = NDArray[np.int64]


class Room:
    """Cells that are taken. It errs toward taken: a box that covers none is truly clear."""

    def __init__(self) -> None:
        self._cells = Image.new("L", (PICTURE.width // CELL, PICTURE.height // CELL))
        self._draw = ImageDraw.Draw(self._cells)
        self._sums: NDArray[np.int32] | None = None

    def take_box(self, box: Box) -> None:
        self._draw.rectangle([side // CELL for side in box], 1)
        self._sums = None

    def take_path(self, path: Path) -> None:
        self._draw.line([(x // CELL, y // CELL) for x, y in path], 1, 3)
        self._sums = None

    def take_shape(self, corners: Path) -> None:
        self._draw.polygon([(x // CELL, y // CELL) for x, y in corners], 1)
        self.take_path([*corners, *corners[:2]])

    def covered(self, boxes: Ints) -> Ints:
        """How many taken cells lie under each of some boxes, a row each."""
        if self._sums is None:
            cells = np.pad(np.asarray(self._cells), ((1, 0), (1, 0)))
            self._sums = cells.cumsum(0, np.int32).cumsum(1, np.int32)
        left, top, right, bottom = np.minimum(np.maximum(boxes + OUTWARD, 0) // CELL, LAST).T
        sums = self._sums
        inside = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        return np.asarray(inside, np.int64)


class Obstacles(NamedTuple):
    # Never covered: ships, insets and signs.
    solid: Room
    # Covered only as a last resort: a preview's ghosts, rocks, flames, flags and blows.
    ghosts: Room
    # Better left in sight: oars, wakes, tracks, shots and wrecks.
    marks: Room


def boxes_at(centres: NDArray[np.float64], width: int, height: int) -> Ints:
    corners = np.rint(centres - (width / 2, height / 2)).astype(np.int64)
    return np.concatenate([corners, corners + np.array((width, height))], axis=-1)


def grown(boxes: Ints, by: int) -> Ints:
    return np.asarray(boxes + np.array((-by, -by, by, by)))


def astray(boxes: Ints) -> NDArray[np.bool_]:
    """Which boxes are not wholly in the view."""
    inner = VIEW.grown(-2)
    return np.asarray((boxes[..., :2] < inner[:2]).any(-1) | (boxes[..., 2:] > inner[2:]).any(-1))


def lattice(spacing: int) -> NDArray[np.float64]:
    """Evenly spaced pixels all over the view."""
    xs, ys = np.mgrid[VIEW.left : VIEW.right : spacing, VIEW.top : VIEW.bottom : spacing]
    return np.stack([xs.ravel(), ys.ravel()], axis=-1).astype(np.float64)
