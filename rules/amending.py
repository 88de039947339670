"""Setting a record right by hand, from text such as `crew=3 lost.bow=4`."""

import re
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from rules.errors import Refusal
from rules.words import choose, clipped, fold, number

M = TypeVar("M", bound=BaseModel)

LONGEST = 500
_LARGEST = 999
# What a ship is, and what the game works out for itself.
_FIXED = {"code", "name", "side", "kind", "hull", "points", "pose", "wake", "fate_turn"}
_SIGNED = ("way", "quality")
_SETTING = re.compile(r"([\w.-]+)=([a-z\d.,+-]+)")
_WORDS = {"yes": True, "no": False, "none": None}


def settable(record: BaseModel) -> dict[str, str]:
    """What `amend` can set, each with its present value."""
    values = record.model_dump(mode="json", exclude=_FIXED)
    return {name.replace("_", "-"): _shown(value) for name, value in values.items()}


def amend(record: M, text: str) -> tuple[M, list[str]]:
    """A changed copy, and the changes in words. `lost.bow=4` and `damage.2=1` set one part."""
    return apply_settings(record, read_settings(text))


def read_settings(text: str) -> dict[str, str]:
    if len(text) > LONGEST:
        raise Refusal(f"A correction may be {LONGEST} characters; that has {len(text)}.")
    tidied = re.sub(r"\s*([=,])\s*", r"\1", fold(text))
    settings: dict[str, str] = {}
    for word in re.sub(r",(?=[\w.-]+=)|,$", " ", tidied).split():
        if not (match := _SETTING.fullmatch(word)):
            raise Refusal(f"I cannot read “{clipped(word)}”. Write each change like crew=3.")
        if match[1] in settings:
            raise Refusal(f"{clipped(match[1])} is given twice.")
        settings[match[1]] = match[2]
    if not settings:
        raise Refusal("Say what to change, such as crew=3.")
    return settings


def apply_settings(record: M, settings: dict[str, str]) -> tuple[M, list[str]]:
    changes = []
    for path, typed in settings.items():
        data = record.model_dump(mode="json")
        field, *parts = path.split(".")
        name = choose("field", field, {each: each for each in settable(record)})
        keys = [name.replace("-", "_"), *(part.replace("-", "_") for part in parts)]
        path = ".".join([name, *parts])
        default = type(record).model_fields[keys[0]].default
        empty = default if isinstance(default, tuple | list | dict | str | BaseModel) else None
        was = _set(data, keys, typed, path, empty)
        try:
            record = type(record).model_validate(data)
        except ValidationError as error:
            why = error.errors()[0]["msg"].removeprefix("Input ").split(",")[0]
            raise Refusal(
                f"{path} cannot be “{clipped(typed)}”: {why[0].lower()}{why[1:]}."
            ) from None
        changes.append(f"{path} from {_shown(was)} to {typed.replace(',', ', ')}")
    return record, changes


def _set(holder: Any, keys: list[str], typed: str, path: str, empty: Any = None) -> Any:
    """Returns the value that was there. `empty` is what "none" means here."""
    first: Any = keys[0]
    if isinstance(holder, list):
        if first not in [str(place + 1) for place in range(len(holder))]:
            raise Refusal(f"There is no {clipped(path)}: that list has {len(holder)} entries.")
        first = int(first) - 1
    elif not isinstance(holder, dict):
        raise Refusal(f"There is no {clipped(path)}.")
    was = holder[first] if isinstance(holder, list) else holder.get(first)
    if keys[1:]:
        holder[first] = {} if was is None else was
        return _set(holder[first], keys[1:], typed, path)
    if typed == "none":
        holder[first] = [] if isinstance(was, list) else empty
    elif isinstance(was, list):
        holder[first] = [read_value(each, path) for each in typed.split(",")]
    else:
        holder[first] = read_value(typed, path, signed=path in _SIGNED)
    return was


def read_value(typed: str, path: str, signed: bool = False) -> Any:
    if not re.fullmatch(r"[-+]?\d*\.?\d+", typed):
        return _WORDS.get(typed, typed)
    amount, least = float(typed), -_LARGEST if signed else 0
    if not least <= amount <= _LARGEST:
        raise Refusal(f"{path} must be from {least} to {_LARGEST}.")
    return int(amount) if amount.is_integer() else amount


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_shown(each)}" for name, each in value.items()) or "none"
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (
        "none"
        if value in (None, "")
        else number(value, 3)
        if isinstance(value, float)
        else str(value)
    )
