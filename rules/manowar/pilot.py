"""The moves that a captain considers, and the best of them that fouls nothing."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache

import shapely

from rules.manowar.helm import Course, Helm, Step, drives, head_to_wind, helms, in_contact
from rules.manowar.reckoning import Reckoner, tangent
from rules.manowar.ship import Warship, WarView
from rules.manowar.voyage import Voyage, legs_of, make_way
from rules.sea.geometry import TOLERANCE, Point, Pose, bearing, relative, turn_between
from rules.sea.route import route
from rules.sea.terrain import Chart, Edge, Feature, land
from rules.sea.traffic import Traffic

Cost = Callable[[Pose], float]

_CURVES = (20, 45, 90, 135, 180)
_SPINS = (45, 90, 135, 180)
_FULL = 99
# How many clear courses are looked at closely, and how many are tried from a contact.
_SHORTLIST = 5
_WRIGGLES = 24
# In moves: ending with no room to turn, for a ship that cannot turn on the spot.
_LEE_SHORE = 0.8
_LOOKOUT = (1.0, 2.4)
# In moves: warping round and going nowhere, which could otherwise go on for ever.
_MARKING_TIME = 2.5
# The sea's routes are laid for galleys. These hulls need this much more room.
_OFFING = 0.7


@lru_cache(maxsize=32)
def _with_offing(chart: Chart) -> Chart:
    shores = shapely.get_parts(land(chart).buffer(_OFFING, quad_segs=2).simplify(0.1))
    features = (Feature(outline=shore.exterior.coords[:-1]) for shore in shores if shore.area)
    return chart.model_copy(update={"features": tuple(features)})


class Pilot:
    def __init__(self, view: WarView, ship: Warship) -> None:
        self.view, self.ship, self.helms = view, ship, helms(view, ship)
        self.chart, self.moving = view.table.terrain, view.book.moving
        self.reckoner = Reckoner(drives(ship, view.book), view.table.wind, self.moving)
        self._land = land(self.chart)
        self._spins = any(helm.spins for helm in self.helms)
        self._only_sails = all(helm.power == "sail" for helm in self.helms)
        self._reach = max((max(h.straight, h.speed, h.astern) for h in self.helms), default=0)

    def passage_to(self, goal: Point, slack: float = 0) -> tuple[Point, Cost]:
        """The first mark to steer for, and the moves to the goal from any pose."""
        marks = route(_with_offing(self.chart), self.ship.pose.point, goal)

        reckoner = replace(self.reckoner, slack=max(slack, self.reckoner.slack))

        def moves(pose: Pose) -> float:
            if len(marks) == 1:
                return reckoner.moves_to(pose, goal)
            onward = route(_with_offing(self.chart), pose.point, goal)
            # A mark that is close aboard is as good as rounded.
            while len(onward) > 1 and math.dist(pose.point, onward[0]) < self.ship.hull.length:
                onward = onward[1:]
            rest = sum(map(math.dist, onward, onward[1:])) / self.reckoner.pace
            return reckoner.moves_to(pose, onward[0]) + rest

        return marks[0], moves

    def best(
        self,
        mark: Point,
        cost: Cost,
        lying_still: float,
        closer_look: Cost | None = None,
        exit: Edge | None = None,
        shortlist: int = _SHORTLIST,
    ) -> Voyage | None:
        """None if no clear move costs less than lying still. `closer_look` may add to a cost."""
        courses = self._courses(mark)
        costs = {end: cost(end) + self._hazard(end, exit) for end in courses}
        ranked = sorted(courses, key=lambda end: round(costs[end], 6))
        least, chosen, looked = lying_still, None, 0
        for tried, end in enumerate(ranked):
            if costs[end] >= least or looked == shortlist:
                break
            if self._clear(courses[end], exit, wriggle=tried < _WRIGGLES):
                looked += 1
                if (total := costs[end] + (closer_look(end) if closer_look else 0)) < least:
                    least, chosen = total, courses[end]
        return make_way(self.view, self.ship, chosen, exit) if chosen else None

    def second_thoughts(self, end: Pose, mark: Point, cost: Cost) -> float:
        """How much worse a place proves than it looks, when the move after it is tried too."""
        stopped = self.becalmed(end)
        next_turn = Pilot(self.view, self.ship.model_copy(update={"pose": end, "aback": stopped}))
        onward = min(map(cost, next_turn._courses(mark)), default=math.inf)
        return max(0.0, 1 + onward - cost(end))

    def _courses(self, mark: Point) -> dict[Pose, Course]:
        """By where each ends."""
        start = self.ship.pose
        fitted = (helm.fit(start, plot) for helm in self.helms for plot in self._plots(helm, mark))
        return {course.end.stored(): course for course in fitted if course.steps}

    def contacts(self, target: Warship, ramming: bool = False) -> Iterator[Voyage]:
        """Moves that end against another ship."""
        ship, gap = self.ship, self.ship.range_to(target)
        spots = [target.pose.ahead(target.hull.length * share).point for share in (0, 0.35, -0.35)]
        for helm in self.helms:
            if gap > helm.straight or (ramming and helm.power == "sail"):
                continue
            plots = [plot for spot in spots for plot in self._toward(helm, spot, _FULL)]
            courses = (helm.fit(ship.pose, plot) for plot in [[Step("run", _FULL)], *plots])
            for course in {course.steps: course for course in courses}.values():
                if course.steps and self._meets(course) == target.code:
                    voyage = make_way(self.view, ship, course)
                    if voyage.struck == target.code:
                        yield voyage

    def _toward(self, helm: Helm, mark: Point, most: float | None = None) -> Iterator[list[Step]]:
        """Point her at a mark, and run to it or for `most`."""
        pose = self.ship.pose
        if found := tangent(pose, mark, self.moving):
            yield [Step("curve", found[0]), Step("run", most or found[1])]
        if helm.spins or helm.warps:
            turn = turn_between(pose.heading, bearing(pose.point, mark))
            run = Step("run", most or math.dist(pose.point, mark))
            yield [Step("spin" if helm.spins else "warp", turn), run]

    def _plots(self, helm: Helm, mark: Point) -> Iterator[list[Step]]:
        pose, full, half = self.ship.pose, Step("run", _FULL), Step("run", helm.speed / 2)
        yield from ([full], [half], [Step("run", 1)], [Step("run", -helm.astern)])
        yield from self._toward(helm, mark)
        angles: list[float] = [way * angle for angle in _CURVES for way in (1, -1)]
        if helm.wind is not None:
            # Close-hauled on each tack, and about.
            for off in (self.moving.head_to_wind, -self.moving.head_to_wind, 0):
                angles.append(turn_between(pose.heading, helm.wind + 180 + off))
        for angle in angles:
            curve = Step("curve", angle)
            spare = max(0.0, helm.speed - helm.cost(curve))
            yield from ([curve], [curve, full], [Step("run", spare), curve])
            if 0 < (abreast := relative(curve.after(pose, self.moving), mark)[0]) < spare:
                yield [curve, Step("run", abreast)]
            if spare > 2:
                yield from ([curve, Step("run", spare / 2)], [Step("run", spare / 2), curve])
        for way in (1, -1):
            swerve = Step("curve", way * self.moving.turn)
            yield [swerve, Step("curve", -swerve.amount), full]
            for angle in _SPINS if helm.spins or helm.warps else ():
                spin = Step("spin" if helm.spins else "warp", way * angle)
                yield from ([spin], [spin, full], [half, spin])

    def _hazard(self, end: Pose, exit: Edge | None) -> float:
        if self._spins:
            return 0
        idle = _MARKING_TIME * (math.dist(end.point, self.ship.pose.point) < 0.5)
        ahead = [end.ahead(self.ship.hull.radius + reach).point for reach in _LOOKOUT]
        ashore = sum(
            (not exit and not self.chart.holds(point)) or self._ashore(point) for point in ahead
        )
        return _LEE_SHORE * ashore / len(ahead) + idle

    def _ashore(self, point: Point) -> bool:
        near = math.dist(point, self.ship.pose.point) >= self._offing
        return near and bool(shapely.intersects_xy(self._land, *point))

    @cached_property
    def _offing(self) -> float:
        here = shapely.points(self.ship.pose.point)
        return math.inf if self._land.is_empty else float(self._land.distance(here)) - TOLERANCE

    def becalmed(self, end: Pose) -> bool:
        """Whether she would be left head to wind, with only sails to get out of it."""
        return self._only_sails and head_to_wind(end.heading, self.view.table.wind, self.moving)

    @cached_property
    def _traffic(self) -> Traffic:
        hulls = [self.ship, *self.view.table.in_the_way(self.ship, self._reach)]
        return Traffic(self.chart, [(each.code, each.hull, each.pose) for each in hulls])

    @cached_property
    def _touching(self) -> bool:
        return in_contact(self.view, self.ship)

    def _meets(self, course: Course, exit: Edge | None = None) -> str:
        legs = [leg for leg, _ in legs_of(self.ship.pose, course)]
        foul = self._traffic.first_foul(self.ship.code, legs, exit=exit)
        return foul[1] if foul else ""

    def _clear(self, course: Course, exit: Edge | None, wriggle: bool) -> bool:
        if not self._meets(course, exit):
            return True
        # From a contact she can edge away as she turns, which only trying it will show.
        if wriggle and self._touching and course.steps[0].kind in ("spin", "warp"):
            return not make_way(self.view, self.ship, course, exit).struck
        return False
