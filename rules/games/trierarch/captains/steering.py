"""Turn any order but `attack` into this turn's move, going by where everything now stands."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import shapely

from rules.games.trierarch.captains.seamanship import Course
from rules.games.trierarch.play.bases import HALF, SIDE, offset, square
from rules.games.trierarch.play.formation import Formation, Leg, Legs, tidied
from rules.games.trierarch.play.groups import codes
from rules.games.trierarch.play.manoeuvre import Manoeuvre, Move
from rules.games.trierarch.play.obstacles import EDGE, LAND, Passage
from rules.games.trierarch.verbs import BACK, HOLD, PORT, STARBOARD, TO, WITHDRAW
from rules.orders.order import Clause, Order
from rules.sea.coast import fattened
from rules.sea.geometry import Point, Pose, Shape, bearing, relative, toward, turn_between, within
from rules.sea.route import route
from rules.sea.terrain import OUTWARD, Chart, by_chart, land

_DETOURS = (0, -20, 20, -45, 45, -70, 70)
# How many of the marks round the land one move might get past.
_MARKS = 4
# In moves: how far ahead he minds friends that lie idle.
_LOOKS_AHEAD = 2
# In SL: what a move must gain to be worth making, and what a captain gives up to save a PIP.
_PROGRESS = 0.25
_STEADINESS = 0.5


def set_course(helm: Manoeuvre, order: Order) -> Course:
    verb, first = order.verb, order.clauses[0]
    if verb is HOLD:
        return Course(Move())
    if verb is TO and first.point:
        return _make_for(helm, first.point)
    if verb is WITHDRAW:
        return _withdraw(helm)
    if verb is BACK:
        legs = plot(order.clauses, helm.body, helm.pace * helm.book.moving.astern)
        return Course(helm.back(helm.body.length(*legs)))
    return Course(helm.forward(plot(order.clauses, helm.body, helm.pace)))


def plot(clauses: Sequence[Clause], body: Formation, allowance: float) -> Legs:
    """A leg for each clause. Those that say "full" share what the others leave."""

    def leg(clause: Clause, full: float) -> Leg:
        amount = clause.amount or 0
        if isinstance(amount, str):
            amount = allowance / 2 if amount == "half" else full
        if clause.verb in (PORT, STARBOARD):
            return Leg("wheel", -amount if clause.verb is PORT else amount)
        return Leg("ahead", amount)

    left = max(allowance - body.length(*(leg(clause, 0) for clause in clauses)), 0)
    fulls = sum(clause.amount == "full" for clause in clauses)
    return tuple(leg(clause, left / max(fulls, 1)) for clause in clauses)


def _make_for(helm: Manoeuvre, goal: Point) -> Course:
    gap = math.dist(_middle(helm.body).point, goal)
    move = Move() if within(gap, HALF) else steer(helm, goal)
    return Course(move, done=not move.legs and gap <= helm.body.width + SIDE)


def _withdraw(helm: Manoeuvre) -> Course:
    table, middle = helm.table, _middle(helm.body)
    edge = table.fleets[helm.group[0].side].edge
    beyond = table.chart.beyond(edge)
    gap = min(unit.shape.distance(beyond) for unit in helm.group)
    if within(gap, 0) and not table.engaged(helm.group[0]):
        return Course(Move(), done=True, leaves=True)
    astern = helm.pace * helm.book.moving.astern
    off = math.radians(abs(turn_between(middle.heading, OUTWARD[edge])))
    wheeling = (gap + (off + 1) * helm.body.width) / helm.pace
    move = Move()
    if table.engaged(helm.group[0]) or gap < -math.cos(off) * astern * wheeling:
        move = helm.back(astern)
    if not move.legs and not table.engaged(helm.group[0]):
        far = beyond.distance(shapely.Point(middle.point)) + helm.body.width
        move = steer(helm, toward(middle.point, OUTWARD[edge], far))
    if not move.legs and off > math.pi / 2:
        move = helm.back(astern)
    leaves = any(within(square(end).distance(beyond), 0) for end in move.ends.values())
    return Course(move, done=leaves, leaves=leaves)


def steer(helm: Manoeuvre, goal: Point) -> Move:
    """One wheel and a run, whichever leaves least still to do."""
    body, most = helm.body, helm.book.moving.wheel
    marks = _route(helm, goal)
    idlers = _idlers_before(helm, marks[0])
    marks = [*_round(helm, idlers, marks[0]), *marks]
    left = _still_to_do(helm, marks, idlers)
    direct = 0.0
    for _ in range(4):
        # A wheel carries the group along as it turns, which changes the bearing.
        here = _middle(body.after(Leg("wheel", direct)))
        direct += turn_between(here.heading, bearing(here.point, marks[0]))
        direct = max(-most, min(most, direct))
    tried: list[tuple[float, Passage]] = []
    for angle in dict.fromkeys([0, *(max(-most, min(most, direct + d)) for d in _DETOURS)]):
        wheel = Leg("wheel", round(angle, 1))
        to_mark = max(relative(_middle(body.after(wheel)), marks[0])[0], 0)
        runs = [to_mark, helm.pace] if len(marks) > 1 and to_mark < helm.pace else [to_mark]
        for run in runs:
            passage = helm.attempt(tidied(wheel, Leg("ahead", run)))
            cost = left(body.after(*passage.legs)) - (0.0 if angle else _STEADINESS)
            tried.append((cost + 2 * SIDE * _fixed(helm, passage.met), passage))
        if angle and not passage.met:
            break
    # Far from the goal, turning toward it is worth doing even if it first adds to the distance.
    far = math.dist(_middle(body).point, goal) > body.width + SIDE
    to_beat = left(body) - _PROGRESS
    useful = [
        (cost, each)
        for cost, each in tried
        if each.legs and (cost < to_beat or (far and not each.met))
    ]
    if useful:
        return helm.finish(min(useful, key=lambda each: round(each[0], 2))[1])
    met = next((each.met for _, each in tried if each.met), "")
    if far and met and met not in (LAND, EDGE):
        # With no room to wheel where it lies, it may have some once it is clear of its line.
        passage = helm.attempt([Leg("ahead", SIDE), Leg("wheel", round(direct, 1))])
        if len(passage.legs) > 1:
            return helm.finish(passage)
    # Bows that are against something cannot wheel at all.
    return helm.back(SIDE) if met == EDGE or (far and _fixed(helm, met)) else Move(met=met)


def _fixed(helm: Manoeuvre, obstacle: str) -> bool:
    """Land, or a friend lying idle: there is no use in waiting for either to get out of the way."""
    unit = helm.table.ships.get(obstacle)
    if not unit or unit.side != helm.group[0].side:
        return obstacle == LAND
    return not unit.way and not helm.table.engaged(unit)


def _still_to_do(
    helm: Manoeuvre, marks: Sequence[Point], idlers: Shape
) -> Callable[[Formation], float]:
    """By the same marks from wherever the move ends, less those that it can then cut out."""
    shore = land(_with_sea_room(helm.table.chart))
    legs = [math.dist(*pair) for pair in pairwise(marks)]

    def left(body: Formation) -> float:
        here, passed = _middle(body), 0
        for n, mark in enumerate(marks[1:_MARKS], 1):
            rounded = math.dist(here.point, marks[n - 1]) < HALF
            line = shapely.linestrings([here.point, mark])
            if rounded or not (shore.intersects(line) or idlers.dwithin(line, body.width / 2)):
                passed = n
        distance = math.dist(here.point, marks[passed]) + sum(legs[passed:])
        turn = turn_between(here.heading, bearing(here.point, marks[passed]))
        forward, aside = relative(here, marks[passed])
        # A wide line would spend most of a move on a wheel that it can arrive without.
        arrives = distance <= HALF or (forward > 0 and within(abs(aside), HALF))
        return distance if arrives else distance + body.length(Leg("wheel", turn))

    return left


def _middle(body: Formation) -> Pose:
    """The centre of its front rank."""
    return offset(body.front, -HALF, 0)


def open_water(helm: Manoeuvre, goal: Point) -> bool:
    """Whether there is neither land nor an idle friend to go round."""
    line = shapely.linestrings([_middle(helm.body).point, goal])
    if land(helm.table.chart).intersects(line) or not _idlers_before(helm, goal).is_empty:
        return False
    return len(_route(helm, goal)) == 1


def _idlers_before(helm: Manoeuvre, mark: Point) -> Shape:
    """The first knot of idle friends that lies across the next few moves toward a mark."""
    start, own = _middle(helm.body).point, codes(helm.group)
    # Those beside the mark are no reason to turn away from it.
    far = min(math.dist(start, mark) - 2 * SIDE, _LOOKS_AHEAD * helm.pace)
    line = shapely.linestrings([start, toward(start, bearing(start, mark), max(far, 0))])
    near = helm.table.around(helm.group[0], far + helm.body.width + 3 * SIDE)
    bases = [square(u.pose, -HALF / 2) for u in near if u.code not in own and _fixed(helm, u.code)]
    if far <= 0 or not shapely.intersects(line, bases).any():
        return shapely.Polygon()
    knots = (each for each in shapely.get_parts(shapely.union_all(bases)) if each.intersects(line))
    knot: Shape = min(knots, key=shapely.Point(start).distance)
    # One that it is in the midst of must be left before it can be rounded.
    return shapely.Polygon() if knot.convex_hull.contains(shapely.Point(start)) else knot


def _round(helm: Manoeuvre, knot: Shape, mark: Point) -> list[Point]:
    """A point that clears one end of a knot: the nearer end, if the table has room there."""
    start, room, ends = _middle(helm.body).point, helm.body.width / 2, []
    course = bearing(start, mark)
    rim = [(x, y) for x, y in shapely.get_coordinates(knot).tolist()]
    rim.sort(key=lambda corner: turn_between(course, bearing(start, corner)))
    for corner, hand in ((rim[0], -90), (rim[-1], 90)) if rim else ():
        beam = bearing(start, corner) + hand
        if helm.table.chart.holds(toward(corner, beam, 2 * room - HALF / 2)):
            ends.append(toward(corner, beam, room))
    return sorted(ends, key=lambda end: round(math.dist(start, end) + math.dist(end, mark), 2))[:1]


def _route(helm: Manoeuvre, goal: Point) -> list[Point]:
    start = _middle(helm.body).point
    marks = route(_with_sea_room(helm.table.chart), start, goal)
    while len(marks) > 1 and math.dist(start, marks[0]) < HALF:
        marks = marks[1:]
    return marks


@by_chart
def _with_sea_room(chart: Chart) -> Chart:
    """Routes are laid for slim hulls, so a base is given a fatter coast to go round."""
    return fattened(chart, HALF, tolerance=0.2)
