"""A captain within reach of the enemy, in games where all ships move at once.

This works out what each of her moves meets under each reply. The game says what that is worth.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from rules.battle.captains.at_once import OFFING, SeamanshipAtOnce
from rules.battle.captains.intents import Intent
from rules.battle.captains.seamanship import (
    Captain,
    Flags,
    Sounding,
    Spread,
    Strike,
    Weighing,
    chances,
)
from rules.battle.captains.tracks import (
    STEPS,
    Complexes,
    Indices,
    Meetings,
    Party,
    Tracks,
    apart,
    first_touches,
    meetings,
    pairs_near,
)
from rules.battle.play.courses import Course
from rules.sea.geometry import Floats, Shape
from rules.sea.legs import split
from rules.sea.terrain import Chart, by_chart, land
from rules.sea.traffic import SHORE

# In points: each inch from her target and from her place, and having her bow to her target.
_INCH = 0.05
_OFF_PLACE = 0.02
_FACING = 0.1
# In points: lying still to no purpose, and passing close to the shore.
_IDLING = 0.15
_SHOALING = 0.3
# In points: being stopped by an enemy within the first share of the turn.
_SNAGGING = 0.8
_AT_ONCE = 0.05
# In points: meeting a friend for certain, and if the enemy stops either of them short.
_COLLIDING = 100.0
_PILING_UP = 4.0
# In inches: the room that she leaves the shore, and her friends.
_SEA_ROOM = 0.2
_ELBOW_ROOM = 0.1


class Encounter(NamedTuple):
    """By move, by reply and by enemy. Her target, if she has one, is the first enemy."""

    # The kinds of blow that she gives and takes, as `blows` numbers them.
    given: Indices
    taken: Indices
    # Between the hulls when the move is over, and where each enemy then is.
    gaps: Floats
    theirs: Complexes
    # By move and by reply: where she ends, and which way she points.
    places: Complexes
    bows: Complexes
    spread: Spread[Course]


@by_chart
def _shallows(chart: Chart) -> Shape:
    shallows = land(chart).buffer(_SEA_ROOM, quad_segs=2)
    shapely.prepare(shallows)
    return shallows


class Fighter(Captain[Course]):
    # The kind of blow after which she slides on, if the game has one.
    glancing = -1
    # Whether the ship that is struck stops too, as well as the one that runs into her. By enemy,
    # if they differ.
    stopped_by_blows: Flags | bool = False
    # She is not idle while she can strike her target in one of these ways by lying still.
    occupations: tuple[str, ...] = ("ram", "board", "fire on")
    # The ship that she means to lie against.
    closing_with: str | None = None
    # Whether he allows for those who come upon her once she is stopped.
    wary = True

    def __init__(
        self,
        seamanship: SeamanshipAtOnce,
        intent: Intent,
        courses: Sequence[Course],
        tracks: Tracks,
    ) -> None:
        """`tracks` are those of the `courses`, from where she lies."""
        super().__init__(intent)
        self.seamanship, self.courses, self.tracks = seamanship, courses, tracks
        self.hull, self.enemies = intent.ship.hull, seamanship.watched(intent)
        self._enemy_rows = np.array([seamanship.rows[each.code] for each in self.enemies])
        self._costs = self._shoaling()
        # From the last weighing, in steps: when an enemy stops each move under each reply, and
        # when one that cannot get out of the way does.
        self._stops = np.full((len(courses), 1), float(STEPS))
        self._sure_stops, self._chances = self._stops[:, 0], np.ones(1)
        self._busy = False

    @abstractmethod
    def blows(self, met: Meetings, striker: Party, struck: Party) -> Indices:
        """The kind of blow that the striker gives in each meeting. 0 is none."""

    @abstractmethod
    def judge(self, met: Encounter) -> Weighing: ...

    def weigh(self, spread: Spread[Course]) -> Weighing:
        worth, strikes = self.judge(self._encounter(spread))
        worth, self._chances = worth - self._costs[:, None], chances(spread)
        target = self.intent.target
        at_her = (Strike(how, target.code) for how in self.occupations if target)
        self._busy = any(strikes[each][0].all() for each in at_her if each in strikes)
        if not self._busy:
            worth[0] -= _IDLING
        return Weighing(worth, strikes)

    def approach(self, met: Encounter, poised: float = OFFING) -> Floats:
        """How well she ends placed for next turn. Within `poised` of her target is near enough."""
        way = met.theirs[..., 0] - met.places
        facing = (way * met.bows.conj()).real / (np.abs(way) + 0.01)
        worth: Floats = _FACING * facing - _INCH * np.maximum(np.abs(way), poised)
        if self.intent.point and self.intent.target:
            place = complex(*self.intent.point) - complex(*self.intent.target.pose.point)
            worth -= _OFF_PLACE * np.abs(way + place * (poised / OFFING))
        return worth

    def move(self, row: int) -> Course:
        return self.courses[row]

    def why_idle(self, sounding: Sounding[Course], row: int) -> str:
        return "" if self._busy else super().why_idle(sounding, row)

    def sound(self, row: int, friends: Mapping[str, Course]) -> Sounding[Course]:
        ship, sure = self.intent.ship, float(self._sure_stops[row])
        halts: dict[float, float] = {}
        for step, chance in zip(self._stops[row].round().tolist(), self._chances, strict=True):
            if step < sure - 1:
                halts[step / STEPS] = halts.get(step / STEPS, 0) + float(chance)
        course = replace(
            self.courses[row],
            closing_with=self.closing_with,
            impact=sure / STEPS,
            halts=tuple(halts.items()),
        )
        enemies = {each.code for each in self.seamanship.table.enemies(ship)}
        traffic = self.seamanship.traffic(ship.side, friends)
        foul = traffic.first_foul(self.code, split(course.legs, course.impact)[0], enemies)
        if foul:
            return Sounding(course, "the shore" if foul[1] == SHORE else foul[1])
        # The estimates are too rough to tell whether she can draw clear of a hull that she touches.
        if self._touching and traffic.first_foul(
            self.code, split(course.legs, _AT_ONCE)[0], enemies - self._touching
        ):
            return Sounding(replace(course, halts=((0.0, 0.5), *course.halts)), cost=_SNAGGING)
        return Sounding(course)

    @cached_property
    def _touching(self) -> set[str]:
        return {each.code for each in self.enemies if self.intent.ship.is_within(each, _ELBOW_ROOM)}

    def hindrance(self, friends: Mapping[str, Course]) -> Floats | float:
        sea, count = self.seamanship, len(self.courses)
        rows, tracks, risks = [], [], []
        for other in sea.within_reach(self.intent.ship, hostile=False):
            course = friends.get(other.code)
            halts = course.halts if course else ()
            tracks += [sea.track(other, course, time) for time, _ in ((1.0, 0), *halts)]
            risks += [_COLLIDING, *(_PILING_UP * chance for _, chance in halts)]
            rows += [sea.rows[other.code]] * (1 + len(halts))
        if not rows:
            return 0.0
        # Her moves as far as they can go, and then those that an enemy may stop sooner.
        short = self._stops < self._sure_stops[:, None] - 1
        halting = np.flatnonzero(short.any(axis=1))
        early = self.tracks.rows(halting).halted(self._stops[halting].min(axis=1))
        ours = Tracks.joined([self.tracks.halted(self._sure_stops), early])
        theirs, hulls = Tracks.joined(tracks), sea.hulls.rows(np.array(rows))
        hulls = hulls._replace(sides=hulls.sides + _ELBOW_ROOM)
        near = pairs_near(self.hull, ours, hulls, theirs)
        moves, others, *_ = first_touches(self.hull, ours, hulls, theirs, *near)
        costs = np.zeros(len(ours.places))
        np.maximum.at(costs, moves, np.array(risks)[others])
        costs[halting] += np.minimum(costs[count:], _PILING_UP) * (short[halting] @ self._chances)
        return costs[:count]

    def _encounter(self, spread: Spread[Course]) -> Encounter:
        sea, hull, ours = self.seamanship, self.hull, self.tracks
        shape = count, replies, foes = len(self.courses), len(spread), len(self.enemies)
        # A row for each enemy under each reply.
        theirs = Tracks.joined(
            [
                sea.track(each, reply.moves.get(each.code))
                for reply in spread
                for each in self.enemies
            ]
        )
        rows = np.tile(self._enemy_rows, replies)
        hulls = sea.hulls.rows(rows)
        met = meetings(hull, ours, hulls, theirs, *pairs_near(hull, ours, hulls, theirs))
        # A case is one move under one reply.
        cases, closing = met.moves * replies + met.others // foes, met.ours.closing
        stops = np.full(count * replies, float(STEPS))
        both = np.full(foes, self.stopped_by_blows)[met.others % foes]
        both &= met.steps > _AT_ONCE * STEPS
        stopping = closing | both
        np.minimum.at(stops, cases[stopping], met.steps[stopping])
        happens, struck = met.steps <= stops[cases], self.blows(met, met.ours, met.theirs)
        given, taken = np.zeros((2, count * replies, foes), np.intp)
        halts = np.full(given.shape, float(STEPS))
        halts[cases, met.others % foes] = np.where(both & happens, met.steps, STEPS)
        given[cases, met.others % foes] = struck * happens

        def suffer(each: Meetings, cases: Indices, real: Flags) -> None:
            hit = real & each.theirs.closing
            at = cases[hit], each.others[hit] % foes
            taken[at], halts[at] = self.blows(each, each.theirs, each.ours)[hit], each.steps[hit]

        # Where she is stopped short, others may come upon her.
        stopped = np.flatnonzero(stops < STEPS)
        others = (stopped % replies * foes)[:, None] + np.arange(foes)
        moving = (theirs.places[:, 0] != theirs.places[:, -1]) | (
            theirs.bows[:, 0] != theirs.bows[:, -1]
        )
        coming = moving[others] & (halts[stopped] == STEPS)
        if self.wary and coming.any():
            lying = ours.rows(stopped // replies).halted(stops[stopped])
            later = meetings(hull, lying, hulls, theirs, coming.nonzero()[0], others[coming])
            suffer(later, stopped[later.moves], later.steps > stops[stopped[later.moves]])
        suffer(met, cases, happens)

        self._stops, self._sure_stops = stops.reshape(count, replies), np.full(count, float(STEPS))
        sure = closing & sea.bound[rows[met.others]] & (struck != self.glancing)
        np.minimum.at(self._sure_stops, met.moves[sure], met.steps[sure])
        place, bow, _ = ours.at(np.arange(count)[:, None], self._stops)
        ends = theirs.at(np.arange(replies * foes).reshape(replies, foes), halts.reshape(shape))
        here = place[..., None], bow[..., None]
        gaps = apart(hull, *here, sea.hulls.rows(self._enemy_rows), ends.places, ends.bows)[0]
        blows = given.reshape(shape), taken.reshape(shape)
        return Encounter(*blows, gaps, ends.places, place, bow, spread)

    def _shoaling(self) -> Floats:
        """What the shore takes from each move's worth. Lying still is always safe."""
        chart, tracks = self.seamanship.table.chart, self.tracks
        x, y = here = self.intent.ship.pose.point
        reach = np.abs(tracks.places - complex(*here)).max() + self.hull.radius
        offing = min(x, y, chart.width - x, chart.height - y)
        if reach < offing and not shapely.dwithin(_shallows(chart), shapely.Point(here), reach):
            return np.zeros(len(self.courses))
        half = tracks.bows[:, 2::2] * self.hull.radius
        ends = np.hstack([tracks.places[:, 2::2] + half, tracks.places[:, -1:] - half[:, -1:]])
        xs, ys = ends.real, ends.imag
        aground = (xs < 0) | (ys < 0) | (xs > chart.width) | (ys > chart.height)
        shoal = shapely.intersects_xy(_shallows(chart), xs, ys)
        aground[shoal] |= shapely.intersects_xy(land(chart), xs[shoal], ys[shoal])
        costs: Floats = np.where(aground.any(axis=1), _COLLIDING, _SHOALING * shoal.any(axis=1))
        costs[0] = 0
        return costs
