"""Turn a plotted order into the legs of a move, and check that a galley can row it."""

import math
from collections.abc import Sequence

from rules.games.ancient.play.formations import Breaking, helm_of
from rules.games.ancient.ship import AncientView, Galley
from rules.orders.errors import Illegal
from rules.orders.language import AHEAD, BACK, PORT, STARBOARD
from rules.orders.order import Clause, Order
from rules.sea.geometry import TOLERANCE, within
from rules.sea.legs import Leg, run
from rules.sea.move_limits import MoveLimits
from rules.words import counted, number

# Stands in for a `full` leg while the others are costed: it still earns the free veer.
_SLIVER = 1e-5


def plot(clauses: Sequence[Clause], helm: MoveLimits) -> list[Leg]:
    """Legs marked `full` share whatever the others leave of the move."""
    legs = [_leg(clause, helm) for clause in clauses]
    full = [index for index, clause in enumerate(clauses) if clause.amount == "full"]
    spare = 1 - helm.cost(legs)
    if spare > 0:
        for index in full:
            speed = helm.ahead if clauses[index].verb is AHEAD else -helm.astern
            legs[index] = Leg(legs[index].distance + speed * spare / len(full))
    return legs


def clauses_of(legs: Sequence[Leg]) -> list[Clause]:
    """The order that plots these legs, rounded down so that it still fits."""
    clauses = [
        Clause(STARBOARD if leg.angle > 0 else PORT, int(abs(leg.angle) + 1e-6))
        if leg.angle
        else Clause(AHEAD if leg.distance > 0 else BACK, int(abs(leg.distance) * 10 + 1e-6) / 10)
        for leg in legs
    ]
    return [clause for clause in clauses if clause.amount]


def _leg(clause: Clause, helm: MoveLimits) -> Leg:
    sign = -1 if clause.verb in (BACK, PORT) else 1
    if clause.amount == "full":
        return Leg(sign * _SLIVER)
    if clause.amount == "half":
        return Leg(sign * (helm.ahead if sign > 0 else helm.astern) / 2)
    amount = sign * (clause.amount or 0)
    return Leg(angle=amount) if clause.verb in (PORT, STARBOARD) else Leg(amount)


def inches_asked(clause: Clause, speed: float) -> float:
    paces = {"full": speed, "half": speed / 2}
    return paces[clause.amount] if isinstance(clause.amount, str) else clause.amount or 0


def square_turn(order: Order | None) -> Clause | None:
    """The one clause of an order only to turn 90°."""
    if order and len(order.clauses) == 1 and order.verb in (PORT, STARBOARD):
        return order.clauses[0] if order.clauses[0].amount == 90 else None
    return None


def run_or_turn(order: Order, speed: float) -> list[Leg]:
    """The one leg of a ship that can go straight ahead or turn, but not both."""
    clause = order.clauses[-1]
    if clause.verb in (PORT, STARBOARD):
        return [Leg(angle=float(clause.amount or 0) * (-1 if clause.verb is PORT else 1), time=1)]
    amount = inches_asked(clause, speed)
    return [Leg(min(amount, speed), time=1)] if clause.verb is AHEAD and amount and speed else []


def vet_rowed_plot(view: AncientView, ship: Galley, order: Order) -> None:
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


def _shortened(legs: list[Leg], helm: MoveLimits) -> list[Leg]:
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
        # Just over a whole move must not read as 100%.
        cost = helm.cost(legs)
        share = f"{round(cost * 100)}%" if 1.005 < cost < math.inf else "more than all"
        return (
            f"That takes {share} of {ship.code}'s move. A whole move is {number(helm.ahead, 2)} "
            f"ahead, {number(helm.astern, 2)} astern or a {number(helm.pivot)}° pivot, and each "
            "leg uses its share."
        )
    ahead = run(legs) > 0
    whole, speed = (kind.ahead, helm.ahead) if ahead else (kind.astern, helm.astern)
    pivot = max(0.0, turning - helm.veer * ahead)
    cost = min(speed, speed * pivot / helm.pivot)
    burdens = ship.burdens(view.book).items()
    reasons = [
        f"less {number(inches)} for her {what.replace('-', ' ')}" for what, inches in burdens
    ]
    if ship.swiped:
        reasons.append("halved for her broken oars")
    if pivot > 0:
        reasons.append(f"less {number(cost, 2)} for pivoting {number(pivot)}°")
    why = f" ({number(whole)}, {', '.join(reasons)})" if reasons else ""
    inches = counted(speed - cost, "inch", "inches")
    return f"{ship.code} has {inches} {'ahead' if ahead else 'astern'}{why}."
