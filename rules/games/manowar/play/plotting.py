"""Turn a plotted order, such as `port 45, ahead full`, into a course."""

from collections.abc import Sequence

from rules.games.manowar.play.drives import Course, Propulsion, Segment
from rules.games.manowar.verbs import OARS, ROW_AHEAD, SPIN_PORT, SPIN_STARBOARD, UNDER
from rules.orders.language import AHEAD, BACK, PORT, STARBOARD
from rules.orders.order import Clause
from rules.sea.geometry import Pose

# Stands in for a `full` run while the other steps are costed. It is more than the tolerance,
# so that `ahead full` with nothing left does not fit.
_SLIVER = 0.02


def spelt_out(clauses: Sequence[Clause]) -> tuple[Clause, ...]:
    """With `row ahead` as a means and a run."""
    oars = [Clause(OARS)] if any(clause.verb is ROW_AHEAD for clause in clauses) else []
    return (*oars, *(Clause(AHEAD, c.amount) if c.verb is ROW_AHEAD else c for c in clauses))


def plot(clauses: Sequence[Clause], helm: Propulsion) -> list[Segment]:
    """Runs marked `full` share whatever the other steps leave of the move."""
    clauses = [clause for clause in clauses if clause.verb not in UNDER and clause.amount]
    straight = all(clause.verb in (AHEAD, BACK) for clause in clauses)
    steps = [_step(clause, helm, helm.straight if straight else helm.speed) for clause in clauses]
    full = [i for i, each in enumerate(clauses) if each.amount == "full" and each.verb is AHEAD]
    spare = helm.allowance(steps) - sum(map(helm.cost, steps))
    for index in full:
        steps[index] = Segment("run", _SLIVER + max(0.0, spare) / len(full))
    return steps


def asked_for(clauses: Sequence[Clause], helms: Sequence[Propulsion]) -> list[Propulsion]:
    named = {UNDER[clause.verb] for clause in clauses if clause.verb in UNDER}
    return [helm for helm in helms if not named or helm.power in named]


def best_course(
    start: Pose, clauses: Sequence[Clause], helms: Sequence[Propulsion]
) -> Course | None:
    """Under the means that does most of the plot. Sail loses a tie, since it cannot ram."""

    def merit(helm: Propulsion) -> tuple[bool, bool, float]:
        steps = plot(clauses, helm)
        fits, course = not helm.fit(start, steps, heed_wind=False).short, helm.fit(start, steps)
        return fits, not course.aback, round(sum(abs(step.amount) for step in course.steps), 3)

    helm = max(asked_for(clauses, helms), key=merit, default=None)
    return helm.fit(start, plot(clauses, helm)) if helm else None


def clauses_of(steps: Sequence[Segment]) -> list[Clause]:
    """The order that plots these steps, rounded down so that it still fits."""
    clauses: list[Clause] = []
    for kind, amount in steps:
        if kind == "run":
            verb, size = AHEAD if amount > 0 else BACK, int(abs(amount) * 10 + 1e-6) / 10
        else:
            port, starboard = (PORT, STARBOARD) if kind == "curve" else (SPIN_PORT, SPIN_STARBOARD)
            verb, size = starboard if amount > 0 else port, int(abs(amount) + 1e-6)
        if clauses and clauses[-1].verb is verb and isinstance(last := clauses[-1].amount, int):
            clauses[-1] = Clause(verb, last + size)
        elif size:
            clauses.append(Clause(verb, size))
    return clauses


def _step(clause: Clause, helm: Propulsion, allowance: float) -> Segment:
    verb, amount = clause.verb, clause.amount
    if isinstance(amount, str):
        whole = max(helm.astern if verb is BACK else allowance, _SLIVER)
        amount = whole / 2 if amount == "half" else whole if verb is BACK else _SLIVER
    signed = (amount or 0) * (-1 if verb in (BACK, PORT, SPIN_PORT) else 1)
    if verb in (SPIN_PORT, SPIN_STARBOARD):
        return Segment("spin", signed)
    return Segment("curve" if verb in (PORT, STARBOARD) else "run", signed)
