"""Split typed text into lines, and lines into words, numbers and signs."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.errors import Refusal
from rules.words import fold

LONGEST_TEXT = 20_000

_FENCE = re.compile(r"```(?:[a-z]{1,12}(?=[ \t]*[\r\n]))?")
_TOKEN = re.compile(
    r"(?P<word>[^\W\d_]+)|(?P<number>\d+(?:\.\d+)?|(?<![\w.])\.\d+)|(?P<sign>\.{2,}|[-,.)])"
    r"|(?P<noise>[\s*+_•·◦‣▪●>:(\[\]!&]+)|(?P<stray>.)",
    re.DOTALL,
)


class Token(NamedTuple):
    kind: Literal["word", "number", "sign", "stray", "end"]
    # Folded, but placed by where it stands in the line as typed.
    text: str
    start: int
    end: int


def split_lines(text: str, longest: int = LONGEST_TEXT) -> list[str]:
    if len(text) > longest:
        raise Refusal(f"That is too long: orders may be {longest:,} characters in all.")
    # A lone surrogate cannot be stored or sent back.
    text = _FENCE.sub("\n", text.encode(errors="replace").decode())
    parts = (part.strip() for line in text.splitlines() for part in re.split("[;；]", line))
    return [part for part in parts if part]


@lru_cache(maxsize=512)
def _folded(character: str) -> str:
    # Folded, "2²" would be 22, and "3¼" 31⁄4.
    folded = "^" if character in "⁰¹²³⁴⁵⁶⁷⁸⁹" else fold(character)
    return f" {folded}" if "⁄" in folded[1:] else folded


def _tokens(line: str) -> list[Token]:
    folded = list(map(_folded, line))
    origins = [at for at, characters in enumerate(folded) for _ in characters]
    tokens = []
    for match in _TOKEN.finditer("".join(folded)):
        match match.lastgroup:
            case "word" | "number" | "sign" | "stray" as kind:
                text = "-" if match[0].startswith("..") else match[0]
                tokens.append(
                    Token(kind, text, origins[match.start()], origins[match.end() - 1] + 1)
                )
    return tokens


class Cursor:
    """A line's tokens, and how far they have been read."""

    def __init__(self, line: str) -> None:
        self.line = line
        self.at = 0
        self._tokens = _tokens(line)
        self._texts = tuple(token.text for token in self._tokens)
        self._end = Token("end", "", len(line), len(line))

    def peek(self, ahead: int = 0) -> Token:
        index = self.at + ahead
        return self._tokens[index] if 0 <= index < len(self._tokens) else self._end

    def texts(self, count: int, ahead: int = 0) -> tuple[str, ...]:
        """Of the coming tokens, or as many of them as there are."""
        return self._texts[self.at + ahead : self.at + ahead + count]

    def take(self) -> Token:
        token = self.peek()
        self.at += 1
        return token

    def skip(self, *texts: str) -> bool:
        start = self.at
        while self.peek().text in texts:
            self.at += 1
        return self.at > start

    @property
    def done(self) -> bool:
        return self.peek().kind == "end"

    def joined(self, count: int, ahead: int = 0) -> bool:
        """Whether these tokens have no space between them."""
        pairs = range(ahead, ahead + count - 1)
        return all(self.peek(i).end == self.peek(i + 1).start for i in pairs)

    def gap(self) -> str:
        """What was typed between the last token and the next, such as a space or a unit's mark."""
        return self.line[self.peek(-1).end : self.peek().start]

    def typed(self, count: int = 1) -> str:
        """The next tokens as the player wrote them."""
        return self.line[self.peek().start : self.peek(count - 1).end]

    def mended(self, count: int, replacement: str) -> str:
        """The line with its next tokens replaced, or with none, added to."""
        start = self.peek().start
        before, after = self.line[:start], self.line[self.peek(count - 1).end if count else start :]
        return " ".join(f"{before} {replacement} {after}".split()).replace(" ,", ",")
