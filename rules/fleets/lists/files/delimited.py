"""CSV and its kin: finding the separator, and keeping text from becoming a formula."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from rules.fleets.lists.files.columns import headings_in
from rules.fleets.lists.files.rows import HEADER_WITHIN, MOST_COLUMNS, Row, header_of
from rules.fleets.lists.reading import Unreadable
from rules.fleets.lists.typed.pasted import MOST_LINES

_SEPARATORS = ",;\t|"
# Where semicolons separate, a spreadsheet begins a cell after each one, quotes or no quotes.
_RISK = r"""(?=[ "]*[-=+@'＝＋－＠])"""
_UNGUARDED, _GUARDED = re.compile(f"(^|;){_RISK}"), re.compile(f"(^|;)'{_RISK}")
# A last line of our own. An open quotation mark swallows it.
_LAST = "\x03"


def guarded(text: str) -> str:
    return _UNGUARDED.sub(r"\1'", text)


def unguarded(text: str) -> str:
    return _GUARDED.sub(r"\1", text)


def table_in(text: str) -> list[Row] | None:
    """The rows that are not blank, if the text is a table with a header."""
    separator = max(_SEPARATORS, key=lambda each: _headings(text, each))
    if not _headings(text, separator):
        return None
    rows = list(islice(_rows(text, separator), MOST_LINES + 1))
    if len(rows) > MOST_LINES:
        raise Unreadable(f"The table is longer than {MOST_LINES:,} rows.")
    if wide := next((row for row in rows if any(row.cells[MOST_COLUMNS:])), None):
        raise Unreadable(f"Row {wide.number}: It has more than {MOST_COLUMNS} columns.")
    header = rows[header_of(rows) or 0].cells
    quoted = any(line.startswith('"') for line in text.splitlines())
    if len(header) == 1 and (not quoted or any(len(row.cells) > 1 for row in rows)):
        # A list under a title such as "Ships".
        return None
    return [Row(number, cells[:MOST_COLUMNS]) for number, cells in rows]


def _headings(text: str, separator: str) -> int:
    most = 0
    try:
        for row in islice(_rows(text, separator), HEADER_WITHIN):
            most = max(most, headings_in(row.cells[:MOST_COLUMNS]))
    except Unreadable:
        return most
    return most


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(f"{text}\n{_LAST}", newline="")
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
        ):
            if cells == [_LAST]:
                return
            if cells and cells[-1].endswith(_LAST):
                raise Unreadable(f"Row {number}: A quotation mark is not closed.")
            if "".join(cells).strip():
                _require_whole(number, cells, separator)
                yield Row(number, [unguarded(cell.strip()) for cell in cells])
    except csv.Error:
        raise Unreadable(
            f"Row {number + 1}: A cell is too long, or a quote is not closed."
        ) from None


def _require_whole(number: int, cells: list[str], separator: str) -> None:
    """Two stray quotation marks would make one cell of all the ships between them."""
    for cell in cells:
        if "\n" in cell and cell.count(separator) >= max(len(cells) - 1, 1):
            raise Unreadable(f"Row {number}: A quotation mark is not closed until a later row.")
