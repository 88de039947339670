"""What a captain expects everyone else to do this turn, so that he can keep clear."""

from collections.abc import Collection, Sequence

import numpy as np
import shapely

from rules.sea.gaps import SKIN
from rules.sea.geometry import Floats, Hull, Pose, Shape, outline, polygons
from rules.sea.legs import Leg, track
from rules.sea.movement import Mover, move_together
from rules.sea.terrain import OUTWARD, Chart, Edge, land

# The first moments are close together: a ship that starts in contact is stopped at once.
_TIMES = np.union1d(np.linspace(0, 1, 33), [0.001, 0.008])
# The room that a captain likes to leave.
_BERTH = 0.12
SHORE = "shore"


class Traffic:
    def __init__(self, chart: Chart, ships: Sequence[tuple[str, Hull, Pose]]) -> None:
        """Every ship is expected to lie still, until `expect` says otherwise."""
        self.chart = chart
        self._codes = [code for code, _, _ in ships]
        self._index = {code: index for index, code in enumerate(self._codes)}
        self._hulls = [hull for _, hull, _ in ships]
        self._poses = [pose for _, _, pose in ships]
        self._outlines = np.array([outline(hull) for hull in self._hulls])
        self._radii = np.array([hull.radius for hull in self._hulls])
        self._tracks = np.repeat(np.array(self._poses, dtype=float)[:, None], len(_TIMES), axis=1)
        self._gaps: dict[tuple[int, int], float] = {}

    def expect(self, code: str, legs: Sequence[Leg], until: float = 1.0) -> None:
        index = self._index[code]
        self._tracks[index] = track(self._poses[index], legs, np.minimum(_TIMES, until))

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
        fouls = [self._foul_ship(index, mine, ignoring), self._foul_shore(index, mine, exit)]
        return min((foul for foul in fouls if foul), default=None)

    def swings_clear(self, code: str, legs: Sequence[Leg]) -> bool:
        """Whether a ship that only pivots would get round, by edging off what she touches."""
        movers = [
            Mover(each, hull, pose, legs if each == code else ())
            for each, hull, pose in zip(self._codes, self._hulls, self._poses, strict=True)
        ]
        return not move_together(movers, self.chart, lambda *_: False).contacts

    def _foul_ship(
        self, index: int, mine: Floats, ignoring: Collection[str]
    ) -> tuple[float, str] | None:
        apart = np.linalg.norm(self._tracks[:, :, :2] - mine[:, :2], axis=2)
        near = apart < (self._radii + self._radii[index] + _BERTH)[:, None]
        near[[index, *(self._index[code] for code in ignoring)]] = False
        moments, others = np.nonzero(near.T)
        if not len(moments):
            return None
        gaps = shapely.distance(
            polygons(self._outlines[index], mine[moments]),
            polygons(self._outlines[others], self._tracks[others, moments]),
        )
        # Of two fouls at one moment the nearer counts, whichever side is listed first.
        soonest = np.lexsort((apart[others, moments], moments))
        for at in soonest[((gaps < _BERTH) & (moments > 0))[soonest]].tolist():
            if gaps[at] < _least_room(self._gap(index, int(others[at]))):
                return float(_TIMES[moments[at]]), self._codes[others[at]]
        return None

    def _gap(self, one: int, other: int) -> float:
        if (one, other) not in self._gaps:
            hulls = (self._hulls[each].at(self._poses[each]) for each in (one, other))
            self._gaps[one, other] = float(shapely.distance(*hulls))
        return self._gaps[one, other]

    def _foul_shore(self, index: int, mine: Floats, exit: Edge | None) -> tuple[float, str] | None:
        chart, reach = self.chart, self._radii[index] + _BERTH
        x, y = mine[:, 0], mine[:, 1]
        room = {"west": x, "east": chart.width - x, "south": y, "north": chart.height - y}
        near: list[Shape] = [
            chart.beyond(e) for e in OUTWARD if e != exit and room[e].min() < reach
        ]
        # Not a line: a pivot's has no length, and shapely finds nothing near such a line.
        if shapely.dwithin(land(chart), shapely.multipoints(mine[:, :2]), reach):
            near.append(land(chart))
        if not near:
            return None
        hulls = self._hulls[index].along(mine)
        foul = np.zeros(len(_TIMES), dtype=bool)
        for shape in near:
            foul[1:] |= shapely.dwithin(shape, hulls[1:], _least_room(shape.distance(hulls[0])))
        return (float(_TIMES[foul.argmax()]), SHORE) if foul.any() else None


def _least_room(gap: float) -> float:
    """A ship that starts close may come a little closer, but never so close as to be stopped."""
    return min(_BERTH, max(gap * 0.6, min(gap, 2 * SKIN) - 1e-7, 1e-9))
