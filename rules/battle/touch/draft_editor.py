"""One player's draft and chosen ships, with what the touch menus need to know of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Any

from rules.battle.captains.intents import as_written
from rules.battle.deployment.orders import arrange
from rules.battle.ruleset import Ruleset
from rules.battle.state import Ship, Table, View, nearest_to
from rules.battle.touch.menus import Menus, Ships, menus_of
from rules.game import Checked
from rules.orders.language import MOVE, Language
from rules.orders.names import Names
from rules.orders.order import Order, Orders, Verb
from rules.orders.parse import parse_orders
from rules.orders.plans import Plan, Step, steers
from rules.sea.geometry import Pose

# With more ships chosen than this, the menus try each order on a sample of them.
MOST_TRIED = 25
_SAMPLE = 12


@dataclass(frozen=True)
class DraftEditor:
    ruleset: Ruleset[Any, Any]
    view: View[Any, Any]
    # All that the player commands, and those of them that are chosen.
    units: Ships
    ships: Ships
    draft: str = field(repr=False)
    # The order that a first battle's lesson proposes.
    lesson: str = ""
    # See `Ruleset.checker`.
    singly: bool = False

    @property
    def table(self) -> Table[Ship]:
        table: Table[Ship] = self.view.table
        return table

    @cached_property
    def menus(self) -> Menus[Any, Any]:
        return menus_of(self.ruleset, self.view)

    @property
    def language(self) -> Language:
        return self.ruleset.language_for(self.view)

    @cached_property
    def orders(self) -> Orders:
        """Those in force, with what is carried over."""
        return self.ruleset.written(self.view, self.draft)

    @cached_property
    def drafted(self) -> Orders:
        return self.read(self.draft)

    @cached_property
    def plan_so_far(self) -> Plan | None:
        """What steers the chosen ships, as a plan. None unless they all have the same."""
        found = set()
        for code in self.ships:
            move = self.orders.get(code, MOVE)
            hers = [as_written(order) for order in self.orders.of(code) if steers(order.verb)]
            clauses = tuple(clause for order in hers for clause in order.clauses)
            found.add(
                move.plan if move and move.plan else Plan((Step(clauses),)) if clauses else None
            )
        return found.pop() if len(found) == 1 else None

    @cached_property
    def deployed(self) -> dict[str, Pose]:
        """In the deployment step: where the draft puts each ship."""
        return arrange(self.table, self.view.side or "", self.drafted, self.ruleset.deployer).poses

    @cached_property
    def _names(self) -> Names:
        return Names(self.table.names(), self.view.side)

    @cached_property
    def check(self) -> Callable[[str], Checked]:
        return cache(partial(self.ruleset.checker(self.view, self.units, self.singly), ""))

    def verb(self, name: str) -> Verb | None:
        return next((verb for verb in self.language.verbs if verb.name == name), None)

    def read(self, canonical: str) -> Orders:
        return parse_orders(canonical, self.language, self._names)

    def accepted(self, text: str) -> str:
        """The text, or nothing if any of it would be refused."""
        return text if text and not self.check(text).problems else ""

    def mended(self, text: str) -> str:
        """The text, or else the nearest legal order, or nothing."""
        problems = self.check(text).problems
        return self.accepted(problems[0].suggestion) if problems else text

    def meaning(self, text: str) -> Orders:
        """The orders that a text would add."""
        return self.read(self.check(text).draft)

    def told(self, wording: str, ships: Ships = ()) -> str:
        """An order for the ships, named as ranges so that those who cannot obey are skipped."""
        ships = ships or self.ships
        if len(ships) == 1:
            return f"{ships[0]} {wording}"
        return f"{', '.join(f'{run[0]}-{run[-1]}' for run in _runs(ships))} {wording}"

    @property
    def sampled(self) -> bool:
        return len(self.ships) > MOST_TRIED

    def tried(self, wording: str, including: str = "") -> str:
        """The order's text for a menu to judge by, or nothing. A press is checked in full."""
        sample = (*self.ships[:_SAMPLE], including) if self.sampled else self.ships
        return self.accepted(self.told(wording, tuple(c for c in self.ships if c in sample)))

    def steers(self, order: Order) -> bool:
        return order.verb.kind == MOVE or order.verb in self.menus.headline

    def idle(self, ships: Ships) -> bool:
        return not any(self.steers(order) for code in ships for order in self.orders.of(code))

    def others(self, friends: bool) -> list[tuple[Ship, Ship]]:
        """Each possible target, after the chosen ship that is nearest to her. Nearest first."""
        return [pair for pair in self._others if (pair[1].side == self.view.side) == friends]

    @cached_property
    def _others(self) -> list[tuple[Ship, Ship]]:
        ours = [self.table.ships[code] for code in self.ships]
        found = [
            (nearest_to(other, rest), other)
            for other in self.table.on_table()
            if (rest := [ship for ship in ours if ship is not other])
        ]
        return sorted(found, key=lambda pair: (not pair[1].in_play, pair[0].range_to(pair[1])))


def spanned(ships: Sequence[str]) -> str:
    """Such as "A1-A5, A8"."""
    return ", ".join(f"{run[0]}-{run[-1]}" if run[2:] else ", ".join(run) for run in _runs(ships))


def as_line(order: Order, without: Sequence[str] = ()) -> str:
    ships = [code for code in order.ships if code not in without]
    return f"{', '.join(ships)} {order.wording}" if ships else ""


def _runs(ships: Sequence[str]) -> list[list[str]]:
    runs: list[list[str]] = []
    for code in ships:
        if runs and int(code[1:]) == int(runs[-1][-1][1:]) + 1:
            runs[-1].append(code)
        else:
            runs.append([code])
    return runs
