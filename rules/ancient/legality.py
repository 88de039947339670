"""Which orders the ancient rules allow, and the nearest legal order when they do not."""

from dataclasses import replace

from rules.ancient import towing, verbs
from rules.ancient.artillery import vet_artillery
from rules.ancient.broadside import vet_broadside
from rules.ancient.drill import vet_group
from rules.ancient.formations import Breaking, helm_of
from rules.ancient.galley import AncientView, Galley
from rules.ancient.plotting import clauses_of, plot
from rules.ancient.ramming import no_ram
from rules.ancient.sailing import vet_chore, vet_sail_plot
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
from rules.orders.order import Order
from rules.sea.geometry import TOLERANCE, within
from rules.sea.helm import Helm
from rules.sea.legs import Leg, run
from rules.words import counted, number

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
    ship, verb = view.table.ships[order.ship], order.verb
    for clause in order.clauses[1:]:
        if clause.verb not in (AHEAD, BACK, PORT, STARBOARD):
            raise Illegal(
                f"“{clause}” must come first.", f"{', '.join(order.company) or ship.code} {clause}"
            )
    _vet_means(view, ship, order)
    if verb in verbs.GROUP_VERBS:
        vet_group(view, ship, order)
    elif verb is verbs.TOW:
        towing.vet_tow(view, ship, order)
    elif verb is verbs.CAST_OFF:
        _vet_cast_off(view, ship, order)
    elif verb is TRANSFER:
        _vet_transfer(view, ship, order)
    elif verb.kind == MOVE and verb not in (HOLD, *verbs.CHORES):
        _vet_move(view, ship, order)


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
    elif verb in verbs.WINDS:
        table.options.require("sailing")
    elif verb in (BOARD, GRAPPLE) and pirate_sailing:
        raise Unable(f"{code} cannot grapple with her mast up.", f"{code} lower mast")
    elif verb is verbs.CLOSE and ship.mast_up:
        raise Unable(f"{code} cannot lay herself alongside under sail.", f"{code} lower mast")
    rams = verb in (RAM, verbs.SWIPE) or (verb is ATTACK and not pirate_sailing)
    if rams and (why := no_ram(table, view.book, ship)):
        raise Unable(
            f"{code} {why}.", f"{code} {'cast off' if table.tow_of(ship) else 'lower mast'}"
        )
    if verb in _NEED_CREW and not ship.crew:
        raise Unable(f"{code} has no crew left on deck.")
    if verb is CUT and not table.grappled_to(ship):
        raise Unable(f"{code} is not grappled.", f"{code} always cut grapnels")


def _vet_cast_off(view: AncientView, ship: Galley, order: Order) -> None:
    if not view.table.tow_of(ship):
        raise Unable(f"{ship.code} is not in a tow.")
    if order.clauses[1:]:
        free = view.table.copied()
        towing.part(free, ship)
        try:
            _vet_move(replace(view, table=free), ship, replace(order, clauses=order.clauses[1:]))
        except Illegal as error:
            mended = error.suggestion.replace(" ", " cast off, ", 1)
            raise Illegal(error.reason, mended) from None


def _vet_move(view: AncientView, ship: Galley, order: Order) -> None:
    table, code = view.table, ship.code
    held, towed = table.held(ship), len(towing.train(table, ship)) - 1
    # An intent can wait for a ship to get free, and she can board what comes alongside.
    if held and (order.verb.leg or (ship.crippled and order.verb not in (BOARD, ATTACK))):
        cuts = table.grappled_to(ship) and ship.crew and not ship.immobile
        raise Unable(f"{code} {held}, and cannot move.", f"{code} {'cut' if cuts else 'hold'}")
    if not order.verb.leg:
        if towed and order.verb not in (TO, WITHDRAW):
            raise Unable(f"{code} cannot do that while in a tow.", f"{code} cast off")
    elif towed:
        towing.vet_tow_plot(view, ship, order, towed)
    elif ship.mast_up:
        vet_sail_plot(view, ship, order)
    else:
        _vet_plot(view, ship, order)


