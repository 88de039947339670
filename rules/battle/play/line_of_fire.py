"""Lines of fire, in games where nobody shoots across land or a friend."""

from typing import Any

import shapely

from rules.battle.state import Ship, Table
from rules.battle.turn import FATES, named
from rules.sea.geometry import Shape, shortest_lines, within


def clear_shot(table: Table[Any], ship: Ship, target: Ship, shore: Shape) -> bool:
    """Whether some shortest line between two hulls misses both land and friends."""
    apart, line = ship.range_to(target), shapely.shortest_line(ship.shape, target.shape)
    friends = [o for o in table.about(ship, apart) if o.side == ship.side and o.in_play]
    if not shore.intersects(line) and not any(o.shape.intersects(line) for o in friends):
        return True
    screens = [shore, *(o.shape for o in friends if within(ship.range_to(o), apart))]
    if not any(each.intersects(line) for each in screens):
        return True
    lines = shortest_lines(ship.shape, target.shape)
    return any(not any(each.intersects(line) for each in screens) for line in lines)


def no_shot(table: Table[Any], ship: Ship, code: str | None, reach: float) -> str:
    """Why an order to shoot, at this ship or at any, has come to nothing."""
    if code is None:
        return "she has no target"
    target: Ship = table.ships[code]
    if target.fate or not within(ship.range_to(target), reach):
        return f"{named(target)} {FATES[target.fate] if target.fate else 'is out of range'}"
    return "land or a friend is in the way"
