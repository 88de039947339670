"""Decide whether the computer admiral's ships keep their combustibles or dump them."""

import math

from rules.battle.play.line_of_fire import clear_shot
from rules.games.medieval.book import Book
from rules.games.medieval.captains import attack_values
from rules.games.medieval.play.procedures import fire, missiles
from rules.games.medieval.play.speed import Pace
from rules.games.medieval.play.targets import Gunner
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalView
from rules.orders.order import Orders
from rules.sea.geometry import within
from rules.sea.terrain import land

# The ships that a siphon can be expected to burn, if she is left alone.
_SIPHON_VICTIMS = 2
# The share of planned shots that are still clear once other ships crowd in.
_IN_THE_PRESS = 0.5


def worth_burning(view: MedievalView, ship: Vessel) -> Vessel | None:
    """The enemy on whom this turn's shooting best repays this turn's risk, if any does.

    He looks no further: carried through a turn with no shot, pots cost more than they win back.
    """
    table, book = view.table, view.book
    smoulders = fire.self_ignite.odds(fire.Fuel(), book).of(lambda flames: flames.alight)
    risk = float(smoulders) * max(ship.points, attack_values.fire(table, book, ship))
    gains = [
        (chance * (attack_values.fire(table, book, enemy) + _menace(book, ship, enemy)), enemy)
        for enemy in table.enemies(ship)
        if enemy.fighting and (chance := _lights(view, ship, enemy))
        if clear_shot(table, ship, enemy, land(table.coast))
    ]
    gain, mark = max(gains, key=lambda each: each[0], default=(0, None))
    # Pots that set her alight are never shot.
    return mark if gain * (1 - smoulders) > risk else None


def _menace(book: Book, ship: Vessel, enemy: Vessel) -> float:
    return _SIPHON_VICTIMS * book.build(ship.kind).points * ("siphon" in enemy.fittings)


def _lights(view: MedievalView, ship: Vessel, enemy: Vessel) -> float:
    """Her chance of setting the enemy alight this turn, if both close as fast as they can."""
    table, book = view.table, view.book
    closing = sum(
        Pace(table, book, each).most("straight")
        for each in (ship, enemy)
        if not table.held(each) and not each.adrift(book)
    )
    if not within(ship.range_to(enemy) - closing, max(book.bows.range, book.artillery.range)):
        return 0
    crowded = any(
        o.fighting and o.side != ship.side and o is not enemy for _, o in table.near(ship, closing)
    )
    distance = max(0, ship.range_to(enemy) - closing * (not crowded))
    gunner, higher = Gunner(table, book, ship, Orders()), ship.height(book) > enemy.height(book)
    volleys = (
        missiles.Volley(weapon=arm, range=distance, higher=higher, fire=True)
        for arm in gunner.arms
        if gunner.bears(arm, enemy) and within(distance, missiles.figures(book, arm).range)
    )
    fails = (missiles.shoot.odds(each, book).of(lambda shot: not shot.alight) for each in volleys)
    return (1 - float(math.prod(fails))) * (_IN_THE_PRESS if crowded else 1)
