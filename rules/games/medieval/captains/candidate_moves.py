"""The moves that a captain chooses among in close action. None of them pivots."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product, starmap
from threading import Lock

from cachetools import LRUCache, cached

from rules.battle.captains.tracks import Tracks
from rules.battle.play.courses import Course
from rules.games.medieval.play.plotting import Charge, clauses_of, needs_attack_speed
from rules.games.medieval.play.speed import Move, Pace, Stretch, timed
from rules.games.medieval.play.weather import drifting
from rules.orders.language import HOLD
from rules.orders.order import Clause
from rules.orders.parse import MOST_LEGS
from rules.sea.geometry import Pose, turn_between
from rules.sea.wind import off_downwind

# Each change of course in turn, as a share of the sharpest. She goes the shortest leg between them.
_COARSE = ((0.4,), (1,), (1, 1), (1, 1, 1), (0, 1), (1, 0, -1), (0, 0, 1))
_FINE = (
    *_COARSE,
    *(
        (0.2,),
        (0.7,),
        (1, 0.5),
        (1, 0, 1),
        (1, 1, 0.5),
        (1, 1, 0, 1),
        (1, 1, 1, 1),
        (0, 1, 1),
        (0, 0, 1, 1),
    ),
    *((1, -1), (1, -1, -1), (1, 0, -1, -1), (0.5, 0, -1), (0.5, 0, -1, -1), (1, 0, 0, -1)),
)
# How many are remembered. Each holds about 150 kB.
_REPERTOIRES = 32

# A move, and whether it is at attack speed.
Option = tuple[Move, bool]


def holding(pace: Pace) -> Course:
    """What she does when told to hold: she may have to drift, or to run on."""
    if pace.off_the_wind:
        return replace(drifting(pace.book, pace.table.wind), plot=(Clause(HOLD),))
    return Course(timed([Stretch(0, pace.headway)]), plot=(Clause(HOLD),))


def swings(pace: Pace) -> list[Course]:
    """A round ship that is off the wind may turn on the spot as she drifts."""
    sweep = pace.book.helm.sweep
    angles = (-sweep, sweep) if pace.off_the_wind else ()
    return [drifting(pace.book, pace.table.wind, angle) for angle in angles]


def repertoire(pace: Pace, fine: bool) -> list[Option]:
    top, paths = pace.top(), list(_paths(pace, _FINE if fine else _COARSE))
    runs = [*range(math.ceil(top), 0, -1), pace.headway] if fine else [top, top - 1, top / 2]
    moves: list[Move] = [(Stretch(0, -pace.most("astern") * share),) for share in (1, 0.5)]
    moves += (tuple(pace.cut(path, min(run, top))) for run, path in product(runs, paths))
    options = [(move, False) for move in dict.fromkeys(moves) if timed(move) and pace.allows(move)]
    if not pace.no_attack:
        charges = (tuple(pace.fit(pace.cut(path, pace.top(True)), attack=True)) for path in paths)
        options += [(m, True) for m in dict.fromkeys(charges) if needs_attack_speed(pace, m)]
    return options


def laid_repertoire(pace: Pace, fine: bool) -> tuple[list[Course], list[Tracks]]:
    """As `laid_out`, with the tracks joined. It is the same for all ships that handle alike."""
    table, book, ship = pace.table, pace.book, pace.ship
    foul = off_downwind(ship.pose.heading, table.wind) > book.wind.fair + book.helm.sweep
    if ship.oared and ship.sail and (foul or ship.dismasted(book)):
        pace = Pace(table, book, ship := ship.model_copy(update={"sail": False}))
    wind = (ship.pose.heading, table.wind, book.wind) if ship.sail or not ship.oared else None
    speeds = tuple(starmap(pace.most, product(book.build(ship.kind).speeds, (False, True))))
    state = ship.oared, ship.rudder, pace.top(), pace.headway, bool(pace.no_attack)
    return _laid_repertoire((book.helm, wind, speeds, state), pace, fine)


@cached(LRUCache(_REPERTOIRES), key=lambda handling, _, fine: (handling, fine), lock=Lock())
def _laid_repertoire(handling: object, pace: Pace, fine: bool) -> tuple[list[Course], list[Tracks]]:
    courses, tracks = laid_out(repertoire(pace, fine))
    return courses, [Tracks.joined(tracks)] if tracks else []


def laid_out(options: Iterable[Option]) -> tuple[list[Course], list[Tracks]]:
    """Their courses, and their tracks from the origin."""
    laid = [_laid_out(tuple(move), attack) for move, attack in options]
    return [course for course, _ in laid], [track for _, track in laid]


@lru_cache(maxsize=2048)
def _laid_out(move: Move, attack: bool) -> tuple[Course, Tracks]:
    plot, legs = clauses_of(move), timed(move)
    course = (Charge if attack else Course)(legs, plot=plot if len(plot) <= MOST_LEGS else ())
    return course, Tracks.of([(Pose(0, 0, 0), legs)])


def _paths(pace: Pace, patterns: Sequence[Sequence[float]]) -> Iterator[Move]:
    """Each runs on for ever. A round ship turns no further than she can sail."""
    helm = pace.book.helm
    yield (Stretch(0, math.inf),)
    for pattern, hand in product(patterns, (1, -1)):
        path: list[Stretch] = []
        heading = pace.ship.pose.heading
        for share in pattern:
            angle = hand * share * helm.sweep
            if not pace.sails_on(heading + angle):
                angle = math.trunc(turn_between(heading, pace.closest_heading(heading + angle)))
            heading += angle
            if path and not angle:
                path[-1] = Stretch(path[-1].angle, path[-1].distance + helm.leg)
            else:
                path.append(Stretch(angle, helm.leg))
        yield (*path[:-1], Stretch(path[-1].angle, math.inf))
