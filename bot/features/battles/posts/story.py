"""The story in a turn's post: a paragraph for each fight, cut down until it fits a phone."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, takewhile
from typing import Any

from bot.features.battles.posts.report import fight_number, ship_name, side_name
from bot.posts.markup import bold, escape, length, plain
from rules.battle.state import Table
from rules.battle.story.fights import Fight
from rules.battle.story.telling import Detail, Paragraph, Storytelling, paragraph
from rules.words import counted, listed

# In characters as they show. With the post's heading and score, it is a screen and a half.
_SCREENFUL = 1000
_LONGEST_TITLE = 2
# From this many, fights that were only an exchange of shots share one line.
_SKIRMISHES_IN_A_LINE = 3


@dataclass
class _Layout:
    details: list[Detail]
    titles: bool = True
    names: bool = True


def story(table: Table[Any], fights: Sequence[Fight], style: Storytelling, room: int) -> list[str]:
    """In at most `room` characters. Only hundreds of ships can crowd a loss out of it."""
    paragraphs = [paragraph(table, fight, style) for fight in fights]
    # Each layout words nearly every fight as the last one did.
    worded = cache(partial(_worded, table))
    lines: list[str] = []
    for layout in _shorter_and_shorter(len(paragraphs)):
        lines = _lines(worded, paragraphs, layout)
        text = "\n".join(lines)
        if length(text) <= room and len(plain(text)) <= _SCREENFUL:
            return lines
    while length("\n".join(lines)) > room:
        paragraphs = paragraphs[:-1]
        lines = _lines(worded, paragraphs, layout, len(fights))
    return lines


def _shorter_and_shorter(fights: int) -> Iterator[_Layout]:
    """The least of the fights give up their detail first."""
    layout = _Layout([Detail.ALL] * fights)

    def cut_to(detail: Detail) -> Iterator[_Layout]:
        for n in reversed(range(fights)):
            layout.details[n] = detail
            yield layout

    yield layout
    yield from cut_to(Detail.HARM)
    layout.titles = False
    yield layout
    yield from cut_to(Detail.LOSSES)
    layout.names = False
    yield layout
    yield from cut_to(Detail.TALLY)


def _lines(
    worded: Callable[[str, str, bool], str],
    paragraphs: Sequence[Paragraph],
    layout: _Layout,
    fights: int = 0,
) -> list[str]:
    told = [
        (number, each, text)
        for number, (each, detail) in enumerate(zip(paragraphs, layout.details, strict=False), 1)
        if (text := each.text(detail))
    ]
    skirmishes = list(takewhile(lambda one: one[1].skirmish, reversed(told)))[::-1]
    skirmishes = skirmishes if len(skirmishes) >= _SKIRMISHES_IN_A_LINE else []
    lines = []
    for number, each, text in told[: len(told) - len(skirmishes)]:
        titled = layout.titles and len(each.title) <= _LONGEST_TITLE
        title = ", and ".join(each.title) if titled else ""
        lines.append(f"{fight_number(number)} {worded(title, text, layout.names)}")
    if skirmishes:
        span = f"{fight_number(skirmishes[0][0])}–{fight_number(skirmishes[-1][0])}"
        lost = (each.skirmish.items() for _, each, _ in skirmishes)
        tolls = [f"{code} loses {crew}" for code, crew in chain(*lost)]
        lines.append(f"{span} Shots thin the crews: {listed(tolls)}.")
    if untold := (fights or len(paragraphs)) - len(told):
        more = "lesser fight" if not fights else "more fight"
        lines.append(f"-# {counted(untold, more)} in the full report")
    return lines


def _worded(table: Table[Any], title: str, text: str, names: bool) -> str:
    heading = bold(_title(table, title)) + "\n" if title else ""
    return heading + _named(table, text, names)


def _title(table: Table[Any], text: str) -> str:
    return re.sub(r"\{(\w+)\}", lambda match: _short(table, match[1]), text)


def _named(table: Table[Any], text: str, names: bool) -> str:
    """A ship has her code and name the first time, and just her name after that."""
    met: set[str] = set()

    def fill(match: re.Match[str]) -> str:
        code = match[1]
        if code not in table.ships:
            return side_name(table, code)
        if not names:
            return code
        first = code not in met
        met.add(code)
        return ship_name(table, code) if first else escape(_short(table, code))

    return re.sub(r"\{(\w+)\}", fill, text)


def _short(table: Table[Any], code: str) -> str:
    name = table.ships[code].name
    return code if sum(ship.name == name for ship in table.ships.values()) > 1 else str(name)
