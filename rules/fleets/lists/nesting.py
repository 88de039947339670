"""Ships that a list gives twice: in a heading such as "Corsair squadron", and again under it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.errors import Refusal
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists.wanted import Wanted
from rules.words import counted


class Entry(NamedTuple):
    place: str
    wanted: Wanted
    # How far its line is indented, and then whether it follows a colon or a bracket in the line.
    depth: tuple[int, bool]


def members(fleet_rules: FleetRules[Any], head: Entry, after: Sequence[Entry]) -> list[Entry]:
    """The entries that only spell out this one, and now have its details. It is then no ship."""
    wanted = head.wanted
    found = _alike(head, after)
    size = sum(each.wanted.size for each in found)
    if not found:
        if wanted.opens and after and not (wanted.stated or wanted.points or wanted.plural):
            raise Refusal("It could be a ship or a heading. Give a count, or take off the colon.")
        return []
    named = all(len(each.wanted.names) == each.wanted.size for each in found)
    cost = sum(fleet_rules.cost(each.wanted.ship()) * each.wanted.size for each in found)
    priced = size > 1 and cost in wanted.points
    # "Rammers" alone is one unit, and also the heading for several.
    bare = wanted == Wanted(wanted.kind) and wanted.kind.endswith("s") and found[0].wanted.stated
    if wanted.opens or wanted.uncounted or (priced and not wanted.stated):
        sure = True
    elif found[0].depth > head.depth:
        sure = wanted.squadrons is not None or priced or bare or (size > 1 and named)
    elif bare:
        sure = False
    elif size != wanted.size or size < 2 or wanted.names:
        return []
    elif wanted.squadrons is not None:
        sure = named
    elif named and all(each.wanted.count is None for each in found):
        sure = False
    else:
        return []
    if not sure or wanted.names or (wanted.stated and size != wanted.size):
        raise Refusal(
            f"It gives {counted(wanted.size, 'ship')}, and {size} of that class "
            f"{'follows' if size == 1 else 'follow'} it, which may be the same or more. "
            "List each ship once, as in “3x "
            f"{wanted.kind}”, with no line set under another."
        )
    for number, each in enumerate(found):
        each.wanted.inherit(wanted, first=not number)
    return found


def _alike(head: Entry, after: Sequence[Entry]) -> list[Entry]:
    """The run of her class that is set under her, or else level with her and within her count."""
    found: list[Entry] = []
    size = 0
    for each in after:
        wanted = each.wanted
        if wanted.kind != head.wanted.kind or each.depth < head.depth:
            break
        if each.depth == head.depth:
            another = wanted.opens or wanted.uncounted or wanted.squadrons is not None
            full = head.wanted.stated and size >= head.wanted.size
            if another or full or (found and found[0].depth > head.depth):
                break
        found.append(each)
        size += wanted.size
    return found
