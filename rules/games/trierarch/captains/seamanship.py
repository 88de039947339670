"""What both sides can see of a position: where each unit could strike with its next move."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import shapely

from rules.battle.captains.intents import Intent
from rules.battle.captains.seamanship import Captain, Seamanship, Sounding, Spread, Strike, Weighing
from rules.battle.state import Ship
from rules.games.trierarch.book import RAMMERS, Book
from rules.games.trierarch.captains.attacks import Attack, in_reach
from rules.games.trierarch.play.bases import HALF, face_struck, offset
from rules.games.trierarch.play.formation import Formation, Leg
from rules.games.trierarch.play.groups import Group
from rules.games.trierarch.play.manoeuvre import Manoeuvre, Move
from rules.games.trierarch.ship import Sea, Unit
from rules.games.trierarch.verbs import ATTACK
from rules.sea.geometry import Pose, Shape, turn_between
from rules.sea.terrain import land

BLOWS = RAM, ENGAGE = "ram", "engage"
# How many first wheels are drawn, from hard to port to hard to starboard.
_WHEELS = 13
# In degrees: less than this is no turn worth telling.
_SLIGHT = 10


@dataclass(frozen=True)
class Course:
    move: Move
    # Why an attack makes no contact this turn.
    why_not: str = ""
    # The intent needs no more moves.
    done: bool = False
    leaves: bool = False
    # For an attack: the units that make this move, which may be only some of a group, and at whom.
    part: Group = ()
    target: Unit | None = None


def blow_of(unit: Unit) -> str:
    return RAM if unit.kind == RAMMERS else ENGAGE


class BaseSeamanship(Seamanship[Course]):
    def __init__(self, table: Sea, book: Book) -> None:
        super().__init__(table)
        self.sea, self.book = table, book

    def lookout(self, ship: Ship, move: Course | None = None) -> Captain[Course]:
        return _Lookout(self, self.sea.ships[ship.code], moved=move is not None)

    def reach(self, ship: Ship) -> Shape:
        """As if it had the sea to itself."""
        unit, rule = self.sea.ships[ship.code], self.book.moving
        if self.sea.engaged(unit):
            return shapely.Polygon()
        body, speed = Formation.of({"": unit.pose}), self.book.types[unit.kind].speed
        rim = []
        for angle in np.linspace(-rule.wheel, rule.wheel, _WHEELS).tolist():
            end = body.after(*body.fit([Leg("wheel", angle), Leg("ahead", speed)], speed)).front
            rim += [offset(end, 0, hand * (HALF + rule.slide)).point for hand in (-1, 1)]
        water = shapely.convex_hull(shapely.multipoints([unit.pose.point, *rim]))
        return water - land(self.sea.chart)

    def manner(self, ship: Ship, move: Course | None) -> str:
        unit = self.sea.ships[ship.code]
        if not move or not (end := move.move.ends.get(unit.code)):
            return "stopping" if unit.way else "lying still"
        if any(face_struck(end, enemy.pose) for enemy in self.sea.enemies(unit)):
            return "attacking first"
        if move.move.astern:
            return "backing"
        if abs(turn := turn_between(unit.pose.heading, end.heading)) < _SLIGHT:
            return "going ahead"
        return "turning to starboard" if turn > 0 else "turning to port"


class _Lookout(Captain[Course]):
    """One that has `moved` finds its own move in each reply: an attack adapts to the enemy's.
    Any other looks at the table as it stands."""

    def __init__(self, seamanship: BaseSeamanship, unit: Unit, moved: bool) -> None:
        super().__init__(Intent(unit, ATTACK))
        self.table, self.book, self.unit, self.moved = seamanship.sea, seamanship.book, unit, moved

    def weigh(self, spread: Spread[Course]) -> Weighing:
        struck = [self._struck(reply.moves) for reply in spread]
        strikes = {
            Strike(blow_of(self.unit), code): np.array([[code in each for each in struck]])
            for code in dict.fromkeys(code for each in struck for code in each)
        }
        return Weighing(np.zeros((1, len(spread))), strikes)

    def sound(self, row: int, friends: Mapping[str, Course]) -> Sounding[Course]:
        return Sounding(Course(Move()))

    def _struck(self, moves: Mapping[str, Course]) -> list[str]:
        def end(unit: Unit) -> Pose:
            course = moves.get(unit.code)
            return course.move.ends.get(unit.code, unit.pose) if course else unit.pose

        unit, enemies = self.unit, self.table.enemies(self.unit)
        if self.moved:
            here = end(unit)
            # A fight is a fight whoever starts it, but only the one that moves rams.
            if self.table.engaged(unit) or (unit.kind == RAMMERS and here == unit.pose):
                return []
            return [
                e.code for e in enemies if face_struck(here, end(e)) or face_struck(end(e), here)
            ]
        if self.table.engaged(unit):
            return []
        helm = Manoeuvre(self.table, self.book, [unit])
        return [each.code for each in in_reach(helm) if Attack(helm, each).strike()]
