"""A game master's correction to a ship, such as `A1 crew=3 at=10,12 heading=90`."""

import re
from random import Random
from typing import Any

from rules.amending import LONGEST, apply_settings, read_settings, read_value, settable
from rules.battle.mapping import scene_of
from rules.battle.ruleset import Ruleset
from rules.battle.state import Ship, State, Table
from rules.battle.turn import named
from rules.dice.dice import Dice
from rules.dice.sources import Fresh
from rules.errors import Refusal
from rules.events import Event, Weight
from rules.orders.names import Names
from rules.sea.geometry import TOLERANCE
from rules.sea.terrain import land
from rules.words import listed, number


def correct(
    ruleset: Ruleset[Any, Any], state: State[Any], book: Any, text: str
) -> tuple[State[Any], list[Event]]:
    """A game master's change to ships, one to a line. It uses no dice and no secret."""
    if len(text) > LONGEST:
        raise Refusal(f"A correction may be {LONGEST} characters; that has {len(text)}.")
    if state.table.deploying:
        raise Refusal("Ships can be corrected once the fleets are deployed.")
    table: Table[Ship] = state.table.copied()
    events, moved = [], []
    for line in filter(str.strip, re.split(r"[;\n]", text)):
        who = re.split(r"[\w.-]+\s*=", line)[0]
        if not who.strip():
            raise Refusal("Begin with the ship, such as: A1 crew=3 at=10,12 heading=90")
        ship = table.ships[Names(table.names()).find(who.rstrip(" ,:"))]
        if line == who:
            fields = (f"{name} ({value})" for name, value in settable(ship).items())
            raise Refusal(f"Say what to change in {ship.code}: at, heading, {', '.join(fields)}.")
        changes = _correct_ship(table, ship, read_settings(line[len(who) :]))
        moved += [ship.code] * (table.ships[ship.code].shape != ship.shape or bool(ship.fate))
        news = f"{named(ship)} is corrected: {listed(changes)}."
        events.append(Event(kind="correction", text=news, weight=Weight.LOSS, ship=ship.code))
    if not events:
        raise Refusal("Say what to change, such as: A1 crew=3 at=10,12 heading=90")
    for code in moved:
        _require_room(table, table.ships[code])
    corrected = state.model_copy(update={"table": table})
    _require_playable(ruleset, corrected, book)
    return corrected, events


def _correct_ship(table: Table[Ship], ship: Ship, settings: dict[str, str]) -> list[str]:
    at, heading = settings.pop("at", None), settings.pop("heading", None)
    new, changes = apply_settings(ship.model_copy(), settings)
    if at:
        point = [read_value(each, "at") for each in at.split(",")]
        if len(point) != 2 or not all(type(each) in (int, float) for each in point):
            raise Refusal("at is a point, such as at=10,12.")
        new.pose = new.pose._replace(x=point[0], y=point[1]).stored()
        places = (f"{number(pose.x)},{number(pose.y)}" for pose in (ship.pose, new.pose))
        changes.append("position from {} to {}".format(*places))
    if heading:
        if type(degrees := read_value(heading, "heading")) not in (int, float):
            raise Refusal("heading is in degrees, such as heading=90.")
        new.pose = new.pose._replace(heading=degrees).stored()
        changes.append(f"heading from {number(ship.pose.heading)}° to {number(new.pose.heading)}°")
    if new.pose != ship.pose:
        new.wake = ()
        table.cast_off(new)
    table.ships[new.code] = new
    if new.fate and new.fate != ship.fate:
        table.lose(new, new.fate)
        new.fate_turn = table.last_turn
    elif not new.fate:
        new.fate_turn = None
    return changes


def _require_room(table: Table[Ship], ship: Ship) -> None:
    if not ship.on_table:
        return
    hull = ship.shape.buffer(-TOLERANCE)
    if not table.chart.holds(ship.pose.point):
        raise Refusal(f"That would put {ship.code} off the table.")
    if hull.intersects(land(table.chart)):
        raise Refusal(f"That would put {ship.code} on land.")
    for other in table.on_table():
        if other.code != ship.code and hull.intersects(other.shape):
            raise Refusal(f"That would put {ship.code} on top of {other.code}.")


def _require_playable(ruleset: Ruleset[Any, Any], state: State[Any], book: Any) -> None:
    """Try a turn on a copy, so that a fitting or card that the game lacks cannot jam it."""
    try:
        view = ruleset.view(state, book, None)
        scene_of(ruleset, view)
        for code in state.table.ships:
            ruleset.condition(view, code), ruleset.sheet(view, code), ruleset.card(view, code)
        ruleset.resolve(state, {}, book, Dice(Fresh(Random(0))))
    except (LookupError, ValueError, ArithmeticError, StopIteration, TypeError):
        raise Refusal("The game's rules cannot play a ship in that condition.") from None
