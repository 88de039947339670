"""Where a follower's place is: in her leader's wake, beside her, or ahead of her."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

import shapely

from rules.battle.plans.handling import Body, Handling, Plot, Way
from rules.battle.plans.steering import ON_STATION
from rules.battle.state import Ship
from rules.orders.order import IN_THE_VAN, TO_PORT, TO_STARBOARD
from rules.sea.geometry import TOLERANCE, Point, Pose, bearing, relative, toward, turn_between

# In hull lengths: the water between a ship and the one that she follows.
_INTERVAL = 0.5
# Any closer in the van, and her leader's captain would swerve to keep clear of her.
_VAN_INTERVAL = 1
# In degrees off her leader's heading: how she may edge in, and how far off it she may end.
_EDGINGS = (0, 10, -10, 25, -25)
_ASKEW = 15
_BEARINGS = {TO_PORT: -90, TO_STARBOARD: 90, IN_THE_VAN: 0}


def in_wake(ship: Ship, leader: Ship, onward: Sequence[Point]) -> Point:
    """`onward` is the track that her leader is expected to make."""
    room = ship.hull.length * (0.5 + _INTERVAL) + leader.hull.length / 2
    wake = leader.wake[:-1] if len(leader.wake) > 1 and leader.way > 0 else ()
    oldest = leader.pose
    if wake:
        oldest = Pose(wake[0][0], wake[0][1], bearing(wake[0], leader.wake[1]))
    track = [oldest.ahead(-room).point, *wake, leader.pose.point, *onward]
    point = shapely.LineString(track[::-1]).interpolate(room)
    return point.x, point.y


def side_of(leader: Ship, ship: Ship) -> str:
    """Dead ahead or astern, it is starboard."""
    return TO_PORT if relative(leader.pose, ship.pose.point)[1] < -TOLERANCE else TO_STARBOARD


def leads(body: Body, leader: Ship) -> bool:
    """Whether she lies ahead of her leader's bow."""
    ship: Ship = body[0]
    return relative(leader.pose, middle(body))[0] >= leader.hull.radius + ship.hull.radius / 2


def on_station(leader: Ship, end: Pose, station: str, rank: Sequence[Body]) -> Point:
    """The place of the last of `rank`, who lie outward from a leader that ends at `end`."""
    body, place = rank[-1], _outward(leader, end, station, rank)
    if station == IN_THE_VAN and not leads(body, leader):
        # She must pass her leader first, and from dead astern she must draw out to do so.
        side, clear = side_of(leader, body[0]), (leader.hull.beam + body[0].hull.beam) / 2
        astern = abs(relative(leader.pose, middle(body))[1]) < clear
        place = _outward(leader, end if astern else place, side, [body])
    (lead, aside), length = relative(place, middle(body)), body[0].hull.length
    if lead <= 0 or relative(end, leader.pose.point)[0] >= -TOLERANCE:
        return place.point
    # She lets her leader come up, and does not turn back to meet her.
    slant = min(abs(aside), length) if abs(aside) > ON_STATION * length else 0
    return place.ahead(lead + slant).point


def alongside(handling: Handling[Any, Any], body: Body, goal: Pose) -> list[Plot]:
    """Moves that edge her to a place ahead and end on its heading, the nearest first."""
    pose, length = Pose(*middle(body), body[0].pose.heading), body[0].hull.length
    run, aside = relative(goal, pose.point)
    if run >= 0 or abs(aside) > length:
        return []
    square = turn_between(pose.heading, goal.heading)
    ways = (Way(square + edge, -run * n / 4, -edge) for edge in _EDGINGS for n in (4, 3, 2, 1))
    found = []
    plots = [plot for way in ways if (plot := handling.along(body, way))]
    direct = turn_between(pose.heading, bearing(pose.point, goal.point))
    for plot in plots or handling.plots(body, [direct, square]):
        ends = [plot.ends[ship.code] for ship in body]
        off = math.dist(_mean([end.point for end in ends]), goal.point)
        if abs(turn_between(ends[0].heading, goal.heading)) <= _ASKEW and off <= length / 2:
            found.append((round(off, 2), plot))
    return [plot for _, plot in sorted(found, key=lambda each: each[0])]


def is_crossed(body: Body, point: Point, tracks: Iterable[Sequence[Point]]) -> bool:
    """Whether any of these tracks comes near her way to a point."""
    way, room = shapely.LineString([middle(body), point]), body[0].hull.length
    return any(way.distance(shapely.LineString([*each, each[-1]])) < room for each in tracks)


def middle(body: Body) -> Point:
    return _mean([ship.pose.point for ship in body])


def _mean(points: Sequence[Point]) -> Point:
    east, north = zip(*points, strict=True)
    return fmean(east), fmean(north)


def _outward(leader: Ship, end: Pose, station: str, rank: Sequence[Body]) -> Pose:
    interval = _VAN_INTERVAL if station == IN_THE_VAN else _INTERVAL
    out = (_breadth([leader], station) - _breadth(rank[-1], station)) / 2
    out += sum(interval * each[0].hull.length + _breadth(each, station) for each in rank)
    return Pose(*toward(end.point, end.heading + _BEARINGS[station], out), end.heading)


def _breadth(body: Body, station: str) -> float:
    """The room that it takes in a rank: from bow to stern in the van, or else from side to side."""
    abeam = station != IN_THE_VAN
    places = [relative(body[0].pose, ship.pose.point)[abeam] for ship in body]
    return max(places) - min(places) + float(body[0].hull[abeam])
