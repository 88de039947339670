"""Move several bases as one rigid body, and find the legs that take it to a given place."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
import shapely

from rules.games.trierarch.play.bases import GRAZE, HALF, SIDE, Box, offset
from rules.sea.geometry import (
    TOLERANCE,
    Floats,
    Point,
    Pose,
    Shapes,
    corners,
    relative,
    turn_between,
    within,
)

NOTHING = 1e-3


class Leg(NamedTuple):
    """Negative amounts are astern, or to port."""

    kind: Literal["ahead", "wheel", "slide"]
    amount: float

    def part(self, share: float) -> "Leg":
        return Leg(self.kind, self.amount * share)


Legs = tuple[Leg, ...]


def tidied(*legs: Leg) -> Legs:
    return tuple([leg for leg in legs if abs(leg.amount) > NOTHING])


def widest_wheel(legs: Legs) -> float:
    """The most that these legs wheel to either hand."""
    wheels = [leg.amount for leg in legs if leg.kind == "wheel"]
    return max(sum(a for a in wheels if a > 0), -sum(a for a in wheels if a < 0))


class Formation(NamedTuple):
    # The middle of its front edge.
    front: Pose
    width: float
    # Each base's centre, as (forward, to starboard) of that.
    places: Mapping[str, Point]

    @classmethod
    def of(cls, poses: Mapping[str, Pose]) -> "Formation":
        """Ranks and files are dressed exactly, so that rounding cannot build up."""
        first = next(iter(poses.values()))
        places = {c: tuple(map(_dressed, relative(first, p.point))) for c, p in poses.items()}
        ahead, across = zip(*places.values(), strict=True)
        front, middle = max(ahead) + HALF, (min(across) + max(across)) / 2
        return cls(
            offset(first, front, middle),
            max(across) - min(across) + SIDE,
            {code: (f - front, s - middle) for code, (f, s) in places.items()},
        )

    def poses(self) -> dict[str, Pose]:
        return {code: offset(self.front, *place) for code, place in self.places.items()}

    def placing(self, code: str, pose: Pose) -> "Formation":
        """Set down so that one of its bases is here."""
        forward, starboard = self.places[code]
        return Formation(offset(pose, -forward, -starboard), self.width, self.places)

    def after(self, *legs: Leg) -> "Formation":
        x, y, heading = self.front
        for kind, amount in legs:
            angle = math.radians(heading)
            sin, cos = math.sin(angle), math.cos(angle)
            if kind == "ahead":
                x, y = x + amount * sin, y + amount * cos
            elif kind == "slide":
                x, y = x + amount * cos, y - amount * sin
            else:
                arm, heading = math.copysign(self.width / 2, amount), heading + amount
                angle = math.radians(heading)
                x, y = x + arm * cos - arm * math.cos(angle), y - arm * sin + arm * math.sin(angle)
        return Formation(Pose(x, y, heading), self.width, self.places)

    def length(self, *legs: Leg) -> float:
        """How much of a move these use. A wheel is measured at the outer front corner."""
        total = 0.0
        for kind, amount in legs:
            if kind != "slide":
                total += abs(amount) * (1 if kind == "ahead" else math.radians(self.width))
        return total

    def swept(self, leg: Leg) -> tuple[Point, float]:
        """A centre and a radius that hold every base's front edge all through a leg."""
        spread = max(math.hypot(f + HALF, abs(s) + HALF) for f, s in self.places.values())
        half = abs(leg.amount) / 2
        if leg.kind == "wheel":
            half = math.radians(half) * (spread + self.width / 2)
        return self.after(leg.part(0.5)).front.point, spread + half

    def fit(self, legs: Sequence[Leg], allowance: float) -> Legs:
        """As much of these legs as the allowance covers."""
        fitted: list[Leg] = []
        for leg in legs:
            length = self.length(leg)
            if not within(length, allowance):
                return tidied(*fitted, leg.part(max(allowance, 0) / length))
            fitted.append(leg)
            allowance -= length
        return tidied(*fitted)

    def fronts(self, leg: Leg, shares: Floats) -> Shapes:
        """Every base's front edge at these shares of a leg: a row for each share."""
        amounts = leg.amount * shares
        turned = amounts * (leg.kind == "wheel")
        arm = math.copysign(self.width / 2, leg.amount)
        pivot = offset(self.front, 0, arm)
        poses = np.stack(np.broadcast_arrays(pivot.x, pivot.y, pivot.heading + turned), axis=-1)
        reach = HALF - GRAZE
        edges = np.array(
            [(f + reach, s - arm + h * reach) for f, s in self.places.values() for h in (-1, 1)]
        )
        shifts = amounts[:, None, None] * np.array([leg.kind == "ahead", leg.kind == "slide"])
        ends = corners(edges + shifts, poses).reshape(len(shares), -1, 2, 2)
        return np.asarray(shapely.linestrings(ends), dtype=object)

    def first_touch(self, leg: Leg, shares: Sequence[float], code: str, box: Box) -> int | None:
        """The first of these evenly spaced shares of a leg at which a base's front edge is on a
        box. Those that it is plainly too far off to reach are skipped."""
        wheel, reach, half = leg.kind == "wheel", HALF - GRAZE, box.length / 2
        arm = math.copysign(self.width / 2, leg.amount) * wheel
        forward, across = self.places[code][0] + reach, self.places[code][1] - arm
        x, y = relative(box.centre, offset(self.front, 0, arm).point)
        start = math.radians(self.front.heading - box.centre.heading)
        turn = math.radians(leg.amount) * wheel
        run, slide = leg.amount * (leg.kind == "ahead"), leg.amount * (leg.kind == "slide")
        travel = abs(turn) * math.hypot(forward, abs(across) + reach) + abs(run + slide)
        if wheel:
            aside = math.hypot(max(abs(x) - half, 0), max(abs(y) - HALF, 0))
            aside -= math.hypot(forward, abs(across) + reach)
        else:
            sin, cos = math.sin(start), math.cos(start)
            aside = abs(y * cos - x * sin + across) - half * abs(sin) - HALF * abs(cos)
            aside -= reach + abs(slide)
        if aside > 0:
            return None
        stride, index = travel * (shares[1] - shares[0]), 0
        while index < len(shares):
            share = shares[index]
            sin, cos = math.sin(start + turn * share), math.cos(start + turn * share)
            f, s = forward + run * share, across + slide * share
            ahead, abeam = x + f * cos - s * sin, y + f * sin + s * cos
            gap = max(
                abs(ahead) - half - reach * abs(sin),
                abs(abeam) - HALF - reach * abs(cos),
                abs(ahead * cos + abeam * sin) - half * abs(cos) - HALF * abs(sin),
            )
            if gap <= 0:
                return index
            index += math.ceil(gap / stride) if stride else len(shares)
        return None

    def least_to(self, goal: Pose, slide: float) -> float:
        """No way to a goal is shorter: a wheel carries the front half as far as it costs."""
        arc = self.length(Leg("wheel", turn_between(self.front.heading, goal.heading)))
        return max(arc, math.dist(self.front.point, goal.point) - slide + arc / 2) - 3 * TOLERANCE

    def ways_to(self, goal: Pose, slide: float) -> Iterator[Legs]:
        """The ways to bring its front to a goal: ahead, one wheel, ahead again and a slide."""
        wheel = Leg("wheel", turn_between(self.front.heading, goal.heading))
        forward, across = relative(self.after(wheel).front, goal.point)
        sin, cos = math.sin(math.radians(wheel.amount)), math.cos(math.radians(wheel.amount))
        # Each SL run before the wheel saves `cos` after it, and adds `sin` to the slide.
        runs = [0.0]
        if abs(wheel.amount) > NOTHING:
            runs += [(each - across) / sin for each in (0, -slide, slide)]
            runs += [forward / cos] if cos > NOTHING else []
        for before in runs:
            rest, aside = forward - before * cos, across + before * sin
            if min(before, rest) >= -TOLERANCE and within(abs(aside), slide):
                yield tidied(Leg("ahead", before), wheel, Leg("ahead", rest), Leg("slide", aside))


def _dressed(distance: float) -> float:
    exact = round(distance / SIDE) * SIDE
    return exact if within(abs(distance - exact), 0) else distance
