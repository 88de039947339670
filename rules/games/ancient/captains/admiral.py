"""What the computer admiral knows of galleys: formations, masts, tows, and whom to attack."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random

from rules.battle.captains.admiral import Admiral
from rules.battle.captains.forecast import Forecast
from rules.battle.captains.intents import aimed
from rules.battle.captains.planner import Plan
from rules.battle.captains.seamanship import Spread
from rules.battle.play.courses import Course
from rules.battle.turn import orders_in_force
from rules.game import Level
from rules.games.ancient import verbs
from rules.games.ancient.book import Book
from rules.games.ancient.captains.seamanship import GalleySeamanship
from rules.games.ancient.captains.steering import set_courses
from rules.games.ancient.legality import vet, vet_company
from rules.games.ancient.play.attack import BOARDING_EDGE
from rules.games.ancient.play.command import out_of_command
from rules.games.ancient.play.group_moves import plan_all
from rules.games.ancient.play.ramming import no_ram
from rules.games.ancient.play.sailing import feigning, rows, speed_on
from rules.games.ancient.ship import AncientView, Formation, Galley, Sea
from rules.games.ancient.verbs import LANGUAGE
from rules.orders.close_action import BOARD, GRAPPLE, RAM, TRANSFER
from rules.orders.errors import Illegal
from rules.orders.language import AHEAD, ATTACK, HOLD, PORT, STARBOARD, TO, WITHDRAW
from rules.orders.order import Clause, Order, Orders
from rules.sea.geometry import bearing, stored, turn_between

# In inches: formations are kept, and masts and tows are worth the trouble, beyond these.
_CLOSING = 11
_LONG_CHASE = 14
_LULL = 7
# In inches: a formation does not press on into friends this near who are breaking off.
_SUPPORTING = 3
# In inches: an enemy this near may be within a grapnel's throw after the move.
_HOOKING = 1.5
# Grapnels are readied for an enemy that a plotted move is this likely to end beside.
_WORTH_READYING = 0.25


def command(view: AncientView, units: Sequence[str], level: Level, stream: Random | None) -> Orders:
    return _Admiral(view, units, orders_in_force(view, LANGUAGE), level, stream).command()


class _Admiral(Admiral[Sea, Book, Galley]):
    @cached_property
    def seamanship(self) -> GalleySeamanship:
        return GalleySeamanship.at(self.table, self.view.book)

    def vet(self, order: Order) -> None:
        vet(self.view, order)

    def vet_company(self, order: Order) -> dict[str, Illegal]:
        return vet_company(self.view, order)

    def pace(self, ship: Galley) -> float:
        return ship.helm(self.view.book).ahead

    def rehearse(self, spread: Spread[Course]) -> Plan[Course]:
        view, orders = self.view, Orders([*self.carried.written(), *self.orders.written()])
        orders = Orders(aimed(self.table, order) for order in orders.written())
        plans = plan_all(view, orders)
        return set_courses(view, orders, plans, self.seamanship, spread, any_chance=True).chosen

    def manoeuvre(self) -> None:
        # A manoeuvre of several turns is left to run, unless the enemy comes near.
        for order in self.carried.companies():
            if all(self.danger(self.table.ships[code]) > _LULL for code in order.company):
                self.ships = [ship for ship in self.ships if ship.code not in order.company]
        for formation in self.table.formations:
            self.lead(formation)
        self.stand_at_bay()

    def lead(self, formation: Formation) -> None:
        """A column is quick and a line is safe, so it closes in one and arrives in the other."""
        ships = [ship for ship in self.ships if ship.code in formation.ships]
        if len(ships) < 2 or formation.array == "kyklos" or min(map(self.danger, ships)) < _LULL:
            return
        guide = ships[len(ships) // 2]
        enemy = bearing(guide.pose.point, self.nearest(guide).pose.point)
        off, far = turn_between(guide.pose.heading, enemy), self.danger(guide) > _LONG_CHASE
        turn = Clause(STARBOARD if off > 0 else PORT, 90)
        array = Clause(verbs.LINE if formation.array == "line" else verbs.COLUMN)
        beside = (each for ship in ships for _, each in self.table.near(ship, _SUPPORTING))
        friends = [each for each in beside if each.in_play and each.side == guide.side]
        if abs(off) > 55:
            into = verbs.COLUMN if far or formation.array == "line" else verbs.LINE
            self.give(ships, Clause(into), turn)
        elif min(map(self.danger, [*ships, *friends])) > _CLOSING:
            self.give(ships, array, Clause(AHEAD, "full"))
        elif formation.array == "column":
            self.give(ships, Clause(verbs.BREAK))

    def stand_at_bay(self) -> None:
        """Badly outnumbered, with time to spare, it shows the enemy nothing but bows."""
        rowed = (ship for ship in self.ships if not no_ram(self.table, self.view.book, ship))
        free = [ship for ship in rowed if not self.orders.of(ship.code)]
        ours = len(self.table.in_play(self.view.side))
        outnumbered = len(self.table.in_play()) - ours >= 2 * ours
        if outnumbered and len(free) >= 4 and min(map(self.danger, free)) > _LULL:
            if all(ship.in_ring for ship in free):
                self.give(free, Clause(HOLD))
            else:
                self.give(free, Clause(verbs.KYKLOS))

    def duties(self, ship: Galley) -> Iterator[Clause]:
        table = self.table
        if not self.view.book.classes[ship.kind].ram:
            yield from self.merchant(ship)
        elif table.tow_of(ship):
            yield Clause(WITHDRAW)
        elif self.danger(ship) > _LULL and (hulk := self.to_rescue(ship)):
            yield Clause(verbs.TOW, target=hulk.code)
        elif self.danger(ship) > _CLOSING and out_of_command(table, ship, self.view.book):
            yield from self.rally(ship)

    def attacks(self, ship: Galley, target: Galley) -> Iterator[Clause]:
        table, kind = self.table, self.view.book.classes[ship.kind]
        if kind.mast and math.dist(ship.pose.point, target.pose.point) > _LONG_CHASE:
            heading = bearing(ship.pose.point, target.pose.ahead(target.way).point)
            if speed_on(self.view, ship, heading) > kind.ahead:
                yield Clause(verbs.RAISE_MAST)
        free, sitting = not table.held(ship), table.held(target)
        # A weapon is wasted on a ship that is immobile already, and neither is used on a friend's.
        stings = ship.weapon and ship.crew <= target.crew and not (target.way or sitting)
        drops = "dolphin" in ship.fittings and target.immobile and not table.grappled_to(target)
        if free and ship.crew and (drops or (stings and ship.range_to(target) < _LULL)):
            yield Clause(verbs.CLOSE, target=target.code)
        boarders = sum(each.crew for each in table.grappled_to(target) if each is not ship)
        if ship.crew and boarders and ship.crew + boarders > target.crew:
            # Every ship in a melee kills a die of crew, however few her own.
            yield Clause(BOARD, target=target.code)
        if free and sitting and ship.crew < target.crew + BOARDING_EDGE:
            # She cannot dodge. Against one that can, the captain knows best.
            yield Clause(RAM, target=target.code)
        yield Clause(ATTACK, target=target.code)

    def rally(self, ship: Galley) -> Iterator[Clause]:
        """A straggler makes for where her nearest leader will be."""
        leaders = (each for each in self.table.in_play(ship.side) if each.rank)
        for leader in sorted(leaders, key=ship.range_to):
            yield Clause(TO, point=stored(leader.pose.ahead(leader.way).point))

    def merchant(self, ship: Galley) -> Iterator[Clause]:
        """Once too few cargoes are left to win by, a slow ship lightens herself to get away."""
        convoy = [
            s for s in self.table.ships.values() if (s.side, s.kind) == (ship.side, ship.kind)
        ]
        could_arrive = sum(s.delivered or (s.in_play and "cargo" in s.fittings) for s in convoy)
        speed = speed_on(feigning(self.view, ship), ship, ship.pose.heading)
        crawling = speed <= 2 and not rows(self.view, ship, ship.pose.heading)
        if 2 * could_arrive <= len(convoy) and crawling and self.danger(ship) > _LONG_CHASE:
            yield Clause(verbs.JETTISON)
        yield Clause(WITHDRAW)

    def to_rescue(self, ship: Galley) -> Galley | None:
        """A friend who will never move again is half saved by towing her off."""
        near = (other for _, other in self.table.near(ship, 4) if other.in_play)
        hulks = (o for o in near if o.side == ship.side and o.crippled and o.points >= ship.points)
        return next((hulk for hulk in hulks if not self.hunters[hulk.code]), None)

    def cost(self, ship: Galley, enemy: Galley) -> float:
        """Her range in inches, less what makes her worth going further for."""
        cost = ship.range_to(enemy)
        if ship.rank:
            # A leader stays where his radius covers most.
            fleet = self.table.in_play(ship.side)
            cost += sum(math.dist(s.pose.point, enemy.pose.point) for s in fleet) / len(fleet) / 3
        tempting = 1.5 * bool(self.table.held(enemy)) + 3 * ("cargo" in enemy.fittings)
        # Two ships take a third cheaply, where one against one ruins both.
        return cost - tempting - (ship.crew > enemy.crew) - 0.7 * (self.hunters[enemy.code] == 1)

    def ready_grapnels(self, ship: Galley) -> None:
        """For the enemies who may be beside her after the move, if she would gain by it."""
        if not ship.crew or self.table.grappled_to(ship):
            return
        close = (s for _, s in self.table.near(ship, _HOOKING) if s.in_play and s.side != ship.side)
        if plot := self.plots.get(ship.code):
            found = Forecast(self.seamanship, ship.side, {}, self.spread).prospects(ship, plot.move)
            likely = (
                p for p in found.values() if p.how == BOARD.name and p.chance >= _WORTH_READYING
            )
            close = (self.table.ships[each.target] for each in likely)
        gains = {enemy.code: self.seamanship.values.boarding(ship, enemy) for enemy in close}
        if gains and gains[best := max(gains, key=gains.__getitem__)] > 0:
            self.give([ship], Clause(GRAPPLE, target=None if min(gains.values()) > 0 else best))

    def arm(self, ship: Galley) -> None:
        if ship.engine and not self.carried.get(ship.code, verbs.STANDING_ARTILLERY):
            self.give([ship], Clause(verbs.ALWAYS_FIRE_SHOT))
        self.ready_grapnels(ship)
        for _, friend in self.table.near(ship, 0) if ship.overrun else ():
            if not friend.overrun:
                crew = ship.crew + self.view.kept.hidden_crew.get(ship.code, 0)
                self.give([ship], Clause(TRANSFER, crew, friend.code))
