"""Check orders against the medieval rules, and suggest the nearest legal one."""

from rules.battle.play.grapples import vet_transfer
from rules.games.medieval import verbs
from rules.games.medieval.play.crews import beach, parties_near
from rules.games.medieval.play.fire import FUELS
from rules.games.medieval.play.plotting import (
    clauses_of,
    closes_to_contact,
    mend,
    needs_attack_speed,
    plot,
)
from rules.games.medieval.play.speed import Move, Pace, Stretch, inches, length, timed
from rules.games.medieval.play.towing import cannot_tow, prizes_in_reach
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalView
from rules.orders.close_action import BOARD, CUT, GRAPPLE, RAM, TRANSFER
from rules.orders.errors import Illegal, Unable
from rules.orders.language import ATTACK, BACK, FIRE, HOLD, MOVE
from rules.orders.order import Order
from rules.sea.geometry import turn_between, within
from rules.words import number

_OFFENSIVE = (RAM, BOARD, ATTACK, GRAPPLE, FIRE, verbs.BURN, verbs.FIRE_PLAIN, verbs.DROP_ROCKS)
_WILLING = (*_OFFENSIVE, verbs.LASH, verbs.TOW, verbs.RESCUE, verbs.SET_SAIL)
_MANNED = (CUT, TRANSFER, verbs.UNLASH, verbs.LAND)


def vet(view: MedievalView, order: Order) -> None:
    """Raise `Illegal` if one ship's order is not allowed."""
    table, ship, verb = view.table, view.table.ships[order.ship], order.verb
    if verb in _WILLING and ship.unfit and not (verb is verbs.DROP_ROCKS and ship.drops_rocks):
        what = "can take no offensive action" if verb in _OFFENSIVE else "cannot do that"
        raise Unable(f"{ship.code} {ship.unfit}, and {what}.")
    if verb in _MANNED and not ship.crew:
        raise Unable(f"{ship.code} has no crew left.")
    _vet_gear(view, ship, order)
    _vet_lines(view, ship, order)
    if verb is TRANSFER:
        friend = table.ships[order.target or ""]
        vet_transfer(ship, friend, order, friend.berths(view.book))
    elif verb in (verbs.LAND, verbs.EMBARK):
        _vet_landing(view, ship, order)
    elif verb.kind == MOVE and verb is not HOLD:
        _vet_move(view, ship, order)


def _vet_gear(view: MedievalView, ship: Vessel, order: Order) -> None:
    book, code, verb = view.book, ship.code, order.verb
    if verb is RAM and not ship.oared:
        raise Unable(f"{code} is a round ship, and cannot ram.", f"{code} board {order.target}")
    if verb is verbs.DUMP and not set(FUELS) & set(ship.fittings):
        raise Unable(f"{code} carries no combustibles.")
    if verb is verbs.BURN and "combustibles" not in ship.fittings:
        instead = f"{code} fire {order.target or ''}".strip()
        raise Unable(f"{code} has no combustibles to shoot.", instead)
    if verb.kind == verbs.STANDING_SIPHON and "siphon" not in ship.fittings:
        raise Unable(f"{code} has no Greek fire.")
    if verb is verbs.SET_SAIL and (ship.dismasted(book) or ship.sail):
        raise Unable(f"{code} has {'lost her mast' if ship.dismasted(book) else 'her sail set'}.")
    if verb is verbs.DROP_ROCKS and not ship.has_tops(book):
        below = [view.table.ships[order.target]] if order.target else view.table.enemies(ship)
        if all(ship.height(book) <= enemy.height(book) for enemy in below):
            enemy = order.target or "any enemy"
            raise Unable(f"{code} is no higher than {enemy}, and has no fighting tops.")


def _vet_lines(view: MedievalView, ship: Vessel, order: Order) -> None:
    table, code, verb = view.table, ship.code, order.verb
    if verb is CUT and not table.grappled_to(ship):
        instead = "unlash" if table.lashed_to(ship) else "always cut grapnels"
        raise Unable(f"{code} is not grappled.", f"{code} {instead}")
    if verb is verbs.STOP_TOWING and not table.grappled_to(ship):
        instead = f"{code} unlash" if table.lashed_to(ship) else ""
        raise Unable(f"{code} has no ship in tow.", instead)
    if verb is verbs.UNLASH and not table.lashed_to(ship):
        raise Unable(f"{code} is not lashed.")
    if verb is verbs.TOW and not (
        table.grappled_to(ship) or prizes_in_reach(table, view.book, ship)
    ):
        raise Unable(f"{code} has nothing to tow: she must hold a ship, or lie beside a prize.")
    if verb is verbs.TOW and table.holders(ship) and (why := cannot_tow(table, view.book, ship)):
        raise Unable(f"{code} cannot tow: {why}.")
    if verb is verbs.RESCUE:
        friend = table.ships[order.target or ""]
        if not friend.doomed and friend.aground is None:
            why = f"{friend.code} is not burning, sinking or aground."
            raise Illegal(why, f"{code} alongside {friend.code}")


