"""A captain's arithmetic: the turn that points her at a mark, and the moves needed to get there."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from rules.manowar.book import Moving
from rules.manowar.helm import turning_radius
from rules.manowar.template import Drive, Power
from rules.sea.geometry import Point, Pose, bearing, relative, turn_between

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


@dataclass(frozen=True)
class Reckoner:
    drives: Mapping[Power, Drive]
    wind: float
    moving: Moving
    # A mark that she would fetch within this much is not worth a whole tack.
    slack: float = 3

    @property
    def pace(self) -> float:
        return max(drive.speed for drive in self.drives.values())

    def moves_to(self, pose: Pose, point: Point) -> float:
        return min(
            self._sailing(pose, point, drive)
            if power == "sail"
            else self._driven(pose, point, drive)
            for power, drive in self.drives.items()
        )

    def _driven(self, pose: Pose, point: Point, drive: Drive) -> float:
        turn = abs(turn_between(pose.heading, bearing(pose.point, point)))
        curving = turn * self.moving.per_degree / drive.speed
        turning = min(curving, turn / self.moving.spin / 2) if drive.spins else curving
        return math.dist(pose.point, point) / drive.fast + turning

    def _sailing(self, pose: Pose, point: Point, drive: Drive) -> float:
        # Angles are from the wind's eye, and their sign is the tack.
        eye, closest = self.wind + 180, self.moving.head_to_wind
        now, wanted = (
            turn_between(eye, each) for each in (pose.heading, bearing(pose.point, point))
        )
        distance = math.dist(pose.point, point)
        if abs(wanted) >= closest - 1:
            inside = _DOUBLING_BACK * (tangent(pose, point, self.moving) is None)
            return distance / drive.speed + self._coming_round(now, wanted, drive) + inside
        beat = distance * math.cos(math.radians(wanted)) / math.cos(math.radians(closest))
        either = min(self._coming_round(now, tack, drive) for tack in (closest, -closest))
        missed_by = distance * math.sin(math.radians(closest - abs(wanted)))
        about = _TACKING + self.moving.turn_cost / drive.speed
        nearer = self._coming_round(now, math.copysign(closest, wanted), drive)
        turning = min(either + about, nearer + about * missed_by / self.slack)
        return beat / drive.speed + turning

    def _coming_round(self, now: float, wanted: float, drive: Drive) -> float:
        moving = self.moving
        rate, closest = moving.per_degree / drive.speed, moving.head_to_wind
        if abs(now) < closest - 0.01:
            paying_off = closest - math.copysign(1, wanted) * now
            return math.ceil(paying_off / moving.turn - 1e-3) + (abs(wanted) - closest) * rate
        if now * wanted > 0:
            return abs(wanted - now) * rate
        across = abs(now) + abs(wanted)
        return min((360 - across) * rate, (across - closest) * rate + _TACKING)
