"""What a player sees as they write, by which "north" and "the nearest" get their meaning."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.sea.geometry import Pose


class Seen(NamedTuple):
    pose: Pose
    kind: str
    flagship: bool
    # Her speed in the last turn.
    way: float


@dataclass(frozen=True)
class Sight:
    # The ships in play, by code.
    ships: Mapping[str, Seen]
    # Of these enemies, or of them all, the one nearest to a ship.
    nearest: Callable[[str, Sequence[str]], str]
    # The heading of the side's own edge, and the one that any wind blows to.
    home: float
    wind: float | None
