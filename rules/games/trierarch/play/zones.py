"""Zones of control: the water in front of an enemy that a move may not cross."""

import math
from collections.abc import Mapping

from rules.games.trierarch.play.bases import (
    CORNER,
    GRAZE,
    HALF,
    SIDE,
    Box,
    angle_off,
    face_struck,
    lane,
    overlapping,
    square,
)
from rules.games.trierarch.play.formation import Formation, Legs
from rules.games.trierarch.play.obstacles import Waters
from rules.sea.geometry import TOLERANCE, Pose, within

ZONE = "the zone of control of"
# A unit this near to head-on is taken as squaring up to a whole line.
_HEAD_ON = 45
_SHARES = [n / 24 for n in range(1, 25)]


class Zones:
    """Those of some enemies. Each is laid out only when a move comes near it."""

    def __init__(self, enemies: Mapping[str, Pose], waters: Waters, depth: float) -> None:
        self._enemies, self._waters, self._depth = enemies, waters, depth
        self._unscreened = {code: _before(pose, depth) for code, pose in enemies.items()}
        self._laid: dict[str, Box | None] = {}

    def of(self, owner: str) -> Box | None:
        """It ends at the first thing that screens it."""
        if owner not in self._laid:
            depth, _ = self._waters.room(pose := self._enemies[owner], self._depth)
            self._laid[owner] = _before(pose, depth) if depth > TOLERANCE else None
        return self._laid[owner]

    def trespasses(self, body: Formation, legs: Legs) -> list[str]:
        """The enemies whose zones this move crosses, and neither contacts nor faces."""
        if not (crossed := self._crossed(body, legs)):
            return []
        enemies, starts, ends = self._enemies, body.poses(), body.after(*legs).poses()
        wheeling = all(leg.kind == "wheel" for leg in legs)

        def faces(code: str, enemy: Pose) -> bool:
            before, after = (angle_off(poses[code], enemy, 180) for poses in (starts, ends))
            if (wheeling and after < before) or face_struck(ends[code], enemy):
                return True
            toward = within(after, max(before, _HEAD_ON))
            return toward and lane(ends[code], 2 * SIDE).intersects(square(enemy))

        ignored = {(code, owner) for code, owner in crossed if not faces(code, enemies[owner])}
        if ignored != crossed:
            ignored = {(c, o) for c, o in ignored if angle_off(ends[c], enemies[o], 180) > _HEAD_ON}
        return sorted({owner for _, owner in ignored})

    def _crossed(self, body: Formation, legs: Legs) -> set[tuple[str, str]]:
        crossed, corner = set(), math.hypot(self._depth / 2, HALF)
        for code, pose in body.poses().items() if legs else ():
            for owner, whole in self._unscreened.items():
                near = math.dist(pose[:2], whole.centre[:2]) < CORNER + corner
                if near and (zone := self.of(owner)) and inside(pose, zone):
                    crossed.add((code, owner))
        for leg in legs if self._enemies else ():
            middle, radius = body.swept(leg)
            for owner, whole in self._unscreened.items():
                for code in (
                    body.places if math.dist(middle, whole.centre[:2]) <= radius + corner else ()
                ):
                    if (
                        (code, owner) not in crossed
                        and body.first_touch(leg, _SHARES, code, whole) is not None
                        and (zone := self.of(owner))
                        and body.first_touch(leg, _SHARES, code, zone) is not None
                    ):
                        crossed.add((code, owner))
            body = body.after(leg)
        return crossed


def inside(pose: Pose, zone: Box) -> bool:
    return overlapping(pose, zone.centre, 2 * GRAZE, zone.length)


def _before(pose: Pose, depth: float) -> Box:
    return Box(pose.ahead(HALF + depth / 2), depth)
