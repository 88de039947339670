"""Simultaneous movement in which a contact can stop both ships, and a shoal can stop one."""

from collections.abc import Callable, Sequence

import shapely

from rules.sea.contact import Meeting
from rules.sea.geometry import Floats, Pose, Shape
from rules.sea.legs import Leg, waypoints
from rules.sea.movement import Movement, Mover, Seaway
from rules.sea.terrain import Chart

# Given two codes: whether the ship that is struck stops as well.
Halts = Callable[[str, str], bool]
# Given a code, the index of the hazard that she has just reached, and her pose: whether she passes.
Crosses = Callable[[str, int, Pose], bool]

# How far fending off may carry a ship beyond her legs.
_LEEWAY = 1.0


def move_until_halted(
    movers: Sequence[Mover], chart: Chart, halts: Halts, hazards: Sequence[Shape], crosses: Crosses
) -> Movement:
    """Move every ship at once. She meets each hazard once at most, and never one she starts on."""
    if not movers:
        return Movement({}, [])
    return _Halting(movers, chart, halts, hazards, crosses).move()


class _Halting(Seaway):
    def __init__(
        self,
        movers: Sequence[Mover],
        chart: Chart,
        halts: Halts,
        hazards: Sequence[Shape],
        crosses: Crosses,
    ) -> None:
        super().__init__(movers, chart, lambda *_: False)
        self.halts, self.hazards, self.crosses = halts, hazards, crosses
        self.ahead = [
            (index, number)
            for index, mover in enumerate(movers)
            for number, hazard in enumerate(hazards)
            if mover.legs and _may_reach(mover, hazard)
        ]

    def next_watched(self) -> float:
        return self.step if self.ahead else super().next_watched()

    def advance(self, wanted: Floats, time: float) -> bool:
        met = super().advance(wanted, time)
        halted = set()
        for index, number in list(self.ahead):
            ship, pose = self.ships[index], Pose(*self.poses[index].tolist())
            # Judged as it will be stored, or she could meet the same hazard again next turn.
            if not ship.left and ship.mover.hull.at(pose.stored()).intersects(self.hazards[number]):
                self.ahead.remove((index, number))
                if not self.crosses(ship.mover.code, number, pose):
                    halted.add(index)
        if not halted:
            return met
        parties = {self.ships[index].mover.party for index in halted} - {None}
        for index, ship in enumerate(self.ships):
            if index in halted or ship.mover.party in parties:
                ship.done, _ = ship.progress(self.time)
                ship.legs, ship.since, ship.stopped = [], self.time, True
                self.tracks[:, index] = self.poses[index]
                self.gaps.set_off([index], self.poses, self.tracks, self.step)
        return met

    def judge(self, bodies: tuple[int, int], met: Meeting, motion: Floats) -> dict[int, list[Leg]]:
        changes = super().judge(bodies, met, motion)
        if bodies[1] < len(self.ships) and not all(changes.values()):
            one, other = (self.ships[index].mover.code for index in bodies)
            if self.halts(one, other):
                return {index: [] for index in bodies}
        return changes


def _may_reach(mover: Mover, hazard: Shape) -> bool:
    track = shapely.LineString([pose.point for pose in waypoints(mover.pose, mover.legs)])
    near = track.distance(hazard) <= mover.hull.radius + _LEEWAY
    return bool(near and not mover.hull.at(mover.pose).intersects(hazard))
