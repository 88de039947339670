"""The odds of an expression: exact by icepool, which has no limits of its own, within a budget."""

import math
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any

import icepool  # type: ignore[import-untyped]

from rules.dice.notation.rolling import roll_once
from rules.dice.notation.terms import EXPLOSIONS, Check, Counted, Expression, Pool, Term, combined
from rules.dice.notation.wording import unit
from rules.dice.odds import TRIALS, Odds, margin_of
from rules.dice.spread import Part, Row, average, precisely, totals
from rules.words import counted

# In products of two weights. A second or so.
BUDGET = 5_000_000
# Python will not write out a much longer fraction.
_MOST_BITS = 12_000
_MOST_OUTCOMES = 20_000
_SIMULATED_DICE = 1_000_000

# An `icepool.Die`, which has no types.
Die = Any


class _TooMany(Exception):
    """The budget is spent."""


def chances(expression: Expression, budget: int = BUDGET) -> Odds[int]:
    """Of one set, if the roll is repeated."""
    with suppress(_TooMany):
        die = _Reckoner(budget).whole(expression)
        whole = die.denominator()
        return Odds({total: Fraction(weight, whole) for total, weight in die.items() if weight})
    return _simulated(expression)


def summed_up(expression: Expression, found: Odds[int]) -> tuple[Part, str]:
    """The rows of a short table, and a sentence on the whole."""
    part, count = totals(unit(expression), found.chances), len(found.chances)
    ends = f"from {min(found.chances)} to {max(found.chances)}".replace("-", "−")
    seen = counted(count, "outcome") if found.exact else "Outcomes seen"
    scope = "In one set: " if expression.repeats > 1 else ""
    if part.name == "success":
        passes = found.of(bool)
        rows = [Row("success", passes), Row("failure", 1 - passes)]
        return Part("result", rows), f"{scope}{precisely(passes)} to succeed."
    return part, f"{scope}{seen} {ends}, on average {average(part.mean or 0)}."


def _simulated(expression: Expression) -> Odds[int]:
    fraction, spent = Random(0).random, 0

    def throw(sides: int, why: str) -> int:
        nonlocal spent
        spent += 1
        return int(fraction() * sides) + 1

    seen: Counter[int] = Counter()
    trials = 0
    while trials < TRIALS and spent < _SIMULATED_DICE:
        stages = roll_once(expression, throw)
        seen[stages[-1].total] += 1
        trials += 1
        # A handful costs as much as a few dice, and a success costs though its damage is no dice.
        spent += sum(3 * len(stage.handfuls) for stage in stages)
        spent += sum(abs(stage.total) for stage in stages[:-1])
    return Odds({n: Fraction(seen[n], trials) for n in sorted(seen)}, margin_of(trials))


