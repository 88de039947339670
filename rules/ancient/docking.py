"""A rowing captain's ways of ending a turn exactly somewhere: on station, or against a hull."""

import math
from dataclasses import replace

from rules.ancient.galley import Galley
from rules.battle.courses import Course
from rules.sea.geometry import Point, Pose, bearing, relative, toward, turn_between, within
from rules.sea.legs import Leg, waypoints
from rules.sea.steering import Steersman, legs_through

_SOUNDINGS = 8
_JUST_TOUCHING = 0.006
# Room to pivot before the last straight run in.
_STANDOFF = 0.3


def take_station(steersman: Steersman, station: Pose) -> list[Leg]:
    return steersman.make_for(station.point, then_face=station.ahead(1000).point)


def dock(steersman: Steersman, target: Galley, berths: list[tuple[Pose, float]]) -> Course:
    """Each berth is a mark to line up on, and the run from there: ahead, or if negative astern."""
    pose, helm = steersman.pose, steersman.helm
    berths = sorted(berths, key=lambda berth: math.dist(pose.point, berth[0].point))
    for mark, run in berths:
        forward, aside = relative(mark, pose.point)
        lined_up = abs(aside) < 0.001 and abs(turn_between(pose.heading, mark.heading)) < 0.05
        if lined_up and forward / run < 1:
            approach, last = [], Leg(run - forward)
        else:
            approach, last = legs_through(pose, [mark.point]), Leg(run)
            approach.append(
                Leg(angle=turn_between(waypoints(pose, approach)[-1].heading, mark.heading))
            )
        legs = helm.timed(helm.fit([*approach, last]))
        foul = replace(steersman, ignoring=[*steersman.ignoring, target.code]).first_foul(legs)
        if not foul and not steersman.first_foul(helm.timed(helm.fit(approach))):
            return Course(legs, target.code)
    return Course(take_station(steersman, berths[0][0]), target.code)


def stern_to(ship: Galley, target: Galley) -> list[tuple[Pose, float]]:
    """To take her in tow: by the bow for choice, but either end will do."""
    apart = ship.hull.radius + target.hull.radius + _STANDOFF
    ends = (target.pose, target.pose.turned(180))
    return [(end.ahead(apart), -_STANDOFF - 0.1) for end in ends]


def bow_to_stern(ship: Galley, tail: Galley) -> list[tuple[Pose, float]]:
    return [(tail.pose.ahead(-ship.hull.radius - tail.hull.radius - _STANDOFF), _STANDOFF + 0.1)]


def side_to_side(ship: Galley, target: Galley, expected: Pose) -> list[tuple[Pose, float]]:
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
