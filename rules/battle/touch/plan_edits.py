"""Add to the order that the chosen ships have, to make a plan of it."""

from dataclasses import replace

from rules.battle.touch.draft_editor import DraftEditor
from rules.orders.language import SHOOT
from rules.orders.order import Clause
from rules.orders.plans import Clauses, Plan, Step, steers, wording_of

# Parts how an order is added from the order itself, as in "then>ram B1" and "if burning>withdraw".
ADDING = ">"


def extended(editor: DraftEditor, addition: str) -> str:
    """The wording of the whole plan with this added to its last step, or nothing."""
    (how, _, what), plan = addition.partition(ADDING), editor.plan_so_far
    if not plan:
        if how.startswith("if "):
            return f"{what} {how}, otherwise hold"
        return what if how == "first" else ""
    *earlier, last = plan.steps
    if how == "then":
        return f"{plan}, later {what}"
    if how == "drop":
        return str(Plan(tuple(earlier))) if earlier else ""
    if how == "for":
        if shots := counts_shooting(editor, addition):
            clauses, otherwise = (_with(each, shots) for each in (last.clauses, last.otherwise))
            last = replace(last, clauses=clauses, otherwise=last.otherwise and otherwise)
        return str(Plan((*earlier, last.lasting(float(what)))))
    if how.startswith("if ") and not last.condition:
        step = f"{_over(editor, last.clauses, what)} {how}, otherwise {last}"
    elif how == "otherwise" and last.condition:
        step = f"{wording_of(last.clauses)} if {last.condition}, otherwise "
        step += f"{_over(editor, last.otherwise, what)} {last.duration}".rstrip()
    else:
        step = _ended(last, how, what)
    return f"{Plan(tuple(earlier))}, later {step}" if earlier and step else step


def subject_of(how: str) -> str:
    """Whom the condition that is being added is about, if one is."""
    return how.split()[1] if how.startswith("if ") else ""


def counts_shooting(editor: DraftEditor, addition: str) -> Clauses:
    """As when it is typed, a first step's count is for her shooting too, if all have the same."""
    if (
        not addition.startswith(f"for{ADDING}")
        or not (plan := editor.plan_so_far)
        or plan.steps[1:]
    ):
        return ()
    theirs = {
        tuple(o.clauses[0] for o in editor.drafted.of(code) if o.verb.kind.startswith(SHOOT))
        for code in editor.ships
    }
    return theirs.pop() if len(theirs) == 1 else ()


def _over(editor: DraftEditor, usual: Clauses, what: str) -> str:
    """An order that does not steer her, such as one to shoot, leaves her usual move as it is."""
    named = (verb for verb in editor.language.verbs if f"{what} ".startswith(f"{verb.name} "))
    verb = max(named, key=lambda each: len(each.name), default=None)
    moves = [str(each) for each in usual if steers(each.verb)] if verb and not steers(verb) else []
    return ", ".join([*moves, what])


def _with(branch: Clauses, shots: Clauses) -> Clauses:
    kinds = {each.verb.kind for each in branch}
    return (*branch, *(each for each in shots if each.verb.kind not in kinds))


def _ended(step: Step, how: str, what: str) -> str:
    """With a fallback or a heading on an order that can take it: one that has none, if any."""
    takers = [each for branch in step.branches for each in branch if _takes(each, how)]
    if not takers:
        return ""
    old = min(takers, key=lambda each: bool(each.fallback) or each.heading is not None)
    new = replace(old, fallback=what) if how == "or" else replace(old, heading=float(what))
    clauses, otherwise = (
        tuple(new if each is old else each for each in branch)
        for branch in (step.clauses, step.otherwise)
    )
    return str(replace(step, clauses=clauses, otherwise=otherwise))


def _takes(clause: Clause, how: str) -> bool:
    verb = clause.verb
    if how == "or":
        return bool(clause.target) and verb.takes == ("enemy",) and verb.lasts
    return how == "facing" and verb.name == "to"
