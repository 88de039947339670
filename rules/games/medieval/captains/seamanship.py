"""What the planner needs to know of long ships and round ships."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice

import numpy as np

from rules.battle.captains.at_once import SeamanshipAtOnce, swept
from rules.battle.captains.intents import Intent
from rules.battle.captains.seamanship import Flags, Reply
from rules.battle.captains.tracks import Tracks
from rules.battle.play.courses import Course
from rules.battle.state import Ship
from rules.game import Side
from rules.games.medieval.book import Book
from rules.games.medieval.captains import candidate_moves
from rules.games.medieval.captains.attack_values import AttackValues
from rules.games.medieval.captains.bargains import Bargainer
from rules.games.medieval.captains.intercept import Intercept, expected_track
from rules.games.medieval.captains.move_values import VesselCaptain
from rules.games.medieval.captains.pilot import Pilot
from rules.games.medieval.play.plotting import needs_attack_speed
from rules.games.medieval.play.speed import Pace, Stretch, timed
from rules.games.medieval.table import Sea
from rules.orders.close_action import BOARD, RAM
from rules.orders.language import ATTACK, HOLD
from rules.orders.order import Clause, Order
from rules.sea.geometry import Point, Shape, bearing
from rules.sea.route import route

# In inches: this near, she fights her target though the shore lies between them.
_POINT_BLANK = 3
# How many moves are tried that are exactly right if the target keeps her course and speed.
_AIMED = 3
# The weight of the guess that ships in contact, but not held, back off for another run.
_BACKING = 1.5
# As `Course.halts`.
_FETCHING_UP = ((0.0, 0.5),)


class VesselSeamanship(SeamanshipAtOnce):
    # A melee needs contact, so a near miss must not be taken for one.
    pointed = True
    # Ships that cannot pivot have few answers, and a second round finds little that is new.
    rounds = 1
    watches = 4

    def __init__(self, table: Sea, book: Book, canny: bool = False) -> None:
        """It keeps a copy of the table, so that captains go by what the preview went by.
        If `canny`, it is the hard admiral's, who plots every move but a boarding that pays."""
        self.sea, self.book, self.canny = table.copied(), book, canny
        # Only true land stops a ship. Captains weigh rocks and sandbars for themselves.
        super().__init__(self.sea.model_copy(update={"chart": table.coast}))
        self.values = AttackValues(self.sea, book)
        # A ship adrift may fetch up against another, so her friends keep clear of where she lies.
        self.adrift = {
            code: replace(course, halts=_FETCHING_UP) for code, course in self.values.drifts.items()
        }
        self.pace = cache(lambda code: Pace(self.sea, book, self.sea.ships[code]))

    @cached_property
    def free(self) -> set[str]:
        """The ships that can go their own way."""
        ships = (ship for ship in self.sea.in_play() if not ship.adrift(self.book))
        return {ship.code for ship in ships if not self.sea.held(ship, by_prizes=False)}

    @cached_property
    def bound(self) -> Flags:
        return np.array([ship.code not in self.free for ship in self.ships])

    @cached_property
    def unsteered(self) -> dict[str, Course]:
        """What each ship that cannot just lie still does without orders."""
        running = (ship.code for ship in self.ships if ship.code in self.free)
        held = {code: candidate_moves.holding(self.pace(code)) for code in running}
        return {code: course for code, course in held.items() if course.legs} | self.adrift

    def speed(self, ship: Ship) -> float:
        if ship.code not in self.free:
            return self.book.wind.drift if ship.code in self.adrift else 0
        pace = self.pace(ship.code)
        return float(pace.top(attack=not pace.no_attack))

    def arms_reach(self, ship: Ship) -> float:
        vessel, book = self.sea.ships[ship.code], self.book
        if not vessel.fighting:
            return 0
        return max(book.bows.range, book.artillery.range if vessel.has_artillery else 0)

    def predictable(self, ship: Ship) -> bool:
        return not self.sea.ships[ship.code].lively or self._may_draw_off(ship)

    def _may_draw_off(self, ship: Ship) -> bool:
        """A long ship that lies against an enemy may stay and fight, or leave for another run, and
        nothing shows which she was told. The first is the guess, and the second the surprise."""
        vessel = self.sea.ships[ship.code]
        rams = vessel.oared and "siphon" not in vessel.fittings
        return rams and not self.canny and bool(self.values.touching(ship.code))

    def guesses(self, side: Side) -> list[Reply[Course]]:
        ours = {ship.code for ship in self.sea.in_play(side)}
        least = {code: course for code, course in self.unsteered.items() if code in ours}
        least |= {code: each for code, each in self.flights.items() if code in ours}
        steered, guesses = self.free.difference(self.adrift, self.flights), []
        for guess in super().guesses(side):
            moves = {code: course for code, course in guess.moves.items() if code in steered}
            guesses.append(Reply(least | moves, guess.weight))
        engaged = (self.pace(code) for code in sorted(ours & steered) if self.values.touching(code))
        backing = {
            pace.ship.code: Course(timed([Stretch(0, -pace.most("astern"))])) for pace in engaged
        }
        return [*guesses, Reply({**guesses[0].moves, **backing}, _BACKING)] if backing else guesses

    @cached_property
    def flights(self) -> dict[str, Course]:
        """A ship that is fleeing takes no orders, so both sides know where she is bound."""
        flights = {}
        for ship in self.sea.in_play():
            if ship.fleeing and ship.code in self.free:
                pilot = Pilot(self.pace(ship.code), self.traffic(ship.side, self.adrift))
                move = pilot.make_for(pilot.way_out())
                still = self.unsteered.get(ship.code, Course([]))
                flights[ship.code] = Course(timed(move)) if move else still
        return flights

    def places(self, intent: Intent) -> Sequence[tuple[float, Point]]:
        """A round ship has no use for one that she cannot sail in from."""
        ship, target = intent.ship, intent.target
        if not target or ship.code not in self.free or self.sea.touches(ship, target):
            return ()
        sails_on, places = self.pace(ship.code).sails_on, super().places(intent)
        return [(far, at) for far, at in places if sails_on(bearing(at, target.pose.point))]

    def plotted(self, move: Course) -> Sequence[Clause]:
        """Only an intent can bring her alongside unharmed."""
        return () if move.closing_with else move.plot

    def fighter(self, intent: Intent) -> VesselCaptain | None:
        """None while her target is far off, or land hides her."""
        ship, target = self.sea.ships[intent.ship.code], intent.target
        if not (target and ship.code in self.free and self.within_reach(ship, hostile=True)):
            return None
        way = route(self.sea.chart, ship.pose.point, target.pose.point)
        if way[1:] and not ship.is_within(target, _POINT_BLANK):
            return None
        if self.canny and intent.verb is BOARD and not self._pays_to_board(ship, target):
            # A rammer's distance is also the one to shoot from.
            intent = replace(intent, verb=RAM)
        kind = Bargainer if self.canny and intent.verb is not BOARD else VesselCaptain
        moves = self.moves(ship, fine=True, aimed=self._aimed(intent, target))
        captain = kind(self, self.values, intent, *moves)
        captain.closing_with = target.code if intent.verb is BOARD else None
        return captain

    def supposed(self, ship: Ship, thorough: bool) -> VesselCaptain | None:
        if ship.code not in self.free or not self.sea.ships[ship.code].fighting:
            return None
        near = [
            e for e in self.within_reach(ship, hostile=True) if not self.sea.ships[e.code].doomed
        ]
        if not near:
            return None
        # A round ship has no other way to attack.
        boards, target = not self.sea.ships[ship.code].oared, near[0]
        intent = Intent(ship, BOARD if boards else ATTACK, target)
        # Left to himself he would shy from a round ship, but he is mostly told to ram her.
        shy = not (boards or self.canny or self.sea.ships[target.code].oared)
        if thorough and (shy or self._may_draw_off(ship)):
            intent = Intent.of(self.sea, Order(ship.code, (Clause(RAM, target=target.code),)))
        captain = self._captain(intent, thorough)
        captain.wary, captain.closing_with = thorough, target.code if boards else None
        return captain

    def lookout(self, ship: Ship, move: Course | None = None) -> VesselCaptain | None:
        if not self.within_reach(ship, hostile=True):
            return None
        if move is None and ship.code in self.free:
            return self._captain(Intent(ship, HOLD), fine=True)
        courses = [move or self.unsteered.get(ship.code, Course([]))]
        captain = VesselCaptain(
            self,
            self.values,
            Intent(ship, HOLD),
            courses,
            Tracks.of([(ship.pose, courses[0].legs)]),
        )
        captain.closing_with = courses[0].closing_with
        return captain

    def reach(self, ship: Ship) -> Shape:
        if ship.code not in self.free:
            return super().reach(ship)
        return swept(self.moves(ship, fine=True)[1], ship.hull.radius + self.arms_reach(ship))

    def _pays_to_board(self, ship: Ship, target: Ship) -> bool:
        return self.sea.touches(ship, target) or self.values.contact(ship.code, target.code) >= 0

    def _captain(self, intent: Intent, fine: bool) -> VesselCaptain:
        return VesselCaptain(self, self.values, intent, *self.moves(intent.ship, fine))

    def moves(
        self, ship: Ship, fine: bool, aimed: Sequence[candidate_moves.Option] = ()
    ) -> tuple[list[Course], Tracks]:
        pace = self.pace(ship.code)
        courses, tracks = candidate_moves.laid_repertoire(pace, fine)
        more, theirs = candidate_moves.laid_out(aimed)
        idle = [candidate_moves.holding(pace), *candidate_moves.swings(pace)]
        parts = [self.track(ship, course) for course in idle]
        parts += [each.begun_at(ship.pose) for each in (*tracks, *theirs)]
        return [*idle, *courses, *more], Tracks.joined(parts)

    def _aimed(self, intent: Intent, target: Ship) -> list[candidate_moves.Option]:
        pace, prey = self.pace(intent.ship.code), self.sea.ships[target.code]
        if prey.way and prey.code in self.free and not self.canny:
            # She will seldom do just that, and the other moves come near enough.
            return []
        course = self._steady[prey.side].get(prey.code, Course([]))
        ramming = intent.verb is RAM
        attack = ramming and not pace.no_attack
        moves = Intercept(pace, prey, expected_track(prey, course), attack, ramming).moves()
        return [(move, needs_attack_speed(pace, move)) for move in islice(moves, _AIMED)]

    @cached_property
    def _steady(self) -> dict[Side, dict[str, Course]]:
        return {side: dict(self.guesses(side)[0].moves) for side in self.sea.fleets}
