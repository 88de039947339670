"""A plotted order, turned into the legs of a move."""

from collections.abc import Sequence

from rules.orders.language import AHEAD, BACK, PORT, STARBOARD
from rules.orders.order import Clause, Order
from rules.sea.legs import Leg
from rules.sea.move_limits import MoveLimits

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
