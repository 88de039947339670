"""The computer admiral: whom each ship goes for, and with what.

Easy and normal go for whoever is near. Hard weighs the honours to be had against the time that it
takes to get there, looks for the rams and boardings that can be brought off this turn wherever the
enemy may be by then, boards only when it pays, and scuttles his prizes.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from rules.battle.captains.admiral import Admiral
from rules.battle.captains.seamanship import chances
from rules.game import Level
from rules.games.manowar.book import Book
from rules.games.manowar.captains.activations import Activations
from rules.games.manowar.captains.attack_values import by_boarding, by_gunfire, by_ramming
from rules.games.manowar.captains.contacts import keeps_station, open_to, runs_at, ways_alongside
from rules.games.manowar.captains.move_estimates import Reckoner
from rules.games.manowar.captains.pilot import Pilot, at
from rules.games.manowar.captains.seamanship import WarSeamanship
from rules.games.manowar.legality import vet
from rules.games.manowar.play.boarders import grapeshot, sealed
from rules.games.manowar.play.drives import drives, held
from rules.games.manowar.play.end_phase import straggles
from rules.games.manowar.ship import Sea, Warship, WarView
from rules.games.manowar.verbs import (
    ALWAYS_SCUTTLE,
    BOARD,
    BOARD_IF_AHEAD,
    LANGUAGE,
    LEAD,
    NEVER_BOARD,
    RECREW,
    REPAIR_GUNS,
    RESCUE,
)
from rules.orders.language import ATTACK, HOLD, MOVE
from rules.orders.order import Clause, Order, Orders
from rules.sea.plane import Poses, place

# No ship goes further than this on an errand. With a foe in range, she must be touching already.
_ERRAND = 5
# What a gain is worth for each move that it must wait, and the part of a move that is no wait.
_DELAY = 0.6
_AT_ONCE = 0.8
# In honours: a smaller gain is not worth closing for.
_WORTH_CLOSING = 0.2
# A Man O' War decides a battle, so a gain from her counts for this much more.
_CAPITAL = 1.5
# What is left to gain from a ship that is being seen to already.
_LEAVINGS = 0.1
# In inches a move: the pace of a ship that has none.
_DRIFT = 0.3


class _Blow(NamedTuple):
    """The honours that a ship can expect this turn from one foe."""

    by_ram: float = 0
    by_boarding: float = 0


def command(view: WarView, units: Sequence[str], level: Level, stream: Random | None) -> Orders:
    crewed = [code for code in units if view.table.ships[code].crewed]
    orders = _Admiral(view, crewed, Orders(), level, stream).command()
    return orders if level == "easy" else _in_sequence(view, orders)


def _in_sequence(view: WarView, orders: Orders) -> Orders:
    """Ships act as they are written, so he writes them as their captains would have it."""
    return Orders(
        replace(order, lot=(ship.code,)) if order.verb.kind in LANGUAGE.sequenced else order
        for unit in Activations(view, orders).units
        for ship in unit
        for order in orders.of(ship.code)
    )


class _Admiral(Admiral[Sea, Book, Warship]):
    # Her guns fire all the same, and her captain makes up for it in the other turns.
    dithers = 0.8

    @cached_property
    def seamanship(self) -> WarSeamanship:
        return WarSeamanship(self.view)

    @cached_property
    def _claimed(self) -> set[str]:
        """Ships that are being seen to already."""
        return set()

    def vet(self, order: Order) -> None:
        vet(self.view, order)

    def pace(self, ship: Warship) -> float:
        return max((drive.speed for drive in drives(ship, self.view.book).values()), default=_DRIFT)

    def manoeuvre(self) -> None:
        """Hard deals out the blows that can be struck this turn, the richest first."""
        if self.level != "hard":
            return
        blows = [(blow, ship, foe) for ship in self.ships for foe, blow in self._blows(ship)]
        for blow, ship, foe in sorted(blows, key=lambda each: -sum(each[0])):
            if foe.code in self._claimed or self.orders.get(ship.code, MOVE):
                continue
            self.give([ship], Clause(ATTACK, target=foe.code))
            if blow.by_boarding:
                self.give([ship], Clause(BOARD, target=foe.code))
            if blow.by_boarding > foe.template(self.view.book).honours / 2:
                self._claimed.add(foe.code)

    def duties(self, ship: Warship) -> Iterator[Clause]:
        """An admiral to pick up or an empty ship to man, if one is close by."""
        table, book = self.table, self.view.book
        if not drives(ship, book):
            return
        engaged = any(ship.is_within(foe, book.firing.reach) for foe in table.foes(ship))
        wreck, race = table.adrift(ship.side), ship.template(book).race
        for other in [*filter(None, [wreck]), *(s for s in table.on_table() if not s.crew)]:
            if other.code in self._claimed or not ship.is_within(other, 0 if engaged else _ERRAND):
                continue
            ours = other.side == ship.side and other.template(book).race == race
            if other is wreck or (ours and ship.crew > 1):
                self._claimed.add(other.code)
                yield Clause(RESCUE) if other is wreck else Clause(RECREW, target=other.code)

    def cost(self, ship: Warship, enemy: Warship) -> float:
        if self.level != "hard":
            return ship.range_to(enemy)
        promise = self._promise(ship, enemy) * (_LEAVINGS if enemy.code in self._claimed else 1)
        return self.pace(ship) * math.log(promise, _DELAY)

    def attacks(self, ship: Warship, target: Warship) -> Iterator[Clause]:
        book = self.view.book
        by_guns, boarding = by_gunfire(book, ship, target), by_boarding(self.view, ship, target)
        if self.level == "hard" and boarding > by_guns:
            yield Clause(BOARD, target=target.code)
        able = by_guns or by_ramming(book, ship, target) or boarding > 0
        yield Clause(ATTACK, target=target.code) if able else Clause(HOLD)

    def arm(self, ship: Warship) -> None:
        book, unit = self.view.book, self.table.unit(ship)
        self.give([ship], Clause(REPAIR_GUNS))
        if ship is next((each for each in unit if drives(each, book)), None):
            self.give([ship], Clause(LEAD))
        if self.level != "hard":
            return
        # A prize left afloat can be retaken, and keeps a hand from the fight.
        self.give([ship], Clause(ALWAYS_SCUTTLE))
        target = self.table.ships.get(self.orders.target(ship.code, MOVE) or "")
        if target and target.side != ship.side:
            keen = by_boarding(self.view, ship, target) > 0 or sealed(book, ship, target)
            self.give([ship], Clause(BOARD_IF_AHEAD if keen else NEVER_BOARD))

    def goes_wide(self, ship: Warship) -> bool:
        return self.table.flagship(ship) is ship

    @cached_property
    def _positions(self) -> list[tuple[WarView, float]]:
        """Each that he may find when his turn comes, and its chance."""
        spread = self.seamanship.facing(self.view.side)
        return list(zip(map(self.seamanship.after, spread), chances(spread).tolist(), strict=True))

    def _blows(self, ship: Warship) -> Iterator[tuple[Warship, _Blow]]:
        if "panic" in ship.shocks or straggles(self.table, self.view.book, ship):
            return
        found: dict[str, _Blow] = {}
        for view, chance in self._positions:
            pilot = Pilot(view, view.table.ships[ship.code])
            for foe in pilot.near:
                if foe.in_play and foe.side != ship.side and ship.is_within(foe, pilot.reach):
                    ram, board = _blow(pilot, foe)
                    sums = found.get(foe.code, _Blow())
                    found[foe.code] = _Blow(sums[0] + chance * ram, sums[1] + chance * board)
        for code, blow in found.items():
            if sum(blow) > _WORTH_CLOSING:
                yield self.table.ships[code], blow

    def _promise(self, ship: Warship, foe: Warship) -> float:
        """What she could gain, less for the time that it would take to get there."""
        book, pace = self.view.book, self.pace(ship)
        distance = math.dist(ship.pose.point, foe.pose.point)
        to_centre = distance / pace
        if hers := drives(ship, book):
            reckoner = Reckoner(hers, self.table.wind, book.moving_of(ship.kind))
            to_centre = reckoner.moves_to(Poses.of([ship.pose]), place(foe.pose)).item()
        hulls = ship.hull.radius + foe.hull.radius
        to_contact = to_centre - hulls / pace
        to_close_range = (distance - hulls - book.firing.bands[0].reach) / pace
        close = max(0, by_boarding(self.view, ship, foe)) + by_ramming(book, ship, foe)
        guns = by_gunfire(book, ship, foe) + 0.01
        weight = _CAPITAL if foe.template(book).man_o_war else 1
        return weight * (_delayed(close, to_contact) + _delayed(guns, to_close_range)) + 1e-300


def _blow(pilot: Pilot, foe: Warship) -> _Blow:
    view, ship, book = pilot.view, pilot.ship, pilot.view.book
    free = not ship.aground and not held(ship, book)
    ram = by_ramming(book, ship, foe)
    move = open_to(pilot, runs_at(pilot, foe)) if free and ram else None
    if not move:
        ram = 0
        if ship.touches(foe):
            move = pilot.still()
        elif free and by_boarding(view, ship, foe) > _WORTH_CLOSING:
            move = open_to(pilot, ways_alongside(pilot, foe, keeps_station))
    if not move:
        return _Blow()
    gain = by_boarding(view, ship, foe, grapeshot(book, foe, at(ship, move.end)))
    return _Blow(ram, gain if gain > _WORTH_CLOSING / 2 else 0)


def _delayed(gain: float, moves: float) -> float:
    return gain * math.pow(_DELAY, max(0, moves - _AT_ONCE))
