"""What the preview shades on the map: arcs, range bands and a ship that is in the way."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import shapely

from rules.battle.display.scene import Zone
from rules.games.manowar.book import Book
from rules.games.manowar.play.batteries import Arc, sector
from rules.games.manowar.play.weapons import Arm
from rules.games.manowar.ship import Warship
from rules.sea.geometry import Hull, Pose, Shape, set_down, stored

_HALO = 0.35
_SPECK = 0.01


def range_bands(book: Book, ship: Warship, arc: Arc, fired: Arm) -> Iterator[Zone]:
    """The nearer the band, the stronger its shade."""
    reaches = tuple(band.reach for band in fired.bands)
    if fired.least:
        reaches = (fired.least, *reaches)
    for index, outline in _bands(ship.hull, reaches, arc, book.firing.arc):
        if index or not fired.least:
            placed = set_down(outline, ship.pose)
            yield Zone(outline=placed, side=ship.side, strength=1 - index / len(reaches))


@lru_cache(maxsize=256)
def _bands(
    hull: Hull, reaches: tuple[float, ...], arc: Arc, width: float
) -> list[tuple[int, list[list[float]]]]:
    """The outline of each piece of each band, as (forward, to starboard)."""
    shape, wedge = hull.at(Pose(0, 0, 0)), sector(Pose(0, 0, 0), arc, width)
    rings = [shape, *(shape.buffer(reach, quad_segs=10) for reach in reaches)]
    return [
        (index, shapely.get_coordinates(part.exterior)[:-1, ::-1].tolist())
        for index, (inner, outer) in enumerate(pairwise(rings))
        for part in shapely.get_parts((outer - inner) & wedge)
        if part.area > _SPECK
    ]


def in_the_line(ship: Warship) -> Iterator[Zone]:
    return _zones(ship.shape.buffer(_HALO, quad_segs=4), None, 1)


def formation(book: Book, flagship: Warship) -> Iterator[Zone]:
    return _zones(flagship.shape.buffer(book.formation, quad_segs=10), flagship.side, 0)


def _zones(shape: Shape, side: str | None, strength: float) -> Iterator[Zone]:
    for part in shapely.get_parts(shape):
        if part.area > _SPECK:
            outline = tuple(map(stored, part.exterior.coords[:-1]))
            yield Zone(outline=outline, side=side, strength=strength)
