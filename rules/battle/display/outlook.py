"""What a side can expect of its orders, without dice or the enemy's secrets."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from rules.battle.display.scene import Mark, Plan, Zone
from rules.battle.play.courses import Course, steady_courses
from rules.battle.state import Ship, TableT
from rules.game import Side
from rules.orders.close_action import ALONGSIDE
from rules.orders.language import MOVE
from rules.orders.order import Orders
from rules.sea.contact import shore_name
from rules.sea.movement import Movement


class Prospect(NamedTuple):
    """The rough chance that a ship gets to make an attack, and how its target can get away."""

    how: str
    target: str
    chance: float
    escapes: tuple[str, ...] = ()


@dataclass
class Outlook:
    plans: list[Plan] = field(default_factory=list)
    zones: list[Zone] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    # Sentences about the whole fleet, such as the wind or the PIPs left.
    notes: list[str] = field(default_factory=list)
    # By ship.
    outlook: dict[str, list[str]] = field(default_factory=dict)
    warnings: dict[str, list[str]] = field(default_factory=dict)
    prospects: dict[str, list[Prospect]] = field(default_factory=dict)

    def expect(self, code: str, text: str) -> None:
        self.outlook.setdefault(code, []).append(text)

    def warn(self, code: str, text: str) -> None:
        self.warnings.setdefault(code, []).append(text)


class Rehearsal(Generic[TableT]):
    """Moves one side's ships without dice, and gathers what happens into an `Outlook`."""

    def __init__(
        self,
        table: TableT,
        side: Side | None,
        orders: Orders,
        ours: Mapping[str, Course],
        move: Callable[[Sequence[Any], Mapping[str, Course]], Movement],
    ) -> None:
        self.side, self.table, self.orders = side, table, orders
        self.sight = Outlook()
        self.fouled: set[str] = set()
        self.courses = steady_courses(table, side) | dict(ours)
        # Once with the sea to themselves, and once with the enemy holding course and speed.
        self.alone = move([s for s in table.on_table() if s.side == side or s.fate], ours)
        self.met = move(table.on_table(), self.courses)
        self.after = table.copied()
        for code, passage in self.met.passages.items():
            self.after.ships[code].pose = passage.pose
            if passage.left:
                self.after.lose(self.after.ships[code], "withdrawn")

    def foul(self, exposed: Collection[str] = ()) -> None:
        """Warn of running into a friend or the shore. An enemy may stop the `exposed` first."""
        for contact in self.alone.contacts:
            fouls = [(one.code, other.code, other.code) for one, other in contact.each_way()]
            if isinstance(contact.other, str):
                fouls = [(contact.one.code, contact.other, shore_name(contact.other))]
            for code, what, name in fouls:
                if code not in contact.stopped or self.alone.passages[code].left:
                    continue
                course = self.courses[code]
                if contact.time <= course.impact and what != course.closing_with:
                    text = f"will run into {name} and stop"
                    if code in exposed or what in exposed:
                        text = f"may run into {name} and stop, unless an enemy is met first"
                    self.sight.warn(code, text)
                    self.fouled.add(code)

    def plan(self, ship: Ship) -> None:
        """Add a ship's track to the outlook."""
        order = self.orders.get(ship.code, MOVE)
        if order or ship.code in self.courses:
            target = order.target if order else None
            passage = (self.met if target else self.alone).passages[ship.code]
            plan = Plan(
                code=ship.code,
                track=passage.wake,
                end=passage.pose,
                target=target if order and order.verb is not ALONGSIDE else None,
                goal=order.clauses[0].point if order else None,
                unordered=not order,
                warning=ship.code in self.fouled,
            )
            self.sight.plans.append(plan)


def if_steady(ship: Ship) -> str:
    return f"if {ship.code} {'holds her course' if ship.way else 'lies still'}"
