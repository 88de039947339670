"""Parse one line of a fleet list, such as: 2 quinqueremes with corvus "Victoria"."""

import re
from typing import Any, cast

from rules.battle.state import Rank
from rules.errors import Refusal
from rules.fleets.fleet import a_name
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists import lexicon
from rules.fleets.lists.tokens import Token, points_of, tokens
from rules.fleets.lists.wanted import MOST_FITTINGS, Wanted, a_count, trait_value, whole
from rules.words import clipped

LONGEST_LINE = 6000
_QUOTES = '"“”„«»'
_JOINS = (",", "and", "&", "+", "plus")
_OPENERS = (":", "(", "[", "-", "–", "—", "=", ">")
_DOUBTS = "?%~<≈±❌✗✘🚫"
_ONE_FLAGSHIP = "There may be only one flagship. List her apart from the others."
_DETAILS = ("rank", "name", "fitting", "trait", "signed")
# Where a ship costs this much, a figure near her cost is more likely her points than a count.
_DEAR = 20
_END = Token("break", "", 0, 0)


def entries(fleet_rules: FleetRules[Any], line: str) -> list[Wanted]:
    return _Line(fleet_rules, line, Wanted()).read()


def add_details(fleet_rules: FleetRules[Any], wanted: Wanted, text: str) -> None:
    """Read fittings and the like for ships whose class is known already."""
    _Line(fleet_rules, text, wanted, details=True).read()


