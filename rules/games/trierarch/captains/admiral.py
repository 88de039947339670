"""The computer admiral: try moves on a copy of the table, and spend the PIPs on the best."""

import math
from collections.abc import Iterator, Sequence
from random import Random

import shapely

from rules.game import Level
from rules.games.trierarch.book import RAMMERS
from rules.games.trierarch.captains.attacks import Attack
from rules.games.trierarch.captains.steering import set_course
from rules.games.trierarch.display.preview import rehearsal
from rules.games.trierarch.movement import Movement
from rules.games.trierarch.play.bases import (
    GRAZE,
    HALF,
    SIDE,
    angle_off,
    face_struck,
    parallel,
    square,
)
from rules.games.trierarch.play.command import price
from rules.games.trierarch.play.fights import chances, clash_of, turn_to_face
from rules.games.trierarch.play.formation import Leg
from rules.games.trierarch.play.groups import Group, codes, groups_among, pace
from rules.games.trierarch.play.manoeuvre import Manoeuvre, Move
from rules.games.trierarch.play.momentum import run_into, run_on
from rules.games.trierarch.play.obstacles import EDGE, LAND
from rules.games.trierarch.play.recoil import retreat
from rules.games.trierarch.ship import SeaView, Unit
from rules.games.trierarch.verbs import AHEAD, ATTACK, BACK, HOLD
from rules.orders.language import MOVE
from rules.orders.order import Clause, Order, Orders
from rules.sea.geometry import Shape, relative
from rules.sea.terrain import land

# Worth is counted in units: one enemy destroyed for certain is 1.
_FLAGSHIP = 2.5
# What a grade of quality adds to the chance of a kill, for each point of the book's bonus.
_GRADE = 0.04
# What a unit that leaves its group must gain to make up for the gap.
_LINE = 0.15
# A side that only ever took good odds would never fight an equal one. This grows
# each turn, for a side that is not ahead.
_BOLDNESS = 0.008
_MOST_TARGETS = 2
_MOST_PLANS = 3


def command(view: SeaView, units: Sequence[str], level: Level, stream: Random | None) -> Orders:
    admiral = _Admiral(view, units)
    admiral.strike()
    admiral.strike(engaged_only=True)
    admiral.close(admiral.squadrons())
    admiral.close(admiral.files())
    admiral.countermand()
    return admiral.orders


