"""A line with one character in place of each class, name, fitting and cost.

Patterns can then be written for any game's words, and can never reach inside a ship's name.
"""

import re
from collections.abc import Callable
from typing import Any

from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists.tokens import Token, tokens
from rules.fleets.spelling import quoted

# Each sort has a block of Unicode's private characters, with room for a line of this length.
LONGEST = 2000
_FIRST, _BLOCK = 0xF0000, 0x1000
_SORTS = ("class", "classes", "name", "fitting", "points")
_PRIVATE = re.compile(f"[{chr(_FIRST)}-{chr(_FIRST + len(_SORTS) * _BLOCK - 1)}]")


def _any_of(first: str, last: str = "") -> str:
    start, end = _SORTS.index(first), _SORTS.index(last or first) + 1
    return f"[{chr(_FIRST + start * _BLOCK)}-{chr(_FIRST + end * _BLOCK - 1)}]"


CLASS, ONE, MANY = _any_of("class", "classes"), _any_of("class"), _any_of("classes")
NAME, FITTING, POINTS = _any_of("name"), _any_of("fitting"), _any_of("points")
COUNT = r"(?<![\w.+#])(?<![\s(]-)\d{1,3}(?![.,]?\d)"
WORD = r"[^\W\d_]++(?:['’-][^\W\d_]++)*+['’]?+"


class Masked:
    def __init__(self, fleet_rules: FleetRules[Any], line: str) -> None:
        self.fleet_rules, self.text = fleet_rules, ""
        # Words that were taken out, and names that had no quotation marks. The player is told.
        self.passed: list[str] = []
        self.named: list[str] = []
        self.shortened: list[str] = []
        self._hidden: dict[str, tuple[Token, str]] = {}
        at = 0
        for token in tokens(fleet_rules, line):
            self.text += line[at : token.start] + self._mask(token, line[token.start : token.end])
            at = token.end

    def _mask(self, token: Token, typed: str) -> str:
        if token.kind == "class" and self.fleet_rules.class_words.is_plural(typed):
            return self._hide("classes", token, typed)
        if token.kind in _SORTS:
            return self._hide(token.kind, token, typed)
        return token.value if token.kind == "number" else _PRIVATE.sub(" ", typed)

    def _hide(self, sort: str, token: Token, typed: str) -> str:
        mask = chr(_FIRST + _SORTS.index(sort) * _BLOCK + len(self._hidden))
        self._hidden[mask] = token, typed
        return mask

    def name(self, words: str) -> str:
        self.named.append(words)
        return self._hide("name", Token("name", words, 0, 0), quoted(words))

    def kind(self, name: str, plural: bool = False) -> str:
        token = Token("class", name, 0, 0)
        return (
            self._hide("classes", token, f"{name}s") if plural else self._hide("class", token, name)
        )

    def fitting(self, name: str) -> str:
        return self._hide("fitting", Token("fitting", name, 0, 0), name)

    def points(self, digits: str) -> str:
        return self._hide("points", Token("points", digits, 0, 0), f"{digits} pts")

    def token(self, mask: str) -> Token:
        return self._hidden[mask][0]

    def kinds(self, text: str) -> list[str]:
        return [self.token(each).value for each in re.findall(CLASS, text)]

    def shown(self, text: str) -> str:
        return _PRIVATE.sub(lambda found: self._hidden[found[0]][1], text)

    def rewrite(self, pattern: str, new: str | Callable[[re.Match[str]], str]) -> None:
        """Letter case makes no difference, except inside `(?-i:…)`."""
        self.text = re.sub(pattern, new, self.text, flags=re.IGNORECASE)

    def pass_over(self, text: str, leaving: str = " ") -> str:
        if words := " ".join(self.shown(text).split()).strip(" ,;:.()[]-–—"):
            self.passed.append(words)
        return leaving

    def drop(self, pattern: str) -> None:
        self.rewrite(pattern, lambda found: self.pass_over(found[0]))
