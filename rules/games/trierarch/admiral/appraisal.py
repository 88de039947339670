"""What a position is worth to the side that has just moved, counted in units destroyed.

It adds the exact odds of this bound's combats, the blows that each side could strike next, and
how far the fleet still has to go.
"""

import math
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.battle.captains.errands import lure
from rules.game import Side
from rules.games.trierarch.book import RAMMERS, Book
from rules.games.trierarch.play.bases import (
    CORNER,
    FACES,
    GRAZE,
    HALF,
    SIDE,
    Face,
    berth,
    may_strike,
    overlapping,
    parallel,
    run_to,
)
from rules.games.trierarch.play.fights import chances, fighter
from rules.games.trierarch.play.formation import Formation
from rules.games.trierarch.play.procedures import Clash, Fighter, supports
from rules.games.trierarch.play.recoil import retreat
from rules.games.trierarch.ship import Sea, Unit
from rules.memory import by_book
from rules.sea.geometry import Pose, bearing, turn_between, within

_FLAGSHIP = 2.5
# How much the enemy's next blows count, and our own after those.
_HIS_NEXT = 0.6
_OUR_NEXT = 0.25
# The share of the blows at bad odds that an enemy strikes all the same.
_RASH = 0.2
# For each unit, what it is worth to be a move nearer to the enemy.
_STRIDE = 0.03
_IN_THE_RING = 0.15
# In SL: all that bears on a unit's factors and its recoil lies within this of its stern.
_NEIGHBOURHOOD = 11
# Added for each combat and each turn gone, by a side that is not ahead, or it might never fight.
_BOLDNESS = 0.004
# Until an enemy is this near, in SL, each unit with rear support is worth waiting for.
_UPON_THEM = 12
_SUPPORTED = 0.12
# In SL: a unit with an enemy this near may soon have to recoil.
_IN_ACTION = 24
# What it costs to have no room for that.
_CRAMPED = 0.08


class Blow(NamedTuple):
    striker: Unit
    target: Unit
    face: Face
    berth: Pose


def stake(table: Sea, unit: Unit) -> float:
    return (_FLAGSHIP if unit.flagship else 1) + lure(table, unit)


def holds_ring(table: Sea, pose: Pose) -> bool:
    """Whether a unit here counts toward holding a place."""
    ring = table.contest
    return bool(ring and ring.win == "hold" and math.dist(pose.point, ring.at) <= ring.radius)


def blows(table: Sea, book: Book, side: Side) -> Iterator[Blow]:
    """Those that a side's free units seem able to strike, each moving alone. It is a glance, and
    a captain may find that one cannot be done."""
    for unit in table.in_play(side):
        speed, slide = book.types[unit.kind].speed, book.moving.slide
        near = table.around(unit, speed + SIDE + slide + HALF)
        found = [
            Blow(unit, enemy, face, end)
            for enemy in near
            if enemy.side != side
            for face, end in _berths(unit.pose, enemy.pose, speed, slide)
        ]
        if found and not table.engaged(unit):
            yield from (each for each in found if _open(each, near))


@lru_cache(maxsize=4096)
def _berths(start: Pose, target: Pose, speed: float, slide: float) -> list[tuple[Face, Pose]]:
    if math.dist(start[:2], target[:2]) > speed + SIDE + slide:
        return []
    body, found = Formation.of({"": start}), []
    for face in FACES:
        goal = (end := berth(target, face)).ahead(HALF)
        if not within(body.least_to(goal, slide), speed) or not may_strike(start, target, face):
            continue
        # A second wheel makes up a little more than a slide can.
        if any(within(body.length(*legs), speed) for legs in body.ways_to(goal, 1.5 * slide)):
            found.append((face, end))
    return found


def _open(blow: Blow, near: list[Unit]) -> bool:
    """No base is on the berth or halfway to it, and no other enemy's zone of control covers it."""
    start, end = blow.striker.pose, blow.berth
    halfway = (start.x + end.x) / 2, (start.y + end.y) / 2
    for other in near:
        there = other.pose
        apart = math.dist(there[:2], end[:2])
        if other is blow.target or apart > 3 * SIDE:
            continue
        if math.dist(there[:2], halfway) < CORNER:
            return False
        if apart < 2 * CORNER and overlapping(end, there, 2 * GRAZE):
            return False
        guards = blow.face != "front" and other.side == blow.target.side
        if guards and overlapping(end, there.ahead(SIDE), HALF / 2):
            return False
    return True


@by_book(2048)
def _fates(
    book: Book, one: Fighter, other: Fighter, charged: bool, flank_ram: bool
) -> tuple[float, float, float]:
    """The chances that the attacker destroys its enemy, is destroyed, and is beaten at all."""
    odds = chances(Clash.between(one, other, charged, flank_ram), book)
    return (
        float(odds.of(lambda verdict: verdict.defender == "destroyed")),
        float(odds.of(lambda verdict: verdict.attacker == "destroyed")),
        float(odds.of(lambda verdict: verdict.attacker != "holds")),
    )


