"""Where a follower's place is: in her leader's wake, beside her, or ahead of her."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import shapely

from rules.battle.plans.handling import Body, Handling, Plot, Way
from rules.battle.plans.steering import ON_STATION, turn_of
from rules.battle.state import Ship
from rules.orders.order import AS_A_SCREEN, IN_THE_VAN, TO_PORT, TO_STARBOARD, Clause
from rules.sea.geometry import (
    TOLERANCE,
    Point,
    Pose,
    bearing,
    relative,
    set_down,
    toward,
    turn_between,
)

# In hull lengths: the water between a ship and the one that she follows.
_INTERVAL = 0.5
# In the van she leaves her leader's captain more room.
_VAN_INTERVAL = 1
# The least that is safe, whatever she is told.
NEAREST = 0.25
# In degrees off her leader's heading: how she may edge in, and how far off it she may end.
_EDGINGS = (0, 10, -10, 25, -25)
_ASKEW = 15
# Of her longest run.
_SLOW = 0.6
# In hull lengths: what it is worth to keep out of her leader's way, and to lie still.
_BARRING, _EFFORT = 10, 0.1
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


def is_ahead(body: Body, leader: Ship) -> bool:
    """Whether she is a friend who lies before her leader's beam."""
    return (
        not leader.is_enemy_of(body[0])
        and relative(leader.pose, middle(body))[0] > leader.hull.length / 2
    )


def is_in_track(body: Body, leader: Ship, track: Sequence[Point], end: Pose) -> bool:
    """Whether her leader would touch her on the way to `end`, or just beyond it."""
    bow = end.ahead(leader.hull.length * (0.5 + NEAREST)).point
    way = shapely.LineString([leader.pose.point, *track, bow])
    return any(way.distance(ship.shape) < leader.hull.beam / 2 - TOLERANCE for ship in body)


def is_in_line(pose: Pose, goal: Pose) -> bool:
    return abs(turn_between(pose.heading, goal.heading)) <= _ASKEW


def is_across(body: Body, leader: Ship, station: str) -> bool:
    """Whether her station is on her leader's other side."""
    beside = station in (TO_PORT, TO_STARBOARD) and not _is_astern(body, leader)
    return beside and side_of(leader, body[0]) != station


def from_astern(body: Body, goal: Pose, radius: float) -> Point | None:
    """A place, or if she would reach it on the wrong heading, a mark astern of it to go round.
    None at that mark: she is to turn there, and not to back into her place."""
    (ahead, aside), length = relative(goal, middle(body)), body[0].hull.length
    going_back = abs(turn_between(body[0].pose.heading, goal.heading)) > 90
    behind = ahead < (-length - radius if going_back else 0)
    if not radius or math.hypot(ahead, aside) < length:
        return goal.point
    if behind:
        return None if going_back else goal.point
    return set_down([(-length - 2 * radius, math.copysign(2 * radius, aside))], goal)[0]


def round_her(body: Body, leader: Ship, point: Point) -> Point:
    """The point, or if her leader lies across the way, a mark off her bow or quarter."""
    hull, here = body[0].hull, middle(body)

    def is_barred(*way: Point) -> bool:
        return bool(leader.shape.distance(shapely.LineString(way)) < hull.beam / 4)

    if leader.shape.distance(shapely.Point(point)) < hull.beam / 4 or not is_barred(here, point):
        return point
    along, out = (
        (leader.hull.length + hull.length) / 2,
        (leader.hull.beam + hull.beam + hull.length) / 2,
    )
    corners = set_down([(f * along, s * out) for f in (1, -1) for s in (1, -1)], leader.pose)
    marks = (m for m in corners if math.dist(here, m) > hull.length / 2 and not is_barred(here, m))
    return min(
        marks,
        key=lambda m: (is_barred(m, point), math.dist(here, m) + math.dist(m, point)),
        default=point,
    )


def on_station(leader: Ship, end: Pose, station: str, rank: Sequence[Follower]) -> Point:
    """The place of the last of `rank`, who lie outward from a leader that ends at `end`."""
    body, place = rank[-1].body, _outward(leader, end, station, rank)
    if station == IN_THE_VAN and not leads(body, leader) and end.point != leader.pose.point:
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


def keeping_up(
    handling: Handling[Any, Any], body: Body, goal: Pose, leader: Ship, end: Pose, ahead: bool
) -> list[Plot]:
    """Her moves, the best first, toward a place that goes on with a leader who ends at `end`.
    Unless she is to be `ahead`, she keeps out of her leader's way."""
    length, beam = body[0].hull
    onward = max(math.dist(leader.pose.point, end.point), length)
    lane = shapely.LineString([end.point, end.ahead(2 * onward).point])

    def cost(plot: Plot) -> float:
        pose = _end_of(body, plot)
        # Where her heading would take her next counts as much as where she is.
        off = sum(math.dist(pose.ahead(run).point, goal.ahead(run).point) for run in (0, onward))
        askew = math.radians(pose.heading - end.heading)
        room = (leader.hull.beam + abs(math.cos(askew)) * beam + abs(math.sin(askew)) * length) / 2
        gaps = (lane.distance(shapely.Point(each.point)) for each in plot.ends.values())
        room += NEAREST * length
        bars: float = 0 if ahead else max(0, 1 - min(gaps) / room)
        moves = plot.clauses[0].verb.name != "hold"
        return float(off + length * (_BARRING * bars + _EFFORT * moves))

    plots = _spread(handling, body, goal)
    return sorted((plot for plot in plots if plot.clauses[0].verb.name != "back"), key=cost)


