"""A fleet list as people type it: a ship, or some alike, to a line."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from rules.battle.state import Rank
from rules.errors import Refusal
from rules.fleets.fleet import LONGEST_NAME
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists import lexicon
from rules.fleets.lists.entries import LONGEST_LINE, add_details
from rules.fleets.lists.reading import Reading, Tally, TooLong, Unreadable
from rules.fleets.lists.tokens import RANKS, tokens
from rules.fleets.lists.totals import is_total, points_in, read_total
from rules.fleets.lists.typed.leftovers import require_no_strangers
from rules.fleets.lists.typed.lines import RULE, Line, label_of, tidied
from rules.fleets.lists.typed.masked import LONGEST, Masked
from rules.fleets.lists.typed.prose import is_talk, said_in
from rules.fleets.lists.typed.sides import Sides, names_two_sides, owner_in
from rules.fleets.lists.typed.titles import (
    counts_ships,
    introduces,
    is_beyond_a_ship,
    is_owned,
    likeness,
    reads_as_title,
    wording,
)
from rules.fleets.lists.wanted import Wanted
from rules.fleets.spelling import quoted
from rules.words import clipped, key, unfenced

MOST_LINES = 2000
MOST_TALK = 1500
_REMARK = re.compile(r"#(?!\d)|//")
# A label and its ships: "Orcs: hulk", "Left wing - 2 triremes", "Orc fleet (2 hulks)".
_WRAPPERS = (
    re.compile(r"([^:;\"“]{1,80}?):[*_ ]*(.*\w.*)"),
    re.compile(r"([^:;\"“]{1,80}?)\s[-–—=]\s[*_ ]*(.*\w.*)"),
    re.compile(r"([^:;\"“(]{1,60}?) ?[(\[](.*\w.*)[)\]]\W*"),
)
_COUNTED = re.compile(r"(?i)[:(–—-] ?\d{1,2}\)?$|squadron|sqn|flag|admiral|[\"“]")
_MOST_TITLES = 3
# How far down a title may be, under a greeting or a list builder's captions.
_TOP = 10


def read_pasted(fleet_rules: FleetRules[Any], text: str, titles: bool = True) -> Reading:
    """With `titles`, the first lines need not be ships."""
    typed = [(n, each) for n, each in enumerate(unfenced(text).splitlines(), 1) if each.strip()]
    if len(typed) > MOST_LINES:
        raise Unreadable(f"The list is longer than {MOST_LINES:,} lines.")
    tally = Tally(fleet_rules)
    tally.spend("".join(text.strip() for _, text in typed))
    return _List(tally, tidied(typed), titles).read()


class _List:
    def __init__(self, tally: Tally, lines: Sequence[Line], titles: bool) -> None:
        self.tally, self.fleet_rules, self.lines, self.titles = (
            tally,
            tally.fleet_rules,
            lines,
            titles,
        )
        # Our own exports say their game, and a fleet's name there may be anything.
        self.exported = any(label_of(line.text) == "game" for line in lines[:_MOST_TITLES])
        self.sides = Sides("squadron" in self.fleet_rules.traits)
        self.talk = self.entries = 0
        # What a heading such as "Flagship:" or "Red Squadron:" gives to the ships under it.
        self.given, self.takers = Wanted(), 0
        # The last ships read and their line, for details that are set under them.
        self.last: tuple[Wanted, Line] | None = None
        # The classes that sentences have given so far.
        self.told: set[str] = set()
        # Details that stand above the ships that they are for.
        self.amends: list[tuple[Line, Wanted]] = []
        # How many lines that are no sentences have each class. A sentence may only be talk of them.
        self.entered = Counter(kind for line in lines for kind in self.kinds_in(line))

    def kinds_in(self, line: Line) -> set[str]:
        if self.exported or is_talk(line.text) or _REMARK.match(line.text):
            return set()
        found = tokens(self.fleet_rules, line.text[:200])
        return {token.value for token in found if token.kind == "class"}

    def read(self) -> Reading:
        above = []
        for order, line in enumerate(self.lines):
            with self.tally.at(_quoted(line), line.text):
                self.line(order, line)
            if not self.tally.begun and order < _TOP:
                above.append(line)
        self.require_one_side(above)
        if self.given != Wanted() and not self.takers:
            with self.tally.at(_quoted(self.lines[-1])):
                raise Refusal("No ship follows the heading.")
        self.amend(due_only=False)
        return self.tally.done()

    def require_one_side(self, above: Sequence[Line]) -> None:
        """Two or more entries under "Rome v Carthage" could be the ships of both."""
        meeting = next((line for line in above if names_two_sides(line.text[:200])), None)
        if (
            meeting
            and self.entries > 1
            and not any(label_of(line.text) == "fleet" for line in above)
        ):
            with self.tally.at(_quoted(meeting)):
                self.sides.require_owner()

    def amend(self, due_only: bool) -> None:
        """Give out the details that wait. A total above the ships must leave them waiting."""
        while self.amends and (self.tally.begun or not due_only):
            line, details = self.amends.pop(0)
            with self.tally.at(_quoted(line)):
                self.tally.amend(details)

    def line(self, order: int, line: Line) -> None:
        tally, place, text = self.tally, line.place, line.text
        on_top = self.titles and order < min(_TOP, len(self.lines) - 1) and not tally.begun
        if label := label_of(text):
            rest = text.partition(":")[2]
            if not self.exported:
                rest = rest.strip("*_ ")
                if label == "fleet" and self.fleet_rules.class_words.get(rest):
                    tally.note(f"{place} was taken for the fleet's name, so it adds no ship.")
            if self.exported or label != "fleet" or not counts_ships(self.fleet_rules, rest):
                return tally.says(label, rest)
            return self.ships(line, rest)
        whole = not tally.begun and is_total(text) and counts_ships(self.fleet_rules, text)
        if is_total(text) and not (whole and order == len(self.lines) - 1):
            self.amend(due_only=True)
            return read_total(tally, place, text)
        if text.startswith("~~") and text.endswith("~~") and text.count("~~") == 2:
            return tally.note(f"{place} is struck out: “{clipped(text.strip('~'))}”.")
        if _REMARK.match(text):
            return self.comment(line, on_top)
        if RULE.fullmatch(text) or self.detail(line) or self.caption(line, on_top):
            return None
        text, remark = _parted(self.fleet_rules, text)
        self.spend_on_talk(text)
        try:
            if on_top and self.is_name(order, text):
                return tally.title(
                    place, wording(self.fleet_rules, text), points_in(self.fleet_rules, text)
                )
            # Such a label would otherwise be passed over as talk, and a second fleet with it.
            label = wording(self.fleet_rules, re.split(r"[:(]| [-–—] ", text[:200])[0])
            heads = lexicon.is_side(label) or lexicon.is_section(label) or lexicon.fleet_word(label)
            if not (heads and not is_talk(label) and self.wrapped(line, text, on_top)):
                self.ships(line, text)
        except Unreadable:
            raise
        except Refusal as refusal:
            if not self.wrapped(line, text, on_top):
                self.no_ships(order, line._replace(text=text), on_top, refusal)
        if remark:
            tally.note(f"{place} ends in a comment: “{clipped(remark)}”.")
        return None

    def spend_on_talk(self, text: str) -> None:
        """Unknown words are slow to sift, and so many of them are no list."""
        parts = tokens(self.fleet_rules, text[:LONGEST_LINE])
        self.talk += sum(each.kind == "word" for each in parts)
        if self.talk > MOST_TALK:
            raise TooLong(f"It has over {MOST_TALK:,} words besides its ships. Send just the list.")

    def comment(self, line: Line, on_top: bool) -> None:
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

    def caption(self, line: Line, on_top: bool) -> bool:
        """Pass over such as "Faction: Empire" or "Created with BattleScribe"."""
        text = line.text.strip("*_+ ")[:200]
        label, _, rest = re.sub(r"Char\d+: ", "", text).partition(":")
        if lexicon.is_footer(text) and not counts_ships(self.fleet_rules, text):
            self.tally.passes([text])
            return True
        if not (rest and lexicon.is_caption(text)) or counts_ships(self.fleet_rules, rest):
            return False
        parts = tokens(self.fleet_rules, rest)
        kinds = [each.value for each in parts if each.kind == "class"]
        if kinds and key(label) == "warlord":
            self.amends.append((line, Wanted(kinds[0], rank="flagship")))
        elif lexicon.has_vessel(self.fleet_rules, rest) and key(label) not in (
            "categories",
            "rules",
        ):
            return False
        if on_top and key(label).endswith(("name", "title")):
            self.tally.says("fleet", rest.strip("*_ "))
        else:
            self.tally.passes([text])
        return True

    def detail(self, line: Line) -> bool:
        """Give the last ships what is set under them, such as "• Corvus"."""
        if not self.last or len(line.text) > 200:
            return False
        (wanted, above), text = self.last, line.text
        words = wording(self.fleet_rules, re.sub(r"^1 ?x ", "", text))
        if line.indent <= above.indent or text.rstrip("*_").endswith(":"):
            return False
        text = "flagship" if lexicon.is_leader(words) else lexicon.as_detail(text)
        if name := re.fullmatch(r'(?i)(?:custom |ship )?name: ?([^"“]+)', text):
            text = quoted(name[1])
        found = Wanted(wanted.kind)
        try:
            add_details(self.fleet_rules, found, text)
        except Refusal:
            return False
        if wanted.size > 1 and any(map(lexicon.is_wizard, found.fittings)):
            return False
        if found.names and wanted.names and wanted.count is None:
            return False
        if found.fittings and re.match(r"\d", text):
            if len(found.fittings) != wanted.size:
                raise Refusal("It is not clear which of the ships above have it. List them apart.")
            found.fittings = found.fittings[:1]
        wanted.names += found.names
        wanted.inherit(found, first=True)
        return bool(found.names or found.fittings or found.traits or found.rank)

    def is_name(self, order: int, text: str) -> bool:
        """Whether a line that might be read as a ship or as talk is the fleet's name."""
        words = wording(self.fleet_rules, text[:200])
        if is_owned(words) or re.fullmatch(r"(?i)(\D+ )?pirates", words):
            alone = self.entered["pirate"] <= 1 and not counts_ships(self.fleet_rules, text)
            return alone and (words.casefold().endswith("pirates") or self.all_counted(order))
        if text.endswith(":") and not is_talk(text) and introduces(self.fleet_rules, text):
            return True
        short = len(words) <= LONGEST_NAME and not text.endswith(tuple(".!?:,"))
        return short and is_talk(text) and likeness(self.fleet_rules, text) == "heading"

    def ships(self, line: Line, text: str) -> None:
        talk = not self.exported and is_talk(text)
        elsewhere = self.entered - Counter(self.kinds_in(line))
        said = said_in(self.fleet_rules, text, elsewhere, self.told)
        found = said.ships
        self.entries += len(found)
        self.tally.takes(line.place, said.shortened)
        self.tally.passes(said.passed)
        if found:
            self.sides.ships(self.tally.titled, self.tally.begun)
        # One ship's label may be her name.
        if sum(each.size for each in found) > 1 or (found and talk):
            owners = filter(None, (owner_in(words, text) for words in said.passed))
            for number, owner in enumerate(owners):
                self.sides.label(owner)
                begun = self.tally.begun or bool(number) or not text.lstrip("*_").startswith(owner)
                self.sides.ships(self.tally.titled, begun)
        self.tally.claims(line.place, said.sums)
        if talk:
            self.told |= {each.kind for each in found}
        self.last = (found[-1], line) if found else None
        head, *rest = re.split(r":| [-–—] ", text, maxsplit=1)
        for number, wanted in enumerate(found):
            # "Red Squadron: 2 wargalleys, wargalley" is one squadron.
            if not number and rest and (label := self.squadron_in(head)):
                self.given, self.takers = label, 0
            self.give(wanted)
            labelled = rest and re.search(r"(?i)squadron|sqn", head) and not self.exported
            alone = labelled and not self.fleet_rules.squadron_size(wanted.kind)
            if alone and wanted.traits.pop("squadron", ""):
                self.tally.note(f"{line.place}: the {wanted.kind} joins no squadron here.")
            self.tally.add(_quoted(line), wanted, line.indent)
        for details in said.amends:
            if self.tally.has(details.kind):
                self.tally.amend(details)
            else:
                self.amends.append((line, details))

    def give(self, wanted: Wanted) -> None:
        given, room = (
            self.given,
            self.fleet_rules.squadron_size(wanted.kind) if self.given.traits else 1,
        )
        if self.takers and (wanted.kind != given.kind or self.takers >= room):
            given = self.given = Wanted()
        if given == Wanted():
            return
        if not room:
            self.given = Wanted()
            if any(lexicon.is_coined(str(name)) for name in given.traits.values()):
                raise Refusal(f"It is under a squadron's heading, and a {wanted.kind} joins none.")
            return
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
        name = re.sub(r"(?i)^(\d+)(?:st|nd|rd|th)$", r"\1", name)
        return Wanted(traits={traits[0].value: clipped(name)}) if name else None

    def wrapped(self, line: Line, text: str, on_top: bool) -> bool:
        """Read a label and the ships that it wraps, if that is what the line is."""
        fleet_rules = self.fleet_rules
        splits = (each.fullmatch(text) for each in _WRAPPERS if len(text) <= LONGEST_LINE)
        found = next((each for each in splits if each and self.wraps(*each.groups())), None)
        if not found:
            return False
        label, sums = wording(fleet_rules, found[1]), points_in(fleet_rules, found[1])
        self.sides.label(label)
        if on_top and not lexicon.is_section(label):
            self.tally.title(line.place, label, sums)
        else:
            self.tally.heading(line.place, label, sums)
        self.ships(line, found[2])
        return True

    def wraps(self, label: str, rest: str) -> bool:
        fleet_rules, like = self.fleet_rules, likeness(self.fleet_rules, label)
        if likeness(fleet_rules, rest) != "ship" or not wording(fleet_rules, rest):
            return False
        # A scale or a time of day.
        if label[-1].isdigit() and rest.isdigit():
            return False
        if like != "unknown":
            return like == "heading"
        # "Skyhammer: 2" and "Skyhammer (3 wargalleys)" may each be a ship.
        words = wording(fleet_rules, label)
        numbered = re.search(r"(?i)(?<!squadron )\b\d{1,3}\b(?! BC)", words)
        opens = counts_ships(fleet_rules, rest) and not re.match(r"\W*\d+ ?[,;)]", rest)
        spelt = any(
            each.kind == "number" and words[each.start].isalpha()
            for each in tokens(fleet_rules, words)
        )
        return (
            opens
            and not (numbered or spelt)
            and (reads_as_title(words) or not lexicon.is_coined(words))
        )

    def no_ships(self, order: int, line: Line, on_top: bool, why: Refusal) -> None:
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
        if lexicon.is_leader(words) and not heads and (sums or text.casefold() == "general"):
            # As an entry of his own, he says nothing of which ship he is in.
            return self.tally.passes([text])
        if rank := RANKS.get(words):
            self.given, self.takers = Wanted(rank=cast(Rank, rank)), 0
            return None
        if on_top and (like == "unknown" or (text[0].isalpha() and text[-1].isalpha())):
            why = Refusal(f"{why} If it is the title, put “Fleet:” before it.")
        squadron, doubt = self.squadron_in(text), None
        for name in map(str, squadron.traits.values() if squadron else ()):
            if lexicon.is_ordinal(name) or lexicon.is_side(name) or lexicon.is_section(name):
                like = "heading"
            first = name.split()[0]
            if (
                like == "unknown"
                and on_top
                and (lexicon.is_people(first) or lexicon.is_place(name))
            ):
                like, squadron = "heading", None
        last = order == len(self.lines) - 1
        if like == "ship" or (last and heads):
            raise why
        if not (heads and lexicon.is_role(words)):
            require_no_strangers(Masked(fleet_rules, words[:LONGEST]), among_ships=False)
        if like == "unknown" and on_top and is_beyond_a_ship(fleet_rules, sums):
            like = (
                "unknown" if lexicon.is_plural(words) and not reads_as_title(words) else "heading"
            )
        if like == "unknown":
            if not heads and self.is_entry(order, words, on_top):
                raise why
            # "Kraken (200 pts)" is a ship, unless that is the cost of the ships under it.
            doubt = None if text.startswith(("+", "=")) else why
        if last or (self.last and line.indent > self.last[1].indent):
            if sums and like == "unknown" and not lexicon.has_gear(words):
                raise why
            return self.tally.passes([text])
        self.sides.label(words)
        self.last = None
        rank_due = None if self.takers else self.given.rank
        self.given, self.takers = replace(squadron or Wanted(), rank=rank_due), 0
        titled = on_top and not squadron and not lexicon.is_section(words)
        # BattleScribe sets a force between ++, and its parts between +.
        if titled and not text.startswith("+ "):
            return self.tally.title(line.place, words, sums, doubt)
        if not heads and lexicon.fleet_word(words) and self.tally.begun:
            raise Refusal("It looks like the title of another fleet. Give one fleet at a time.")
        return self.tally.heading(line.place, words, sums, doubt)

    def is_entry(self, order: int, words: str, on_top: bool) -> bool:
        """Whether unknown words are shaped like a class, or set as this list sets its ships."""
        line = self.lines[order]
        if lexicon.is_coined(re.sub(r"(?i) ?(\(.*|squadron)$", "", words)):
            return not (reads_as_title(words) or (on_top and self.set_apart(order, by_type=False)))
        talk = any(lexicon.is_narrative(w) or lexicon.has_gear(w) for w in words.split())
        talk = talk or bool(re.search(r"[:.!?,]", line.text))
        if talk or reads_as_title(words) or lexicon.is_harmless(words or "?"):
            return False
        if self.set_apart(order) or self.all_counted(order) or self.squadron_in(words):
            return False
        # A detail under a ship, or a signature after some talk.
        if line.indent > self.last[1].indent if self.last else line is self.lines[-1]:
            return False
        unlike = self.spaced() or lexicon.is_plural(words)
        return not (on_top and not line.indent and (" " in words or unlike))

    def all_counted(self, order: int) -> bool:
        """Whether each of the ships near this line has a count."""
        near = [*self.lines[max(order - 5, 0) : order], *self.lines[order + 1 : order + 10]]
        ships = [line.text for line in near if lexicon.has_vessel(self.fleet_rules, line.text)]
        return bool(ships) and all(
            counts_ships(self.fleet_rules, text) or _COUNTED.search(text) for text in ships
        )

    def set_apart(self, order: int, by_type: bool = True) -> bool:
        """Whether it is underlined, or stands out from every line that has ships."""
        line, *following = self.lines[order : order + 2]
        if following and RULE.fullmatch(following[0].text):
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


def _quoted(line: Line) -> str:
    return f"{line.place} (“{clipped(line.text, 30)}”)"


def _parted(fleet_rules: FleetRules[Any], line: str) -> tuple[str, str]:
    """The line, and any comment at its end."""
    if len(line) <= LONGEST_LINE and _REMARK.search(line):
        for token in tokens(fleet_rules, line)[1:]:
            if token.kind == "mark" and _REMARK.match(line, token.start):
                return line[: token.start], line[token.start :]
    return line, ""
