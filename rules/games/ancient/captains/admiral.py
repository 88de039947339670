"""The computer admiral. It sees only what a player on its side would."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from rules.battle.legality import vet_for_any_game
from rules.battle.turn import orders_in_force
from rules.games.ancient import verbs
from rules.games.ancient.captains.attack_values import AttackValues
from rules.games.ancient.captains.tactics import Tactician
from rules.games.ancient.legality import vet, vet_company
from rules.games.ancient.play.attack import BOARDING_EDGE
from rules.games.ancient.play.command import out_of_command
from rules.games.ancient.play.ramming import no_ram
from rules.games.ancient.play.sailing import feigning, rows, speed_on
from rules.games.ancient.ship import AncientView, Formation, Galley
from rules.games.ancient.verbs import LANGUAGE
from rules.orders.close_action import BOARD, GRAPPLE, RAM, TRANSFER
from rules.orders.errors import Illegal
from rules.orders.language import AHEAD, ATTACK, HOLD, MOVE, PORT, STARBOARD, TO, WITHDRAW
from rules.orders.order import Clause, Order, Orders, rank
from rules.sea.geometry import bearing, stored, turn_between
from rules.sea.route import route

# In inches: formations are kept, and masts and tows are worth the trouble, beyond these.
_CLOSING = 11
_LONG_CHASE = 14
_LULL = 7
# In inches: with an enemy this near, the admiral plots her move.
_CLOSE_ACTION = 8.5
# In points: for less, finding the way round land is left to her captain.
_WORTH_PLOTTING = 0.1
# In inches: a formation does not press on into friends this near who are breaking off.
_SUPPORTING = 3
# In inches: an enemy this near may be within a grapnel's throw after the move.
_HOOKING = 1.5
# How many of her nearest enemies a ship chooses among.
_CONSIDERED = 8


def command(view: AncientView, units: Sequence[str]) -> Orders:
    admiral = _Admiral(view, units, orders_in_force(view, LANGUAGE))
    for formation in view.table.formations:
        admiral.lead(formation)
    admiral.stand_at_bay()
    for ship in sorted(admiral.ships, key=admiral.danger):
        if not admiral.orders.get(ship.code, MOVE):
            admiral.steer(ship)
        admiral.arm(ship)
    return admiral.orders


class _Admiral:
    def __init__(self, view: AncientView, units: Sequence[str], carried: Orders) -> None:
        self.view, self.table, self.carried = view, view.table, carried
        self.ships = [view.table.ships[code] for code in units]
        self.units, self.orders = units, Orders()
        self.attack_values = AttackValues(view)
        # The enemies that each plotted move may end beside.
        self.beside: dict[str, list[Galley]] = {}
        self.hunters: Counter[str] = Counter()
        # A manoeuvre of several turns is left to run, unless the enemy comes near.
        for order in carried.companies():
            if all(self.danger(view.table.ships[code]) > _LULL for code in order.company):
                self.ships = [ship for ship in self.ships if ship.code not in order.company]

    def give(self, ships: list[Galley], *clauses: Clause) -> bool:
        """Gives the order if the rules allow it."""
        company = tuple(sorted((s.code for s in ships), key=rank)) * clauses[0].verb.together
        orders = [Order(ship.code, clauses, company) for ship in ships]
        try:
            for order in orders:
                vet_for_any_game(self.view, self.units, order)
                vet(self.view, order)
        except Illegal:
            return False
        if company and vet_company(self.view, orders[0]):
            return False
        for order in orders:
            self.orders.give(order)
            self.hunters[order.target or ""] += order.verb.kind == MOVE
        return True

    def nearest(self, ship: Galley) -> Galley:
        return min(self.table.enemies(ship), key=lambda e: math.dist(ship.pose.point, e.pose.point))

    def danger(self, ship: Galley) -> float:
        return math.dist(ship.pose.point, self.nearest(ship).pose.point)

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

    def steer(self, ship: Galley) -> None:
        for clause in self.moves(ship):
            if clause.verb in (ATTACK, RAM, BOARD) and self.take_the_helm(ship, clause):
                return
            if self.give([ship], clause):
                return

    def take_the_helm(self, ship: Galley, intent: Clause) -> bool:
        """Plots her move, unless her captain can be left to it."""
        table = self.table
        if ship.mast_up or table.held(ship) or self.danger(ship) > _CLOSE_ACTION:
            return False
        prey = table.ships[intent.target or ""]
        plot = self.tactician.plot(ship, prey)
        land_between = len(route(table.chart, ship.pose.point, prey.pose.point)) > 1
        if land_between and plot.gain < _WORTH_PLOTTING:
            return False
        self.hunters[prey.code] += 1
        self.beside[ship.code] = plot.beside
        return self.give([ship], *plot.clauses or [Clause(HOLD)])

    @cached_property
    def tactician(self) -> Tactician:
        return Tactician(self.view, self.attack_values)

    def moves(self, ship: Galley) -> Iterator[Clause]:
        """Best first. The first that is legal is given."""
        table = self.table
        if not self.view.book.classes[ship.kind].ram:
            yield from self.merchant(ship)
        elif table.tow_of(ship):
            yield Clause(WITHDRAW)
        elif self.danger(ship) > _LULL and (hulk := self.to_rescue(ship)):
            yield Clause(verbs.TOW, target=hulk.code)
        elif self.danger(ship) > _CLOSING and out_of_command(table, ship, self.view.book):
            yield from self.rally(ship)
        yield from self.attacks(ship)
        yield Clause(HOLD)

    def attacks(self, ship: Galley) -> Iterator[Clause]:
        table, kind = self.table, self.view.book.classes[ship.kind]
        enemies = table.grappled_to(ship) or table.enemies(ship)
        nearest = sorted(enemies, key=lambda e: math.dist(ship.pose.point, e.pose.point))
        target = min(nearest[:_CONSIDERED], key=lambda enemy: self.cost(ship, enemy))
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
        near = self.beside.get(ship.code, close)
        gains = {enemy.code: self.attack_values.boarding(ship, enemy) for enemy in near}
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
