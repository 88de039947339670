"""Plans: orders of several steps, and orders that are worked out afresh each turn."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.orders.language import MOVE
from rules.orders.order import Clause, Verb
from rules.words import counted, number

MOST_STEPS = 4
# In characters, as it is stored.
LONGEST_PLAN = 200
MOST_TURNS = 20
EVERY_TURN = math.inf

FOLLOW = Verb("follow", MOVE, "follows {target}", ("keep station on",), ("friend",), lasts=True)
FACE = Verb("face", MOVE, "turns to face {target}", (), ("enemy",), nearest=True, lasts=True)
FACING = Verb("facing", MOVE, "turns to a heading of {amount}°", (), ("heading",), lasts=True)
KEEP = Verb(
    "keep", MOVE, "keeps {amount} from {target}", (), ("range", "enemy"), nearest=True, lasts=True
)
EVADE = Verb("evade", MOVE, "evades the enemy", ("dodge",), lasts=True)
TACK = Verb("tack", MOVE, "comes through the wind to the other tack", ("change tack",), lasts=True)
# A game that has these verbs has plans.
PLAN_VERBS = (FOLLOW, FACE, FACING, KEEP, EVADE)
# No game's rules know these. Each turn they come to an ordinary move.
WORKED_OUT = (*PLAN_VERBS, TACK)

_PLAN = Verb("plan", MOVE, "", lasts=True)
_JOINT_PLAN = replace(_PLAN, together=True)

WITHIN, IN_RANGE, SIDE_ON, GONE = "within", "in range", "side on", "gone"
# What may be asked of a ship. Not every game knows every one.
STATES = ("damaged", "burning", "grappled", "immobile", "stopped", GONE)
# Besides a code, these may be what a condition is about.
SELF, ENEMY = "self", "enemy"
# In place of a target's code: in each turn, the nearest enemy that meets the step's condition.
THAT_ENEMY = "that enemy"

Clauses = tuple[Clause, ...]


def steers(verb: Verb) -> bool:
    """In one game `board` is not a move, but it steers her all the same."""
    return verb.kind == MOVE or (verb.lasts and bool(verb.takes))


def lead_of(clauses: Clauses) -> Clause:
    """The clause that says how long these orders last."""
    return min(clauses, key=lambda each: (each.verb.kind != MOVE, not steers(each.verb)))


def at_that_enemy(clauses: Clauses) -> Clauses:
    return tuple(each for each in clauses if THAT_ENEMY in (each.target, each.fallback))


def rivals(earlier: Clauses, clause: Clause) -> bool:
    """Whether a clause cannot be done in the same turn as these."""
    same = (each for each in earlier if each.verb.kind == clause.verb.kind)
    return any(not (each.verb.leg and clause.verb.leg) for each in same)


@dataclass(frozen=True)
class Condition:
    subject: str
    test: str
    distance: float = 0
    negated: bool = False
    # The ship that `within` is measured from, if not she who has the plan.
    origin: str = ""

    def __str__(self) -> str:
        return f"{self.subject} {'not ' if self.negated else ''}{self._test}"

    def read_back(self, holds: bool = True, her: str = "she") -> str:
        denied = self.negated == holds
        if self.subject == ENEMY:
            return f"{'no' if denied else 'an'} enemy is {self._test}"
        subject = her if self.subject == SELF else self.subject
        return f"{subject} is {'not ' if denied else ''}{self._test}"

    @property
    def _test(self) -> str:
        if self.test != WITHIN:
            return self.test
        within = f"{WITHIN} {number(self.distance, 3)}"
        return f"{within} of {self.origin}" if self.origin else within


@dataclass(frozen=True)
class Step:
    clauses: Clauses
    condition: Condition | None = None
    otherwise: Clauses = ()
    # How many more turns all of it is done for, at most. 0 if it was given no count.
    turns: float = 0

    def lasting(self, turns: float) -> "Step":
        """Shooting alone is for one turn anyway, and without a count it leaves her move be."""
        needless = turns == 1 and not (self.condition or steers(lead_of(self.clauses).verb))
        return replace(self, turns=0 if needless else turns)

    @property
    def branches(self) -> tuple[Clauses, ...]:
        return (self.clauses, self.otherwise) if self.condition else (self.clauses,)

    def branch(self, holds: bool) -> Clauses:
        return self.clauses if holds else self.otherwise

    @property
    def is_one_turn(self) -> bool:
        if self.turns:
            return self.turns == 1
        leads = [lead_of(each).verb for each in self.branches]
        if self.condition:
            return all(verb.leg and not verb.lasts for verb in leads)
        return not (leads[0].lasts and steers(leads[0]))

    @property
    def duration(self) -> str:
        if self.turns == EVERY_TURN:
            return "every turn"
        return f"for {counted(int(self.turns), 'turn')}" if self.turns else ""

    def __str__(self) -> str:
        text = wording_of(self.clauses)
        if self.condition:
            text += f" if {self.condition}, otherwise {wording_of(self.otherwise)}"
        return f"{text} {self.duration}".rstrip()

    def read_back(self) -> str:
        said = read_back(self.clauses)
        if self.condition:
            when, usual = f"if {self.condition.read_back()}", read_back(self.otherwise)
            # After a comma or "that enemy", it would not be clear what the condition is on.
            first = ", " in said or at_that_enemy(self.clauses)
            said = (
                f"{when}, {said}; otherwise {usual}"
                if first
                else f"{said} {when}, otherwise {usual}"
            )
        # The count comes first, to show that it is for the whole step.
        each = "each turn " if 1 < self.turns < EVERY_TURN else ""
        return f"{each}{self.duration}: {said}" if self.turns else said


@dataclass(frozen=True)
class Plan:
    # The first is the one in hand.
    steps: tuple[Step, ...]

    def clauses(self) -> Iterator[Clause]:
        return (clause for step in self.steps for branch in step.branches for clause in branch)

    def as_clause(self, together: bool) -> Clause:
        """A plan is a ship's order of the kind `move`, and any new move replaces it."""
        return Clause(_JOINT_PLAN if together else _PLAN, plan=self)

    def __str__(self) -> str:
        text = str(self.steps[0])
        for before, step in zip(self.steps, self.steps[1:], strict=False):
            # Between orders that fit in one turn, "then" is only a comma.
            opening = step.clauses[0]
            if before.turns or (steers(opening.verb) and rivals(before.branches[-1], opening)):
                text += f", then {step}"
            else:
                text += f", {'next turn' if before.is_one_turn else 'later'} {step}"
        return text

    def read_back(self) -> str:
        if not self.steps[1:]:
            return self.steps[0].read_back()
        return "; ".join(f"({n}) {step.read_back()}" for n, step in enumerate(self.steps, 1))


def wording_of(clauses: Clauses) -> str:
    return ", ".join(map(str, clauses))


def read_back(clauses: Clauses) -> str:
    return ", ".join(clause.read_back() for clause in clauses)
