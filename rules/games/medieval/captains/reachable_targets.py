"""Find which enemies each of the computer admiral's ships could reach this turn."""

from dataclasses import replace
from typing import NamedTuple

from rules.battle.play.courses import Course, steady_courses
from rules.games.medieval.book import Sector
from rules.games.medieval.captains.collision_check import CollisionCheck
from rules.games.medieval.captains.intercept import expected_track
from rules.games.medieval.captains.pilot import Pilot
from rules.games.medieval.play.speed import Pace, timed
from rules.games.medieval.play.weather import drifts
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalView
from rules.sea.geometry import Pose, turn_between
from rules.sea.legs import split, waypoints
from rules.sea.traffic import Traffic


class Opening(NamedTuple):
    course: Course
    attack_speed: bool
    # Where her bow would strike, and how.
    sector: Sector
    glancing: bool


class Openings:
    def __init__(self, view: MedievalView) -> None:
        self.table, self.book = table, book = view.table, view.book
        self.courses = steady_courses(table, view.side) | drifts(table, book)
        self.traffic = Traffic(table.coast, [(s.code, s.hull, s.pose) for s in table.on_table()])
        self.under_way = {s.code for s in table.in_play() if s.way and s.side != view.side}
        for code, course in self.courses.items():
            self.traffic.expect(code, course.legs)

    def course_of(self, code: str) -> Course:
        return self.courses.get(code) or Course([])

    def find(self, ship: Vessel, target: Vessel, ramming: bool) -> Opening | None:
        if ship.adrift(self.book) or self.table.held(ship, by_prizes=False):
            return None
        pace, hers = Pace(self.table, self.book, ship), self.course_of(target.code)
        ignoring = self.under_way - {target.code}
        collision_check = CollisionCheck(self.table, ship, self.traffic, self.course_of, ignoring)
        expected = expected_track(target, hers)
        attack = not pace.no_attack
        if not (move := Pilot(pace, collision_check).strike(target, expected, attack, ramming)):
            return None
        course = Course(timed(move), impact=(collision_check.foul(move) or (1.0,))[0])
        here, there = _at(ship, course, course.impact), _at(target, hers, course.impact)
        sector = target.sector_at(here.ahead(ship.hull.radius).point, there)
        off_keel = 90 - abs(abs(turn_between(here.heading, there.heading)) - 90)
        glancing = sector in ("port", "starboard") and off_keel < self.book.ram.glancing_angle
        return Opening(course, attack, sector, glancing)

    def take(self, ship: Vessel, target: Vessel, opening: Opening) -> None:
        """Both ships will stop where they meet, and the rest must find room."""
        impact, hers = opening.course.impact + 0.05, self.course_of(target.code)
        stops = (ship, opening.course, impact), (target, hers, min(impact, hers.impact))
        for each, course, until in stops:
            self.courses[each.code] = replace(course, impact=until)
            self.traffic.expect(each.code, course.legs, until)


def _at(ship: Vessel, course: Course, time: float) -> Pose:
    return waypoints(ship.pose, split(course.legs, min(time, course.impact))[0])[-1]
