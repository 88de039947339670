"""Check a ship's candidate moves for collisions, skipping those known to be blocked."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.battle.play.courses import Course
from rules.games.medieval.play.speed import SWING, Move, effort, length, timed
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import Sea
from rules.sea.clearance import PoseLike, gap
from rules.sea.geometry import Hull, Pose
from rules.sea.legs import split, waypoints
from rules.sea.terrain import Edge
from rules.sea.traffic import SHORE, Traffic

# When, and what.
Foul = tuple[float, str]
# The traffic counts any gap less than this as a foul, or less than this share of the first gap.
_TOO_CLOSE = 0.11
_CLOSING = 0.55


class _Snag(NamedTuple):
    """A ship where a move has run foul of her."""

    hull: Hull
    pose: Pose
    room: float
    time: float
    # How far along the move that was, if she will still be there for a slower one.
    along: float | None


@dataclass
class CollisionCheck:
    table: Sea
    ship: Vessel
    traffic: Traffic
    course_of: Callable[[str], Course]
    # Ships that she makes no effort to miss.
    ignoring: Collection[str] = ()
    exit: Edge | None = None
    _fouls: dict[Move, Foul | None] = field(default_factory=dict, init=False)
    _snags: list[_Snag] = field(default_factory=list, init=False)

    def ignore(self, codes: Collection[str]) -> None:
        self.ignoring = {*self.ignoring, *codes}
        self._fouls.clear()

    def foul(self, move: Move) -> Foul | None:
        if (move := tuple(move)) and move not in self._fouls:
            code, legs = self.ship.code, timed(move)
            self._fouls[move] = self.traffic.first_foul(code, legs, self.ignoring, self.exit)
        return self._fouls.get(move)

    def learn(self, move: Move, foul: Foul) -> None:
        time, code = foul
        if code == SHORE or length(move) < 0:
            return
        ship, other, course = self.ship, self.table.ships[code], self.course_of(code)
        pose = waypoints(other.pose, split(course.legs, min(time, course.impact))[0])[-1]
        room = min(_TOO_CLOSE, _CLOSING * gap(ship.hull, ship.pose, other.hull, other.pose, 1))
        stays = not course.legs or time >= course.impact
        along = time * effort(move) if stays else None
        self._snags.insert(0, _Snag(other.hull, pose, room + 1e-9, time, along))

    def snagged(self, move: Move) -> bool:
        """Whether it meets what an earlier move met, which is far quicker to ask than `foul`."""
        if not self._snags or length(move) <= 0:
            return False
        ship, whole = self.ship, effort(move)
        for hull, pose, room, time, along in self._snags:
            here = _after(ship.pose, move, along or time * whole)
            if gap(ship.hull, here, hull, pose, room) < room:
                return True
        return False


def _after(start: Pose, move: Move, along: float) -> PoseLike:
    x, y, heading = start
    for angle, distance in move:
        if (swing := abs(angle) * SWING) > along:
            return x, y, heading + angle * along / swing
        heading, run = heading + angle, min(distance, along - swing)
        x, y = x + run * math.sin(math.radians(heading)), y + run * math.cos(math.radians(heading))
        along -= swing + run
    return x, y, heading
