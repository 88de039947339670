"""Find how far a formation gets before it meets another base, the land or the table's edge."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from rules.games.trierarch.play.bases import (
    CORNER,
    GRAZE,
    HALF,
    Box,
    lane,
    overlapping,
    run_to,
    square,
)
from rules.games.trierarch.play.formation import Formation, Leg, Legs, tidied
from rules.sea.coast import Barrier, Coast, barriers_near
from rules.sea.geometry import TOLERANCE, Point, Pose, Shape, relative, within
from rules.sea.terrain import Chart, by_chart

LAND = "land"
EDGE = "the table's edge"
# A wheel is tried at this many points, and then as many again within the step that failed.
_SAMPLES = 64
# A move that would end on top of something is shortened by this much at a time.
_GIVE = 0.25
_PLAY = 0.1


class Passage(NamedTuple):
    legs: Legs
    # A unit's code, or the name of some other obstacle.
    met: str = ""


@by_chart
def _shores(chart: Chart) -> list[Barrier]:
    """Under the names that players are told."""
    coast = Coast.of(chart)
    islands = [each._replace(name=LAND) for each in coast.islands]
    return islands + [each._replace(name=EDGE) for each in coast.edges]


class Waters:
    """The obstacles to a move: other bases, the coast, and any `barred` zones of control."""

    def __init__(
        self, chart: Chart, bases: Mapping[str, Pose], barred: Mapping[str, Shape] | None = None
    ) -> None:
        self._bases = dict(bases)
        self._fixed = [*_shores(chart), *(Barrier.of(n, s) for n, s in (barred or {}).items())]

    def _bases_near(self, point: Point, reach: float) -> list[tuple[str, Pose]]:
        (x, y), reach = point, reach + CORNER + TOLERANCE
        bases = self._bases.items()
        return [(c, p) for c, p in bases if -reach < p[0] - x < reach and -reach < p[1] - y < reach]

    def _fixed_near(self, point: Point, reach: float) -> list[tuple[str, Shape]]:
        near = barriers_near(self._fixed, point, reach + TOLERANCE)
        return [(name, shape) for name, shape, _ in near]

    def under(self, *poses: Pose) -> str:
        """What bases set down here would lie on, if anything."""
        middle = poses[len(poses) // 2].point
        reach = CORNER + max(math.dist(middle, pose.point) for pose in poses)
        for code, base in self._bases_near(middle, reach):
            for pose in poses:
                if math.dist(pose[:2], base[:2]) < 2 * CORNER and overlapping(
                    pose, base, 2 * GRAZE
                ):
                    return code
        for name, shape in self._fixed_near(middle, reach):
            if shapely.intersects(shape, [square(pose, 2 * GRAZE) for pose in poses]).any():
                return name
        return ""

    def before(self, pose: Pose, distance: float) -> list[tuple[float, str]]:
        """All that a base going straight ahead would meet, each with its gap, nearest first."""
        depth = distance + TOLERANCE
        around = pose.ahead(HALF + depth / 2).point, math.hypot(depth / 2, HALF)
        gaps = [(run_to(pose, base, depth), code) for code, base in self._bases_near(*around)]
        for name, shape in self._fixed_near(*around):
            if shape.intersects(strip := lane(pose, depth)):
                points = shapely.get_coordinates(strip.intersection(shape)).tolist()
                ahead = (relative(pose, point)[0] - HALF for point in points)
                gaps.append((min(ahead, default=math.inf), name))
        return sorted(
            (gap if gap > 2 * GRAZE else 0.0, name) for gap, name in gaps if gap is not None
        )

    def room(self, pose: Pose, distance: float) -> tuple[float, str]:
        gap, met = next(iter(self.before(pose, distance)), (distance, ""))
        return min(gap, distance), met

    def sweep(self, body: Formation, legs: Sequence[Leg]) -> Passage:
        """These legs, as far as the leading edges have clear water. Sterns may swing freely."""
        done: list[Leg] = []
        met = ""
        for leg in legs:
            made, met = self._leg(body, leg)
            if not within(body.length(leg) - body.length(made), 0):
                return Passage(tidied(*done, made), met)
            done.append(made)
            body = body.after(made)
        return Passage(tidied(*done), met)

    def pass_along(self, body: Formation, legs: Sequence[Leg]) -> Passage:
        """As `sweep`, but stopping where every base has room."""
        legs, met = self.sweep(body, legs)
        while legs and (fouled := self.under(*body.after(*legs).poses().values())):
            length = body.length(*legs) - _GIVE
            legs, met = body.fit(legs, length) if length > 0 else (), fouled
        return Passage(legs, met)

    def _leg(self, body: Formation, leg: Leg) -> tuple[Leg, str]:
        if leg.kind == "wheel":
            return self._wheel(body, leg)
        turn = (90 if leg.kind == "slide" else 0) + (180 if leg.amount < 0 else 0)
        rooms = [self.room(pose.turned(turn), abs(leg.amount)) for pose in body.poses().values()]
        gap, met = min(rooms, key=lambda room: (room[0], not room[1]))
        return Leg(leg.kind, math.copysign(gap, leg.amount)), met

    def _wheel(self, body: Formation, leg: Leg) -> tuple[Leg, str]:
        clear, foul, met = 0.0, 1.0, ""
        around = body.swept(leg)
        bases = [(code, Box(pose)) for code, pose in self._bases_near(*around)]
        fixed = self._fixed_near(*around)
        for _ in range(2):
            step = (foul - clear) / _SAMPLES
            shares = [clear + step * n for n in range(1, _SAMPLES + 1)]
            touches = [
                (first, place, n, name)
                for place, code in enumerate(body.places)
                for n, (name, box) in enumerate(bases)
                if (first := body.first_touch(leg, shares, code, box)) is not None
            ]
            for n, (name, shape) in enumerate(fixed, len(bases)):
                if shape.dwithin(shapely.points(around[0]), around[1]):
                    hits = np.argwhere(
                        shapely.intersects(shape, body.fronts(leg, np.array(shares)))
                    )
                    touches += [(first, place, n, name) for first, place in hits[:1].tolist()]
            if not touches:
                break
            first, _, _, met = min(touches)
            clear, foul = shares[first] - step, shares[first]
            touched = {name for at, _, _, name in touches if at == first}
            bases = [each for each in bases if each[0] in touched]
        if not met:
            return leg, met
        # The play that rounding is allowed must not turn a base out of its line.
        return leg.part(clear if body.length(leg) * clear > _PLAY else 0), met
