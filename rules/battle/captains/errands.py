"""What a scenario's objective asks of the computer admiral's ships, in any game."""

import math
from collections.abc import Sequence
from typing import Any

from rules.battle.objectives.judging import in_ring
from rules.battle.objectives.objective import Contest
from rules.battle.state import Ship, Table
from rules.orders.language import HOLD, TO, WITHDRAW
from rules.orders.order import Clause
from rules.sea.geometry import bearing, toward
from rules.sea.terrain import is_land

# In moves: an enemy this near must be fought, whatever the objective.
_UPON_HER = 1.2
# A ship takes her place this share of the ring's radius from its centre.
_STATION = 0.4
# In moves: how much further a ship will go for an enemy that the objective turns on.
_LURE = 1.0
# A flagship with this many consorts lets them go first.
_SCREEN = 2


def errand(table: Table[Any], body: Sequence[Ship], pace: float) -> Clause | None:
    """The order for ships that move as one, if the objective asks for anything but an attack."""
    contest, lead = table.contest, body[len(body) // 2]
    if not contest or any(map(table.grappled_to, body)):
        return None
    if table.runs(lead.side):
        return Clause(WITHDRAW)
    danger = min(_gap(table, ship) for ship in body)
    if contest.win == "hold":
        return _to_the_ring(table, contest, lead, pace, danger)
    if contest.win == "flagship" and [ship.code for ship in body] == [contest.flagships[lead.side]]:
        consorts = [ship for ship in table.in_play(lead.side) if ship is not lead]
        ahead = sum(_gap(table, ship) < danger - pace / 2 for ship in consorts)
        if len(consorts) >= _SCREEN > ahead and danger > _UPON_HER * pace:
            return Clause(HOLD)
    return None


def lure(table: Table[Any], enemy: Ship) -> float:
    """In moves: what an enemy is worth going further for."""
    if not (contest := table.contest):
        return 0
    if contest.win == "hold":
        return _LURE if in_ring(contest, enemy) else 0
    return _LURE if contest.win == "flagship" and enemy.code in contest.flagships.values() else 0


def _to_the_ring(
    table: Table[Any], contest: Contest, ship: Ship, pace: float, danger: float
) -> Clause | None:
    here = ship.pose.point
    off = math.dist(here, contest.at)
    contested = any(in_ring(contest, enemy) for enemy in table.enemies(ship))
    if off < contest.radius + pace / 2 and (contested or danger < _UPON_HER * pace):
        return None
    x, y = toward(contest.at, bearing(contest.at, here), min(off, _STATION * contest.radius))
    x, y = contest.at if is_land(table.chart, (x, y)) else (x, y)
    return Clause(TO, point=(round(x, 1), round(y, 1)))


def _gap(table: Table[Any], ship: Ship) -> float:
    return min(math.dist(ship.pose.point, enemy.pose.point) for enemy in table.enemies(ship))
