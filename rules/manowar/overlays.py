"""What the preview shades on the map: arcs, range bands and a ship that is in the way."""

from collections.abc import Iterator

import shapely

from rules.battle.scene import Zone
from rules.manowar.batteries import Arc, sector
from rules.manowar.book import Book
from rules.manowar.ship import Warship
from rules.sea.geometry import Shape, stored

_HALO = 0.35


def range_bands(book: Book, ship: Warship, arc: Arc, stone: bool) -> Iterator[Zone]:
    """The nearer the band, the stronger its shade."""
    bands, inner = book.firing.bands, ship.shape
    wedge = sector(ship.pose, arc, book.firing.arc)
    for index, band in enumerate(bands):
        outer = ship.shape.buffer(band.reach, quad_segs=10)
        if index or not stone:
            strength = 1 - index / len(bands)
            yield from _zones((outer - inner) & wedge, ship.side, strength)
        inner = outer


def in_the_line(ship: Warship) -> Iterator[Zone]:
    return _zones(ship.shape.buffer(_HALO, quad_segs=4), None, 1)


def formation(book: Book, flagship: Warship) -> Iterator[Zone]:
    return _zones(flagship.shape.buffer(book.formation, quad_segs=10), flagship.side, 0)


def _zones(shape: Shape, side: str | None, strength: float) -> Iterator[Zone]:
    for part in shapely.get_parts(shape):
        if part.area > 0.01:
            outline = tuple(map(stored, part.exterior.coords[:-1]))
            yield Zone(outline=outline, side=side, strength=strength)
