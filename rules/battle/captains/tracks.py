"""Estimate the contacts and ranges of many candidate moves at once, for a captain.

A gap is measured between two keels, less how far each hull stands out from hers. Places and
directions are complex numbers, east + north * 1j.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.battle.captains.seamanship import Flags
from rules.sea.geometry import END, Floats, Hull, Pose
from rules.sea.legs import Leg, track

Complexes = NDArray[np.complex128]
Indices = NDArray[np.intp]

STEPS = 20
_TIMES = np.linspace(0, 1, STEPS + 1)
# Gaps are only estimates, so hulls that start in contact may seem to overlap a little more.
_SLACK = 0.06
# A touch between pointed hulls is not counted on unless it would go this deep.
_GRAZE = 0.03


class Tracks(NamedTuple):
    """A row for each move, and a column for each moment."""

    places: Complexes
    bows: Complexes
    # The inches made ahead so far.
    runs: Floats

    @classmethod
    def of(cls, moves: Sequence[tuple[Pose, Sequence[Leg]]]) -> "Tracks":
        poses = np.array([track(pose, legs, _TIMES) for pose, legs in moves])
        places, bows = poses[..., 0] + 1j * poses[..., 1], direction(poses[..., 2])
        gained = np.zeros(places.shape)
        gained[:, 1:] = ((places[:, 1:] - places[:, :-1]) * bows[:, 1:].conj()).real
        return cls(places, bows, np.maximum(gained, 0).cumsum(axis=1))

    @classmethod
    def joined(cls, parts: Sequence["Tracks"]) -> "Tracks":
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))

    def begun_at(self, pose: Pose) -> "Tracks":
        """Of moves that were made from the origin, heading north."""
        turn = direction(pose.heading) / 1j
        return Tracks(self.places * turn + complex(*pose.point), self.bows * turn, self.runs)

    def rows(self, wanted: Indices | Flags) -> "Tracks":
        return Tracks(self.places[wanted], self.bows[wanted], self.runs[wanted])

    def at(self, rows: Indices, steps: Floats) -> "Tracks":
        """One moment of each of these rows, which may fall between two columns."""
        before = np.minimum(steps.astype(np.intp), STEPS - 1)
        share, cell = steps - before, rows * (STEPS + 1) + before
        rest, after = 1 - share, cell + 1
        return Tracks._make([each.take(cell) * rest + each.take(after) * share for each in self])

    def halted(self, steps: Floats) -> "Tracks":
        if (steps >= STEPS).all():
            return self
        under_way = np.arange(STEPS + 1) < steps[:, None]
        pairs = zip(self, self.at(np.arange(len(steps)), steps), strict=True)
        return Tracks._make(np.where(under_way, whole, end[:, None]) for whole, end in pairs)


class Hulls(NamedTuple):
    """Half the keel and half the beam of each."""

    keels: Floats
    sides: Floats
    # Whether their ends are taken as they are, or as rounded. Rounded ends meet a little too soon,
    # but tell better which part is struck, and by which.
    pointed: bool = False

    @classmethod
    def of(cls, hulls: Sequence[Hull]) -> "Hulls":
        return cls(
            np.array([_keel(hull) for hull in hulls]), np.array([hull.beam / 2 for hull in hulls])
        )

    def rows(self, wanted: Indices | Flags) -> "Hulls":
        return Hulls(self.keels[wanted], self.sides[wanted], self.pointed)


class Party(NamedTuple):
    """One ship's part in each meeting."""

    closing: Flags
    bow_on: Flags
    # Where she is touched: -1 on her stern, 0 on a side, 1 on her bow.
    part: Floats
    to_starboard: Flags
    run: Floats


class Meetings(NamedTuple):
    """The first touch of each move with each other ship that it meets."""

    moves: Indices
    others: Indices
    steps: Floats
    # Between the two headings, in degrees.
    angles: Floats
    ours: Party
    theirs: Party


_NOBODY = Party(*(np.zeros(0, kind) for kind in (bool, bool, float, bool, float)))
_NO_MEETINGS = Meetings(
    np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0), np.zeros(0), _NOBODY, _NOBODY
)


def direction(heading: Floats | float) -> Complexes:
    return np.asarray(np.exp((90 - heading) * (1j * np.pi / 180)))


def apart(
    hull: Hull, place: Complexes, bow: Complexes, hulls: Hulls, places: Complexes, bows: Complexes
) -> tuple[Floats, Complexes, Floats, Floats]:
    """The gaps, the ways across them, and how far forward each end of those is on its keel."""
    keel, offset, our_back, back = _keel(hull), places - place, bow.conj(), bows.conj()
    ours, theirs = (offset * our_back).real, (offset * back).real
    cos = (bow * back).real
    here = _within((ours - cos * theirs) / np.maximum(1.001 - cos * cos, 0.001), keel)
    there = _within(here * cos - theirs, hulls.keels)
    here = _within(there * cos + ours, keel)
    across = offset + there * bows - here * bow
    length = np.abs(across)
    if not hulls.pointed:
        return length - hull.beam / 2 - hulls.sides, across, here / keel, there / hulls.keels
    way = across / (length + 1e-9)
    ours = _bulge(keel, hull.beam / 2, way * our_back)
    theirs = _bulge(hulls.keels, hulls.sides, -way * back)
    return length - ours - theirs, across, here / keel, there / hulls.keels


