"""How far a ship that rows and pivots can go and turn in one move, and fitting a plot to that."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rules.sea.legs import Leg

# Free veering uses none of the move, but the hull must still be seen to swing:
# it takes this share of a turn for each degree.
_VEER_TIME = 0.002
_NOTHING = 1e-6


@dataclass(frozen=True)
class MoveLimits:
    """Each figure is what a whole move spent on that one thing would give."""

    ahead: float
    astern: float
    pivot: float
    # Degrees of turning that are free in a move that goes ahead.
    veer: float

    def cost(self, legs: Sequence[Leg]) -> float:
        """The share of a move that these legs use."""
        return self.cost_of(*_totals(legs))

    def cost_of(self, ahead: float, astern: float, turning: float) -> float:
        """The same, from the inches and degrees in all. Their order makes no difference."""
        if ahead <= _NOTHING:
            return _share(astern, self.astern) + _share(turning, self.pivot)
        cost = _share(ahead, self.ahead) + _share(turning - self.veer, self.pivot)
        return cost + _share(astern, self.astern) if astern else cost

    def duration(self, ahead: float, astern: float, turning: float) -> float:
        """When so much is done, if it starts a move that uses all that she has."""
        veering = min(turning, self.veer) * _VEER_TIME if ahead > _NOTHING else 0.0
        return (self.cost_of(ahead, astern, turning) + veering) / (1 + veering)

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
        for distance, angle, _, _ in legs:
            if angle:
                most, turning = veer + left * self.pivot, abs(angle)
                if turning > most:
                    fitted.append(Leg(0.0, math.copysign(most, angle)))
                    break
                fitted.append(Leg(0.0, angle))
                left -= _share(turning - veer, self.pivot)
                veer = veer - turning if turning < veer else 0.0
            elif distance:
                speed = self.ahead if distance > 0 else self.astern
                inches = min(abs(distance), left * speed)
                fitted.append(Leg(math.copysign(inches, distance)))
                left -= _share(inches, speed)
            if left < 0:
                left = 0.0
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


def _totals(legs: Sequence[Leg]) -> tuple[float, float, float]:
    ahead = astern = turning = 0.0
    for distance, angle, _, _ in legs:
        if distance > 0:
            ahead += distance
        else:
            astern -= distance
        turning += abs(angle)
    return ahead, astern, turning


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
