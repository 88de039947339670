"""A line of a fleet list, cut into the things that it mentions."""

import re
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from rules.fleets.spelling import Spellings
from rules.fleets.yard import Yard
from rules.words import key

Kind = Literal[
    "class", "fitting", "rank", "trait", "name", "number", "signed", "points", "times", "called",
    "with", "filler", "break", "mark", "word",
]  # fmt: skip
RANKS = Spellings("rank", {"flagship": ("flag", "admiral"), "command": ("command ship",)})
_LONGEST_PHRASE = 6
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: str(n) for n, word in enumerate(_NUMBERS.split(), 1)}
_GRAMMAR: dict[str, Kind] = {
    "x": "times",
    **dict.fromkeys(("named", "called"), "called"),
    **dict.fromkeys(("with", "w", "and", "plus"), "with"),
    **dict.fromkeys(("a", "an", "the", "of", "each", "all", "as", "in", "unit", "units"), "filler"),
}
_PIECES = re.compile(
    r"""
      "(?P<straight>(?:[^"]|"")*)"
    | ["“„«”](?P<curly>[^"“”»]*)["”“»]
    | (?<!\w)['‘](?P<single>.+?)['’](?!\w)
    | (?P<points>\d+(?:[.,]\d+)?)\s*(?:points?|pts?)\b\.?
    | (?<!\d)(?P<signed>[-+−–]\d+)(?!\d|[.,]?\d*\s*(?:points?|pts?)\b|\s*[x×](?![a-z]))
    | (?P<number>\d+(?:\.\d+)?)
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


def tokens(yard: Yard[Any], line: str) -> list[Token]:
    pieces, found, at = [_piece(each) for each in _PIECES.finditer(line)], [], 0
    while at < len(pieces):
        phrase, length = _phrase(yard, line, pieces[at : at + _LONGEST_PHRASE])
        found.append(phrase or _plain(pieces[at]))
        at += length
    return found


def _piece(match: re.Match[str]) -> Token:
    group = match.lastgroup or "mark"
    kinds: dict[str, Kind] = {
        "points": "points",
        "signed": "signed",
        "number": "number",
        "word": "word",
        "mark": "mark",
    }
    value = match[group].replace('""', '"') if group == "straight" else match[group]
    return Token(kinds.get(group, "name"), value, *match.span())


def _phrase(yard: Yard[Any], line: str, pieces: list[Token]) -> tuple[Token | None, int]:
    """The longest run of these pieces that the game has a meaning for."""
    if pieces[0].kind not in ("word", "number"):
        return None, 1
    vocabulary = _vocabulary(yard)
    stops = (n for n, each in enumerate(pieces) if each.kind == "name" or each.value in ",;:()")
    for length in range(next(stops, len(pieces)), 0, -1):
        start, end = pieces[0].start, pieces[length - 1].end
        if pieces[length - 1].kind != "mark" and (meant := vocabulary.get(key(line[start:end]))):
            return Token(*meant, start, end), length
    return None, 1


@lru_cache(maxsize=64)
def _vocabulary(yard: Yard[Any]) -> dict[str, tuple[Kind, str]]:
    traits = Spellings("trait", {name: each.also for name, each in yard.traits.items()})
    lists: dict[Kind, Spellings] = {
        "rank": RANKS,
        "trait": traits,
        "fitting": yard.fitting_words,
        "class": yard.class_words,
    }
    return {
        word: (kind, name) for kind, words in lists.items() for word, name in words.known.items()
    }


def _plain(piece: Token) -> Token:
    word = piece.value.casefold()
    if piece.kind == "word" and word in _COUNTS:
        return piece._replace(kind="number", value=_COUNTS[word])
    if piece.kind == "word":
        return piece._replace(kind=_GRAMMAR.get(word, "word"))
    marks: dict[str, Kind] = {"×": "times", ";": "break", "&": "with", "+": "with"}
    return piece._replace(kind=marks.get(word, "mark")) if piece.kind == "mark" else piece
