"""Get a ship out when she is boxed in by friends, or a friend adrift is coming down on her.

The planner goes by estimates, and leaves each friend a berth. Here moves are rehearsed exactly, as
the preview will rehearse them, and any will do that harms nobody. That is dear, and seldom needed.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice, product, zip_longest

import numpy as np

from rules.battle.captains.intents import Intent
from rules.battle.captains.planner import Choice, Plan
from rules.battle.captains.tracks import Tracks, first_touches, pairs_near
from rules.battle.play.courses import Course, goal_of, steady_courses
from rules.game import Side
from rules.games.medieval.captains.seamanship import VesselSeamanship
from rules.games.medieval.play.collisions import blows, sail
from rules.games.medieval.play.hazards import charted_hazards
from rules.games.medieval.play.plotting import Charge
from rules.games.medieval.play.speed import Move, Pace, Stretch
from rules.orders.close_action import ALONGSIDE
from rules.orders.order import Clause, Order
from rules.sea.geometry import Pose
from rules.sea.legs import Leg
from rules.sea.traffic import SHORE, Traffic

# The most moves that are rehearsed: of hers, and of a friend who might make way for her.
_TRIALS, _FAVOURS = 48, 24
# In inches: runs that are too short to be worth weighing at any other time.
_NUDGES = (-0.75, -0.5, -0.25, 0.25, 0.5, 0.75)
# As shares of the sharpest: two changes of course that may thread a gap that her usual moves miss.
_BENDS = tuple(product((-2 / 3, -1 / 3, 1 / 3, 2 / 3), repeat=2))

Courses = Mapping[str, Course]
Steer = Callable[[Intent, Traffic, Courses], Course]


def shave(
    seamanship: VesselSeamanship, chosen: Plan[Course], courses: Courses, steer: Steer
) -> Plan[Course]:
    """The choices that must change. `courses` are one side's, and those of all ships adrift."""
    steered = {
        code: choice
        for code, choice in chosen.items()
        if code in seamanship.free and not choice.intent.verb.leg
    }
    changed: dict[str, Course] = {}
    for code, choice in steered.items():
        if code not in changed and _in_doubt(seamanship, code, choice.hindered, courses):
            changed |= _Press(seamanship, steered, choice.intent.ship.side, steer).clear(
                code, courses
            )
            courses = {**courses, **changed}
    return {code: _instead(seamanship, chosen[code], move) for code, move in changed.items()}


def _instead(sea: VesselSeamanship, choice: Choice[Course], move: Course) -> Choice[Course]:
    busy = move.legs or sea.values.in_melee(choice.intent.ship.code)
    idle = "" if busy or not choice.intent.hostile else "her friends leave her no room"
    if move.closing_with != choice.move.closing_with:
        idle = f"she tries to lie alongside {move.closing_with}, to avert a collision"
    return replace(choice, move=move, idle=idle)


def _in_doubt(sea: VesselSeamanship, code: str, hindered: bool, courses: Courses) -> bool:
    ship, course = sea.sea.ships[code], courses[code]
    near = sea.within_reach(ship, hostile=False)
    # Whatever stops a ship adrift leaves her short of where she was expected.
    if adrift := [sea.track(s, sea.adrift[s.code]).places for s in near if s.code in sea.adrift]:
        track = sea.track(ship, course).places.T
        if np.abs(np.hstack(adrift) - track).min() < ship.hull.length:
            return True
    if not near or (course.plot and not hindered and course.impact == 1):
        return False
    enemies = {each.code for each in sea.within_reach(ship, hostile=True)}
    # Her whole move, since she may just miss the enemy that she counts on to stop her.
    return bool(sea.traffic(ship.side, courses).first_foul(code, course.legs, enemies))


def _last_resorts(pace: Pace) -> Iterator[Move]:
    sweep, leg = pace.book.helm.sweep, pace.book.helm.leg
    yield from ((Stretch(0, run),) for run in _NUDGES)
    for first, second in _BENDS:
        yield Stretch(first * sweep, leg), Stretch(second * sweep, pace.most("turning") - leg)


