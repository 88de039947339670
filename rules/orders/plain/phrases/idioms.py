"""Say an idiom again in the grammar's own kinds of word, by the rules of idioms.toml."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from rules.orders.errors import Ambiguous
from rules.orders.names import Names
from rules.orders.plain.phrases.pieces import END, NAMING, Piece, out_of_place, typed

# Pieces are matched as lines of text: kind, side, value and words, with tabs between.
_FIELD = r"[^\t\n]*"
_SIDES = ("friend", "foe")
# No idiom is longer, and with no limit a long line would take seconds.
_TIMES = {"?": "?", "*": "{0,14}", "+": "{1,14}"}
_TERM = re.compile(r"[\[\]]|(?:'[^']*'|\([^)]*\)|[^\s\[\]])+")
_CHOICE = re.compile(r"(?=[^|])([\w.]*)(?:=(\w+|\([^)]*\)))?(?:'([^']*)')?")
_MADE = re.compile(r"(\d*):?([a-z]*)(?:=\(?([^)'@#]*)\)?)?(?:'([^']*)')?(?:#(\d+))?(@\w*)?")


@dataclass(frozen=True)
class _Idiom:
    pattern: re.Pattern[str]
    result: str

    def said_again(self, pieces: list[Piece], lines: str) -> list[Piece]:
        found, done = list[Piece](), 0
        for match in self.pattern.finditer(lines):
            whole, *terms = (
                slice(*(lines.count("\n", 0, at) for at in match.span(n + 1)))
                for n in range(self.pattern.groups)
            )
            if whole.start >= done:
                slots = [pieces[each] for each in (whole, *terms)]
                found += [*pieces[done : whole.start], *self._written(slots)]
                done = whole.stop
        return [*found, *pieces[done:]] if done else pieces

    def _written(self, slots: list[list[Piece]]) -> list[Piece]:
        whole = replace(slots[0][0], text=typed(slots[0]))
        if self.result.startswith("?"):
            cause = self.result[1:].strip()
            raise Ambiguous(cause.format(whole.quoted)) if cause else out_of_place(whole)
        made = [each for term in _TERM.findall(self.result) for each in _made(term, slots, whole)]
        # A line is cut into sentences by where their ships start.
        for first in made[:1] if made and made[0].kind in (*NAMING, "all", "noun") else ():
            made[0] = replace(first, start=whole.start)
        return made


def _made(term: str, slots: list[list[Piece]], whole: Piece) -> list[Piece]:
    parts = _MADE.fullmatch(term)
    assert parts, term
    slot, kind, value, text, count, scale = parts.groups()
    if not kind:
        return slots[int(slot)]
    olds = [whole] if slot == "0" else slots[int(slot)] if slot else [replace(whole, text="")]
    return [
        Piece(
            kind,
            old.start,
            old.text if text is None else text,
            value or "",
            (int(count),) if count else (),
            scale=(scale[1:] or old.value) if scale else "",
        )
        for old in olds[:1]
    ]


def _choices(term: str, groups: Mapping[str, str]) -> str:
    lines = []
    for kind, value, words in _CHOICE.findall(term):
        if kind in groups:
            lines.append(_choices(groups[kind], groups))
        elif kind or value or words:
            kind, side = ("ship", kind) if kind in _SIDES else (kind, "")
            fields = ("(?!end)\\w+" if kind == "." else kind, side, value.strip("()"), words)
            parts = (re.sub(r"(?<!\[)\((?!\?)", "(?:", each) or _FIELD for each in fields)
            lines.append("\t".join(f"(?:{each})" for each in parts))
    return "|".join(lines)


def _pattern(shape: str, groups: Mapping[str, str]) -> re.Pattern[str]:
    """It only looks ahead, so that one match's neighbours may be part of the next."""
    text, bracket = "", ""
    for term in _TERM.findall(shape):
        if term in "[]":
            text, bracket = text + ("(" if term == "[" else ")"), term
            continue
        choices = f"(?:{_choices(term.strip('!?*+'), groups)})\n"
        one = f"(?:(?!{choices}).*\n)" if term[0] == "!" else f"(?:{choices})"
        if times := _TIMES.get(term[-1]):
            # What comes before the brackets takes as little as it can.
            one += times if bracket else f"{times}?"
        text += f"({one})" if bracket == "[" else one
    return re.compile(f"^(?={text})", re.MULTILINE)


@cache
def idioms(tables: tuple[str, ...]) -> list[_Idiom]:
    book = tomllib.loads(files(__package__).joinpath("idioms.toml").read_text(encoding="utf-8"))
    rules = (" ".join(rule.split()).partition("=>") for t in tables for rule in book[t].values())
    return [_Idiom(_pattern(shape, book["groups"]), result.strip()) for shape, _, result in rules]


def _line(piece: Piece, names: Names) -> str:
    side = _SIDES[not names.means_friend(piece.value)] if piece.kind == "ship" else ""
    words = " ".join(piece.text.casefold().replace("'", "’").split())
    return f"{piece.kind}\t{side}\t{piece.value}\t{words}\n"


def restated(pieces: Sequence[Piece], names: Names, *tables: str) -> list[Piece]:
    """The rules of these tables are tried in order."""
    found, lines = [END, *pieces, END], ""
    for idiom in idioms(tables):
        lines = lines or "".join(_line(each, names) for each in found)
        if (again := idiom.said_again(found, lines)) is not found:
            found, lines = [END, *(each for each in again if each is not END), END], ""
    return found[1:-1]
