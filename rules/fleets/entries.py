"""The ships that one line asks for, such as: 2 quinqueremes with corvus "Victoria"."""

from dataclasses import dataclass, field
from typing import Any, cast

from rules.battle.state import Rank
from rules.errors import Refusal
from rules.fleets.fleet import MOST_SHIPS, Listed, a_name, require_room
from rules.fleets.tokens import Token, tokens
from rules.fleets.yard import Yard
from rules.words import clipped, counted

LONGEST_LINE = 6000
_MOST_OF_A_TRAIT = 999
_MOST_FITTINGS = 20
_QUOTES = '"“”„«»'
_END = Token("break", "", 0, 0)


@dataclass
class Wanted:
    """Some ships that are all alike but for their names."""

    kind: str = ""
    count: int | None = None
    names: list[str] = field(default_factory=list)
    fittings: list[str] = field(default_factory=list)
    rank: Rank | None = None
    traits: dict[str, int | str] = field(default_factory=dict)
    # What the list says that they cost, each or together.
    points: float | None = None

    def counts(self, count: int) -> None:
        if self.count not in (None, count):
            raise Refusal(f"It gives two counts, {self.count} and {count}.")
        self.count = count

    def carries(self, fitting: str) -> None:
        self.fittings.append(fitting)
        if len(self.fittings) > _MOST_FITTINGS:
            raise Refusal(f"A ship may have {_MOST_FITTINGS} fittings at most.")

    def has(self, trait: str, value: int | str) -> None:
        if self.traits.setdefault(trait, value) != value:
            raise Refusal(f"It gives {trait} twice, as {self.traits[trait]} and {value}.")

    def ships(self) -> list[Listed]:
        """The first has the rank of flagship, and those past the names given have none yet."""
        count = max(len(self.names), 1) if self.count is None else self.count
        if len(self.names) > count:
            raise Refusal(
                f"It has {counted(len(self.names), 'name')} for {counted(count, 'ship')}."
            )
        require_room(count)
        traits = {name: value for name, value in sorted(self.traits.items()) if value}
        return [
            Listed(
                name=name,
                kind=self.kind,
                fittings=tuple(self.fittings),
                rank=None if place and self.rank == "flagship" else self.rank,
                traits=traits,
            )
            for place, name in enumerate(self.names + [""] * (count - len(self.names)))
        ]


def whole(text: str, what: str, least: int, most: int) -> int:
    try:
        value = float(text.replace("−", "-").replace("–", "-"))
    except ValueError:
        value = 0.5
    if not value.is_integer() or not least <= value <= most:
        raise Refusal(
            f"The {what} must be a whole number from {least} to {most}, not “{clipped(text, 20)}”."
        )
    return int(value)


def a_count(text: str) -> int:
    if text.isdecimal() and len(text) < 10:
        require_room(int(text))
    return whole(text, "count", 0, MOST_SHIPS)


def trait_value(yard: Yard[Any], trait: str, text: str) -> int | str:
    if not yard.traits[trait].numeric:
        return a_name(text)
    return whole(text, trait, -_MOST_OF_A_TRAIT * yard.traits[trait].signed, _MOST_OF_A_TRAIT)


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
        return [each for each in self.found if each.kind]

    def step(self, token: Token) -> None:
        match token.kind:
            case "class":
                self.begin(token, parted=self.parted())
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
            case "mark" if token.value in _QUOTES:
                raise Refusal("A quotation mark is not closed.")

    def parted(self) -> bool:
        """Whether a comma or "and" comes before the class just taken."""
        before = self.peek(-3) if self.peek(-2).kind == "filler" else self.peek(-2)
        return before.kind == "with" or before.value == "," or self.wanted.count is not None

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
            for _ in range(whole(token.value, "number of fittings", 0, _MOST_FITTINGS)):
                self.wanted.carries(after.value)
            self.at += 1 + times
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
        return kind.numeric and not kind.signed and (following.kind != "number" or self.more(2))

    def more(self, ahead: int) -> bool:
        return bool(self.leads_to_class(ahead))

    def bare(self, digits: str) -> None:
        """A number after the class is the count, unless there has been one: then it is points."""
        wanted = self.wanted
        one = Listed(name="", kind=wanted.kind, fittings=tuple(wanted.fittings))
        cost = self.yard.cost(one.but(traits=wanted.traits))
        if wanted.count is not None or wanted.names or self.peek(-2).value == "=":
            wanted.points = float(digits)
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

    def trait(self, trait: str) -> None:
        self.at += self.peek().kind == "mark" and self.peek().value in ":="
        numeric, value = self.yard.traits[trait].numeric, self.peek()
        if numeric and value.kind in ("number", "signed") and not self.more(1):
            given = self.take().value
        elif numeric and self.peek(-2).value.casefold() in ("a", "an"):
            given = "1"
        elif not numeric and value.kind in ("name", "number"):
            given = self.take().value
        elif not numeric and value.kind in ("word", "filler"):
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
        leads = not wanted.kind and self.peek().kind == "mark" and self.peek(1).kind == "class"
        slip = self.yard.fitting_words.guess(words) or self.yard.class_words.guess(words)
        follows = before.kind == "class" and words[0].isupper() and not slip
        if self.details or wanted.names or not (follows or (leads and self.peek().value != ",")):
            self.refuse(words)
        wanted.names.append(a_name(words))

    def refuse(self, words: str) -> None:
        yard, known = self.yard, self.wanted.kind
        if self.details or (known and yard.fitting_words.guess(words)):
            yard.fitting_words.choose(words)
        if yard.class_words.guess(words) or all(each.kind != "class" for each in self.tokens):
            yard.class_name(words)
        raise Refusal(
            f"“{clipped(words)}” is no class or fitting of this game. "
            "If it is a ship's name, put it in double quotes."
        )
