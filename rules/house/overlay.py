"""A server's file laid over the standard game. Whatever it leaves out stays standard."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError

from rules.house.limits import Path

M = TypeVar("M", bound=BaseModel)
_REPLACEABLE = ("classes", "types", "fittings", "cards", "scenarios")


def keys_of(shape: Any) -> dict[str, Any]:
    """A model's fields, by the names that a file gives them. Nothing, for any other type."""
    is_model = (
        get_origin(shape) is None and isinstance(shape, type) and issubclass(shape, BaseModel)
    )
    return {f.alias or name: f for name, f in shape.model_fields.items()} if is_model else {}


def shape_at(shape: Any, path: Path) -> Any:
    """The type that a model has at a path, or None."""
    for step in path:
        if field := keys_of(shape).get(str(step)):
            shape = field.annotation
        elif get_origin(shape) in (dict, tuple):
            shape = get_args(shape)[get_origin(shape) is dict]
        else:
            return None
    return shape


def overlaid(shape: Any, standard: Any, mine: Any, under: str = "") -> Any:
    """Tables merge, and lists are replaced. So is a class or the like that is given in full."""
    if not (isinstance(standard, Mapping) and isinstance(mine, Mapping)):
        return mine
    merged = dict(standard)
    for name, value in mine.items():
        inner = shape_at(shape, (name,))
        anew = under in _REPLACEABLE and is_whole(inner, value)
        merged[name] = value if anew else overlaid(inner, standard.get(name), value, name)
    return merged


def is_whole(shape: Any, given: Any) -> bool:
    needed = [name for name, field in keys_of(shape).items() if field.is_required()]
    return bool(needed) and isinstance(given, Mapping) and all(name in given for name in needed)


def opened(model: type[M], data: Any) -> M:
    """Validate a stored file's data, ignoring keys that the model no longer has."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        for each in error.errors():
            if each["type"] == "extra_forbidden":
                data = _without(data, each["loc"])
        return model.model_validate(data)


def _without(data: Any, path: Path) -> Any:
    step, *rest = path
    if isinstance(data, Mapping):
        kept = {name: value for name, value in data.items() if name != step}
        return {**data, step: _without(data[step], tuple(rest))} if rest else kept
    return [_without(each, tuple(rest)) if n == step else each for n, each in enumerate(data)]
