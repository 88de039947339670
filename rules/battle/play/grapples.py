"""Who throws grapnels, who cuts them and who passes crew. The dice are each game's own."""

from collections.abc import Callable
from typing import Any, TypeVar

from rules.battle.state import Crewed, Table
from rules.battle.turn import FATES, Turn, named
from rules.orders.close_action import (
    ALWAYS_CUT,
    ALWAYS_GRAPPLE,
    BOARD,
    CREW,
    CUT,
    GRAPPLE,
    LINES,
    NEVER_CUT,
    STANDING_CUT,
    STANDING_GRAPPLE,
)
from rules.orders.errors import Illegal
from rules.orders.language import MOVE
from rules.orders.order import Order, Orders, Verb
from rules.sea.geometry import within

CrewedT = TypeVar("CrewedT", bound=Crewed)


def throw_or_cut(
    turn: Turn[Any, Any],
    choose: Callable[[CrewedT], CrewedT | None],
    throw: Callable[[CrewedT, CrewedT], bool],
    cut: Callable[[CrewedT, CrewedT], bool],
    lapse_rule: str,
    to_cut: Callable[[CrewedT], list[CrewedT]] | None = None,
) -> list[tuple[CrewedT, CrewedT]]:
    """Each ship does one or the other, by its game's dice. Returns who has hooked whom.

    Without `to_cut`, a ship that `cuts` tries to be rid of all who hold her.
    """
    table: Table[CrewedT] = turn.table
    hooked: list[tuple[CrewedT, CrewedT]] = []
    freed: list[tuple[CrewedT, CrewedT]] = []
    for ship in table.in_play():
        order = turn.orders.get(ship.code, LINES)
        order = None if order in turn.finished else order
        if not ship.crew:
            if order:
                turn.lapse(order, lapse_rule, "she has no crew left")
        elif holders := to_cut(ship) if to_cut else _holders_to_cut(table, ship, turn.orders):
            freed += [(ship, enemy) for enemy in holders if cut(ship, enemy)]
        elif target := choose(ship):
            if throw(ship, target):
                hooked.append((ship, target))
        elif order and order.verb is CUT:
            turn.lapse(order, lapse_rule, "she is no longer grappled")
        elif order and not any(order.target in (None, e.code) for e in table.grappled_to(ship)):
            turn.lapse(order, lapse_rule, _out_of_reach(table, order.target))
    for ship, enemy in freed:
        table.cast_off(ship, enemy)
    for ship, target in hooked:
        table.grapple(ship, target)
        ship.way = target.way = 0
    return hooked


def _holders_to_cut(table: Table[CrewedT], ship: CrewedT, orders: Orders) -> list[CrewedT]:
    return table.grappled_to(ship) if cuts(table, ship, orders) else []


def cuts(table: Table[CrewedT], ship: CrewedT, orders: Orders) -> bool:
    """Whether a ship cuts loose: by this turn's order, an order to board, or a standing one."""
    enemies = table.grappled_to(ship)
    verb = orders.verb(ship.code, LINES, STANDING_CUT)
    if not enemies or verb in (GRAPPLE, NEVER_CUT):
        return False
    move = orders.get(ship.code, MOVE)
    if verb is not CUT and move and move.verb is BOARD and move.target in [e.code for e in enemies]:
        return False
    if verb in (CUT, ALWAYS_CUT):
        return True
    friends = {friend.code: friend for enemy in enemies for friend in table.grappled_to(enemy)}
    return sum(f.crew for f in friends.values()) < sum(enemy.crew for enemy in enemies)


def wanted(
    table: Table[CrewedT],
    ship: CrewedT,
    orders: Orders,
    reach: float,
    means: Callable[[CrewedT, Order, CrewedT], Verb],
) -> CrewedT | None:
    """The enemy in reach that her orders have her grapple. `means` says what `attack` comes to."""
    held = [other.code for other in table.grappled_to(ship)]
    if orders.verb(ship.code, LINES, STANDING_GRAPPLE):
        near = table.enemies_near(ship, reach)
    else:
        # Only the ship that she was sent against can be meant.
        target = table.ships.get(orders.target(ship.code, MOVE) or "")
        near = [target] if target and target.is_enemy_of(ship) else []
        near = [each for each in near if within(ship.range_to(each), reach)]
    in_reach = [other for other in near if other.code not in held]
    return chosen(table, ship, orders, in_reach, means)


def chosen(
    table: Table[CrewedT],
    ship: CrewedT,
    orders: Orders,
    in_reach: list[CrewedT],
    means: Callable[[CrewedT, Order, CrewedT], Verb],
) -> CrewedT | None:
    """The one of these enemies that her orders have her grapple."""
    order, move = orders.get(ship.code, LINES), orders.get(ship.code, MOVE)
    if order:
        named_in_order = (
            e for e in in_reach if order.verb is GRAPPLE and order.target in (None, e.code)
        )
        return next(named_in_order, None)
    for enemy in in_reach:
        if move and move.target == enemy.code and means(ship, move, enemy) is BOARD:
            return enemy
    eager = orders.verb(ship.code, STANDING_GRAPPLE) is ALWAYS_GRAPPLE
    return in_reach[0] if in_reach and eager and not table.grappled_to(ship) else None


def _out_of_reach(table: Table[CrewedT], code: str | None) -> str:
    if code is None:
        return "no enemy is in reach"
    target = table.ships[code]
    return f"{named(target)} {FATES[target.fate] if target.fate else 'is out of reach'}"


def vet_transfer(ship: Crewed, friend: Crewed, order: Order, berths: int) -> None:
    room, amount = berths - friend.crew, order.clauses[0].amount
    if room <= 0:
        raise Illegal(f"{friend.code} has no room for more crew.")
    if isinstance(amount, str) or not 1 <= (amount or 0) <= min(ship.crew, room):
        raise Illegal(
            f"{ship.code} has {ship.crew} crew, and {friend.code} has room for {room}.",
            f"{ship.code} transfer {min(ship.crew, room)} to {friend.code}",
        )


def transfer_crews(
    turn: Turn[Any, Any],
    berths: Callable[[Any, Any], int],
    rule: str,
    can_cross: Callable[[Any, Any], bool] = Crewed.touches,
) -> None:
    """`berths` is the most crew that a ship may leave aboard a friend."""
    table: Table[Crewed] = turn.table
    # Nobody crosses two decks in a turn.
    aboard = {ship.code: ship.crew for ship in table.in_play()}
    for ship in table.in_play():
        if not (order := turn.orders.get(ship.code, CREW)):
            continue
        friend, amount = table.ships[order.target or ""], order.clauses[0].amount
        room = berths(ship, friend) - friend.crew
        crossing = min(int(amount or 0), aboard[ship.code], room)
        if friend.fate:
            turn.lapse(order, rule, f"{named(friend)} {FATES[friend.fate]}")
        elif not can_cross(ship, friend):
            turn.lapse(order, rule, f"she is not touching {named(friend)}")
        elif crossing <= 0:
            turn.lapse(order, rule, "there is no crew to send, or no room for them")
        else:
            friend.crew += ship.lose_crew(crossing)
            text = f"{{ship}} sends {crossing} crew across to {{target}}."
            turn.tell("transfer", rule, text, ship, friend)
