"""Turn a group's order into this turn's move, going by where everything now stands."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import shapely

from rules.games.trierarch.captains.attacks import Attack
from rules.games.trierarch.play.bases import HALF, SIDE, face_struck, offset, square
from rules.games.trierarch.play.formation import Formation, Leg, Legs, tidied
from rules.games.trierarch.play.manoeuvre import Manoeuvre, Move
from rules.games.trierarch.play.momentum import run_into
from rules.games.trierarch.play.obstacles import EDGE, LAND, Passage
from rules.games.trierarch.ship import Unit
from rules.games.trierarch.verbs import ATTACK, BACK, HOLD, PORT, STARBOARD, TO, WITHDRAW
from rules.orders.order import Clause, Order, Orders
from rules.sea.coast import fattened
from rules.sea.geometry import Point, Pose, bearing, relative, toward, turn_between, within
from rules.sea.route import route
from rules.sea.terrain import OUTWARD, Chart, by_chart

_DETOURS = (0, -20, 20, -45, 45, -70, 70)
_MOST_APPROACHES = 5
_MOST_BACKS = 3
# In SL: what a move must gain to be worth making, and what a captain gives up to save a PIP.
_PROGRESS = 0.25
_STEADINESS = 0.5


@dataclass(frozen=True)
class Course:
    move: Move
    # Why an attack makes no contact this turn.
    why_not: str = ""
    # The intent needs no more moves.
    done: bool = False
    leaves: bool = False


def set_course(helm: Manoeuvre, order: Order, orders: Orders) -> Course:
    verb, first = order.verb, order.clauses[0]
    if verb is HOLD:
        return Course(Move())
    if verb is ATTACK and order.target:
        return _attack(helm, helm.table.ships[order.target], orders)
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


def _attack(helm: Manoeuvre, target: Unit, orders: Orders) -> Course:
    attack = Attack(helm, target)
    struck = attack.strike()
    if isinstance(struck, Move):
        return Course(struck, done=True)
    # Left to run on, it may have a wheel to contact that no steered move has room for.
    if run := run_into(helm, orders, target):
        return Course(run, done=True)
    move = _close(helm, attack)
    arrived = any(face_struck(end, target.pose) for end in move.ends.values())
    return Course(move, "" if arrived else struck)


def _close(helm: Manoeuvre, attack: Attack) -> Move:
    """The first part of a way to line up. A place that is crowded now may be free by then."""
    body, goal = helm.body, attack.target.pose.point
    wide = body.width > SIDE
    if len(_route(helm, goal)) == 1:
        if squaring := _square_up(helm, attack):
            return squaring
        passages = []
        for way in (attack.approaches or attack.ways(math.inf, attack.crowded))[:_MOST_APPROACHES]:
            passage = helm.attempt([leg for leg in way if leg.kind != "slide"])
            if passage.legs and not passage.met:
                return helm.finish(passage)
            passages.append(passage)
        # A line that swung aside for every obstacle would never come up square.
        if passages and wide and passages[0].met not in (LAND, EDGE):
            return helm.finish(passages[0])
    if attack.goals:
        goal = min((g.point for g in attack.goals), key=lambda g: math.dist(g, body.front.point))
    move = _steer(helm, goal)
    friend = move.met in helm.others and move.met not in helm.enemies
    # Too close to wheel, a unit can still get room by backing. A line has tried that already.
    cramped = attack.goals and not move.legs and not friend and not wide
    return helm.back(helm.pace) if cramped else move


def _square_up(helm: Manoeuvre, attack: Attack) -> Move | None:
    """Closing at a slant jams a front corner on the enemy, so keep to a way that is all clear."""
    if way := attack.clear_way():
        passage = helm.attempt([leg for leg in way if leg.kind != "slide"])
        # Some other way may miss the friend that this one meets.
        if passage.met in helm.others and passage.met not in helm.enemies:
            return None
        if passage.legs:
            return helm.finish(passage)
    # Backing is dear, and wasted on a target that is about to be somewhere else.
    if attack.target.way or not helm.enemies:
        return None
    astern = helm.pace * helm.book.moving.astern
    move = helm.back(astern)
    if not move.legs or move.met in helm.enemies:
        return None
    return move if any(attack.clear_way(astern * n) for n in range(1, _MOST_BACKS + 1)) else None


def _make_for(helm: Manoeuvre, goal: Point) -> Course:
    gap = math.dist(_middle(helm.body).point, goal)
    move = Move() if within(gap, HALF) else _steer(helm, goal)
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
        move = _steer(helm, toward(middle.point, OUTWARD[edge], far))
    if not move.legs and off > math.pi / 2:
        move = helm.back(astern)
    leaves = any(within(square(end).distance(beyond), 0) for end in move.ends.values())
    return Course(move, done=leaves, leaves=leaves)


def _steer(helm: Manoeuvre, goal: Point) -> Move:
    """One wheel and a run, whichever leaves least still to do."""
    body, most = helm.body, helm.book.moving.wheel
    marks = _route(helm, goal)
    left = _still_to_do(helm, goal)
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
    # Bows that are against something cannot wheel at all.
    return helm.back(SIDE) if met == EDGE or (far and _fixed(helm, met)) else Move(met=met)


def _fixed(helm: Manoeuvre, obstacle: str) -> bool:
    """Land, or a friend lying idle: there is no use in waiting for either to get out of the way."""
    unit = helm.table.ships.get(obstacle)
    if not unit or unit.side != helm.group[0].side:
        return obstacle == LAND
    return not unit.way and not helm.table.engaged(unit)


def _still_to_do(helm: Manoeuvre, goal: Point) -> Callable[[Formation], float]:
    def left(body: Formation) -> float:
        here = _middle(body)
        marks = _route(helm, goal, here.point)
        distance = sum(math.dist(*pair) for pair in pairwise([here.point, *marks]))
        turn = turn_between(here.heading, bearing(here.point, marks[0]))
        return distance + body.length(Leg("wheel", turn)) if distance > HALF else distance

    return left


def _middle(body: Formation) -> Pose:
    """The centre of its front rank."""
    return offset(body.front, -HALF, 0)


def _route(helm: Manoeuvre, goal: Point, start: Point | None = None) -> list[Point]:
    start = start or _middle(helm.body).point
    marks = route(_with_sea_room(helm.table.chart), start, goal)
    while len(marks) > 1 and math.dist(start, marks[0]) < HALF:
        marks = marks[1:]
    return marks


@by_chart
def _with_sea_room(chart: Chart) -> Chart:
    """Routes are laid for slim hulls, so a base is given a fatter coast to go round."""
    return fattened(chart, HALF, tolerance=0.2)
