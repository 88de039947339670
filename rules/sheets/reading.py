"""What a sheet says, before it is laid out as a message."""

from typing import NamedTuple

from rules.battle.display.card import Card
from rules.game import Side
from rules.sheets.sheet import Sheet, find


class Line(NamedTuple):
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
    lines: list[Line]


class Summary(NamedTuple):
    turn: int
    columns: list[Column]
    footnote: str


class Closeup(NamedTuple):
    line: Line
    side: str
    details: list[str]
    card: Card | None


def summary(sheet: Sheet) -> Summary:
    play, keeper, columns = sheet.open(), sheet.keeper, []
    for side, name in play.sides.items():
        records = [each for each in play.table.ships.values() if each.side == side]
        lines = [
            Line(r.code, r.name, keeper.condition(play, r), bool(r.fate), keeper.burning(play, r))
            for r in sorted(records, key=lambda each: each.fate is not None)
        ]
        columns.append(Column(side, name, keeper.standing(play, side) if lines else "", lines))
    return Summary(play.table.turn, columns, keeper.footnote(play))


def closeup(sheet: Sheet, typed: str) -> Closeup:
    play, keeper = sheet.open(), sheet.keeper
    record = find(play, typed)
    condition, burning = keeper.condition(play, record), keeper.burning(play, record)
    line = Line(record.code, record.name, condition, bool(record.fate), burning)
    side = play.sides[record.side]
    return Closeup(line, side, keeper.details(play, record), keeper.card(play, record))
