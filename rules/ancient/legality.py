"""Which orders the ancient rules allow, and the nearest legal order when they do not."""

from rules.ancient.galley import AncientView, Galley
from rules.ancient.plotting import clauses_of, plot
from rules.ancient.verbs import FIRE_ARROWS, SWIPE
from rules.orders.close_action import BOARD, CUT, GRAPPLE, RAM, TRANSFER
from rules.orders.errors import Illegal, Unable
from rules.orders.language import AHEAD, ATTACK, BACK, FIRE, HOLD, MOVE, PORT, STARBOARD
from rules.orders.order import Order
from rules.sea.geometry import within
from rules.sea.helm import Helm
from rules.sea.legs import Leg, run
from rules.words import counted, number


def vet(view: AncientView, order: Order) -> None:
    ship, verb = view.table.ships[order.ship], order.verb
    if verb.kind == MOVE and verb is not HOLD:
        _vet_move(view, ship, order)
    if verb in (RAM, SWIPE, ATTACK) and not view.book.classes[ship.kind].ram:
        raise Unable(f"{ship.code} is a {ship.kind}, and has no ram.")
    if verb in (BOARD, GRAPPLE, CUT, FIRE, FIRE_ARROWS, TRANSFER) and not ship.crew:
        raise Unable(f"{ship.code} has no crew left on deck.")
    if verb is CUT and not view.table.grappled_to(ship):
        raise Unable(f"{ship.code} is not grappled.", f"{ship.code} always cut grapnels")
    if verb is TRANSFER:
        _vet_transfer(view, ship, order)


def _vet_move(view: AncientView, ship: Galley, order: Order) -> None:
    held = view.table.held(ship)
    # An intent can wait for a ship to get free, and she can board what comes alongside.
    if held and (order.verb.leg or (ship.oarless and order.verb not in (BOARD, ATTACK))):
        way_out = "hold" if ship.immobile or not ship.crew else "cut"
        raise Unable(f"{ship.code} {held}, and cannot move.", f"{ship.code} {way_out}")
    if order.verb.leg:
        _vet_plot(view, ship, order)


def _vet_plot(view: AncientView, ship: Galley, order: Order) -> None:
    helm = ship.helm(view.book)
    legs = plot(order.clauses, helm)
    # The tolerance is in inches, so that `port 90, ahead 2.67` is not refused for rounding.
    if within(helm.cost(legs) * helm.ahead, helm.ahead) and not _full_with_nothing(order, legs):
        return
    mended = clauses_of(helm.fit(_shortened(legs, helm)))
    suggestion = str(Order(ship.code, tuple(mended))) if mended else f"{ship.code} hold"
    raise Illegal(_what_she_has(view, ship, order, legs), suggestion)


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
    reasons = ["halved for her broken oars"] * (speed < whole)
    reasons += [f"less {number(cost, 2)} for pivoting {number(pivot)}°"] * (pivot > 0)
    why = f" ({number(whole)}, {', '.join(reasons)})" if reasons else ""
    inches = counted(speed - cost, "inch", "inches")
    return f"{ship.code} has {inches} {'ahead' if ahead else 'astern'}{why}."


def _vet_transfer(view: AncientView, ship: Galley, order: Order) -> None:
    clause = order.clauses[0]
    friend = view.table.ships[order.target or ""]
    room = view.book.classes[friend.kind].crew - friend.crew
    most = min(ship.crew, room)
    if room <= 0:
        raise Illegal(f"{friend.code} has no room for more crew.")
    if not isinstance(clause.amount, float | int) or not 1 <= clause.amount <= most:
        raise Illegal(
            f"{ship.code} has {ship.crew} crew, and {friend.code} has room for {room}.",
            f"{ship.code} transfer {most} to {friend.code}",
        )
