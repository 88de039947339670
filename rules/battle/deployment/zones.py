"""Deployment zones, and finding free water in one."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from rules.battle.deployment.deployer import Deployer
from rules.battle.scenario import Scenario
from rules.battle.state import Outline, Ship, Table
from rules.game import Side
from rules.sea.geometry import TOLERANCE, Floats, Pose, Shape, bearing, stored

# How far from a scenario's own places its ships may be deployed, where the game has no zones.
LEEWAY = 4
# The most places that are tried along either side of a zone.
_MOST_STEPS = 120


def zones_of(
    scenario: Scenario, table: Table[Any], deployer: Deployer[Any, Any], book: Any
) -> dict[Side, tuple[Outline, ...]]:
    """Each side's deployment zone: the scenario's, the game's, or the water round its ships."""
    hulls = {s: shapely.union_all([each.shape for each in table.in_play(s)]) for s in table.fleets}
    whole, zones = shapely.box(0, 0, table.chart.width, table.chart.height), {}
    for side, muster in scenario.fleets.items():
        zone: Shape | None = deployer.strip(table.chart, muster.edge, book)
        if muster.zone:
            zone = shapely.box(*muster.zone)
        if zone is None:
            enemy = shapely.union_all([shape for each, shape in hulls.items() if each != side])
            gap = hulls[side].distance(enemy)
            around = hulls[side].buffer(min(LEEWAY, gap / 2), quad_segs=4)
            zone = around.difference(enemy.buffer(gap, quad_segs=8))
        if not zone.buffer(TOLERANCE).covers(hulls[side]):
            zone = zone.union(hulls[side].buffer(0.2, quad_segs=2))
        parts = shapely.get_parts(zone.intersection(whole).simplify(TOLERANCE))
        zones[side] = tuple(
            tuple(stored((x, y)) for x, y in part.exterior.coords[:-1])
            for part in parts
            if part.area > 0.5
        )
    return zones


def zone_of(table: Table[Any], side: Side) -> Shape:
    return shapely.union_all([shapely.Polygon(each).buffer(0) for each in table.zones[side]])


def facing_of(table: Table[Any], side: Side) -> float:
    """The quarter of the compass in which the enemy deploys."""
    ours, *theirs = (zone_of(table, s).centroid for s in sorted(table.zones, key=side.__ne__))
    return round(bearing((ours.x, ours.y), (theirs[0].x, theirs[0].y)) / 90) % 4 * 90


class FreeWater:
    """Tracks which of a zone's water is still free as ships are placed in it."""

    def __init__(self, table: Table[Any], side: Side, deployer: Deployer[Any, Any]) -> None:
        self.deployer, zone = deployer, zone_of(table, side)
        taken = [deployer.shore(table.chart), *(s.shape for s in table.in_play() if s.side != side)]
        self.free = zone.buffer(TOLERANCE / 2).difference(self._room(shapely.union_all(taken)))
        self.bounds = zone.bounds

    def _room(self, shape: Shape) -> Shape:
        return shape.buffer(self.deployer.spacing.clear, join_style="mitre")

    def berth(self, ships: Sequence[Ship], wanted: Sequence[Pose]) -> list[Pose] | None:
        """These poses, all moved together as little as will put them in free water."""
        shapely.prepare(self.free)
        poses = np.array(wanted)
        shifts = self._fitting(ships, poses, np.zeros((1, 3)))
        if not len(shifts):
            near = self._shifts(poses[0])
            near = near[shapely.contains_xy(self.free, *(poses[0] + near)[:, :2].T)]
            batches = (near[first : first + 200] for first in range(0, len(near), 200))
            fits = (self._fitting(ships, poses, batch) for batch in batches)
            shifts = next((each for each in fits if len(each)), shifts)
        if not len(shifts):
            return None
        found = [Pose(*pose).stored() for pose in (poses + shifts[0]).tolist()]
        self.take(ships, found)
        return found

    def take(self, ships: Sequence[Ship], poses: Sequence[Pose]) -> None:
        pairs = zip(ships, poses, strict=True)
        shapes = [self.deployer.shapes(ship.hull, np.array([pose]))[0] for ship, pose in pairs]
        self.free = self.free.difference(shapely.union_all([self._room(s) for s in shapes]))

    def fits(self, ships: Sequence[Ship], poses: Sequence[Pose]) -> bool:
        return bool(len(self._fitting(ships, np.array(poses), np.zeros((1, 3)))))

    def _fitting(self, ships: Sequence[Ship], poses: Floats, shifts: Floats) -> Floats:
        for ship, pose in zip(ships, poses, strict=True):
            if len(shifts):
                shapes = self.deployer.shapes(ship.hull, pose + shifts)
                shifts = shifts[shapely.covers(self.free, shapes)]
        return shifts

    def _shifts(self, pose: Floats) -> Floats:
        """Every move by whole steps that leaves a point in the zone's bounds, shortest first."""
        west, south, east, north = self.bounds
        step = self.deployer.spacing.step
        step *= np.ceil(max(east - west, north - south) / step / _MOST_STEPS)
        across, up = (
            np.arange(np.ceil((low - at) / step), (high - at) / step) * step
            for low, high, at in ((west, east, pose[0]), (south, north, pose[1]))
        )
        x, y = (each.ravel() for each in np.meshgrid(across, up))
        order = np.argsort(np.hypot(x, y).round(6), kind="stable")
        return np.stack([x, y, np.zeros_like(x)], axis=1)[order]
