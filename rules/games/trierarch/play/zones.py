"""Zones of control: the water in front of an enemy that a move may not cross."""

from collections.abc import Mapping

import numpy as np
import shapely

from rules.games.trierarch.play.bases import GRAZE, SIDE, angle_off, face_struck, lane, square
from rules.games.trierarch.play.formation import Formation, Leg, Legs
from rules.games.trierarch.play.obstacles import Waters
from rules.games.trierarch.ship import Unit
from rules.sea.geometry import TOLERANCE, Pose, within

ZONE = "the zone of control of"
# A unit this near to head-on is taken as squaring up to a whole line.
_HEAD_ON = 45
_SAMPLES = np.linspace(0, 1, 25)


def zone_of(enemy: Unit, waters: Waters, depth: float) -> shapely.Polygon | None:
    """It ends at the first thing that screens it."""
    depth, _ = waters.room(enemy.pose, depth)
    return lane(enemy.pose, depth, inset=0) if depth > TOLERANCE else None


def zones_of(
    enemies: Mapping[str, Unit], waters: Waters, depth: float
) -> dict[str, shapely.Polygon]:
    return {code: zone for code, unit in enemies.items() if (zone := zone_of(unit, waters, depth))}


def trespasses(
    body: Formation, legs: Legs, zones: Mapping[str, shapely.Polygon], enemies: Mapping[str, Pose]
) -> list[str]:
    """The enemies whose zones this move crosses, and neither contacts nor faces."""
    crossed = _crossed(body, legs, zones) if zones and legs else set()
    starts, ends = body.poses(), body.after(*legs).poses()
    wheeling = all(leg.kind == "wheel" for leg in legs)

    def faces(code: str, enemy: Pose) -> bool:
        before, after = (angle_off(poses[code], enemy, 180) for poses in (starts, ends))
        if wheeling and after < before:
            return True
        end = ends[code]
        ahead = lane(end, 2 * SIDE).intersects(square(enemy))
        return bool(face_struck(end, enemy)) or (ahead and within(after, max(before, _HEAD_ON)))

    ignored = {(code, owner) for code, owner in crossed if not faces(code, enemies[owner])}
    if ignored != crossed:
        ignored = {(c, o) for c, o in ignored if angle_off(ends[c], enemies[o], 180) > _HEAD_ON}
    return sorted({owner for _, owner in ignored})


def inside(body: Formation, zone: shapely.Polygon) -> bool:
    return any(zone.intersects(square(pose, 2 * GRAZE)) for pose in body.poses().values())


def scope(body: Formation, legs: Legs) -> float:
    """The whole move lies within this of where its front starts."""
    reach = body.swept(Leg("ahead", 0))[1] + SIDE
    return reach + sum(2 * (body.swept(leg)[1] - reach + SIDE) for leg in legs)


def _crossed(
    body: Formation, legs: Legs, zones: Mapping[str, shapely.Polygon]
) -> set[tuple[str, str]]:
    units, owners = list(body.places), list(zones)
    reach = scope(body, legs)
    if not shapely.dwithin(list(zones.values()), shapely.points(body.front.point), reach).any():
        return set()
    swept = [square(pose, 2 * GRAZE) for pose in body.poses().values()]
    for leg in legs:
        swept.extend(body.fronts(leg, _SAMPLES[1:]).ravel())
        body = body.after(leg)
    shapes, hits = shapely.STRtree(list(zones.values())).query(swept, "intersects")
    return {(units[i % len(units)], owners[j]) for i, j in zip(shapes, hits, strict=True)}
