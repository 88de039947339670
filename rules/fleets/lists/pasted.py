"""A fleet list as people type it: a ship, or some alike, to a line."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

from rules.battle.state import Rank
from rules.errors import Refusal
from rules.fleets.fleet import FleetList, tidy
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists import lexicon
from rules.fleets.lists.entries import LONGEST_LINE, entries
from rules.fleets.lists.reading import LABELS, Reading, Tally, Unreadable
from rules.fleets.lists.titles import counts_ships, is_plural, likeness, reads_as_title, wording
from rules.fleets.lists.tokens import RANKS, tokens
from rules.fleets.lists.totals import is_total, points_in, read_total
from rules.fleets.lists.wanted import Wanted
from rules.words import clipped, key, unfenced

MOST_LINES = 2000
_FORUM_TAG = re.compile(
    r"\[/?(?:[biu]|list|[uo]l|li|code|quote|spoiler|center|color|size|font)(?:=[^\]\n]{0,60})?\]",
    re.IGNORECASE,
)
_BULLET = re.compile(
    r"""\s*(?:
      [-–—](?!\d) | [*+](?=\s) | \[\*\] | [•·◦▪▫‣⁃●○■►→↳└├│─] | \.(?=\s)
    | (?:\*\*)?(?:\d{1,3}[.)]|\#\d{1,3}[.):]?|[a-z][.)]|[AB]\d{1,3}[.):]?)(?:\*\*)?(?=\s)
    )""",
    re.VERBOSE,
)
_REMARK = re.compile(r"#(?!\d)|//")
_RULE = re.compile(r"[-=_~*]{3,}")
_WRAPPER = re.compile(r"([^:;\"“]{1,60}?)(?::|\s[-–—]\s)[*_ ]*(.*\w.*)")
_MOST_TITLES = 3


class _Line(NamedTuple):
    number: int
    # Without its bullets or its number.
    text: str
    indent: int

    @property
    def place(self) -> str:
        return f"Line {self.number}"

    @property
    def dress(self) -> tuple[int, str]:
        """How it is set: its indent, and any marks such as ** that it begins with."""
        return self.indent, self.text[:1] if self.text.startswith(tuple("*_=+[")) else ""


def read_list(fleet_rules: FleetRules[Any], text: str, name: str = "") -> FleetList:
    """The fleet, with every ship named."""
    fleet = fleet_rules.named(read_pasted(fleet_rules, text).fleet)
    return fleet.model_copy(update={"name": name or fleet.name})


def read_pasted(fleet_rules: FleetRules[Any], text: str, titles: bool = True) -> Reading:
    """With `titles`, the first lines need not be ships."""
    typed = [(n, each) for n, each in enumerate(unfenced(text).splitlines(), 1) if each.strip()]
    if len(typed) > MOST_LINES:
        raise Unreadable(f"The list is longer than {MOST_LINES:,} lines.")
    tally = Tally(fleet_rules)
    tally.spend("".join(text.strip() for _, text in typed))
    lines = [line for each in typed if (line := _line(*each)).text]
    return _List(tally, lines, titles).read()


def _line(number: int, typed: str) -> _Line:
    if '"' not in typed:
        typed = re.sub(r"\[/?s\]", "~~", _FORUM_TAG.sub("", typed))
    text = re.sub(r"^(?: *>)+ ?", "", typed).expandtabs(4)
    # A space or so is a slip, and no indent.
    indent = (len(text) - len(text.lstrip())) // 2
    text = tidy(text)
    while not _RULE.fullmatch(text) and (bullet := _BULLET.match(text)):
        if text.startswith("+") and text.endswith("+"):
            break
        text, indent = text[bullet.end() :].lstrip(), indent + 1
    return _Line(number, text, indent)


class _List:
    def __init__(self, tally: Tally, lines: Sequence[_Line], titles: bool) -> None:
        self.tally, self.fleet_rules, self.lines, self.titles = (
            tally,
            tally.fleet_rules,
            lines,
            titles,
        )
        # Our own exports say their game, and a fleet's name there may be anything.
        self.exported = any(_label(line.text) == "game" for line in lines[:_MOST_TITLES])
        self.side = ""
        # What a heading such as "Flagship:" or "Red Squadron:" gives to the ships under it.
        self.given, self.takers = Wanted(), 0

    def read(self) -> Reading:
        for order, line in enumerate(self.lines):
            with self.tally.at(_quoted(line), line.text):
                self.line(order, line)
        if self.given != Wanted() and not self.takers:
            with self.tally.at(_quoted(self.lines[-1])):
                raise Refusal("No ship follows the heading.")
        return self.tally.done()

    def line(self, order: int, line: _Line) -> None:
        tally, place, text = self.tally, line.place, line.text
        on_top = self.titles and order < min(_MOST_TITLES, len(self.lines) - 1) and not tally.begun
        if label := _label(text):
            rest = text.partition(":")[2]
            if not self.exported:
                rest = rest.strip("*_ ")
                if label == "fleet" and self.fleet_rules.class_words.get(rest):
                    tally.note(f"{place} was taken for the fleet's name, so it adds no ship.")
            if self.exported or label != "fleet" or not counts_ships(self.fleet_rules, rest):
                return tally.says(label, rest)
            return self.ships(line, rest)
        if is_total(text):
            return read_total(tally, place, text)
        if text.startswith("~~") and text.endswith("~~") and text.count("~~") == 2:
            return tally.note(f"{place} is struck out: “{clipped(text.strip('~'))}”.")
        if _REMARK.match(text):
            return self.comment(line, on_top)
        text, remark = _parted(self.fleet_rules, text)
        try:
            self.ships(line, text)
        except Unreadable:
            raise
        except Refusal as refusal:
            if not self.wrapped(line, text, on_top):
                self.no_ships(order, line._replace(text=text), on_top, refusal)
        if remark:
            tally.note(f"{place} ends in a comment: “{clipped(remark)}”.")
        return None

    def comment(self, line: _Line, on_top: bool) -> None:
        text = line.text.lstrip("#/ ")
        words, sums = wording(self.fleet_rules, text[:200]), points_in(self.fleet_rules, text[:200])
        if is_total(text) and not lexicon.has_vessel(self.fleet_rules, text):
            read_total(self.tally, line.place, text)
        elif lexicon.is_section(words):
            self.tally.heading(line.place, words, sums)
        elif on_top and likeness(self.fleet_rules, text) != "ship":
            self.tally.title(line.place, words, sums)
        else:
            self.tally.note(f"{line.place} is a comment: “{clipped(line.text)}”.")

    def ships(self, line: _Line, text: str) -> None:
        found = entries(self.fleet_rules, text)
        for number, wanted in enumerate(found):
            # "Red Squadron: 2 wargalleys, wargalley" is one squadron.
            if not number and (label := self.squadron_in(text.partition(":")[0])) and ":" in text:
                self.given, self.takers = label, 0
            self.give(wanted)
            self.tally.add(_quoted(line), wanted, line.indent)

    def give(self, wanted: Wanted) -> None:
        given, room = (
            self.given,
            self.fleet_rules.squadron_size(wanted.kind) if self.given.traits else 1,
        )
        if self.takers and (wanted.kind != given.kind or self.takers >= room):
            given = self.given = Wanted()
        if given == Wanted():
            return
        if not room and not wanted.traits:
            self.given = Wanted()
            raise Refusal(f"It is under a squadron's heading, and a {wanted.kind} joins none.")
        wanted.inherit(given, first=not self.takers)
        self.given = replace(given, kind=wanted.kind)
        self.takers += wanted.size

    def squadron_in(self, text: str) -> Wanted | None:
        """The name that "Red Squadron" or "Squadron 2" gives."""
        parts = tokens(self.fleet_rules, text := wording(self.fleet_rules, text[:200]))
        traits = [each for each in parts if each.kind == "trait"]
        if len(traits) != 1 or self.fleet_rules.traits[traits[0].value].numeric:
            return None
        if traits[0] not in (parts[0], parts[-1]) or any(each.kind == "class" for each in parts):
            return None
        name = (text[: traits[0].start] + text[traits[0].end :]).strip('#"“” ')
        return Wanted(traits={traits[0].value: clipped(name)}) if name else None

    def wrapped(self, line: _Line, text: str, on_top: bool) -> bool:
        """Read such as "Orcs: hulk, 3 bigchukkas" or "Left wing - 2 triremes"."""
        found = _WRAPPER.fullmatch(text) if len(text) <= LONGEST_LINE else None
        if not found or likeness(self.fleet_rules, found[1]) != "heading":
            return False
        label, rest = wording(self.fleet_rules, found[1]), found[2]
        if likeness(self.fleet_rules, rest) != "ship" or not wording(self.fleet_rules, rest):
            return False
        sums = points_in(self.fleet_rules, found[1])
        if not lexicon.is_section(label):
            if self.side and key(label) != key(self.side):
                raise Refusal(
                    f"It has ships of “{clipped(self.side)}” and of “{clipped(label)}”. "
                    "Give one fleet at a time."
                )
            self.side = label
        if on_top and not lexicon.is_section(label):
            self.tally.title(line.place, label, sums)
        else:
            self.tally.heading(line.place, label, sums)
        self.ships(line, rest)
        return True

    def no_ships(self, order: int, line: _Line, on_top: bool, why: Refusal) -> None:
        """It is a title or a heading only if something shows that it is."""
        fleet_rules, text = self.fleet_rules, line.text.strip()
        if len(text) > LONGEST_LINE:
            raise why
        words, like, sums = (
            wording(fleet_rules, text),
            likeness(fleet_rules, text),
            points_in(fleet_rules, text),
        )
        heads = text.rstrip("*_").endswith((":", "+", "="))
        if rank := RANKS.get(words):
            self.given, self.takers = Wanted(rank=cast(Rank, rank)), 0
            return None
        if on_top and (like == "unknown" or (text[0].isalpha() and text[-1].isalpha())):
            why = Refusal(f"{why} If it is the title, put “Fleet:” before it.")
        squadron, doubt = self.squadron_in(text), None
        for name in map(str, squadron.traits.values() if squadron else ()):
            if lexicon.is_ordinal(name) or lexicon.is_side(name) or lexicon.is_section(name):
                like = "heading"
        if like == "ship" or order == len(self.lines) - 1:
            raise why
        if like == "unknown":
            # Bold type alone may be a flagship's.
            apart = self.set_apart(order, by_type=not on_top or text[0] not in "*_") and (
                on_top or squadron is not None or not text[0].isalnum()
            )
            if not (heads or apart or (on_top and not squadron and self.is_title(order, words))):
                raise why
            # "Kraken (200 pts)" is a ship, unless that is the cost of the ships under it.
            doubt = None if text.startswith(("+", "=")) else why
        rank_due = None if self.takers else self.given.rank
        self.given, self.takers = replace(squadron or Wanted(), rank=rank_due), 0
        titled = on_top and not squadron and not lexicon.is_section(words)
        # BattleScribe sets a force between ++, and its parts between +.
        if titled and not text.startswith("+ "):
            return self.tally.title(line.place, words, sums, doubt)
        if not (heads or like == "heading" or self.set_apart(order)):
            raise why
        if not heads and lexicon.fleet_word(words) and self.tally.begun:
            raise Refusal("It looks like the title of another fleet. Give one fleet at a time.")
        return self.tally.heading(line.place, words, sums, doubt)

    def is_title(self, order: int, words: str) -> bool:
        if reads_as_title(words) or (not order and self.spaced()):
            return True
        # Weaker signs will do where it lacks the count that this list would give a ship.
        below = (line.text for line in self.lines[order + 1 : order + 10])
        ships = [text for text in below if lexicon.has_vessel(self.fleet_rules, text)]
        counted = bool(ships) and all(counts_ships(self.fleet_rules, text) for text in ships)
        phrase = lexicon.is_phrase(words) and len(words.split()) > 2
        dressed = bool(self.lines[order].dress[1]) or phrase
        if is_plural(words):
            return dressed or (counted and " " in words)
        return dressed and counted and any(re.match(r"1\D", text) for text in ships)

    def set_apart(self, order: int, by_type: bool = True) -> bool:
        """Whether it is underlined, or stands out from every line that has ships."""
        line, following = self.lines[order : order + 2]
        if _RULE.fullmatch(following.text):
            return True
        near = self.lines[max(order - 10, 0) : order + 10]
        ships = [
            each.dress
            for each in near
            if any(token.kind == "class" for token in tokens(self.fleet_rules, each.text[:100]))
        ]
        indent, marks = line.dress
        return bool(ships) and all(
            i > indent or (by_type and marks and m != marks) for i, m in ships
        )

    def spaced(self) -> bool:
        """Whether a blank line parts the first line from others that stand together."""
        numbers = [line.number for line in self.lines[:3]]
        return len(numbers) == 3 and numbers[0] + 1 < numbers[1] == numbers[2] - 1


def _quoted(line: _Line) -> str:
    return f"{line.place} (“{clipped(line.text, 30)}”)"


def _label(text: str) -> str:
    label, colon, _ = text.partition(":")
    return LABELS.get(label.strip("*_ ").replace(" ", "").casefold(), "") if colon else ""


def _parted(fleet_rules: FleetRules[Any], line: str) -> tuple[str, str]:
    """The line, and any comment at its end."""
    if len(line) <= LONGEST_LINE and _REMARK.search(line):
        for token in tokens(fleet_rules, line)[1:]:
            if token.kind == "mark" and _REMARK.match(line, token.start):
                return line[: token.start], line[token.start :]
    return line, ""