def _vet_plot(view: AncientView, ship: Galley, order: Order) -> None:
    helm = helm_of(view.table, ship, view.book)
    legs = plot(order.clauses, helm)
    if isinstance(helm, Breaking) and not helm.allows(legs):
        why = (
            f"{ship.code} is in formation. Until she is {counted(helm.clear, 'inch', 'inches')} "
            f"clear, she can only go straight astern, or ahead with a {number(helm.veer)}° veer."
        )
    # The tolerance is in inches, so that `port 90, ahead 2.67` is not refused for rounding.
    elif helm.cost(legs) > 1 + TOLERANCE / max(helm.ahead, 1) or _full_with_nothing(order, legs):
        why = _what_she_has(view, ship, order, legs)
    else:
        return
    mended = clauses_of(helm.fit(_shortened(legs, helm)))
    raise Illegal(why, str(Order(ship.code, tuple(mended))) if mended else f"{ship.code} hold")


def _shortened(legs: list[Leg], helm: Helm) -> list[Leg]:
    """With one run, the turns are kept and the run gives way, as the refusal explains it."""
    runs = [leg for leg in legs if leg.distance]
    if len(runs) != 1:
        return legs
    rowing = helm.cost(runs)
    share = (1 - (helm.cost(legs) - rowing)) / rowing
    return [leg.part(share) if leg.distance else leg for leg in legs] if 0 < share < 1 else legs


def _full_with_nothing(order: Order, legs: list[Leg]) -> bool:
    pairs = zip(order.clauses, legs, strict=True)
    return any(clause.amount == "full" and within(abs(leg.distance), 0) for clause, leg in pairs)


def _what_she_has(view: AncientView, ship: Galley, order: Order, legs: list[Leg]) -> str:
    helm, kind = ship.helm(view.book), view.book.classes[ship.kind]
    verbs = {clause.verb for clause in order.clauses}
    turning = sum(abs(leg.angle) for leg in legs)
    if verbs <= {PORT, STARBOARD}:
        return f"{ship.code} can pivot {number(helm.pivot)}° in a whole move."
    if {AHEAD, BACK} <= verbs:
        return (
            f"That takes {round(helm.cost(legs) * 100)}% of {ship.code}'s move. A whole move is "
            f"{number(helm.ahead)} ahead, {number(helm.astern)} astern or a {number(helm.pivot)}° "
            "pivot, and each leg uses its share."
        )
    ahead = run(legs) > 0
    whole, speed = (kind.ahead, helm.ahead) if ahead else (kind.astern, helm.astern)
    pivot = max(0.0, turning - helm.veer * ahead)
    cost = min(speed, speed * pivot / helm.pivot)
    burdens = ship.burdens(view.book).items() if ahead else ()
    reasons = [
        f"less {number(inches)} for her {what.replace('-', ' ')}" for what, inches in burdens
    ]
    reasons += ["halved for her broken oars"] * bool(ship.swiped)
    reasons += [f"less {number(cost, 2)} for pivoting {number(pivot)}°"] * (pivot > 0)
    why = f" ({number(whole)}, {', '.join(reasons)})" if reasons else ""
    inches = counted(speed - cost, "inch", "inches")
    return f"{ship.code} has {inches} {'ahead' if ahead else 'astern'}{why}."


def _vet_transfer(view: AncientView, ship: Galley, order: Order) -> None:
    clause = order.clauses[0]
    friend = view.table.ships[order.target or ""]
    room = view.book.classes[friend.kind].berths - friend.crew
    most = min(ship.crew, room)
    if room <= 0:
        raise Illegal(f"{friend.code} has no room for more crew.")
    if not isinstance(clause.amount, float | int) or not 1 <= clause.amount <= most:
        raise Illegal(
            f"{ship.code} has {ship.crew} crew, and {friend.code} has room for {room}.",
            f"{ship.code} transfer {most} to {friend.code}",
        )