def _bulge(keel: Floats | float, side: Floats | float, way: Complexes) -> Floats:
    """How far a hull stands out from her keel in this direction: at her end, or her shoulder."""
    along, across = np.abs(way.real), np.abs(way.imag)
    shoulder = (keel + side) * (1 - 2 * END) - keel
    # Her stern is a third as broad as her waist.
    end = side * (along + (way.real < 0) * across / 3)
    return np.maximum(end, side * across + shoulder * along)


def _keel(hull: Hull) -> float:
    """House rules may make a hull as broad as she is long."""
    return max((hull.length - hull.beam) / 2, 0.01)


def _within(values: Floats, limit: Floats | float) -> Floats:
    return np.minimum(np.maximum(values, -limit), limit)


def pairs_near(hull: Hull, ours: Tracks, hulls: Hulls, theirs: Tracks) -> tuple[Indices, Indices]:
    """The rows of each pair of tracks that may meet, going by a few moments of each."""
    every = STEPS // 4
    # Moments come first, since numpy is slow to reduce a short last axis.
    mine, hers = (each.places[:, ::every].T.copy() for each in (ours, theirs))
    paces = (np.abs(each.places[:, 1:] - each.places[:, :-1]) for each in (ours, theirs))
    strides = [each.max(axis=1) * (every // 2) for each in paces]
    reach = hull.radius + hulls.keels + hulls.sides + strides[1] + strides[0][:, None]
    moves, others = (np.abs(hers[:, None] - mine[..., None]).min(axis=0) < reach).nonzero()
    return moves, others


def first_touches(
    hull: Hull, ours: Tracks, hulls: Hulls, theirs: Tracks, moves: Indices, others: Indices
) -> tuple[Indices, Indices, Indices, Floats]:
    """Which of these pairs of rows meet, with the step before and the share of the next that it
    takes them. All of ours start from one place."""
    if not len(moves):
        return moves, others, moves, _NO_MEETINGS.steps
    reach = _keel(hull) + hull.beam / 2 + hulls.keels + hulls.sides
    near = np.abs(theirs.places[others] - ours.places[moves]) < reach[others, None]
    # The moment before a touch is measured too, and so is each of the others where she starts.
    near[:, :-1] |= near[:, 1:]
    pairs, steps = near.nonzero()
    moves, others, count = moves[pairs], others[pairs], len(reach)
    rows = np.concatenate([np.arange(count), others])
    mine = np.concatenate([np.zeros(count, np.intp), moves * (STEPS + 1) + steps])
    hers = np.concatenate([rows[:count] * (STEPS + 1), others * (STEPS + 1) + steps])
    here = ours.places.take(mine), ours.bows.take(mine)
    gaps = apart(hull, *here, hulls.rows(rows), theirs.places.take(hers), theirs.bows.take(hers))[0]
    gaps = gaps[count:] - np.minimum(gaps[:count] - _SLACK, -_GRAZE if hulls.pointed else 0)[others]
    touching = np.flatnonzero(gaps < 0)
    # Each pair's moments are together, and in order.
    first = touching[pairs[touching] != np.concatenate([[-1], pairs[touching]])[:-1]]
    before = gaps[first - 1]
    shares = (before / (before - gaps[first] + 1e-9)).clip(0, 1)
    return moves[first], others[first], steps[first] - 1, shares


def meetings(
    hull: Hull, ours: Tracks, hulls: Hulls, theirs: Tracks, moves: Indices, others: Indices
) -> Meetings:
    """The same, with each ship's part in them."""
    moves, others, steps, shares = first_touches(hull, ours, hulls, theirs, moves, others)
    if not len(moves):
        return _NO_MEETINGS
    when = steps + shares
    one, other = ours.at(moves, when), theirs.at(others, when)
    _, across, fore, their_fore = apart(hull, *one[:2], hulls.rows(others), *other[:2])

    def party(
        tracks: Tracks, rows: Indices, then: Tracks, way: Complexes, part: Floats, whose: Hulls
    ) -> Party:
        cell = rows * (STEPS + 1) + steps
        moved = tracks.places.take(cell + 1) - tracks.places.take(cell)
        swung = (tracks.bows.take(cell + 1) - tracks.bows.take(cell)) * part / 2
        closing = ((moved + swung) * way.conj()).real > 0.003
        ahead = (moved * then.bows.conj()).real > 0.01
        starboard = (way * then.bows.conj()).imag < 0
        end = np.sign(part) * (
            np.abs(part) * whose.keels > (whose.keels + whose.sides) * (1 - 2 * END)
        )
        return Party(closing, closing & ahead & (part > 0.99), end, starboard, then.runs)

    angles = np.abs(np.angle(one.bows * other.bows.conj(), deg=True))
    we = party(ours, moves, one, across, fore, Hulls.of([hull]))
    they = party(theirs, others, other, -across, their_fore, hulls.rows(others))
    return Meetings(moves, others, when, angles, we, they)
