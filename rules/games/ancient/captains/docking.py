"""Find a rowed move that ends at an exact place: on station, or against a hull."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from rules.battle.play.courses import Course
from rules.games.ancient.play.towing import trailing
from rules.games.ancient.ship import Galley
from rules.sea.geometry import Point, Pose, bearing, relative, toward, turn_between, within
from rules.sea.legs import Leg, waypoints
from rules.sea.steering import Steersman, legs_through

# A mark to line up on, and the run from there: ahead, or if negative astern.
Berth = tuple[Pose, float]

_SOUNDINGS = 8
_JUST_TOUCHING = 0.006
# Room to pivot before the last straight run in.
_STANDOFF = 0.3
# A way round may start by drawing clear, and goes by a point this far from its mark.
_CLEARINGS = (0.0, -0.8, 0.8)
_ROUND = (1.8, 3.5)
# In moves: to gain less than this on a station is to be wedged.
_HEADWAY = 0.25
_RUN_IN = 1.2
# A station this near is reached sideways.
_SIDLE = 0.6


def take_station(steersman: Steersman, station: Pose) -> list[Leg]:
    """If steering for it gains nothing, he lines up ahead or astern of it and runs in."""
    pose, helm = steersman.pose, steersman.helm

    def to_go(start: Pose) -> float:
        return helm.cost(_facing(start, [station.point], station.heading))

    turn = turn_between(pose.heading, station.heading)
    sidle = [Leg(angle=turn, time=1, slip=(station.x - pose.x, station.y - pose.y))]
    near = within(math.dist(pose.point, station.point), _SIDLE) and abs(turn) <= helm.pivot
    if near and not steersman.first_foul(sidle):
        return sidle
    legs = _steer_for(steersman, station)
    if to_go(waypoints(pose, legs)[-1]) <= max(to_go(pose) - _HEADWAY, 0.001):
        return legs
    berths = [(station.ahead(-run), run) for run in (_RUN_IN, -_RUN_IN)]
    return _run_in(steersman, berths, ()) or _way_round(steersman, berths) or legs


def _steer_for(steersman: Steersman, mark: Pose) -> list[Leg]:
    return steersman.make_for(mark.point, then_face=mark.ahead(1000).point)


def dock(steersman: Steersman, target: Galley, berths: list[Berth]) -> Course:
    berths = sorted(berths, key=lambda berth: math.dist(steersman.pose.point, berth[0].point))
    legs = _run_in(steersman, berths, [target.code]) or _way_round(steersman, berths)
    return Course(legs or _steer_for(steersman, berths[0][0]), target.code)


def _run_in(steersman: Steersman, berths: list[Berth], touching: Sequence[str]) -> list[Leg]:
    """To the first berth that he can steer straight for. Only the run may touch those ships."""
    pose, helm = steersman.pose, steersman.helm
    bold = replace(steersman, ignoring=[*steersman.ignoring, *touching])
    for mark, run in berths:
        forward, aside = relative(mark, pose.point)
        lined_up = abs(aside) < 0.002 and abs(turn_between(pose.heading, mark.heading)) < 0.05
        if lined_up and forward / run < 1:
            approach, last = [], Leg(run - forward)
        else:
            approach, last = _facing(pose, [mark.point], mark.heading), Leg(run)
        legs = helm.timed(helm.fit([*approach, last]))
        if not bold.first_foul(legs) and not steersman.first_foul(helm.timed(approach)):
            return legs
    return []


def _way_round(steersman: Steersman, berths: list[Berth]) -> list[Leg]:
    """The start of the shortest way to any mark that is clear to its end, however many turns off.

    A mark often lies behind the very hull that he wants, where steering for it would wedge him.
    """
    pose, helm, ways = steersman.pose, steersman.helm, []
    for (mark, _), clear_first in product(berths, _CLEARINGS):
        start = pose.ahead(clear_first)
        around = (toward(mark.point, mark.heading + 45 * n, r) for n in range(8) for r in _ROUND)
        for points in ([mark.point], *([via, mark.point] for via in around)):
            ways.append([Leg(clear_first), *_facing(start, points, mark.heading)])
    for way in sorted(ways, key=helm.cost):
        legs = helm.timed(helm.fit(way))
        if not steersman.first_foul(legs) and not steersman.first_foul(helm.timed(way)):
            return legs
    return []


def _facing(start: Pose, points: list[Point], heading: float) -> list[Leg]:
    legs = legs_through(start, points)
    return [*legs, Leg(angle=turn_between(waypoints(start, legs)[-1].heading, heading))]


def stern_to(ship: Galley, target: Galley) -> list[Berth]:
    """To take her in tow: by the bow for choice, but either end will do."""
    apart = ship.hull.radius + target.hull.radius + _STANDOFF
    ends = (target.pose, target.pose.turned(180))
    return [(end.ahead(apart), -_STANDOFF - 0.1) for end in ends]


def bow_to_stern(ship: Galley, tow: list[Galley]) -> list[Berth]:
    apart = ship.hull.radius + tow[-1].hull.radius + _STANDOFF
    return [(trailing(tow).ahead(-apart), _STANDOFF + 0.1)]


def side_to_side(ship: Galley, target: Galley, expected: Pose) -> list[Berth]:
    beside = (ship.hull.beam + target.hull.beam) / 2 + _JUST_TOUCHING + 0.001
    apart = ship.hull.radius + target.hull.radius + _STANDOFF
    # She pivots clear of the other's end, and runs in until their waists overlap.
    return [
        (
            Pose(*toward(end.point, end.heading + side, beside), end.heading).ahead(-apart),
            apart - 0.4,
        )
        for end in (expected, expected.turned(180))
        for side in (90, -90)
    ]


def lie_against(steersman: Steersman, ship: Galley, target: Galley, expected: Pose) -> Course:
    """End the turn touching her anyhow, since grapnels are thrown only after the move."""
    helm = steersman.helm
    if expected == target.pose and within(ship.range_to(target), 0):
        return Course([], target.code)
    for forward in (0.0, -0.4, 0.4):
        aim = expected.ahead(forward * target.hull.length).point
        legs = helm.timed(helm.fit(_approach(ship, target, expected, aim)))
        foul = steersman.first_foul(legs)
        end = ship.hull.at(waypoints(ship.pose, legs)[-1])
        if not foul and within(end.distance(target.hull.at(expected)), 0):
            return Course(legs, target.code)
        if foul and foul[1] == target.code:
            return Course(legs, target.code, impact=min(1.0, foul[0] + 0.05))
    steersman = replace(steersman, ignoring=[*steersman.ignoring, target.code])
    return Course(steersman.make_for(expected.point), target.code)


def _approach(ship: Galley, target: Galley, expected: Pose, aim: Point) -> list[Leg]:
    *turn, straight = legs_through(ship.pose, [aim]) or [Leg()]
    start = waypoints(ship.pose, turn)[-1]
    distance = max(0.0, straight.distance - ship.hull.radius)
    overtaking = abs(turn_between(start.heading, bearing(target.pose.point, expected.point))) < 75
    if expected != target.pose and (overtaking or target.side == ship.side):
        # A bow that touched her early would stop there, and be left behind.
        berth, reached = target.hull.at(expected), 0.0
        for _ in range(_SOUNDINGS):
            reached += ship.hull.at(start.ahead(reached)).distance(berth) - _JUST_TOUCHING
        distance = max(0.0, min(distance, reached))
    return [*turn, Leg(distance)]
