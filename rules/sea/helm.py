"""What a ship that rows and pivots can do in one move."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rules.sea.legs import Leg

# Free veering uses none of the move, but the hull must still be seen to swing:
# it takes this share of a turn for each degree.
_VEER_TIME = 0.002
_NOTHING = 1e-6


@dataclass(frozen=True)
class Helm:
    """Each figure is what a whole move spent on that one thing would give."""

    ahead: float
    astern: float
    pivot: float
    # Degrees of turning that are free in a move that goes ahead.
    veer: float

    def cost(self, legs: Sequence[Leg]) -> float:
        """The share of a move that these legs use."""
        return sum(self._shares(legs)[0])

    def duration(self, legs: Sequence[Leg]) -> float:
        """When these legs end, if they start a move that uses all that she has."""
        shares, veered = self._shares(legs)
        veering = sum(veered) * _VEER_TIME
        return (sum(shares) + veering) / (1 + veering)

    def timed(self, legs: Sequence[Leg]) -> list[Leg]:
        """The legs spread over the whole turn, so a short move is a slow one."""
        legs = [leg for leg in legs if abs(leg.distance) + abs(leg.angle) > _NOTHING]
        times = [a + b * _VEER_TIME for a, b in zip(*self._shares(legs), strict=True)]
        whole = sum(times)
        return [Leg(d, a, t / whole, slip) for (d, a, _, slip), t in zip(legs, times, strict=True)]

    def fit(self, legs: Sequence[Leg]) -> list[Leg]:
        """As much of these legs as one move allows."""
        fitted = self._fit(legs, self.veer)
        return fitted if _goes_ahead(fitted) else self._fit(legs, 0)

    def _fit(self, legs: Sequence[Leg], veer: float) -> list[Leg]:
        fitted, left = [], 1.0
        for leg in legs:
            if leg.angle:
                angle = min(abs(leg.angle), veer + left * self.pivot)
                left -= _share(max(0.0, angle - veer), self.pivot)
                veer = max(0.0, veer - angle)
                fitted.append(Leg(angle=math.copysign(angle, leg.angle)))
                if angle < abs(leg.angle):
                    break
            elif leg.distance:
                speed = self.ahead if leg.distance > 0 else self.astern
                distance = min(abs(leg.distance), left * speed)
                left -= _share(distance, speed)
                fitted.append(Leg(math.copysign(distance, leg.distance)))
            left = max(left, 0.0)
        return fitted

    def _shares(self, legs: Sequence[Leg]) -> tuple[list[float], list[float]]:
        """Each leg's share of the move, and the degrees of each that are free."""
        veer = self.veer if _goes_ahead(legs) else 0.0
        shares, veered = [], []
        for distance, angle, _, _ in legs:
            share = free = 0.0
            if distance:
                share = _share(abs(distance), self.ahead if distance > 0 else self.astern)
            if angle:
                angle = abs(angle)
                free = angle if angle < veer else veer
                veer -= free
                share += _share(angle - free, self.pivot)
            shares.append(share)
            veered.append(free)
        return shares, veered


def _goes_ahead(legs: Sequence[Leg]) -> bool:
    # Not any(): a generator would be a tenth of a captain's time.
    for leg in legs:  # noqa: SIM110
        if leg.distance > _NOTHING:
            return True
    return False


def _share(amount: float, whole: float) -> float:
    if amount <= _NOTHING:
        return 0.0
    return amount / whole if whole else math.inf
