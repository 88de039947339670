"""What plans need to know of warships."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar

import numpy as np
import shapely

from rules.battle.plans.handling import Body, Circle, Handling, Plot, States, Way
from rules.battle.state import Ship
from rules.games.manowar.book import Book
from rules.games.manowar.captains.moves import Move
from rules.games.manowar.captains.pilot import Pilot
from rules.games.manowar.captains.seamanship import WarSeamanship
from rules.games.manowar.play.batteries import batteries, sector
from rules.games.manowar.play.drives import Propulsion, Segment, drives, held, helms, turning_radius
from rules.games.manowar.play.plotting import best_course, clauses_of
from rules.games.manowar.ship import Sea, Warship
from rules.games.manowar.template import Power
from rules.games.manowar.verbs import UNDER
from rules.orders.language import HOLD
from rules.orders.order import Clause
from rules.sea.geometry import Floats, turn_between

# In degrees: how far beyond close-hauled a tack ends, so that she is sure to draw.
_FULL_AND_BY = 2
# In inches, beyond a gun's range.
_WIDE_OF_IT = 0.1
_MEANS = {power: verb for verb, power in UNDER.items()}


class WarHandling(Handling[Sea, Book]):
    section = "12"
    attacks_with_guns = True
    states: ClassVar[States] = {
        "damaged": lambda table, ship: not ship.undamaged,
        "burning": lambda table, ship: ship.fires,
    }

    def new_seamanship(self) -> WarSeamanship:
        return WarSeamanship(self.view)

    def plots(self, body: Body, turns: Sequence[float]) -> list[Plot]:
        (ship,) = body
        hold = Plot((Clause(HOLD),), {ship.code: ship.pose}, stalls=ship.aback)
        if held(ship, self.book) or ship.works.slews:
            return [hold]
        pilot = Pilot(self.view, ship)
        courses = list(filter(None, pilot.choices(ship.pose.ahead(pilot.reach).point).courses))
        for helm in pilot.helms:
            moves = [[Segment("run", run)] for run in range(1, math.ceil(helm.straight))]
            moves += ([Segment("curve", round(turn))] for turn in turns)
            moves += ([Segment("spin", round(turn))] for turn in turns if helm.spins)
            courses += (helm.fit(ship.pose, steps) for steps in moves)
        distinct = dict.fromkeys((c.helm.power, tuple(clauses_of(c.steps))) for c in courses)
        return [hold, *filter(None, (_plotted(ship, pilot.helms, *each) for each in distinct))]

    def obstacle(self, body: Body, plot: Plot, friends: Mapping[str, Plot]) -> str:
        """Friends may act before her or after, so she keeps clear of them either way."""
        (ship,) = body
        pilot = Pilot(self.view, ship)
        moved = {code: Move(each.ends[code]) for code, each in friends.items()}
        found = (each.clear(plot.move) for each in (pilot, pilot.among(moved)))
        return next((foul for foul in found if isinstance(foul, str)), "")

    def exposure(self, ship: Ship, plots: Sequence[Plot], only: Ship | None) -> Floats:
        """The shots of one enemy that would bear on her, if that enemy stays as she lies."""
        shots = np.zeros(len(plots))
        if not only:
            return shots
        enemy, width = self.table.ships[only.code], self.book.firing.arc
        ends = (ship.model_copy(update={"pose": plot.ends[ship.code]}) for plot in plots)
        hulls = [each.shape for each in ends]
        for battery in batteries(enemy, self.book):
            arcs = shapely.union_all([sector(enemy.pose, arc, width) for arc in battery.arcs])
            water = arcs & enemy.shape.buffer(battery.arm.reach + _WIDE_OF_IT)
            shots += battery.shots * shapely.intersects(water, hulls)
        return shots

    def turning_circle(self, body: Body) -> Circle:
        (ship,) = body
        if any(drive.spins for drive in drives(ship, self.book).values()):
            return Circle(ship.pose)
        return Circle(ship.pose, turning_radius(self.book.moving_of(ship.kind)))

    def along(self, body: Body, way: Way) -> Plot | None:
        (ship,) = body
        hers = helms(self.view, ship)
        if not (helm := max(hers, key=lambda each: each.spins, default=None)):
            return None
        turn = partial(Segment, "spin" if helm.spins else "curve")
        course = helm.fit(ship.pose, [turn(way.turn), Segment("run", way.run), turn(way.last_turn)])
        return _plotted(ship, hers, helm.power, tuple(clauses_of(course.steps)))

    def tacking(self, ship: Warship) -> float:
        luff = turn_between(ship.pose.heading, self.table.wind + 180)
        beyond = self.book.moving_of(ship.kind).head_to_wind + _FULL_AND_BY
        return luff + math.copysign(beyond, luff)


def _plotted(
    ship: Warship, hers: Sequence[Propulsion], power: Power, steps: tuple[Clause, ...]
) -> Plot | None:
    clauses = (Clause(_MEANS[power]), *steps) if hers[1:] else steps
    course = best_course(ship.pose, clauses, hers) if steps else None
    return Plot(clauses, {ship.code: course.end}, course, course.aback) if course else None
