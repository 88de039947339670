"""The computer admiral: write orders for a side, from only what a player on it would see."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from rules.game import Level
from rules.games.manowar.captains import attack_values
from rules.games.manowar.captains.move_estimates import Reckoner
from rules.games.manowar.captains.steering import set_course, strike
from rules.games.manowar.play.boarders import grapeshot, sealed
from rules.games.manowar.play.drives import drives, held
from rules.games.manowar.play.end_phase import straggles
from rules.games.manowar.play.passage import Voyage
from rules.games.manowar.ship import Warship, WarView
from rules.games.manowar.verbs import (
    ALWAYS_SCUTTLE,
    BOARD,
    BOARD_IF_AHEAD,
    LEAD,
    NEVER_BOARD,
    RECREW,
    REPAIR_GUNS,
    RESCUE,
)
from rules.orders.close_action import RAM
from rules.orders.language import ATTACK, HOLD
from rules.orders.order import Clause, Order, Orders
from rules.sea.plane import Poses, place

# No ship goes further than this on an errand. With a foe in range, she must be touching already.
_ERRAND = 5
# A ship's target is one of this many, the nearest.
_IN_VIEW = 8
# What a gain is worth for each move that it must wait, and the part of a move that is no wait.
_DELAY = 0.6
_AT_ONCE = 0.8
# In honours: a smaller gain is not worth closing for.
_WORTH_BOARDING = 0.2
# A Man O' War decides a battle, so a gain from her counts for this much more.
_CAPITAL = 1.5
# A ram takes two moves, with the drawing off.
_RAMS_A_TURN = 0.5


class _Blow(NamedTuple):
    """A ram or a boarding that a ship can bring off this turn. The gains are in honours."""

    foe: Warship
    voyage: Voyage | None
    by_ram: float
    by_boarding: float


def command(view: WarView, units: Sequence[str], level: Level, stream: Random | None) -> Orders:
    staff = _Staff(view)
    for unit in staff.table.units(view.side or ""):
        leader = next((ship for ship in unit if drives(ship, view.book)), unit[0])
        for ship in unit:
            ship.straggling = straggles(staff.table, view.book, ship)
        for ship in (each for each in unit if each.code in units):
            if staff.table.foes(ship):
                staff.direct(ship)
            if ship is leader and ship is not unit[0]:
                staff.give(ship, Clause(LEAD))
    return staff.orders


class _Staff:
    """Gives orders ship by ship, and plays each ram and boarding on its own copy of the table."""

    def __init__(self, view: WarView) -> None:
        self.table, self.book, self.orders = view.table.copied(), view.book, Orders()
        self.view = replace(view, table=self.table)
        # Ships that are being seen to already.
        self._claimed: set[str] = set()
        if not self.table.alternating and self.table.sequence[0] != view.side:
            self._let_the_enemy_come_on()

    def give(self, ship: Warship, *clauses: Clause) -> None:
        for clause in clauses:
            self.orders.give(Order(ship.code, (clause,)))

    def direct(self, ship: Warship) -> None:
        # A prize left afloat can be retaken, and keeps a hand from the fight.
        self.give(ship, Clause(ALWAYS_SCUTTLE))
        if ship.template(self.book).dwarf:
            self.give(ship, Clause(REPAIR_GUNS))
        blow = max(self._blows(ship), key=lambda b: b.by_ram + b.by_boarding, default=None)
        if blow:
            self._deal(ship, blow)
        else:
            self.give(ship, *(self._errand(ship) or self._pursuit(ship)))

    def _let_the_enemy_come_on(self) -> None:
        """His orders are secret. The likeliest is that each ship makes for whoever is nearest."""
        for unit in self.table.units(self.table.sequence[0]):
            for ship in unit:
                ship.straggling = straggles(self.table, self.book, ship)
            for ship in unit:
                if ship.straggling or held(ship, self.book):
                    continue
                attack = [Clause(ATTACK, target=prey.code) for prey in self._nearest(ship)[:1]]
                orders = Orders(Order(ship.code, (clause,)) for clause in attack)
                if voyage := set_course(self.view, ship, orders):
                    voyage.befall(ship)

    def _nearest(self, ship: Warship) -> list[Warship]:
        enemies = self.table.enemies(ship)
        return sorted(enemies, key=lambda foe: math.dist(foe.pose[:2], ship.pose[:2]))[:_IN_VIEW]

    def _blows(self, ship: Warship) -> Iterator[_Blow]:
        book = self.book
        if ship.straggling or "panic" in ship.shocks:
            return
        free = not ship.aground and not held(ship, book)
        reach = max(drive.fast for drive in drives(ship, book).values()) if free else 0
        for foe in self._nearest(ship):
            if foe.code in self._claimed or not ship.is_within(foe, reach):
                continue
            by_ram = attack_values.by_ramming(book, ship, foe)
            if by_ram and free and (voyage := strike(self.view, ship, foe, RAM)):
                yield _Blow(foe, voyage, by_ram, self._by_boarding(ship, voyage, foe))
            elif attack_values.by_boarding(book, ship, foe) > _WORTH_BOARDING:
                voyage = None if ship.touches(foe) else strike(self.view, ship, foe, BOARD)
                if (voyage or ship.touches(foe)) and (gain := self._by_boarding(ship, voyage, foe)):
                    yield _Blow(foe, voyage, 0, gain)

    def _by_boarding(self, ship: Warship, voyage: Voyage | None, foe: Warship) -> float:
        there = ship.model_copy(update={"pose": voyage.passage.pose}) if voyage else ship
        gain = attack_values.by_boarding(self.book, ship, foe, grapeshot(self.book, foe, there))
        return gain if gain > _WORTH_BOARDING / 2 else 0

    def _deal(self, ship: Warship, blow: _Blow) -> None:
        foe = blow.foe
        if blow.by_ram:
            self.give(ship, Clause(RAM, target=foe.code))
        if blow.by_boarding:
            self.give(ship, Clause(BOARD, target=foe.code))
        if blow.by_boarding > foe.template(self.book).honours / 2:
            self._claimed.add(foe.code)
        if blow.voyage:
            blow.voyage.befall(ship)

    def _errand(self, ship: Warship) -> list[Clause]:
        """An admiral to pick up or an empty ship to man, if one is close by."""
        table, book = self.table, self.book
        engaged = any(ship.is_within(foe, book.firing.reach) for foe in table.foes(ship))
        if not drives(ship, book):
            return []
        wreck, race = table.adrift(ship.side), ship.template(book).race
        for other in [*filter(None, [wreck]), *(s for s in table.on_table() if not s.crew)]:
            if other.code in self._claimed or not ship.is_within(other, 0 if engaged else _ERRAND):
                continue
            ours = other.side == ship.side and other.template(book).race == race
            if other is wreck or (ours and ship.crew > 1):
                self._claimed.add(other.code)
                return [Clause(RESCUE) if other is wreck else Clause(RECREW, target=other.code)]
        return []

    def _pursuit(self, ship: Warship) -> list[Clause]:
        book, foes = self.book, self._nearest(ship)
        promises = zip(self._promises(ship, foes), foes, strict=True)
        _, foe = max(promises, key=lambda p: p[0] * (0.1 if p[1].code in self._claimed else 1))
        by_guns, by_ram = (
            attack_values.by_gunfire(book, ship, foe),
            attack_values.by_ramming(book, ship, foe),
        )
        by_boarding = attack_values.by_boarding(book, ship, foe)
        if by_boarding > by_guns and not ship.straggling:
            return [Clause(BOARD, target=foe.code)]
        if by_ram * _RAMS_A_TURN > by_guns:
            return [Clause(RAM, target=foe.code)]
        keen = by_boarding > 0 or sealed(book, ship, foe)
        if not keen and not by_guns:
            return [Clause(HOLD)]
        return [Clause(ATTACK, target=foe.code), Clause(BOARD_IF_AHEAD if keen else NEVER_BOARD)]

    def _promises(self, ship: Warship, foes: Sequence[Warship]) -> Iterator[float]:
        """What she could gain from each, less for the time that it would take to get there."""
        book, places = self.book, np.array([place(foe.pose) for foe in foes])
        distances = np.abs(places - place(ship.pose))
        pace, moves = 0.3, distances * 3
        if hers := drives(ship, book):
            reckoner = Reckoner(hers, self.table.wind, book.moving_of(ship.kind))
            pace, moves = reckoner.pace, reckoner.moves_to(Poses.of([ship.pose]), places)
        for foe, distance, to_centre in zip(foes, distances.tolist(), moves.tolist(), strict=True):
            hulls = ship.hull.radius + foe.hull.radius
            to_contact = to_centre - hulls / pace
            to_close_range = (distance - hulls - book.firing.bands[0].reach) / pace
            close = max(0, attack_values.by_boarding(book, ship, foe)) + attack_values.by_ramming(
                book, ship, foe
            )
            guns = attack_values.by_gunfire(book, ship, foe) + 0.01
            weight = _CAPITAL if foe.template(book).man_o_war else 1
            yield weight * (_delayed(close, to_contact) + _delayed(guns, to_close_range))


def _delayed(gain: float, moves: float) -> float:
    return gain * math.pow(_DELAY, max(0, moves - _AT_ONCE))
