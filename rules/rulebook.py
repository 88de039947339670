"""The numbered rules, read from the same `rules.md` pages that the docs link to."""

import math
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from rapidfuzz import fuzz

from rules.catalogue import rulesets
from rules.memory import kept
from rules.words import fold

# The pages that are no game's: each one's title and package.
_OTHER_PAGES = {
    "criticals": ("Critical hits", "rules.criticals"),
    "campaign": ("Campaigns", "rules.campaign"),
    "objectives": ("Objectives", "rules.battle.objectives"),
}
_RULE = re.compile(
    r"^\*\*(?P<number>\d+\.\d+) (?P<title>.+?)\*\* \((?P<standing>\w+)\)\.\s(?P<text>.*?)"
    r"(?=^\*\*\d+\.\d+ |^## |\Z)",
    re.MULTILINE | re.DOTALL,
)
_SECTION = re.compile(r"^## (\d+)\. (.+)$", re.MULTILINE)
# Where a page's titles would lead a player's word to the wrong rule, it names the right one.
_OPENS = re.compile(r"<!-- /rules opens: (.+) -->")
_MOST_WORDS = 8
# What a question wraps round its subject.
_ASKING = frozenset(
    ("how", "what", "when", "is", "are", "do", "does", "can", "i", "my", "a", "to", "work")
)
_ENDING = re.compile(r"(?<=\w\w)(\w)\1?(?:e?s|e[dr]?|ing|ement)?$")
# A player's word for a subject, and the pages' words for it.
_MEANT = {
    "win": ("victory",),
    "winning": ("victory",),
    "shooting": ("missiles", "cannon"),
    "boarding": ("boarding", "melee", "combat"),
}


@dataclass(frozen=True)
class Rule:
    game: str
    number: str
    section: str
    title: str
    standing: str
    # Markdown.
    text: str

    @property
    def citation(self) -> str:
        return f"{self.game} {self.number}"


def pages() -> dict[str, str]:
    """The title of each page of rules, by its game's name."""
    others = {name: title for name, (title, _) in _OTHER_PAGES.items()}
    return {name: each.title for name, each in rulesets().items()} | others


def _page(game: str) -> str:
    package = _OTHER_PAGES[game][1] if game in _OTHER_PAGES else rulesets()[game].package
    return files(package).joinpath("rules.md").read_text(encoding="utf-8")


@cache
def _openings(game: str) -> dict[str, str]:
    return dict(re.findall(r"(\w+) (\d+\.\d+)", " ".join(_OPENS.findall(_page(game)))))


@cache
def rules_of(game: str) -> tuple[Rule, ...]:
    """The numbered rules on one page, in order."""
    page = _page(game)
    sections = dict(_SECTION.findall(page))
    return tuple(
        Rule(
            game=game,
            number=match["number"],
            section=sections[match["number"].split(".")[0]],
            title=match["title"].replace("`", ""),
            standing=match["standing"],
            text=match["text"].strip(),
        )
        for match in _RULE.finditer(page)
    )


def search(topic: str, here: str | None = None) -> list[Rule]:
    """The rules that fit, best first. Those of the game being played `here` win a tie."""
    words = re.findall(r"\d+\.\d+|\w+", fold(topic[:200]))[:_MOST_WORDS]
    games = [word for word in words if word in pages()] or list(pages())
    words = [word for word in words if word not in (*games, "rule", "the")]
    words = [word for word in words if word not in _ASKING] or words
    scored = [(_fit(rule, words), rule) for game in games for rule in rules_of(game)]
    scored.sort(key=lambda each: (not each[0], each[1].game != here, -each[0]))
    return [rule for score, rule in scored if score]


def _fit(rule: Rule, words: list[str]) -> float:
    """How well a rule matches the words searched for: 0 unless every one is found."""
    if _openings(rule.game).get(" ".join(words)) == rule.number:
        return math.inf
    scores = [max(_score(rule, each) for each in _MEANT.get(word, (word,))) for word in words]
    if not all(scores):
        return 0
    # The shortest title is the closest, but a section on the subject is best read from its start.
    section = _words(rule.section)
    meant = (each for word in words for each in _MEANT.get(word, (word,)))
    on_subject = any(each[0].isdigit() or _has(section, each) for each in meant)
    return sum(scores) + (1 if on_subject else 1 / len(_words(rule.title)))


def _score(rule: Rule, word: str) -> int:
    """How well a rule matches one word. Its number counts for most, and then its title."""
    if word[0].isdigit():
        return 8 if word in (rule.number, rule.number.split(".")[0]) else 0
    title, section, text = (_words(part) for part in (rule.title, rule.section, rule.text))
    return 4 * _has(title, word) + (2 if _has(section, word) else _has(text, word))


@cache
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", fold(text)))


@kept(1)
def _stem(word: str) -> str:
    return _ENDING.sub(r"\1", word)


def _has(known: frozenset[str], word: str) -> bool:
    """Allows another ending ("ramming" for "ram") and a slip of the thumb."""
    return any(
        each.startswith(word)
        or _stem(each) == _stem(word)
        or (len(word) > 4 and each[0] == word[0] and fuzz.ratio(each, word) >= 80)
        for each in known
    )
