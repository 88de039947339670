"""What the planner needs to know of galleys."""

from collections.abc import Sequence
from functools import cached_property

from rules.battle.captains.at_once import SeamanshipAtOnce, swept
from rules.battle.captains.intents import Intent
from rules.battle.captains.tracks import Tracks
from rules.battle.play.courses import Course
from rules.battle.state import Ship
from rules.games.ancient.book import Book
from rules.games.ancient.captains.attack_values import AttackValues
from rules.games.ancient.captains.candidate_moves import aimed_moves, plotted, repertoire
from rules.games.ancient.captains.move_values import GalleyCaptain
from rules.games.ancient.play.formations import helm_of
from rules.games.ancient.play.ramming import no_ram
from rules.games.ancient.ship import Galley, Sea
from rules.games.ancient.verbs import SWIPE
from rules.orders.close_action import BOARD
from rules.orders.language import ATTACK, HOLD
from rules.sea.geometry import Shape
from rules.sea.route import route

# In inches: this near, she fights her target though the shore lies between them.
_POINT_BLANK = 3
# A swipe starts from off her bow or, since that is a slow chase, at worst her quarter.
_SWIPING = ((25, 0), (-25, 0), (155, 1), (-155, 1))


class GalleySeamanship(SeamanshipAtOnce):
    def __init__(self, table: Sea, book: Book) -> None:
        """It keeps a copy of the table, so that captains go by what the preview went by."""
        self.sea, self.book = table.copied(), book
        super().__init__(self.sea)

    @cached_property
    def values(self) -> AttackValues:
        return AttackValues(self.sea, self.book)

    def speed(self, ship: Ship) -> float:
        galley = self.sea.ships[ship.code]
        if self.sea.stuck(galley):
            return 0
        return max(galley.helm(self.book).ahead, galley.way)

    def arms_reach(self, ship: Ship) -> float:
        galley, book = self.sea.ships[ship.code], self.book
        engine = book.artillery[galley.engine].range if galley.engine else 0
        return max(book.missiles.range, book.grapple.reach, engine) if galley.crew else 0

    def predictable(self, ship: Ship) -> bool:
        return not self.sea.ships[ship.code].lively

    def bearings(self, intent: Intent) -> Sequence[tuple[float, float]]:
        return _SWIPING if intent.verb is SWIPE else super().bearings(intent)

    def fighter(self, intent: Intent) -> GalleyCaptain | None:
        """For a ship under oars. None while no enemy is in reach, or land hides her target."""
        ship = self.sea.ships[intent.ship.code]
        if not (intent.target and self.within_reach(ship, hostile=True)):
            return None
        target = self.sea.ships[intent.target.code]
        way = route(self.sea.chart, ship.pose.point, target.pose.point)
        if way[1:] and not ship.is_within(target, _POINT_BLANK):
            return None
        courses, tracks = self._repertoire(ship, fine=True)
        helm = helm_of(self.sea, ship, self.book)
        if aimed := plotted(helm, aimed_moves(ship, target, self.book, intent.verb)):
            courses = courses + aimed
            tracks = Tracks.joined([tracks, Tracks.of([(ship.pose, each.legs) for each in aimed])])
        captain = GalleyCaptain(self, self.values, intent, courses, tracks)
        captain.closing_with = target.code if intent.verb is BOARD else None
        return captain

    def supposed(self, ship: Ship, thorough: bool) -> GalleyCaptain | None:
        galley, near = self.sea.ships[ship.code], self.within_reach(ship, hostile=True)
        if not near or not self._rows_freely(galley) or no_ram(self.sea, self.book, galley):
            return None
        intent = Intent(galley, ATTACK, near[0])
        return GalleyCaptain(self, self.values, intent, *self._repertoire(galley, fine=thorough))

    def lookout(self, ship: Ship, move: Course | None = None) -> GalleyCaptain | None:
        galley = self.sea.ships[ship.code]
        if not self.within_reach(ship, hostile=True):
            return None
        if move is None and self._rows_freely(galley):
            courses, tracks = self._repertoire(galley, fine=True)
        else:
            courses = [
                Course([]),
                move or self.guesses(ship.side)[0].moves.get(ship.code, Course([])),
            ]
            tracks = Tracks.of([(galley.pose, each.legs) for each in courses])
        return GalleyCaptain(self, self.values, Intent(galley, HOLD), courses, tracks)

    def reach(self, ship: Ship) -> Shape:
        galley = self.sea.ships[ship.code]
        if not self._rows_freely(galley):
            return super().reach(ship)
        tracks = self._repertoire(galley, fine=True)[1]
        return swept(tracks, ship.hull.radius + self.arms_reach(ship))

    def _rows_freely(self, ship: Galley) -> bool:
        return not (ship.mast_up or self.sea.tow_of(ship) or self.sea.stuck(ship))

    def _repertoire(self, ship: Galley, fine: bool) -> tuple[list[Course], Tracks]:
        courses, tracks = repertoire(helm_of(self.sea, ship, self.book), fine)
        return courses, tracks.begun_at(ship.pose)