class _Reckoner:
    def __init__(self, budget: int) -> None:
        self._budget: float = budget

    def whole(self, expression: Expression) -> Die:
        if not expression.steps and expression.damage is None:
            return self._term(expression.first)
        # What one success comes to by the end, worked from the end backwards.
        onward = self._term(1 if expression.damage is None else expression.damage)
        for name, pool in reversed(expression.steps):
            passes = self._one(pool)
            onward = self._for_each(1 - passes if name == "save" else passes, onward)
        first = expression.first
        if isinstance(first, Pool) and first.target and not first.drops:
            return self._times(first.count, self._for_each(self._one(first), onward))
        return self._for_each(self._term(first), onward)

    def _term(self, term: Term) -> Die:
        if isinstance(term, int):
            return icepool.Die([term])
        if isinstance(term, Pool):
            return self._kept(term) if term.drops else self._times(term.count, self._one(term))
        if isinstance(term, Check):
            return self._term(term.total).map(lambda total: int(term.target.passes(total)))
        if isinstance(term, Counted):
            return self._for_each(self._term(term.number), self._one(term.pool))
        return self._pair(self._term(term.left), term.sign, self._term(term.right))

    def _one(self, pool: Pool) -> Die:
        """What one die is worth, with all that it explodes into."""
        face = _settled(pool)
        if not pool.explode:
            return face.map(pool.worth).simplify()
        if pool.compound:
            return self._compounded(pool).map(pool.worth).simplify()
        return self._exploded(pool, face)

    def _compounded(self, pool: Pool) -> Die:
        face = _settled(pool)
        return self._exploded(replace(pool, each=0, target=None), face) if pool.explode else face

    def _exploded(self, pool: Pool, face: Die) -> Die:
        run = face.map(pool.worth)
        for _ in range(EXPLOSIONS):
            weights: Counter[int] = Counter()
            for shown, weight in face.items():
                if pool.explode and pool.explode.passes(shown):
                    self._spend(len(run), _bits(run))
                    for rest, share in run.items():
                        weights[pool.worth(shown) + rest] += weight * share
                else:
                    weights[pool.worth(shown)] += weight * run.denominator()
            run = self._made(weights)
        return run.simplify()

    def _kept(self, pool: Pool) -> Die:
        """Face by face from the end that is kept. icepool's pools recurse once for each face."""
        die, count = self._compounded(pool), pool.count
        from_top = pool.drop_low > pool.drop_high
        skip, bits = min(pool.drop_low, pool.drop_high), count * _bits(die)
        last, unseen = skip + pool.kept, die.denominator()
        # The weight of each sum so far, by how many dice have shown the faces so far.
        states: dict[int, Counter[int]] = {0: Counter({0: 1})}
        done: Counter[int] = Counter()
        for face, weight in sorted(die.items(), reverse=from_top):
            worth, after = pool.worth(face), defaultdict[int, Counter[int]](Counter)
            for placed, sums in states.items():
                self._spend((last - placed + 1) * (len(sums) + 10 + count / 5), bits)
                left = count - placed
                filling = unseen**left
                for more in range(last - placed):
                    ways = math.comb(left, more) * weight**more
                    filling -= ways * (unseen - weight) ** (left - more)
                    added = worth * max(0, placed + more - max(placed, skip))
                    onto = after[placed + more]
                    for total, share in sums.items():
                        onto[total + added] += share * ways
                # Every other way fills the last place that is kept, and the rest do not matter.
                for total, share in sums.items():
                    done[total + worth * (last - max(placed, skip))] += share * filling
            states, unseen = after, unseen - weight
        return self._made(done)

    def _times(self, count: int, die: Die) -> Die:
        """By halves: icepool's own way recurses once for each die."""
        self._spend(0, count * _bits(die))
        if count == 1:
            return die
        # The last addition is the dearest, so find out now whether it can be afforded.
        if (count // 2 * (len(die) - 1)) ** 2 > self._budget:
            raise _TooMany
        half = self._times(count // 2, die)
        both = self._pair(half, "+", half)
        return self._pair(both, "+", die) if count % 2 else both

    def _for_each(self, counts: Die, die: Die) -> Die:
        most = max(0, counts.max_outcome())
        self._spend(most, most * _bits(die) + _bits(counts))
        counts, total = counts.map(lambda count: max(0, count)), icepool.Die([0])
        weights: Counter[int] = Counter()
        for count in range(most + 1):
            total = self._pair(total, "+", die) if count else total
            if scale := counts.quantity(count) * die.denominator() ** (most - count):
                for outcome, weight in total.items():
                    weights[outcome] += weight * scale
        return self._made(weights).simplify()

    def _pair(self, left: Die, sign: str, right: Die) -> Die:
        pairs = len(left) * len(right)
        self._spend(pairs + 100, _bits(left) + _bits(right))
        if sign == "*" and pairs > 10 * _MOST_OUTCOMES:
            raise _TooMany
        die: Die = combined(left, sign, right)
        self._count(len(die))
        return die

    def _made(self, weights: Counter[int]) -> Die:
        self._count(len(weights))
        return icepool.Die(weights)

    def _count(self, outcomes: int) -> None:
        self._spend(10 * outcomes, 0)
        if outcomes > _MOST_OUTCOMES:
            raise _TooMany

    def _spend(self, products: float, bits: float) -> None:
        self._budget -= products * (1 + (bits / 1500) ** 2)
        if self._budget < 0 or bits > _MOST_BITS:
            raise _TooMany


def _settled(pool: Pool) -> Die:
    """A die after its rerolls."""
    faces = pool.faces
    clear = [face for face in faces if not pool.rerolls(face)]
    if pool.until_clear or len(clear) == len(faces):
        return icepool.Die(clear)
    again = len(faces) - len(clear)
    weights = [again if pool.rerolls(face) else again + len(faces) for face in faces]
    return icepool.Die(faces, times=weights).simplify()


def _bits(die: Die) -> float:
    return math.log2(die.denominator())
