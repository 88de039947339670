"""The moves that a rowing captain chooses among in close action. Each could be plotted by hand."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from rules.battle.captains.tracks import Tracks
from rules.battle.play.courses import Course
from rules.games.ancient.book import Book
from rules.games.ancient.captains.charges import RAMMING, SWIPING, Hunt
from rules.games.ancient.play.plotting import clauses_of, plot
from rules.games.ancient.ship import Galley
from rules.games.ancient.verbs import SWIPE
from rules.orders.close_action import BOARD
from rules.orders.language import HOLD
from rules.orders.order import Clause, Verb
from rules.sea.geometry import Pose
from rules.sea.legs import Leg
from rules.sea.move_limits import MoveLimits
from rules.sea.steering import legs_through

_CHARGES = 4


@lru_cache(maxsize=64)
def repertoire(helm: MoveLimits, fine: bool) -> tuple[list[Course], Tracks]:
    """With their tracks from the origin. The first is to lie still."""
    courses = [Course([], plot=(Clause(HOLD),)), *plotted(helm, _moves(helm, fine))]
    return courses, Tracks.of([(Pose(0, 0, 0), each.legs) for each in courses])


def plotted(helm: MoveLimits, moves: Iterable[list[Leg]]) -> list[Course]:
    plots = dict.fromkeys(tuple(clauses_of(helm.fit(legs))) for legs in moves)
    return [Course(helm.timed(plot(each, helm)), plot=each) for each in plots if each]


def aimed_moves(ship: Galley, target: Galley, book: Book, verb: Verb) -> Iterator[list[Leg]]:
    """Those that are exactly right if the target keeps her course and speed."""
    if verb is BOARD:
        end = target.pose.ahead(target.way)
        for along, short in product((0, -0.4, 0.4), (0.5, 0.9)):
            aim = end.ahead(along * target.hull.length).point
            *turn, run = legs_through(ship.pose, [aim]) or [Leg()]
            yield [*turn, Leg(max(0.0, run.distance - ship.hull.radius - short * target.hull.beam))]
        return
    for charge in Hunt(ship, target, book, SWIPING if verb is SWIPE else RAMMING).charges()[
        :_CHARGES
    ]:
        # She rows on through the point of impact, in case her prey is late or further off.
        yield [*charge.legs, Leg(ship.helm(book).ahead)]


def _moves(helm: MoveLimits, fine: bool) -> Iterator[list[Leg]]:
    full = Leg(helm.ahead)
    turns = (0, 10, 20, 30, 45, 60, 80, 100, 125, 150) if fine else (0, 15, 30, 55, 85, 125)
    for turn, share in product(_either_way(*turns), (1, 0.7, 0.45, 0.2) if fine else (1, 0.45)):
        yield [turn, Leg(helm.ahead * share)]
    firsts, runs = ((0, 30, 60), (0.2, 0.4, 0.6)) if fine else ((0, 40), (0.25, 0.5))
    seconds = _either_way(45, 90) if fine else _either_way(75)
    for turn, share, second in product(_either_way(*firsts), runs, seconds):
        yield [turn, Leg(helm.ahead * share), second, full]
    backs, swings = ((0.2, 0.4), (0, 30, 60, 90)) if fine else ((0.3,), (0, 30, 70))
    for share, turn in product(backs, _either_way(*swings)):
        yield [Leg(-helm.astern * share), turn, full]
    for turn, share in product(_either_way(0, 45), (0.5, 1) if fine else (1,)):
        yield [turn, Leg(-helm.astern * share)]
    for turn in _either_way(45, 90, 150) if fine else ():
        yield [turn]
        yield [Leg(-helm.astern * 0.4), turn]


def _either_way(*angles: int) -> list[Leg]:
    return [Leg(angle=each) for angle in angles for each in dict.fromkeys((angle, -angle))]
