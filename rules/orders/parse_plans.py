"""Parse the words that make a plan of a sentence's orders: then, or, facing, if and for."""

from dataclasses import dataclass, field, replace

from rules.orders.arguments import read_enemy, read_heading, read_range
from rules.orders.errors import (
    Ambiguous,
    BadPlan,
    Incomplete,
    Malformed,
    UnclearPlan,
    UnknownCondition,
)
from rules.orders.language import CLEAR, MOVE
from rules.orders.order import Clause
from rules.orders.plans import (
    ENEMY,
    EVADE,
    EVERY_TURN,
    GONE,
    IN_RANGE,
    LONGEST_PLAN,
    MOST_STEPS,
    MOST_TURNS,
    SELF,
    SIDE_ON,
    STATES,
    THAT_ENEMY,
    WITHIN,
    WORKED_OUT,
    Clauses,
    Condition,
    Plan,
    Step,
    at_that_enemy,
    lead_of,
    rivals,
    steers,
    wording_of,
)
from rules.orders.reader import Reader
from rules.orders.subjects import read_ship
from rules.words import listed

_STATES = {state: state for state in STATES} | {
    **dict.fromkeys(("sunk", "lost", "taken"), "gone"),
    **dict.fromkeys(("alight", "afire"), "burning"),
    **dict.fromkeys(("engaged", "held"), "grappled"),
    **dict.fromkeys(("crippled", "immobilised", "immobilized"), "immobile"),
    "hurt": "damaged",
    "stationary": "stopped",
}
_WITHIN_A_STEP = ("if", "unless", "otherwise", "else", "or", "facing")
_PAUSES = (",", "and", ".")
_COUNT_LAST = "The turns are counted for a whole step. Write them once, at its end."


@dataclass
class _Draft:
    """A step while it is being read."""

    clauses: list[Clause] = field(default_factory=list)
    condition: Condition | None = None
    otherwise: list[Clause] | None = None
    # In "attack B1, if damaged withdraw": what she does while the condition does not hold.
    usual: list[Clause] = field(default_factory=list)
    # In "withdraw if damaged": only "otherwise" or another step can follow.
    closed: bool = False
    turns: float = 0
    # As in "port 30, then ahead 3", where a count might be meant for the last part alone.
    in_stages: bool = False

    @property
    def branch(self) -> list[Clause]:
        return self.clauses if self.otherwise is None else self.otherwise


