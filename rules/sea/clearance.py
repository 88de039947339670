"""Measure the gap between two hulls by arithmetic, which is far quicker than building shapes."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.sea.geometry import Hull, Point
from rules.sea.plane import direction, edges_of

# x, y and heading.
PoseLike = Sequence[float]


class _Lines(NamedTuple):
    """A hull's `HullEdges` as plain floats, which the inner loops below read fastest."""

    end: float
    waist: float
    side: float
    corners: list[Point]
    # An outward normal, and the edge's distance along it.
    edges: list[tuple[float, float, float]]


@lru_cache(maxsize=256)
def _lines(hull: Hull) -> _Lines:
    corners, edges, _ = edges_of(hull)
    bow, shoulder = corners[:2]
    return _Lines(
        bow.real,
        shoulder.real,
        shoulder.imag,
        [(corner.real, corner.imag) for corner in corners],
        [(normal.real, normal.imag, out) for normal, out in edges],
    )


def gap(one: Hull, here: PoseLike, other: Hull, there: PoseLike, enough: float = math.inf) -> float:
    """The shortest distance between two hulls, or 0 if they overlap.

    A gap of `enough` or more may be understated, but not to below that.
    """
    ours, theirs = _lines(one), _lines(other)
    dx, dy = there[0] - here[0], there[1] - here[1]
    angle, turn = math.radians(here[2]), math.radians(there[2] - here[2])
    sin, cos = math.sin(angle), math.cos(angle)
    # Where each lies from the other, as (forward, to starboard).
    f1, s1 = dx * sin + dy * cos, dx * cos - dy * sin
    sin, cos = math.sin(turn), math.cos(turn)
    f2, s2 = -f1 * cos - s1 * sin, f1 * sin - s1 * cos
    least = _parting(ours, theirs, f1, s1, sin, cos)
    if least < enough:
        least = max(least, _parting(theirs, ours, f2, s2, -sin, cos))
    if least >= enough:
        return least
    if least <= 0:
        return 0.0
    return min(_nearest(ours, theirs, f1, s1, sin, cos), _nearest(theirs, ours, f2, s2, -sin, cos))


def furthest_corner(hull: Hull) -> float:
    """The distance from a hull's centre to its furthest corner."""
    return edges_of(hull).girth


def reach(hull: Hull, off_bow: float) -> float:
    """How far a hull extends from its centre on a bearing from its bow."""
    return edges_of(hull).reach(direction(off_bow))


def _parting(ours: _Lines, theirs: _Lines, f: float, s: float, sin: float, cos: float) -> float:
    """How far she lies beyond the best of our edges."""
    end, waist, side, _, _ = theirs
    best = -math.inf
    # Calls to abs() and max(), and whole numbers among floats, would double the time spent on gaps.
    for forward, abeam, out in ours.edges:
        if (beyond := f * forward + s * abeam - out) > best:
            along, across = -forward * cos - abeam * sin, side * (forward * sin - abeam * cos)
            across = across if across > 0.0 else -across
            if along > 0.0:
                tip, shoulder = end * along, waist * along + across
            else:
                tip, shoulder = across / 3.0 - end * along, across - waist * along
            if (beyond := beyond - (tip if tip > shoulder else shoulder)) > best:
                best = beyond
    return best


def _nearest(ours: _Lines, theirs: _Lines, f: float, s: float, sin: float, cos: float) -> float:
    """From the nearest of her corners to our hull, when they do not overlap."""
    end, waist, side, _, _ = ours
    best, run, transom = math.inf, end - waist, side / 3.0
    for along, across in theirs.corners:
        forward, abeam = f + along * cos - across * sin, s + along * sin + across * cos
        abeam = abeam if abeam > 0.0 else -abeam
        if (out := abeam - side) >= best:
            continue
        if (past := (forward if forward > 0.0 else -forward) - waist) > 0.0:
            if past - run > best:
                continue
            if forward < 0.0 and abeam <= transom:
                out = past - run
            else:
                taper = side if forward > 0.0 else side * 2.0 / 3.0
                share = (past * run - out * taper) / (run * run + taper * taper)
                share = 0.0 if share < 0.0 else 1.0 if share > 1.0 else share
                out = math.hypot(past - share * run, out + share * taper)
        if out < best:
            best = out
    return best if best > 0.0 else 0.0
