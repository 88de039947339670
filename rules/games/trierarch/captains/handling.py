"""What plans need to know of groups of bases."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import ClassVar

import shapely

from rules.battle.display.scene import Plan as Foreseen
from rules.battle.plans.handling import Body, Circle, Handling, Plot, States, Way
from rules.battle.state import Ship
from rules.games.trierarch.book import Book
from rules.games.trierarch.captains.dressing import beside, is_at, moves_to, snapped
from rules.games.trierarch.captains.seamanship import BaseSeamanship
from rules.games.trierarch.captains.steering import plot
from rules.games.trierarch.play.bases import HALF, SIDE, square
from rules.games.trierarch.play.formation import Leg
from rules.games.trierarch.play.groups import codes, groups_among
from rules.games.trierarch.play.manoeuvre import Manoeuvre
from rules.games.trierarch.play.momentum import runs_as_one
from rules.games.trierarch.ship import Sea
from rules.games.trierarch.verbs import AHEAD, BACK, HOLD, PORT, STARBOARD
from rules.orders.order import Clause
from rules.sea.geometry import Pose, Shape, relative, within

_WHEELS = (0, 20, -20, 45, -45, 90, -90)
# Of what a wheel leaves of the move, and of the move astern.
_RUNS = (0, 0.2, 0.4, 0.6, 0.8, 1)
# In moves: the longest way that is plotted exactly, and the longest to a place that is moving.
_MOST_MOVES = 6
_MOST_AHEAD = 3


class BaseHandling(Handling[Sea, Book]):
    section = "10"
    runs_on = True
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
        # A leader's move is known only by its end, and is made first.
        helm.others |= {
            c: end for f in friends.values() if not f.clauses for c, end in f.ends.items()
        }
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
        fitted = map(_clause, helm.body.fit(legs, helm.pace))
        return _plotted(helm, (Clause(c.verb, _down(float(c.amount or 0))) for c in fitted))

    def exactly_to(self, body: Body, goal: Pose) -> list[Plot]:
        helm = Manoeuvre(self.table, self.book, list(body))
        friends = [u.pose for u in self.table.in_play(body[0].side) if u not in body]
        place = snapped(helm.body._replace(front=goal.ahead(HALF)), friends)
        return self._moves(helm, place.front, [helm.others] * _MOST_MOVES)

    def joining(
        self,
        body: Body,
        leader: Ship,
        station: str,
        foreseen: Mapping[str, Foreseen],
        taken: Sequence[Pose],
    ) -> list[Plot]:
        helm, own = Manoeuvre(self.table, self.book, list(body)), codes(body)
        moving = {code: each for code, each in foreseen.items() if code not in own}
        ends = {c: moving[c].end if c in moving else p for c, p in helm.others.items()}
        end, later = ends[leader.code], {c: p for c, p in ends.items() if c not in own}
        place = beside(helm.body, end, station, [*later.values(), *taken]).front
        # Those that run on do so after it has moved, and it must not be in their way.
        running = {f"{c} before": helm.others[c] for c, each in moving.items() if each.unordered}
        if f"{leader.code} before" in running and _keeps_up(helm, place, station):
            return [Plot((), helm.body.after(Leg("ahead", _run(helm, place))).poses())]
        helm.others = ends | running
        if not (run := math.dist(leader.pose.point, end.point)):
            return self._moves(helm, place, [later] * _MOST_MOVES)
        # It cuts in where the place will be, and never crosses its leader's bows to do so.
        still = {code: pose for code, pose in later.items() if code not in moving}
        lanes = [_lane(end.ahead(run * n), run) for n in range(_MOST_AHEAD)]
        helm.others |= lanes[0]
        for turns in range(1, _MOST_AHEAD + 1):
            then = [still | each for each in lanes[:turns]]
            if moves := self._moves(helm, place.ahead(run * (turns - 1)), then):
                return moves
        return []

    def _moves(
        self, helm: Manoeuvre, front: Pose, bases: Sequence[Mapping[str, Pose]]
    ) -> list[Plot]:
        if is_at(helm.body, front):
            return [Plot((Clause(HOLD),), {unit.code: unit.pose for unit in helm.group})]
        plots, body = [], helm.body
        for legs in moves_to(helm, front, bases):
            body = body.after(*legs)
            plots.append(Plot(tuple(map(_clause, legs)), body.poses(), legs))
        # A zone of control may stop it, and to touch an enemy is to fight it.
        if plots and helm.enemies and plots[0].clauses[0].verb is not BACK:
            enemies = (square(enemy.pose, -0.05) for enemy in helm.enemies.values())
            if helm.trespasses(plots[0].move) or any(map(_bases(plots[0]).intersects, enemies)):
                return []
        return plots


def _lane(leader: Pose, run: float) -> dict[str, Pose]:
    """As bases: where a leader is, and the water that it needs for its next move."""
    return {f"lane {n}": leader.ahead(n * SIDE) for n in range(math.ceil(run / SIDE) + 1)}


def _run(helm: Manoeuvre, place: Pose) -> float:
    return min(helm.pace, relative(helm.body.front, place.point)[0])


def _keeps_up(helm: Manoeuvre, place: Pose, station: str) -> bool:
    """Whether running on is its best way to its place. Astern, its leader's stern stops it."""
    ahead = relative(helm.body.front, place.point)[0]
    in_lane = is_at(helm.body.after(Leg("ahead", ahead)), place)
    return in_lane and runs_as_one(helm) and (within(helm.pace, ahead) if station else ahead > 0)


def _bases(plot: Plot) -> Shape:
    return shapely.multipolygons([square(end) for end in plot.ends.values()])


def _clause(leg: Leg) -> Clause:
    verbs = (BACK, AHEAD) if leg.kind == "ahead" else (PORT, STARBOARD)
    return Clause(verbs[leg.amount > 0], abs(leg.amount))


def _plotted(helm: Manoeuvre, legs: Iterable[Clause]) -> Plot | None:
    if not (clauses := tuple(each for each in legs if each.amount)):
        return None
    move = plot(clauses, helm.body, helm.pace)
    return Plot(clauses, helm.body.after(*move).poses(), move)


def _down(distance: float) -> float:
    """Rounded so that it still fits."""
    return max(0, math.floor(distance * 10 + 1e-6) / 10)