class PlanReader:
    """Gathers one sentence's clauses into steps. Most sentences have only one."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self.drafts = reader, [_Draft()]
        self.enabled = reader.language.has_plans

    def add(self, clause: Clause, after_then: bool) -> None:
        draft = self.drafts[-1]
        moves_on = steers(clause.verb) and rivals(tuple(draft.branch), clause)
        if self.enabled and after_then and (moves_on or draft.closed or draft.turns):
            draft = self._next_step()
        elif draft.turns and not _stands(clause):
            raise Ambiguous(_COUNT_LAST)
        elif draft.closed:
            raise Ambiguous(f"Say whether “{clause}” comes “otherwise”, or “then”.")
        draft.in_stages |= after_then and bool(draft.branch)
        draft.branch.append(clause)

    def read_link(self, after_then: bool) -> bool:
        """Reads what is not an order, but joins one to another. False if no such thing is next."""
        reader, draft = self.reader, self.drafts[-1]
        if not self.enabled:
            return False
        last, word = draft.branch[-1] if draft.branch else None, reader.peek().text
        if reader.ship_ahead() or reader.that_enemy_ahead():
            if not (after_then and last and _is_attack(last) and self._enemy_ahead()):
                return False
            # "Ram B3, then B2".
            self._next_step().clauses.append(Clause(last.verb, target=read_enemy(reader)))
        elif last and reader.count_ahead() and not after_then:
            self._read_count(draft)
        elif draft.turns and not after_then and word in _WITHIN_A_STEP:
            raise Ambiguous(_COUNT_LAST)
        elif word in ("if", "unless"):
            self._read_if(self._next_step() if after_then and last else draft)
        elif word in ("otherwise", "else") and draft.condition and draft.otherwise is None:
            reader.take()
            draft.otherwise, draft.closed = [], False
        elif last and word == "or" and (reader.ship_ahead(1) or self._enemy_ahead(1)):
            self._read_fallback(draft.branch)
        elif last and self.facing_ahead() and not after_then:
            reader.take()
            draft.branch[-1] = replace(last, heading=read_heading(reader))
        elif last and (word == "later" or reader.texts(2) == ("next", "turn")):
            return self._read_later()
        else:
            return False
        return True

    def facing_ahead(self) -> bool:
        branch = self.drafts[-1].branch
        return self.reader.peek().text == "facing" and bool(branch) and branch[-1].verb.name == "to"

    def orders(self) -> list[Clause]:
        """The sentence's clauses, with any plan as one of them."""
        steps = [self._finished(draft) for draft in self.drafts]
        for step in steps:
            _check_that_enemy(step)
        first, whole = steps[0], Plan(tuple(steps))
        novel = any(
            c.verb in WORKED_OUT or c.fallback or c.heading is not None for c in first.clauses
        )
        if not (novel or first.condition or first.turns or steps[1:]):
            return list(first.clauses)
        # Standing orders, and what else she does in this turn, are orders of their own.
        apart = [clause for clause in whole.clauses() if _stands(clause)]
        steps = [self._without_standing(step) for step in steps]
        if not (first.condition or first.turns) and steers(lead_of(first.clauses).verb):
            apart += [clause for clause in steps[0].clauses if not steers(clause.verb)]
            steps[0] = Step(tuple(clause for clause in first.clauses if steers(clause.verb)))
        plan = Plan(tuple(steps))
        _check(plan)
        together = any(clause.verb.together for clause in plan.clauses())
        together |= self.reader.language.moves_as_one
        return [*sorted([plan.as_clause(together), *apart], key=lambda c: c.verb is not CLEAR)]

    def _enemy_ahead(self, offset: int = 0) -> bool:
        if self.reader.that_enemy_ahead(offset):
            return True
        found = self.reader.ship_ahead(offset)
        return found is not None and not self.reader.names.means_friend(found.key)

    def _next_step(self) -> _Draft:
        if len(self.drafts) == MOST_STEPS:
            raise BadPlan(f"A plan may have {MOST_STEPS} steps at most.")
        self.drafts.append(_Draft())
        return self.drafts[-1]

    def _read_later(self) -> bool:
        reader = self.reader
        # In "ahead 3 next turn", the words belong to the order before them.
        if reader.peek(-1).text not in (",", "and", "then", "."):
            return False
        if reader.take().text == "next":
            reader.take()
            if not (step := self._finished(self.drafts[-1])).is_one_turn:
                raise UnclearPlan(
                    f"“{step}” may take more than this turn. To go on when it is done, write "
                    "“then”. To change it next turn, give the new order next turn."
                )
        self._next_step()
        return True

    def _read_count(self, draft: _Draft) -> None:
        reader, last = self.reader, draft.branch[-1]
        if draft.turns:
            raise Ambiguous(_COUNT_LAST)
        if _stands(last):
            raise Ambiguous(f"“{last}” cannot be given for a number of turns.")
        if draft.in_stages:
            raise Ambiguous(
                f"Say what is repeated. For all of “{wording_of(tuple(draft.branch))}”, leave out "
                "“then”. For the last part alone, write “next turn” in its place."
            )
        parted = reader.peek(-1).text in _PAUSES
        if reader.take().text == "every":
            draft.turns = EVERY_TURN
        elif (turns := float(reader.take().text)) in range(1, MOST_TURNS + 1):
            draft.turns = int(turns)
        else:
            raise BadPlan(f"A step may be for 1 to {MOST_TURNS} whole turns, or “every turn”.")
        reader.take()
        end = reader.at
        reader.skip_between()
        if parted and reader.order_ahead():
            raise Ambiguous("Say whose turns those are. Give each ship's orders on their own line.")
        reader.at = end

    def _read_fallback(self, branch: list[Clause]) -> None:
        last = branch[-1]
        if not self._enemy_ahead(1):
            raise UnclearPlan("“or” must be followed by an enemy, as in “attack B1 or B2”.")
        if not _is_attack(last):
            # In plain words, a second ship to shoot at is a condition on range,
            # and to evade two ships is to evade them all.
            error = UnclearPlan if steers(last.verb) and last.verb is not EVADE else Ambiguous
            raise error(f"“{last}” cannot have a second target. Only an attack can.")
        if last.fallback:
            raise BadPlan("An attack may have one fallback target at most.")
        self.reader.take()
        branch[-1] = replace(last, fallback=read_enemy(self.reader))
        if branch[-1].fallback == last.target:
            raise BadPlan(f"{str(last.target).capitalize()} cannot be her own fallback.")

    def _read_if(self, draft: _Draft) -> None:
        reader = self.reader
        if any(each.condition for each in self.drafts):
            # In plain words, "if not" may be the "otherwise".
            fault = Malformed if "not" in reader.texts(2) else BadPlan
            raise fault("A plan may have one “if” at most.")
        parted = reader.peek(-1).text in _PAUSES
        draft.condition = _read_condition(reader)
        last = draft.clauses[-1] if draft.clauses else None
        asked = draft.condition
        lost = (asked.test, asked.negated) in ((GONE, False), (IN_RANGE, True))
        if last and last.fallback and lost and asked.subject in ("", last.target):
            # In "ram B3, or B4 if B3 is sunk", it only says what the fallback is for.
            draft.condition = None
            return
        start, pause = reader.at, reader.texts(2)
        reader.skip_between()
        order_follows = reader.sure_verb() is not None and pause != (",", "then")
        reader.at = start
        if not draft.clauses or (parted and order_follows):
            draft.usual, draft.clauses = draft.clauses, []
        else:
            draft.closed = True

    def _finished(self, draft: _Draft) -> Step:
        clauses, usual = tuple(draft.clauses), tuple(draft.usual)
        if not clauses or draft.otherwise == []:
            raise Incomplete(f"Say what {self.reader.subject} is to do in each part of her plan.")
        if not draft.condition:
            if draft.turns == EVERY_TURN:
                self._prefer_standing(clauses)
            return Step(clauses).lasting(draft.turns)
        if draft.otherwise is None and not usual:
            usual, clauses = _last_order(clauses)
        about = _with_subject(draft.condition, clauses)
        otherwise = _over(usual, tuple(draft.otherwise or ()))
        if not otherwise:
            if (lead := lead_of(clauses)).fallback:
                raise Ambiguous(f"Say whether the condition is on “{lead}”, or on {lead.fallback}.")
            if not (steers(lead_of(clauses).verb) and lead_of(clauses).target):
                # In plain words, what follows "unless ..., then" is what she does otherwise.
                raise (UnclearPlan if draft is self.drafts[-1] else Ambiguous)(
                    f"Say what {self.reader.subject} does otherwise.",
                    f"{self.reader.subjects} {wording_of(clauses)} if {about}, otherwise hold",
                )
            otherwise = (Clause(self.reader.language.phrases["hold",]),)
        return Step(_over(usual, clauses), about, otherwise, draft.turns)

    def _prefer_standing(self, clauses: Clauses) -> None:
        """As a plan, "hold fire every turn" would needlessly take the place of her move."""
        names = [f"always {clause}" for clause in clauses]
        if all(tuple(name.split()) in self.reader.language.phrases for name in names):
            raise Ambiguous(
                "That is a standing order, and no step of a plan.",
                f"{self.reader.subjects} {', '.join(names)}",
            )

    def _without_standing(self, step: Step) -> Step:
        if step.condition:
            if fixed := next((c for c in (*step.clauses, *step.otherwise) if _stands(c)), None):
                raise UnclearPlan(f"“{fixed}” cannot have a condition. Give it on its own line.")
            return step
        if not (clauses := tuple(clause for clause in step.clauses if not _stands(clause))):
            raise UnclearPlan(f"“{step}” cannot be a step of a plan. Give it on its own line.")
        return replace(step, clauses=clauses)


