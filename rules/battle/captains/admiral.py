"""The computer admiral. It sees what a player on its side would, and gives orders that one could.

At normal it names targets and leaves the steering to the captains. At easy and hard it plots close
action by hand, with the captains' own planner. Easy takes the enemy to lie still, often lets a ship
just keep on, and forgets her other orders. Hard allows for several answers to what a captain would
do, and knows no more than that of the enemy's move.
"""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import nsmallest
from random import Random
from typing import Any, Generic

from rules.battle.captains.errands import errand, lure
from rules.battle.captains.planner import Plan
from rules.battle.captains.seamanship import Reply, Seamanship, Spread
from rules.battle.captains.spread import Spreads
from rules.battle.legality import vet_for_any_game
from rules.battle.state import BookT, ShipT, TableT, View
from rules.game import Level
from rules.orders.errors import Illegal
from rules.orders.language import AHEAD, ATTACK, HOLD, MOVE, TO
from rules.orders.order import Clause, Order, Orders, rank
from rules.sea.geometry import bearing, toward

# How many of her nearest enemies a ship chooses among.
_CONSIDERED = 8
# In moves: how far he may misjudge what a target costs.
_MISJUDGES: dict[Level, float] = {"easy": 1.0, "normal": 0.3, "hard": 0.1}
# From more than this many moves off, a ship may come on up to this many degrees wide.
_FAR = 2.5
_WIDE = 25


