"""Get a ship that cannot turn on the spot away from a coast or a corner of the table."""

import heapq
from collections.abc import Iterator
from itertools import count

import numpy as np
import shapely

from rules.games.manowar.play.drives import Segment, helms, turning_radius
from rules.games.manowar.play.passage import Voyage, make_way, stern_swing
from rules.games.manowar.ship import Warship, WarView
from rules.sea.geometry import Floats
from rules.sea.plane import Poses
from rules.sea.terrain import OUTWARD

_TURNS = (45, -45, 90, -90, 20, -20)
_MARGIN = 0.15
_MOST_LOOKS = 30


def lack_of_room(view: WarView, ship: Warship, poses: Poses) -> Floats:
    """By how much the shore cuts into the better of her two turning circles, at each pose."""
    moving, coast = view.book.moving_of(ship.kind), view.table.coast
    radius = turning_radius(moving)
    pivots = poses.places + poses.bows * np.array([[1j * radius], [-1j * radius]])
    x, y = pivots.imag, pivots.real
    room = np.minimum.reduce([x, y, coast.chart.width - x, coast.chart.height - y])
    room = np.fmin(room, shapely.distance(coast.land, shapely.points(x, y)))
    needed = radius + ship.hull.beam / 2 + stern_swing(ship.hull, moving) + _MARGIN
    return np.asarray(np.maximum(0, needed - room.max(axis=0)))


def work_clear(view: WarView, ship: Warship) -> Voyage | None:
    """The first of a few moves, astern and ahead, that leave her room to turn right round."""
    # Each has its likely number of moves, a tie-breaker, the moves so far and the first of them.
    queue: list[tuple[float, int, int, Voyage | None, Warship]] = [(0, 0, 0, None, ship)]
    serial, seen = count(1), {_roughly(ship)}
    for _ in range(_MOST_LOOKS):
        if not queue:
            break
        _, _, moves, first, here = heapq.heappop(queue)
        for voyage in _harmless_moves(view, here):
            there = here.model_copy()
            voyage.befall(there)
            if _roughly(there) in seen:
                continue
            seen.add(_roughly(there))
            if not (lack := lack_of_room(view, ship, Poses.of([there.pose])).item()):
                return first or voyage
            heapq.heappush(queue, (moves + lack, next(serial), moves + 1, first or voyage, there))
    return None


def _harmless_moves(view: WarView, ship: Warship) -> Iterator[Voyage]:
    helm = helms(view, ship)[0]
    steps = [*(Segment("curve", angle) for angle in _TURNS), Segment("run", -helm.astern)]
    courses = (helm.fit(ship.pose, [step]) for step in steps)
    for course in {course.steps: course for course in courses if course.steps}.values():
        voyage = make_way(view, ship, course)
        if not voyage.struck or voyage.struck in OUTWARD:
            yield voyage


def _roughly(ship: Warship) -> tuple[int, int, int]:
    x, y, heading = ship.pose
    return round(10 * x), round(10 * y), round(heading)
