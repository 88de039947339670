"""A sheet as it is stored and passed to workers, and the games that can have one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any, Generic

from rules.catalogue import rulesets
from rules.criticals.systems import CRITICALS
from rules.dice.dice import Dice
from rules.dice.sources import Fresh
from rules.errors import Refusal
from rules.game import Side
from rules.memory import kept
from rules.model import Model
from rules.orders.names import Named, Names
from rules.sheets.sheet_rules import Deed, Play, SheetRules, TableT
from rules.words import clipped, fold

AnySheetRules = SheetRules[Any, Any, Any]
AnyPlay = Play[Any, Any]
_RUN = re.compile(r"([a-z])(\d{1,3})(?:-\1?|\s*(?:-|to)\s*\1)(\d{1,3})")
_BETWEEN = re.compile(r"[,;&+]|\band\b|(?<=\d)\s+(?=[a-z]\d)", re.IGNORECASE)


@cache
def all_sheet_rules() -> dict[str, AnySheetRules]:
    naval = (game.damage_sheet(game) for game in rulesets().values() if game.damage_sheet)
    return {sheet_rules.name: sheet_rules for sheet_rules in (*naval, *CRITICALS.all_sheet_rules)}


class Leaf(Model, Generic[TableT]):
    table: TableT
    sides: dict[Side, str]
    noted: list[str] = []


@dataclass(frozen=True)
class Sheet:
    game: str
    # As JSON: the book that it began with, and a `Leaf`.
    figures: str
    state: str

    @property
    def sheet_rules(self) -> AnySheetRules:
        return all_sheet_rules()[self.game]

    @property
    def shelf(self) -> str:
        return self.sheet_rules.shelf

    @property
    def prefixes(self) -> tuple[str, str]:
        """How the names of its procedures begin, the likeliest first."""
        return f"{self.shelf}.{self.game}", f"{self.shelf}."

    def book(self) -> Any:
        return _book(self.game, self.figures)

    def open(self, dice: Dice | None = None) -> AnyPlay:
        """A copy to read or to mark."""
        leaf = _leaf_type(self.game).model_validate_json(self.state)
        return Play(leaf.table, self.book(), leaf.sides, leaf.noted, dice or Dice(Fresh(Random())))

    def after(self, play: AnyPlay) -> "Sheet":
        leaf = _leaf_type(self.game)(table=play.table, sides=play.sides, noted=play.noted)
        return replace(self, state=leaf.model_dump_json())


@dataclass(frozen=True)
class Change:
    sheet: Sheet
    # What was done, for the history and for Undo. Like the lines, it is plain text.
    title: str
    lines: tuple[str, ...] = ()
    deeds: tuple[Deed, ...] = ()


@kept(4)
def _book(game: str, figures: str) -> Any:
    return all_sheet_rules()[game].book_type.model_validate_json(figures)


@cache
def _leaf_type(game: str) -> type[Leaf[Any]]:
    table_type = all_sheet_rules()[game].table_type
    return Leaf[table_type]  # type: ignore[valid-type]


def names(play: AnyPlay) -> Names:
    return Names(Named(each.code, each.name, each.side) for each in play.table.ships.values())


def find(play: AnyPlay, typed: str) -> Any:
    """The one record that a typed code or name means."""
    record = play.table.ships[names(play).find(typed)]
    # Names are compared without their spaces and signs, but "A1-2" is not A12.
    spellings = (record.code, record.name, called(record))
    if _numbers(typed) not in map(_numbers, spellings):
        raise Refusal(f"There is no ship called “{clipped(typed.strip())}”.")
    return record


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+", fold(text))


def find_all(play: AnyPlay, typed: str) -> list[Any]:
    """One record or several: "B2, B3", "Argo and B3", "B2 B3" or "B2-B4"."""
    try:
        return [find(play, typed)]
    except Refusal:
        if run := _RUN.fullmatch(fold(typed).strip()):
            first, last = sorted((int(run[2]), int(run[3])))
            parts = [f"{run[1]}{number}" for number in range(first, last + 1)]
            return [find(play, part) for part in parts]
        if len(parts := list(filter(str.strip, _BETWEEN.split(typed)))) < 2:
            raise
    return list({each.code: each for part in parts for each in find_all(play, part)}.values())


def _leading(play: AnyPlay, text: str) -> tuple[str, str]:
    """The longest start of the text that names records, and the rest."""
    named = re.split(r"[\w.-]+\s*[-+]?=", text)[0]
    for word in reversed(list(re.finditer(r"\w[^\s,:]*", named))):
        with suppress(Refusal):
            find_all(play, text[: word.end()])
            return text[: word.end()], text[word.end() :].lstrip(" ,:")
    return named.strip(" ,:"), text[len(named) :]


def addressed(play: AnyPlay, text: str) -> list[tuple[str, str]]:
    """The ships and the changes of each part of a text such as "B2 sunk; B3, B4 crew -1"."""
    found = []
    for line in filter(str.strip, re.split(r"[;\n]", text)):
        who, changes = _leading(play, line)
        # After "=", a comma may be in a list of ships: "grappled=B1, B2".
        while cut := next(_before_ships(play, changes), None):
            found.append((who, changes[: cut.start()]))
            who, changes = _leading(play, changes[cut.end() :])
        found.append((who, changes))
    return found


def _before_ships(play: AnyPlay, changes: str) -> Iterator[re.Match[str]]:
    for comma in re.finditer(r",\s*(?:and )?| and ", changes.partition("=")[0]):
        who, rest = _leading(play, changes[comma.end() :])
        with suppress(Refusal):
            if rest and find_all(play, who):
                yield comma


def called(record: Any) -> str:
    return f"{record.code} {record.name}"


def as_it_stands(sheet_rules: AnySheetRules, play: AnyPlay, record: Any) -> str:
    return f"{called(record)}: {sheet_rules.condition(play, record)}."
