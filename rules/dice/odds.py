"""The chances of a dice rule's outcomes, found by following every branch of it."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Generic, TypeVar

from rules.dice.dice import Dice, Die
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


class _Path:
    """A source that follows given choices, then takes the first branch and notes the others."""

    def __init__(self, choices: tuple[int, ...]) -> None:
        self.chance = Fraction(1)
        self.forks: list[tuple[int, ...]] = []
        self._choices = choices
        self._depth = 0

    def face(self, die: Die) -> int:
        alike: dict[Hashable, list[int]] = defaultdict(list)
        for face in range(1, die.sides + 1):
            alike[die.meaning(face)].append(face)
        branches = list(alike.values())
        if self._depth == len(self._choices):
            self.forks += [(*self._choices, other) for other in range(1, len(branches))]
            self._choices += (0,)
        faces = branches[self._choices[self._depth]]
        self._depth += 1
        self.chance *= Fraction(len(faces), die.sides)
        return faces[0]


def odds(rule: Callable[[Dice], T], budget: int = BRANCH_BUDGET) -> Odds[T]:
    """Exact, unless the rule has more branches than the budget: then simulated."""
    chances: dict[T, Fraction] = defaultdict(Fraction)
    waiting: list[tuple[int, ...]] = [()]
    for _ in range(budget):
        path = _Path(waiting.pop())
        outcome = rule(Dice(path))
        chances[outcome] += path.chance
        waiting += path.forks
        if not waiting:
            return Odds(dict(chances))
    source = Fresh(Random(0))
    seen = Counter(rule(Dice(source)) for _ in range(TRIALS))
    margin = 1.96 * math.sqrt(0.25 / TRIALS)
    return Odds({outcome: Fraction(n, TRIALS) for outcome, n in seen.items()}, margin)
