"""Check a move for collisions with the shore, and with the moves expected of other ships."""

import math
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.sea.clearance import furthest_corner, gap
from rules.sea.gaps import SKIN
from rules.sea.geometry import Floats, Hull, Pose, Shape
from rules.sea.legs import Leg, track
from rules.sea.movement import Mover, move_together
from rules.sea.terrain import OUTWARD, Chart, Edge, land

# The first moments are close together: a ship that starts in contact is stopped at once.
_TIMES = np.insert(np.linspace(0, 1, 33), 1, [0.001, 0.008])
# The room that a captain likes to leave.
_BERTH = 0.12
# How much further than one course his next may go, without a new look round.
_SPARE = 1.0
SHORE = "shore"


# Places and directions as east + north * 1j, with a column for each moment.
Complexes = NDArray[np.complex128]


class _Company(NamedTuple):
    """What one ship could meet without going further than `scope` from where she lies."""

    ship: int
    scope: float
    # A row for each other ship.
    others: list[int]
    places: Complexes
    bows: Complexes
    # Half her length and half her beam.
    ends: Floats
    sides: Floats
    least_room: list[float]
    # How near the oblongs round two hulls may come, by our length, our beam and her beam.
    limits: tuple[Floats, Floats, Floats]
    # The furthest that she can go before the shore is worth looking at.
    offing: float


