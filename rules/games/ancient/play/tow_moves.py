"""Move a tow: straight ahead, or turning one ship at a time."""

import math
from dataclasses import replace
from itertools import pairwise

from rules.battle.play.courses import Course
from rules.games.ancient.play.towing import part
from rules.games.ancient.ship import AncientTurn, Galley, Sea, Tow
from rules.sea.geometry import Point, bearing, relative, toward
from rules.sea.legs import Leg
from rules.sea.route import route
from rules.sea.steering import Steersman
from rules.sea.terrain import landfall
from rules.words import counted

# The slack in a hawser that lets each hull swing clear of the next.
_SLACK = 0.1
_ARC_STEPS = 9
# A tow does not turn for less than this.
_SQUARE_OFF = 0.2


def haul_toward(steersman: Steersman, goal: Point, speed: float, ships: int) -> list[Leg]:
    """A tow keeps its heading or turns square, so it goes as a rook does."""
    if angle := _turn_for_home(steersman, speed, ships):
        return [Leg(angle=angle, time=1)]
    mark, *onward = route(steersman.traffic.chart, steersman.pose.point, goal)
    forward, aside = relative(steersman.pose, mark)
    over_the_edge = bool(steersman.exit and not onward)
    for run in (min(speed, forward + over_the_edge), min(speed, forward, 1.0)):
        legs = [Leg(run, time=1)]
        if forward > _SQUARE_OFF and not steersman.first_foul(legs):
            return legs
    if abs(aside) > _SQUARE_OFF or forward < -_SQUARE_OFF:
        return [Leg(angle=math.copysign(90, aside), time=1)]
    return []


def _turn_for_home(steersman: Steersman, speed: float, ships: int) -> float:
    """The turn, if any, that starts the quickest straight run to her own edge."""
    chart, pose, ways = steersman.traffic.chart, steersman.pose, []
    for angle in (0, 90, -90, 180):
        end = steersman.exit and landfall(chart, pose.turned(angle), steersman.exit)
        if speed and end and len(route(chart, pose.point, end)) == 1:
            ways.append((ships * abs(angle) / 90 + math.dist(pose.point, end) / speed, angle))
    return min(min(ways, default=(0, 0))[1], 90)


def tow_courses(table: Sea, tow: Tow, course: Course) -> dict[str, Course]:
    """The whole tow's move, given its tower's. A turn under way goes on by itself."""
    ships = [table.ships[code] for code in tow.ships]
    tower, leg = ships[0], next(iter(course.legs), Leg())
    if angle := tow.swing or leg.angle:
        return _swing(ships, angle, tow.swung)
    if not leg.distance:
        return {}
    dragged = Leg(time=1, slip=toward((0.0, 0.0), tower.pose.heading, leg.distance))
    return {
        ship.code: replace(
            course,
            legs=[leg if ship.pose.heading == tower.pose.heading else dragged],
            party=tower.code,
        )
        for ship in ships
    }


def _swing(ships: list[Galley], angle: float, done: int) -> dict[str, Course]:
    """The tower pivots; then each turn one more ship swings round to lie astern of her."""
    centre = ships[0].pose.point
    if not done:
        courses, reach = {ships[0].code: Course([Leg(time=0.3), Leg(angle=angle, time=0.7)])}, 0.0
        for ahead, ship in pairwise(ships):
            now = math.dist(centre, ship.pose.point)
            reach = max(now, reach + ahead.hull.radius + ship.hull.radius + _SLACK)
            slip = toward((0.0, 0.0), bearing(centre, ship.pose.point), reach - now)
            courses[ship.code] = Course([Leg(time=0.3, slip=slip)])
        return courses
    ship = ships[done]
    start, radius = bearing(centre, ship.pose.point), math.dist(centre, ship.pose.point)
    arc = [toward(centre, start + angle * n / _ARC_STEPS, radius) for n in range(_ARC_STEPS + 1)]
    legs = [
        Leg(angle=angle / _ARC_STEPS, time=1 / _ARC_STEPS, slip=(b[0] - a[0], b[1] - a[1]))
        for a, b in pairwise(arc)
    ]
    return {ship.code: Course(legs, party=ships[0].code)}


def count_swings(turn: AncientTurn, courses: dict[str, Course], stopped: set[str]) -> None:
    """After the move: note how far each turning tow has come round, or part it if it fouled."""
    table = turn.table
    for tow in list(table.tows):
        ship = table.ships[tow.ships[tow.swung]]
        angle = round(sum(leg.angle for leg in courses.get(ship.code, Course([])).legs))
        if not angle:
            continue
        if ship.code in stopped:
            part(table, ship)
            turn.tell("tow", "15.4", "{ship} fouls as she swings round, and the tow parts.", ship)
            continue
        tow.swing, tow.swung = angle, tow.swung + 1
        left = len(tow.ships) - tow.swung
        text = f"{{ship}} is turning her tow: {counted(left, 'more turn')}."
        if not left:
            tow.swing, tow.swung, text = 0, 0, "{ship} has brought her tow round."
        turn.tell("tow", "15.3", text, table.ships[tow.ships[0]])
