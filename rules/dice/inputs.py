"""Typed settings (`stone range=2 fire`) read into a model: procedures' inputs, battles' options."""

import re
from collections.abc import Collection, Mapping
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import ConfigDict, ValidationError
from pydantic.fields import FieldInfo

from rules.errors import Refusal
from rules.model import Frozen
from rules.words import choose, clipped, fold, key, listed

LONGEST = 500
_FLAGS = {"yes": True, "no": False, "on": True, "off": False, "true": True, "false": False}


class Dashed(Frozen):
    """A model whose fields people write with dashes."""

    model_config = ConfigDict(
        alias_generator=lambda name: name.replace("_", "-"), populate_by_name=True
    )


D = TypeVar("D", bound=Dashed)


def fields(model: type[Dashed]) -> dict[str, FieldInfo]:
    return {field.alias or name: field for name, field in model.model_fields.items()}


def choices(field: FieldInfo) -> tuple[str, ...]:
    """The words that a field takes, whether it holds one, one or none, or several."""
    literals = (each for each in _parts(field.annotation) if get_origin(each) is Literal)
    return tuple(each for literal in literals for each in get_args(literal))


def is_list(field: FieldInfo) -> bool:
    return get_origin(field.annotation) in (tuple, frozenset, list)


def is_name(field: FieldInfo) -> bool:
    return str in _parts(field.annotation)


def _parts(annotation: Any) -> list[Any]:
    return [annotation, *(part for each in get_args(annotation) for part in _parts(each))]


def usage(model: type[Dashed]) -> str:
    """Such as "weapon=bolt|stone range=N [fire]"."""
    parts = []
    for name, field in fields(model).items():
        value = "|".join(choices(field)) or ("NAME" if is_name(field) else "N")
        part = name if field.annotation is bool else f"{name}={value}{',…' * is_list(field)}"
        parts.append(part if field.is_required() else f"[{part}]")
    return " ".join(parts)


def read_inputs(
    model: type[D], text: str, what: str = "input", defaults: Mapping[str, object] | None = None
) -> D:
    """Values may be named, given by position, or (flags and choices) be bare words."""
    return validated(model, {**(defaults or {}), **typed_values(model, text, what)}, what)


def typed_values(
    model: type[Dashed], text: str, what: str = "input", skipping: Collection[str] = ()
) -> dict[str, Any]:
    """Only what the text gives, not yet validated. No bare value goes to a field in `skipping`."""
    if len(text) > LONGEST:
        raise Refusal(f"That is too long: {what}s may be {LONGEST} characters in all.")
    known = fields(model)
    values: dict[str, Any] = {}
    words = _words(text, known)
    if words and not known:
        raise Refusal(f"This takes no {what}s, but was given “{clipped(text)}”.")
    # Named values go first, so that a bare one takes a place that is still free.
    for word in sorted(words, key=lambda word: "=" not in word):
        name, value = _place(word, known, {*values, *skipping}, what)
        field = known[name]
        if is_list(field):
            items = (item for item in value.split(",") if item and item != "none")
            values[name] = [*values.get(name, ()), *(_value(name, field, each) for each in items)]
        elif name in values:
            raise Refusal(f"The {what} {name} is given twice.")
        else:
            values[name] = _value(name, field, value)
    return values


def validated(model: type[D], values: Mapping[str, object], what: str = "input") -> D:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise _refusal(model, values, error.errors()[0], what) from None


def check_part(model: type[Dashed], values: Mapping[str, object]) -> None:
    """Refuse a bad value among some inputs, though others are still to come."""
    try:
        model.model_validate(values)
    except ValidationError as error:
        for each in error.errors():
            if each["loc"] and each["type"] != "missing":
                raise _refusal(model, values, each, "input") from None


def _refusal(
    model: type[Dashed], values: Mapping[str, object], error: Mapping[str, Any], what: str
) -> Refusal:
    if not error["loc"]:
        return Refusal(error["msg"].removeprefix("Value error, "))
    name = str(error["loc"][0])
    if error["type"] == "missing":
        return Refusal(f"The {what} {name} is missing. Give: {usage(model)}")
    why = error["msg"].removeprefix("Input ").split(",")[0]
    return Refusal(f"The {what} {name} {why}, not “{clipped(str(values[name]))}”.")


def _words(text: str, known: Mapping[str, FieldInfo]) -> list[str]:
    """A comma parts words, unless it is a decimal comma or is inside a list."""
    lists = {key(name) for name, field in known.items() if is_list(field)}
    words: list[str] = []
    for chunk in re.sub(r"\s*[=:]\s*", "=", fold(text)).replace(";", " ").split():
        if chunk.count("=") == 1 and key(chunk.partition("=")[0]) in lists:
            words.append(chunk)
        else:
            words += re.sub(r"(?<=\d),(?=\d)", ".", chunk).replace(",", " ").split()
    return words


def _place(
    word: str, known: dict[str, FieldInfo], taken: Collection[str], what: str
) -> tuple[str, str]:
    names = {name: name for name in known}
    if "=" in word:
        name, value = word.split("=", 1)
        return choose(what, name, names), value
    for name, field in known.items():
        if field.annotation is bool and key(name) == key(word):
            return name, "yes"
    free = {
        name: field
        for name, field in known.items()
        if field.annotation is not bool and (name not in taken or is_list(field))
    }
    for name, field in free.items():
        if key(word) in map(key, choices(field)):
            return name, word
    is_number = bool(re.match(r"[-+.]?\d", word))
    for name, field in free.items():
        if is_number == (not is_name(field) and not choices(field)):
            return name, word
    raise Refusal(f"“{clipped(word)}” fits no {what}. They are {listed(list(known))}.")


def _value(name: str, field: FieldInfo, value: str) -> object:
    if field.annotation is bool:
        if value not in _FLAGS:
            raise Refusal(f"{name} is yes or no, not “{clipped(value)}”.")
        return _FLAGS[value]
    if known := choices(field):
        return choose(name, value, {choice: choice for choice in known})
    return value
