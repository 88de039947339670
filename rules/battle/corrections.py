"""A game master's correction of ships: all that a damage sheet can edit, and their positions."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from random import Random
from typing import Any

from rules.battle.display.mapping import scene_of
from rules.battle.ruleset import Ruleset
from rules.battle.state import Ship, State, Table
from rules.battle.turn import Turn, named, orders_in_force
from rules.dice.dice import Dice
from rules.dice.sources import Fresh
from rules.errors import Refusal
from rules.events import Event, Weight
from rules.orders.order import Orders
from rules.sea.geometry import TOLERANCE
from rules.sea.terrain import land
from rules.sheets import editables
from rules.sheets.corrections import amend, require_short
from rules.sheets.editables import Editable
from rules.sheets.naval import AnyNaval
from rules.sheets.sheet import AnyPlay, addressed, find_all
from rules.sheets.sheet_rules import Play

_EXAMPLE = "such as: A1 crew=3 at=10,12 heading=90"
# No game's grapnels or lashings span more.
_LONGEST_TIE = 1


def correct(
    ruleset: Ruleset[Any, Any], state: State[Any], book: Any, text: str
) -> tuple[State[Any], list[Event]]:
    """Apply typed changes, each line naming its ships first. It uses no dice and no secret."""
    if ruleset.damage_sheet is None:
        raise Refusal(f"The ships of {ruleset.title} cannot be corrected by hand.")
    table, sheet_rules = table_to_correct(state, text), ruleset.damage_sheet(ruleset)
    play = Play(table, book, {}, [], Dice(Fresh(Random(0))))
    if not (lines := addressed(play, text)):
        raise Refusal(f"Say what to change, {_EXAMPLE}")
    for who, changes in lines:
        if not who:
            raise Refusal(f"Begin with the ship, {_EXAMPLE}")
        for ship in find_all(play, who):
            _correct_ship(sheet_rules, play, ship, changes)
    if not play.events:
        raise Refusal("Nothing is changed: that is so already.")
    moved = {
        code for code, ship in table.ships.items() if ship.pose != state.table.ships[code].pose
    }
    for one, other in sorted(sheet_rules.ties(table)):
        fresh = (one, other) not in sheet_rules.ties(state.table) or moved & {one, other}
        if fresh and not table.ships[one].is_within(table.ships[other], _LONGEST_TIE):
            raise Refusal(f"{one} and {other} would be tied together, but too far apart for that.")
    if any(ship.fate != state.table.ships[code].fate for code, ship in table.ships.items()):
        # As at the end of a turn, orders against a ship that is gone lapse.
        views = (ruleset.view(state, book, side) for side in state.kept)
        carried = (orders_in_force(view, ruleset.language).written() for view in views)
        turn = Turn(table, book, dict(state.kept), Orders(chain(*carried)), play.dice)
        turn.carry_over("")
        state = state.model_copy(update={"kept": turn.kept})
        play.events.extend(turn.events)
    return validated(ruleset, state, table, book), play.events


def _correct_ship(sheet_rules: AnyNaval, play: AnyPlay, ship: Ship, text: str) -> None:
    entries, fate, first = partial(_editables, sheet_rules, play, ship), ship.fate, len(play.events)
    if not text.strip():
        now = (f"{editable.name} ({editable.shown})" for editable in entries())
        raise Refusal(f"Say what to change in {ship.code}: {', '.join(now)}.")
    if changes := amend(entries, text):
        news = f"{named(ship)} is corrected: {', '.join(changes)}."
        event = Event(kind="correction", text=news, weight=Weight.LOSS, ship=ship.code)
        play.events.insert(first, event)
    if ship.fate and ship.fate != fate:
        # It belongs to the turn that has been played, and not to the one that is open.
        ship.fate_turn = play.table.last_turn


def _editables(sheet_rules: AnyNaval, play: AnyPlay, ship: Ship) -> list[Editable]:
    def move(**changes: float) -> None:
        if (pose := ship.pose._replace(**changes).stored()) != ship.pose:
            ship.pose = pose
            lose_track(play.table, ship)

    x, y, heading = ship.pose
    return [
        editables.point("at", (x, y), lambda to: move(x=to[0], y=to[1])),
        editables.amount(
            "heading", heading, lambda to: move(heading=to), "in degrees", -editables.MOST
        ),
        *sheet_rules.editables(play, ship),
        *sheet_rules.under_way(play, ship),
    ]


def lose_track(table: Table[Ship], ship: Ship) -> None:
    """Clear the wake and grapples of a ship that has been moved by hand."""
    ship.wake = ()
    table.cast_off(ship)


def table_to_correct(state: State[Any], text: str) -> Table[Ship]:
    """A copy of the table to correct, or a refusal if that cannot be done now."""
    require_short(text)
    if state.table.deploying:
        raise Refusal("Ships can be corrected once the fleets are deployed.")
    table: Table[Ship] = state.table.copied()
    return table


def validated(
    ruleset: Ruleset[Any, Any], state: State[Any], table: Table[Ship], book: Any
) -> State[Any]:
    """The state with its corrected table, or a refusal if that could not be played."""
    changed = [ship for code, ship in table.ships.items() if ship != state.table.ships[code]]
    for ship in changed:
        was = state.table.ships[ship.code]
        if ship.pose != was.pose or was.fate:
            _require_room(table, ship)
    corrected = state.model_copy(update={"table": table})
    _require_playable(ruleset, corrected, book, changed)
    return corrected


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


def _require_playable(
    ruleset: Ruleset[Any, Any], state: State[Any], book: Any, changed: Sequence[Ship]
) -> None:
    """Try a turn on a copy, so that a fitting or card that the game lacks cannot jam it."""
    try:
        view = ruleset.view(state, book, None)
        scene_of(ruleset, view)
        for code in (ship.code for ship in changed):
            ruleset.condition(view, code), ruleset.sheet(view, code), ruleset.card(view, code)
        # Without the standing orders, which would have the captains plan for both fleets.
        idle = {"orders": "", "plans": ""}
        kept = {side: each.model_copy(update=idle) for side, each in state.kept.items()}
        ruleset.resolve(state.model_copy(update={"kept": kept}), {}, book, Dice(Fresh(Random(0))))
    except (LookupError, ValueError, ArithmeticError, StopIteration, TypeError):
        raise Refusal("The game's rules cannot play a ship in that condition.") from None