class _Line:
    def __init__(
        self, fleet_rules: FleetRules[Any], line: str, first: Wanted, details: bool = False
    ) -> None:
        if len(line) > LONGEST_LINE:
            raise Refusal(f"It is longer than {LONGEST_LINE:,} characters.")
        self.fleet_rules, self.line, self.details = fleet_rules, line, details
        self.tokens, self.at, self.found = tokens(fleet_rules, line), 0, [first]
        # Where the present entry's class stands, and the first entry since a semicolon.
        self.class_at, self.clause = -1, 0
        # Entries that call each of their ships the flagship.
        self.flagships: list[Wanted] = []

    @property
    def wanted(self) -> Wanted:
        return self.found[-1]

    def peek(self, ahead: int = 0) -> Token:
        at = self.at + ahead
        return self.tokens[at] if 0 <= at < len(self.tokens) else _END

    def take(self) -> Token:
        self.at += 1
        return self.peek(-1)

    def read(self) -> list[Wanted]:
        while self.at < len(self.tokens):
            self.step(self.take())
        if any(not each.kind for each in self.found if each != Wanted()):
            raise Refusal(
                f"It names no class of ship. Write it like this: {self.fleet_rules.example}"
            )
        found = [each for each in self.found if each.kind]
        self.require_one_reading(found)
        for each in () if self.details else found:
            self.settle(each)
        if any(each.size > 1 and each.squadrons is None for each in self.flagships):
            raise Refusal(_ONE_FLAGSHIP)
        return found

    def require_one_reading(self, found: list[Wanted]) -> None:
        """A word before a colon may name the first ship, or all that follow it."""
        for each, following in zip(found, [*found[1:], None], strict=False):
            if not each.unquoted or not self.line.lstrip("*_ ").startswith(each.unquoted):
                continue
            alone = not following or following.names or self.clause
            if not alone or each.size > 1 or each.plural:
                raise Refusal(
                    f"“{clipped(each.unquoted)}” could name one ship or all of these. Put a "
                    "ship's name in double quotes, or the fleet's on a line of its own."
                )

    def step(self, token: Token) -> None:
        match token.kind:
            case "class":
                self.begin(self.at - 1)
            case "fitting" if not self.wanted.kind and self.peek().value == ":":
                self.refuse_name(self.text(token))
            case "fitting":
                self.wanted.carries(token.value)
            case "rank":
                self.rank(token)
            case "trait":
                self.trait(token.value)
            case "name":
                self.name(token)
            case "number":
                self.number(token)
            case "signed":
                self.signed(token)
            case "points":
                self.wanted.points.append(points_of(token))
            case "times":
                self.times()
            case "called" if self.peek().kind not in ("name", "break"):
                self.wanted.names.append(a_name(self.words(self.take())))
            case "word":
                self.unknown(token)
            case "filler" if token.value.casefold() in ("each", "all"):
                self.spread(token)
            case "break" if not self.details:
                self.part()
                self.wanted.nested, self.clause = False, len(self.found) - 1
            case "mark" | "with" if token.value.casefold() in _JOINS and self.another_follows():
                self.part()
            case "mark":
                self.mark(token)

    def mark(self, token: Token) -> None:
        if token.value in _QUOTES:
            raise Refusal("A quotation mark is not closed.")
        if self.line.startswith("~~", token.start):
            raise Refusal("Part of it is struck out. Remove that part.")
        # "cog -castles" may take them off.
        minus = token.value == "-" and self.peek().kind == "fitting"
        if token.value in _DOUBTS or (
            minus and self.peek().start == token.end and self.wanted.kind
        ):
            raise Refusal(f"I do not know what “{token.value}” means there.")
        if token.value == "#" and self.peek().kind == "number":
            # A ship's own number, as in "Trireme #2".
            self.take()
        elif token.value == ":" and not self.line[token.end :].strip("*_ "):
            self.wanted.opens = True

    def part(self) -> None:
        """Begin another entry."""
        before = self.line[: self.peek(-1).end]
        inside = self.wanted.nested and not before.rstrip(",&+ ").endswith((")", "]"))
        self.found.append(Wanted(nested=inside))

    def another_follows(self) -> bool:
        """Whether the next words begin another entry, as in: 1 flagship "Argo" trireme."""
        if not self.wanted.kind or self.details:
            return False
        ahead = int(self.peek().kind in ("number", "filler"))
        ahead += self.peek(ahead).kind == "trait" and self.peek(ahead + 1).value.casefold() == "of"
        if self.peek(ahead - 1).kind == "trait" and self.peek(ahead + 1).kind == "number":
            ahead += 2
        if self.peek(ahead).kind in ("rank", "name", "word") and self.peek(ahead + 1).value == ":":
            ahead += 2 + (self.peek(ahead + 2).kind == "number")
        while self.peek(ahead).kind in ("times", "filler", "rank", "name", "signed") and ahead < 5:
            ahead += 1
        return self.peek(ahead).kind == "class"

    def begin(self, start: int) -> None:
        """Take the class just read. Its entry starts at that token: its count, or itself."""
        token = self.peek(-1)
        if self.details:
            raise Refusal(f"“{self.text(token)}” is a class of ship, not a fitting.")
        if self.wanted.kind:
            self.run_on(token, self.tokens[self.class_at + 1 : start], start < self.at - 1)
        self.wanted.kind, self.class_at = token.value, self.at - 1
        self.wanted.plural = self.fleet_rules.class_words.is_plural(self.text(token))

    def run_on(self, token: Token, between: list[Token], counted: bool) -> None:
        """Another class follows with no comma just before it."""
        first = self.wanted
        told = [n for n, each in enumerate(between) if each.kind not in ("mark", "with", "filler")]
        gap = [each.value.casefold() for each in between[told[-1] + 1 if told else 0 :]]
        joined = any(each in (*_JOINS, "with") for each in gap)
        under = not joined and any(each in (*_OPENERS, "of") for each in gap)
        if under and token.value == first.kind:
            first.opens = True
            return self.found.append(Wanted(nested=True))
        parted = joined or any(each in "/|•·." for each in gap)
        # In "2 cogs, castles knorr" the castles may be either's.
        adrift = bool(told) and between[told[-1]].kind in _DETAILS
        if counted:
            adrift &= any(each.value == "," for each in between) and under
            # "Trireme 4 Bireme 2" does not have four biremes.
            trailing = not first.stated and not first.figures and self.peek().kind == "number"
            clear = not (adrift or trailing or (under and "(" in gap))
        else:
            ended = bool(told) and between[told[-1]].kind in ("points", "number") and not under
            clear = ended and (bool(first.points) or self.peek().kind == "times")
        if not (parted or clear):
            raise Refusal(
                f"It names two classes, {first.kind} and {token.value}. "
                "Put a comma between ships, and a ship's name in double quotes."
            )
        return self.found.append(Wanted())

    def rank(self, token: Token) -> None:
        wanted, before = self.wanted, self.peek(-2)
        if before.kind == "filler":
            before = self.peek(-3)
        if wanted.size > 1 and before.kind == "with" and before.value.casefold() in _JOINS:
            raise Refusal(f"Give the class of the {self.text(token)}, and list her apart.")
        wanted.ranks(cast(Rank, token.value))
        several = self.text(token)[-1] in "sS" or self.peek(-2).value.casefold() in ("all", "each")
        # As in "2 flagship triremes" and "2 trireme flagships". Of "2 triremes, flagship", one is.
        describes = not wanted.kind or (before.kind == "class" and not wanted.plural)
        if token.value == "flagship" and several:
            raise Refusal(_ONE_FLAGSHIP)
        if token.value == "flagship" and describes:
            self.flagships.append(wanted)

    def name(self, token: Token) -> None:
        wanted = self.wanted
        before_class = all(each.kind != "name" for each in self.tokens[self.class_at : self.at - 1])
        if wanted.names and wanted.kind and before_class and wanted.count is None:
            raise Refusal(f"The {wanted.kind} has a name on each side. Part the ships with “;”.")
        wanted.names += filter(None, [a_name(token.value)])

    def times(self) -> None:
        if self.peek().kind != "number":
            raise Refusal("“x” needs a count beside it, as in: x2")
        bracketed = self.line.count("(", 0, self.peek().start) > self.line.count(
            ")", 0, self.peek().start
        )
        if self.details or (bracketed and self.peek(-2).kind == "fitting"):
            raise Refusal(f"I do not know what “x{clipped(self.peek().value)}” counts.")
        self.wanted.counts(a_count(self.take().value))

    def spread(self, token: Token) -> None:
        """Refuse "each" and "all" where they may reach beyond their own entry."""
        before, later = self.peek(-2), len(self.found) - self.clause > 1
        if before.kind == "points" or (self.wanted.figures and before.kind == "number"):
            return
        shared = later and (before.kind in ("mark", "number") or self.wanted.size == 1)
        if shared or not self.wanted.kind:
            raise Refusal(
                f"It is not clear which ships “{token.value}” covers. "
                "Give each class its own count and fittings."
            )

    def leads_to_class(self, ahead: int = 0) -> int:
        """How many tokens after a number reach a class that it counts, or 0."""
        for skipped in range(ahead, ahead + 3):
            token = self.peek(skipped)
            if token.kind == "class":
                return skipped - ahead + 1
            if token.value.casefold() == "each":
                break
            if token.kind not in ("times", "filler") and token.value not in ("*", "-"):
                break
        return 0

    def number(self, token: Token) -> None:
        mark, fresh = self.peek(), not self.wanted.kind and self.wanted.count is None
        touching = mark.start == token.end and self.peek(-2).value != "("
        if fresh and touching and mark.value in (".", ")"):
            # It numbers the entry, as in "1. Trireme; 2. Bireme".
            return
        if self.peek(-2).end == token.start and self.peek(-2).kind == "filler":
            self.refuse(self.text(self.peek(-2), token))
        if reach := self.leads_to_class():
            start = self.at - 1
            self.at += reach
            self.begin(start)
            self.counts(
                self.wanted, token.value, plain=self.peek(-reach).value not in tuple("xX×*")
            )
            return
        times = self.peek().kind == "times"
        after = self.peek(times)
        if after.kind == "fitting" and self.wanted.kind:
            for _ in range(whole(token.value, "number of fittings", 0, MOST_FITTINGS)):
                self.wanted.carries(after.value)
            self.at += 1 + times
            if not self.details and self.peek().value.casefold() != "each":
                self.wanted.numbered = after.value
        elif after.kind == "trait" and self.counted_in(after.value, self.peek(1 + times)):
            self.wanted.has(after.value, trait_value(self.fleet_rules, after.value, token.value))
            self.at += 1 + times
        elif after.kind == "word" and (times or self.peek(-2).value != "("):
            self.at += 1 + times
            self.refuse(self.words(after))
        elif self.details:
            raise Refusal(f"I do not know what “{clipped(token.value)}” counts.")
        elif self.wanted.kind and not times:
            self.bare(token)
        else:
            self.at += times
            self.counts(self.wanted, token.value, plain=not times)
        return

    def counts(self, wanted: Wanted, digits: str, plain: bool) -> None:
        wanted.counts(a_count(digits))
        wanted.plain = plain

    def counted_in(self, trait: str, following: Token) -> bool:
        """As in "2 cards", but not "2 quality +1"."""
        kind = self.fleet_rules.traits[trait]
        return (
            kind.numeric
            and not kind.signed
            and (following.kind != "number" or bool(self.leads_to_class(2)))
        )

    def bare(self, token: Token) -> None:
        """A figure after the class. What it is depends on the rest of the entry."""
        after = self.peek()
        some = after.kind in ("with", "filler", *_DETAILS) and after.value.casefold() != "each"
        spelt = not self.text(token).isascii() or not self.text(token)[0].isdigit()
        more = self.peek(-2).kind == "with" or after.value == ":"
        if more or (self.wanted.stated and (spelt or (some and after.kind != "name"))):
            self.refuse_figure(token.value)
        if self.peek(-2).value == "=" and not self.wanted.stated:
            self.wanted.count = 1
        self.wanted.figures.append(token.value)

    def refuse_figure(self, digits: str) -> None:
        raise Refusal(
            f"I do not know what {clipped(digits)} counts. "
            "Write a count as x2 and points as 2 pts, and list unlike ships apart."
        )

    def settle(self, wanted: Wanted) -> None:
        """With the whole entry read: its squadron's size, and what its bare figures are."""
        size, base = (
            self.fleet_rules.squadron_size(wanted.kind),
            self.fleet_rules.classes[wanted.kind],
        )
        cost = self.fleet_rules.cost(wanted.ship())
        if wanted.squadrons is not None and wanted.count is None:
            # Lists from other editions put more classes in squadrons, of the same size.
            wanted.count = size or max(
                map(self.fleet_rules.squadron_size, self.fleet_rules.classes)
            )
            if not wanted.count:
                raise Refusal(f"The {wanted.kind} does not come in squadrons. Give a count.")
        if wanted.squadrons is not None and 0 < len(wanted.names) < wanted.size:
            raise Refusal('Name all its ships or none. For its own name, write: squadron "Van"')
        singular = not (wanted.plural or wanted.kind.endswith("s"))
        for digits in wanted.figures:
            figure = float(digits)
            dear = base >= _DEAR and figure >= base / 2
            # A flagship is one ship, and the cost of a ship with her gear is no likely count.
            priced = (
                wanted.stated or wanted.rank == "flagship" or (cost != base and not wanted.plural)
            )
            if priced and figure in (cost, round(cost * wanted.size, 3)):
                continue
            if dear and (wanted.squadrons is not None or wanted.stated or figure >= base):
                wanted.points.append(figure)
            elif figure >= _DEAR and (wanted.stated or wanted.rank == "flagship"):
                # Points by some other rules.
                wanted.points.append(figure)
            elif wanted.squadrons == 1 and figure == wanted.count:
                continue
            elif wanted.stated:
                self.refuse_figure(digits)
            else:
                shown = clipped(digits, 12)
                doubt = f"{shown} could be a count or her points. Write x{shown} or {shown} pts."
                costs = figure in (cost, base) and not wanted.plural
                if dear or (singular and (costs or figure >= _DEAR)):
                    raise Refusal(doubt)
                wanted.trailing, wanted.doubt = True, doubt if costs else ""
                self.counts(wanted, digits, plain=True)
        if wanted.numbered and wanted.fittings.count(wanted.numbered) == wanted.size:
            # As list builders write it: "2x Quinquereme: 2x Corvus".
            wanted.fittings, wanted.numbered = list(dict.fromkeys(wanted.fittings)), ""
        wizard = next(filter(lexicon.is_wizard, wanted.fittings), "")
        if wizard and size and "each" not in self.line:
            wanted.numbered = wizard
        wanted.plain &= not wanted.plural and wanted.squadrons is None
        if wanted.plain and wanted.count == cost >= _DEAR:
            self.refuse_figure(str(wanted.count))

    def signed(self, token: Token) -> None:
        trait = next((name for name, each in self.fleet_rules.traits.items() if each.signed), None)
        if token.value[0] == "+" and self.peek().kind in ("trait", "fitting") and not trait:
            self.number(token)
        elif trait and self.leads_to_class() and (self.at == 1 or self.wanted.kind):
            raise Refusal(
                f"“{clipped(token.value)}” could be a count or a {trait}. "
                f"Write a count as 2x, and a {trait} after the class."
            )
        elif trait:
            self.wanted.has(trait, trait_value(self.fleet_rules, trait, token.value))
            self.at += self.peek()[:2] == ("trait", trait)
        else:
            raise Refusal(f"“{clipped(token.value)}” means nothing in this game's lists.")

    def squadrons(self, trait: str) -> bool:
        """Read "2 squadrons of wargalleys" or "wargalley squadron x2", if that is what this is."""
        wanted, after = self.wanted, self.peek()
        several = self.text(self.peek(-1))[-1] in "sS"
        if not wanted.kind:
            listing = (
                after.value == ":" and self.peek(1).kind == "number" and self.leads_to_class(2)
            )
            if after.value.casefold() != "of" and not listing:
                return False
        elif self.peek(-2).kind != "class":
            return False
        elif wanted.count not in (None, 1) and not several:
            # "3 wargalley squadron" may be three ships or nine.
            if wanted.plain or wanted.plural or after.kind in ("name", "number", "word", "filler"):
                return False
        elif wanted.count is None and self.squadron_count(several):
            wanted.counts(a_count(self.peek(-1).value))
        elif several and wanted.count is None:
            wanted.plural = True
            return True
        elif self.labels_squadron():
            wanted.has(trait, self.label(trait))
        wanted.squadrons, wanted.count = 1 if wanted.count is None else wanted.count, None
        return True

    def squadron_count(self, several: bool) -> bool:
        """Take the "x2" after "squadron", or the figure after "squadrons"."""
        ahead = int(self.peek().value in _OPENERS)
        times = self.peek(ahead).kind == "times"
        figure = self.peek(ahead + times)
        if figure.kind != "number" or self.leads_to_class(ahead + times + 1):
            return False
        # "Squadron: x3" more likely counts its ships.
        size = self.fleet_rules.squadron_size(self.wanted.kind)
        if (times and (not ahead or float(figure.value) != size)) or (
            several and float(figure.value) < _DEAR
        ):
            self.at += ahead + times + 1
            return True
        return False

    def labels_squadron(self) -> bool:
        after, then = self.peek(), self.peek(1 + (self.peek(1).value in _JOINS))
        if after.kind == "number":
            return after.value == "1" or self.peek(1).value == ":"
        return after.kind == "word" or after.value == "A" or after.kind == "name" != then.kind

    def label(self, trait: str) -> str:
        token = self.take()
        if token.kind == "name" or (token.kind == "number" and float(token.value) < _DEAR):
            return a_name(token.value)
        words = self.text(token) if token.kind == "number" else self.words(token)
        if (
            not words[0].isupper()
            or lexicon.has_gear(words)
            or lexicon.has_vessel(self.fleet_rules, words)
        ):
            self.refuse_name(words, f"the {trait}'s")
        return a_name(words)

    def trait(self, trait: str) -> None:
        numeric = self.fleet_rules.traits[trait].numeric
        if not numeric and not self.details and self.squadrons(trait):
            return
        self.at += self.peek().kind == "mark" and self.peek().value in ":=#"
        value = self.peek()
        given: int | str
        if numeric and value.kind in ("number", "signed") and not self.leads_to_class(1):
            given = trait_value(self.fleet_rules, trait, self.take().value)
        elif numeric and self.peek(-2).value.casefold() in ("a", "an"):
            given = 1
        elif not numeric and (
            value.kind in ("name", "number", "word") or value.value in ("A", "X")
        ):
            given = self.label(trait)
        else:
            example = "2" if numeric else '"Van"'
            raise Refusal(f"“{trait}” needs a value, as in: {trait} {example}")
        self.wanted.has(trait, given)

    def text(self, first: Token, last: Token | None = None) -> str:
        return self.line[first.start : (last or first).end]

    def words(self, first: Token) -> str:
        """A run of words with no meaning of their own, from the one just taken."""
        while self.peek().kind in ("word", "filler") or (
            self.peek().value in ("-", ".") and self.peek(1).kind == "word"
        ):
            self.take()
        return self.text(first, self.peek(-1))

    def unknown(self, first: Token) -> None:
        """A name may go without quotes beside its class: "Argo: trireme", "Trireme (Argo)"."""
        before = self.peek(-3) if self.peek(-2).value in tuple(":(-–—") else self.peek(-2)
        words, wanted = self.words(first), self.wanted
        fleet_rules, after = self.fleet_rules, self.peek()
        labels = after.kind == "trait" and not fleet_rules.traits[after.value].numeric
        if not wanted.kind and labels and self.peek(1).value in _OPENERS:
            # As in "Red Squadron: 3 wargalleys".
            if lexicon.has_vessel(fleet_rules, words):
                fleet_rules.class_name(words)
            return wanted.has(self.take().value, a_name(words))
        if self.details or wanted.names or (wanted.count or 0) > 1:
            self.refuse(words)
        if wanted.kind:
            # What follows a class is as often a crew, a wizard or a people as a name.
            known = lexicon.is_period_name(fleet_rules, words) or lexicon.is_phrase(words)
            named = before.kind == "class" and words[0].isupper() and known
        else:
            spaced = after.value == ":" or after.start > self.peek(-1).end
            named = after.value in _OPENERS and spaced and self.peek(1).kind == "class"
        if not (named and lexicon.may_be_name(fleet_rules, words)):
            self.refuse(words)
        wanted.unquoted = a_name(words)
        return wanted.names.append(wanted.unquoted)

    def names_a_class(self) -> bool:
        return any(each.kind == "class" for each in self.tokens)

    def refuse(self, words: str) -> None:
        fleet_rules, known = self.fleet_rules, self.wanted.kind
        fitting = fleet_rules.fitting_words.guess(words) if known else None
        if self.details:
            fleet_rules.fitting_words.choose(words)
        before = self.line[: self.line.rfind(words, 0, self.peek(-1).end)]
        is_counted = re.search(
            r"(?i)(^|[,;:&]|and|plus) *(\d+ ?x?|an?|.*squadrons? of) *$", before[-40:]
        )
        lacking = not self.names_a_class() or (is_counted and not lexicon.has_gear(words))
        if lacking and self.peek().kind == "class":
            words = f"{words} {self.text(self.peek())}"
        if not fitting and (fleet_rules.class_words.guess(words) or lacking):
            fleet_rules.class_name(words)
        if not fitting and lexicon.has_vessel(fleet_rules, words):
            fleet_rules.class_name(words)
        guess = f"Did you mean {fitting}? " if fitting else ""
        raise Refusal(
            f"“{clipped(words)}” is no class or fitting of this game. {guess}"
            "If it is a ship's name, put it in double quotes."
        )

    def refuse_name(self, words: str, whose: str = "a ship's") -> None:
        raise Refusal(f"If “{clipped(words)}” is {whose} name, put it in double quotes.")