class Traffic:
    """Every ship's expected track for this turn."""

    def __init__(self, chart: Chart, ships: Sequence[tuple[str, Hull, Pose]]) -> None:
        """Every ship is expected to lie still, until `expect` says otherwise."""
        self.chart = chart
        self._codes = [code for code, _, _ in ships]
        self._index = {code: index for index, code in enumerate(self._codes)}
        self._hulls = [hull for _, hull, _ in ships]
        self._poses = [pose for _, _, pose in ships]
        self._halves = np.array(self._hulls, dtype=float).reshape(-1, 2) / 2
        starts = np.array(self._poses, dtype=float).reshape(-1, 1, 3)
        self._tracks = np.repeat(starts, len(_TIMES), axis=1)
        self._places, self._bows = _places(self._tracks), _bows(self._tracks)
        # How far from where she starts any part of each ship will be.
        self._sweeps = self._halves[:, 0].copy()
        self._land = land(chart)
        centres = shapely.points(starts[:, 0, :2])
        apart = np.asarray(shapely.distance(self._land, centres))
        self._off_land: list[float] = [] if self._land.is_empty else apart.tolist()
        self._company: _Company | None = None

    def expect(self, code: str, legs: Sequence[Leg], until: float = 1.0) -> None:
        index = self._index[code]
        times = np.minimum(_TIMES, until) if until < 1 else _TIMES
        self._tracks[index] = hers = track(self._poses[index], legs, times)
        self._bows[index] = _bows(hers)
        self._sweeps[index] = self._hulls[index].radius + _scope(legs)
        self._company = None

    def first_foul(
        self,
        code: str,
        legs: Sequence[Leg],
        ignoring: Collection[str] = (),
        exit: Edge | None = None,
    ) -> tuple[float, str] | None:
        """When these timed legs would first bring a ship too close to something, and to what."""
        index = self._index[code]
        mine = track(self._poses[index], legs, _TIMES)
        scope, company = _scope(legs), self._company
        # A captain tries many courses in a row, so what is near him is looked up once.
        if not company or company.ship != index or company.scope < scope:
            company = self._company = self._company_of(index, scope + _SPARE)
        ship = self._foul_ship(company, mine, ignoring) if company.others else None
        shore = self._foul_shore(index, mine, exit) if scope >= company.offing else None
        return min(ship, shore) if ship and shore else ship or shore

    def swings_clear(self, code: str, legs: Sequence[Leg]) -> bool:
        """Whether a ship that only pivots would get round, by edging off what she touches."""
        movers = [
            Mover(each, hull, pose, legs if each == code else ())
            for each, hull, pose in zip(self._codes, self._hulls, self._poses, strict=True)
        ]
        return not move_together(movers, self.chart, lambda *_: False).contacts

    def _company_of(self, index: int, scope: float) -> _Company:
        hull, pose, chart = self._hulls[index], self._poses[index], self.chart
        apart = np.abs(self._places[:, 0] - complex(pose.x, pose.y))
        near = (apart - self._sweeps < hull.radius + _BERTH + scope).nonzero()[0]
        near = near[near != index]
        others = near.tolist()
        rooms = [self._room_between(index, other) for other in others]
        shore = min(pose.x, pose.y, chart.width - pose.x, chart.height - pose.y)
        if self._off_land:
            shore = min(shore, self._off_land[index])
        halves, room = self._halves[near], np.array(rooms)[:, None]
        ends, sides = halves[:, :1], halves[:, 1:]
        limits = room + hull.radius, room + hull.beam / 2, room + sides
        rows = self._places[near], self._bows[near], ends, sides, rooms, limits
        return _Company(index, scope, others, *rows, shore - hull.radius - _BERTH - 1e-6)

    def _room_between(self, one: int, other: int) -> float:
        ours, here = self._hulls[one], self._poses[one]
        theirs, there = self._hulls[other], self._poses[other]
        corners = furthest_corner(ours) + furthest_corner(theirs)
        if math.dist(here[:2], there[:2]) > corners + 2 * _BERTH:
            return _BERTH
        return allowed_gap(gap(ours, here, theirs, there, 2 * _BERTH))

    def _foul_ship(
        self, company: _Company, mine: Floats, ignoring: Collection[str]
    ) -> tuple[float, str] | None:
        hull, offsets = self._hulls[company.ship], company.places - _places(mine)
        # Hulls are measured only at the moments when the oblongs round them are too close.
        back = _bows(mine).conj()
        seen, turned = offsets * back, company.bows * back
        cos, sin = np.abs(turned.real), np.abs(turned.imag)
        ends, sides, (along, across, abeam) = company.ends, company.sides, company.limits
        near = np.abs(seen.imag) - ends * sin - sides * cos < across
        near &= np.abs(seen.real) - ends * cos - sides * sin < along
        near[:, 0] = False
        if not near.any():
            return None
        beside = np.abs((seen * turned.conj()).imag)
        near &= beside - hull.radius * sin - hull.beam / 2 * cos < abeam
        rows, moments = near.nonzero()
        # Of two fouls at one moment the nearer counts, whichever side is listed first.
        apart = np.abs(offsets[near]).round(9).tolist()
        for moment, _, row in sorted(zip(moments.tolist(), apart, rows.tolist(), strict=True)):
            other = company.others[row]
            if self._codes[other] not in ignoring:
                least, there = company.least_room[row], self._tracks[other, moment].tolist()
                if gap(hull, mine[moment].tolist(), self._hulls[other], there, least) < least:
                    return float(_TIMES[moment]), self._codes[other]
        return None

    def _foul_shore(self, index: int, mine: Floats, exit: Edge | None) -> tuple[float, str] | None:
        chart, hull = self.chart, self._hulls[index]
        reach, x, y = hull.radius + _BERTH, mine[:, 0], mine[:, 1]
        room = {"west": x, "east": chart.width - x, "south": y, "north": chart.height - y}
        near: list[tuple[Shape, Any]]
        near = [(chart.beyond(e), room[e] < reach) for e in OUTWARD if e != exit]
        near.append((self._land, shapely.dwithin(self._land, shapely.points(x, y), reach)))
        first = len(_TIMES)
        for shape, close in near:
            if len(moments := close[1:first].nonzero()[0] + 1):
                least = allowed_gap(shape.distance(hull.at(self._poses[index])))
                if (foul := shapely.dwithin(shape, hull.along(mine[moments]), least)).any():
                    first = moments[foul.argmax()]
        return (float(_TIMES[first]), SHORE) if first < len(_TIMES) else None


def _scope(legs: Sequence[Leg]) -> float:
    return sum([abs(distance) + abs(east) + abs(north) for distance, _, _, (east, north) in legs])


def _places(poses: Floats) -> Complexes:
    return poses[..., :2].view(np.complex128)[..., 0]


def _bows(poses: Floats) -> Complexes:
    return np.asarray(np.exp((90 - poses[..., 2]) * (1j * np.pi / 180)))


def allowed_gap(start: float) -> float:
    """A ship that starts close may come a little closer, but never so close as to be stopped."""
    return min(_BERTH, max(start * 0.6, min(start, 2 * SKIN) - 1e-7, 1e-9))
