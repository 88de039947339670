"""The dice that rules roll. Every roll is kept, with its reason and its modifiers by name."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rules.model import Frozen

T = TypeVar("T", bound=Hashable)
Modifiers = Mapping[str, int]


class Roll(Frozen):
    why: str
    face: int
    sides: int = 6
    modifiers: dict[str, int] = {}
    needs: int | None = None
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
        return f"{self.why}: {self.sum()}{total}{needs}"


@dataclass(frozen=True)
class Die:
    """A die about to be rolled."""

    why: str
    sides: int
    key: str
    # What each face would mean, so that odds need follow only the faces that differ.
    meaning: Callable[[int], Hashable]


class Source(Protocol):
    def face(self, die: Die) -> int: ...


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

    def check(self, needs: int, why: str, modifiers: Modifiers | None = None) -> bool:
        return self._read(why, modifiers, lambda score: score >= needs, needs=needs)

    def table(
        self, rows: Sequence[tuple[int, T]], why: str, modifiers: Modifiers | None = None
    ) -> T:
        """Rows are (least score, result). A score below them all takes the lowest row."""
        ranked = sorted(rows, key=lambda row: row[0], reverse=True)

        def look_up(score: int) -> T:
            return next((result for least, result in ranked if score >= least), ranked[-1][1])

        return self._read(why, modifiers, look_up)

    def _read(
        self,
        why: str,
        modifiers: Modifiers | None,
        result: Callable[[int], T],
        sides: int = 6,
        needs: int | None = None,
    ) -> T:
        named = {name: amount for name, amount in (modifiers or {}).items() if amount}
        added = sum(named.values())
        purpose = f"{self._subject}/{why}"
        self._used[purpose] = self._used.get(purpose, 0) + 1
        key = f"{purpose}/{self._used[purpose]}"
        face = self._source.face(Die(why, sides, key, lambda face: result(face + added)))
        self.rolls.append(
            Roll(why=why, face=face, sides=sides, modifiers=named, needs=needs, key=key)
        )
        return result(face + added)
