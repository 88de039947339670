"""The pieces of pattern that several idioms share."""

import re

from rules.fleets.lists import lexicon
from rules.fleets.lists.typed.masked import (
    CLASS,
    COUNT,
    FITTING,
    NAME,
    POINTS,
    WORD,
)

MY = r"(?:the|my|our|his|her|their|its|da)"
HULLS = r"(?:ships?|models?|hulls?|vessels?|boats|elements?|strong)"
AND = r"(?:,? (?:and|&|\+) |, ?)"
CAPITAL = rf"(?-i:(?=[^\Wa-z\d_])(?!I\b)){WORD}"
PROPER = rf"{CAPITAL}(?: (?:(?:of|the|von|de|du|la|da|o') ){{0,2}}{CAPITAL}){{0,4}}"
LEADER = r"(?:admiral|general|commander|consul|warlord|warboss|navarch|strategos|king|jarl|c-in-c)"
GEAR = rf"(?:an? |the )?{FITTING}(?:{AND}(?:an? )?{FITTING})*"
COST = rf"(?: ?[(\[]?{POINTS}[)\]]?)?"
# So many of a class, with the count on either side.
SOME = rf"(?:(?P<before>{COUNT}) ?[x×]? ?)?(?P<kind>{CLASS})(?: ?[x×] ?(?P<after>\d{{1,3}})\b)?"
PLACED = r"(?:behind|(?:in|on) (?:the )?(?:front|van|rear|cent[re]+|left|right|reserve|support))"
NO_SHIP_NEXT = rf"(?! ?:? ?(?:an? |the |\d+ ?x? ?)?{NAME}? ?{CLASS})"


def after_a_ship(found: re.Match[str]) -> bool:
    return bool(re.search(CLASS, found.string[: found.start()]))


def describing(words: list[str], graded: bool) -> int:
    """How many of the last words only describe the class that follows."""
    if len(words) > 1 and lexicon.is_side(" ".join(words[-2:])) and words[-2].lower() != "the":
        return 2
    word = words[-1]
    if re.fullmatch(f"{lexicon.GRADE}|{lexicon.POOR_GRADE}", word, re.IGNORECASE):
        return int(graded)
    return int(lexicon.is_people(word) or lexicon.is_adjective(word))
