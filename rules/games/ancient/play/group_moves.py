"""Plan a group's move: forming up, advancing, turning together or by the lead, breaking."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate, groupby, pairwise
from typing import Literal

from rules.battle.play.courses import Course
from rules.games.ancient.book import Book
from rules.games.ancient.play.formations import array_of, in_order
from rules.games.ancient.play.plotting import inches_asked, square_turn
from rules.games.ancient.ship import AncientView, Array, Galley, Sea
from rules.games.ancient.verbs import BREAK, COLUMN, KYKLOS, LINE
from rules.orders.language import AHEAD, MOVE, PORT, STARBOARD
from rules.orders.order import Clause, Order, Orders, rank
from rules.sea.geometry import Point, Pose, bearing, relative, toward, turn_between
from rules.sea.legs import Leg

Kind = Literal["form", "advance", "turn", "follow", "break", "none"]
# The gaps that captains leave: room for oars abreast, and for a pivot in file.
_ABREAST = 0.7
_IN_FILE = 0.3
_SWINGING = 0.1
# With a neighbour this near, a bow that veered would foul her.
_VEERING = 0.3


@dataclass(frozen=True)
class Manoeuvre:
    order: Order
    array: Array
    ships: list[Galley]
    kind: Kind
    # Moves made in step, and the places that a manoeuvre of several turns ends in.
    courses: dict[str, Course] = field(default_factory=dict)
    stations: dict[str, Pose] = field(default_factory=dict)

    @property
    def rowed_to(self) -> dict[str, Pose]:
        """The stations that captains steer for by themselves."""
        free = (ship for ship in self.ships if self.kind == "form" and not absent(ship))
        return {ship.code: self.stations[ship.code] for ship in free}


def absent(ship: Galley) -> bool:
    """She keeps her place in the group, but takes no part this turn."""
    return ship.immobile or ship.conduct == "attack-nearest"


def members(table: Sea, order: Order) -> list[Galley]:
    """The ships named in a group's order that can take part in it."""
    return [
        ship
        for ship in (table.ships[code] for code in order.company)
        if ship.in_play and not (ship.crippled or ship.mast_up)
        if not (table.tow_of(ship) or table.grappled_to(ship))
    ]


def angle_of(order: Order) -> float:
    turns = (c for c in order.clauses if c.verb in (PORT, STARBOARD))
    return sum(float(c.amount or 0) * (1 if c.verb is STARBOARD else -1) for c in turns)


def top_speed(array: Array, ships: list[Galley], book: Book) -> float:
    bonus = book.formation.column_bonus if array == "column" else 0
    return min(ship.helm(book).ahead for ship in ships) + bonus


def distance_of(order: Order, speed: float) -> float:
    return sum(inches_asked(clause, speed) for clause in order.clauses if clause.verb is AHEAD)


def plan_all(view: AncientView, orders: Orders) -> list[Manoeuvre]:
    """This turn's manoeuvre for each of one side's groups."""
    groups = [*orders.companies(), *turning_together(view, orders)]
    return [plan(view, o) for o in groups if view.table.ships[o.ship].side == view.side]


def turning_together(view: AncientView, orders: Orders) -> Iterator[Order]:
    """Neighbours in a formation who are each told to turn 90° change it, as if by one order."""
    table = view.table
    for formation in (each for each in table.formations if each.array != "kyklos"):
        into = Clause(COLUMN if formation.array == "line" else LINE)
        for turn, alike in groupby(formation.ships, lambda c: square_turn(orders.get(c, MOVE))):
            codes = tuple(sorted(alike, key=rank))
            ships = [table.ships[code] for code in codes]
            if turn and array_of(ships, view.book.formation.gap) == formation.array:
                yield Order(codes[0], (into, turn), codes)


