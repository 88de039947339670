"""Why a plan came to what it did, for the preview and the report."""

from rules.battle.plans.helm import InHand
from rules.orders.plans import lead_of, wording_of


def choice_made(hers: InHand) -> str:
    """Which branch holds, and which target is taken. Nothing, if there was no choice to make."""
    step, reasons = hers.plan.steps[0], []
    if step.condition:
        reasons.append(step.condition.read_back(hers.holds, hers.order.ship))
    written = lead_of(hers.branch)
    if written.fallback and hers.lead.target == written.fallback:
        reasons.append(f"{written.target} is out of range and {written.fallback} is not")
    return f"{', and '.join(reasons)}, so “{wording_of(hers.clauses)}”" if reasons else ""
