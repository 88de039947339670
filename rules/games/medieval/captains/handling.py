"""What plans need to know of ships that cannot pivot."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from rules.battle.plans.handling import Body, Circle, HandlingAtOnce, Plot, States, Way
from rules.games.medieval.book import Book
from rules.games.medieval.captains import candidate_moves
from rules.games.medieval.captains.seamanship import VesselSeamanship
from rules.games.medieval.play.plotting import clauses_of, mend
from rules.games.medieval.play.speed import Pace, Stretch
from rules.games.medieval.play.weather import drifting
from rules.games.medieval.table import Sea


class VesselHandling(HandlingAtOnce[Sea, Book]):
    section = "12"
    states: ClassVar[States] = {
        "damaged": lambda table, ship: any(ship.lost.values()) or ship.doomed,
        "burning": lambda table, ship: ship.burning,
        "grappled": lambda table, ship: table.grappled_to(ship),
        "immobile": lambda table, ship: table.held(ship),
    }

    def new_seamanship(self) -> VesselSeamanship:
        return VesselSeamanship(self.table, self.book)

    def plots(self, body: Body, turns: Sequence[float]) -> list[Plot]:
        (ship,), book = body, self.book
        pace = Pace(self.table, book, ship)
        courses = [candidate_moves.holding(pace)]
        if self.table.held(ship, by_prizes=False) or ship.adrift(book) or ship.fleeing:
            return self.laid(ship, courses)
        sweep = book.helm.sweep
        for turn in (*turns, -sweep, sweep) if pace.off_the_wind else ():
            swing = max(-sweep, min(sweep, round(turn)))
            course = drifting(book, self.table.wind, swing)
            courses.append(replace(course, plot=clauses_of([Stretch(swing, 0)])))
        runs = (0, *range(1, math.ceil(pace.top()) + 1))
        wanted = [Stretch(round(turn), 0) for turn in turns]
        wanted += (Stretch(round(turn), run) for turn in (0, *turns[:2]) for run in runs)
        moves = [move for each in wanted if (move := tuple(mend(pace, [each])))]
        moves += (
            tuple(move) for move, attack in candidate_moves.repertoire(pace, False) if not attack
        )
        laid = candidate_moves.laid_out((move, False) for move in dict.fromkeys(moves))[0]
        return self.laid(ship, courses + laid)

    def turning_circle(self, body: Body) -> Circle:
        radius = self.book.helm.leg / math.radians(self.book.helm.sweep)
        upwind = Pace(self.table, self.book, body[0]).sails_on(self.table.wind + 180)
        return Circle(body[0].pose, radius, slack=radius, goes_round=upwind)

    def along(self, body: Body, way: Way) -> Plot | None:
        """She turns in jerks and carries her way, so no plot of hers follows a circle."""
        return None
