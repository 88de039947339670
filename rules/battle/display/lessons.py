"""The tips of `/learn`, chosen from what everyone can see of a position."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, ClassVar, Generic, NamedTuple

from rules.battle.captains.forecast import UNLIKELY
from rules.battle.display.outlook import Outlook
from rules.battle.ruleset import Ruleset
from rules.battle.state import BookT, Ship, ShipT, Table, TableT, View
from rules.events import Event, Weight
from rules.orders.language import ATTACK, MOVE
from rules.orders.order import Order
from rules.sea.geometry import relative


class Tip(NamedTuple):
    text: str
    order: str
    # The part of the order that the text is about, once other ships' orders are added to it.
    taught: str = ""

    @property
    def topic(self) -> str:
        """A key that is the same for the same advice about another ship or other figures."""
        moral = self.text.split(". ")[-1]
        return "".join(filter(str.islower, (self.taught or self.order) + moral))


@dataclass(frozen=True)
class Tutor(Generic[TableT, BookT]):
    """Picks tips for a learner. The view has a side, but none of its secrets."""

    ruleset: Ruleset[TableT, BookT]
    view: View[TableT, BookT]

    # The battle to learn on, and the side with more to do in it.
    scenario: ClassVar[str | None] = None
    side: ClassVar[str] = "A"
    # Why things happen, by an event's kind, or by its kind and rule where that matters.
    reasons: ClassVar[Mapping[str, str]] = {}

    def pressing(self) -> Iterator[Tip]:
        """What this position calls for."""
        yield from ()

    def course(self) -> Iterator[Tip]:
        """What to teach when nothing presses, first things first."""
        for ship, enemy in pairs(self.view.table.in_play(), self.view.side):
            yield Tip("Name a target, and her captain steers.", f"{ship.code} attack {enemy.code}")

    def tip(self, units: Sequence[str], taught: Collection[str] = ()) -> Tip | None:
        """A new one that suits the position. Failing that, the captains are left to fight."""
        if self.view.table.deploying:
            text = "First place your ships. Any that you leave alone start where they are shown."
            return Tip(text, "all centre")
        for tip in chain(self.pressing() if self.view.table.turn > 1 else (), self.course()):
            if tip.topic not in taught and (order := self._in_full(units, tip.order)):
                return Tip(tip.text, order, tip.order)
        tip = self.general_order()
        return None if self.ruleset.check(self.view, units, "", tip.order).problems else tip

    def general_order(self) -> Tip:
        """For every ship that a tip leaves out."""
        text = "Each captain takes the nearest enemy, and then the next, turn after turn."
        return Tip(text, "all attack")

    def with_the_rest(self, order: str, rest: Sequence[str]) -> str:
        """A tip's order, and one for the `rest`, whom last turn's may have left with none."""
        return f"{self.general_order().order}; {order}"

    def _in_full(self, units: Sequence[str], order: str) -> str:
        """The turn's orders for a tip. Nothing, unless the tip can be carried out this turn."""
        ruleset, view = self.ruleset, self.view
        alone = ruleset.check(view, units, "", order)
        if alone.problems:
            return ""
        given = ruleset.orders(view, alone.draft).all()
        # An intent steers her even if it is not a move, as `board` is not in every game.
        moves = [o for o in given if o.verb.kind == MOVE or (o.verb.lasts and o.target)]
        rest = [code for code in units if all(move.ship != code for move in moves)]
        whole = self.with_the_rest(order, rest) if rest else order
        checked = ruleset.check(view, units, "", whole)
        if checked.problems:
            whole, checked = order, alone
        outlook = ruleset.foresee(view, ruleset.orders(view, checked.draft))
        return whole if all(self._promising(move, outlook) for move in moves) else ""

    def _promising(self, move: Order, outlook: Outlook) -> bool:
        """A plot must draw no warning, a friend must be reached, and a named blow must have a
        fair chance to land."""
        table: Table[Any] = self.view.table
        ship: Ship = table.ships[move.ship]
        target: Ship | None = table.ships.get(move.target or "")
        if move.verb.leg:
            return not outlook.warnings.get(move.ship)
        if move.verb.name == ATTACK.name or target is None:
            return True
        if not target.is_enemy_of(ship):
            end = next((each.end for each in outlook.plans if each.code == ship.code), ship.pose)
            return math.dist(end.point, target.pose.point) <= ship.hull.radius + target.hull.radius
        return target in table.grappled_to(ship) or any(
            (each.how, each.target) == (move.verb.name, move.target) and each.chance > UNLIKELY
            for each in outlook.prospects.get(move.ship, ())
        )

    def explain(
        self, events: Sequence[Event], taught: Collection[str] = ()
    ) -> tuple[Event, str] | None:
        """What mattered most among the things not yet explained, and the reason for it."""
        for event in sorted(events, key=lambda event: -event.weight):
            why = self.reasons.get(f"{event.kind} {event.rule}") or self.reasons.get(event.kind)
            if why and why not in taught and Weight.DETAIL < event.weight < Weight.HEADLINE:
                return event, why
        return None


def tutor_of(ruleset: Ruleset[Any, Any]) -> type[Tutor[Any, Any]]:
    return ruleset.tutor or Tutor


def pairs(ships: Sequence[ShipT], side: str | None) -> list[tuple[ShipT, ShipT]]:
    """Each of a side's ships with her nearest enemy, the closest pair first."""
    enemies = [ship for ship in ships if ship.side != side]
    ours = [ship for ship in ships if ship.side == side and enemies]
    found = [(ship, min(enemies, key=ship.range_to)) for ship in ours]
    return sorted(found, key=lambda pair: pair[0].range_to(pair[1]))


def port_wing(ships: Sequence[ShipT]) -> ShipT:
    """The one that can best turn to port without meeting a friend."""
    return min(ships, key=lambda s: sum(relative(s.pose, each.pose.point)[1] < 0 for each in ships))
