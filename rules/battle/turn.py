"""A turn while it is being played: a private copy of the table, the orders, and the log."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from rules.battle.display.scene import Mark
from rules.battle.state import BookT, Ship, SideSecrets, TableT, View
from rules.dice.dice import Dice
from rules.dice.procedure import Outcome
from rules.events import Event, Weight
from rules.game import Side
from rules.orders.language import Language
from rules.orders.names import Names
from rules.orders.order import Order, Orders
from rules.orders.parse import parse_orders
from rules.sea.terrain import Feature

FATES = {"sunk": "is sunk", "taken": "has been taken", "withdrawn": "has left the battle"}
T = TypeVar("T")


def named(ship: Ship) -> str:
    """How an event's text refers to a ship."""
    return f"{{{ship.code}}}"


def orders_in_force(view: View[TableT, BookT], language: Language, *texts: str) -> Orders:
    """A side's orders: these stored texts, over those carried on from earlier turns."""
    names = Names(view.table.names(), view.side)
    carried, *given = (
        parse_orders(text, language, names).written() for text in (view.kept.orders, *texts)
    )
    earlier = (replace(order, carried=True) for order in carried)
    return Orders([*earlier, *(order for orders in given for order in orders)])


@dataclass
class Turn(Generic[TableT, BookT]):
    table: TableT
    book: BookT
    kept: dict[Side, SideSecrets]
    # Every side's orders: those given this turn, over those carried on.
    orders: Orders
    dice: Dice
    uncharted: tuple[Feature, ...] = ()
    # False while the turn has more steps to come.
    over: bool = True
    events: list[Event] = field(default_factory=list)
    finished: set[Order] = field(default_factory=set)
    # Shared by the trials of one turn, which differ only in their dice. See `steer_once`.
    steered: dict[str, Any] | None = None
    # Those of the finished that were given up.
    lapsed: set[Order] = field(default_factory=set)
    # Ships that were kept from obeying in this step, and whose plans wait for them.
    put_off: set[str] = field(default_factory=set)

    def view(self, side: Side) -> View[TableT, BookT]:
        return View(self.table, self.book, side, self.kept[side])

    def orders_of(self, side: Side) -> Orders:
        return Orders(o for o in self.orders.written() if self.table.ships[o.ship].side == side)

    def steer_once(self, side: Side, steer: Callable[[Side], T]) -> T:
        """Captains are slow and have no randomness, so trials share what they choose."""
        if self.steered is None:
            return steer(side)
        key = f"{side} {self.orders} {self.table.model_dump_json(exclude={'chart'})}"
        if key not in self.steered:
            self.steered[key] = steer(side)
        chosen: T = self.steered[key]
        return chosen

    def tell(
        self,
        kind: str,
        rule: str,
        text: str,
        ship: Ship | None = None,
        target: Ship | None = None,
        *,
        weight: Weight = Weight.MINOR,
        dice: Dice | None = None,
        outcome: Outcome | None = None,
        mark: Mark | None = None,
        audience: Side | None = None,
    ) -> None:
        """Log an event. In `text`, {ship} and {target} stand for those two ships."""
        text = text.replace("{ship}", named(ship)) if ship else text
        text = text.replace("{target}", named(target)) if target else text
        self.events.append(
            Event(
                kind=kind,
                text=text,
                weight=weight,
                rule=rule,
                ship=ship.code if ship else None,
                target=target.code if target else None,
                rolls=tuple(dice.rolls) if dice else (),
                outcome=outcome.facts() if outcome else {},
                mark=mark,
                audience=audience,
            )
        )

    def lapse(self, order: Order, rule: str, why: str) -> None:
        """Drop an order that has become impossible. If it was to last, only its side is told."""
        ship = self.table.ships[order.ship]
        self.finished.add(order)
        self.lapsed.add(order)
        text = f"{{ship}}'s order “{order.wording}” lapses: {why}."
        self.tell("lapse", rule, text, ship, audience=ship.side if order.verb.lasts else None)

    def carry_over(self, rule: str) -> None:
        """Keep each side's standing orders, and its intents that are still to be done."""
        ships = self.table.ships
        for side in self.kept:
            lasting = []
            for order in self.orders_of(side).written():
                if not order.verb.lasts or order in self.finished or ships[order.ship].fate:
                    continue
                target = None if order.clauses[0].nearest else ships.get(order.target or "")
                if target and target.fate and not (order.verb.prizes and target.on_table):
                    self.lapse(order, rule, f"{named(target)} {FATES[target.fate]}")
                else:
                    lasting.append(order)
            text = str(Orders(lasting).unsequenced())
            self.kept[side] = self.kept[side].model_copy(update={"orders": text})