class _Press:
    def __init__(
        self, seamanship: VesselSeamanship, steered: Plan[Course], side: Side, steer: Steer
    ) -> None:
        self.steer = steer
        self.seamanship, self.table, self.steered = seamanship, seamanship.sea, steered
        self.friends = {ship.code for ship in self.table.on_table() if ship.side == side}
        self.enemies = steady_courses(self.table, side) | seamanship.flights

    def clear(self, code: str, courses: Courses) -> dict[str, Course]:
        """New moves that spare her a collision with a friend: hers, and perhaps one other's."""
        if not (friends := self._struck(code, courses) & self.friends):
            return {}
        favour: tuple[str, Course] | None = None
        for move in islice(self._moves(code, courses), _TRIALS):
            if not (struck := self._struck(code, {**courses, code: move})):
                return {code: move}
            if not favour and len(movable := struck & self.steered.keys()) == 1:
                favour = movable.pop(), move
        if favour:
            friend, move = favour
            for making_way in islice(self._moves(friend, {**courses, code: move}), _FAVOURS):
                moves = {code: move, friend: making_way}
                if not any(self._struck(each, {**courses, **moves}) for each in moves):
                    return moves
        return self._alongside(code, min(friends), courses)

    def _alongside(self, code: str, friend: str, courses: Courses) -> dict[str, Course]:
        """She has no way out. So she, or else a ship near by, does what `alongside` would have
        her do, if that stops the friend and harms nobody."""
        sea, other = self.seamanship, self.table.ships[friend]
        near = (each.code for each in sea.within_reach(other, hostile=False))
        for each in dict.fromkeys((code, *near)) if other.in_play else ():
            if each in self.steered and not self.table.ships[each].fleeing:
                intent = Intent.of(self.table, Order(each, (Clause(ALONGSIDE, target=friend),)))
                moves = {each: self.steer(intent, sea.traffic(other.side, courses), courses)}
                if not any(self._struck(one, {**courses, **moves}) for one in (code, each)):
                    return moves
        return {}

    def _struck(self, code: str, ours: Courses) -> set[str]:
        """What would damage her if the enemy keeps on, or else if he is not there at all."""
        sea, table, ship = self.seamanship, self.table, self.table.ships[code]
        near = (*sea.within_reach(ship, hostile=False), *sea.within_reach(ship, hostile=True))
        ships, courses = [ship, *(table.ships[s.code] for s in near)], {**self.enemies, **ours}
        hazards, struck = charted_hazards(table.chart), set[str]()

        def crosses(who: str, _: int, __: Pose) -> bool:
            struck.update([SHORE] * (who == code))
            return True

        contacts = sail(table, ships, courses, hazards, crosses).contacts
        if len(alone := [s for s in ships if not s.is_enemy_of(ship)]) < len(ships):
            unmet = sail(table, alone, courses).contacts
            contacts += (c for c in unmet if all(c.time <= courses[s].impact for s in c.stopped))
        return struck | {
            other.code
            for contact in contacts
            for one, other in contact.each_way()
            if one.code == code and blows(table, courses, contact)[0] == "collision"
        }

    def _moves(self, code: str, courses: Courses) -> Iterator[Course]:
        """First those that look clear, and of them the one that ends nearest her goal."""
        sea, intent, hers = self.seamanship, self.steered[code].intent, courses[code]
        assert intent.order
        ship, near = intent.ship, sea.within_reach(intent.ship, hostile=False)
        more = filter(sea.pace(code).allows, _last_resorts(sea.pace(code)))
        moves, tracks = sea.moves(ship, fine=True, aimed=[(each, False) for each in more])
        theirs = Tracks.joined([sea.track(each, courses.get(each.code)) for each in near])
        hulls = sea.hulls.rows(np.array([sea.rows[each.code] for each in near]))
        pairs = pairs_near(ship.hull, tracks, hulls, theirs)
        rows = first_touches(ship.hull, tracks, hulls, theirs, *pairs)[0]
        fouls = np.isin(np.arange(len(moves)), rows)
        to_go = np.abs(tracks.places[:, -1] - complex(*goal_of(self.table, ship, intent.order)))
        # Moves that begin alike mostly fail alike, so each beginning is tried before any is again.
        alike: dict[tuple[float, bool], list[Course]] = {}
        for move in (moves[row] for row in np.lexsort((to_go.round(4), fouls)).tolist()):
            if not isinstance(move, Charge):
                start = move.legs[0] if move.legs else Leg()
                alike.setdefault((start.angle, start.distance > 0), []).append(move)
        for move in filter(None, chain(*zip_longest(*alike.values()))):
            yield replace(move, closing_with=hers.closing_with, exit=hers.exit)
