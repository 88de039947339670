"""Carry out one side's moves: those that it pays PIPs for, then those that run on. No dice."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field

from rules.dice.dice import Dice
from rules.dice.sources import Given
from rules.game import Side
from rules.games.trierarch.captains.group_captain import attack, in_sequence
from rules.games.trierarch.captains.seamanship import Course
from rules.games.trierarch.captains.steering import set_course
from rules.games.trierarch.play.bases import coincide, face_struck
from rules.games.trierarch.play.command import price
from rules.games.trierarch.play.groups import Group, codes, groups_among, pace
from rules.games.trierarch.play.manoeuvre import Manoeuvre, Move
from rules.games.trierarch.play.momentum import run_on, runners, runs_as_one
from rules.games.trierarch.ship import SeaTurn, SeaView, Unit
from rules.games.trierarch.verbs import ATTACK, BACK, HOLD, WITHDRAW
from rules.orders.language import MOVE
from rules.orders.order import Order, Orders
from rules.words import listed


@dataclass(frozen=True)
class Deed:
    """What became of one group's order, or with no order, of its running on."""

    group: Group
    order: Order | None
    course: Course
    price: dict[str, int] = field(default_factory=dict)
    unpaid: bool = False
    # Each unit that this brought into contact, and with whom.
    contacts: tuple[tuple[Unit, Unit], ...] = ()


def arrivals(deeds: Sequence[Deed]) -> list[str]:
    """The units whose fronts moved into contact, in the order that they did."""
    return [
        unit.code
        for deed in deeds
        for unit, enemy in deed.contacts
        if face_struck(unit.pose, enemy.pose) and not deed.course.move.astern
    ]


def rehearsal(view: SeaView, orders: Orders) -> SeaTurn:
    """A turn on a copy of the table, with no dice, for trying orders out."""
    table = view.table.copied()
    for unit in table.ships.values():
        unit.wake = ()
    return SeaTurn(table, view.book, {}, orders, Dice(Given([])))


def end_attack(turn: SeaTurn, order: Order) -> None:
    """Another of its group has met the target. One that is left with nothing to do is told."""
    unit = turn.table.ships[order.ship]
    if turn.table.engaged(unit) or _supports(turn, unit):
        turn.finished.add(order)
    else:
        turn.lapse(order, "9.1", f"its group is already in contact with {order.target}")


def _supports(turn: SeaTurn, unit: Unit) -> bool:
    """Whether an attacker stays behind a friend who is fighting. If so, its side is told."""
    if supports := turn.table.backs_a_fight(unit):
        text = "{ship} waits: it is the second rank of a fight."
        turn.tell("idle", "9.3", text, unit, audience=unit.side)
    return supports


