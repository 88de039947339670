"""Judge a plan's `if`, and its choice of target, on the table as the side sees it."""

from dataclasses import replace
from typing import Any

from rules.battle.plans.handling import Body, Handling
from rules.battle.state import Ship
from rules.orders.language import SHOOT
from rules.orders.order import Clause, Verb
from rules.orders.plans import (
    ENEMY,
    GONE,
    IN_RANGE,
    SELF,
    SIDE_ON,
    THAT_ENEMY,
    WITHIN,
    Clauses,
    Condition,
    Step,
    at_that_enemy,
)
from rules.sea.geometry import bearing, turn_between

_FIRE, _BOARD = "fire on", "board"
# In degrees, before or abaft the beam.
_BEAM_ARC = 45


class Judge:
    """Of ships that move as one, what is true of any is true of them all."""

    def __init__(self, handling: Handling[Any, Any]) -> None:
        self.handling, self.table = handling, handling.table
        self._strikes: dict[str, list[tuple[str, str]]] = {}

    def holds(self, body: Body, step: Step) -> bool:
        if not (condition := step.condition):
            return True
        verb = _attack_of(step)
        return any(self._is_so(ship, condition, verb) for ship in body) != condition.negated

    def named(self, body: Body, step: Step, branch: Clauses) -> Clauses:
        """The branch in force, with this turn's ship in place of "that enemy"."""
        if not (step.condition and at_that_enemy(branch)):
            return branch
        condition, verb = step.condition, _attack_of(step)
        ranges = (
            (self.table.ships.get(condition.origin, ship).range_to(enemy), enemy.code)
            for ship in body
            for enemy in self.table.enemies(ship)
            if self._passes(ship, enemy, condition, verb)
        )
        _, code = min(ranges)
        return tuple(_against(each, code) for each in branch)

    def targeted(self, body: Body, clauses: Clauses) -> Clauses:
        """With each fallback settled for this turn."""
        return tuple(self._targeted(body, each) if each.fallback else each for each in clauses)

    def _targeted(self, body: Body, clause: Clause) -> Clause:
        first, second = (self.table.ships[code] for code in (clause.target, clause.fallback))

        def in_range(target: Ship) -> bool:
            return any(self._in_range(ship, target, clause.verb) for ship in body)

        chosen = second if first.fate or (in_range(second) and not in_range(first)) else first
        return replace(clause, target=chosen.code, fallback=None)

    def _is_so(self, ship: Ship, condition: Condition, verb: Verb) -> bool:
        if condition.subject == ENEMY:
            subjects = self.table.enemies(ship)
        else:
            subjects = [ship if condition.subject == SELF else self.table.ships[condition.subject]]
        if condition.test == GONE:
            return not subjects[0].in_play
        return any(self._passes(ship, each, condition, verb) for each in subjects if each.in_play)

    def _passes(self, ship: Ship, subject: Ship, condition: Condition, verb: Verb) -> bool:
        if condition.origin:
            origin = self.table.ships[condition.origin]
            measurable = origin.in_play and origin is not subject
            return measurable and bool(origin.is_within(subject, condition.distance))
        if condition.test == WITHIN:
            return ship.is_within(subject, condition.distance)
        if condition.test == IN_RANGE:
            return self._in_range(ship, subject, verb)
        if condition.test == SIDE_ON:
            off = turn_between(subject.pose.heading, bearing(subject.pose.point, ship.pose.point))
            return abs(abs(off) - 90) <= _BEAM_ARC
        if condition.test == "stopped":
            return not subject.way
        return bool(self.handling.states[condition.test](self.table, subject))

    def _in_range(self, ship: Ship, target: Ship, verb: Verb) -> bool:
        """Whether some move of hers would let her make this attack in this turn."""
        ways = {how for how, code in self._strikes_of(ship) if code == target.code}
        if verb.kind.startswith(SHOOT):
            return _FIRE in ways
        if verb.name == _BOARD:
            return _BOARD in ways
        if verb.name in ("ram", "swipe"):
            return bool(ways - {_FIRE, _BOARD})
        guns = self.handling.attacks_with_guns or verb.name != "attack"
        return bool(ways if guns else ways - {_FIRE}) or ship.touches(target)

    def _strikes_of(self, ship: Ship) -> list[tuple[str, str]]:
        if ship.code not in self._strikes:
            lookout = self.handling.seamanship.lookout(ship)
            strikes = lookout.weigh(self.handling.replies()).strikes if lookout else {}
            self._strikes[ship.code] = [strike for strike, made in strikes.items() if made.any()]
        return self._strikes[ship.code]


def _attack_of(step: Step) -> Verb:
    """The one that `in range` asks about."""
    clauses = (*step.otherwise, *step.clauses)
    aimed = at_that_enemy(clauses) or [each for each in clauses if each.target or each.nearest]
    return (aimed or step.clauses)[-1].verb


def _against(clause: Clause, code: str) -> Clause:
    target, fallback = (code if c == THAT_ENEMY else c for c in (clause.target, clause.fallback))
    return replace(clause, target=target, fallback=None if fallback == target else fallback)
