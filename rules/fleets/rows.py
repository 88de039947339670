"""A table of ships, whether it came from a spreadsheet, a CSV file or JSON."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from rules.errors import Refusal
from rules.fleets.columns import headings_in, roles_of
from rules.fleets.entries import add_details, entries
from rules.fleets.fleet import a_name, tidy
from rules.fleets.pasted import TOTAL, figures_in
from rules.fleets.reading import LABELS, Reading, Tally
from rules.fleets.tokens import RANKS
from rules.fleets.wanted import Wanted, a_count, trait_value
from rules.fleets.yard import Yard
from rules.words import clipped, key

# The header must be among the first of the rows that have anything in them.
HEADER_WITHIN = 30
MOST_COLUMNS = 100
# Stands for a formula whose result the workbook did not keep. No cell can hold this character.
UNWORKED = "\0"
NO_HEADER = "I found no row of headings. One column must be headed Class, Type or Ship."
# As much as is looked at of a cell that gives nothing to the fleet.
_GLANCE = 50
_NOTHING = ("", "none", "na", "no", "nil", "false", "0", "average", "null")
_YES = ("yes", "y", "x", "true", "1", "flagship", "flag", "admiral", "✓", "✔", "*")
_COUNT = re.compile(r"[x×+]? ?(\d+)(?:[.,]00?)?(?:e\+00?)? ?[x×]?", re.IGNORECASE)


class Row(NamedTuple):
    number: int
    cells: Sequence[str]


def header_of(rows: Sequence[Row]) -> int | None:
    """The row with the most headings, since a title may be a word such as "Ships"."""
    found = [headings_in(row.cells[:MOST_COLUMNS]) for row in rows[:HEADER_WITHIN]]
    return found.index(max(found)) if any(found) else None


def read_rows(yard: Yard[Any], rows: Sequence[Row], notes: Sequence[str] = ()) -> Reading:
    """The rows are not blank, and one of them is a header."""
    tally, top = Tally(yard), header_of(rows) or 0
    for note in notes:
        tally.note(note)
    for number, cells in rows[:top]:
        with tally.at(f"Row {number}"):
            _above(tally, f"Row {number}", [cell for cell in cells if cell.strip()])
    header, body, roles = rows[top].cells, rows[top + 1 :], []
    with tally.at(f"Row {rows[top].number}"):
        roles = _settled(roles_of(yard, header), body)
    if not roles:
        return tally.done()
    for column, heading in enumerate(header):
        if not roles[column] and any("".join(r.cells[column : column + 1]) for r in body):
            which = f"“{clipped(_text(None, heading))}”" if heading else column + 1
            tally.note(f"Column {which} was left out: {yard.game} fleets have no use for it.")
    for number, cells in body:
        if _folded(cells[: len(header)]) != _folded(header):
            with tally.at(f"Row {number}", " ".join(cells)):
                read_row(tally, f"Row {number}", roles, cells)
    return tally.done()


def _folded(cells: Sequence[str]) -> list[str]:
    return [cell.casefold() for cell in cells]


def _above(tally: Tally, place: str, cells: list[str]) -> None:
    tally.spend("".join(cells))
    label, _, rest = " ".join(cells).partition(":") if ":" in cells[0] else (cells[0], "", "")
    if key(label) in LABELS and (value := rest or " ".join(cells[1:])):
        tally.says(LABELS[key(label)], value)
    elif len(cells) > 1 and any(map(tally.yard.class_words.get, cells)):
        raise Refusal("It looks like a ship, but is above the headings. Move it below them.")
    else:
        tally.title(place, " ".join(cells))


def _settled(roles: list[str], body: Sequence[Row]) -> list[str]:
    """A column headed "No." is a count, unless it only numbers the rows."""
    if "number" not in roles:
        return roles
    column = roles.index("number")
    cells = ("".join(row.cells[column : column + 1]).strip(" .") for row in body)
    numbers = [cell for cell in cells if cell.isdecimal()]
    running = numbers == [str(n) for n in range(1, len(numbers) + 1)]
    return [("" if running else "count") if role == "number" else role for role in roles]


def read_row(tally: Tally, place: str, roles: Sequence[str], cells: Sequence[str]) -> None:
    tally.spend("".join(cell for role, cell in zip(roles, cells, strict=False) if role))
    pairs = zip_longest(roles, cells, fillvalue=None)
    filled = [(role, text) for role, cell in pairs if cell and (text := _text(role, cell))]
    given = dict(filled)
    kind = given.get("class", "")
    texts = [text for role, text in filled if role not in LABELS.values()]
    if not tally.yard.class_words.get(kind):
        if TOTAL.match(kind) or (not kind and any(map(TOTAL.match, texts))):
            return tally.total(place, [n for text in texts for n in figures_in(text)])
        if texts and texts[0].startswith("#") and kind in ("", texts[0]):
            return tally.note(f"{place} is a comment: “{clipped(texts[0])}”.")
    if any(text == UNWORKED and role not in ("", "points") for role, text in filled):
        raise Refusal("It has a formula with no saved result. Open the workbook and save it again.")
    if None in given:
        raise Refusal(
            f"“{clipped(given[None])}” is under no heading. If a cell has commas, put it in quotes."
        )
    for label in set(LABELS.values()) & set(given):
        tally.says(label, given[label])
    # Nothing else, or only a rule such as "----".
    if not any(map(key, texts)):
        return None
    if not kind:
        raise Refusal(f"It gives no class, only “{clipped(', '.join(texts))}”.")
    wanted = _of_class(tally.yard, kind)
    if "count" in roles and not ({"count", "name"} & set(given) or wanted.count):
        tally.note(f"{place} has no count, so I took it as 1.")
    for role, text in filled:
        _take(tally.yard, wanted, role or "", text)
    return tally.add(place, wanted)


def _text(role: str | None, cell: str) -> str:
    return cell if cell == UNWORKED else tidy(cell if role else cell[:_GLANCE])


def _of_class(yard: Yard[Any], text: str) -> Wanted:
    if kind := yard.class_words.get(text):
        return Wanted(kind)
    found = entries(yard, text)
    if len(found) != 1:
        raise Refusal(f"“{clipped(text)}” must be one class of ship.")
    return found[0]


def _take(yard: Yard[Any], wanted: Wanted, role: str, text: str) -> None:
    nothing = key(text) in _NOTHING
    match role:
        case "name":
            wanted.names.append(a_name(text))
        case "count":
            digits = _COUNT.fullmatch(text)
            if not digits:
                raise Refusal(f"The count must be a whole number, not “{clipped(text, 20)}”.")
            wanted.counts(a_count(digits[1]))
        case "fittings" if not nothing:
            add_details(yard, wanted, text)
        case "rank" if not nothing:
            add_details(yard, wanted, RANKS.choose(text))
        case "flagship" if text.casefold() in _YES:
            wanted.rank = "flagship"
        case "flagship" if not nothing and key(text) != "n":
            raise Refusal(f"Under Flagship, write yes or no, not “{clipped(text, 20)}”.")
        case "points" if len(figures := figures_in(text)) == 1:
            wanted.points = figures[0]
        case trait if trait in yard.traits and not (nothing and yard.traits[trait].numeric):
            wanted.has(trait, trait_value(yard, trait, text))
