"""The computer admiral. It sees only what a player on its side would."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from rules.game import Level
from rules.games.medieval import verbs
from rules.games.medieval.captains.fire_pots import worth_burning
from rules.games.medieval.captains.tactics import Tactics
from rules.games.medieval.play.speed import Pace
from rules.games.medieval.play.victory import reckoned
from rules.games.medieval.play.weather import must_furl
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalView
from rules.orders.close_action import ALWAYS_GRAPPLE
from rules.orders.order import Clause, Order, Orders
from rules.sea.geometry import bearing

# A lashed line waits this many turns to be attacked, and then as long as an enemy is this near.
_PATIENCE = 4
_THREAT = 4
# No ship risks being dragged down to hole one that is worth less than this share of her.
_FAIR_TRADE = 2 / 3


def command(
    view: MedievalView, units: Sequence[str], level: Level, stream: Random | None
) -> Orders:
    table, orders, pressed = view.table, Orders(), _pressed(view)
    tactics = Tactics(view, pressed)

    def precedence(ship: Vessel) -> tuple[bool, float]:
        """A siphon has first choice, and then whoever is nearest the enemy."""
        ranges = (math.dist(ship.pose.point, enemy.pose.point) for enemy in table.enemies(ship))
        return "siphon" not in ship.fittings, round(min(ranges, default=0), 3)

    for ship in sorted((table.ships[code] for code in units), key=precedence):
        for clause in (*tactics.move(ship), *_chores(view, ship, pressed)):
            orders.give(Order(ship.code, (clause,)))
    return orders


def _pressed(view: MedievalView) -> bool:
    """Whether he has waited long enough, and nightfall would not bring him victory."""
    table = reckoned(view.table)
    scores = {side == view.side: view.book.scoring.score(table, side) for side in table.fleets}
    return table.turn > _PATIENCE and scores[True] <= scores[False]


def _chores(view: MedievalView, ship: Vessel, pressed: bool) -> Iterator[Clause]:
    table, book = view.table, view.book
    if ship.unfit:
        return
    if ship.may_self_ignite:
        mark = worth_burning(view, ship)
        yield Clause(verbs.BURN, target=mark.code) if mark else Clause(verbs.DUMP)
    # Rocks win more fights than being dragged down loses.
    if ship.has_tops(book) or ship.height(book):
        alone = (enemy for enemy in table.holders(ship) if len(table.holders(enemy)) == 1)
        cheap = any(enemy.points < ship.points * _FAIR_TRADE for enemy in alone)
        yield Clause(verbs.ROCKS_IF_SAFE if cheap else verbs.ALWAYS_ROCKS)
    if table.lashed_to(ship):
        # A line wins melees, but loses to rams that are free to back off and come again.
        yield Clause(ALWAYS_GRAPPLE)
        if _casts_off(view, ship, pressed):
            yield Clause(verbs.UNLASH)
    elif not (ship.sail or ship.dismasted(book) or must_furl(table, book, ship)):
        yield Clause(verbs.SET_SAIL)


def _casts_off(view: MedievalView, ship: Vessel, pressed: bool) -> bool:
    table, line = view.table, view.table.line_of(ship)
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
    reachable = list(map(Pace(table, view.book, ship).sails_on, courses))
    return not threatened and (any(reachable) if pressed else all(reachable))
