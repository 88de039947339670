"""What plans need to know of galleys."""

from collections.abc import Sequence
from typing import ClassVar

from rules.battle.plans.handling import Body, HandlingAtOnce, Plot, States, Way
from rules.battle.play.courses import Course
from rules.games.ancient.book import Book
from rules.games.ancient.captains.candidate_moves import plotted, repertoire
from rules.games.ancient.captains.seamanship import GalleySeamanship
from rules.games.ancient.play import towing
from rules.games.ancient.play.formations import helm_of
from rules.games.ancient.play.plotting import clauses_of, run_or_turn
from rules.games.ancient.play.sailing import speed_on
from rules.games.ancient.ship import Galley, Sea
from rules.orders.order import Order
from rules.sea.legs import Leg

_TURNS = (15, -15, 30, -30, 45, -45, 90, -90)
# Of her whole move.
_RUNS = (1, 0.85, 0.7, 0.55, 0.3, 0.15)


class GalleyHandling(HandlingAtOnce[Sea, Book]):
    section = "16"
    states: ClassVar[States] = {
        "damaged": lambda table, ship: ship.swiped or ship.disabled or ship.fire or ship.overrun,
        "burning": lambda table, ship: ship.fire,
        "grappled": lambda table, ship: table.grappled_to(ship),
        "immobile": lambda table, ship: ship.immobile,
    }

    def new_seamanship(self) -> GalleySeamanship:
        return GalleySeamanship(self.table, self.book)

    def plots(self, body: Body, turns: Sequence[float]) -> list[Plot]:
        (ship,) = body
        helm = helm_of(self.table, ship, self.book)
        hold, *usual = repertoire(helm, fine=False)[0]
        if self.table.held(ship):
            return self.laid(ship, [hold])
        if ship.mast_up or self.table.tow_of(ship):
            return self.laid(ship, [hold, *self._unwieldy(ship, turns)])
        moves = [[Leg(angle=turn)] for turn in turns]
        moves += ([Leg(angle=t), Leg(helm.ahead * run)] for t in (0, *turns[:2]) for run in _RUNS)
        moves += ([Leg(-helm.astern * run)] for run in _RUNS)
        return self.laid(ship, [hold, *plotted(helm, moves), *usual])

    def along(self, body: Body, way: Way) -> Plot | None:
        (ship,), legs = body, [Leg(angle=way.turn), Leg(way.run), Leg(angle=way.last_turn)]
        if ship.mast_up or self.table.tow_of(ship):
            return None
        helm = helm_of(self.table, ship, self.book)
        return next(iter(self.laid(ship, plotted(helm, [legs]))), None)

    def _unwieldy(self, ship: Galley, turns: Sequence[float]) -> list[Course]:
        """Under sail or with a tow, she goes straight ahead or turns, but not both."""
        if ship.mast_up:
            speed = speed_on(self.view, ship, ship.pose.heading)
        else:
            speed = towing.tow_speed(ship, len(towing.train(self.table, ship)) - 1, self.book)
        legs = [*(Leg(angle=t) for t in (*turns, *_TURNS)), *(Leg(speed * run) for run in _RUNS)]
        plots = filter(None, (tuple(clauses_of([leg])) for leg in legs))
        return [Course(run_or_turn(Order(ship.code, each), speed), plot=each) for each in plots]
