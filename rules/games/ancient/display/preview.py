"""Preview a side's orders: each ship's track, her chances, and warnings."""

from dataclasses import replace
from functools import partial

from rules.battle.display.outlook import Outlook, Rehearsal, if_steady
from rules.battle.play.grapples import cuts
from rules.games.ancient.captains.steering import lowers_mast, set_courses
from rules.games.ancient.display import odds as chances
from rules.games.ancient.movement import row
from rules.games.ancient.play import group_moves, towing
from rules.games.ancient.play.aiming import aims, unmet
from rules.games.ancient.play.attack import means
from rules.games.ancient.play.columns import InColumn, bonus, needs_column
from rules.games.ancient.play.command import out_of_command
from rules.games.ancient.play.grappling import throw_inputs, to_grapple
from rules.games.ancient.play.group_orders import fall_in, outlook
from rules.games.ancient.play.ramming import Blow, blow
from rules.games.ancient.play.sailing import feigning, speed_on, why_speed
from rules.games.ancient.play.soldiers import may_hide
from rules.games.ancient.play.wind import blowing
from rules.games.ancient.ship import AncientView, Galley, Sea
from rules.games.ancient.verbs import ARTILLERY, CHORES, DROP_DOLPHIN, SWIPE, THROW, TOW
from rules.orders.close_action import BOARD, CREW, LINES, RAM
from rules.orders.language import ATTACK, HOLD, MOVE, WITHDRAW
from rules.orders.order import Order, Orders
from rules.sea.geometry import within
from rules.sea.legs import run
from rules.words import counted, listed, percent


def foresee(view: AncientView, orders: Orders) -> Outlook:
    view = replace(view, table=view.table.copied())
    for order in orders.all():
        towing.hitch(view.table, view.book, order)
    rehearsal = _Rehearsal(view, orders)
    rehearsal.foul()
    rehearsal.strike()
    rehearsal.manoeuvre()
    for ship in view.table.in_play(view.side):
        rehearsal.plan(ship)
        rehearsal.move(ship)
        rehearsal.shoot(ship)
        rehearsal.fight(ship)
        rehearsal.stay_afloat(ship)
        rehearsal.obey(ship)
    if view.table.options.sailing:
        rehearsal.sight.notes.append(blowing(view.table))
    return rehearsal.sight


