"""Estimate the work in a roll before rolling it, and refuse one that is too large."""

from typing import NamedTuple

from rules.dice.notation.terms import (
    EXPLOSIONS,
    LARGEST,
    MOST_WORK,
    Check,
    Counted,
    Expression,
    Pool,
    Term,
)
from rules.errors import Refusal


class Size(NamedTuple):
    # Dice rolled, with the rerolls and explosions that can be expected.
    work: float
    # The result is never further from 0.
    reach: int


def check_work(*expressions: Expression) -> None:
    if sum(map(_work, expressions)) > MOST_WORK:
        raise Refusal(f"That is too much work: it could take over {MOST_WORK:,} dice in all.")


def _work(expression: Expression) -> float:
    work, reach = _size(expression.first)
    later = [_size(step.die) for step in expression.steps]
    for each in later if expression.damage is None else [*later, _size(expression.damage)]:
        work, reach = work + reach * max(each.work, 1), _bounded(reach * each.reach)
    return work * expression.repeats


def _size(term: Term) -> Size:
    if isinstance(term, Pool):
        return _pool_size(term)
    if isinstance(term, int):
        return Size(0, abs(term))
    if isinstance(term, Check):
        return Size(_size(term.total).work, 1)
    if isinstance(term, Counted):
        number, each = _size(term.number), _pool_size(term.pool)
        return Size(number.work + number.reach * each.work, _bounded(number.reach * each.reach))
    left, right = _size(term.left), _size(term.right)
    if term.sign == "/":
        reach = -(-left.reach // right.reach)
    else:
        reach = left.reach * right.reach if term.sign == "*" else left.reach + right.reach
    return Size(left.work + right.work, _bounded(reach))


def _pool_size(pool: Pool) -> Size:
    rolls, links = 1.0, 1
    if pool.until_clear:
        rolls = len(pool.faces) / len(pool.standing)
    elif pool.reroll:
        rolls = 2
    if pool.explode:
        faces, links = pool.standing, links + EXPLOSIONS
        rolls *= min(links, len(faces) / sum(not pool.explode.passes(face) for face in faces))
    if pool.target:
        reach = 1 if pool.compound else links
    else:
        reach = links * (pool.sides + abs(pool.each))
    return Size(pool.count * rolls, _bounded(pool.kept * reach))


def _bounded(reach: int) -> int:
    if reach > LARGEST:
        raise Refusal(f"That could come to too much: totals go up to {LARGEST:,}.")
    return reach