def _is_attack(clause: Clause) -> bool:
    verb = clause.verb
    return (
        bool(clause.target) and verb.takes == ("enemy",) and verb.lasts and verb not in WORKED_OUT
    )


def _stands(clause: Clause) -> bool:
    return clause.verb is CLEAR or clause.verb.kind.startswith("standing")


def _last_order(clauses: Clauses) -> tuple[Clauses, Clauses]:
    """In "attack B1, withdraw if damaged", the condition is on the last order alone."""
    at, last = len(clauses) - 1, clauses[-1].verb
    while at and last.leg and clauses[at - 1].verb.leg:
        at -= 1
    # An order against "that enemy" cannot do without the condition.
    at = min([at, *map(clauses.index, at_that_enemy(clauses))])
    return clauses[:at], clauses[at:]


def _over(usual: Clauses, special: Clauses) -> Clauses:
    kinds = {clause.verb.kind for clause in special}
    if MOVE in kinds:
        usual = tuple(clause for clause in usual if not steers(clause.verb))
    return (*(clause for clause in usual if clause.verb.kind not in kinds), *special)


def _read_condition(reader: Reader) -> Condition:
    """Its subject is empty if none is named, and "she" if it is not clear who that is."""
    negated, subject = reader.take().text == "unless", ""
    if not reader.ship_ahead():
        negated ^= reader.skip("no")
        reader.skip("the", "an", "any", "nearest")
    if reader.ship_ahead():
        subject = read_ship(reader, friend=False)
    elif reader.skip(ENEMY, "enemies"):
        subject = ENEMY
    elif reader.skip(SELF, "you", "we", "i"):
        subject = SELF
    else:
        reader.skip("she", "it")
    reader.skip("is", "are", "am", "comes", "gets")
    negated ^= reader.peek().text == "not" and bool(reader.take())
    if reader.texts(2) in (("in", "range"), ("in", "reach"), (WITHIN, "range"), (WITHIN, "reach")):
        reader.at += 2
        return Condition(subject, IN_RANGE, negated=negated)
    if reader.texts(3) in (("out", "of", "range"), ("out", "of", "reach")):
        reader.at += 3
        return Condition(subject, IN_RANGE, negated=not negated)
    if reader.peek().text in (WITHIN, "beyond"):
        negated ^= reader.take().text == "beyond"
        distance = read_range(reader, WITHIN)
        return Condition(subject, WITHIN, distance, negated, _read_origin(reader, subject))
    if " ".join(reader.texts(2)) == SIDE_ON and subject not in ("", SELF, ENEMY):
        reader.at += 2
        return Condition(subject, SIDE_ON, negated=negated)
    if reader.texts(2) == ("on", "fire"):
        reader.at += 2
        return Condition(subject, "burning", negated=negated)
    if state := _STATES.get(reader.peek().text):
        reader.take()
        return Condition(subject, state, negated=negated)
    raise UnknownCondition(
        "A condition is on range, as in “if B1 within 6” or “if in range”, or on whether a ship is "
        f"{listed(STATES, 'or')}."
    )


