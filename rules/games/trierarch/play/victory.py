"""Decide when a fleet breaks. It goes by units lost, where other games count points."""

import math
from typing import Any

from rules.battle.play.victory import Scoring, needs, share_of
from rules.battle.state import Table
from rules.game import Side


class Victory(Scoring):
    def score(self, table: Table[Any], side: Side) -> float:
        # Costs are exact decimals, so equal scores must not differ by how they were added.
        return round(super().score(table, side), 6)

    def lost(self, table: Table[Any], side: Side) -> float:
        return sum(self.costs[u.fate] for u in self.losses(table, side))

    def can_lose(self, table: Table[Any], side: Side) -> float:
        """The losses at which a fleet is ready to break."""
        return math.ceil(self.breaks * sum(unit.side == side for unit in table.ships.values()))

    def terms(self, table: Table[Any]) -> str:
        foes = zip(table.fleets, reversed(table.fleets), strict=True)
        units = needs({side: self.can_lose(table, enemy) for side, enemy in foes})
        heavy = f"the flagship or {share_of(self.breaks)} the fleet ({units})"
        return f"sink more units than you lose, including {heavy}"

    def broken(self, table: Table[Any], side: Side) -> bool:
        lost, afloat = self.lost(table, side), table.in_play(side)
        shaken = lost >= self.can_lose(table, side) or not any(unit.rank for unit in afloat)
        worse = all(lost > self.lost(table, other) for other in table.fleets if other != side)
        return (shaken and worse) or not afloat
