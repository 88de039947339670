"""What a game supplies so that its ships can be given plans."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple

import numpy as np
import shapely

from rules.battle.captains.at_once import SeamanshipAtOnce
from rules.battle.captains.seamanship import Reply, Seamanship, Spread
from rules.battle.display.scene import Plan as Foreseen
from rules.battle.play.courses import Course
from rules.battle.state import BookT, Ship, TableT, View
from rules.orders.order import Clause
from rules.sea.geometry import Floats, Pose, Shape, bearing, turn_between
from rules.sea.legs import Leg, waypoints

# Ships that move as one. Most are a single ship.
Body = Sequence[Any]
# By name, each asked of a table and one of its ships.
States = Mapping[str, Callable[[Any, Any], object]]
# How much each kind of blow is to be feared. Any other counts as 1.
_FEARED = {"board": 0.6, "fire on": 0.1}
# The most enemies whose every move an evading captain thinks through.
_DODGED = 3


class Plot(NamedTuple):
    """A move that a player could plot by hand."""

    clauses: tuple[Clause, ...]
    # By ship.
    ends: Mapping[str, Pose]
    # The game's own form of it.
    move: Any = None
    # It leaves her unable to go on, as when she is head to wind.
    stalls: bool = False


class Circle(NamedTuple):
    """How tightly she turns."""

    # The point of her that goes round it, and how far that is ahead of her centre.
    start: Pose
    radius: float = 0
    lead: float = 0
    # How far off the end of it may be, if she cannot keep to it closely.
    slack: float = 0
    # False for one who can only run before the wind.
    goes_round: bool = True


class Way(NamedTuple):
    """To a point and a heading, in however many moves. A turn to port is negative."""

    turn: float
    run: float
    last_turn: float


class Handling(ABC, Generic[TableT, BookT]):
    """It sees one side's view. The defaults suit sides that act in turn."""

    # The section of `rules.md` on plans.
    section: ClassVar[str]
    # The `STATES` that the game has, besides "gone" and "stopped".
    states: ClassVar[States]
    # Whether being able to fire on a ship puts her in range of `attack`.
    attacks_with_guns: ClassVar[bool] = False
    # Whether a ship under way goes on at full speed until she is told to hold.
    runs_on: ClassVar[bool] = False

    def __init__(self, view: View[TableT, BookT]) -> None:
        self.view, self.table, self.book = view, view.table, view.book
        self._reaches: dict[str, Shape] = {}

    @cached_property
    def seamanship(self) -> Seamanship[Any]:
        return self.new_seamanship()

    @abstractmethod
    def new_seamanship(self) -> Seamanship[Any]: ...

    @abstractmethod
    def plots(self, body: Body, turns: Sequence[float]) -> list[Plot]:
        """A spread of moves, with these turns among them as nearly as she can make them.
        The first is to hold. Those that the rules forbid are left out later."""

    @abstractmethod
    def obstacle(self, body: Body, plot: Plot, friends: Mapping[str, Plot]) -> str:
        """What she would run into, given the moves that some friends have settled on."""

    def bodies(self, ships: Sequence[Ship]) -> list[Body]:
        """Of some ships that were named together."""
        return [[ship] for ship in ships]

    def turning_circle(self, body: Body) -> Circle:
        return Circle(body[0].pose)

    @abstractmethod
    def along(self, body: Body, way: Way) -> Plot | None:
        """As much of it as she can make in one move."""

    def exactly_to(self, body: Body, goal: Pose) -> list[Plot]:
        """In a game where it matters: the moves that end just at a place, if a clear way is found.
        For one who is there already, that is to hold."""
        return []

    def joining(
        self,
        body: Body,
        leader: Ship,
        station: str,
        foreseen: Mapping[str, Foreseen],
        taken: Sequence[Pose],
    ) -> list[Plot]:
        """In a game where friends touch to form a group: the moves that bring a follower to do so.
        Other followers are bound for the places `taken`. A plot with no clauses is to run on."""
        return []

    def tacking(self, ship: Any) -> float:
        """In a game that has `tack`: the turn through the wind that puts her on the other one."""
        raise NotImplementedError

    def expected(self, enemy: Ship) -> Pose:
        """Where she will be when this side's move is over."""
        return enemy.pose

    def replies(self) -> Spread[Any]:
        """What the enemy may do before a blow falls."""
        return [Reply({})]

    def exposure(self, ship: Ship, plots: Sequence[Plot], only: Ship | None) -> Floats:
        """For each move, the blows that she may expect: from any enemy, or `only` this one."""
        return np.zeros(len(plots))

    def reaches(self, only: str | None) -> list[Shape]:
        """Of each enemy that can strike at all, or of `only` this one."""
        for ship in self.table.in_play():
            wanted = ship.side != self.view.side and only in (None, ship.code)
            if wanted and ship.code not in self._reaches:
                self._reaches[ship.code] = self.seamanship.reach(ship)
        found = self._reaches.items()
        return [water for code, water in found if only in (None, code) and not water.is_empty]

    def is_threatened(self, ship: Ship, only: str | None) -> bool:
        return bool(shapely.intersects(self.reaches(only), ship.shape).any())


class HandlingAtOnce(Handling[TableT, BookT]):
    """For games in which all ships move at once."""

    seamanship: SeamanshipAtOnce

    def laid(self, ship: Ship, courses: Iterable[Course]) -> list[Plot]:
        """Of the courses that have an order to plot them."""
        return [
            Plot(course.plot, {ship.code: waypoints(ship.pose, course.legs)[-1]}, course)
            for course in courses
            if course.plot
        ]

    def obstacle(self, body: Body, plot: Plot, friends: Mapping[str, Plot]) -> str:
        (ship,), courses = (
            body,
            {c: each.move or self._straight(c, each) for c, each in friends.items()},
        )
        foul = self.seamanship.traffic(ship.side, courses).first_foul(ship.code, plot.move.legs)
        return foul[1] if foul else ""

    def _straight(self, code: str, plot: Plot) -> Course:
        """For a friend of whose move only the end is known."""
        start, end = self.table.ships[code].pose, plot.ends[code]
        course, run = bearing(start.point, end.point), math.dist(start.point, end.point)
        turns = turn_between(start.heading, course), turn_between(course, end.heading)
        return Course([Leg(angle=turns[0]), Leg(run, time=1), Leg(angle=turns[1])])

    def expected(self, enemy: Ship) -> Pose:
        return enemy.pose.ahead(enemy.way)

    def replies(self) -> Spread[Course]:
        return self.seamanship.guesses(next(s for s in self.table.fleets if s != self.view.side))

    def exposure(self, ship: Ship, plots: Sequence[Plot], only: Ship | None) -> Floats:
        sea, risks = self.seamanship, np.zeros(len(plots))
        ours = [Reply({ship.code: plot.move}) for plot in plots]
        near = sea.within_reach(ship, hostile=True)
        for enemy in [each for each in near if not only or each.code == only.code][:_DODGED]:
            captain = sea.supposed(enemy, thorough=False) or sea.lookout(enemy)
            for strike, made in captain.weigh(ours).strikes.items() if captain else ():
                if strike.target == ship.code:
                    # To be out of a blow's reach altogether is worth more than to make it rare.
                    risks += _FEARED.get(strike.how, 1) * np.sqrt(made.mean(axis=0))
        return risks
