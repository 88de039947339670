"""Towing: which ships may tow which, and how the tow follows her tug."""

import math
from collections.abc import Sequence
from itertools import pairwise

from rules.games.medieval.book import Book
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import Sea
from rules.games.medieval.verbs import TOW, TOWING
from rules.orders.close_action import CUT, LINES
from rules.orders.order import Orders
from rules.sea.geometry import Pose, relative, toward
from rules.sea.legs import Leg, waypoints

# A tow swings round her tug in short chords, and is eased out so that no chord cuts the tug.
_CHORD = 7.5
_EASED = 1.02
_EASING = 0.02


def tows(ship: Vessel, orders: Orders) -> bool:
    return orders.verb(ship.code, TOWING) is TOW and orders.verb(ship.code, LINES) is not CUT


def cannot_tow(table: Sea, book: Book, ship: Vessel) -> str:
    """Why she and the friends grappled with her could not tow, if all were told to."""
    held = table.grappled_to(ship)
    if len(held) != 1:
        return "she holds more than one ship" if held else "she holds no ship"
    tow, tugs = held[0], table.grappled_to(held[0])
    for each in (tow, *tugs):
        if why := table.fast(each):
            return f"{each.code} {why}"
    for tug in tugs:
        if why := tug.adrift(book):
            return f"{tug.code} {why}"
        if len(table.grappled_to(tug)) > 1:
            return f"{tug.code} holds another ship"
    larger = book.build(ship.kind).size > book.build(tow.kind).size
    if tow.fate or larger or len(tugs) >= book.grapple.tugs:
        return ""
    return (
        f"it takes {book.grapple.tugs} ships or a larger one to tow {tow.code} before she is taken"
    )


def in_tow(table: Sea, book: Book, ship: Vessel, orders: Orders) -> list[Vessel]:
    """The others that go where she goes: the tow, and any other tugs."""
    if not tows(ship, orders) or cannot_tow(table, book, ship):
        return []
    tow = table.grappled_to(ship)[0]
    tugs = [tug for tug in table.grappled_to(tow) if tug is not ship]
    return [tow, *tugs] if all(tows(tug, orders) for tug in tugs) else []


def settle_prizes(table: Sea, book: Book, orders: Orders) -> list[tuple[Vessel, Vessel]]:
    """Before the move, each tug takes or keeps one prize. The rest are let go, and returned."""
    slipped = []
    for ship in table.in_play():
        held = table.grappled_to(ship)
        if not tows(ship, orders):
            slipped += [(ship, prize) for prize in held if prize.fate]
        elif held:
            slipped += [(ship, prize) for prize in held if prize.fate][1:]
        elif ship.fighting:
            for prize in prizes_in_reach(table, book, ship)[:1]:
                table.grapple(ship, prize)
    for ship, prize in slipped:
        table.cast_off(ship, prize)
    return slipped


def prizes_in_reach(table: Sea, book: Book, ship: Vessel) -> list[Vessel]:
    near = (other for _, other in table.near(ship, book.grapple.reach))
    return [other for other in near if other.fate and other.side != ship.side and not other.doomed]


def keeping_station(tug: Pose, legs: Sequence[Leg], follower: Pose) -> list[Leg]:
    """The legs that carry a ship along with the tug as one body. For the tug, her own."""
    steps = [Leg(time=_EASING)]
    for leg in legs:
        count = max(1, math.ceil(abs(leg.angle) / _CHORD))
        step = leg.part(1 / count)
        steps += [step._replace(time=step.time * (1 - 2 * _EASING))] * count
    steps.append(Leg(time=_EASING))
    if follower == tug:
        return steps
    forward, abeam = relative(tug, follower.point)
    ease = _EASED if any(leg.angle for leg in legs) else 1
    scales = [1, *[ease] * (len(steps) - 1), 1]
    points = [
        toward(pose.ahead(forward * scale).point, pose.heading + 90, abeam * scale)
        for pose, scale in zip(waypoints(tug, steps), scales, strict=True)
    ]
    return [
        Leg(angle=step.angle, time=step.time, slip=(after[0] - before[0], after[1] - before[1]))
        for step, (before, after) in zip(steps, pairwise(points), strict=True)
    ]
