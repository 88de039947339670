"""Look up the longest known phrase, among the plain words and a game's own verbs."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import product

from rules.orders.language import Language
from rules.orders.order import Verb
from rules.orders.tokens import Cursor

# These may stand inside any phrase, as in "cut the lines".
_INSIDE = frozenset(("-", "the", "a", "an", "her", "his", "its", "your", "their", "our", "my"))
_INSIDE |= {"it", "them", "him", "those", "these", "herself", "yourself", "itself"}
# In these tables of words.toml, each key is a kind of its own.
_SORTED_BY_KEY = ("small", "ships")
# This one has lists of single words, and no phrases.
_LISTS = "lists"
# Outside a condition, these begin an order and not a test.
_DEEDS = (
    "grapples",
    "boards",
    "grapple",
    "board",
    "closes",
    "approaches",
    "bears",
    "sinks",
    "strikes",
    "surrenders",
    "withdraws",
    "escapes",
    "can",
    "advance",
    "move",
    "approach",
    "close",
    "attempt",
    "try",
    "comes",
    "cant",
    "cannot",
    "unable",
    "has",
    "have",
    "get",
    "come",
    "sinking",
    "burning",
    "near",
    "take",
    "under",
    *("over", "at", "up", "around", "still", "free", "moving", "hit", "intact", "fine", "not"),
    *("no", "oars", "lose", "raked", "damage", "sink", "isnt"),
)
_SHORTEST_SLIP = 5
_TEXTED = {"w": "with", "thier": "their", "teh": "the", "bside": "broadside", "grp": "group"}
_TEXTED |= {"frm": "from", "opp": "opposite", "evrything": "everything", "togther": "together"}
_VOWELS = "aeiou"
_SHORT_WORDS = ("turn", "row", "sail", "rake", "east", "west", "full", "half", "then", "oars")
# These are understood with a letter left out, though they are short.
_SURE_WORDS = ("north", "south", "board", "right")


@dataclass
class Entry:
    kind: str = ""
    value: str = ""
    longer: dict[str, "Entry"] = field(default_factory=dict)


@cache
def _tables() -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))


@cache
def listed_words(name: str) -> frozenset[str]:
    return frozenset(_tables()[_LISTS][name].split())


@cache
def plain_words() -> list[tuple[tuple[str, ...], str, str]]:
    """Each phrase of words.toml, with its kind and its key."""
    return [
        (words, key if table in _SORTED_BY_KEY else table, key)
        for table, entries in _tables().items()
        if table != _LISTS
        for key, phrases in entries.items()
        for phrase in phrases.split(",")
        for words in product(*(word.split("|") for word in phrase.split()))
        if words
    ]


@cache
def lexicon_of(language: Language, testing: bool = False) -> Entry:
    """Where both have a phrase, the plain word wins: it may stand for more than one order.

    A word such as "closes" is a test while a condition is being read, and else an order.
    """
    root = Entry()
    own = [
        (words, "act", verb.name)
        for words, verb in language.phrases.items()
        if not verb.steers and verb.kind != "facing"
    ]
    tests = [each for each in plain_words() if each[1] == "test"]
    others = [each for each in plain_words() if each[1] != "test"]
    anywhere = [
        (words, kind, key)
        for words, kind, key in tests
        if (words[0] not in _DEEDS or words[-1] == "than")
        and key not in ("touching", "side on", "unknown")
    ]
    for words, kind, value in (*own, *others, *tests) if testing else (*anywhere, *own, *others):
        entry = root
        for word in words:
            entry = entry.longer.setdefault(word, Entry())
        entry.kind, entry.value = kind, value
    return root


def named(language: Language, *names: str) -> Verb | None:
    """The first of these that the game has."""
    verbs = (language.phrases.get(tuple(name.split())) for name in names)
    return next(filter(None, verbs), None)


def stems(word: str) -> Iterator[str]:
    """The word, and what it may be without its ending."""
    yield word
    if len(word) > 3 and word.endswith("s"):
        yield from (word[:-1], word.removesuffix("es"))
    if len(word) > 4 and word.endswith("ies"):
        yield word[:-3] + "y"
    if len(word) > 4 and word.endswith("ing"):
        yield from (word[:-3] + "e", word[:-3], word[:-4] if word[-4] == word[-5] else word)


@cache
def slips_of(language: Language) -> dict[str, str]:
    """Known words by how they are mistyped: a letter left out or doubled, or two changed round.

    A wrong letter too often makes another word, unless it is a vowel of a long one.
    """
    meant: dict[str, set[str]] = {}
    # Mistyped, any other short word is too likely to be some word that is not known here.
    common = {*(word for words in language.phrases for word in words), *_SHORT_WORDS}
    known = {word for words, _, _ in plain_words() for word in words} | common
    fillers = {words[0] for words, _, key in plain_words() if key == "filler" and not words[1:]}
    # An unknown word must not be passed over for being like one that adds nothing.
    for word in known - fillers:
        for at in range(1, len(word)):
            head, letter, tail = word[:at], word[at], word[at + 1 :]
            slips = [letter * 2 + tail, tail[:1] + letter + tail[1:]] if word[2:] else []
            slips += (
                [tail] if len(word) > _SHORTEST_SLIP or (word in _SURE_WORDS and at < 3) else []
            )
            if len(word) > _SHORTEST_SLIP + 1 and letter in _VOWELS:
                slips += [vowel + tail for vowel in _VOWELS]
            for slip in slips if len(word) >= _SHORTEST_SLIP or word in common else ():
                meant.setdefault(head + slip, set()).add(word)
    sure = {slip: min(words) for slip, words in meant.items() if len(words) == 1}
    return {slip: word for slip, word in sure.items() if known.isdisjoint(stems(slip))} | _TEXTED


def longest_from(cursor: Cursor, root: Entry, offset: int) -> tuple[int, Entry]:
    """The phrase that starts so many tokens on."""
    cursor.at += offset
    found = longest(cursor, root)
    cursor.at -= offset
    return found


def longest(
    cursor: Cursor, entry: Entry, offset: int = 0, slips: Mapping[str, str] = {}
) -> tuple[int, Entry]:
    """The phrase that starts here, and its length in tokens, which is 0 if there is none."""
    word = cursor.peek(offset).text
    word = slips.get(word, word)
    onward = [entry.longer[stem] for stem in dict.fromkeys(stems(word)) if stem in entry.longer]
    found = [longest(cursor, each, offset + 1, slips) for each in onward]
    if offset and word in _INSIDE and cursor.peek(offset - 1).text not in _INSIDE:
        beyond = longest(cursor, Entry(longer=entry.longer), offset + 1, slips)
        found.append(beyond)
    return max([(offset if entry.kind else 0, entry), *found], key=lambda each: each[0])
