"""The computer admiral. It sees only what a player on its side would."""

import math
from collections import Counter
from collections.abc import Sequence

from rules.manowar.batteries import batteries
from rules.manowar.boarders import sealed
from rules.manowar.helm import drives
from rules.manowar.plane import Poses, place
from rules.manowar.reckoning import Reckoner
from rules.manowar.ship import Warship, WarView
from rules.manowar.verbs import ALWAYS_SCUTTLE, BOARD, LEAD, RECREW, RESCUE
from rules.orders.language import ATTACK, HOLD
from rules.orders.order import Clause, Order, Orders, Verb
from rules.sea.geometry import within

# No ship goes on an errand further off than this, nor at all while she has a foe in range.
_ERRAND = 5


def command(view: WarView, units: Sequence[str]) -> Orders:
    table, orders = view.table, Orders()
    hunters: Counter[str] = Counter()
    claimed: set[str] = set()
    for unit in table.units(view.side or ""):
        mobile = [ship for ship in unit if drives(ship, view.book)]
        leader = (mobile or unit)[0]
        if not (foes := table.foes(leader)):
            break
        target = min(foes, key=lambda foe: _cost(view, leader, foe, hunters[foe.code]))
        hunters[target.code] += 1
        for ship in (each for each in unit if each.code in units):
            verb, other = _errand(view, ship, claimed) or _duty(view, ship, target)
            # `board` is no move order, and alone would leave her steering by last turn's.
            for each in (ATTACK, BOARD) if verb is BOARD else (verb,):
                orders.give(Order(ship.code, (Clause(each, target=other),)))
            # A prize left afloat can be retaken, and keeps a hand from the fight.
            orders.give(Order(ship.code, (Clause(ALWAYS_SCUTTLE),)))
            if ship is leader and ship is not unit[0]:
                orders.give(Order(ship.code, (Clause(LEAD),)))
    return orders


def _cost(view: WarView, ship: Warship, foe: Warship, hunters: int) -> float:
    """Roughly the moves needed to reach her, less what makes her worth reaching."""
    book, hers = view.book, drives(ship, view.book)
    moves = math.dist(ship.pose.point, foe.pose.point) / 6
    if hers:
        reckoner = Reckoner(hers, view.table.wind, book.moving)
        moves = (moves + reckoner.moves_to(Poses.of([ship.pose]), place(foe.pose)).item()) / 2
    boxes = sum(each.boxes for each in foe.template(book).locations)
    hurt = foe.holes / foe.waterline(book) + sum(foe.damage) / boxes
    return moves - 0.6 * hurt - 0.2 * foe.template(book).honours + 0.1 * hunters


def _errand(view: WarView, ship: Warship, claimed: set[str]) -> tuple[Verb, str | None] | None:
    """An admiral to pick up or an empty ship to man, if one is close by."""
    table, book = view.table, view.book
    if not drives(ship, book):
        return None
    wreck = table.adrift(ship.side)
    engaged = any(within(ship.range_to(foe), book.firing.reach) for foe in table.foes(ship))
    for other in [*filter(None, [wreck]), *table.on_table()]:
        if other.crew and other is not wreck:
            continue
        if other.code in claimed or not within(ship.range_to(other), _ERRAND * (not engaged)):
            continue
        ours = other.side == ship.side and other.template(book).race == ship.template(book).race
        theirs = other.side != ship.side and other.in_play and not sealed(book, ship, other)
        if other is wreck or (ship.crew > 1 and (ours or theirs)):
            claimed.add(other.code)
            return (RESCUE, None) if other is wreck else (RECREW if ours else BOARD, other.code)
    return None


def _duty(view: WarView, ship: Warship, target: Warship) -> tuple[Verb, str | None]:
    """A ship with nothing left to fight with keeps out of it, unless she can board."""
    if ship.crew + ship.admiral > target.crew + 1 and not sealed(view.book, ship, target):
        return BOARD, target.code
    armed = batteries(ship, view.book) or ship.has_ram(view.book)
    return (ATTACK, target.code) if armed or ship.crew > target.crew else (HOLD, None)
