"""Steer to ram or swipe: strike this turn if possible, or else get into position."""

from rules.battle.play.courses import Course
from rules.games.ancient.book import Book
from rules.games.ancient.captains.charges import RAMMING, SWIPING, Hunt
from rules.games.ancient.ship import Galley
from rules.sea.geometry import Point, relative, toward
from rules.sea.legs import Leg
from rules.sea.steering import Steersman
from rules.sea.terrain import Chart, is_land

# A rammer who cannot strike yet makes for a point this far off his target's beam.
_OFFING = 3
_CHASING = 1.5
_CHARGES_TRIED = 8


def hunt(steersman: Steersman, ship: Galley, target: Galley, book: Book, swiping: bool) -> Course:
    helm = steersman.helm
    charges = Hunt(ship, target, book, SWIPING if swiping else RAMMING).charges()
    for charge in charges[:_CHARGES_TRIED]:
        # She rows on through the point of impact, in case her prey is late or further off.
        legs = helm.timed(helm.fit([*charge.legs, Leg(helm.ahead)]))
        foul = steersman.first_foul(legs)
        if foul and foul[1] == target.code and foul[0] >= charge.time - 0.12:
            return Course(legs, impact=1.0 if swiping else charge.time)
    return Course(_stalk(steersman, target, swiping))


def _stalk(steersman: Steersman, target: Galley, swiping: bool) -> list[Leg]:
    """Steering straight at an enemy ends bow to bow, so he takes station off her side."""
    here, speed, chart = steersman.pose.point, steersman.helm.ahead, steersman.traffic.chart
    expected = target.pose.ahead(target.way)
    off_bow, offing, facing = 90, min(_OFFING, speed / 2 + 1), expected.point
    if swiping:
        off_bow = 35 if relative(expected, here)[0] > 0 else 145
    if off_bow > 90 and target.way > 0:
        # From astern he gains slowly, so he must start close, and on her course.
        offing, facing = _CHASING, expected.ahead(speed).point
    to_starboard = relative(target.pose, here)[1] > -0.01
    sides = (off_bow, -off_bow) if to_starboard else (-off_bow, off_bow)
    stations = [toward(expected.point, expected.heading + side, offing) for side in sides]
    stations.append(expected.ahead(-offing).point)
    station = next((each for each in stations if _has_sea_room(chart, each)), expected.point)
    return steersman.make_for(station, then_face=facing)


def _has_sea_room(chart: Chart, point: Point) -> bool:
    around = [point, *(toward(point, heading, 0.9) for heading in range(0, 360, 90))]
    return all(chart.holds(each) and not is_land(chart, each) for each in around)
