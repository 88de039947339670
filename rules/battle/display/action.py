"""A step's fights and the order of its moves, as a scene shows them."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.battle.bounds import BoundTable
from rules.battle.display.scene import Bound, Clash
from rules.battle.state import Table
from rules.battle.story.fights import Fight, is_loss, ships_in, victim
from rules.events import Event

_MOVES = ("move", "run-on", "sheer")
# Each adds one leg to a wake, in either side's go.
_FORCED = ("recoil", "pursuit", "face")


def clash_of(table: Table[Any], fight: Fight) -> Clash:
    worst = max(fight.news, key=lambda event: (is_loss(event), event.weight))
    return Clash(
        number=fight.number,
        ships=fight.ships,
        at=table.ships[victim(worst)].pose.point,
        marks=tuple(event.mark for event in fight.events if event.mark),
    )


def bounds_of(table: Table[Any], events: Sequence[Event]) -> tuple[Bound, ...]:
    if not isinstance(table, BoundTable):
        return ()
    goes = list(_goes(table, events))
    movers = [[e.ship for e in told if e.ship and e.kind in _MOVES] for _, told in goes]
    # A group's move names only its leader, so the rest go with their side's first.
    for ship in table.ships.values():
        own = [moved for (side, _), moved in zip(goes, movers, strict=True) if side == ship.side]
        if own and not any(ship.code in moved for moved in own):
            own[0].append(ship.code)
    return tuple(
        Bound(
            side=side,
            ships=tuple(dict.fromkeys(moved)),
            driven=tuple(_driven(table, told)),
            marks=tuple(event.mark for event in told if event.mark),
            lost=tuple(victim(event) for event in told if is_loss(event)),
        )
        for (side, told), moved in zip(goes, movers, strict=True)
    )


def _goes(table: Table[Any], events: Sequence[Event]) -> Iterator[tuple[str, list[Event]]]:
    """The events of each go. One ends when the other side acts, or when combats follow it."""
    side, told = "", list[Event]()
    for event in events:
        acting = _acting(table, event)
        # A unit must be seen to reach the enemy before it recoils.
        first_combat = event.kind == "combat" and all(each.kind != "combat" for each in told)
        if side and (first_combat or acting not in ("", side)):
            yield side, told
            told = []
        side = acting or side
        told.append(event)
    if side:
        yield side, told


def _acting(table: Table[Any], event: Event) -> str:
    if event.kind == "bound":
        return next((side for side in table.fleets if f"{{{side}}}" in event.text), "")
    if event.ship and event.kind in (*_MOVES, "volley", "stone"):
        return str(table.ships[event.ship].side)
    return ""


def _driven(table: Table[Any], events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        if event.ship and event.kind in _FORCED:
            # She may take friends with her.
            side = table.ships[event.ship].side
            yield from (code for code in ships_in(table, event) if table.ships[code].side == side)
