"""Whose ships a list gives. Those of two sides are never made into one fleet."""

import re

from rules.errors import Refusal
from rules.fleets.lists import lexicon
from rules.words import clipped, key

_ALLIED = re.compile(
    r"(?i)(?<!club )league(?! (game|night|round|match|week))"
    r"|allie[ds]|alliance|coalition|combined|greek|hellen"
)
# No title makes allies of these.
_FOES = (
    ("rom[ea]", "carthag|punic"),
    ("gree[ck]|hellen|athen|sparta|corinth", "persia|phoenic|xerxes"),
    ("engl", "france|french"),
    ("venic|venet", "geno[ae]"),
    ("byzant|crusad", "arab|saracen|ottoman|turk"),
    ("octavian|agrippa", "antony|cleopatra"),
    ("attacker", "defender"),
    ("(side|player|team) ?[a1]$", "(side|player|team) ?[b2]$"),
)
_OTHER = re.compile(
    r"(?i)(?:(?:the|my|our) )?(?:enemy|enemies|oppo(?:nent|sition|sing|sed)?|foes?|other side)\b.*"
    r"|(?:vs?|versus|against|facing)\b.*|theirs?|them|him"
)
_VERSUS = re.compile(r"(?i) (?:vs?\.?|versus) (?:the )?")
_WHOSE = re.compile(r"(?i)\b(?:i|me|my|mine|we|our|playing)\b")
_ONE = "Give one fleet at a time."
_MOST_OWNERS = 10
_OWN = ("i", "we", "me", "us", "mine", "ours")
# Words before some ships that say whose they are: "Carthage:", "Dave had".
_OWNER = re.compile(
    r"(?:(?i:and|but|while|the) )*(?P<who>[A-Z][^\W\d]*|he|they|(?i:my) \w+)"
    r"(?P<verb> (?:had|has|have|fielded|brought|took|deployed|ran|(?:came|replied) with))?"
)


def owner_in(words: str, line: str) -> str:
    """Whom these words give the ships after them to, if that is all that they do."""
    found = _OWNER.fullmatch(words)
    if not found:
        return ""
    counted = re.search(rf"{re.escape(words)}(?::\W*\w| [-–—(]? ?\d)", line)
    return found["who"] if found["verb"] or counted else ""


def names_two_sides(title: str) -> bool:
    """As "Rome v Carthage, 260 BC" does, with nothing to say which of them the list is for."""
    parts = [re.findall(r"[^\W\d_]+", part) for part in _VERSUS.split(title)]
    if len(parts) != 2 or _WHOSE.search(title):
        return False
    one, other = parts
    ends = ((one[-n:] for n in (1, 2)), (other[:n] for n in (1, 2)))
    return all(any(lexicon.is_side(" ".join(words)) for words in end) for end in ends)


class Sides:
    def __init__(self, has_squadrons: bool) -> None:
        self._has_squadrons = has_squadrons
        # Those that have ships so far, and the label of the next ships.
        self._owners: list[str] = []
        self._next = ""

    def require_owner(self) -> None:
        if not self._owners:
            raise Refusal(
                f"It names two sides, and nothing says whose the ships are. {_ONE} "
                "If they are one, put “Fleet:” before the title."
            )

    def label(self, words: str) -> None:
        if self._is_party(words):
            self._next = words

    def _is_party(self, words: str) -> bool:
        if _OTHER.fullmatch(words) or key(words) in (*_OWN, "he", "they"):
            return True
        if lexicon.is_section(words):
            return False
        if key(words) not in ("red", "blue") and _is_side(words):
            return True
        # A name may be a player's. Where there are squadrons, it is more likely one's.
        named = re.fullmatch(r"[A-Z][a-z]+", words) and not self._has_squadrons
        common = lexicon.is_narrative(words) or lexicon.is_harmless(words.lower())
        return bool(named) and (lexicon.is_side(words) or not (common or lexicon.is_plural(words)))

    def ships(self, title: str, begun: bool) -> None:
        """Some ships stand under the last label. With `begun`, there are others above."""
        label, self._next = self._next, ""
        if not label:
            return
        if begun and _OTHER.fullmatch(label):
            raise Refusal(f"The ships after “{clipped(label)}” are another side's. {_ONE}")
        # A title that is no more than the first label names no fleet over it.
        first = next(iter(self._owners), label)
        above = "" if title == first and not _ALLIED.search(title) else title
        for other in (*self._owners, title) if begun else ():
            if _are_foes(label, other):
                raise Refusal(f"It has ships of {_both(other, label)}. {_ONE}")
        if begun and self._owners and _are_apart(first, label, above):
            raise Refusal(
                f"It has ships of {_both(first, label)}. {_ONE} "
                "If they are one, put “Fleet: Allies” above them."
            )
        self._owners.append(label)
        del self._owners[1:-_MOST_OWNERS]


def _both(one: str, other: str) -> str:
    return f"“{clipped(one)}” and of “{clipped(other)}”"


def _is_side(words: str) -> bool:
    return lexicon.is_side(words) or bool(lexicon.fleet_word(words))


def _are_foes(one: str, other: str) -> bool:
    """A title that names both, such as "Rome v Carthage", is of neither."""
    for pair in _FOES:
        camps = [[bool(re.search(rf"(?i)\b({e})", words)) for e in pair] for words in (one, other)]
        if sorted(camps) == [[False, True], [True, False]]:
            return True
    return False


def _are_apart(first: str, label: str, title: str) -> bool:
    stems = ["" if key(e) in _OWN else key(e.removeprefix("The "))[:4] for e in (first, label)]
    if len({each.replace("roma", "rome") for each in stems}) == 1 or _ALLIED.search(title):
        return False
    if "" in stems:
        # "Rome", and then "I took…", is one player.
        return not stems[0]
    # Under "Persians at Salamis", other peoples are that side's contingents.
    whose = re.fullmatch(r"(?i)(?:the )?(\w+)(?: (?:fleet|navy|at \w+))*", title)
    if whose and lexicon.is_side(whose[1]):
        return key(whose[1])[:4] in stems and _is_side(first) and _is_side(label)
    # Under a fleet's title, names are those of its divisions or their commanders.
    return (_is_side(first) and _is_side(label)) or not (title or lexicon.fleet_word(first))
