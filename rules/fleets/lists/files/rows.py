"""A table of ships, whether it came from a spreadsheet, a CSV file or JSON."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from rules.errors import Refusal
from rules.fleets.fleet import MOST_SHIPS, a_name, tidy
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists.entries import add_details
from rules.fleets.lists.files.columns import FITTED, headings_in, may_hold_class, roles_of
from rules.fleets.lists.lexicon import is_lacking_gear, is_section
from rules.fleets.lists.reading import LABELS, Reading, Sum, Tally
from rules.fleets.lists.tokens import RANKS, tokens
from rules.fleets.lists.totals import TOTAL, figures_in, points_in
from rules.fleets.lists.typed.prose import said_in
from rules.fleets.lists.typed.titles import counts_ships
from rules.fleets.lists.wanted import Wanted, a_count, trait_value
from rules.words import clipped, key

# The header must be among the first of the rows that have anything in them.
HEADER_WITHIN = 30
MOST_COLUMNS = 100
# Stands for a formula whose result the workbook did not keep. No cell can hold this character.
UNWORKED = "\0"
NO_HEADER = "I found no row of headings. One column must be headed Class, Type or Ship."
# As much as is looked at of a cell that gives nothing to the fleet.
_GLANCE = 50
_LIKELY_COUNT = 30
NOTHING = ("", "none", "na", "no", "nil", "false", "0", "average", "null")
_YES = ("yes", "y", "x", "true", "1", "flagship", "flag", "admiral", "✓", "✔", "*", *"✅☑★⭐")
_NO = ("n", *"✗✘❌☐")
_BLANKS = ("-", "--", "–", "—", "n/a")
# Columns of figures that are plainly not counts.
_STATISTIC = re.compile(
    r"crew|speed|move|hull|size|length|beam|oars|rowers|marines|guns|honou?rs|year|turn|id|row|line"
    r"|page|index|value|price|save|damage|wounds|quality|cards|soldiers|squadron|point|pts|cost"
)
_FLAGSHIP = re.compile(
    r"^(?!.*\b(no|not|vice|rear|escorts?|guards?|with the|near|behind|beside)\b)"
    r".*\b(admiral|general|flagship)\b",
    re.IGNORECASE,
)
_FIGURE_ALONE = re.compile(r"[\d.,]+( ?(points|pts))?", re.IGNORECASE)
_SQUADRONS = re.compile(r"(?i)(\d{1,3}) ?(?:squadron|sqd?n|sqd)s?\.?")
_COUNT = re.compile(r"[x×+]? ?(\d+)(?:[.,]00?)?(?:e\+00?)? ?[x×]?", re.IGNORECASE)


class Row(NamedTuple):
    number: int
    cells: Sequence[str]


def header_of(rows: Sequence[Row]) -> int | None:
    """The row with the most headings, since a title may be a word such as "Ships"."""
    found = [headings_in(row.cells[:MOST_COLUMNS]) for row in rows[:HEADER_WITHIN]]
    return found.index(max(found)) if any(found) else None


def read_rows(
    fleet_rules: FleetRules[Any], rows: Sequence[Row], notes: Sequence[str] = ()
) -> Reading:
    """The rows are not blank, and one of them is a header."""
    tally, top = Tally(fleet_rules), header_of(rows) or 0
    for note in notes:
        tally.note(note)
    for number, cells in rows[:top]:
        with tally.at(f"Row {number}"):
            _above(tally, f"Row {number}", [cell for cell in cells if cell.strip()])
    header, body, roles = rows[top].cells, rows[top + 1 :], []
    sample = " ".join(cell[:_GLANCE] for row in body[:3] for cell in row.cells)
    with tally.at(f"Row {rows[top].number}", sample):
        roles = roles_of(fleet_rules, _telling(fleet_rules, header, body))
    if not roles:
        return tally.done()
    for column, heading in enumerate(header):
        if not roles[column] and any("".join(r.cells[column : column + 1]) for r in body):
            which = f"“{clipped(_text(None, heading))}”" if heading else column + 1
            with tally.at(f"Row {rows[top].number}", sample):
                require_idle(fleet_rules, roles, heading, _column(body, column))
            tally.note(
                f"Column {which} was left out: {fleet_rules.game} fleets have no use for it."
            )
    if "number" in roles:
        column = roles.index("number")
        roles[column] = "count" if _counts(roles, body) else ""
        meaning = "how many ships" if roles[column] else "row numbers. For counts, head it Count"
        tally.note(f"Column “{clipped(header[column])}” was taken for {meaning}.")
    for number, cells in body:
        if _folded(cells[: len(header)]) != _folded(header):
            with tally.at(f"Row {number}", " ".join(cells)):
                read_row(tally, f"Row {number}", roles, _unpadded(fleet_rules, roles, cells))
    return tally.done()


def require_idle(
    fleet_rules: FleetRules[Any], roles: Sequence[str], heading: str, cells: list[str]
) -> None:
    """Refuse to leave out a column that seems to hold what the table otherwise lacks."""
    cells = [cell[:_GLANCE] for cell in cells if cell]
    which = f"“{clipped(tidy(heading))}”" if heading.strip() else "A column with no heading"
    figures = [int(found[1]) for cell in cells if (found := _COUNT.fullmatch(cell))]
    counts = len(figures) == len(cells) and any(1 < each <= _LIKELY_COUNT for each in figures)
    numbering = figures == list(range(1, len(figures) + 1)) or _STATISTIC.search(key(heading))
    if counts and not numbering and not {"count", "number", "name"} & set(roles):
        raise Refusal(f"{which} may say how many ships. Head it Count, or remove it.")
    lacking = {"fitting": "Fittings", "rank": "Rank"}
    if any(role == "fittings" or role.startswith(FITTED) for role in roles):
        del lacking["fitting"]
    if {"rank", "flagship"} & set(roles):
        del lacking["rank"]
    for cell in dict.fromkeys(cells[:MOST_SHIPS]):
        kinds = {each.kind for each in tokens(fleet_rules, cell)} - {"mark", "with"}
        if kinds and kinds <= set(lacking):
            raise Refusal(
                f"{which} has “{cell}”, which would be lost. "
                f"Head it {lacking[min(kinds)]}, or remove it."
            )


def _telling(fleet_rules: FleetRules[Any], header: Sequence[str], body: Sequence[Row]) -> list[str]:
    """A column headed Type may say "ship of the line", with the class under Ship beside it."""
    columns = [n for n, heading in enumerate(header) if may_hold_class(heading)]
    classes = [n for n in columns if any(fleet_rules.class_words.get(c) for c in _column(body, n))]
    if not classes:
        return list(header)
    sorts = [n for n in columns if any(map(is_section, _column(body, n))) and n not in classes]
    return ["" if n in sorts else heading for n, heading in enumerate(header)]


def _column(body: Sequence[Row], column: int) -> list[str]:
    return ["".join(row.cells[column : column + 1])[:_GLANCE].strip() for row in body]


def _unpadded(
    fleet_rules: FleetRules[Any], roles: Sequence[str], cells: Sequence[str]
) -> list[str]:
    """A dash stands for no name, except in our own files, which have a column for the game."""
    labels = () if "game" in roles else ("name", *fleet_rules.traits)
    pairs = zip_longest(roles[: len(cells)], cells, fillvalue="")
    blanks = (*_BLANKS, "none")
    return ["" if role in labels and cell.casefold() in blanks else cell for role, cell in pairs]


def _folded(cells: Sequence[str]) -> list[str]:
    return [cell.casefold() for cell in cells]


def _above(tally: Tally, place: str, cells: list[str]) -> None:
    tally.spend("".join(cells))
    if cells[0].casefold().startswith("sep=") and len("".join(cells)) <= len("sep=;"):
        # It tells Excel the separator.
        return
    label, _, rest = " ".join(cells).partition(":") if ":" in cells[0] else (cells[0], "", "")
    if key(label) in LABELS and (value := rest or " ".join(cells[1:])):
        tally.says(LABELS[key(label)], value)
    elif counts_ships(tally.fleet_rules, " ".join(cells)) or any(
        map(tally.fleet_rules.class_words.get, cells)
    ):
        raise Refusal("It looks like a ship, but is above the headings. Move it below them.")
    else:
        tally.title(place, " ".join(cells), points_in(tally.fleet_rules, " ".join(cells)[:200]))


def _counts(roles: list[str], body: Sequence[Row]) -> bool:
    """A column headed "No." is a count, unless it only numbers the rows, perhaps with gaps."""
    cells = [cell.strip(".") for cell in _column(body, roles.index("number"))]
    numbers = [int(cell) for cell in cells if cell.isdecimal()]
    if numbers == list(range(1, len(numbers) + 1)):
        return False
    names = _column(body, roles.index("name")) if "name" in roles else [""] * len(cells)
    named = all(name for name, cell in zip(names, cells, strict=True) if cell.isdecimal())
    return not (named and len(numbers) > 1 and numbers == sorted(set(numbers)))


def read_row(tally: Tally, place: str, roles: Sequence[str], cells: Sequence[str]) -> None:
    tally.spend("".join(cell for role, cell in zip(roles, cells, strict=False) if role))
    pairs = zip_longest(roles, cells, fillvalue=None)
    filled = [(role, text) for role, cell in pairs if cell and (text := _text(role, cell))]
    given = dict(filled)
    kind = given.get("class", "")
    texts = [text for role, text in filled if role not in LABELS.values()]
    if "~~" in kind or not tally.fleet_rules.class_words.get(kind):
        if TOTAL.match(kind) or (not kind and any(map(TOTAL.match, texts))):
            return tally.total(place, _sums(filled))
        if kind.startswith("~~") and kind.endswith("~~"):
            return tally.note(f"{place} is struck out: “{clipped(kind.strip('~'))}”.")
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
    figures = not kind and "name" not in given and all(map(_FIGURE_ALONE.fullmatch, texts))
    if figures and tally.begun and (sums := _sums(filled)) and tally.adds_up(sums):
        return tally.note(f"{place} was taken for a total, not a ship.")
    if len(texts) == 1 and is_section(texts[0]) and not tally.fleet_rules.class_words.get(kind):
        return tally.heading(place, texts[0])
    if not kind:
        raise Refusal(f"It gives no class, only “{clipped(', '.join(texts))}”.")
    wanted = _of_class(tally, place, kind)
    if "count" in roles and not ({"count", "name"} & set(given) or wanted.count or wanted.plural):
        tally.note(f"{place} has no count, so I took it as 1.")
    for role, text in filled:
        _take(
            tally.fleet_rules, wanted, role or "", _had(tally, text) if role == "fittings" else text
        )
    # A note such as "admiral aboard", in a column that is otherwise left out.
    noted = (text for role, text in filled if role == "" and _FLAGSHIP.search(text))
    if not {"rank", "flagship"} & set(roles) and (note := next(noted, "")):
        wanted.ranks("flagship")
        tally.note(f"{place}: I took “{clipped(note)}” to mark the flagship.")
    if len(names := re.split(r" ?[,;] ?", given.get("name", ""))) == wanted.size > 1:
        wanted.names[-1:] = names
    if "points" in given and len(figures_in(given["points"])) != 1 and key(given["points"]):
        tally.note(f"{place}: its points, “{clipped(given['points'], 20)}”, were not checked.")
    return tally.add(place, wanted)


def _sums(filled: Sequence[tuple[str | None, str]]) -> list[Sum]:
    """Of a row of totals. Those of other columns, such as Crew, are not ours to check."""
    sums = []
    for role, text in filled:
        for figure in figures_in(text)[:1]:
            if role in ("count", "points"):
                sums.append(Sum(figure, "ships" if role == "count" else "points"))
            elif role in ("class", "name", "fittings", None):
                sums.append(Sum(figure, "either"))
    return sums


def _text(role: str | None, cell: str) -> str:
    return cell if cell == UNWORKED else tidy(cell if role else cell[:_GLANCE])


def _of_class(tally: Tally, place: str, text: str) -> Wanted:
    fleet_rules = tally.fleet_rules
    if (kind := fleet_rules.class_words.get(text)) and not re.search(r"[?~]", text):
        return Wanted(kind, plural=fleet_rules.class_words.is_plural(text))
    said = said_in(fleet_rules, text)
    tally.passes(said.passed)
    tally.takes(place, said.shortened)
    if said.amends:
        raise Refusal(f"“{clipped(text)}” is not just a class. Put gear in its ship's own row.")
    found = said.ships
    if len(found) != 1:
        raise Refusal(f"“{clipped(text)}” must be one class of ship.")
    return found[0]


def _had(tally: Tally, fittings: str) -> str:
    """The cell without the gear that the game lacks, which is passed over."""
    items = re.split(r" ?[,;+&] ?| and ", fittings)
    lacking = [each for each in items if is_lacking_gear(tally.fleet_rules, each)]
    tally.passes(lacking)
    return (
        ", ".join(each for each in items if each not in lacking) or "none" if lacking else fittings
    )


def _take(fleet_rules: FleetRules[Any], wanted: Wanted, role: str, text: str) -> None:
    if role not in ("", "name", "points", *LABELS.values()) and re.fullmatch("~~.+~~", text):
        raise Refusal("Part of it is struck out. Remove that part.")
    nothing = key(text) in NOTHING if key(text) else text in (*_BLANKS, *_NO)
    match role:
        case "name":
            wanted.names.append(a_name(text))
        case "count" if squadrons := _SQUADRONS.fullmatch(text):
            wanted.counts(fleet_rules.squadron_size(wanted.kind))
            if not wanted.count:
                raise Refusal(f"The {wanted.kind} does not come in squadrons. Give a count.")
            wanted.squadrons = a_count(squadrons[1])
        case "count":
            digits = _COUNT.fullmatch(text)
            if not digits:
                raise Refusal(f"The count must be a whole number, not “{clipped(text, 20)}”.")
            wanted.recount(a_count(digits[1]))
        case "fittings" if not nothing:
            add_details(fleet_rules, wanted, text)
        case "rank" if not nothing:
            add_details(fleet_rules, wanted, RANKS.choose(text))
        case "flagship" if text.casefold() in _YES:
            wanted.ranks("flagship")
        case "flagship" if not nothing and key(text) not in _NO:
            raise Refusal(f"Under Flagship, write yes or no, not “{clipped(text, 20)}”.")
        case _ if role.startswith(FITTED) and text.casefold() in _YES:
            wanted.carries(role.removeprefix(FITTED))
        case _ if role.startswith(FITTED) and not nothing and key(text) not in _NO:
            under = role.removeprefix(FITTED)
            raise Refusal(f"Under {under}, write yes or no, not “{clipped(text, 20)}”.")
        case "points" if len(figures := figures_in(text)) == 1:
            wanted.points += figures
        case trait if trait in fleet_rules.traits and not (
            nothing and fleet_rules.traits[trait].numeric
        ):
            wanted.has(trait, trait_value(fleet_rules, trait, text))
