"""Telling a list's titles and headings from ships that have a slip in them."""

import re
from itertools import pairwise
from typing import Any

from rules.catalogue import rulesets
from rules.fleets.entries import LONGEST_LINE
from rules.fleets.fleet import MOST_SHIPS
from rules.fleets.tokens import tokens
from rules.fleets.yard import Yard, yard_of
from rules.words import key

_OF_A_FLEET = re.compile(r"\b(fleet|list|navy|armada|roster|flotilla)\b", re.IGNORECASE)
_SECTION = re.compile(
    r"(the)?((left|right)(wing|flank)?|centre|center|van(guard)?|rear(guard)?|reserves?|allies"
    r"|(first|second|third|front)line|ships?(oftheline)?|m[ae]nof?war)"
)
# Ships that no game here has, but that a player of the period may well list.
_VESSEL = re.compile(
    r"(\w+reme|\w{3,}ere|\w*konter|\w*conter|\w*hemiolia|liburn\w+|lemb(os|us|i|oi)|\w*galley"
    r"|galleass|galliot|carrack|caravel|frigate|sloop|\w{3,}(?<!fellow)(?<!friend)ship)s?"
)


def is_section(text: str) -> bool:
    """Such as "Left wing"."""
    return len(text) < 50 and bool(_SECTION.fullmatch(key(text.partition("(")[0])))


def counts_ships(yard: Yard[Any], text: str) -> bool:
    """Whether it has such as "4 triremes" in it."""
    parts = [each for each in tokens(yard, text[:200]) if each.kind != "times"]
    return any(
        (number.kind, kind.kind) == ("number", "class") and float(number.value) <= MOST_SHIPS
        for number, kind in pairwise(parts)
    )


def like_a_title(yard: Yard[Any], line: str) -> bool:
    """Anything like a ship with a slip in it must be refused, and not taken for a title."""
    if len(line) > LONGEST_LINE or counts_ships(yard, line):
        return False
    parts = tokens(yard, line)
    if parts[0].kind == "number" and len(parts[0].value) < 3:
        return False
    kinds = {each.kind for each in parts}
    if kinds & {"times", "fitting"} or kinds >= {"rank", "class"}:
        return False
    if _OF_A_FLEET.search(line):
        return True
    if "class" in kinds or kinds >= {"name", "word"} or parts[-1].kind == "rank":
        return False
    words = [each.value for each in parts if each.kind == "word"]
    return not any(map(yard.class_words.guess, words)) and not _another_vessel(words)


def _another_vessel(words: list[str]) -> bool:
    if not 0 < len(words) <= 2:
        return False
    known = (yard_of(game).class_words.get(" ".join(words)) for game in rulesets())
    return bool(_VESSEL.fullmatch(key(words[-1]))) or any(known)
