"""Find the units that can move as one: lines, blocks and columns."""

import math
from collections.abc import Sequence
from itertools import groupby

from rules.games.trierarch.book import Book
from rules.games.trierarch.play.bases import SIDE, angle_off, parallel, side_by_side, touching
from rules.games.trierarch.play.formation import Formation, Legs
from rules.games.trierarch.ship import Sea, Unit
from rules.sea.geometry import TOLERANCE, Pose, within
from rules.words import listed

Group = Sequence[Unit]
# Rounding at a slight bend can put the point of the wheel some way off.
_SLACK = 0.5


def codes(group: Group) -> tuple[str, ...]:
    return tuple(unit.code for unit in group)


def span(group: Group) -> str:
    """Such as "A1-A4 and A7"."""
    side, numbers = group[0].side, sorted(int(unit.code[1:]) for unit in group)
    parts = []
    for _, run in groupby(enumerate(numbers), key=lambda each: each[1] - each[0]):
        names = [f"{side}{n}" for _, n in run]
        parts += [f"{names[0]}-{names[-1]}"] if len(names) > 2 else names
    return listed(parts)


def pace(book: Book, group: Group) -> float:
    return min(book.types[unit.kind].speed for unit in group)


def groups_among(table: Sea, units: Group, *, bent: bool = True) -> list[Group]:
    """The largest groups that these units form. A unit in contact is always alone."""
    alone = [unit for unit in units if table.engaged(unit)]
    engaged, order = set(codes(alone)), {unit.code: n for n, unit in enumerate(units)}
    free = [unit for unit in units if unit.code not in engaged]
    found: list[Group] = [[unit] for unit in alone]
    for knot in _knots(free, any_facing=bent):
        found += [knot] if bent and column(knot) else _knots(knot, any_facing=False)
    return sorted(found, key=lambda group: order[group[0].code])


def _knots(units: Group, *, any_facing: bool) -> list[Group]:
    def joined(one: Pose, other: Pose) -> bool:
        if math.dist(one[:2], other[:2]) > 1.5 * SIDE or not touching(one, other):
            return False
        return parallel(one, other) or (
            any_facing and bool(in_wake(one, other) or in_wake(other, one))
        )

    knots: list[set[str]] = []
    for index, unit in enumerate(units):
        near = {other.code for other in units[:index] if joined(unit.pose, other.pose)}
        merged = {unit.code}.union(*(knot for knot in knots if knot & near))
        knots = [knot for knot in knots if not knot & near] + [merged]
    return [[unit for unit in units if unit.code in knot] for knot in knots]


def in_wake(follower: Pose, leader: Pose) -> Legs:
    """The legs that take a follower to her leader's place, if she is next behind in a column."""
    if not touching(follower, leader) or not within(angle_off(follower, leader), 90):
        return ()
    body = Formation.of({"": follower})
    for legs in body.ways_to(body.placing("", leader).front, TOLERANCE):
        if within(sum(leg.amount for leg in legs if leg.kind == "ahead"), SIDE + _SLACK):
            return tuple(leg for leg in legs if leg.kind != "slide")
    return ()


def column(group: Group) -> list[Unit]:
    """The group from its head to its tail, if it is two or more in single file."""
    if len(group) > 2 and any(
        side_by_side(group[0].pose, u.pose, h)
        for u in group
        for h in (-1, 1)
        if parallel(group[0].pose, u.pose)
    ):
        return []
    behind = {
        leader.code: unit
        for unit in group
        for leader in group
        if unit is not leader and in_wake(unit.pose, leader.pose)
    }
    file = [unit for unit in group if unit.code not in codes(list(behind.values()))]
    if len(file) != 1 or not behind:
        return []
    while (follower := behind.pop(file[-1].code, None)) is not None:
        file.append(follower)
    return file if len(file) == len(group) else []
