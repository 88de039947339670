"""The state of a battle: each unit, and the table, which says who is in contact with whom."""

import math
from collections.abc import Iterable

import shapely

from rules.battle.bounds import BoundTable
from rules.battle.scenario import Entry
from rules.battle.state import Ship, View
from rules.battle.turn import Turn
from rules.errors import Refusal
from rules.game import Side
from rules.games.trierarch.book import Book, Kind
from rules.games.trierarch.play.bases import SIDE, Face, coincide, face_struck, square
from rules.sea.geometry import Hull, Point, Pose, within

MOST_GRADES = 5


class Unit(Ship):
    """Its `way` is the speed that it will run on at, or 0."""

    kind: Kind
    quality: int = 0
    # The group that it last moved forward with, itself included.
    consorts: tuple[str, ...] = ()

    @property
    def shape(self) -> shapely.Polygon:
        return square(self.pose)

    def is_within(self, other: Ship, reach: float) -> bool:
        return within(self.range_to(other), reach)

    def halt(self) -> None:
        self.way, self.consorts = 0, ()

    def go(self, end: Pose, track: Iterable[Point] = ()) -> None:
        end = end.stored()
        self.wake = (*(self.wake or (self.pose.point,)), *track, end.point)
        self.pose = end


class Sea(BoundTable[Unit]):
    # As rolled when the turn opened.
    pips: dict[Side, int] = {}
    support_dies: bool = True

    def flagship(self, side: Side) -> Unit | None:
        return next((unit for unit in self.in_play(side) if unit.flagship), None)

    def around(self, unit: Unit, reach: float = 1.5 * SIDE) -> list[Unit]:
        """The other units whose centres are this near: by default, all that could touch it."""
        x, y, _ = unit.pose
        return [
            other
            for other in self.ships.values()
            if -reach <= (there := other.pose)[0] - x <= reach
            and math.hypot(there[0] - x, there[1] - y) <= reach
            and not other.fate
            and other is not unit
        ]

    def attackers(self, unit: Unit) -> dict[Face, Unit]:
        """The enemies whose fronts are lined up on each of its edges."""
        return {
            face: other
            for other in self.around(unit)
            if other.side != unit.side and (face := face_struck(other.pose, unit.pose))
        }

    def opponent(self, unit: Unit) -> Unit | None:
        return self.attackers(unit).get("front")

    def flankers(self, unit: Unit) -> list[Unit]:
        """The enemies that hold it in flank or rear."""
        return [other for face, other in self.attackers(unit).items() if face != "front"]

    def engaged(self, unit: Unit) -> list[Unit]:
        """Every enemy in contact with it, whichever struck the other."""
        return [
            other
            for other in self.around(unit)
            if other.side != unit.side
            and (face_struck(other.pose, unit.pose) or face_struck(unit.pose, other.pose))
        ]

    def second_rank(self, unit: Unit) -> Unit | None:
        behind = unit.pose.ahead(-SIDE)
        friends = (other for other in self.around(unit) if other.side == unit.side)
        return next((other for other in friends if coincide(other.pose, behind)), None)

    def backs_a_fight(self, unit: Unit) -> bool:
        """Whether it is the second rank of a friend who is in contact."""
        ahead = unit.pose.ahead(SIDE)
        friends = (other for other in self.around(unit) if other.side == unit.side)
        return any(coincide(other.pose, ahead) and self.engaged(other) for other in friends)


SeaView = View[Sea, Book]
SeaTurn = Turn[Sea, Book]


def launch(code: str, side: Side, entry: Entry, book: Book) -> Unit:
    kind = book.type_name(entry.kind)
    quality = entry.traits.get("quality", 0)
    if not isinstance(quality, int) or abs(quality) > MOST_GRADES:
        raise Refusal(f"{entry.name} needs a quality from -{MOST_GRADES} to {MOST_GRADES}.")
    return Unit(
        code=code,
        name=entry.name,
        side=side,
        kind=kind,
        hull=Hull(SIDE, SIDE),
        points=float(book.cost(kind, quality)),
        rank=entry.rank,
        pose=entry.pose,
        quality=quality,
    )
