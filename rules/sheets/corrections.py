"""Parse and apply corrections such as `crew=12`, `-1 crew` or `sunk`, on a sheet or in a battle."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile

from rules.errors import Refusal
from rules.sheets.editables import Editable
from rules.sheets.plain_words import ALL, meanings
from rules.words import choose, clipped, fold, key

LONGEST = 500
_LONGEST_NAME = 4
_PARTING = (",", ";", "and")
_STEP = re.compile(r"[-+]\d[\d.]*")


def require_short(text: str) -> None:
    if len(text) > LONGEST:
        raise Refusal(f"A correction may be {LONGEST} characters; that has {len(text)}.")


def amend(editables: Callable[[], Sequence[Editable]], text: str) -> list[str]:
    """Make each change in turn, and say what differs after. One entry may move another."""
    require_short(text)
    before, words = {editable.name: editable.shown for editable in editables()}, _words(text)
    changed: list[str] = []
    parted = True
    while words:
        if words[0] in _PARTING:
            words, parted = words[1:], True
            continue
        editable, typed, length = _change(
            words, {key(each.name): each for each in editables()}, parted
        )
        # Only the items of a list add up: "bows on fire, stern on fire".
        if editable.name in changed and not (editable.many and typed[0] in "+-"):
            raise Refusal(f"{editable.name} is given twice.")
        changed.append(editable.name)
        editable.put(editable.read(typed))
        words, parted = words[length:], False
    if not changed:
        raise Refusal("Say what to change, such as crew=3.")
    after = {editable.name: editable.shown for editable in editables()}
    return [
        f"{name} {before.get(name, 'none')} → {after[name]}"
        for name in dict.fromkeys([*changed, *before])
        if name in after and after[name] != before.get(name)
    ]


def _words(text: str) -> list[str]:
    """`crew-=2`, `crew - 2` and `crew-2` all take 2 off."""
    text = re.sub(r"([-+])\s*=\s*", r"=\1", fold(text).strip().removesuffix("."))
    text = re.sub(r"(?<![^\s=])([-+])\s+(?=\d)", r"\1", text.replace(":", "="))
    text = re.sub(r"(?<![^\s;])([a-z-]*[a-z])([-+]\d+)(?=$|[,;]|\s+[^\s=])", r"\1 \2", text)
    return re.findall(r"[=,;]|[^\s=,;]+", text.replace("\n", ";"))


def _change(
    words: list[str], editables: dict[str, Editable], parted: bool
) -> tuple[Editable, str, int]:
    """The entry that the first few words change, its value as typed, and how many they are."""
    if _STEP.fullmatch(words[0]) and (found := _entry(words[1:], editables)):
        editable, length = found
        if words[1 + length : 2 + length] != ["="]:
            return editable, words[0], 1 + length
    # Words alone must be a whole phrase, or "rudder destroyed" would sink her.
    phrase = list(takewhile(lambda word: word not in _PARTING, words))
    if parted and (said := _phrase(phrase, editables)):
        return *said, len(phrase)
    if words[0].isdecimal() and (found := _entry(words[1:], editables)):
        _valued(found[0], words[:1], editables, 0)
    if found := _entry(words, editables):
        editable, length = found
        return _valued(editable, words[length:], editables, length)
    if words[1:2] == ["="]:
        choose("entry", words[0], {editable.name: editable for editable in editables.values()})
    raise Refusal(
        f"I cannot read “{clipped(words[0])}”. Write each change like crew=3, or crew -1. "
        f"The entries are {', '.join(editable.name for editable in editables.values())}."
    )


def _phrase(words: list[str], editables: dict[str, Editable]) -> tuple[Editable, str] | None:
    """Such as "aground", "no rudder", "loses 2 crew" or "sunk"."""
    if not all(word[0].isalnum() for word in words):
        return None
    fitting = []
    for name, typed in dict.fromkeys(meanings(words)):
        if not (editable := editables.get(key(name))):
            continue
        bounds = editable.bounds
        value = str(bounds[-1]) if bounds and typed == ALL else typed
        # A count that may be below zero would take "up 1" for +1.
        if _reads(editable, value) and not (bounds and bounds[0] < 0 and value[0] in "+-"):
            fitting.append((editable, value))
    if len(fitting) > 1:
        either = " or ".join(f"{editable.name}={typed}" for editable, typed in fitting)
        raise Refusal(f"“{clipped(' '.join(words))}” could mean {either}. Write which.")
    return fitting[0] if fitting and words != ["none"] else None


def _reads(editable: Editable, typed: str) -> bool:
    """A number is always meant for its count, which will say if it goes too far."""
    with suppress(Refusal):
        editable.read(typed)
        return True
    return editable.bounds is not None and bool(_STEP.fullmatch(typed) or typed.isdecimal())


def _entry(words: list[str], editables: dict[str, Editable]) -> tuple[Editable, int] | None:
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        name = words[:length]
        if all(word[0].isalnum() for word in name) and key("".join(name)) in editables:
            return editables[key("".join(name))], length
    return None


def _valued(
    editable: Editable, after: list[str], editables: dict[str, Editable], used: int
) -> tuple[Editable, str, int]:
    """`after` are the words after its name."""
    name, first = editable.name, "".join(after[:1])
    if first == "=" and after[1:]:
        end = 2
        while (
            editable.many
            and after[end : end + 1] == [","]
            and _goes_on(after[end + 1 :], editables)
        ):
            end += 2
        return editable, "".join(after[1:end]), used + end
    if _STEP.fullmatch(first):
        return editable, first, used + 1
    if first.isdecimal():
        raise Refusal(f"Write {name}={first} to set it, or {name} -{first} to take that off.")
    if first and (not after[1:] or after[1] in _PARTING) and _reads(editable, first):
        return editable, first, used + 1
    raise Refusal(f"Say what {name} becomes. It is now {name}={editable.shown}.")


def _goes_on(words: list[str], editables: dict[str, Editable]) -> bool:
    """Whether what follows a comma is more of a list, and not the next change."""
    length = found[1] if (found := _entry(words, editables)) else 1
    return bool(words) and words[length : length + 1] != ["="]