def _read_origin(reader: Reader, subject: str) -> str:
    """As in "B5 within 5 of A1". With no other ship named, the words are left to plain words."""
    if (
        subject in ("", SELF)
        or reader.peek().text not in ("of", "from")
        or not reader.ship_ahead(1)
    ):
        return ""
    reader.take()
    return read_ship(reader, friend=True)


def _with_subject(condition: Condition, clauses: Clauses) -> Condition:
    ranged = condition.test in (WITHIN, IN_RANGE)
    if (condition.subject == SELF and ranged) or condition.subject == "":
        target = next((each.target for each in clauses[::-1] if each.target), None)
        target = None if target == THAT_ENEMY else target
        if target and not ranged and condition.test != "gone":
            either, other = (replace(condition, subject=each) for each in (target, SELF))
            raise UnclearPlan(f"Say which ship is meant: “if {either}”, or “if {other}”.")
        return replace(condition, subject=target or (ENEMY if ranged else SELF))
    if condition.subject == ENEMY and not ranged:
        raise UnclearPlan(f"Name the enemy that may be {condition.test}.")
    return condition


def _check_that_enemy(step: Step) -> None:
    asked = step.condition
    if not (asked and asked.subject == ENEMY):
        if stray := at_that_enemy(step.clauses + step.otherwise):
            raise UnclearPlan(
                f"“{THAT_ENEMY}” needs a condition on “enemy” in the same step, as in "
                f"“{stray[0]} if enemy within 5, otherwise hold”. Or name the ship."
            )
    elif stray := at_that_enemy(step.branch(asked.negated)):
        raise UnclearPlan(
            f"“{stray[0]}” would be done when {asked.read_back(asked.negated)}, "
            f"so there is no ship for “{THAT_ENEMY}” to mean."
        )


def _check(plan: Plan) -> None:
    for step in plan.steps[:-1]:
        leads = [lead_of(branch) for branch in step.branches]
        if step.turns == EVERY_TURN:
            raise UnclearPlan(
                f"“{step}” goes on until you replace it, so no step can follow it. "
                "Give it a count instead, as in “for 3 turns”."
            )
        endless = (
            c.verb.name == "withdraw" or (c.nearest and c.verb.name != "face") for c in leads
        )
        if not step.turns and all(endless):
            raise UnclearPlan(
                f"“{step}” lasts for the rest of her battle, so no step can follow it."
            )
    if len(str(plan)) > LONGEST_PLAN:
        raise BadPlan(f"A plan may be {LONGEST_PLAN} characters long at most.")
