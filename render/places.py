"""The places where each label could go, and what each would cost if she had the only label."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from render.crossings import cross, overlap, pierce
from render.figures import is_base
from render.frame import Box, Frame
from render.labels import BADGE, label_sprite
from render.perches import perches
from render.room import Ints, Obstacles, astray, boxes_at, grown, lattice
from rules.battle.scene import Figure
from rules.sea.geometry import Floats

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
# The most labels at full size, and the least share of that size.
ROOM_FOR = 60
SMALLEST = 0.5
# Pixels between a hull and the places tried round it.
NEAR = (12, 20, 32, 48)
FAR = (12, 24, 42, 62, 86, 114, 146, 184, 230, 290)
BATCH = 20


class Options(NamedTuple):
    """Candidate places for one label, a row each."""

    boxes: Ints
    # As (x, y) at the label, then (x, y) on the ship.
    leaders: Floats
    # The box round both.
    extents: Floats
    costs: Floats
    crowded: NDArray[np.bool_]


def _label_size(count: int) -> float:
    return 1 if count <= ROOM_FOR else max(SMALLEST, round(0.8 * math.sqrt(ROOM_FOR / count), 1))


class Places:
    """The ships in view. The wider searches are made only when they are asked for."""

    def __init__(
        self, ships: Sequence[Figure], frame: Frame, obstacles: Obstacles, signs: Sequence[Box]
    ) -> None:
        self.signs = np.array(signs, np.int64).reshape(-1, 4)
        self.obstacles = obstacles
        self.ships, self.frame = ships, frame
        self.squares = np.array([is_base(ship) for ship in ships])
        self.size = _label_size(len(ships))
        self.sizes = np.array([label_sprite(ship, size=self.size).size for ship in ships])
        self.centres = np.array(frame.pixels(ship.pose.point for ship in ships))
        headings = self.headings = np.radians([ship.pose.heading for ship in ships])
        self.bows = np.stack([np.sin(headings), -np.cos(headings)], axis=-1)
        self.halves = np.array([ship.hull for ship in ships]) * frame.scale / 2
        forward = self.bows * self.halves[:, :1]
        # What a leader must not cross: a ship's keel, or either diagonal of a base.
        out = self.bows[:, ::-1] * (1, -1) * self.halves[:, 1:] * self.squares[:, None]
        self.keels, self.beams = (
            np.hstack([self.centres - way, self.centres + way])
            for way in (forward + out, forward - out)
        )
        # Points along a ship's keel, or the middle of a base.
        shares = (0,) if self.squares.all() else (-0.75, 0, 0.75)
        self.spines = [(self.centres + n * forward * ~self.squares[:, None]).T for n in shares]
        apart = self.apart = np.linalg.norm(self.centres[:, None] - self.centres, axis=-1)
        self.neighbours = (apart < 0.85 * (self.halves[:, :1] + self.halves[:, 0])).sum(axis=1) - 1
        self._searched: dict[tuple[int, int], Options] = {}
        # Every ship needs her first search, and numpy is quicker with many at once.
        for first in range(0, len(ships), BATCH):
            self._search(np.arange(first, min(first + BATCH, len(ships))), 0)

    def options(self, ship: int, search: int) -> Options:
        if (ship, search) not in self._searched:
            self._search(np.array([ship]), search)
        return self._searched[ship, search]

    def _search(self, ships: Ints, search: int) -> None:
        owners, found = self._weigh(ships, self._centres(ships, search))
        ends = np.searchsorted(owners, ships, "right").tolist()
        for ship, start, end in zip(ships.tolist(), [0, *ends], ends, strict=False):
            options = Options._make(column[start:end] for column in found)
            if self.squares[ship]:
                both = zip(options, self._aboard(ship), strict=True)
                options = Options._make(np.concatenate(pair) for pair in both)
            self._searched[ship, search] = options

    def _aboard(self, ship: int) -> Options:
        """Places on her own base, where no leader is needed. A rear corner hides the least."""
        boxes = perches(self.ships[ship], self.ships, self.frame, self.sizes[ship].tolist())
        boxes = boxes[~astray(boxes)]
        centres = (boxes[:, :2] + boxes[:, 2:]) / 2
        offsets = (centres - self.centres[ship]) / self.halves[ship, 0]
        bow = self.bows[ship]
        forward, starboard = offsets @ bow, offsets @ (-bow[1], bow[0])
        hidden = np.prod(self.sizes[ship]) / np.prod(2 * self.halves[ship])
        costs = ON_BASE * min(hidden, 0.4) + 24 * forward + 16 * starboard
        costs += ON_GHOST * overlap(boxes, grown(self.signs, -4)).any(axis=1)
        leaders, crowded = np.hstack([centres, centres]), np.zeros(len(boxes), np.bool_)
        return Options(boxes, leaders, boxes.astype(np.float64), costs, crowded)

    def _centres(self, ships: Ints, search: int) -> Floats:
        """Where to try each label: close by, further off, and at last anywhere."""
        if search == 2:
            return lattice(28)[None].repeat(len(ships), axis=0)
        gaps, count = ((NEAR, 16), (FAR, 24))[search]
        square, heading = self.squares[ships, None], self.headings[ships, None]
        turns = np.arange(count) * 2 * np.pi / count + heading * square
        ways = np.stack([np.sin(turns), -np.cos(turns)], axis=-1)
        along, across = np.abs(np.cos(turns - heading)), np.abs(np.sin(turns - heading))
        half_length, half_beam = self.halves[ships, :1], self.halves[ships, 1:]
        reach = half_beam + (half_length - half_beam) * along
        reach /= np.where(square, np.maximum(along, across), 1)
        edge = ways[:, None] * (reach[:, None] + self.size * np.array(gaps)[:, None])[..., None]
        offset = np.clip(ways * 1.6, -1, 1) * self.sizes[ships, None] / 2
        centres = self.centres[ships, None, None] + edge + offset[:, None]
        return np.asarray(centres).reshape(len(ships), -1, 2)

    def _weigh(self, ships: Ints, places: Floats) -> tuple[Ints, Options]:
        """The costs that do not depend on other labels, and whose label each row is for."""
        solid, ghosts, marks = self.obstacles
        owners, centres = ships.repeat(places.shape[1]), places.reshape(-1, 2)
        boxes = boxes_at(centres, *self.sizes[owners].T)
        barred = (astray(boxes) | (solid.covered(boxes) > 0)).reshape(len(ships), -1)
        kept = (~barred | barred.all(axis=1, keepdims=True)).ravel()
        owners, boxes, centres = owners[kept], boxes[kept], centres[kept]
        centre, bow = self.centres[owners], self.bows[owners]
        leaders = self._leaders(owners, boxes)
        run, off = np.hypot(*(leaders[:, :2] - leaders[:, 2:]).T), np.hypot(*(centres - centre).T)
        way = (centres - centre) / np.maximum(off, 1)[:, None]

        others, real = self._others(ships, owners, run)
        crossed = cross(leaders, self.keels[others])
        if self.squares.any():
            crossed |= cross(leaders, self.beams[others])
        crossed = (crossed & real).sum(axis=1)
        gap, gaps = self._gaps(boxes, owners[:, None])[:, 0], self._gaps(boxes, others)
        beside = ((gaps < np.minimum(gap, 40)[:, None] + 6) & real).any(axis=1)
        # In a line of ships every place is beside another, but one square with her own is plain.
        dx, dy = (centres[:, axis, None] - self.centres[:, axis][others] for axis in (0, 1))
        lead = np.sqrt((dx * dx + dy * dy).min(axis=1, where=real, initial=np.inf)) - off
        costs = (
            gap
            + 0.35 * run
            + FORBIDDEN * barred.ravel()[kept]
            + ON_GHOST * (ghosts.covered(boxes) > 0)
            + ON_MARK * np.minimum(marks.covered(grown(boxes, -2)) / 110, 1)
            + LEADER_OVER_SHIP * crossed
            + BESIDE_ANOTHER * beside * np.clip(1 - lead / 8, 0.15, 1)
            + AHEAD * np.maximum((way * bow).sum(axis=1), 0)
            + BELOW * way[:, 1]
        )
        if len(self.signs):
            costs += LEADER_OVER_SIGN * pierce(leaders, self.signs).sum(axis=1)
        doubtful = (beside | (gap > 30)) & (self.neighbours[owners] > 0)
        keels = leaders[:, 2:]
        extents = np.hstack([np.minimum(boxes[:, :2], keels), np.maximum(boxes[:, 2:], keels)])
        return owners, Options(boxes, leaders, extents, costs, doubtful | (crossed > 0))

    def _leaders(self, owners: Ints, boxes: Ints) -> Floats:
        centre, bow, square = self.centres[owners], self.bows[owners], self.squares[owners]
        half_length, half_beam = self.halves[owners].T
        # A leader starts well inside the badge, whose corners may be cut away.
        inset = (BADGE / 2 - 4) * self.size
        starts = np.clip(centre, boxes[:, :2] + inset, boxes[:, 2:] - inset)
        # It ends on a ship's keel, or just inside a base's edge and clear of the models.
        beam = bow[:, ::-1] * (1, -1)
        aft, fore = (np.where(square, 0.8, share) * half_length for share in (0.55, 0.4))
        forward = np.clip(((starts - centre) * bow).sum(axis=1), -aft, fore)
        inside = 0.8 * half_beam * square
        abeam = np.clip(((starts - centre) * beam).sum(axis=1), -inside, inside)
        return np.hstack([starts, centre + forward[:, None] * bow + abeam[:, None] * beam])

    def _others(self, ships: Ints, owners: Ints, run: Floats) -> tuple[Ints, NDArray[np.bool_]]:
        """For each row, the ships near its own; and which of those are not just padding."""
        longest = np.maximum.reduceat(run, np.searchsorted(owners, ships))
        near = self.apart[ships] < (longest + 3 * self.halves[ships, 0] + 60 * self.size)[:, None]
        near[np.arange(len(ships)), ships] = False
        others = np.argsort(~near, axis=1, kind="stable")[:, : near.sum(axis=1).max()]
        rows = np.searchsorted(ships, owners)
        return others[rows], np.take_along_axis(near, others, axis=1)[rows]

    def _gaps(self, boxes: Ints, ships: Ints) -> Floats:
        """Roughly the pixels between each box and each of the hulls in its row."""
        left, top, right, bottom = boxes.T[:, :, None].astype(np.float64)
        least = np.full(ships.shape, np.inf)
        for xs, ys in self.spines:
            x, y = xs[ships], ys[ships]
            dx = np.maximum(np.maximum(left - x, x - right), 0)
            dy = np.maximum(np.maximum(top - y, y - bottom), 0)
            least = np.minimum(least, dx * dx + dy * dy)
        return np.asarray(np.sqrt(least) - self.halves[:, 1][ships])
