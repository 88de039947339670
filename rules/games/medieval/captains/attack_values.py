"""What a ram, a melee or a fire is worth to the computer admiral, in points.

The chances are the procedures' own, so they follow the battle's house rules.
"""

import math

from rules.dice.procedure import Inputs
from rules.games.medieval.book import Book, Sector
from rules.games.medieval.play.melee import assault
from rules.games.medieval.play.procedures import boarding, hull
from rules.games.medieval.play.procedures.fire import fire_spread
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import Sea
from rules.memory import by_book

# What a sector all but stove in is worth, as a share of sinking her.
_WEAKENED = 0.6
# The chance that a holed ship drags down a lone one that is grappled to her.
_DRAGGED = 0.2
# A crew is beaten with about this many left.
_BEATEN = 4


def ram(
    table: Sea,
    book: Book,
    target: Vessel,
    sector: Sector,
    attack_speed: bool,
    glancing: bool = False,
) -> float:
    """The worth of the damage that one ram adds to this sector."""
    before, holders = target.damage(sector), table.holders(target)
    blow = hull.Ram(attack_speed=attack_speed, glancing=glancing, bardi=target.has_bardi_on(sector))
    sunk = target.points - (_DRAGGED * holders[0].points if len(holders) == 1 else 0)

    def worth(lost: int) -> float:
        share = lost / book.damage.sector
        return sunk if share >= 1 else float(_WEAKENED * target.points * share**1.5)

    after = math.fsum(chance * worth(before + points) for points, chance in _damage(book, blow))
    return after - worth(before)


def melee(table: Sea, book: Book, ship: Vessel, enemy: Vessel, allies: int) -> float:
    """One turn of it, with this many other ships fighting the same enemy."""
    if not enemy.crew:
        return enemy.points
    kills = _fallen(table, book, ship, enemy, allies)
    if allies:
        # Only one attacker rolls, and the enemy can strike only one.
        return min(kills, book.melee.extra_attacker) * _a_man(enemy)
    return kills * _a_man(enemy) - _fallen(table, book, enemy, ship, 0) * _a_man(ship)


def fire(table: Sea, book: Book, ship: Vessel) -> float:
    """What a fire in her would cost her side, with its spread to friend and foe."""
    if not (others := table.touching(ship, lambda other: other.in_play and not other.doomed)):
        return ship.points
    return ship.points + _spreads(book) * sum(
        other.points * (1 if other.side == ship.side else -1) for other in others
    )


def _fallen(table: Sea, book: Book, ship: Vessel, defender: Vessel, extra: int) -> float:
    return _casualties(book, assault(table, book, ship, defender, extra))


def _a_man(ship: Vessel) -> float:
    """The fewer she has, the more each counts."""
    return ship.points / max(ship.crew - _BEATEN, 2 * _BEATEN)


@by_book(8)
def _damage(book: Book, blow: hull.Ram) -> tuple[tuple[int, float], ...]:
    """Each number of points that the ram may do, and its chance."""
    odds = hull.ram.odds(blow, book)
    return tuple((rammed.damage, float(chance)) for rammed, chance in odds.chances.items())


@by_book(512)
def _casualties(book: Book, inputs: boarding.Assault) -> float:
    return float(boarding.melee.odds(inputs, book).mean(lambda fallen: fallen.casualties))


@by_book(1)
def _spreads(book: Book) -> float:
    return float(fire_spread.odds(Inputs(), book).of(lambda flames: flames.alight))
