"""One side's bound as its captains plan it: who acts when, and whose water each must respect."""

from dataclasses import replace

from rules.battle.captains.intents import Intent
from rules.battle.captains.planner import Choice, choose, who_acts_first
from rules.battle.captains.seamanship import Captain
from rules.battle.state import nearest_to
from rules.games.manowar.captains.helmsman import Company, Unswerving
from rules.games.manowar.captains.moves import Lane, Move
from rules.games.manowar.captains.pilot import Pilot
from rules.games.manowar.captains.steering import AS_THEY_LIE, captain_of
from rules.games.manowar.play.boarders import can_occupy
from rules.games.manowar.play.drives import held
from rules.games.manowar.play.end_phase import straggles
from rules.games.manowar.ship import Warship, WarView
from rules.games.manowar.verbs import BOARDING
from rules.orders.language import HOLD, MOVE, MOVE_FIRST
from rules.orders.order import Orders

# In inches: ships that begin further apart than this are taken not to hinder each other.
_NEIGHBOURS = 16


class Activations:
    """The view's table is the one being played on, so each captain sees what has happened."""

    def __init__(self, view: WarView, orders: Orders) -> None:
        self.view, self.table, self.orders = view, view.table, orders
        parties = [
            [self._hopeful(ship) for ship in unit] for unit in self.table.units(view.side or "")
        ]
        first = [(order.ship,) for order in orders.written() if order.verb is MOVE_FIRST]
        lots = ([code for code in order.lot if (code,) not in first] for order in orders.queue())
        written = [*first, *lots]
        hopes = who_acts_first(parties, AS_THEY_LIE, written, _NEIGHBOURS)
        units: dict[str, list[Warship]] = {}
        for ship in (self.table.ships[code] for code in hopes):
            units.setdefault(ship.squadron or ship.code, []).append(ship)
        # In the sequence that they act.
        self.units = list(units.values())
        self._lanes: dict[str, list[Lane]] = {code: hope.move.lanes for code, hope in hopes.items()}
        self._moved: set[str] = set()

    def steer(self, ship: Warship) -> Choice[Move]:
        """Her move, now that her moment has come. She must be able to make one."""
        self._lanes.pop(ship.code, None)
        self._take_aim(ship)
        company = Company([lane for each in self._lanes.values() for lane in each], self._moved)
        choice = choose(captain_of(self.view, ship, self.orders, company), AS_THEY_LIE)
        self._moved.add(ship.code)
        # The rest of her squadron moves before she fires.
        self._lanes[ship.code] = [choice.move.shot] if choice.move.shot else []
        return choice

    def finish(self, unit: list[Warship]) -> None:
        for ship in unit:
            self._lanes.pop(ship.code, None)

    def _hopeful(self, ship: Warship) -> Captain[Move]:
        book = self.view.book
        if held(ship, book) or straggles(self.table, book, ship):
            return Unswerving(Intent(ship, HOLD), Pilot(self.view, ship))
        self._take_aim(ship)
        return captain_of(self.view, ship, self.orders, Company())

    def _take_aim(self, ship: Warship) -> None:
        """`nearest` is whoever is nearest now. An empty hull counts only if she can take it."""
        order = self.orders.get(ship.code, MOVE)
        if not order or not order.clauses[0].nearest:
            return
        enemies = self.table.enemies(ship)
        if not can_occupy(ship, self.orders):
            enemies = self.table.foes(ship) or enemies
        # Told to board a ship as well, she has been given her target.
        enemies = [
            e for e in enemies if e.code == self.orders.target(ship.code, BOARDING)
        ] or enemies
        if enemies and (code := nearest_to(ship, enemies).code) != order.target:
            self.orders.give(replace(order, clauses=(replace(order.clauses[0], target=code),)))
