"""Check an order against the rules, and suggest the nearest legal order if it breaks them."""

import math
from collections.abc import Sequence

from rules.games.trierarch.captains.steering import plot
from rules.games.trierarch.play.formation import Leg, Legs, widest_wheel
from rules.games.trierarch.play.groups import codes, groups_among, span
from rules.games.trierarch.play.manoeuvre import Manoeuvre
from rules.games.trierarch.ship import SeaView, Unit
from rules.games.trierarch.verbs import AHEAD, BACK, HOLD, PORT, STARBOARD, WITHDRAW
from rules.orders.errors import Illegal, Unable
from rules.orders.language import MOVE
from rules.orders.order import Clause, Order
from rules.sea.geometry import within
from rules.words import listed, number


def vet(view: SeaView, order: Order) -> None:
    """Raise `Unable` if contact with the enemy rules this order out."""
    # `attack nearest` waits for a fight to end.
    if order.verb.kind == MOVE and order.verb is not HOLD and not order.clauses[0].nearest:
        _vet_contact(view, view.table.ships[order.ship], order)


def vet_company(view: SeaView, order: Order) -> dict[str, Illegal]:
    """Check a plot for each group that the units named form. Returns the faults, by unit."""
    table = view.table
    faults: dict[str, Illegal] = {}
    named = [unit for unit in table.in_play(view.side) if unit.code in order.company]
    for group in groups_among(table, named) if order.verb.leg else ():
        try:
            _vet_plot(Manoeuvre(table, view.book, group), order.clauses)
        except Illegal as error:
            faults |= dict.fromkeys(codes(group), error)
    return faults


def _vet_contact(view: SeaView, unit: Unit, order: Order) -> None:
    if holders := view.table.flankers(unit):
        raise Unable(f"{unit.code} is held in flank or rear by {span(holders)}, and cannot move.")
    enemies = view.table.engaged(unit)
    if enemies and any(clause.verb not in (BACK, WITHDRAW) for clause in order.clauses):
        raise Unable(
            f"{unit.code} is in contact with {span(enemies)}. It fights without orders, "
            "and can only break off.",
            f"{unit.code} back full",
        )


def _vet_plot(helm: Manoeuvre, clauses: Sequence[Clause]) -> None:
    rule, body = helm.book.moving, helm.body
    who, typed = span(helm.group), ", ".join(codes(helm.group))
    has = f"{who} has" if len(helm.group) == 1 else f"The group {who} has"
    if any(clause.verb is BACK for clause in clauses):
        astern = helm.pace * rule.astern
        if any(clause.verb is not BACK for clause in clauses):
            why = "Backing is straight astern, and takes the whole move."
            raise Illegal(why, f"{typed} {next(c for c in clauses if c.verb is BACK)}")
        if not within(body.length(*plot(clauses, body, astern)), astern):
            why = f"{has} {number(astern, 2)} SL astern: half of {number(helm.pace)}."
            raise Illegal(why, f"{typed} back {number(astern, 2)}")
        return
    legs = plot(clauses, body, helm.pace)
    if not within(widest_wheel(legs), rule.wheel):
        why = f"A move may wheel {number(rule.wheel)}° at most to either hand."
    elif not within(body.length(*legs), helm.pace):
        why = f"{has} {number(helm.pace)} SL{_slowest(helm)}{_wheels(helm, legs)}."
    else:
        return
    mended = _written(body.fit(_capped(legs, rule.wheel), helm.pace))
    raise Illegal(why, f"{typed} {mended or 'hold'}")


def _slowest(helm: Manoeuvre) -> str:
    kinds = {unit.kind: helm.book.types[unit.kind].speed for unit in helm.group}
    slow = [str(kind) for kind, speed in kinds.items() if speed == helm.pace]
    return f", the speed of its {listed(slow)}" if len(slow) < len(kinds) else ""


def _wheels(helm: Manoeuvre, legs: Legs) -> str:
    wheels = [leg for leg in legs if leg.kind == "wheel"]
    if not wheels:
        return ""
    angle, arc = sum(abs(leg.amount) for leg in wheels), helm.body.length(*wheels)
    front = number(helm.body.width)
    return f". Wheeling {number(angle)}° on a front of {front} SL takes {number(arc, 2)}"


def _capped(legs: Legs, most: float) -> list[Leg]:
    left, capped = {True: most, False: most}, []
    for leg in legs:
        if leg.kind == "wheel":
            angle = min(abs(leg.amount), left[leg.amount > 0])
            left[leg.amount > 0] -= angle
            leg = Leg("wheel", math.copysign(angle, leg.amount))
        capped.append(leg)
    return capped


def _written(legs: Legs) -> str:
    """Rounded down, so that it still fits."""
    clauses = []
    for kind, amount in legs:
        verb = AHEAD if kind == "ahead" else STARBOARD if amount > 0 else PORT
        if size := math.floor(abs(amount) * 10 + 1e-6) / 10:
            clauses.append(str(Clause(verb, size)))
    return ", ".join(clauses)
