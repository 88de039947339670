"""A fleet list as people type it: a ship, or some alike, to a line."""

import re
from typing import Any

from rules.errors import Refusal
from rules.fleets.entries import LONGEST_LINE, entries
from rules.fleets.fleet import FleetList, tidy
from rules.fleets.reading import LABELS, Reading, Tally, Unreadable
from rules.fleets.titles import counts_ships, is_section, like_a_title
from rules.fleets.tokens import tokens
from rules.fleets.yard import Yard
from rules.words import clipped, key

MOST_LINES = 2000
TOTAL = re.compile(r"[*_=( ]*(grand |sub-? ?|fleet )?(totals?|sum)\b", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-–—*•·>]+(?!\d)\s*|\d{1,3}[.)]\s+|#\d{1,3}[.):]?\s+)")
_FIGURE = re.compile(r"\d{1,9}(?:[.,]\d{1,2}(?!\d))?")
_THOUSANDS = re.compile(r"(?<=\d)[,. ](?=\d{3}\b)")
_POINTS_ALONE = re.compile(
    r"[*_=( ]*((points|pts|cost)[*_:= ]+[\d.,/ ]+|\d[\d.,/ ]*(points|pts))[*_) ]*", re.IGNORECASE
)
_REMARK = re.compile(r"#(?!\d)|//")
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
    reading = tally.done()
    _require_plain_counts(yard, [tidy(typed) for _, typed in numbered if not _BULLET.match(typed)])
    return reading


def figures_in(text: str) -> list[float]:
    """Only for checking stated points and totals, so a guess at "1.000" does no harm."""
    return [float(each.replace(",", ".")) for each in _FIGURE.findall(_THOUSANDS.sub("", text))]


def _read_line(tally: Tally, place: str, line: str, may_be_title: bool) -> None:
    label, colon, rest = line.partition(":")
    if colon and label.strip("*_ ").replace(" ", "").casefold() in LABELS:
        if counts_ships(tally.yard, rest):
            tally.note(f"{place} was taken for a name, so it adds no ships.")
        return tally.says(LABELS[key(label)], rest)
    if TOTAL.match(line) or (len(line) < 40 and _POINTS_ALONE.fullmatch(line)):
        return tally.total(place, [] if counts_ships(tally.yard, line) else figures_in(line))
    if line.startswith("~~") and line.endswith("~~") and line.count("~~") == 2:
        return tally.note(f"{place} is struck out: “{clipped(line.strip('~'))}”.")
    if line.startswith(("#", "//")):
        if may_be_title and not counts_ships(tally.yard, line):
            return tally.title(place, line.lstrip("#/ "))
        return tally.note(f"{place} is a comment: “{clipped(line)}”.")
    line, remark = _parted(tally.yard, line)
    try:
        found = entries(tally.yard, line)
    except Refusal as refusal:
        return _no_ships(tally, place, line, may_be_title, refusal)
    if remark:
        tally.note(f"{place} ends in a comment: “{clipped(remark)}”.")
    for wanted in found:
        tally.add(place, wanted)
    return None


def _parted(yard: Yard[Any], line: str) -> tuple[str, str]:
    """The line, and any comment at its end."""
    if len(line) <= LONGEST_LINE and _REMARK.search(line):
        for token in tokens(yard, line)[1:]:
            if token.kind == "mark" and _REMARK.match(line, token.start):
                return line[: token.start], line[token.start :]
    return line, ""


def _no_ships(tally: Tally, place: str, line: str, may_be_title: bool, why: Refusal) -> None:
    words = line.strip("*_:=+ ")
    if is_section(words):
        return tally.heading(place, words)
    if not like_a_title(tally.yard, line):
        hint = " If it is the title, put “Fleet:” before it."
        raise Refusal(f"{why}{hint * (may_be_title and line[0].isalpha() and line[-1].isalpha())}")
    if may_be_title:
        return tally.title(place, words)
    if line.rstrip("*_").endswith((":", "+", "=")):
        return tally.heading(place, words)
    raise why


def _require_plain_counts(yard: Yard[Any], lines: list[str]) -> None:
    """In "1 Trireme, 2 Trireme, 3 Trireme", the figures more likely number the ships."""
    figures, kinds = [], []
    for line in lines:
        parts = [each for each in tokens(yard, line[:80]) if each.kind != "mark"][:3]
        pair = {each.kind: each for each in parts[:2]}
        if set(pair) == {"number", "class"} and all(each.kind != "times" for each in parts):
            if line[pair["class"].end - 1] in "sS" or "#" in line or " * " in line:
                return
            figures.append(pair["number"].value)
            kinds.append(pair["class"].value)
    running = figures == [str(n) for n in range(1, len(figures) + 1)]
    if running and (len(kinds) > 2 or len(set(kinds)) < len(kinds)):
        raise Unreadable(
            f"The figures 1 to {len(figures)} could count the ships or only number them. "
            f"Write “2x {kinds[1]}” for a count, or “2. {kinds[1]}” for a number.",
            ships=len(figures),
        )
