"""One ship's ways through the water: to a far mark, clear of everything, or up to another ship."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, pairwise, product

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.games.manowar.captains.candidate_moves import FULL, Choices, choices, toward
from rules.games.manowar.captains.collision_check import CollisionCheck, Report
from rules.games.manowar.captains.move_estimates import Reckoner
from rules.games.manowar.captains.moves import Move
from rules.games.manowar.captains.sea_room import lack_of_room
from rules.games.manowar.play.batteries import facing
from rules.games.manowar.play.drives import (
    Course,
    Segment,
    drives,
    helms,
    in_contact,
    turning_radius,
)
from rules.games.manowar.play.passage import Voyage, make_way, plain_voyage
from rules.games.manowar.play.weapons import gun_reach
from rules.games.manowar.ship import Warship, WarView
from rules.sea.coast import fattened
from rules.sea.geometry import TOLERANCE, Floats, Point, Pose, bearing, relative
from rules.sea.plane import Complexes, Poses, place
from rules.sea.route import route
from rules.sea.terrain import Chart, Edge, by_chart
from rules.sea.traffic import SHORE

Cost = Callable[[Poses], Floats]

# Where she aims to meet a hull, in its lengths ahead of its centre.
_SPOTS = (0, 0.35, -0.35)
# How many courses are tried from a contact.
_WRIGGLES = 4
_EASINGS = 12
# In degrees: a turn that takes her stern through its widest swing.
_STERN_CLEAR = 20
# In moves: ending with no room to turn, for a ship that cannot turn on the spot.
_LEE_SHORE = 0.8
_LOOKOUT = np.array([[1.0], [2.4]])
# In moves: shuffling about and going nowhere, which could otherwise go on for ever.
_MARKING_TIME = 2.5
# A move shorter than this many inches, with more than this many moves still to make, is no way
# out of a tight place. Ending one there costs this many moves.
_SHUFFLE = 3.0
_NEARLY_DONE = 0.5
_DEAD_END = 8.0
# In inches: stopped so short, she still counts as touching.
_SHORT_OF_A_BUMP = 0.003
# In degrees: the turns that are tried for a way out from among other ships.
_WAYS_OUT = (0, 45, -45, 90, -90, 20, -20, 180, -180)
# In inches: a move that gains less is creeping.
_CREEP = 1.1
# The sea's routes are laid for galleys. These hulls need this much more room.
_OFFING = 0.7
# No route goes out of its way for land that is further off than this.
_ROUNDING = 2.0


@by_chart
def _with_offing(chart: Chart) -> Chart:
    return fattened(chart, _OFFING, tolerance=0.1)


def at(ship: Warship, pose: Pose) -> Warship:
    return ship.model_copy(update={"pose": pose})


class Pilot:
    def __init__(self, view: WarView, ship: Warship) -> None:
        self.view, self.ship, self.moving = view, ship, view.book.moving_of(ship.kind)
        self.coast = view.table.coast
        self.reckoner = Reckoner(drives(ship, view.book), view.table.wind, self.moving)
        speeds = (max(drive.speed, drive.fast) for drive in self.reckoner.drives.values())
        self.reach = max([self.moving.back_off, *speeds])
        # Every hull that she could touch or fire on in this move.
        self.near = view.table.in_the_way(ship, self.reach + gun_reach(view.book, ship.kind))
        self._collisions = CollisionCheck(ship, self.near, self.coast, self.moving, self.reach)
        self.helms = helms(view, ship, self._collisions.alongside)
        self.spins = any(helm.spins for helm in self.helms)
        self._only_sails = all(helm.power == "sail" for helm in self.helms)
        self._wriggles = _WRIGGLES if self.spins else _EASINGS

    def passage_to(self, goal: Point, slack: float = 0) -> tuple[Point, Cost]:
        """The first mark to steer for, and the moves to the goal from any poses near her."""
        start, points = self.ship.pose.point, [goal]
        if self.coast.near_land([start, goal], _ROUNDING):
            points = route(_with_offing(self.coast.chart), start, goal)
        here, marks = place(self.ship.pose), [place(point) for point in points]
        reckoner = self.reckoner._replace(slack=max(slack, self.reckoner.slack))
        if len(marks) == 1:
            return goal, lambda poses: reckoner.moves_to(poses, marks[0])
        legs = Poses.of([Pose(*start, bearing(start, end)) for start, end in pairwise(points)])
        moves_by_leg = reckoner.moves_to(legs, np.array(marks[1:])).tolist()
        rest: Floats = np.array([sum(moves_by_leg[n:]) for n in range(len(marks))])

        def moves(poses: Poses) -> Floats:
            rounded = np.zeros(len(poses.places), int)
            for n, corner in enumerate(zip([here, *marks], marks, marks[1:], strict=False)):
                rounded += (rounded == n) & self._rounded(poses.places, *corner)
            return np.asarray(reckoner.moves_to(poses, np.take(marks, rounded)) + rest[rounded])

        return points[0], moves

    def _rounded(
        self, places: Complexes, last: complex, mark: complex, onward: complex
    ) -> NDArray[np.bool_]:
        """Close aboard a mark, past it, or outside the next leg: the land is inside the bend."""
        back = (onward - mark).conjugate()
        seen, inside = (places - mark) * back, ((last - mark) * back).imag
        close = np.abs(places - mark) < self.ship.hull.length
        return close | (seen.real > 0) | (seen.imag * inside < 0)

    def choices(self, mark: Point) -> Choices:
        return choices(self.ship.pose, self.helms, mark)

    def among(self, friends: Mapping[str, Move]) -> "Pilot":
        """Her pilot once these friends have moved."""
        table = self.view.table
        moved = {code: at(table.ships[code], move.end) for code, move in friends.items()}
        table = table.model_copy(update={"ships": table.ships | moved})
        return Pilot(replace(self.view, table=table), self.ship)

    def still(self) -> Move:
        return Move(self.ship.pose)

    def clear(self, course: Course, exit: Edge | None = None) -> Move | str:
        """The move along a course, or else what it would foul: a ship's code, or SHORE."""
        fends = self._wriggles and self._helped(course)
        if not fends and (foul := self._collisions.opening_foul(course)):
            return foul
        report = self._collisions.report(course, exit)
        move = Move(report.end, partial(self._refitted, course, report, exit))
        if not report.foul:
            return move
        if not fends or not self._may_wriggle(report):
            return report.foul
        self._wriggles -= 1
        voyage = self._refitted(course, report, exit)
        return report.foul if voyage.struck else Move.of(voyage)

    def dangers(
        self, options: Choices, costs: Floats, exit: Edge | None, arriving: bool
    ) -> tuple[Floats, NDArray[np.bool_]]:
        """What the shore adds to the cost of each move, and which of them are dead ends."""
        dead_ends = np.zeros(len(costs), bool)
        if self.spins:
            return np.zeros(len(costs)), dead_ends
        if not arriving:
            dead_ends = self._dead_ends(options, costs)
        return self._hazards(options.ends, exit) + _DEAD_END * dead_ends, dead_ends

    def hemmed_in(self, end: Pose) -> bool:
        """Whether a short move leaves her where other hulls bar every long one."""
        ship, circle = self.ship, 2 * turning_radius(self.moving) + self.ship.hull.length
        if self.spins or math.dist(end.point, ship.pose.point) > _SHUFFLE:
            return False
        if not any(math.dist(end.point, each.pose.point) < circle for each in self.near):
            return False
        there = self if end == ship.pose else Pilot(self.view, at(ship, end))
        for helm, turn in product(there.helms, _WAYS_OUT):
            course = helm.fit(end, [Segment("curve", turn), FULL] if turn else [FULL])
            long = math.dist(end.point, course.end.point) > min(_SHUFFLE, 0.7 * helm.speed)
            if long and not there._collisions.report(course).foul:
                return False
        return True

    def creep_up(self) -> Move | None:
        """Just up to the hull ahead, if backing from there next turn would free her (4.11)."""
        helm, start = self.helms[0], self.ship.pose
        if helm.astern or not (full := helm.fit(start, [FULL])).steps:
            return None
        other = self.view.table.ships.get(self._collisions.report(full).foul)
        if not other:
            return None
        report = self._collisions.report(full, meeting=other.code)
        if report.foul != other.code or self.hemmed_in(report.end.ahead(-self.moving.back_off)):
            return None
        course = helm.fit(start, [Segment("run", report.steps[0].amount - _SHORT_OF_A_BUMP)])
        return (
            Move.of(plain_voyage(self.ship, course, course.steps, course.end, None))
            if course.steps
            else None
        )

    def _dead_ends(self, options: Choices, costs: Floats) -> NDArray[np.bool_]:
        """The short moves that leave her far from done, and too near the shore to turn round."""
        ends, found = options.ends, np.zeros(len(costs), bool)
        circle = 2 * turning_radius(self.moving) + self.ship.hull.length
        if self.coast.near(self.ship.pose.point, circle + _SHUFFLE):
            made = (ends.places - ends.places[0]) / ends.bows[0]
            short = (np.abs(made) < _SHUFFLE) & (costs > _NEARLY_DONE)
            poses = Poses(*(each[short] for each in ends))
            found[short] = lack_of_room(self.view, self.ship, poses) > 0
            # Close inshore, to creep or lie still only puts off going about.
            inshore = not self._touching and self.coast.is_within(
                self.ship.shape, self.moving.warp_reach
            )
            if inshore and not (becalmed := self.becalmed(ends))[0]:
                found |= short & (made.real < _CREEP) & ~becalmed
        return found

    def _helped(self, course: Course) -> bool:
        """Whether its opening turn is given room that the collision check does not allow for."""
        kind, amount = course.steps[0]
        if self.spins:
            return kind == "spin" and self._touching
        return kind == "curve" and math.copysign(1, amount) in self._eased_ways

    @cached_property
    def _eased_ways(self) -> list[int]:
        """The ways that she can turn only by easing her stern clear of something."""
        if not self._collisions.alongside and not self.coast.near(
            self.ship.pose.point, self.ship.hull.length
        ):
            return []
        turns = {way: Segment("curve", way * _STERN_CLEAR) for way in (1, -1)}
        courses = {
            way: Course(self.helms[0], (turn,), self.ship.pose) for way, turn in turns.items()
        }
        return [
            way
            for way, course in courses.items()
            if self._collisions.report(course).foul
            and not make_way(self.view, self.ship, course).struck
        ]

    def _may_wriggle(self, report: Report) -> bool:
        """From a contact she can edge away as she turns, which only trying it will show."""
        if report.foul == SHORE or not self.spins:
            return not report.sure
        other = self.view.table.ships[report.foul]
        # Her bow does not fend off.
        return len(report.steps) == 1 and facing(self.ship, other) != "fore"

    def _refitted(self, course: Course, report: Report, exit: Edge | None) -> Voyage:
        helm = next(each for each in self.helms if each.power == course.helm.power)
        return self._voyage(helm.fit(self.ship.pose, course.steps), report, exit)

    def _voyage(self, course: Course, report: Report, exit: Edge | None = None) -> Voyage:
        if report.sure:
            met = self.view.table.ships.get(report.foul)
            return plain_voyage(self.ship, course, report.steps, report.end, met)
        return make_way(self.view, self.ship, course, exit)

    def second_thoughts(self, end: Pose, mark: Point, cost: Cost) -> float:
        """How much worse a place proves than it looks, when the move after it is tried too."""
        stopped = bool(self.becalmed(Poses.of([end]))[0])
        next_turn = Pilot(self.view, self.ship.model_copy(update={"pose": end, "aback": stopped}))
        there, *onward = cost(next_turn.choices(mark).ends).tolist()
        return max(0.0, 1 + min(onward, default=math.inf) - float(there))

    def approaches(self, target: Warship, ramming: bool = False) -> Iterator[Course]:
        """Courses that look like ending against another ship."""
        start, rams_under = self.ship.pose, self.ship.template(self.view.book).rams_under
        for helm in self.helms:
            if (ramming and not rams_under(helm.power)) or not self.ship.is_within(
                target, helm.straight
            ):
                continue
            spots = (target.pose.ahead(target.hull.length * share).point for share in _SPOTS)
            tried = set()
            for plot in chain([[FULL]], *(toward(start, helm, spot, FULL) for spot in spots)):
                course = helm.fit(start, plot)
                if course.steps not in tried and self._reaches(course, target):
                    tried.add(course.steps)
                    yield course

    def meeting(self, course: Course, target: Warship) -> Move | str:
        """The move that ends against her, or else what is met first. Nothing, if it misses."""
        report = self._collisions.report(course, meeting=target.code)
        if report.foul != target.code:
            return report.foul
        return Move(report.end, partial(self._voyage, course, report))

    def _reaches(self, course: Course, target: Warship) -> bool:
        """False if she plainly stops short, or runs wide."""
        ahead, abeam = relative(course.end, target.pose.point)
        reach = self.ship.hull.radius + target.hull.radius + TOLERANCE
        wide = len(course.steps) == 1 and course.steps[0].kind == "run" and abs(abeam) > reach
        return bool(course.steps) and ahead < reach and not wide

    def _hazards(self, ends: Poses, exit: Edge | None) -> Floats:
        hazards: Floats = _MARKING_TIME * (np.abs(ends.places - ends.places[0]) < 0.5)
        beyond = self.ship.hull.radius + _LOOKOUT
        coast, here, scope = self.coast, self.ship.pose.point, self.reach + beyond.item(-1)
        if coast.near(here, scope):
            ahead = ends.places + ends.bows * beyond
            x, y, chart = ahead.imag, ahead.real, coast.chart
            ashore = np.zeros(ahead.shape, bool)
            if coast.near_land([here], scope):
                ashore |= shapely.intersects_xy(coast.land, x, y)
            if not exit:
                ashore |= (np.minimum(x, y) < 0) | (x > chart.width) | (y > chart.height)
            hazards += ashore.sum(axis=0) * (_LEE_SHORE / len(beyond))
        hazards[0] = 0
        return hazards

    def becalmed(self, ends: Poses) -> NDArray[np.bool_]:
        """Whether she would be left head to wind, with only sails to get out of it."""
        if not self._only_sails:
            return np.zeros(len(ends.places), bool)
        off_the_eye = np.abs((ends.headings - self.view.table.wind) % 360 - 180)
        return off_the_eye < self.moving.head_to_wind - TOLERANCE

    @cached_property
    def _touching(self) -> bool:
        return in_contact(self.view, self.ship, self._collisions.alongside)