class Appraisal:
    def __init__(self, table: Sea, book: Book, side: Side) -> None:
        self.table, self.book, self.side = table, book, side
        self.enemy = next(each for each in table.fleets if each != side)
        ahead = book.scoring.score(table, side) > book.scoring.score(table, self.enemy)
        self.boldness = 0 if ahead else _BOLDNESS * table.turn
        near = (other for unit in table.in_play(side) for other in table.around(unit, _UPON_THEM))
        self._forming = all(other.side == side for other in near)
        self._distances: dict[tuple[str, Pose, float], float] = {}
        self._fighters: dict[tuple[object, ...], Fighter] = {}

    def worth(self, arrived: Collection[str]) -> float:
        table, total = self.table, 0.0
        # By unit: the chance that it outlasts this bound's combat.
        lasts: dict[str, float] = {}
        for unit in table.in_play(self.side):
            if enemy := table.opponent(unit):
                gain, lasts[unit.code] = self.combat(unit, enemy, arrived)
                lasts[enemy.code] = lasts[unit.code]
                total += gain + self.boldness
            else:
                total -= _STRIDE * self._moves_off(unit)
            total += _IN_THE_RING * holds_ring(table, unit.pose) - self._cramped(unit)
            if self._forming and (second := table.second_rank(unit)):
                total += _SUPPORTED * (second.kind in self.book.types[unit.kind].supported_by)
        total -= _HIS_NEXT * self._next_bound(self.enemy, lasts, _RASH)
        return total + _OUR_NEXT * self._next_bound(self.side, lasts, 0)

    def combat(self, unit: Unit, enemy: Unit, arrived: Collection[str]) -> tuple[float, float]:
        """What the attacker stands to gain, and the chance that neither is destroyed."""
        table, book = self.table, self.book
        ours, theirs = self._fighter(unit), self._fighter(enemy)
        flankers = table.flankers(enemy) if theirs.flanked else []
        flank_ram = any(each.kind == RAMMERS and each.code in arrived for each in flankers)
        won, lost, beaten = _fates(book, ours, theirs, unit.code in arrived, flank_ram)
        trapped = sum(stake(table, u) for u in flankers if retreat(table, book, u).blocked_by)
        gain = won * self._at_risk(enemy, theirs, unit) - lost * self._at_risk(unit, ours, enemy)
        return gain - beaten * trapped, 1 - won - lost

    def _at_risk(self, unit: Unit, facts: Fighter, enemy: Unit) -> float:
        table = self.table
        shared = table.support_dies and supports(self.book, unit.kind, facts.support, enemy.kind)
        second = table.second_rank(unit) if shared else None
        return stake(table, unit) + (stake(table, second) if second else 0)

    def _fighter(self, unit: Unit) -> Fighter:
        near = self.table.around(unit, _NEIGHBOURHOOD)
        key = (unit.code, unit.pose, *[(each.code, each.pose) for each in near])
        if key not in self._fighters:
            self._fighters[key] = fighter(self.table, self.book, unit)
        return self._fighters[key]

    def _next_bound(self, side: Side, lasts: dict[str, float], rash: float) -> float:
        """What a side would gain by its best blows, with the fights that go on."""
        table, poses = self.table, dict[str, Pose]()
        held = {code for code in lasts if table.ships[code].side != side}
        struck: list[Blow] = []
        found = list(blows(table, self.book, side))
        for blow in sorted(found, key=lambda each: -round(self._promise(each, held), 3)):
            unit, target = blow.striker, blow.target
            if unit.code in poses or any(
                math.dist(blow.berth[:2], each.berth[:2]) < SIDE - 0.1 for each in struck
            ):
                continue
            poses[unit.code], unit.pose = unit.pose, blow.berth
            struck.append(blow)
            if target.code not in held and blow.face != "front":
                poses[target.code] = target.pose
                target.pose = target.pose.turned(FACES[blow.face])
            held.add(target.code)
        total, arrived = 0.0, [each.striker.code for each in struck]
        for code in held:
            if attacker := table.opponent(target := table.ships[code]):
                gain, _ = self.combat(attacker, target, arrived)
                total += (gain if gain > 0 else rash * gain) * lasts.get(code, 1)
        for code, pose in poses.items():
            table.ships[code].pose = pose
        return total

    def _promise(self, blow: Blow, held: Collection[str]) -> float:
        """Roughly what it would gain. One that turns to face it may have a friend at its back."""
        unit, target, face, end = blow
        pinned, pose = face != "front" and target.code in held, target.pose
        if not pinned:
            target.pose = pose.turned(FACES[face]) if FACES[face] else pose
        blocked, target.pose = self._fighter(target).blocked, pose
        ours = Fighter(unit.kind, unit.quality, "none", 0, 0, unit.flagship, False)
        theirs = Fighter(target.kind, target.quality, "none", 0, pinned, target.flagship, blocked)
        won, lost, _ = _fates(self.book, ours, theirs, True, False)
        return won - lost - math.dist(unit.pose[:2], end[:2]) / 100

    def _cramped(self, unit: Unit) -> float:
        """A friend astern who faces another way will block its recoil, now or after the next."""
        table, depth = self.table, self.book.combat.recoil
        gaps = [
            gap
            for other in table.around(unit, 3 * depth + 2 * CORNER)
            if other.side == unit.side
            and not parallel(other.pose, unit.pose)
            and (gap := run_to(unit.pose.turned(180), other.pose, 3 * depth)) is not None
        ]
        if not gaps or all(each.side == unit.side for each in table.around(unit, _IN_ACTION)):
            return 0
        return _CRAMPED * stake(table, unit) / (1 + min(gaps) // depth)

    def _moves_off(self, unit: Unit) -> float:
        """From the enemy that it can reach soonest. Way that it has on toward him saves a PIP."""
        here, speed = unit.pose, self.book.types[unit.kind].speed

        def moves(enemy: Unit) -> float:
            turn = math.radians(abs(turn_between(here.heading, bearing(here[:2], enemy.pose[:2]))))
            far = max(math.dist(here[:2], enemy.pose[:2]) - SIDE + turn * SIDE - speed, 0) / speed
            return far - lure(self.table, enemy) - (min(far, 1) * math.cos(turn) if unit.way else 0)

        if (key := (unit.code, here, unit.way)) not in self._distances:
            self._distances[key] = min(map(moves, self.table.enemies(unit)), default=0)
        return self._distances[key]
