"""Checking a file's keys, the kinds of its values, and each number and name in it."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated, Any, get_args, get_origin

from pydantic import BaseModel, ValidationError

from rules.house.limits import Fault, Path
from rules.house.overlay import M, keys_of, shape_at
from rules.model import Span, Spans
from rules.words import clipped, key, nearest

# For a number whose field has no span.
ANY = Span(0, 999)
MOST_NAMED = 40
LONGEST_LIST = 100
LONGEST_NAME = 30
# Such names are written into reports as they are, so they hold nothing that is markup.
_NAME = re.compile(r"[^\W_]+(?:(?:[ '’-]|' )[^\W_]+)*'?")
_NEEDS = {
    "int": "a whole number",
    "float": "a number",
    "decimal": "a number",
    "finite": "a number",
    "string": "text in quotes",
    "bool": "true or false",
    "tuple": "a list in [ ]",
    "arguments": "a list in [ ]",
    "named": "a list in [ ]",
    "dict": "a table of keys",
    "model": "a table of keys",
}


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    return f"“{clipped(value)}”" if isinstance(value, str) else clipped(str(value), 20)


def leaves(data: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Every value, tables and lists included."""
    yield path, data
    if isinstance(data, Mapping | list | tuple):
        for step, each in data.items() if isinstance(data, Mapping) else enumerate(data):
            yield from leaves(each, (*path, step))


def shaped(model: type[M], data: Any, at: Path = ()) -> tuple[M | None, list[Fault]]:
    """Validate data against a model: the result or None, and the faults in plain words."""
    try:
        made = model.model_validate(data)
    except ValidationError as error:
        found = (_fault(model, data, each) for each in error.errors())
        # A union fails once for each of its kinds, and a list again for its items that failed.
        first = {fault.path: fault for fault in reversed(list(found))}
        parents = {path[:end] for path in first for end in range(len(path))}
        return None, [Fault(at + p, f.why) for p, f in reversed(first.items()) if p not in parents]
    read = dict(leaves(dumped(made)))
    faults = [
        Fault(at + path, f"must be a number, not {shown(value)}.")
        for path, value in leaves(data)
        if isinstance(value, bool) and not isinstance(read.get(path, True), bool)
    ]
    return None if faults else made, faults


def dumped(made: BaseModel) -> dict[str, Any]:
    return made.model_dump(by_alias=True)


def _fault(model: type[BaseModel], data: Any, error: Mapping[str, Any]) -> Fault:
    kind, path = error["type"], tuple(error["loc"])
    if kind in ("missing", "missing_argument"):
        return Fault(path, "is missing.")
    if kind == "extra_forbidden":
        shape = shape_at(model, path[:-1])
        known = [*keys_of(shape), *getattr(shape, "_fields", ())]
        guess = nearest(str(path[-1]), known)
        hint = f"Did you mean {guess}?" if guess else f"The keys here are {', '.join(known)}."
        return Fault(path, f"is not a key of this game. {hint}")
    value, real = data, 0
    for step in path:
        if (isinstance(value, Mapping) and step in value) or (
            isinstance(value, list) and isinstance(step, int) and step < len(value)
        ):
            value = value[step]
        else:
            break
        real += 1
    why = error["msg"].removeprefix("Value error, ").replace("Input should", "must")
    if path[real:] == ("[key]",):
        return Fault(path[:real], f"is not a key of this game: it {why}.")
    if kind.startswith(("too_", "unexpected_")):
        count = "few" if kind == "too_short" else "many"
        return Fault(path[: real - kind.startswith("unexpected_")], f"has too {count} items.")
    need = _NEEDS.get(kind.partition("_")[0])
    why = f"must be {need}" if need else why
    return Fault(path[:real], f"{why}." if kind == "value_error" else f"{why}, not {shown(value)}.")


def out_of_bounds(book: BaseModel, standard: BaseModel) -> Iterator[Fault]:
    """The changed numbers, names and lists that are outside their limits."""
    usual = dict(leaves(dumped(standard)))
    for path, value in leaves(dumped(book)):
        if path in usual and usual[path] == value:
            continue
        if isinstance(value, Mapping) and not keys_of(shape_at(type(book), path)):
            yield from misnamed(path, value, MOST_NAMED, usual)
        elif isinstance(value, list | tuple) and len(value) > LONGEST_LIST:
            yield Fault(path, f"may have {LONGEST_LIST} items at most, not {len(value)}.")
        elif isinstance(value, str) and value:
            yield from _unfit(path, value)
        elif isinstance(value, int | float | Decimal) and not isinstance(value, bool):
            yield from outside(path, value, *span_at(type(book), path))


def span_at(shape: Any, path: Path) -> Span:
    """What the number at `path` in a book may be: the innermost span marked on the way to it."""
    span, by_name = ANY, Spans()
    for step in path:
        parts = get_args(shape)
        if field := keys_of(shape).get(str(step)):
            shape = field.rebuild_annotation()
        elif get_origin(shape) is dict:
            shape = parts[1]
        elif get_origin(shape) is tuple:
            shape = parts[0] if ... in parts else parts[int(step)]
        elif hasattr(shape, "_fields"):
            step = shape._fields[step]
        span = by_name.get(str(step), span)
        shape, *marks = get_args(shape) if get_origin(shape) is Annotated else [shape]
        span = next((mark for mark in marks if isinstance(mark, Span)), span)
        by_name = next((mark for mark in marks if isinstance(mark, Spans)), Spans())
    return span


def outside(path: Path, value: float | Decimal, least: float, most: float) -> Iterator[Fault]:
    if not Decimal(str(least)) <= Decimal(str(value)) <= Decimal(str(most)):
        yield Fault(path, f"must be from {least:g} to {most:g}, not {shown(value)}.")
    elif value != round(value, 3):
        yield Fault(path, f"may have three decimal places at most, not {shown(value)}.")


def misnamed(
    path: Path, named: Mapping[str, Any], most: int, usual: Mapping[Path, Any]
) -> Iterator[Fault]:
    """The faults in a table's names: too many, spelled alike, or unfit to show."""
    if len(named) > most:
        yield Fault(path, f"may have {most} entries at most, not {len(named)}.")
    seen: dict[str, str] = {}
    for name in named:
        if (twin := seen.setdefault(key(name), name)) != name:
            yield Fault((*path, name), f"is another spelling of “{clipped(twin)}”. Keep one.")
        elif (*path, name) not in usual:
            yield from _unfit((*path, name), name)


def _unfit(path: Path, name: str) -> Iterator[Fault]:
    if len(name) > LONGEST_NAME or not _NAME.fullmatch(name) or not name[0].isalpha():
        yield Fault(
            path,
            f"a name starts with a letter, and has up to {LONGEST_NAME} letters, digits, "
            f"spaces, hyphens and apostrophes. {shown(name)} will not do.",
        )
