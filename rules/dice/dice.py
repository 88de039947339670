"""The dice that rules roll. Every roll is kept, with its reason and its modifiers by name."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from rules.model import Frozen

T = TypeVar("T", bound=Hashable)
Modifiers = Mapping[str, int]

# Only dice that are stuck on one face are rolled again this often.
_MOST_REROLLS = 1000


class Roll(Frozen):
    why: str
    face: int
    sides: int = 6
    modifiers: dict[str, int] = {}
    needs: int | None = None
    # The score was enough, but the face always fails.
    botched: bool = False
    # What a battle's die was derived from, so that it can be checked.
    key: str = ""

    @property
    def score(self) -> int:
        return self.face + sum(self.modifiers.values())

    def sum(self) -> str:
        """Such as "5 +1 larger"."""
        added = (f"{amount:+} {name}" for name, amount in self.modifiers.items())
        return " ".join([str(self.face), *added]).replace(" -", " −")

    def __str__(self) -> str:
        total = f" = {self.score}" if self.modifiers else ""
        needs = f", needs {self.needs}+" if self.needs is not None else ""
        botched = f", but a {self.face} always fails" if self.botched else ""
        return f"{self.why}: {self.sum()}{total}{needs}{botched}"


class Die(NamedTuple):
    """A die about to be rolled."""

    why: str
    sides: int
    key: str
    # What each face would mean, so that odds need follow only the faces that differ.
    meaning: Callable[[int], Hashable]


class Source(Protocol):
    def face(self, die: Die) -> int: ...


class Walker(ABC):
    """A source that weighs every branch, and so must be told of a loop before it starts."""

    @abstractmethod
    def repeat(self, times: int, state: T, step: "Callable[[T, Dice], T]") -> T: ...

    @abstractmethod
    def until(self, attempt: "Callable[[Dice], T | None]") -> T: ...


class _Handful:
    def __init__(self, source: Source, why: str, count: int) -> None:
        self._source, self._why, self._count = source, why, count
        self._thrown: list[int] = []

    def face(self, die: Die) -> int:
        if die.why != self._why:
            return self._source.face(die)
        self._thrown += [self._source.face(die) for _ in range(self._count)]
        self._count = 0
        return self._thrown.pop(0) if self._thrown else self._source.face(die)


class Dice:
    """Rolls from a source, and remembers them."""

    def __init__(self, source: Source, subject: str = "") -> None:
        self.rolls: list[Roll] = []
        self._source = source
        self._subject = subject
        self._used: dict[str, int] = {}

    def about(self, subject: str) -> "Dice":
        """Dice for one matter, such as "A1 rams B2". No other roll can shift them."""
        dice = Dice(self._source, subject)
        dice._used = self._used
        return dice

    def roll(self, why: str, modifiers: Modifiers | None = None, sides: int = 6) -> int:
        return self._read(why, modifiers, lambda score: score, sides=sides)

    def check(
        self, needs: int, why: str, modifiers: Modifiers | None = None, fails_on: int = 0
    ) -> bool:
        """A face of `fails_on` or less fails, whatever is added to it."""
        least = max(needs, fails_on + 1 + sum((modifiers or {}).values()))
        passed = self._read(why, modifiers, lambda score: score >= least, needs=needs)
        if not passed and self.rolls[-1].score >= needs:
            self.rolls[-1] = self.rolls[-1].model_copy(update={"botched": True})
        return passed

    def table(
        self, rows: Sequence[tuple[int, T]], why: str, modifiers: Modifiers | None = None
    ) -> T:
        """Rows are (least score, result). A score below them all takes the lowest row."""
        return self._read(why, modifiers, _look_up(rows))

    def table_2d6(self, rows: Sequence[tuple[int, T]], why: str) -> T:
        """As `table`, on the sum of two dice."""
        first, look_up = self.roll(why), _look_up(rows)
        return self._read(why, None, lambda second: look_up(first + second))

    def face_of(self, why: str, meaning: Callable[[int], T]) -> T:
        """What a die means, where that is no table of rising scores."""
        return self._read(why, None, meaning)

    def pick(self, among: Sequence[T], why: str) -> T:
        """One of several, by a die with a side for each. A lone choice needs no die."""
        return among[self.roll(why, sides=len(among)) - 1] if len(among) > 1 else among[0]

    def repeat(self, times: int, state: T, step: "Callable[[T, Dice], T]") -> T:
        """Pass a state through a step several times. Odds merge the states that are equal."""
        if isinstance(self._source, Walker):
            return self._source.repeat(times, state, step)
        for _ in range(times):
            state = step(state, self)
        return state

    def together(self, count: int, state: T, step: "Callable[[int, T, Dice], T]") -> T:
        """One step with a handful of dice. Odds take them singly, which must come to the same."""
        if isinstance(self._source, Walker):
            return self.repeat(count, state, partial(step, 1))
        return step(count, state, self)

    def handful(self, why: str, count: int) -> None:
        """The next so many dice for this are thrown at once, before any roll that they lead to."""
        self._source = _Handful(self._source, why, count)

    def until(self, attempt: "Callable[[Dice], T | None]") -> T:
        """Roll again for as long as the attempt gives None, as for a tie."""
        if isinstance(self._source, Walker):
            return self._source.until(attempt)
        for _ in range(_MOST_REROLLS):
            if (result := attempt(self)) is not None:
                return result
        raise RuntimeError("the dice never settle")

    def _read(
        self,
        why: str,
        modifiers: Modifiers | None,
        result: Callable[[int], T],
        sides: int = 6,
        needs: int | None = None,
    ) -> T:
        named = {name: amount for name, amount in modifiers.items() if amount} if modifiers else {}
        added = sum(named.values())
        purpose = f"{self._subject}/{why}"
        count = self._used[purpose] = self._used.get(purpose, 0) + 1
        key = f"{purpose}/{count}"
        face = self._source.face(Die(why, sides, key, lambda face: result(face + added)))
        self.rolls.append(
            Roll(why=why, face=face, sides=sides, modifiers=named, needs=needs, key=key)
        )
        return result(face + added)


def _look_up(rows: Sequence[tuple[int, T]]) -> Callable[[int], T]:
    ranked = sorted(rows, key=lambda row: row[0], reverse=True)
    return lambda score: next((row for least, row in ranked if score >= least), ranked[-1][1])
