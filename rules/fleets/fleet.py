"""A fleet on paper: its ships, before any of them is put on a table."""

from rules.battle.state import Rank
from rules.model import Frozen


class Listed(Frozen):
    """A scenario's `Entry`, less her place."""

    name: str
    # Her class, as the book names it.
    kind: str
    fittings: tuple[str, ...] = ()
    rank: Rank | None = None
    traits: dict[str, int | str] = {}


class FleetList(Frozen):
    game: str
    name: str
    ships: tuple[Listed, ...] = ()
