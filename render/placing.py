"""Choosing a place for each label.

Every ship has a few hundred candidate places, each with a cost for what it would cover and how
far it lies from her. Ships choose in turn, the most hemmed in first. Then the worst served
try for a better place by turning out the labels in their way, which stands if all gain on balance.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from render.crossings import cross, overlap, pierce
from render.figures import is_base
from render.frame import Box, Frame
from render.labels import BADGE, Label, label_sprite
from render.perches import perches
from render.room import Ints, Obstacles, astray, boxes_at, grown, lattice
from rules.battle.scene import Figure
from rules.sea.geometry import Floats

# Costs are in pixels of leader: a label goes this much further to avoid each thing.
FORBIDDEN = 1e6
ON_GHOST = 900
LEADER_UNDER_LABEL = 1200
LEADERS_CROSS = 170
LEADER_OVER_SIGN = 170
LEADER_OVER_SHIP = 90
ON_MARK = 40
BESIDE_ANOTHER = 42
AHEAD = 26
BELOW = 4
# For a label that would hide the whole of its own base.
ON_BASE = 260
# A label that costs less than this is not worth a wider search.
CONTENT = 110
# The most contests for one map, which bounds its time however thick the crowd.
CONTESTS = 24

# Pixels between a hull and the places tried round it, and between two labels.
NEAR = (12, 20, 32, 48)
FAR = (12, 24, 42, 62, 86, 114, 146, 184, 230, 290)
SPACE = 1


class Options(NamedTuple):
    """Candidate places for one label, a row each."""

    boxes: Ints
    # As (x, y) at the label, then (x, y) on the ship.
    leaders: Floats
    costs: Floats
    crowded: NDArray[np.bool_]


def place_labels(
    ships: Sequence[Figure], frame: Frame, obstacles: Obstacles, signs: Sequence[Box]
) -> list[Label]:
    if not ships:
        return []
    crowd = Crowd(ships, frame, obstacles, signs)
    for index in np.argsort(-crowd.neighbours, kind="stable").tolist():
        crowd.choose(index)
    tries = np.zeros(len(ships), np.int64)
    for _ in range(CONTESTS):
        grievance = (crowd.grievances() - CONTENT) / (1 + tries) ** 2 * (tries < 5)
        worst = int(grievance.argmax())
        if grievance[worst] <= 0:
            break
        crowd.contest(worst, int(tries[worst]))
        tries[worst] += 1
    return [
        Label(ship, Box(*box), ((x, y), (keel_x, keel_y)), crowded)
        for ship, box, (x, y, keel_x, keel_y), crowded in zip(
            ships, crowd.boxes.tolist(), crowd.leaders.tolist(), crowd.crowded.tolist(), strict=True
        )
    ]


class Crowd:
    """The ships in view, and the places their labels have so far."""

    def __init__(
        self, ships: Sequence[Figure], frame: Frame, obstacles: Obstacles, signs: Sequence[Box]
    ) -> None:
        self.signs = np.array(signs, np.int64).reshape(-1, 4)
        self.obstacles = obstacles
        self.ships, self.frame = ships, frame
        self.squares = np.array([is_base(ship) for ship in ships])
        self.sizes = [label_sprite(ship).size for ship in ships]
        self.centres = np.array(frame.pixels(ship.pose.point for ship in ships))
        headings = np.radians([ship.pose.heading for ship in ships])
        self.bows = np.stack([np.sin(headings), -np.cos(headings)], axis=-1)
        self.halves = np.array([ship.hull for ship in ships]) * frame.scale / 2
        forward = self.bows * self.halves[:, :1]
        # What a leader must not cross: a ship's keel, or either diagonal of a base.
        out = self.bows[:, ::-1] * (1, -1) * self.halves[:, 1:] * self.squares[:, None]
        self.keels, self.beams = (
            np.hstack([self.centres - way, self.centres + way])
            for way in (forward + out, forward - out)
        )
        apart = np.linalg.norm(self.centres[:, None] - self.centres, axis=-1)
        self.neighbours = (apart < 0.85 * (self.halves[:, :1] + self.halves[:, 0])).sum(axis=1) - 1
        self.boxes = np.zeros((len(ships), 4), np.int64)
        self.leaders = np.zeros((len(ships), 4))
        self.placed = np.zeros(len(ships), np.bool_)
        self.crowded = np.zeros(len(ships), np.bool_)
        self.costs = np.zeros(len(ships))
        # Row and column are two ships: what their labels cost each other.
        self.clashes = np.zeros((len(ships), len(ships)))
        self._searched: dict[tuple[int, int], Options] = {}

    def choose(self, ship: int) -> None:
        """Give a ship the best place left, searching wider while none will do."""
        for search, enough in enumerate((CONTENT, FORBIDDEN, np.inf)):
            options = self._options(ship, search)
            clashes = self._clashes(options)
            costs = options.costs + clashes.sum(axis=1)
            best = int(costs.argmin())
            if costs[best] < enough:
                self._place(ship, options, best, clashes[best])
                return

    def contest(self, ship: int, attempt: int) -> None:
        """Take a good place from whoever is in the way, and undo that unless the total falls."""
        state = self.boxes, self.leaders, self.crowded, self.costs, self.clashes
        before, total = [each.copy() for each in state], self._total()
        self._lift(ship)
        options = self._options(ship, 1)
        clashes = self._clashes(options)
        ranked = np.argsort(options.costs + 45 * (clashes > 0).sum(axis=1), kind="stable")
        # Neighbours in the ranking are much the same place, so each attempt skips some.
        best = int(ranked[3 * attempt % len(ranked)])
        ousted = np.flatnonzero(clashes[best]).tolist()
        for other in ousted:
            self._lift(other)
        self._place(ship, options, best, np.zeros_like(self.costs))
        for other in ousted:
            self.choose(other)
        if self._total() >= total:
            for now, then in zip(state, before, strict=True):
                now[...] = then

    def grievances(self) -> Floats:
        return np.asarray(self.costs + self.clashes.sum(axis=1))

    def _total(self) -> float:
        # A power, since one label far adrift is worse than two a little way off.
        return float((np.maximum(self.grievances(), 0) ** 1.5).sum())

    def _place(self, ship: int, options: Options, row: int, clashes: Floats) -> None:
        self.boxes[ship], self.leaders[ship] = options.boxes[row], options.leaders[row]
        self.costs[ship], self.crowded[ship] = options.costs[row], options.crowded[row]
        self.clashes[ship] = self.clashes[:, ship] = clashes
        self.placed[ship] = True

    def _lift(self, ship: int) -> None:
        self.clashes[ship] = self.clashes[:, ship] = 0
        self.placed[ship] = False

    def _options(self, ship: int, search: int) -> Options:
        if (ship, search) not in self._searched:
            options = self._weigh(ship, self._centres(ship, search))
            if self.squares[ship]:
                both = zip(options, self._aboard(ship), strict=True)
                options = Options._make(np.concatenate(pair) for pair in both)
            self._searched[ship, search] = options
        return self._searched[ship, search]

    def _aboard(self, ship: int) -> Options:
        """Places on her own base, where no leader is needed. A rear corner hides the least."""
        boxes = perches(self.ships[ship], self.ships, self.frame, self.sizes[ship])
        boxes = boxes[~astray(boxes)]
        centres = (boxes[:, :2] + boxes[:, 2:]) / 2
        offsets = (centres - self.centres[ship]) / self.halves[ship, 0]
        bow = self.bows[ship]
        forward, starboard = offsets @ bow, offsets @ (-bow[1], bow[0])
        hidden = np.prod(self.sizes[ship]) / np.prod(2 * self.halves[ship])
        costs = ON_BASE * min(hidden, 0.4) + 24 * forward + 16 * starboard
        costs += ON_GHOST * overlap(boxes, grown(self.signs, -4)).any(axis=1)
        return Options(boxes, np.hstack([centres, centres]), costs, np.zeros(len(boxes), np.bool_))

    def _centres(self, ship: int, search: int) -> Floats:
        """Where to try a label: close by, further off, and at last anywhere."""
        if search == 2:
            return lattice(28)
        gaps, count = ((NEAR, 16), (FAR, 24))[search]
        turns = np.arange(count) * 2 * np.pi / count
        if self.squares[ship]:
            turns += np.radians(self.ships[ship].pose.heading)
        ways = np.stack([np.sin(turns), -np.cos(turns)], axis=-1)
        (half_length, half_beam), bow = self.halves[ship], self.bows[ship]
        reach = half_beam + (half_length - half_beam) * np.abs(ways @ bow)
        if self.squares[ship]:
            reach = reach / np.maximum(np.abs(ways @ bow), np.abs(ways @ (bow[1], -bow[0])))
        half = np.array(self.sizes[ship]) / 2
        edge = ways * (reach + np.array(gaps)[:, None])[..., None]
        offset = np.clip(ways * 1.6, -1, 1) * half
        return np.asarray(self.centres[ship] + edge + offset).reshape(-1, 2)

    def _weigh(self, ship: int, centres: Floats) -> Options:
        """The costs that do not depend on other labels."""
        solid, ghosts, marks = self.obstacles
        boxes = boxes_at(centres, *self.sizes[ship])
        barred = astray(boxes) | (solid.covered(boxes) > 0)
        if not barred.all():
            boxes, centres, barred = boxes[~barred], centres[~barred], barred[~barred]
        centre, bow, (half_length, _) = self.centres[ship], self.bows[ship], self.halves[ship]

        # A leader starts well inside the badge, whose corners may be cut away.
        inset = BADGE / 2 - 4
        starts = np.clip(centre, boxes[:, :2] + inset, boxes[:, 2:] - inset)
        forward = np.clip((starts - centre) @ bow, -0.55 * half_length, 0.4 * half_length)
        ends = centre + forward[:, None] * bow
        if self.squares[ship]:
            # A leader stops just inside a base's edge, clear of the models.
            axes = np.array([bow, (bow[1], -bow[0])])
            inside = 0.8 * self.halves[ship]
            ends = centre + np.clip((starts - centre) @ axes.T, -inside, inside) @ axes
        leaders = np.hstack([starts, ends])
        run = np.linalg.norm(starts - ends, axis=-1)
        way = (centres - centre) / np.maximum(np.linalg.norm(centres - centre, axis=-1), 1)[:, None]

        near = np.linalg.norm(self.centres - centre, axis=-1) < run.max() + 3 * half_length + 60
        near[ship] = False
        others = np.flatnonzero(near)
        crossed = (cross(leaders, self.keels[others]) | cross(leaders, self.beams[others])).sum(1)
        gap, gaps = self._gaps(boxes, np.array([ship]))[:, 0], self._gaps(boxes, others)
        beside = (gaps < np.minimum(gap, 40)[:, None] + 6).any(axis=1)
        # In a line of ships every place is beside another, but one square with her own is plain.
        to_others = np.linalg.norm(centres[:, None] - self.centres[others], axis=-1)
        lead = to_others.min(axis=1, initial=np.inf) - np.linalg.norm(centres - centre, axis=-1)
        costs = (
            gap
            + 0.35 * run
            + FORBIDDEN * barred
            + ON_GHOST * (ghosts.covered(boxes) > 0)
            + ON_MARK * np.minimum(marks.covered(grown(boxes, -2)) / 110, 1)
            + LEADER_OVER_SHIP * crossed
            + BESIDE_ANOTHER * beside * np.clip(1 - lead / 8, 0.15, 1)
            + AHEAD * np.maximum(way @ bow, 0)
            + BELOW * way[:, 1]
        )
        if len(self.signs):
            costs += LEADER_OVER_SIGN * pierce(leaders, self.signs).sum(axis=1)
        doubtful = (beside | (gap > 30)) & (self.neighbours[ship] > 0)
        return Options(boxes, leaders, costs, doubtful | (crossed > 0))

    def _gaps(self, boxes: Ints, ships: Ints) -> Floats:
        """Roughly the pixels between each box and each of some hulls."""
        shares = np.array((-0.75, 0, 0.75))[:, None, None] * ~self.squares[ships, None]
        points = self.centres[ships] + shares * self.bows[ships] * self.halves[ships, :1]
        left, top, right, bottom = boxes.T[:, :, None, None]
        dx = np.maximum(np.maximum(left - points[..., 0], points[..., 0] - right), 0)
        dy = np.maximum(np.maximum(top - points[..., 1], points[..., 1] - bottom), 0)
        return np.asarray(np.sqrt((dx * dx + dy * dy).min(axis=1)) - self.halves[ships, 1])

    def _clashes(self, options: Options) -> Floats:
        """For each option and each ship, the cost of meeting her label and leader."""
        boxes, leaders = self.boxes[self.placed], self.leaders[self.placed]
        clashes = np.zeros((len(options.boxes), len(self.placed)))
        clashes[:, self.placed] = (
            FORBIDDEN * overlap(options.boxes, grown(boxes, SPACE))
            + LEADER_UNDER_LABEL
            * (pierce(options.leaders, boxes) | pierce(leaders, options.boxes).T)
            + LEADERS_CROSS * cross(options.leaders, leaders)
        )
        return clashes