class Movement:
    """One side's moves in one bound, and the PIPs that it has left."""

    def __init__(
        self, turn: SeaTurn, side: Side, witness: Callable[[SeaTurn, Deed], None] | None = None
    ) -> None:
        """The witness sees each deed with the table as that deed left it."""
        self._witness = witness
        self.turn, self.table, self.book, self.side = turn, turn.table, turn.book, side
        self.pips = turn.table.pips.get(side, 0)
        self.deeds: list[Deed] = []
        self._handled: set[str] = set()
        self._fighting = {u.code: codes(self.table.engaged(u)) for u in self.table.in_play(side)}

    def fork(self, turn: SeaTurn) -> "Movement":
        """One that goes on from here, on the same table, with this turn's orders."""
        fork = copy(self)
        fork.turn, fork.deeds, fork._handled = turn, list(self.deeds), set(self._handled)
        return fork

    def play(self) -> list[Deed]:
        orders = [o for o in self.turn.orders_of(self.side).companies() if o.verb.kind == MOVE]
        for order in sorted(orders, key=lambda order: order.carried):
            self.obey(order)
        self.run_on()
        return self.deeds

    def obey(self, order: Order) -> None:
        named = (self.table.ships[code] for code in order.company)
        able = [unit for unit in named if self._able(unit, order)]
        groups = groups_among(self.table, able)
        if order.verb is ATTACK:
            self._attack(groups, order)
            return
        for group in groups:
            self._move(group, order, set_course(Manoeuvre(self.table, self.book, group), order))

    def _attack(self, groups: list[Group], order: Order) -> None:
        """What is left of a group that sends in only a part takes its turn after the others, and
        keeps together unless more of it can strike."""
        if not groups or not self.table.enemies(groups[0][0]):
            return
        waiting = in_sequence(self.turn, groups, order.target) if self.pips else groups
        unpaid: dict[tuple[tuple[str, int], ...], list[Unit]] = {}
        while waiting:
            group = waiting.pop(0)
            parts = price(self.table, self.book, group)
            spare = self.pips - sum(parts.values())
            if spare < 0 and not (order.target and group[0].way):
                # Under way, it is left to run on.
                unpaid.setdefault(tuple(parts.items()), []).extend(u for u in group if not u.way)
                continue
            whole = any(group is each for each in groups)
            may_back = whole and spare >= self.book.command.backing
            course = attack(self.turn, group, order.target, may_back, may_split=whole)
            self._move(course.part, order, course)
            left = [unit for unit in group if unit.code not in codes(course.part)]
            waiting += groups_among(self.table, left)
        for needs, units in unpaid.items():
            if units:
                self._record(Deed(units, order, Course(Move()), dict(needs), unpaid=True))

    def run_on(self) -> None:
        rest = [unit for unit in self.table.in_play(self.side) if unit.code not in self._handled]
        for group in runners(self.table, self.book, rest):
            move = run_on(Manoeuvre(self.table, self.book, group), self.turn.orders)
            self._make(group, None, Course(move), {})
        for unit in rest:
            if unit.code not in self._handled:
                unit.halt()

    def _own_order(self, unit: Unit) -> Order | None:
        order = self.turn.orders.get(unit.code, MOVE)
        return None if order in self.turn.finished else order

    def _able(self, unit: Unit, joint: Order) -> bool:
        order, table = self._own_order(unit), self.table
        if not order or unit.fate or (order.target and table.ships[order.target].fate):
            return False
        enemies = self._fighting[unit.code]
        if order.clauses[0].nearest:
            return not enemies and not _supports(self.turn, unit)
        if order.verb is ATTACK and any(
            order.target in self._fighting.get(code, ()) for code in joint.company
        ):
            end_attack(self.turn, order)
        elif enemies and order.verb not in (BACK, WITHDRAW, HOLD):
            self.turn.lapse(order, "2.8", f"it is in contact with {listed(enemies)}")
        elif table.flankers(unit) and order.verb is not HOLD:
            self.turn.lapse(order, "3.11", "it is held in flank or rear")
        else:
            return True
        return False

    def _move(self, group: Group, order: Order, course: Course) -> None:
        helm = Manoeuvre(self.table, self.book, group)
        parts = price(self.table, self.book, group, astern=course.move.astern)
        if not course.move.legs and not course.leaves:
            # Stopping is no move, so a single PIP does it however far off the flagship is.
            parts = {"": self.book.command.move}
        idle = not course.move.legs and not any(unit.way for unit in group)
        unsteered = order.verb.lasts and self._needs_no_steering(helm, course.move)
        if (idle or unsteered) and not (course.leaves and idle):
            parts = {}
        if sum(parts.values()) > self.pips:
            self._record(Deed(group, order, course, parts, unpaid=True))
            return
        self.pips -= sum(parts.values())
        self._make(group, order, course, parts)

    def _needs_no_steering(self, helm: Manoeuvre, move: Move) -> bool:
        if not runs_as_one(helm):
            return False
        ends = run_on(helm, self.turn.orders).ends
        return ends.keys() == move.ends.keys() and all(
            coincide(end, move.ends[code]) for code, end in ends.items()
        )

    def _make(
        self, group: Group, order: Order | None, course: Course, parts: dict[str, int]
    ) -> None:
        move, table = course.move, self.table
        for unit in group:
            self._handled.add(unit.code)
            unit.halt()
            if unit.code in move.ends:
                unit.go(move.ends[unit.code], move.tracks[unit.code])
                if not move.astern:
                    unit.way, unit.consorts = pace(self.book, group), codes(group)
            if course.leaves:
                table.lose(unit, "withdrawn")
        moved = (unit for unit in group if unit.code in move.ends and unit.in_play)
        contacts = tuple((unit, enemy) for unit in moved for enemy in table.engaged(unit))
        over = order and (course.done or (contacts and order.verb is not WITHDRAW))
        if order and over and not order.clauses[0].nearest:
            self.turn.finished.update(filter(None, map(self._own_order, group)))
        self._record(Deed(group, order, course, parts, contacts=contacts))

    def _record(self, deed: Deed) -> None:
        self.deeds.append(deed)
        if deed.unpaid:
            self.turn.put_off.update(codes(deed.group))
        if self._witness:
            self._witness(self.turn, deed)
