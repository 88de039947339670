"""What the words of a sentence mean: the game's order language, and what is said at a table."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, cast

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.catalogue import rulesets
from rules.fleets.fleet_rules import fleet_rules_of
from rules.words import NUMBER_WORDS, key

Sort = Literal[
    "ships", "class", "number", "weapon", "answer", "hint", "place", "neighbour", "link", "idle",
    "work", "ordinal", "unknown",
]  # fmt: skip


class Meaning(NamedTuple):
    sort: Sort
    # Words for a weapon and "question=answer", with spaces between. For other sorts, a name.
    value: str = ""


Vocabulary = Mapping[str, Meaning]

# The orders that are attacks, by their verbs' names. Each game has its own synonyms for them.
_ORDERS = {
    **{name: name for name in ("fire", "ram", "board", "grapple", "cut", "swipe", "artillery")},
    "attack": "",
    "fire arrows": "arrows fire=yes",
    "fire shot": "artillery fire=yes",
    "burn": "arrows fire=yes",
    "fire plain": "fire fire=no",
    "fire high": "fire aim=high",
    "fire low": "fire aim=low",
    "heavy shot": "fire heavy-shot=yes",
    "drop dolphin": "dolphin",
    "drop rocks": "rocks",
    "throw weapon": "weapon",
    "always use greek fire": "siphon",
}
_IRREGULAR = {
    "threw": "throw",
    "fought": "fight",
    "struck": "strike",
    "took": "take",
} | dict.fromkeys(("collide", "collides", "collided"), "collision")
_SHORTEST_SLIP = 5
_VOWEL = re.compile("[aeiou]")


@cache
def vocabulary(game: str) -> Vocabulary:
    """By the key of each word or phrase."""
    known = {word: Meaning("number", str(value)) for word, value in NUMBER_WORDS.items()}
    table_talk = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    for sort, meanings in table_talk.items():
        for value, phrases in meanings.items():
            known |= {key(phrase): Meaning(cast(Sort, sort), value) for phrase in phrases}
    for words, verb in rulesets()[game].language.phrases.items() if game in rulesets() else ():
        # Where a game has one order for every attack, "ram" still says more than "attack".
        if verb.name in _ORDERS and (_ORDERS[verb.name] or key("".join(words)) not in known):
            known[key("".join(words))] = Meaning("weapon", _ORDERS[verb.name])
    if game in rulesets():
        # As in "my fives". `pieces` tells "their four" from a figure.
        known |= {f"{w}s": Meaning("class", k) for w, k in fleet_rules_of(game).numbers.items()}
    # At a table these go with more weapons than they do as orders.
    wider = {"throw": "", "hole": "", "burn": "fire fire=yes"}
    return known | {word: Meaning("weapon", value) for word, value in wider.items()}


def stems(word: str) -> Iterator[str]:
    """The word, and then what it may be a form of: "rammed" of "ram", "firing" of "fire"."""
    yield word
    yield _IRREGULAR.get(word, word)
    for ending in ("s", "es", "ed", "ing"):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 1:
            yield stem
            if ending in ("ed", "ing"):
                yield f"{stem}e"
                yield stem.removesuffix(stem[-1]) if stem[-1] == stem[-2] else stem


def unheld(word: str) -> str:
    """Without the letters that a key held too long repeats, as in "ramms"."""
    return re.sub(r"(.)\1+", r"\1", word)


def slipped(word: str, known: Vocabulary) -> Meaning | None:
    """What a word means if one letter is wrong, and it can mean only one thing."""
    if held := next((known[each] for each in stems(unheld(word)) if each in known), None):
        return held if held.sort == "weapon" or len(word) >= _SHORTEST_SLIP else None
    # As in "lng" and "shrt".
    if len(word) > 2 and not _VOWEL.search(word):
        meant = {m for k, m in known.items() if k[0] + _VOWEL.sub("", k[1:]) == word}
        if len(meant := {m for m in meant if m.sort in ("weapon", "answer", "place")}) == 1:
            return meant.pop()
    if len(word) < _SHORTEST_SLIP:
        # In a short word, only two letters that have changed places.
        swaps = (word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(1, len(word) - 1))
        found = (known[each] for each in swaps if each in known)
        return next((each for each in found if len(word) > 3 or each.value == "ram"), None)
    alike = ((k, m) for k, m in known.items() if k[:1] == word[0] and len(k) > 3)
    telling = {k: m for k, m in alike if m.sort not in ("idle", "number")}
    spellings = telling | {f"{k}s": m for k, m in telling.items() if f"{k}s" not in known}
    near = process.extract(word, list(spellings), scorer=OSA.distance, score_cutoff=1, limit=None)
    meanings = {spellings[each] for each, _, _ in near}
    return meanings.pop() if len(meanings) == 1 else None
