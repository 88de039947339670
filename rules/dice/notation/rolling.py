"""Rolling an expression. Faces are taken as on a table: a handful, its rerolls, its explosions."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from rules.dice.notation.terms import (
    AVERAGE,
    DIGITS,
    EXPLOSIONS,
    Check,
    Counted,
    Expression,
    Pool,
    Term,
    combined,
)

# From a die's sides and what it is rolled for, to its face.
Thrower = Callable[[int, str], int]


@dataclass(slots=True)
class Fallen:
    """One die as it lies."""

    face: int
    # The faces that it showed before it was rerolled.
    earlier: list[int] | None = None
    exploded: bool = False
    # The dice that its explosions added to it.
    added: tuple["Fallen", ...] = ()
    dropped: bool = False

    @property
    def value(self) -> int:
        return self.face + sum(die.face for die in self.added) if self.added else self.face


class Handful(NamedTuple):
    pool: Pool
    dice: list[Fallen]
    worth: int


@dataclass(slots=True)
class Stage:
    """The first roll, a step after it, or the damage."""

    name: str
    handfuls: list[Handful] = field(default_factory=list)
    # Each total that was tested, and whether it passed.
    checks: list[tuple[int, bool]] = field(default_factory=list)
    total: int = 0


def thrower(chance: Random) -> Thrower:
    # One draw a die, where `randrange` may take several. The bias is under 1 in 10**16.
    return lambda sides, _: chance.getrandbits(64) % sides + 1


def roll(expression: Expression, throw: Thrower) -> list[list[Stage]]:
    return [roll_once(expression, throw) for _ in range(expression.repeats)]


def roll_once(expression: Expression, throw: Thrower) -> list[Stage]:
    """The last stage holds the result."""
    stage = Stage("")
    stage.total = _value(expression.first, throw, stage)
    stages = [stage]
    for name, die in expression.steps:
        count = max(0, stages[-1].total)
        handful = _handful(die, count, throw, name)
        left = count - handful.worth if name == "save" else handful.worth
        stages.append(Stage(name, [handful], total=left))
    if expression.damage is not None:
        stage = Stage("damage")
        stage.total = sum(_value(expression.damage, throw, stage) for _ in range(stages[-1].total))
        stages.append(stage)
    return stages


def _value(term: Term, throw: Thrower, stage: Stage) -> int:
    if isinstance(term, int):
        return term
    if isinstance(term, Pool):
        stage.handfuls.append(_handful(term, term.count, throw, stage.name or "the roll"))
        return stage.handfuls[-1].worth
    if isinstance(term, Check):
        total = _value(term.total, throw, stage)
        stage.checks.append((total, passed := term.target.passes(total)))
        return int(passed)
    if isinstance(term, Counted):
        count = max(0, _value(term.number, throw, stage))
        stage.handfuls.append(_handful(term.pool, count, throw, stage.name or "the roll"))
        return stage.handfuls[-1].worth
    return combined(_value(term.left, throw, stage), term.sign, _value(term.right, throw, stage))


def _handful(pool: Pool, count: int, throw: Thrower, why: str) -> Handful:
    dice = _wave(pool, count, throw, why)
    if pool.explode:
        _explode(pool, pool.explode.passes, dice, throw)
    if pool.drops:
        ranked = sorted(dice, key=lambda die: die.value)
        for die in ranked[: pool.drop_low] + ranked[count - pool.drop_high :]:
            die.dropped = True
    values = [die.value if die.added else die.face for die in dice if not die.dropped]
    return Handful(pool, dice, sum(map(pool.worth, values) if pool.target or pool.each else values))


def _wave(pool: Pool, count: int, throw: Thrower, why: str) -> list[Fallen]:
    dice = list(map(Fallen, _faces(pool, count, throw, why)))
    if pool.reroll:
        _reroll(pool, dice, throw)
    return dice


def _reroll(pool: Pool, dice: list[Fallen], throw: Thrower) -> None:
    rerolls = pool.rerolls
    again = [die for die in dice if rerolls(die.face)]
    while again:
        for die, face in zip(again, _faces(pool, len(again), throw, "a reroll"), strict=True):
            die.earlier = die.earlier or []
            die.earlier.append(die.face)
            die.face = face
        again = [die for die in again if rerolls(die.face)] if pool.until_clear else []


def _explode(
    pool: Pool, explodes: Callable[[int], bool], dice: list[Fallen], throw: Thrower
) -> None:
    # Each die just rolled, with the one that its run of explosions began from.
    latest = [(die, die) for die in dice]
    for _ in range(EXPLOSIONS):
        if not (bursting := [(die, first) for die, first in latest if explodes(die.face)]):
            return
        extras = _wave(pool, len(bursting), throw, "an explosion")
        latest = []
        for (die, first), extra in zip(bursting, extras, strict=True):
            die.exploded = True
            latest.append((extra, first))
            if pool.compound:
                first.added += (extra,)
            else:
                dice.append(extra)


def _faces(pool: Pool, count: int, throw: Thrower, why: str) -> list[int]:
    if digits := DIGITS.get(pool.sides):
        return [int("".join(str(throw(6, f"the {d}")) for d in digits)) for _ in range(count)]
    if pool.average:
        return [AVERAGE[throw(6, why) - 1] for _ in range(count)]
    return [throw(pool.sides, why) for _ in range(count)]
