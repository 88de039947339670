"""What plans need to know of groups of bases."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import ClassVar

from rules.battle.plans.handling import Body, Circle, Handling, Plot, States, Way
from rules.battle.state import Ship
from rules.games.trierarch.book import Book
from rules.games.trierarch.captains.seamanship import BaseSeamanship
from rules.games.trierarch.captains.steering import plot
from rules.games.trierarch.play.bases import HALF, square
from rules.games.trierarch.play.formation import Leg
from rules.games.trierarch.play.groups import groups_among
from rules.games.trierarch.play.manoeuvre import Manoeuvre
from rules.games.trierarch.ship import Sea
from rules.games.trierarch.verbs import AHEAD, BACK, HOLD, PORT, STARBOARD
from rules.orders.order import Clause

_WHEELS = (0, 20, -20, 45, -45, 90, -90)
# Of what a wheel leaves of the move, and of the move astern.
_RUNS = (0, 0.2, 0.4, 0.6, 0.8, 1)


class BaseHandling(Handling[Sea, Book]):
    section = "10"
    states: ClassVar[States] = {"grappled": lambda table, unit: table.engaged(unit)}

    def new_seamanship(self) -> BaseSeamanship:
        return BaseSeamanship(self.table, self.book)

    def bodies(self, ships: Sequence[Ship]) -> list[Body]:
        groups = groups_among(self.table, [self.table.ships[each.code] for each in ships])
        # The head of a column comes first, since it alone steers.
        return [Manoeuvre(self.table, self.book, group).file or group for group in groups]

    def plots(self, body: Body, turns: Sequence[float]) -> list[Plot]:
        helm, rule = Manoeuvre(self.table, self.book, list(body)), self.book.moving
        poses = {unit.code: unit.pose for unit in body}
        plots = [Plot((Clause(HOLD),), poses)]
        for share in _RUNS[1:]:
            back = _down(share * helm.pace * rule.astern)
            ends = {code: pose.ahead(-back) for code, pose in poses.items()}
            plots.append(Plot((Clause(BACK, back),), ends))
        if any(map(self.table.engaged, body)):
            return plots
        widest = min(rule.wheel, helm.pace / helm.body.length(Leg("wheel", 1)))
        wheels = dict.fromkeys(int(max(-widest, min(widest, each))) for each in (*turns, *_WHEELS))
        for wheel, share in product(wheels, _RUNS):
            run = _down(share * (helm.pace - helm.body.length(Leg("wheel", wheel))))
            legs = Clause(STARBOARD if wheel > 0 else PORT, abs(wheel)), Clause(AHEAD, run)
            plots += filter(None, [_plotted(helm, legs)])
        return plots

    def obstacle(self, body: Body, plot: Plot, friends: Mapping[str, Plot]) -> str:
        helm = Manoeuvre(self.table, self.book, list(body))
        move = (
            helm.forward(plot.move) if plot.move else helm.back(float(plot.clauses[0].amount or 0))
        )
        bases = [square(end) for end in move.ends.values()]
        if move.met:
            return move.met
        others = {code: square(end, 0.05) for f in friends.values() for code, end in f.ends.items()}
        # To touch an enemy is to fight it.
        others |= {code: square(enemy.pose, -0.05) for code, enemy in helm.enemies.items()}
        return next((code for code, base in others.items() if any(map(base.intersects, bases))), "")

    def turning_circle(self, body: Body) -> Circle:
        formation = Manoeuvre(self.table, self.book, list(body)).body
        return Circle(formation.front, formation.width / 2, HALF)

    def along(self, body: Body, way: Way) -> Plot | None:
        helm, most = Manoeuvre(self.table, self.book, list(body)), self.book.moving.wheel
        first = max(-most, min(most, way.turn))
        left = most - abs(first) if first * way.last_turn > 0 else most
        legs = [Leg("wheel", first)]
        if first == way.turn:
            legs += [Leg("ahead", way.run), Leg("wheel", max(-left, min(left, way.last_turn)))]
        sized = (
            Clause(AHEAD, _down(amount))
            if kind == "ahead"
            else Clause(STARBOARD if amount > 0 else PORT, _down(abs(amount)))
            for kind, amount in helm.body.fit(legs, helm.pace)
        )
        return _plotted(helm, sized)


def _plotted(helm: Manoeuvre, legs: Iterable[Clause]) -> Plot | None:
    if not (clauses := tuple(each for each in legs if each.amount)):
        return None
    move = plot(clauses, helm.body, helm.pace)
    return Plot(clauses, helm.body.after(*move).poses(), move)


def _down(distance: float) -> float:
    """Rounded so that it still fits."""
    return max(0, math.floor(distance * 10 + 1e-6) / 10)
