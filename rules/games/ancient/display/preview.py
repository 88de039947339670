"""Preview a side's orders: each ship's track, her chances, and warnings."""

from dataclasses import replace
from functools import partial

from rules.battle.captains.forecast import (
    OUT_OF_REACH,
    Forecast,
    reach_of_enemy,
    tell_attack,
    warn_of_idle,
)
from rules.battle.captains.seamanship import Strike
from rules.battle.display.outlook import Outlook, Rehearsal, if_steady
from rules.battle.display.scene import Zone
from rules.battle.play.courses import Course
from rules.battle.play.grapples import cuts
from rules.games.ancient.captains.move_values import BOW_TO_BOW
from rules.games.ancient.captains.seamanship import GalleySeamanship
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

_BLOWS: dict[str, Blow] = {RAM.name: "amidships", BOW_TO_BOW: "bow to bow", SWIPE.name: "swipe"}
# A blow that she is not after is told of only if it is this likely.
_WORTH_TELLING = 0.4


def foresee(view: AncientView, orders: Orders) -> Outlook:
    seamanship = GalleySeamanship.at(view.table, view.book)
    view = replace(view, table=view.table.copied())
    for order in orders.all():
        towing.hitch(view.table, view.book, order)
    rehearsal = _Rehearsal(view, orders, seamanship)
    striking = (code for code, prospects in rehearsal.prospects.items() if prospects)
    rehearsal.foul({*striking, *rehearsal.forecast.threats})
    rehearsal.bump()
    warn_of_idle(rehearsal.sight, rehearsal.chosen)
    rehearsal.manoeuvre()
    for ship in view.table.in_play(view.side):
        rehearsal.plan(ship)
        rehearsal.strike(ship)
        rehearsal.move(ship)
        rehearsal.shoot(ship)
        rehearsal.fight(ship)
        rehearsal.stay_afloat(ship)
        rehearsal.obey(ship)
    rehearsal.forecast.warn(rehearsal.sight)
    if view.table.options.sailing:
        rehearsal.sight.notes.append(blowing(view.table))
    return rehearsal.sight


def reach(view: AncientView) -> tuple[Zone, ...]:
    return reach_of_enemy(GalleySeamanship.at(view.table, view.book), view.side)


class _Rehearsal(Rehearsal[Sea]):
    def __init__(self, view: AncientView, orders: Orders, seamanship: GalleySeamanship) -> None:
        self.view, self.book = view, view.book
        self.plans = group_moves.plan_all(view, orders)
        courses, self.chosen = set_courses(
            view, orders, self.plans, seamanship, seamanship.spreads.facing(view.side)
        )
        self.forecast = Forecast(seamanship, view.side, courses, seamanship.second_guess(view.side))
        self.prospects = {
            ship.code: self.forecast.prospects(ship, courses.get(ship.code, Course([])))
            for ship in view.table.in_play(view.side)
        }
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
            self.sight.warn(ship.code, "her move ends out of command")

    def bump(self) -> None:
        """Warns of a plotted move that would only bump an enemy who keeps on."""
        ships = self.table.ships
        for contact in self.met.contacts:
            for striker, struck in contact.each_way():
                ship, target = ships[striker.code], ships[struck.code]
                plots = (verb := self.orders.verb(ship.code, MOVE)) and verb.leg
                if plots and striker.closing and target.is_enemy_of(ship):
                    kind = blow(self.table, self.book, self.courses, striker, struck)
                    again = kind == "swipe" and ship.code not in contact.glanced
                    self._bump(ship, target, "bump" if again else kind)

    def _bump(self, ship: Galley, target: Galley, kind: Blow) -> None:
        if not chances.blow_odds(self.book, ship, target, kind):
            whys = {"too short": "too short a run to ram", "shielded": "her line shields her"}
            why = whys.get(kind, "no ram")
            self.sight.warn(
                ship.code, f"runs into {target.code} and stops {if_steady(target)}: {why}"
            )

    def strike(self, ship: Galley) -> None:
        choice, told = self.chosen.get(ship.code), False
        intent = choice.intent if choice else None
        meant = Strike(intent.verb.name, intent.target.code) if intent and intent.target else None
        plots = intent and intent.verb.leg
        found = self.prospects[ship.code]
        for strike in sorted(found, key=lambda each: (each != meant, -found[each].chance)):
            prospect, target = found[strike], self.table.ships[strike.target]
            wanted = strike == meant or (plots and strike.how == RAM.name)
            if strike.how in _BLOWS and (wanted or prospect.chance >= _WORTH_TELLING):
                odds = chances.blow_odds(self.book, ship, target, _BLOWS[strike.how])
                tell_attack(
                    self.sight,
                    ship.code,
                    prospect if wanted else prospect._replace(escapes=()),
                    odds,
                )
                told = True
        attacks = meant and meant.how in (RAM.name, SWIPE.name, BOARD.name) and not ship.mast_up
        if choice and attacks and not (told or choice.idle or meant in found):
            self.sight.expect(ship.code, OUT_OF_REACH)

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
        else:
            self._board(ship)
        for enemy in after.grappled_to(moved):
            self.sight.expect(ship.code, chances.melee_odds(book, ship, enemy))

    def _board(self, ship: Galley) -> None:
        """The likeliest enemy that her orders would have her grapple."""
        found = [each for each in self.prospects[ship.code].values() if each.how == BOARD.name]
        for prospect in sorted(found, key=lambda each: -each.chance):
            target = self.table.ships[prospect.target]
            if self._would_grapple(ship, target):
                tell_attack(self.sight, ship.code, prospect, self._boarding(ship, target))
                return
        code = self.orders.target(ship.code, LINES)
        if code and self.table.ships[code] not in self.table.grappled_to(ship):
            self.sight.warn(ship.code, f"unlikely to be within a grapnel's throw of {code}")

    def _would_grapple(self, ship: Galley, target: Galley) -> bool:
        """If the two ended the move touching."""
        near = self.table.model_copy(update={"ships": {ship.code: ship}})
        near.ships[target.code] = target.model_copy(update={"pose": ship.pose})
        held = self.table.grappled_to(ship)
        near.ships |= {each.code: each for each in held}
        return target not in held and to_grapple(near, self.book, ship, self.orders) is not None

    def _boarding(self, ship: Galley, target: Galley) -> str:
        hooks = percent(chances.grapples(self.book, ship, target))
        wins = chances.wins_melee(
            self.book, ship.crew, target.crew, throw_inputs(ship, target).corvus
        )
        melee = f"{ship.crew} crew against {target.crew} take her {percent(wins)}"
        doubt = ", unless she hides soldiers" if may_hide(self.table, self.book, target) else ""
        return f"grapnels hold {hooks}; {melee}{doubt}"

    def stay_afloat(self, ship: Galley) -> None:
        if ship.fire:
            left = self.book.fire.failures_to_sink - ship.fire.failures
            self.sight.warn(ship.code, f"on fire: {counted(left, 'more failure')} will sink her")