def in_step(handling: Handling[Any, Any], body: Body, goal: Pose) -> list[Plot]:
    """Runs straight ahead that end at a place, the nearest first."""

    def off(plot: Plot) -> float:
        return math.dist(_end_of(body, plot).point, goal.point)

    plots = _spread(handling, body, goal)
    runs = (plot for plot in plots if not any(map(turn_of, plot.clauses)))
    return sorted((plot for plot in runs if off(plot) <= ON_STATION * body[0].hull.length), key=off)


def near_enough(handling: Handling[Any, Any], body: Body) -> float:
    """How far off her place she may rest. One who turns in jerks cannot mend a small miss."""
    return float(ON_STATION * body[0].hull.length + handling.turning_circle(body).slack / 4)


def coming_to_rest(
    handling: Handling[Any, Any], body: Body, goal: Pose, leader: Ship
) -> list[Plot]:
    """Moves that leave her at a place and on its heading, and then those after which one would."""
    plots, start = _spread(handling, body, goal)[1:], Pose(*middle(body), body[0].pose.heading)
    ends, near = [_end_of(body, plot) for plot in plots], near_enough(handling, body)
    room = leader.hull.radius + body[0].hull.length / 2
    # One that can back water is rowed, and so will have the same moves on any heading.
    rowed = any(plot.clauses[0].verb.name == "back" for plot in plots)
    # She must come in slowly, or her way would carry her past.
    runs = [sum(_run_of(leg) for leg in plot.clauses) for plot in plots]
    slow = _SLOW * max(runs, default=0)
    steps = [
        (*relative(start, end.point), end.heading - start.heading, run)
        for end, run in zip(ends, runs, strict=True)
        if rowed and run <= slow
    ]
    ahead, aside, turn, then = np.array([(0, 0, 0, 0), *steps], dtype=float).T
    found = []
    for plot, end, run in zip(plots, ends, runs, strict=True):
        forward, across = relative(end, goal.point)
        off = np.hypot(ahead - forward, aside - across) / near
        askew = np.abs((end.heading + turn - goal.heading + 180) % 360 - 180) / _ASKEW
        misses = np.where((run <= slow) | (then >= run / 2), np.maximum(off, askew), np.inf)
        if misses[0] <= 1:
            found.append((round(misses[0], 3), plot))
        elif misses.min() <= 1 and math.dist(end.point, leader.pose.point) > room:
            found.append((round(1 + misses.min(), 3), plot))
    return [plot for _, plot in sorted(found, key=lambda each: each[0])]


def _run_of(leg: Clause) -> float:
    return leg.amount if leg.verb.name == "ahead" and isinstance(leg.amount, int | float) else 0


def _spread(handling: Handling[Any, Any], body: Body, goal: Pose) -> list[Plot]:
    """With some that edge her sideways and end on the goal's heading."""
    pose = Pose(*middle(body), body[0].pose.heading)
    square, run = turn_between(pose.heading, goal.heading), -relative(goal, pose.point)[0]
    ways = (Way(square + edge, run * n / 4, -edge) for edge in _EDGINGS for n in (4, 3, 2, 1))
    edging = [plot for way in ways if run > 0 and (plot := handling.along(body, way))]
    direct = turn_between(pose.heading, bearing(pose.point, goal.point))
    return [*handling.plots(body, [direct, square]), *edging]


def _end_of(body: Body, plot: Plot) -> Pose:
    if len(plot.ends) < len(body):
        # Of a column, only the head's move is plotted.
        return plot.ends[body[0].code].ahead(-behind_head(body))
    ends = [plot.ends[ship.code] for ship in body]
    return Pose(*_mean([end.point for end in ends]), ends[0].heading)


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


def backing_off(handling: Handling[Any, Any], body: Body, leader: Ship) -> list[Plot]:
    """Moves astern, the longest first, if her bows are foul of a friend whom she follows."""
    ship = body[0]
    foul = not is_in_line(ship.pose, leader.pose) and relative(ship.pose, leader.pose.point)[0] > 0
    if not (foul and ship.touches(leader)) or leader.is_enemy_of(ship):
        return []
    astern = (plot for plot in handling.plots(body, [0]) if plot.clauses[0].verb.name == "back")
    return sorted(astern, key=lambda plot: -math.dist(plot.ends[ship.code].point, ship.pose.point))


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
