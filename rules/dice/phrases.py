"""Inputs as people say them (`range 2`, `attack speed`, `no fire`), put as `name=value` words."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.words import fold, key

YES_OR_NO = {"yes": True, "no": False, "on": True, "off": False, "true": True, "false": False}
_IDLE = ("at", "v", "vs", "vs.", "versus", "against", "with", "and", "in", "inch", "inches")
_LONGEST_PHRASE = 3
_FRACTIONS = str.maketrans({"¼": ".25", "½": ".5", "¾": ".75"})


class Vocabulary(NamedTuple):
    """The keys of some inputs' names, by what each takes."""

    flags: set[str]
    numbers: set[str]
    # Those that take a word, and of them those that take several.
    worded: set[str]
    lists: set[str]
    # The keys of the words that they take.
    choices: set[str]
    decimals: bool
    synonyms: Mapping[str, str]


def is_number(word: str) -> bool:
    return bool(re.match(r"[-+]?\.?\d", word))


def words_of(text: str, known: Vocabulary) -> list[str]:
    waiting = _split(text, known)
    words: list[str] = []
    while waiting:
        word, length = _phrase(waiting, known)
        del waiting[:length]
        if key(word) in known.numbers and words and is_number(words[-1]):
            word = f"{word}={words.pop()}"
        if word not in _IDLE or key(word) in known.flags | known.choices:
            words.append(word)
    return words


def _split(text: str, known: Vocabulary) -> list[str]:
    """A comma parts words, unless it is a decimal comma or is inside a list."""
    text = re.sub(r"\s*[=:]\s*", "=", fold(text.translate(_FRACTIONS))).replace(";", " ")
    text = re.sub(r"(?<=\d)(?:vs?(?=\d)|in(?:ch(?:es)?)?\b)", " ", text)
    text = re.sub(r"[^\W\d]+", lambda word: known.synonyms.get(word[0], word[0]), text)
    words: list[str] = []
    for chunk in text.split():
        if chunk.count("=") == 1 and key(chunk.partition("=")[0]) in known.lists:
            words.append(chunk)
        else:
            chunk = re.sub(r"(?<=\d),(?=\d)", ".", chunk) if known.decimals else chunk
            words += chunk.replace(",", " ").split()
    return words


def _phrase(words: list[str], known: Vocabulary) -> tuple[str, int]:
    """What the first few words say together, and how many they are."""
    for length in range(min(len(words), _LONGEST_PHRASE), 0, -1):
        said, after = "-".join(words[:length]), "".join(words[length : length + 1])
        name = key(said.partition("=")[0])
        if any("=" in word for word in words[: length - 1]):
            continue
        if "=" in said:
            if name in known.flags | known.numbers | known.worded:
                return said, length
        elif name in known.flags:
            # In "fire no corvus", the "no" is the second flag's.
            answered = after in YES_OR_NO and not _denied(words[length:], known)
            return (f"{said}={after}", length + 1) if answered else (said, length)
        elif name in known.choices:
            return said, length
        elif name in known.numbers:
            return (f"{said}={after}", length + 1) if is_number(after) else (said, length)
        elif name in known.worded and after and "=" not in after:
            value, more = _phrase(words[length:], known._replace(worded=set(), numbers=set()))
            return f"{said}={value}", length + more
    return _denied(words, known) or (words[0], 1)


def _denied(words: list[str], known: Vocabulary) -> tuple[str, int] | None:
    for length in range(_LONGEST_PHRASE + 1, 1, -1):
        flag = "-".join(words[1:length])
        if words[0] in ("no", "not") and length <= len(words) and key(flag) in known.flags:
            return f"{flag}=no", length
    return None
