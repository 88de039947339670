"""Suggestions for a player who is still typing, as (what is shown, what it becomes)."""

import re
from collections.abc import Sequence

from rules.dice.inputs import choices, fields, typed_values
from rules.errors import Refusal
from rules.tabletop.finding import find, suggest
from rules.words import key

# Discord's limit. A suggestion that had to be cut short would lose inputs.
_LONGEST = 100


def is_sentence(typed: str) -> bool:
    """Whether it has a ship's code in it, as no rule's name or input has."""
    return bool(re.search(r"(?i)\b[ab][0-9]{1,3}\b", typed))


def procedures(typed: str, here: Sequence[str]) -> list[tuple[str, str]]:
    # A rule that was offered for a sentence would be sent in its place.
    if is_sentence(typed):
        return [(typed, typed)] if len(typed) <= _LONGEST else []
    hints = (
        (f"{each.title}: {each.rest or each.procedure.summary}", f"{each.handle} {each.rest}")
        for each in suggest(typed, here)
    )
    return [(shown, text.strip()) for shown, text in hints if len(text) <= _LONGEST]


def meant(typed: str, here: Sequence[str]) -> str | None:
    try:
        return find(typed, here, aimed=True)[0].procedure.name
    except Refusal:
        return None


def inputs(name: str, typed: str, here: Sequence[str]) -> list[tuple[str, str]]:
    """What is typed so far, and then that with each input that it still lacks."""
    *whole, last = typed.split(" ")
    try:
        found = find(name, here)[0]
        model = found.procedure.inputs
        given = typed_values(model, " ".join([found.implied, found.rest, *whole]))
    except Refusal:
        return []
    words: list[str] = []
    for each, field in fields(model).items():
        if each not in given:
            named = [f"{each}={value}" for value in choices(field) or ("",)]
            words += [each] if field.annotation is bool else named
    texts = [typed, *(" ".join([*whole, word]) for word in words if key(last) in key(word))]
    return [
        (text, text) for text in dict.fromkeys(map(str.strip, texts)) if 0 < len(text) <= _LONGEST
    ]
