"""What house rules may do to one game's book."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.words import clipped, listed, nearest

if TYPE_CHECKING:
    # Each of these is itself built on this module.
    from rules.house.forms.class_form import ClassForm
    from rules.house.forms.dice_table import DiceTable

Path = tuple[str | int, ...]


class Fault(NamedTuple):
    path: Path
    why: str

    def __str__(self) -> str:
        return f"{spelled(self.path)}: {self.why}"


def spelled(path: Path) -> str:
    """A path as the file spells it, with a list's items counted from 1."""
    parts = []
    for part in path:
        if isinstance(part, int):
            parts.append(f"[{part + 1}]")
        else:
            bare = part.isascii() and part.replace("-", "").replace("_", "").isalnum()
            shown = clipped("".join(c if c.isprintable() else "?" for c in part))
            parts.append(f".{shown}" if bare else f'."{shown}"')
    return "".join(parts).removeprefix(".")


@dataclass(frozen=True)
class HouseLimits:
    # The file in its folder that holds the standard figures.
    file: str = "book.toml"
    # The key that its classes of ship are under.
    classes: str = "classes"
    # A comment for the top of each part of the download.
    notes: Mapping[str, str] = field(default_factory=dict)
    # What is wrong between one key and another, in a book whose numbers are all in range.
    faults: Callable[[Any], Iterator[Fault]] = lambda _: iter(())
    # What a scenario may give a ship: a span of whole numbers, some words, or None for any label.
    traits: Mapping[str, tuple[int, int] | Sequence[str] | None] = field(default_factory=dict)
    # For `/house class` and `/house table`.
    class_form: type[ClassForm] | None = None
    tables: Mapping[str, DiceTable] = field(default_factory=dict)
    # By race: the paths of its classes in a book, and of whatever else they need.
    races: Callable[[Any], dict[str, list[Path]]] = lambda _: {}
    # For `/rules`: the rules, or whole sections, that each top key of the book has figures for.
    rules: Mapping[str, str] = field(default_factory=dict)


def unknown(path: Path, name: str, known: Sequence[str], what: str) -> Iterator[Fault]:
    """A fault, with a hint, if a name is not one of those known."""
    if name not in known:
        guess = nearest(name, known)
        hint = f"Did you mean {guess}?" if guess else f"There are: {listed(known[:12]) or 'none'}."
        yield Fault(path, f"there is no {what} called “{clipped(name)}”. {hint}")


def lacking(path: Path, have: Mapping[Any, Any], need: Sequence[str]) -> Iterator[Fault]:
    """A fault if a table lacks any of the keys that it needs."""
    if missing := [each for each in need if each not in have]:
        yield Fault(path, f"needs {listed(missing)}.")


def only(path: Path, have: Mapping[str, Any], known: Sequence[str]) -> Iterator[Fault]:
    """A fault for each key that the game has no rule for."""
    for name in have:
        if name not in known:
            yield Fault((*path, name), f"the game has rules only for {listed(known)}.")


def uncovered(
    path: Path, rows: Sequence[tuple[int, Any]], least: int = 1, most: int = 6
) -> Iterator[Fault]:
    """Gaps and repeats in a table of [least score, result], for scores `least` to `most`."""
    starts = [start for start, _ in rows]
    if not starts or min(starts) > least:
        yield Fault(path, f"has no row for a roll of {least}. Each row is [least roll, result].")
    for start in sorted(set(starts)):
        if starts.count(start) > 1:
            yield Fault(path, f"has more than one row for a roll of {start}.")
        if start > most:
            yield Fault(path, f"has a row for {start}, but the most that can be rolled is {most}.")


def misshapen(path: Path, ship: Any) -> Iterator[Fault]:
    """Faults in the proportions of a class's hull, or in its silhouette."""
    if not 1.5 <= ship.hull.length / ship.hull.beam <= 8:
        yield Fault((*path, "hull"), "is [length, beam], and a hull is 1.5 to 8 beams long.")
    if ship.silhouette.build == "base":
        yield Fault((*path, "silhouette", "build"), "a “base” is for games played on square bases.")
