"""What each of a ship's moves would win or lose this turn, in points."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import shapely

from rules.battle.captains.at_once import OFFING, SeamanshipAtOnce
from rules.battle.captains.close_action import Encounter, Fighter
from rules.battle.captains.intents import Intent
from rules.battle.captains.seamanship import Flags, Sounding, Strike, Weighing
from rules.battle.captains.tracks import (
    STEPS,
    Complexes,
    Indices,
    Meetings,
    Party,
    Tracks,
    apart,
    direction,
)
from rules.battle.play.courses import Course
from rules.games.medieval.captains.attack_values import BOW, GLANCING, PORT, STERN, AttackValues
from rules.games.medieval.play.hazards import charted_hazards
from rules.games.medieval.play.plotting import Charge, closes_to_contact
from rules.games.medieval.play.speed import Pace
from rules.orders.close_action import BOARD, RAM
from rules.orders.language import ATTACK
from rules.sea.geometry import Floats
from rules.sea.legs import Leg, split
from rules.sea.movement import Mover, move_together
from rules.sea.traffic import Traffic

# The kind of blow that is no ram. `attack_values` numbers the others.
_TOUCH = 1
# A loss counts for less than a gain, or two fleets would never close.
_CAUTION = 0.7
# A captain who is told just how to attack minds the danger less, and other chances hardly at all.
_TOLD_CAUTION = 0.4
_OTHER_TARGET = 0.8
_TOLD_OTHER_TARGET = 0.3
# In points: doing what she is after, if she was told just how, and if it was left to her.
_OBEDIENCE = 2.0
_KEENNESS = 0.8
# In points: lying on her oars, when rowing round would find her a way in.
_RESTING = 0.25
# The same, for a second turn, and with a target that will not come to her.
_STALLED = 1.0
# In points: ending against some other enemy instead, if she was told just how to attack.
_WAYLAID = 1.2
# In points: one of her few turns at attack speed, crossing rocks or a sandbar, meeting an enemy
# by accident, and lying where she will have no room to move on.
_CHARGING = 0.2
_HAZARD = 1.0
_COLLIDING = 0.3
_HEMMED_IN = 0.4
# The same for a hazard, if she would otherwise wait in front of it for ever.
_ONLY_WAY = 0.25
# In points: each inch that she has still to go, and to make up to windward.
_INCH = 0.12
_LEEWARD = 0.3
# In inches: what a hull in her way adds to that, and the run that a rammer likes.
_DETOUR = 3
_RUN_UP = 3
# Her bow and her target's length let her strike inside her circle, as if it were this much of it.
_TIGHT = 0.8
# In inches: hulls estimated to be this near are touching, and a grapnel's reach is cut by this.
_CONTACT = 0.03
_MARGIN = 0.05
# A move that cannot go this many inches from a hull that she touches costs this many points.
_GETTING_CLEAR = 0.5
_SNAGGED = 50
# In points: a ram that proves to be a collision, or a miss.
_MISHIT = 4


class Contacts(NamedTuple):
    """By move, by reply and by enemy."""

    # The kinds of blow that count: only a long ship that starts clear can ram.
    given: Indices
    taken: Indices
    touches: Flags
    # Within a grapnel's throw.
    hooks: Flags

    @property
    def rams(self) -> Flags:
        return self.given > _TOUCH


class VesselCaptain(Fighter):
    """While her intent is `attack` itself, and not what that comes to, she takes any chance."""

    fouls_harm = True
    # Her bows reach too far for shooting to be an attack.
    occupations = (RAM.name, BOARD.name)
    # Whether an enemy that she touches is taken to stay there, though free to leave.
    expects_to_be_held = False
    # From the last weighing.
    contacts: Contacts

    def __init__(
        self,
        seamanship: SeamanshipAtOnce,
        values: AttackValues,
        intent: Intent,
        courses: Sequence[Course],
        tracks: Tracks,
    ) -> None:
        super().__init__(seamanship, intent, courses, tracks)
        self.values, self.table, self.book = values, values.table, values.book
        self.ship = self.table.ships[self.code]
        self.foes = [self.table.ships[each.code] for each in self.enemies]
        self.charges = np.array([isinstance(each, Charge) for each in courses], np.intp)
        # Ships that begin the turn in contact cannot ram each other in it, nor pin each other.
        self.apart = np.array([each.code not in values.touching(self.code) for each in self.foes])
        self.stopped_by_blows = self.apart
        hazard = _ONLY_WAY if Pace(self.table, self.book, self.ship).stalled else _HAZARD
        self._costs += _CHARGING * self.charges + hazard * self._crosses_hazard()

    def blows(self, met: Meetings, striker: Party, struck: Party) -> Indices:
        glancing = 90 - np.abs(met.angles - 90) < self.book.ram.glancing_angle
        side = PORT + struck.to_starboard + GLANCING * glancing
        kinds = np.where(struck.part > 0, BOW, np.where(struck.part < 0, STERN, side))
        return np.asarray(np.where(striker.bow_on, kinds, _TOUCH * striker.closing))

    def judge(self, met: Encounter) -> Weighing:
        rams = self.code in self.values.rammers and not self.closing_with
        rammers = np.array([foe.code in self.values.rammers for foe in self.foes])
        given = np.where(self.apart & rams, met.given, 0)
        taken = np.where(self.apart & rammers, met.taken, 0)
        touches = met.gaps < _CONTACT + np.where(met.given + met.taken, _MARGIN, 0)
        if not self.apart.all():
            touches |= ~self.apart & (met.gaps < self._first_gaps + _CONTACT)
        hooks = met.gaps < self.book.grapple.reach - _MARGIN
        contacts = self.contacts = Contacts(given, taken, touches, hooks)
        worth = self._worth(met, contacts) if self.intent.target else np.zeros(met.places.shape)
        return Weighing(worth, self._strikes(met, contacts.rams, hooks))

    def _worth(self, met: Encounter, contacts: Contacts) -> Floats:
        intent, each = self.intent, np.arange(len(self.foes))
        given, taken, touches, hooks = contacts
        told = intent.order is not None and ATTACK not in (intent.order.verb, intent.verb)
        keen = np.where(each, _TOLD_OTHER_TARGET if told else _OTHER_TARGET, 1)
        damage, harm, fights = self._stakes
        gains = damage[each, self.charges[:, None, None], given] @ keen
        losses = harm[taken].sum(axis=2)
        losses += touches @ np.maximum(-fights, 0)
        losses += _COLLIDING * (met.given > 0) @ ~self.apart
        if not self.closing_with:
            losses += _COLLIDING * ((met.given > 0) & (given <= _TOUCH)).any(axis=2)
        won = (touches * np.maximum(fights, 0) * keen).max(axis=2)
        zeal = _OBEDIENCE if told else _KEENNESS
        if intent.verb is BOARD:
            gains += won + zeal * (0.6 * touches[..., 0] + 0.4 * hooks[..., 0])
        elif intent.verb is RAM:
            # To lie against her target is to have no run at her next turn.
            gains += (won + zeal) * (given[..., 0] > _TOUCH)
        else:
            gains += won + zeal * touches.any(axis=2) / 2
        worth: Floats = gains - (_TOLD_CAUTION if told else _CAUTION) * losses
        engaged = (given[..., 0] > _TOUCH) if intent.verb is RAM else touches[..., 0]
        if self.ship.oared:
            stalled = not self.ship.way and self.seamanship.bound[self._enemy_rows[0]]
            resting = _STALLED if stalled and self.apart.all() else _RESTING
            worth[0] -= resting * ~(hooks[0, :, 0] & (intent.verb is not RAM))
        if told and intent.verb is BOARD and not self.apart[0]:
            # He is where he was told to be, and leaves only to follow her.
            worth[0] += _OBEDIENCE * touches[0, :, 0]
        if told:
            worth -= _WAYLAID * (touches[..., 1:].any(axis=2) & ~engaged)
        return worth - np.where(engaged, 0, self._to_go(met))

    @cached_property
    def _first_gaps(self) -> Floats:
        """The estimate of the gap to a hull that she is touching may be more than nothing."""
        x, y, heading = np.array([each.pose for each in self.foes]).T
        here = self.tracks.places[:1, 0], self.tracks.bows[:1, 0]
        hulls = self.seamanship.hulls.rows(self._enemy_rows)
        return apart(self.hull, *here, hulls, x + 1j * y, direction(heading))[0]

    @cached_property
    def _stakes(self) -> tuple[Floats, Floats, Floats]:
        """What each ram is worth on each enemy, and on her; and contact with each enemy."""
        values, foes = self.values, [foe.code for foe in self.foes]
        return (
            np.array([values.rams(foe) for foe in foes]),
            values.rams(self.code).mean(axis=0),
            np.array([values.contact(self.code, foe) for foe in foes]),
        )

    def hindrance(self, friends: Mapping[str, Course]) -> Floats | float:
        """She cannot pivot, so a friend close under her bow will be in her way next turn."""
        sea, ends = self.seamanship, self.tracks
        near = sea.within_reach(self.ship, hostile=False)
        theirs = np.array([sea.track(each, friends.get(each.code)).places[0, -1] for each in near])
        ahead = (theirs - ends.places[:, -1:]) / ends.bows[:, -1:]
        room = self.hull.length + np.maximum(ends.runs[:, -1:] / 2, self.book.helm.leg) / 2
        hemmed = (ahead.real > 0) & (ahead.real < room) & (np.abs(ahead.imag) < self.hull.radius)
        unchecked = (self._stops == STEPS) @ self._chances
        costs: Floats = _HEMMED_IN * hemmed.any(axis=1) * unchecked
        costs[0] *= not self._busy
        return costs + super().hindrance(friends) + self._snags

    @cached_property
    def _fast_by(self) -> Traffic | None:
        """The hulls in contact that cannot get out of her way, unless she is boarding them."""
        sea = self.seamanship
        fast = [
            (each.code, each.hull, each.pose)
            for each in self.enemies
            if each.code in self._touching and each.code != self.closing_with
            if sea.bound[sea.rows[each.code]] or self.expects_to_be_held
        ]
        hers = self.code, self.hull, self.ship.pose
        return Traffic(sea.table.chart, [hers, *fast]) if fast else None

    @cached_property
    def _snags(self) -> Floats | float:
        """Rules out the moves that those stop at once, which may be too many to sound."""
        if not (traffic := self._fast_by):
            return 0.0

        @cache
        def fouls(angle: float, astern: bool) -> bool:
            run = Leg(-_GETTING_CLEAR if astern else _GETTING_CLEAR, time=0.5)
            return bool(traffic.first_foul(self.code, [Leg(angle=angle, time=0.5), run]))

        firsts = (None if each.adrift else each.legs[0] for each in self.courses[1:])
        snagged = [bool(leg and fouls(leg.angle, leg.distance < 0)) for leg in firsts]
        return np.where([False, *snagged], _SNAGGED, 0.0)

    def sound(self, row: int, friends: Mapping[str, Course]) -> Sounding[Course]:
        if self.charges[row]:
            pace = Pace(self.table, self.book, self.ship)
            if not closes_to_contact(pace, self.courses[row].legs):
                return Sounding(self.courses[row], cost=np.inf)
        sounding = super().sound(row, friends)
        course = sounding.move
        if not row or sounding.obstacle or course.adrift:
            return sounding
        legs = split(course.legs, course.impact)[0]
        if self._fast_by and self._fast_by.first_foul(self.code, legs):
            return sounding._replace(cost=_SNAGGED)
        if course.impact < 1 and not self.closing_with and not self._strikes_true(course):
            return sounding._replace(cost=sounding.cost + _MISHIT)
        return sounding

    def _strikes_true(self, course: Course) -> bool:
        """Whether her bow is the first to touch a ship that cannot dodge. The estimates may take
        her shoulder for it, or the last of a swing for her run."""
        sea = self.seamanship
        movers = [Mover(self.code, self.hull, self.ship.pose, course.legs)]
        for foe in (each for each in self.foes if sea.bound[sea.rows[each.code]]):
            drift = self.values.drifts.get(foe.code, Course([]))
            movers.append(Mover(foe.code, foe.hull, foe.pose, drift.legs))
        contacts = move_together(movers, sea.table.chart, lambda *_: False).contacts
        return next((each.one.bow_on for each in contacts if each.one.code == self.code), False)

    def why_idle(self, sounding: Sounding[Course], row: int) -> str:
        runs_on = sounding.move.legs and not sounding.move.adrift
        return "" if runs_on or self.values.in_melee(self.code) else super().why_idle(sounding, row)

    def _strikes(self, met: Encounter, rams: Flags, hooks: Flags) -> dict[Strike, Flags]:
        ways = {RAM.name: rams}
        if self.ship.fighting:
            ways |= {
                BOARD.name: hooks,
                "fire on": met.gaps <= self.seamanship.arms_reach(self.ship),
            }
        return {
            Strike(how, foe.code): made[..., column]
            for how, made in ways.items()
            for column, foe in enumerate(self.foes)
        }

    def _to_go(self, met: Encounter) -> Floats:
        """What it costs to be still so far from striking, by the way that she must go."""
        target, way = self.foes[0], met.theirs[..., 0] - met.places + 1e-9
        near = _RUN_UP if self.intent.verb is RAM else 0
        inches = self._run(met.bows, way) + 3 * np.maximum(near - np.abs(way), 0)
        inches += _DETOUR * self._blocked(met.places, way)
        if self.intent.point:
            # She may go straight in only from her own side of the target.
            place = complex(*self.intent.point) - complex(*target.pose.point)
            round_by = self._run(met.bows, way + place) + OFFING
            round_by += np.abs(np.angle(-place / (way + place + 1e-9)))
            round_by += _DETOUR * self._blocked(met.places, way + place)
            astray = np.abs(np.angle(-way / place)) * OFFING
            inches = np.minimum(inches + astray, round_by)
        costs: Floats = _INCH * inches
        if not self.ship.oared:
            off = np.abs(np.angle(way / direction(self.table.wind))) - np.radians(
                self.book.wind.arc
            )
            costs += _LEEWARD * np.abs(way) * np.sin(off.clip(0, np.pi / 2))
        return costs

    def _run(self, bows: Complexes, way: Complexes | complex) -> Floats:
        """The inches to a point, round her tightest circle and then straight."""
        helm, seen = self.book.helm, way * bows.conj() / np.abs(bows)
        if not self.ship.oared:
            # The wind will not let her go round.
            return np.asarray(np.abs(way) + np.abs(np.angle(seen)))
        radius = _TIGHT * helm.leg / np.radians(helm.sweep)
        ahead, inward = seen.real + helm.leg / 2, radius - np.abs(seen.imag)
        off = np.maximum(np.hypot(ahead, inward), radius)
        arc = (np.arctan2(ahead, inward) - np.arccos(radius / off) + 1e-6) % (2 * np.pi)
        # A point inside the circle takes backing off, or most of a turn the other way.
        arc = np.where(off > radius, arc, 1.5 * np.pi)
        return np.asarray(np.sqrt(off**2 - radius**2) + radius * arc)

    @cached_property
    def _fixed(self) -> Complexes:
        """Where the hulls lie that are held fast or fighting, her target's aside."""
        sea, skipped = self.seamanship, (self.code, self.foes[0].code)
        near = (*self.foes, *sea.within_reach(self.ship, hostile=False))
        fixed = [s for s in near if sea.bound[sea.rows[s.code]] or self.values.touching(s.code)]
        return np.array([complex(*s.pose.point) for s in fixed if s.code not in skipped])

    def _blocked(self, places: Complexes, way: Complexes) -> Flags | bool:
        """Whether one of those lies on the straight way."""
        if not len(self._fixed):
            return False
        along = (self._fixed - places[..., None]) / (way[..., None] + 1e-9)
        wide = np.abs(along.imag * way[..., None])
        return np.asarray(((along.real > 0) & (along.real < 1) & (wide < self.hull.radius)).any(-1))

    def _crosses_hazard(self) -> Flags:
        tracks, crosses = self.tracks, np.zeros(len(self.courses), bool)
        reach = self.seamanship.speed(self.ship) + self.hull.radius
        for hazard in charted_hazards(self.table.chart):
            if 0 < hazard.distance(self.ship.shape) < reach:
                ends = [tracks.places + tracks.bows * self.hull.radius * end for end in (-1, 0, 1)]
                points, shoal = np.hstack(ends), hazard.buffer(self.hull.beam / 2, quad_segs=2)
                crosses |= shapely.intersects_xy(shoal, points.real, points.imag).any(axis=1)
        return crosses
