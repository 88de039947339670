"""List the plotted moves that the computer admiral chooses among."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from rules.games.ancient.captains.move_estimates import Tracks
from rules.games.ancient.play.plotting import clauses_of, plot
from rules.orders.order import Clause
from rules.sea.geometry import Pose
from rules.sea.legs import Leg
from rules.sea.move_limits import MoveLimits


@lru_cache(maxsize=64)
def repertoire(helm: MoveLimits) -> tuple[list[tuple[Clause, ...]], Tracks]:
    """Each as an order, and its track from the origin. The first is to lie still."""
    plots = list(dict.fromkeys(tuple(clauses_of(helm.fit(legs))) for legs in _moves(helm)))
    return plots, Tracks.of([(Pose(0, 0, 0), helm.timed(plot(each, helm))) for each in plots])


def _moves(helm: MoveLimits) -> Iterator[list[Leg]]:
    full = Leg(helm.ahead)
    yield []
    for turn, share in product(
        _either_way(0, 15, 30, 45, 60, 80, 100, 125, 150), (1, 0.7, 0.45, 0.2)
    ):
        yield [turn, Leg(helm.ahead * share)]
    for turn, share, second in product(
        _either_way(0, 30, 60), (0.2, 0.4, 0.6), _either_way(45, 90)
    ):
        yield [turn, Leg(helm.ahead * share), second, full]
    for share, turn in product((0.2, 0.4), _either_way(0, 30, 60, 90)):
        yield [Leg(-helm.astern * share), turn, full]
    for turn, share in product(_either_way(0, 45), (0.5, 1)):
        yield [turn, Leg(-helm.astern * share)]
    for turn in _either_way(45, 90, 150):
        yield [turn]
        yield [Leg(-helm.astern * 0.4), turn]


def _either_way(*angles: int) -> list[Leg]:
    return [Leg(angle=each) for angle in angles for each in dict.fromkeys((angle, -angle))]
