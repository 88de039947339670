"""Summarise a sheet, or one record of it, as data for a message."""

from typing import NamedTuple

from rules.battle.display.card import Card
from rules.game import Side
from rules.sheets.sheet import Sheet, find


class RecordLine(NamedTuple):
    code: str
    name: str
    condition: str
    lost: bool
    burning: bool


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


class Closeup(NamedTuple):
    line: RecordLine
    side: str
    details: list[str]
    card: Card | None


def summary(sheet: Sheet) -> Summary:
    play, sheet_rules, columns = sheet.open(), sheet.sheet_rules, []
    for side, name in play.sides.items():
        records = [each for each in play.table.ships.values() if each.side == side]
        lines = [
            RecordLine(
                r.code,
                r.name,
                sheet_rules.condition(play, r),
                bool(r.fate),
                sheet_rules.burning(play, r),
            )
            for r in sorted(records, key=lambda each: each.fate is not None)
        ]
        columns.append(Column(side, name, sheet_rules.standing(play, side) if lines else "", lines))
    return Summary(play.table.turn, columns, sheet_rules.footnote(play))


def closeup(sheet: Sheet, typed: str) -> Closeup:
    play, sheet_rules = sheet.open(), sheet.sheet_rules
    record = find(play, typed)
    condition, burning = sheet_rules.condition(play, record), sheet_rules.burning(play, record)
    line = RecordLine(record.code, record.name, condition, bool(record.fate), burning)
    side = play.sides[record.side]
    return Closeup(line, side, sheet_rules.details(play, record), sheet_rules.card(play, record))
