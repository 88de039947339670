"""Where a follower's place is: in her leader's wake, beside her, or ahead of her."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import shapely

from rules.battle.plans.handling import Body, Handling, Plot, Way
from rules.battle.plans.steering import ON_STATION
from rules.battle.state import Ship
from rules.orders.order import AS_A_SCREEN, IN_THE_VAN, TO_PORT, TO_STARBOARD
from rules.sea.geometry import TOLERANCE, Point, Pose, bearing, relative, toward, turn_between

# In hull lengths: the water between a ship and the one that she follows.
_INTERVAL = 0.5
# In the van she leaves her leader's captain more room.
_VAN_INTERVAL = 1
# The least that is safe, whatever she is told.
NEAREST = 0.25
# In degrees off her leader's heading: how she may edge in, and how far off it she may end.
_EDGINGS = (0, 10, -10, 25, -25)
_ASKEW = 15
_BEARINGS = {TO_PORT: -90, TO_STARBOARD: 90, IN_THE_VAN: 0}
# The stations that are ahead of the leader.
BEFORE_HER = (IN_THE_VAN, AS_A_SCREEN)


class Follower(NamedTuple):
    body: Body
    # The water that she keeps between hulls, if she was told.
    gap: float | None = None

    def interval(self, usual: float = _INTERVAL) -> float:
        return usual * self.body[0].hull.length if self.gap is None else self.gap


def in_wake(file: Sequence[Follower], leader: Ship, onward: Sequence[Point]) -> Point:
    """The place of the last of `file`. `onward` is her leader's expected track."""
    *before, last = file
    room = (leader.hull.length + last.body[0].hull.length) / 2 + last.interval()
    room += sum(each.interval() + _breadth(each.body, IN_THE_VAN) for each in before)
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


def on_station(leader: Ship, end: Pose, station: str, rank: Sequence[Follower]) -> Point:
    """The place of the last of `rank`, who lie outward from a leader that ends at `end`."""
    body, place = rank[-1].body, _outward(leader, end, station, rank)
    if station == IN_THE_VAN and not leads(body, leader):
        place = _passing(leader, end, place, [body])
    return _without_turning_back(leader, end, body, place)


def in_screen(
    leader: Ship, end: Pose, body: Body, screen: Sequence[Follower], van: Sequence[Follower]
) -> Point:
    """Her place among all of `screen`, who lie abreast beyond any ships in the van."""

    def across(each: Body) -> float:
        return round(relative(Pose(*leader.pose.point, end.heading), middle(each))[1], 1)

    bodies = sorted((each.body for each in screen), key=across)
    at, breadths = bodies.index(body), [_breadth(each, TO_PORT) for each in bodies]
    # To lie level and evenly, they all keep the widest gap that any of them was given.
    gap = max((each.gap for each in screen if each.gap is not None), default=None)
    longest = Follower(max(bodies, key=lambda each: _breadth(each, IN_THE_VAN)), gap)
    centre = _outward(leader, end, IN_THE_VAN, [*van, longest])
    aside = (sum(breadths[:at]) - sum(breadths[at + 1 :])) / 2
    aside += longest.interval() * (at - (len(bodies) - 1) / 2)
    place = Pose(*toward(centre.point, end.heading + 90, aside), end.heading)
    if not leads(body, leader):
        side = side_of(leader, body[0])
        inner = bodies[:at] if side != TO_PORT else bodies[:at:-1]
        inner = [b for b in inner if side_of(leader, b[0]) == side and not leads(b, leader)]
        lane = _passing(leader, end, centre, [*inner, body])
        wide = relative(centre, lane.point)[1]
        place = place if aside / wide >= 1 and not _is_astern(body, leader) else lane
    return _without_turning_back(leader, end, body, place)


def _passing(leader: Ship, end: Pose, place: Pose, rank: Sequence[Body]) -> Pose:
    """She must pass her leader first, and from dead astern she must draw out to do so."""
    level = end if _is_astern(rank[-1], leader) else place
    return _outward(leader, level, side_of(leader, rank[-1][0]), list(map(Follower, rank)))


def _is_astern(body: Body, leader: Ship) -> bool:
    clear: float = (leader.hull.beam + body[0].hull.beam) / 2
    return abs(relative(leader.pose, middle(body))[1]) < clear


def _without_turning_back(leader: Ship, end: Pose, body: Body, place: Pose) -> Point:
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


def backing(handling: Handling[Any, Any], body: Body, goal: Pose) -> list[Plot]:
    """Moves astern that bring her nearer to a place dead behind her, the nearest first."""
    pose = Pose(*middle(body), body[0].pose.heading)
    run, aside = relative(pose, goal.point)
    askew = abs(turn_between(pose.heading, goal.heading)) > _ASKEW
    if run >= 0 or askew or abs(aside) > ON_STATION * body[0].hull.length:
        return []

    def off(plot: Plot) -> float:
        return math.dist(_mean([plot.ends[ship.code].point for ship in body]), goal.point)

    hold, *plots = handling.plots(body, [0])
    astern = (plot for plot in plots if plot.clauses[0].verb.name == "back")
    return sorted((plot for plot in astern if off(plot) < off(hold)), key=off)


def behind_head(body: Body) -> float:
    """How far her middle is astern of her first ship."""
    return -relative(body[0].pose, middle(body))[0]


def is_crossed(body: Body, point: Point, tracks: Iterable[Sequence[Point]]) -> bool:
    """Whether any of these tracks comes near her way to a point."""
    way, room = shapely.LineString([middle(body), point]), body[0].hull.length
    return any(way.distance(shapely.LineString([*each, each[-1]])) < room for each in tracks)


def middle(body: Body) -> Point:
    return _mean([ship.pose.point for ship in body])


def _mean(points: Sequence[Point]) -> Point:
    east, north = zip(*points, strict=True)
    return fmean(east), fmean(north)


def _outward(leader: Ship, end: Pose, station: str, rank: Sequence[Follower]) -> Pose:
    interval = _VAN_INTERVAL if station == IN_THE_VAN else _INTERVAL
    out = (_breadth([leader], station) - _breadth(rank[-1].body, station)) / 2
    out += sum(each.interval(interval) + _breadth(each.body, station) for each in rank)
    return Pose(*toward(end.point, end.heading + _BEARINGS[station], out), end.heading)


def _breadth(body: Body, station: str) -> float:
    """The room that it takes in a rank: from bow to stern in the van, or else from side to side."""
    abeam = station != IN_THE_VAN
    places = [relative(body[0].pose, ship.pose.point)[abeam] for ship in body]
    return max(places) - min(places) + float(body[0].hull[abeam])
