"""Summarise a sheet, or one record of it, as data for a message."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.battle.display.card import Card
from rules.game import Side
from rules.sheets import chores
from rules.sheets.sheet import AnyPlay, AnySheetRules, Sheet, find
from rules.sheets.sheet_rules import Chore, Tally


class RecordLine(NamedTuple):
    code: str
    name: str
    condition: str
    # How she left the game, if she has.
    fate: str
    burning: bool
    tally: Tally

    @property
    def lost(self) -> bool:
        return bool(self.fate)


class Column(NamedTuple):
    side: Side
    name: str
    standing: str
    # Those still in play come first.
    lines: list[RecordLine]


class Summary(NamedTuple):
    turn: int
    columns: list[Column]
    footnote: str
    chores: Sequence[Chore]


class Closeup(NamedTuple):
    line: RecordLine
    side: str
    details: list[str]
    card: Card | None
    chores: Sequence[Chore]


def _line(sheet_rules: AnySheetRules, play: AnyPlay, record: Any) -> RecordLine:
    condition, burning = sheet_rules.condition(play, record), sheet_rules.burning(play, record)
    tally = Tally() if record.fate else sheet_rules.tally(play, record)
    return RecordLine(record.code, record.name, condition, record.fate or "", burning, tally)


def summary(sheet: Sheet) -> Summary:
    play, sheet_rules, columns = sheet.open(), sheet.sheet_rules, []
    for side, name in play.sides.items():
        records = [each for each in play.table.ships.values() if each.side == side]
        records.sort(key=lambda each: each.fate is not None)
        lines = [_line(sheet_rules, play, each) for each in records]
        columns.append(Column(side, name, sheet_rules.standing(play, side) if lines else "", lines))
    return Summary(play.table.turn, columns, sheet_rules.footnote(play), sheet_rules.chores(play))


def closeup(sheet: Sheet, typed: str) -> Closeup:
    play, sheet_rules = sheet.open(), sheet.sheet_rules
    record = find(play, typed)
    line, side = _line(sheet_rules, play, record), play.sides[record.side]
    details, card = sheet_rules.details(play, record), sheet_rules.card(play, record)
    return Closeup(line, side, details, card, chores.of_record(sheet, play, record.code))
