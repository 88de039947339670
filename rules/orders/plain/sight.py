"""What a player sees as they write, by which "north" and "the nearest" get their meaning."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.orders.errors import Ambiguous, Illegal
from rules.sea.geometry import Hull, Pose


class Seen(NamedTuple):
    pose: Pose
    hull: Hull
    kind: str
    flagship: bool
    # Her speed in the last turn.
    way: float
    oared: bool
    damaged: bool
    crew: int


@dataclass(frozen=True)
class Sight:
    # The ships in play, by code.
    ships: Mapping[str, Seen]
    # Of these enemies, or of them all, the one nearest to a ship.
    nearest: Callable[[str, Sequence[str]], str]
    # The heading of the side's own edge, and the one that any wind blows to.
    home: float
    wind: float | None
    # What the game's own words for a distance come to, such as "long" for long range.
    scales: Mapping[str, float]
    # The table's width and height.
    size: tuple[float, float]
    # The enemies that a ship is grappled to, or else in contact with.
    touching: Callable[[str], Sequence[str]]

    def heading(self, named: str) -> float:
        """Of a number of degrees, "homeward", "outward", "downwind" or "upwind"."""
        if named.endswith("ward"):
            return self.home if named == "homeward" else (self.home + 180) % 360
        if not named.endswith("wind"):
            return float(named)
        if self.wind is None:
            raise Illegal("There is no wind to steer by.")
        return self.wind if named == "downwind" else (self.wind + 180) % 360

    def opposite(self, code: str) -> str:
        """The enemy with her number, who must also have her place in the other line."""
        ours = [each for each in self.ships if each[0] == code[0]]
        theirs = [each for each in self.ships if each[0] != code[0]]
        across = 0 if self.home % 180 == 0 else 1
        for line in (ours, theirs):
            line.sort(key=lambda each: self.ships[each].pose.point[across])
        facing = dict(zip(ours, theirs, strict=False)).get(code, "")
        if facing[1:] != code[1:]:
            raise Ambiguous(f"It is not clear which enemy is opposite {code}. Use a code.")
        return facing

    def distance(self, code: str, amount: float, scale: str) -> float:
        hull = self.ships[code].hull
        scales = {"": 1, "length": hull.length, "width": hull.beam, **self.scales}
        scales |= {"reach": scales.get("long", 1), "table": max(self.size)}
        if scale not in scales:
            raise Illegal(f"This game has no {scale} range. Give the range as a number.")
        return round(amount * scales[scale], 3)