def _vet_landing(view: MedievalView, ship: Vessel, order: Order) -> None:
    table, book, code = view.table, view.book, ship.code
    if not (point := beach(table, book, ship)):
        raise Unable(f"{code} must lie within {inches(book.grapple.reach)} of the shore.")
    if ship.fleeing or Pace(table, book, ship).headway:
        raise Unable(
            f"{code} {'is fleeing' if ship.fleeing else 'must stop first'}.", f"{code} hold"
        )
    if order.verb is verbs.EMBARK and not parties_near(table, book, ship.side, point):
        raise Unable(f"None of your crew are ashore within {inches(book.shoals.beach)} of {code}.")
    if order.verb is verbs.LAND and not 1 <= int(order.clauses[0].amount or 0) <= ship.crew:
        raise Illegal(f"{code} has {ship.crew} crew.", f"{code} land {ship.crew}")


def _vet_move(view: MedievalView, ship: Vessel, order: Order) -> None:
    table, book, code = view.table, view.book, ship.code
    if ship.fleeing:
        raise Unable(f"{code} is fleeing, and takes no orders to move.")
    adrift = ship.adrift(book)
    # A ship that can only drift may still board what she drifts against.
    if adrift and not ship.steers_adrift(book) and order.verb not in (BOARD, ATTACK):
        raise Unable(f"{code} {adrift}, and can only drift.", f"{code} hold")
    # An intent can wait for a ship to get free.
    if not order.verb.leg:
        return
    if (held := table.held(ship, by_prizes=False)) and cannot_tow(table, book, ship):
        way_out = "unlash" if table.lashed_to(ship) else "hold" if table.fast(ship) else "cut"
        raise Unable(f"{code} {held}, and cannot move.", f"{code} {way_out}")
    pace = Pace(table, book, ship, towing=bool(held))
    if any(clause.verb is BACK for clause in order.clauses) and not pace.most("astern"):
        # `back full` would come to no move at all, which says nothing of the cause.
        raise Illegal(f"{code} {pace.fault([Stretch(0, -1)])}.", _order(ship, pace.fit([])))
    move = plot(order.clauses, pace)
    if adrift:
        _vet_swing(ship, move, book.helm.dismasted, f"{adrift}: she drifts, steering off downwind")
    elif pace.off_the_wind and not held and not any(stretch.distance for stretch in move):
        _vet_swing(ship, move, book.helm.sweep, "is off the wind: she drifts, turning on the spot")
    else:
        _vet_plot(pace, move)


def _vet_swing(ship: Vessel, move: Move, most: float, why: str) -> None:
    if len(move) > 1 or any(run or not within(abs(angle), most) for angle, run in move):
        swing = max(-most, min(most, sum(stretch.angle for stretch in move)))
        raise Illegal(
            f"{ship.code} {why} by {number(most)}° at most.", _order(ship, [Stretch(swing, 0)])
        )


def _vet_plot(pace: Pace, move: Move) -> None:
    ship, fault = pace.ship, pace.fault(move)
    if not fault and not length(move):
        fault = (
            f"has {inches(pace.allowance(move))}{pace.why(*pace.gait(move))}, and would not move"
        )
    if not fault:
        return
    if ship.oared and needs_attack_speed(pace, move) and not pace.fault(move, attack=True):
        if not pace.no_attack and closes_to_contact(pace, timed(move)):
            return
        bar = pace.no_attack or "is only for closing to contact"
        fault += f". Attack speed {bar}"
    mended = mend(pace, move) or pace.fit([])
    if not mended and pace.off_the_wind:
        sweep, off = pace.book.helm.sweep, turn_between(ship.pose.heading, pace.table.wind)
        mended = [Stretch(max(-sweep, min(sweep, round(off))), 0)]
    raise Illegal(f"{ship.code} {fault}.", _order(ship, mended))


def _order(ship: Vessel, move: Move) -> str:
    clauses = clauses_of(move)
    return str(Order(ship.code, clauses)) if clauses else f"{ship.code} hold"
