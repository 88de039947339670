"""A scenario's way to win, and how far each side has come with it."""

from typing import Literal

from rules.game import Side
from rules.model import Frozen
from rules.sea.geometry import Point
from rules.sea.terrain import Edge


class Objective(Frozen):
    """As a scenario gives it."""

    win: Literal["hold", "escape", "flagship"]
    # To hold: the ring, if not the usual one in the middle, and for how many turns.
    at: Point | None = None
    radius: float | None = None
    turns: int = 3
    # To escape: who runs, and the share of its points that must get away.
    side: Side = "A"
    share: float = 0.5


class Contest(Objective):
    """In a battle, with all that the scenario left open settled."""

    at: Point
    radius: float
    # The edge that the runners make for.
    edge: Edge
    flagships: dict[Side, str]
    held: dict[Side, int]