class _Admiral:
    def __init__(self, view: SeaView, units: Sequence[str]) -> None:
        self.view, self.side, self.orders = view, view.side or "", Orders()
        self.turn = rehearsal(view, self.orders)
        self.table, self.book = self.turn.table, view.book
        self.movement = Movement(self.turn, self.side)
        self.units = [self.table.ships[code] for code in units]
        # The water that groups with orders mean to use.
        self.lanes: list[Shape] = []
        ours, theirs = (self.book.scoring.score(self.table, side) for side in self._sides())
        self.boldness = _BOLDNESS * self.table.turn if ours <= theirs else 0.0

    def _sides(self) -> list[str]:
        return sorted(self.table.fleets, key=lambda side: side != self.side)

    def idle(self) -> list[Unit]:
        """The units with no order yet, less those that fight or back up a fight."""
        table = self.table
        fighting = [unit for unit in table.in_play(self.side) if table.engaged(unit)]
        busy = codes([*fighting, *filter(None, map(table.second_rank, fighting))])
        return [u for u in self.units if u.code not in busy and not self.orders.get(u.code, MOVE)]

    def is_idle(self, group: Group) -> bool:
        def free(unit: Unit) -> bool:
            ahead = (u for u in self.table.around(unit) if self.table.second_rank(u) is unit)
            fights = any(self.table.engaged(each) for each in (unit, *ahead))
            return not fights and not self.orders.get(unit.code, MOVE)

        return all(map(free, group))

    def squadrons(self) -> list[Group]:
        return groups_among(self.table, self.idle())

    def give(self, group: Group, clause: Clause) -> None:
        orders = [Order(unit.code, (clause,), codes(group)) for unit in group]
        for order in orders:
            self.orders.give(order)
        self.movement.obey(orders[0])
        if self.movement.deeds and self.movement.deeds[-1].unpaid:
            for unit in self.movement.deeds.pop().group:
                self.orders.clear(unit.code)

    def affords(self, group: Group) -> bool:
        return sum(price(self.table, self.book, group).values()) <= self.movement.pips

    def nearest(self, group: Group) -> list[tuple[float, Unit]]:
        ranges = [
            (round(min(math.dist(u.pose.point, enemy.pose.point) for u in group), 2), enemy)
            for enemy in self.table.enemies(group[0])
        ]
        return sorted(ranges, key=lambda each: each[0])

    def strike(self, *, engaged_only: bool = False) -> None:
        """Start the fights that are worth having. A second look finds the flanks they open."""
        options = []
        for group, penalty in self._strikers():
            reach = pace(self.book, group) + 1.5 * SIDE
            targets = [enemy for gap, enemy in self.nearest(group) if gap <= reach]
            targets = [each for each in targets if not engaged_only or self.table.opponent(each)]
            for target in targets[:_MOST_TARGETS] if self.affords(group) else ():
                options.append((self._strike_worth(group, target) - penalty, group, target))
        for worth, group, target in sorted(options, key=lambda each: -round(each[0], 3)):
            ready = worth > 0 and self.affords(group) and self.is_idle(group)
            if ready and self._strike_worth(group, target) > 0:
                self.give(group, Clause(ATTACK, target=target.code))

    def _strikers(self) -> Iterator[tuple[Group, float]]:
        for group in self.squadrons():
            yield group, 0
            yield from ((file, _LINE) for file in self._files_of(group))

    def _files_of(self, group: Group) -> Iterator[Group]:
        """Each unit with open water before it, and the unit behind that one."""
        screened = codes([u for unit in group if (u := self.table.second_rank(unit))])
        for unit in group:
            behind = self.table.second_rank(unit)
            file = [unit, behind] if behind and behind.code in codes(group) else [unit]
            if len(file) < len(group) and unit.code not in screened:
                yield file

    def files(self) -> list[Group]:
        """The parts of groups that have found nothing to do as a whole."""
        files = (file for group in self.squadrons() for file in self._files_of(group))
        return [file for file in files if not any(unit.flagship for unit in file)]

    def _strike_worth(self, group: Group, target: Unit) -> float:
        helm = Manoeuvre(self.table, self.book, group)
        move = Attack(helm, target).strike()
        if not isinstance(move, Move):
            move = run_into(helm, self.orders, target) or move
        return self._worth(move) if isinstance(move, Move) else -math.inf

    def _worth(self, move: Move) -> float:
        """What a move adds to this bound's combats."""
        table = self.table
        poses = {unit.code: unit.pose for unit in table.in_play()}
        struck = {
            code: enemy
            for code, end in move.ends.items()
            for enemy in table.enemies(table.ships[code])
            if face_struck(end, enemy.pose)
        }
        if not struck:
            return 0
        before = sum(self._prospect(enemy, struck) for enemy in struck.values())
        for code, end in move.ends.items():
            table.ships[code].pose = end
        turn_to_face(self.turn, self.side, list(struck))
        after = sum(self._prospect(enemy, struck) + self.boldness for enemy in struck.values())
        for code, pose in poses.items():
            table.ships[code].pose = pose
        return after - before

    def _prospect(self, enemy: Unit, arrived: dict[str, Unit]) -> float:
        if not (unit := self.table.opponent(enemy)):
            return 0
        clash = clash_of(self.table, self.book, unit, enemy, arrived)
        # Quality dice make the odds four times the work, and a rule of thumb does as well.
        plain = clash.model_copy(update={"attacker_quality": 0, "defender_quality": 0})
        odds = chances(plain, self.book)
        won = float(odds.of(lambda verdict: verdict.defender == "destroyed"))
        lost = float(odds.of(lambda verdict: verdict.attacker == "destroyed"))
        edge = _GRADE * self.book.quality.bonus * (unit.quality - enemy.quality) * (won + lost)
        beaten = float(odds.of(lambda verdict: verdict.attacker != "holds"))
        flankers = self.table.flankers(enemy)
        trapped = sum(_stake(u) for u in flankers if retreat(self.table, self.book, u).blocked_by)
        return won * _stake(enemy) - lost * _stake(unit) - beaten * trapped + edge

    def close(self, groups: list[Group]) -> None:
        """Bring the groups up, the largest and nearest first, each by a lane of its own."""
        groups = [group for group in groups if self.nearest(group)]
        for group in sorted(groups, key=lambda g: self.nearest(g)[0][0] / math.sqrt(len(g))):
            if not self.affords(group) or not self.is_idle(group):
                continue
            helm = Manoeuvre(self.table, self.book, group)
            advances = (c for c in self._advances(helm) if self._sound(helm, self._move(helm, c)))
            if clause := next(advances, None):
                self.give(group, clause)
            elif any(u.way for u in group) and not self._sound(helm, run_on(helm, self.orders)):
                self.give(group, Clause(HOLD))
            elif _jammed(helm) and helm.back(SIDE).legs:
                self.give(group, Clause(BACK, "full"))

    def _advances(self, helm: Manoeuvre) -> Iterator[Clause]:
        body, plans = helm.body, []
        near = [enemy for _, enemy in self.nearest(helm.group)[:_MOST_PLANS]]
        if (run := self._stand_off(helm)) > 0:
            yield Clause(AHEAD, run)
        for enemy in near:
            for goal in Attack(helm, enemy).goals:
                there = body._replace(front=goal)
                bases = [square(p, HALF / 2) for f in (body, there) for p in f.poses().values()]
                lane = shapely.convex_hull(shapely.multipolygons(bases))
                turn = Leg("wheel", angle_off(body.front, goal))
                aside = abs(relative(body.front, goal.point)[1])
                cost = math.dist(body.front.point, goal.point) + body.length(turn) + aside
                if not any(map(lane.intersects, self.lanes)):
                    plans.append((round(cost, 2), enemy.code, lane))
        for _, code, lane in sorted(plans, key=lambda plan: plan[0])[:_MOST_TARGETS]:
            self.lanes.append(lane)
            yield Clause(ATTACK, target=code)
            self.lanes.pop()
        shore = land(self.table.chart)
        open_water = not shore.intersects(shapely.LineString([body.front[:2], near[0].pose[:2]]))
        if open_water and relative(body.front, near[0].pose.point)[0] > 0:
            yield Clause(AHEAD, "full")
        yield Clause(ATTACK, target=near[0].code)

    def _stand_off(self, helm: Manoeuvre) -> float:
        """Rammers that cannot strike yet stop where they can next time and slower ships cannot."""
        if self.side != self.table.acting[0] or any(unit.kind != RAMMERS for unit in helm.group):
            return 0
        gap, met = min(helm.waters.room(p, 2 * helm.pace) for p in helm.body.poses().values())
        enemy = self.table.ships.get(met)
        if not enemy or enemy.side == self.side or gap <= helm.pace:
            return 0
        return min(round(gap - helm.pace + 1, 1), helm.pace)

    def _move(self, helm: Manoeuvre, clause: Clause) -> Move:
        return set_course(helm, Order(helm.group[0].code, (clause,)), self.orders).move

    def _sound(self, helm: Manoeuvre, move: Move) -> bool:
        """It gets somewhere, starts no bad fight, and leaves the fighting room to recoil."""
        if not move.legs or move.astern or move.met in helm.enemies or self._worth(move) < 0:
            return False
        fighting = [u for u in self.table.in_play(self.side) if self.table.opponent(u)]
        return not any(
            square(end).intersects(square(unit.pose.ahead(-SIDE), GRAZE))
            for unit in fighting
            for end in move.ends.values()
            if not parallel(end, unit.pose)
        )

    def countermand(self) -> None:
        """An old intent would pull a unit out of its place. Holding is free if it lies still."""
        if self.view.kept.orders:
            for unit in self.units:
                if not self.orders.get(unit.code, MOVE) and not unit.way:
                    self.orders.give(Order(unit.code, (Clause(HOLD),), (unit.code,)))


def _jammed(helm: Manoeuvre) -> bool:
    return any(helm.strikers(())) or helm.attempt([Leg("ahead", 1)]).met in (LAND, EDGE)


def _stake(unit: Unit) -> float:
    return _FLAGSHIP if unit.flagship else 1
