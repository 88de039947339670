"""What the preview says of a side's orders: tracks, chances and warnings."""

from rules.ancient import chances
from rules.ancient.captains import Course, means, set_courses
from rules.ancient.galley import AncientView, Galley
from rules.ancient.grappling import cuts, throw_inputs, to_grapple
from rules.ancient.movement import row
from rules.ancient.ramming import Blow, blow
from rules.ancient.shooting import best_target, loosing
from rules.ancient.verbs import ALONGSIDE, BOARD, CREW, LINES, RAM, SWIPE
from rules.battle.foresight import Foresight
from rules.battle.scene import Plan
from rules.orders.language import HOLD, MOVE, SHOOT, WITHDRAW
from rules.orders.order import Orders
from rules.sea.contact import shore_name
from rules.sea.geometry import within
from rules.sea.legs import Leg
from rules.words import counted, percent


def foresee(view: AncientView, orders: Orders) -> Foresight:
    rehearsal = _Rehearsal(view, orders)
    rehearsal.foul()
    rehearsal.strike()
    for ship in view.table.in_play(view.side):
        rehearsal.plan(ship)
        rehearsal.move(ship)
        rehearsal.shoot(ship)
        rehearsal.fight(ship)
        rehearsal.stay_afloat(ship)
    return rehearsal.sight


