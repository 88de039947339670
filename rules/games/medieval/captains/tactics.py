"""Choose the computer admiral's target for each ship, and whether to ram or to board."""

import math
from collections import Counter
from collections.abc import Sequence
from heapq import nsmallest

from rules.games.medieval import verbs
from rules.games.medieval.captains import attack_values
from rules.games.medieval.captains.reachable_targets import Opening, Openings
from rules.games.medieval.play.speed import Pace
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalView
from rules.orders.close_action import BOARD, CUT, RAM
from rules.orders.language import ATTACK, HOLD
from rules.orders.order import Clause
from rules.sea.geometry import bearing, turn_between

# For each ship he weighs this many of the nearest enemies, and sounds a course to the best few.
_WEIGHED = 10
_SOUNDED = 4
# In points: the worst bargain that he will strike, rather than leave a ship idle.
_WORST_BARGAIN = -0.3
# Backing off to ram again takes two turns and may miss, so it is worth this share of the blow.
_SECOND_RUN = 0.4
# A ship goes to a rescue this near, if she is short of this many crew.
_RESCUE_RANGE = 3
_SHORT_HANDED = 8


class Tactics:
    """Ships are given their moves one at a time, each allowing for those before her.

    An admiral who is `pressed` takes fights that he would otherwise wait out.
    """

    def __init__(self, view: MedievalView, pressed: bool) -> None:
        self.table, self.book, self.pressed = view.table, view.book, pressed
        self.openings = Openings(view)
        ours = view.table.in_play(view.side)
        self.busy = {enemy.code for ship in ours for enemy in view.table.enemies_touching(ship)}
        # By enemy: the ships sent against her, and those of them that will fight her this turn.
        self.hunters: Counter[str] = Counter()
        self.fighters: Counter[str] = Counter()
        # The enemies that Greek fire is to deal with.
        self.burning: set[str] = set()

    def move(self, ship: Vessel) -> list[Clause]:
        table = self.table
        touching = [enemy for enemy in table.enemies_touching(ship) if not enemy.doomed]
        if ship.unfit or (table.lashed_to(ship) and not touching):
            return [Clause(HOLD)]
        if touching:
            return self._fight(ship, touching)
        if friend := self._castaway(ship):
            return [Clause(verbs.RESCUE, target=friend.code)]
        if not (target := self._target(ship)):
            return [Clause(HOLD)]
        self.hunters[target.code] += 1
        # A ram does its damage before the melee, and does not prevent it.
        return [Clause(RAM if _rams(ship) else ATTACK, target=target.code)]

    def _fight(self, ship: Vessel, touching: Sequence[Vessel]) -> list[Clause]:
        table, book = self.table, self.book
        target = max(touching, key=lambda enemy: self._melee(ship, enemy))
        self.hunters[target.code] += 1
        if _rams(ship) and not table.fast(ship):
            sector = target.sector_at(ship.pose.ahead(ship.hull.radius).point)
            attack_speed = len(ship.attacks) < book.helm.attacks
            blow = attack_values.ram(table, book, target, sector, attack_speed)
            if _SECOND_RUN * blow > self._melee(ship, target):
                held = bool(table.holders(ship))
                self.fighters[target.code] += held
                ram = Clause(RAM, target=target.code)
                return [ram, Clause(CUT)] if held else [ram]
        self.fighters[target.code] += 1
        return [Clause(BOARD, target=target.code)]

    def _castaway(self, ship: Vessel) -> Vessel | None:
        if ship.complement - ship.crew < _SHORT_HANDED:
            return None
        near = (other for _, other in self.table.near(ship, _RESCUE_RANGE))
        lost = (f for f in near if f.in_play and f.side == ship.side and f.doomed and f.crew)
        return next((friend for friend in lost if self.openings.find(ship, friend, False)), None)

    def _target(self, ship: Vessel) -> Vessel | None:
        """The best that she can strike this turn, or else the best to make for."""
        sound = (e for e in self.table.enemies(ship) if not e.doomed and e.code not in self.burning)
        enemies = nsmallest(_WEIGHED, sound, lambda e: math.dist(ship.pose.point, e.pose.point))
        pace = Pace(self.table, self.book, ship)
        enemies.sort(key=lambda enemy: self._cost(pace, enemy))
        found = [
            (self._gain(ship, enemy, opening), enemy, opening)
            for enemy in enemies[:_SOUNDED]
            if (opening := self.openings.find(ship, enemy, _rams(ship)))
        ]
        if bargains := [each for each in found if each[0] > _WORST_BARGAIN]:
            _, target, opening = max(bargains, key=lambda each: each[0])
            self.openings.take(ship, target, opening)
            self.fighters[target.code] += 1
            if "siphon" in ship.fittings:
                self.burning.add(target.code)
            return target
        shunned = {enemy.code for _, enemy, _ in found}
        enemies.sort(key=lambda enemy: enemy.code in shunned)
        return next((e for e in enemies if self.pressed or self._approachable(ship, e)), None)

    def _gain(self, ship: Vessel, enemy: Vessel, opening: Opening) -> float:
        table, book = self.table, self.book
        if "siphon" in ship.fittings:
            return attack_values.fire(table, book, enemy) - opening.course.impact
        gain = self._melee(ship, enemy)
        if ship.oared:
            gain += attack_values.ram(
                table, book, enemy, opening.sector, opening.attack_speed, opening.glancing
            )
        return gain - ship.points * ("siphon" in enemy.fittings and not enemy.burning)

    def _melee(self, ship: Vessel, enemy: Vessel) -> float:
        return attack_values.melee(self.table, self.book, ship, enemy, self.fighters[enemy.code])

    def _approachable(self, ship: Vessel, enemy: Vessel) -> bool:
        """A ship that towers over her is left alone until she is weakened or busy."""
        towers = enemy.height(self.book) > ship.height(self.book) + 1
        if not towers or "siphon" in ship.fittings:
            return True
        return bool(enemy.halved or enemy.unfit or enemy.code in self.busy)

    def _cost(self, pace: Pace, enemy: Vessel) -> float:
        """Roughly the turns needed to reach her, less what makes her worth reaching."""
        table, book, ship, hunters = self.table, self.book, pace.ship, self.hunters[enemy.code]
        expected = enemy.pose.ahead(enemy.way / 2).point
        heading = bearing(ship.pose.point, expected)
        turns = math.dist(ship.pose.point, expected) / max(1, pace.most("straight"))
        turns += abs(turn_between(ship.pose.heading, heading)) / 150
        turns += 3 * (not pace.sails_on(heading)) + enemy.fleeing * bool(enemy.way)
        siphons = ("siphon" in enemy.fittings) * ("siphon" not in ship.fittings)
        higher = enemy.height(book) > ship.height(book)
        # Each further attacker adds to the roll, and a ship that is fighting already cannot dodge.
        crowding = 0.15 * hunters + 0.1 * max(0, hunters - 1) - 0.6 * (enemy.code in self.busy)
        burnt = 1.5 * hunters * ("siphon" in ship.fittings)
        strength = 0.3 * (len(table.lashed_to(enemy)) + higher) + enemy.crew / 60
        return turns + crowding + burnt + strength + 0.5 * siphons


def _rams(ship: Vessel) -> bool:
    return ship.oared and "siphon" not in ship.fittings