def plan(view: AncientView, order: Order) -> Manoeuvre:
    whole = _plan(view, order, members(view.table, order))
    missing = {ship.code for ship in whole.ships if absent(ship)}
    if missing and whole.kind == "follow":
        return replace(whole, courses={})
    return replace(whole, courses={c: way for c, way in whole.courses.items() if c not in missing})


def array_asked(order: Order) -> Array:
    return "kyklos" if order.verb is KYKLOS else "column" if order.verb is COLUMN else "line"


def _plan(view: AncientView, order: Order, ships: list[Galley]) -> Manoeuvre:
    table, book, array, angle = view.table, view.book, array_asked(order), angle_of(order)
    manoeuvre = partial(Manoeuvre, order, array, ships)
    present, kept = array_of(ships, book.formation.gap), view.kept.stations
    if order.verb is BREAK:
        return manoeuvre("break", _scatter(table, ships, book))
    if len(ships) < 2:
        return manoeuvre("none")
    under_way = order.carried and all(ship.code in kept for ship in ships)
    if under_way and not angle:
        return manoeuvre("form", stations={ship.code: kept[ship.code] for ship in ships})
    if under_way or (angle and present == array == "column"):
        leader, *astern = in_order("column", ships)
        spot = leader.pose.ahead(_room_to_swing(leader, astern))
        pivot = kept[leader.code] if under_way else spot.turned(angle).stored()
        return manoeuvre("follow", _by_the_lead(ships, pivot), {s.code: pivot for s in ships})
    if angle and present in (None, array):
        return manoeuvre("none")
    if array == "kyklos":
        return manoeuvre("form", stations=_ring(ships))
    speed = top_speed(array, ships, book)
    distance = min(speed, distance_of(order, speed))
    if present == array:
        ahead = Course([Leg(distance, time=1)] if distance else [])
        return manoeuvre("advance", {ship.code: ahead for ship in ships})
    if present:
        angle = angle or _toward_enemy(table, ships)
        return manoeuvre("turn", _turn_together(ships, present, angle))
    return manoeuvre("form", stations=_stations(array, ships, distance))


def _centre(ships: list[Galley]) -> Point:
    return sum(s.pose.x for s in ships) / len(ships), sum(s.pose.y for s in ships) / len(ships)


def _toward_enemy(table: Sea, ships: list[Galley]) -> float:
    here = Pose(*_centre(ships), ships[0].pose.heading)
    nearest = min(table.enemies(ships[0]), key=lambda e: math.dist(e.pose.point, here.point))
    return 90 if relative(here, nearest.pose.point)[1] > 0 else -90


def _places(widths: list[float], gap: float) -> list[float]:
    """The centres of ships of these widths in a row, about its middle."""
    places = [0.0, *accumulate((a + b) / 2 + gap for a, b in pairwise(widths))]
    return [place - sum(places) / len(places) for place in places]


def _dressed(array: Array, ships: list[Galley]) -> list[float]:
    if array == "line":
        return _places([ship.hull.beam for ship in ships], _ABREAST)
    return _places([ship.hull.length for ship in ships], _IN_FILE)


def _stations(array: Array, ships: list[Galley], distance: float) -> dict[str, Pose]:
    """About the group's middle, on the heading of the first ship named."""
    guide = Pose(*_centre(ships), ships[0].pose.heading).ahead(distance)
    ordered, along = in_order(array, ships, guide), guide.heading + (90 if array == "line" else 180)
    return {
        ship.code: Pose(*toward(guide.point, along, place), guide.heading).stored()
        for ship, place in zip(ordered, _dressed(array, ordered), strict=True)
    }


