"""Rename ships whose names could be mistaken for part of an order."""

import re
from functools import cache

from rules.orders.arguments import PACES
from rules.orders.language import Language
from rules.words import key

_SMALL_WORDS = ("all", "everyone", "and", "then", "at", "to", "on", "with", "the", "speed", *PACES)


@cache
def _orders(languages: tuple[Language, ...]) -> re.Pattern[str]:
    """Matches a run of the words, codes and numbers that orders are made of."""
    words = {word for each in languages for phrase in each.phrases for word in phrase}
    word = "|".join(sorted(key(each) for each in {*words, *_SMALL_WORDS} if len(each) > 1))
    return re.compile(rf"(?:{word}|[a-z]?\d)+[ab]?|[a-z]")


def fit_for_orders(name: str, *languages: Language) -> str:
    """A ship called "B2" or "Ram" goes by "Ship B2" or "Ship Ram"."""
    return f"Ship {name}" if _orders(languages).fullmatch(key(name)) else name
