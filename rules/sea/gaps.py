"""The gaps between moving hulls, and between them and the shore."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.sea.geometry import Floats, Hull, Shape, Shapes, outline, polygons

# Ships stop this far short: close enough to count as touching, and too far for
# rounding their positions to make them overlap.
SKIN = 0.004

Pairs = NDArray[np.intp]


class Gaps:
    """Bodies are numbered ships first, then obstacles; a pair is a ship and a later body."""

    def __init__(self, hulls: Sequence[Hull], poses: Floats, obstacles: Sequence[Shape]) -> None:
        self._count = len(hulls)
        self._outlines = np.array([outline(hull) for hull in hulls])
        self._radii = np.linalg.norm(self._outlines, axis=2).max(axis=1)
        self._obstacles = np.array(obstacles, dtype=object)
        self.first, self.second = np.triu_indices(self._count, 1, self._count + len(obstacles))
        apart = np.hstack(
            [
                np.linalg.norm(poses[:, None, :2] - poses[None, :, :2], axis=2) - self._radii,
                shapely.distance(
                    np.asarray(shapely.points(poses[:, :2]))[:, None], self._obstacles
                ),
            ]
        )
        # The least that each gap can be. Only a pair that runs out of it is measured.
        self._slack = apart[self.first, self.second] - self._radii[self.first]

    def sweep(self, before: Floats, after: Floats) -> Floats:
        """The furthest that any part of each hull moves between two sets of poses."""
        change = after - before
        swing = np.radians(np.abs(change[..., 2])) * self._radii
        return np.asarray(np.hypot(change[..., 0], change[..., 1]) + swing)

    def forget(self, ship: int) -> None:
        self._slack[(self.first == ship) | (self.second == ship)] = np.inf

    def at_risk(self, before: Floats, after: Floats) -> Pairs:
        sweeps = np.concatenate([self.sweep(before, after), np.zeros(len(self._obstacles))])
        closing = sweeps[self.first] + sweeps[self.second]
        self._slack -= closing
        return np.flatnonzero((self._slack < SKIN) & (closing > 0))

    def clashes(self, pairs: Pairs, before: Floats, after: Floats, keep: bool = False) -> Pairs:
        """The pairs that come too close. Those that start so may still slide along or part."""
        if not len(pairs):
            return pairs
        ones, others = self.shapes(pairs, after)
        gaps = shapely.distance(ones, others)
        close = gaps < SKIN
        clashing = pairs[close]
        if len(clashing):
            worse = gaps[close] < shapely.distance(*self.shapes(clashing, before)) - 1e-9
            overlap = shapely.area(shapely.intersection(ones[close], others[close])) > 1e-9
            clashing = clashing[worse | overlap]
        if keep and not len(clashing):
            self._slack[pairs] = gaps
        return clashing

    def shapes(self, pairs: Pairs, poses: Floats) -> tuple[Shapes, Shapes]:
        first, second = self.first[pairs], self.second[pairs]
        ships = np.union1d(first, second[second < self._count])
        bodies = np.concatenate([np.empty(self._count, dtype=object), self._obstacles])
        bodies[ships] = polygons(self._outlines[ships], poses[ships])
        return bodies[first], bodies[second]
