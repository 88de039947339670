"""Add to the order that the chosen ships have, to make a plan of it."""

from dataclasses import replace

from rules.battle.touch.draft_editor import DraftEditor
from rules.orders.plans import Plan

# Parts how an order is added from the order itself, as in "then>ram B1" and "if burning>withdraw".
ADDING = ">"


def extended(editor: DraftEditor, addition: str) -> str:
    """The wording of the whole plan with this added to its last step, or nothing."""
    (how, _, what), plan = addition.partition(ADDING), editor.plan_so_far
    if not plan:
        return f"{what} {how}, otherwise hold" if how.startswith("if ") else ""
    *earlier, last = plan.steps
    if how == "then":
        return f"{plan}, later {what}"
    if how == "drop":
        return str(Plan(tuple(earlier))) if earlier else ""
    if how == "for":
        return str(Plan((*earlier, last.lasting(float(what)))))
    before = f"{Plan(tuple(earlier))}, later " if earlier else ""
    if how.startswith("if "):
        return "" if last.condition else f"{before}{what} {how}, otherwise {last}"
    # A fallback or a heading goes on the last order that is written.
    *others, clause = last.branches[-1]
    if how == "facing" and clause.verb.name == "to":
        clause = replace(clause, heading=float(what))
    elif how == "or" and clause.target and clause.verb.takes == ("enemy",):
        clause = replace(clause, fallback=what)
    else:
        return ""
    branch = (*others, clause)
    step = replace(last, otherwise=branch) if last.condition else replace(last, clauses=branch)
    return f"{before}{step}"
