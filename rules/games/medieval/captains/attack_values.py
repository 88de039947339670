"""What a ram, a melee or a fire is worth to a captain, in points.

The chances are the procedures' own, so they follow the battle's house rules.
"""

import math
from functools import cache

import numpy as np

from rules.dice.procedure import Inputs
from rules.games.medieval.book import Book, Sector
from rules.games.medieval.play.melee import assault_with, flankers
from rules.games.medieval.play.procedures import boarding, hull
from rules.games.medieval.play.procedures.fire import fire_spread
from rules.games.medieval.play.weather import drifts
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import Sea
from rules.memory import by_book
from rules.sea.geometry import Floats

# What a sector all but stove in is worth, as a share of sinking her.
_WEAKENED = 0.6
# The chance that a holed ship drags down a lone one that is grappled to her.
_DRAGGED = 0.2
# What a crew all but wiped out is worth, and one that loses heart, as shares of sinking her.
_BLED = 0.8
_BROKEN = 0.8
# The share of a ship that is lost by touching a burning one.
_SCORCHED = 0.5

# The kinds of ram, by where it strikes. Starboard follows port, and so do both when glancing.
BOW, STERN, PORT, GLANCING = 2, 3, 4, 2
_RAMS: tuple[tuple[Sector, bool], ...] = (
    *(("bow", False), ("stern", False), ("port", False), ("starboard", False)),
    *(("port", True), ("starboard", True)),
)


class AttackValues:
    """For one position. Each is worked out once, and ships are named by their codes."""

    def __init__(self, table: Sea, book: Book) -> None:
        self.table, self.book = table, book
        self.rams, self.contact = cache(self._rams), cache(self._contact)
        self.touching, self._fallen = cache(self._touching), cache(self._one_roll)
        self._flankers = cache(lambda code: flankers(table, table.ships[code]))
        self._sound: dict[tuple[float, tuple[str, ...]], str] = {}
        self.drifts = drifts(table, book)
        self.rammers = {s.code for s in table.in_play() if s.oared and not s.adrift(book)}

    def _touching(self, code: str) -> set[str]:
        return {enemy.code for enemy in self.table.enemies_touching(self.table.ships[code])}

    def in_melee(self, code: str) -> bool:
        """Nobody fights unasked a ship that is burning or sinking."""
        return any(not self.table.ships[enemy].doomed for enemy in self.touching(code))

    def _rams(self, code: str) -> Floats:
        """Of each kind of ram on her: a row at ordinary speed, and one at attack speed."""
        target, worth = self.table.ships[code], np.zeros((2, BOW + len(_RAMS)))
        if not (target.lost or target.doomed or self.table.holders(target)):
            # Sound ships of one worth and fit are all alike.
            twin = self._sound.setdefault((target.points, target.fittings), code)
            if twin != code:
                return self.rams(twin)
        for fast in () if target.doomed else (False, True):
            worth[int(fast), BOW:] = [
                ram(self.table, self.book, target, sector, fast, glancing)
                for sector, glancing in _RAMS
            ]
        return worth

    def holes(self, code: str, kind: int, attack_speed: bool) -> float:
        """The chance that one blow of this kind holes her."""
        if kind < BOW:
            return 0
        target, (sector, glancing) = self.table.ships[code], _RAMS[kind - BOW]
        bardi, left = target.has_bardi_on(sector), self.book.damage.sector - target.damage(sector)
        blow = hull.Ram(attack_speed=attack_speed, glancing=glancing, bardi=bardi)
        return math.fsum(chance for points, chance in _damage(self.book, blow) if points >= left)

    def _contact(self, code: str, other: str) -> float:
        """Of ending the move against an enemy: the melee, rocks and Greek fire."""
        ship, enemy = self.table.ships[code], self.table.ships[other]
        if enemy.doomed:
            return -_SCORCHED * ship.points * enemy.burning
        above = self._from_above(ship, enemy) - self._from_above(enemy, ship)
        return self.melee(code, other) + above

    def melee(self, code: str, other: str) -> float:
        """One turn of it."""
        if not (enemy := self.table.ships[other]).crew:
            return enemy.points
        if allies := len(self.touching(other) - {code}):
            # Only one attacker rolls, and the enemy can strike only one.
            return self._fallen(code, other, allies) - self._fallen(code, other, allies - 1)
        return self._fallen(code, other, 0) - self._fallen(other, code, 0)

    def _one_roll(self, code: str, other: str, extra: int) -> float:
        """The worth of the men that it kills, and of the test of morale that may follow."""
        table, book, enemy = self.table, self.book, self.table.ships[other]
        inputs = assault_with(book, table.ships[code], enemy, self._flankers(other), extra)
        leaderless = enemy.side in table.leaderless
        return enemy.points * _bled(book, inputs, leaderless, enemy.crew, enemy.complement)

    def _from_above(self, ship: Vessel, enemy: Vessel) -> float:
        if "siphon" in ship.fittings:
            return fire(self.table, self.book, enemy)
        higher = ship.has_tops(self.book) or ship.height(self.book) > enemy.height(self.book)
        # Rocks do what a ram would, and turn after turn on the same planks.
        return float(self.rams(enemy.code)[0].max()) if higher and ship.crew else 0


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


def fire(table: Sea, book: Book, ship: Vessel) -> float:
    """What a fire in her would cost her side, with its spread to friend and foe."""
    if not (others := table.touching(ship, lambda other: other.in_play and not other.doomed)):
        return ship.points
    return ship.points + _spreads(book) * sum(
        other.points * (1 if other.side == ship.side else -1) for other in others
    )


@by_book(8)
def _damage(book: Book, blow: hull.Ram) -> tuple[tuple[int, float], ...]:
    """Each number of points that the ram may do, and its chance."""
    odds = hull.ram.odds(blow, book)
    return tuple((rammed.damage, float(chance)) for rammed, chance in odds.chances.items())


@by_book(512)
def _bled(
    book: Book, inputs: boarding.Assault, leaderless: bool, crew: int, complement: int
) -> float:
    """As a share of the defender's points."""
    breaks = _BROKEN * _breaks(book, leaderless)

    def share(lost: int) -> float:
        if lost >= crew:
            return 1
        men = _BLED * lost / complement
        return men + (1 - men) * breaks * (lost > 0 and (crew - lost) * 2 <= complement)

    return math.fsum(chance * share(lost) for lost, chance in _casualties(book, inputs))


@by_book(512)
def _casualties(book: Book, inputs: boarding.Assault) -> tuple[tuple[int, float], ...]:
    odds = boarding.melee.odds(inputs, book)
    return tuple((fallen.casualties, float(chance)) for fallen, chance in odds.chances.items())


@by_book(2)
def _breaks(book: Book, leaderless: bool) -> float:
    plight = boarding.Plight(admiral_dead=leaderless)
    return float(boarding.morale.odds(plight, book).of(lambda nerve: nerve.result != "fights on"))


@by_book(1)
def _spreads(book: Book) -> float:
    return float(fire_spread.odds(Inputs(), book).of(lambda flames: flames.alight))
