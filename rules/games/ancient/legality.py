"""Check orders against the ancient rules, and suggest the nearest legal one."""

from dataclasses import replace

from rules.battle.play.grapples import vet_transfer
from rules.games.ancient import verbs
from rules.games.ancient.captains.seamanship import GalleySeamanship
from rules.games.ancient.captains.steering import set_courses
from rules.games.ancient.play import towing
from rules.games.ancient.play.alongside import vet_broadside
from rules.games.ancient.play.artillery import vet_artillery
from rules.games.ancient.play.columns import InColumn, bonus_at_hand, needs_column, straight_ahead
from rules.games.ancient.play.group_moves import plan_all, turning_together
from rules.games.ancient.play.group_orders import vet_group, vet_member
from rules.games.ancient.play.plotting import square_turn, vet_rowed_plot
from rules.games.ancient.play.ramming import no_ram
from rules.games.ancient.play.sailing import vet_chore, vet_sail_plot
from rules.games.ancient.play.soldiers import berths_for, vet_reveal
from rules.games.ancient.ship import AncientView, Galley
from rules.orders.budget import STEERING, Budget, judging
from rules.orders.close_action import BOARD, CUT, GRAPPLE, RAM, TRANSFER
from rules.orders.errors import Illegal, Unable
from rules.orders.language import (
    AHEAD,
    ATTACK,
    BACK,
    FIRE,
    HOLD,
    MOVE,
    PORT,
    STARBOARD,
    TO,
    WITHDRAW,
)
from rules.orders.order import Order, Orders
from rules.words import counted

_NEED_CREW = (
    BOARD,
    GRAPPLE,
    CUT,
    FIRE,
    verbs.FIRE_ARROWS,
    TRANSFER,
    verbs.PLAIN_SHOT,
    verbs.FIRE_SHOT,
)


def vet(view: AncientView, order: Order) -> None:
    """Raise `Illegal` if one ship's order is not allowed."""
    ship, verb = view.table.ships[order.ship], order.verb
    for clause in order.clauses[1:]:
        if clause.verb not in (AHEAD, BACK, PORT, STARBOARD):
            raise Illegal(
                f"“{clause}” must come first.", f"{', '.join(order.company) or ship.code} {clause}"
            )
    _vet_means(view, ship, order)
    if verb in verbs.GROUP_VERBS:
        vet_member(view, ship, order)
    elif verb is verbs.TOW:
        towing.vet_tow(view, ship, order)
    elif verb is verbs.CAST_OFF:
        _vet_cast_off(view, ship, order)
    elif verb is TRANSFER:
        friend = view.table.ships[order.target or ""]
        crew = ship.crew + view.kept.hidden_crew.get(ship.code, 0)
        aboard = ship.model_copy(update={"crew": crew})
        vet_transfer(aboard, friend, order, berths_for(view, ship, friend))
    elif verb.kind == MOVE and verb not in (HOLD, *verbs.CHORES):
        _vet_move(view, ship, order)


def vet_company(view: AncientView, order: Order) -> dict[str, Illegal]:
    """Check an order given to a group. Returns the error for each of its ships, if any."""
    try:
        vet_group(view, order)
    except Illegal as error:
        return dict.fromkeys(order.company, error)
    return {}


def _vet_means(view: AncientView, ship: Galley, order: Order) -> None:
    """Whether she has what the order needs."""
    table, verb, code = view.table, order.verb, ship.code
    pirate_sailing = ship.mast_up and view.book.classes[ship.kind].mast == "lowers"
    if verb in verbs.ARTILLERY_VERBS:
        vet_artillery(view, ship)
    elif verb in (*verbs.DOLPHIN_VERBS, *verbs.WEAPON_VERBS):
        vet_broadside(view, ship, verb)
    elif verb in verbs.CHORES:
        vet_chore(view, ship, verb)
    elif verb is verbs.REVEAL:
        vet_reveal(view, ship)
    elif verb in verbs.WINDS:
        table.options.require("sailing")
    elif verb in (BOARD, GRAPPLE) and pirate_sailing:
        raise Unable(f"{code} cannot grapple with her mast up.", f"{code} lower mast")
    elif verb is verbs.CLOSE and ship.mast_up:
        raise Unable(f"{code} cannot lay herself alongside under sail.", f"{code} lower mast")
    rams = verb in (RAM, verbs.SWIPE) or (verb is ATTACK and not pirate_sailing)
    if rams and (why := no_ram(table, view.book, ship)):
        remedy = "cast off" if table.tow_of(ship) else "lower mast"
        raise Unable(f"{code} {why}.", f"{code} {remedy}")
    below = verb is TRANSFER and view.kept.hidden_crew.get(code)
    if verb in _NEED_CREW and not (ship.crew or below):
        raise Unable(f"{code} has no crew left on deck.")
    if verb is CUT and not table.grappled_to(ship):
        raise Unable(f"{code} is not grappled.", f"{code} always cut grapnels")


