"""After a step of play: move each plan on, and tell its side privately."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rules.battle.plans.conditions import Judge
from rules.battle.plans.helm import InHand
from rules.battle.plans.in_hand import Plans
from rules.battle.plans.steering import BOW_ON, ON_HEADING, last_turn
from rules.battle.plans.stored import is_lost, purpose_of, still_to_do, without_target
from rules.battle.plans.wording import choice_made
from rules.battle.state import Ship
from rules.battle.turn import FATES, Turn, named
from rules.events import Weight
from rules.game import Side
from rules.orders.language import CLEAR_STANDING
from rules.orders.names import Names
from rules.orders.order import Clause, Order, Orders
from rules.orders.parse import parse_orders
from rules.orders.plans import (
    EVADE,
    EVERY_TURN,
    FACE,
    FACING,
    FOLLOW,
    KEEP,
    TACK,
    THAT_ENEMY,
    WORKED_OUT,
    Clauses,
    Plan,
    Step,
    lead_of,
    steers,
)
from rules.sea.geometry import Pose, as_told, bearing, turn_between, within
from rules.words import counted, listed, number

if TYPE_CHECKING:
    from rules.battle.game_definition import Definition

# The kinds of event: a plan has moved on, ended or stuck; and what it came to in this turn.
PLAN, STEERED = "plan", "steered"
# Within each game's section on plans.
_RULES = {FACING: 2, FOLLOW: 5, FACE: 6, KEEP: 7, EVADE: 8, TACK: 10}
_STEPS, _FALLBACK, _CONDITION = 1, 3, 4


class Progress:
    def __init__(self, game: Definition[Any, Any], turn: Turn[Any, Any], side: Side) -> None:
        assert game.handling
        self.turn, self.table, self.side, self._handling = turn, turn.table, side, game.handling
        self.language = game.language

    @cached_property
    def judge(self) -> Judge:
        return Judge(self._handling(self.turn.view(self.side)))

    def tell_cleared(self, before: Orders, written: Orders) -> None:
        """What `clear standing` has put an end to, of the orders that were carried over."""
        for order in (each for each in written.all() if each.verb is CLEAR_STANDING):
            ended = listed([f"“{each.wording}”" for each in before.of(order.ship)])
            text = f"drops {ended}" if ended else "has no standing order, intent or plan to drop"
            self._tell(PLAN, _STEPS, f"{{ship}} {text}.", self.table.ships[order.ship])

    def record(self, written: Orders, played: Plans | None) -> None:
        """`played` is None for a side that did not act in this step."""
        kept: list[Order] = []
        spent: set[str] = set()
        for order in written.written():
            ship = self.table.ships[order.ship]
            if not order.plan:
                continue
            hers = played.in_hand.get(ship.code) if played else None
            self._hush(ship, hers.lead if hers else lead_of(order.plan.steps[0].clauses))
            plan = self._onward(ship, order, hers) if ship.in_play else None
            if plan:
                kept.append(replace(order, clauses=(plan.as_clause(bool(order.company)),)))
            if self.turn.over or plan != order.plan:
                spent.add(ship.code)
        self._store(kept, spent)

    def _store(self, plans: list[Order], spent: set[str]) -> None:
        """What a plan came to in this turn must not be carried over as an order of its own."""
        names = Names(self.table.names(), self.side)
        carried = parse_orders(self.turn.kept[self.side].orders, self.language, names).written()
        others = Orders(
            o for o in carried if not (o.ship in spent and o.verb.lasts and steers(o.verb))
        )
        texts = {"plans": str(Orders(plans).unsequenced())}
        if len(others.written()) < len(carried):
            texts["orders"] = str(others.unsequenced() if self.turn.over else others)
        self.turn.kept[self.side] = self.turn.kept[self.side].model_copy(update=texts)

    def _hush(self, ship: Ship, lead: Clause) -> None:
        """The player never gave the order to make for a point that her captain worked out."""
        if lead.verb in WORKED_OUT or lead.heading is not None:
            self.turn.events[:] = [
                e
                for e in self.turn.events
                if not (e.ship == ship.code and e.kind in ("arrive", "lapse") and "“to " in e.text)
            ]

    def _onward(self, ship: Ship, order: Order, hers: InHand | None) -> Plan | None:
        assert order.plan
        plan = hers.plan if hers else order.plan
        step, *later = plan.steps
        if hers:
            self._tell_turn(ship, hers)
            waited = hers.waiting or ship.code in self.turn.put_off
            now = step if waited else _a_turn_less(self._after(ship, hers, step, bool(later)))
            if not (now or later) and self._would_overshoot(ship, hers):
                now = Step((Clause(self.language.phrases["hold",]),))
        else:
            now = step if step.condition else self._after_intent(ship, step, step.clauses, False)
        steps = (now, *later) if now else tuple(later)
        body = [self.table.ships[code] for code in order.company] or [ship]
        left = still_to_do(self.judge, body, Plan(steps)) if steps else None
        first = order.plan.steps[0]
        if not left or (left.steps[0], len(left.steps)) != (first, len(order.plan.steps)):
            self._tell_change(ship, first, left)
        if hers and now and step.turns and left and len(left.steps) == len(steps):
            self._tell_count(ship, left.steps[0])
        return left

    def _would_overshoot(self, ship: Ship, hers: InHand) -> bool:
        """She was sent to a place or a heading, and must be stopped if she is to stay there."""
        placed = hers.lead.heading is not None or hers.lead.verb in (FACE, FACING)
        return placed and self._handling.runs_on and ship.way > 0

    def _after(self, ship: Ship, hers: InHand, step: Step, followed: bool) -> Step | None:
        """What remains of the step in hand."""
        lead = hers.lead
        if step.is_one_turn:
            return None
        if lead.verb is TACK and hers.expects is not None:
            step = _only(step, hers.clauses, lead := Clause(FACING, float(hers.expects)))
        if lead.point and hers.berth:
            head = self.table.ships[hers.body[0]]
            there = within(math.dist(head.pose.point, hers.berth.point), 0)
            return None if there and self._faces(head, Clause(FACING, hers.berth.heading)) else step
        if lead.point and lead.heading is not None:
            body = [self.table.ships[code] for code in hers.body if self.table.ships[code].in_play]
            turn = last_turn(self.judge.handling, body, Pose(*lead.point, lead.heading))
            if turn is not None and abs(turn) > 180:
                return step
            if turn is not None:
                facing = Clause(FACING, lead.heading)
                return None if self._faces(ship, facing) else _only(step, hers.clauses, facing)
        if lead.verb in (FACE, FACING):
            done = self._faces(ship, lead) or hers.at_a_loss
            return None if done and not _asks_to_face(step) else step
        if lead.verb is EVADE:
            if not followed or is_lost(self.table, lead):
                return step
            return step if self.judge.handling.is_threatened(ship, lead.target) else None
        written = lead_of(step.branch(hers.holds))
        if written.target == THAT_ENEMY or (
            written.fallback == THAT_ENEMY and lead.target != written.target
        ):
            # Whatever becomes of this enemy, there may be another.
            return None if followed and self._has_struck(ship, lead) else step
        if not (step.condition or step.turns):
            step = Step(tuple(each for each in step.clauses if steers(each.verb)))
        return self._after_intent(ship, step, hers.clauses, followed)

    def _after_intent(self, ship: Ship, step: Step, branch: Clauses, followed: bool) -> Step | None:
        lead = lead_of(branch)
        # A formation's move lasts until it is made, and with a count it is then made again.
        if lead.verb in WORKED_OUT or not lead.verb.lasts or (lead.verb.leg and step.turns):
            return step

        def among(orders: set[Order]) -> bool:
            return any(o.ship == ship.code and o.verb is lead.verb for o in orders)

        target = self.table.ships.get(lead.target or "")
        if target and is_lost(self.table, lead):
            return step
        if (target and target.is_enemy_of(ship)) or lead.nearest:
            if among(self.turn.lapsed):
                spared = without_target(step, lead.target or "")
                return spared if spared != step else None
            return None if followed and self._has_struck(ship, lead) else step
        if not among(self.turn.finished):
            return step
        if lead.heading is None or self._faces(ship, facing := Clause(FACING, lead.heading)):
            return None
        return _only(step, branch, facing)

    def _has_struck(self, ship: Ship, lead: Clause) -> bool:
        blow = lead.verb.name, ship.code, lead.target
        struck = any((e.kind, e.ship, e.target) == blow for e in self.turn.events)
        return struck and lead.verb.name in ("ram", "swipe")

    def _faces(self, ship: Ship, lead: Clause) -> bool:
        if lead.verb is FACING:
            return abs(turn_between(ship.pose.heading, float(lead.amount or 0))) <= ON_HEADING
        target = self.table.ships.get(lead.target or "")
        if not target:
            return True
        # She turned toward where her target lay as the turn began.
        places = (target.pose.point, *target.wake[:1])
        bearings = (bearing(ship.pose.point, each) for each in places)
        return any(abs(turn_between(ship.pose.heading, each)) <= BOW_ON for each in bearings)

    def _tell(self, kind: str, rule: int, text: str, ship: Ship) -> None:
        weight = Weight.MINOR if kind == PLAN else Weight.DETAIL
        cited = f"{self._handling.section}.{rule}"
        self.turn.tell(kind, cited, text, ship, weight=weight, audience=self.side)

    def _tell_turn(self, ship: Ship, hers: InHand) -> None:
        lead, step = hers.lead, hers.plan.steps[0]
        if choice := choice_made(hers):
            rule = _CONDITION if step.condition else _FALLBACK
            self._tell(STEERED, rule, f"{{ship}}'s plan: {choice}.", ship)
        if hers.waiting:
            self._tell(STEERED, _STEPS, f"{{ship}}'s plan waits: {hers.waiting}", ship)
        elif lead.verb in WORKED_OUT and ship.code not in self.turn.put_off:
            self._tell(STEERED, _RULES[lead.verb], f"{{ship}} {self._outcome(ship, hers)}.", ship)

    def _outcome(self, ship: Ship, hers: InHand) -> str:
        lead, target = hers.lead, self.table.ships.get(hers.lead.target or "")
        said = lead.read_back()
        if lead.verb in (FOLLOW, KEEP, EVADE) and target and target.in_play:
            return f"{said}, and ends {number(as_told(ship.range_to(target)))} off"
        if lead.verb in (FOLLOW, KEEP, EVADE):
            return said
        heading = f"{round(ship.pose.heading) % 360:03}°"
        if hers.at_a_loss and not self._faces(ship, lead):
            return f"can turn no nearer than {heading}"
        return f"{said}, and ends heading {heading}"

    def _tell_count(self, ship: Ship, step: Step) -> None:
        turns = step.turns or 1
        left = step.duration if turns == EVERY_TURN else f"for {counted(int(turns), 'more turn')}"
        self._tell(STEERED, _STEPS, f"{{ship}} goes on with “{step.lasting(0)}” {left}.", ship)

    def _tell_change(self, ship: Ship, was: Step, left: Plan | None) -> None:
        aims = [purpose_of(was, branch) for branch in was.branches]
        codes = [code for aim in aims for code in (aim.target, aim.fallback) if code]
        codes = [code for code in codes if code != THAT_ENEMY]
        codes += [was.condition.origin] if was.condition and was.condition.origin else []
        lost = next((s for code in codes if (s := self.table.ships[code]).fate), None)
        why = f" ({named(lost)} {FATES[lost.fate]})" if lost else ""
        if not left:
            self._tell(PLAN, _STEPS, f"{{ship}} is at the end of the plan{why}.", ship)
        elif purpose_of(left.steps[0], left.steps[0].clauses) != aims[0] or was.is_one_turn:
            self._tell(PLAN, _STEPS, f"{{ship}} goes on to “{left}”{why}.", ship)


def _asks_to_face(step: Step) -> bool:
    """Under an `if` she faces whenever it is called for. With a count she keeps facing a ship."""
    again = (FACE, FACING) if step.condition else (FACE,) if step.turns else ()
    return any(lead_of(branch).verb in again for branch in step.branches)


def _a_turn_less(step: Step | None) -> Step | None:
    return step.lasting(step.turns - 1) if step and step.turns else step


def _only(step: Step, branch: Clauses, move: Clause) -> Step:
    """With just this left of her move. A step with a count keeps that, and its shooting."""
    others = (each for each in branch if step.turns and not steers(each.verb))
    return Step((move, *others), turns=step.turns)
