"""Adding typed text to a draft: good lines are kept, and each bad one is explained."""

from collections.abc import Callable

from rules.game import Checked, Problem
from rules.orders.errors import OrderError, Unable
from rules.orders.language import CLEAR, Language
from rules.orders.names import Names
from rules.orders.order import Order
from rules.orders.parse import Given, parse_line, parse_orders
from rules.orders.tokens import split_lines
from rules.words import listed


def amend(
    draft: str, text: str, language: Language, names: Names, vet: Callable[[Order], None]
) -> Checked:
    orders = parse_orders(draft, language, names)
    problems: list[Problem] = []
    notes: list[str] = []
    for line in split_lines(text):
        try:
            allowed, passed_over = _vetted(parse_line(line, language, names), vet)
        except OrderError as error:
            problems.append(
                Problem(
                    line=line,
                    kind=error.kind,
                    reason=error.reason,
                    suggestion=error.suggestion,
                )
            )
            continue
        notes += passed_over
        changed: dict[str, list[str]] = {}
        for order in allowed:
            if order.verb is CLEAR:
                if orders.clear(order.ship):
                    changed.setdefault("this turn's orders are struck out", []).append(order.ship)
            elif (old := orders.give(order)) and old != order:
                change = f"“{order.wording}” replaces “{old.wording}”"
                changed.setdefault(change, []).append(order.ship)
        notes += [f"{listed(ships)}: {change}." for change, ships in changed.items()]
    return Checked(draft=str(orders), problems=tuple(problems), notes=tuple(notes))


def _vetted(line: list[Given], vet: Callable[[Order], None]) -> tuple[list[Order], list[str]]:
    """A line stands or falls whole, but for ships chosen in bulk that it cannot apply to."""
    allowed: list[Order] = []
    passed_over: list[Unable] = []
    for given in line:
        try:
            vet(given.order)
        except Unable as error:
            if not given.in_bulk:
                raise
            passed_over.append(error)
        else:
            allowed.append(given.order)
    if passed_over and not allowed:
        raise passed_over[0]
    return allowed, list(dict.fromkeys(f"Passed over: {error.reason}" for error in passed_over))