def _ring(ships: list[Galley]) -> dict[str, Pose]:
    centre, count = _centre(ships), len(ships)
    interval = max(ship.hull.length for ship in ships) + _IN_FILE
    radius = interval / (2 * math.sin(math.pi / count))
    ordered = sorted(ships, key=lambda ship: round(bearing(centre, ship.pose.point), 3))

    def stations(first: float) -> dict[str, Pose]:
        headings = (first + 360 * place / count for place in range(count))
        poses = (Pose(*centre, heading).ahead(radius).stored() for heading in headings)
        return {ship.code: pose for ship, pose in zip(ordered, poses, strict=True)}

    return min(
        map(stations, range(0, 360, 15)),
        key=lambda ring: sum(math.dist(s.pose.point, ring[s.code].point) ** 2 for s in ships),
    )


def _turn_together(ships: list[Galley], present: Array, angle: float) -> dict[str, Course]:
    """Hulls are longer than they are wide, so the ships open out to pivot and then dress."""
    ordered = in_order(present, ships)
    origin = Pose(*_centre(ships), ships[0].pose.heading)
    along = origin.heading + (90 if present == "line" else 180)
    opened = _places([ship.hull.length for ship in ordered], _SWINGING)
    closed = _dressed("column" if present == "line" else "line", ordered)
    courses = {}
    for ship, wide, final in zip(ordered, opened, closed, strict=True):
        first, last = (toward(origin.point, along, place) for place in (wide, final))
        turn = turn_between(ship.pose.heading, origin.heading + angle)
        courses[ship.code] = Course(
            [
                Leg(time=0.3, slip=(first[0] - ship.pose.x, first[1] - ship.pose.y)),
                Leg(angle=turn, time=0.4),
                Leg(time=0.3, slip=(last[0] - first[0], last[1] - first[1])),
            ]
        )
    return courses


def has_turned(ship: Galley, pivot: Pose) -> bool:
    return abs(turn_between(ship.pose.heading, pivot.heading)) < 1


def _by_the_lead(ships: list[Galley], pivot: Pose) -> dict[str, Course]:
    """One ship a turn comes up to the spot and pivots, as those before her draw ahead."""

    def from_pivot(ship: Galley) -> float:
        return math.dist(ship.pose.point, pivot.point)

    turned = sorted((ship for ship in ships if has_turned(ship, pivot)), key=from_pivot)
    waiting = sorted((ship for ship in ships if not has_turned(ship, pivot)), key=from_pivot)
    if not waiting:
        return {}
    following, courses = waiting[0], {}
    if turned:
        room = turned[0].hull.radius + following.hull.radius + _IN_FILE - from_pivot(turned[0])
        courses = {ship.code: Course([Leg(max(room, 0.0), time=0.4)]) for ship in turned}
    to_spot = max(0.0, relative(following.pose, pivot.point)[0])
    close_up = max(0.0, to_spot - _room_to_swing(following, waiting[1:]))
    pause = Leg(time=0.25)
    courses |= {ship.code: Course([pause, Leg(close_up, time=0.4)]) for ship in waiting[1:]}
    turn = Leg(angle=turn_between(following.pose.heading, pivot.heading), time=0.35)
    return courses | {following.code: Course([pause, Leg(to_spot, time=0.4), turn])}


def _room_to_swing(ship: Galley, astern: list[Galley]) -> float:
    """How far she must draw away from the next in file before she can pivot."""
    return max(0.0, _SWINGING - ship.range_to(astern[0])) if astern else 0.0


def _scatter(table: Sea, ships: list[Galley], book: Book) -> dict[str, Course]:
    """A line charges out in a fan, where it has room. A column veers to each side in turn."""
    courses = {}
    for ship in ships:
        formation = table.formation_of(ship)
        if not formation:
            continue
        place, last = formation.ships.index(ship.code), len(formation.ships) - 1
        veers = {"line": (2 * place - last) / last, "column": (-1) ** place, "kyklos": 0}
        if formation.array == "line" and 0 < place < last and table.near(ship, _VEERING):
            veers["line"] = 0
        helm = ship.helm(book)
        legs = [Leg(angle=veers[formation.array] * book.veer), Leg(helm.ahead)]
        courses[ship.code] = Course(helm.timed(legs))
    return courses
