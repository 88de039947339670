"""The chances of a dice rule's outcomes, found by following every branch of it."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any, Generic, TypeVar

from rules.dice.dice import Dice, Die, Walker
from rules.dice.sources import Fresh

T = TypeVar("T", bound=Hashable)

BRANCH_BUDGET = 20_000
TRIALS = 10_000


@dataclass(frozen=True)
class Odds(Generic[T]):
    chances: dict[T, Fraction]
    # When simulated: each chance is this close to the truth, 19 times in 20.
    margin: float | None = None

    @property
    def exact(self) -> bool:
        return self.margin is None

    def of(self, wanted: Callable[[T], bool]) -> Fraction:
        return sum((p for outcome, p in self.chances.items() if wanted(outcome)), Fraction())

    def mean(self, amount: Callable[[T], int]) -> Fraction:
        """The average of an amount, such as casualties, over all the outcomes."""
        return sum((p * amount(outcome) for outcome, p in self.chances.items()), Fraction())


class _TooMany(Exception):
    """The budget of branches is spent."""


class _Survey:
    """Walks a rule, and the loops inside it, on one budget."""

    def __init__(self, budget: int) -> None:
        self._budget = budget

    def weigh(self, rule: Callable[[Dice], T]) -> dict[T, Fraction]:
        chances: dict[T, Fraction] = defaultdict(Fraction)
        waiting: list[tuple[int, ...]] = [()]
        loops: dict[tuple[int, ...], list[Any]] = {}
        while waiting:
            self._budget -= 1
            if self._budget < 0:
                raise _TooMany
            path = _Path(waiting.pop(), self, loops)
            outcome = rule(Dice(path))
            chances[outcome] += path.chance
            waiting += path.forks
        return dict(chances)

    def repeated(self, times: int, start: T, step: Callable[[T, Dice], T]) -> dict[T, Fraction]:
        states = {start: Fraction(1)}
        onward: dict[T, dict[T, Fraction]] = {}
        for _ in range(times):
            after: dict[T, Fraction] = defaultdict(Fraction)
            for state, chance in states.items():
                if state not in onward:
                    onward[state] = self.weigh(partial(step, state))
                for following, share in onward[state].items():
                    after[following] += chance * share
            states = after
        return states

    def settled(self, attempt: Callable[[Dice], T | None]) -> dict[T, Fraction]:
        kept = {result: p for result, p in self.weigh(attempt).items() if result is not None}
        return {result: p / sum(kept.values()) for result, p in kept.items()}


class _Path(Walker):
    """A source that follows given choices, then takes the first branch and notes the others."""

    def __init__(
        self, choices: tuple[int, ...], survey: _Survey, loops: dict[tuple[int, ...], list[Any]]
    ) -> None:
        self.chance = Fraction(1)
        self.forks: list[tuple[int, ...]] = []
        self._choices = choices
        self._depth = 0
        self._survey = survey
        # The ways out of each loop, by the choices that lead to it: other paths share them.
        self._loops = loops

    def face(self, die: Die) -> int:
        alike: dict[Hashable, list[int]] = defaultdict(list)
        for face in range(1, die.sides + 1):
            alike[die.meaning(face)].append(face)
        faces = list(alike.values())[self._branch(len(alike))]
        self.chance *= Fraction(len(faces), die.sides)
        return faces[0]

    def repeat(self, times: int, state: T, step: Callable[[T, Dice], T]) -> T:
        return self._leave(lambda: self._survey.repeated(times, state, step))

    def until(self, attempt: Callable[[Dice], T | None]) -> T:
        return self._leave(lambda: self._survey.settled(attempt))

    def _leave(self, loop: Callable[[], dict[T, Fraction]]) -> T:
        here = self._choices[: self._depth]
        if here not in self._loops:
            self._loops[here] = list(loop().items())
        ways: list[tuple[T, Fraction]] = self._loops[here]
        result, chance = ways[self._branch(len(ways))]
        self.chance *= chance
        return result

    def _branch(self, count: int) -> int:
        if self._depth == len(self._choices):
            self.forks += [(*self._choices, other) for other in range(1, count)]
            self._choices += (0,)
        self._depth += 1
        return self._choices[self._depth - 1]


def odds(rule: Callable[[Dice], T], budget: int = BRANCH_BUDGET) -> Odds[T]:
    """The chance of each outcome: exact, or simulated if the rule has more branches than
    `budget`.
    """
    with suppress(_TooMany):
        return Odds(_Survey(budget).weigh(rule))
    source = Fresh(Random(0))
    seen = Counter(rule(Dice(source)) for _ in range(TRIALS))
    return Odds({outcome: Fraction(n, TRIALS) for outcome, n in seen.items()}, margin_of(TRIALS))


def margin_of(trials: int) -> float:
    """The 95% margin of error of a chance found by simulation."""
    return 1.96 * math.sqrt(0.25 / trials)
