"""Track the gaps between moving hulls and the shore, measuring only those that may be closed."""

from collections.abc import Sequence

import numpy as np
import shapely

from rules.sea.clearance import PoseLike, furthest_corner, gap, reach
from rules.sea.contact import Obstacle
from rules.sea.geometry import Floats, Hull, Pose, Shape
from rules.sea.terrain import OUTWARD, Chart, land

# Ships stop this far short: close enough to count as touching, and too far for
# rounding their positions to make them overlap.
SKIN = 0.004

# Two bodies: a ship and a later one. They are numbered ships first, then obstacles.
Pair = tuple[int, int]
PoseList = Sequence[PoseLike]


class Gaps:
    """Each pair is left unmeasured until the first step in which it could have closed its gap."""

    def __init__(self, hulls: Sequence[Hull], poses: Floats, tracks: Floats, chart: Chart) -> None:
        self._hulls, self._count, self._chart = hulls, len(hulls), chart
        self._land = land(chart)
        self.obstacles: list[Obstacle] = [*OUTWARD]
        if not self._land.is_empty:
            self.obstacles.append("land")
        self._radii = np.array([furthest_corner(hull) for hull in hulls])
        # The furthest that any part of each body moves in a step.
        self._paces = [0.0] * (self._count + len(self.obstacles))
        self._due = np.full((self._count, len(self._paces)), np.inf)
        self._gone: list[int] = []
        self.set_off(range(self._count), poses, tracks, 0)

    def set_off(self, changed: Sequence[int], poses: Floats, tracks: Floats, step: int) -> None:
        """These ships have new tracks, from where they now are in this step."""
        ships, radii = list(changed), self._radii[changed, None]
        moves = np.diff(np.concatenate([poses[None, ships], tracks[step:, ships]]), axis=0)
        swings = np.radians(np.abs(moves[..., 2])) * radii.T
        paces = np.array(self._paces)
        paces[ships] = (np.hypot(moves[..., 0], moves[..., 1]) + swings).max(axis=0)
        self._paces = paces.tolist()
        x, y = poses[ships, :1], poses[ships, 1:2]
        apart = [np.hypot(x - poses[:, 0], y - poses[:, 1]) - self._radii]
        apart += [self._chart.height - y, self._chart.width - x, y, x]
        if "land" in self.obstacles:
            apart.append(shapely.distance(shapely.points(x, y), self._land))
        slack, closing = np.hstack(apart) - radii - SKIN, paces[ships, None] + paces
        due = np.where(closing > 0, step + np.maximum(slack, 0) // (closing + 1e-12), np.inf)
        # Each pair is kept once, in the row of its first ship.
        later = np.arange(len(paces)) > np.array(ships)[:, None]
        self._due[:, ships] = np.where(later, np.inf, due)[:, : self._count].T
        self._due[ships] = np.where(later, due, np.inf)
        self._due[ships, ships] = np.inf
        if self._gone:
            self._due[self._gone] = self._due[:, self._gone] = np.inf

    def halt(self, ship: int) -> None:
        """What was not due while she moved is not due now, so nothing need be measured."""
        self._paces[ship] = 0.0

    def forget(self, ship: int) -> None:
        self._gone.append(ship)
        self._due[ship] = self._due[:, ship] = np.inf

    def next_due(self) -> float:
        return float(self._due.min())

    def at_risk(self, step: int, after: PoseList) -> dict[Pair, float]:
        """The pairs that could touch in this step, with their gaps at its end."""
        found, width = {}, len(self._paces)
        for index in np.flatnonzero(self._due <= step).tolist():
            pair = divmod(index, width)
            if not (closing := self._paces[pair[0]] + self._paces[pair[1]]):
                self._due[pair] = np.inf
                continue
            slack = (room := self._gap(pair, after, SKIN)) - SKIN
            if slack < closing:
                found[pair] = room
            else:
                self._due[pair] = step + 1 + slack // closing
        return found

    def clashes(self, pairs: Sequence[Pair], before: PoseList, after: PoseList) -> list[Pair]:
        """The pairs that come too close. Those that start so may still slide along or part."""
        return [pair for pair in pairs if self._clash(pair, before, after)]

    def _clash(self, pair: Pair, before: PoseList, after: PoseList) -> bool:
        ship, other = pair
        if before[ship] == after[ship] and (other >= self._count or before[other] == after[other]):
            return False
        if (room := self._gap(pair, after, SKIN)) >= SKIN:
            return False
        if room < self._gap(pair, before, 2 * SKIN) - 1e-9:
            return True
        return not room and shapely.intersection(*self.shapes(pair, after)).area > 1e-9

    def _gap(self, pair: Pair, poses: PoseList, enough: float) -> float:
        ship, other = pair
        hull, pose = self._hulls[ship], poses[ship]
        if other < self._count:
            return gap(hull, pose, self._hulls[other], poses[other], enough)
        obstacle, (x, y, heading) = self.obstacles[other - self._count], pose
        if obstacle == "land":
            return float(self._land.distance(hull.at(Pose(*pose))))
        room = (self._chart.height - y, self._chart.width - x, y, x)[other - self._count]
        return max(0.0, room - reach(hull, OUTWARD[obstacle] - heading))

    def shapes(self, pair: Pair, poses: PoseList) -> tuple[Shape, Shape]:
        return self._shape(pair[0], poses), self._shape(pair[1], poses)

    def _shape(self, body: int, poses: PoseList) -> Shape:
        if body < self._count:
            return self._hulls[body].at(Pose(*poses[body]))
        obstacle = self.obstacles[body - self._count]
        return self._land if obstacle == "land" else self._chart.beyond(obstacle)
