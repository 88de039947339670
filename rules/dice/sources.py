"""Where faces come from: a game's secret, a random generator, or a real table."""

import hashlib
import hmac
import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import groupby, takewhile
from random import Random
from typing import NamedTuple

from rules.dice.dice import Die, Source
from rules.errors import Refusal
from rules.words import clipped, counted

# Room for the most dice that a roll may have at once.
LONGEST_FACES = 6000
_MOST_IN_HAND = 24
# Each face alone, and two odd totals for tables of two dice.
_PATTERNS = ((1,), (6,), (2,), (3,), (4,), (5,), (5, 6), (1, 2))


def commitment(secret: str) -> str:
    """What a game publishes at its start, to be checked against the secret at its end."""
    return hashlib.sha256(secret.encode()).hexdigest()


def orders_hash(orders: Mapping[str, str]) -> str:
    canonical = json.dumps(dict(orders), sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()


class Seeded:
    """A game's dice. The same step with the same orders always rolls the same."""

    def __init__(self, secret: str, step: int, orders: Mapping[str, str]) -> None:
        opening = f"{step}|{orders_hash(orders)}|"
        self._begun = hmac.new(secret.encode(), opening.encode(), "sha256")

    def face(self, die: Die) -> int:
        # Values past the last whole multiple of the sides would favour low faces.
        fair = 2**32 - 2**32 % die.sides
        attempt = 0
        while (draw := self._draw(die.key, attempt)) >= fair:
            attempt += 1
        return draw % die.sides + 1

    def _draw(self, key: str, attempt: int) -> int:
        code = self._begun.copy()
        code.update(f"{key}|{attempt}".encode())
        return int.from_bytes(code.digest()[:4], "big")


def admirals_stream(secret: str, step: int, side: str) -> Random:
    """Where the computer's variety comes from. Every die's message starts with a digit and this
    does not, so nothing that the computer does tells of a roll."""
    return Random(hmac.digest(secret.encode(), f"admiral|{step}|{side}".encode(), "sha256"))


class Fresh:
    def __init__(self, generator: Random) -> None:
        self._generator = generator

    def face(self, die: Die) -> int:
        return self._generator.randint(1, die.sides)


class DieNeeded(Refusal):
    """The faces that a player gave have run out."""

    def __init__(self, used: int, why: str, sides: int) -> None:
        after = counted(used, "die", "dice")
        super().__init__(f"Too few dice: after {after}, a d{sides} is needed for “{why}”.")
        self.why, self.sides = why, sides


def read_faces(text: str) -> list[int]:
    if len(text) > LONGEST_FACES:
        raise Refusal(f"That is too long: the dice may be {LONGEST_FACES:,} characters in all.")
    faces = [face for face in re.split(r"[,;\s]+", text) if face]
    for face in faces:
        if not re.fullmatch(r"[0-9]{1,4}", face):
            raise Refusal(f"“{clipped(face)}” is not the face of a die. Write them as 5,3,6.")
    return [int(face) for face in faces]


class Given:
    """Faces that a player rolled, in the order the rule asks for them."""

    def __init__(self, faces: Sequence[int], then: Source | None = None) -> None:
        self._faces = faces
        self._then = then
        self._used = 0

    def face(self, die: Die) -> int:
        if self._used == len(self._faces):
            if self._then:
                return self._then.face(die)
            raise DieNeeded(self._used, die.why, die.sides)
        face = self._faces[self._used]
        self._used += 1
        if not 1 <= face <= die.sides:
            raise Refusal(f"Die {self._used} is a d{die.sides} (“{die.why}”): it has no {face}.")
        return face

    def finish(self) -> None:
        if self._used < len(self._faces):
            raise Refusal(
                f"Too many dice: this needed {self._used}, and {len(self._faces)} "
                f"{'was' if len(self._faces) == 1 else 'were'} given."
            )


class Wanted(NamedTuple):
    """A die that a table is asked to throw."""

    why: str
    sides: int


class _Trial:
    """Gives a pattern of faces in turn, and notes what each die was for."""

    def __init__(self, pattern: Sequence[int], most: int) -> None:
        self._pattern, self._most = pattern, most
        self.asked: list[Wanted] = []

    def face(self, die: Die) -> int:
        if len(self.asked) == self._most:
            raise DieNeeded(self._most, die.why, die.sides)
        self.asked.append(Wanted(die.why, die.sides))
        return -(-self._pattern[len(self.asked) % len(self._pattern)] * die.sides // 6)


def next_handful(rule: Callable[[Source], object], faces: Sequence[int]) -> list[Wanted]:
    """The dice after these that can be thrown together, being wanted whatever they show.

    A rule does not say so beforehand, so it is tried with each of a few patterns of faces.
    """
    handful: list[Wanted] = []
    for pattern in _PATTERNS:
        trial = _Trial(pattern, len(handful) or _MOST_IN_HAND)
        with suppress(DieNeeded):
            rule(Given(faces, trial))
        pairs = zip(handful or trial.asked, trial.asked, strict=False)
        handful = [one for one, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
        if len(handful) < 2:
            break
    # Nobody throws saves in the same hand as the shots that they are for.
    return next((list(run) for _, run in groupby(handful, lambda e: e.why.endswith("save"))), [])
