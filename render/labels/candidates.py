"""Find the places where each label could go, and cost each as if it were the only label."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from render.labels.draw import BADGE, Cut, label_sprite
from render.labels.free_space import Ints, Obstacles, astray, boxes_at, grown, lattice
from render.map.crossings import cross, overlap, pierce
from render.map.figures import is_base
from render.map.frame import Box, Frame
from rules.battle.display.scene import Figure
from rules.sea.geometry import TOLERANCE, Floats, corners

# Costs are in pixels of leader: a label goes this much further to avoid each thing.
FORBIDDEN = 1e6
ON_GHOST = 900
LEADER_OVER_SIGN = 170
LEADER_OVER_SHIP = 90
ON_MARK = 40
BESIDE_ANOTHER = 42
AHEAD = 26
BELOW = 4
# For a label that would hide the whole of its own base.
ON_BASE = 260
# Pixels between a hull and the places tried round it.
NEAR = (12, 20, 32, 48)
FAR = (12, 24, 42, 62, 86, 114, 146, 184, 230, 290)
BATCH = 40


class Candidate(NamedTuple):
    """One place where a label could go."""

    box: list[int]
    # As (x, y) at the label, then (x, y) on the ship.
    leader: list[float]
    # The box round both.
    extent: list[float]
    cost: float
    crowded: bool


class Candidates(NamedTuple):
    """Candidate places for one label, a column each."""

    boxes: Ints
    leaders: Floats
    extents: Floats
    costs: Floats
    crowded: NDArray[np.bool_]

    def cheapest_first(self) -> Iterator[Candidate]:
        ranked, start, end = self.costs.argsort(kind="stable"), 0, 2
        # Most labels take one of their first few.
        while start < len(ranked):
            yield from map(
                Candidate, *[each.take(ranked[start:end], -1).T.tolist() for each in self]
            )
            start, end = end, 5 * end


class CandidateSearch:
    """Finds candidates for the ships in view. Wider searches are made only on demand."""

    def __init__(
        self,
        ships: Sequence[Figure],
        cuts: Sequence[Cut],
        frame: Frame,
        obstacles: Obstacles,
        signs: Sequence[Box],
    ) -> None:
        self.signs = np.array(signs, np.int64).reshape(-1, 4).T
        self.obstacles = obstacles
        self.ships, self.frame = ships, frame
        self.squares = np.array([is_base(ship) for ship in ships])
        self.size = min(cut.size for cut in cuts)
        self.sizes = _columns(
            [label_sprite(s, cut=cut).size for s, cut in zip(ships, cuts, strict=True)]
        )
        self.centres = _columns(frame.pixels(ship.pose.point for ship in ships))
        headings = self.headings = np.radians([ship.pose.heading for ship in ships])
        self.bows = np.array([np.sin(headings), -np.cos(headings)])
        self.halves = _columns([ship.hull for ship in ships]) * frame.scale / 2
        half_lengths, half_beams = self.halves
        forward = self.bows * half_lengths
        # What a leader must not cross: a ship's keel, or either diagonal of a base.
        out = _abeam(self.bows) * half_beams * self.squares
        self.keels, self.beams = (
            np.vstack([self.centres - way, self.centres + way])
            for way in (forward + out, forward - out)
        )
        # Points along a ship's keel, or the middle of a base.
        shares = (0,) if self.squares.all() else (-0.75, 0, 0.75)
        self.spines = [self.centres + n * forward * ~self.squares for n in shares]
        apart = self.apart = np.hypot(*(self.centres[..., None] - self.centres[:, None]))
        self.neighbours = (apart < 0.85 * (half_lengths[:, None] + half_lengths)).sum(axis=1) - 1
        self._searched: dict[tuple[int, int], Candidates] = {}
        # Every ship needs her first search, and numpy is quicker with many at once.
        for first in range(0, len(ships), BATCH):
            self._search(np.arange(first, min(first + BATCH, len(ships))), 0)

    def options(self, ship: int, search: int) -> Candidates:
        if (ship, search) not in self._searched:
            self._search(np.array([ship]), search)
        return self._searched[ship, search]

    def _search(self, ships: Ints, search: int) -> None:
        owners, found = self._weigh(ships, self._centres(ships, search))
        ends = np.searchsorted(owners, ships, "right").tolist()
        for ship, start, end in zip(ships.tolist(), [0, *ends], ends, strict=False):
            options = Candidates._make([each[..., start:end] for each in found])
            if self.squares[ship]:
                both = zip(options, self._aboard(ship), strict=True)
                options = Candidates._make(np.concatenate(pair, axis=-1) for pair in both)
            self._searched[ship, search] = options

    def _aboard(self, ship: int) -> Candidates:
        """Places on her own base, where no leader is needed. A rear corner hides the least."""
        size, halves = self.sizes[:, ship].tolist(), self.halves[:, ship].tolist()
        boxes = _boxes_on_base(self.ships[ship], self.ships, self.frame, size)
        boxes = boxes.compress(~astray(boxes, self.frame.view), 1)
        centres = (boxes[:2] + boxes[2:]) / 2
        x, y = (centres - self.centres[:, ship, None]) / halves[0]
        east, south = self.bows[:, ship].tolist()
        forward, starboard = x * east + y * south, y * east - x * south
        hidden = math.prod(size) / (4 * math.prod(halves))
        costs = ON_BASE * min(hidden, 0.4) + 24 * forward + 16 * starboard
        costs += ON_GHOST * overlap(boxes, self.signs[..., None], -4).any(axis=0)
        leaders, crowded = np.concatenate([centres, centres]), np.zeros(len(costs), np.bool_)
        return Candidates(boxes, leaders, boxes.astype(np.float64), costs, crowded)

    def _centres(self, ships: Ints, search: int) -> Floats:
        """Where to try each label: close by, further off, and at last anywhere."""
        if search == 2:
            return np.tile(lattice(28, self.frame.view), len(ships))
        gaps, count = ((NEAR, 16), (FAR, 24))[search]
        # The axes are the ship, the gap, and the way round her.
        each = ships[:, None, None]
        square, heading = self.squares[each], self.headings[each]
        turns = np.arange(count) * 2 * np.pi / count + heading * square
        ways = np.array([np.sin(turns), -np.cos(turns)])
        along, across = np.abs(np.cos(turns - heading)), np.abs(np.sin(turns - heading))
        half_length, half_beam = self.halves.take(each, 1)
        reach = half_beam + (half_length - half_beam) * along
        reach /= np.where(square, np.maximum(along, across), 1)
        edge = ways * (reach + self.size * np.array(gaps)[:, None])
        offset = _clipped(ways * 1.6, -1, 1) * self.sizes.take(each, 1) / 2
        return np.asarray(self.centres.take(each, 1) + edge + offset).reshape(2, -1)

    def _weigh(self, ships: Ints, centres: Floats) -> tuple[Ints, Candidates]:
        """The costs that do not depend on other labels, and whose label each place is for."""
        solid, ghosts, marks = self.obstacles
        owners = ships.repeat(centres.shape[1] // len(ships))
        boxes = boxes_at(centres, *self.sizes.take(owners, 1))
        barred = (astray(boxes, self.frame.view) | (solid.covered(boxes) > 0)).reshape(
            len(ships), -1
        )
        kept = np.flatnonzero(~barred | barred.all(axis=1, keepdims=True))
        owners, boxes, centres = owners[kept], boxes.take(kept, 1), centres.take(kept, 1)
        leaders, out = self._leaders(owners, boxes), centres - self.centres.take(owners, 1)
        run, off = np.hypot(*(leaders[:2] - leaders[2:])), np.hypot(*out)
        way = out / np.maximum(off, 1)

        others, real = self._others(ships, owners, run)
        crossed = cross(leaders, self.keels.take(others, 1))
        if self.squares.any():
            crossed |= cross(leaders, self.beams.take(others, 1))
        crossed = (crossed & real).sum(axis=0)
        gap, gaps = self._gaps(boxes, owners), self._gaps(boxes, others)
        beside = ((gaps < np.minimum(gap, 40) + 6) & real).any(axis=0)
        # In a line of ships every place is beside another, but one square with her own is plain.
        dx, dy = centres[:, None] - self.centres.take(others, 1)
        lead = np.sqrt(np.where(real, dx * dx + dy * dy, np.inf).min(axis=0, initial=np.inf)) - off
        costs = (
            gap
            + 0.35 * run
            + FORBIDDEN * barred.ravel()[kept]
            + ON_GHOST * (ghosts.covered(boxes) > 0)
            + ON_MARK * np.minimum(marks.covered(grown(boxes, -2)) / 110, 1)
            + LEADER_OVER_SHIP * crossed
            + BESIDE_ANOTHER * beside * _clipped(1 - lead / 8, 0.15, 1)
            + AHEAD * np.maximum((way * self.bows.take(owners, 1)).sum(axis=0), 0)
            + BELOW * way[1]
        )
        if self.signs.size:
            costs += LEADER_OVER_SIGN * pierce(
                leaders, self.signs[..., None].astype(np.float64)
            ).sum(axis=0)
        doubtful = (beside | (gap > 30)) & (self.neighbours[owners] > 0)
        keels = leaders[2:]
        extents = np.concatenate([np.minimum(boxes[:2], keels), np.maximum(boxes[2:], keels)])
        return owners, Candidates(boxes, leaders, extents, costs, doubtful | (crossed > 0))

    def _leaders(self, owners: Ints, boxes: Ints) -> Floats:
        centre, bow = self.centres.take(owners, 1), self.bows.take(owners, 1)
        (half_length, half_beam), square = self.halves.take(owners, 1), self.squares[owners]
        # A leader starts well inside the badge, whose corners may be cut away.
        inset = (BADGE / 2 - 4) * self.size
        starts = _clipped(centre, boxes[:2] + inset, boxes[2:] - inset)
        # It ends on a ship's keel, or just inside a base's edge and clear of the models.
        beam, out = _abeam(bow), starts - centre
        aft, fore = (np.where(square, 0.8, share) * half_length for share in (0.55, 0.4))
        forward = _clipped((out * bow).sum(axis=0), -aft, fore)
        inside = 0.8 * half_beam * square
        abeam = _clipped((out * beam).sum(axis=0), -inside, inside)
        return np.concatenate([starts, centre + forward * bow + abeam * beam])

    def _others(self, ships: Ints, owners: Ints, run: Floats) -> tuple[Ints, NDArray[np.bool_]]:
        """For each place, the ships near its own; and which of those are not just padding."""
        longest = np.maximum.reduceat(run, owners.searchsorted(ships))
        near = self.apart[ships] < (longest + 3 * self.halves[0, ships] + 60 * self.size)[:, None]
        near[np.arange(len(ships)), ships] = False
        counts, whose = near.sum(axis=1), ships.searchsorted(owners)
        others = (~near).argsort(axis=1, kind="stable").T[: counts.max()]
        return others.take(whose, 1), np.arange(len(others))[:, None] < counts[whose]

    def _gaps(self, boxes: Ints, ships: Ints) -> Floats:
        """Roughly the pixels between each box and each of the hulls in its column."""
        left, top, right, bottom = boxes.astype(np.float64)
        least = np.full(ships.shape, np.inf)
        for spine in self.spines:
            x, y = spine.take(ships, 1)
            dx, dy = x - _clipped(x, left, right), y - _clipped(y, top, bottom)
            least = np.minimum(least, dx * dx + dy * dy)
        return np.asarray(np.sqrt(least) - self.halves[1].take(ships))


def _columns(rows: Sequence[Sequence[float]]) -> NDArray[Any]:
    return np.array(rows).T.copy()


def _abeam(bows: Floats) -> Floats:
    return np.array([bows[1], -bows[0]])


def _clipped(values: Floats, low: ArrayLike, high: ArrayLike) -> Floats:
    # Numpy's own `clip` takes longer to read its arguments than to do this.
    return np.asarray(np.minimum(np.maximum(values, low), high))


# Pixels by which the corners of a label may overhang.
OVERHANG = 6
# Shares of the half-length and half-beam.
ON_BASE_AT = np.array([(x / 10, y / 10) for x in range(-7, 1) for y in range(-6, 7, 2)])


def _boxes_on_base(
    base: Figure, ships: Sequence[Figure], frame: Frame, size: tuple[int, int]
) -> Ints:
    """Boxes that keep to her base, and off any other that has run over it."""
    centres = corners(ON_BASE_AT * base.hull / 2, np.array(base.pose))
    boxes = boxes_at((centres * (frame.scale, -frame.scale) + (frame.x, frame.y)).T, *size)
    x, y = frame.pixel(base.pose.point)
    sin, cos = math.sin(math.radians(base.pose.heading)), math.cos(math.radians(base.pose.heading))
    east, south = boxes[[0, 2, 2, 0]] - x, boxes[[1, 1, 3, 3]] - y
    # How far each corner of each box lies beyond the base's ends, and beyond its sides.
    ahead = np.abs(east * sin - south * cos) - base.hull.length * frame.scale / 2
    abeam = np.abs(east * cos + south * sin) - base.hull.beam * frame.scale / 2
    fits = np.hypot(np.maximum(ahead, 0), np.maximum(abeam, 0)).max(axis=0) <= OVERHANG
    here, touching = base.pose.point, base.hull.length - TOLERANCE
    for other in ships:
        if math.dist(other.pose[:2], here) < touching and other is not base:
            inner = shapely.Polygon(frame.hull(other)).buffer(-OVERHANG)
            fits &= (other.state == "sinking") | ~shapely.intersects(inner, shapely.box(*boxes))
    # One that overhangs is taken only if none lies wholly on the base.
    snug = fits & (np.maximum(ahead, abeam).max(axis=0) <= -2)
    return boxes.compress(snug if snug.any() else fits, 1)
