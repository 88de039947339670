"""What a player may set by hand, under the names that the game uses."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from rules.dice.inputs import yes_or_no
from rules.errors import Refusal
from rules.words import choose, clipped, fold

MOST = 999


@dataclass(frozen=True)
class Dial:
    name: str
    # As it is typed.
    shown: str
    read: Callable[[str], Any]
    put: Callable[[Any], object]


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", fold(name)))


def setter(record: object, field: str) -> Callable[[Any], None]:
    return partial(setattr, record, field)


def count(name: str, now: int, put: Callable[[int], object], most: int, least: int = 0) -> Dial:
    """A sign adds to it or takes from it, unless it can be below zero."""

    def read(typed: str) -> int:
        if not re.fullmatch(r"[-+]?\d{1,6}", typed):
            raise Refusal(f"{name} is a whole number, not “{clipped(typed)}”.")
        value = int(typed) + now * (typed[0] in "+-" and least >= 0)
        if not least <= value <= most:
            raise Refusal(f"{name} must be from {least} to {most}, not {value}.")
        return value

    return Dial(name, str(now), read, put)


def timer(name: str, now: int | None, put: Callable[[int | None], object], turn: int) -> Dial:
    """The turn at whose end something happens. `+2` is two turns later."""
    number = count(name, now or turn, put, turn + MOST, turn).read
    return Dial(name, str(now or "none"), lambda t: None if t in ("none", "no") else number(t), put)


def flag(name: str, now: bool, put: Callable[[bool], object]) -> Dial:
    return Dial(name, "yes" if now else "no", partial(yes_or_no, name), put)


def choice(name: str, now: Any, put: Callable[[Any], object], among: Mapping[str, Any]) -> Dial:
    shown = next((word for word, value in among.items() if value == now), str(now))
    return Dial(name, shown, lambda typed: choose(name, typed, among), put)


def optional(*words: str) -> dict[str, str | None]:
    return {"none": None} | {word: word for word in words}


def several(
    name: str, now: Sequence[Any], put: Callable[[Any], object], among: Mapping[str, Any]
) -> Dial:
    """A list with commas, or `none`."""

    def read(typed: str) -> tuple[Any, ...]:
        words = [] if typed in ("none", "no") else typed.split(",")
        picked = [choose(f"choice for {name}", word, among or {"none": None}) for word in words]
        return tuple(value for value in among.values() if value in picked)

    shown = ",".join(word for word, value in among.items() if value in now)
    return Dial(name, shown or "none", read, put)


def number_of(record: object, field: str, most: int = MOST, least: int = 0, name: str = "") -> Dial:
    now = getattr(record, field)
    return count(name or field.replace("_", "-"), now, setter(record, field), most, least)


def flag_of(record: object, field: str, name: str = "") -> Dial:
    return flag(name or field.replace("_", "-"), getattr(record, field), setter(record, field))


def timer_of(record: object, field: str, turn: int, name: str = "") -> Dial:
    now = getattr(record, field)
    return timer(name or field.replace("_", "-"), now, setter(record, field), turn)


def turn_dials(dials: Callable[[], Sequence[Dial]], settings: Mapping[str, str]) -> list[str]:
    """Set each in turn, and say what changed. One dial may move another, so each is read anew."""
    changes = []
    for name, typed in settings.items():
        dial = choose("entry", name, {each.name: each for each in dials()})
        dial.put(dial.read(typed))
        now = next((each.shown for each in dials() if each.name == dial.name), typed)
        if now != dial.shown:
            changes.append(f"{dial.name} {dial.shown} → {now}")
    return changes
