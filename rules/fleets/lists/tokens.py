"""Split a line of a fleet list into tokens."""

import re
from typing import Any, Literal, NamedTuple, cast

from rules.counts import SPELT, value_of
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.spelling import Spellings
from rules.memory import kept
from rules.words import key

Kind = Literal[
    "class", "fitting", "rank", "trait", "name", "number", "signed", "points", "times", "called",
    "with", "filler", "break", "mark", "word", "spelt",
]  # fmt: skip
RANKS = Spellings("rank", {"flagship": ("flag", "admiral"), "command": ("command ship",)})
# In words and hyphens, of which a house class may have many: "ship-of-the-line".
_LONGEST_PHRASE = 30
_GRAMMAR: dict[str, Kind] = {
    "x": "times",
    **dict.fromkeys(("named", "called"), "called"),
    **dict.fromkeys(("with", "w", "and", "plus"), "with"),
    **dict.fromkeys(("a", "an", "the", "of", "each", "all", "as", "in", "unit", "units"), "filler"),
}
_AFTER_A_SHIP = ("with", "w", "and", "plus", "as", "named", "called", "flagship")
_QUOTED = ("straight", "curly", "single")
_PIECES = re.compile(
    r"""
      "(?P<straight>(?:[^"]|"")*)"
    | ["“„«”](?P<curly>[^"“”»]{0,200})["”“»]
    | (?<!\w)['‘](?P<single>.{1,60}?)['’](?!\w)
    | (?P<points>[1-9]\d?[,. ]\d\d0(?<!\ [1-9]\d0)|\d+(?:[.,]\d+)?)[\s-]*(?:points?|pts?)\b\.?
    | (?P<thousands>\b\d(?:\.\d)?)k\b(?:\ (?:points|pts))?
    | (?<!\d)(?P<signed>[-+−–]\d+)(?!\d|[.,]?\d*\s*(?:points?|pts?)\b|\s*[x×](?![a-z]))
    | (?P<number>\d+(?:\.\d+)?)
    | (?P<spelt>"""
    + SPELT
    + r""")
    | (?P<word>(?<=\d)x(?!ebec)|[^\W\d_]+(?:['’][^\W\d_]+)*)
    | (?P<mark>\S)
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Token(NamedTuple):
    kind: Kind
    # What it means: a class as the book names it, a name without its quotes, a number's digits.
    value: str
    start: int
    end: int


def tokens(fleet_rules: FleetRules[Any], line: str) -> list[Token]:
    pieces, at = [_piece(each) for each in _PIECES.finditer(line)], 0
    found: list[Token] = []
    while at < len(pieces):
        phrase, length = _phrase(fleet_rules, pieces[at : at + _LONGEST_PHRASE])
        if length == 1 and pieces[at].kind == "spelt":
            phrase = _rate(fleet_rules, found[-2:], pieces[at : at + 2])
        found.append(phrase or _plain(pieces[at]))
        at += length
    return found


def _rate(fleet_rules: FleetRules[Any], before: list[Token], ahead: list[Token]) -> Token | None:
    """The class that a word such as "five" is, where it has a count of its own: "a five"."""
    word, *after = ahead
    kind = fleet_rules.numbers.get(key(word.value))
    counts = [each for each in before if each.kind != "times"][-1:]
    counted = any(each.kind == "number" or each.value in ("a", "A") for each in counts)
    goes_on = any(
        e.value == "-" or (e.kind == "word" and e.value not in _AFTER_A_SHIP) for e in after
    )
    return word._replace(kind="class", value=kind) if kind and counted and not goes_on else None


def points_of(token: Token) -> float:
    """No cost has a third decimal place of 0, so "1.500" is fifteen hundred."""
    return float(re.sub(r"(?<=\d)[,. ](?=\d\d0$)", "", token.value).replace(",", "."))


def _piece(match: re.Match[str]) -> Token:
    group = match.lastgroup or "mark"
    if group == "thousands":
        return Token("points", f"{float(match[group]) * 1000:.0f}", *match.span())
    value = match[group].replace('""', '"') if group == "straight" else match[group]
    return Token("name" if group in _QUOTED else cast(Kind, group), value, *match.span())


def _phrase(fleet_rules: FleetRules[Any], pieces: list[Token]) -> tuple[Token | None, int]:
    """The longest run of these pieces that the game has a meaning for."""
    if pieces[0].kind not in ("word", "number", "spelt"):
        return None, 1
    vocabulary, beginnings, letters = _vocabulary(fleet_rules), _beginnings(fleet_rules), ""
    found: tuple[Token | None, int] = None, 1
    for length, piece in enumerate(pieces, 1):
        letters += key(piece.value)
        if piece.kind in ("name", "points") or piece.value in ",;:()" or letters not in beginnings:
            break
        if piece.kind != "mark" and letters in vocabulary:
            found = Token(*vocabulary[letters], pieces[0].start, piece.end), length
    return found


@kept(2)
def _vocabulary(fleet_rules: FleetRules[Any]) -> dict[str, tuple[Kind, str]]:
    traits = Spellings("trait", {name: each.also for name, each in fleet_rules.traits.items()})
    lists: dict[Kind, Spellings] = {
        "rank": RANKS,
        "trait": traits,
        "fitting": fleet_rules.fitting_words,
        "class": fleet_rules.class_words,
    }
    return {
        word: (kind, name) for kind, words in lists.items() for word, name in words.known.items()
    }


@kept(2)
def _beginnings(fleet_rules: FleetRules[Any]) -> frozenset[str]:
    return frozenset(word[: n + 1] for word in _vocabulary(fleet_rules) for n in range(len(word)))


def _plain(piece: Token) -> Token:
    word = piece.value.casefold()
    if piece.kind == "spelt":
        return piece._replace(kind="number", value=str(value_of(word)))
    if piece.kind == "word":
        return piece._replace(kind=_GRAMMAR.get(word, "word"))
    marks: dict[str, Kind] = {"×": "times", ";": "break", "&": "with", "+": "with"}
    return piece._replace(kind=marks.get(word, "mark")) if piece.kind == "mark" else piece
