"""The odds of an expression: exact by icepool, which has no limits of its own, within a budget."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product, repeat
from typing import Any

import icepool  # type: ignore[import-untyped]
import numpy as np
from numpy.typing import NDArray

from rules.dice.notation.terms import EXPLOSIONS, Check, Counted, Expression, Pool, Term, combined
from rules.dice.notation.wording import unit
from rules.dice.odds import TRIALS, Odds, margin_of
from rules.dice.spread import Part, Row, average, precisely, totals
from rules.words import counted

# In products of two weights.
BUDGET = 5_000_000
# Python will not write out a much longer fraction.
_MOST_BITS = 12_000
_MOST_OUTCOMES = 20_000
_SIMULATED_DICE = 2_000_000
_BATCH = 100

# An `icepool.Die`, which has no types.
Die = Any
Values = NDArray[Any]


class _TooMany(Exception):
    """The budget is spent."""


def chances(expression: Expression, budget: int = BUDGET) -> Odds[int]:
    """Of one set, if the roll is repeated."""
    with suppress(_TooMany):
        die = _Reckoner(budget).whole(expression)
        whole = die.denominator()
        return Odds({total: Fraction(weight, whole) for total, weight in die.items() if weight})
    return _Sampler().odds(expression)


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


class _Sampler:
    """Many rolls at once, with nothing kept of them but their totals."""

    def __init__(self) -> None:
        self._chance, self._spent = np.random.default_rng(0), 0
        self._tables: dict[int, tuple[Values, Values, Values]] = {}

    def odds(self, expression: Expression) -> Odds[int]:
        seen: Counter[int] = Counter()
        while (trials := seen.total()) < TRIALS and self._spent < _SIMULATED_DICE:
            totals = self._term(expression.first, _BATCH)
            for name, pool in expression.steps:
                counts = totals.clip(0)
                passes = _runs(counts, self._worths(pool, counts.sum()))
                totals = counts - passes if name == "save" else passes
            if expression.damage is not None:
                totals = _runs(totals.clip(0), self._term(expression.damage, totals.clip(0).sum()))
            seen.update(totals.tolist())
        return Odds({n: Fraction(seen[n], trials) for n in sorted(seen)}, margin_of(trials))

    def _term(self, term: Term, size: int) -> Values:
        self._spent += size
        if isinstance(term, int):
            return np.full(size, term)
        if isinstance(term, Pool):
            worths = self._worths(term, (size, term.count))
            return np.asarray(worths[:, term.drop_low : term.count - term.drop_high].sum(axis=1))
        if isinstance(term, Check):
            return np.array([*map(term.target.passes, self._term(term.total, size))], dtype=int)
        if isinstance(term, Counted):
            counts = self._term(term.number, size).clip(0)
            return _runs(counts, self._worths(term.pool, counts.sum()))
        left, right = (self._term(each, size).tolist() for each in (term.left, term.right))
        return np.array([*map(combined, left, repeat(term.sign), right)], dtype=int)

    def _worths(self, pool: Pool, shape: Any) -> Values:
        """Of dice with their explosions. If some are to be dropped, each row is in order."""
        if id(pool) not in self._tables:
            self._tables[id(pool)] = _table(pool)
        bounds, adds, bursts = self._tables[id(pool)]
        sums = np.zeros(shape, dtype=int)
        live = np.arange(sums.size)
        for _ in range(1 + EXPLOSIONS):
            places = bounds.searchsorted(self._chance.random(len(live)), side="right")
            sums.ravel()[live] += adds[places]
            self._spent += len(live)
            live = live[bursts[places]]
        if not pool.compound and not pool.drops:
            return sums
        worths = np.array([*map(pool.worth, range(sums.max(initial=0) + 1))])
        return np.asarray(worths[np.sort(sums) if pool.drops else sums])


def _table(pool: Pool) -> tuple[Values, Values, Values]:
    """For each face: where its share ends, what it adds to its die, and whether it explodes."""
    die = _settled(pool)
    adds = list(die) if pool.compound or pool.drops else [*map(pool.worth, die)]
    bursts = [bool(pool.explode and pool.explode.passes(face)) for face in die]
    return np.cumsum(die.quantities()) / die.denominator(), np.array(adds), np.array(bursts)


def _runs(counts: Values, values: Values) -> Values:
    """The sum of each run of so many values."""
    sums = np.concatenate(([0], values.cumsum()))
    return np.asarray(np.diff(sums[counts.cumsum()], prepend=0))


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
        bursting, standing = Counter[int](), Counter[int]()
        for shown, weight in face.items():
            explodes = pool.explode and pool.explode.passes(shown)
            (bursting if explodes else standing)[pool.worth(shown)] += weight
        run = bursting + standing
        for _ in range(EXPLOSIONS):
            self._spend(60 * len(run), 0)
            whole, run = run.total(), _added(bursting, run)
            run.update({worth: weight * whole for worth, weight in standing.items()})
        return self._made(run).simplify()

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
                self._spend(4 * (last - placed + 1) * (len(sums) + 10 + count / 5), bits)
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
        if sign == "+":
            return self._made(_added(dict(left.items()), dict(right.items())))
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


def _added(one: Mapping[int, int], other: Mapping[int, int]) -> Counter[int]:
    """The weight of each sum. Laid side by side in two long numbers, they take one product."""
    if not one or not other:
        return Counter()
    low, high = min(one) + min(other), max(one) + max(other)
    if min(len(one), len(other)) < 8 or high - low > 4 * (len(one) + len(other)):
        sums: Counter[int] = Counter()
        for (left, weight), (right, share) in product(one.items(), other.items()):
            sums[left + right] += weight * share
        return sums
    width = (sum(one.values()) * sum(other.values())).bit_length() // 8 + 1

    def packed(weights: Mapping[int, int]) -> int:
        row = (weights.get(n, 0) for n in range(min(weights), max(weights) + 1))
        return int.from_bytes(b"".join(each.to_bytes(width, "little") for each in row), "little")

    data = (packed(one) * packed(other)).to_bytes(width * (high - low + 1), "little")
    cut = (int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width))
    return Counter({total: weight for total, weight in enumerate(cut, low) if weight})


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
