"""What the preview says of a side's orders: tracks, chances and warnings."""

from functools import partial

from rules.ancient import chances
from rules.ancient.captains import means, set_courses
from rules.ancient.galley import AncientView, Galley, Sea
from rules.ancient.grappling import throw_inputs, to_grapple
from rules.ancient.movement import row
from rules.ancient.ramming import Blow, blow
from rules.ancient.shooting import best_target, loosing
from rules.ancient.verbs import SWIPE
from rules.battle.foresight import Foresight
from rules.battle.grapples import cuts
from rules.battle.rehearsal import Rehearsal, if_steady
from rules.orders.close_action import BOARD, CREW, LINES, RAM
from rules.orders.language import HOLD, MOVE, SHOOT, WITHDRAW
from rules.orders.order import Orders
from rules.sea.geometry import within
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


class _Rehearsal(Rehearsal[Sea]):
    def __init__(self, view: AncientView, orders: Orders) -> None:
        self.book = view.book
        self.striking: set[str] = set()
        move = partial(row, view.table, view.book)
        super().__init__(view.table, view.side, orders, set_courses(view, orders), move)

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
            why = "too short a run to ram" if kind == "too short" else "no ram"
            text = f"will run into {target.code} and stop {if_steady(target)}: {why}"
            self.sight.warn(ship.code, text)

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
        return f"grapples ({hooks}) and {melee}"

    def stay_afloat(self, ship: Galley) -> None:
        if ship.fire:
            left = self.book.fire.failures_to_sink - ship.fire.failures
            self.sight.warn(ship.code, f"on fire: {counted(left, 'more failure')} will sink her")
