"""A fleet list as people type it: a ship, or some alike, to a line."""

import re
from typing import Any

from rules.errors import Refusal
from rules.fleets.entries import LONGEST_LINE, entries
from rules.fleets.fleet import FleetList, tidy
from rules.fleets.reading import LABELS, Reading, Tally, Unreadable
from rules.fleets.tokens import tokens
from rules.fleets.yard import Yard
from rules.words import clipped, key

MOST_LINES = 2000
TOTAL = re.compile(r"[*_=( ]*(grand |sub-? ?|fleet )?(totals?|sum)\b", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-–—*•·>]+(?!\d)\s*|\d{1,3}[.)]\s+)")
_FIGURE = re.compile(r"\d{1,9}(?:[.,]\d{1,2}(?!\d))?")
_THOUSANDS = re.compile(r"(?<=\d)[,. ](?=\d{3}\b)")
_OF_A_TITLE = re.compile(r"\b(fleet|list|navy|armada|roster|flotilla)\b", re.IGNORECASE)
_MOST_TITLES = 3


def read_list(yard: Yard[Any], text: str, name: str = "") -> FleetList:
    """The fleet, with every ship named."""
    fleet = yard.named(read_pasted(yard, text).fleet)
    return fleet.model_copy(update={"name": name or fleet.name})


def read_pasted(yard: Yard[Any], text: str, titles: bool = True) -> Reading:
    """With `titles`, the first lines need not be ships."""
    numbered = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(numbered) > MOST_LINES:
        raise Unreadable(f"The list is longer than {MOST_LINES:,} lines.")
    tally = Tally(yard)
    for order, (number, typed) in enumerate(numbered):
        tally.spend(typed.strip())
        line = _BULLET.sub("", tidy(typed))
        place = f"Line {number}"
        with tally.at(f"{place} (“{clipped(line, 30)}”)", line):
            may_be_title = titles and order < min(_MOST_TITLES, len(numbered) - 1)
            _read_line(tally, place, line, may_be_title and not tally.begun)
    return tally.done()


def figures_in(text: str) -> list[float]:
    """Only for checking stated points and totals, so a guess at "1.000" does no harm."""
    return [float(each.replace(",", ".")) for each in _FIGURE.findall(_THOUSANDS.sub("", text))]


def _read_line(tally: Tally, place: str, line: str, may_be_title: bool) -> None:
    label, colon, rest = line.partition(":")
    if colon and label.strip("*_ ").replace(" ", "").casefold() in LABELS:
        return tally.says(LABELS[key(label)], rest)
    if TOTAL.match(line):
        return tally.total(place, figures_in(line))
    if line.startswith(("#", "//")):
        if may_be_title:
            return tally.title(place, line.lstrip("#/ "))
        return tally.note(f"{place} is a comment: “{clipped(line)}”.")
    try:
        found = entries(tally.yard, line)
    except Refusal:
        if may_be_title and _like_a_title(tally.yard, line):
            return tally.title(place, line.strip("*_:= "))
        raise
    for wanted in found:
        tally.add(place, wanted)
    return None


def _like_a_title(yard: Yard[Any], line: str) -> bool:
    """Anything like a ship with a slip in it must be refused, and not taken for a title."""
    if len(line) > LONGEST_LINE:
        return False
    parts = tokens(yard, line)
    if parts[0].kind == "number" and len(parts[0].value) < 3:
        return False
    if any(each.kind in ("times", "fitting") for each in parts):
        return False
    shiplike = (p.kind == "class" or (p.kind == "word" and _near(yard, p.value)) for p in parts)
    return bool(_OF_A_TITLE.search(line)) or not any(shiplike)


def _near(yard: Yard[Any], word: str) -> bool:
    return yard.class_words.guess(word) is not None
