"""The water that a figure covers."""

import numpy as np
import shapely

from rules.battle.scene import Figure
from rules.sea.geometry import Floats, Pose, corners, outline


def is_base(figure: Figure) -> bool:
    return figure.silhouette.build == "base"


def is_ship(figure: Figure) -> bool:
    """Is there enough left of her to label, or to aim at?"""
    return figure.state not in ("wreck", "wreckage")


def footprint(figure: Figure, pose: Pose | None = None) -> Floats:
    """Her corners on the table, where she is or at some other pose."""
    square = np.array(((1, 1), (-1, 1), (-1, -1), (1, -1))) * figure.hull / 2
    shape = square if is_base(figure) else outline(figure.hull)
    return corners(shape, np.array(pose or figure.pose))


def shape(figure: Figure) -> shapely.Polygon:
    return shapely.Polygon(footprint(figure))
