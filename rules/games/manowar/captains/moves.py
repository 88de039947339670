"""A move as the planner holds it, and the water that it needs friends to keep out of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rules.games.manowar.play.passage import Voyage
from rules.sea.geometry import Floats, Hull, Point, Pose
from rules.sea.plane import Poses, place

# A hull is taken for circles about these points, in its lengths ahead of its centre.
_FRAMES = np.linspace(-0.4, 0.4, 5)[:, None, None]
_BERTH = 0.15


class Lane(NamedTuple):
    """A track or a line of fire, and what is lost if a friend ends her move in it."""

    points: tuple[Point, ...]
    width: float
    worth: float

    def toll(self, hull: Hull, ends: Poses) -> Floats:
        points = np.array([place(point) for point in self.points])[:, None]
        starts, runs = points[:-1], np.diff(points, axis=0)
        offsets = ends.places + ends.bows * (_FRAMES * hull.length) - starts
        along = np.clip((offsets * runs.conj()).real / (np.abs(runs) ** 2 + 1e-9), 0, 1)
        apart = np.abs(offsets - along * runs).min(axis=(0, 1))
        return np.asarray(self.worth * (apart < (hull.beam + self.width) / 2 + _BERTH))


def tolls(lanes: Iterable[Lane], hull: Hull, ends: Poses) -> Floats:
    return sum((lane.toll(hull, ends) for lane in lanes), np.zeros(len(ends.places)))


@dataclass(eq=False)
class Move:
    """Most are only looked at, so the voyage is not worked out until it is wanted."""

    end: Pose
    make: Callable[[], Voyage | None] = lambda: None
    # The water that she passes through to strike, and the line that she then fires down.
    track: Lane | None = None
    shot: Lane | None = None

    @classmethod
    def of(cls, voyage: Voyage) -> "Move":
        return cls(voyage.passage.pose, lambda: voyage)

    @cached_property
    def voyage(self) -> Voyage | None:
        return self.make()

    @property
    def lanes(self) -> list[Lane]:
        return [lane for lane in (self.track, self.shot) if lane]

    def claim_track(self, hull: Hull, worth: float) -> None:
        if self.voyage and (wake := self.voyage.passage.wake):
            bow = self.end.ahead(hull.length * 0.4).point
            self.track = Lane((*wake[:-1:2], wake[-1], bow), hull.beam, worth)
