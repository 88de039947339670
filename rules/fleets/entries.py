"""The ships that one line asks for, such as: 2 quinqueremes with corvus "Victoria"."""

from typing import Any, cast

from rules.battle.state import Rank
from rules.errors import Refusal
from rules.fleets.fleet import Listed, a_name
from rules.fleets.tokens import Token, tokens
from rules.fleets.wanted import MOST_FITTINGS, Wanted, a_count, trait_value, whole
from rules.fleets.yard import Yard
from rules.words import clipped

LONGEST_LINE = 6000
_QUOTES = '"“”„«»'
_JOINS = (",", "and", "&", "+", "plus")
_END = Token("break", "", 0, 0)


def entries(yard: Yard[Any], line: str) -> list[Wanted]:
    return _Line(yard, line, Wanted()).read()


def add_details(yard: Yard[Any], wanted: Wanted, text: str) -> None:
    """Read fittings and the like for ships whose class is known already."""
    _Line(yard, text, wanted, details=True).read()


class _Line:
    def __init__(self, yard: Yard[Any], line: str, first: Wanted, details: bool = False) -> None:
        if len(line) > LONGEST_LINE:
            raise Refusal(f"It is longer than {LONGEST_LINE:,} characters.")
        self.yard, self.line, self.details = yard, line, details
        self.tokens, self.at, self.found = tokens(yard, line), 0, [first]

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
            raise Refusal(f"It names no class of ship. Write it like this: {self.yard.example}")
        for each in self.found:
            if each.squadrons is not None and each.count is None:
                each.count = self.yard.squadron_size(each.kind)
                if not each.count:
                    raise Refusal(f"The {each.kind} does not come in squadrons. Give a count.")
        return [each for each in self.found if each.kind]

    def step(self, token: Token) -> None:
        match token.kind:
            case "class":
                self.begin(
                    token, parted=self.wanted.count is not None and self.peek(-2).kind != "rank"
                )
            case "fitting":
                self.wanted.carries(token.value)
            case "rank":
                self.wanted.rank = cast(Rank, token.value)
            case "trait":
                self.trait(token.value)
            case "name":
                self.wanted.names += filter(None, [a_name(token.value)])
            case "number":
                self.number(token)
            case "signed":
                self.signed(token)
            case "points":
                self.wanted.points = float(token.value.replace(",", "."))
            case "times" if self.peek().kind == "number":
                self.wanted.counts(a_count(self.take().value))
            case "called" if self.peek().kind not in ("name", "break"):
                self.wanted.names.append(a_name(self.words(self.take())))
            case "word":
                self.unknown(token)
            case "break" if not self.details:
                self.found.append(Wanted())
            case "mark" | "with" if token.value.casefold() in _JOINS and self.another_follows():
                self.found.append(Wanted())
            case "mark" if token.value in _QUOTES:
                raise Refusal("A quotation mark is not closed.")
            case "mark" if self.line.startswith("~~", token.start):
                raise Refusal("Part of it is struck out. Remove that part.")
            case "mark" if token.value == "#" and self.wanted.kind and self.peek().kind == "number":
                self.take()

    def another_follows(self) -> bool:
        """Whether the next words begin another entry, as in: 1 flagship "Argo" trireme."""
        ahead = int(self.peek().kind in ("number", "filler"))
        ahead += self.peek(ahead).kind == "trait" and self.peek(ahead + 1).value.casefold() == "of"
        if self.peek(ahead - 1).kind == "trait" and self.peek(ahead + 1).kind == "number":
            ahead += 2
        while self.peek(ahead).kind in ("times", "filler", "rank", "name", "signed") and ahead < 5:
            ahead += 1
        return bool(self.wanted.kind) and not self.details and self.peek(ahead).kind == "class"

    def begin(self, token: Token, parted: bool) -> None:
        if self.details:
            raise Refusal(f"“{self.text(token)}” is a class of ship, not a fitting.")
        if self.wanted.kind and not parted:
            raise Refusal(
                f"It names two classes, {self.wanted.kind} and {token.value}. "
                "Put a comma between ships, and a ship's name in double quotes."
            )
        if self.wanted.kind:
            self.found.append(Wanted())
        self.wanted.kind = token.value

    def leads_to_class(self, ahead: int = 0) -> int:
        """How many tokens after a number reach a class that it counts, or 0."""
        for skipped in range(ahead, ahead + 3):
            token = self.peek(skipped)
            if token.kind == "class":
                return skipped - ahead + 1
            if token.kind not in ("times", "filler") and token.value not in ("*", "-"):
                break
        return 0

    def number(self, token: Token) -> None:
        if reach := self.leads_to_class():
            self.at += reach
            self.begin(self.peek(-1), parted=True)
            return self.wanted.counts(a_count(token.value))
        times = self.peek().kind == "times"
        after = self.peek(times)
        if after.kind == "fitting" and self.wanted.kind:
            for _ in range(whole(token.value, "number of fittings", 0, MOST_FITTINGS)):
                self.wanted.carries(after.value)
            self.at += 1 + times
            if not self.details and self.peek().value.casefold() != "each":
                self.wanted.numbered = after.value
        elif after.kind == "trait" and self.counted_in(after.value, self.peek(1 + times)):
            self.wanted.has(after.value, trait_value(self.yard, after.value, token.value))
            self.at += 1 + times
        elif after.kind == "word" and (times or self.peek(-2).value != "("):
            self.at += 1 + times
            self.refuse(self.words(after))
        elif self.details:
            raise Refusal(f"I do not know what “{clipped(token.value)}” counts.")
        elif self.wanted.kind and not times:
            self.bare(token.value)
        else:
            self.wanted.counts(a_count(token.value))
        return None

    def counted_in(self, trait: str, following: Token) -> bool:
        """As in "2 cards", but not "2 quality +1"."""
        kind = self.yard.traits[trait]
        return (
            kind.numeric
            and not kind.signed
            and (following.kind != "number" or bool(self.leads_to_class(2)))
        )

    def bare(self, digits: str) -> None:
        """A number after the class is the count, unless there has been one, or it is the cost."""
        wanted = self.wanted
        one = Listed(name="", kind=wanted.kind, fittings=tuple(wanted.fittings))
        cost = self.yard.cost(one.but(traits=wanted.traits))
        if wanted.squadrons is not None:
            if float(digits) != self.yard.squadron_size(wanted.kind) or wanted.count is not None:
                wanted.points = float(digits)
        elif wanted.count is not None or wanted.names or self.peek(-2).value == "=":
            if float(digits) not in (
                cost,
                round(cost * (wanted.count or len(wanted.names) or 1), 3),
            ):
                raise Refusal(
                    f"I do not know what {clipped(digits)} counts. "
                    "Write a count as x2 and points as 2 pts, and list unlike ships apart."
                )
        elif float(digits) == cost:
            raise Refusal(
                f"{digits} could be a count or her points. Write x{digits} or {digits} pts."
            )
        else:
            wanted.counts(a_count(digits))

    def signed(self, token: Token) -> None:
        trait = next((name for name, each in self.yard.traits.items() if each.signed), None)
        if token.value[0] == "+" and self.peek().kind in ("trait", "fitting") and not trait:
            self.number(token)
        elif trait:
            self.wanted.has(trait, trait_value(self.yard, trait, token.value))
            self.at += self.peek()[:2] == ("trait", trait)
        else:
            raise Refusal(f"“{clipped(token.value)}” means nothing in this game's lists.")

    def squadrons(self) -> bool:
        """Read "2 squadrons of wargalleys" or "wargalley squadron x2", if that is what this is."""
        wanted, word, after = self.wanted, self.peek(-1), self.peek()
        if not wanted.kind and after.value.casefold() == "of":
            wanted.squadrons, wanted.count = 1 if wanted.count is None else wanted.count, None
            return True
        if self.peek(-2).kind != "class" or after.kind in ("name", "number", "word", "filler"):
            return False
        if after.kind == "times" and self.peek(1).kind == "number":
            self.at += 2
            wanted.counts(a_count(self.peek(-1).value))
        elif after.value in (":", "=", "X") or (
            # "3 wargalley squadron" may be three ships or nine.
            wanted.count not in (None, 1)
            and (self.peek(-3).kind != "times" or self.text(self.peek(-2))[-1] in "sS")
            and self.text(word)[-1] not in "sS"
        ):
            return False
        wanted.squadrons, wanted.count = 1 if wanted.count is None else wanted.count, None
        return True

    def trait(self, trait: str) -> None:
        if not self.yard.traits[trait].numeric and not self.details and self.squadrons():
            return
        self.at += self.peek().kind == "mark" and self.peek().value in ":="
        numeric, value = self.yard.traits[trait].numeric, self.peek()
        if numeric and value.kind in ("number", "signed") and not self.leads_to_class(1):
            given = self.take().value
        elif numeric and self.peek(-2).value.casefold() in ("a", "an"):
            given = "1"
        elif not numeric and value.kind in ("name", "number"):
            given = self.take().value
        elif not numeric and (value.kind == "word" or value.value in ("A", "X")):
            given = self.words(self.take())
        else:
            example = "2" if numeric else '"Van"'
            raise Refusal(f"“{trait}” needs a value, as in: {trait} {example}")
        self.wanted.has(trait, trait_value(self.yard, trait, given))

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
        if not wanted.kind and self.peek().kind == "trait" and self.peek(1).value in (":", "-"):
            # As in "Red Squadron: 3 wargalleys".
            trait = self.take().value
            return wanted.has(trait, trait_value(self.yard, trait, words))
        if words.casefold() in ("no", "not", "without") and self.peek().kind == "fitting":
            self.refuse(words)
        leads = not wanted.kind and self.peek().kind == "mark" and self.peek(1).kind == "class"
        slip = self.yard.fitting_words.guess(words) or self.yard.class_words.guess(words)
        follows = before.kind == "class" and words[0].isupper() and not slip
        if self.details or wanted.names or not (follows or (leads and self.peek().value != ",")):
            self.refuse(words)
        return wanted.names.append(a_name(words))

    def names_a_class(self) -> bool:
        return any(each.kind == "class" for each in self.tokens)

    def refuse(self, words: str) -> None:
        yard, known = self.yard, self.wanted.kind
        fitting = yard.fitting_words.guess(words) if known else None
        if self.details:
            yard.fitting_words.choose(words)
        if not fitting and (yard.class_words.guess(words) or not self.names_a_class()):
            yard.class_name(words)
        guess = f"Did you mean {fitting}? " if fitting else ""
        raise Refusal(
            f"“{clipped(words)}” is no class or fitting of this game. {guess}"
            "If it is a ship's name, put it in double quotes."
        )
