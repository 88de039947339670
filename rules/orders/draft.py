"""Adding typed text to a draft: good orders are kept, and each bad one is explained."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from rules.errors import Refusal
from rules.game import Checked, Problem
from rules.orders.errors import Ambiguous, Illegal, Incomplete, OrderError, Unable, Unaddressed
from rules.orders.language import CLEAR, MOVE, Language
from rules.orders.names import Names
from rules.orders.order import Order, Orders
from rules.orders.parse import Given, parse_line, parse_orders
from rules.orders.sentences import split_sentences
from rules.orders.tokens import split_lines
from rules.words import listed

# A suggestion may have a fault of its own, as "ahed 9" does once it is spelt right.
_MENDS = 4
# Given twice, an order with one of these may be meant to be done twice.
_ADDING_UP = frozenset(("distance", "angle", "count", "many"))


@dataclass(frozen=True)
class Clerk:
    language: Language
    names: Names
    # Raises `Illegal` for an order that the rules forbid.
    vet: Callable[[Order], None]
    # The intents and standing orders of earlier turns.
    carried: Orders

    def amend(self, draft: str, text: str) -> Checked:
        orders = parse_orders(draft, self.language, self.names)
        problems: list[Problem] = []
        notes: list[str] = []
        entered: set[Order] = set()
        for before, line in pairwise(["", *split_sentences(text, self.language, self.names)]):
            try:
                allowed, passed_over = self._vetted(line)
            except OrderError as error:
                goes_on = before and isinstance(error, Unaddressed)
                mended = self._acceptable(f"{before}, {line}" if goes_on else error.suggestion)
                problems.append(
                    Problem(line=line, kind=error.kind, reason=error.reason, suggestion=mended)
                )
                continue
            changed: dict[str, list[str]] = {}
            for order in allowed:
                change = self._enter(order, orders)
                if not change and order in entered and _ADDING_UP.intersection(order.verb.takes):
                    change = f"“{order.wording}” is given twice, and is done once"
                entered.add(order)
                if change:
                    changed.setdefault(change, []).append(order.ship)
            notes += passed_over + [f"{listed(ships)}: {what}." for what, ships in changed.items()]
        return Checked(draft=str(orders), problems=tuple(problems), notes=tuple(notes))

    def _enter(self, order: Order, orders: Orders) -> str:
        """Put an order in the draft, and say what it displaces."""
        if order.verb is CLEAR:
            struck = orders.clear(order.ship)
            change = "this turn's orders are struck out" if struck else "no orders to strike out"
            if intent := self.carried.get(order.ship, MOVE):
                change += f"; “{intent.wording}” is carried over, unless you order “hold”"
            return change
        old = orders.give(order) or self.carried.get(order.ship, order.verb.kind)
        return (
            f"“{order.wording}” replaces “{old.wording}”"
            if old and old.clauses != order.clauses
            else ""
        )

    def _read(self, text: str) -> list[Given]:
        lines = (parse_line(line, self.language, self.names) for line in split_lines(text))
        return [given for line in lines for given in line]

    def _vetted(self, text: str) -> tuple[list[Order], list[str]]:
        """A sentence stands or falls whole, but for ships chosen in bulk that it cannot fit."""
        allowed: list[Order] = []
        faults: list[Illegal] = []
        passed_over: list[Illegal] = []
        for given in self._read(text):
            try:
                self.vet(given.order)
            except Illegal as error:
                (passed_over if given.in_bulk and isinstance(error, Unable) else faults).append(
                    error
                )
            else:
                allowed.append(given.order)
        if faults:
            mended = [each.order for fault in faults for each in self._read(fault.suggestion)]
            raise Illegal(faults[0].reason, _briefly(Orders(allowed + mended)) if mended else "")
        if passed_over and not allowed:
            raise passed_over[0]
        return allowed, list(dict.fromkeys(f"Passed over: {error.reason}" for error in passed_over))

    def _acceptable(self, suggestion: str) -> str:
        """The suggestion, mended until it would be accepted; or nothing."""
        for _ in range(_MENDS):
            try:
                self._vetted(suggestion)
            except (Ambiguous, Incomplete):
                # A guess upon a guess is far from what was meant.
                break
            except OrderError as error:
                suggestion = error.suggestion
            else:
                return suggestion if self._stands_in_parts(suggestion) else ""
        return ""

    def _stands_in_parts(self, text: str) -> bool:
        """Typed back, each of its sentences will be judged alone."""
        try:
            return all(map(self._vetted, split_sentences(text, self.language, self.names)))
        except Refusal:
            return False


def _briefly(orders: Orders) -> str:
    """On one line, with the ships that do the same listed together."""
    alike: dict[str, list[str]] = {}
    for line in str(orders).splitlines()[len(orders.companies()) :]:
        ship, wording = line.split(" ", 1)
        alike.setdefault(wording, []).append(ship)
    together = (f"{', '.join(order.company)} {order.wording}" for order in orders.companies())
    alone = (f"{', '.join(ships)} {wording}" for wording, ships in alike.items())
    return "; ".join([*together, *alone])
