"""The outline on the table of a ship, base or wreck."""

from functools import lru_cache

import numpy as np
import shapely

from rules.battle.display.scene import Figure
from rules.sea.geometry import Hull, Point, Pose, outline, set_down


def is_base(figure: Figure) -> bool:
    return figure.silhouette.build == "base"


def is_ship(figure: Figure) -> bool:
    """Is there enough left of her to label, or to aim at?"""
    return figure.state not in ("wreck", "wreckage")


def rim(figure: Figure, pose: Pose | None = None, hull: Hull | None = None) -> list[Point]:
    """Her corners on the table, or those of another hull in her place."""
    return set_down(_corners(hull or figure.hull, is_base(figure)), pose or figure.pose)


@lru_cache(maxsize=128)
def _corners(hull: Hull, base: bool) -> list[list[float]]:
    square = np.array(((1, 1), (-1, 1), (-1, -1), (1, -1))) * hull / 2
    corners: list[list[float]] = (square if base else outline(hull)).tolist()
    return corners


def shape(figure: Figure) -> shapely.Polygon:
    return shapely.polygons(rim(figure)) if is_base(figure) else figure.hull.at(figure.pose)
