"""List the moves that a captain chooses among, and where each would leave his ship."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rules.games.manowar.captains.move_estimates import tangent
from rules.games.manowar.play.drives import Course, Propulsion, Segment
from rules.sea.geometry import TOLERANCE, Point, Pose, bearing, turn_between
from rules.sea.plane import Poses, direction, place

FULL = Segment("run", 99)
_CURVES = (20, 45, 90, 135, 180)
_SPINS = (45, 90, 135, 180)
# The shares of what a curve leaves of her move that she may run before it, or after it.
_BEFORE = (1 / 2, 1)
_AFTER = (1 / 3, 2 / 3, 1)
# She thinks of beating when her mark is this near the wind's eye.
_TO_WINDWARD = 100

Plot = Sequence[Segment]


class Choices(NamedTuple):
    """The first is to lie still. The others' courses have true steps, but may be laid elsewhere."""

    courses: list[Course | None]
    ends: Poses


def choices(start: Pose, helms: Sequence[Propulsion], mark: Point) -> Choices:
    only_sails = all(helm.wind is not None for helm in helms)
    # A ship with other means has no need to be caught head to wind.
    helms = [helm for helm in helms if only_sails or not helm.in_irons]
    fitted = (helm.fit(start, plot) for helm in helms for plot in _aimed(start, helm, mark))
    aimed = [each for each in fitted if each.steps and (only_sails or not each.aback)]
    courses: list[Course | None] = [None, *aimed]
    parts = [Poses.of([start, *(course.end for course in aimed)])]
    here, bow = place(start), direction(start.heading)
    for helm in helms:
        # Where the wind blows matters only to which of them are open to her.
        drill = _drill(helm._replace(wind=helm.wind and 0.0), only_sails)
        rows, (places, bows, headings) = drill.open_to(start.heading, helm), drill.ends
        courses += drill.courses[rows]
        turned = headings[rows] + start.heading
        parts.append(Poses(places[rows] * bow + here, bows[rows] * bow, turned))
    return Choices(courses, Poses(*map(np.concatenate, zip(*parts, strict=True))))


def toward(
    start: Pose, helm: Propulsion, mark: Point, run: Segment | None = None
) -> Iterator[Plot]:
    """Point her at a mark, and run to it unless told how far."""
    if found := tangent(start, mark, helm.moving):
        yield Segment("curve", found[0]), run or Segment("run", found[1])
    if helm.spins:
        turn = turn_between(start.heading, bearing(start.point, mark))
        run = run or Segment("run", math.dist(start.point, mark))
        yield Segment("spin", turn), run


def _aimed(start: Pose, helm: Propulsion, mark: Point) -> Iterator[Plot]:
    """The plots that depend on where her mark and the wind are."""
    yield from toward(start, helm, mark)
    if helm.wind is None:
        return
    eye, closest = helm.wind + 180, helm.moving.head_to_wind
    if abs(turn_between(eye, bearing(start.point, mark))) > _TO_WINDWARD and not helm.in_irons:
        return
    luff = turn_between(start.heading, eye)
    # Close-hauled on each tack that she can reach, and about.
    for angle in (*(turn_between(start.heading, eye + off) for off in (closest, -closest)), luff):
        curve = Segment("curve", angle)
        if helm.in_irons:
            yield (curve,)
        elif not 0 < luff / (angle or math.inf) < 1:
            spare = max(0.0, helm.speed - helm.cost(curve))
            yield from ((curve, FULL), (Segment("run", spare), curve))
            if angle != luff:
                yield curve, Segment("run", spare / 2)


class _Drill(NamedTuple):
    """Courses from the origin that are the same for any heading, in the order of their swings."""

    courses: list[Course]
    ends: Poses
    # How far round each takes her while the wind must still let her go on.
    swings: list[float]

    def open_to(self, heading: float, helm: Propulsion) -> slice:
        if helm.wind is None or helm.in_irons:
            return slice(None)
        luff, closest = (helm.wind + 180 - heading) % 360, helm.moving.head_to_wind - TOLERANCE
        port, starboard = luff + closest - 360, luff - closest
        return slice(bisect_left(self.swings, port), bisect_right(self.swings, starboard))


@lru_cache(maxsize=512)
def _drill(helm: Propulsion, may_end_aback: bool) -> _Drill:
    def swing(course: Course) -> float:
        turned = furthest = 0.0
        for step in course.steps[:-1] if may_end_aback else course.steps:
            if step.kind != "run":
                turned += step.amount
            furthest = max(furthest, turned, key=abs)
        return furthest

    fitted = (helm.fit(Pose(0, 0, 0), plot, heed_wind=False) for plot in _standard(helm))
    courses = sorted({c.end.stored(): c for c in fitted if c.steps}.values(), key=swing)
    return _Drill(courses, Poses.of([c.end for c in courses]), [swing(c) for c in courses])


def _standard(helm: Propulsion) -> Iterable[Plot]:
    half = Segment("run", helm.speed / 2)
    plots: list[Plot] = [[FULL], [half], [Segment("run", 1)], [Segment("run", -helm.astern)]]
    for way in (1, -1):
        for angle in _CURVES:
            curve = Segment("curve", way * angle)
            spare = max(0.0, helm.speed - helm.cost(curve))
            plots.append([curve])
            plots += ([Segment("run", spare * share), curve] for share in _BEFORE)
            plots += ([curve, Segment("run", spare * share)] for share in _AFTER)
        swerve = Segment("curve", way * helm.moving.turn)
        plots.append([swerve, Segment("curve", -swerve.amount), FULL])
        for angle in _SPINS if helm.spins else ():
            spin = Segment("spin", way * angle)
            plots += ([spin], [spin, FULL], [half, spin])
    return plots
