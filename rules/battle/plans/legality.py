"""Check a plan. Only its first step can be held to the rules, since the position will change."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rules.battle.captains.intents import aimed
from rules.battle.legality import vet_for_any_game
from rules.battle.state import View
from rules.battle.turn import FATES
from rules.orders.errors import Illegal, Unable
from rules.orders.order import Clause, Order
from rules.orders.plans import (
    GONE,
    IN_RANGE,
    KEEP,
    SIDE_ON,
    STATES,
    THAT_ENEMY,
    WITHIN,
    Clauses,
    Condition,
    Plan,
    at_that_enemy,
)
from rules.words import listed, number

if TYPE_CHECKING:
    from rules.battle.game_definition import Definition


def vet_plan(
    game: Definition[Any, Any], view: View[Any, Any], units: Sequence[str], order: Order, plan: Plan
) -> None:
    for clause in plan.clauses():
        for target in (clause.target, *filter(None, [clause.fallback])):
            alone = _alone(clause, target)
            try:
                vet_for_any_game(view, units, Order(order.ship, (alone,)))
            except Illegal as error:
                # A suggestion for one part would leave out the rest.
                whole = order.wording == str(alone)
                raise type(error)(error.reason, error.suggestion if whole else "") from None
        longest = max(view.table.chart.width, view.table.chart.height)
        if clause.verb is KEEP and not 0 < float(clause.amount or 0) <= longest:
            raise Illegal(f"The range to keep must be over 0, and {number(longest)} at most.")
        if (clause.gap or 0) > longest:
            raise Illegal(f"The gap to keep may be {number(longest)} at most.")
    for step in plan.steps:
        if step.condition:
            _vet_condition(game, view, order, step.condition)
    first, *later = plan.steps
    for part in parts(order, at_that_enemy(first.clauses + first.otherwise)):
        if why := fault(game, view, part):
            # Its suggestion would want a target.
            raise type(why)(why.reason)
    for part in () if first.condition else parts(order, first.clauses):
        if why := fault(game, view, part):
            mended = why.suggestion if ";" not in why.suggestion else ""
            others = (f", {each}" for each in first.clauses if each.verb.kind != part.verb.kind)
            rest = f"{''.join(others)} {first.duration}" if first.turns else ""
            rest += f", later {Plan(tuple(later))}" if later else ""
            raise type(why)(why.reason, mended and mended + rest)


def parts(order: Order, clauses: Clauses) -> Iterator[Order]:
    """A branch of a plan as orders, one of each kind."""
    for kind in dict.fromkeys(clause.verb.kind for clause in clauses):
        same = tuple(_alone(c, c.target) for c in clauses if c.verb.kind == kind)
        together = any(clause.verb.together for clause in same)
        yield Order(order.ship, same, order.company if together else ())


def _alone(clause: Clause, target: str | None) -> Clause:
    """An order against "that enemy" can be judged only as one that has no target."""
    return replace(clause, target=None if target == THAT_ENEMY else target, fallback=None)


def fault(game: Definition[Any, Any], view: View[Any, Any], part: Order) -> Illegal | None:
    """Why the game's own rules would forbid an order now."""
    part = aimed(view.table, part)
    try:
        game.vet(view, part)
    except Illegal as error:
        return error
    return game.vet_company(view, part).get(part.ship) if part.company else None


def _vet_condition(
    game: Definition[Any, Any], view: View[Any, Any], order: Order, condition: Condition
) -> None:
    assert game.handling
    known = [state for state in STATES if state in (*game.handling.states, "stopped", GONE)]
    if condition.test not in (WITHIN, IN_RANGE, SIDE_ON, *known):
        raise Illegal(f"In this game a condition can ask if a ship is {listed(known, 'or')}.")
    subject, origin = map(view.table.ships.get, (condition.subject, condition.origin))
    for ship in (subject, origin):
        if ship and ship.fate:
            raise Illegal(f"{ship.code} {FATES[ship.fate]} already.")
    if not subject:
        return
    if condition.test == IN_RANGE and subject.side == view.side:
        raise Illegal(f"Only an enemy can be in range. For {subject.code}, say “within” how far.")
    if condition.test == SIDE_ON and subject.side == view.side:
        raise Illegal("Only an enemy can be side on.")
    if condition.test == WITHIN and subject.code == (condition.origin or order.ship):
        raise Unable(f"{subject.code} cannot measure her range to herself.")
