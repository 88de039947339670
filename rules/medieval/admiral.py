"""The computer admiral. It sees only what a player on its side would."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from rules.medieval import verbs
from rules.medieval.firepots import worth_burning
from rules.medieval.pace import Pace
from rules.medieval.sea import MedievalView
from rules.medieval.vessel import Vessel
from rules.medieval.weather import must_furl
from rules.orders.close_action import RAM
from rules.orders.language import ATTACK, HOLD
from rules.orders.order import Clause, Order, Orders
from rules.sea.geometry import bearing, turn_between

# A lashed line waits this many turns to be attacked, and then as long as an enemy is this near.
_PATIENCE = 4
_THREAT = 4
# A ship goes to a rescue this near, if she is short of this many crew.
_RESCUE_RANGE = 3
_SHORT_HANDED = 8


def command(view: MedievalView, units: Sequence[str]) -> Orders:
    table, orders = view.table, Orders()
    hunters: Counter[str] = Counter()
    ships = [table.ships[code] for code in units]
    for ship in sorted(ships, key=lambda s: min(map(s.range_to, table.enemies(s)), default=0)):
        for clause in (_move(view, ship, hunters), *_chores(view, ship)):
            orders.give(Order(ship.code, (clause,)))
    return orders


def _move(view: MedievalView, ship: Vessel, hunters: Counter[str]) -> Clause:
    table = view.table
    touching = [enemy for enemy in table.enemies_touching(ship) if not enemy.doomed]
    enemies = touching or [e for e in table.enemies(ship) if _worth_attacking(view, ship, e)]
    if ship.unfit or not enemies or (table.lashed_to(ship) and not touching):
        return Clause(HOLD)
    if not touching and not ship.adrift(view.book) and ship.complement - ship.crew >= _SHORT_HANDED:
        for _, friend in table.near(ship, _RESCUE_RANGE):
            if friend.in_play and friend.side == ship.side and friend.doomed and friend.crew:
                return Clause(verbs.RESCUE, target=friend.code)
    target = min(enemies, key=lambda enemy: _cost(view, ship, enemy, hunters[enemy.code]))
    hunters[target.code] += 1
    # A ship that is fighting another cannot dodge, and is holed sooner than her deck is cleared.
    pinned = table.held(target) and not table.lashed_to(target)
    rams = ship.oared and pinned and not touching and "siphon" not in ship.fittings
    return Clause(RAM if rams else ATTACK, target=target.code)


def _worth_attacking(view: MedievalView, ship: Vessel, enemy: Vessel) -> bool:
    """A ship that towers over her is left alone until she is weakened or busy."""
    towers = enemy.height(view.book) > ship.height(view.book) + 1
    weakened = enemy.halved or enemy.unfit or view.table.enemies_touching(enemy)
    return not enemy.doomed and (not towers or bool(weakened) or "siphon" in ship.fittings)


def _cost(view: MedievalView, ship: Vessel, enemy: Vessel, hunters: int) -> float:
    """Roughly the turns needed to reach her, less what makes her worth reaching."""
    table, book = view.table, view.book
    pace, expected = Pace(table, book, ship), enemy.pose.ahead(enemy.way / 2).point
    heading = bearing(ship.pose.point, expected)
    turns = math.dist(ship.pose.point, expected) / max(1, pace.most("straight"))
    turns += abs(turn_between(ship.pose.heading, heading)) / 150 + 3 * (not pace.sails_on(heading))
    siphons = ("siphon" in enemy.fittings) * ("siphon" not in ship.fittings) * bool(enemy.crew)
    higher = enemy.height(book) > ship.height(book)
    # Each further attacker adds to the roll, and a ship that is fighting already cannot dodge.
    busy = any(other is not ship for other in table.enemies_touching(enemy))
    crowding = 0.15 * hunters + 0.1 * max(0, hunters - 1) - 0.6 * busy
    burnt = 1.5 * hunters * ("siphon" in ship.fittings)
    strength = 0.3 * (len(table.lashed_to(enemy)) + higher) + enemy.crew / 60
    return turns + crowding + burnt + strength + 0.5 * siphons + enemy.fleeing * bool(enemy.way)


def _chores(view: MedievalView, ship: Vessel) -> Iterator[Clause]:
    table, book = view.table, view.book
    if ship.unfit:
        return
    if ship.may_self_ignite:
        mark = worth_burning(view, ship)
        yield Clause(verbs.BURN, target=mark.code) if mark else Clause(verbs.DUMP)
    # Rocks win more fights than being dragged down loses.
    if ship.has_tops(book) or ship.height(book):
        yield Clause(verbs.ALWAYS_ROCKS)
    if line := table.line_of(ship):
        near = [each for one in line for each in table.near(one, _THREAT)]
        threatened = any(other.fighting and other.side != ship.side for _, other in near)
        # An enemy who only hovers would keep it lashed, and the battle drawn, until nightfall.
        bloodless = not any(each.fate or each.doomed for each in table.ships.values())
        if table.turn > 2 * _PATIENCE and bloodless:
            threatened = any(map(table.enemies_touching, line))
        # Round ships that cast off with the enemy to windward would only drift away.
        courses = (bearing(ship.pose.point, enemy.pose.point) for enemy in table.enemies(ship))
        reaches = all(map(Pace(table, book, ship).sails_on, courses))
        if table.turn > _PATIENCE and reaches and not threatened:
            yield Clause(verbs.UNLASH)
    elif not (ship.sail or ship.dismasted(book) or must_furl(table, book, ship)):
        yield Clause(verbs.SET_SAIL)
