"""Rewrite inputs as people say them (`range 2`, `no fire`) into `name=value` words."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.errors import Refusal
from rules.words import clipped, fold, key

YES_OR_NO = {"yes": True, "no": False, "on": True, "off": False, "true": True, "false": False}
# What follows one of these belongs to the side that is attacked.
AGAINST = ("at", "v", "vs", "vs.", "versus", "against")
_IDLE = ("with", "and", "in")
_LONGEST_PHRASE = 3
_FRACTIONS = str.maketrans({"¼": ".25", "½": ".5", "¾": ".75"})
_NUMBER = r"(?<![\w.,+-])([-+]?\d*[.,]?\d+)"
_INCHES = re.compile(
    rf"(?:range[ =]*)?{_NUMBER} *in(?:s|ch|ches|(?! +range[ =]*\d))\b(?: +range\b(?![ =]*\d))?"
)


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
        if words and is_number(words[-1]) and _counts(waiting[0], known) and length > 1:
            before, name, after = words[-1], *waiting[:2]
            raise Refusal(
                f"“{clipped(f'{before} {name} {after}')}” could mean {name}={clipped(before)} "
                f"or {name}={clipped(after)}. Write it with the = sign."
            )
        del waiting[:length]
        if key(word) in known.numbers and words and is_number(words[-1]):
            word = f"{word}={words.pop()}"
        if word not in _IDLE or key(word) in known.flags | known.choices:
            words.append(word)
    return words


def _counts(word: str, known: Vocabulary) -> bool:
    """Whether a number comes before it as naturally as after it, as in "3 batteries"."""
    return word in known.numbers and (word == "crew" or (word[-1] == "s" and word != "bonus"))


def _split(text: str, known: Vocabulary) -> list[str]:
    """A comma parts words, unless it is a decimal comma or is inside a list."""
    text = re.sub(r"(?<=\d) (?=[¼½¾])", "", text).translate(_FRACTIONS)
    ranged = "range" in known.numbers
    if ranged:
        # A quotation mark that closes nothing is inches.
        text = re.sub(r'(?<!\d)["“]([^"“”]*)["”]', r" \1 ", text)
        text = re.sub(r"""(?<=\d)(?:["”″]|'')""", "in ", text)
    text = re.sub(r"\s*[=:]\s*", "=", fold(text)).replace(";", " ")
    text = re.sub(r"(?<=\d)vs?(?=\d)", " vs ", text)
    if ranged:
        text = _INCHES.sub(r" range=\1 ", text)
    if ranged and "range" not in text:
        text = re.sub(rf"\bat +{_NUMBER}(?![\w.])", r"range=\1", text)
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


def _is_flag(words: list[str], known: Vocabulary) -> bool:
    return bool(words) and key(words[0]) in known.flags and YES_OR_NO.keys().isdisjoint(words[1:2])


def _denied(words: list[str], known: Vocabulary) -> tuple[str, int] | None:
    for length in range(_LONGEST_PHRASE + 1, 1, -1):
        flag = "-".join(words[1:length])
        if words[0] in ("no", "not") and length <= len(words) and key(flag) in known.flags:
            if words[length : length + 1] == ["and"] and _is_flag(words[length + 1 :], known):
                raise Refusal(
                    f"It is not clear whether “no” goes with {words[length + 1]} too. "
                    f"Write {words[length + 1]}=no or {words[length + 1]}=yes."
                )
            return f"{flag}=no", length
    return None