class _Rehearsal(Rehearsal[Sea]):
    def __init__(self, view: AncientView, orders: Orders) -> None:
        self.view, self.book = view, view.book
        self.striking: set[str] = set()
        self.plans = group_moves.plan_all(view, orders)
        courses = set_courses(view, orders, self.plans)
        fall_in(view.table, view.book, self.plans)
        super().__init__(
            view.table, view.side, orders, courses, partial(row, view.table, view.book)
        )

    def manoeuvre(self) -> None:
        for plan in self.plans:
            self.sight.notes.append(f"{listed(plan.order.company)} {outlook(plan)}.")

    def obey(self, ship: Galley) -> None:
        if out_of_command(self.table, ship, self.book):
            self.sight.warn(ship.code, f"out of command: {chances.conduct_odds(self.book)}")
        elif out_of_command(self.after, self.after.ships[ship.code], self.book):
            self.sight.warn(ship.code, "will end the turn out of command")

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
                self.sight.warn(target.code, f"{if_steady(ship)}, she will {odds}")
        elif odds:
            self.striking.add(ship.code)
            self.sight.expect(ship.code, f"will {odds} {if_steady(target)}")
        elif self.courses[ship.code].closing_with != target.code:
            whys = {"too short": "too short a run to ram", "shielded": "her line shields her"}
            why = whys.get(kind, "no ram")
            text = f"will run into {target.code} and stop {if_steady(target)}: {why}"
            self.sight.warn(ship.code, text)

    def move(self, ship: Galley) -> None:
        order = self.orders.get(ship.code, MOVE)
        if not order or order.company or order.verb in (HOLD, *CHORES):
            return
        target, course = self.table.ships.get(order.target or ""), self.courses.get(ship.code)
        if isinstance(course, InColumn):
            inches = counted(run(course.legs), "inch", "inches")
            self.sight.expect(ship.code, f"keeps in column, which goes {inches}")
        elif course and needs_column(self.view, order):
            inches = counted(run(course.legs), "inch", "inches")
            self.sight.warn(ship.code, f"has only {inches}: no ship in file keeps in column")
        if lowers_mast(self.table, self.book, ship, self.orders):
            self.sight.expect(ship.code, "spends this turn lowering her mast")
        elif not (held := self.table.held(ship)):
            if ship.mast_up:
                self._sail(ship, order)
            self._pursue(ship, order, target)
        elif target not in self.table.grappled_to(ship) or order.verb in (RAM, SWIPE):
            self.sight.warn(ship.code, f"she {held}, and cannot move this turn")

    def _pursue(self, ship: Galley, order: Order, target: Galley | None) -> None:
        verb = means(ship, order, target) if target else order.verb
        leaves = verb is WITHDRAW and self.met.passages[ship.code].left
        if leaves and "cargo" in ship.fittings:
            self.sight.expect(ship.code, "brings her cargo through this turn")
        elif leaves:
            self.sight.warn(ship.code, "leaves the battle this turn, and counts as half lost")
        elif verb is TOW and target:
            hitched = target in towing.train(self.table, ship) or towing.chain_to(
                self.after, self.after.ships[ship.code], self.after.ships[target.code]
            )
            text = "will have her in tow" if hitched else "will not yet have her in tow"
            self.sight.expect(ship.code, text)
        elif ship.mast_up and order.verb is ATTACK:
            self.sight.expect(ship.code, "closes under sail, and must lower her mast to strike")
        elif target and verb in (RAM, SWIPE) and ship.code not in self.striking:
            kind: Blow = "amidships" if verb is RAM else "swipe"
            odds = chances.blow_odds(self.book, ship, target, kind)
            self.sight.expect(ship.code, f"cannot strike this turn; working round to {odds}")
        elif verb.lasts and not target and not self.courses[ship.code].legs:
            self.sight.warn(ship.code, "will not move: she is there, or finds no clear way")

    def _sail(self, ship: Galley, order: Order) -> None:
        moved = self.after.ships[ship.code]
        if moved.pose.heading != ship.pose.heading:
            speed = why_speed(self.view, moved)
            self.sight.expect(ship.code, f"only turns this turn, and will then have {speed}")
            return
        self.sight.expect(ship.code, f"has {why_speed(self.view, ship)}")
        pace = speed_on(feigning(self.view, ship), ship, ship.pose.heading)
        if pace == speed_on(self.view, ship, ship.pose.heading):
            return
        course = self.courses[ship.code]
        pace += bonus(self.view, ship) if isinstance(course, InColumn) else 0
        if not order.verb.leg:
            self.sight.expect(ship.code, "sails an inch slower, as if she hid soldiers")
        elif not within(run(course.legs), pace):
            self.sight.warn(ship.code, "so fast a move shows that she hides no soldiers")

    def shoot(self, ship: Galley) -> None:
        ship = self.after.ships[ship.code]
        if not ship.in_play:
            return
        aimed = aims(self.after, self.book, ship, self.orders)
        for order, _ in unmet(self.after, self.book, ship, self.orders, aimed):
            if order.target:
                lacks = "be in range of" if order.verb.kind == ARTILLERY else "have a clear shot at"
                if order.verb in (DROP_DOLPHIN, THROW):
                    lacks = "be side by side with"
                self.sight.warn(ship.code, f"unlikely to {lacks} {order.target}")
        for aim in aimed:
            self.sight.expect(ship.code, chances.shot_odds(self.book, ship, aim))

    def fight(self, ship: Galley) -> None:
        after, book, moved = self.after, self.book, self.after.ships[ship.code]
        friend = self.orders.target(ship.code, CREW)
        if friend and not within(moved.range_to(after.ships[friend]), 0):
            self.sight.warn(ship.code, f"will not be touching {friend}, so no crew can cross")
        if not ship.crew or not moved.in_play:
            return
        if cuts(after, moved, self.orders):
            self.sight.expect(
                ship.code, f"tries to cut loose ({percent(chances.cuts_loose(book))})"
            )
        elif target := to_grapple(after, book, moved, self.orders):
            steady = if_steady(self.table.ships[target.code])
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
        doubt = ", unless she hides soldiers" if may_hide(self.table, self.book, target) else ""
        return f"grapples ({hooks}) and {melee}{doubt}"

    def stay_afloat(self, ship: Galley) -> None:
        if ship.fire:
            left = self.book.fire.failures_to_sink - ship.fire.failures
            self.sight.warn(ship.code, f"on fire: {counted(left, 'more failure')} will sink her")
