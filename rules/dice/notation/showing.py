"""Format rolled dice for a message."""

from collections import Counter
from typing import NamedTuple

from rules.dice.notation.rolling import Fallen, Handful, Stage
from rules.dice.notation.terms import Expression, Pool
from rules.dice.notation.wording import unit

_MOST_TALLIED = 20
_BIG = 20


class Marks(NamedTuple):
    """Formats for a die that passes its target, for one that is set aside, and for a result."""

    passed: str
    aside: str
    result: str


PLAIN = Marks("{}*", "({})", "{}")


def result(expression: Expression, sets: list[list[Stage]]) -> str:
    """Such as "5 hits". For repeats, what they come to together."""
    counts = unit(expression)
    if len(sets) == 1:
        return _amount(sets[0][-1].total, counts)
    total = sum(stages[-1].total for stages in sets)
    return f"{_amount(total, 'successes' if counts == 'success' else counts)} in all"


def lines(
    expression: Expression, sets: list[list[Stage]], marks: Marks = PLAIN, brief: bool = False
) -> list[str]:
    """A line for each stage, or with repeats for each set. `brief` tallies the dice."""
    if len(sets) == 1:
        return _stages(sets[0], marks, brief)
    return [
        f"Set {number}: {marks.result.format(_amount(stages[-1].total, unit(expression)))} · "
        + "; ".join(_stages(stages, marks, brief))
        for number, stages in enumerate(sets, 1)
    ]


def tallies(sets: list[list[Stage]], marks: Marks) -> list[str]:
    """A count of each face, for the handfuls that are too big to count by eye."""
    return [
        _handful(handful, marks, brief=True, among_others=False)
        for stage in (sets[0] if len(sets) == 1 else ())
        for handful in stage.handfuls
        if len(handful.dice) >= _BIG and handful.pool.sides <= _MOST_TALLIED
    ]


def _amount(total: int, counts: str) -> str:
    number = str(total).replace("-", "−")
    if counts == "success":
        return "Success" if total else "Failure"
    if counts == "total":
        return number
    one = {"hits": "hit", "wounds": "wound", "successes": "success"}.get(counts, counts)
    return f"{number} {one if total == 1 else counts}"


def _stages(stages: list[Stage], marks: Marks, brief: bool) -> list[str]:
    return [line for stage in stages if (line := _stage(stage, len(stages) > 1, marks, brief))]


def _stage(stage: Stage, chained: bool, marks: Marks, brief: bool) -> str:
    handfuls = stage.handfuls
    if stage.name == "damage":
        handfuls = _gathered(handfuls)
    parts = [_handful(each, marks, brief, len(handfuls) > 1) for each in handfuls if each.dice]
    if stage.checks and not stage.name:
        parts += [f"total {total}" for total, _ in stage.checks]
    if not parts:
        return ""
    name = f"{stage.name.capitalize()} " if stage.name not in ("", "then") else ""
    unsaved = " unsaved" if stage.name == "save" else ""
    left = f" → {stage.total}{unsaved}" if chained else ""
    return name + " · ".join(parts) + left


def _gathered(handfuls: list[Handful]) -> list[Handful]:
    """The same dice, rolled for each of several hits, as one handful."""
    gathered: dict[int, Handful] = {}
    for pool, dice, worth in handfuls:
        so_far = gathered.get(id(pool), Handful(pool, [], 0))
        so_far.dice.extend(dice)
        gathered[id(pool)] = so_far._replace(worth=so_far.worth + worth)
    return list(gathered.values())


def _handful(handful: Handful, marks: Marks, brief: bool, among_others: bool) -> str:
    pool, dice, worth = handful
    if pool.order:
        dice = sorted(dice, key=lambda die: die.value * pool.order)
    if not brief:
        shown = " ".join([_die(die, pool, marks) for die in dice])
    elif len(tally := Counter(die.value for die in dice if not die.dropped)) <= _MOST_TALLIED:
        shown = ", ".join(f"{_marked(str(n), n, pool, marks)} ×{tally[n]}" for n in sorted(tally))
    else:
        shown = f"{len(dice)} dice, from {min(tally)} to {max(tally)}"
    subtotal = f" = {worth}" if among_others and (len(dice) > 1 or pool.target or pool.each) else ""
    return f"{pool.die}: {shown}{subtotal}"


def _die(die: Fallen, pool: Pool, marks: Marks) -> str:
    if die.dropped:
        return marks.aside.format(_run(die, PLAIN))
    shown = _run(die, marks) if die.earlier or die.exploded else str(die.face)
    return _marked(shown, die.value, pool, marks) if pool.target else shown


def _run(die: Fallen, marks: Marks) -> str:
    """Such as "(1)6!+3": a 1 rerolled to a 6, which exploded and added a 3."""
    earlier = marks.aside.format(",".join(map(str, die.earlier))) + "→" if die.earlier else ""
    added = "".join([f"+{_run(extra, marks)}" for extra in die.added])
    exploded = "!" if die.exploded else ""
    return f"{earlier}{die.face}{exploded}{added}"


def _marked(shown: str, value: int, pool: Pool, marks: Marks) -> str:
    return marks.passed.format(shown) if pool.target and pool.worth(value) else shown
