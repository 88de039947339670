"""Tell a list's titles and headings from ships that are unknown or misspelt."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from rules.catalogue import rulesets
from rules.fleets.fleet import MOST_SHIPS
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists import lexicon
from rules.fleets.lists.entries import LONGEST_LINE
from rules.fleets.lists.reading import Sum
from rules.fleets.lists.tokens import tokens
from rules.words import key

# "heading" for words that can only be a title or a heading, "unknown" for those that may be one.
Likeness = Literal["ship", "heading", "unknown"]
# Such as "Heavy ships:".
_GROUP = re.compile(r"[*_]*(\w+ (ships|units|division|wing|line)|transports)[*_]*:[*_]*", re.I)
_RANKED = re.compile(r"(?i)flagship\W+\w|.*\(flag")
_OF_THE = re.compile(r"\s+of\s+the(\s+\w+){1,2}\W*$", re.IGNORECASE)


def counts_ships(fleet_rules: FleetRules[Any], text: str) -> bool:
    """Whether it has such as "4 triremes" or "trireme x4" in it, or several classes."""
    parts = [each for each in tokens(fleet_rules, text[:200]) if each.kind != "mark"]
    kinds = " ".join(
        each.kind for each in parts if each.kind != "number" or float(each.value) <= MOST_SHIPS
    )
    return bool(re.search("number (times )?class|class times number|class (with )?class", kinds))


def wording(fleet_rules: FleetRules[Any], line: str) -> str:
    """The line without its points, and without the marks round it."""
    for each in reversed(tokens(fleet_rules, line)):
        if each.kind == "points":
            line = line[: each.start] + line[each.end :]
    return re.sub(r"[(\[]\W*[)\]]", "", line).strip("*_:=+#~-–—, ")


def likeness(fleet_rules: FleetRules[Any], line: str) -> Likeness:
    if len(line) > LONGEST_LINE or counts_ships(fleet_rules, line):
        return "ship"
    text = wording(fleet_rules, line)
    games = (key(word) for name, game in rulesets().items() for word in (name, game.title))
    if lexicon.is_section(text) or lexicon.is_side(text) or key(text) in games:
        return "heading"
    if is_owned(text) and not fleet_rules.class_words.get(text.split()[-1]):
        return "heading"
    parts = tokens(fleet_rules, text)
    kinds = {each.kind for each in parts}
    if not parts or kinds & {"times", "fitting", "signed"} or kinds >= {"rank", "class"}:
        return "ship"
    ordinal = re.match(r"(?i)\d+(st|nd|rd|th)\b", text)
    first = next((each for each in parts if each.kind != "mark"), parts[0])
    counted = len(text.split()) < 4 and re.search(r"[^\W\d] ?[:(–—-] ?\d{1,2}\)?$", text)
    harmless = any(map(lexicon.is_harmless, re.findall(r"[^\W\d]+", text)))
    if (counted and not harmless) or (
        first.kind == "number" and len(first.value) < 3 and not ordinal
    ):
        return "ship"
    numeric = (each.kind == "trait" and fleet_rules.traits[each.value].numeric for each in parts)
    if "number" in kinds and any(numeric):
        return "ship"
    if word := lexicon.fleet_word(text):
        # "Pirate fleet" is a title, and "Pirate fleet with a bireme" is not.
        rest = _OF_THE.sub("", text[word.end() :])
        return "ship" if lexicon.has_vessel(fleet_rules, rest) else "heading"
    words = [each.value for each in parts if each.kind == "word"]
    if _GROUP.fullmatch(line):
        return "unknown"
    if (
        (kinds >= {"name", "word"} and len(words) < 3)
        or parts[-1].value == "flagship"
        or lexicon.has_vessel(fleet_rules, text)
    ):
        return "ship"
    # As in "Right wing (Cimon)" and "Athenian squadron".
    lead = re.sub(r"(?i)\s*(\(\D*\)|squadron)$", "", text)
    # As in "Sparta + allies" and "Athens (12 elements)".
    side, *more = re.split(r"(?i) ?(?:[+&,/(]| - |\b(?:and|at|of|under|in)\b) ?", lead, maxsplit=1)
    rest = re.sub(r"(?i)\d+ (elements|ships|units|bases|BC|AD)|\d{3,4}", "", "".join(more))
    if more and lexicon.is_side(side) and not (lexicon.has_gear(rest) or "rank" in kinds):
        return "ship" if re.search(r"\b\d", rest) else "heading"
    if (
        lexicon.is_place(text)
        or lexicon.is_caption(text)
        or lexicon.is_section(lead)
        or lexicon.is_side(lead)
    ):
        return "heading"
    near = lexicon.is_slip(fleet_rules, text) or lexicon.class_meant(fleet_rules, text, short=True)
    if len(words) < 3 and (near or re.match(_RANKED, text)):
        return "ship"
    # "Grimgor's Orcs" is a side, and "Skyhammer (Empire)" is not.
    sided = words and lexicon.is_side(words[-1]) and lexicon.is_phrase(text) and "mark" not in kinds
    return "heading" if sided else "unknown"


def reads_as_title(text: str) -> bool:
    """Such as "The Sea Wolves", "Home Guard" or "Actium, 31 BC", but not "The Skyhammers"."""
    bare = re.sub(r"(?i)^(the|da|hms|la|le|der|die)\s+", "", text)
    if lexicon.is_phrase(bare) or lexicon.has_occasion(text) or lexicon.is_company(bare):
        return True
    return len(text.split()) > 3 or bool(re.search(r"\d{4}|\d BC", text))


def introduces(fleet_rules: FleetRules[Any], text: str) -> bool:
    """Such as "My Romans for Thursday (newly painted):", which has talk in it and no ship."""
    parts = tokens(fleet_rules, text[:200])
    talk = sum(lexicon.is_narrative(each.value) for each in parts)
    details = any(each.kind in ("fitting", "rank", "trait", "signed") for each in parts)
    return talk > 1 and not (details or lexicon.has_vessel(fleet_rules, text))


def is_owned(text: str) -> bool:
    """Such as "Bob's boats", which says whose the ships are and not what."""
    return bool(re.fullmatch(r"(?i)(my|our|[\w ]+['’]s?) (\w+ )?(boats|ships|galleys)", text))


def is_beyond_a_ship(fleet_rules: FleetRules[Any], sums: Sequence[Sum]) -> bool:
    """Whether these points are far more than any one ship or squadron costs."""
    costs = (c * (fleet_rules.squadron_size(k) or 1) for k, c in fleet_rules.classes.items())
    return bool(sums) and sums[0].figure > 1.5 * max(costs)
