"""All that decides how one ship is drawn."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from render.palette import Livery, livery
from render.pen import Pen, mirrored
from rules.battle.display.scene import Figure, Silhouette
from rules.sea.geometry import Hull, Point, turn_between


class Look(NamedTuple):
    hull: Hull
    silhouette: Silhouette
    livery: Livery
    scale: float
    heading: int
    fittings: tuple[str, ...] = ()
    rig: str = "furled"
    # The hand that a lateen sail bellies to: 1 is starboard, and -1 port.
    lee: int = 1

    @classmethod
    def of(cls, figure: Figure, scale: float, heading: float, wind: float | None = None) -> "Look":
        to_port = figure.silhouette.lateen and wind is not None and turn_between(heading, wind) < 0
        ship = figure.hull, figure.silhouette, livery(figure.side)
        lee = -1 if to_port else 1
        return cls(*ship, scale, round(heading) % 360, figure.fittings, figure.rig, lee)

    def pen(self, longer: float = 0, wider: float = 0) -> Pen:
        length, beam = self.hull
        return Pen.sprite(length + longer, beam + wider, self.scale, self.heading - 90)

    def at(self, points: Sequence[Point]) -> list[Point]:
        """Shares of the half-length and half-beam, in units."""
        length, beam = self.hull
        return [(x * length / 2, y * beam / 2) for x, y in points]

    @property
    def edge(self) -> float:
        """The pixels of a fine line at this scale."""
        return max(min(max(self.scale / 50, 0.9), 2), self.scale / 110)

    @property
    def gear(self) -> float:
        """The radius of something that stands on deck, such as a tower or a catapult."""
        return min(self.hull.beam * 0.36, self.hull.length * 0.12)


def faired(*half: Point) -> list[Point]:
    """A curved hull from a few points of its starboard side, stem to stern."""
    curve = [
        (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)
        for (x1, y1), (x2, y2) in pairwise([*half, (half[-1][0], 0)])
        for share in (0.25, 0.75)
    ]
    return mirrored([half[0], *curve])
