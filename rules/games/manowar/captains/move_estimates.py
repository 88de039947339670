"""Estimate the turn that points a ship at a mark, and the moves that she needs to get there."""

import math
from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from rules.games.manowar.book import Moving
from rules.games.manowar.play.drives import turning_radius
from rules.games.manowar.template import Drive, Power
from rules.sea.geometry import Floats, Point, Pose, relative
from rules.sea.plane import Complexes, Poses

# In moves: lying head to wind, and the part of a move lost in getting there.
_TACKING = 1.3
# A point inside her turning circle has to be sailed away from first.
_DOUBLING_BACK = 1.0


def tangent(pose: Pose, point: Point, moving: Moving) -> tuple[float, float] | None:
    """The curve that points her at a mark, and the run left. None inside her turning circle."""
    radius = turning_radius(moving)
    forward, abeam = relative(pose, point)
    inward = radius - abs(abeam)
    if (squared := forward**2 + inward**2 - radius**2) < 0:
        return None
    run = math.sqrt(squared)
    angle = math.degrees(math.atan2(forward, inward) - math.atan2(run, radius))
    return math.copysign(round(angle, 6) % 360, abeam), run


class Reckoner(NamedTuple):
    drives: Mapping[Power, Drive]
    wind: float
    moving: Moving
    # A mark that she would fetch within this much is not worth a whole tack.
    slack: float = 3

    @property
    def pace(self) -> float:
        return max(drive.speed for drive in self.drives.values())

    def moves_to(self, poses: Poses, marks: complex | Complexes) -> Floats:
        """From many poses to one mark, from one to many, or from each to its own."""
        offsets = marks - poses.places
        distance, seen = np.abs(offsets), offsets * poses.bows.conj()
        off_bow = np.degrees(np.arctan2(seen.imag, seen.real))
        ways = (
            self._sailing(poses.headings, off_bow, distance, seen.imag, drive)
            if power == "sail"
            else distance / drive.fast + np.abs(off_bow) * self._per_degree(drive)
            for power, drive in self.drives.items()
        )
        return reduce(np.minimum, ways)

    def _per_degree(self, drive: Drive) -> float:
        curving = self.moving.per_degree / drive.speed
        return min(curving, 0.5 / self.moving.spin) if drive.spins else curving

    def _sailing(
        self, headings: Floats, off_bow: Floats, distance: Floats, abeam: Floats, drive: Drive
    ) -> Floats:
        # Angles are from the wind's eye, and positive on the tack that the mark is on.
        moving, closest = self.moving, self.moving.head_to_wind
        now = (headings - self.wind) % 360 - 180
        wanted = (now + off_bow + 180) % 360 - 180
        now, wanted = now * np.copysign(1, wanted), np.abs(wanted)
        turning = self._coming_round(now, np.maximum(wanted, closest), drive)
        inside = distance * distance < 2 * turning_radius(moving) * np.abs(abeam)
        fetching = distance / drive.speed + turning + _DOUBLING_BACK * inside
        if not (upwind := wanted < closest - 1).any():
            return fetching
        about = _TACKING + moving.turn_cost / drive.speed
        beat = distance * np.cos(np.radians(wanted)) / math.cos(math.radians(closest))
        missed_by = distance * np.sin(np.radians(closest - wanted))
        on_her_tack = self._coming_round(np.abs(now), closest, drive)
        turning = np.minimum(on_her_tack + about, turning + missed_by * (about / self.slack))
        return np.where(upwind, beat / drive.speed + turning, fetching)

    def _coming_round(self, now: Floats, wanted: Floats | float, drive: Drive) -> Floats:
        moving = self.moving
        rate, closest = moving.per_degree / drive.speed, moving.head_to_wind
        turn = np.abs(wanted - now) * rate
        wearing_or_tacking = np.minimum(360 * rate - turn, turn + (_TACKING - closest * rate))
        paying_off = np.ceil((closest - now) / moving.turn - 1e-3) + (wanted - closest) * rate
        under_way = np.where(now > 0, turn, wearing_or_tacking)
        return np.where(np.abs(now) < closest - 0.01, paying_off, under_way)