class _Rehearsal:
    """One side's move, played without dice."""

    def __init__(self, view: AncientView, orders: Orders) -> None:
        table, book = view.table, view.book
        self.side, self.table, self.book, self.orders = view.side, table, book, orders
        self.sight = Foresight()
        self.fouled: set[str] = set()
        self.striking: set[str] = set()
        enemies = {ship.code: ship for ship in table.in_play() if ship.side != view.side}
        ours = set_courses(view, orders)
        steady = {code: Course([Leg(e.way, time=1)]) for code, e in enemies.items() if e.way}
        self.courses = ours | steady
        # Once with the sea to themselves, and once with the enemy holding course and speed.
        self.alone = row(table, book, [s for s in table.on_table() if s.code not in enemies], ours)
        self.met = row(table, book, table.on_table(), self.courses)
        self.after = table.copied()
        for code, passage in self.met.passages.items():
            self.after.ships[code].pose = passage.pose
            if passage.left:
                self.after.lose(self.after.ships[code], "withdrawn")

    def foul(self) -> None:
        for contact in self.alone.contacts:
            fouls = [(one.code, other.code, other.code) for one, other in contact.each_way()]
            if isinstance(contact.other, str):
                fouls = [(contact.one.code, contact.other, shore_name(contact.other))]
            for code, what, name in fouls:
                if code not in contact.stopped:
                    continue
                course = self.courses[code]
                if contact.time <= course.impact and what not in (course.closing_with, course.exit):
                    self.sight.warn(code, f"will run into {name} and stop")
                    self.fouled.add(code)

    def strike(self) -> None:
        ships = self.table.ships
        for contact in self.met.contacts:
            for striker, struck in contact.each_way():
                ship, target = ships[striker.code], ships[struck.code]
                if striker.closing and ship.side != target.side and target.in_play:
                    kind = blow(self.table, self.book, self.courses, striker, struck)
                    again = kind == "swipe" and ship.code not in contact.glanced
                    self._blow(ship, target, "bump" if again else kind)

    def _blow(self, ship: Galley, target: Galley, kind: Blow) -> None:
        odds = chances.blow_odds(self.book, ship, target, kind)
        if ship.side != self.side:
            if odds:
                self.sight.warn(target.code, f"{_if_steady(ship)}, she will {odds}")
        elif odds:
            self.striking.add(ship.code)
            self.sight.expect(ship.code, f"will {odds} {_if_steady(target)}")
        elif self.courses[ship.code].closing_with != target.code:
            why = "too short a run to ram" if kind == "too short" else "no ram"
            text = f"will run into {target.code} and stop {_if_steady(target)}: {why}"
            self.sight.warn(ship.code, text)

    def plan(self, ship: Galley) -> None:
        if order := self.orders.get(ship.code, MOVE):
            passage = (self.met if order.target else self.alone).passages[ship.code]
            plan = Plan(
                code=ship.code,
                track=passage.wake,
                end=passage.pose,
                target=order.target if order.verb is not ALONGSIDE else None,
                goal=order.clauses[0].point,
                warning=ship.code in self.fouled,
            )
            self.sight.plans.append(plan)

    def move(self, ship: Galley) -> None:
        order, passage = self.orders.get(ship.code, MOVE), self.met.passages[ship.code]
        if not order or order.verb is HOLD:
            return
        target = self.table.ships.get(order.target or "")
        verb = means(ship, order, target) if target else order.verb
        if held := self.table.held(ship):
            if target not in self.table.grappled_to(ship) or order.verb in (RAM, SWIPE):
                self.sight.warn(ship.code, f"she {held}, and cannot move this turn")
        elif verb is WITHDRAW and passage.left:
            self.sight.warn(ship.code, "leaves the battle this turn, and counts as half lost")
        elif target and verb in (RAM, SWIPE) and ship.code not in self.striking:
            kind: Blow = "amidships" if verb is RAM else "swipe"
            odds = chances.blow_odds(self.book, ship, target, kind)
            self.sight.expect(ship.code, f"cannot strike this turn; working round to {odds}")
        elif verb.lasts and not target and not self.courses[ship.code].legs:
            self.sight.warn(ship.code, "will not move: she is there, or finds no clear way")

    def shoot(self, ship: Galley) -> None:
        ship, reach = self.after.ships[ship.code], self.book.missiles.range
        shoots, fire = loosing(ship, self.orders)
        if not shoots or not ship.in_play:
            return
        target = best_target(self.after, ship, self.orders, reach, fire)
        wanted = self.orders.target(ship.code, SHOOT)
        if wanted and wanted != (target and target.code):
            inches = counted(reach, "inch", "inches")
            self.sight.warn(ship.code, f"unlikely to have a clear shot at {wanted} within {inches}")
        if target:
            self.sight.expect(ship.code, chances.shot_odds(self.book, ship, target, fire))

    def fight(self, ship: Galley) -> None:
        after, book, moved = self.after, self.book, self.after.ships[ship.code]
        if not ship.crew or not moved.in_play:
            return
        friend = self.orders.target(ship.code, CREW)
        if friend and not within(moved.range_to(after.ships[friend]), 0):
            self.sight.warn(ship.code, f"will not be touching {friend}, so no crew can cross")
        if cuts(after, moved, self.orders):
            self.sight.expect(
                ship.code, f"tries to cut loose ({percent(chances.cuts_loose(book))})"
            )
        elif target := to_grapple(after, book, moved, self.orders):
            steady = _if_steady(self.table.ships[target.code])
            self.sight.expect(ship.code, f"{steady}, {self._boarding(ship, target)}")
        elif target := self._means_to_grapple(ship):
            text = f"out of reach this turn; once there, {self._boarding(ship, target)}"
            self.sight.expect(ship.code, text)
        for enemy in after.grappled_to(moved):
            self.sight.expect(ship.code, chances.melee_odds(book, ship, enemy))

    def _means_to_grapple(self, ship: Galley) -> Galley | None:
        order = self.orders.get(ship.code, LINES) or self.orders.get(ship.code, MOVE)
        if not order or not order.target:
            return None
        target = self.table.ships[order.target]
        boards = order.verb.kind == LINES or means(ship, order, target) is BOARD
        return target if boards and target not in self.table.grappled_to(ship) else None

    def _boarding(self, ship: Galley, target: Galley) -> str:
        hooks = percent(chances.grapples(self.book, ship, target))
        melee = chances.melee_odds(self.book, ship, target, throw_inputs(ship, target).corvus)
        return f"grapples ({hooks}) and {melee}"

    def stay_afloat(self, ship: Galley) -> None:
        if ship.fire:
            left = self.book.fire.failures_to_sink - ship.fire.failures
            self.sight.warn(ship.code, f"on fire: {counted(left, 'more failure')} will sink her")


def _if_steady(ship: Galley) -> str:
    return f"if {ship.code} {'holds her course' if ship.way else 'lies still'}"