class Admiral(ABC, Generic[TableT, BookT, ShipT]):
    # At easy, the share of her turns in action that a ship just keeps on.
    dithers = 0.5

    def __init__(
        self,
        view: View[TableT, BookT],
        units: Sequence[str],
        carried: Orders,
        level: Level,
        stream: Random | None,
    ) -> None:
        self.view, self.table, self.units, self.carried = view, view.table, units, carried
        self.level, self.stream = level, stream
        self.ships: list[ShipT] = [view.table.ships[code] for code in units]
        self.orders = Orders()
        # By enemy: the ships sent against her.
        self.hunters: Counter[str] = Counter()

    @abstractmethod
    def vet(self, order: Order) -> None:
        """Raise `Illegal` if this game's rules forbid an order."""

    @abstractmethod
    def pace(self, ship: ShipT) -> float:
        """About how far she goes in a move."""

    @property
    @abstractmethod
    def seamanship(self) -> Seamanship[Any]: ...

    def rehearse(self, spread: Spread[Any]) -> Plan[Any]:
        """What the captains would make of the orders so far, if they expected this spread.
        A game that leaves this out never has a move plotted for it."""
        return {}

    def vet_company(self, order: Order) -> dict[str, Illegal]:
        """Why any of the ships named together cannot carry an order out as one."""
        return {}

    def send_on_errands(self) -> list[ShipT]:
        """Give the orders that a scenario's objective asks for. Returns the ships that have one."""
        asked = ((ship, errand(self.table, [ship], self.pace(ship))) for ship in self.ships)
        return [ship for ship, clause in asked if clause and self.give([ship], clause)]

    def manoeuvre(self) -> None:
        """Orders for groups, given first. A ship taken out of `ships` is left to carry on."""

    def duties(self, ship: ShipT) -> Iterator[Clause]:
        """What she might better do than attack, best first."""
        yield from ()

    def cost(self, ship: ShipT, enemy: ShipT) -> float:
        """The distance to an enemy, less what makes her worth going further for."""
        return ship.range_to(enemy)

    def attacks(self, ship: ShipT, target: ShipT) -> Iterator[Clause]:
        """Best first."""
        yield Clause(ATTACK, target=target.code)

    def arm(self, ship: ShipT) -> None:
        """Her orders besides the move."""

    def goes_wide(self, ship: ShipT) -> bool:
        """Whether she may open the battle on a course of her own."""
        return True

    def command(self) -> Orders:
        if not any(ship.side != self.view.side for ship in self.table.in_play()):
            return self.orders
        sent = self.send_on_errands()
        self.ships = [ship for ship in self.ships if ship not in sent]
        self.manoeuvre()
        ships = sorted([*self.ships, *sent], key=self.danger)
        for ship in ships:
            if not self.orders.get(ship.code, MOVE):
                any(self.give([ship], clause) for clause in self._moves(ship))
        for code, choice in self.plots.items():
            self.give([self.table.ships[code]], *self.seamanship.plotted(choice.move))
        for ship in ships if self.level != "easy" else ():
            self.arm(ship)
        return self.orders

    def give(self, ships: Sequence[ShipT], *clauses: Clause) -> bool:
        """Gives the order if the rules allow it."""
        company = tuple(sorted((s.code for s in ships), key=rank)) * clauses[0].verb.together
        orders = [Order(ship.code, clauses, company) for ship in ships]
        try:
            for order in orders:
                vet_for_any_game(self.view, self.units, order)
                self.vet(order)
        except Illegal:
            return False
        if company and self.vet_company(orders[0]):
            return False
        for order in orders:
            self.orders.give(order)
            self.hunters[order.target or ""] += order.verb.kind == MOVE
        return True

    def whim(self) -> float:
        """From -1 to 1. With no stream he has none, and always gives the same orders."""
        return 2 * self.stream.random() - 1 if self.stream else 0.0

    def nearest(self, ship: ShipT) -> ShipT:
        return self._nearest(ship, self.table.enemies(ship), 1)[0]

    def danger(self, ship: ShipT) -> float:
        return math.dist(ship.pose.point, self.nearest(ship).pose.point)

    def target(self, ship: ShipT) -> ShipT:
        enemies = self.table.quarry(ship)
        blur = _MISJUDGES[self.level] * self.pace(ship)
        considered = self._nearest(ship, enemies, _CONSIDERED)

        def cost(enemy: ShipT) -> float:
            drawn = lure(self.table, enemy) * self.pace(ship)
            return self.cost(ship, enemy) - drawn + blur * self.whim()

        return min(considered, key=cost)

    @cached_property
    def spread(self) -> Spread[Any]:
        """What he expects of the enemy when he plots."""
        if self.level == "easy":
            return [Reply({})]
        return Spreads(self.seamanship).second_guess(self.view.side)

    @cached_property
    def plots(self) -> Plan[Any]:
        """The moves that he plots by hand, once every ship has her intent."""
        if self.level == "normal":
            return {}
        chosen, plotted = self.rehearse(self.spread).items(), self.seamanship.plotted
        return {code: each for code, each in chosen if code in self.units and plotted(each.move)}

    def _moves(self, ship: ShipT) -> Iterator[Clause]:
        """Best first. The first that is legal is given."""
        yield from self.duties(ship)
        in_action = self.danger(ship) < _FAR * self.pace(ship)
        if self.level == "easy" and in_action and abs(self.whim()) > 1 - self.dithers:
            yield Clause(AHEAD, round(ship.way, 1)) if ship.way > 0 else Clause(HOLD)
        target = self.target(ship)
        attacks = list(self.attacks(ship, target))
        if attacks and attacks[0].target and self.goes_wide(ship):
            yield from self._wide_of(ship, target)
        yield from attacks
        yield Clause(HOLD)

    def _wide_of(self, ship: ShipT, target: ShipT) -> Iterator[Clause]:
        """So that no two battles open alike."""
        here, pace = ship.pose.point, self.pace(ship)
        if self.table.turn == 1 and self.stream and self.danger(ship) > _FAR * pace:
            x, y = toward(here, bearing(here, target.pose.point) + _WIDE * self.whim(), pace)
            yield Clause(TO, point=(round(x, 1), round(y, 1)))

    def _nearest(self, ship: ShipT, others: Sequence[ShipT], count: int) -> list[ShipT]:
        return nsmallest(count, others, lambda each: math.dist(ship.pose.point, each.pose.point))
