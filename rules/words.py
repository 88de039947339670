"""Reading words as people type them, and writing numbers as people read them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from rules.errors import Refusal

T = TypeVar("T")

_TO_TWELVE = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: value for value, word in enumerate(_TO_TWELVE.split(), 1)}
_MOST_LISTED = 16
_LONGEST_KEPT = 100
_APOSTROPHES = "'‘’‛ʼ`´′"
_QUOTES = '"“”„‟«»″°º˚'
_DASHES = "‐‑‒–—―−"
_PLAIN = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "") | dict.fromkeys(_QUOTES, " ") | dict.fromkeys(_DASHES, "-")
)
# Any other word after a fence is part of the list.
_LANGUAGES = (
    "te?xt|plain(text)?|[ct]sv|json|ansi|md|markdown|ya?ml|ini|toml|diff|fix|css|js|py(thon)?"
    "|(ba)?sh|xml|html|prolog|asciidoc"
)
_FENCE = re.compile(rf"^[ \t>]*```(?:(?:{_LANGUAGES})[ \t]*(?=[\r\n]))?|```[ \t]*\r?$", re.M | re.I)


def unfenced(text: str) -> str:
    """Remove the code fences from text that was copied out of a message."""
    return _FENCE.sub("", text) if re.search(r"(?m)^[ \t>]*```", text) else text


def fold(text: str) -> str:
    """Drop what makes no difference: case, accents, quotes, the kind of dash or space."""
    spelled_out = unicodedata.normalize("NFKD", text.translate(_PLAIN)).casefold()
    kept = (c for c in spelled_out if unicodedata.category(c) not in ("Mn", "Cf"))
    return "".join(kept).translate(_PLAIN)


def key(name: str) -> str:
    """A name reduced to its letters and digits, for comparing spellings."""
    # Names are short, and asked for again and again. Whatever else is typed is not worth keeping.
    return _key(name) if len(name) <= _LONGEST_KEPT else _key.__wrapped__(name)


@lru_cache(maxsize=2048)
def _key(name: str) -> str:
    return "".join(c for c in fold(name) if c.isalnum())


def same_name(typed: str, name: str) -> bool:
    """Like comparing keys, but "A1-2" is not A12, nor "-1" 1, and "?" is not "!"."""
    if not key(name):
        return fold(typed).strip() == fold(name).strip()
    return key(typed) == key(name) and _numbers(typed) == _numbers(name)


def _numbers(text: str) -> list[str]:
    return re.findall(r"(?:^-)?\d+", fold(text).strip())


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that a misspelling was most likely meant for."""
    found = process.extractOne(word, list(known), scorer=fuzz.ratio, processor=key, score_cutoff=65)
    return found[0] if found else None


def choose(what: str, typed: str, known: Mapping[str, T]) -> T:
    """Look up a typed name, or refuse it and say what would do."""
    if typed in known:
        return known[typed]
    for name in known:
        if same_name(typed, name):
            return known[name]
    guess = nearest(typed, known)
    names = list(known)
    if len(names) > _MOST_LISTED:
        names = [*names[:_MOST_LISTED], f"{len(names) - _MOST_LISTED} more"]
    hint = f"Did you mean {guess}?" if guess else f"Choose from {listed(names, 'or')}."
    raise Refusal(f"There is no {what} called “{clipped(typed)}”. {hint}")


def clipped(text: str, most: int = 40) -> str:
    """Cut text to a length, ending it with an ellipsis."""
    return text if len(text) <= most else text[: most - 1] + "…"


def capital(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def plural(kind: str) -> str:
    """Of a class of ship: "triremes", "merchantmen", "nautiluses", but "deceres" as it is."""
    if re.search(r"(?i)(?<!ro)(?<!otto)(?<!nor)(?<!ger)(?<!cai)(?<!talis)man$", kind):
        return kind[:-2] + "en"
    if kind.endswith(("ss", "us")):
        return kind + "es"
    return kind if kind.endswith("s") else kind + "s"


def listed(items: Sequence[str], last: str = "and") -> str:
    """Such as "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def number(value: float, places: int = 1) -> str:
    return f"{round(value, places) + 0.0:g}"


def counted(amount: float, one: str, many: str | None = None) -> str:
    """Such as "1 ship" or "2.5 ships"."""
    shown = number(amount, 2)
    return f"{shown} {one if shown == '1' else many or one + 's'}"


def percent(chance: Fraction | float) -> str:
    """A chance as a percentage. A real chance is never rounded to 0% or 100%."""
    whole = round(chance * 100)
    if 0 < chance < 1 and whole in (0, 100):
        return "under 1%" if whole == 0 else "over 99%"
    return f"{whole}%"
