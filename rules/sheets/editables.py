"""The fields of a record that can be corrected by hand, and how each reads a typed value."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from rules.dice.inputs import yes_or_no
from rules.errors import Refusal
from rules.words import choose, clipped, fold, number

MOST = 999
_FATES = {
    **dict.fromkeys(("captured", "prize", "surrendered", "struck"), "taken"),
    **dict.fromkeys(("sinks", "sink", "sank", "destroyed", "scuttled"), "sunk"),
    **dict.fromkeys(("fled", "withdraws", "withdrew"), "withdrawn"),
    "killed": "dead",
}
_DECIMAL = r"\d{0,6}\.?\d{1,6}"


@dataclass(frozen=True)
class Editable:
    """One correctable field: its name and value, how to parse a new value, and how to store it."""

    name: str
    # As it is typed.
    shown: str
    read: Callable[[str], Any]
    put: Callable[[Any], object]
    # Its value has commas in it.
    many: bool = False
    # What it may be, if it is a count.
    bounds: range | None = None


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", fold(name)))


def setter(record: object, field: str) -> Callable[[Any], None]:
    return partial(setattr, record, field)


def count(name: str, now: int, put: Callable[[int], object], most: int, least: int = 0) -> Editable:
    """A whole number. A sign adds to it or takes from it, unless it can be below zero."""

    def read(typed: str) -> int:
        if not re.fullmatch(r"[-+]?\d{1,6}", typed):
            raise Refusal(f"{name} is a whole number, not “{clipped(typed)}”.")
        is_step = typed[0] in "+-" and least >= 0
        value = now + int(typed) if is_step else int(typed)
        if not least <= value <= most:
            raise Refusal(f"{name} must be from {least} to {most}, not {value}.")
        return value

    return Editable(name, str(now), read, put, bounds=range(least, most + 1))


def amount(
    name: str, now: float, put: Callable[[float], object], what: str = "a distance", least: int = 0
) -> Editable:
    """A measure. As with a count, a sign adds to it or takes from it."""

    def read(typed: str) -> float:
        if not re.fullmatch(f"[-+]?{_DECIMAL}", typed):
            raise Refusal(f"{name} is {what}, not “{clipped(typed)}”.")
        value = float(typed) + (now if typed[0] in "+-" else 0)
        if not least <= value <= MOST:
            raise Refusal(f"{name} must be from {least} to {MOST}, not {number(value)}.")
        return round(value, 3)

    return Editable(name, number(now, 3), read, put)


def point(name: str, now: tuple[float, float], put: Callable[[Any], object]) -> Editable:
    def read(typed: str) -> list[float]:
        if not re.fullmatch(f"{_DECIMAL},{_DECIMAL}", typed):
            raise Refusal(f"{name} is a point, such as {name}=10,12.")
        return [float(each) for each in typed.split(",")]

    return Editable(name, ",".join(number(each, 3) for each in now), read, put, many=True)


def timer(name: str, now: int | None, put: Callable[[int | None], object], turn: int) -> Editable:
    """The turn at whose end something happens. `+2` is two turns later."""
    read = count(name, now or turn, put, turn + MOST, turn).read
    return Editable(
        name, str(now or "none"), lambda t: None if t in ("none", "no") else read(t), put
    )


def flag(name: str, now: bool, put: Callable[[bool], object]) -> Editable:
    return Editable(name, "yes" if now else "no", partial(yes_or_no, name), put)


def choice(
    name: str,
    now: Any,
    put: Callable[[Any], object],
    among: Mapping[str, Any],
    also: Mapping[str, str] | None = None,
) -> Editable:
    """One of some words. `also` has other words for some of the choices."""

    def read(typed: str) -> Any:
        if typed[0] in "+-":
            raise Refusal(f"{name} is not a count, so it cannot be “{clipped(typed)}”.")
        meant = typed if typed in among else (also or {}).get(typed, typed)
        return choose(name, meant if meant in among else typed, among)

    shown = next((word for word, value in among.items() if value == now), str(now))
    return Editable(name, shown, read, put)


def optional(*words: str) -> dict[str, str | None]:
    return {"none": None} | {word: word for word in words}


def several(
    name: str, now: Sequence[Any], put: Callable[[Any], object], among: Mapping[str, Any]
) -> Editable:
    """A list with commas, or `none`. With a sign, an item joins or leaves the list as it is."""

    def read(typed: str) -> tuple[Any, ...]:
        words = [] if typed in ("none", "no") else typed.split(",")
        signed = [word[0] in "+-" for word in words]
        if any(signed) and not all(signed):
            raise Refusal(f"Give the whole list for {name}, or put + or - before each item.")
        held = set(now) if any(signed) else set()
        for word in words:
            item = choose(f"choice for {name}", word, among or {"none": None})
            held = held - {item} if word[0] == "-" else held | {item}
        return tuple(value for value in among.values() if value in held)

    shown = ",".join(word for word, value in among.items() if value in now)
    return Editable(name, shown or "none", read, put, many=True)


def number_of(
    record: object, field: str, most: int = MOST, least: int = 0, name: str = ""
) -> Editable:
    now = getattr(record, field)
    return count(name or field.replace("_", "-"), now, setter(record, field), most, least)


def flag_of(record: object, field: str, name: str = "") -> Editable:
    return flag(name or field.replace("_", "-"), getattr(record, field), setter(record, field))


def timer_of(record: object, field: str, turn: int, name: str = "") -> Editable:
    now = getattr(record, field)
    return timer(name or field.replace("_", "-"), now, setter(record, field), turn)


def amount_of(record: object, field: str, least: int = 0) -> Editable:
    return amount(field, getattr(record, field), setter(record, field), least=least)


def fate(now: str | None, put: Callable[[Any], object], fates: Sequence[str]) -> Editable:
    among = {"none": None} | {slug(each): each for each in fates}
    return choice("fate", now, put, among, _FATES)
