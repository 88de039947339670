"""The computer admiral: try moves on a copy of the table, and spend the PIPs on the best.

Easy forgets most of his PIPs, sends his units in by twos, and hardly weighs a fight.
Normal weighs each fight roughly, for whole groups. Hard is the `Tactician`.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

import shapely

from rules.battle.captains.admiral import Admiral
from rules.battle.captains.errands import errand, lure
from rules.battle.state import SideSecrets
from rules.battle.turn import orders_in_force
from rules.game import Level
from rules.games.trierarch.admiral.appraisal import holds_ring, stake
from rules.games.trierarch.admiral.tactician import LINGERS, Tactician
from rules.games.trierarch.book import Book
from rules.games.trierarch.captains.attacks import Attack, gap_to, in_reach, penned_by
from rules.games.trierarch.captains.group_captain import GroupCaptain
from rules.games.trierarch.captains.seamanship import BaseSeamanship
from rules.games.trierarch.captains.steering import set_course
from rules.games.trierarch.legality import vet
from rules.games.trierarch.movement import Movement, rehearsal
from rules.games.trierarch.play.bases import (
    HALF,
    SIDE,
    angle_off,
    face_struck,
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
from rules.games.trierarch.ship import Sea, SeaView, Unit
from rules.games.trierarch.verbs import (
    AHEAD,
    ATTACK,
    BACK,
    HOLD,
    LANGUAGE,
    PORT,
    STARBOARD,
    TO,
    WITHDRAW,
)
from rules.orders.language import MOVE
from rules.orders.order import Clause, Order, Orders
from rules.sea.geometry import Shape, relative
from rules.sea.terrain import land

Clauses = tuple[Clause, ...]

# Worth is counted in units: one enemy destroyed for certain is 1.
# What a grade of quality adds to the chance of a kill, for each point of the book's bonus.
_GRADE = 0.04
# A side that only ever took good odds would never fight an equal one. This grows
# each turn, for a side that is not ahead.
_BOLDNESS = 0.008
_MOST_TARGETS = 2
_MOST_PLANS = 3
# For each PIP, how many groups he looks at for a blow or an advance.
_LOOKS = 3
# How far he may misjudge what a blow is worth.
_MISJUDGES: dict[Level, float] = {"easy": 1.0, "normal": 0.4}
# In SL: how far he may misjudge a distance, so that no two battles open alike.
_BLUR = 3.0
# In degrees: the most that a wing opens wide by.
_WIDE = 12
# At easy, the share of the PIPs after his first that he forgets.
_FORGETS = 0.75
_PIECEMEAL = 2
_ERRANDS = {verb.name: verb for verb in (HOLD, TO, WITHDRAW)}


def command(view: SeaView, units: Sequence[str], level: Level, stream: Random | None) -> Orders:
    return TrierarchAdmiral(view, units, Orders(), level, stream).command()


def guess(view: SeaView, stream: Random | None = None) -> Orders:
    """What the computer might order for the side that moves first, from what anyone can see."""
    theirs = replace(view, side=view.table.acting[0], kept=SideSecrets())
    return command(theirs, codes(view.table.in_play(theirs.side)), "normal", stream)


class TrierarchAdmiral(Admiral[Sea, Book, Unit]):
    def vet(self, order: Order) -> None:
        vet(self.view, order)

    def pace(self, ship: Unit) -> float:
        return pace(self.view.book, [ship])

    @property
    def seamanship(self) -> BaseSeamanship:
        return BaseSeamanship(self.view.table, self.view.book)

    def send_on_errands(self) -> list[Unit]:
        """Errands take PIPs too, so the purse gives them."""
        return []

    def manoeuvre(self) -> None:
        """Every order takes a PIP, so none is left to be given ship by ship."""
        self.ships = []
        if self.level == "hard":
            self._search()
        else:
            self._spend(_Purse(self))
        self._countermand()

    def errand(self, group: Group) -> Clause | None:
        clause = errand(self.table, group, pace(self.view.book, group))
        return clause and replace(clause, verb=_ERRANDS[clause.verb.name])

    def _spend(self, purse: "_Purse") -> None:
        if not self.table.runs(purse.side):
            purse.strike()
        purse.run_errands()
        purse.close(purse.squadrons())
        if self.level != "easy" and purse.movement.pips:
            purse.close(purse.files())

    def _search(self) -> None:
        tactician = Tactician(self.view, self.units, self.stream or Random(0), guess, self.errand)
        for order in tactician.choose():
            self.give([self.table.ships[code] for code in order.company], *order.clauses)

    def _countermand(self) -> None:
        """An old intent would pull a unit out of its place. Holding is free if it lies still, and
        one that is under way goes ahead whether that is paid for or not."""
        carried = orders_in_force(self.view, LANGUAGE)
        left = [c for c in self.units if carried.get(c, MOVE) and not self.orders.get(c, MOVE)]
        units = [self.table.ships[code] for code in left]
        for group in groups_among(self.table, [unit for unit in units if not unit.way]):
            self.give(group, Clause(HOLD))
        if self.level == "hard":
            for group in groups_among(self.table, [unit for unit in units if unit.way]):
                self.give(group, Clause(AHEAD, "full"))


class _Purse:
    """His PIPs, and a copy of the table with the moves that they have bought so far."""

    def __init__(self, admiral: TrierarchAdmiral) -> None:
        view, self.level, self.whim = admiral.view, admiral.level, admiral.whim
        self.view, self.side, self.orders = view, view.side or "", admiral.orders
        self.turn = rehearsal(view, self.orders)
        self.table, self.book = self.turn.table, view.book
        self.errand = admiral.errand
        self.movement = Movement(self.turn, self.side)
        if self.level == "easy":
            spare = range(1, self.movement.pips)
            self.movement.pips -= sum(abs(self.whim()) <= _FORGETS for _ in spare)
        self.units = [self.table.ships[code] for code in admiral.units]
        fighting = [unit for unit in self.units if self.table.engaged(unit)]
        self.busy = codes([*fighting, *filter(None, map(self.table.second_rank, fighting))])
        # The water that groups with orders mean to use.
        self.lanes: list[Shape] = []
        self.fancy = self.whim()
        ours, theirs = (self.book.scoring.score(self.table, side) for side in self._sides())
        self.boldness = _BOLDNESS * self.table.turn if ours <= theirs else 0.0

    def _sides(self) -> list[str]:
        return sorted(self.table.fleets, key=lambda side: side != self.side)

    def is_idle(self, group: Group) -> bool:
        """With no order yet, and neither fighting nor backing up a fight."""
        return not any(self.orders.get(u.code, MOVE) or u.code in self.busy for u in group)

    def squadrons(self) -> list[Group]:
        groups = groups_among(self.table, [unit for unit in self.units if self.is_idle([unit])])
        if self.level != "easy":
            return groups
        parts = (
            group[n : n + _PIECEMEAL] for group in groups for n in range(0, len(group), _PIECEMEAL)
        )
        return [group for part in parts for group in groups_among(self.table, part)]

    def give(self, group: Group, *clauses: Clause) -> None:
        orders = [Order(unit.code, clauses, codes(group)) for unit in group]
        for order in orders:
            self.orders.give(order)
        self.movement.obey(orders[0])
        if self.movement.deeds and self.movement.deeds[-1].unpaid:
            for unit in self.movement.deeds.pop().group:
                self.orders.clear(unit.code)

    def affords(self, group: Group) -> bool:
        return sum(price(self.table, self.book, group).values()) <= self.movement.pips

    def nearest(self, group: Group) -> list[tuple[float, Unit]]:
        """One that the objective turns on seems nearer than it is."""
        table, move = self.table, pace(self.book, group)
        ranges = [(gap_to(group, e) - lure(table, e) * move, e) for e in table.enemies(group[0])]
        return sorted(ranges, key=lambda each: each[0])

    def run_errands(self) -> None:
        """The largest groups first, since each costs the same."""
        for group in sorted(self.squadrons(), key=len, reverse=True):
            if (clause := self.errand(group)) and self.affords(group):
                self.give(group, clause)

    def strike(self) -> None:
        """Start the fights that are worth having."""
        options = []
        for group, target in islice(self._blows(), 3 * _LOOKS * self.movement.pips):
            error = _MISJUDGES[self.level] * self.whim()
            options.append((self._strike_worth(group, target) + error, error, group, target))
        for worth, error, group, target in sorted(options, key=lambda each: -round(each[0], 3)):
            ready = worth > 0 and self.affords(group) and self.is_idle(group)
            if ready and self._strike_worth(group, target) + error > 0:
                self.give(group, Clause(ATTACK, target=target.code))

    def _blows(self) -> Iterator[tuple[Group, Unit]]:
        for group in self.squadrons():
            targets = in_reach(Manoeuvre(self.table, self.book, group))
            if self.level == "easy":
                targets = [each for each in targets if not self.table.opponent(each)]
            for target in targets[:_MOST_TARGETS] if targets and self.affords(group) else ():
                yield group, target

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
        move = Attack(helm, target).strike() or run_into(helm, self.orders, target)
        return self._worth(move) if move else -math.inf

    def _worth(self, move: Move) -> float:
        """What a move adds to this bound's combats."""
        table = self.table
        struck = {
            code: enemy
            for code, end in move.ends.items()
            for enemy in table.enemies(table.ships[code])
            if face_struck(end, enemy.pose)
        }
        if not struck:
            return 0
        poses = {unit.code: unit.pose for unit in table.in_play()}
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
        table = self.table
        trapped = sum(stake(table, u) for u in flankers if retreat(table, self.book, u).blocked_by)
        return won * stake(table, enemy) - lost * stake(table, unit) - beaten * trapped + edge

    def close(self, groups: list[Group]) -> None:
        """Bring the groups up, the largest and nearest first, each by a lane of its own."""
        if not self.movement.pips:
            return
        groups = sorted(
            groups, key=lambda g: (self.nearest(g)[0][0] + self._blur()) / math.sqrt(len(g))
        )
        for group in islice(filter(self.affords, groups), _LOOKS * self.movement.pips):
            if not self.is_idle(group):
                continue
            helm = Manoeuvre(self.table, self.book, group)
            advances = (c for c in self._advances(helm) if self._sound(helm, self._move(helm, c)))
            if clauses := next(advances, None):
                self.give(group, *clauses)
            elif any(u.way for u in group) and not self._sound(helm, run_on(helm, self.orders)):
                self.give(group, Clause(HOLD))
            elif _jammed(helm) and helm.back(SIDE).legs:
                self.give(group, Clause(BACK, "full"))

    def _blur(self) -> float:
        return _BLUR * self.whim()

    def _advances(self, helm: Manoeuvre) -> Iterator[Clauses]:
        body, plans = helm.body, []
        near = [enemy for _, enemy in self.nearest(helm.group)[:_MOST_PLANS]]
        if self.table.turn == 1 and gap_to(helm.group, near[0]) > 3 * helm.pace:
            yield self._opening(helm)
        for enemy in near:
            blur = self._blur()
            for goal in Attack(helm, enemy).goals:
                there = body._replace(front=goal)
                bases = [square(p, HALF / 2) for f in (body, there) for p in f.poses().values()]
                lane = shapely.convex_hull(shapely.multipolygons(bases))
                turn = Leg("wheel", angle_off(body.front, goal))
                aside = abs(relative(body.front, goal.point)[1])
                cost = math.dist(body.front.point, goal.point) + body.length(turn) + aside
                cost -= lure(self.table, enemy) * helm.pace
                if not any(map(lane.intersects, self.lanes)):
                    plans.append((round(cost + blur, 2), enemy.code, lane))
        for _, code, lane in sorted(plans, key=lambda plan: plan[0])[:_MOST_TARGETS]:
            self.lanes.append(lane)
            yield (Clause(ATTACK, target=code),)
            self.lanes.pop()
        shore = land(self.table.chart)
        open_water = not shore.intersects(shapely.LineString([body.front[:2], near[0].pose[:2]]))
        if open_water and relative(body.front, near[0].pose.point)[0] > 0:
            yield (Clause(AHEAD, "full"),)
        yield (Clause(ATTACK, target=near[0].code),)

    def _opening(self, helm: Manoeuvre) -> Clauses:
        """Lines that follow each other stay parallel, or one would block the other's recoil."""
        body, own = helm.body, codes(helm.group)
        others = (relative(body.front, u.pose.point) for u in self.units if u.code not in own)
        if not any(abs(aside) < body.width / 2 for _, aside in others):
            # A wide line would spend its whole move on the wheel.
            angle = round(_WIDE * self.whim() * SIDE / body.width)
        else:
            return (Clause(AHEAD, round(helm.pace * (1 - LINGERS * abs(self.fancy)), 1)),)
        wheel = [Clause(STARBOARD if angle > 0 else PORT, abs(angle))] if angle else []
        return *wheel, Clause(AHEAD, "full")

    def _move(self, helm: Manoeuvre, clauses: Clauses) -> Move:
        if target := clauses[0].target:
            return GroupCaptain(self.turn, helm.group, target).choose(may_back=False).move
        return set_course(helm, Order(helm.group[0].code, clauses)).move

    def _sound(self, helm: Manoeuvre, move: Move) -> bool:
        """It gets somewhere, gives up no objective, starts no bad fight and blocks no recoil."""
        if not move.legs or move.astern or move.met in helm.enemies:
            return False
        ends = (move.ends.get(unit.code, unit.pose) for unit in helm.group)
        holding = sum(holds_ring(self.table, unit.pose) for unit in helm.group)
        if sum(holds_ring(self.table, end) for end in ends) < holding:
            return False
        return self._worth(move) >= -_MISJUDGES[self.level] / 2 and not penned_by(helm, move)


def _jammed(helm: Manoeuvre) -> bool:
    return any(helm.strikers(())) or helm.attempt([Leg("ahead", 1)]).met in (LAND, EDGE)
