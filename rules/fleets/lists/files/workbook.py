"""The rows of an Excel workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

from openpyxl import load_workbook

from rules.fleets.lists.files.delimited import unguarded
from rules.fleets.lists.files.packed import require_small
from rules.fleets.lists.files.rows import MOST_COLUMNS, NO_HEADER, UNWORKED, Row, header_of
from rules.fleets.lists.reading import Unreadable
from rules.fleets.lists.typed.pasted import MOST_LINES
from rules.words import clipped

_MOST_SHEETS = 20
_SMALLER = "Copy the ships to a new workbook, or save them as CSV."
# Blank rows cost time too, and a sheet of a few bytes can claim a million of them.
_LAST_ROW, _LAST_COLUMN = 20_000, 1024


def table_of(data: bytes) -> tuple[list[Row], list[str]]:
    """The rows of the sheet that has the ships, and a note of each other sheet."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            require_small(archive, "workbook", _SMALLER)
        with warnings.catch_warnings():
            # They are about styles and extensions, which are not read.
            warnings.simplefilter("ignore")
            sheets = _sheets(data)
    except Unreadable:
        raise
    except Exception:
        # The library has no error of its own: a damaged workbook raises whatever it runs into.
        raise Unreadable("That is not an .xlsx workbook, or it is damaged. Try CSV.") from None
    tables = [title for title, rows in sheets.items() if header_of(rows) is not None]
    if not tables:
        raise Unreadable(NO_HEADER)
    others = (title for title, rows in sheets.items() if rows and title != tables[0])
    read = clipped(tables[0])
    return sheets[tables[0]], [
        f"Sheet “{clipped(o)}” was left out: I read “{read}”." for o in others
    ]


def _sheets(data: bytes) -> dict[str, list[Row]]:
    """The one that was open when it was saved comes first."""
    with (
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as results,
        closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
    ):
        if len(results.worksheets) > _MOST_SHEETS:
            raise Unreadable(f"That workbook has more than {_MOST_SHEETS} sheets.")
        ordered = sorted(results.worksheets, key=lambda sheet: sheet is not results.active)
        return {each.title: list(_rows(each, formulas[each.title])) for each in ordered}


def _rows(results: Any, formulas: Any) -> Iterator[Row]:
    # The size that a sheet declares can be wrong, which would hide rows.
    results.reset_dimensions()
    formulas.reset_dimensions()
    pairs, filled = zip(results.iter_rows(), formulas.iter_rows(), strict=True), 0
    for number, (values, typed) in enumerate(islice(pairs, _LAST_ROW + 1), 1):
        cells = [_text(*each) for each in islice(zip(values, typed, strict=True), MOST_COLUMNS)]
        filled += any(cells)
        if any(cell.value is not None for cell in values[MOST_COLUMNS:_LAST_COLUMN]):
            raise Unreadable(f"Row {number}: It has more than {MOST_COLUMNS} columns.")
        if filled > MOST_LINES or number > _LAST_ROW or len(values) > _LAST_COLUMN:
            raise Unreadable(
                f"Sheet “{clipped(results.title)}” is too large to be a fleet. {_SMALLER}"
            )
        if any(cells):
            yield Row(number, cells)


def _text(cell: Any, typed: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that gave empty text is marked as a string.
        return UNWORKED if typed.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = unguarded(str(value).strip())
    return f"~~{text}~~" if text and cell.font and cell.font.strike else text
