"""Typed settings (`stone range=2 fire`) read into a model: procedures' inputs, battles' options."""

import re
from collections.abc import Mapping
from typing import Literal, TypeVar, get_args, get_origin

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


def usage(model: type[Dashed]) -> str:
    """Such as "weapon=bolt|stone range=N [fire]"."""
    parts = []
    for name, field in fields(model).items():
        value = "|".join(_choices(field)) or ("NAME" if field.annotation is str else "N")
        part = name if field.annotation is bool else f"{name}={value}"
        parts.append(part if field.is_required() else f"[{part}]")
    return " ".join(parts)


def read_inputs(
    model: type[D], text: str, what: str = "input", defaults: Mapping[str, object] | None = None
) -> D:
    """Values may be named, given by position, or (flags and choices) be bare words."""
    if len(text) > LONGEST:
        raise Refusal(f"That is too long: {what}s may be {LONGEST} characters in all.")
    known = fields(model)
    values: dict[str, object] = {}
    tidied = re.sub(r"(?<=\d),(?=\d)", ".", re.sub(r"\s*[=:]\s*", "=", fold(text)))
    words = tidied.replace(",", " ").replace(";", " ").split()
    if words and not known:
        raise Refusal(f"This takes no {what}s, but was given “{clipped(text)}”.")
    # Named values go first, so that a bare one takes a place that is still free.
    for word in sorted(words, key=lambda word: "=" not in word):
        name, value = _place(word, known, values, what)
        if name in values:
            raise Refusal(f"The {what} {name} is given twice.")
        values[name] = _value(name, known[name], value)
    try:
        return model.model_validate({**(defaults or {}), **values})
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        if first["type"] == "missing":
            raise Refusal(f"The {what} {name} is missing. Give: {usage(model)}") from None
        why = first["msg"].removeprefix("Input ").split(",")[0]
        raise Refusal(f"The {what} {name} {why}, not “{clipped(str(values[name]))}”.") from None


def _place(
    word: str, known: dict[str, FieldInfo], taken: Mapping[str, object], what: str
) -> tuple[str, str]:
    names = {name: name for name in known}
    if "=" in word:
        name, value = word.split("=", 1)
        return choose(what, name, names), value
    for name, field in known.items():
        if field.annotation is bool and key(name) == key(word):
            return name, "yes"
    free = {n: f for n, f in known.items() if n not in taken and f.annotation is not bool}
    for name, field in free.items():
        if key(word) in map(key, _choices(field)):
            return name, word
    is_number = bool(re.match(r"[-+.]?\d", word))
    for name, field in free.items():
        if is_number == (field.annotation is not str and not _choices(field)):
            return name, word
    raise Refusal(f"“{clipped(word)}” fits no {what}. They are {listed(list(known))}.")


def _value(name: str, field: FieldInfo, value: str) -> object:
    if field.annotation is bool:
        if value not in _FLAGS:
            raise Refusal(f"{name} is yes or no, not “{clipped(value)}”.")
        return _FLAGS[value]
    if choices := _choices(field):
        return choose(name, value, {choice: choice for choice in choices})
    return value


def _choices(field: FieldInfo) -> tuple[str, ...]:
    return get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
