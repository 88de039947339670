"""What the computer admiral knows of this game: lashed lines, fire, and whom to attack and how."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random

from rules.battle.captains.admiral import Admiral
from rules.battle.captains.intents import aimed
from rules.battle.captains.planner import Plan
from rules.battle.captains.seamanship import Spread
from rules.battle.play.courses import Course
from rules.battle.turn import orders_in_force
from rules.game import Level
from rules.games.medieval import verbs
from rules.games.medieval.book import Book
from rules.games.medieval.captains import attack_values
from rules.games.medieval.captains.fire_pots import worth_burning
from rules.games.medieval.captains.seamanship import VesselSeamanship
from rules.games.medieval.captains.steering import set_courses
from rules.games.medieval.legality import vet
from rules.games.medieval.play.speed import Pace
from rules.games.medieval.play.targets import Gunner, facing_sector, worth_holing
from rules.games.medieval.play.victory import reckoned
from rules.games.medieval.play.weather import must_furl
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalView, Sea
from rules.orders.close_action import ALWAYS_GRAPPLE, BOARD, CUT, RAM
from rules.orders.language import ATTACK, FIRE, HOLD, MOVE
from rules.orders.order import Clause, Order, Orders
from rules.sea.geometry import bearing, turn_between

# A lashed line waits this many turns to be attacked, and then as long as an enemy is this near.
_PATIENCE = 4
_THREAT = 4
# Backing off to ram again takes two turns and may miss, so it is worth this share of the blow.
_SECOND_RUN = 0.4
# A ship goes to a rescue this near, if she is short of this many crew.
_RESCUE_RANGE = 2
_SHORT_HANDED = 8
# In turns: the cost of a target that is better left alone.
_SHUNNED = 20
# In turns: what a point a turn from the melee is worth, and at hard, chasing oars under sail.
_A_POINT = 0.4
_CHASE = 2
# About the crew that a ship loses in a turn of melee.
_A_TURNS_LOSS = 4


def command(
    view: MedievalView, units: Sequence[str], level: Level, stream: Random | None
) -> Orders:
    admiral = _HardAdmiral if level == "hard" else _Admiral
    return admiral(view, units, orders_in_force(view, verbs.LANGUAGE), level, stream).command()


class _Admiral(Admiral[Sea, Book, Vessel]):
    @cached_property
    def seamanship(self) -> VesselSeamanship:
        return VesselSeamanship(self.table, self.view.book, canny=self.level == "hard")

    @cached_property
    def pressed(self) -> bool:
        """Whether he has waited long enough, and nightfall would not bring him victory."""
        table, view = reckoned(self.table), self.view
        scores = {side == view.side: view.book.scoring.score(table, side) for side in table.fleets}
        return table.turn > _PATIENCE and scores[True] <= scores[False]

    def vet(self, order: Order) -> None:
        vet(self.view, order)

    def pace(self, ship: Vessel) -> float:
        return max(1.0, float(self.seamanship.pace(ship.code).most("straight")))

    def rehearse(self, spread: Spread[Course]) -> Plan[Course]:
        orders = Orders([*self.carried.written(), *self.orders.written()])
        orders = Orders(aimed(self.table, order) for order in orders.written())
        return set_courses(self.view, orders, self.seamanship, spread, any_chance=True).chosen

    def duties(self, ship: Vessel) -> Iterator[Clause]:
        table, book = self.table, self.view.book
        touching = [enemy for enemy in table.enemies_touching(ship) if not enemy.doomed]
        if ship.unfit or (table.lashed_to(ship) and not touching):
            yield Clause(HOLD)
        elif touching:
            target = max(touching, key=lambda enemy: self.melee(ship, enemy))
            sector = target.sector_at(ship.pose.ahead(ship.hull.radius).point)
            blow = attack_values.ram(
                table, book, target, sector, len(ship.attacks) < book.helm.attacks
            )
            # While her ram is stuck she cannot back off, but she need not grapple as well.
            moored = table.lashed_to(ship) or ship.aground is not None
            if _rams(ship) and not moored and _SECOND_RUN * blow > self.melee(ship, target):
                yield Clause(RAM, target=target.code)
            yield Clause(BOARD, target=target.code)
        elif ship.complement - ship.crew >= _SHORT_HANDED:
            for _, friend in table.near(ship, _RESCUE_RANGE):
                if friend.in_play and friend.side == ship.side and friend.doomed and friend.crew:
                    yield Clause(verbs.RESCUE, target=friend.code)

    def melee(self, ship: Vessel, enemy: Vessel) -> float:
        return self.seamanship.values.contact(ship.code, enemy.code)

    def attacks(self, ship: Vessel, target: Vessel) -> Iterator[Clause]:
        # There is no waiting for a ship that is coming on in any case.
        willing = self.pressed or target.way > 0 or self.approachable(ship, target)
        if willing and not target.doomed:
            # A ram does its damage before the melee, and does not prevent it.
            yield Clause(RAM if _rams(ship) else ATTACK, target=target.code)

    def busy(self, enemy: Vessel) -> bool:
        return bool(self.seamanship.values.touching(enemy.code))

    def approachable(self, ship: Vessel, enemy: Vessel) -> bool:
        """A ship that towers over her is left alone until she is weakened or busy."""
        towers = enemy.height(self.view.book) > ship.height(self.view.book) + 1
        if not towers or "siphon" in ship.fittings:
            return True
        return bool(enemy.halved or enemy.unfit or self.busy(enemy))

    def cost(self, ship: Vessel, enemy: Vessel) -> float:
        """The inches that it takes to reach her, less what makes her worth reaching."""
        book, hunters = self.view.book, self.hunters[enemy.code]
        expected = enemy.pose.ahead(enemy.way / 2).point
        heading = bearing(ship.pose.point, expected)
        turns = abs(turn_between(ship.pose.heading, heading)) / 150
        turns += 3 * (not self.seamanship.pace(ship.code).sails_on(heading))
        turns += enemy.fleeing * bool(enemy.way)
        turns += _SHUNNED * (2 * enemy.doomed + (not self.approachable(ship, enemy)))
        # Each further attacker adds to the roll, and a ship that is fighting already cannot dodge.
        turns += 0.15 * hunters + 0.1 * max(0, hunters - 1) - 0.6 * self.busy(enemy)
        higher = enemy.height(book) > ship.height(book)
        turns += 0.3 * (len(self.table.lashed_to(enemy)) + higher) + enemy.crew / 60
        turns -= _A_POINT * self.melee(ship, enemy)
        if "siphon" in ship.fittings:
            turns += 1.5 * hunters
        elif "siphon" in enemy.fittings:
            turns += 1
        elif ship.oared:
            turns -= 2 * self.seamanship.values.rams(enemy.code)[0].max() / enemy.points
        return float(math.dist(ship.pose.point, expected) + turns * self.pace(ship))

    def arm(self, ship: Vessel) -> None:
        for clause in self.chores(ship) if not ship.unfit else ():
            self.give([ship], clause)

    def chores(self, ship: Vessel) -> Iterator[Clause]:
        table, book = self.table, self.view.book
        if table.holders(ship) and self.orders.verb(ship.code, MOVE) is RAM:
            yield Clause(CUT)
        if ship.may_self_ignite:
            mark = worth_burning(self.view, ship)
            yield Clause(verbs.BURN, target=mark.code) if mark else Clause(verbs.DUMP)
        # Rocks win more fights than being dragged down loses.
        if ship.has_tops(book) or ship.height(book):
            yield Clause(verbs.ALWAYS_ROCKS if worth_holing(table, ship) else verbs.ROCKS_IF_SAFE)
        if table.lashed_to(ship):
            if self.clings(ship):
                yield Clause(ALWAYS_GRAPPLE)
            if self.casts_off(ship):
                yield Clause(verbs.UNLASH)
        elif not (ship.sail or ship.dismasted(book) or must_furl(table, book, ship)):
            yield Clause(verbs.SET_SAIL)

    def clings(self, ship: Vessel) -> bool:
        """A line wins melees, but loses to rams that are free to back off and come again."""
        return True

    def casts_off(self, ship: Vessel) -> bool:
        table, line = self.table, self.table.line_of(ship)
        if table.turn <= _PATIENCE:
            return False
        near = [each for one in line for each in table.near(one, _THREAT)]
        threatened = any(other.fighting and other.side != ship.side for _, other in near)
        # An enemy who only hovers would keep it lashed, and the battle drawn, until nightfall.
        bloodless = not any(each.fate or each.doomed for each in table.ships.values())
        if table.turn > 2 * _PATIENCE and bloodless:
            threatened = any(map(table.enemies_touching, line))
        # Round ships that cast off with the enemy to windward would only drift away.
        courses = (bearing(ship.pose.point, enemy.pose.point) for enemy in table.enemies(ship))
        reachable = list(map(Pace(table, self.view.book, ship).sails_on, courses))
        return not threatened and (any(reachable) if self.pressed else all(reachable))


class _HardAdmiral(_Admiral):
    """He picks his melees, and keeps long ships moving. `bargains` weighs the moves he plots."""

    def approachable(self, ship: Vessel, enemy: Vessel) -> bool:
        """He weighs each blow as it offers, so he need not wait."""
        return True

    def clings(self, ship: Vessel) -> bool:
        return bool(ship.height(self.view.book)) or not self.casts_off(ship)

    def casts_off(self, ship: Vessel) -> bool:
        """Long ships in a line give up their rams, and those in the middle never fight."""
        return all(each.oared for each in self.table.line_of(ship)) or super().casts_off(ship)

    def cost(self, ship: Vessel, enemy: Vessel) -> float:
        # Oars can always keep to windward of a round ship.
        elusive = enemy.oared and not ship.oared and enemy.code in self.seamanship.free
        return super().cost(ship, enemy) + _CHASE * elusive * self.pace(ship)

    def chores(self, ship: Vessel) -> Iterator[Clause]:
        yield from super().chores(ship)
        holders = self.table.holders(ship)
        # If she loses heart in a losing fight while grappled, she is a prize. If not, she flees.
        if holders and _wavering(ship) and all(self.melee(ship, each) < 0 for each in holders):
            yield Clause(CUT)
        if ship.has_artillery and not ship.may_self_ignite and (mark := self.breached(ship)):
            yield Clause(FIRE, target=mark.code)

    def breached(self, ship: Vessel) -> Vessel | None:
        """The enemy in reach of her artillery that shows her the most damage, if any does."""
        gunner = Gunner(self.table, self.view.book, ship, Orders())
        damage = {
            enemy.code: lost
            for _, enemy in self.table.near(ship, self.view.book.artillery.range)
            if enemy.fighting and enemy.side != ship.side and gunner.bears("artillery", enemy)
            if (lost := enemy.damage(facing_sector(ship, enemy)))
        }
        return self.table.ships[max(damage, key=damage.__getitem__)] if damage else None


def _wavering(ship: Vessel) -> bool:
    return (ship.crew - _A_TURNS_LOSS) * 2 <= ship.complement


def _rams(ship: Vessel) -> bool:
    return ship.oared and "siphon" not in ship.fittings