def _vet_cast_off(view: AncientView, ship: Galley, order: Order) -> None:
    if not view.table.tow_of(ship):
        raise Unable(f"{ship.code} is not in a tow.")
    if order.clauses[1:]:
        free = view.table.copied()
        towing.part(free, ship)
        view, onward = replace(view, table=free), replace(order, clauses=order.clauses[1:])
        try:
            (_vet_plot if needs_column(view, onward) else _vet_move)(view, ship, onward)
        except Illegal as error:
            mended = error.suggestion.replace(" ", " cast off, ", 1)
            raise Illegal(error.reason, mended) from None


def _vet_move(view: AncientView, ship: Galley, order: Order) -> None:
    table, code = view.table, ship.code
    held, (tower, *towed) = table.held(ship), towing.train(table, ship)
    in_tow = tower is not ship
    # An intent can wait for a ship to get free, and she can board what comes alongside.
    if held and (order.verb.leg or (ship.crippled and order.verb not in (BOARD, ATTACK))):
        cuts = table.grappled_to(ship) and ship.crew and not ship.immobile
        remedy = "cut" if cuts else "cast off" if in_tow else "hold"
        raise Unable(f"{code} {held}, and cannot move.", f"{code} {remedy}")
    if not order.verb.leg:
        if towed and order.verb not in (TO, WITHDRAW):
            raise Unable(f"{code} cannot do that while in a tow.", f"{code} cast off")
    elif towed:
        towing.vet_tow_plot(view, ship, order, len(towed))
    elif not (needs_column(view, order) or (square_turn(order) and table.formation_of(ship))):
        _vet_plot(view, ship, order)


def _vet_plot(view: AncientView, ship: Galley, order: Order) -> None:
    try:
        (vet_sail_plot if ship.mast_up else vet_rowed_plot)(view, ship, order)
    except Illegal as error:
        if square_turn(order) and view.table.formation_of(ship):
            may = "turn 90°"
        elif straight_ahead(view, order) and (extra := bonus_at_hand(view, ship)):
            may = f"go {counted(extra, 'inch', 'inches')} further in column"
        else:
            raise
        why = f"{error.reason} She may {may} only if the ship next to her does the same."
        raise Illegal(why, error.suggestion) from None


def clashes(view: AncientView, orders: Orders, work: Budget) -> dict[Order, Illegal]:
    """Moves that a ship may make only with her formation, and that she has been given alone."""
    table, found = view.table, {}
    turning = {code for order in turning_together(view, orders) for code in order.company}
    turning |= {each.ships[0] for each in table.formations if each.array == "column"}
    moves = [order for order in orders.all() if order.verb.kind == MOVE and not order.company]
    work.spend(sum(map(judging, moves)) // 4)
    alone = [order for order in moves if square_turn(order) and order.ship not in turning]
    alone = [order for order in alone if table.formation_of(table.ships[order.ship])]
    if fast := [order for order in moves if needs_column(view, order)]:
        work.spend(STEERING * len(orders.all()))
        seamanship = GalleySeamanship.at(table, view.book)
        spread = seamanship.spreads.facing(view.side)
        courses = set_courses(view, orders, plan_all(view, orders), seamanship, spread).courses
        alone += [order for order in fast if not isinstance(courses.get(order.ship), InColumn)]
    for order in alone:
        try:
            _vet_plot(view, table.ships[order.ship], order)
        except Illegal as error:
            found[order] = error
    return found
