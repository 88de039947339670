"""Lines and columns: recognising one, the sides that it shields, and leaving it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.battle.play.courses import Course
from rules.games.ancient.book import Book
from rules.games.ancient.ship import Array, Formation, Galley, Sea
from rules.sea.contact import Touch
from rules.sea.geometry import Pose, relative, turn_between, within
from rules.sea.legs import Leg, waypoints
from rules.sea.move_limits import MoveLimits
from rules.sea.steering import legs_through

# How far a ship may be off her neighbour's heading, and out of dressing, and still be with her.
ONE_HEADING = 2.0
_DRESSED = 0.3


def in_order(array: Array, ships: Sequence[Galley], guide: Pose | None = None) -> list[Galley]:
    """From port to starboard, or from the front back."""
    origin = guide or ships[0].pose

    def place(ship: Galley) -> float:
        forward, starboard = relative(origin, ship.pose.point)
        return round(starboard if array == "line" else -forward, 3)

    return sorted(ships, key=place)


def array_of(ships: Sequence[Galley], gap: float) -> Array | None:
    """Whether these ships stand in line, in column, or in neither."""
    arrays: tuple[Array, ...] = ("line", "column")
    for array in arrays if len(ships) > 1 else ():
        if all(_together(array, *pair, gap) for pair in pairwise(in_order(array, ships))):
            return array
    return None


def _together(array: Array, one: Galley, other: Galley, gap: float) -> bool:
    forward, starboard = relative(one.pose, other.pose.point)
    return (
        abs(turn_between(one.pose.heading, other.pose.heading)) <= ONE_HEADING
        and within(abs(forward if array == "line" else starboard), _DRESSED)
        and within(one.range_to(other), gap)
    )


def in_file(ahead: Galley, astern: Galley, gap: float) -> bool:
    behind = relative(ahead.pose, astern.pose.point)[0] < -ahead.hull.radius
    return behind and _together("column", ahead, astern, gap)


def form(table: Sea, array: Array, ships: Sequence[Galley]) -> None:
    disband(table, ships)
    ordered = ships if array == "kyklos" else in_order(array, ships)
    table.formations.append(Formation(array=array, ships=[ship.code for ship in ordered]))


def disband(table: Sea, ships: Sequence[Galley]) -> None:
    codes = {ship.code for ship in ships}
    for formation in table.formations:
        formation.ships = [code for code in formation.ships if code not in codes]


def dress(table: Sea, book: Book) -> None:
    """Keep of each formation the runs of ships that still stand in it."""
    standing: list[Formation] = []
    for formation in table.formations:
        runs: list[list[Galley]] = []
        for ship in (table.ships[code] for code in formation.ships):
            if not ship.in_play or ship.mast_up or table.tow_of(ship):
                continue
            if runs and _keeps(formation.array, runs[-1][-1], ship, book):
                runs[-1].append(ship)
            else:
                runs.append([ship])
        standing += [
            Formation(array=formation.array, ships=[ship.code for ship in run])
            for run in runs
            if len(run) > 1
        ]
    table.formations = standing


def _keeps(array: Array, one: Galley, other: Galley, book: Book) -> bool:
    if array == "kyklos":
        return one.in_ring and other.in_ring
    return _together(array, one, other, book.formation.gap)


def shielded(
    table: Sea, book: Book, courses: Mapping[str, Course], struck: Touch, striker: Touch
) -> bool:
    """Whether the side that was struck has a neighbour in line, making the same move."""
    ship, side = table.ships[struck.code], relative(struck.pose, striker.pose.point)[1]
    return any(
        hand * side > 0 and in_step(courses, ship, other)
        for hand, other in neighbours_in_line(table, book, ship)
    )


def neighbours_in_line(table: Sea, book: Book, ship: Galley) -> list[tuple[float, Galley]]:
    """Each with how far to starboard of her she lies."""
    gap = book.formation.gap
    return [
        (relative(ship.pose, other.pose.point)[1], other)
        for other in (table.about(ship, gap) if table.options.formations else ())
        if other.in_play and other.side == ship.side and _together("line", ship, other, gap)
    ]


def in_step(courses: Mapping[str, Course], one: Galley, other: Galley) -> bool:
    mine, hers = (courses.get(ship.code, Course([])).legs for ship in (one, other))
    if any(leg.angle for leg in (*mine, *hers)):
        return False
    return within(abs(sum(leg.distance for leg in mine) - sum(leg.distance for leg in hers)), 0)


@dataclass(frozen=True)
class Breaking(MoveLimits):
    """The helm of a ship in line or column, who may not pivot until she is a length clear."""

    clear: float

    def allows(self, legs: Sequence[Leg]) -> bool:
        gone = turned = 0.0
        for leg in legs:
            if within(self.clear, abs(gone)):
                break
            turned += abs(leg.angle)
            gone += leg.distance
            if not within(turned, self.veer) or (turned and gone < 0):
                return False
        return not turned or gone != 0

    def fit(self, legs: Sequence[Leg]) -> list[Leg]:
        return super().fit(legs if self.allows(legs) else self._broken_out(legs))

    def _broken_out(self, legs: Sequence[Leg]) -> list[Leg]:
        """The same destination, reached by first pulling clear."""
        origin = Pose(0, 0, 0)
        end = waypoints(origin, legs)[-1]
        first = next((leg for leg in legs if leg.angle or leg.distance), Leg())
        out = [Leg(angle=max(-self.veer, min(self.veer, first.angle))), Leg(self.clear)]
        if first.distance < 0:
            out = [Leg(-self.clear)]
        goals = [] if end.point == (0, 0) else [end.point]
        onward = out + legs_through(waypoints(origin, out)[-1], goals)
        facing = turn_between(waypoints(origin, onward)[-1].heading, end.heading)
        return [*onward, Leg(angle=facing)]


def helm_of(table: Sea, ship: Galley, book: Book) -> MoveLimits:
    """The limits on her move, which are tighter while she is in line or column."""
    helm, formation = ship.helm(book), table.formation_of(ship)
    if formation and formation.array != "kyklos":
        return Breaking(helm.ahead, helm.astern, helm.pivot, helm.veer, ship.hull.length)
    return helm
