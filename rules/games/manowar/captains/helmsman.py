"""The planner's captains for this game. Each is made for the position as his moment finds it."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rules.battle.captains.intents import Intent
from rules.battle.captains.seamanship import Captain, Sounding, Spread, Weighing
from rules.games.manowar.captains.candidate_moves import Choices
from rules.games.manowar.captains.moves import Lane, Move, tolls
from rules.games.manowar.captains.pilot import Pilot
from rules.games.manowar.captains.sea_room import work_clear
from rules.games.manowar.play.drives import Course
from rules.games.manowar.play.passage import Voyage
from rules.games.manowar.ship import Warship
from rules.sea.geometry import Floats
from rules.sea.plane import Poses
from rules.sea.terrain import Edge
from rules.sea.traffic import SHORE

# What friends will give up to leave a ram, a boarding or a plotted move its water.
_RIGHT_OF_WAY = 6.0
# How many of the ships that bar her best moves she would wait for.
_WAITS_FOR = 2
# The cost of ending with nothing to fire at, and no way on but astern.
_HEMMED_IN = 3.0


class Company(NamedTuple):
    """What a captain knows of his friends' part in this bound."""

    lanes: Sequence[Lane] = ()
    moved: Collection[str] = ()


class Contact(NamedTuple):
    """A course that may end against another ship."""

    course: Course
    other: Warship
    worth: float
    # How much less the move proves to be worth. Infinite, if it does not serve.
    shortfall: Callable[[Pilot, Move], float]


class Helmsman(Captain[Move]):
    """Takes the cheapest clear move. His rows are the options, the contacts, and working clear."""

    # Most of her moves may be foul in a crowd, and those are quickly told.
    soundings = 500
    shortlist = 10

    def __init__(
        self,
        intent: Intent,
        pilot: Pilot,
        company: Company,
        options: Choices,
        costs: Floats,
        *,
        contacts: Sequence[Contact] = (),
        exit: Edge | None = None,
        arriving: bool = False,
    ) -> None:
        super().__init__(intent)
        self.pilot, self.options, self.contacts, self.exit = pilot, options, contacts, exit
        self.view, self.ship, self.book = pilot.view, pilot.ship, pilot.view.book
        scope, here = pilot.reach + 2 * self.ship.hull.length, self.ship.pose.point
        self._lanes = [
            lane
            for lane in company.lanes
            if math.dist(here, lane.points[0]) < scope + math.dist(lane.points[0], lane.points[-1])
        ]
        self._costs, self._arriving = costs, arriving
        self._pilots: dict[tuple[Move, ...], Pilot] = {(): pilot}
        self._sounded: dict[tuple[int, Pilot], Sounding[Move]] = {}
        # What has barred her moves, the best first.
        self._fouls: dict[str, None] = {}

    def detour(self, friends: Mapping[str, Move]) -> Floats | float:
        """What her friends add to the cost of each option."""
        return 0.0

    def closer_look(self, row: int, pilot: Pilot, move: Move) -> float:
        """How much more a clear option costs than it seemed to."""
        return 0.0

    def weigh(self, spread: Spread[Move]) -> Weighing:
        dangers, dead_ends = self.pilot.dangers(
            self.options, self._costs, self.exit, self._arriving
        )
        costs = self._costs + dangers
        # From a dead end, it is better to work clear than to move to another.
        way_out = 0.01 - costs[dead_ends].min() if dead_ends[0] else -math.inf
        worth = np.concatenate([-costs, [each.worth for each in self.contacts], [way_out]])
        return Weighing(np.repeat(worth[:, None], len(spread), axis=1), {})

    def hindrance(self, friends: Mapping[str, Move]) -> Floats:
        costs = tolls(self._lanes, self.ship.hull, self.options.ends) + self.detour(friends)
        # With every move dear for a straggler, working clear must not come cheap.
        return np.concatenate([costs, np.zeros(len(self.contacts)), costs[:1]])

    def sound(self, row: int, friends: Mapping[str, Move]) -> Sounding[Move]:
        if (key := tuple(friends.values())) not in self._pilots:
            self._pilots[key] = self.pilot.among(friends)
        pilot = self._pilots[key]
        if (row, pilot) not in self._sounded:
            self._sounded[row, pilot] = self._sound(row, pilot)
        return self._sounded[row, pilot]

    def minds(self, hope: Move, friend: str, move: Move) -> bool:
        ship = self.view.table.ships[friend]
        if move.end == ship.pose:
            return False
        return friend in [*self._fouls][:_WAITS_FOR] or _spoils(ship, move, hope)

    def why_idle(self, sounding: Sounding[Move], row: int) -> str:
        if row:
            return ""
        if foul := next(iter(self._fouls), ""):
            return f"{self._named(foul)} is in her way"
        return "she keeps out of a friend's way" if self._lanes else super().why_idle(sounding, row)

    def _sound(self, row: int, pilot: Pilot) -> Sounding[Move]:
        courses = self.options.courses
        if row < len(courses):
            found = pilot.clear(course, self.exit) if (course := courses[row]) else pilot.still()
            if isinstance(found, str):
                return self._barred(found)
            cost = self.closer_look(row, pilot, found)
            if not (found.shot or self._arriving) and pilot.hemmed_in(found.end):
                way_out = None if row else pilot.creep_up()
                return Sounding(way_out or found, cost=cost + (0 if way_out else _HEMMED_IN))
            return Sounding(found, cost=cost)
        if row < len(courses) + len(self.contacts):
            return self._meet(self.contacts[row - len(courses)], pilot)
        voyage = work_clear(pilot.view, self.ship)
        return Sounding(Move.of(voyage)) if voyage else self._barred(SHORE)

    def _meet(self, contact: Contact, pilot: Pilot) -> Sounding[Move]:
        found = pilot.meeting(contact.course, contact.other)
        if isinstance(found, str):
            return self._barred(found)
        if (cost := contact.shortfall(pilot, found)) < math.inf:
            found.claim_track(self.ship.hull, _RIGHT_OF_WAY)
            cost += tolls(self._lanes, self.ship.hull, Poses.of([found.end])).item()
        return Sounding(found, cost=cost)

    def _barred(self, foul: str) -> Sounding[Move]:
        if foul:
            self._fouls[foul] = None
        return Sounding(self.pilot.still(), self._named(foul), math.inf)

    def _named(self, foul: str) -> str:
        ship = self.view.table.ships.get(foul)
        if ship and ship.wreckage:
            return "wreckage"
        return "the shore" if foul == SHORE else foul


