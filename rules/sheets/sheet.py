"""A sheet as it is stored and passed to workers, and the games that can have one."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib import import_module
from random import Random
from typing import Any, Generic

from rules.catalogue import rulesets
from rules.criticals.systems import CRITICALS
from rules.dice.dice import Dice
from rules.dice.sources import Fresh
from rules.game import Side
from rules.model import Model
from rules.orders.names import Named, Names
from rules.sheets.keeper import Deed, Keeper, Play, TableT

AnyKeeper = Keeper[Any, Any, Any]
AnyPlay = Play[Any, Any]


@cache
def keepers() -> dict[str, AnyKeeper]:
    naval = (import_module(f"rules.{game}.keeper").KEEPER for game in rulesets())
    return {keeper.name: keeper for keeper in (*naval, *CRITICALS.keepers)}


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
    def keeper(self) -> AnyKeeper:
        return keepers()[self.game]

    @property
    def shelf(self) -> str:
        return self.keeper.shelf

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


@lru_cache(maxsize=32)
def _book(game: str, figures: str) -> Any:
    return keepers()[game].book_type.model_validate_json(figures)


@cache
def _leaf_type(game: str) -> type[Leaf[Any]]:
    table_type = keepers()[game].table_type
    return Leaf[table_type]  # type: ignore[valid-type]


def names(play: AnyPlay) -> Names:
    return Names(Named(each.code, each.name, each.side) for each in play.table.ships.values())


def find(play: AnyPlay, typed: str) -> Any:
    return play.table.ships[names(play).find(typed[:100])]


def called(record: Any) -> str:
    return f"{record.code} {record.name}"


def as_it_stands(keeper: AnyKeeper, play: AnyPlay, record: Any) -> str:
    return f"{called(record)}: {keeper.condition(play, record)}."
