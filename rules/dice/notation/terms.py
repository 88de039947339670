"""The parts of a parsed roll, and the limits on its size."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import filterfalse, product
from typing import Literal, NamedTuple

LONGEST = 200
LONGEST_LABEL = 100
MOST_DICE = 1000
MOST_SIDES = 1000
MOST_REPEATS = 50
MOST_ROLLS = 10
DEEPEST = 10
MOST_WORK = 25_000
LARGEST = 1_000_000_000
# Rolls and odds stop at the same depth, so the odds are exactly those of the roll.
EXPLOSIONS = 10

LIMITS = (
    f"Limits: {LONGEST} characters and a label of {LONGEST_LABEL}, {MOST_DICE:,} dice at once, "
    f"{MOST_SIDES:,} sides, {MOST_REPEATS} repeats, brackets {DEEPEST} deep, "
    f"and {MOST_WORK:,} dice in all."
)
# A d66 and a d666 are a d6 for each digit.
DIGITS = {66: ("tens", "units"), 666: ("hundreds", "tens", "units")}
_DIGIT_FACES = {
    sides: tuple(int("".join(face)) for face in product("123456", repeat=len(digits)))
    for sides, digits in DIGITS.items()
}
# What each face of a d6 counts as, so that a real average die's faces can be typed as they are.
AVERAGE = (3, 2, 3, 4, 5, 4)


class Test(NamedTuple):
    sign: Literal[">=", "<=", "="]
    number: int

    def passes(self, score: int) -> bool:
        if self.sign == ">=":
            return score >= self.number
        return score <= self.number if self.sign == "<=" else score == self.number


@dataclass(slots=True)
class Pool:
    """Dice of one kind. They are rerolled, exploded, kept, modified and counted, in that order."""

    count: int
    sides: int
    # On the face as it was rolled. "Misses" is whatever fails the target.
    reroll: Test | Literal["misses"] | None = None
    until_clear: bool = False
    explode: Test | None = None
    # An explosion adds to its die, where otherwise it is one more die.
    compound: bool = False
    drop_low: int = 0
    drop_high: int = 0
    each: int = 0
    # With a target the pool is worth its hits, and without one its sum.
    target: Test | None = None
    average: bool = False
    # How the dice are shown: 1 for rising, -1 for falling, 0 as they fell.
    order: int = 0

    @property
    def die(self) -> str:
        return "dAv" if self.average else f"d{self.sides}"

    @property
    def faces(self) -> range | tuple[int, ...]:
        """In rising order. A face that the die has twice is here twice."""
        if self.average:
            return tuple(sorted(AVERAGE))
        return _DIGIT_FACES.get(self.sides) or range(1, self.sides + 1)

    @property
    def standing(self) -> range | tuple[int, ...]:
        """The faces that a die can be left showing."""
        return tuple(filterfalse(self.rerolls, self.faces)) if self.until_clear else self.faces

    @property
    def kept(self) -> int:
        return self.count - self.drop_low - self.drop_high

    @property
    def drops(self) -> bool:
        return bool(self.drop_low or self.drop_high)

    @property
    def rerolls(self) -> Callable[[int], bool]:
        """Whether a face is rerolled."""
        if isinstance(self.reroll, Test):
            return self.reroll.passes
        return lambda face: self.reroll is not None and not self.worth(face)

    def worth(self, face: int) -> int:
        """What a die that is kept adds to the result."""
        score = face + self.each
        return int(self.target.passes(score)) if self.target else score


class Sum(NamedTuple):
    left: "Term"
    sign: Literal["+", "-", "*", "/"]
    right: "Term"


class Check(NamedTuple):
    """A total against a target: 1 if it passes, and 0 if not."""

    total: "Term"
    target: Test


class Counted(NamedTuple):
    """As many dice as another roll comes to, as in `(d3)d6`."""

    number: "Term"
    # Its own count is not used.
    pool: Pool

    @property
    def target(self) -> Test | None:
        return self.pool.target


Term = int | Pool | Sum | Check | Counted


class ChainedRoll(NamedTuple):
    """A roll of one die for each success so far."""

    name: Literal["then", "hit", "wound", "save"]
    # Its count is 1.
    die: Pool


class Expression(NamedTuple):
    first: Term
    steps: tuple[ChainedRoll, ...] = ()
    # Rolled for each success that is left.
    damage: Term | None = None
    repeats: int = 1
    label: str = ""

    @property
    def explodes(self) -> bool:
        return any(map(_explodes, (self.first, self.damage, *(step.die for step in self.steps))))


def _explodes(term: Term | None) -> bool:
    if isinstance(term, Counted):
        return _explodes(term.number) or _explodes(term.pool)
    if isinstance(term, Check):
        return _explodes(term.total)
    if isinstance(term, Sum):
        return _explodes(term.left) or _explodes(term.right)
    return isinstance(term, Pool) and term.explode is not None


def counts_hits(term: Term) -> bool:
    return isinstance(term, Pool | Counted) and term.target is not None


def combined(left: int, sign: str, right: int) -> int:
    if sign == "+":
        return left + right
    if sign == "-":
        return left - right
    return left * right if sign == "*" else left // right
