"""How the table may stand when a side's bound comes, with orders tried out on it."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from rules.dice.dice import Dice
from rules.dice.sources import Fresh
from rules.games.trierarch.admiral.appraisal import Appraisal
from rules.games.trierarch.movement import Deed, Movement, arrivals, rehearsal
from rules.games.trierarch.play.combat import fight
from rules.games.trierarch.play.fights import turn_to_face
from rules.games.trierarch.ship import SeaView
from rules.games.trierarch.turn import catch
from rules.orders.order import Order, Orders


class Guess:
    def __init__(self, view: SeaView, theirs: Orders | None, stream: Random) -> None:
        """An enemy who moves first carries out these orders, and fights with imagined dice."""
        self.side = view.side or ""
        self._turn = replace(rehearsal(view, Orders()), dice=Dice(Fresh(stream)))
        self.table, self._his = self._turn.table, list[Deed]()
        self._appraisal = Appraisal(self.table, view.book, self.side)
        if theirs is not None:
            turn, enemy = replace(self._turn, orders=theirs), view.table.acting[0]
            self._his = Movement(turn, enemy).play()
            turn_to_face(turn, enemy, arrived := arrivals(self._his))
            fight(turn, enemy, arrived)
        self.caught = {unit.code for deed in self._his for _, unit in deed.contacts}
        self._movement = Movement(self._turn, self.side)
        self._trials: dict[tuple[Order, ...], tuple[float, int]] = {}
        self._worth, _ = self._tried(())

    @property
    def pips(self) -> int:
        return self._movement.pips

    def gain(self, orders: tuple[Order, ...]) -> tuple[float, int]:
        """What these orders would add to those bought so far, and the PIPs that they would take."""
        if orders not in self._trials:
            self._trials[orders] = self._tried(orders) if self.pips else (self._worth, 0)
        worth, pips = self._trials[orders]
        return worth - self._worth, pips

    def buy(self, orders: tuple[Order, ...]) -> None:
        self._worth += self.gain(orders)[0]
        self._movement, self._trials = self._obeyed(orders), {}

    def _obeyed(self, orders: Sequence[Order]) -> Movement:
        given = Orders(replace(each, ship=code) for each in orders for code in each.company)
        turn = replace(self._turn, orders=given, events=[], finished=set())
        catch(turn, self.side, self._his)
        movement = self._movement.fork(turn)
        for order in orders:
            movement.obey(order)
        return movement

    def _tried(self, orders: Sequence[Order]) -> tuple[float, int]:
        before = [(vars(unit), vars(unit).copy()) for unit in self.table.in_play()]
        movement = self._obeyed(orders)
        if orders and len(movement.deeds) == len(self._movement.deeds):
            return self._worth, 0
        movement.run_on()
        turn_to_face(movement.turn, self.side, arrived := arrivals(movement.deeds))
        worth = self._appraisal.worth(arrived)
        for fields, were in before:
            fields.update(were)
        return worth, self.pips - movement.pips
