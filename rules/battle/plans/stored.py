"""What is left of a plan from one turn to the next."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.battle.plans.conditions import Judge
from rules.battle.plans.handling import Body
from rules.battle.state import Table, View
from rules.orders.language import HOLD, MOVE, Language
from rules.orders.names import Names
from rules.orders.order import Clause, Order
from rules.orders.parse import parse_orders
from rules.orders.plans import GONE, THAT_ENEMY, Clauses, Plan, Step, lead_of, steers


def carried_plans(view: View[Any, Any], language: Language) -> Iterator[Order]:
    """A plan's last step may read as ordinary orders, but it is still a plan."""
    if not view.kept.plans:
        return
    orders = parse_orders(view.kept.plans, language, Names(view.table.names(), view.side))
    for code in dict.fromkeys(order.ship for order in orders.written()):
        hers, move = orders.of(code), orders.get(code, MOVE)
        plain = tuple(clause for order in hers if not order.plan for clause in order.clauses)
        first, *rest = move.plan.steps if move and move.plan else [Step(())]
        plan = Plan((replace(first, clauses=first.clauses + plain), *rest))
        company = next((order.company for order in hers if order.company), ())
        yield Order(code, (plan.as_clause(bool(company)),), company, carried=True)


def still_to_do(judge: Judge, body: Body, plan: Plan) -> Plan | None:
    """Without the first steps, if they are about ships that have left the battle."""
    steps = [_without_losses(judge.table, step) for step in plan.steps]
    while steps and _is_moot(judge, body, steps[0]):
        steps.pop(0)
    return Plan(tuple(steps)) if steps else None


def is_lost(table: Table[Any], clause: Clause) -> bool:
    target = table.ships.get(clause.target or "")
    return bool(target and target.fate and not (clause.verb.prizes and target.on_table))


def without_target(step: Step, code: str) -> Step:
    """Each attack that names this ship and another is left with the other."""

    def spared(clauses: Clauses) -> Clauses:
        return tuple(
            replace(c, target=c.fallback if c.target == code else c.target, fallback=None)
            if c.fallback and code in (c.target, c.fallback)
            else c
            for c in clauses
        )

    return replace(step, clauses=spared(step.clauses), otherwise=spared(step.otherwise))


def purpose_of(step: Step, branch: Clauses) -> Clause:
    """The clause whose target it is about. In "hold, fire B2 for 3 turns", that is the shooting."""
    lead = lead_of(branch)
    lies_still = step.turns and (lead.verb.name == HOLD.name or not steers(lead.verb))
    return next((each for each in branch if each.target), lead) if lies_still else lead


def _without_losses(table: Table[Any], step: Step) -> Step:
    for clause in (each for branch in step.branches for each in branch if each.fallback):
        for code in (clause.target or "", clause.fallback or ""):
            if code != THAT_ENEMY and table.ships[code].fate:
                step = without_target(step, code)
    if not step.turns:
        return step

    def left(branch: Clauses) -> Clauses:
        return tuple(c for c in branch if c is purpose_of(step, branch) or not is_lost(table, c))

    return replace(step, clauses=left(step.clauses), otherwise=left(step.otherwise))


def _is_moot(judge: Judge, body: Body, step: Step) -> bool:
    table, condition = judge.table, step.condition
    asked = (condition.subject, condition.origin) if condition and condition.test != GONE else ()
    lost = [is_lost(table, purpose_of(step, branch)) for branch in step.branches]
    if not (any(lost) or any(table.ships[c].fate for c in asked if c in table.ships)):
        return False
    lead = purpose_of(step, step.branch(judge.holds(body, step)))
    # She would otherwise wait for ever for a ship that has gone.
    waits = not (lead.verb.lasts and steers(lead.verb))
    return is_lost(table, lead) or waits
