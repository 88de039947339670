"""Changing some keys of a server's file, and keeping the rest as it is, comments included."""

import tomllib
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from rules.errors import Refusal
from rules.house.limits import Path, spelled
from rules.house.standard import GAME
from rules.words import clipped

# Beyond this many characters, a list is written an item to a line.
_WIDE = 80


def edited(game: str, text: str, edits: Mapping[Path, Any]) -> str:
    """The file with exactly these values at these paths.

    TOML has many ways to spell one table, so the result is read back before it is trusted.
    """
    text = text or f'{GAME} = "{game}"\n'
    wanted, tables = tomllib.loads(text), {}
    for path, value in edits.items():
        table, name = wanted, str(path[-1])
        for step in path[:-1]:
            table = table.setdefault(str(step), {})
        if name not in table and isinstance(value, Mapping) and len(path) > 1:
            tables[path] = value
        table[name] = deepcopy(value)
    # New tables read best under headings of their own, but not every file allows that.
    for appended in (tables, {}):
        with suppress(TOMLKitError):
            if _reads_as(changed := _with(text, edits, appended), wanted):
                return changed
    keys = clipped(", ".join(map(spelled, edits)), 200)
    raise Refusal(
        f"I cannot change {keys} as this server's file spells it. "
        "Get the file with /house download, and change it there."
    )


def _with(text: str, edits: Mapping[Path, Any], appended: Mapping[Path, Any]) -> str:
    in_place = [path for path in edits if path not in appended]
    # Parsing is slow, so the tables that no other edit comes near are added after it.
    near = {path[0] for path in in_place}
    text = _ending_with(text, {path: each for path, each in appended.items() if path[0] in near})
    if in_place:
        document = tomlkit.parse(text)
        for path in in_place:
            _put(document, path, edits[path])
        text = document.as_string()
    return _ending_with(text, {p: each for p, each in appended.items() if p[0] not in near})


def _ending_with(text: str, tables: Mapping[Path, Any]) -> str:
    for path, table in tables.items():
        text = f"{text.rstrip()}\n\n{as_table(path, table)}"
    return text


def _reads_as(text: str, wanted: Mapping[str, Any]) -> bool:
    try:
        return tomllib.loads(text) == wanted
    except tomllib.TOMLDecodeError:
        return False


def as_table(path: Path, value: Mapping[str, Any]) -> str:
    """A table under its own heading. One that holds lists of tables gets a heading too."""
    heading = ".".join(tomlkit.key(str(step)).as_string() for step in path)
    lines, inner = [f"[{heading}]"], []
    for name, each in value.items():
        if isinstance(each, Mapping) and len(str(each)) > 2 * _WIDE:
            inner.append(as_table((*path, name), each))
        else:
            lines.append(f"{tomlkit.key(name).as_string()} = {_item(each, True).as_string()}")
    return "\n".join(["\n".join(lines) + "\n", *inner])


def _put(table: Any, path: Path, value: Any) -> None:
    name, *rest = path
    old = table.get(name)
    if isinstance(old, MutableMapping) and rest:
        _put(old, tuple(rest), value)
    elif isinstance(old, MutableMapping) and isinstance(value, Mapping):
        # Key by key, so that the comment beside each figure stays.
        for each, inner in value.items():
            _put(table[name], (each,), inner)
        for each in [each for each in table[name] if each not in value]:
            del table[name][each]
    elif rest:
        for step in reversed(rest):
            value = {step: value}
        table[name] = _item(value)
    elif old is None or _unwrapped(old) != value:
        table[name] = _item(value, True)


def _unwrapped(item: Any) -> Any:
    return item if isinstance(item, bool) else item.unwrap()


def _item(value: Any, may_break: bool = False) -> Any:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({name: _item(each) for name, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(may_break and len(array.as_string()) > _WIDE)
    return tomlkit.item(value)
