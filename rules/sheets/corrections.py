"""Setting a record right by hand, from text such as `crew=12`, `-1 crew` or `sunk`."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile

from rules.errors import Refusal
from rules.sheets.editables import Dial
from rules.words import choose, clipped, fold, key

LONGEST = 500
_LONGEST_NAME = 4
_PARTING = (",", ";", "and")
_STEP = re.compile(r"[-+]\d[\d.]*")


def require_short(text: str) -> None:
    if len(text) > LONGEST:
        raise Refusal(f"A correction may be {LONGEST} characters; that has {len(text)}.")


def amend(dials: Callable[[], Sequence[Dial]], text: str) -> list[str]:
    """Make each change in turn, and say what differs after. One entry may move another."""
    require_short(text)
    before, words = {dial.name: dial.shown for dial in dials()}, _words(text)
    turned: list[str] = []
    parted = True
    while words:
        if words[0] in _PARTING:
            words, parted = words[1:], True
            continue
        dial, typed, length = _change(words, {key(each.name): each for each in dials()}, parted)
        if dial.name in turned:
            raise Refusal(f"{dial.name} is given twice.")
        turned.append(dial.name)
        dial.put(dial.read(typed))
        words, parted = words[length:], False
    if not turned:
        raise Refusal("Say what to change, such as crew=3.")
    after = {dial.name: dial.shown for dial in dials()}
    return [
        f"{name} {before.get(name, 'none')} → {after[name]}"
        for name in dict.fromkeys([*turned, *before])
        if name in after and after[name] != before.get(name)
    ]


def _words(text: str) -> list[str]:
    """`crew-=2`, `crew - 2` and `crew-2` all take 2 off."""
    text = re.sub(r"([-+])\s*=\s*", r"=\1", fold(text).strip().removesuffix("."))
    text = re.sub(r"(?<![^\s=])([-+])\s+(?=\d)", r"\1", text.replace(":", "="))
    text = re.sub(r"(?<![^\s;])([a-z-]*[a-z])([-+]\d+)(?=$|[,;]|\s+[^\s=])", r"\1 \2", text)
    return re.findall(r"[=,;]|[^\s=,;]+", text.replace("\n", ";"))


def _change(words: list[str], dials: dict[str, Dial], parted: bool) -> tuple[Dial, str, int]:
    """The entry that the first few words change, its value as typed, and how many they are."""
    if _STEP.fullmatch(words[0]) and (found := _entry(words[1:], dials)):
        dial, length = found
        if words[1 + length : 2 + length] != ["="]:
            return dial, words[0], 1 + length
    # Words alone must be a whole phrase, or "rudder destroyed" would sink her.
    phrase = list(takewhile(lambda word: word not in _PARTING, words))
    if parted and (said := _phrase(phrase, dials)):
        return *said, len(phrase)
    if found := _entry(words, dials):
        dial, length = found
        return _valued(dial, words[length:], dials, length)
    if words[1:2] == ["="]:
        choose("entry", words[0], {dial.name: dial for dial in dials.values()})
    raise Refusal(
        f"I cannot read “{clipped(words[0])}”. Write each change like crew=3, or crew -1. "
        f"The entries are {', '.join(dial.name for dial in dials.values())}."
    )


def _phrase(words: list[str], dials: dict[str, Dial]) -> tuple[Dial, str] | None:
    """Such as "aground", "no rudder", "foremast hit" or "sunk"."""
    if not all(word[0].isalnum() for word in words):
        return None
    first, *rest = words
    meanings = [(dials.get(key("".join(words))), "yes"), (dials["fate"], "".join(words))]
    if first in ("no", "not"):
        meanings.append((dials.get(key("".join(rest))), "no"))
    if words[-1] == "hit":
        place = key("".join(words[:-1]))
        meanings += [(dials.get(place + tally), "+1") for tally in ("lost", "hits")]
    fitting = [(dial, typed) for dial, typed in meanings if dial and _reads(dial, typed)]
    if len(fitting) > 1:
        either = " or ".join(f"{dial.name}={typed}" for dial, typed in fitting)
        raise Refusal(f"“{clipped(' '.join(words))}” could mean {either}. Write which.")
    return fitting[0] if fitting and words != ["none"] else None


def _reads(dial: Dial, typed: str) -> bool:
    """A step is always meant for its count, which will say if it goes too far."""
    with suppress(Refusal):
        dial.read(typed)
        return True
    return bool(_STEP.fullmatch(typed))


def _entry(words: list[str], dials: dict[str, Dial]) -> tuple[Dial, int] | None:
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        name = words[:length]
        if all(word[0].isalnum() for word in name) and key("".join(name)) in dials:
            return dials[key("".join(name))], length
    return None


def _valued(
    dial: Dial, after: list[str], dials: dict[str, Dial], used: int
) -> tuple[Dial, str, int]:
    """`after` are the words after its name."""
    name, first = dial.name, "".join(after[:1])
    if first == "=" and after[1:]:
        end = 2
        while dial.many and after[end : end + 1] == [","] and _goes_on(after[end + 1 :], dials):
            end += 2
        return dial, "".join(after[1:end]), used + end
    if _STEP.fullmatch(first):
        return dial, first, used + 1
    if first.isdecimal():
        raise Refusal(f"Write {name}={first} to set it, or {name} -{first} to take that off.")
    if first and (not after[1:] or after[1] in _PARTING) and _reads(dial, first):
        return dial, first, used + 1
    raise Refusal(f"Say what {name} becomes. It is now {name}={dial.shown}.")


def _goes_on(words: list[str], dials: dict[str, Dial]) -> bool:
    """Whether what follows a comma is more of a list, and not the next change."""
    length = found[1] if (found := _entry(words, dials)) else 1
    return bool(words) and words[length : length + 1] != ["="]
