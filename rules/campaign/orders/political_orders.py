"""Which political orders a faction may give, and how they are kept in its draft."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from rules.campaign.orders.political_words import Parley, Strike
from rules.campaign.state import Deal
from rules.campaign.view import View
from rules.game import Problem, Side
from rules.orders.errors import Illegal, OrderError
from rules.words import key

# A draft has one order for each of these: a new one replaces the old.
Slot = tuple[str, str]

_STORED = re.compile(
    r"offer (?P<pact>truce|alliance) to [A-F]|give (?P<gold>[1-9][0-9]{0,5}) gold to [A-F]"
    r"|cede (?P<port>.+) to [A-F]|break with [A-F](?P<now> now)?"
)


def stored(view: View, line: str) -> Deal | None:
    """The order, if the line is one exactly as a draft has it."""
    found = _STORED.fullmatch(line)
    if not found or (found["port"] and found["port"] not in view.book.theatre.places):
        return None
    breach = "betrayal" if found["now"] else "notice"
    return Deal(
        kind=found["pact"] or ("gold" if found["gold"] else "port" if found["port"] else breach),
        by=view.mine.side,
        to=line.removesuffix(" now")[-1],
        gold=int(found["gold"] or 0),
        port=found["port"] or "",
    )


def slot(deal: Deal) -> Slot:
    return (deal.kind if deal.kind in ("gold", "port") else "pact"), deal.port or deal.to


@dataclass
class Dealings:
    """The political part of a draft, as typed text is added to it."""

    view: View
    deals: dict[Slot, Deal]
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def amend(self, line: str, parley: Parley) -> list[str]:
        """Take in a line's political orders, and return the rest of it."""
        if deal := stored(self.view, line):
            self._enter(line, [deal].copy)
            return []
        if key(line) in ("allclear", "clearall"):
            self.deals.clear()
        rest, spoken_of = [], list[Side]()
        for clause in parley.clauses(line):
            if clause.words is None:
                rest.append(clause.typed)
            else:
                spoken_of = self._enter(clause.typed, partial(parley.read, clause, spoken_of))
        return rest

    def _enter(self, typed: str, reading: Callable[[], list[Deal] | list[Strike]]) -> list[Side]:
        """A clause stands or falls whole. Returns the factions that it names."""
        try:
            given = reading()
            for deal in (each for each in given if isinstance(each, Deal)):
                vet(self.view, deal)
        except OrderError as error:
            hint = "" if read(self.view, error.suggestion)[1] else error.suggestion
            self.problems.append(
                Problem(line=typed, kind=error.kind, reason=error.reason, suggestion=hint)
            )
            return []
        said = "; ".join(str(each) for each in given if isinstance(each, Deal))
        if said and key(said) != key(typed):
            self.notes.append(f"Read as “{said}”.")
        for each in given:
            if isinstance(each, Strike):
                self._strike(each)
            else:
                if self.deals.get(slot(each), each) != each:
                    self.notes.append(f"“{each}” replaces “{self.deals[slot(each)]}”.")
                self.deals[slot(each)] = each
        return [each.to for each in given if each.to]

    def _strike(self, strike: Strike) -> None:
        struck = [
            place
            for place, deal in self.deals.items()
            if strike.sort in ("", place[0]) and strike.to in ("", deal.to)
        ]
        self.notes += [f"“{self.deals.pop(place)}” is struck out." for place in struck] or [
            "Your draft has no such order to strike out. An offer that has been heard lapses by "
            "itself, unless it is answered this season."
        ]

    @property
    def lines(self) -> list[str]:
        return [str(self.deals[place]) for place in sorted(self.deals)]


def read(view: View, text: str) -> tuple[list[Deal], list[tuple[str, str]]]:
    """A draft's political orders, less any that events have overtaken, which come with why."""
    deals, lapsed = {}, []
    for line in text.splitlines():
        if deal := stored(view, line):
            try:
                vet(view, deal)
                deals[slot(deal)] = deal
            except Illegal as error:
                lapsed.append((line, error.reason))
    return list(deals.values()), lapsed


def vet(view: View, deal: Deal) -> None:
    """Raise `Illegal` if the faction may not give this order."""
    book, to = view.book, deal.to
    if book.figures.betrayal is None:
        raise Illegal("This campaign began before there were pacts and gifts, and keeps its rules.")
    if to not in book.homes:
        raise Illegal(f"There is no faction {to} in this war.")
    if to == deal.by:
        raise Illegal(f"{to} is your own faction.")
    if to in view.board.resigned:
        raise Illegal(f"{to} has left the war.")
    pact = view.pact(to)
    if deal.pact and pact and pact.kind in (deal.kind, "alliance"):
        raise Illegal(f"Your {pact.kind} with {to} stands already.")
    if deal.kind in ("notice", "betrayal") and not pact:
        bound = any(each.pact and each.to == to for each in view.deals)
        more = " An offer that has been heard cannot be taken back." if bound else ""
        raise Illegal(f"You have no pact with {to} to break.{more}")
    if deal.gold > view.purse:
        all_of_it = deal.model_copy(update={"gold": view.purse})
        raise Illegal(f"You have only {view.purse} gold.", str(all_of_it) if view.purse else "")
    if deal.kind == "port":
        if deal.port not in view.board.ports_of(deal.by):
            raise Illegal(f"{deal.port} is not a port of yours.")
        if deal.port not in book.contested:
            raise Illegal("A home port cannot be ceded.")
        if deal.port in view.board.blockades:
            raise Illegal(f"{deal.port} is blockaded, and cannot be ceded.")
