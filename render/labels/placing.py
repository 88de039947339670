"""Choosing a place for each label.

Every ship has a few hundred candidate places, each with a cost for what it would cover and how
far it lies from her. Ships choose in turn, the most hemmed in first. Then the worst served
try for a better place by turning out the labels in their way, which stands if all gain on balance.

A picture has room for only so many labels. Past that each takes the first place that is free,
and a ship with none near her goes without.
"""

import math
from bisect import insort
from collections.abc import Sequence

import numpy as np

from render.labels.candidates import FORBIDDEN, Candidate, CandidateSearch
from render.labels.draw import Cut, Label
from render.labels.free_space import Obstacles
from render.labels.thinning import THRONG
from render.map.crossings import cross, overlap, pierce
from render.map.frame import Box, Frame
from rules.battle.display.scene import Figure

# In pixels of leader, as a place's own costs are.
LEADER_UNDER_LABEL = 1200
LEADERS_CROSS = 170
# A label that costs less than this is not worth a wider search.
CONTENT = 110
# The most contests for one map, which bounds its time however thick the crowd.
CONTESTS = 24
ATTEMPTS = 5
# What a ship that contests a place allows for each label that she would turn out.
OUSTING = 45

# Pixels between two labels.
SPACE = 1
# Labels and leaders that are further apart than this cannot clash.
CLEAR = 3

# By the other ship: what two labels cost each other.
Clashes = dict[int, float]


def place_labels(
    ships: Sequence[Figure],
    cuts: Sequence[Cut],
    frame: Frame,
    obstacles: Obstacles,
    signs: Sequence[Box],
) -> list[Label]:
    if not ships:
        return []
    places = CandidateSearch(ships, cuts, frame, obstacles, signs)
    crowd = Crowd(places)
    for ship in np.argsort(-places.neighbours, kind="stable").tolist():
        crowd.choose(ship)
    tries = [0] * len(ships)
    for _ in range(0 if crowd.thronged else CONTESTS):
        grievances = [
            (grievance - CONTENT) / (1 + tried) ** 2 * (tried < ATTEMPTS)
            for grievance, tried in zip(crowd.grievances(), tries, strict=True)
        ]
        if max(grievances) <= 0:
            break
        worst = grievances.index(max(grievances))
        crowd.contest(worst, tries[worst])
        tries[worst] += 1
    return [
        Label(ships[ship].code, Box(*box), ((x, y), (keel_x, keel_y)), crowded, cuts[ship])
        for ship, (box, (x, y, keel_x, keel_y), _, _, crowded) in sorted(crowd.placed.items())
    ]


class Crowd:
    """The ships in view, and the places their labels have so far."""

    def __init__(self, places: CandidateSearch) -> None:
        self.places = places
        self.thronged = len(places.ships) > THRONG
        self.placed: dict[int, Candidate] = {}
        self._clashing: dict[tuple[int, int], float] = {}

    def choose(self, ship: int) -> None:
        """Give a ship the best place left, searching wider while none will do."""
        wanted = (FORBIDDEN, FORBIDDEN) if self.thronged else (CONTENT, FORBIDDEN, math.inf)
        for search, least in enumerate(wanted):
            best = None
            for place in self.places.options(ship, search).cheapest_first():
                if place.cost >= least:
                    break
                clashes = self._clashes(place, least - place.cost)
                if (cost := place.cost + sum(clashes.values())) < least:
                    least, best = cost, (place, clashes)
            if best:
                self.placed[ship], clashes = best
                self._clashing |= {(ship, other): cost for other, cost in clashes.items()}
                return

    def contest(self, ship: int, attempt: int) -> None:
        """Take a good place from whoever is in the way, and undo that unless the total falls."""
        before, total = (dict(self.placed), dict(self._clashing)), self._total()
        self._lift(ship)
        # Neighbours in the ranking are much the same place, so each attempt skips some.
        place, ousted = self._ranked(ship, 3 * attempt)
        for other in ousted:
            self._lift(other)
        self.placed[ship] = place
        for other in sorted(ousted):
            self.choose(other)
        if self._total() >= total:
            self.placed, self._clashing = before

    def grievances(self) -> list[float]:
        costs = [self.placed[ship].cost for ship in range(len(self.places.ships))]
        for pair, cost in self._clashing.items():
            for ship in pair:
                costs[ship] += cost
        return costs

    def _total(self) -> float:
        # A power, since one label far adrift is worse than two a little way off.
        return math.fsum([cost**1.5 for cost in self.grievances() if cost > 0])

    def _ranked(self, ship: int, rank: int) -> tuple[Candidate, Clashes]:
        """One of the places worth contesting, where 0 is the best."""
        ranking: list[tuple[float, Candidate, Clashes]] = []
        for place in self.places.options(ship, 1).cheapest_first():
            if len(ranking) > rank and place.cost >= ranking[rank][0]:
                break
            clashes = self._clashes(place)
            entry = place.cost + OUSTING * len(clashes), place, clashes
            insort(ranking, entry, key=lambda each: each[0])
        return ranking[rank % len(ranking)][1:]

    def _lift(self, ship: int) -> None:
        del self.placed[ship]
        self._clashing = {pair: cost for pair, cost in self._clashing.items() if ship not in pair}

    def _clashes(self, place: Candidate, enough: float = math.inf) -> Clashes:
        """With the labels placed so far. The count stops once they cost `enough`."""
        box, leader, (left, top, right, bottom), _, _ = place
        left, top, right, bottom = left - CLEAR, top - CLEAR, right + CLEAR, bottom + CLEAR
        clashes: Clashes = {}
        for ship, other in self.placed.items():
            hers = other.extent
            if hers[0] > right or hers[2] < left or hers[1] > bottom or hers[3] < top:
                continue
            if (cost := FORBIDDEN * overlap(box, other.box, SPACE)) < enough:
                under = pierce(leader, other.box) or pierce(other.leader, box)
                cost += LEADER_UNDER_LABEL * under + LEADERS_CROSS * cross(leader, other.leader)
            if cost:
                clashes[ship] = cost
                if (enough := enough - cost) <= 0:
                    break
        return clashes
