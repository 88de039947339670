"""Adding typed text to a draft: good orders are kept, and each bad one is explained."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import pairwise

from rules.errors import Refusal
from rules.game import Checked, Problem
from rules.orders import budget
from rules.orders.budget import Budget
from rules.orders.errors import (
    Ambiguous,
    Illegal,
    Incomplete,
    Malformed,
    OrderError,
    Unable,
    Unaddressed,
    UnknownCondition,
)
from rules.orders.language import CLEAR, MOVE, Language
from rules.orders.names import Names
from rules.orders.order import Clause, Order, Orders
from rules.orders.parse import Given, parse_line, parse_orders
from rules.orders.plain.phrases.pieces import Unread
from rules.orders.plain.reading import PlainReader
from rules.orders.plain.sight import Sight
from rules.orders.sentences import friends_named, is_exact, longest_text, split_sentences
from rules.orders.tokens import split_lines
from rules.words import clipped, listed

# A suggestion may have a fault of its own, as "ahed 9" does once it is spelt right.
_MENDS = 4
_LONGEST_READING = 200
# Given twice, an order with one of these may be meant to be done twice.
_ADDING_UP = frozenset(("distance", "angle", "count", "many"))


Vetted = tuple[list[Order], list[str]]


@dataclass(frozen=True)
class OrderChecker:
    """Checks one submission. It reads each line and judges each order once, within a budget."""

    language: Language
    names: Names
    # Raises `Illegal` for an order that the rules forbid.
    vet: Callable[[Order], None]
    # The intents and standing orders of earlier turns.
    carried: Orders
    # Why ships that `vet` lets pass cannot carry out an order with the rest of their company.
    vet_company: Callable[[Order], Mapping[str, Illegal]] = lambda order: {}
    work: Budget = field(default_factory=Budget)
    # Without this, only the order language itself is read.
    sight: Sight | None = None
    # The side's orders of the last turn, as they were stored.
    last: str = ""
    # Orders found to be illegal beside the others that were given.
    clashing: dict[Order, Illegal] = field(default_factory=dict)
    _lines: dict[str, list[Given] | OrderError] = field(default_factory=dict)
    # How each line of plain words was read, to be said back.
    _readings: dict[str, str] = field(default_factory=dict)
    # The ships that "the rest" leaves out.
    _ordered: set[str] = field(default_factory=set)
    # Holds the draft that is being amended.
    _draft: list[Orders] = field(default_factory=list)
    _orders: dict[Order, Illegal | None] = field(default_factory=dict)
    _companies: dict[Order, Mapping[str, Illegal]] = field(default_factory=dict)

    def amend(self, draft: str, text: str) -> Checked:
        orders = parse_orders(draft, self.language, self.names)
        self._draft[:] = [orders]
        problems: list[Problem] = []
        notes: list[str] = []
        entered: set[Order] = set()
        verdict, acceptable = cache(self._verdict), cache(self._acceptable)
        repeats, spoken_of = 0, set[str]()
        for before, line in pairwise(["", *self._sentences(text)]):
            repeats = repeats + 1 if line == before else 0
            self._ordered.clear()
            self._ordered.update(spoken_of or orders.ships())
            if self.work.spent:
                problems.append(Problem(line=line, kind=Illegal.kind, reason=budget.UNCHECKED))
            elif isinstance(found := verdict(line), OrderError):
                goes_on = before and isinstance(found, Unaddressed)
                mended = acceptable(f"{before}, {line}" if goes_on else found.suggestion)
                reason = f"{self._readings.get(line, '')} {found.reason}".strip()
                problems.append(
                    Problem(line=line, kind=found.kind, reason=reason, suggestion=mended)
                )
                spoken_of.update(friends_named(line, self.language, self.names))
                if isinstance(read := self._lines.get(line), list):
                    spoken_of.update(each.order.ship for each in read)
                elif self._plain and self.work.suggests:
                    spoken_of.update(self._plain.subjects(line))
            # Said a third time running, a sentence has nothing left to change or to tell.
            elif repeats < 2:
                notes += filter(None, [self._readings.get(line)])
                notes += found[1] + self._enter_all(found[0], orders, entered)
                if not (ships := {order.ship for order in found[0]}).issuperset(self.names.mine):
                    spoken_of |= ships
        return Checked(draft=str(orders), problems=tuple(problems), notes=tuple(notes))

    @cached_property
    def _sentences(self) -> Callable[[str], list[str]]:
        return cache(lambda text: split_sentences(text, self.language, self.names, self._starts))

    @cached_property
    def _plain(self) -> PlainReader | None:
        if not self.sight:
            return None
        trial, charge = cache(self._trial), self._charge
        return PlainReader(
            self.language, self.names, self.sight, trial, charge, self._orders_of, self._repeated
        )

    def _starts(self, line: str) -> list[int]:
        # Cutting comes before any line is checked, so it must leave work for that.
        if not (self._plain and self.work.suggests):
            return []
        self.work.spend(len(line))
        try:
            return self._plain.starts(line)
        except OrderError:
            return []

    def _orders_of(self, ship: str) -> list[Order]:
        carried = filter(None, [self.carried.get(ship, MOVE)])
        return Orders([*carried, *(o for draft in self._draft for o in draft.of(ship))]).of(ship)

    @cached_property
    def _last(self) -> Orders:
        return parse_orders(self.last, self.language, self.names)

    def _repeated(self, ship: str) -> list[Order]:
        if ship not in self.names.mine:
            return []
        once = (order for order in self._last.of(ship) if not order.verb.lasts)
        return Orders([*filter(None, [self.carried.get(ship, MOVE)]), *once]).of(ship)

    def _charge(self, steps: int) -> None:
        if self.work.spent:
            raise Illegal(budget.UNCHECKED)
        self.work.spend(steps)

    def _trial(self, ships: str, wording: str) -> tuple[bool, Sequence[Clause]]:
        """Whether the rules allow a move, and if not, the nearest one that they would."""
        self._charge(1)
        found = self._verdict(f"{ships} {wording}")
        if not isinstance(found, Illegal):
            return not isinstance(found, OrderError), ()
        mended = self._verdict(found.suggestion)
        moves = [] if isinstance(mended, OrderError) else mended[0]
        return False, next((order.clauses for order in moves if order.verb.kind == MOVE), ())

    def _enter_all(self, allowed: list[Order], orders: Orders, entered: set[Order]) -> list[str]:
        changed: dict[str, list[str]] = {}
        for order in allowed:
            self.work.spend(1 + len(order.clauses))
            change = self._enter(order, orders)
            if not change and order in entered and _ADDING_UP.intersection(order.verb.takes):
                change = f"“{order.wording}” is given twice, and is done once"
            entered.add(order)
            if change:
                changed.setdefault(change, []).append(order.ship)
        return [f"{listed(ships)}: {what}." for what, ships in changed.items()]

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
            if old and old.wording != order.wording
            else ""
        )

    def _read(self, text: str) -> list[Given]:
        given: list[Given] = []
        for line in split_lines(text, longest_text(self.names)):
            if line not in self._lines:
                self._lines[line] = self._parsed(line)
            if isinstance(found := self._lines[line], OrderError):
                raise found
            given += found
        self.work.spend(len(given))
        return given

    def _parsed(self, line: str) -> list[Given] | OrderError:
        self.work.spend(len(line) // 2)
        try:
            given = parse_line(line, self.language, self.names)
        except OrderError as error:
            self.work.spend(budget.MISREADING)
            return (
                self._plainly(self._plain, line, error)
                if self._plain and not error.final
                else error
            )
        if self._plain and any(self._is_too_friendly(each.order) for each in given):
            plain = self._plainly(self._plain, line, Unread(""))
            return given if isinstance(plain, OrderError) else plain
        return given

    def _is_too_friendly(self, order: Order) -> bool:
        """These orders are for a friend. In plain words, they may be said of an enemy too."""
        hostile = order.target and not self.names.is_friend(order.target)
        return bool(hostile) and order.verb.name in ("alongside", "lash")

    def _plainly(
        self, plain: PlainReader, line: str, error: OrderError
    ) -> list[Given] | OrderError:
        """Read a line that the order language refused with `error`."""
        self.work.spend(len(line))
        try:
            lines, remarks, in_bulk = plain.read(line, self._ordered)
        except OrderError as own:
            if isinstance(own, Illegal):
                return own
            vague = isinstance(error, Ambiguous) and isinstance(own, Unread)
            unknown = type(own) in (Malformed, Unread) and not own.suggestion
            vague |= isinstance(error, UnknownCondition) and unknown
            return error if vague or is_exact(line, self.language, self.names) else own
        try:
            given = [each for text in lines for each in parse_line(text, self.language, self.names)]
        except OrderError as own:
            return error if is_exact(line, self.language, self.names) else own
        said = f"Read as “{clipped('; '.join(lines), _LONGEST_READING)}”."
        self._readings[line] = " ".join([said, *dict.fromkeys(remarks)])
        return [Given(each.order, each.in_bulk or each.order.ship in in_bulk) for each in given]

    def _fault(self, order: Order) -> Illegal | None:
        if order not in self._orders:
            self._orders[order] = self._judged(order)
        return self._orders[order] or self.clashing.get(order)

    def _judged(self, order: Order) -> Illegal | None:
        self.work.spend(budget.judging(order))
        try:
            self.vet(order)
        except Illegal as error:
            self.work.spend(0 if isinstance(error, Unable) else budget.REFUSING)
            return error
        if not order.company:
            return None
        if (theirs := replace(order, ship="")) not in self._companies:
            self.work.spend(budget.MANOEUVRING * len(order.company))
            self._companies[theirs] = self.vet_company(order)
        return self._companies[theirs].get(order.ship)

    def _verdict(self, text: str) -> Vetted | OrderError:
        try:
            return self._vetted(text)
        except OrderError as error:
            return error

    def _vetted(self, text: str) -> Vetted:
        """A sentence stands or falls whole, but for ships chosen in bulk that it cannot fit."""
        allowed: list[Order] = []
        faults: list[Illegal] = []
        passed_over: list[Illegal] = []
        for given in self._read(text):
            if not (fault := self._fault(given.order)):
                allowed.append(given.order)
            elif given.in_bulk and isinstance(fault, Unable):
                passed_over.append(fault)
            else:
                faults.append(fault)
            # The other ships' faults are wanted only for the suggestion.
            if faults and not self.work.suggests:
                raise Illegal(faults[0].reason)
        if faults:
            remedies = dict.fromkeys(fault.suggestion for fault in faults)
            mended = [each.order for remedy in remedies for each in self._read(remedy)]
            raise Illegal(faults[0].reason, _briefly(Orders(allowed + mended)) if mended else "")
        if passed_over and not allowed:
            raise passed_over[0]
        return allowed, list(dict.fromkeys(f"Passed over: {error.reason}" for error in passed_over))

    def _acceptable(self, suggestion: str) -> str:
        """The suggestion, mended until it would be accepted; or nothing."""
        for _ in range(_MENDS):
            if not (suggestion and self.work.suggests):
                break
            try:
                self._vetted(suggestion)
                return suggestion if self._stands_in_parts(suggestion) else ""
            except (Ambiguous, Incomplete):
                # A guess upon a guess is far from what was meant.
                break
            except OrderError as error:
                suggestion = error.suggestion
            except Refusal:
                # It is too long to be typed back.
                break
        return ""

    def _stands_in_parts(self, text: str) -> bool:
        """Typed back, each of its sentences will be judged alone."""
        return not any(isinstance(self._verdict(s), OrderError) for s in self._sentences(text))


def _briefly(orders: Orders) -> str:
    """On one line, with the ships that do the same listed together."""
    alike: dict[str, list[str]] = {}
    for line in str(orders.unsequenced()).splitlines()[len(orders.companies()) :]:
        ship, wording = line.split(" ", 1)
        alike.setdefault(wording, []).append(ship)
    together = (f"{', '.join(order.company)} {order.wording}" for order in orders.companies())
    alone = (f"{', '.join(ships)} {wording}" for wording, ships in alike.items())
    return "; ".join([*together, *alone])
