"""The words of a fleet list: the ways they may be spelled, and the way that we write them."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from rules.errors import Refusal
from rules.fleets.fleet import Listed
from rules.words import choose, clipped, key, listed, nearest

if TYPE_CHECKING:
    from rules.fleets.fleet_rules import Trait

RANK_NAMES = {"flagship": "flagship", "command": "command ship"}
_NUMERALS = {100: "C", 90: "XC", 50: "L", 40: "XL", 10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I"}


class Spellings:
    """Some names, each known by its other spellings too, in the singular or the plural."""

    def __init__(self, what: str, names: Mapping[str, Iterable[str]]) -> None:
        self.what, self.names = what, list(names)
        given = {key(also): name for name, others in names.items() for also in others}
        given |= {key(name): name for name in names}
        inflected = {form: name for word, name in given.items() for form in _inflected(word)}
        self.known = inflected | given
        self._singular = {key(name) for name in names} | {w for w in given if w[-3:] != "men"}

    def is_plural(self, typed: str) -> bool:
        """Not of a name that is a plural already, such as "rammers"."""
        word = key(typed)
        return (
            word in self.known and word not in self._singular and f"{word}s" not in self._singular
        )

    def get(self, typed: str) -> str | None:
        return typed if typed in self.names else self.known.get(key(typed))

    def guess(self, typed: str) -> str | None:
        return self.known.get(nearest(typed, self.known) or "")

    def choose(self, typed: str) -> str:
        if name := self.get(typed):
            return name
        if not self.names:
            raise Refusal(f"“{clipped(typed)}” cannot be a {self.what}: this game has none.")
        if guess := self.guess(typed):
            raise Refusal(
                f"There is no {self.what} called “{clipped(typed)}”. Did you mean {guess}?"
            )
        return choose(self.what, typed, {name: name for name in self.names})


def _inflected(word: str) -> list[str]:
    forms = [f"{word}s", f"{word}es", word.removesuffix("s")]
    if word.endswith("man"):
        forms.append(f"{word[:-3]}men")
    if word.endswith("y"):
        forms.append(f"{word[:-1]}ies")
    return [form for form in forms if form]


def figure_text(points: float) -> str:
    return f"{points:.3f}".rstrip("0").rstrip(".")


def points_text(points: float) -> str:
    return f"{figure_text(points)} {'point' if points == 1 else 'points'}"


def inches(length: float) -> str:
    return f"{length:g} in"


def roman(number: int) -> str:
    numeral = ""
    for value, letters in _NUMERALS.items():
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def described(ship: Listed, traits: Mapping[str, "Trait"], named: bool = False) -> str:
    """A ship in words that a pasted list may use."""
    fittings = [each.replace("-", " ") for each in ship.fittings]
    what = f"{ship.kind} {quoted(ship.name)}" if named else ship.kind
    parts = [f"{what} with {listed(fittings)}" if fittings else what]
    for name, value in ship.traits.items():
        if isinstance(value, str):
            parts.append(f"{name} {quoted(value)}")
        elif name in traits and traits[name].signed:
            parts.append(f"{name} {value:+}")
        else:
            parts.append(f"{value} {name.removesuffix('s') if value == 1 else name}")
    return ", ".join([*parts, RANK_NAMES[ship.rank]] if ship.rank else parts)
