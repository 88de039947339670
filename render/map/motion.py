"""Where the ships are at each moment of a step: all moving at once, or a side at a time."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from rules.battle.display.scene import Bound, Figure, Scene
from rules.sea.geometry import Point, Pose, turn_between

ALL_AT_ONCE = (Bound(side=""),)


class Moment(NamedTuple):
    scene: Scene
    # A go has ended in blows, and the picture rests on what it did.
    rests: bool = False


class Stretch(NamedTuple):
    """The part of a ship's path that she covers in one bound, and how far she turns on it."""

    path: Sequence[Point]
    swing: float = 0


def moments(before: Scene, after: Scene, count: int) -> Iterator[Moment]:
    """At most `count`. A ship keeps her old state until she is lost, to give nothing away."""
    ends = {figure.code: figure for figure in after.figures}
    bounds = after.bounds if 0 < 2 * len(after.bounds) <= count else ALL_AT_ONCE
    routes = {
        start.code: _route(start, end, bounds)
        for start in before.figures
        if (end := ends.get(start.code)) and _moved(start, end)
    }
    if not routes or not count:
        return
    ships = {each.code: _settled(each) for each in before.figures}
    goes = [n for n, b in enumerate(bounds) if b.marks or any(n in r for r in routes.values())]
    frames = count // len(goes)
    for n in goes:
        bound, starts, last = bounds[n], dict(ships), n == goes[-1]
        moving = {code: route[n] for code, route in routes.items() if n in route}
        shown: dict[str, object] = {"moment": _caption(after, bound), "marks": (), "zones": ()}
        # The step's own map follows the last go, and shows how it ended.
        for frame in range(frames) if moving else [frames - 1]:
            share = (1 - math.cos(math.pi * frame / (frames if last else frames - 1))) / 2
            ships |= {code: _part_way(starts[code], each, share) for code, each in moving.items()}
            if rests := not last and frame == frames - 1 and bool(bound.marks or bound.lost):
                ships |= {
                    code: _lost(ships[code], ends[code]) for code in bound.lost if code in ends
                }
                shown["marks"] = bound.marks
            figures = tuple(ships.values())
            yield Moment(before.model_copy(update={**shown, "figures": figures}), rests)


def _caption(after: Scene, bound: Bound) -> str:
    turn = after.moment.removeprefix("after ").removeprefix("during ")
    if not bound.side:
        return after.moment.replace("after", "during")
    return f"{turn} · {bound.side} {'moves' if bound.ships else 'fights'}"


def _moved(start: Figure, end: Figure) -> bool:
    """A unit that attacks and recoils may end just where she began."""
    return end.pose != start.pose or end.wake not in ((), start.wake)


def _settled(figure: Figure) -> Figure:
    state = "wreck" if figure.state == "sinking" else figure.state
    return figure.model_copy(update={"wake": (), "state": state})


def _lost(now: Figure, end: Figure) -> Figure:
    return end.model_copy(update={"pose": now.pose, "wake": now.wake})


def _route(start: Figure, end: Figure, bounds: Sequence[Bound]) -> dict[int, Stretch]:
    """By the place of each bound in which she moves. Her own side's has all the legs left over."""
    wake = end.wake
    if start.wake and wake[: len(start.wake)] == start.wake:
        # A turn of two steps keeps the first one's wake.
        wake = wake[len(start.wake) - 1 :]
    path = [start.pose.point, *wake[1:-1], end.pose.point]
    legs, spare = [], len(path) - 1
    for bound in bounds:
        legs.append(min(bound.driven.count(start.code), spare))
        spare -= legs[-1]
    own = next((n for n, bound in enumerate(bounds) if start.code in bound.ships), len(bounds) - 1)
    legs[own] += spare
    turns_in = own if spare else next(n for n, count in enumerate(legs) if count)
    swing = turn_between(start.pose.heading, end.pose.heading)
    return {
        n: Stretch(path[first : last + 1], swing if n == turns_in else 0)
        for n, (first, last) in enumerate(pairwise([0, *accumulate(legs)]))
        if last > first
    }


def _part_way(start: Figure, stretch: Stretch, share: float) -> Figure:
    path = stretch.path
    run = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(path))]
    gone = share * run[-1]
    leg = min(sum(mark <= gone for mark in run), len(path) - 1)
    (ax, ay), (bx, by) = path[leg - 1], path[leg]
    part = (gone - run[leg - 1]) / (run[leg] - run[leg - 1] or 1)
    # Ships mostly turn first and then run.
    heading = start.pose.heading + stretch.swing * min(1, 2 * share)
    pose = Pose(ax + (bx - ax) * part, ay + (by - ay) * part, heading).stored()
    return start.model_copy(update={"pose": pose, "wake": (*start.wake, *path[:leg])})
