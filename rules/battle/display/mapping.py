"""A view and its events, turned into the scene that the map draws."""

from collections.abc import Sequence
from typing import Any

from rules.battle.display.action import bounds_of, clash_of
from rules.battle.display.scene import Banner, Figure, Mark, Scene, Zone
from rules.battle.objectives.showing import marked
from rules.battle.ruleset import Ruleset
from rules.battle.state import Ship, Table, View
from rules.battle.story.fights import fights_of
from rules.events import Event
from rules.sea.geometry import nearest_points, stored


def between(one: Ship, other: Ship) -> dict[str, Any]:
    """The ends of a mark that runs from one hull to another."""
    at, to = nearest_points(one.shape, other.shape)
    return {"at": stored(at), "to": stored(to)}


def plain_figure(table: Table[Any], ship: Ship, **more: Any) -> Figure:
    """What every game shows of a ship. `more` is the rest of the figure."""
    state = "prize" if ship.fate == "taken" else "afloat"
    if ship.fate == "sunk":
        state = "sinking" if ship.fate_turn == table.last_turn else "wreck"
    if ship.fate:
        more |= {"strength": None, "note": ""}
    shown = ship.model_dump(include={"code", "side", "pose", "hull", "fittings", "rank", "wake"})
    return Figure.model_validate({**shown, "state": state, **more})


def moment_of(table: Table[Any]) -> str:
    if table.deploying:
        return "before deployment"
    if table.part and not table.result:
        return f"during turn {table.turn}"
    return f"after turn {table.last_turn}" if table.last_turn else "at the start"


def scene_of(
    ruleset: Ruleset[Any, Any], view: View[Any, Any], events: Sequence[Event] = ()
) -> Scene:
    """The scene for a view, marked with the events that its side may know of."""
    table: Table[Ship] = view.table
    events = [event for event in events if event.seen_by(view.side)]
    grapples = [
        Mark(kind="grapple", **between(table.ships[a], table.ships[b])) for a, b in table.grapples
    ]
    scene = Scene(
        title=table.title,
        moment=moment_of(table),
        unit=ruleset.unit[0],
        chart=table.chart,
        banners=tuple(
            Banner(
                side=side,
                name=fleet.name,
                afloat=len(table.in_play(side)),
                ships=sum(ship.side == side for ship in table.ships.values()),
                score=ruleset.score(view, side),
            )
            for side, fleet in table.fleets.items()
        ),
        figures=tuple(
            ruleset.figure(view, code) for code, s in table.ships.items() if s.fate != "withdrawn"
        ),
        marks=(*(e.mark for e in events if e.mark), *grapples),
        clashes=tuple(clash_of(table, fight) for fight in fights_of(table, events)),
        bounds=bounds_of(table, events),
    )
    scene = marked(table, ruleset.display.dress(view, scene))
    if not table.deploying:
        return scene
    zones = (Zone(outline=o, side=side, strength=0.5) for side, z in table.zones.items() for o in z)
    return scene.model_copy(update={"zones": (*scene.zones, *zones), "whole": True})
