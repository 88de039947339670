"""Typed text, cut into lines and then into words, numbers and signs."""

import re
from typing import Literal, NamedTuple

from rules.errors import Refusal
from rules.orders.errors import Malformed
from rules.words import fold

LONGEST_TEXT = 20_000
MOST_LINES = 500

_FENCE = re.compile(r"```(?:[a-z]{1,12}(?=[ \t]*[\r\n]))?")
_TOKEN = re.compile(
    r"(?P<word>[^\W\d_]+)|(?P<number>\d+(?:\.\d+)?|(?<![\w.])\.\d+)|(?P<sign>\.{2,}|[-,.)])"
    r"|(?P<noise>[\s*_•·◦‣▪●>:(\[\]!&]+)|(?P<stray>.)",
    re.DOTALL,
)


class Token(NamedTuple):
    kind: Literal["word", "number", "sign", "end"]
    text: str
    start: int
    end: int


def split_lines(text: str) -> list[str]:
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"That is too long: orders may be {LONGEST_TEXT:,} characters in all.")
    # A lone surrogate cannot be stored or sent back.
    text = _FENCE.sub("\n", text.encode(errors="replace").decode())
    parts = (part.strip() for line in text.splitlines() for part in re.split("[;；]", line))
    lines = [part for part in parts if part]
    if len(lines) > MOST_LINES:
        raise Refusal(f"That is too long: orders may be {MOST_LINES} lines in all.")
    return lines


class Cursor:
    """A line's tokens, and how far they have been read."""

    def __init__(self, line: str) -> None:
        self.text = fold(line)
        self.at = 0
        self._tokens: list[Token] = []
        for match in _TOKEN.finditer(self.text):
            match match.lastgroup:
                case "word" | "number" | "sign" as kind:
                    text = "-" if match[0].startswith("..") else match[0]
                    self._tokens.append(Token(kind, text, *match.span()))
                case "stray":
                    raise Malformed(f"“{match[0]}” has no meaning in an order.")

    def peek(self, ahead: int = 0) -> Token:
        index = self.at + ahead
        if index < len(self._tokens):
            return self._tokens[index]
        return Token("end", "", len(self.text), len(self.text))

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

    def joined(self, count: int) -> bool:
        """Whether the next tokens have no space between them."""
        return all(self.peek(i).end == self.peek(i + 1).start for i in range(count - 1))

    def mended(self, count: int, replacement: str) -> str:
        """The line with its next tokens replaced."""
        before, after = self.text[: self.peek().start], self.text[self.peek(count - 1).end :]
        line = " ".join(f"{before}{replacement}{after}".split())
        return re.sub(r"\b[ab]\d+\b", lambda code: code[0].upper(), line)
