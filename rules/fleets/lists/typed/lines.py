"""A pasted list's lines, without their bullets and forum tags, and with broken ones joined."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.fleets.fleet import tidy
from rules.fleets.lists.entries import LONGEST_LINE
from rules.fleets.lists.reading import LABELS
from rules.fleets.lists.typed.prose import is_talk

_FORUM_TAG = re.compile(
    r"\[/?(?:[biu]|list|[uo]l|li|code|quote|spoiler|center|color|size|font)(?:=[^\]\n]{0,60})?\]",
    re.IGNORECASE,
)
_BULLET = re.compile(
    r"""\s*(?:
      [-–—](?!\d) | [*+](?=\s) | \[[*xX ]\] | [•·◦▪▫‣⁃●○■►→↳└├│─] | \.{1,4}(?=\s)
    | (?:\*\*)?(?:\d{1,3}[.)]|\#\d{1,3}[.):]?|\(?[a-z][.)]|\(?(?:[IVX]{1,4}|[ivx]{2,4})[.)]
      |[AB]\d{1,3}[.):]?)(?:\*\*)?(?=\s)
    )""",
    re.VERBOSE,
)
RULE = re.compile(r"[-=_~*+—─═]{3,}")
# A line that a mail program or an editor broke in the middle of a sentence ends so.
_UNFINISHED = re.compile(r"[a-z,] (?:and|of|by|with|an?|the|my|two|three|four)$")
_OWN_DETAILS = re.compile(r"(?i)(?:selections|upgrades?|fittings|equipment|options): +(?=\S)")
_QUANTITY = re.compile(r"(?i)(?:count|qty|quantity): ?(\d+)")


class Line(NamedTuple):
    number: int
    # Without its bullets or its number.
    text: str
    indent: int

    @property
    def place(self) -> str:
        return f"Line {self.number}"

    @property
    def dress(self) -> tuple[int, str]:
        """How it is set: its indent, and any marks such as ** that it begins with."""
        return self.indent, self.text[:1] if self.text.startswith(tuple("*_=+[")) else ""


def tidied(typed: Iterable[tuple[int, str]]) -> list[Line]:
    """From the lines as they were typed, each with its number."""
    return _unbroken([line for each in typed if (line := _line(*each)).text])


def _unbroken(lines: Sequence[Line]) -> list[Line]:
    """With each sentence on one line, and each count on the line of its class."""
    whole: list[Line] = []
    for before, line in zip([None, *lines], lines, strict=False):
        near = before and before.number + 1 == line.number and not line.indent
        if whole and (count := _QUANTITY.fullmatch(line.text)):
            whole[-1] = whole[-1]._replace(text=f"{whole[-1].text} x{count[1]}")
            continue
        if before and near and len(whole[-1].text) < LONGEST_LINE and not label_of(before.text):
            runs_on = len(before.text) > 55 and before.text[-1].isalpha() and is_talk(before.text)
            if _UNFINISHED.search(before.text) or (runs_on and line.text[0].islower()):
                whole[-1] = whole[-1]._replace(text=f"{whole[-1].text} {line.text}")
                continue
        whole.append(line)
    return whole


def _line(number: int, typed: str) -> Line:
    if '"' not in typed:
        typed = re.sub(r"\[/?s\]", "~~", _FORUM_TAG.sub("", typed))
    text = re.sub(r"^(?: *>)+ ?", "", typed).expandtabs(4)
    # A space or so is a slip, and no indent.
    indent = (len(text) - len(text.lstrip())) // 2
    text = tidy(text)
    while not RULE.fullmatch(text) and (bullet := _BULLET.match(text)):
        if text.startswith("+") and text.endswith("+"):
            break
        text, indent = text[bullet.end() :].lstrip(), indent + 1
    # BattleScribe's fullest text sets what is under a ship after a label, with no indent.
    if under := _OWN_DETAILS.match(text):
        text, indent = text[under.end() :], indent + 1
    return Line(number, text, indent)


def label_of(text: str) -> str:
    label, colon, _ = text.partition(":")
    return LABELS.get(label.strip("*_ ").replace(" ", "").casefold(), "") if colon else ""
