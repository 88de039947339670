"""What a game supplies to the planner: each ship's candidate moves, and what they are worth.

A move is whatever the game likes. The planner knows it by its row, and row 0 is to lie still.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from rules.battle.captains.intents import Intent
from rules.battle.state import Ship, Table
from rules.game import Side
from rules.orders.order import Clause
from rules.sea.geometry import Floats, Point, Shape

MoveT = TypeVar("MoveT")
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Reply(Generic[MoveT]):
    """One thing that the enemy's fleet might do. A ship with no move stays where she is."""

    moves: Mapping[str, MoveT]
    weight: float = 1.0


# All that a side expects of its enemy. Any list of replies will do, such as one of trial orders.
Spread = Sequence[Reply[MoveT]]


def chances(spread: Spread[Any]) -> Floats:
    weights = np.array([reply.weight for reply in spread])
    return np.asarray(weights / weights.sum())


class Strike(NamedTuple):
    # As it reads in "B2 can … her": "ram", "board", "fire on".
    how: str
    target: str


class Weighing(NamedTuple):
    """A row for each move, and a column for each reply."""

    worth: Floats
    # Where she gets to make each attack. Its dice are still to be rolled.
    strikes: Mapping[Strike, Flags]


class Sounding(NamedTuple, Generic[MoveT]):
    """A move, looked at exactly."""

    move: MoveT
    # What bars it, as it reads in "… is in her way": "A2", "the shore".
    obstacle: str = ""
    # How much less it proves to be worth than it was weighed at. If infinite, it is no use.
    cost: float = 0.0


class Captain(ABC, Generic[MoveT]):
    """One ship's moves toward one intent. `friends` holds the moves settled so far, by ship."""

    # The most of her moves that are sounded, and the most of those that prove clear.
    soundings = 24
    shortlist = 24
    # Where running foul of a friend does damage, she tries every move sooner than do that.
    fouls_harm = False

    def __init__(self, intent: Intent) -> None:
        self.intent, self.code = intent, intent.ship.code

    @abstractmethod
    def weigh(self, spread: Spread[MoveT]) -> Weighing:
        """All her moves at once, roughly, with no thought for her friends' moves."""

    @abstractmethod
    def sound(self, row: int, friends: Mapping[str, MoveT]) -> Sounding[MoveT]:
        """Asked of the most promising few."""

    def hindrance(self, friends: Mapping[str, MoveT]) -> Floats | float:
        """What friends take from the worth of each move, roughly. Asked after `weigh`."""
        return 0.0

    def minds(self, hope: MoveT, friend: str, move: MoveT) -> bool:
        """Where ships act in turn: whether a friend's move, made first, could change her choice."""
        return True

    def wait_for(self, move: MoveT | None) -> bool:
        """Her only move would foul a friend who makes this one. True if she will now lie still."""
        return False

    def move(self, row: int) -> MoveT:
        return self.sound(row, {}).move

    def why_idle(self, sounding: Sounding[MoveT], row: int) -> str:
        """Why the move chosen does nothing toward her attack, or nothing if it does."""
        return "" if row else "no move would give her a better chance"


class Seamanship(ABC, Generic[MoveT]):
    """One position, as both sides see it. The defaults suit sides that act in turn."""

    # How many times each side is imagined replying to the other's plans.
    rounds = 0

    def __init__(self, table: Table[Any]) -> None:
        self.table: Table[Ship] = table

    @abstractmethod
    def lookout(self, ship: Ship, move: MoveT | None = None) -> Captain[MoveT] | None:
        """For the preview: a captain whose last row is this move, or who has every move that she
        could make. None if no enemy is near enough to strike."""

    @abstractmethod
    def reach(self, ship: Ship) -> Shape:
        """The water in which she could ram, board or fire with her next move."""

    def guesses(self, side: Side) -> list[Reply[MoveT]]:
        """What this side's ships might do, before any thought of how they would be answered."""
        return [Reply({})]

    def supposed(self, ship: Ship, thorough: bool) -> Captain[MoveT] | None:
        """A stand-in for her captain, who knows no orders and has few moves unless `thorough`.
        With None she keeps to the first guess."""
        return None

    def predictable(self, ship: Ship) -> bool:
        """Whether her last move suggests that the first guess is right about her."""
        return False

    def places(self, intent: Intent) -> Sequence[tuple[float, Point]]:
        """See `share_places`."""
        return ()

    def manner(self, ship: Ship, move: MoveT | None) -> str:
        """A move as it reads in "she escapes by …". Nothing, if it is not worth telling."""
        return ""

    def plotted(self, move: MoveT) -> Sequence[Clause]:
        """The order that plots this move by hand, if there is one."""
        return ()
