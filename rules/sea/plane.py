"""Fast geometry on complex numbers: many poses at once, and the edges of a hull.

A point is north + east * 1j, so that a direction's angle is its bearing. Dividing by the
direction of a ship's bow gives forward + starboard * 1j.
"""

import cmath
import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.sea.geometry import Floats, Hull, Point, Pose, outline

Complexes = NDArray[np.complex128]


def place(point: Point | Pose) -> complex:
    """A point as a complex number."""
    return complex(point[1], point[0])


def point_at(spot: complex) -> Point:
    return spot.imag, spot.real


def direction(heading: float) -> complex:
    """A heading as a complex number of length 1."""
    return cmath.rect(1, math.radians(heading))


class Poses(NamedTuple):
    """Many poses, to be weighed all at once."""

    places: Complexes
    bows: Complexes
    headings: Floats

    @classmethod
    def of(cls, poses: Sequence[Pose]) -> "Poses":
        places, bows = [place(p) for p in poses], [direction(p.heading) for p in poses]
        headings = [pose.heading for pose in poses]
        return cls(np.array(places, complex), np.array(bows, complex), np.array(headings, float))

    def pose(self, row: int) -> Pose:
        return Pose(*point_at(self.places.item(row)), self.headings.item(row))


class HalfPlane(NamedTuple):
    """The half of the plane that reaches `out` from the origin along `normal`."""

    normal: complex
    out: float

    def clip(self, polygon: Sequence[complex]) -> list[complex]:
        """The part of a convex polygon that is inside."""
        kept: list[complex] = []
        if not polygon:
            return kept
        back, out, last = self.normal.conjugate(), self.out, polygon[-1]
        was = (last * back).real - out
        for corner in polygon:
            beyond = (corner * back).real - out
            if beyond * was < 0.0:
                kept.append(last + (corner - last) * (was / (was - beyond)))
            if beyond <= 0.0:
                kept.append(corner)
            last, was = corner, beyond
        return kept


class HullEdges(NamedTuple):
    """The corners and edges of a hull that lies at the origin, heading north."""

    corners: tuple[complex, ...]
    # Her flat sides come first, since they part two hulls most often.
    edges: tuple[HalfPlane, ...]
    # To her furthest corner.
    girth: float

    def at(self, spot: complex, bow: complex) -> list[complex]:
        return [spot + corner * bow for corner in self.corners]

    def reach(self, way: complex) -> float:
        """How far she extends in a direction."""
        bow, shoulder, _, quarter, _, _, _ = self.corners
        ahead, abeam = way.real, abs(way.imag)
        amidships = shoulder.real * abs(ahead) + shoulder.imag * abeam
        end = bow.real * ahead if ahead > 0.0 else quarter.real * ahead + quarter.imag * abeam
        return end if end > amidships else amidships

    def crossing(self, start: complex, end: complex) -> tuple[float, float] | None:
        """The shares of a line at which it enters and leaves her."""
        enters, leaves = 0.0, 1.0
        for normal, out in self.edges:
            first, last = (start / normal).real - out, (end / normal).real - out
            if first > 0.0:
                if last > 0.0:
                    return None
                enters = max(enters, first / (first - last))
            elif last > 0.0:
                leaves = min(leaves, first / (first - last))
        return (enters, leaves) if enters <= leaves else None


@lru_cache(maxsize=256)
def edges_of(hull: Hull) -> HullEdges:
    corners = tuple(complex(*corner) for corner in outline(hull).tolist())
    sides = [(end, end - start) for start, end in pairwise([corners[-1], *corners])]
    normals = [(end, -1j * along / abs(along)) for end, along in sides]
    edges = [HalfPlane(normal, (end / normal).real) for end, normal in normals]
    edges.sort(key=lambda edge: abs(edge.normal.real))
    return HullEdges(corners, tuple(edges), max(map(abs, corners)))


def nearest(polygon: Sequence[complex]) -> complex:
    """The point of an outline that is nearest to the origin."""
    best = last = polygon[-1]
    for corner in polygon:
        if along := corner - last:
            share = -(last / along).real
            spot = corner if share >= 1.0 else last + along * share if share > 0.0 else last
            if abs(spot) < abs(best):
                best = spot
        last = corner
    return best


def touching_point(hull: Hull, pose: Pose, other: Hull, there: Pose, slack: float) -> Point:
    """The middle of that part of the first hull which is within `slack` of the second."""
    origin, bow = place(there), direction(there.heading)
    part = edges_of(hull).at((place(pose) - origin) / bow, direction(pose.heading) / bow)
    for normal, out in edges_of(other).edges:
        part = HalfPlane(normal, out + slack).clip(part)
    return point_at(origin + bow * sum(part) / len(part))
