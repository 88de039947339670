"""Choosing a place for each label.

Every ship has a few hundred candidate places, each with a cost for what it would cover and how
far it lies from her. Ships choose in turn, the most hemmed in first. Then the worst served
try for a better place by turning out the labels in their way, which stands if all gain on balance.

A picture has room for only so many labels. Past that they are drawn smaller and without their
notes, each takes the first place that is free, and a ship with none near her goes without.
"""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from render.crossings import cross, overlap, pierce
from render.frame import Box, Frame
from render.labels import Label
from render.places import FORBIDDEN, Options, Places
from render.room import Ints, Obstacles, grown
from rules.battle.scene import Figure
from rules.sea.geometry import Floats

# In pixels of leader, as a place's own costs are.
LEADER_UNDER_LABEL = 1200
LEADERS_CROSS = 170
# A label that costs less than this is not worth a wider search.
CONTENT = 110
# The most contests for one map, which bounds its time however thick the crowd.
CONTESTS = 24

# Pixels between two labels.
SPACE = 1


def place_labels(
    ships: Sequence[Figure], frame: Frame, obstacles: Obstacles, signs: Sequence[Box]
) -> list[Label]:
    if not ships:
        return []
    places = Places(ships, frame, obstacles, signs)
    crowd = Crowd(places)
    for index in np.argsort(-places.neighbours, kind="stable").tolist():
        crowd.choose(index)
    tries = np.zeros(len(ships), np.int64)
    for _ in range(CONTESTS if places.size == 1 else 0):
        grievance = (crowd.grievances() - CONTENT) / (1 + tries) ** 2 * (tries < 5)
        worst = int(grievance.argmax())
        if grievance[worst] <= 0:
            break
        crowd.contest(worst, int(tries[worst]))
        tries[worst] += 1
    return [
        Label(ship, Box(*box), ((x, y), (keel_x, keel_y)), crowded, places.size)
        for ship, box, (x, y, keel_x, keel_y), crowded in compress(
            zip(
                ships,
                *(each.T.tolist() for each in (crowd.boxes, crowd.leaders, crowd.crowded)),
                strict=True,
            ),
            crowd.placed,
        )
    ]


class Crowd:
    """The ships in view, and the places their labels have so far."""

    def __init__(self, places: Places) -> None:
        self.places, ships = places, places.ships
        self.boxes = np.zeros((4, len(ships)), np.int64)
        self.leaders = np.zeros((4, len(ships)))
        # The box round each label and its leader.
        self.extents = np.zeros((4, len(ships)))
        self.placed = np.zeros(len(ships), np.bool_)
        self.crowded = np.zeros(len(ships), np.bool_)
        self.costs = np.zeros(len(ships))
        # Row and column are two ships: what their labels cost each other.
        self.clashes = np.zeros((len(ships), len(ships)))

    def choose(self, ship: int) -> None:
        """Give a ship the best place left, searching wider while none will do."""
        wanted = (CONTENT, FORBIDDEN, np.inf) if self.places.size == 1 else (FORBIDDEN, FORBIDDEN)
        for search, enough in enumerate(wanted):
            options = self.places.options(ship, search)
            best = int(options.costs.argmin())
            if options.costs[best] >= enough:
                continue
            if not self._near(options.extents[:, best].tolist()).size:
                self._place(ship, options, best)
                return
            clashes = self._clashes(options)
            costs = options.costs + clashes.sum(axis=0)
            best = int(costs.argmin())
            if costs[best] < enough:
                self._place(ship, options, best, clashes[:, best])
                return

    def contest(self, ship: int, attempt: int) -> None:
        """Take a good place from whoever is in the way, and undo that unless the total falls."""
        state = self.boxes, self.leaders, self.extents, self.crowded, self.costs, self.clashes
        before, total = [each.copy() for each in state], self._total()
        self._lift(ship)
        options = self.places.options(ship, 1)
        clashes = self._clashes(options)
        ranked = np.argsort(options.costs + 45 * (clashes > 0).sum(axis=0), kind="stable")
        # Neighbours in the ranking are much the same place, so each attempt skips some.
        best = int(ranked[3 * attempt % len(ranked)])
        ousted = np.flatnonzero(clashes[:, best]).tolist()
        for other in ousted:
            self._lift(other)
        self._place(ship, options, best)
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

    def _place(self, ship: int, options: Options, place: int, clashes: Floats | float = 0) -> None:
        hers = self.boxes, self.leaders, self.extents, self.costs, self.crowded
        for all_ships, option in zip(hers, options, strict=True):
            all_ships[..., ship] = option[..., place]
        self.clashes[ship] = self.clashes[:, ship] = clashes
        self.placed[ship] = True

    def _lift(self, ship: int) -> None:
        self.clashes[ship] = self.clashes[:, ship] = 0
        self.placed[ship] = False

    def _near(self, extent: Sequence[float]) -> Ints:
        """The ships whose labels or leaders could meet anything within this extent."""
        (left, top, right, bottom), theirs = extent, self.extents
        across = (theirs[0] <= right + 3) & (theirs[2] >= left - 3)
        near = self.placed & across & (theirs[1] <= bottom + 3) & (theirs[3] >= top - 3)
        return np.asarray(near.nonzero()[0])

    def _clashes(self, options: Options) -> Floats:
        """For each ship and each option, the cost of meeting her label and leader."""
        clashes, extents = np.zeros((len(self.placed), len(options.costs))), options.extents
        near = self._near([*extents[:2].min(axis=1).tolist(), *extents[2:].max(axis=1).tolist()])
        if near.size:
            boxes, leaders = self.boxes.take(near, 1), self.leaders.take(near, 1)[..., None]
            under = pierce(options.leaders, boxes[..., None]) | pierce(leaders, options.boxes)
            clashes[near] = (
                FORBIDDEN * overlap(options.boxes, grown(boxes, SPACE)[..., None])
                + LEADER_UNDER_LABEL * under
                + LEADERS_CROSS * cross(options.leaders, leaders)
            )
        return clashes
