"""A correction that names the fields of the ship's model, as `lost.bow=4` does.

Nobody can type one. A format 2 database may hold one that still awaits the players' consent.
"""

import re
from typing import Any

from pydantic import BaseModel

from rules.battle.corrections import lose_track, table_to_correct, validated
from rules.battle.ruleset import Ruleset
from rules.battle.state import Ship, State, Table
from rules.battle.turn import named
from rules.errors import Refusal
from rules.events import Event, Weight
from rules.orders.names import Names
from rules.words import choose, fold, listed, number

_FIXED = {"code", "name", "side", "kind", "hull", "points", "pose", "wake", "fate_turn"}
_WORDS = {"yes": True, "no": False, "none": None}


def replay(
    ruleset: Ruleset[Any, Any], state: State[Any], book: Any, text: str
) -> tuple[State[Any], list[Event]]:
    table, events = table_to_correct(state, text), []
    try:
        for line in filter(str.strip, re.split(r"[;\n]", text)):
            who = re.split(r"[\w.-]+\s*=", line)[0]
            ship = table.ships[Names(table.names()).find(who.rstrip(" ,:"))]
            changes = _correct(table, ship, _settings(line[len(who) :]))
            news = f"{named(ship)} is corrected: {listed(changes)}."
            events.append(Event(kind="correction", text=news, weight=Weight.LOSS, ship=ship.code))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Refusal("That correction cannot be made. Give it again with /gm correct.") from None
    return validated(ruleset, state, table, book), events


def _settings(text: str) -> dict[str, str]:
    tidied = re.sub(r"\s*([=,])\s*", r"\1", fold(text))
    return dict(word.split("=") for word in re.sub(r",(?=[\w.-]+=)|,$", " ", tidied).split())


def _correct(table: Table[Ship], ship: Ship, settings: dict[str, str]) -> list[str]:
    at, heading = settings.pop("at", None), settings.pop("heading", None)
    new, changes = ship.model_copy(), []
    for path, typed in settings.items():
        data, (field, *parts) = new.model_dump(mode="json"), path.split(".")
        name = choose("field", field, {each: each for each in data if each not in _FIXED})
        default = type(new).model_fields[name].default
        empty = default if isinstance(default, tuple | list | dict | str | BaseModel) else None
        was = _set(data, [name, *(part.replace("-", "_") for part in parts)], typed, empty)
        new, path = type(new).model_validate(data), ".".join([name.replace("_", "-"), *parts])
        changes.append(f"{path} from {_shown(was)} to {typed.replace(',', ', ')}")
    if at:
        x, y = map(_value, at.split(","))
        new.pose = new.pose._replace(x=x, y=y).stored()
        places = (f"{number(pose.x)},{number(pose.y)}" for pose in (ship.pose, new.pose))
        changes.append("position from {} to {}".format(*places))
    if heading:
        new.pose = new.pose._replace(heading=_value(heading)).stored()
        changes.append(f"heading from {number(ship.pose.heading)}° to {number(new.pose.heading)}°")
    if new.pose != ship.pose:
        lose_track(table, new)
    table.ships[new.code] = new
    if new.fate and new.fate != ship.fate:
        table.lose(new, new.fate)
        new.fate_turn = table.last_turn
    elif not new.fate:
        new.fate_turn = None
    return changes


def _set(holder: Any, keys: list[str], typed: str, empty: Any = None) -> Any:
    """Returns the value that was there. `empty` is what "none" means here."""
    first: Any = int(keys[0]) - 1 if isinstance(holder, list) else keys[0]
    was = holder[first] if isinstance(holder, list) else holder.get(first)
    if keys[1:]:
        holder[first] = {} if was is None else was
        return _set(holder[first], keys[1:], typed)
    if typed == "none":
        holder[first] = [] if isinstance(was, list) else empty
    elif isinstance(was, list):
        holder[first] = [_value(each) for each in typed.split(",")]
    else:
        holder[first] = _value(typed)
    return was


def _value(typed: str) -> Any:
    if not re.fullmatch(r"[-+]?\d*\.?\d+", typed):
        return _WORDS.get(typed, typed)
    return int(amount) if (amount := float(typed)).is_integer() else amount


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_shown(each)}" for name, each in value.items()) or "none"
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, ""):
        return "none"
    return number(value, 3) if isinstance(value, float) else str(value)
