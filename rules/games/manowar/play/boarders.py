"""Decide who may board whom, with what modifiers, and what their standing orders choose."""

from rules.games.manowar.book import Book
from rules.games.manowar.play.batteries import Arc, batteries, facing
from rules.games.manowar.play.procedures import Boarding
from rules.games.manowar.ship import Warship, WarView
from rules.games.manowar.verbs import (
    ALWAYS_BOARD,
    ALWAYS_COUNTER,
    ALWAYS_FIGHT,
    ANY_PRIZE,
    BOARDING,
    NEVER_BOARD,
    NEVER_COUNTER,
    NEVER_FIGHT,
    NO_PRIZES,
    RECREW,
    STANDING_BOARD,
    STANDING_COUNTER,
    STANDING_FIGHT,
    STANDING_PRIZE,
)
from rules.orders.language import ATTACK, MOVE
from rules.orders.order import Orders


def sealed(book: Book, attacker: Warship, defender: Warship) -> bool:
    """Whether the defender is an undamaged Dwarf ship, which only Dwarfs can board."""
    dwarfs_only = defender.template(book).dwarf and defender.undamaged
    return dwarfs_only and not attacker.template(book).dwarf


def hands(ship: Warship) -> int:
    """The crew aboard, whether her own or a prize crew."""
    return ship.crew or ship.prize_crew


def grapeshot(book: Book, defender: Warship, attacker: Warship) -> int:
    """The defender's cannon that face the attack."""
    return cannon_facing(book, defender, facing(defender, attacker)) if defender.crewed else 0


def cannon_facing(book: Book, ship: Warship, arc: Arc) -> int:
    return sum(b.guns for b in batteries(ship, book) if b.arm.weapon.grapeshot and arc in b.arcs)


def matched(view: WarView, attacker: Warship, defender: Warship) -> Boarding:
    """The inputs for a round of boarding between two ships as they now lie."""
    book, both = view.book, view.table.variants.admiral == "both"
    return Boarding(
        attacker_crew=hands(attacker),
        defender_crew=hands(defender),
        attacker_admiral=attacker.admiral,
        defender_admiral=defender.admiral and both,
        grapeshot=grapeshot(book, defender, attacker),
        attacker_bonus=attacker.bonus(book, "boarding") if attacker.crewed else 0,
        defender_bonus=defender.bonus(book, "boarding") if defender.crewed else 0,
    )


def can_occupy(ship: Warship, orders: Orders) -> bool:
    policy = orders.verb(ship.code, STANDING_PRIZE)
    return policy is not NO_PRIZES and ship.crew > (0 if policy is ANY_PRIZE else 1)


def tempted(view: WarView, ship: Warship, target: Warship, orders: Orders) -> bool:
    """Whether a captain told only to attack would board from where he lies."""
    if orders.verb(ship.code, STANDING_BOARD) is NEVER_BOARD or sealed(view.book, ship, target):
        return False
    return matched(view, ship, target).edge > 0 if target.crew else can_occupy(ship, orders)


def to_board(view: WarView, ship: Warship, orders: Orders) -> Warship | None:
    """The ship in contact that her orders send her crew against."""
    table, move = view.table, orders.get(ship.code, MOVE)
    named, sent = (table.ships.get(orders.target(ship.code, k) or "") for k in (BOARDING, MOVE))
    if named and named.in_play and ship.touches(named):
        return named
    if move and sent and sent.on_table and ship.touches(sent):
        if move.verb is RECREW and sent.prize_crew:
            return sent
        if move.verb is ATTACK and sent.in_play and tempted(view, ship, sent, orders):
            return sent
    if orders.verb(ship.code, STANDING_BOARD) is not ALWAYS_BOARD:
        return None
    touching = (e for e in table.enemies(ship) if ship.touches(e))
    return min((e for e in touching if not sealed(view.book, ship, e)), key=hands, default=None)


def fights_on(ship: Warship, edge: int, orders: Orders) -> bool:
    """`edge` is her own advantage in the next round."""
    verb = orders.verb(ship.code, STANDING_FIGHT) if ship.crewed else None
    return verb is ALWAYS_FIGHT or (verb is not NEVER_FIGHT and edge >= 0)


def counter_boards(view: WarView, ship: Warship, enemy: Warship, orders: Orders) -> bool:
    verb = orders.verb(ship.code, STANDING_COUNTER)
    if not ship.crewed or verb is NEVER_COUNTER or sealed(view.book, ship, enemy):
        return False
    if not view.table.in_formation(ship, view.book):
        return False
    if not enemy.crew:
        return can_occupy(ship, orders)
    return verb is ALWAYS_COUNTER or matched(view, ship, enemy).edge > 0