class Unswerving(Captain[Move]):
    """He has one move, such as a plot, whatever comes of it."""

    def __init__(
        self,
        intent: Intent,
        pilot: Pilot,
        voyage: Callable[[Pilot], Voyage | None] = lambda pilot: None,
    ) -> None:
        super().__init__(intent)
        self.pilot, self._voyage = pilot, voyage

    def weigh(self, spread: Spread[Move]) -> Weighing:
        return Weighing(np.zeros((1, len(spread))), {})

    def sound(self, row: int, friends: Mapping[str, Move]) -> Sounding[Move]:
        ship = self.pilot.ship
        if not (voyage := self._voyage(self.pilot.among(friends) if friends else self.pilot)):
            return Sounding(self.pilot.still())
        move, struck = Move.of(voyage), self.pilot.view.table.ships.get(voyage.struck)
        move.claim_track(ship.hull, _RIGHT_OF_WAY)
        return Sounding(move, cost=_RIGHT_OF_WAY if struck and struck.side == ship.side else 0)

    def minds(self, hope: Move, friend: str, move: Move) -> bool:
        fouls = hope.voyage is not None and hope.voyage.struck == friend
        return fouls or _spoils(self.pilot.view.table.ships[friend], move, hope)

    def why_idle(self, sounding: Sounding[Move], row: int) -> str:
        return ""


def _spoils(friend: Warship, move: Move, hope: Move) -> bool:
    return bool(hope.lanes and tolls(hope.lanes, friend.hull, Poses.of([move.end])).item())
