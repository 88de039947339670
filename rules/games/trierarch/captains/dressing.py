"""Bring a group exactly to a place, as it must be to form one group with the friends beside it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product

from rules.battle.plans.steering import ways_to
from rules.games.trierarch.play.bases import GRAZE, SIDE, angle_off, offset, overlapping
from rules.games.trierarch.play.formation import Formation, Leg, Legs, tidied
from rules.games.trierarch.play.groups import codes
from rules.games.trierarch.play.manoeuvre import Manoeuvre
from rules.games.trierarch.play.obstacles import Waters
from rules.orders.order import TO_PORT, TO_STARBOARD
from rules.sea.geometry import Pose, relative, within

# In SL and degrees. A place so near to one beside a friend is taken to mean that one.
_NEARLY, _ASKEW = 0.5, 5
# In degrees: too little to part two bases' corners.
_SQUARE = 0.05
# The straight runs that are tried before a way's first wheel, and after its last.
_OPENINGS = (0, SIDE, 2 * SIDE)
_CLOSINGS = (0, SIDE / 2, SIDE, 2 * SIDE, 3 * SIDE)
# How many of the cheapest ways are tried for clear water.
_MOST_TRIED = 80


def snapped(goal: Formation, friends: Sequence[Pose]) -> Formation:
    """Set edge to edge with a friend, if it is nearly so. Points are typed in round figures."""
    for (code, pose), friend in product(goal.poses().items(), friends):
        if math.dist(pose.point, friend.point) < 2 * SIDE and angle_off(pose, friend) <= _ASKEW:
            ahead, abeam = map(_in_line, relative(friend, pose.point))
            if max(abs(ahead), abs(abeam)) == SIDE:
                return goal.placing(code, offset(friend, ahead, abeam))
    return goal


def _in_line(distance: float) -> float:
    exact = round(distance / SIDE) * SIDE
    return exact if abs(distance - exact) <= _NEARLY else distance


def beside(body: Formation, leader: Pose, station: str, others: Sequence[Pose]) -> Formation:
    """The nearest free place on that side of a leader or astern of it: at the end of its line."""
    hand = {TO_PORT: -1, TO_STARBOARD: 1}.get(station, 0)
    if hand:
        code = min(body.places, key=lambda c: (round(hand * body.places[c][1]), -body.places[c][0]))
    else:
        # Of the front rank, the one that is nearest to the leader's wake when they face alike.
        aside = relative(leader, body.front.point)[1]
        code = min(
            body.places, key=lambda c: (-round(body.places[c][0]), abs(body.places[c][1] + aside))
        )
    spots = (offset(leader, 0 if hand else -n * SIDE, hand * n * SIDE) for n in count(1))
    return next(
        place
        for place in (body.placing(code, spot) for spot in spots)
        if not any(
            overlapping(*pair, 4 * GRAZE) for pair in product(place.poses().values(), others)
        )
    )


def is_at(body: Formation, goal: Pose) -> bool:
    return (
        math.dist(body.front.point, goal.point) <= GRAZE and angle_off(body.front, goal) <= _SQUARE
    )


def moves_to(helm: Manoeuvre, goal: Pose, bases: Sequence[Mapping[str, Pose]]) -> list[Legs]:
    """The fewest PIPs' worth of moves that bring the front exactly to a goal, or none if no clear
    way is found. `bases` has the others as they will lie, for each move that it may take."""
    body, most, own = helm.body, len(bases), codes(helm.group)
    later = ({code: pose for code, pose in each.items() if code not in own} for each in bases[1:])
    waters = [helm.waters, *(Waters(helm.table.chart, each) for each in later)]
    if math.dist(body.front.point, goal.point) > most * helm.pace:
        return []
    # With a wheel of almost 180°, the runs before and after it can be of any length.
    ways = (way for way in _ways(helm, goal) if within(body.length(*way), most * helm.pace))
    found = (_in_moves(helm, way) for way in dict.fromkeys(ways))

    def cost(moves: list[Legs]) -> tuple[int, float]:
        backs = sum(legs[0].kind == "ahead" and legs[0].amount < 0 for legs in moves)
        length = sum(body.length(*legs) for legs in moves)
        return len(moves) + backs * helm.book.command.backing, round(length, 2)

    for moves in sorted((each for each in found if 0 < len(each) <= most), key=cost)[:_MOST_TRIED]:
        here = body
        for legs, water in zip(moves, waters, strict=False):
            made = water.pass_along(here, legs).legs
            if not is_at(here.after(*made), (here := here.after(*legs)).front):
                break
        else:
            return moves
    return []


def _ways(helm: Manoeuvre, goal: Pose) -> Iterator[Legs]:
    """A wheel, a run and a wheel, perhaps with a run before or after, which may be astern."""
    body, astern = helm.body, helm.pace * helm.book.moving.astern
    backs = () if helm.file else (-astern, -astern / 2)
    # What is left of a way can be too slight to be found again as two wheels.
    ahead = relative(body.front, goal.point)[0]
    ways = [*body.ways_to(goal, 0), *([(Leg("ahead", ahead),)] if backs or ahead > 0 else ())]
    # A column must end with a run that is long enough to straighten it.
    tail = SIDE * len(helm.file) - SIDE / 2 if helm.file else 0
    openings = (*_OPENINGS, *(backs and (-astern, -2 * astern)))
    for first, last in product(openings, (*(tail + each for each in _CLOSINGS), *backs)):
        for way, _ in ways_to(body.front.ahead(first), goal.ahead(-last), body.width / 2):
            between = Leg("wheel", way.turn), Leg("ahead", way.run), Leg("wheel", way.last_turn)
            ways.append((Leg("ahead", first), *between, Leg("ahead", last)))
    for legs in ways:
        rowed = tidied(*(each for each in legs if each.kind != "slide"))
        if not is_at(body.after(*rowed), goal):
            continue
        if not (tail and rowed[1:]) or (
            rowed[-1].kind == "ahead" and within(tail, rowed[-1].amount)
        ):
            yield rowed


def _in_moves(helm: Manoeuvre, way: Legs) -> list[Legs]:
    """Cut where a move's length or its wheeling runs out. Backing is a move of its own."""
    moves: list[list[Leg]] = []
    rule, left, wheels = helm.book.moving, 0.0, {True: 0.0, False: 0.0}
    for leg in way:
        backs = leg.kind == "ahead" and leg.amount < 0
        left = 0 if backs else left
        while tidied(leg):
            hand = leg.amount > 0
            share = left / helm.body.length(leg)
            if leg.kind == "wheel":
                share = min(share, wheels[hand] / abs(leg.amount))
            if share < 1e-6:
                left = helm.pace * (rule.astern if backs else 1)
                wheels = dict.fromkeys(wheels, rule.wheel)
                moves.append([])
                continue
            # A hair that is over is within what every measurement allows.
            made = leg if abs(leg.amount) * (1 - share) < GRAZE else leg.part(share)
            moves[-1].append(made)
            left = max(left - helm.body.length(made), 0)
            wheels[hand] -= abs(made.amount) * (leg.kind == "wheel")
            leg = Leg(leg.kind, leg.amount - made.amount)
        left = 0 if backs else left
    return [legs for each in moves if (legs := tidied(*each))]
